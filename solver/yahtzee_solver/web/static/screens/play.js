/** The table: the cards, the dice, and as much help as the seat has asked for. */

/** @import { Option } from "../engine/adviser.js" */
/** @import { App, Opener } from "../page/app.js" */

import { judge } from "../game/verdict.js";
import { lyingDice } from "../game/turns.js";
import { h } from "../page/dom.js";
import { Session } from "../page/session.js";
import { titleOrTabs } from "../parts/controls.js";
import { Decision } from "../parts/decision.js";
import { dock, keypad, nextButton, tray, trophy, undoButton } from "../parts/dock.js";
import { reasons, whyButton } from "../parts/reasons.js";
import { boxCell, scoreCard } from "../parts/score-card.js";
import { counted, moveWords, rollWords, score } from "../parts/words.js";
import { askPoints, correct, openMenu, playAgain, tutor } from "./play-sheets.js";

const KEYS =
  "On a keyboard, digits give the dice and then keep them, Enter presses the gold button, and " +
  "Backspace undoes.";

/** @type {Opener} */
export async function openPlay(app, [id]) {
  return new PlayScreen(app, await Session.open(app, id));
}

class PlayScreen {
  tab = "#/";
  #app;
  #session;
  /** A card that was picked by its tab, or a hint that was asked for, lasts until play goes on. */
  #picked = { moment: "", seat: 0 };
  #hinted = "";

  /**
   * @param {App} app
   * @param {Session} session
   */
  constructor(app, session) {
    this.#app = app;
    this.#session = session;
    this.title = session.loaded.title;
    session.resume();
  }

  onLeave() {
    this.#session.pause();
  }

  onStorage() {
    if (this.#session.catchUp()) this.#app.closeSheet();
  }

  /** @param {string} key */
  onKey(key) {
    const session = this.#session;
    const { turn, isOver } = session.standing;
    if (key === "Backspace") this.#app.attempt(() => session.undo());
    else if (isOver || session.isComputersTurn) return;
    else if (lyingDice(turn)) this.#decision()?.press(key);
    else if (this.#takesDice && session.rules.hands.labels.includes(Number(key))) {
      this.#app.attempt(() => session.type(Number(key)));
    }
  }

  view() {
    const { rules, game, standing } = this.#session;
    const decision = this.#decision();
    const shown = this.#picked.moment === this.#moment ? this.#picked.seat : standing.turn.seat;
    const columns = game.seats.map(({ name }, seat) => ({
      name,
      card: standing.cards[seat],
      detail: score(standing.cards[seat].position.total),
      isActive: standing.isOver ? this.#winners.includes(seat) : seat === standing.turn.seat,
      cell: (/** @type {number} */ box) => this.#cell(seat, box, decision),
    }));
    const tabs = titleOrTabs(this.title, columns, shown, (seat) =>
      this.#app.attempt(() => (this.#picked = { moment: this.#moment, seat })),
    );
    const menu = { "aria-label": "Game menu", onclick: () => openMenu(this.#app, this.#session) };
    const isExplained = decision?.best && !this.#session.isComputersTurn;
    const keys = h("p.hint.keys", null, KEYS);
    return h(
      "div.table",
      null,
      h("div.top", null, tabs, h("button.menu", menu, "⋯")),
      standing.isOver ? this.#result() : this.#dock(decision),
      scoreCard(rules, columns, shown),
      h("div.side", null, isExplained ? reasons(decision) : !standing.isOver && keys),
    );
  }

  get #moment() {
    const { index, turn } = this.#session.standing;
    return JSON.stringify([index, turn.rolls, turn.holds, turn.typed]);
  }

  get #winners() {
    const { rules, standing } = this.#session;
    const gains = standing.cards.map(({ position }) => rules.sign * position.total);
    return [...gains.keys()].filter((seat) => gains[seat] === Math.max(...gains));
  }

  get #takesDice() {
    const { rollsItself, seat, standing } = this.#session;
    return !rollsItself && (seat.help !== "scored" || standing.turn.rolls.length > 0);
  }

  /** Chances begin to be solved as soon as a turn does, while the dice are being rolled. */
  #decision() {
    const session = this.#session;
    const { turn, isOver } = session.standing;
    const [counsel, dice] = [!isOver && session.counsel(), lyingDice(turn)];
    if (!counsel || !dice) return undefined;
    const isHuman = !session.isComputersTurn;
    return new Decision({
      ...{ counsel, dice, roll: turn.rolls.length, kept: turn.holds.at(-1), marked: turn.marked },
      isRevealed: !isHuman || session.seat.help === "advised" || this.#hinted === this.#moment,
      onMark: isHuman ? (marked) => this.#app.attempt(() => session.mark(marked)) : undefined,
      onMove: isHuman ? (move) => this.#propose(move) : undefined,
    });
  }

  /** @param {Option} move */
  #propose(move) {
    const [app, session] = [this.#app, this.#session];
    const counsel = session.counsel();
    const playOn = () => app.attempt(() => session.move(move)).then(() => app.focusNext());
    const isWatched = session.seat.help === "trained" && this.#hinted !== this.#moment;
    if (isWatched && counsel.isPending)
      return app.notify("The tutor is working out the chances. Try again in a moment.");
    if (!isWatched || !judge(counsel, move).isCostly) return playOn();
    const hint = () => {
      this.#hinted = this.#moment;
      app.attempt(() => session.mark(undefined));
    };
    return tutor(app, counsel, move, { hint, playOn });
  }

  /**
   * @param {number} seat
   * @param {number} box
   * @param {Decision} [decision]
   */
  #cell(seat, box, decision) {
    const [app, session] = [this.#app, this.#session];
    const { rules, game, standing } = session;
    const [{ title }, entry] = [rules.boxes[box], standing.cards[seat].entries[box]];
    if (entry) {
      const { points, index } = entry;
      const label = `${game.seats[seat].name} has ${points} in ${title}. Correct it`;
      const look = index === standing.index - 1 ? "written latest" : "written";
      return boxCell(
        label,
        look,
        points,
        index !== undefined && (() => correct(app, session, index)),
      );
    }
    if (standing.isOver || seat !== standing.turn.seat) return boxCell("", "blank", "");
    if (decision) return decision.cell(box);
    const takesPoints = !session.rollsItself && !standing.turn.rolls.length;
    return boxCell(
      `Write points in ${title}`,
      "blank",
      "",
      takesPoints && (() => askPoints(app, session, box)),
    );
  }

  #undo() {
    const session = this.#session;
    return undoButton(
      "Undo",
      session.game.undo.length > 0 && (() => this.#app.attempt(() => session.undo())),
    );
  }

  /** @param {Decision} [decision] */
  #dock(decision) {
    const [app, session] = [this.#app, this.#session];
    const { rules, seat, isComputersTurn } = session;
    const { holds, rolls, typed = [] } = session.standing.turn;
    const skip = isComputersTurn && nextButton("Skip ahead", () => session.hurry());
    if (decision) {
      const { title, detail } = decision.prompt();
      return dock({
        ...{ title: isComputersTurn ? [h("bdi", null, seat.name), `: ${title}`] : title, detail },
        ...{ aside: decision.best && !skip && whyButton(), dice: decision.tray() },
        actions: [this.#undo(), skip || decision.buttons()],
      });
    }
    const kept = (holds.at(-1) ?? []).map((number) => ({ number, isKept: true }));
    const dice = tray(rules, [...kept, ...typed.map((number) => ({ number }))]);
    const name = h("bdi", null, seat.name);
    if (!session.rollsItself && !this.#takesDice) {
      const actions = [this.#undo(), h("p.nudge", null, "Tap a box on the card")];
      return dock({ title: [name, " to score"], detail: this.#lastMove(), actions });
    }
    const roll = () => app.attempt(() => session.roll());
    const type = (/** @type {number} */ number) => app.attempt(() => session.type(number));
    const next = skip || (session.rollsItself ? nextButton("Roll", roll) : keypad(rules, type));
    const actions = [this.#undo(), next];
    if (!rolls.length) {
      const ask = session.rollsItself ? " to roll" : ", tap in your roll";
      return dock({ title: [name, ask], detail: this.#lastMove(), dice, actions });
    }
    const count = counted(rules.hands.number - kept.length, "new die", "new dice");
    const detail = rollWords(rules, rolls.length + 1, rules.rollsAt(session.positions[0]));
    return dock({
      title: session.rollsItself ? [name, " to roll"] : `Tap in the ${count}`,
      detail,
      dice,
      actions,
    });
  }

  #lastMove() {
    const { rules, game, standing, positions } = this.#session;
    const number = `Turn ${rules.boxes.length + 1 - rules.openBoxes(positions[0]).length} of ${rules.boxes.length}`;
    const last = standing.played[standing.index - 1];
    if (!last) return number;
    const points = last.after.entries.find((entry) => entry?.index === last.index)?.points;
    const name = h("bdi", null, game.seats[last.turn.seat].name);
    return [`${number} · `, name, ` scored ${moveWords(rules, { box: last.turn.box, points })}`];
  }

  #result() {
    const { game, standing } = this.#session;
    const names = this.#winners.map((seat) => game.seats[seat].name);
    const top = score(standing.cards[this.#winners[0]].position.total);
    const verb = names.length > 1 ? "tie on" : "wins with";
    const title =
      game.seats.length > 1 ? `${names.join(" and ")} ${verb} ${top}!` : `Final score: ${top}`;
    const again = h("button", { onclick: () => playAgain(this.#app, this.#session) }, "Play again");
    const review = h(
      "a.button.primary",
      { href: `#/review/${game.id}`, "data-next": true },
      "Review",
    );
    return dock({
      title,
      detail: "Was it luck? The review tells.",
      aside: game.seats.length > 1 && trophy(),
      actions: [this.#undo(), again, review],
    });
  }
}
