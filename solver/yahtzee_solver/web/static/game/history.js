/** What the filled boxes of a card tell about the turns that filled them. */

/** @import { Outcome } from "../engine/pack.js" */
/** @import { Position, Rules } from "../engine/rules.js" */

import { zeroSteps } from "../engine/cards.js";
import { hasBit, ILLEGAL } from "../engine/rules.js";
import { GameError } from "./refusals.js";

/**
 * @typedef {object} Way One way in which a box can have been written.
 * @property {Outcome} outcome
 * @property {number} needs The marks that the card had before it.
 * @property {boolean} mayJump Whether it is allowed out of the game's order.
 */

/**
 * The ways in which each filled box can have been written, given the scores that it may hold. Each
 * box is judged alone, so they include the true one, and what holds for all of them is certain.
 */
export class History {
  #rules;
  /** @type {Map<number, Way[]>} By filled box. */
  #ways = new Map();

  /**
   * Refuses a card that no game leads to.
   * @param {Rules} rules
   * @param {Map<number, number[]>} scores By filled box.
   */
  constructor(rules, scores) {
    this.#rules = rules;
    this.filled = [...scores.keys()].reduce((mask, box) => mask | (1 << box), 0);
    const marks = this.#possibleMarks(scores);
    for (const [box, points] of scores) {
      const others = marks & ~(1 << box);
      const ways = allWays(rules, box).filter(
        ({ outcome, needs }) => points.includes(outcome.points) && !(needs & ~others),
      );
      if (!ways.length) throw new GameError("refusal.scoreNeedsBoxes", { box: rules.boxes[box] });
      this.#ways.set(box, ways);
    }
    this.#followOrder();
  }

  /**
   * The card points that a filled box can hold.
   * @param {number} box
   */
  scores(box) {
    return distinct(this.#outcomes(box).map(({ points }) => points));
  }

  /**
   * How far a filled box can have moved a counter.
   * @param {number} box
   * @param {number} counter
   */
  steps(box, counter) {
    return distinct(this.#outcomes(box).map(({ steps }) => steps[counter]));
  }

  /**
   * All that the filled boxes can have added to a counter, if it did not stop at its goal.
   * @param {number} counter
   */
  sums(counter) {
    let sums = [0];
    for (const box of this.#ways.keys()) {
      const steps = this.steps(box, counter);
      sums = distinct(sums.flatMap((sum) => steps.map((step) => sum + step)));
    }
    return sums;
  }

  /**
   * The least and the most that the boxes and the running totals can have paid.
   * @param {Position} position
   * @param {Map<number, number>} listedPoints By bonus, where the card lists what it has earned.
   */
  payoff(position, listedPoints) {
    const rules = this.#rules;
    const listed = [...listedPoints.keys()];
    const amounts = [...this.#ways.keys()].map((box) => this.#pays(box, position, listed));
    rules.counters.forEach(({ tiers }, n) => {
      for (const { reach, pays } of tiers) if (position.counters[n] >= reach) amounts.push([pays]);
    });
    for (const [bonus, points] of listedPoints) {
      const pays = distinct(rules.outcomes.flatMap(({ bonuses }) => bonuses[bonus])).filter(
        Boolean,
      );
      if (points) amounts.push(pays.map((paid) => (paid * points) / rules.bonuses[bonus].points));
    }
    const weights = rules.turnWeights.slice(0, Math.max(1, this.#ways.size));
    let low = 0;
    let high = 0;
    for (const each of amounts) {
      const weighted = each.flatMap((amount) => weights.map((weight) => amount * weight));
      low += Math.min(...weighted);
      high += Math.max(...weighted);
    }
    return { low, high };
  }

  /**
   * What a box can have paid, under each earlier state of the flags.
   * @param {number} box
   * @param {Position} position
   * @param {number[]} listed
   */
  #pays(box, position, listed) {
    const flagsNow = this.#rules.flags(position);
    const raised = this.#rules.counters.filter(
      ({ flag, role }) => flag & flagsNow && role !== "limit",
    );
    const pays = [];
    for (let flags = 0; flags <= flagsNow; flags++) {
      if (flags & ~flagsNow) continue;
      for (const { outcome, needs } of this.#ways.get(box) ?? []) {
        // A box cannot follow a flag that it raises, nor precede one whose boxes it needs.
        const fits = raised.every(({ flag, boxes }) =>
          flags & flag ? !hasBit(boxes, box) : boxes & ~needs,
        );
        if (!fits) continue;
        const bonuses = listed.reduce((sum, bonus) => sum + outcome.bonuses[bonus][flags], 0);
        pays.push(outcome.pays[flags] - bonuses);
      }
    }
    return distinct(pays);
  }

  /** @param {number} box */
  #outcomes(box) {
    return (this.#ways.get(box) ?? []).map(({ outcome }) => outcome);
  }

  /** @param {Map<number, number[]>} scores */
  #possibleMarks(scores) {
    const rules = this.#rules;
    let marks = this.filled;
    for (const { flag, boxes } of rules.counters) {
      const mayBeMade = rules.boxesOf(boxes).every((box) => scores.get(box)?.some(Boolean));
      if (mayBeMade) marks |= rules.markOf(flag);
    }
    return marks;
  }

  /** Follow the game's order. A box that it never comes to was written out of order. */
  #followOrder() {
    const rules = this.#rules;
    const jumps = (/** @type {number} */ box) =>
      (this.#ways.get(box) ?? []).filter(({ mayJump }) => mayJump);
    let done = 0;
    while (rules.dueBoxes(done) & this.filled) {
      const due = rules.boxesOf(rules.dueBoxes(done) & this.filled);
      done |= 1 << (due.find((box) => !jumps(box).length) ?? due[0]);
    }
    for (const box of rules.boxesOf(this.filled & ~done)) {
      if (!jumps(box).length) {
        const [first] = rules.boxesOf(rules.dueBoxes(done));
        const boxes = { box: rules.boxes[box], first: rules.boxes[first] };
        throw new GameError("refusal.outOfOrder", boxes);
      }
      this.#ways.set(box, jumps(box));
    }
  }
}

/** @type {WeakMap<Rules, Way[][]>} By box. */
const knownWays = new WeakMap();

/**
 * @param {Rules} rules
 * @param {number} box
 */
function allWays(rules, box) {
  const known = knownWays.get(rules) ?? [];
  knownWays.set(rules, known);
  return (known[box] ??= listWays(rules, box));
}

/**
 * @param {Rules} rules
 * @param {number} box
 */
function listWays(rules, box) {
  /** @type {Map<string, Way>} */
  const ways = new Map();
  const cases = allCases(rules);
  for (let roll = 1; roll <= rules.rolls; roll++) {
    const layer = rules.layer(roll);
    for (const { number, needs } of cases) {
      const outcome = layer[rules.column(box, rules.fullCard) + number];
      if (outcome === ILLEGAL) continue;
      const mayJump = layer[rules.column(box, 0) + number] !== ILLEGAL;
      const way = { outcome: rules.outcomes[outcome], needs, mayJump };
      ways.set(`${outcome} ${needs} ${mayJump}`, way);
    }
  }
  if (rules.zeroByChoice) {
    ways.set("zero", { outcome: zeroByChoice(rules, box), needs: 0, mayJump: false });
  }
  return [...ways.values()];
}

/**
 * Every case, with its hand and the marks that a card needs for it.
 * @param {Rules} rules
 */
function allCases(rules) {
  return rules.watching.flatMap(({ watches, offset }, hand) => {
    const cases = [{ hand, number: hand, needs: 0 }];
    for (let full = 1; full < 1 << watches.length; full++) {
      const watched = watches.filter((_, watch) => hasBit(full, watch));
      if (watched.includes(-1)) continue;
      let needs = watched.reduce((all, marks) => all | marks);
      for (const { flag, boxes } of rules.counters) if (needs & rules.markOf(flag)) needs |= boxes;
      cases.push({ hand, number: offset + full, needs });
    }
    return cases;
  });
}

/**
 * A zero by choice, as if it were an outcome. It pays nothing, and moves only the spare rolls and
 * the counts of zeros.
 * @param {Rules} rules
 * @param {number} box
 * @param {number} [roll]
 * @returns {Outcome}
 */
export function zeroByChoice(rules, box, roll = rules.rolls) {
  const steps = zeroSteps(rules, box);
  if (rules.bank >= 0) steps[rules.bank] = Math.min(rules.rolls - roll, rules.savedATurn);
  const pays = rules.outcomes[0].pays.map(() => 0);
  const bonuses = rules.bonuses.map(() => pays);
  return { box, points: 0, all_alike: false, steps, pays, bonuses };
}

/**
 * All the card points that can be written in a box.
 * @param {Rules} rules
 * @param {number} box
 */
export function possibleScores(rules, box) {
  return distinct(allWays(rules, box).map(({ outcome }) => outcome.points));
}

/**
 * The most that a box can add to a counter.
 * @param {Rules} rules
 * @param {number} box
 * @param {number} counter
 */
export function mostStep(rules, box, counter) {
  return Math.max(0, ...rules.ofBox[box].map((outcome) => rules.outcomes[outcome].steps[counter]));
}

/**
 * Whether a flag changes what a box allows or pays.
 * @param {Rules} rules
 * @param {number} box
 * @param {number} flag
 */
export function dependsOnFlag(rules, box, flag) {
  const changesPay = (/** @type {number} */ outcome) =>
    rules.outcomes[outcome].pays.some((paid, flags, pays) => paid !== pays[flags ^ flag]);
  if (rules.ofBox[box].some(changesPay)) return true;
  const mark = rules.markOf(flag);
  const column = rules.column(box, rules.fullCard);
  return allCases(rules).some(({ hand, needs }) => {
    const raised = column + rules.caseWith(needs | mark, hand);
    const lowered = column + rules.caseWith(needs & ~mark, hand);
    return rules.layerOfRoll.some((_, n) => {
      const layer = rules.layer(n + 1);
      return layer[raised] !== layer[lowered];
    });
  });
}

/**
 * Each of some numbers once, from the lowest up.
 * @param {number[]} numbers
 */
export function distinct(numbers) {
  return [...new Set(numbers)].sort((a, b) => a - b);
}
