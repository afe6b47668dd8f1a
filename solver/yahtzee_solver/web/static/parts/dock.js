/** The felt under the thumb: a prompt, the dice, and what can be done next. */

/** @import { Rules } from "../engine/rules.js" */
/** @import { Child } from "../page/dom.js" */

import { h } from "../page/dom.js";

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
    { "aria-label": "Dice and moves" },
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
 * @property {string} [label] What a tap does, if it does not keep the die.
 * @property {() => void} [onTap]
 */

/**
 * The dice, with an empty place for each that is awaited.
 * @param {Rules} rules
 * @param {ShownDie[]} dice
 */
export function tray(rules, dice) {
  const shown = dice.map(({ number, isKept = false, isBest, key, label, onTap }) => {
    const name = label ?? `Die ${number}${isBest ? ", best kept" : ""}`;
    const role = onTap
      ? { "aria-pressed": label ? undefined : isKept, onclick: onTap }
      : { role: "img" };
    const colour = COLOURS.find((each) => each === rules.hands.colours[number - 1]);
    const look = [isKept && "kept", isBest && "best", colour].filter(Boolean).join(" ");
    return h(
      onTap ? "button.die" : "span.die",
      { "aria-label": name, class: look, "data-key": key, ...role },
      face(number),
    );
  });
  const empty = Array.from({ length: rules.hands.number - dice.length }, () => h("span.slot"));
  return h("div.tray", { role: "group", "aria-label": "Dice" }, shown, empty);
}

/**
 * A key for each number, to give the dice that were rolled.
 * @param {Rules} rules
 * @param {(number: number) => void} onType
 */
export function keypad(rules, onType) {
  const keys = rules.hands.labels.map(Number).map((number) => {
    const key = { "aria-label": `Rolled ${number}`, onclick: () => onType(number) };
    return h("button.key", key, face(number));
  });
  const group = { role: "group", "aria-label": "The dice that you rolled" };
  return h("div.keypad", { ...group, tabindex: -1, "data-next": true }, keys);
}

/**
 * @param {string} label
 * @param {(() => void) | undefined | false} onclick
 */
export function undoButton(label, onclick) {
  const arrow = icon("M9 5 4 10l5 5M4 10h11a5 5 0 0 1 0 10h-3");
  return h(
    "button.undo",
    { "aria-label": label, title: label, disabled: !onclick, onclick },
    arrow,
  );
}

export function trophy() {
  return icon("M7 4h10v6a5 5 0 0 1-10 0zM7 6H3q0 5 4 5M17 6h4q0 5-4 5M12 15v5M8 20h8", "trophy");
}

/**
 * @param {string} d The path of a drawing, 24 wide and high.
 * @param {string} [look]
 */
function icon(d, look) {
  return h(
    "svg.icon",
    { class: look, viewBox: "0 0 24 24", "aria-hidden": true },
    h("path", { d }),
  );
}

/**
 * The button that play goes on with.
 * @param {string} label
 * @param {() => void} onclick
 */
export function nextButton(label, onclick) {
  return h("button.primary", { "data-next": true, onclick }, label);
}
