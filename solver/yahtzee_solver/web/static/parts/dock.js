/** The felt under the thumb: a prompt, the dice, and what can be done next. */

/** @import { Rules } from "../engine/rules.js" */
/** @import { Child } from "../page/dom.js" */

import { h } from "../page/dom.js";
import { t } from "../page/language.js";

/** By number: its pips, as places on a grid of three by three. */
const PIPS = ["", "4", "26", "246", "0268", "02468", "023568"];
/** Where a game's numbers have one of these colours, their pips have it too. */
const COLOURS = ["red", "green", "blue"];

/**
 * @param {{ title: Child, detail?: Child, aside?: Child, dice?: Child, actions: Child }} parts
 */
export function dock({ title, detail, aside, dice, actions }) {
  const words = h("div", { role: "status" }, h("h2", null, title), h("p", null, detail));
  return h(
    "section.dock",
    { "aria-label": t("dock.name") },
    h("div.prompt", null, words, aside),
    dice,
    h("div.actions", null, actions),
  );
}

/**
 * The face of a die, for the eye alone.
 * @param {number | string} number
 */
export function face(number) {
  const pips = [...(PIPS[Number(number)] ?? "")].map(Number);
  const d = pips.map((pip) => `M${6 + 6 * (pip % 3)} ${6 + 6 * Math.floor(pip / 3)}h0`).join("");
  const mark = d ? h("path", { d }) : h("text", { x: 12, y: 17 }, number);
  return h("svg.face", { viewBox: "0 0 24 24", "aria-hidden": true }, mark);
}

/**
 * Small dice in a line of text.
 * @param {(number | string)[]} dice
 */
export function smallDice(dice) {
  return h("span.small-dice", { role: "img", "aria-label": dice.join(" ") }, dice.map(face));
}

/**
 * @typedef {object} ShownDie
 * @property {number} number
 * @property {boolean} [isKept]
 * @property {boolean} [isBest] Whether the best move keeps it.
 * @property {string} [key] The die tumbles in whenever this changes.
 * @property {() => void} [onKeep] A tap keeps the die, or lets it go.
 * @property {() => void} [onEdit] Otherwise a tap corrects it.
 */

/**
 * The dice, with an empty place for each that is awaited.
 * @param {Rules} rules
 * @param {ShownDie[]} dice
 * @param {Child} [beside]
 */
export function tray(rules, dice, beside) {
  const shown = dice.map((die, place) => trayDie(rules, die, place));
  const empty = Array.from({ length: rules.hands.number - dice.length }, () => h("span.slot"));
  return h("div.tray", { role: "group", "aria-label": t("dock.dice") }, shown, empty, beside);
}

/**
 * @param {Rules} rules
 * @param {ShownDie} die
 * @param {number} place
 */
function trayDie(rules, { number, isKept = false, isBest, key, onKeep, onEdit }, place) {
  const colour = COLOURS.find((each) => each === rules.hands.colours[number - 1]);
  const look = {
    class: [isKept && "kept", isBest && "best", colour].filter(Boolean).join(" "),
    "aria-label": t(isBest ? "die.best" : "die.plain", { number }),
    "data-key": key,
    "data-number": number,
    "data-tag": isKept ? t("die.keepTag") : isBest && t("die.bestTag"),
  };
  if (!onKeep && !onEdit) return h("span.die", { ...look, role: "img" }, face(number));
  const action = onKeep
    ? { "aria-pressed": isKept, onclick: onKeep }
    : { "aria-label": t("die.correct", { number }), onclick: onEdit };
  return h("button.die", { ...look, ...action, "data-do": `die-${place}` }, face(number));
}

/**
 * A key for each number, to give the dice that were rolled.
 * @param {Rules} rules
 * @param {(number: number) => void} onType
 * @param {string} [roll] What the keys are for. They may be tapped in quick succession while it
 * stays the same, so a double tap on a roll's last die gives no die of the next.
 */
export function keypad(rules, onType, roll) {
  const keys = rules.hands.labels.map(Number).map((number) => {
    const key = {
      "data-do": `key-${number}`,
      "data-repeats": roll,
      "aria-label": t("dock.key", { number }),
      onclick: () => onType(number),
    };
    return h("button.key", key, face(number));
  });
  const group = { role: "group", "aria-label": t("dock.keys"), tabindex: -1, "data-next": true };
  return h("div.keypad", group, keys);
}

/**
 * The button that play goes on with.
 * @param {string} label
 * @param {() => void} onclick
 * @param {string} [hook]
 */
export function nextButton(label, onclick, hook = "next") {
  return h("button.primary", { "data-do": hook, "data-next": true, onclick }, label);
}

/**
 * What stands in place of a button where the next tap belongs elsewhere.
 * @param {string} words
 */
export function nudge(words) {
  return h("p.nudge", null, words);
}
