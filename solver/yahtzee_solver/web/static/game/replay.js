/** What a game's turns do to the cards and whose turn it then is, or the rule that one breaks. */

/** @import { YahtzeeError } from "../engine/errors.js" */
/** @import { Position, Rules } from "../engine/rules.js" */
/** @import { Ending } from "./endings.js" */
/** @import { Game, Seat, TurnLog } from "./game.js" */

import { findBox } from "../engine/cards.js";
import { countBits } from "../engine/rules.js";
import { inOrderFrom } from "./aims.js";
import { endingOf } from "./endings.js";
import { afterPoints, afterTotal, checkPayIsKnown, hiding, knownPart } from "./part-cards.js";
import { GameError, placing } from "./refusals.js";
import { startingCard } from "./starts.js";
import { checkKept, isFinished } from "./turns.js";

export { possibleEndings, whyNot } from "./endings.js";

/**
 * @typedef {object} Entry A filled box.
 * @property {number} [points] A starting card in the short form may not show them.
 * @property {number} [index] The place in the game of the turn that filled it.
 *
 * @typedef {object} Card
 * @property {Position} position
 * @property {(Entry | undefined)[]} entries By box.
 * @property {number[]} bonuses By bonus of a single turn: what it has paid.
 * @property {(number | undefined)[]} sums By counter: its boxes' sum, which goes on past the goal.
 * @property {boolean} hasTotal Without one, the position's total counts from the first turn.
 * @property {number} hidden The mask of the filled boxes that only stand in for turns without one.
 *
 * @typedef {object} PlayedTurn
 * @property {TurnLog} turn
 * @property {number} index Its place in the game.
 * @property {number} number Which of its player's turns it is, from 1.
 * @property {Card[]} cards By seat, as they stood before it.
 * @property {Card} before Its player's card.
 * @property {Card} after
 * @property {Ending} [ending] How it filled its box, if it has one.
 * @property {number} [points] Its card points.
 * @property {number} paid What it added to the total.
 *
 * @typedef {object} Standing
 * @property {Card[]} cards By seat.
 * @property {PlayedTurn[]} played
 * @property {boolean} isOver
 * @property {TurnLog} turn The turn that is being played, which may not have begun.
 * @property {number} index Its place in the game.
 */

/** An illegal turn, and its place in the game. */
export class TurnError extends GameError {
  /**
   * @param {number} index
   * @param {{ name: string, turn: number, cause: YahtzeeError }} values
   */
  constructor(index, values) {
    super("refusal.inTurn", values);
    this.index = index;
  }
}

/**
 * Turns are taken as they are listed, in any order of the seats.
 * @param {Rules} rules
 * @param {Pick<Game, "seats" | "turns">} game
 * @returns {Standing}
 */
export function replay(rules, { seats, turns }) {
  let cards = seats.map((seat) => firstCard(rules, seat));
  const played = turns.map((turn, index) => {
    const before = cards[turn.seat];
    const number = countBits(before.position.filled) + 1;
    const { after, ending } = placing(
      () => playTurn(rules, before, turn, index, index === turns.length - 1),
      (cause) => new TurnError(index, { name: seats[turn.seat].name, turn: number, cause }),
    );
    const paid = after.position.total - before.position.total;
    const result = { turn, index, number, cards, before, after, ending, paid };
    cards = cards.map((card, seat) => (seat === turn.seat ? after : card));
    return { ...result, points: ending?.points };
  });

  const last = turns.at(-1);
  if (last && !isFinished(last)) {
    return { cards, played, isOver: false, turn: last, index: turns.length - 1 };
  }
  const seat = nextSeat(rules, cards, turns);
  const turn = { seat: seat ?? 0, rolls: [], holds: [] };
  return { cards, played, isOver: seat === undefined, turn, index: turns.length };
}

/**
 * Of the players with the most boxes open, the first after the one who moved last.
 * @param {Rules} rules
 * @param {Card[]} cards
 * @param {TurnLog[]} turns
 */
function nextSeat(rules, cards, turns) {
  const lastSeat = turns.filter(({ total }) => total === undefined).at(-1)?.seat ?? -1;
  const inOrder = inOrderFrom(lastSeat + 1, cards.length);
  const playing = inOrder.filter((seat) => !rules.isOver(cards[seat].position));
  const filled = playing.map((seat) => countBits(cards[seat].position.filled));
  return playing.length ? playing[filled.indexOf(Math.min(...filled))] : undefined;
}

/**
 * @param {Rules} rules
 * @param {Seat} seat
 */
function firstCard(rules, seat) {
  return placing(
    () => startingCard(rules, seat),
    (cause) => new GameError("refusal.onCard", { name: seat.name, cause }),
  );
}

/**
 * @param {Rules} rules
 * @param {Card} card
 * @param {TurnLog} turn
 * @param {number} index
 * @param {boolean} isLast
 * @returns {{ after: Card, ending?: Ending }}
 */
function playTurn(rules, card, turn, index, isLast) {
  if (turn.total !== undefined) return { after: afterTotal(rules, card, turn.total) };
  if (rules.isOver(card.position)) throw new GameError("refusal.cardFinished");
  checkDice(rules, card.position, turn);
  if (turn.box) return fillBox(rules, card, turn, findBox(rules, turn.box), index);
  if (turn.paid !== undefined) return { after: afterPoints(rules, card, turn.paid) };
  if (!isLast) throw new GameError("refusal.turnHasNoBox");
  return { after: card };
}

/**
 * @param {Rules} rules
 * @param {Card} card
 * @param {TurnLog} turn
 * @param {number} box
 * @param {number} index
 */
function fillBox(rules, card, turn, box, index) {
  const known = knownPart(card);
  const ending = endingOf(rules, known, box, turn);
  if (card.hidden) checkPayIsKnown(rules, ending.outcome);
  const { points, steps, pays, bonuses } = ending;
  const written = {
    ...card,
    entries: card.entries.map((entry, n) => (n === box ? { points, index } : entry)),
    bonuses: card.bonuses.map((paid, n) => paid + bonuses[n] * rules.scale(known)),
    sums: card.sums.map((sum, n) => (sum === undefined ? sum : sum + steps[n])),
  };
  // Beside turns without a box, the round's group is not known, so nothing is deducted.
  const penalty = card.hidden ? 0 : (ending.penalty ?? 0);
  const position = rules.write(known, box, steps, pays - penalty);
  return { after: hiding(rules, written, position, countBits(card.hidden)), ending };
}

/**
 * @param {Rules} rules
 * @param {Position} position
 * @param {TurnLog} turn
 */
function checkDice(rules, position, { rolls, holds, box, roll: lastRoll = 1 }) {
  const most = rules.rollsAt(position);
  if (holds.length >= most || lastRoll > most)
    throw new GameError("refusal.tooManyRolls", { rolls: most });
  const awaited = holds.length + 1 - rolls.length;
  const mayAwait = box && rolls.length ? 0 : 1;
  if (awaited < 0 || awaited > mayAwait) throw new GameError("refusal.rollMissing");
  for (const dice of rolls) rules.hands.hand(dice);
  holds.forEach((kept, roll) => {
    for (const dice of rolls.slice(roll, roll + 2)) checkKept(kept, dice);
  });
}
