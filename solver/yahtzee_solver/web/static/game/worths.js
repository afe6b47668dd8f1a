/**
 * What the boxes and running totals of a card are worth to the rest of its game, on average.
 * This is the twin of `advice/reasons/worths.py`.
 */

/** @import { Position } from "../engine/rules.js" */
/** @import { Table } from "../engine/table.js" */

export class Worths {
  #table;

  /**
   * @param {Table} table
   * @param {Position} position
   */
  constructor(table, position) {
    this.#table = table;
    this.rules = table.rules;
    this.position = position;
    this.open = this.rules.openBoxes(position);
    this.scale = this.rules.scale(position);
  }

  /**
   * What is still to come once a box is filled, and what the running totals have paid by then.
   * It is NaN for a card that the table does not have.
   * @param {number} box
   * @param {number[]} counters
   */
  afterFilling(box, counters) {
    return this.#ofCard(this.position.filled | (1 << box), counters);
  }

  /** For each open box: what the rest of the game loses if it is closed now with no points. */
  boxValues() {
    const { rules, position } = this;
    const whole = this.#ofCard(position.filled, position.counters);
    return this.open.map((box) => {
      const outcomes = rules.ofBox[box].map((outcome) => rules.outcomes[outcome]);
      const fewest = Math.min(...outcomes.map(({ points }) => points));
      const blanks = outcomes.filter(({ points }) => points === fewest);
      const steps = rules.counters.map((_, n) => {
        const possible = blanks.map((blank) => blank.steps[n]);
        return nearest(possible, 0);
      });
      return { box, value: whole - this.afterFilling(box, this.#moved(steps)) };
    });
  }

  /** For each section that has a bonus and an open box: what one more point adds by that bonus. */
  pointValues() {
    return this.rules.counters.flatMap(({ name, tally, boxes }, n) => {
      const isOpen = tally === "card points" && boxes & ~this.position.filled;
      return isOpen ? [{ name, value: this.#pointValue(n) }] : [];
    });
  }

  /**
   * By open box: counters with which filling it is valued apart from its bonuses. If the card can
   * have a bonus settled, it is. Until it can, each box gets its par.
   */
  neutralCounters() {
    const neutral = new Map(this.open.map((box) => [box, this.#moved(this.#parSteps(box))]));
    for (const n of this.rules.counters.keys()) {
      const settled = this.#settledValue(n);
      if (settled === undefined) continue;
      const worths = [...neutral].map(([box, counters]) =>
        this.afterFilling(box, withValue(counters, n, settled)),
      );
      if (worths.some(Number.isNaN)) continue;
      for (const counters of neutral.values()) counters[n] = settled;
    }
    return neutral;
  }

  /**
   * @param {number} filled
   * @param {number[]} counters
   */
  #ofCard(filled, counters) {
    const card = { filled, counters, total: 0 };
    if (!this.#table.has(card)) return NaN;
    let worth = this.#table.value(card);
    this.rules.counters.forEach(({ tiers }, n) => {
      for (const { reach, pays } of tiers) if (counters[n] >= reach) worth += this.scale * pays;
    });
    return worth;
  }

  /** @param {number} n */
  #pointValue(n) {
    const { filled, counters } = this.position;
    const more = withValue(counters, n, Math.min(counters[n] + 1, this.rules.counters[n].goal));
    const value = this.#ofCard(filled, more) - this.#ofCard(filled, counters);
    return Number.isNaN(value) ? this.#slopeAtPar(n) : value;
  }

  /**
   * For a sum that no card can have: what a point adds in the open box of smallest steps.
   * @param {number} n
   */
  #slopeAtPar(n) {
    const counted = this.rules.boxesOf(this.rules.counters[n].boxes & ~this.position.filled);
    const [box] = counted.sort((a, b) => this.#mostStep(a, n) - this.#mostStep(b, n));
    const steps = this.#steps(box, n);
    const par = this.#parSteps(box);
    const place = steps.indexOf(par[n]);
    const lower = steps[place - 1] ?? par[n];
    const higher = steps[place + 1] ?? par[n];
    const worthWith = (/** @type {number} */ step) =>
      this.afterFilling(box, this.#moved(withValue(par, n, step)));
    return (worthWith(higher) - worthWith(lower)) / Math.max(higher - lower, 1);
  }

  /**
   * A total of the filled boxes at which a bonus is earned, or else out of reach.
   * @param {number} n
   */
  #settledValue(n) {
    const { tiers, goal } = this.rules.counters[n];
    const { filled } = this.position;
    if (!tiers.length) return undefined;
    if (this.#mostIn(filled, n) >= goal) return goal;
    return this.#mostIn(~filled, n) < tiers[0].reach ? 0 : undefined;
  }

  /**
   * By counter: a box's fair share of the way to its first bonus, such as three sixes.
   * @param {number} box
   */
  #parSteps(box) {
    return this.rules.counters.map(({ tiers, boxes }, n) => {
      const most = this.#mostStep(box, n);
      const share = tiers.length && most ? tiers[0].reach / this.#mostIn(boxes, n) : 0;
      return nearest(this.#steps(box, n), share * most);
    });
  }

  /**
   * All that a box can add to a counter, rising.
   * @param {number} box
   * @param {number} n
   */
  #steps(box, n) {
    const steps = this.rules.ofBox[box].map((outcome) => this.rules.outcomes[outcome].steps[n]);
    return [...new Set(steps)].sort((a, b) => a - b);
  }

  /**
   * @param {number} box
   * @param {number} n
   */
  #mostStep(box, n) {
    return Math.max(...this.#steps(box, n));
  }

  /**
   * @param {number} boxes A mask.
   * @param {number} n
   */
  #mostIn(boxes, n) {
    const counted = this.rules.boxesOf(boxes & this.rules.counters[n].boxes);
    return counted.reduce((sum, box) => sum + this.#mostStep(box, n), 0);
  }

  /** @param {number[]} steps */
  #moved(steps) {
    /** @type {number[]} */
    const moved = [];
    this.rules.moveCounters(this.position.counters, steps, moved);
    return moved;
  }
}

/**
 * @param {number[]} numbers
 * @param {number} place
 * @param {number} value
 */
function withValue(numbers, place, value) {
  return numbers.map((number, each) => (each === place ? value : number));
}

/**
 * Of two that are as near, the lower.
 * @param {number[]} steps
 * @param {number} wanted
 */
function nearest(steps, wanted) {
  return [...steps].sort((a, b) => Math.abs(a - wanted) - Math.abs(b - wanted) || a - b)[0];
}
