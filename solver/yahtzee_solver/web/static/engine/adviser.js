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
 */

/** A turn, solved for one way to value its outcomes. A move is a hold, or `~outcome`. */
class Measure {
  /**
   * @param {Turn} turn
   * @param {Float64Array} worths By outcome. Higher is better.
   * @param {number} tie Worths this close are tied.
   */
  constructor(turn, worths, tie) {
    this.turn = turn;
    this.worths = worths;
    this.tie = tie;
    turn.solveHolds(worths);
  }

  /**
   * @param {number} move
   * @param {number} roll
   */
  worth(move, roll) {
    return move < 0 ? this.worths[~move] : this.turn.holdWorth(roll, move);
  }
}

/** One turn of one player, solved for the best mean or for the best chance of something. */
export class Adviser {
  #aim;
  /** What decides between moves that are tied by the aim, if that is not the mean itself. */
  #tieBreak;
  #sign;
  #payoffs;
  #dueBoxes;

  /**
   * @param {Table} table
   * @param {Position} position
   * @param {Float64Array} [chances] By outcome. If given, the mean only breaks their ties.
   */
  constructor(table, position, chances) {
    const { rules } = table;
    const { payoffs, worths } = table.lookAhead(position);
    this.#dueBoxes = rules.freeOfPenalty(position.filled);
    const newTurn = () => new Turn(rules, position, this.#dueBoxes);
    const mean = new Measure(newTurn(), worths, table.step);
    this.table = table;
    this.rules = rules;
    this.position = position;
    this.#payoffs = payoffs;
    this.#sign = chances ? 1 : rules.sign;
    this.#aim = chances ? new Measure(newTurn(), chances, TIE) : mean;
    this.#tieBreak = chances ? mean : undefined;
  }

  /** By outcome: what it is worth to end the turn so. Higher is better. */
  get worths() {
    return this.#aim.worths;
  }

  /** The value before the first roll. */
  get value() {
    const worth = this.#aim.turn.value(this.#aim.worths);
    // Rounding must take no chance past 1.
    return this.#valueOf(this.#tieBreak ? Math.min(worth, 1) : worth);
  }

  /**
   * Every legal move, best first.
   * @param {readonly Die[]} dice
   * @param {number} roll
   * @returns {Option[]}
   */
  options(dice, roll) {
    const moves = this.#ranked(this.#read(dice, roll), roll);
    const best = this.#aim.worth(moves[0], roll);
    return moves.map((move) => this.#option(move, roll, best));
  }

  /**
   * The value of any hold, even of all the dice where that is not on the menu.
   * @param {readonly Die[]} dice
   * @param {number} roll
   */
  holdValue(dice, roll) {
    return this.#valueOf(this.#aim.worth(this.rules.hands.hold(dice), roll));
  }

  /**
   * By outcome: the chance that the turn ends so, with this move and best play after it.
   * @param {Option} move
   * @param {readonly Die[]} dice
   * @param {number} roll
   */
  outcomeChances(move, dice, roll) {
    const { hands, outcomes, boxes } = this.rules;
    const chances = new Float64Array(outcomes.length);
    if (!move.dice) {
      const box = boxes.findIndex(({ id }) => id === move.box);
      chances[this.rules.finder(this.position, roll, this.#dueBoxes)(hands.hand(dice), box)] = 1;
      return chances;
    }
    let flow = new Float64Array(hands.holds.length);
    flow[hands.hold(move.dice)] = 1;
    for (let now = roll + 1; now <= this.rules.rollsAt(this.position); now++) {
      for (let hold = flow.length - 1; hold >= hands.count; hold--) {
        if (!flow[hold]) continue;
        for (const next of hands.larger[hold]) flow[next] += flow[hold] / hands.sides;
      }
      const held = new Float64Array(flow.length);
      for (let hand = 0; hand < hands.count; hand++) {
        if (!flow[hand]) continue;
        const [next] = this.#ranked(hand, now);
        if (next < 0) chances[~next] += flow[hand];
        else held[next] += flow[hand];
      }
      flow = held;
    }
    return chances;
  }

  /**
   * Adding 0 makes a negative zero plain.
   * @param {number} worth
   */
  #valueOf(worth) {
    return this.#sign * worth + 0;
  }

  /**
   * @param {readonly Die[]} dice
   * @param {number} roll
   */
  #read(dice, roll) {
    const rolls = this.rules.rollsAt(this.position);
    if (this.rules.isOver(this.position)) throw new YahtzeeError("refusal.noMoveLeft");
    if (!isWhole(roll, 1, rolls)) {
      throw new YahtzeeError("refusal.noSuchRoll", { roll: quote(roll), rolls });
    }
    return this.rules.hands.hand(dice);
  }

  /**
   * The legal moves: the boxes in card order, then the holds. Among tied moves, the first wins.
   * @param {number} hand
   * @param {number} roll
   */
  #menu(hand, roll) {
    const { rules, position } = this;
    const find = rules.finder(position, roll, this.#dueBoxes);
    const menu = [];
    for (let box = 0; box < rules.boxes.length; box++) {
      const outcome = find(hand, box);
      if (outcome !== ILLEGAL) menu.push(~outcome);
    }
    return roll < rules.rollsAt(position) ? menu.concat(rules.hands.choices[hand]) : menu;
  }

  /**
   * The menu, best first. Each rank goes to the best of the moves left that tie for the top.
   * @param {number} hand
   * @param {number} roll
   */
  #ranked(hand, roll) {
    const menu = this.#menu(hand, roll);
    const worths = menu.map((move) => this.#aim.worth(move, roll));
    const order = highestFirst(worths);
    for (let rank = 0; rank < order.length - 1; rank++) {
      const least = worths[order[rank]] - this.#aim.tie;
      let end = rank + 1;
      while (end < order.length && worths[order[end]] >= least) end++;
      if (end === rank + 1) continue;
      const winner = this.#bestOfTied(order.slice(rank, end), menu, roll);
      for (let at = order.indexOf(winner); at > rank; at--) order[at] = order[at - 1];
      order[rank] = winner;
    }
    return order.map((place) => menu[place]);
  }

  /**
   * @param {number[]} places In the menu.
   * @param {number[]} menu
   * @param {number} roll
   */
  #bestOfTied(places, menu, roll) {
    const tieBreak = this.#tieBreak;
    if (!tieBreak) return Math.min(...places);
    const worths = places.map((place) => tieBreak.worth(menu[place], roll));
    const least = Math.max(...worths) - tieBreak.tie;
    return Math.min(...places.filter((_, n) => worths[n] >= least));
  }

  /**
   * @param {number} move
   * @param {number} roll
   * @param {number} best The worth of the best move.
   * @returns {Option}
   */
  #option(move, roll, best) {
    const { rules } = this;
    const worth = this.#aim.worth(move, roll);
    const value = this.#valueOf(worth);
    const loss = best - worth > this.#aim.tie ? best - worth : 0;
    if (move >= 0) return { action: "hold", dice: rules.hands.show(move), value, loss };
    const { box, points } = rules.outcomes[~move];
    const payoff = this.#payoffs[~move];
    return { action: "score", box: rules.boxes[box].id, points, payoff, value, loss };
  }
}

/**
 * The places of some numbers, from the highest to the lowest. For a few dozen, sorting by
 * insertion is several times as quick as the built-in sort.
 * @param {number[]} numbers
 */
function highestFirst(numbers) {
  const order = new Array(numbers.length);
  for (let place = 0; place < numbers.length; place++) {
    let at = place;
    for (; at > 0 && numbers[order[at - 1]] < numbers[place]; at--) order[at] = order[at - 1];
    order[at] = place;
  }
  return order;
}
