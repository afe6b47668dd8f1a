/**
 * Our exact chance to finish ahead of one other player, when both play for that. A target is a
 * player who has finished. It counts in *gains*, which are payoffs, negated where the lowest wins.
 *
 * Each chance is one solved turn, whose outcomes are worth the chances that they lead to. A chance
 * is solved only when another needs it and the cards leave it in doubt, and is then kept.
 */

/** @import { Position } from "./rules.js" */
/** @import { Table } from "./table.js" */

import { Turn } from "./turn.js";

/**
 * @typedef {object} Future All that can follow a card. Cards that can go the same ways share one.
 * @property {number} number
 * @property {number} least The bounds of the gain still to come.
 * @property {number} most
 * @property {TurnKind} [kind] A finished card has none.
 * @property {Future[]} next For each of the kind's outcomes.
 * @property {number[]} gains For each of the kind's outcomes.
 *
 * @typedef {object} TurnKind What the cards with the same moves share.
 * @property {number} number
 * @property {Turn} turn
 * @property {number[]} outcomes Those that some dice allow.
 *
 * @typedef {object} Meeting Two futures, before a turn of one of them.
 * @property {Future} ours
 * @property {Future} theirs
 * @property {boolean} isOurTurn
 * @property {Meeting[]} [next] For each outcome of that turn.
 * @property {Map<number, number>} chances By how much we must gain on them.
 */

/** @type {Future} */
const FINISHED = { number: 0, least: 0, most: 0, next: [], gains: [] };

export class Duel {
  #table;
  #futures;
  /** @type {Map<number, Meeting>} */
  #meetings = new Map();
  /** @type {Float64Array[]} Space for the worths of one turn, at each depth of the search. */
  #worths = [];
  /** How many chances have been solved. */
  size = 0;

  /**
   * @param {Table} table
   * @param {number} share What a tie is worth.
   */
  constructor(table, share) {
    this.#table = table;
    this.#futures = new Futures(table);
    this.share = share;
  }

  /**
   * By outcome of our turn: the chance that it leaves.
   * @param {Position} position
   * @param {Position} opponent
   */
  worths(position, opponent) {
    const { rules } = this.#table;
    const theirs = this.#futures.of(opponent);
    const dueBoxes = rules.freeOfPenalty(position.filled);
    const worths = new Float64Array(rules.outcomes.length);
    for (const box of rules.openBoxes(position)) {
      for (const outcome of rules.legalOutcomes(position, box, { dueBoxes })) {
        const after = rules.after(position, outcome);
        const meeting = this.#meeting(this.#futures.of(after), theirs, false);
        worths[outcome] = this.#chance(meeting, rules.sign * (opponent.total - after.total), 0);
      }
    }
    return worths;
  }

  /**
   * @param {Meeting} meeting
   * @param {number} need
   * @param {number} depth
   * @returns {number}
   */
  #chance(meeting, need, depth) {
    const { ours, theirs, isOurTurn, chances } = meeting;
    if (need < ours.least - theirs.most) return 1;
    if (need > ours.most - theirs.least) return 0;
    const { kind } = isOurTurn ? ours : theirs;
    if (!kind) return this.share;
    let chance = chances.get(need);
    if (chance === undefined) {
      const worth = kind.turn.value(this.#outcomeWorths(meeting, need, depth));
      chance = Math.min(1, isOurTurn ? worth : -worth);
      chances.set(need, chance);
      this.size++;
    }
    return chance;
  }

  /**
   * By outcome: what it is worth to the player who moves. Our chance counts against the opponent.
   * @param {Meeting} meeting
   * @param {number} need
   * @param {number} depth
   */
  #outcomeWorths(meeting, need, depth) {
    const { ours, theirs, isOurTurn } = meeting;
    const { kind, next, gains } = isOurTurn ? ours : theirs;
    const side = isOurTurn ? 1 : -1;
    meeting.next ??= next.map((after) =>
      isOurTurn ? this.#meeting(after, theirs, false) : this.#meeting(ours, after, true),
    );
    const worths = (this.#worths[depth] ??= new Float64Array(this.#table.rules.outcomes.length));
    const outcomes = kind?.outcomes ?? [];
    for (let n = 0; n < outcomes.length; n++) {
      worths[outcomes[n]] = side * this.#chance(meeting.next[n], need - side * gains[n], depth + 1);
    }
    return worths;
  }

  /**
   * @param {Future} ours
   * @param {Future} theirs
   * @param {boolean} areWeNext The turn passes over a player who has finished.
   */
  #meeting(ours, theirs, areWeNext) {
    const isOurTurn = areWeNext ? ours !== FINISHED : theirs === FINISHED;
    const key = (theirs.number * 2 ** 24 + ours.number) * 2 + Number(isOurTurn);
    let meeting = this.#meetings.get(key);
    if (!meeting) {
      meeting = { ours, theirs, isOurTurn, next: undefined, chances: new Map() };
      this.#meetings.set(key, meeting);
    }
    return meeting;
  }
}

/** The futures of the cards that have been met. */
class Futures {
  #table;
  /** @type {Map<number, Future>} By state. */
  #byState = new Map();
  /** @type {Map<string, Future>} By their moves, and where those lead. */
  #byMoves = new Map();
  /** @type {Map<string, TurnKind>} */
  #kinds = new Map();

  /** @param {Table} table */
  constructor(table) {
    this.#table = table;
  }

  /**
   * @param {Position} position
   * @returns {Future}
   */
  of(position) {
    if (this.#table.rules.isOver(position)) return FINISHED;
    const state = this.#table.state(position);
    const future = this.#byState.get(state) ?? this.#find({ ...position, total: 0 });
    this.#byState.set(state, future);
    return future;
  }

  /** @param {Position} position With a total of 0. */
  #find(position) {
    const { rules } = this.#table;
    const kind = this.#kind(position);
    const cards = kind.outcomes.map((outcome) => rules.after(position, outcome));
    const next = cards.map((after) => this.of(after));
    const gains = cards.map(({ total }) => rules.sign * total + 0);
    const moves = `${kind.number} ${next.map(({ number }) => number)} ${gains}`;
    const future = this.#byMoves.get(moves) ?? {
      number: this.#byMoves.size + 1,
      least: Math.min(...next.map(({ least }, n) => least + gains[n])),
      most: Math.max(...next.map(({ most }, n) => most + gains[n])),
      kind,
      next,
      gains,
    };
    this.#byMoves.set(moves, future);
    return future;
  }

  /** @param {Position} position */
  #kind(position) {
    const { rules } = this.#table;
    const key = `${position.filled} ${rules.markOf(rules.flags(position))} ${rules.rollsAt(position)}`;
    const kind = this.#kinds.get(key) ?? {
      number: this.#kinds.size,
      turn: new Turn(rules, position),
      outcomes: rules.openBoxes(position).flatMap((box) => rules.legalOutcomes(position, box)),
    };
    this.#kinds.set(key, kind);
    return kind;
  }
}
