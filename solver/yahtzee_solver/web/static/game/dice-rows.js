/**
 * The dice of a turn as rows that can be corrected. A kept die has the same place in the next row,
 * so that changing it changes it in every roll that it lay through.
 */

/** @import { Rules } from "../engine/rules.js" */
/** @import { TurnLog } from "./game.js" */

import { placesOf, sorted } from "./turns.js";

/**
 * @typedef {object} RowDie
 * @property {number} [number] Unknown until it is given.
 * @property {boolean} isKept For the next row.
 *
 * @typedef {RowDie[][]} Rows By roll and place.
 * @typedef {{ roll: number, place: number }} Spot Both count from 0.
 */

/**
 * @param {Rules} rules
 * @param {TurnLog} turn
 * @returns {Rows}
 */
export function rowsOf(rules, { rolls, holds, typed = [] }) {
  const awaited = [...(holds.at(-1) ?? []), ...typed];
  const isAwaiting = holds.length === rolls.length && (rolls.length > 0 || typed.length > 0);
  /** @type {Rows} */
  const rows = [];
  for (const dice of isAwaiting ? [...rolls, awaited] : rolls) {
    const last = rows.at(-1) ?? emptyRow(rules);
    const old = placesOf(numbersOf(last.filter(({ isKept }) => isKept)), dice);
    const fresh = dice.filter((_, place) => !old.includes(place));
    const numbers = last.map(({ number, isKept }) => (isKept ? number : fresh.shift()));
    const kept = placesOf(holds[rows.length] ?? [], numbers.map(Number));
    rows.push(numbers.map((number, place) => ({ number, isKept: kept.includes(place) })));
  }
  return rows;
}

/**
 * The dice of some rows as a turn has them, or nothing if a row before the last lacks a die.
 * @param {Rows} rows
 * @returns {Pick<TurnLog, "rolls" | "holds" | "typed"> | undefined}
 */
export function diceOf(rows) {
  const earlier = rows.slice(0, -1);
  if (!earlier.every(isWhole)) return undefined;
  const holds = earlier.map((row) => sorted(numbersOf(row.filter(({ isKept }) => isKept))));
  const rolls = rows.filter(isWhole).map((row) => sorted(numbersOf(row)));
  if (rolls.length === rows.length) return { rolls, holds };
  const fresh = rows[rows.length - 1].filter((_, place) => !earlier.at(-1)?.[place].isKept);
  return { rolls, holds, typed: numbersOf(fresh) };
}

/**
 * @param {Rows} rows
 * @param {Spot} spot
 * @param {number} number
 */
export function withNumber(rows, { roll, place }, number) {
  let first = roll;
  while (rows[first - 1]?.[place].isKept) first--;
  return carried(withDie(rows, { roll: first, place }, { number }));
}

/**
 * @param {Rows} rows
 * @param {Spot} spot
 * @param {boolean} isKept
 */
export function withKept(rows, spot, isKept) {
  return carried(withDie(rows, spot, { isKept }));
}

/**
 * @param {Rules} rules
 * @param {Rows} rows
 */
export function withAnotherRow(rules, rows) {
  return [...rows, emptyRow(rules)];
}

/**
 * @param {Rows} rows
 * @returns {Rows}
 */
export function withoutLastRow(rows) {
  const left = rows.slice(0, -1);
  const letGo = (/** @type {RowDie[]} */ row) => row.map((die) => ({ ...die, isKept: false }));
  return left.map((row) => (row === left.at(-1) ? letGo(row) : row));
}

/**
 * The first die that has not been given.
 * @param {Rows} rows
 * @returns {Spot | undefined}
 */
export function firstGap(rows) {
  const roll = rows.findIndex((row) => !isWhole(row));
  if (roll < 0) return undefined;
  return { roll, place: rows[roll].findIndex(({ number }) => number === undefined) };
}

/**
 * @param {Rows} rows
 * @param {Spot} spot
 * @param {Partial<RowDie>} changes
 */
function withDie(rows, { roll, place }, changes) {
  const copy = rows.map((row) => [...row]);
  copy[roll][place] = { ...rows[roll][place], ...changes };
  return copy;
}

/**
 * Carry each kept die down into the next row.
 * @param {Rows} rows
 */
function carried(rows) {
  /** @type {Rows} */
  const done = [];
  for (const row of rows) {
    const above = done.at(-1);
    done.push(row.map((die, n) => (above?.[n].isKept ? { ...die, number: above[n].number } : die)));
  }
  return done;
}

/**
 * @param {Rules} rules
 * @returns {RowDie[]}
 */
function emptyRow(rules) {
  return Array.from({ length: rules.hands.number }, () => ({ isKept: false }));
}

/** @param {RowDie[]} dice */
function numbersOf(dice) {
  return dice.flatMap(({ number }) => number ?? []);
}

/** @param {RowDie[]} row */
function isWhole(row) {
  return row.every(({ number }) => number !== undefined);
}
