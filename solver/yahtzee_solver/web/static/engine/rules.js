/** A game's compiled rules. What is legal and what it pays are looked up, never worked out. */

/** @import { Header } from "./pack.js" */

import { Hands } from "./hands.js";

export const ILLEGAL = -1;

/**
 * @typedef {object} Position One player's card at the start of a turn.
 * @property {number} filled Bit `i` is set if box `i` is filled.
 * @property {number[]} counters
 * @property {number} total The payoff so far.
 */

export class Rules {
  #header;

  /** @param {Header} header */
  constructor(header) {
    this.#header = header;
    this.name = header.rules;
    this.overrides = header.overrides;
    this.title = header.title;
    this.note = header.note;
    this.unit = header.unit;
    /** What turns a payoff into something to maximise. */
    this.sign = header.lowest_wins ? -1 : 1;
    this.zeroByChoice = header.zero_by_choice;
    /** The ordinary rolls of a turn. */
    this.rolls = header.rolls;
    this.hands = new Hands(header.dice);
    this.boxes = header.boxes;
    this.counters = header.counters;
    this.bonuses = header.bonuses;
    this.outcomes = header.outcomes;
    /** Rolls that share a layer end a turn in the same ways. */
    this.layerOfRoll = header.layer_of_roll;
    this.fullCard = 2 ** this.boxes.length - 1;
    /** The counter of spare rolls, or -1. */
    this.bank = this.counters.findIndex((counter) => counter.role === "bank");
    /** @type {Position} */
    this.start = { filled: 0, counters: this.counters.map((counter) => counter.start), total: 0 };
    /** @type {number[][]} By box: its outcomes. */
    this.ofBox = this.boxes.map(() => []);
    this.outcomes.forEach(({ box }, outcome) => this.ofBox[box].push(outcome));
  }

  /** @param {Position} position */
  openBoxes({ filled }) {
    return [...this.boxes.keys()].filter((box) => !((filled >> box) & 1));
  }

  /**
   * How many rolls the turn may take, spare ones included.
   * @param {Position} position
   */
  rollsAt({ counters }) {
    return this.rolls + (counters[this.bank] ?? 0);
  }

  /** @param {Position} position */
  isOver({ filled, counters }) {
    return (
      filled === this.fullCard ||
      this.counters.some(({ role, goal }, n) => role === "lives" && counters[n] >= goal)
    );
  }

  /** @param {Position} position */
  flags({ counters }) {
    return this.counters.reduce(
      (set, { flag, goal }, n) => set | (counters[n] >= goal ? flag : 0),
      0,
    );
  }

  /**
   * What this turn's payoffs are multiplied by.
   * @param {Position} position
   */
  scale(position) {
    if (this.isOver(position)) return 0;
    return this.#header.turn_weights[this.boxes.length - this.openBoxes(position).length];
  }

  /**
   * The outcomes of a roll on a card, as a function of the hand and the box; `ILLEGAL` for none.
   * @param {Position} position
   * @param {number} roll
   * @returns {(hand: number, box: number) => number}
   */
  finder(position, roll) {
    const { cases, layers, due, marks } = this.#header;
    const { filled } = position;
    const known = filled | ((this.flags(position) & marks) << this.boxes.length);
    const layer = layers[this.layerOfRoll[roll - 1]];
    const dueBoxes = due ? due[filled] : ~filled;
    return (hand, box) => {
      if ((filled >> box) & 1) return ILLEGAL;
      const { watches, offset } = cases[hand];
      let full = 0;
      for (let watch = 0; watch < watches.length; watch++) {
        if (watches[watch] >= 0 && !(watches[watch] & ~known)) full |= 1 << watch;
      }
      return layer[(dueBoxes >> box) & 1][full ? offset + full : hand][box];
    };
  }

  /**
   * The position that an outcome leads to.
   * @param {Position} position
   * @param {number} outcome
   */
  after(position, outcome) {
    const { box, steps, pays } = this.outcomes[outcome];
    return this.write(position, box, steps, pays[this.flags(position)]);
  }

  /**
   * Fill a box, move the counters, and add what the box and any tiers that it reaches pay.
   * @param {Position} position
   * @param {number} box
   * @param {number[]} steps
   * @param {number} pays
   * @returns {Position}
   */
  write(position, box, steps, pays) {
    const counters = this.counters.map(({ goal, tiers }, n) => {
      const before = position.counters[n];
      const now = Math.max(0, Math.min(before + steps[n], goal));
      for (const tier of tiers) if (before < tier.reach && tier.reach <= now) pays += tier.pays;
      return now;
    });
    const total = position.total + pays * this.scale(position);
    return { filled: position.filled | (1 << box), counters, total };
  }
}
