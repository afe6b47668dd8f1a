/** The facts behind "why?". This is the twin of `advice/reasons/facts.py`. */

/** @import { Option } from "../engine/adviser.js" */
/** @import { Die } from "../engine/pack.js" */
/** @import { Part } from "./differences.js" */
/** @import { Ending } from "./prospects.js" */
/** @import { Counsel } from "./verdict.js" */

import { endingParts, meanParts, sum } from "./differences.js";
import { ending, expected, findFallbacks, findHopes, goalOutcomes } from "./prospects.js";
import { Worths } from "./worths.js";

/** Chances this close are tied. */
const TIE = 1e-9;

/**
 * @typedef {object} Prospect One move, if the rest of its turn follows the advice.
 * @property {Option} option
 * @property {Ending[]} goals
 * @property {Ending[]} fallbacks All the other endings, the likeliest first.
 * @property {number} now The mean of what the turn pays.
 * @property {number} inBonuses The part of that which comes from bonuses.
 * @property {number} later The mean of what later turns pay, if they are played for that.
 * @property {number} [ifReached] For a chance: its value after one of the goals.
 * @property {number} [ifMissed]
 *
 * @typedef {object} Comparison The best move beside another, unless it is the only one.
 * @property {Prospect} best
 * @property {Prospect} [other]
 * @property {Part[]} parts They add up to what the other move loses.
 * @property {Part[]} [meanParts] For a chance: the difference in the mean.
 */

export class Reasons {
  #adviser;
  #isMean;
  #dice;
  #roll;
  /** By outcome: what it pays, and what it is worth for the mean. */
  #ahead;
  /** @type {Map<Option, Float64Array>} */
  #known = new Map();

  /**
   * @param {Counsel} counsel
   * @param {readonly Die[]} dice
   * @param {number} roll
   */
  constructor({ adviser, aim }, dice, roll) {
    this.#adviser = adviser;
    this.#isMean = !aim;
    this.#dice = dice;
    this.#roll = roll;
    this.#ahead = adviser.table.lookAhead(adviser.position);
    this.rules = adviser.rules;
    this.card = new Worths(adviser.table, adviser.position);
  }

  /**
   * @param {Option} best
   * @param {Option} [other]
   * @returns {Comparison}
   */
  compare(best, other) {
    if (!other) return { best: this.#prospect(best, best), parts: [] };
    const prospects = { best: this.#prospect(best, other), other: this.#prospect(other, best) };
    const forMean = meanParts(this.card, this.#chances(best), this.#chances(other));
    if (this.#isMean) return { ...prospects, parts: forMean };
    return { ...prospects, parts: this.#partsByAim(best, other), meanParts: forMean };
  }

  /** @param {Option} option */
  #chances(option) {
    const chances =
      this.#known.get(option) ?? this.#adviser.outcomeChances(option, this.#dice, this.#roll);
    this.#known.set(option, chances);
    return chances;
  }

  /**
   * @param {Option} option
   * @param {Option} beside
   * @returns {Prospect}
   */
  #prospect(option, beside) {
    const { rules } = this;
    const chances = this.#chances(option);
    const goals = goalOutcomes(rules, this.#hopes(option), this.#hopes(beside));
    const inGoals = goals.flat();
    const now = expected(chances, this.#ahead.payoffs);
    const prospect = {
      option,
      goals: goals.map((outcomes) => ending(rules, chances, outcomes)),
      fallbacks: findFallbacks(rules, chances, inGoals),
      now,
      inBonuses: now - expected(chances, this.#boxPays()),
      later: rules.sign * expected(chances, this.#ahead.worths) - now,
    };
    if (!goals.length || !prospect.fallbacks.length || !this.#isAimAtStake(chances)) {
      return prospect;
    }
    const others = [...chances.keys()].filter((outcome) => !inGoals.includes(outcome));
    return {
      ...prospect,
      ifReached: this.#valueGiven(chances, inGoals),
      ifMissed: this.#valueGiven(chances, others),
    };
  }

  /**
   * A move that cannot change the aim's value is played for the mean.
   * @param {Option} option
   */
  #hopes(option) {
    const { rules } = this;
    const chances = this.#chances(option);
    if (this.#isAimAtStake(chances)) return findHopes(rules, chances, this.#adviser.worths, TIE);
    return findHopes(rules, chances, this.#ahead.worths, rules.verdict.tied);
  }

  /** @param {Float64Array} chances */
  #isAimAtStake(chances) {
    const worths = this.#adviser.worths.filter((_, outcome) => chances[outcome] > 0);
    return !this.#isMean && Math.max(...worths) - Math.min(...worths) > TIE;
  }

  /**
   * Outcomes are measured from a move that ends the turn, or else from the worse hold.
   * @param {Option} best
   * @param {Option} other
   * @returns {Part[]}
   */
  #partsByAim(best, other) {
    if (!other.loss) return [];
    if (best.box && other.box) return [{ kind: "card", size: other.loss }];
    const { worths } = this.#adviser;
    const yardstick = expected(this.#chances(best.box ? best : other), worths);
    const gains = worths.map((worth) => worth - yardstick);
    return endingParts(this.rules, gains, this.#chances(best), this.#chances(other));
  }

  /**
   * @param {Float64Array} chances
   * @param {number[]} outcomes
   */
  #valueGiven(chances, outcomes) {
    const { worths } = this.#adviser;
    const weighed = outcomes.map((outcome) => chances[outcome] * worths[outcome]);
    return sum(weighed) / sum(outcomes.map((outcome) => chances[outcome]));
  }

  #boxPays() {
    const flags = this.rules.flags(this.card.position);
    return this.rules.outcomes.map(({ pays, bonuses }) => {
      const ofBonuses = sum(bonuses.map((byFlags) => byFlags[flags]));
      return this.card.scale * (pays[flags] - ofBonuses);
    });
  }
}
