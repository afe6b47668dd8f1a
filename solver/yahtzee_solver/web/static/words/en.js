/**
 * All that the page says, in English. Another language has a file like this one, with the same keys
 * and the same gaps, and a line in `languages.js`. A sentence with forms such as `one` and `other`
 * is chosen by its `count`.
 */

/** @import { Sentence } from "../page/language.js" */

import { REFUSALS as ENGINE_REFUSALS } from "../engine/refusals.js";

/**
 * The rules' own texts, by their English: the titles of boxes and games, summaries and notes.
 * @type {Record<string, string>}
 */
export const NAMES = {};

/** @type {Record<string, Sentence>} */
export const WORDS = {
  ...ENGINE_REFUSALS,

  // Moves and their worth
  "move.keep": "Keep {dice}",
  "move.rerollAll": "Reroll all",
  "move.score": "{points} in {box}",
  "move.scoreWithPay": "{points} in {box}, worth {paid}",
  "amount.points": "{amount} points",
  "amount.unit": "{amount} {unit}",
  "amount.chance": "{amount} percentage points",
  "outlook.mean": "{value} expected",
  "outlook.toCome": "{value} still to come",
  "outlook.target": "{value} to reach {target} (exact)",
  "outlook.targetEstimate": "{value} to reach {target} (estimate)",
  "outlook.win": "{value} to win (exact)",
  "outlook.winEstimate": "{value} to win (estimate)",
  "roll.ordinary": "Roll {roll} of {rolls}",
  "roll.extra": "Roll {roll}",
  "roll.withSpare": "{roll}, {count} spare",

  // The review
};
