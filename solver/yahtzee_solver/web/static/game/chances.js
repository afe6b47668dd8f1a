/**
 * The best chance to reach a target or to win, solved from the end of the game back to a position.
 * It counts in *gains*, which are payoffs, negated where the lowest score wins.
 */

/** @import { Position } from "../engine/rules.js" */
/** @import { Table } from "../engine/table.js" */

import { YahtzeeError } from "../engine/errors.js";
import { Turn } from "../engine/turn.js";

/** The page plays for a target or a win when no card has more open boxes than this. */
export const LAST_TURNS = 5;
/** An estimate leaves out gains beyond this many times the mean, in steps of `USUAL_REACH`. */
const REACH_OVER_MEAN = 1.75;
const USUAL_REACH = 384;

/**
 * @typedef {{ target: number } | { opponents: Position[] }} Aim
 * @typedef {{ chances: Float64Array, exact: boolean }} Worths By outcome.
 * @typedef {{ low: number, chances: Float64Array }} Row Gains below `low` are certain.
 */

/** For each state, the best chance of every gain up to `reach`. An equal gain is worth `share`. */
class Targets {
  /** @type {Map<number, Row>} */
  #rows = new Map();

  /**
   * @param {Table} table
   * @param {number} share
   * @param {number} reach
   */
  constructor(table, share, reach) {
    this.table = table;
    this.share = share;
    const { outcomes, counters, sign } = table.rules;
    const pays = [...outcomes, ...counters.flatMap(({ tiers }) => tiers)].flatMap(
      (each) => each.pays,
    );
    // A turn that loses points leaves a higher need than the one before it.
    this.reach = pays.some((paid) => sign * paid < 0) ? Infinity : reach;
  }

  /**
   * The best chance to end on a total of `goal` gains or more.
   * @param {Position} position
   * @returns {(goal: number) => number}
   */
  from(position) {
    const { low, chances } = this.#row(position);
    const first = low + this.table.rules.sign * position.total;
    return (goal) => (goal < first ? 1 : (chances[goal - first] ?? 0));
  }

  /**
   * The totals, in gains, between which a position's chances fall from 1 to 0.
   * @param {Position} position
   */
  span(position) {
    const { low, chances } = this.#row(position);
    const first = low + this.table.rules.sign * position.total;
    return { first, last: first + chances.length - 1 };
  }

  /** @param {Position} position */
  #row(position) {
    if (this.table.rules.isOver(position)) return { low: 0, chances: Float64Array.of(this.share) };
    const state = this.table.state(position);
    const row = this.#rows.get(state) ?? this.#solve({ ...position, total: 0 });
    this.#rows.set(state, row);
    return row;
  }

  /**
   * @param {Position} position With a total of 0.
   * @returns {Row}
   */
  #solve(position) {
    const { rules } = this.table;
    const next = successors(this.table, position).map(({ outcome, after }) => ({
      outcome,
      chance: this.from(after),
      ...this.span(after),
    }));
    const low = Math.min(...next.map(({ first }) => first));
    const high = Math.min(Math.max(...next.map(({ last }) => last)), this.reach);
    const chances = new Float64Array(Math.max(0, high - low + 1));
    const turn = new Turn(rules, position);
    const worths = new Float64Array(rules.outcomes.length);
    for (let gain = low; gain <= high; gain++) {
      for (const { outcome, chance } of next) worths[outcome] = chance(gain);
      chances[gain - low] = turn.value(worths);
    }
    return { low, chances };
  }
}

/** One game's chances. What has been solved serves the later turns too. */
export class Chances {
  /** @type {Map<number, Targets>} By share. */
  #solved = new Map();

  /** @param {Table} table */
  constructor(table) {
    this.table = table;
  }

  /**
   * @param {Position} position
   * @param {Aim} aim
   * @returns {Worths}
   */
  worths(position, aim) {
    const { rules } = this.table;
    const chances = new Float64Array(rules.outcomes.length);
    const { worth, exact } = this.#objective(position, aim);
    for (const { outcome, after } of successors(this.table, position))
      chances[outcome] = worth(after);
    return { chances, exact };
  }

  /**
   * @param {Position} position
   * @param {Aim} aim
   * @returns {{ worth: (after: Position) => number, exact: boolean }}
   */
  #objective(position, aim) {
    const { rules } = this.table;
    if ("target" in aim) return this.#target(position, rules.sign * aim.target, 1);
    const { opponents } = aim;
    if (opponents.every((each) => rules.isOver(each))) {
      const gains = opponents.map(({ total }) => rules.sign * total);
      const best = Math.max(...gains);
      return this.#target(position, best, 1 / (1 + gains.filter((gain) => gain === best).length));
    }
    if (opponents.length === 1 && rules.openBoxes(position).length === 1) {
      const theirs = this.#targets(0.5, Infinity).from(opponents[0]);
      return { worth: (after) => 1 - theirs(rules.sign * after.total), exact: true };
    }
    return { worth: this.#estimate(position, opponents), exact: false };
  }

  /**
   * @param {Position} position
   * @param {number} goal
   * @param {number} share
   */
  #target(position, goal, share) {
    const targets = this.#targets(share, goal - this.table.rules.sign * position.total);
    return { worth: (/** @type {Position} */ after) => targets.from(after)(goal), exact: true };
  }

  /**
   * Each opponent's final score is taken to follow their best chance of every score, and each score
   * that may have to be beaten is played for as a target of its own.
   * @param {Position} position
   * @param {Position[]} opponents
   * @returns {(after: Position) => number}
   */
  #estimate(position, opponents) {
    const mean = Math.max(...[position, ...opponents].map((each) => this.table.value(each)));
    const steps = Math.max(1, Math.ceil((REACH_OVER_MEAN * mean) / USUAL_REACH));
    const targets = this.#targets(1, USUAL_REACH * steps);
    const rivals = opponents.map((each) => targets.from(each));
    /** @type {Map<number, number>} */
    const known = new Map();
    const winsWith = (/** @type {number} */ total) => {
      if (!known.has(total)) known.set(total, chanceToWin(rivals, total));
      return Number(known.get(total));
    };
    return (after) => {
      const [reaches, { first, last }] = [targets.from(after), targets.span(after)];
      let chance = winsWith(first - 1);
      for (let total = first; total <= last; total++) {
        chance += reaches(total) * (winsWith(total) - winsWith(total - 1));
      }
      return chance;
    };
  }

  /**
   * @param {number} share
   * @param {number} reach
   */
  #targets(share, reach) {
    const kept = this.#solved.get(share);
    const targets = kept && kept.reach >= reach ? kept : new Targets(this.table, share, reach);
    this.#solved.set(share, targets);
    return targets;
  }
}

/**
 * @param {Table} table
 * @param {Position} position
 */
function successors({ rules }, position) {
  const outcomes = rules.openBoxes(position).flatMap((box) => rules.ofBox[box]);
  return outcomes.map((outcome) => {
    const after = rules.after(position, outcome);
    if (Number.isInteger(after.total)) return { outcome, after };
    throw new YahtzeeError("Chances need whole scores, so this advice is for the best average.");
  });
}

/**
 * The chance that a total comes first. Ties are settled by lot: with a draw `u` between 0 and 1, a
 * tied rival is ahead with chance `u`. That makes a polynomial in `u`, whose mean is the answer.
 * @param {((goal: number) => number)[]} rivals
 * @param {number} total
 */
function chanceToWin(rivals, total) {
  let terms = [1];
  for (const reaches of rivals) {
    const [ahead, tied] = [reaches(total + 1), reaches(total) - reaches(total + 1)];
    terms = [...terms, 0].map((term, n) => term * (1 - ahead) - (terms[n - 1] ?? 0) * tied);
  }
  return terms.reduce((sum, term, power) => sum + term / (power + 1), 0);
}
