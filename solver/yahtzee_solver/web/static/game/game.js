/** A game as it is saved. Nothing changes one: every edit returns a new game. */

/** @import { Start } from "./starts.js" */
/** @import { UndoStep } from "./steps.js" */

import { isWhole, quote } from "../engine/errors.js";
import { LEVELS } from "../engine/fallible.js";
import { GameError } from "./refusals.js";

export const VERSION = 2;
export const MOST_SEATS = 6;
export const LONGEST_NAME = 40;
export const LARGEST_TARGET = 999_999;
/** @type {Help[]} */
export const HELPS = ["advised", "trained", "scored", ...LEVELS, "computer"];

/**
 * @typedef {"advised" | "trained" | "scored" | "easy" | "medium" | "hard" | "computer"} Help
 *   The last is the computer that plays perfectly.
 *
 * @typedef {{ name: string, help: Help } & Start} Seat With what was on its card at the start.
 *
 * @typedef {object} TurnLog A turn as far as it has gone. Only a game's last can be unfinished.
 * @property {number} seat
 * @property {number[][]} rolls All the dice after each roll; none if only points were given.
 * @property {number[][]} holds The dice that were kept after each roll.
 * @property {number} [unseen] How many rolls at its start only stand in for those that were not
 *   given, as in a link to a second roll.
 * @property {number[]} [typed] The dice of the next roll that have been given so far.
 * @property {number[]} [marked] The places of the dice that the player has marked to keep.
 * @property {string} [box]
 * @property {number} [points] Needed without dice, and for a zero by choice.
 * @property {number} [paid] Without dice: what the turn paid, where its points do not show that.
 * @property {number} [roll] Without dice: its last roll, where that matters.
 * @property {number} [total] The player's final total, which stands for all their remaining turns.
 * @property {boolean} [mayTakePenalty] It is from a record, where a box of the wrong group is
 *   deducted. At the table there is time to refuse that box.
 * @property {Record<string, string>} [notes] What a record has the player declare.
 *
 * @typedef {object} Game
 * @property {number} version
 * @property {string} id
 * @property {string} rules The key of a game of the site.
 * @property {Seat[]} seats
 * @property {"real" | "page"} dice
 * @property {number} seed Decides the page's dice, so that an undone roll comes out the same.
 * @property {"mean" | "target" | "win"} aim What advice plays for.
 * @property {number} [target]
 * @property {boolean} [endgameOnly] Advice was for the mean until the last turns.
 * @property {boolean} [fromPosition] It began under Advise, or from a link.
 * @property {string} [title]
 * @property {string} [recordSeed] The seed of `yahtzee play`, which the page only keeps.
 * @property {string[]} [remarks] A record's lines such as `date: today`.
 * @property {TurnLog[]} turns
 * @property {UndoStep[]} undo
 * @property {number} [began] In milliseconds since 1970.
 * @property {number} changed When it was last saved, or 0 if it never was.
 * @property {{ totals: number[], isOver: boolean }} [summary] For lists, which load no rules.
 */

/**
 * @param {Pick<Game, "rules" | "seats"> & Partial<Game>} setup
 * @returns {Game}
 */
export function newGame(setup) {
  const [seed, id] = crypto.getRandomValues(new Uint32Array(2));
  return checked({
    version: VERSION,
    id: id.toString(36),
    dice: "real",
    seed,
    aim: setup.seats.length > 1 ? "win" : "mean",
    turns: [],
    undo: [],
    changed: 0,
    ...setup,
  });
}

/**
 * A game, unless its names or its target are not fit for one. An unfit target that is not played
 * for is dropped.
 * @param {Game} game
 */
export function checked(game) {
  checkNames(game.seats.map(({ name }) => name));
  if (isWhole(game.target, -LARGEST_TARGET, LARGEST_TARGET)) return game;
  if (game.aim === "target") throw new GameError("refusal.target", { most: LARGEST_TARGET });
  return { ...game, target: undefined };
}

/** @param {Pick<Seat, "help">} seat */
export function isComputer({ help }) {
  return help === "computer" || isFallible({ help });
}

/** @param {Pick<Seat, "help">} seat */
export function isFallible({ help }) {
  return LEVELS.some((level) => level === help);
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
    throw new GameError("refusal.seatCount", { most: MOST_SEATS, given: names.length });
  }
  for (const name of names) {
    if (!isWhole([...name].length, 1, LONGEST_NAME)) {
      throw new GameError("refusal.nameLength", { most: LONGEST_NAME, name: quote(name) });
    }
    if (names.filter((other) => nameKey(other) === nameKey(name)).length > 1) {
      throw new GameError("refusal.nameTwice", { name: quote(name) });
    }
  }
}
