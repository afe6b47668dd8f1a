/** The arguments of `solver.mjs`, checked. Only programmers meet its refusals, so they have no keys. */

/** @import { Aim } from "./rivals.js" */
/** @import { Position } from "./rules.js" */
/** @import { Table } from "./table.js" */

import { readCard, readCardWithTotal } from "./cards.js";
import { isWhole, quote, YahtzeeError } from "./errors.js";
import { LEVELS } from "./fallible.js";
import { checkFinalTotal } from "./rivals.js";

const KEYS = ["card", "roll", "spare", "target", "against", "strategy"];
const OPPONENT_KEYS = ["card", "spare", "total"];

/**
 * @typedef {import("./cards.js").WrittenCard} Card
 * @typedef {Record<string, number | null>} PlainCard
 * @typedef {{ card?: Card, spare?: number, total?: number }} Opponent A total alone is a final one.
 *
 * @typedef {object} Question
 * @property {Card} [card]
 * @property {number} [roll]
 * @property {number} [spare]
 * @property {number} [target]
 * @property {Opponent[]} [against] In the order of play, from the next to move.
 * @property {string} [strategy] One of the `LEVELS`.
 */

export class QuestionReader {
  #table;
  /** @type {{ card: PlainCard, size: number, spare?: number, position: Position } | undefined} */
  #last;

  /** @param {Table} table */
  constructor(table) {
    this.#table = table;
  }

  /**
   * @param {unknown} dice
   * @param {Question} question
   * @returns {{ position: Position, roll: number, aim?: Aim, strategy?: string }}
   */
  read(dice, question) {
    checkKeys(question, KEYS, "option");
    if (dice != null && !Array.isArray(dice)) {
      throw new YahtzeeError(`${quote(dice)} is not a roll. Give an array with each die.`);
    }
    const { card = {}, roll = 1, spare, target, against, strategy } = question;
    if (strategy != null) checkStrategy(strategy, dice);
    const position = this.#ownPosition(card, spare);
    const aim = this.#aim(target, against);
    // This says what to add to a card that leaves its total open.
    if (aim && Number.isNaN(position.total)) readCardWithTotal(this.#table.rules, card, spare);
    return { position, roll, aim, strategy };
  }

  /**
   * The rolls of a turn come with the same card, which is read only once.
   * @param {Card} card
   * @param {number} [spare]
   */
  #ownPosition(card, spare) {
    const last = this.#last;
    if (last && last.spare === spare && isPlain(card) && hasJust(card, last.card, last.size)) {
      return last.position;
    }
    const position = this.#checked(readCard(this.#table.rules, card, spare));
    const size = Object.keys(card).length;
    this.#last = isPlain(card) ? { card: { ...card }, size, spare, position } : undefined;
    return position;
  }

  /**
   * Refuse a position that no game leads to.
   * @param {Position} position
   */
  #checked(position) {
    this.#table.value(position);
    return position;
  }

  /**
   * @param {number} [target]
   * @param {Opponent[]} [against]
   * @returns {Aim | undefined}
   */
  #aim(target, against) {
    if (against != null && !Array.isArray(against)) {
      throw new YahtzeeError("against is a list. Write it like [{ card: { sixes: 24 } }].");
    }
    const limits = this.#table.rules.chances;
    if (target != null) {
      if (against?.length)
        throw new YahtzeeError("target and against are different aims. Keep one.");
      const farthest = limits?.farthest_target ?? Infinity;
      if (isWhole(target, -farthest, farthest)) return { target };
      throw new YahtzeeError(`${quote(target)} is not a target. Give a final score, such as 250.`);
    }
    if (!against?.length) return undefined;
    if (limits && against.length > limits.most_opponents) {
      const most = limits.most_opponents;
      throw new YahtzeeError(`There are ${against.length} opponents, and the limit is ${most}.`);
    }
    return { opponents: Array.from(against, (each, n) => this.#opponent(each, n + 1)) };
  }

  /**
   * @param {Opponent} opponent
   * @param {number} number
   * @returns {Position}
   */
  #opponent(opponent, number) {
    const { rules } = this.#table;
    try {
      checkKeys(opponent, OPPONENT_KEYS, "key");
      const { card, spare, total } = opponent;
      if (card === undefined && spare === undefined && typeof total === "number") {
        checkFinalTotal(rules, total);
        return { filled: rules.fullCard, counters: rules.start.counters, total };
      }
      if (card === undefined || total !== undefined) {
        throw new YahtzeeError("Give either { card }, or { total } for one who has finished.");
      }
      return this.#checked(readCardWithTotal(rules, card, spare));
    } catch (cause) {
      if (!(cause instanceof YahtzeeError)) throw cause;
      throw new YahtzeeError(`Opponent ${number}: ${cause.message}`, {}, { cause });
    }
  }
}

/**
 * @param {string} strategy
 * @param {unknown} dice
 */
function checkStrategy(strategy, dice) {
  if (!LEVELS.some((level) => level === strategy)) {
    const known = LEVELS.join(", ");
    throw new YahtzeeError(`A pack has no strategy ${quote(strategy)}. Choose from: ${known}.`);
  }
  if (!dice) throw new YahtzeeError("strategy asks for a move. Give the dice too.");
}

/**
 * @param {unknown} given
 * @param {string[]} known
 * @param {string} noun
 */
function checkKeys(given, known, noun) {
  if (typeof given !== "object" || !given || Symbol.iterator in given) {
    throw new YahtzeeError(`${quote(given)} is not an object. Its keys are: ${known.join(", ")}.`);
  }
  for (const key in given) {
    if (known.includes(key) || !Object.hasOwn(given, key)) continue;
    throw new YahtzeeError(`There is no ${noun} ${quote(key)}. Choose from: ${known.join(", ")}.`);
  }
}

/**
 * @param {unknown} card
 * @returns {card is PlainCard}
 */
function isPlain(card) {
  return card != null && Object.getPrototypeOf(card) === Object.prototype;
}

/**
 * Whether a card has the entries of another and no more.
 * @param {PlainCard} card
 * @param {PlainCard} other
 * @param {number} size How many the other has.
 */
function hasJust(card, other, size) {
  let count = 0;
  for (const name in card) {
    if (card[name] !== other[name] || card[name] === undefined) return false;
    count++;
  }
  return count === size;
}
