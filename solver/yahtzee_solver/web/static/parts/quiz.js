/** A position with its answer hidden until the player has moved. */

/** @import { Option } from "../engine/adviser.js" */
/** @import { Decision as Puzzle } from "../game/review.js" */
/** @import { App } from "../page/app.js" */
/** @import { Child } from "../page/dom.js" */
/** @import { Loaded } from "../page/library.js" */

import { costlyLoss } from "../game/review.js";
import { h } from "../page/dom.js";
import { Decision } from "./decision.js";
import { dock } from "./dock.js";
import { reasons, whyButton } from "./reasons.js";
import { boxCell, scoreCard } from "./score-card.js";
import { lossWords, moveWords } from "./words.js";

/** A move that loses less than this share of a costly one counts as right. */
const NEAR_BEST = 0.2;

export class Quiz {
  #app;
  #loaded;
  #puzzle;
  #onAnswer;
  /** @type {number[] | undefined} */
  #marked;
  /** @type {{ move?: Option, isRight: boolean } | undefined} */
  #answer;

  /**
   * @param {App} app
   * @param {Loaded} loaded
   * @param {Puzzle} puzzle
   * @param {(isRight: boolean) => void} [onAnswer]
   */
  constructor(app, loaded, puzzle, onAnswer) {
    this.#app = app;
    this.#loaded = loaded;
    this.#puzzle = puzzle;
    this.#onAnswer = onAnswer;
  }

  get isAnswered() {
    return Boolean(this.#answer);
  }

  /** @param {string} key */
  press(key) {
    this.#decision().press(key);
  }

  /**
   * @param {Child} top What stands above the card.
   * @param {Child} onward The buttons after the answer.
   * @param {Child} [below]
   */
  view(top, onward, below) {
    const { rules } = this.#loaded.table;
    const { card } = this.#puzzle;
    const decision = this.#decision();
    const cell = (/** @type {number} */ box) => {
      const entry = card.entries[box];
      return entry ? boxCell("", "written", entry.points) : decision.cell(box);
    };
    const made = this.#answer?.move && decision.option(this.#answer.move);
    const giveUp = h("button.fit", { onclick: () => this.#settle() }, "Show me");
    const parts = this.#answer
      ? { ...this.#verdict(decision, made), aside: whyButton(), actions: onward }
      : { ...decision.prompt(), actions: [giveUp, decision.buttons()] };
    return h(
      "div.table",
      null,
      top,
      dock({ ...parts, dice: decision.tray() }),
      scoreCard(rules, [{ name: "Points", card, cell }], 0),
      h("div.side", null, this.#answer && reasons(decision, made), below),
    );
  }

  #decision() {
    const { card, dice, roll } = this.#puzzle;
    return new Decision({
      ...{ counsel: this.#app.counsellor.counsel(this.#loaded, card.position), dice, roll },
      ...{ isRevealed: this.isAnswered, marked: this.#marked },
      onMark: (marked) => this.#app.attempt(() => (this.#marked = marked)),
      onMove: this.#answer ? undefined : (move) => this.#settle(move),
    });
  }

  /** @param {Option} [move] */
  #settle(move) {
    const isRight = Boolean(move && move.loss < NEAR_BEST * costlyLoss(this.#loaded.table));
    this.#answer = { move, isRight };
    this.#marked = undefined;
    this.#onAnswer?.(isRight);
    this.#app.refresh();
    this.#app.focusNext();
  }

  /**
   * @param {Decision} decision
   * @param {Option} [made]
   */
  #verdict({ rules, counsel, options: [best] }, made) {
    const words = moveWords(rules, best);
    if (!made) return { title: words, detail: "This is the best move." };
    const detail = `${moveWords(rules, made)} gives up ${lossWords(counsel, made.loss)}.`;
    if (!made.loss)
      return { title: "Right!", detail: `${moveWords(rules, made)} is the best move.` };
    return { title: this.#answer?.isRight ? "Close enough!" : `Better: ${words}`, detail };
  }
}
