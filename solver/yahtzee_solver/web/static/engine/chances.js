/** The chance of a target or of a win, by the coach's method: an exact duel, or an estimate. */

/** @import { Aim } from "./rivals.js" */
/** @import { Position, Rules } from "./rules.js" */
/** @import { Table } from "./table.js" */

import { Duel } from "./duel.js";
import { Estimates } from "./estimates.js";
import { methodFor, termsOf } from "./method.js";
import { ChanceModel } from "./model.js";
import { resultOf } from "./rivals.js";

/** A duel that has solved more chances than this is forgotten before the next question. */
const LARGEST_KEPT_DUEL = 1_000_000;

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
 * @param {Rules} rules
 * @param {Position[]} positions
 */
function bestTotal({ sign }, positions) {
  return sign * Math.max(...positions.map(({ total }) => sign * total));
}
