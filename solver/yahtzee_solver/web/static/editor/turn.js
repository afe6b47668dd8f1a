/** Correcting a turn: its dice, its box, its points and its player. A filled box is swapped. */

/** @import { Rules } from "../engine/rules.js" */
/** @import { Game, TurnLog } from "../game/game.js" */
/** @import { PlayedTurn } from "../game/replay.js" */
/** @import { App } from "../page/app.js" */
/** @import { Session } from "../page/session.js" */
/** @import { Result } from "../parts/points.js" */
/** @import { Draft } from "./editor.js" */

import { YahtzeeError } from "../engine/errors.js";
import { rescored, withoutTurn, withTurn } from "../game/edits.js";
import { replay } from "../game/replay.js";
import { h } from "../page/dom.js";
import { local, t } from "../page/language.js";
import { actions, listField, toggle } from "../parts/controls.js";
import { pointButtons, resultsOf } from "../parts/points.js";
import { DiceDraft } from "./dice.js";
import { openEditor } from "./editor.js";

/**
 * @typedef {{ index: number, turn: TurnLog }} Placed
 *
 * @typedef {object} Question The points of a turn without dice.
 * @property {number} index
 * @property {number} box
 * @property {Result[]} results
 * @property {Result | null} chosen
 */

/**
 * @param {App} app
 * @param {Session} session
 * @param {number} index The turn's place in the game. It may be the one that is being played.
 * @param {number} [die] The number of the die that was tapped, in the last roll.
 */
export function editTurn(app, session, index, die) {
  openEditor(app, session, new TurnDraft(app, session, session.standing.played[index], die));
}

/** @implements {Draft} */
class TurnDraft {
  name = "edit-turn";
  #app;
  #session;
  #played;
  #dice;
  #seat;
  #box;
  #isZeroByChoice;
  #isRemoved = false;
  /** @type {Map<number, Result>} By a turn's place in the game: the points picked for it. */
  #picked = new Map();

  /**
   * @param {App} app
   * @param {Session} session
   * @param {PlayedTurn} played
   * @param {number} [die]
   */
  constructor(app, session, played, die) {
    const { turn, number } = played;
    const values = { name: session.game.seats[turn.seat].name, turn: number };
    this.#app = app;
    this.#session = session;
    this.#played = played;
    this.#dice = new DiceDraft(session.rules, played, die, () => app.refresh());
    this.#seat = turn.seat;
    this.#box = turn.box;
    this.#isZeroByChoice = isZeroByChoice(session.rules, played);
    this.title = t("turn.title", values);
    this.deed = { kind: "correction", ...values };
  }

  fields() {
    const { game, rules } = this.#session;
    const edit = (/** @type {() => unknown} */ change) => this.#app.attempt(change);
    const remove = toggle("remove-turn", t("turn.remove"), this.#isRemoved, (isOn) =>
      edit(() => (this.#isRemoved = isOn)),
    );
    if (this.#isRemoved) return [actions(remove)];
    const seats = listField({
      hook: "turn-seat",
      label: t("turn.player"),
      options: game.seats.map(({ name }, seat) => [seat, name]),
      chosen: this.#seat,
      onChoose: (seat) => edit(() => (this.#seat = seat)),
    });
    const mayBeZero = this.#box && rules.zeroByChoice && !this.#dice.isEmpty;
    const zero = toggle("zero", t("turn.zero"), this.#isZeroByChoice, (isOn) =>
      edit(() => (this.#isZeroByChoice = isOn)),
    );
    return [
      h("div.fields", null, this.#box && this.#boxField(), game.seats.length > 1 && seats),
      h(
        "div.stack",
        null,
        this.#settle().questions.map((question) => this.#pointsField(question)),
      ),
      this.#dice.fields(),
      actions(mayBeZero && zero, remove),
    ];
  }

  propose() {
    const { game } = this.#session;
    if (this.#isRemoved) {
      const notes = [t("change.turnRemoved")];
      return { game: rescored(this.#session.rules, withoutTurn(game, this.#played.index)), notes };
    }
    const { edited, problem } = this.#settle();
    if (!edited) throw problem;
    const other = this.#swappedWith(this.#box);
    const swap = other ? [t("change.swap", { one: this.#played.number, other: other.number })] : [];
    return { game: edited, notes: [...swap, ...this.#dice.notes()] };
  }

  #boxField() {
    const { rules, standing } = this.#session;
    const { entries } = standing.cards[this.#seat];
    /** @type {[string, string][]} */
    const options = rules.boxes.map((box, place) => {
      const isSwap = this.#swappedWith(box.id) !== undefined;
      const words = t("turn.swapWith", { box, points: entries[place]?.points });
      return [box.id, isSwap ? words : local(box.title)];
    });
    const onChoose = (/** @type {string} */ id) =>
      this.#app.attempt(() => {
        this.#box = id;
        this.#picked.clear();
      });
    return listField({
      hook: "turn-box",
      label: t("turn.box"),
      options,
      chosen: this.#box,
      onChoose,
    });
  }

  /** @param {Question} question */
  #pointsField({ index, box, results, chosen }) {
    const { rules } = this.#session;
    const hook = index === this.#played.index ? "points" : "other-points";
    const pick = (/** @type {Result} */ result) =>
      this.#app.attempt(() => this.#picked.set(index, result));
    return [
      h("h3", null, t("turn.pointsIn", { box: rules.boxes[box] })),
      pointButtons(rules, results, pick, { hook, chosen }),
    ];
  }

  /**
   * The player's other turn that has filled a box.
   * @param {string | undefined} box
   */
  #swappedWith(box) {
    const { index, turn } = this.#played;
    if (!box || this.#seat !== turn.seat) return undefined;
    return this.#session.standing.played.find(
      (other) => other.index !== index && other.turn.seat === turn.seat && other.turn.box === box,
    );
  }

  /**
   * This turn, and any that it swaps boxes with, in the order of play and without their points.
   * @returns {Placed[]}
   */
  #turns() {
    const { index, turn } = this.#played;
    const points = this.#isZeroByChoice ? 0 : undefined;
    const dice = this.#dice.turn(this.#seat);
    const roll = dice.rolls.length ? undefined : turn.roll;
    const own = { index, turn: { ...dice, box: this.#box, points, roll, notes: turn.notes } };
    const other = this.#swappedWith(this.#box);
    if (!other) return [own];
    const zero = isZeroByChoice(this.#session.rules, other) ? 0 : undefined;
    const moved = { index: other.index, turn: { ...other.turn, box: turn.box, points: zero } };
    return other.index < index ? [moved, own] : [own, moved];
  }

  /**
   * Put the turns into the game. What a later one can score depends on the earlier one.
   * @returns {{ questions: Question[], edited?: Game, problem?: YahtzeeError }}
   */
  #settle() {
    const { rules } = this.#session;
    const questions = [];
    try {
      let { game } = this.#session;
      const meant = [];
      for (const placed of this.#turns()) {
        let { turn } = placed;
        if (turn.box && !turn.rolls.length) {
          const question = this.#ask(game, placed);
          questions.push(question);
          const box = rules.boxes[question.box];
          if (!question.results.length) throw new YahtzeeError("turn.boxBarred", { box });
          if (!question.chosen) throw new YahtzeeError("turn.pickPoints", { box });
          turn = { ...turn, ...question.chosen.written };
        }
        meant.push(turn);
        game = withTurn(game, placed.index, turn);
      }
      return { questions, edited: rescored(rules, game, meant) };
    } catch (error) {
      if (!(error instanceof YahtzeeError)) throw error;
      return { questions, problem: error };
    }
  }

  /**
   * Until others are picked, a turn keeps its points and their bonus, where its box allows them.
   * @param {Game} game
   * @param {Placed} placed
   * @returns {Question}
   */
  #ask(game, { index, turn }) {
    const { rules, standing } = this.#session;
    const earlier = rescored(rules, { ...game, turns: game.turns.slice(0, index) });
    const { position } = replay(rules, earlier).cards[turn.seat];
    const box = rules.boxes.findIndex(({ id }) => id === turn.box);
    const results = resultsOf(rules, position, box);
    const { points, ending, before } = standing.played[index];
    const pays = Number(ending?.pays) * rules.scale(before.position);
    const wish = this.#picked.get(index) ?? { points, pays };
    const alike = results.filter((result) => result.points === wish.points);
    const chosen = alike.find((result) => result.pays === wish.pays) ?? alike[0] ?? null;
    return { index, box, results, chosen };
  }
}

/**
 * Whether a turn wrote a zero although its dice score in its box.
 * @param {Rules} rules
 * @param {PlayedTurn} played
 */
function isZeroByChoice(rules, { turn, before }) {
  const dice = turn.rolls.at(-1);
  if (!dice || turn.points !== 0) return false;
  const box = rules.boxes.findIndex(({ id }) => id === turn.box);
  const find = rules.finder(before.position, turn.rolls.length, rules.fullCard);
  const outcome = find(rules.hands.hand(dice), box);
  return rules.outcomes[outcome]?.points > 0;
}
