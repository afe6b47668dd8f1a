/** The settings of a game, which a new game asks for and a running one can change. */

/** @import { Game, Help } from "../game/game.js" */
/** @import { Options } from "./controls.js" */

import { HELPS, LONGEST_NAME } from "../game/game.js";
import { h } from "../page/dom.js";
import { t } from "../page/language.js";
import { choice, numberField } from "./controls.js";

/** @typedef {Pick<Game, "aim" | "target">} Goal */

/**
 * @param {Help} chosen
 * @param {(help: Help) => void} onChoose
 * @returns {Options<Help>}
 */
export function helpOptions(chosen, onChoose) {
  /** @type {[Help, string][]} */
  const options = HELPS.map((help) => [help, t(`help.${help}`)]);
  return { hook: "help", label: t("setup.help"), options, chosen, onChoose };
}

/**
 * @param {string} value
 * @param {(name: string) => void} onInput
 * @param {Record<string, string>} [attributes]
 */
export function nameInput(value, onInput, attributes) {
  return h("input", {
    "data-do": "name",
    maxlength: LONGEST_NAME,
    autocomplete: "off",
    value,
    oninput: ({ target }) => onInput(target.value),
    ...attributes,
  });
}

/**
 * A name as it is kept.
 * @param {string} typed
 */
export function tidyName(typed) {
  return typed.replace(/\s+/g, " ").trim();
}

/**
 * @param {Game["dice"]} chosen
 * @param {(dice: Game["dice"]) => void} onChoose
 */
export function diceField(chosen, onChoose) {
  /** @type {[Game["dice"], string][]} */
  const options = [
    ["real", t("dice.real")],
    ["page", t("dice.page")],
  ];
  return choice({ hook: "dice", label: t("setup.dice"), options, chosen, onChoose });
}

/**
 * @param {Game["aim"]} aim
 * @param {boolean} canWin Whether there is somebody to beat.
 * @param {(aim: Game["aim"]) => void} onChoose
 * @returns {Options<Game["aim"]>}
 */
export function aimOptions(aim, canWin, onChoose) {
  /** @type {Game["aim"][]} */
  const aims = canWin ? ["mean", "target", "win"] : ["mean", "target"];
  return {
    hook: "aim",
    label: t("setup.aim"),
    options: aims.map((each) => [each, t(`aim.${each}`)]),
    chosen: aims.includes(aim) ? aim : "mean",
    onChoose,
  };
}

/**
 * @param {number | undefined} value
 * @param {(target: number | undefined) => void} onInput
 */
export function targetField(value, onInput) {
  return numberField({ hook: "target", label: t("setup.target"), value, onInput });
}

/**
 * @param {Goal} goal
 * @param {boolean} canWin
 * @param {(changes: Partial<Goal>) => void} onChange
 */
export function aimFields({ aim, target }, canWin, onChange) {
  return h(
    "div.stack",
    null,
    choice(aimOptions(aim, canWin, (chosen) => onChange({ aim: chosen }))),
    aim === "target" && targetField(target, (value) => onChange({ target: value })),
  );
}
