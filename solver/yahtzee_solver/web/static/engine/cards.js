/** From what is written on a card to a position. */

/** @import { Position, Rules } from "./rules.js" */
/** @import { Entries } from "./standing.js" */

import { isWhole, quote, YahtzeeError } from "./errors.js";
import { History } from "./history.js";
import { settle } from "./standing.js";
import { weightOf } from "./turn-bonuses.js";
import { possibleScores, waysByPoints } from "./ways.js";

/**
 * Card points by box, with any `NAME_bonus`, `NAME_count` and `total`. A null is no entry.
 * @typedef {Record<string, number | null> | Map<string, number | null>} WrittenCard
 */

const BONUS_ENTRY = /^(.+)_(bonus|count)(?:_([1-9]\d?))?$/;

/**
 * The position of a card. Its `total` is NaN if the card leaves that open.
 * @param {Rules} rules
 * @param {WrittenCard} card
 * @param {number} [spare] The spare rolls in hand. By default, those of a new game.
 * @returns {Position}
 */
export function readCard(rules, card, spare) {
  const { position } = understandCard(rules, card);
  return spare === undefined ? position : withSpare(rules, position, spare);
}

/**
 * The same for a question that needs the total. If it is open, the error says what to add.
 * @param {Rules} rules
 * @param {WrittenCard} card
 * @param {number} [spare]
 * @returns {Position}
 */
export function readCardWithTotal(rules, card, spare) {
  const { position, question } = understandCard(rules, card);
  if (Number.isNaN(position.total)) throw question ?? new YahtzeeError("refusal.totalNeeded");
  return spare === undefined ? position : withSpare(rules, position, spare);
}

/**
 * All that follows from a card by the rules.
 * @param {Rules} rules
 * @param {WrittenCard} card
 */
export function understandCard(rules, card) {
  /** @type {(number[] | undefined)[]} */
  const scores = new Array(rules.boxes.length);
  /** @type {Entries} */
  const entries = { bonuses: [], counts: [], tierPoints: [], total: undefined };
  let zeros = 0;
  for (const [name, points] of pairsOf(card)) {
    if (points === null) continue;
    const box = name === "total" ? -1 : boxNamed(rules, name);
    if (box < 0) {
      addEntry(rules, entries, name, points);
      continue;
    }
    if (scores[box]) throw new YahtzeeError("refusal.boxTwice", { box: rules.boxes[box] });
    if (!waysByPoints(rules, box).has(points)) {
      const values = { points: quote(points), scores: possibleScores(rules, box) };
      throw new YahtzeeError("refusal.noSuchScore", { box: rules.boxes[box], ...values });
    }
    scores[box] = [points];
    if (!points) zeros++;
  }
  if (rules.counters.some(({ role, goal }) => role === "lives" && zeros > goal)) {
    throw new YahtzeeError("refusal.tooManyZeros");
  }
  const history = new History(rules, scores);
  const { counters, total, times, question } = settle(rules, history, entries);
  return { position: { filled: history.filled, counters, total }, history, times, question };
}

/** @param {WrittenCard} card */
function pairsOf(card) {
  if (card instanceof Map) return card;
  // A Set, a Promise or a FormData has no entries of its own, and would pass for a new card.
  if (Object.prototype.toString.call(card) === "[object Object]") return Object.entries(card);
  throw new YahtzeeError("refusal.notACard", { text: quote(card) });
}

/**
 * Take an entry that is no box.
 * @param {Rules} rules
 * @param {Entries} entries
 * @param {string} entry
 * @param {number} written
 */
function addEntry(rules, entries, entry, written) {
  const [, name, kind, column] = BONUS_ENTRY.exec(String(entry)) ?? [];
  if (entry !== "total" && !kind) findBox(rules, entry);
  if (!Number.isFinite(written)) {
    throw new YahtzeeError("refusal.notANumber", { entry: quote(entry), text: quote(written) });
  }
  if (entry === "total") {
    entries.total = written;
    return;
  }
  const ownName = column ? `${name}_${column}` : name;
  const counter = rules.counters.findIndex((each) => each.tiers.length && each.name === ownName);
  const bonus = rules.bonuses.findIndex((each) => each.name === name);
  const inColumn = rules.boxes.findIndex(({ id }) => id.endsWith(`_${column}`));
  if (counter >= 0) {
    (kind === "count" ? entries.counts : entries.tierPoints)[counter] = written;
  } else if (bonus < 0 || (column && inColumn < 0)) {
    throw new YahtzeeError("refusal.noSuchBonus", { text: quote(entry) });
  } else if (kind === "count") {
    entries.bonuses[bonus] = { entry, written, times: { low: written, high: written } };
  } else {
    addBonusPoints(rules, entries, bonus, { entry, written, inColumn: column ? inColumn : -1 });
  }
}

/**
 * Take the card points of a bonus: those of one column, or the weighted sum of all.
 * @param {Rules} rules
 * @param {Entries} entries
 * @param {number} bonus
 * @param {{ entry: string, written: number, inColumn: number }} line With a box of its column.
 */
function addBonusPoints(rules, entries, bonus, { entry, written, inColumn }) {
  const { name, points: each } = rules.bonuses[bonus];
  if (!each) {
    const pays = rules.outcomes.some(({ bonuses }) => bonuses[bonus].some(Boolean));
    if (written && pays) throw new YahtzeeError("refusal.countNeeded", { entry: `${name}_count` });
    return;
  }
  const listed = (entries.bonuses[bonus] ??= { entry, written: 0, times: { low: 0, high: 0 } });
  const weights = inColumn < 0 ? rules.boxes.map((_, box) => weightOf(rules, box)) : [1];
  const lightest = Math.min(...weights);
  listed.written += written;
  listed.points = (listed.points ?? 0) + written * (inColumn < 0 ? 1 : weightOf(rules, inColumn));
  listed.times.low += lightest > 0 ? written / each / Math.max(...weights) : 0;
  listed.times.high += lightest > 0 ? written / each / lightest : Infinity;
}

/**
 * The box that a name stands for, or -1. Case, accents, spaces and punctuation do not count.
 * @param {Rules} rules
 * @param {string} name
 */
export function boxNamed({ boxes }, name) {
  const byId = boxes.findIndex(({ id }) => id === name);
  if (byId >= 0) return byId;
  const plain = String(name)
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, "");
  return boxes.findIndex(({ names }) => names.includes(plain));
}

/**
 * The same, for a name that must be a box.
 * @param {Rules} rules
 * @param {string} name
 */
export function findBox(rules, name) {
  const box = boxNamed(rules, name);
  if (box >= 0) return box;
  const ids = rules.boxes.map(({ id }) => id).join(", ");
  throw new YahtzeeError("refusal.noSuchBox", { text: quote(name), ids });
}

/**
 * @param {Rules} rules
 * @param {Position} position
 * @param {number} spare
 * @returns {Position}
 */
function withSpare(rules, position, spare) {
  const most = rules.counters[rules.bank]?.goal ?? 0;
  if (!isWhole(spare, 0, most)) {
    throw new YahtzeeError("refusal.noSuchSpare", { most, spare: quote(spare) });
  }
  const counters = position.counters.map((value, n) => (n === rules.bank ? spare : value));
  return { ...position, counters };
}
