/**
 * One turn's recurrence: what every hold is worth, given what each outcome is worth.
 *
 *     hand[roll] = max(its best box, its best hold[roll])
 *     hold[roll] = the mean of hand[roll + 1] over the dice that are rolled
 *
 * Arrays have a row of `lanes` numbers for each outcome, hand or hold. Lanes are solved side by side.
 */

/** @import { Position, Rules } from "./rules.js" */

import { ILLEGAL } from "./rules.js";

export class Turn {
  #hands;
  #lanes;
  #endings;
  #stops;
  #best;

  /**
   * @param {Rules} rules
   * @param {Position} position
   * @param {number} [lanes]
   */
  constructor(rules, position, lanes = 1) {
    const { hands } = rules;
    const rows = () => new Float64Array(hands.holds.length * lanes);
    this.#hands = hands;
    this.#lanes = lanes;
    this.#endings = endings(rules, position);
    this.#stops = new Float64Array(hands.count * lanes);
    this.#best = rows();
    /** By roll - 1: the worth of each hold after that roll. */
    this.holds = this.#endings.slice(1).map(rows);
    /** The worth before the first roll. */
    this.start = new Float64Array(lanes);
  }

  /** @param {Float64Array} worths By outcome and lane. Higher is better. */
  solve(worths) {
    const [lanes, best, stops] = [this.#lanes, this.#best, this.#stops];
    const { count, chances } = this.#hands;
    best.fill(-Infinity);
    for (let roll = this.#endings.length - 1; roll >= 0; roll--) {
      if (roll < this.holds.length) this.#reroll(this.holds[roll]);
      if (this.#endings[roll] !== this.#endings[roll + 1]) {
        stops.fill(-Infinity);
        for (let hand = 0; hand < count; hand++) {
          raise(stops, hand, worths, this.#endings[roll][hand], lanes);
        }
      }
      for (let at = 0; at < stops.length; at++) if (stops[at] > best[at]) best[at] = stops[at];
    }
    this.start.fill(0);
    for (let hand = 0; hand < count; hand++) {
      for (let lane = 0; lane < lanes; lane++) {
        this.start[lane] += chances[hand] * best[hand * lanes + lane];
      }
    }
    return this;
  }

  /**
   * Fill `holds` from the next roll's hands, then give each hand its best hold.
   * @param {Float64Array} holds
   */
  #reroll(holds) {
    const [lanes, best] = [this.#lanes, this.#best];
    const { count, larger, smaller } = this.#hands;
    holds.set(best);
    for (let hold = count; hold < larger.length; hold++) {
      average(holds, hold, larger[hold], lanes);
    }
    best.set(holds);
    for (let hold = smaller.length - 1; hold >= 0; hold--) {
      raise(best, hold, best, smaller[hold], lanes);
    }
  }
}

/**
 * By roll - 1 and hand: the outcomes that it may end in. Rolls that score alike share their lists.
 * @param {Rules} rules
 * @param {Position} position
 */
function endings(rules, position) {
  const open = rules.openBoxes(position);
  /** @type {number[][][]} */
  const byLayer = [];
  return rules.layerOfRoll.slice(0, rules.rollsAt(position)).map((layer, before) => {
    const find = rules.finder(position, before + 1);
    return (byLayer[layer] ??= rules.hands.chances.map((_, hand) =>
      open.map((box) => find(hand, box)).filter((outcome) => outcome !== ILLEGAL),
    ));
  });
}

/**
 * Raise one row to the highest of some rows of `source`.
 * @param {Float64Array} target
 * @param {number} row
 * @param {Float64Array} source
 * @param {number[]} rows
 * @param {number} lanes
 */
function raise(target, row, source, rows, lanes) {
  const to = row * lanes;
  for (let n = 0; n < rows.length; n++) {
    const from = rows[n] * lanes;
    for (let lane = 0; lane < lanes; lane++) {
      if (source[from + lane] > target[to + lane]) target[to + lane] = source[from + lane];
    }
  }
}

/**
 * Set one row to the mean of some others.
 * @param {Float64Array} array
 * @param {number} row
 * @param {number[]} rows
 * @param {number} lanes
 */
function average(array, row, rows, lanes) {
  for (let lane = 0; lane < lanes; lane++) {
    let sum = 0;
    for (let n = 0; n < rows.length; n++) sum += array[rows[n] * lanes + lane];
    array[row * lanes + lane] = sum / rows.length;
  }
}
