/** Charts, drawn in SVG. */

/** @import { Review, Step } from "../game/review.js" */

import { h } from "../page/dom.js";
import { mean } from "./words.js";

const [WIDTH, HEIGHT, LEFT, RIGHT, TOP, BOTTOM] = [340, 190, 34, 10, 10, 22];

/**
 * The expected final score through a game: one player's in full, and the others' faintly.
 * @param {Review[]} reviews
 * @param {number} shown
 * @param {number} turns
 * @param {Step[]} costly The moves to mark.
 */
export function courseChart(reviews, shown, turns, costly) {
  const { course, expected, score } = reviews[shown];
  const values = reviews.flatMap((review) => review.course.map((point) => point.expected));
  const ticks = roundTicks(Math.min(...values), Math.max(...values));
  const [low, high] = [ticks[0], ticks[ticks.length - 1]];
  const x = (/** @type {number} */ time) => LEFT + ((WIDTH - LEFT - RIGHT) * time) / turns;
  const y = (/** @type {number} */ value) =>
    TOP + ((HEIGHT - TOP - BOTTOM) * (high - value)) / (high - low);
  const path = (/** @type {Review} */ review) =>
    `M${review.course.map((point) => `${x(point.time).toFixed(1)} ${y(point.expected).toFixed(1)}`).join("L")}`;
  const level = (/** @type {number} */ value) => ({
    x1: LEFT,
    x2: WIDTH - RIGHT,
    y1: y(value),
    y2: y(value),
  });
  const label = `The expected final score, from ${mean(expected)} at the start to ${mean(score)}`;
  return h(
    "svg.chart",
    { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": label },
    ticks.map((tick) => [
      h("line.grid", level(tick)),
      h("text.tick", { x: LEFT - 5, y: y(tick) + 4 }, tick),
    ]),
    Array.from({ length: turns }, (_, turn) =>
      h("text", { x: x(turn + 0.5), y: HEIGHT - 5 }, turn + 1),
    ),
    h("line.start", level(expected)),
    reviews.map((review, seat) => seat !== shown && h("path.rival", { d: path(review) })),
    h("path.course", { d: path(reviews[shown]) }),
    course.map(
      (point) =>
        costly.some((step) => step === point.step) &&
        h("circle.mistake", { cx: x(point.time), cy: y(point.expected), r: 4 }),
    ),
  );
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
 * A few round numbers, evenly spaced, that enclose a range.
 * @param {number} low
 * @param {number} high
 */
function roundTicks(low, high) {
  const rough = Math.max(1, (high - low) / 5);
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((factor) => factor * power >= rough) ?? 10);
  const [first, last] = [Math.floor(low / step), Math.floor(high / step) + 1];
  return Array.from({ length: last - first + 1 }, (_, n) => (first + n) * step);
}
