/** What a card's filled boxes prove about its turns. This is the twin of `io/cards/history.py`. */

/** @import { Rules } from "./rules.js" */
/** @import { Way } from "./ways.js" */

import { YahtzeeError } from "./errors.js";
import { hasBit } from "./rules.js";
import { dependsOnFlag, distinct, mostStep, waysByPoints } from "./ways.js";

/** Payoffs this close are the same. */
export const ROUNDING = 1e-6;

/** @typedef {{ low: number, high: number }} Span The least and the most that something can be. */

/**
 * The ways in which each filled box can have been written, given the scores that it may hold. Each
 * box is judged alone, so they include the true one, and what holds for all of them is certain.
 */
export class History {
  #rules;
  /** @type {Way[][]} For each of `boxes`. */
  #ways = [];
  /** The least and the most weight of the turns so far. */
  #lightest;
  #heaviest;

  /**
   * Refuses a card that no game leads to.
   * @param {Rules} rules
   * @param {(number[] | undefined)[]} scores By box. An open one has none.
   */
  constructor(rules, scores) {
    this.#rules = rules;
    /** @type {number[]} Those that are filled. */
    this.boxes = [];
    this.filled = 0;
    let mayBeMade = 0;
    let surelyMade = 0;
    for (let box = 0; box < scores.length; box++) {
      const points = scores[box];
      if (!points) continue;
      this.boxes.push(box);
      this.filled |= 1 << box;
      if (points.some(Boolean)) mayBeMade |= 1 << box;
      if (points.every(Boolean)) surelyMade |= 1 << box;
    }
    this.mayBeMade = mayBeMade;
    const mayBeRaised = flagsRaised(rules, mayBeMade);
    const surelyRaised = flagsRaised(rules, surelyMade);
    const marks = this.filled | rules.markOf(mayBeRaised);
    for (const box of this.boxes) {
      const byPoints = waysByPoints(rules, box);
      const ways = [];
      for (const points of scores[box] ?? []) {
        for (const way of byPoints.get(points) ?? []) {
          const misfit = (way.raised & ~mayBeRaised) | (way.lowered & surelyRaised);
          if (!misfit && !(way.needs & ~marks)) ways.push(way);
        }
      }
      if (!ways.length)
        throw new YahtzeeError("refusal.scoreNeedsBoxes", { box: rules.boxes[box] });
      this.#ways.push(ways);
    }
    if (this.filled & ~rules.dueBoxes(0)) this.#followOrder();
    this.#lightest = rules.turnWeights[0];
    this.#heaviest = rules.turnWeights[Math.max(0, this.boxes.length - 1)];
  }

  /** @param {number} box */
  waysOf(box) {
    return this.#ways[this.boxes.indexOf(box)] ?? [];
  }

  /**
   * The card points that a filled box can hold.
   * @param {number} box
   */
  scores(box) {
    return distinct(this.waysOf(box).map(({ points }) => points));
  }

  /**
   * How far a filled box can have moved a counter.
   * @param {number} box
   * @param {number} counter
   */
  steps(box, counter) {
    return distinct(this.waysOf(box).map(({ steps }) => steps[counter]));
  }

  /**
   * All that the filled boxes can have added to a counter, if it did not stop at its goal.
   * @param {number} counter
   */
  sums(counter) {
    let certain = 0;
    let sums = [0];
    for (const ways of this.#ways) {
      const first = ways[0].steps[counter];
      let isCertain = true;
      for (const way of ways) isCertain &&= way.steps[counter] === first;
      if (isCertain) certain += first;
      else sums = distinct(sums.flatMap((sum) => ways.map(({ steps }) => sum + steps[counter])));
    }
    return sums.map((sum) => sum + certain);
  }

  /**
   * How few and how many turns can have earned a bonus, whatever its limit.
   * @param {number} bonus
   * @returns {Span}
   */
  times(bonus) {
    let low = 0;
    let high = 0;
    for (const ways of this.#ways) {
      let earning = 0;
      for (const { earns } of ways) if (earns[bonus]) earning++;
      if (earning === ways.length) low++;
      if (earning) high++;
    }
    return { low, high };
  }

  /**
   * What the boxes and the bonuses of single turns have paid.
   * @param {number[]} counted The bonuses to take in.
   * @param {number[]} [unearned] Those that no turn earned.
   * @returns {Span}
   */
  pay(counted, unearned = []) {
    const all = { low: 0, high: 0 };
    for (let n = 0; n < this.#ways.length; n++) {
      let low = Infinity;
      let high = -Infinity;
      for (const { boxPay, bonusPays, earns } of this.#ways[n]) {
        let isPossible = true;
        for (const bonus of unearned) isPossible &&= !earns[bonus];
        if (!isPossible) continue;
        let paid = boxPay;
        for (const bonus of counted) paid += bonusPays[bonus];
        low = Math.min(low, paid);
        high = Math.max(high, paid);
      }
      if (low > high) {
        throw new YahtzeeError("refusal.bonusMissing", { box: this.#rules.boxes[this.boxes[n]] });
      }
      addTo(all, this.weighted(low, high));
    }
    return all;
  }

  /**
   * What an amount can have paid, in a turn whose weight is not known. Weights only rise.
   * @param {number} low
   * @param {number} [high]
   * @returns {Span}
   */
  weighted(low, high = low) {
    return {
      low: low * (low < 0 ? this.#heaviest : this.#lightest),
      high: high * (high < 0 ? this.#lightest : this.#heaviest),
    };
  }

  /**
   * What a running total has paid once it stands at a value.
   * @param {number} counter
   * @param {number} value
   */
  tiersPay(counter, value) {
    const all = { low: 0, high: 0 };
    for (const { reach, pays } of this.#rules.counters[counter].tiers) {
      if (value >= reach) addTo(all, this.weighted(pays));
    }
    return all;
  }

  /**
   * Whether the rest of the game can depend on which of some values a counter has.
   * @param {number} n
   * @param {number[]} values
   */
  matters(n, values) {
    if (values.length === 1) return false;
    const rules = this.#rules;
    const { tiers, goal, flag } = rules.counters[n];
    const open = rules.boxesOf(rules.fullCard & ~this.filled);
    const room = open.reduce((sum, box) => sum + mostStep(rules, box, n), 0);
    if (flag) {
      const mayRise = Math.max(...values) + room >= goal;
      return mayRise && open.some((box) => dependsOnFlag(rules, box, flag));
    }
    const goals = tiers.length ? tiers.map(({ reach }) => reach) : [goal];
    return values.some((value) => goals.some((each) => value < each && each <= value + room));
  }

  /** Follow the game's order. A box that it never comes to was written out of order. */
  #followOrder() {
    const rules = this.#rules;
    const jumps = (/** @type {number} */ box) => this.waysOf(box).filter(({ mayJump }) => mayJump);
    let done = 0;
    let inDoubt = 0;
    for (let due; (due = rules.dueBoxes(done) & this.filled);) {
      const boxes = rules.boxesOf(due);
      const next = boxes.find((box) => !jumps(box).length);
      if (next === undefined) inDoubt |= due; // Any of these may be the one that jumped.
      done |= 1 << (next ?? boxes[0]);
    }
    for (const box of rules.boxesOf(this.filled & ~done)) {
      if (!jumps(box).length) {
        const [first] = rules.boxesOf(rules.dueBoxes(done));
        const boxes = { box: rules.boxes[box], first: rules.boxes[first] };
        throw new YahtzeeError("refusal.outOfOrder", boxes);
      }
      if (!hasBit(inDoubt, box)) this.#ways[this.boxes.indexOf(box)] = jumps(box);
    }
  }
}

/**
 * @param {Rules} rules
 * @param {number} made A mask of boxes.
 */
function flagsRaised(rules, made) {
  let flags = 0;
  for (const { role, flag, boxes } of rules.counters) {
    if (role === "flag" && !(boxes & ~made)) flags |= flag;
  }
  return flags;
}

/**
 * @param {Span} span
 * @param {Span} more
 */
export function addTo(span, more) {
  span.low += more.low;
  span.high += more.high;
  return span;
}

/** @param {Span} span */
export function isExact({ low, high }) {
  return high - low < ROUNDING;
}

/**
 * @param {Span} span
 * @param {number} number
 */
export function holds({ low, high }, number) {
  return low - ROUNDING <= number && number <= high + ROUNDING;
}
