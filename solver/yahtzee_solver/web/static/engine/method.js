/**
 * Whether a chance is exact or estimated. It is exact in the endgame, against one opponent or
 * opponents who have all finished.
 */

/** @import { ChanceTerms } from "./pack.js" */
/** @import { Aim } from "./rivals.js" */
/** @import { Position, Rules } from "./rules.js" */

import { YahtzeeError } from "./errors.js";
import { checkInStep } from "./rivals.js";

/**
 * @typedef {object} Method How a chance is found.
 * @property {boolean} exact
 * @property {number} error The measured error of an estimate at this stage of the game, or 0.
 * @property {string} label The same in English, or "".
 * @property {string} [measuredIn] The game in which it was measured, if that is another one.
 */

/**
 * The method for a turn, which depends on the cards alone. Refuses an aim that has no chance.
 * @param {Rules} rules
 * @param {Position} position
 * @param {Aim} aim
 * @returns {Method}
 */
export function methodFor(rules, position, aim) {
  const terms = termsOf(rules);
  if (!rules.hasWholeScores) throw new YahtzeeError("refusal.fractions");
  const opponents = "opponents" in aim ? aim.opponents : [];
  checkInStep(rules, position, opponents);
  const playing = opponents.filter((each) => !rules.isOver(each));
  const isDuel = !playing.length || opponents.length === 1;
  if (isDuel && isEndgame(rules, position, playing)) return { exact: true, error: 0, label: "" };

  const players = opponents.length === 1 ? "two" : "more";
  const { errors, labels, game } = terms.errors[playing.length ? players : "target"];
  const stage = rules.openBoxes(position).length - 1;
  return {
    exact: false,
    error: errors[stage],
    label: labels[stage],
    measuredIn: game ?? undefined,
  };
}

/**
 * Whether so little of the game is left that a chance is solved exactly.
 * @param {Rules} rules
 * @param {Position} position The card of the player to move.
 * @param {Position[]} playing That of an opponent who has not finished, if there is one.
 */
function isEndgame(rules, position, playing) {
  const { endgame } = termsOf(rules);
  const open = rules.openBoxes(position).length;
  if (open === 1 || rules.isOver(position)) return true;
  if (playing.length && open > endgame.most_duel_boxes) return false;
  let work = open ** 4;
  for (const card of [position, ...playing]) {
    const boxes = rules.openBoxes(card);
    for (const box of boxes) work *= endgame.box_weights[box];
    work *= 1 + (card.counters[rules.bank] ?? 0) + rules.savedATurn * boxes.length;
  }
  return work <= endgame.most_work;
}

/**
 * @param {Rules} rules
 * @returns {ChanceTerms}
 */
export function termsOf(rules) {
  if (!rules.chances) throw new YahtzeeError("refusal.packHasNoChances");
  return rules.chances;
}
