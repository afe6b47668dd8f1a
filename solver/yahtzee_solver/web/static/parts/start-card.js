/** Copying in a card: its filled boxes, and either their points or the few numbers that matter. */

/** @import { Counter } from "../engine/pack.js" */
/** @import { Rules } from "../engine/rules.js" */
/** @import { CardSketch } from "../game/sketch.js" */

import { possibleScores } from "../engine/ways.js";
import { askedCounters, filledMask, isWhole } from "../game/sketch.js";
import { h } from "../page/dom.js";
import { local, t } from "../page/language.js";
import { button, choice, disclosure, listField, numberField } from "./controls.js";
import { boxCell, scoreCard, written } from "./score-card.js";
import { bonusWords, counterWords } from "./words.js";

/** @typedef {(card: CardSketch) => void} OnChange */

/**
 * @param {Rules} rules
 * @param {CardSketch} card
 * @param {OnChange} onChange
 */
export function startCard(rules, card, onChange) {
  const fillAll = () => {
    const all = Object.fromEntries(rules.boxes.map(({ id }) => [id, null]));
    onChange({ ...card, boxes: { ...all, ...card.boxes } });
  };
  const column = {
    name: t("card.filled"),
    cell: (/** @type {number} */ box) => switchCell(rules, card, box, onChange),
  };
  return h(
    "div.stack.start-card",
    null,
    h(
      "div.top",
      null,
      h("h2", null, t("start.tapFilled")),
      button("fill-all", t("start.all"), fillAll, "quiet"),
      button("fill-none", t("start.none"), () => onChange({ ...card, boxes: {} }), "quiet"),
    ),
    scoreCard(rules, [column], 0),
    h("div.fields", null, numberFields(rules, card, onChange)),
    filledMask(rules, card) > 0 &&
      disclosure("box-points", t("start.givePoints"), () => pointLists(rules, card, onChange)),
  );
}

/**
 * @param {Rules} rules
 * @param {CardSketch} card
 * @param {number} place
 * @param {OnChange} onChange
 */
function switchCell(rules, card, place, onChange) {
  const box = rules.boxes[place];
  const { [box.id]: points, ...others } = card.boxes;
  if (points === undefined) {
    const fill = () => onChange({ ...card, boxes: { ...others, [box.id]: null } });
    return boxCell(t("start.open", { box }), "blank", "", fill);
  }
  const open = () => onChange({ ...card, boxes: others });
  return boxCell(t("start.filled", { box }), "written", written(points ?? undefined), open);
}

/**
 * @param {Rules} rules
 * @param {CardSketch} card
 * @param {OnChange} onChange
 */
function numberFields(rules, card, onChange) {
  const fields = askedCounters(rules, card).map((counter) =>
    counterField(rules, counter, card.counters[counter.name], (value) =>
      onChange({ ...card, counters: { ...card.counters, [counter.name]: value } }),
    ),
  );
  if (!filledMask(rules, card)) return fields;
  const listed = isWhole(rules, card) ? rules.bonuses.filter(({ points }) => points) : [];
  const bonuses = listed.map(({ name }) =>
    numberField({
      hook: `bonus-${name}`,
      label: bonusWords(rules, name),
      value: card.bonuses[name],
      onInput: (value) => onChange({ ...card, bonuses: { ...card.bonuses, [name]: value } }),
    }),
  );
  const total = numberField({
    hook: "total",
    label: t("start.total"),
    value: card.total,
    onInput: (value) => onChange({ ...card, total: value }),
    isSigned: rules.outcomes.some(({ pays }) => pays.some((paid) => paid < 0)),
  });
  return [...fields, ...bonuses, total];
}

/**
 * @param {Rules} rules
 * @param {Counter} counter
 * @param {number | undefined} value
 * @param {(value: number | undefined) => void} onInput
 */
function counterField(rules, counter, value, onInput) {
  const named = { hook: `counter-${counter.name}`, label: counterWords(rules, counter) };
  if (counter.role === "bank")
    return numberField({ ...named, value: value ?? counter.start, onInput });
  if (counter.role !== "flag" || counter.goal > 1) return numberField({ ...named, value, onInput });
  /** @type {[number, string][]} */
  const options = [
    [1, t("start.made")],
    [0, t("start.zero")],
  ];
  return choice({ ...named, options, chosen: value, onChoose: onInput });
}

/**
 * @param {Rules} rules
 * @param {CardSketch} card
 * @param {OnChange} onChange
 */
function pointLists(rules, card, onChange) {
  const lists = rules.boxesOf(filledMask(rules, card)).map((box) => {
    const { id, title } = rules.boxes[box];
    const scores = possibleScores(rules, box).sort((a, b) => a - b);
    return listField({
      hook: `points-of-${id}`,
      label: local(title),
      options: ["?", ...scores].map((points) => [points, String(points)]),
      chosen: card.boxes[id] ?? "?",
      onChoose: (points) => {
        const known = typeof points === "number" ? points : null;
        onChange({ ...card, boxes: { ...card.boxes, [id]: known } });
      },
    });
  });
  return h("div.fields", null, lists);
}
