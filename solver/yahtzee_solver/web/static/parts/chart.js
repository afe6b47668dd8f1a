/** Charts, drawn in SVG. */

/** @import { Point, Review } from "../game/review.js" */

import { h } from "../page/dom.js";
import { numeral, t } from "../page/language.js";
import { mean, percent } from "./words.js";

const WIDTH = 340;
const HEIGHT = 190;
const MARGIN = { left: 38, right: 10, top: 10, bottom: 22 };

/**
 * The expected final score through a game: one player's in full, and the others' faintly.
 * @param {Review[]} reviews
 * @param {number} shown
 * @param {number} turns
 */
export function courseChart(reviews, shown, turns) {
  const lines = reviews.map(({ course }) => course);
  const values = lines.flat().map(({ value }) => value);
  const ticks = roundTicks(Math.min(...values), Math.max(...values));
  const { expected, score } = reviews[shown];
  const label = t("chart.course", { first: mean(expected), last: mean(score) });
  return lineChart({ lines, shown, turns, ticks, label, tickWords: numeral });
}

/**
 * The same for the chance of the game's aim.
 * @param {Review[]} reviews
 * @param {number} shown
 * @param {number} turns
 */
export function chanceChart(reviews, shown, turns) {
  const lines = reviews.map(({ chances }) => chances);
  const own = lines[shown];
  const ends = { first: percent(own[0].value), last: percent(own[own.length - 1].value) };
  const ticks = [0, 0.25, 0.5, 0.75, 1];
  const tickWords = (/** @type {number} */ tick) => percent(tick, 0);
  return lineChart({ lines, shown, turns, ticks, label: t("chart.chance", ends), tickWords });
}

/**
 * A bar for a share from 0 to 1, which is also given in words.
 * @param {number} share
 */
export function shareBar(share) {
  const bar = h("rect", { width: `${100 * share}%`, height: "100%", rx: 3 });
  return h("svg.bar-chart", { "aria-hidden": true }, bar);
}

/**
 * Lines over the turns of a game. Dots mark the costly mistakes on the one that is shown.
 * @param {object} chart
 * @param {Point[][]} chart.lines
 * @param {number} chart.shown
 * @param {number} chart.turns
 * @param {number[]} chart.ticks From the lowest value to the highest.
 * @param {(tick: number) => string} chart.tickWords
 * @param {string} chart.label
 */
function lineChart({ lines, shown, turns, ticks, tickWords, label }) {
  const { left, right, top, bottom } = MARGIN;
  const low = ticks[0];
  const high = ticks[ticks.length - 1];
  const x = (/** @type {number} */ time) => left + ((WIDTH - left - right) * time) / turns;
  const y = (/** @type {number} */ value) =>
    top + ((HEIGHT - top - bottom) * (high - value)) / (high - low);
  const place = (/** @type {Point} */ { time, value }) =>
    `${x(time).toFixed(1)} ${y(value).toFixed(1)}`;
  const path = (/** @type {Point[]} */ points) => ({ d: `M${points.map(place).join("L")}` });
  const level = (/** @type {number} */ value) => ({
    x1: left,
    x2: WIDTH - right,
    y1: y(value),
    y2: y(value),
  });
  const own = lines[shown];
  const others = lines.filter((points) => points !== own && points.length);
  const costly = own.filter(({ step }) => step?.verdict.isCostly);
  return h(
    "svg.chart",
    { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": label },
    ticks.map((tick) => [
      h("line.grid", level(tick)),
      h("text.tick", { x: left - 5, y: y(tick) + 4 }, tickWords(tick)),
    ]),
    Array.from({ length: turns }, (_, turn) =>
      h("text", { x: x(turn + 0.5), y: HEIGHT - 5 }, turn + 1),
    ),
    h("line.start", level(own[0].value)),
    others.map((points) => h("path.rival", path(points))),
    h("path.course", path(own)),
    costly.map(({ time, value }) => h("circle.mistake", { cx: x(time), cy: y(value), r: 4 })),
  );
}

/**
 * A few round numbers, evenly spaced, that enclose a range.
 * @param {number} low
 * @param {number} high
 */
function roundTicks(low, high) {
  const rough = Math.max(1, (high - low) / 5);
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((factor) => factor * power >= rough) ?? 10);
  const first = Math.floor(low / step);
  const last = Math.floor(high / step) + 1;
  return Array.from({ length: last - first + 1 }, (_, n) => (first + n) * step);
}
