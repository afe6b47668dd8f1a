/**
 * What a move is going for, and how else its turn ends. This is the twin of
 * `advice/reasons/prospects.py`.
 */

/** @import { Rules } from "../engine/rules.js" */

import { sum } from "./differences.js";

const MOST_GOALS = 2;
/** A box is no goal if it has less than this share of the hope that the first one has. */
const LEAST_SHARE = 0.2;

/**
 * @typedef {object} Ending Some ways to end a turn: a range of points in one box, or a zero in any.
 * @property {string | null} box
 * @property {number} fewest
 * @property {number} most
 * @property {number} points Their mean.
 * @property {number} chance
 *
 * @typedef {Map<number, number[]>} Hopes By box, the chief one first: the points hoped for there.
 */

/**
 * The mean of some amounts by outcome.
 * @param {Float64Array} chances
 * @param {ArrayLike<number>} amounts
 */
export function expected(chances, amounts) {
  return chances.reduce((total, chance, n) => (chance ? total + chance * amounts[n] : total), 0);
}

/**
 * A move hopes for the outcomes that are worth more than itself, and chiefly in a box or two. A gain
 * counts by its square root, or nearly every hold would be said to go for the longest shot.
 * @param {Rules} rules
 * @param {Float64Array} chances
 * @param {Float64Array} worths
 * @param {number} tie
 * @returns {Hopes}
 */
export function findHopes(rules, chances, worths, tie) {
  const worth = expected(chances, worths);
  const byBox = rules.ofBox.map((outcomes, box) => {
    const hoped = outcomes.filter(
      (n) => chances[n] > 0 && worths[n] - worth > tie && rules.outcomes[n].points > 0,
    );
    const hope = sum(hoped.map((n) => chances[n] * Math.sqrt(worths[n] - worth)));
    return { box, hope, points: hoped.map((n) => rules.outcomes[n].points) };
  });
  const ranked = byBox.sort((a, b) => b.hope - a.hope).slice(0, MOST_GOALS);
  const goals = ranked.filter(({ hope }) => hope > LEAST_SHARE * ranked[0].hope);
  return new Map(goals.map(({ box, points }) => [box, points]));
}

/**
 * The outcomes of each goal. Two moves that go for one box count the same points as a success.
 * @param {Rules} rules
 * @param {Hopes} hopes
 * @param {Hopes} rival
 */
export function goalOutcomes(rules, hopes, rival) {
  return [...hopes].map(([box, own]) => {
    const hoped = [...own, ...(rival.get(box) ?? [])];
    const fewest = Math.min(...hoped);
    const most = Math.max(...hoped);
    return rules.ofBox[box].filter((outcome) => {
      const { points } = rules.outcomes[outcome];
      return fewest <= points && points <= most;
    });
  });
}

/**
 * The endings outside the goals, the likeliest first.
 * @param {Rules} rules
 * @param {Float64Array} chances
 * @param {number[]} inGoals Outcomes.
 */
export function findFallbacks(rules, chances, inGoals) {
  const isZero = (/** @type {number} */ outcome) => rules.outcomes[outcome].points === 0;
  const zeros = [...rules.outcomes.keys()].filter(isZero);
  const scores = rules.ofBox.map((own) => own.filter((n) => !isZero(n) && !inGoals.includes(n)));
  const rounded = (/** @type {Ending} */ { chance }) => Math.round(chance * 1e12);
  return [...scores, zeros]
    .filter((outcomes) => outcomes.some((outcome) => chances[outcome] > 0))
    .map((outcomes) => ending(rules, chances, outcomes))
    .sort((a, b) => rounded(b) - rounded(a));
}

/**
 * Some outcomes of one box, or some zeros, taken together.
 * @param {Rules} rules
 * @param {Float64Array} chances
 * @param {number[]} outcomes
 * @returns {Ending}
 */
export function ending(rules, chances, outcomes) {
  const possible = outcomes.filter((outcome) => chances[outcome] > 0);
  const points = possible.map((outcome) => rules.outcomes[outcome].points);
  const chance = sum(possible.map((outcome) => chances[outcome]));
  return {
    box: points.some(Boolean) ? rules.boxes[rules.outcomes[possible[0]].box].id : null,
    fewest: Math.min(...points),
    most: Math.max(...points),
    points: sum(possible.map((outcome, n) => chances[outcome] * points[n])) / chance,
    chance: Math.min(chance, 1),
  };
}
