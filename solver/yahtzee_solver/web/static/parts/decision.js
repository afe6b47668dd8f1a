/** Dice on the table, and the choice between their moves. Play, practice and questions all show one. */

/** @import { Option } from "../engine/adviser.js" */
/** @import { Move } from "../game/turns.js" */
/** @import { Counsel } from "../page/counsellor.js" */

import { isSameMove, placesOf } from "../game/turns.js";
import { h } from "../page/dom.js";
import { nextButton, tray } from "./dock.js";
import { boxCell } from "./score-card.js";
import { counted, lossWords, moveWords, outlookWords, rollWords, score, signed } from "./words.js";

/**
 * @typedef {object} Setting
 * @property {Counsel} counsel
 * @property {number[]} dice
 * @property {number} roll
 * @property {boolean} isRevealed Whether the best move is shown.
 * @property {number[]} [marked] The places of the dice that the player has marked to keep.
 * @property {number[]} [kept] The dice that were kept for this roll.
 * @property {(marked: number[]) => void} [onMark]
 * @property {(move: Option) => void} [onMove]
 */

export class Decision {
  #setting;
  #bestPlaces;

  /** @param {Setting} setting */
  constructor(setting) {
    const { counsel, dice, roll, isRevealed, marked, kept = [] } = setting;
    this.#setting = setting;
    this.counsel = counsel;
    this.roll = roll;
    this.rules = counsel.adviser.rules;
    this.rolls = this.rules.rollsAt(counsel.adviser.position);
    this.options = counsel.adviser.options(dice, roll);
    /** The best move, if it is shown. */
    this.best = isRevealed && !counsel.isPending ? this.options[0] : undefined;
    this.#bestPlaces = placesOf(this.best?.dice ?? [], dice);
    const suggested = this.best ? this.#bestPlaces : placesOf(kept, dice);
    this.marked = roll < this.rolls ? (marked ?? suggested) : [];
    /** The hold of the marked dice, if that is a move. */
    this.hold = this.option({ dice: dice.filter((_, place) => this.marked.includes(place)) });
    /** The move that the player is looking at. */
    this.chosen = (marked && this.hold) || this.options[0];
  }

  /** @param {Move} move */
  option(move) {
    return this.options.find((option) => isSameMove(option, move));
  }

  /** The title and detail of a dock. */
  prompt() {
    const { rules, counsel, best, chosen } = this;
    const roll = rollWords(rules, this.roll, this.rolls);
    if (this.#setting.isRevealed && !best)
      return { title: "Working out the chances…", detail: roll };
    if (!best) {
      return {
        title: this.roll < this.rolls ? "Tap dice to keep, or a box" : "Pick a box",
        detail: roll,
      };
    }
    const detail = chosen.loss
      ? `Your choice gives up ${lossWords(counsel, chosen.loss)}`
      : `${roll} · ${outlookWords(counsel, best.value)}`;
    return { title: moveWords(rules, best), detail };
  }

  tray() {
    const { dice, kept = [], onMark } = this.#setting;
    const old = placesOf(kept, dice);
    const shown = dice.map((number, place) => ({
      number,
      isKept: this.marked.includes(place),
      isBest: this.#bestPlaces.includes(place),
      key: old.includes(place) ? "kept" : `${this.roll} ${dice}`,
      onTap: onMark && this.roll < this.rolls ? () => this.#toggle(place) : undefined,
    }));
    return tray(this.rules, shown);
  }

  /** The buttons that reroll, and that score where that is the best move. */
  buttons() {
    const { rules, best, hold } = this;
    const { dice, onMove, isRevealed, marked } = this.#setting;
    if (!onMove) return [];
    // A player who waits for advice must not reroll by a tap that was meant for it.
    if (isRevealed && !best && !marked) return [h("p.nudge", null, "One moment")];
    const scoring = best?.box && nextButton(`Score ${best.points}`, () => onMove(best));
    if (!hold) return [scoring || h("p.nudge", null, "Tap a box on the card")];
    const count = dice.length - this.marked.length;
    const verb = this.roll < rules.rolls ? "Reroll" : "Spare roll:";
    const label = count ? `${verb} ${counted(count, "die", "dice")}` : "Keep all and wait";
    if (!scoring) return [nextButton(label, () => onMove(hold))];
    return [h("button", { onclick: () => onMove(hold) }, label), scoring];
  }

  /**
   * An open box, with what the dice would score in it.
   * @param {number} box
   * @param {() => void} [onTap] What a tap does, if it does not score.
   */
  cell(box, onTap) {
    const { id, title } = this.rules.boxes[box];
    const { onMove } = this.#setting;
    const option = this.option({ box: id });
    if (!option) return boxCell(`${title}, open`, "blank", "", onTap);
    const { points = 0, payoff = 0 } = option;
    const isBest = option === this.best;
    const extra =
      payoff === points
        ? ""
        : payoff > points && this.rules.sign > 0
          ? signed(payoff - points, score)
          : `(${score(payoff)})`;
    const label =
      `${onTap ? "Open:" : "Score"} ${points} in ${title} ${extra}`.trim() +
      (isBest ? ", best move" : "");
    const look = isBest ? "best" : points ? "offer" : "offer zero";
    return boxCell(
      label,
      look,
      [points, extra && h("small", null, extra)],
      onTap ?? (onMove && (() => onMove(option))),
    );
  }

  /** @param {Option} hold */
  mark(hold) {
    this.#setting.onMark?.(placesOf(hold.dice ?? [], this.#setting.dice));
  }

  /**
   * A number keeps one more die that shows it, or lets them all go once they are all kept.
   * @param {string} key
   */
  press(key) {
    const { dice, onMark } = this.#setting;
    const places = [...dice.keys()].filter((place) => String(dice[place]) === key);
    const free = places.find((place) => !this.marked.includes(place));
    if (this.roll === this.rolls || !places.length) return;
    onMark?.(
      free === undefined
        ? this.marked.filter((place) => !places.includes(place))
        : [...this.marked, free],
    );
  }

  /** @param {number} place */
  #toggle(place) {
    const others = this.marked.filter((each) => each !== place);
    this.#setting.onMark?.(others.length < this.marked.length ? others : [...others, place]);
  }
}
