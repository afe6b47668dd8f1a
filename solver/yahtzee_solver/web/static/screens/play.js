/** The table: the cards, the dice, and as much help as the seat has asked for. */

/** @import { Option } from "../engine/adviser.js" */
/** @import { Game } from "../game/game.js" */
/** @import { App, Opener } from "../page/app.js" */

import { YahtzeeError } from "../engine/errors.js";
import { hasBit } from "../engine/rules.js";
import { editSeat } from "../editor/seat.js";
import { editTurn } from "../editor/turn.js";
import { isFallible } from "../game/game.js";
import { lyingDice } from "../game/turns.js";
import { judge } from "../game/verdict.js";
import { find, h } from "../page/dom.js";
import { local, t } from "../page/language.js";
import { Session } from "../page/session.js";
import { actions, button, seatTabs } from "../parts/controls.js";
import { Decision } from "../parts/decision.js";
import { icon } from "../parts/icons.js";
import { reasons } from "../parts/reasons.js";
import { boxCell, scoreCard, written } from "../parts/score-card.js";
import { deedWords, gameWords, percent, totalWords } from "../parts/words.js";
import { playDock, takesDice, winners } from "./play-dock.js";
import { askPoints, openMenu, tutor } from "./play-sheets.js";

/** @type {Opener} */
export async function openPlay(app, [id]) {
  return new PlayScreen(app, await Session.open(app, id));
}

export class PlayScreen {
  #app;
  #session;
  /** A card that was picked by its tab, or a hint that was asked for, lasts until play goes on. */
  #picked = { moment: "", seat: 0 };
  #hinted = "";
  /** @type {{ game: Game } | undefined} The game in which a move waits for the tutor's verdict. */
  #waiting;

  /**
   * @param {App} app
   * @param {Session} session
   */
  constructor(app, session) {
    this.#app = app;
    this.#session = session;
    this.tab = session.game.fromPosition ? "#/advise" : "#/";
  }

  title() {
    return local(this.#session.loaded.title);
  }

  onShow() {
    this.#session.resume();
    uncoverBoxes();
  }

  onLeave() {
    this.#session.pause();
    this.#waiting = undefined;
  }

  async onStorage() {
    const hasMovedOn = await this.#session.catchUp();
    // Whatever a sheet offers was for the game as it stood.
    if (hasMovedOn && this.#app.sheets.isOpen) throw new YahtzeeError("table.movedOn");
  }

  /** @param {string} key */
  onKey(key) {
    const session = this.#session;
    if (key === "Backspace") return this.#app.attempt(() => session.undo());
    if (session.standing.isOver || session.isComputersTurn) return undefined;
    const decision = this.#decision();
    if (decision && key === "Enter") return decision.hold && this.#propose(decision.hold);
    if (decision) return decision.press(key);
    const isDie = takesDice(session) && session.rules.hands.labels.includes(Number(key));
    return isDie && this.#app.attempt(() => session.type(Number(key)));
  }

  view() {
    const session = this.#session;
    if (session.isDeleted) return this.#deleted();
    const { rules, game, standing } = session;
    const decision = this.#decision();
    const shown = this.#picked.moment === this.#moment ? this.#picked.seat : standing.turn.seat;
    const active = standing.isOver ? winners(session) : [standing.turn.seat];
    const chances =
      !standing.isOver && this.#app.counsellor.chances(session.loaded, game, standing);
    const columns = game.seats.map(({ name }, seat) => ({
      name,
      card: standing.cards[seat],
      detail: totalWords(standing.cards[seat]),
      note: chances ? percent(chances.shares[seat], 0) : undefined,
      isActive: game.seats.length > 1 && active.includes(seat),
      cell: (/** @type {number} */ box) => this.#cell(seat, box, decision),
    }));
    const show = (/** @type {number} */ seat) =>
      this.#app.attempt(() => (this.#picked = { moment: this.#moment, seat }));
    const tabs = seatTabs(columns, shown, show, (seat) => editSeat(this.#app, session, seat));
    const isExplained = decision?.best && !session.isComputersTurn;
    const keys = !standing.isOver && h("p.hint.keys", null, t("table.keys"));
    return h(
      "div.table",
      { "data-screen": "table" },
      h("div.top", null, this.#heading(), tabs),
      playDock(this.#app, session, decision),
      scoreCard(rules, columns, shown),
      h("div.side", null, isExplained ? reasons(decision) : keys),
    );
  }

  /** The game's name, which opens its menu, and Undo with the name of its step. */
  #heading() {
    const session = this.#session;
    const name = [icon("menu"), h("span", null, gameWords(session.loaded))];
    const step = session.game.undo.at(-1);
    const undo = h(
      "button.undo",
      {
        "data-do": "undo",
        disabled: !step,
        onclick: () => this.#app.attempt(() => session.undo()),
      },
      icon("undo"),
      h("span", null, t("table.undo"), " ", step && h("small", null, deedWords(step.deed))),
    );
    const menu = button("menu", name, () => openMenu(this.#app, session), "quiet");
    return h("div.heading", null, h("h1", null, menu), undo);
  }

  #deleted() {
    const restore = () => this.#app.attempt(() => this.#session.restore());
    const home = h("a.button.primary", { "data-do": "home", href: "#/" }, t("saved.title"));
    const panel = h(
      "section.panel",
      null,
      h("h1", null, t("table.deleted")),
      actions(button("restore", t("table.restore"), restore), home),
    );
    return h("div.narrow", { "data-screen": "deleted" }, panel);
  }

  get #moment() {
    const { game, standing } = this.#session;
    const { seat, rolls, holds, typed } = standing.turn;
    return JSON.stringify([game.seats.length, standing.index, seat, rolls, holds, typed]);
  }

  /** Chances begin to be solved as soon as a turn does, while the dice are being rolled. */
  #decision() {
    const app = this.#app;
    const session = this.#session;
    const { turn, index, isOver } = session.standing;
    if (isOver) return undefined;
    const counsel = session.counsel();
    const dice = lyingDice(turn);
    if (!dice) return undefined;
    const setting = { counsel, dice, roll: turn.rolls.length, kept: turn.holds.at(-1) };
    if (isFallible(session.seat)) {
      const played = session.computersMove(dice);
      return played && new Decision({ ...setting, isRevealed: true, played });
    }
    if (session.isComputersTurn) return new Decision({ ...setting, isRevealed: true });
    return new Decision({
      ...setting,
      marked: turn.marked,
      isRevealed: session.seat.help === "advised" || this.#hinted === this.#moment,
      isAwaited: this.#waiting?.game === session.game,
      onMark: (marked) => app.attempt(() => session.mark(marked)),
      onMove: (move) => this.#propose(move),
      onRefusal: (title, reason) => app.explain(title, reason),
      onEdit: (place) => editTurn(app, session, index, dice[place]),
    });
  }

  /** @param {Option} move */
  #propose(move) {
    const app = this.#app;
    const session = this.#session;
    const counsel = session.counsel();
    const playOn = () => app.attempt(() => session.move(move)).then(() => app.focusNext());
    const isWatched = session.seat.help === "trained" && this.#hinted !== this.#moment;
    if (isWatched && counsel.isPending) return this.#proposeOnceSolved(move);
    if (!isWatched || !judge(counsel, move).isCostly) return playOn();
    const hint = () => {
      this.#hinted = this.#moment;
      app.attempt(() => session.mark(undefined));
    };
    return tutor(app, counsel, move, { hint, playOn });
  }

  /**
   * The tutor cannot judge a move yet. It stands, unless the player does something else meanwhile.
   * @param {Option} move
   */
  async #proposeOnceSolved(move) {
    const waiting = { game: this.#session.game };
    this.#waiting = waiting;
    this.#app.refresh();
    await this.#session.solved();
    if (this.#waiting !== waiting) return;
    this.#waiting = undefined;
    const isUntouched = this.#session.game === waiting.game && !this.#app.sheets.isOpen;
    const judged = isUntouched && this.#decision()?.option(move);
    if (judged) this.#propose(judged);
  }

  /**
   * @param {number} seat
   * @param {number} box
   * @param {Decision} [decision]
   */
  #cell(seat, box, decision) {
    const { standing, game } = this.#session;
    const card = standing.cards[seat];
    const isOver = this.#session.rules.isOver(card.position);
    // Until a card is full, a turn without a box may have filled any of the open ones.
    const isFilled = card.entries[box] || (isOver && hasBit(card.hidden, box));
    if (isFilled) return this.#filledCell(seat, box);
    if (isOver) return boxCell("", "blank", "");
    if (seat !== standing.turn.seat) {
      return this.#idleCell(box, t("why.otherTurn", { name: game.seats[standing.turn.seat].name }));
    }
    if (decision) return decision.cell(box);
    if (this.#session.rollsItself) return this.#idleCell(box, t("why.rollFirst"));
    if (standing.turn.rolls.length) return this.#idleCell(box, t("why.diceFirst"));
    const label = t("card.write", { box: this.#session.rules.boxes[box] });
    return boxCell(label, "blank", "", () => askPoints(this.#app, this.#session, box));
  }

  /**
   * A box is corrected in the turn that filled it, or else on the seat's starting card.
   * @param {number} seat
   * @param {number} box
   */
  #filledCell(seat, box) {
    const session = this.#session;
    const { rules, game, standing } = session;
    const entry = standing.cards[seat].entries[box];
    const index = entry?.index;
    const values = {
      name: game.seats[seat].name,
      box: rules.boxes[box],
      points: entry?.points ?? "?",
    };
    const correct = () =>
      index === undefined
        ? editSeat(this.#app, session, seat)
        : editTurn(this.#app, session, index);
    const look = index === standing.index - 1 ? "written latest" : "written";
    return boxCell(t("card.correct", values), look, entry ? written(entry.points) : "?", correct);
  }

  /**
   * An open box that cannot be filled now, and says why.
   * @param {number} place
   * @param {string} reason
   */
  #idleCell(place, reason) {
    const box = this.#session.rules.boxes[place];
    const explain = () => this.#app.explain(local(box.title), reason);
    return boxCell(t("start.open", { box }), "idle", "", explain);
  }
}

/** Where the dock would hide some boxes, the site's bar scrolls out of the way. */
function uncoverBoxes() {
  const dock = find(".dock").getBoundingClientRect();
  const rows = [...document.querySelectorAll(".boxes")].map((row) => row.getBoundingClientRect());
  const isHiding = rows.some(({ right, bottom }) => right > dock.left && bottom > dock.top);
  if (isHiding) scrollTo({ top: find(".bar").offsetHeight, behavior: "instant" });
}
