/** The aims that have a chance, a target and a win, and the checks of the other players' cards. */

/** @import { Position, Rules } from "./rules.js" */

import { YahtzeeError } from "./errors.js";

/** @typedef {{ target: number } | { opponents: Position[] }} Aim Opponents are in the order of play. */

/**
 * What a finished game is worth. Those who tie for first place share the win.
 * @param {Rules} rules
 * @param {Position} position
 * @param {Aim} aim
 */
export function resultOf({ sign }, { total }, aim) {
  if ("target" in aim) return Number(sign * total >= sign * aim.target);
  if (aim.opponents.some((opponent) => sign * opponent.total > sign * total)) return 0;
  return 1 / (1 + aim.opponents.filter((opponent) => opponent.total === total).length);
}

/**
 * Refuse a total on which no game ends.
 * @param {Rules} rules
 * @param {number} total
 */
export function checkFinalTotal(rules, total) {
  const { lowest, highest, possible } = rules.finalTotals;
  const isWithin = lowest - 1e-6 <= total && total <= highest + 1e-6;
  const isListed = !possible || possible[total - lowest] === "1";
  if (isWithin && isListed && (!rules.hasWholeScores || Number.isInteger(total))) return;
  throw new YahtzeeError("refusal.noSuchFinalTotal", { total });
}

/**
 * Refuse opponents who cannot be in the same round as the player who is to move.
 * @param {Rules} rules
 * @param {Position} position
 * @param {Position[]} opponents
 */
export function checkInStep(rules, position, opponents) {
  const ours = rules.openBoxes(position).length;
  opponents.forEach((opponent, n) => {
    if (rules.isOver(opponent)) return;
    const number = n + 1;
    if (rules.isOver(position)) throw new YahtzeeError("refusal.opponentPlaysOn", { number });
    const theirs = rules.openBoxes(opponent).length;
    if (theirs === ours || theirs === ours - 1) return;
    throw new YahtzeeError("refusal.outOfStep", { number, theirs, ours });
  });
}
