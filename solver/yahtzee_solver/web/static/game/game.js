/** A game as it is saved, and the edits that playing makes. Every edit returns a new game. */

/** @import { Position } from "../engine/rules.js" */
/** @import { Aim } from "./chances.js" */

import { isWhole, quote, YahtzeeError } from "../engine/errors.js";

export const VERSION = 1;
export const MOST_SEATS = 6;
export const LONGEST_NAME = 40;
export const HELPS = ["advised", "trained", "scored", "computer"];
const MOST_UNDOS = 500;

/**
 * @typedef {"advised" | "trained" | "scored" | "computer"} Help
 *
 * @typedef {{ name: string, help: Help } & import("./starts.js").Start} Seat
 *
 * @typedef {object} TurnLog A turn as far as it has gone. Only a game's last has no box.
 * @property {number} seat
 * @property {number[][]} rolls All the dice after each roll; none if only points were given.
 * @property {number[][]} holds The dice that were kept after each roll.
 * @property {number[]} [typed] The dice of the next roll that have been given so far.
 * @property {number[]} [marked] The places of the dice that the player has marked to keep.
 * @property {string} [box]
 * @property {number} [points] Needed without dice, and for a zero by choice.
 * @property {number} [paid] Without dice: what the turn paid, where its points do not show that.
 * @property {number} [roll] Without dice: its last roll, where that matters.
 * @property {number} [total] The player's final total, which stands for all their remaining turns.
 * @property {number} [unseen] How many of its first rolls only stand in for ones that were not given.
 * @property {Record<string, string>} [notes] What a record has the player declare.
 *
 * @typedef {[index: number, before: TurnLog | null]} Change
 *
 * @typedef {object} Game
 * @property {number} version
 * @property {string} id
 * @property {string} rules The key of a game of the site.
 * @property {Seat[]} seats
 * @property {"real" | "page"} dice
 * @property {number} seed Decides the page's dice, so that an undone roll comes out the same.
 * @property {"mean" | "target" | "win"} aim What advice plays for in the last turns.
 * @property {number} [target]
 * @property {boolean} [endgameOnly] Whether it was advised for the mean until its last turns.
 * @property {string} [title]
 * @property {string} [recordSeed] The seed of `yahtzee play`, which the page only keeps.
 * @property {string[]} [remarks] A record's lines such as `date: today`.
 * @property {number} [began] In milliseconds since 1970.
 * @property {TurnLog[]} turns
 * @property {Change[][]} undo
 * @property {number} changed When it was last saved, in milliseconds since 1970.
 * @property {{ totals: number[], isOver: boolean }} [summary] For lists, which load no rules.
 */

/**
 * @param {Pick<Game, "rules" | "seats"> & Partial<Game>} setup
 * @returns {Game}
 */
export function newGame(setup) {
  checkNames(setup.seats.map(({ name }) => name));
  const [seed, id] = crypto.getRandomValues(new Uint32Array(2));
  return {
    ...{ version: VERSION, id: id.toString(36), dice: "real", seed, changed: 0 },
    ...{ aim: setup.seats.length > 1 ? "win" : "mean", turns: [], undo: [] },
    ...setup,
  };
}

/**
 * What a seat plays for in the last turns. Nothing stands for the best mean.
 * @param {Game} game
 * @param {Position[]} opponents In the order of play.
 * @returns {Aim | undefined}
 */
export function goalOf({ aim, target = 0 }, opponents) {
  return { mean: undefined, target: { target }, win: opponents[0] && { opponents } }[aim];
}

/**
 * A name in a form that is the same whatever its case and its encoding of accents.
 * @param {string} name
 */
export function nameKey(name) {
  return name.normalize("NFKC").toUpperCase().toLowerCase();
}

/** @param {string[]} names */
function checkNames(names) {
  if (!isWhole(names.length, 1, MOST_SEATS)) {
    throw new YahtzeeError(`A game here has 1 to ${MOST_SEATS} players, not ${names.length}.`);
  }
  for (const name of names) {
    if (!isWhole([...name].length, 1, LONGEST_NAME)) {
      throw new YahtzeeError(`A name has 1 to ${LONGEST_NAME} characters. Change ${quote(name)}.`);
    }
    if (names.filter((other) => nameKey(other) === nameKey(name)).length > 1) {
      throw new YahtzeeError(`Two players are called ${quote(name)}. Give each a name.`);
    }
  }
}

/**
 * A saved game, checked for its shape. Whether its moves are legal shows when it is replayed.
 * @param {string} text
 * @returns {Game}
 */
export function parseGame(text) {
  let game;
  try {
    game = JSON.parse(text);
    if (game.version === VERSION && isWellFormed(game)) return game;
  } catch {
    // Text that is not JSON, or lacks a part, is reported below.
  }
  throw new YahtzeeError(
    game?.version > VERSION
      ? "This game was saved by a newer version of the page. Reload while you are online."
      : "This saved game is damaged. It has been left as it is.",
  );
}

/** @param {Game} game */
function isWellFormed(game) {
  /** @param {number[]} list */
  const areNumbers = (list) => list.every(Number.isFinite);
  /** @param {TurnLog} turn */
  const isTurn = ({ seat, rolls, holds, typed = [], marked = [] }) =>
    isWhole(seat, 0, game.seats.length - 1) &&
    [...rolls, ...holds, typed, marked].every(areNumbers);
  return (
    [game.id, game.rules, ...game.seats.map(({ name }) => name)].every(
      (s) => typeof s === "string",
    ) &&
    isWhole(game.seats.length, 1, MOST_SEATS) &&
    game.seats.every(({ help }) => HELPS.includes(help)) &&
    areNumbers([game.seed, game.changed, ...(game.summary ? game.summary.totals : [])]) &&
    (game.aim === "target" ? Number.isInteger(game.target) : ["mean", "win"].includes(game.aim)) &&
    game.turns.every(isTurn) &&
    game.undo.every((step) => step.every(([at, turn]) => at >= 0 && (!turn || isTurn(turn))))
  );
}

/**
 * Put a turn at its place in the game, as a step that can be undone.
 * @param {Game} game
 * @param {number} index
 * @param {TurnLog} turn
 * @param {{ joined?: boolean }} [how] A joined edit is undone together with the step before it.
 * @returns {Game}
 */
export function withTurn(game, index, turn, { joined = false } = {}) {
  const turns = [...game.turns];
  /** @type {Change} */
  const change = [index, turns[index] ?? null];
  turns[index] = turn;
  if (!joined) return { ...game, turns, undo: [...game.undo.slice(1 - MOST_UNDOS), [change]] };
  const last = game.undo.at(-1);
  if (!last || last.some(([at]) => at === index)) return { ...game, turns };
  return { ...game, turns, undo: [...game.undo.slice(0, -1), [...last, change]] };
}

/**
 * @param {Game} game
 * @returns {Game}
 */
export function undo(game) {
  const turns = [...game.turns];
  for (const [index, before] of [...(game.undo.at(-1) ?? [])].reverse()) {
    if (before) turns[index] = before;
    else turns.splice(index);
  }
  return { ...game, turns, undo: game.undo.slice(0, -1) };
}
