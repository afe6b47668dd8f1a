/** A game that is open in this tab. Each edit is checked and saved, and the computer takes its turns. */

/** @import { Game, TurnLog } from "../game/game.js" */
/** @import { Move } from "../game/turns.js" */
/** @import { App } from "./app.js" */
/** @import { Loaded } from "./library.js" */

import { YahtzeeError } from "../engine/errors.js";
import { goalOf, undo, withTurn } from "../game/game.js";
import { replay } from "../game/replay.js";
import { addDice, lyingDice, makeMove, rollDice } from "../game/turns.js";
import { shelve } from "./record-files.js";

/** Milliseconds for which each of the computer's rolls stays on the table. */
const PAUSE = 1100;
const HURRIED_PAUSE = 10;

export class Session {
  #app;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;
  #isHurried = false;

  /**
   * @param {App} app
   * @param {string} id
   */
  static async open(app, id) {
    const loaded = await app.library.load(app.shelf.game(id).rules);
    return new Session(app, loaded, app.shelf.game(id));
  }

  /**
   * @param {App} app
   * @param {Loaded} loaded
   * @param {Game} game
   */
  constructor(app, loaded, game) {
    this.#app = app;
    this.loaded = loaded;
    this.rules = loaded.table.rules;
    this.game = game;
    this.standing = replay(this.rules, game);
  }

  /** The seat whose turn it is. */
  get seat() {
    return this.game.seats[this.standing.turn.seat];
  }

  get isComputersTurn() {
    return !this.standing.isOver && this.seat.help === "computer";
  }

  get rollsItself() {
    return this.game.dice === "page" || this.isComputersTurn;
  }

  /** The position of the seat whose turn it is, then the others' in the order of play. */
  get positions() {
    const { cards, turn } = this.standing;
    return [...cards.slice(turn.seat), ...cards.slice(0, turn.seat)].map(
      ({ position }) => position,
    );
  }

  counsel() {
    const [position, ...opponents] = this.positions;
    const goal = this.seat.help === "scored" ? undefined : goalOf(this.game, opponents);
    return this.#app.counsellor.counsel(this.loaded, position, goal);
  }

  /** Take up what another tab has saved. Says whether there was anything. */
  catchUp() {
    if (this.#app.shelf.text(this.game.id) === undefined) return false;
    const game = this.#app.shelf.game(this.game.id);
    if (game.changed === this.game.changed) return false;
    [this.standing, this.game] = [replay(this.rules, game), game];
    this.resume();
    return true;
  }

  /** @param {Game} edited */
  save(edited) {
    if (this.catchUp()) {
      throw new YahtzeeError("This game has moved on in another tab. Here it is as it stands.");
    }
    ({ game: this.game, standing: this.standing } = shelve(this.#app, this.rules, edited));
    this.resume();
  }

  /**
   * Replace the turn that is being played. The computer's steps are undone with the last person's.
   * @param {TurnLog} turn
   */
  play(turn, joined = this.isComputersTurn) {
    this.save(withTurn(this.game, this.standing.index, turn, { joined }));
  }

  /** @param {number} number */
  type(number) {
    this.play(addDice(this.rules, this.standing.turn, [number]));
  }

  roll(turn = this.standing.turn) {
    this.play(rollDice(this.rules, turn, this.game.seed, this.standing.index));
  }

  /** @param {number[] | undefined} marked */
  mark(marked) {
    const turns = [...this.game.turns.slice(0, -1), { ...this.standing.turn, marked }];
    this.save({ ...this.game, turns });
  }

  /** @param {Move} move */
  move(move) {
    const turn = makeMove(this.standing.turn, move);
    if (!move.dice) this.play(turn);
    else if (this.rollsItself || move.dice.length === this.rules.hands.number) this.roll(turn);
    else this.play(turn);
  }

  undo() {
    this.save(undo(this.game));
  }

  /** Let the computer finish without pauses. */
  hurry() {
    this.#isHurried = true;
    this.resume();
  }

  /** Start the computer's next step, if it is its turn. */
  resume() {
    this.pause();
    this.#isHurried &&= this.isComputersTurn;
    if (!this.isComputersTurn) return;
    const step = () => this.#app.attempt(() => this.catchUp() || this.#step());
    this.#timer = setTimeout(step, this.#isHurried ? HURRIED_PAUSE : PAUSE);
  }

  pause() {
    clearTimeout(this.#timer);
  }

  #step() {
    const { turn } = this.standing;
    const [dice, counsel] = [lyingDice(turn), this.counsel()];
    if (!dice) this.roll();
    else if (counsel.isPending) this.resume();
    else this.move(counsel.adviser.options(dice, turn.rolls.length)[0]);
  }
}
