/** The settings of a game, which a new game asks for and a running one can change. */

/** @import { Game, Help } from "../game/game.js" */

import { LAST_TURNS } from "../game/chances.js";
import { LARGEST_NUMBER } from "../game/links.js";
import { choice, dropDown, numberField } from "./controls.js";

const USUAL_TARGET = 250;
/** @type {Record<Help, string>} */
const HELPS = { advised: "Advice", trained: "Tutor", scored: "Score only", computer: "Computer" };

/** @typedef {Pick<Game, "seats" | "dice" | "aim" | "target">} Settings */

/**
 * @param {Settings} settings
 * @param {number} seat
 * @param {(changes: Partial<Settings>) => void} onChange
 * @param {string} [name] For a list that is not in a `field`.
 */
export function helpList({ seats }, seat, onChange, name) {
  const change = (/** @type {Help} */ help) =>
    onChange({ seats: seats.map((each, n) => (n === seat ? { ...each, help } : each)) });
  return dropDown(HELPS, seats[seat].help, change, name);
}

/**
 * @param {Settings} settings
 * @param {(changes: Partial<Settings>) => void} onChange
 */
export function diceAndAim(settings, onChange) {
  const { seats, target = USUAL_TARGET } = settings;
  const aims = { mean: "Average", target: "A target", ...(seats.length > 1 && { win: "The win" }) };
  const aim = aimOf(settings);
  return [
    choice("Dice", { real: "Real dice", page: "On the screen" }, settings.dice, (dice) =>
      onChange({ dice }),
    ),
    choice(`In the last ${LAST_TURNS} turns, play for`, aims, aim, (chosen) =>
      onChange({ aim: chosen, target }),
    ),
    aim === "target" &&
      numberField(
        "Target",
        target,
        (number) => number === undefined || onChange({ target: number }),
        -LARGEST_NUMBER,
      ),
  ];
}

/**
 * A lone player has nobody to beat.
 * @param {Settings} settings
 */
export function aimOf({ aim, seats }) {
  return aim === "win" && seats.length === 1 ? "mean" : aim;
}
