/** Corrections of a game. Each returns a new game, whose legality shows when it is replayed. */

/** @import { Rules } from "../engine/rules.js" */
/** @import { Game, TurnLog } from "./game.js" */

import { replay, TurnError } from "./replay.js";

/**
 * Put a turn at a place in the game, or after its last.
 * @param {Game} game
 * @param {number} index
 * @param {TurnLog} turn
 * @returns {Game}
 */
export function withTurn(game, index, turn) {
  const turns = [...game.turns];
  turns[index] = turn;
  return { ...game, turns };
}

/**
 * @param {Game} game
 * @param {number} index
 * @returns {Game}
 */
export function withoutTurn(game, index) {
  return { ...game, turns: game.turns.filter((_, place) => place !== index) };
}

/**
 * Seat the players in another order. One who is left out takes their turns with them.
 * @param {Game} game
 * @param {number[]} order The seats that they have now.
 * @returns {Game}
 */
export function reseated(game, order) {
  const seats = order.map((seat) => game.seats[seat]);
  const turns = game.turns
    .filter(({ seat }) => order.includes(seat))
    .map((turn) =>
      order[turn.seat] === turn.seat ? turn : { ...turn, seat: order.indexOf(turn.seat) },
    );
  const aim = game.aim === "win" && seats.length === 1 ? "mean" : game.aim;
  return { ...game, seats, turns, aim };
}

/**
 * A correction can change what other turns pay: without the 50, a Joker has no bonus. Each turn
 * that no longer fits is scored afresh, from its dice or else from its points.
 * @param {Rules} rules
 * @param {Game} game
 * @param {TurnLog[]} [meant] Turns that must stand as they are given.
 * @returns {Game}
 */
export function rescored(rules, game, meant = []) {
  try {
    replay(rules, game);
    return game;
  } catch (error) {
    if (!(error instanceof TurnError)) throw error;
    const turn = game.turns[error.index];
    const stale = turn.rolls.length ? "points" : "paid";
    if (meant.includes(turn) || !turn.box || turn[stale] === undefined) throw error;
    return rescored(rules, withTurn(game, error.index, { ...turn, [stale]: undefined }), meant);
  }
}

/**
 * A turn that is taken up after some rolls that nobody saw. Copies of its first stand in for them.
 * @param {Rules} rules
 * @param {TurnLog} turn
 * @param {number} unseen
 * @returns {TurnLog}
 */
export function takenUp(rules, turn, unseen) {
  if (!unseen) return turn;
  const standIn = turn.rolls[0] ?? rules.hands.show(0).map(Number);
  const rolls = Array.from({ length: unseen }, () => standIn);
  const holds = rolls.map(() => []);
  return { ...turn, rolls: [...rolls, ...turn.rolls], holds: [...holds, ...turn.holds], unseen };
}
