/** The card from which a seat begins, checked as the command line checks one. */

/** @import { Counter } from "../engine/pack.js" */
/** @import { Position, Rules } from "../engine/rules.js" */
/** @import { Card } from "./replay.js" */

import { findBox, readCard } from "../engine/cards.js";
import { isWhole, quote } from "../engine/errors.js";
import { countBits, hasBit } from "../engine/rules.js";
import { dependsOnFlag, distinct, History, mostStep, possibleScores } from "./history.js";
import { afterTotal } from "./part-cards.js";
import { GameError } from "./refusals.js";

/** Totals this close are the same. */
const ROUNDING = 1e-6;

/**
 * @typedef {object} Start A whole card, or with `open` its short form. Nothing stands for a new one.
 * @property {Record<string, number>} [card] Card points by box id, and any bonus as `NAME_bonus`.
 *   The short form may give some boxes.
 * @property {string[]} [open] The ids of the open boxes. With none, the player has finished.
 * @property {Record<string, number | undefined>} [counters] For the short form, by name. One that
 *   is at its goal may stand for any sum from there up.
 * @property {number} [total]
 * @property {number} [spare] The spare rolls in hand. By default, those of a new game.
 */

/**
 * @param {Rules} rules
 * @param {Start} start
 * @returns {Card}
 */
export function startingCard(rules, start) {
  if (start.open?.length === 0) {
    if (start.total === undefined) throw new GameError("refusal.finalTotalNeeded");
    return afterTotal(rules, wholeCard(rules, {}), start.total);
  }
  const card = start.open ? shortCard(rules, start) : wholeCard(rules, start);
  return { ...card, position: withSpare(rules, card.position, start.spare) };
}

/**
 * @param {Rules} rules
 * @param {Start} start
 * @returns {Card}
 */
function wholeCard(rules, { card = {}, total }) {
  const position = readCard(rules, card);
  const filled = rules.boxesOf(position.filled);
  const written = filled.map((box) => card[rules.boxes[box].id]);
  const lives = rules.counters.find(({ role }) => role === "lives")?.goal ?? Infinity;
  if (written.filter((points) => !points).length > lives) {
    throw new GameError("refusal.tooManyZeros");
  }
  const history = new History(rules, new Map(filled.map((box, n) => [box, [written[n]]])));
  const bonuses = rules.bonuses.map((_, bonus) => listedBonus(rules, card, history, bonus));
  checkTotalBonuses(rules, card, position);
  const listed = [...bonuses.entries()].filter(([bonus]) => rules.bonuses[bonus].points);
  const settled = settleTotal(history.payoff(position, new Map(listed)), total);
  return {
    position: { ...position, total: settled ?? 0 },
    entries: entriesOf(rules, history),
    bonuses,
    sums: rules.counters.map((_, n) => onlyOne(history.sums(n))),
    hasTotal: settled !== undefined,
    hidden: 0,
  };
}

/**
 * What a card lists for a bonus of single turns, if its boxes can have earned that.
 * @param {Rules} rules
 * @param {Record<string, number>} card
 * @param {History} history
 * @param {number} bonus
 */
function listedBonus(rules, card, history, bonus) {
  const { name, points: each, counter, needs } = rules.bonuses[bonus];
  const points = card[`${name}_bonus`] ?? 0;
  if (!points || !needs) return points;
  const isMade = (/** @type {number} */ box) => history.scores(box).some(Boolean);
  const isEarned = !(needs.filled & ~history.filled) && rules.boxesOf(needs.made).every(isMade);
  const room = isEarned ? countBits(needs.one_of & history.filled) : 0;
  const limit = counter === null ? Infinity : rules.counters[counter].goal;
  if (points <= each * Math.min(room, limit)) return points;
  throw new GameError("refusal.impossibleBonus", { points, bonus: quote(`${name}_bonus`) });
}

/**
 * A running total's bonus follows from the boxes, so a card that lists one must agree with them.
 * @param {Rules} rules
 * @param {Record<string, number>} card
 * @param {Position} position
 */
function checkTotalBonuses(rules, card, position) {
  rules.counters.forEach(({ name, tiers }, n) => {
    const points = card[`${name}_bonus`];
    if (points === undefined || !tiers.length) return;
    const reached = tiers.filter(({ reach }) => position.counters[n] >= reach);
    if (points === reached.reduce((sum, { pays }) => sum + pays, 0)) return;
    throw new GameError("refusal.impossibleBonus", { points, bonus: quote(`${name}_bonus`) });
  });
}

/**
 * The total that is given, if the card allows it, or else the one that the card determines.
 * @param {{ low: number, high: number }} span
 * @param {number} [given]
 */
function settleTotal({ low, high }, given) {
  const isExact = high - low < ROUNDING;
  if (given === undefined) return isExact ? low : undefined;
  if (low - ROUNDING <= given && given <= high + ROUNDING) return given;
  if (isExact) throw new GameError("refusal.otherTotal", { given, total: low });
  throw new GameError("refusal.totalOutOfRange", { given, low, high });
}

/**
 * @param {Rules} rules
 * @param {Start} start
 * @returns {Card}
 */
function shortCard(rules, { open = [], card = {}, counters = {}, total }) {
  const filled = rules.fullCard & ~maskOfOpen(rules, open);
  for (const name of Object.keys(counters)) {
    if (rules.counters.some((counter) => counter.name === name)) continue;
    throw new GameError("refusal.noSuchCounter", { counter: quote(name) });
  }
  const history = new History(rules, possibleEntries(rules, filled, card, counters));
  const sums = rules.counters.map(({ name }, n) => possibleSums(rules, history, n, counters[name]));
  const values = rules.counters.map(({ goal }, n) =>
    distinct(sums[n].map((sum) => Math.min(sum, goal))),
  );
  values.forEach((possible, n) => checkKnown(rules, filled, n, possible));

  const position = { filled, counters: values.map(([least]) => least), total: 0 };
  const span = history.payoff(position, new Map());
  let settled = total;
  if (!filled) settled = settleTotal(span, total);
  else if (values.every(({ length }) => length === 1)) settled ??= settleTotal(span);
  return {
    position: { ...position, total: settled ?? 0 },
    entries: entriesOf(rules, history),
    bonuses: rules.bonuses.map(({ points, counter }) => points * (values[counter ?? -1]?.[0] ?? 0)),
    sums: sums.map(onlyOne),
    hasTotal: settled !== undefined,
    hidden: 0,
  };
}

/**
 * @param {Rules} rules
 * @param {string[]} open
 */
function maskOfOpen(rules, open) {
  let mask = 0;
  for (const name of open) {
    const box = findBox(rules, name);
    if (hasBit(mask, box)) throw new GameError("refusal.openTwice", { box: rules.boxes[box] });
    mask |= 1 << box;
  }
  return mask;
}

/**
 * By filled box of a short form: the card points that it may hold.
 * @param {Rules} rules
 * @param {number} filled
 * @param {Record<string, number>} card
 * @param {NonNullable<Start["counters"]>} counters
 */
function possibleEntries(rules, filled, card, counters) {
  const endsAtZero = rules.counters.some(({ role, goal }) => role === "lives" && goal === 1);
  /** @type {Map<number, number[]>} */
  const scores = new Map();
  for (const box of rules.boxesOf(filled)) {
    const flag = rules.counters.find(({ role, boxes }) => role === "flag" && boxes === 1 << box);
    const isMade = flag && counters[flag.name];
    let possible = possibleScores(rules, box);
    if (endsAtZero || isMade) possible = possible.filter(Boolean);
    else if (isMade === 0 && possible.includes(0)) possible = [0];
    scores.set(box, possible);
  }
  for (const [name, points] of Object.entries(card)) {
    const box = findBox(rules, name);
    const values = { box: rules.boxes[box], points };
    if (!scores.has(box)) throw new GameError("refusal.openAndFilled", values);
    if (!scores.get(box)?.includes(points)) throw new GameError("refusal.noSuchPoints", values);
    scores.set(box, [points]);
  }
  return scores;
}

/**
 * What the filled boxes may have added to a counter, given any value that is stated for it.
 * @param {Rules} rules
 * @param {History} history
 * @param {number} n
 * @param {number} [stated]
 */
function possibleSums(rules, history, n, stated) {
  const counter = rules.counters[n];
  if (counter.role === "bank") return [stated ?? counter.start];
  let sums = history.sums(n);
  if (counter.role === "lives" && sums[0] < counter.goal) {
    sums = sums.filter((sum) => sum < counter.goal);
  }
  if (stated === undefined) return sums;
  const found = sums.find((sum) => sum === stated || (stated === counter.goal && sum > stated));
  if (found !== undefined) return [found];
  throw new GameError("refusal.impossibleSum", { counter: nameOf(counter), value: stated });
}

/**
 * Refuse a counter that may have several values, if the rest of the game depends on which.
 * @param {Rules} rules
 * @param {number} filled
 * @param {number} n
 * @param {number[]} values
 */
function checkKnown(rules, filled, n, values) {
  if (values.length === 1) return;
  const counter = rules.counters[n];
  const open = rules.boxesOf(rules.fullCard & ~filled);
  const room = open.reduce((sum, box) => sum + mostStep(rules, box, n), 0);
  const goals = counter.tiers.length ? counter.tiers.map(({ reach }) => reach) : [counter.goal];
  const matters = counter.flag
    ? Math.max(...values) + room >= counter.goal &&
      open.some((box) => dependsOnFlag(rules, box, counter.flag))
    : values.some((value) => goals.some((goal) => value < goal && goal <= value + room));
  if (!matters) return;
  if (counter.role === "flag" && countBits(counter.boxes) === 1) {
    const [box] = rules.boxesOf(counter.boxes);
    throw new GameError("refusal.boxNeeded", { box: rules.boxes[box] });
  }
  throw new GameError("refusal.counterNeeded", { counter: nameOf(counter) });
}

/**
 * @param {Rules} rules
 * @param {Position} position
 * @param {number} [spare]
 * @returns {Position}
 */
function withSpare(rules, position, spare) {
  const inHand = spare ?? position.counters[rules.bank] ?? 0;
  const atFirst = rules.start.counters[rules.bank] ?? 0;
  const most = atFirst + countBits(position.filled) * rules.savedATurn;
  if (!isWhole(inHand, 0, most)) {
    throw new GameError("refusal.impossibleSpare", { most, spare: inHand });
  }
  const counters = position.counters.map((value, n) => (n === rules.bank ? inHand : value));
  return { ...position, counters };
}

/**
 * @param {Rules} rules
 * @param {History} history
 * @returns {Card["entries"]}
 */
function entriesOf(rules, history) {
  return rules.boxes.map((_, box) => {
    if (!hasBit(history.filled, box)) return undefined;
    const steps = rules.counters.map((_counter, n) => history.steps(box, n)[0]);
    return { points: onlyOne(history.scores(box)), steps };
  });
}

/** @param {number[]} numbers */
function onlyOne(numbers) {
  return numbers.length === 1 ? numbers[0] : undefined;
}

/** @param {Counter} counter */
function nameOf({ name }) {
  return quote(name.replaceAll("_", " "));
}
