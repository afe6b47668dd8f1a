/** A position as a link. docs/reference/page.md lists its keys. */

/** @import { Counter } from "../engine/pack.js" */
/** @import { Rules } from "../engine/rules.js" */
/** @import { CardSketch, Sketch } from "./sketch.js" */

import { findBox } from "../engine/cards.js";
import { isWhole, quote } from "../engine/errors.js";
import { LARGEST_TARGET, MOST_SEATS } from "./game.js";
import { GameError } from "./refusals.js";
import { askedCounters } from "./sketch.js";
import { random } from "./turns.js";

const ENDINGS = { flag: "_made", bonus: "_total", limit: "", lives: "", bank: "" };
const POSITION_KEYS = ["rules", "dice", "roll", "target", "against"];
const CHECK_LENGTH = 6;

/**
 * The link's check comes first, so that whatever is cut from its end is missed.
 * @param {Rules} rules
 * @param {Sketch} sketch Its cards are in the short form.
 */
export function writeLink(rules, { rules: key, aim, target, cards, dice, roll }) {
  const [own, ...rivals] = cards;
  const parts = [`rules=${key}`, ...writeCard(rules, own)];
  if (dice.length) parts.push(`dice=${dice.join(rules.hands.sides > 9 ? "," : "")}`);
  if (roll > 1) parts.push(`roll=${roll}`);
  if (aim === "target") parts.push(`target=${target}`);
  if (aim === "win")
    parts.push(...rivals.map((card) => `against=${writeCard(rules, card).join(";")}`));
  const query = parts.join("&");
  return `#/position/${checkOf(new URLSearchParams(query))}?${query}`;
}

/**
 * Refuse a link of the page's own that has not arrived whole.
 * @param {string | undefined} check
 * @param {URLSearchParams} query
 */
export function checkLink(check, query) {
  if (!query.has("rules") || check !== checkOf(query)) throw new GameError("refusal.linkCut");
}

/**
 * It is taken from the decoded query, since programs that pass links on may encode them again.
 * @param {URLSearchParams} query
 */
function checkOf(query) {
  const text = [...query].map(([key, value]) => `${key}=${value}`).join("&");
  const hash = random(...new TextEncoder().encode(text));
  return Math.floor(hash * 36 ** CHECK_LENGTH)
    .toString(36)
    .padStart(CHECK_LENGTH, "0");
}

/**
 * @param {Rules} rules
 * @param {CardSketch} card
 */
function writeCard(rules, card) {
  const open = rules.boxes.filter(({ id }) => !(id in card.boxes));
  const isNew = open.length === rules.boxes.length;
  const parts = isNew ? [] : [`open=${open.map(({ id }) => encodeURIComponent(id))}`];
  for (const counter of askedCounters(rules, card)) {
    const value = card.counters[counter.name];
    if (value !== undefined) parts.push(`${encodeURIComponent(keyOf(counter))}=${value}`);
  }
  if (card.total !== undefined) parts.push(`total=${card.total}`);
  return parts;
}

/**
 * What a link says. Whether a game can get there shows when one is begun from it.
 * @param {Rules} rules
 * @param {string} key The game's key in the site.
 * @param {URLSearchParams} query
 * @returns {Sketch}
 */
export function readLink(rules, key, query) {
  const rivals = query
    .getAll("against")
    .map((card) => new URLSearchParams(card.replaceAll(";", "&")));
  if (rivals.length >= MOST_SEATS) {
    throw new GameError("refusal.linkRivals", { most: MOST_SEATS - 1 });
  }
  const target = readNumber(query, "target", -LARGEST_TARGET);
  return {
    rules: key,
    aim: rivals.length ? "win" : target === undefined ? "mean" : "target",
    target,
    cards: [
      readCard(rules, query, POSITION_KEYS),
      ...rivals.map((card) => readCard(rules, card, [])),
    ],
    dice: readDice(rules, query.get("dice") ?? ""),
    roll: readNumber(query, "roll", 1, rules.layerOfRoll.length) ?? 1,
  };
}

/**
 * @param {Rules} rules
 * @param {string} typed
 */
function readDice({ hands: { number, sides } }, typed) {
  const dice = typed
    .split(sides > 9 ? "," : "")
    .filter(Boolean)
    .map(Number);
  if (dice.length <= number && dice.every((die) => isWhole(die, 1, sides))) return dice;
  throw new GameError("refusal.linkDice", { text: quote(typed), number });
}

/**
 * @param {Rules} rules
 * @param {URLSearchParams} query
 * @param {string[]} otherKeys
 * @returns {CardSketch}
 */
function readCard(rules, query, otherKeys) {
  const known = ["open", "total", ...rules.counters.map(keyOf), ...otherKeys];
  for (const key of query.keys()) {
    if (!known.includes(key)) throw new GameError("refusal.linkKey", { key: quote(key) });
    const isTwice = key !== "against" && query.getAll(key).length > 1;
    if (isTwice) throw new GameError("refusal.linkKeyTwice", { key: quote(key) });
  }
  const names = query.get("open")?.split(",").filter(Boolean);
  const open = names?.map((name) => findBox(rules, name));
  const filled = rules.boxes.filter((_, box) => open && !open.includes(box));
  const total = readNumber(query, "total", -LARGEST_TARGET);
  if (total && !filled.length) throw new GameError("refusal.linkTotal", { total });
  const counters = rules.counters.map((each) => [each.name, readNumber(query, keyOf(each), 0)]);
  return {
    boxes: Object.fromEntries(filled.map(({ id }) => [id, null])),
    counters: Object.fromEntries(counters),
    bonuses: {},
    total,
  };
}

/**
 * @param {URLSearchParams} query
 * @param {string} key
 * @param {number} low
 */
function readNumber(query, key, low, high = LARGEST_TARGET) {
  const text = query.get(key);
  if (text === null) return undefined;
  const number = /^-?\d+(\.\d+)?$/.test(text) ? Number(text) : NaN;
  if (isWhole(key === "total" ? Math.trunc(number) : number, low, high)) return number;
  throw new GameError("refusal.linkValue", { key, text: quote(text) });
}

/** @param {Counter} counter */
function keyOf({ name, role }) {
  return name + ENDINGS[role];
}
