/** What a game's turns do to the cards, or the rule that one of them breaks. */

/** @import { Position, Rules } from "../engine/rules.js" */
/** @import { Game, Seat, TurnLog } from "./game.js" */

import { findBox, readCard, zeroSteps } from "../engine/cards.js";
import { YahtzeeError } from "../engine/errors.js";
import { ILLEGAL } from "../engine/rules.js";
import { placesOf } from "./turns.js";

/**
 * @typedef {object} Entry A filled box.
 * @property {number} points
 * @property {number[]} steps By counter.
 * @property {number} [index] The place in the game of the turn that filled it.
 *
 * @typedef {object} Card
 * @property {Position} position
 * @property {(Entry | undefined)[]} entries By box.
 * @property {number[]} bonuses By bonus of a single turn: what it has paid.
 *
 * @typedef {{ turn: TurnLog, index: number, before: Card, after: Card }} PlayedTurn
 *
 * @typedef {object} Standing
 * @property {Card[]} cards By seat.
 * @property {PlayedTurn[]} played
 * @property {boolean} isOver
 * @property {TurnLog} turn The turn that is being played, which may not have begun.
 * @property {number} index Its place in the game.
 *
 * @typedef {object} Ending One way to fill a box.
 * @property {number} points
 * @property {number} pays What the box and the turn's own bonuses pay.
 * @property {number[]} bonuses By bonus: its part of that.
 * @property {number[]} steps
 */

/** An illegal turn, and its place in the game. */
export class TurnError extends YahtzeeError {
  /**
   * @param {number} index
   * @param {string} message
   */
  constructor(index, message) {
    super(message);
    this.index = index;
  }
}

/**
 * @param {Rules} rules
 * @param {Pick<Game, "seats" | "turns">} game
 * @returns {Standing}
 */
export function replay(rules, { seats, turns }) {
  const cards = seats.map((seat) => firstCard(rules, seat));
  const played = turns.map((turn, index) => {
    const before = cards[turn.seat];
    try {
      if (!turn.box && index < turns.length - 1) throw new YahtzeeError("The turn has no box.");
      cards[turn.seat] = playTurn(rules, before, turn, index);
    } catch (error) {
      if (!(error instanceof YahtzeeError)) throw error;
      const number = before.entries.filter(Boolean).length + 1;
      throw new TurnError(index, `${seats[turn.seat].name}, turn ${number}: ${error.message}`);
    }
    return { turn, index, before, after: cards[turn.seat] };
  });
  const last = turns.at(-1);
  if (last && !last.box)
    return { cards, played, isOver: false, turn: last, index: turns.length - 1 };
  const inOrder = seats.map((_, n) => ((last?.seat ?? -1) + 1 + n) % seats.length);
  const next = inOrder.find((seat) => !rules.isOver(cards[seat].position));
  const turn = { seat: next ?? 0, rolls: [], holds: [] };
  return { cards, played, isOver: next === undefined, turn, index: turns.length };
}

/**
 * @param {Rules} rules
 * @param {Seat} seat
 * @returns {Card}
 */
function firstCard(rules, { card = {} }) {
  const entries = rules.boxes.map(({ id }) =>
    id in card
      ? { points: card[id], steps: readCard(rules, { [id]: card[id] }).counters }
      : undefined,
  );
  const bonuses = rules.bonuses.map(({ name }) => card[`${name}_bonus`] ?? 0);
  return { position: readCard(rules, card), entries, bonuses };
}

/**
 * @param {Rules} rules
 * @param {Card} card
 * @param {TurnLog} turn
 * @param {number} index
 * @returns {Card}
 */
function playTurn(rules, card, turn, index) {
  const { position } = card;
  if (rules.isOver(position)) throw new YahtzeeError("The game is already over.");
  checkDice(rules, position, turn);
  if (!turn.box) return card;
  const box = findBox(rules, turn.box);
  if (card.entries[box]) throw new YahtzeeError(`${rules.boxes[box].title} is already filled.`);
  const find = turn.rolls.length ? endingOfDice : endingOfPoints;
  const { points, steps, pays, bonuses } = find(rules, position, box, turn);
  return {
    position: rules.write(position, box, steps, pays),
    entries: card.entries.map((entry, n) => (n === box ? { points, steps, index } : entry)),
    bonuses: card.bonuses.map((paid, n) => paid + bonuses[n] * rules.scale(position)),
  };
}

/**
 * @param {Rules} rules
 * @param {Position} position
 * @param {TurnLog} turn
 */
function checkDice(rules, position, { rolls, holds, box }) {
  const most = rules.rollsAt(position);
  if (holds.length >= most) throw new YahtzeeError(`This turn has only ${most} rolls.`);
  const awaited = holds.length + 1 - rolls.length;
  if (awaited < 0 || awaited > (box && rolls.length ? 0 : 1)) {
    throw new YahtzeeError("A roll must follow each hold.");
  }
  rolls.forEach((dice) => rules.hands.hand(dice));
  holds.forEach((kept, roll) => {
    for (const dice of rolls.slice(roll, roll + 2)) {
      if (!placesOf(kept, dice).includes(-1)) continue;
      throw new YahtzeeError(`The kept dice ${kept.join(" ")} are not among ${dice.join(" ")}.`);
    }
  });
}

/**
 * @param {Rules} rules
 * @param {Position} position
 * @param {number} box
 * @param {TurnLog} turn
 */
function endingOfDice(rules, position, box, { rolls, points }) {
  const dice = rolls[rolls.length - 1];
  const { title } = rules.boxes[box];
  const outcome = rules.finder(position, rolls.length)(rules.hands.hand(dice), box);
  if (outcome === ILLEGAL) {
    throw new YahtzeeError(`The rules do not let ${dice.join(" ")} go in ${title} on this card.`);
  }
  const scored = ending(rules, position, outcome);
  if (points === undefined || points === scored.points) return scored;
  if (points === 0 && rules.zeroByChoice) return zeroByChoice(rules, box, scored.steps[rules.bank]);
  throw new YahtzeeError(`${dice.join(" ")} scores ${scored.points} in ${title}, not ${points}.`);
}

/**
 * @param {Rules} rules
 * @param {Position} position
 * @param {number} box
 * @param {TurnLog} turn
 */
function endingOfPoints(rules, position, box, { points, paid }) {
  const fits = (/** @type {Ending} */ { steps, pays }) => {
    const withTiers = rules.write({ ...position, total: 0 }, box, steps, pays).total;
    return [undefined, pays * rules.scale(position), withTiers].includes(paid);
  };
  const endings = possibleEndings(rules, position, box);
  const found = endings.find((each) => each.points === points && fits(each));
  if (found) return found;
  const what = paid === undefined ? points : `${points}, paying ${paid},`;
  throw new YahtzeeError(`No roll gives ${what} in ${rules.boxes[box].title} on this card.`);
}

/**
 * The ways to fill a box that its points and its pay tell apart, those of dice all alike last.
 * A turn without dice neither spends nor saves a spare roll.
 * @param {Rules} rules
 * @param {Position} position
 * @param {number} box
 * @returns {Ending[]}
 */
export function possibleEndings(rules, position, box) {
  /** @type {Set<number>} */
  const outcomes = new Set();
  for (let roll = rules.rolls; roll >= (rules.bank < 0 ? 1 : rules.rolls); roll--) {
    const find = rules.finder(position, roll);
    for (let hand = 0; hand < rules.hands.count; hand++) outcomes.add(find(hand, box));
  }
  outcomes.delete(ILLEGAL);
  const endings = [...outcomes]
    .sort((a, b) => Number(rules.outcomes[a].all_alike) - Number(rules.outcomes[b].all_alike))
    .map((outcome) => ending(rules, position, outcome));
  if (rules.zeroByChoice && endings.length) endings.push(zeroByChoice(rules, box, 0));
  return endings.filter(
    (each) =>
      each === endings.find(({ points, pays }) => points === each.points && pays === each.pays),
  );
}

/**
 * @param {Rules} rules
 * @param {Position} position
 * @param {number} outcome
 * @returns {Ending}
 */
function ending(rules, position, outcome) {
  const { points, steps, pays, bonuses } = rules.outcomes[outcome];
  const flags = rules.flags(position);
  return { points, steps, pays: pays[flags], bonuses: bonuses.map((paid) => paid[flags]) };
}

/**
 * @param {Rules} rules
 * @param {number} box
 * @param {number} saved What the turn adds to the bank of spare rolls.
 * @returns {Ending}
 */
function zeroByChoice(rules, box, saved) {
  const steps = zeroSteps(rules, box).map((step, n) => (n === rules.bank ? saved : step));
  return { points: 0, steps, pays: 0, bonuses: rules.bonuses.map(() => 0) };
}
