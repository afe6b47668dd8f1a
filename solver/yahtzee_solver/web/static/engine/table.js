/** @import { Position } from "./rules.js" */

import { quote, YahtzeeError } from "./errors.js";
import { readPack } from "./pack.js";
import { Rules } from "./rules.js";
import { Turn } from "./turn.js";

/** The mean payoff still to come from every turn start of a game, under best play. */
export class Table {
  #values;
  /** By card: the number of its first state. */
  #first;
  /** By counter and card: its group. */
  #groups;
  /** @type {Map<string, number>} The values that the pack lacks, as far as they have been needed. */
  #solved = new Map();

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
   * @param {Pick<Position, "filled" | "counters">} position
   */
  state({ filled, counters }) {
    let within = 0;
    for (let n = 0; n < counters.length; n++) {
      const { name, slots, widths } = this.rules.counters[n];
      const group = this.#groups[n][filled];
      const slot = slots[group][counters[n]] ?? -1;
      if (slot < 0) {
        const counter = quote(name.replaceAll("_", " "));
        throw new YahtzeeError("refusal.impossibleCounter", { counter, value: counters[n] });
      }
      within = within * widths[group] + slot;
    }
    return this.#first[filled] + within;
  }

  /**
   * The numbers of a card's states.
   * @param {number} filled
   */
  statesOf(filled) {
    const first = this.#first[filled];
    return { first, count: (this.#first[filled + 1] ?? this.#values.length) - first };
  }

  /**
   * Whether some game reaches a card's counters with its boxes.
   * @param {Pick<Position, "filled" | "counters">} position
   */
  has({ filled, counters }) {
    return this.rules.counters.every(
      ({ slots }, n) => slots[this.#groups[n][filled]][counters[n]] >= 0,
    );
  }

  /** @param {Position} position */
  value(position) {
    if (this.rules.zeroByChoice && !this.has(position)) return this.#solve(position);
    return this.#values[this.state(position)];
  }

  /**
   * A pack holds the states that listed moves reach. A zero by choice may lead to another.
   * @param {Position} position
   * @returns {number}
   */
  #solve(position) {
    const { rules } = this;
    if (rules.isOver(position)) return 0;
    const key = [position.filled, ...position.counters].join();
    let value = this.#solved.get(key);
    if (value === undefined) {
      value = rules.sign * new Turn(rules, position).value(this.lookAhead(position).worths);
      this.#solved.set(key, value);
    }
    return value;
  }

  /**
   * What each way to end a position's turn leads to.
   * @param {Position} position
   * @returns {{ payoffs: number[], worths: Float64Array }} By outcome: what it adds to the total, and
   *   what it is worth for the mean. A higher worth is better.
   */
  lookAhead(position) {
    const { rules } = this;
    const flags = rules.flags(position);
    const scale = rules.scale(position);
    const payoffs = new Array(rules.outcomes.length);
    const worths = new Float64Array(rules.outcomes.length);
    const after = { filled: 0, counters: position.counters.slice(), total: 0 };
    for (const box of rules.openBoxes(position)) {
      after.filled = position.filled | (1 << box);
      for (const outcome of rules.ofBox[box]) {
        const { steps, pays } = rules.outcomes[outcome];
        const tiersPay = rules.moveCounters(position.counters, steps, after.counters);
        payoffs[outcome] = (pays[flags] + tiersPay) * scale + 0;
        worths[outcome] = rules.sign * (payoffs[outcome] + this.value(after));
      }
    }
    return { payoffs, worths };
  }
}
