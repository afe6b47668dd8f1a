/** A starting card in a record: `card ones=3 fours=12`, or `open fives,chance upper=51 total=170`. */

/** @import { Rules } from "../engine/rules.js" */
/** @import { Start } from "./starts.js" */

import { quote, YahtzeeError } from "../engine/errors.js";
import { possibleScores } from "../engine/ways.js";
import { GameError } from "./refusals.js";
import { startingCard, upperCounter } from "./starts.js";
import { boxOfWords, writeAmount } from "./turn-text.js";

const ENTRY = /([\p{L}\p{N}_ ]+)=\s*(-?\d{1,9}(?:\.\d+)?)(?:[\s,;]+|$)/gu;
const FACT = /(?:^|[\s,;]+)(upper|yahtzee|total|spare)\s*=\s*(-?(?:0|[1-9]\d{0,8})(?:\.\d+)?)$/i;

/**
 * A checked starting card.
 * @param {Rules} rules
 * @param {string} kind `card` or `open`.
 * @param {string} line
 * @returns {Start}
 */
export function readStart(rules, kind, line) {
  // A full stop may follow points, but not a number of spare rolls.
  const text = /spare\W*\d+\.$/i.test(line) ? line : line.replace(/(=\s*-?\d+)\.$/, "$1");
  if (kind === "open") return readShortForm(rules, text);
  const start = readWholeCard(rules, text);
  startingCard(rules, start);
  return start;
}

/**
 * The line of a starting card without its player, or nothing for a new card.
 * @param {Rules} rules
 * @param {Start} start
 */
export function writeStart(rules, start) {
  const parts = start.open ? shortFormParts(rules, start) : wholeCardParts(start);
  if (start.total !== undefined) parts.push(`total=${writeAmount(start.total)}`);
  if (start.spare !== undefined && rules.bank >= 0 && start.open?.length !== 0) {
    parts.push(`spare=${start.spare}`);
  }
  if (!parts.length) return undefined;
  const kind = start.open ? "open" : "card";
  if (start.open && !readsBack(rules, start, parts.join(" "))) {
    throw new GameError("refusal.cardUnwritable");
  }
  return [kind, ...parts].join(" ");
}

/**
 * @param {Rules} rules
 * @param {string} text
 */
function readWholeCard(rules, text) {
  if (text.replace(ENTRY, "").trim()) throw new GameError("refusal.cardSpelling");
  /** @type {Record<string, number>} */
  const entries = {};
  for (const [, written, points] of text.matchAll(ENTRY)) {
    const name = written.trim().toLowerCase();
    const key = rules.boxes[boxOfWords(rules, [name])]?.id ?? name;
    if (Object.hasOwn(entries, key))
      throw new GameError("refusal.givenTwice", { text: quote(key) });
    entries[key] = Number(points);
  }
  const { total, spare, ...card } = entries;
  return withoutBlanks({ card, total, spare });
}

/** @param {Start} start */
function wholeCardParts({ card = {} }) {
  return Object.entries(card).map(([name, points]) => `${name}=${points}`);
}

/**
 * @param {Rules} rules
 * @param {string} text
 */
function readShortForm(rules, text) {
  /** @type {Record<string, number | undefined>} */
  const facts = {};
  let list = text.trim();
  for (let fact = FACT.exec(list); fact; fact = FACT.exec(list)) {
    const key = fact[1].toLowerCase();
    if (key in facts) throw new GameError("refusal.givenTwice", { text: quote(key) });
    facts[key] = Number(fact[2]);
    list = list.slice(0, fact.index);
  }
  const { upper, yahtzee, total, spare } = facts;
  if (list.toLowerCase() === "none" && (upper ?? yahtzee ?? spare) !== undefined) {
    throw new GameError("refusal.cardSpelling");
  }
  /** @type {Start} */
  const start = withoutBlanks({ open: readOpenBoxes(rules, list), counters: {}, total, spare });
  if (yahtzee !== undefined) addYahtzeeBox(rules, start, yahtzee);
  if (upper !== undefined) addUpperSum(rules, start, upper);
  startingCard(rules, start);
  return start;
}

/**
 * @param {Rules} rules
 * @param {string} list
 */
function readOpenBoxes(rules, list) {
  if (list.toLowerCase() === "none") return [];
  if (list.toLowerCase() === "all") return rules.boxes.map(({ id }) => id);
  return list.split(",").map((name) => {
    const box = /^[\p{L}\p{N}_ ]+$/u.test(name) && rules.boxes[boxOfWords(rules, [name])];
    if (box) return box.id;
    const ids = rules.boxes.map(({ id }) => id).join(", ");
    throw new GameError("refusal.notABox", { text: quote(name.trim()), ids });
  });
}

/**
 * Where the bonus for more Yahtzees has a limit, the short form adds it to their box.
 * @param {Rules} rules
 * @param {Start} start
 * @param {number} written
 */
function addYahtzeeBox(rules, start, written) {
  const [box, ...others] = rules.boxesOf(rules.yahtzeeBoxes);
  if (box === undefined || others.length) {
    throw new GameError("refusal.noSuchCounter", { counter: quote("yahtzee") });
  }
  const bonus = limitedBonus(rules);
  let points = written;
  if (bonus) {
    const scores = possibleScores(rules, box);
    points = scores.includes(written) ? written : scores[scores.length - 1];
    const times = (written - points) / bonus.points;
    start.counters = { ...start.counters, [rules.counters[Number(bonus.counter)].name]: times };
  }
  start.card = { [rules.boxes[box].id]: points };
}

/**
 * @param {Rules} rules
 * @param {Start} start
 * @param {number} sum
 */
function addUpperSum(rules, start, sum) {
  const filled = rules.boxes.flatMap(({ id, face }, box) =>
    face !== null && !start.open?.includes(id) ? box : [],
  );
  let sums = new Set([0]);
  for (const box of filled) {
    const scores = possibleScores(rules, box);
    sums = new Set([...sums].flatMap((before) => scores.map((points) => before + points)));
  }
  if (!sums.has(sum)) {
    throw new GameError("refusal.impossibleSum", { counter: { title: "Upper sum" }, value: sum });
  }
  const counter = rules.counters[upperCounter(rules)];
  if (counter) start.counters = { ...start.counters, [counter.name]: sum };
}

/**
 * @param {Rules} rules
 * @param {Start} start
 */
function shortFormParts(rules, start) {
  if (!start.open?.length) return ["none"];
  const { position, sums, entries } = startingCard(rules, start);
  const parts = [start.open.join(",")];
  const upper = upperCounter(rules);
  if (sums[upper] !== undefined && position.filled & rules.counters[upper].boxes) {
    parts.push(`upper=${sums[upper]}`);
  }
  const [box, ...others] = rules.boxesOf(rules.yahtzeeBoxes);
  const points = entries[box]?.points;
  if (points !== undefined && !others.length) {
    const bonus = limitedBonus(rules);
    const earned = bonus ? bonus.points * position.counters[Number(bonus.counter)] : 0;
    parts.push(`yahtzee=${points + earned}`);
  }
  return parts;
}

/**
 * Whether a short form says all that matters. It has no words for other games' counters.
 * @param {Rules} rules
 * @param {Start} start
 * @param {string} text
 */
function readsBack(rules, start, text) {
  const counters = (/** @type {Start} */ each) =>
    startingCard(rules, each).position.counters.join();
  try {
    return counters(readShortForm(rules, text)) === counters(start);
  } catch (error) {
    if (error instanceof YahtzeeError) return false;
    throw error;
  }
}

/** @param {Rules} rules */
function limitedBonus(rules) {
  return rules.bonuses.find(({ name, counter }) => name === "yahtzee" && counter !== null);
}

/**
 * @param {Start} start
 * @returns {Start}
 */
function withoutBlanks(start) {
  return Object.fromEntries(Object.entries(start).filter(([, value]) => value !== undefined));
}
