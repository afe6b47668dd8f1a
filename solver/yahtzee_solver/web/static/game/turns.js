/** The steps of one turn: rolling, holding and scoring. Each returns a new turn. */

/** @import { Option } from "../engine/adviser.js" */
/** @import { Rules } from "../engine/rules.js" */
/** @import { TurnLog } from "./game.js" */

import { GameError } from "./refusals.js";

/**
 * Whether a turn has its result: a box, points alone, or a final total.
 * @param {Omit<TurnLog, "seat">} turn
 */
export function isFinished({ box, paid, total }) {
  return box !== undefined || paid !== undefined || total !== undefined;
}

/**
 * The dice on which the player must decide, or nothing while a roll is awaited.
 * @param {TurnLog} turn
 */
export function lyingDice({ rolls, holds }) {
  return rolls.length > holds.length ? rolls.at(-1) : undefined;
}

/**
 * Add some dice to the awaited roll. The last one completes it.
 * @param {Rules} rules
 * @param {TurnLog} turn
 * @param {number[]} dice
 * @returns {TurnLog}
 */
export function addDice(rules, { seat, rolls, holds, unseen, typed = [] }, dice) {
  const all = [...(holds.at(-1) ?? []), ...typed, ...dice];
  if (all.length < rules.hands.number)
    return { seat, rolls, holds, unseen, typed: [...typed, ...dice] };
  return { seat, rolls: [...rolls, sorted(all)], holds, unseen };
}

/**
 * Complete the awaited roll with the page's dice. They depend only on the seed and the moment.
 * @param {Rules} rules
 * @param {TurnLog} turn
 * @param {number} seed
 * @param {number} index The turn's place in the game.
 */
export function rollDice(rules, turn, seed, index) {
  const { number, sides } = rules.hands;
  const count = number - (turn.holds.at(-1)?.length ?? 0) - (turn.typed?.length ?? 0);
  const dice = Array.from({ length: count }, (_, die) =>
    Math.floor(random(seed, index, turn.rolls.length, die) * sides + 1),
  );
  return addDice(rules, turn, dice);
}

/**
 * A number from 0 up to 1 that is a hash of some whole numbers, by MurmurHash3's finaliser.
 * @param {...number} keys
 */
export function random(...keys) {
  let hash = 0;
  for (const key of keys) {
    hash = (hash ^ key) + 0x9e3779b9;
    hash = Math.imul(hash ^ (hash >>> 16), 0x85ebca6b);
    hash = Math.imul(hash ^ (hash >>> 13), 0xc2b2ae35);
    hash ^= hash >>> 16;
  }
  return (hash >>> 0) / 2 ** 32;
}

/**
 * @typedef {Pick<Option, "dice" | "box">} Move Dice to hold, or else a box to score.
 */

/**
 * @param {TurnLog} turn
 * @param {Move} move
 * @returns {TurnLog}
 */
export function makeMove({ seat, rolls, holds, unseen }, { dice, box }) {
  if (dice) return { seat, rolls, holds: [...holds, sorted(dice.map(Number))], unseen };
  return { seat, rolls, holds, unseen, box };
}

/**
 * @param {Move} one
 * @param {Move} other
 */
export function isSameMove(one, other) {
  return one.box === other.box && one.dice?.join() === other.dice?.join();
}

/**
 * The places that some kept dice have in a roll, or -1 for each that is not there.
 * @param {readonly (number | string)[]} kept
 * @param {number[]} dice
 */
export function placesOf(kept, dice) {
  /** @type {number[]} */
  const places = [];
  for (const wanted of kept) {
    places.push(dice.findIndex((die, place) => die === wanted && !places.includes(place)));
  }
  return places;
}

/**
 * Refuse kept dice that are not among those of a roll.
 * @param {number[]} kept
 * @param {number[]} dice
 */
export function checkKept(kept, dice) {
  if (!placesOf(kept, dice).includes(-1)) return;
  throw new GameError("refusal.keptDiceMissing", { kept: kept.join(" "), dice: dice.join(" ") });
}

/** @param {number[]} dice */
export function sorted(dice) {
  return [...dice].sort((a, b) => a - b);
}
