/** @import { Die } from "./pack.js" */
/** @import { Position } from "./rules.js" */
/** @import { Table } from "./table.js" */

import { isWhole, quote, YahtzeeError } from "./errors.js";
import { ILLEGAL } from "./rules.js";
import { Turn } from "./turn.js";

/** Chances this close are tied. Means are tied within the step to which the table is rounded. */
const TIE = 1e-9;

/**
 * @typedef {object} Option One legal move, as `yahtzee advise --json` gives it.
 * @property {"hold" | "score"} action
 * @property {Die[]} [dice]
 * @property {string} [box]
 * @property {number} [points]
 * @property {number} [payoff]
 * @property {number} value
 * @property {number} loss
 *
 * @typedef {object} Candidate
 * @property {number} move A hold, or `~outcome` to end the turn.
 * @property {number[]} keys Its worth, then any tie-break.
 */

/** One turn of one player, solved for the best mean or for the best chance of something. */
export class Adviser {
  #keys;
  #sign;

  /**
   * @param {Table} table
   * @param {Position} position
   * @param {Float64Array} [chances] By outcome. If given, the mean only breaks their ties.
   */
  constructor(table, position, chances) {
    this.rules = table.rules;
    this.position = position;
    this.#sign = chances ? 1 : this.rules.sign;
    const mean = { worths: table.worths(position), tie: table.step };
    this.#keys = [...(chances ? [{ worths: chances, tie: TIE }] : []), mean].map((key) => ({
      ...key,
      turn: new Turn(this.rules, position).solve(key.worths),
    }));
  }

  /** By outcome: what it is worth to end the turn so. Higher is better. */
  get worths() {
    return this.#keys[0].worths;
  }

  /** The value before the first roll. */
  get value() {
    return this.#sign * this.#keys[0].turn.start[0] + 0;
  }

  /**
   * Every legal move, best first.
   * @param {readonly Die[]} dice
   * @param {number} roll
   * @returns {Option[]}
   */
  options(dice, roll) {
    const left = this.#menu(this.#read(dice, roll), roll);
    const ranked = [];
    while (left.length) ranked.push(...left.splice(left.indexOf(this.#firstBest(left)), 1));
    const [best] = ranked[0].keys;
    return ranked.map(({ move, keys: [worth] }) => ({
      ...this.#describe(move),
      value: this.#sign * worth + 0,
      loss: best - worth > this.#keys[0].tie ? best - worth : 0,
    }));
  }

  /**
   * The value of any hold, even of all the dice where that is not on the menu.
   * @param {readonly Die[]} dice
   * @param {number} roll
   */
  holdValue(dice, roll) {
    return this.#sign * this.#keys[0].turn.holds[roll - 1][this.rules.hands.hold(dice)];
  }

  /**
   * By outcome: the chance that the turn ends so, with this hold and best play after it.
   * @param {readonly Die[]} dice
   * @param {number} roll
   */
  endings(dice, roll) {
    const { hands, outcomes } = this.rules;
    const chances = new Float64Array(outcomes.length);
    let flow = new Float64Array(hands.holds.length);
    flow[hands.hold(dice)] = 1;
    for (let now = roll + 1; now <= this.rules.rollsAt(this.position); now++) {
      for (let hold = flow.length - 1; hold >= hands.count; hold--) {
        if (flow[hold])
          for (const next of hands.larger[hold]) flow[next] += flow[hold] / hands.sides;
      }
      const held = new Float64Array(flow.length);
      const find = this.rules.finder(this.position, now);
      for (let hand = 0; hand < hands.count; hand++) {
        if (!flow[hand]) continue;
        const { move } = this.#firstBest(this.#menu(hand, now, find));
        if (move < 0) chances[~move] += flow[hand];
        else held[move] += flow[hand];
      }
      flow = held;
    }
    return chances;
  }

  /**
   * @param {readonly Die[]} dice
   * @param {number} roll
   */
  #read(dice, roll) {
    const rolls = this.rules.rollsAt(this.position);
    if (this.rules.isOver(this.position)) {
      throw new YahtzeeError("The game is over, so there is no move to make.");
    }
    if (!isWhole(roll, 1, rolls)) {
      throw new YahtzeeError(`There is no roll ${quote(roll)}: this turn has rolls 1 to ${rolls}.`);
    }
    return this.rules.hands.hand(dice);
  }

  /**
   * The boxes in card order, then the holds.
   * @param {number} hand
   * @param {number} roll
   * @returns {Candidate[]}
   */
  #menu(hand, roll, find = this.rules.finder(this.position, roll)) {
    const menu = [];
    for (let box = 0; box < this.rules.boxes.length; box++) {
      const outcome = find(hand, box);
      if (outcome === ILLEGAL) continue;
      menu.push({ move: ~outcome, keys: this.#keys.map(({ worths }) => worths[outcome]) });
    }
    if (roll < this.rules.rollsAt(this.position)) {
      for (const move of this.rules.hands.choices[hand]) {
        menu.push({ move, keys: this.#keys.map(({ turn }) => turn.holds[roll - 1][move]) });
      }
    }
    return menu;
  }

  /** @param {Candidate[]} candidates */
  #firstBest(candidates) {
    this.#keys.forEach(({ tie }, key) => {
      const top = candidates.reduce((most, { keys }) => Math.max(most, keys[key]), -Infinity);
      candidates = candidates.filter(({ keys }) => keys[key] >= top - tie);
    });
    return candidates[0];
  }

  /**
   * @param {number} move
   * @returns {Omit<Option, "value" | "loss">}
   */
  #describe(move) {
    const { rules, position } = this;
    if (move >= 0) return { action: "hold", dice: rules.hands.show(move) };
    const { box, points } = rules.outcomes[~move];
    const payoff = rules.after({ ...position, total: 0 }, ~move).total;
    return { action: "score", box: rules.boxes[box].id, points, payoff };
  }
}
