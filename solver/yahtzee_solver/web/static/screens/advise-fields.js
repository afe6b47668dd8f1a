/** The few numbers that a position needs beside its open boxes. */

/** @import { Counter } from "../engine/pack.js" */
/** @import { Rules } from "../engine/rules.js" */
/** @import { Question, Sketch } from "../game/links.js" */
/** @import { Library, Loaded } from "../page/library.js" */

import { LAST_TURNS } from "../game/chances.js";
import { MOST_SEATS } from "../game/game.js";
import { LARGEST_NUMBER, matters, positionOf } from "../game/links.js";
import { h } from "../page/dom.js";
import { choice, dropDown, field, gameField, numberField } from "../parts/controls.js";
import { heading } from "../parts/words.js";

const TOTAL = "Score so far";
const MOST_ROLL_BUTTONS = 4;

/**
 * @param {Rules} rules
 * @param {Counter} counter
 */
function labelOf(rules, { name, role, tally }) {
  if (role === "flag")
    return `${rules.boxes.find(({ id }) => id === name)?.title ?? heading(name)} box`;
  if (role === "bank") return "Spare rolls at turn's start";
  return role === "bonus"
    ? `${heading(name)} ${tally === "card points" ? "sum" : tally}`
    : heading(name);
}

/**
 * The label of a field that the answer depends on, and that is still empty.
 * @param {Rules} rules
 * @param {Sketch} card
 * @param {boolean} needsTotal
 */
export function missingField(rules, { filled, counters, total }, needsTotal) {
  const isMissing = (/** @type {Counter} */ counter, /** @type {number} */ n) =>
    ["bonus", "flag"].includes(counter.role) &&
    matters(counter, filled) &&
    counters[n] === undefined;
  const counter = filled !== rules.fullCard && rules.counters.find(isMissing);
  if (counter) return labelOf(rules, counter);
  return needsTotal && filled && total === undefined ? TOTAL : undefined;
}

/**
 * @param {Rules} rules
 * @param {Sketch} card
 * @param {(changes: Partial<Sketch>) => void} onChange
 */
export function cardFields(rules, { filled, counters, total }, onChange) {
  const fields = rules.counters.map((counter, n) => {
    if (filled === rules.fullCard || !matters(counter, filled)) return false;
    const set = (/** @type {number | undefined} */ value) =>
      onChange({ counters: counters.map((old, place) => (place === n ? value : old)) });
    const [label, value] = [labelOf(rules, counter), counters[n]];
    if (counter.role === "bank") return numberField(label, value ?? counter.start, set);
    if (counter.role !== "flag" || counter.goal > 1) return numberField(label, value, set);
    const state = value === undefined ? "" : value ? "made" : "zero";
    return choice(label, { made: "Scored", zero: "Zero" }, state, (chosen) =>
      set(Number(chosen === "made")),
    );
  });
  const least = rules.sign < 0 ? -LARGEST_NUMBER : 0;
  return [
    ...fields,
    filled > 0 && numberField(TOTAL, total, (value) => onChange({ total: value }), least),
  ];
}

/**
 * @param {Rules} rules
 * @param {Question} question
 * @param {(changes: Partial<Question>) => void} onChange
 */
export function rollField(rules, { cards, roll }, onChange) {
  const rolls = Array.from({ length: rules.rollsAt(positionOf(rules, cards[0])) }, (_, n) =>
    String(n + 1),
  );
  const labels = Object.fromEntries(rolls.map((number) => [number, number]));
  const choose = (/** @type {string} */ number) => onChange({ roll: Number(number) });
  if (rolls.length > MOST_ROLL_BUTTONS)
    return field("Roll", dropDown(labels, String(roll), choose));
  return choice("Roll", labels, String(roll), choose);
}

/**
 * @param {Library} library
 * @param {Loaded} loaded
 * @param {Question} question
 * @param {(changes: Partial<Question>) => void} onChange
 */
export function aimFields(library, { key, table }, { cards, target }, onChange) {
  const [own, ...rivals] = cards;
  const aim = rivals.length ? "win" : target === undefined ? "mean" : "target";
  const rival = { filled: table.rules.fullCard, counters: own.counters.map(() => undefined) };
  const changes = {
    mean: { cards: [own], target: undefined },
    target: { cards: [own], target: Math.round(table.value(table.rules.start)) },
    win: { cards: [own, rival], target: undefined },
  };
  const setTarget = (/** @type {number | undefined} */ value) =>
    value === undefined || onChange({ target: value });
  const button = (/** @type {string} */ label, /** @type {Sketch[]} */ changed) =>
    h("button", { onclick: () => onChange({ cards: changed }) }, label);
  return [
    choice("Play for", { mean: "Average", target: "A target", win: "The win" }, aim, (chosen) =>
      onChange(changes[chosen]),
    ),
    aim === "target" && numberField("Target", target, setTarget, -LARGEST_NUMBER),
    aim === "win" &&
      h(
        "div.actions",
        null,
        cards.length < MOST_SEATS && button("Add a rival", [...cards, rival]),
        button("Remove a rival", cards.slice(0, -1)),
      ),
    aim !== "mean" &&
      h("p.hint", null, `This takes effect when no card has more than ${LAST_TURNS} open boxes.`),
    gameField(library, key, (chosen) => (location.hash = `#/advise?rules=${chosen}`)),
  ];
}
