/** The scores that a box can take, as buttons: for a turn that is given without its dice. */

/** @import { Position, Rules } from "../engine/rules.js" */
/** @import { TurnLog } from "../game/game.js" */

import { possibleEndings } from "../game/replay.js";
import { h } from "../page/dom.js";
import { t } from "../page/language.js";
import { payWords } from "./words.js";

/**
 * @typedef {object} Result One way to fill a box.
 * @property {number} points
 * @property {number} pays With the turn's own bonuses.
 * @property {boolean} hasBonus
 * @property {Pick<TurnLog, "points" | "paid">} written What a turn must say to mean it.
 */

/**
 * The results that a box can take. Of those with the same points, the plainest comes first.
 * @param {Rules} rules
 * @param {Position} position
 * @param {number} box
 * @returns {Result[]}
 */
export function resultsOf(rules, position, box) {
  const endings = possibleEndings(rules, position, box);
  const results = endings.map(({ points, pays: unscaled, bonuses }) => {
    const pays = unscaled * rules.scale(position);
    const isAlone = endings.filter((other) => other.points === points).length === 1;
    const written = { points, paid: isAlone ? undefined : pays };
    return { points, pays, hasBonus: bonuses.some(Boolean), written };
  });
  return results.sort((a, b) => a.points - b.points);
}

/**
 * A button for each plain result, and then for those that come with a bonus.
 * @param {Rules} rules
 * @param {Result[]} results
 * @param {(result: Result) => void} onPick
 * @param {{ hook?: string, chosen?: Result | null }} [setting] `chosen` is null before a choice.
 */
export function pointButtons(rules, results, onPick, { hook = "points", chosen } = {}) {
  const pick = (/** @type {Result} */ result) => {
    const { points, pays } = result;
    const extra = payWords(rules, points, pays);
    const attributes = {
      "data-do": extra ? `${hook}-${points}-pays-${pays}` : `${hook}-${points}`,
      "aria-pressed": chosen === undefined ? undefined : result === chosen,
      onclick: () => onPick(result),
    };
    return h("button", attributes, points, extra && [" ", h("small", null, extra)]);
  };
  const plain = results.filter(({ hasBonus }) => !hasBonus);
  const withBonus = results.filter(({ hasBonus }) => hasBonus);
  return h(
    "div.stack",
    null,
    plain.length > 0 && h("div.points", null, plain.map(pick)),
    withBonus.length > 0 && [
      h("h3", null, t("points.withBonus")),
      h("div.points", null, withBonus.map(pick)),
    ],
  );
}
