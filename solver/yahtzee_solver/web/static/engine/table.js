/** @import { Position } from "./rules.js" */

import { YahtzeeError } from "./errors.js";
import { readPack } from "./pack.js";
import { Rules } from "./rules.js";

/** The mean payoff still to come from every turn start of a game, under best play. */
export class Table {
  #values;
  #first;
  #groups;

  /** @param {Blob} file A `pack.bin`. */
  static async read(file) {
    const { header, values } = await readPack(file);
    return new Table(new Rules(header), values, header.values.step);
  }

  /**
   * @param {Rules} rules
   * @param {Float64Array} values
   * @param {number} step The values are rounded to multiples of this.
   */
  constructor(rules, values, step) {
    this.rules = rules;
    this.step = step;
    this.#values = values;
    const cards = rules.fullCard + 1;
    const sizes = new Int32Array(cards).fill(1);
    this.#groups = rules.counters.map(({ weights, widths }) => {
      const groups = new Int32Array(cards);
      for (let card = 1; card < cards; card++) {
        const box = 31 - Math.clz32(card);
        groups[card] = groups[card ^ (1 << box)] + weights[box];
      }
      for (let card = 0; card < cards; card++) sizes[card] *= widths[groups[card]];
      return groups;
    });
    this.#first = new Int32Array(cards);
    for (let card = 1; card < cards; card++) {
      this.#first[card] = this.#first[card - 1] + sizes[card - 1];
    }
  }

  /**
   * The number of a position's state. Positions with the same future share one.
   * @param {Position} position
   */
  state({ filled, counters }) {
    let within = 0;
    this.rules.counters.forEach(({ name, slots, widths }, n) => {
      const group = this.#groups[n][filled];
      const slot = slots[group][counters[n]] ?? -1;
      if (slot < 0) {
        const count = `“${name.replaceAll("_", " ")}” cannot stand at ${counters[n]}`;
        throw new YahtzeeError(`No game gets here: ${count} with these boxes filled.`);
      }
      within = within * widths[group] + slot;
    });
    return this.#first[filled] + within;
  }

  /** @param {Position} position */
  value(position) {
    return this.#values[this.state(position)];
  }

  /**
   * By outcome: what it is worth to end the turn so, for the mean. Higher is better.
   * @param {Position} position
   */
  worths(position) {
    const { rules } = this;
    const worths = new Float64Array(rules.outcomes.length);
    for (const box of rules.openBoxes(position)) {
      for (const outcome of rules.ofBox[box]) {
        const after = rules.after(position, outcome);
        worths[outcome] = rules.sign * (after.total - position.total + this.value(after));
      }
    }
    return worths;
  }
}
