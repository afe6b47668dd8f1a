/** How often a card has earned a bonus. This is the twin of `io/cards/turn_bonuses.py`. */

/** @import { History, Span } from "./history.js" */
/** @import { Rules } from "./rules.js" */

import { quote, YahtzeeError } from "./errors.js";
import { addTo, holds } from "./history.js";
import { waysByPoints } from "./ways.js";

/**
 * @typedef {{ value: number, pay: Span }} Option A number of times or a counter's value, and its pay.
 *
 * @typedef {object} Listed What a card lists for one bonus.
 * @property {Span} times
 * @property {number} [points] Its card points, times their columns' weights.
 * @property {string} entry Its name on the card.
 * @property {number} written
 *
 * @typedef {object} Earned
 * @property {Option[]} options How often it may have been paid.
 * @property {boolean} isApart False if the boxes prove each time, so that their pay has it in it.
 */

const NOTHING = { low: 0, high: 0 };
/** @type {Earned} */
const NEVER = { options: [{ value: 0, pay: NOTHING }], isApart: true };

/**
 * What the boxes prove about a bonus, narrowed by what the card lists.
 * @param {Rules} rules
 * @param {History} history
 * @param {number} bonus
 * @param {Listed} [listed]
 * @returns {Earned}
 */
export function timesEarned(rules, history, bonus, listed) {
  const { name, counter, is_yahtzee: isUsual = name === "yahtzee" } = rules.bonuses[bonus];
  const { low, high } = history.times(bonus);
  if (!listed?.written && (isUsual ? !low : !high)) return NEVER;
  if (listed?.points && !rates(rules, bonus).length) return NEVER; // It is switched off.

  const limit = counter === null ? rules.boxes.length : rules.counters[counter].goal;
  const points = listed?.points;
  const isTrusted = isUsual && points !== undefined;
  const turns = turnsThatEarn(rules, history, bonus);
  /** @type {Option[]} */
  const options = [];
  // People list Yahtzee bonuses without the boxes that took the dice, so only the room is checked.
  const most = isTrusted ? limit : Math.min(high, limit);
  for (let value = Math.min(low, limit); value <= most; value++) {
    if (listed && !holds(listed.times, value)) continue;
    if (isTrusted) {
      if (points > room(rules, history, bonus)) continue;
      options.push({ value, pay: payFor(rules, history, bonus, points) });
    } else if (points === undefined) {
      options.push({ value, pay: sumOf(turns, "pay", value) });
    } else if (holds(sumOf(turns, "points", value), points)) {
      const pay = overlap(sumOf(turns, "pay", value), payFor(rules, history, bonus, points));
      options.push({ value, pay });
    }
  }
  if (listed && !options.length) {
    const values = { points: listed.written, bonus: quote(listed.entry) };
    throw new YahtzeeError("refusal.impossibleBonus", values);
  }
  const isProved = low === high && counter === null && !isTrusted;
  if (isProved) return { options: [{ value: low, pay: NOTHING }], isApart: false };
  return { options, isApart: true };
}

/**
 * @typedef {{ isSure: boolean, pay: Span, points: Span }} Turn One that can have earned a bonus.
 *   Under a limit, none is sure to have been paid.
 */

/**
 * @param {Rules} rules
 * @param {History} history
 * @param {number} bonus
 * @returns {Turn[]}
 */
function turnsThatEarn(rules, history, bonus) {
  const turns = [];
  for (const box of history.boxes) {
    const ways = history.waysOf(box);
    const pays = ways.filter((way) => way.earns[bonus]).map((way) => way.bonusPays[bonus]);
    if (!pays.length) continue;
    const points = rules.bonuses[bonus].points * weightOf(rules, box);
    turns.push({
      isSure: pays.length === ways.length && rules.bonuses[bonus].counter === null,
      pay: history.weighted(Math.min(...pays), Math.max(...pays)),
      points: { low: points, high: points },
    });
  }
  return turns;
}

/**
 * The sum over so many of the turns, among which are all the sure ones.
 * @param {Turn[]} turns
 * @param {"pay" | "points"} what
 * @param {number} times
 */
function sumOf(turns, what, times) {
  const sum = { low: 0, high: 0 };
  const others = [];
  for (const turn of turns) {
    if (turn.isSure) addTo(sum, turn[what]);
    else others.push(turn[what]);
  }
  const lowest = others.map(({ low }) => low).sort((a, b) => a - b);
  const highest = others.map(({ high }) => high).sort((a, b) => b - a);
  const more = times - (turns.length - others.length);
  for (let n = 0; n < more; n++) addTo(sum, { low: lowest[n], high: highest[n] });
  return sum;
}

/**
 * What so many weighted card points of a bonus can have paid.
 * @param {Rules} rules
 * @param {History} history
 * @param {number} bonus
 * @param {number} points
 */
function payFor(rules, history, bonus, points) {
  const pays = rates(rules, bonus).map((rate) => rate * points);
  const mayCancel = pays.length > 1 && rules.boxes.some((_, box) => weightOf(rules, box) < 0);
  if (mayCancel) return { low: -Infinity, high: Infinity };
  return pays.length ? history.weighted(Math.min(...pays), Math.max(...pays)) : NOTHING;
}

/** @type {WeakMap<Rules, number[][]>} By bonus. */
const knownRates = new WeakMap();

/**
 * All that one weighted card point of a bonus can pay.
 * @param {Rules} rules
 * @param {number} bonus
 */
function rates(rules, bonus) {
  const known = knownRates.get(rules) ?? [];
  knownRates.set(rules, known);
  if (known[bonus]) return known[bonus];
  /** @type {Set<number>} */
  const found = new Set();
  for (const box of rules.boxes.keys()) {
    const written = rules.bonuses[bonus].points * weightOf(rules, box);
    for (const way of [...waysByPoints(rules, box).values()].flat()) {
      if (written && way.earns[bonus]) found.add(way.bonusPays[bonus] / written);
    }
  }
  return (known[bonus] = [...found]);
}

/**
 * The most weighted card points of a bonus for which the card has filled boxes.
 * @param {Rules} rules
 * @param {History} history
 * @param {number} bonus
 */
function room(rules, history, bonus) {
  const { points, needs } = rules.bonuses[bonus];
  if (!needs) return Infinity; // A pack of version 1 does not say.
  if (needs.filled & ~history.filled || needs.made & ~history.mayBeMade) return 0;
  const boxes = rules.boxesOf(needs.one_of & history.filled);
  return points * boxes.reduce((sum, box) => sum + Math.max(0, weightOf(rules, box)), 0);
}

/**
 * What the column of a box is multiplied by.
 * @param {Rules} rules
 * @param {number} box
 */
export function weightOf(rules, box) {
  return rules.boxes[box].weight ?? 1;
}

/**
 * @param {Span} first
 * @param {Span} second
 */
function overlap(first, second) {
  return { low: Math.max(first.low, second.low), high: Math.min(first.high, second.high) };
}
