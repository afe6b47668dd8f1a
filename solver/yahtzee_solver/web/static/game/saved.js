/** Reading a saved game, of this version or an earlier one. `game.js` describes its parts. */

/** @import { Game, TurnLog } from "./game.js" */
/** @import { UndoStep } from "./steps.js" */

import { isWhole, YahtzeeError } from "../engine/errors.js";
import { HELPS, MOST_SEATS, VERSION } from "./game.js";
import { withStep } from "./steps.js";

/**
 * A saved game, checked for its shape. Whether its moves are legal shows when it is replayed.
 * @param {string} text
 * @returns {Game}
 */
export function parseGame(text) {
  let game;
  try {
    game = JSON.parse(text);
    if (game.version === 1) game = fromVersion1(game);
    if (game.version === VERSION && isWellFormed(game)) return game;
  } catch {
    // Text that is not JSON, or lacks a part, is reported below.
  }
  throw new YahtzeeError(game?.version > VERSION ? "saved.newer" : "saved.damaged");
}

/**
 * A step of version 1 had no name, and listed the turns that it replaced; null for a new turn.
 * @param {Omit<Game, "undo"> & { undo: [index: number, before: TurnLog | null][][] }} old
 * @returns {Game}
 */
function fromVersion1(old) {
  const history = [old.turns];
  for (const step of [...old.undo].reverse()) {
    const turns = [...history[0]];
    for (const [index, before] of [...step].reverse()) {
      if (before) turns[index] = before;
      else turns.splice(index);
    }
    history.unshift(turns);
  }
  /** @type {Game} */
  let game = { ...old, version: 2, turns: history[0], undo: [] };
  if (game.aim !== "mean") game.endgameOnly = true;
  for (const turns of history.slice(1)) game = withStep(game, { ...game, turns }, { kind: "move" });
  return game;
}

/** @param {Game} game */
function isWellFormed(game) {
  const totals = game.summary?.totals ?? [];
  return (
    typeof game.id === "string" &&
    hasSoundSettings(game) &&
    areNumbers([game.seed, game.changed, game.began ?? 0, ...totals]) &&
    game.turns.every((turn) => isTurn(turn) && turn.seat < game.seats.length) &&
    game.undo.every(isStep)
  );
}

/** @param {Partial<Game>} settings */
function hasSoundSettings({ rules, seats = [], aim, target }) {
  return (
    typeof rules === "string" &&
    isWhole(seats.length, 1, MOST_SEATS) &&
    seats.every(({ name, help }) => typeof name === "string" && HELPS.includes(help)) &&
    (aim === "target" ? Number.isInteger(target) : aim === "mean" || aim === "win")
  );
}

/** @param {TurnLog} turn */
function isTurn({ seat, rolls, holds, typed = [], marked = [] }) {
  return isWhole(seat, 0, MOST_SEATS - 1) && [...rolls, ...holds, typed, marked].every(areNumbers);
}

/** @param {UndoStep} step */
function isStep({ deed, from, turns, settings }) {
  return (
    typeof deed.kind === "string" &&
    from >= 0 &&
    turns.every(isTurn) &&
    (!settings || hasSoundSettings(settings))
  );
}

/** @param {number[]} list */
function areNumbers(list) {
  return list.every(Number.isFinite);
}
