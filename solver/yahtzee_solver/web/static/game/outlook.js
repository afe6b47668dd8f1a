/** Each player's chance of the game's aim, as the game stands. */

/** @import { Adviser } from "../engine/adviser.js" */
/** @import { Position, Rules } from "../engine/rules.js" */
/** @import { Aim } from "./aims.js" */
/** @import { Game, TurnLog } from "./game.js" */
/** @import { Standing } from "./replay.js" */
/** @import { Counsel } from "./verdict.js" */

import { resultOf } from "../engine/rivals.js";
import { aimOf, inOrderFrom } from "./aims.js";
import { lyingDice } from "./turns.js";

/**
 * @typedef {object} Outlook
 * @property {number[]} shares By seat.
 * @property {boolean} exact
 */

/**
 * Nothing in a game that is played for the mean, or while some chance cannot be had.
 * @param {Rules} rules
 * @param {Game} game
 * @param {Standing} standing
 * @param {(position: Position, aim: Aim) => Counsel} counselFor
 * @returns {Outlook | undefined}
 */
export function chancesOf(rules, game, standing, counselFor) {
  const { cards, turn, isOver } = standing;

  /** @param {number} seat */
  const ownChance = (seat) => {
    const { position } = cards[seat];
    const aim = aimOf(game, cards, seat);
    if (!aim || "obstacle" in aim) return undefined;
    if (rules.isOver(position)) return { share: resultOf(rules, position, aim), exact: true };
    const counsel = counselFor(position, aim);
    if (!counsel.aim) return undefined;
    const share = seat === turn.seat ? valueNow(counsel.adviser, turn) : counsel.adviser.value;
    return { share, exact: counsel.exact, opponentsShares: counsel.opponentsShares };
  };

  if (game.aim === "win" && !isOver) {
    const mover = ownChance(turn.seat);
    if (!mover?.opponentsShares) return undefined;
    const inOrder = [mover.share, ...mover.opponentsShares.map((part) => part * (1 - mover.share))];
    const seats = inOrderFrom(turn.seat, cards.length);
    return { shares: cards.map((_, seat) => inOrder[seats.indexOf(seat)]), exact: mover.exact };
  }
  const each = cards.flatMap((_, seat) => ownChance(seat) ?? []);
  if (each.length < cards.length) return undefined;
  return { shares: each.map(({ share }) => share), exact: each.every(({ exact }) => exact) };
}

/**
 * The value of a turn as far as it has gone, with best play from there.
 * @param {Adviser} adviser
 * @param {TurnLog} turn
 */
function valueNow(adviser, turn) {
  const dice = lyingDice(turn);
  if (dice) return adviser.options(dice, turn.rolls.length)[0].value;
  const kept = turn.holds.at(-1);
  return kept ? adviser.holdValue(kept, turn.holds.length) : adviser.value;
}
