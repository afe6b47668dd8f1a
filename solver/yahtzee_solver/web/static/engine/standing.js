/**
 * A card's counters and total, from its boxes and what else it lists. What the boxes leave open is
 * narrowed by the entries and then by the total. This is the twin of `io/cards/standing.py`.
 */

/** @import { History, Span } from "./history.js" */
/** @import { Rules } from "./rules.js" */
/** @import { Listed, Option } from "./turn-bonuses.js" */

import { quote, YahtzeeError } from "./errors.js";
import { addTo, holds, isExact } from "./history.js";
import { timesEarned } from "./turn-bonuses.js";
import { distinct } from "./ways.js";

/** A total is tried against at most so many ways to settle the doubts. */
const MOST_READINGS = 4096;

/**
 * @typedef {object} Entries What a card lists beside its boxes.
 * @property {Listed[]} bonuses By bonus of single turns.
 * @property {number[]} counts By counter.
 * @property {number[]} tierPoints By counter.
 * @property {number} [total]
 *
 * @typedef {object} Doubt A bonus or a counter, and what each of its possible values has paid.
 * @property {number | null} bonus
 * @property {number | null} counter
 * @property {Option[]} options
 *
 * @typedef {object} Standing
 * @property {number[]} counters
 * @property {number} total NaN if the card leaves it open.
 * @property {number[]} times By bonus: how often it has been paid, at the least.
 * @property {YahtzeeError} [question] The entry that would settle an open total.
 */

/**
 * Throws if the entries disagree, or if the rest of the game depends on one that is missing.
 * @param {Rules} rules
 * @param {History} history
 * @param {Entries} entries
 * @returns {Standing}
 */
export function settle(rules, history, entries) {
  /** @type {Doubt[]} */
  let doubts = [];
  const counted = [];
  const unearned = [];
  for (let bonus = 0; bonus < rules.bonuses.length; bonus++) {
    const { options, isApart } = timesEarned(rules, history, bonus, entries.bonuses[bonus]);
    doubts.push({ bonus, counter: rules.bonuses[bonus].counter, options });
    if (!isApart) counted.push(bonus);
    if (options.length === 1 && !options[0].value) unearned.push(bonus);
  }
  for (let counter = 0; counter < rules.counters.length; counter++) {
    const { role } = rules.counters[counter];
    if (role === "limit" || role === "bank") continue;
    doubts.push({ bonus: null, counter, options: optionsOf(rules, history, counter, entries) });
  }

  const boxesPay = history.pay(counted, unearned);
  if (entries.total !== undefined) doubts = fittingTotal(rules, boxesPay, doubts, entries.total);
  const counters = rules.start.counters.slice();
  const times = [];
  for (const doubt of doubts) {
    const { bonus, counter, options } = doubt;
    if (bonus !== null) times[bonus] = options[0].value;
    if (counter === null) continue;
    counters[counter] = options[0].value;
    if (options.length > 1 && history.matters(counter, valuesOf(doubt))) throw ask(rules, doubt);
  }
  if (entries.total !== undefined) return { counters, total: entries.total, times };
  const span = wholeSpan(boxesPay, doubts);
  if (isExact(span)) return { counters, total: span.low, times };
  return { counters, total: NaN, times, question: askForTotal(rules, boxesPay, doubts) };
}

/**
 * What a counter can stand at, given its count or its bonus if they are listed.
 * @param {Rules} rules
 * @param {History} history
 * @param {number} counter
 * @param {Entries} entries
 */
function optionsOf(rules, history, counter, { counts, tierPoints }) {
  const { name, goal, tiers } = rules.counters[counter];
  let values = history.sums(counter).map((sum) => Math.min(sum, goal));
  if (values.length > 1) values = distinct(values);
  const count = counts[counter];
  if (count !== undefined) {
    values = values.filter((value) => value === Math.min(count, goal));
    const problem = { counter: quote(name), value: count };
    if (!values.length) throw new YahtzeeError("refusal.impossibleCounter", problem);
  }
  const points = tierPoints[counter];
  if (points !== undefined && tiers.some((tier) => tier.points)) {
    const written = (/** @type {number} */ value) =>
      tiers.reduce((sum, tier) => (value >= tier.reach ? sum + (tier.points ?? 0) : sum), 0);
    values = values.filter((value) => written(value) === points);
    const problem = { points, bonus: quote(`${name}_bonus`) };
    if (!values.length) throw new YahtzeeError("refusal.impossibleBonus", problem);
  }
  return values.map((value) => ({ value, pay: history.tiersPay(counter, value) }));
}

/**
 * The doubts with only those values that can go into a given total.
 * @param {Rules} rules
 * @param {Span} boxesPay
 * @param {Doubt[]} doubts
 * @param {number} given
 */
function fittingTotal(rules, boxesPay, doubts, given) {
  /** @type {Option[][]} */
  let readings = [[]];
  for (const doubt of doubts) {
    if (readings.length * doubt.options.length > MOST_READINGS) throw ask(rules, doubt);
    readings = readings.flatMap((reading) => doubt.options.map((option) => [...reading, option]));
  }
  const fitting = readings.filter((reading) => {
    const pay = reading.reduce((sum, option) => addTo(sum, option.pay), { ...boxesPay });
    return holds(pay, given);
  });
  if (!fitting.length) throw wrongTotal(wholeSpan(boxesPay, doubts), given);
  return doubts.map((doubt, n) => {
    const options = doubt.options.filter((option) => fitting.some((each) => each[n] === option));
    return { ...doubt, options };
  });
}

/**
 * @param {Span} boxesPay
 * @param {Doubt[]} doubts
 */
function wholeSpan(boxesPay, doubts) {
  const span = { low: boxesPay.low, high: boxesPay.high };
  for (const { options } of doubts) {
    let low = Infinity;
    let high = -Infinity;
    for (const { pay } of options) {
      low = Math.min(low, pay.low);
      high = Math.max(high, pay.high);
    }
    addTo(span, { low, high });
  }
  return span;
}

/**
 * The question for a bonus that stands on cards, if such bonuses are all that leaves a total open.
 * @param {Rules} rules
 * @param {Span} boxesPay
 * @param {Doubt[]} doubts
 */
function askForTotal(rules, boxesPay, doubts) {
  const pays = doubts.flatMap(({ options }) => options.map(({ pay }) => pay));
  if (![boxesPay, ...pays].every(isExact)) return undefined;
  const unsettled = doubts.filter((doubt) => !isExact(wholeSpan({ low: 0, high: 0 }, [doubt])));
  const standsOnCards = (/** @type {Doubt} */ { bonus, counter }) =>
    bonus === null
      ? rules.counters[Number(counter)].tiers.some(({ points }) => points)
      : rules.bonuses[bonus].points;
  return unsettled.every(standsOnCards) ? ask(rules, unsettled[0]) : undefined;
}

/**
 * @param {Rules} rules
 * @param {Doubt} doubt
 */
function ask(rules, doubt) {
  const values = valuesOf(doubt);
  if (doubt.bonus === null) {
    const entry = `${rules.counters[Number(doubt.counter)].name}_count`;
    return new YahtzeeError("refusal.entryNeeded", { entry, values });
  }
  const { name, points } = rules.bonuses[doubt.bonus];
  if (!points) return new YahtzeeError("refusal.entryNeeded", { entry: `${name}_count`, values });
  const weights = distinct(rules.boxes.map(({ weight = 1 }) => weight));
  if (weights.length > 1)
    return new YahtzeeError("refusal.columnsNeeded", { entry: `${name}_bonus` });
  const written = values.map((times) => times * points * weights[0]);
  return new YahtzeeError("refusal.entryNeeded", { entry: `${name}_bonus`, values: written });
}

/** @param {Doubt} doubt */
function valuesOf({ options }) {
  return options.map(({ value }) => value);
}

/**
 * The refusal of a total that a card rules out.
 * @param {Span} span
 * @param {number} given
 */
export function wrongTotal(span, given) {
  if (isExact(span)) return new YahtzeeError("refusal.otherTotal", { given, total: span.low });
  return new YahtzeeError("refusal.totalOutOfRange", { given, ...span });
}
