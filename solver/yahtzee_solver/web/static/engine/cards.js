/** From what is written on a card to a position. */

/** @import { Position, Rules } from "./rules.js" */

import { isWhole, quote, YahtzeeError } from "./errors.js";

/**
 * The position of a card. Its `total` takes each box to have been filled in the plainest way.
 * @param {Rules} rules
 * @param {Record<string, number>} card Card points by box id, and any bonus as `NAME_bonus`.
 * @param {number} [spare] The spare rolls in hand. By default, those of a new game.
 * @returns {Position}
 */
export function readCard(rules, card, spare) {
  if (card === null || typeof card !== "object" || Array.isArray(card)) {
    throw new YahtzeeError(`${quote(card)} is not a card. Write it like { ones: 3, fours: 12 }.`);
  }
  let position = rules.start;
  for (const [name, points] of Object.entries(card)) {
    if (points === null) continue;
    const isBonus = name.endsWith("_bonus") && !rules.boxes.some(({ id }) => id === name);
    if (isBonus) position = addBonus(rules, position, name, points);
    else position = addBox(rules, position, findBox(rules, name), points);
  }
  return spare === undefined ? position : withSpare(rules, position, spare);
}

/**
 * The box that a name stands for, or -1. Case, accents, spaces and punctuation do not count.
 * @param {Rules} rules
 * @param {string} name
 */
export function boxNamed({ boxes }, name) {
  const byId = boxes.findIndex(({ id }) => id === name);
  if (byId >= 0) return byId;
  const plain = String(name)
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, "");
  return boxes.findIndex(({ names }) => names.includes(plain));
}

/**
 * The same, for a name that must be a box.
 * @param {Rules} rules
 * @param {string} name
 */
export function findBox(rules, name) {
  const box = boxNamed(rules, name);
  if (box >= 0) return box;
  const ids = rules.boxes.map(({ id }) => id).join(", ");
  throw new YahtzeeError(`There is no box ${quote(name)}. Choose from: ${ids}.`);
}

/**
 * @param {Rules} rules
 * @param {Position} position
 * @param {number} spare
 * @returns {Position}
 */
function withSpare(rules, position, spare) {
  const most = rules.counters[rules.bank]?.goal ?? 0;
  if (!isWhole(spare, 0, most)) {
    throw new YahtzeeError(
      `A player of this game has 0 to ${most} spare rolls, not ${quote(spare)}.`,
    );
  }
  const counters = position.counters.map((value, n) => (n === rules.bank ? spare : value));
  return { ...position, counters };
}

/**
 * How a zero by choice moves the counters.
 * @param {Rules} rules
 * @param {number} box
 */
export function zeroSteps(rules, box) {
  return rules.counters.map(({ tally, boxes }) => (tally === "zeros" ? (boxes >> box) & 1 : 0));
}

/**
 * @param {Rules} rules
 * @param {Position} position
 * @param {number} box
 * @param {number} points
 */
function addBox(rules, position, box, points) {
  const { title } = rules.boxes[box];
  if ((position.filled >> box) & 1) throw new YahtzeeError(`${title} is on the card twice.`);
  const all = rules.ofBox[box].map((outcome) => rules.outcomes[outcome]);
  const ways = all.filter((outcome) => outcome.points === points);
  if (!ways.length) {
    if (points === 0 && rules.zeroByChoice)
      return rules.write(position, box, zeroSteps(rules, box), 0);
    const scores = [...new Set(all.map((outcome) => outcome.points))].sort((a, b) => a - b);
    throw new YahtzeeError(
      `No roll gives ${quote(points)} in ${title}. Its possible scores are ${scores.join(", ")}.`,
    );
  }
  const steps = rules.counters.map(({ name, role, tally }, n) => {
    if (role === "bank" || role === "limit") return 0;
    if (ways.every((way) => way.steps[n] === ways[0].steps[n])) return ways[0].steps[n];
    throw new YahtzeeError(`${title} does not show how many ${tally} count for “${name}”.`);
  });
  const plainest = ways.find((way) => !way.all_alike) ?? ways[0];
  const bonuses = plainest.bonuses.reduce((sum, pays) => sum + pays[0], 0);
  return rules.write(position, box, steps, plainest.pays[0] - bonuses);
}

/**
 * A running total's bonus follows from the boxes, so only a turn's bonus adds anything.
 * @param {Rules} rules
 * @param {Position} position
 * @param {string} name
 * @param {number} points
 * @returns {Position}
 */
function addBonus(rules, position, name, points) {
  if (rules.counters.some((each) => each.tiers.length && `${each.name}_bonus` === name)) {
    return position;
  }
  const bonus = rules.bonuses.find((each) => `${each.name}_bonus` === name);
  if (!bonus) throw new YahtzeeError(`${rules.title} has no bonus ${quote(name)}.`);
  const times = points && points / bonus.points;
  if (!isWhole(times, 0, rules.boxes.length)) {
    throw new YahtzeeError(
      `${name} is paid ${bonus.points} at a time, so it is not ${quote(points)}.`,
    );
  }
  const counters = position.counters.map((value, n) => (n === bonus.counter ? times : value));
  return { ...position, counters, total: position.total + points };
}
