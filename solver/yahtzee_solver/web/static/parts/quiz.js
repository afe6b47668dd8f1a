/** A position with its answer hidden until the player has moved. */

/** @import { Option } from "../engine/adviser.js" */
/** @import { Card } from "../game/replay.js" */
/** @import { Counsel } from "../game/verdict.js" */
/** @import { App } from "../page/app.js" */
/** @import { Child } from "../page/dom.js" */

import { judge } from "../game/verdict.js";
import { h } from "../page/dom.js";
import { list, t } from "../page/language.js";
import { Decision } from "./decision.js";
import { dock } from "./dock.js";
import { reasons, whyButton } from "./reasons.js";
import { boxCell, scoreCard, written } from "./score-card.js";
import { lossWords, moveWords } from "./words.js";

/**
 * @typedef {object} Puzzle
 * @property {{ name: string, card: Card }[]} players
 * @property {number} seat Whose move it is.
 * @property {number[]} dice
 * @property {number} roll
 * @property {Counsel} counsel What the move is judged by.
 */

export class Quiz {
  #app;
  #puzzle;
  #onAnswer;
  /** @type {number[] | undefined} */
  #marked;
  /** @type {{ move?: Option } | undefined} Without a move, the player has given up. */
  #answer;

  /**
   * @param {App} app
   * @param {Puzzle} puzzle
   * @param {(isRight: boolean) => void} [onAnswer]
   */
  constructor(app, puzzle, onAnswer) {
    this.#app = app;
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
    const decision = this.#decision();
    const made = this.#answer?.move && decision.option(this.#answer.move);
    const giveUp = { "data-do": "show-me", onclick: () => this.#settle() };
    const actions = [h("button.fit", giveUp, t("quiz.showMe")), decision.buttons()];
    const parts = this.#answer
      ? { ...verdictWords(decision, made), aside: whyButton(), actions: onward }
      : { ...decision.prompt(), actions };
    const stakes = stakesWords(this.#puzzle);
    return h(
      "div.table",
      { "data-screen": "quiz" },
      stakes ? h("div.top.stakes", null, top, h("p", null, stakes)) : top,
      dock({ ...parts, dice: decision.tray() }),
      this.#card(decision),
      h("div.side", null, this.#answer && reasons(decision, made), below),
    );
  }

  /** @param {Decision} decision */
  #card(decision) {
    const { players, seat } = this.#puzzle;
    const columns = players.map(({ name, card }, n) => {
      const cell = (/** @type {number} */ box) => {
        const entry = card.entries[box];
        if (entry) return boxCell("", "written", written(entry.points));
        return n === seat ? decision.cell(box) : boxCell("", "blank", "");
      };
      return { name, card, cell };
    });
    return scoreCard(decision.rules, columns, seat);
  }

  #decision() {
    const { counsel, dice, roll } = this.#puzzle;
    return new Decision({
      counsel,
      dice,
      roll,
      isRevealed: this.isAnswered,
      marked: this.#marked,
      onMark: (marked) => this.#app.attempt(() => (this.#marked = marked)),
      onRefusal: (title, reason) => this.#app.explain(title, reason),
      onMove: this.#answer ? undefined : (move) => this.#settle(move),
    });
  }

  /** @param {Option} [move] */
  #settle(move) {
    this.#answer = { move };
    this.#marked = undefined;
    this.#onAnswer?.(move !== undefined && !judge(this.#puzzle.counsel, move).isMistake);
    this.#app.refresh();
    this.#app.focusNext();
  }
}

/**
 * What the move is for, with the scores that it depends on. Nothing for the mean.
 * @param {Puzzle} puzzle
 */
function stakesWords({ players, seat, counsel: { aim, adviser } }) {
  if (!aim) return undefined;
  const { total } = players[seat].card.position;
  if ("target" in aim) return t("quiz.forTarget", { target: aim.target, total });
  const rivals = players.flatMap(({ name, card: { position } }, n) => {
    if (n === seat) return [];
    const count = adviser.rules.openBoxes(position).length;
    const key = adviser.rules.isOver(position) ? "quiz.finishedRival" : "quiz.rival";
    return t(key, { name, total: position.total, count });
  });
  return t("quiz.toWin", { total, rivals: list(rivals) });
}

/**
 * @param {Decision} decision
 * @param {Option} [made]
 */
function verdictWords({ rules, counsel, options: [best] }, made) {
  const bestMove = moveWords(rules, best);
  if (!made) return { title: bestMove, detail: t("quiz.isBest") };
  const move = moveWords(rules, made);
  const { loss, isMistake } = judge(counsel, made);
  if (isMistake) {
    const detail = t("quiz.givesUp", { move, loss: lossWords(counsel, loss) });
    return { title: t("quiz.better", { move: bestMove }), detail };
  }
  const detail = t(made === best ? "quiz.best" : "quiz.asGood", { move, best: bestMove });
  return { title: t("quiz.right"), detail };
}
