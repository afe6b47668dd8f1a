/** The paper card. A narrow screen shows one player's column, and a wide one shows them all. */

/** @import { Counter } from "../engine/pack.js" */
/** @import { Rules } from "../engine/rules.js" */
/** @import { Card } from "../game/replay.js" */
/** @import { Child } from "../page/dom.js" */

import { h } from "../page/dom.js";
import { face } from "./dock.js";
import { heading, score, signed } from "./words.js";

/**
 * @typedef {object} Column
 * @property {string} name
 * @property {(box: number) => Child} cell
 * @property {Card} [card] With it, the column has its sums.
 *
 * @typedef {{ label: Child, look?: string, cell: (column: Column) => Child }} Row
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
  const upperMask = upper.reduce((mask, box) => mask | (1 << box), 0);
  const totals = rules.counters.filter(({ tiers }) => tiers.length);
  const sums = (/** @type {boolean} */ isUpper) =>
    totals
      .filter((each) => !(each.boxes & ~upperMask) === isUpper)
      .flatMap((each) => totalRows(rules, each));
  const hasSums = columns.every(({ card }) => card);
  const half = (/** @type {number[]} */ own, /** @type {boolean} */ isUpper) => [
    ...own.map((box) => boxRow(rules, box)),
    ...(hasSums ? sums(isUpper) : []),
  ];
  const [top, bottom] = [half(upper, true), half(lower, false)];
  if (hasSums) (lower.length ? bottom : top).push(...lastRows(rules));
  const tables = Object.entries({ "Upper section": top, "Lower section": bottom }).map(
    ([title, rows]) => rows.length > 0 && table(title, rows, columns, shown),
  );
  const isTall = Math.max(top.length, bottom.length) > 9;
  const look = [columns.length > 2 && "stacked", isTall && "tall"].filter(Boolean).join(" ");
  return h("section.card", { class: look, "aria-label": "Score card" }, tables);
}

/**
 * A box on the card.
 * @param {string} label What it is to a screen reader.
 * @param {string} look "written", "offer", "best" or "blank".
 * @param {Child} content
 * @param {(() => void) | false} [onclick]
 */
export function boxCell(label, look, content, onclick) {
  if (!onclick) return h("span.box", { class: look }, content);
  return h("button.box", { class: look, "aria-label": label, onclick }, content);
}

/**
 * @param {string} title
 * @param {Row[]} rows
 * @param {Column[]} columns
 * @param {number} shown
 */
function table(title, rows, columns, shown) {
  const look = (/** @type {number} */ seat) => (seat === shown ? "shown" : "other");
  const names = columns.map(({ name }, seat) =>
    h("th", { scope: "col", class: look(seat) }, h("bdi", null, name)),
  );
  const body = rows.map((row) =>
    h(
      "tr",
      { class: row.look },
      h("th", { scope: "row" }, row.label),
      columns.map((column, seat) => h("td", { class: look(seat) }, row.cell(column))),
    ),
  );
  const head = h("tr", null, h("th", { scope: "col" }, title), names);
  return h("table", { "aria-label": title }, h("thead", null, head), h("tbody", null, body));
}

/**
 * @param {Rules} rules
 * @param {number} box
 * @returns {Row}
 */
function boxRow(rules, box) {
  const { title, face: number } = rules.boxes[box];
  return { label: [number !== null && face(number), title], cell: ({ cell }) => cell(box) };
}

/**
 * A running total, its distance from par, and its bonus.
 * @param {Rules} rules
 * @param {Counter} counter
 */
function totalRows(rules, counter) {
  const n = rules.counters.indexOf(counter);
  const { name, tiers, tally } = counter;
  const sum = (/** @type {Card} */ { entries }) =>
    entries.reduce((all, entry) => all + (entry?.steps[n] ?? 0), 0);
  const paid = (/** @type {Card} */ card) =>
    tiers.reduce((all, { reach, pays }) => all + (sum(card) >= reach ? pays : 0), 0);
  // Par shares the first goal among the boxes by the most that each can add.
  const most = rules.ofBox.map((outcomes) =>
    Math.max(...outcomes.map((each) => rules.outcomes[each].steps[n])),
  );
  const share = tiers[0].reach / most.reduce((all, step) => all + step);
  const par = (/** @type {Card} */ card) => {
    const lead = Math.round(
      sum(card) - share * most.reduce((all, step, box) => all + (card.entries[box] ? step : 0), 0),
    );
    return h("span", { class: lead < 0 ? "behind" : "ahead" }, lead ? signed(lead, score) : "even");
  };
  const bonus = (/** @type {Card} */ card) => {
    const isOpen = counter.boxes & ~card.position.filled;
    if (paid(card) || !isOpen) return score(paid(card));
    return h("small", null, `${tiers[0].reach - sum(card)} to go`);
  };
  const goals = tiers.map(({ reach }) => reach).join(", ");
  return [
    sumRow(tally === "card points" ? `${heading(name)} sum` : heading(tally), sum),
    sumRow("Against par", par),
    sumRow(`Bonus at ${goals}`, bonus),
  ];
}

/** @param {Rules} rules */
function lastRows(rules) {
  const bonuses = rules.bonuses.flatMap(({ name }, n) => {
    if (!rules.outcomes.some((outcome) => outcome.bonuses[n].some(Boolean))) return [];
    const title = rules.boxes.find(({ id }) => id === name)?.title ?? heading(name);
    return sumRow(`${title} bonus`, (card) => (card.bonuses[n] ? score(card.bonuses[n]) : ""));
  });
  return [
    ...bonuses,
    ...(rules.bank < 0
      ? []
      : [sumRow("Spare rolls", ({ position }) => position.counters[rules.bank])]),
    { ...sumRow("Total", ({ position }) => score(position.total)), look: "sum total" },
  ];
}

/**
 * @param {string} label
 * @param {(card: Card) => Child} cell
 * @returns {Row}
 */
function sumRow(label, cell) {
  return { label, look: "sum", cell: ({ card }) => card && cell(card) };
}
