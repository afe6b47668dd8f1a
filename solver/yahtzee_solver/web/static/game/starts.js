/** The card from which a seat begins, checked as the command line checks one. */

/** @import { Counter } from "../engine/pack.js" */
/** @import { Position, Rules } from "../engine/rules.js" */
/** @import { Card } from "./replay.js" */

import { findBox, understandCard } from "../engine/cards.js";
import { isWhole, quote } from "../engine/errors.js";
import { addTo, History, isExact } from "../engine/history.js";
import { countBits, hasBit } from "../engine/rules.js";
import { wrongTotal } from "../engine/standing.js";
import { distinct, possibleScores } from "../engine/ways.js";
import { afterTotal } from "./part-cards.js";
import { GameError } from "./refusals.js";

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
  const written = total === undefined ? card : { ...card, total };
  const { position, history, times, question } = understandCard(rules, written);
  if (question) throw question;
  const hasTotal = !Number.isNaN(position.total);
  return {
    position: hasTotal ? position : { ...position, total: 0 },
    entries: entriesOf(rules, history),
    bonuses: rules.bonuses.map(({ name, points }, n) => card[`${name}_bonus`] ?? points * times[n]),
    sums: rules.counters.map((_, n) => onlyOne(history.sums(n))),
    hasTotal,
    hidden: 0,
  };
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
  const scores = possibleEntries(rules, filled, card, counters);
  const history = new History(
    rules,
    rules.boxes.map((_, box) => scores.get(box)),
  );
  const sums = rules.counters.map(({ name }, n) => possibleSums(rules, history, n, counters[name]));
  const values = rules.counters.map(({ goal }, n) =>
    distinct(sums[n].map((sum) => Math.min(sum, goal))),
  );
  values.forEach((possible, n) => checkKnown(rules, history, n, possible));

  const position = { filled, counters: values.map(([least]) => least), total: 0 };
  if (!filled && total) throw wrongTotal({ low: 0, high: 0 }, total);
  const isKnown = values.every(({ length }) => length === 1);
  const settled = total ?? (isKnown ? ownTotal(rules, history, position.counters) : undefined);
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
 * The total, where all that the filled boxes may hold pays the same, as in a roulette.
 * @param {Rules} rules
 * @param {History} history
 * @param {number[]} counters
 */
function ownTotal(rules, history, counters) {
  const mayPassLimit = rules.bonuses.some(
    ({ counter }, n) => counter !== null && history.times(n).high > rules.counters[counter].goal,
  );
  const span = history.pay([...rules.bonuses.keys()]);
  counters.forEach((value, n) => addTo(span, history.tiersPay(n, value)));
  return isExact(span) && !mayPassLimit ? span.low : undefined;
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
 * @param {History} history
 * @param {number} n
 * @param {number[]} values
 */
function checkKnown(rules, history, n, values) {
  if (!history.matters(n, values)) return;
  const counter = rules.counters[n];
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
    return { points: onlyOne(history.scores(box)) };
  });
}

/** @param {number[]} numbers */
function onlyOne(numbers) {
  return numbers.length === 1 ? numbers[0] : undefined;
}

/**
 * A counter as a card labels it: "Upper sum".
 * @param {Counter} counter
 */
function nameOf({ name, role, tally }) {
  const words = name.charAt(0).toUpperCase() + name.slice(1).replaceAll("_", " ");
  return { title: role === "bonus" && tally === "card points" ? `${words} sum` : words };
}

/**
 * The counter that adds up the upper section, or -1.
 * @param {Rules} rules
 */
export function upperCounter(rules) {
  return rules.counters.findIndex(
    ({ tally, boxes }) =>
      tally === "card points" &&
      rules.boxes.every(({ face }, box) => hasBit(boxes, box) === (face !== null)),
  );
}
