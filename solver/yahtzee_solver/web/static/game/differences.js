/**
 * The parts of the difference between two moves, which add up to what the worse one loses. A move
 * is given by the chances of its outcomes. This is the twin of `advice/reasons/differences.py`.
 */

/** @import { Counter } from "../engine/pack.js" */
/** @import { Rules } from "../engine/rules.js" */
/** @import { Worths } from "./worths.js" */

/** A part of this size is mere rounding. */
const NOTHING = 1e-11;

/**
 * @typedef {"turn" | "boxes" | "bonus" | "flag" | "spare" | "lives" | "goal" | "setback" | "card"} Kind
 *
 * @typedef {object} Trade The box that matters most among those that are left open unequally often.
 * @property {string} box
 * @property {string} instead The box that is most often filled in its place.
 * @property {number} margin How much more than that one it brings later, apart from any bonus.
 * @property {number} bestFills The chance that the better move fills it in this turn.
 * @property {number} otherFills
 *
 * @typedef {object} Part One respect in which two moves differ.
 * @property {Kind} kind
 * @property {number} size What the better move gains by it. Below 0, it loses.
 * @property {string} [name] That of the bonus or the flag, or the box of the goal.
 * @property {Trade} [trade]
 */

/**
 * The difference in the mean. An outcome is worth what its box pays, what each bonus adds now and
 * later, and the boxes that it leaves. Those are valued with neutral counters, which then take
 * their true values one by one.
 * @param {Worths} worths
 * @param {Float64Array} best
 * @param {Float64Array} other
 */
export function meanParts(worths, best, other) {
  const { rules, position, scale } = worths;
  const flags = rules.flags(position);
  const neutral = worths.neutralCounters();
  const boxWorths = new Map([...neutral].map(([box, at]) => [box, -worths.afterFilling(box, at)]));
  /** @type {Map<string, Part>} */
  const parts = new Map();
  const add = (/** @type {Omit<Part, "size">} */ source, /** @type {number} */ size) => {
    const key = `${source.kind} ${source.name}`;
    parts.set(key, { ...source, size: size + (parts.get(key)?.size ?? 0) });
  };

  rules.outcomes.forEach(({ box, pays, bonuses }, outcome) => {
    const weight = rules.sign * (best[outcome] - other[outcome]);
    if (!weight) return;
    const ofBonuses = bonuses.map((byFlags) => byFlags[flags]);
    const ofBox = ofBonuses.reduce((rest, paid) => rest - paid, pays[flags]);
    add({ kind: "turn" }, weight * scale * ofBox);
    rules.bonuses.forEach(({ name }, n) => {
      add({ kind: "bonus", name }, weight * scale * ofBonuses[n]);
    });
    const counters = [...(neutral.get(box) ?? [])];
    const trueCounters = rules.after(position, outcome).counters;
    let left = worths.afterFilling(box, counters);
    rules.counters.forEach((counter, n) => {
      counters[n] = trueCounters[n];
      const nowLeft = worths.afterFilling(box, counters);
      add(sourceOf(rules, counter, n), weight * (nowLeft - left));
      left = nowLeft;
    });
  });
  return largestFirst([...parts.values(), boxesPart(rules, boxWorths, best, other)]);
}

/**
 * The part that a counter belongs to. A flag or a limit goes with its bonus.
 * @param {Rules} rules
 * @param {Counter} counter
 * @param {number} n Its number.
 * @returns {Omit<Part, "size">}
 */
function sourceOf(rules, { role, name }, n) {
  if (role === "bank") return { kind: "spare" };
  if (role === "lives") return { kind: "lives" };
  const bonus = rules.bonuses.find((each) => each.name === name || each.counter === n);
  if (bonus) return { kind: "bonus", name: bonus.name };
  return { kind: role === "bonus" ? "bonus" : "flag", name };
}

/**
 * @param {Rules} rules
 * @param {Map<number, number>} boxWorths By open box.
 * @param {Float64Array} best
 * @param {Float64Array} other
 * @returns {Part}
 */
function boxesPart(rules, boxWorths, best, other) {
  const all = [...boxWorths].map(([box, worth]) => ({
    id: rules.boxes[box].id,
    worth,
    bestFills: sum(rules.ofBox[box].map((outcome) => best[outcome])),
    otherFills: sum(rules.ofBox[box].map((outcome) => other[outcome])),
  }));
  const boxes = all.filter(({ bestFills, otherFills }) => bestFills + otherFills > 0);
  const gain = sum(boxes.map((each) => each.worth * (each.otherFills - each.bestFills)));
  const spared = boxes.map((each) => Math.sign(gain) * (each.otherFills - each.bestFills));
  // Only differences between the boxes' worths have a meaning, so they count from the least.
  const least = Math.min(...boxes.map(({ worth }) => worth));
  const box = boxes[firstHighest(boxes.map(({ worth }, n) => (worth - least) * spared[n]))];
  const instead = boxes[firstHighest(spared.map((each) => -each))];
  const trade = {
    box: box.id,
    instead: instead.id,
    margin: box.worth - instead.worth,
    bestFills: box.bestFills,
    otherFills: box.otherFills,
  };
  return { kind: "boxes", size: rules.sign * gain, trade };
}

/**
 * The difference by any aim. The outcomes above a yardstick count by their box, as goals, and those
 * below it together, as setbacks.
 * @param {Rules} rules
 * @param {Float64Array} gains By outcome: how much better it is than the yardstick.
 * @param {Float64Array} best
 * @param {Float64Array} other
 */
export function endingParts(rules, gains, best, other) {
  /** @type {Part[]} */
  const goals = rules.boxes.map(({ id }) => ({ kind: "goal", size: 0, name: id }));
  /** @type {Part} */
  const setback = { kind: "setback", size: 0 };
  rules.outcomes.forEach(({ box }, outcome) => {
    const part = gains[outcome] > 0 ? goals[box] : setback;
    part.size += (best[outcome] - other[outcome]) * gains[outcome];
  });
  return largestFirst([...goals, setback]);
}

/** @param {Part[]} parts */
function largestFirst(parts) {
  return parts.filter(({ size }) => Math.abs(size) > NOTHING).sort((a, b) => b.size - a.size);
}

/** @param {number[]} numbers */
function firstHighest(numbers) {
  const highest = Math.max(...numbers);
  return numbers.findIndex((number) => number >= highest - NOTHING);
}

/** @param {number[]} numbers */
export function sum(numbers) {
  return numbers.reduce((total, number) => total + number, 0);
}
