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
  /** By layer: the outcomes, by whether the box is due, then box, then case. */
  #layers;
  #caseCount;
  /** By hand: the case that it is on a card where no rule treats it specially. */
  #plainCases;
  /** The hands whose case depends on the card. */
  #watchingHands;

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
    this.turnWeights = header.turn_weights;
    /** Rolls that share a layer end a turn in the same ways. */
    this.layerOfRoll = header.layer_of_roll;
    this.fullCard = 2 ** this.boxes.length - 1;
    /** The counter of spare rolls, or -1. */
    this.bank = this.counters.findIndex((counter) => counter.role === "bank");
    /** The most spare rolls that one turn can save. */
    this.savedATurn = Math.max(0, ...this.outcomes.map(({ steps }) => steps[this.bank] ?? 0));
    /** The rolls of the longest turn. */
    this.mostRolls = this.layerOfRoll.length;
    const amounts = [...this.outcomes, ...this.counters.flatMap(({ tiers }) => tiers)];
    this.hasWholeScores = amounts
      .flatMap(({ pays }) => pays)
      .every((paid) => this.turnWeights.every((weight) => Number.isInteger(paid * weight)));
    this.hasOrder = header.due !== null;
    /** The groups that take turns by round, if a box of the wrong one is deducted. */
    this.roundGroups = header.round_groups ?? [];
    /** The mask of all their boxes. */
    this.deductibleBoxes = this.roundGroups.reduce((all, group) => all | group, 0);
    /** By hand: the sets of marks on which its case depends. */
    this.watching = header.cases;
    this.yahtzeeBoxes = header.yahtzee_boxes;
    this.finalTotals = header.final_totals;
    this.verdict = header.verdict;
    this.records = header.records;
    this.chances = header.chances;
    /** @type {Position} */
    this.start = { filled: 0, counters: this.counters.map((counter) => counter.start), total: 0 };
    /** @type {number[][]} By box: its outcomes. */
    this.ofBox = this.boxes.map(() => []);
    this.outcomes.forEach(({ box }, outcome) => this.ofBox[box].push(outcome));

    this.#caseCount = header.layers[0][0].length;
    this.#layers = header.layers.map((layer) => Int32Array.from(layer.flatMap(byBoxThenCase)));
    this.#plainCases = [...header.cases.keys()];
    this.#watchingHands = this.#plainCases.filter((hand) => header.cases[hand].watches.length);
  }

  /** @param {Position} position */
  openBoxes({ filled }) {
    return this.boxesOf(~filled);
  }

  /** @param {number} mask */
  boxesOf(mask) {
    const boxes = [];
    for (let box = 0; box < this.boxes.length; box++) {
      if (hasBit(mask, box)) boxes.push(box);
    }
    return boxes;
  }

  /**
   * How many rolls the turn may take, spare ones included.
   * @param {Position} position
   */
  rollsAt({ counters }) {
    return this.bank < 0 ? this.rolls : this.rolls + counters[this.bank];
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
    let flags = 0;
    for (let n = 0; n < counters.length; n++) {
      if (counters[n] >= this.counters[n].goal) flags |= this.counters[n].flag;
    }
    return flags;
  }

  /**
   * What this turn's payoffs are multiplied by.
   * @param {Position} position
   */
  scale(position) {
    return this.isOver(position) ? 0 : this.turnWeights[countBits(position.filled)];
  }

  /**
   * The mask of the open boxes that the game's order comes to now. With no order, all of them.
   * @param {number} filled
   */
  dueBoxes(filled) {
    const { due } = this.#header;
    return due ? due[filled] : this.fullCard & ~filled;
  }

  /**
   * The mask of the open boxes of this round's group, whatever was filled before.
   * @param {number} filled
   */
  dueByRounds(filled) {
    const groups = this.roundGroups;
    if (!groups.length) return 0;
    return groups[countBits(filled & this.deductibleBoxes) % groups.length] & ~filled;
  }

  /**
   * The boxes that are due in a real turn. They differ from `dueBoxes`, by which later turns are
   * valued, only once a penalty has put the groups out of step with the rounds.
   * @param {number} filled
   */
  freeOfPenalty(filled) {
    return this.dueByRounds(filled) || this.dueBoxes(filled);
  }

  /**
   * By hand: its case on a card, which says what the rules do with it there.
   * @param {Position} position
   * @returns {readonly number[]}
   */
  cases(position) {
    let cases = this.#plainCases;
    for (const hand of this.#watchingHands) {
      const found = this.caseOf(position, hand);
      if (found === hand) continue;
      if (cases === this.#plainCases) cases = cases.slice();
      cases[hand] = found;
    }
    return cases;
  }

  /**
   * @param {Position} position
   * @param {number} hand
   */
  caseOf(position, hand) {
    if (!this.watching[hand].watches.length) return hand;
    return this.caseWith(position.filled | this.markOf(this.flags(position)), hand);
  }

  /**
   * A card's marks are its filled boxes, and above those the flags on which a case depends.
   * @param {number} flags
   */
  markOf(flags) {
    return (flags & this.#header.marks) << this.boxes.length;
  }

  /**
   * @param {number} marks
   * @param {number} hand
   */
  caseWith(marks, hand) {
    const { watches, offset } = this.watching[hand];
    let full = 0;
    for (let watch = 0; watch < watches.length; watch++) {
      if (watches[watch] >= 0 && !(watches[watch] & ~marks)) full |= 1 << watch;
    }
    return full ? offset + full : hand;
  }

  /**
   * The outcomes of a roll, in which `column` finds a box.
   * @param {number} roll
   */
  layer(roll) {
    return this.#layers[this.layerOfRoll[roll - 1]];
  }

  /**
   * Where an open box's outcomes begin in a layer. Add a case to find one.
   * @param {number} box
   * @param {number} dueBoxes
   */
  column(box, dueBoxes) {
    const isDue = (dueBoxes >> box) & 1;
    return (isDue * this.boxes.length + box) * this.#caseCount;
  }

  /**
   * The outcomes of a roll on a card, as a function of the hand and the box; `ILLEGAL` for none.
   * @param {Position} position
   * @param {number} roll
   * @param {number} [dueBoxes] Those that may be filled as if they were next in the game's order.
   * @returns {(hand: number, box: number) => number}
   */
  finder(position, roll, dueBoxes = this.dueBoxes(position.filled)) {
    const layer = this.layer(roll);
    return (hand, box) => {
      if (hasBit(position.filled, box)) return ILLEGAL;
      return layer[this.column(box, dueBoxes) + this.caseOf(position, hand)];
    };
  }

  /**
   * The outcomes that some hand has in an open box, on any of a range of rolls.
   * @param {Position} position
   * @param {number} box
   * @param {{ firstRoll?: number, lastRoll?: number, dueBoxes?: number }} [turn]
   */
  legalOutcomes(position, box, turn = {}) {
    const { firstRoll = 1, lastRoll = this.rollsAt(position) } = turn;
    const cases = this.cases(position);
    const column = this.column(box, turn.dueBoxes ?? this.dueBoxes(position.filled));
    /** @type {Set<number>} */
    const found = new Set();
    for (let roll = lastRoll; roll >= firstRoll; roll--) {
      const layer = this.layer(roll);
      for (const ofHand of cases) found.add(layer[column + ofHand]);
    }
    found.delete(ILLEGAL);
    return [...found];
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
    const counters = position.counters.slice();
    const paid = this.moveCounters(position.counters, steps, counters) + pays;
    const total = position.total + paid * this.scale(position);
    return { filled: position.filled | (1 << box), counters, total };
  }

  /**
   * Put the counters after some steps into `moved`, and return what the tiers that they reach pay.
   * @param {number[]} counters
   * @param {number[]} steps
   * @param {number[]} moved
   */
  moveCounters(counters, steps, moved) {
    let paid = 0;
    for (let n = 0; n < counters.length; n++) {
      const { goal, tiers } = this.counters[n];
      const before = counters[n];
      const now = Math.max(0, Math.min(before + steps[n], goal));
      for (let tier = 0; tier < tiers.length; tier++) {
        if (before < tiers[tier].reach && tiers[tier].reach <= now) paid += tiers[tier].pays;
      }
      moved[n] = now;
    }
    return paid;
  }
}

/**
 * @param {number} mask
 * @param {number} bit
 */
export function hasBit(mask, bit) {
  return ((mask >> bit) & 1) === 1;
}

/** @param {number} mask */
export function countBits(mask) {
  let count = 0;
  for (let rest = mask; rest; rest &= rest - 1) count++;
  return count;
}

/** @param {number[][]} outcomes By case, then box. */
function byBoxThenCase(outcomes) {
  return outcomes[0].flatMap((_, box) => outcomes.map((ofCase) => ofCase[box]));
}
