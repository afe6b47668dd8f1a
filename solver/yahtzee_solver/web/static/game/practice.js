/** Positions to practise on: from games of best play, with one clearly best move. */

/** @import { Option } from "../engine/adviser.js" */
/** @import { Table } from "../engine/table.js" */
/** @import { Seat, TurnLog } from "./game.js" */
/** @import { Card } from "./replay.js" */

import { Adviser } from "../engine/adviser.js";
import { replay } from "./replay.js";
import { makeMove, random, rollDice } from "./turns.js";

/** What an exercise is about. Stored results go by these names. */
export const KINDS = /** @type {const} */ ([
  "alike",
  "groups",
  "different",
  "afresh",
  "stop",
  "box",
  "zero",
]);
/** The second best move loses more than one and up to this many costly losses. Beyond that it is too easy. */
const WIDEST_GAP = 4;
/** A game may lack some kind, so the search for one ends after this many games. */
const MOST_GAMES = 12;
/** After a wrong answer, a kind stays frequent until it has been answered rightly this often. */
const TO_MAKE_UP = 3;

/**
 * @typedef {(typeof KINDS)[number]} Kind
 * @typedef {{ card: Card, dice: number[], roll: number, kind: Kind }} Exercise
 * @typedef {Partial<Record<Kind, { right: number, wrong: number, owed: number }>>} Results
 */

/**
 * The exercise of a seed. The kinds that are owed right answers come up more often.
 * @param {Table} table
 * @param {number} seed
 * @param {Results} results
 * @returns {Exercise | undefined}
 */
export function deal(table, seed, results) {
  const urn = KINDS.flatMap((kind) => Array(1 + 2 * (results[kind]?.owed ?? 0)).fill(kind));
  const wanted = pick(urn, seed);
  const others = [];
  for (let game = 0; game < MOST_GAMES; game++) {
    const found = [...exercises(table, random(seed, game) * 2 ** 32)];
    const fitting = found.filter(({ kind }) => kind === wanted);
    if (fitting.length) return pick(fitting, seed + 1);
    others.push(...found);
  }
  return pick(others, seed + 1);
}

/**
 * @param {Results} results
 * @param {Kind} kind
 * @param {boolean} isRight
 * @returns {Results}
 */
export function withAnswer(results, kind, isRight) {
  const { right = 0, wrong = 0, owed = 0 } = results[kind] ?? {};
  const now = isRight
    ? { right: right + 1, wrong, owed: Math.max(0, owed - 1) }
    : { right, wrong: wrong + 1, owed: TO_MAKE_UP };
  return { ...results, [kind]: now };
}

/**
 * @param {Table} table
 * @param {number} seed
 * @returns {Generator<Exercise>}
 */
function* exercises(table, seed) {
  const { rules } = table;
  const clear = rules.verdict.costly;
  /** @type {{ seats: Seat[], turns: TurnLog[] }} */
  const game = { seats: [{ name: "", help: "computer" }], turns: [] };
  for (let now = replay(rules, game); !now.isOver; now = replay(rules, game)) {
    const [card] = now.cards;
    const adviser = new Adviser(table, card.position);
    let { turn } = now;
    for (let roll = 1; !turn.box; roll++) {
      turn = rollDice(rules, turn, seed, now.index);
      const dice = turn.rolls[roll - 1];
      const [best, second] = adviser.options(dice, roll);
      if (second && second.loss > clear && second.loss <= WIDEST_GAP * clear) {
        yield { card, dice, roll, kind: kindOf(best, roll < rules.rollsAt(card.position)) };
      }
      turn = makeMove(turn, best);
    }
    game.turns.push(turn);
  }
}

/**
 * @param {Option} best
 * @param {boolean} mayRoll
 * @returns {Kind}
 */
function kindOf({ dice, points }, mayRoll) {
  if (!dice && mayRoll) return "stop";
  if (!dice) return points ? "box" : "zero";
  const numbers = new Set(dice).size;
  if (dice.length < 2) return "afresh";
  if (numbers === 1) return "alike";
  return numbers === dice.length ? "different" : "groups";
}

/**
 * @template T
 * @param {T[]} items
 * @param {number} seed
 */
function pick(items, seed) {
  return items[Math.floor(random(seed) * items.length)];
}
