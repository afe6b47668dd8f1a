/**
 * One turn's recurrence: what every hold is worth, given what each outcome is worth.
 *
 *     hand[roll] = max(its best box, its best hold[roll])
 *     hold[roll] = the mean of hand[roll + 1] over the dice that are rolled
 */

/** @import { Hands } from "./hands.js" */
/** @import { Position, Rules } from "./rules.js" */

export class Turn {
  #rules;
  #passes;
  #rolls;
  #cases;
  /** For each open box, where its outcomes begin in a layer. */
  #columns;
  /** By roll - 1, then hold: what it is worth after that roll. */
  #holds;

  /**
   * @param {Rules} rules
   * @param {Position} position
   * @param {number} [dueBoxes]
   */
  constructor(rules, position, dueBoxes = rules.dueBoxes(position.filled)) {
    this.#rules = rules;
    this.#passes = Passes.of(rules.hands);
    this.#rolls = rules.rollsAt(position);
    this.#cases = rules.cases(position);
    this.#columns = rules.openBoxes(position).map((box) => rules.column(box, dueBoxes));
    this.#holds = new Float64Array((this.#rolls - 1) * rules.hands.holds.length);
  }

  /**
   * The turn's worth before the first roll.
   * @param {Float64Array} worths By outcome. Higher is better.
   */
  value(worths) {
    this.solveHolds(worths);
    this.#chooseMoves(1, worths);
    return this.#passes.averageHands();
  }

  /**
   * Solve the turn back to the holds after its first roll, which is all that advice needs.
   * @param {Float64Array} worths
   */
  solveHolds(worths) {
    const passes = this.#passes;
    for (let roll = this.#rolls; roll > 1; roll--) {
      this.#chooseMoves(roll, worths);
      passes.averageHolds();
      this.#holds.set(passes.best, (roll - 2) * passes.best.length);
    }
  }

  /**
   * What a hold after a roll is worth, by the last solve.
   * @param {number} roll
   * @param {number} hold
   */
  holdWorth(roll, hold) {
    return this.#holds[(roll - 1) * this.#passes.best.length + hold];
  }

  /**
   * Give each hand of a roll its best move, once the holds after that roll are solved.
   * @param {number} roll
   * @param {Float64Array} worths
   */
  #chooseMoves(roll, worths) {
    const passes = this.#passes;
    const layer = this.#rules.layer(roll);
    const isLast = roll === this.#rolls;
    if (isLast || layer !== this.#rules.layer(roll + 1)) {
      passes.findStops(layer, this.#columns, this.#cases, worths);
    }
    if (isLast) {
      passes.best.set(passes.stops);
    } else {
      passes.chooseHolds();
      passes.allowStops();
    }
  }
}

/** The passes over a game's holds, with the working space that all its turns share. */
class Passes {
  /** @type {WeakMap<Hands, Passes>} */
  static #known = new WeakMap();

  /** @param {Hands} hands */
  static of(hands) {
    if (!Passes.#known.has(hands)) Passes.#known.set(hands, new Passes(hands));
    return /** @type {Passes} */ (Passes.#known.get(hands));
  }

  /** @param {Hands} hands */
  constructor({ count, sides, holds, larger, smaller, chances }) {
    this.sides = sides;
    this.chances = Float64Array.from(chances);
    this.larger = Int32Array.from(larger.flat());
    this.smaller = Int32Array.from(smaller.flat());
    /** By hold: where its part of `smaller` begins, and for one more hold where they all end. */
    this.firstSmaller = new Int32Array(holds.length + 1);
    smaller.forEach((within, hold) => {
      this.firstSmaller[hold + 1] = this.firstSmaller[hold] + within.length;
    });
    /** By hand: its best box. */
    this.stops = new Float64Array(count);
    /** By hold, from the hands down: what the last pass has left. */
    this.best = new Float64Array(holds.length);
  }

  /**
   * Give each hand its best box.
   * @param {Int32Array} layer
   * @param {number[]} columns
   * @param {readonly number[]} cases
   * @param {Float64Array} worths
   */
  findStops(layer, columns, cases, worths) {
    const { stops } = this;
    stops.fill(-Infinity);
    for (const column of columns) {
      for (let hand = 0; hand < stops.length; hand++) {
        const outcome = layer[column + cases[hand]];
        if (outcome >= 0 && worths[outcome] > stops[hand]) stops[hand] = worths[outcome];
      }
    }
  }

  /** Give each hold the mean of what one more die makes of it, from the largest down. */
  averageHolds() {
    const { best, larger, sides } = this;
    let next = 0;
    for (let hold = this.stops.length; hold < best.length; hold++) {
      let sum = 0;
      for (const end = next + sides; next < end; next++) sum += best[larger[next]];
      best[hold] = sum / sides;
    }
  }

  /** Give each hold and each hand the best hold within it, from the smallest up. */
  chooseHolds() {
    const { best, smaller, firstSmaller } = this;
    for (let hold = best.length - 1; hold >= 0; hold--) {
      let most = best[hold];
      for (let next = firstSmaller[hold], end = firstSmaller[hold + 1]; next < end; next++) {
        const worth = best[smaller[next]];
        if (worth > most) most = worth;
      }
      best[hold] = most;
    }
  }

  /** Give each hand its best box instead, where that is better. */
  allowStops() {
    const { best, stops } = this;
    for (let hand = 0; hand < stops.length; hand++) {
      if (stops[hand] > best[hand]) best[hand] = stops[hand];
    }
  }

  /** The mean over a first roll. */
  averageHands() {
    const { best, chances } = this;
    let mean = 0;
    for (let hand = 0; hand < chances.length; hand++) mean += chances[hand] * best[hand];
    return mean;
  }
}
