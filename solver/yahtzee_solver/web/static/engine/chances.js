/**
 * The chance of a target or of a win, by the coach's method. It is exact in the endgame, against
 * one opponent or opponents who have all finished. Elsewhere it is estimated from the model.
 */

/** @import { ChanceTerms } from "./pack.js" */
/** @import { Aim } from "./rivals.js" */
/** @import { Position, Rules } from "./rules.js" */
/** @import { Table } from "./table.js" */

import { Duel } from "./duel.js";
import { YahtzeeError } from "./errors.js";
import { Estimates } from "./estimates.js";
import { ChanceModel } from "./model.js";
import { checkInStep, resultOf } from "./rivals.js";

/** A duel that has solved more chances than this is forgotten before the next question. */
const LARGEST_KEPT_DUEL = 1_000_000;

/**
 * @typedef {object} Method How a chance is found.
 * @property {boolean} exact
 * @property {number} error The measured error of an estimate at this stage of the game, or 0.
 * @property {string} label The same in English, or "".
 * @property {string} [measuredIn] The game in which it was measured, if that is another one.
 */

/**
 * The method for a turn, which depends on the cards alone. Refuses an aim that has no chance.
 * @param {Rules} rules
 * @param {Position} position
 * @param {Aim} aim
 * @returns {Method}
 */
export function methodFor(rules, position, aim) {
  const terms = termsOf(rules);
  if (!rules.hasWholeScores) throw new YahtzeeError("refusal.fractions");
  const opponents = "opponents" in aim ? aim.opponents : [];
  checkInStep(rules, position, opponents);
  const playing = opponents.filter((each) => !rules.isOver(each));
  const isDuel = !playing.length || opponents.length === 1;
  if (isDuel && isEndgame(rules, position, playing)) return { exact: true, error: 0, label: "" };

  const players = opponents.length === 1 ? "two" : "more";
  const { errors, labels, game } = terms.errors[playing.length ? players : "target"];
  const stage = rules.openBoxes(position).length - 1;
  return {
    exact: false,
    error: errors[stage],
    label: labels[stage],
    measuredIn: game ?? undefined,
  };
}

/** One game's chances. What has been solved serves its later turns too. */
export class Chances {
  #table;
  /** @type {Estimates | undefined} */
  #estimates;
  /** @type {Duel[]} The latest for each worth of a tie. */
  #duels = [];

  /** @param {Table} table */
  constructor(table) {
    this.#table = table;
  }

  get hasModel() {
    return Boolean(this.#estimates);
  }

  /**
   * Every chance that is not exact needs this first.
   * @param {Blob} file A `chances.bin`.
   */
  async readModel(file) {
    const model = await ChanceModel.read(file, this.#table);
    this.#estimates = new Estimates(this.#table, model, termsOf(this.#table.rules));
  }

  /**
   * By outcome of a turn: the chance that it leaves.
   * @param {Position} position
   * @param {Aim} aim
   */
  worths(position, aim) {
    const { rules } = this.#table;
    const { exact } = methodFor(rules, position, aim);
    if ("opponents" in aim && aim.opponents.some((each) => !rules.isOver(each))) {
      if (exact) return this.#duel(0.5).worths(position, aim.opponents[0]);
      return this.#modelled().forWin(position, aim.opponents);
    }
    const target = "target" in aim ? aim.target : bestTotal(rules, aim.opponents);
    const finished = { filled: rules.fullCard, counters: position.counters, total: target };
    const share = resultOf(rules, finished, aim);
    if (exact) return this.#duel(share).worths(position, finished);
    return this.#modelled().forTarget(position, target, share);
  }

  /**
   * How the wins that the player to move does not get are shared among the opponents.
   * @param {Position} position
   * @param {Position[]} opponents
   */
  opponentsShares(position, opponents) {
    const { rules } = this.#table;
    if (opponents.length === 1) return [1];
    const weights = opponents.every((each) => rules.isOver(each))
      ? opponents.map(({ total }) => Number(total === bestTotal(rules, opponents)))
      : this.#modelled()
          .plainChances([position, ...opponents])
          .slice(1);
    const sum = weights.reduce((all, weight) => all + weight);
    return weights.map((weight) => (sum > 0 ? weight / sum : 1 / weights.length));
  }

  #modelled() {
    if (!this.#estimates) throw new Error("The chance model has not been read.");
    return this.#estimates;
  }

  /** @param {number} share */
  #duel(share) {
    this.#duels = this.#duels.filter(({ size }) => size <= LARGEST_KEPT_DUEL);
    let duel = this.#duels.find((each) => each.share === share);
    if (!duel) {
      duel = new Duel(this.#table, share);
      this.#duels.push(duel);
    }
    return duel;
  }
}

/**
 * Whether so little of the game is left that a chance is solved exactly.
 * @param {Rules} rules
 * @param {Position} position The card of the player to move.
 * @param {Position[]} playing That of an opponent who has not finished, if there is one.
 */
function isEndgame(rules, position, playing) {
  const { endgame } = termsOf(rules);
  const open = rules.openBoxes(position).length;
  if (open === 1 || rules.isOver(position)) return true;
  if (playing.length && open > endgame.most_duel_boxes) return false;
  let work = open ** 4;
  for (const card of [position, ...playing]) {
    const boxes = rules.openBoxes(card);
    for (const box of boxes) work *= endgame.box_weights[box];
    work *= 1 + (card.counters[rules.bank] ?? 0) + rules.savedATurn * boxes.length;
  }
  return work <= endgame.most_work;
}

/**
 * @param {Rules} rules
 * @param {Position[]} positions
 */
function bestTotal({ sign }, positions) {
  return sign * Math.max(...positions.map(({ total }) => sign * total));
}

/**
 * @param {Rules} rules
 * @returns {ChanceTerms}
 */
function termsOf(rules) {
  if (!rules.chances) throw new YahtzeeError("refusal.packHasNoChances");
  return rules.chances;
}
