/** A game that is open in this tab. Each change is checked and saved, and the computer takes its turns. */

/** @import { Levels } from "../engine/fallible.js" */
/** @import { Game, TurnLog } from "../game/game.js" */
/** @import { Deed } from "../game/steps.js" */
/** @import { Move } from "../game/turns.js" */
/** @import { App } from "./app.js" */
/** @import { Loaded } from "./library.js" */

import { findBox } from "../engine/cards.js";
import { YahtzeeError } from "../engine/errors.js";
import { aimOf } from "../game/aims.js";
import { withTurn } from "../game/edits.js";
import { isComputer, isFallible } from "../game/game.js";
import { knownPart } from "../game/part-cards.js";
import { replay } from "../game/replay.js";
import { undone, withStep } from "../game/steps.js";
import { addDice, lyingDice, makeMove, rollDice } from "../game/turns.js";
import { levelsFor } from "./library.js";

/** Milliseconds for which each of the computer's rolls stays on the table. */
const PAUSE = 1100;
const HURRIED_PAUSE = 10;

/**
 * Put a game on the shelf, with what a list shows of it. An illegal game is refused.
 * @param {App} app
 * @param {Loaded} loaded
 * @param {Game} game
 */
export function shelve(app, loaded, game) {
  const standing = replay(loaded.table.rules, game);
  const totals = standing.cards.map(({ position }) => position.total);
  const saved = app.shelf.save({ ...game, summary: { totals, isOver: standing.isOver } });
  app.library.keep(game.rules);
  return { standing, game: saved };
}

export class Session {
  #app;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;
  #isHurried = false;
  /** @type {{ loaded: Loaded, levels?: Levels } | undefined} Those that a seat last needed. */
  #fetched;
  /** After its turn is undone the computer waits, or it would play the same turn again at once. */
  isWaiting = false;
  /** Whether another tab has deleted the game. */
  isDeleted = false;
  /** A game that comes from a link is saved only once it is played on. This hears of that. */
  onFirstSave = () => {};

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
    this.game = game;
    this.standing = replay(this.rules, game);
  }

  get rules() {
    return this.loaded.table.rules;
  }

  /** The card of the seat whose turn it is. */
  get card() {
    return this.standing.cards[this.standing.turn.seat];
  }

  /**
   * The seat whose turn it is. One with turns whose boxes are not known can have no advice.
   * @returns {Game["seats"][number]}
   */
  get seat() {
    const seat = this.game.seats[this.standing.turn.seat];
    return this.card.hidden ? { ...seat, help: "scored" } : seat;
  }

  /** The position of the seat whose turn it is, as far as its boxes are known. */
  get position() {
    return knownPart(this.card);
  }

  get isComputersTurn() {
    return !this.standing.isOver && isComputer(this.seat);
  }

  get rollsItself() {
    return this.game.dice === "page" || this.isComputersTurn;
  }

  counsel() {
    return this.#app.counsellor.counsel(...this.#question());
  }

  /** The counsel, once it is no longer pending. */
  solved() {
    return this.#app.counsellor.solved(...this.#question());
  }

  /** @returns {Parameters<App["counsellor"]["counsel"]>} */
  #question() {
    const { cards, turn } = this.standing;
    const hasNoAim = this.seat.help === "scored" || isFallible(this.seat);
    const aim = hasNoAim ? undefined : aimOf(this.game, cards, turn.seat);
    // Without a total, the advice speaks only of what is still to come.
    const position = cards[turn.seat].hasTotal ? this.position : { ...this.position, total: 0 };
    return [this.loaded, position, aim];
  }

  /**
   * What the computer does with the dice on the table. Nothing, while it is still finding out.
   * @param {number[]} dice
   */
  computersMove(dice) {
    const roll = this.standing.turn.rolls.length;
    const { adviser, isPending } = this.counsel();
    if (isPending) return undefined;
    const options = adviser.options(dice, roll);
    if (!isFallible(this.seat)) return options[0];
    return this.#levels?.played(this.seat.help, this.position, dice, roll, options);
  }

  /** The game's levels, if they are at hand and include that of the seat whose turn it is. */
  get #levels() {
    const levels = this.#fetched?.loaded === this.loaded ? this.#fetched.levels : undefined;
    return levels?.has(this.seat.help) ? levels : undefined;
  }

  /** If they cannot be had, the computer waits to be asked again. */
  async #fetchLevels() {
    const { loaded } = this;
    const timer = this.#timer;
    try {
      this.#fetched = { loaded, levels: await levelsFor(loaded, [this.seat]) };
    } catch (error) {
      this.isWaiting = this.isComputersTurn;
      throw error;
    }
    // Meanwhile the game may have been left, or have gone on.
    if (this.#timer === timer) await this.#step();
  }

  /** Take up what another tab has saved. Says whether there was anything. */
  async catchUp() {
    if (!this.#isBehind()) return false;
    this.isDeleted = this.#app.shelf.text(this.game.id) === undefined;
    if (!this.isDeleted) {
      const game = this.#app.shelf.game(this.game.id);
      const loaded = await this.#app.library.load(game.rules);
      this.standing = replay(loaded.table.rules, game);
      this.loaded = loaded;
      this.game = game;
    }
    this.resume();
    return true;
  }

  /** Put back the game that another tab has deleted. */
  restore() {
    this.isDeleted = false;
    this.game = shelve(this.#app, this.loaded, this.game).game;
    this.resume();
  }

  /**
   * Make a change that can be undone.
   * @param {Game} edited
   * @param {Deed} deed
   * @param {Loaded} [loaded] Its rules, if they are others.
   */
  change(edited, deed, loaded) {
    this.#save(withStep(this.game, edited, deed), loaded);
  }

  /** Save a game that has not been played on yet. */
  keep() {
    if (!this.game.changed) this.#save(this.game);
  }

  async undo() {
    const game = undone(this.game);
    if (game === this.game) return;
    const isSameGame = game.rules === this.game.rules;
    this.#save(game, isSameGame ? this.loaded : await this.#app.library.load(game.rules));
    this.isWaiting = this.isComputersTurn;
    this.resume();
  }

  /**
   * Replace the turn that is being played.
   * @param {TurnLog} turn
   * @param {Deed} deed
   */
  play(turn, deed) {
    const edited = withTurn(this.game, this.standing.index, turn);
    if (!this.isComputersTurn) return this.change(edited, deed);
    // The computer's whole turn is one step.
    const last = this.game.undo.at(-1);
    const isUnderWay = last?.deed.kind === "turn" && last.from === this.standing.index;
    const before = isUnderWay ? undone(this.game) : this.game;
    return this.#save(withStep(before, edited, { kind: "turn", name: this.seat.name }));
  }

  /**
   * Give a die of the awaited roll.
   * @param {number} number
   * @param {Move} [hold] The hold before that roll, if it is yet to be made.
   */
  type(number, hold) {
    const { turn } = this.standing;
    const awaiting = hold ? makeMove(turn, hold) : turn;
    this.play(addDice(this.rules, awaiting, [number]), { kind: "die", number });
  }

  roll(turn = this.standing.turn) {
    this.play(rollDice(this.rules, turn, this.game.seed, this.standing.index), { kind: "roll" });
  }

  /**
   * Mark dice to keep. That is no step, since a tap takes it back.
   * @param {number[] | undefined} marked
   */
  mark(marked) {
    this.#save(withTurn(this.game, this.standing.index, { ...this.standing.turn, marked }));
  }

  /** @param {Move & { points?: number }} move */
  move(move) {
    const turn = makeMove(this.standing.turn, move);
    if (!move.dice) this.score(turn, Number(move.points));
    else if (this.rollsItself || move.dice.length === this.rules.hands.number) this.roll(turn);
    else this.play(turn, { kind: "hold" });
  }

  /**
   * @param {TurnLog} turn One that has its box.
   * @param {number} points
   */
  score(turn, points) {
    const { title } = this.rules.boxes[findBox(this.rules, turn.box ?? "")];
    this.play(turn, { kind: "score", points, title });
  }

  /** Let the computer finish without pauses, or go on if it waits. */
  urge() {
    this.#isHurried = !this.isWaiting;
    this.isWaiting = false;
    this.resume();
  }

  /** Start the computer's next step, if it is its turn. */
  resume() {
    this.pause();
    this.#isHurried &&= this.isComputersTurn;
    this.isWaiting &&= this.isComputersTurn;
    if (!this.isComputersTurn || this.isWaiting || this.isDeleted) return;
    const step = () => this.#app.attempt(() => this.#step());
    this.#timer = setTimeout(step, this.#isHurried ? HURRIED_PAUSE : PAUSE);
  }

  pause() {
    clearTimeout(this.#timer);
    this.#timer = undefined;
  }

  /** Whether another tab has changed or deleted the game since this one saw it. */
  #isBehind() {
    const { id, changed } = this.game;
    if (this.#app.shelf.text(id) === undefined) return changed > 0 && !this.isDeleted;
    return this.isDeleted || this.#app.shelf.game(id).changed !== changed;
  }

  /**
   * @param {Game} edited
   * @param {Loaded} [loaded]
   */
  #save(edited, loaded = this.loaded) {
    if (this.isDeleted || this.#isBehind()) {
      this.catchUp().then(() => this.#app.refresh());
      throw new YahtzeeError("table.movedOn");
    }
    const isFirst = !this.game.changed;
    const { game, standing } = shelve(this.#app, loaded, edited);
    this.loaded = loaded;
    this.game = game;
    this.standing = standing;
    if (isFirst) this.onFirstSave();
    this.resume();
  }

  /** @returns {unknown} */
  #step() {
    // The game stands still while somebody reads or corrects it.
    if (this.#app.sheets.isOpen) return this.resume();
    if (this.#isBehind()) return this.catchUp();
    if (isFallible(this.seat) && !this.#levels) return this.#fetchLevels();
    const dice = lyingDice(this.standing.turn);
    if (!dice) return this.roll();
    const move = this.computersMove(dice);
    return move ? this.move(move) : this.resume();
  }
}
