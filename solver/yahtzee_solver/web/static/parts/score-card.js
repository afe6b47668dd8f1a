/** The paper card. A narrow screen shows one player's column, and a wide one shows them all. */

/** @import { Counter } from "../engine/pack.js" */
/** @import { Rules } from "../engine/rules.js" */
/** @import { Card } from "../game/replay.js" */
/** @import { Child } from "../page/dom.js" */

import { hasBit } from "../engine/rules.js";
import { mostStep } from "../engine/ways.js";
import { h } from "../page/dom.js";
import { list, local, t } from "../page/language.js";
import { face } from "./dock.js";
import { icon } from "./icons.js";
import { bonusWords, counterWords, score, signed, totalWords } from "./words.js";

/**
 * @typedef {object} Column
 * @property {string} name
 * @property {(box: number) => Element} cell
 * @property {Card} [card] With it, the column has its sums.
 *
 * @typedef {object} Row
 * @property {() => Child} label
 * @property {string} look
 * @property {string} hook
 * @property {(column: Column) => Child} cell
 */

/**
 * @param {Rules} rules
 * @param {Column[]} columns
 * @param {number} shown
 */
export function scoreCard(rules, columns, shown) {
  const boxes = [...rules.boxes.keys()];
  const upper = boxes.filter((box) => rules.boxes[box].face);
  const lower = boxes.filter((box) => !rules.boxes[box].face);
  const top = upper.map((box) => boxRow(rules, box));
  const bottom = lower.map((box) => boxRow(rules, box));
  if (columns.every(({ card }) => card)) {
    for (const counter of rules.counters.filter(({ tiers }) => tiers.length)) {
      const isUpper = lower.every((box) => !hasBit(counter.boxes, box));
      (isUpper ? top : bottom).push(...totalRows(rules, counter));
    }
    (lower.length ? bottom : top).push(...lastRows(rules));
  }
  return h(
    "section.card",
    { class: columns.length > 2 && "stacked", "aria-label": t("card.name") },
    top.length > 0 && table(t("card.upper"), top, columns, shown),
    bottom.length > 0 && table(t("card.lower"), bottom, columns, shown),
  );
}

/**
 * A box on the card.
 * @param {string} label What a tap on it does, for a screen reader.
 * @param {string} look "written", "offer", "best", "barred" or "blank".
 * @param {Child} content
 * @param {(() => void) | false} [onclick]
 */
export function boxCell(label, look, content, onclick) {
  if (!onclick) return h("span.box", { class: look }, h("span.value", null, content));
  const value = h("span.value", { "aria-hidden": true }, content);
  return h("button.box", { class: look, onclick }, value, h("span.unseen", null, label));
}

/**
 * What is written in a filled box. A card that was copied in may show only that it is filled.
 * @param {number | undefined} points
 */
export function written(points) {
  return points ?? h("span", { role: "img", "aria-label": t("card.filled") }, icon("tick"));
}

/**
 * @param {string} title
 * @param {Row[]} rows
 * @param {Column[]} columns
 * @param {number} shown
 */
function table(title, rows, columns, shown) {
  const place = (/** @type {number} */ seat) => ({
    class: seat === shown ? "shown" : "other",
    "data-seat": seat,
  });
  const names = columns.map(({ name }, seat) =>
    h("th", { scope: "col", ...place(seat) }, h("bdi", null, name)),
  );
  const body = rows.map((row) =>
    h(
      "tr",
      { class: row.look, "data-row": row.hook },
      h("th", { scope: "row" }, row.label()),
      columns.map((column, seat) => h("td", place(seat), row.cell(column))),
    ),
  );
  const head = h("tr", null, h("th", { scope: "col" }, title), names);
  return h("table", { "aria-label": title }, h("thead", null, head), h("tbody", null, body));
}

/**
 * On a narrow screen the box itself holds its title, and so the whole row takes the tap.
 * @param {Rules} rules
 * @param {number} box
 * @returns {Row}
 */
function boxRow(rules, box) {
  const { id, title, face: number } = rules.boxes[box];
  const label = () => [number !== null && face(number), local(title)];
  const cell = (/** @type {Column} */ column) => {
    const element = column.cell(box);
    const isButton = element.matches("button");
    element.prepend(h("span.label", { "aria-hidden": isButton }, label()));
    if (isButton) element.setAttribute("data-do", `box-${id}`);
    return element;
  };
  return { label, look: "boxes", hook: id, cell };
}

/**
 * A running total, its distance from par, and its bonus.
 * @param {Rules} rules
 * @param {Counter} counter
 */
function totalRows(rules, counter) {
  const n = rules.counters.indexOf(counter);
  const { name, tiers } = counter;
  // Par shares the first goal among the boxes by the most that each can add.
  const most = (/** @type {number} */ mask) =>
    rules.boxesOf(mask).reduce((sum, box) => sum + mostStep(rules, box, n), 0);
  const par = (/** @type {Card} */ { sums, position, hidden }) => {
    if (sums[n] === undefined) return "?";
    const share = most(position.filled & ~hidden) / most(rules.fullCard);
    const lead = Math.round(sums[n] - share * tiers[0].reach);
    const words = lead ? signed(lead, score) : t("card.even");
    return h("span", { class: lead < 0 ? "behind" : "ahead" }, words);
  };
  const bonus = (/** @type {Card} */ { sums, position }) => {
    if (sums[n] === undefined) return "?";
    const sum = sums[n];
    const paid = tiers.reduce((all, { reach, pays }) => all + (sum >= reach ? pays : 0), 0);
    if (paid || !(counter.boxes & ~position.filled)) return score(paid);
    return h("small", null, t("card.toGo", { count: tiers[0].reach - sum }));
  };
  const goals = list(
    tiers.map(({ reach }) => score(reach)),
    { type: "unit" },
  );
  return [
    sumRow(`${name}-sum`, counterWords(rules, counter), ({ sums }) => sums[n] ?? "?"),
    sumRow(`${name}-par`, t("card.par"), par),
    sumRow(`${name}-bonus`, t("card.bonusAt", { goals }), bonus),
  ];
}

/** @param {Rules} rules */
function lastRows(rules) {
  const rows = [];
  for (const [n, { name }] of rules.bonuses.entries()) {
    if (!rules.outcomes.some(({ bonuses }) => bonuses[n].some(Boolean))) continue;
    const paid = (/** @type {Card} */ { bonuses }) => (bonuses[n] ? score(bonuses[n]) : "");
    rows.push(sumRow(`${name}-bonus`, bonusWords(rules, name), paid));
  }
  if (rules.bank >= 0) {
    rows.push(sumRow("spare", t("card.spare"), ({ position }) => position.counters[rules.bank]));
  }
  rows.push({ ...sumRow("total", t("card.total"), totalWords), look: "sum total" });
  return rows;
}

/**
 * @param {string} hook
 * @param {string} label
 * @param {(card: Card) => Child} cell
 * @returns {Row}
 */
function sumRow(hook, label, cell) {
  return { label: () => label, look: "sum", hook, cell: ({ card }) => card && cell(card) };
}
