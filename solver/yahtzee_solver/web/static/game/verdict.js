/**
 * The one rule for what a move lost by the game's aim, and whether that is a mistake. A trained
 * seat, the review, Try again and Practice all ask here. Its numbers come with the pack.
 */

/** @import { Adviser, Option } from "../engine/adviser.js" */
/** @import { YahtzeeError } from "../engine/errors.js" */
/** @import { Aim } from "./aims.js" */

/**
 * @typedef {object} Counsel A turn, solved for an aim.
 * @property {Adviser} adviser
 * @property {Aim} [aim] What its values are the chances of. Without one, they are means.
 * @property {boolean} exact
 * @property {number} [error] The measured error of chances that are estimates, from 0 to 1.
 * @property {string} [measuredIn] The game in which that was measured, if it is another one.
 * @property {number[]} [opponentsShares] How the wins that the player does not get are shared.
 * @property {boolean} [isPending] Whether the chances are still being solved.
 * @property {YahtzeeError} [caveat] Why it plays for the mean, although there is another aim.
 *
 * @typedef {object} Verdict
 * @property {number} loss In the counsel's own scale.
 * @property {boolean} isMistake
 * @property {boolean} isCostly Whether it is worth an interruption.
 */

/**
 * Whatever loses anything is a mistake. A tie loses nothing, and nor does a move that an estimate
 * cannot tell from the best.
 * @param {Counsel} counsel
 * @param {Pick<Option, "loss">} move With how much less it is worth than the best move.
 * @returns {Verdict}
 */
export function judge(counsel, { loss: shortfall }) {
  const { tied, costly, costly_chance: costlyChance } = counsel.adviser.rules.verdict;
  const loss = Math.abs(shortfall) > Math.max(tied, counsel.error ?? 0) ? shortfall : 0;
  return { loss, isMistake: loss > 0, isCostly: loss > (counsel.aim ? costlyChance : costly) };
}

/**
 * Whether a move may have obeyed the method that advised older games. That played for the mean at
 * first, and then for a win by a rougher estimate. Such a move loses nothing.
 * @param {Counsel} counsel
 * @param {Verdict} byAim
 * @param {Verdict} byMean
 */
export function mayObeyFormerAdvice({ adviser: { rules, position }, aim, exact }, byAim, byMean) {
  if (!aim) return false;
  const open = rules.openBoxes(position).length;
  const mayBeForMean = !exact || open > rules.verdict.always_aimed_boxes;
  if (mayBeForMean && !byMean.loss) return true;
  return "opponents" in aim && open > 1 && !byAim.isCostly;
}
