/**
 * A position as far as somebody has entered it. It names boxes by their ids and counters by their
 * names, and keeps what is not needed now, so that another aim or another game loses nothing.
 */

/** @import { Counter } from "../engine/pack.js" */
/** @import { Rules } from "../engine/rules.js" */
/** @import { Game, Seat } from "./game.js" */
/** @import { Card } from "./replay.js" */
/** @import { Start } from "./starts.js" */

import { checkInStep } from "../engine/rivals.js";
import { hasBit } from "../engine/rules.js";
import { takenUp } from "./edits.js";
import { newGame } from "./game.js";
import { GameError } from "./refusals.js";
import { replay } from "./replay.js";
import { addDice } from "./turns.js";

/**
 * @typedef {object} CardSketch
 * @property {Record<string, number | null>} boxes The filled ones, with their points if known.
 * @property {Record<string, number | undefined>} counters
 * @property {Record<string, number | undefined>} bonuses What those of single turns have paid.
 * @property {number} [total]
 *
 * @typedef {object} Sketch
 * @property {string} rules
 * @property {Game["aim"]} aim
 * @property {number} [target]
 * @property {CardSketch[]} cards The player's, then the rivals', who count only for the win.
 * @property {number[]} dice As many as have been given.
 * @property {number} roll
 */

/** @type {CardSketch} */
export const EMPTY_CARD = { boxes: {}, counters: {}, bonuses: {} };

/**
 * The game that goes on from a position. One that no game reaches is refused.
 * @param {Rules} rules
 * @param {Sketch} sketch
 * @param {(seat: number) => string} nameOf
 */
export function gameOf(rules, sketch, nameOf) {
  const cards = sketch.aim === "win" ? sketch.cards : sketch.cards.slice(0, 1);
  /** @type {Seat[]} */
  const seats = cards.map((card, seat) => ({
    name: nameOf(seat),
    help: seat ? "scored" : "advised",
    ...startOf(rules, card),
  }));
  const { aim, target, dice, roll } = sketch;
  const game = newGame({ rules: sketch.rules, seats, aim, target, fromPosition: true });
  const standing = replay(rules, game);
  checkCards(rules, game, standing.cards);
  const { position } = standing.cards[0];
  if (rules.isOver(position) || (!dice.length && roll === 1)) return game;
  const rolls = rules.rollsAt(position);
  if (roll > rolls) throw new GameError("refusal.rollOfPosition", { roll, rolls });
  const turn = addDice(rules, { seat: 0, rolls: [], holds: [] }, dice);
  return { ...game, turns: [takenUp(rules, turn, roll - 1)] };
}

/**
 * A chance needs every total, and rivals who are in the same round.
 * @param {Rules} rules
 * @param {Game} game
 * @param {Card[]} cards
 */
function checkCards(rules, { aim, seats }, cards) {
  if (aim === "mean") return;
  const [own, ...rivals] = cards.map(({ position }) => position);
  if (!rules.isOver(own)) checkInStep(rules, own, rivals);
  const lacking = cards.findIndex(({ hasTotal }) => !hasTotal);
  if (lacking >= 0) throw new GameError("refusal.aimNeedsTotal", { name: seats[lacking].name });
}

/**
 * The starting card that a sketch stands for: whole if every box has its points, else short.
 * @param {Rules} rules
 * @param {CardSketch} sketch
 * @returns {Start}
 */
export function startOf(rules, sketch) {
  const filled = filledMask(rules, sketch);
  const spare = sketch.counters[rules.counters[rules.bank]?.name];
  if (!filled) return spare === undefined ? {} : { spare };
  const { total } = sketch;
  const ids = rules.boxes.map(({ id }) => id);
  const known = ids.filter((id) => typeof sketch.boxes[id] === "number");
  const card = Object.fromEntries(known.map((id) => [id, Number(sketch.boxes[id])]));
  if (isWhole(rules, sketch)) {
    for (const { name } of rules.bonuses) {
      if (sketch.bonuses[name]) card[`${name}_bonus`] = sketch.bonuses[name];
    }
    return { card, total, spare };
  }
  const open = ids.filter((_, box) => !hasBit(filled, box));
  if (!open.length) return { open, total };
  const stated = askedCounters(rules, sketch).filter(({ role }) => role !== "bank");
  const counters = Object.fromEntries(stated.map(({ name }) => [name, sketch.counters[name]]));
  return { open, card: known.length ? card : undefined, counters, total, spare };
}

/**
 * @param {Rules} rules
 * @param {Start} start
 * @returns {CardSketch}
 */
export function sketchOfStart(rules, { card = {}, open, counters, total, spare }) {
  const filled = rules.boxes.filter(({ id }) => (open ? !open.includes(id) : id in card));
  const bank = rules.counters[rules.bank];
  return {
    boxes: Object.fromEntries(filled.map(({ id }) => [id, card[id] ?? null])),
    counters: { ...counters, ...(bank && { [bank.name]: spare ?? counters?.[bank.name] }) },
    bonuses: Object.fromEntries(rules.bonuses.map(({ name }) => [name, card[`${name}_bonus`]])),
    total,
  };
}

/**
 * A card as it stands, in the short form. One whose game has ended early counts as full.
 * @param {Rules} rules
 * @param {Card} card
 * @returns {CardSketch}
 */
export function sketchOfCard(rules, { position, sums, hasTotal }) {
  const isOver = rules.isOver(position);
  const filled = rules.boxes.filter((_, box) => isOver || hasBit(position.filled, box));
  const values = rules.counters.map(({ name, role }, n) => [
    name,
    role === "bonus" ? sums[n] : position.counters[n],
  ]);
  return {
    boxes: Object.fromEntries(filled.map(({ id }) => [id, null])),
    counters: Object.fromEntries(values),
    bonuses: {},
    total: hasTotal ? position.total : undefined,
  };
}

/**
 * @param {Rules} rules
 * @param {CardSketch} sketch
 */
export function filledMask({ boxes }, sketch) {
  return boxes.reduce((mask, { id }, box) => (id in sketch.boxes ? mask | (1 << box) : mask), 0);
}

/**
 * Whether every filled box has its points.
 * @param {Rules} rules
 * @param {CardSketch} sketch
 */
export function isWhole({ boxes }, sketch) {
  return boxes.every(({ id }) => sketch.boxes[id] !== null);
}

/**
 * The counters that a card may have moved, and that its boxes do not show.
 * @param {Rules} rules
 * @param {CardSketch} sketch
 * @returns {Counter[]}
 */
export function askedCounters(rules, sketch) {
  if (filledMask(rules, sketch) === rules.fullCard) return [];
  const isUnknown = (/** @type {number} */ box) => sketch.boxes[rules.boxes[box].id] === null;
  return rules.counters.filter(({ role, boxes, goal }) => {
    if (role === "bank") return true;
    const endsAtFirstZero = role === "lives" && goal === 1;
    return !endsAtFirstZero && rules.boxesOf(boxes).some(isUnknown);
  });
}
