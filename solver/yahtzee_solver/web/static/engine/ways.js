/** All the ways in which a box can be written. This is the twin of `io/cards/ways.py`. */

/** @import { Outcome } from "./pack.js" */
/** @import { Rules } from "./rules.js" */

import { hasBit, ILLEGAL } from "./rules.js";

/**
 * @typedef {object} Way What one way takes of the earlier turns, and what it gives.
 * @property {number} points
 * @property {number} needs The marks that the card had before it.
 * @property {number} raised The flags that were raised before it.
 * @property {number} lowered The flags that it leaves down for good.
 * @property {boolean} mayJump Whether it is allowed out of the game's order.
 * @property {number} boxPay
 * @property {number[]} bonusPays By bonus, whatever its limit.
 * @property {boolean[]} earns By bonus: whether this counts as one of its times.
 * @property {number[]} steps By counter.
 *
 * @typedef {Pick<Way, "needs" | "raised" | "lowered">} Before
 *
 * @typedef {object} Case
 * @property {number} hand
 * @property {number} number
 * @property {number} needs The marks that a card has in this case.
 * @property {number[]} lacks The sets of marks of which it does not have all.
 */

/** @type {WeakMap<Rules, Map<number, Way[]>[]>} By box. */
const knownWays = new WeakMap();

/**
 * A box's ways by their card points.
 * @param {Rules} rules
 * @param {number} box
 */
export function waysByPoints(rules, box) {
  let known = knownWays.get(rules);
  if (!known) knownWays.set(rules, (known = []));
  return (known[box] ??= listWays(rules, box));
}

/**
 * @param {Rules} rules
 * @param {number} box
 */
function listWays(rules, box) {
  /** @type {Map<string, Way[]>} By what they give. */
  const alike = new Map();
  for (const way of everyWay(rules, box)) {
    const key = [way.points, way.boxPay, way.bonusPays, way.earns, way.steps].join();
    const others = alike.get(key) ?? [];
    if (others.some((other) => asksNoMore(other, way))) continue;
    alike.set(key, [...others.filter((other) => !asksNoMore(way, other)), way]);
  }
  /** @type {Map<number, Way[]>} */
  const byPoints = new Map();
  for (const ways of alike.values()) {
    const { points } = ways[0];
    byPoints.set(points, [...(byPoints.get(points) ?? []), ...ways]);
  }
  return byPoints;
}

/**
 * Whether one way fits every card that another fits.
 * @param {Way} way
 * @param {Way} other
 */
function asksNoMore(way, other) {
  const more =
    (way.needs & ~other.needs) | (way.raised & ~other.raised) | (way.lowered & ~other.lowered);
  return !more && (way.mayJump || !other.mayJump);
}

/**
 * @param {Rules} rules
 * @param {number} box
 */
function everyWay(rules, box) {
  const ways = [];
  const whenDue = rules.column(box, rules.fullCard);
  const outOfOrder = rules.column(box, 0);
  const layers = new Set(Array.from({ length: rules.rolls }, (_, n) => rules.layer(n + 1)));
  for (const { cases, ...before } of situations(rules)) {
    if (hasBit(before.needs, box)) continue;
    const inOrder = new Set();
    const jumping = new Set();
    for (const layer of layers) {
      for (const number of cases) {
        (layer[outOfOrder + number] === ILLEGAL ? inOrder : jumping).add(layer[whenDue + number]);
      }
    }
    inOrder.delete(ILLEGAL);
    for (const n of inOrder) ways.push(toWay(rules, rules.outcomes[n], before, false));
    for (const n of jumping) ways.push(toWay(rules, rules.outcomes[n], before, true));
  }
  if (rules.zeroByChoice) {
    ways.push(toWay(rules, zeroByChoice(rules, box), { needs: 0, raised: 0, lowered: 0 }, false));
  }
  return ways;
}

/** @type {WeakMap<Rules, (Before & { cases: number[] })[]>} */
const knownSituations = new WeakMap();

/**
 * All that a turn can take of the earlier ones, each with the cases that take just that.
 * @param {Rules} rules
 */
function situations(rules) {
  const known = knownSituations.get(rules);
  if (known) return known;
  const flags = rules.counters.filter(({ role }) => role === "flag");
  const cases = allCases(rules);
  const found = [];
  for (let raised = 0; raised < 1 << flags.length; raised++) {
    let implied = rules.markOf(raised);
    for (const { flag, boxes } of flags) if (raised & flag) implied |= boxes;
    /** @type {Map<number, number[]>} */
    const byNeeds = new Map();
    for (const { number, needs: own, lacks } of cases) {
      const needs = own | implied;
      if (needs & rules.markOf(~raised) || lacks.some((marks) => !(marks & ~needs))) continue;
      if (!byNeeds.get(needs)?.push(number)) byNeeds.set(needs, [number]);
    }
    for (const [needs, numbers] of byNeeds) {
      let lowered = 0;
      for (const { flag, boxes } of flags) if (!(boxes & ~needs)) lowered |= flag & ~raised;
      found.push({ needs, raised, lowered, cases: numbers });
    }
  }
  knownSituations.set(rules, found);
  return found;
}

/**
 * @param {Rules} rules
 * @param {Outcome} outcome
 * @param {Before} before
 * @param {boolean} mayJump
 * @returns {Way}
 */
function toWay(rules, outcome, { needs, raised, lowered }, mayJump) {
  const bonusPays = outcome.bonuses.map((pays) => pays[raised]);
  const boxPay = bonusPays.reduce((rest, paid) => rest - paid, outcome.pays[raised]);
  const earns = rules.bonuses.map(({ counter }, bonus) =>
    Boolean(counter === null ? bonusPays[bonus] : outcome.steps[counter]),
  );
  const steps = outcome.steps.map((step, n) => (n === rules.bank ? 0 : step));
  const { points } = outcome;
  return { points, needs, raised, lowered, mayJump, boxPay, bonusPays, earns, steps };
}

/**
 * @param {Rules} rules
 * @returns {Case[]}
 */
function allCases(rules) {
  return rules.watching.flatMap(({ watches, offset }, hand) => {
    const cases = [];
    for (let full = 0; full < 1 << watches.length; full++) {
      const watched = watches.filter((_, watch) => hasBit(full, watch));
      if (watched.includes(-1)) continue;
      const lacks = watches.filter((marks, watch) => marks >= 0 && !hasBit(full, watch));
      let needs = watched.reduce((all, marks) => all | marks, 0);
      for (const { flag, boxes } of rules.counters) if (needs & rules.markOf(flag)) needs |= boxes;
      cases.push({ hand, number: full ? offset + full : hand, needs, lacks });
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
  const steps = rules.counters.map(({ tally, boxes }) =>
    Number(tally === "zeros" && hasBit(boxes, box)),
  );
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
  return distinct([...waysByPoints(rules, box).keys()]);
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
