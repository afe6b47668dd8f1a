/** One player's game, split into what was expected, luck and mistakes, as `yahtzee review` does. */

/** @import { Option } from "../engine/adviser.js" */
/** @import { Position } from "../engine/rules.js" */
/** @import { Table } from "../engine/table.js" */
/** @import { Card, Standing } from "./replay.js" */
/** @import { Move } from "./turns.js" */

import { Adviser } from "../engine/adviser.js";

/** The share of a new game's value that a costly move loses: 1.27 points in the standard game. */
const COSTLY = 0.005;

/**
 * @typedef {object} Decision Dice on the table, and the card that they are for.
 * @property {Card} card
 * @property {number[]} dice
 * @property {number} roll
 *
 * @typedef {object} Grade
 * @property {number} turn
 * @property {number} luck
 * @property {number} loss
 * @property {Move & { points?: number }} [move]
 * @property {Option} best
 * @property {Position[]} opponents As they stood, in the order of play.
 *
 * @typedef {Decision & Grade} Step
 *
 * @typedef {object} Review Where highest wins, score = expected + luck - mistakes + unseen.
 * @property {number} score With the value still to come, if the game is not over.
 * @property {number} expected
 * @property {number} luck
 * @property {number} mistakes
 * @property {number} unseen What turns without dice gained, by luck and mistakes together.
 * @property {Step[]} steps
 * @property {{ time: number, expected: number, step?: Step }[]} course Time counts in turns.
 */

/**
 * The loss from which a move counts as costly.
 * @param {Table} table
 */
export function costlyLoss(table) {
  return COSTLY * Math.max(1, Math.abs(table.value(table.rules.start)));
}

/**
 * The expected final score moves twice a roll: the dice move it by luck, and the move that follows
 * takes off what it loses.
 * @param {Table} table
 * @param {Standing} standing
 * @param {number} seat
 * @returns {Review}
 */
export function review(table, { played, cards }, seat) {
  const { sign } = table.rules;
  const outlook = (/** @type {Card} */ { position }) => position.total + table.value(position);
  const own = played.filter(({ turn }) => turn.seat === seat);
  const first = own[0]?.before ?? cards[seat];
  const turnsPlayed = (/** @type {Card} */ card) => card.entries.filter(Boolean).length;
  let [now, unseen] = [outlook(first), 0];
  /** @type {Step[]} */
  const steps = [];
  /** @type {Review["course"]} */
  const course = [{ time: turnsPlayed(first), expected: now }];
  for (const { turn, index, before, after } of own) {
    const [number, { total }] = [turnsPlayed(before) + 1, before.position];
    if (!turn.rolls.length) {
      unseen += sign * (outlook(after) - now);
      now = outlook(after);
      if (turn.box) course.push({ time: number, expected: now });
      continue;
    }
    const adviser = new Adviser(table, before.position);
    const stood = cards.map(
      (last, n) =>
        (played.slice(index).find((each) => each.turn.seat === n)?.before ?? last).position,
    );
    const opponents = [...stood.slice(seat + 1), ...stood.slice(0, seat)];
    const points = after.entries.find((entry) => entry?.index === index)?.points;
    turn.rolls.forEach((dice, earlier) => {
      const [roll, kept] = [earlier + 1, turn.holds.at(earlier)];
      const [best] = adviser.options(dice, roll);
      const move = kept ? { dice: kept } : turn.box ? { box: turn.box, points } : undefined;
      const luck = sign * (total + best.value - now);
      if (kept) now = total + adviser.holdValue(kept, roll);
      else now = move ? outlook(after) : total + best.value;
      const gap = sign * (total + best.value - now);
      const loss = Math.abs(gap) > table.step ? gap : 0;
      const step = { card: before, dice, roll, turn: number, luck, loss, move, best, opponents };
      steps.push(step);
      course.push({ time: number - 1 + roll / turn.rolls.length, expected: now, step });
    });
  }
  const sum = (/** @type {"luck" | "loss"} */ key) =>
    steps.reduce((all, step) => all + step[key], 0);
  const [luck, mistakes] = [sum("luck"), sum("loss")];
  return { score: now, expected: outlook(first), luck, mistakes, unseen, steps, course };
}
