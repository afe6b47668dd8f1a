/**
 * A game's review, as `yahtzee review` makes it. The ledger splits each score into what was
 * expected, luck and what the moves cost the mean. Each move is judged by the game's own aim.
 */

/** @import { Option } from "../engine/adviser.js" */
/** @import { Position } from "../engine/rules.js" */
/** @import { Table } from "../engine/table.js" */
/** @import { Aim, Blocked } from "./aims.js" */
/** @import { Game } from "./game.js" */
/** @import { Card, PlayedTurn, Standing } from "./replay.js" */
/** @import { Move } from "./turns.js" */
/** @import { Counsel, Verdict } from "./verdict.js" */

import { Adviser } from "../engine/adviser.js";
import { resultOf } from "../engine/rivals.js";
import { aimOf } from "./aims.js";
import { judge, mayObeyFormerAdvice } from "./verdict.js";

/**
 * @typedef {object} Step A roll, and the move that followed it.
 * @property {PlayedTurn} played
 * @property {number[]} dice
 * @property {number} roll
 * @property {number} time In turns of its player, once the move is made.
 * @property {number} luck What the roll added to the expected final score. Positive is good.
 * @property {Move & { points?: number }} [move] The last roll of a game that is on has none.
 * @property {number} meanLoss What the move cost the mean.
 * @property {Counsel} counsel What the move is judged by.
 * @property {Option} best By that counsel.
 * @property {number} value That of the move, by that counsel.
 * @property {Verdict} verdict
 *
 * @typedef {{ time: number, value: number, step?: Step }} Point Time counts in turns.
 *
 * @typedef {object} Review Where highest wins, score = expected + luck - meanLoss + unseen.
 * @property {number} score With the value still to come, if the game is not over.
 * @property {number} expected
 * @property {number} luck
 * @property {number} meanLoss
 * @property {number} unseen What turns without dice gained, by luck and moves together.
 * @property {Step[]} steps
 * @property {Step[]} mistakes The costliest first, and those that lost a chance before the others.
 * @property {Point[]} course The expected final score.
 * @property {Point[]} chances The chance of the aim, where that could be had.
 *
 * @typedef {(position: Position, aim?: Aim | Blocked) => Promise<Counsel> | Counsel} Counselling
 */

/**
 * Every seat's review. The turns are solved in their order, since an endgame serves later turns.
 * @param {Table} table
 * @param {Game} game
 * @param {Standing} standing
 * @param {Counselling} counselFor
 * @returns {Promise<Review[]>}
 */
export async function review(table, game, { played, cards, isOver }, counselFor) {
  const ledgers = (played[0]?.cards ?? cards).map((card) => new Ledger(table, game, card));
  for (const each of played) {
    const { turn, before } = each;
    if (!turn.rolls.length || turn.unseen || before.hidden) {
      ledgers[turn.seat].passOver(each);
    } else {
      const aim = aimOf(game, each.cards, turn.seat);
      ledgers[turn.seat].add(each, await counselFor(before.position, aim));
    }
  }
  if (isOver) ledgers.forEach((ledger, seat) => ledger.settle(cards, seat));
  return ledgers.map((ledger) => ledger.review());
}

/**
 * Follows one player's expected final score. It moves twice a roll: the dice move it by luck, and
 * the move that follows takes off what it loses. A turn without dice moves it once, by neither.
 */
class Ledger {
  #table;
  #game;
  #first;
  #now;
  #unseen = 0;
  /** @type {Step[]} */
  #steps = [];
  /** @type {Point[]} */
  #course;
  /** @type {Point[]} */
  #chances = [];

  /**
   * @param {Table} table
   * @param {Game} game
   * @param {Card} card
   */
  constructor(table, game, card) {
    this.#table = table;
    this.#game = game;
    this.#first = this.#outlook(card.position);
    this.#now = this.#first;
    this.#course = [{ time: this.#turnsPlayed(card), value: this.#first }];
  }

  /**
   * While a card's boxes are not known, the expected final score stays as it was.
   * @param {PlayedTurn} played
   */
  passOver({ before, after }) {
    const { rules } = this.#table;
    if (after === before || (after.hidden && !rules.isOver(after.position))) return;
    const now = this.#outlook(after.position);
    this.#unseen += rules.sign * (now - this.#now);
    this.#now = now;
    this.#course.push({ time: this.#turnsPlayed(after), value: now });
  }

  /**
   * @param {PlayedTurn} played
   * @param {Counsel} byAim
   */
  add(played, byAim) {
    const { sign } = this.#table.rules;
    const { position } = played.before;
    const adviser = byAim.aim ? new Adviser(this.#table, position) : byAim.adviser;
    /** @type {Counsel} */
    const byMean = { adviser, exact: true };
    if (byAim.aim) this.#chances.push({ time: played.number - 1, value: byAim.adviser.value });

    played.turn.rolls.forEach((dice, earlier) => {
      const roll = earlier + 1;
      const mean = this.#grade(byMean, played, roll);
      const isUnlisted = roll === played.turn.rolls.length && played.ending?.isUnlisted;
      const counsel = byAim.aim && isUnlisted ? byMean : byAim;
      const graded = counsel.aim ? this.#grade(counsel, played, roll) : mean;
      const isExcused =
        this.#game.endgameOnly && mayObeyFormerAdvice(counsel, graded.verdict, mean.verdict);
      /** @type {Step} */
      const step = {
        ...graded,
        played,
        dice,
        roll,
        time: played.number - 1 + roll / played.turn.rolls.length,
        luck: sign * (position.total + mean.best.value - this.#now),
        meanLoss: mean.verdict.loss,
        counsel,
        verdict: isExcused ? judge(counsel, { loss: 0 }) : graded.verdict,
      };
      this.#now = position.total + mean.value;
      this.#steps.push(step);
      this.#course.push({ time: step.time, value: this.#now, step });
      if (counsel.aim) this.#chances.push({ time: step.time, value: step.value, step });
    });
  }

  /**
   * End the chances with the result.
   * @param {Card[]} cards
   * @param {number} seat
   */
  settle(cards, seat) {
    const aim = aimOf(this.#game, cards, seat);
    if (!this.#chances.length || !aim || "obstacle" in aim) return;
    const value = resultOf(this.#table.rules, cards[seat].position, aim);
    this.#chances.push({ time: this.#turnsPlayed(cards[seat]), value });
  }

  /** @returns {Review} */
  review() {
    const steps = this.#steps;
    const mistakes = steps.filter(({ verdict }) => verdict.isMistake);
    const isOfChance = (/** @type {Step} */ step) => Number(Boolean(step.counsel.aim));
    mistakes.sort((a, b) => isOfChance(b) - isOfChance(a) || b.verdict.loss - a.verdict.loss);
    return {
      score: this.#now,
      expected: this.#first,
      luck: steps.reduce((sum, { luck }) => sum + luck, 0),
      meanLoss: steps.reduce((sum, { meanLoss }) => sum + meanLoss, 0),
      unseen: this.#unseen,
      steps,
      mistakes,
      course: this.#course,
      chances: this.#chances,
    };
  }

  /**
   * The move that followed a roll, beside the best one.
   * @param {Counsel} counsel
   * @param {PlayedTurn} played
   * @param {number} roll
   */
  #grade(counsel, { turn, points, ending, before, after }, roll) {
    const { adviser, aim } = counsel;
    const options = adviser.options(turn.rolls[roll - 1], roll);
    const [best] = options;
    const kept = turn.holds[roll - 1];
    let move;
    let { value } = best;
    if (kept) {
      move = { dice: kept };
      value = adviser.holdValue(kept, roll);
    } else if (turn.box) {
      move = { box: turn.box, points };
      const listed = ending?.isUnlisted ? undefined : options.find(({ box }) => box === turn.box);
      value = listed?.value ?? this.#outlook(after.position) - before.position.total;
    }
    const sign = aim ? 1 : adviser.rules.sign;
    return { move, best, value, verdict: judge(counsel, { loss: sign * (best.value - value) }) };
  }

  /** @param {Position} position */
  #outlook(position) {
    return position.total + (this.#table.rules.isOver(position) ? 0 : this.#table.value(position));
  }

  /** @param {Card} card */
  #turnsPlayed({ position }) {
    return this.#table.rules.boxesOf(position.filled).length;
  }
}
