/** Dice on the table, and the choice between their moves. Play, practice and retries all show one. */

/** @import { Option } from "../engine/adviser.js" */
/** @import { Move } from "../game/turns.js" */
/** @import { Counsel } from "../page/counsellor.js" */
/** @import { Child } from "../page/dom.js" */

import { whyNot } from "../game/replay.js";
import { isSameMove, placesOf } from "../game/turns.js";
import { h } from "../page/dom.js";
import { errorWords, local, t } from "../page/language.js";
import { button } from "./controls.js";
import { nextButton, nudge, tray } from "./dock.js";
import { icon } from "./icons.js";
import { boxCell } from "./score-card.js";
import { lossWords, moveWords, outlookWords, payWords, rollWords } from "./words.js";

/**
 * @typedef {object} Setting
 * @property {Counsel} counsel
 * @property {number[]} dice
 * @property {number} roll
 * @property {boolean} isRevealed Whether the best move is shown.
 * @property {boolean} [isAwaited] Whether a move waits for the chances, although they are hidden.
 * @property {Move} [played] A fallible computer's move, which is shown in place of the best.
 * @property {number[]} [marked] The places of the dice that the player has marked to keep.
 * @property {number[]} [kept] The dice that were kept for this roll.
 * @property {(marked: number[]) => void} [onMark]
 * @property {(move: Option) => void} [onMove]
 * @property {(box: string, reason: string) => void} [onRefusal] A barred box was tapped.
 * @property {(place: number) => void} [onEdit] A die was tapped that can no longer be kept.
 */

export class Decision {
  #setting;
  #bestPlaces;

  /** @param {Setting} setting */
  constructor(setting) {
    const { counsel, dice, roll, isRevealed, played, marked, kept = [] } = setting;
    this.#setting = setting;
    this.counsel = counsel;
    this.dice = dice;
    this.roll = roll;
    this.rules = counsel.adviser.rules;
    this.rolls = this.rules.rollsAt(counsel.adviser.position);
    this.options = counsel.adviser.options(dice, roll);
    const shown = played ? this.option(played) : this.options[0];
    /** The best move, or the computer's, if it is shown. */
    this.best = isRevealed && !counsel.isPending ? shown : undefined;
    this.#bestPlaces = placesOf(this.best?.dice ?? [], dice);
    const suggested = this.best ? this.#bestPlaces : placesOf(kept, dice);
    this.marked = roll < this.rolls ? (marked ?? suggested) : [];
    /** The hold of the marked dice, if that is a move. */
    this.hold = this.option({ dice: dice.filter((_, place) => this.marked.includes(place)) });
    /** The move that the player is looking at. */
    this.chosen = (marked && this.hold) || this.options[0];
  }

  /** How many dice the hold of the marked ones rolls again. */
  get rerolled() {
    return this.#setting.dice.length - this.marked.length;
  }

  /** @param {Move} move */
  option(move) {
    return this.options.find((option) => isSameMove(option, move));
  }

  /** The title and detail of a dock. */
  prompt() {
    const { rules, counsel, best, chosen } = this;
    const roll = rollWords(rules, this.roll, this.rolls);
    const { isRevealed, isAwaited } = this.#setting;
    if (counsel.isPending && (isRevealed || isAwaited))
      return { title: t("decision.pending"), detail: roll };
    if (!best) {
      return { title: t(this.roll < this.rolls ? "decision.any" : "decision.box"), detail: roll };
    }
    // The outlook is that of best play, which a fallible computer will not have.
    if (this.#setting.played) return { title: moveWords(rules, best), detail: roll };
    const detail = chosen.loss
      ? t("decision.givesUp", { loss: lossWords(counsel, chosen.loss) })
      : `${roll} · ${outlookWords(counsel, best.value)}`;
    return { title: moveWords(rules, best), detail };
  }

  /** @param {Child} [beside] */
  tray(beside) {
    const { dice, kept = [], onMark, onEdit } = this.#setting;
    const old = placesOf(kept, dice);
    const shown = dice.map((number, place) => ({
      number,
      isKept: this.marked.includes(place),
      isBest: this.#bestPlaces.includes(place),
      key: old.includes(place) ? "kept" : `${this.roll} ${dice}`,
      onKeep: onMark && this.roll < this.rolls ? () => this.#toggle(place) : undefined,
      onEdit: onEdit && (() => onEdit(place)),
    }));
    return tray(this.rules, shown, beside);
  }

  /** The buttons that reroll, and that score where that is the best move. */
  buttons() {
    const { best, hold } = this;
    const { onMove, isRevealed, marked } = this.#setting;
    if (!onMove) return [];
    // A player who waits for advice must not reroll by a tap that was meant for it.
    if (isRevealed && !best && !marked) return [nudge(t("decision.wait"))];
    const scoring = best?.box && nextButton(scoreWords(best), () => onMove(best), "score");
    if (!hold) return [scoring || nudge(t("decision.tapBox"))];
    if (!scoring) return [nextButton(this.#holdWords(), () => onMove(hold), "reroll")];
    return [button("reroll", this.#holdWords(), () => onMove(hold)), scoring];
  }

  /**
   * An open box, with what the dice would score in it.
   * @param {number} place
   */
  cell(place) {
    const box = this.rules.boxes[place];
    const { onMove } = this.#setting;
    const option = this.option({ box: box.id });
    if (!option) return this.#barredCell(place);
    const { points = 0, payoff = 0 } = option;
    const isBest = option === this.best;
    const extra = payWords(this.rules, points, payoff);
    const move = moveWords(this.rules, option);
    return boxCell(
      t(isBest ? "card.scoreBest" : "card.score", { move }),
      isBest ? "best" : points || extra ? "offer" : "offer zero",
      [points, extra && h("small", null, extra)],
      onMove && (() => onMove(option)),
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

  #holdWords() {
    const count = this.rerolled;
    if (!count) return t("decision.keepAll");
    return t(this.roll < this.rules.rolls ? "decision.reroll" : "decision.spareRoll", { count });
  }

  /** @param {number} place */
  #barredCell(place) {
    const { counsel, dice, roll, onRefusal } = this.#setting;
    const box = this.rules.boxes[place];
    const explain = () => {
      const reason = whyNot(this.rules, counsel.adviser.position, place, dice, roll);
      if (reason) onRefusal?.(local(box.title), errorWords(reason));
    };
    return boxCell(t("card.barred", { box }), "barred", icon("barred"), onRefusal && explain);
  }

  /** @param {number} place */
  #toggle(place) {
    const others = this.marked.filter((each) => each !== place);
    this.#setting.onMark?.(others.length < this.marked.length ? others : [...others, place]);
  }
}

/** @param {Option} move */
function scoreWords({ points, payoff }) {
  return t(payoff === points ? "decision.score" : "decision.scoreWithPay", {
    points,
    paid: payoff,
  });
}
