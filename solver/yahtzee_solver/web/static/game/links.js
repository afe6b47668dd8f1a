/** A question about a position, as the query of a link. docs/reference/page.md lists its keys. */

/** @import { Counter } from "../engine/pack.js" */
/** @import { Position, Rules } from "../engine/rules.js" */

import { findBox } from "../engine/cards.js";
import { isWhole, quote, YahtzeeError } from "../engine/errors.js";
import { MOST_SEATS } from "./game.js";

export const LARGEST_NUMBER = 1_000_000;
const ENDINGS = { flag: "_made", bonus: "_total", limit: "", lives: "", bank: "" };

/**
 * @typedef {object} Sketch A position as far as it has been given.
 * @property {number} filled
 * @property {(number | undefined)[]} counters
 * @property {number} [total]
 *
 * @typedef {object} Question
 * @property {Sketch[]} cards The player's, then any opponents'.
 * @property {number[]} dice As many as have been given.
 * @property {number} roll
 * @property {number} [target]
 */

/**
 * @param {Rules} rules
 * @param {string} key The game's key in the site.
 * @param {Question} question
 */
export function writeLink(rules, key, { cards: [own, ...others], dice, roll, target }) {
  const parts = [`rules=${key}`, ...writeCard(rules, own)];
  if (dice.length) parts.push(`dice=${dice.join(rules.hands.sides > 9 ? "," : "")}`);
  if (roll > 1) parts.push(`roll=${roll}`);
  if (target !== undefined) parts.push(`target=${target}`);
  parts.push(...others.map((card) => `against=${writeCard(rules, card).join(";")}`));
  return `#/advise?${parts.join("&")}`;
}

/**
 * @param {Rules} rules
 * @param {Sketch} card
 */
function writeCard(rules, { filled, counters, total }) {
  const open = rules.boxes.filter((_, box) => !((filled >> box) & 1)).map(({ id }) => id);
  const numbers = rules.counters.flatMap((counter, n) =>
    counters[n] !== undefined && matters(counter, filled) ? `${keyOf(counter)}=${counters[n]}` : [],
  );
  return [
    ...(filled ? [`open=${open.map(encodeURIComponent)}`] : []),
    ...numbers,
    ...(total === undefined ? [] : [`total=${total}`]),
  ];
}

/**
 * @param {Rules} rules
 * @param {URLSearchParams} query
 * @returns {Question}
 */
export function readLink(rules, query) {
  const { number, sides } = rules.hands;
  const against = query.getAll("against").map((card) => card.replaceAll(";", "&"));
  if (against.length >= MOST_SEATS) throw damaged(`it has over ${MOST_SEATS - 1} opponents`);
  const typed = query.get("dice") ?? "";
  const dice = typed
    .split(sides > 9 ? "," : "")
    .filter(Boolean)
    .map(Number);
  if (dice.length > number || !dice.every((die) => isWhole(die, 1, sides))) {
    throw damaged(`${quote(typed)} is not a roll of ${number} dice`);
  }
  return {
    cards: [
      readSketch(rules, query, ["rules", "dice", "roll", "target", "against"]),
      ...against.map((card) => readSketch(rules, new URLSearchParams(card), [])),
    ],
    dice,
    roll: readNumber(query, "roll", 1, rules.layerOfRoll.length) ?? 1,
    target: readNumber(query, "target", -LARGEST_NUMBER),
  };
}

/**
 * @param {Rules} rules
 * @param {URLSearchParams} query
 * @param {string[]} otherKeys
 * @returns {Sketch}
 */
function readSketch(rules, query, otherKeys) {
  const known = ["open", "total", ...rules.counters.map(keyOf), ...otherKeys];
  for (const key of query.keys()) {
    if (!known.includes(key)) throw damaged(`${quote(key)} means nothing in ${rules.title}`);
  }
  const open = query.get("open")?.split(",").filter(Boolean);
  return {
    filled: open?.reduce((mask, name) => mask & ~(1 << findBox(rules, name)), rules.fullCard) ?? 0,
    counters: rules.counters.map((counter) => readNumber(query, keyOf(counter), 0)),
    total: readNumber(query, "total", -LARGEST_NUMBER),
  };
}

/**
 * @param {URLSearchParams} query
 * @param {string} key
 * @param {number} low
 */
function readNumber(query, key, low, high = LARGEST_NUMBER) {
  const text = query.get(key);
  if (text === null) return undefined;
  const number = /^-?\d+(\.\d+)?$/.test(text) ? Number(text) : NaN;
  if (isWhole(key === "total" ? Math.trunc(number) : number, low, high)) return number;
  throw damaged(`${key} cannot be ${quote(text)}`);
}

/**
 * Whether a counter can differ from its start on a card.
 * @param {Counter} counter
 * @param {number} filled
 */
export function matters({ role, boxes, goal }, filled) {
  if (role === "bank") return true;
  return Boolean(filled & boxes) && !(role === "lives" && goal === 1);
}

/**
 * The position of a sketch, whose total is 0 if it has none. Counters stop at their goals.
 * @param {Rules} rules
 * @param {Sketch} sketch
 * @returns {Position}
 */
export function positionOf(rules, { filled, counters, total = 0 }) {
  const values = rules.counters.map((counter, n) =>
    matters(counter, filled) ? Math.min(counters[n] ?? counter.start, counter.goal) : counter.start,
  );
  return { filled, counters: values, total };
}

/** @param {Counter} counter */
function keyOf({ name, role }) {
  return name + ENDINGS[role];
}

/** @param {string} reason */
function damaged(reason) {
  return new YahtzeeError(`This link is damaged: ${reason}.`);
}
