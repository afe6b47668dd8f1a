/** Changing a seat: its name, its help, its place, its starting card, and whether it plays at all. */

/** @import { Game, Seat } from "../game/game.js" */
/** @import { App } from "../page/app.js" */
/** @import { Session } from "../page/session.js" */
/** @import { Draft } from "./editor.js" */

import { rescored, reseated } from "../game/edits.js";
import { nameKey } from "../game/game.js";
import { sketchOfStart, startOf } from "../game/sketch.js";
import { h } from "../page/dom.js";
import { t } from "../page/language.js";
import { actions, button, choice, field, listField, toggle } from "../parts/controls.js";
import { helpOptions, nameInput, tidyName } from "../parts/setup.js";
import { startCard } from "../parts/start-card.js";
import { openEditor } from "./editor.js";

/**
 * @param {App} app
 * @param {Session} session
 * @param {number} seat The one after the last is a player who comes.
 */
export function editSeat(app, session, seat) {
  openEditor(app, session, new SeatDraft(app, session, seat));
}

/** @implements {Draft} */
class SeatDraft {
  name = "edit-seat";
  #app;
  #session;
  #seat;
  /** @type {Seat} */
  #player;
  #place;
  #card;
  #isCardShown;
  #isCardEdited = false;
  #isLeaving = false;

  /**
   * @param {App} app
   * @param {Session} session
   * @param {number} seat
   */
  constructor(app, session, seat) {
    const { game, rules } = session;
    const present = game.seats.at(seat);
    this.#app = app;
    this.#session = session;
    this.#seat = seat;
    this.#player = present ?? newcomer(game);
    this.#place = seat;
    this.#card = sketchOfStart(rules, this.#player);
    this.#isCardShown = Boolean(present?.card ?? present?.open);
    this.title = present?.name ?? t("menu.addPlayer");
    this.deed = present ? { kind: "seat", name: present.name } : { kind: "newSeat" };
  }

  fields() {
    const { game, rules } = this.#session;
    const edit = (/** @type {() => unknown} */ change) => this.#app.attempt(change);
    const count = Math.max(game.seats.length, this.#seat + 1);
    const mayLeave = this.#seat < game.seats.length && count > 1;
    const leave = toggle("leave", t("seat.leave"), this.#isLeaving, (isOn) =>
      edit(() => (this.#isLeaving = isOn)),
    );
    if (this.#isLeaving) return [actions(leave)];
    const name = nameInput(this.#player.name, (typed) =>
      edit(() => (this.#player = { ...this.#player, name: typed })),
    );
    const help = helpOptions(this.#player.help, (chosen) =>
      edit(() => (this.#player = { ...this.#player, help: chosen })),
    );
    const places = {
      hook: "place",
      label: t("seat.place"),
      options: Array.from(
        { length: count },
        (_, n) => /** @type {[number, string]} */ ([n, String(n + 1)]),
      ),
      chosen: this.#place,
      onChoose: (/** @type {number} */ place) => edit(() => (this.#place = place)),
    };
    const showCard = button("start-card", t("seat.startCard"), () =>
      edit(() => (this.#isCardShown = true)),
    );
    return [
      h("div.fields", null, field(t("seat.name"), name), listField(help)),
      count > 1 && choice(places),
      actions(!this.#isCardShown && showCard, mayLeave && leave),
      this.#isCardShown &&
        startCard(rules, this.#card, (card) => {
          this.#isCardEdited = true;
          edit(() => (this.#card = card));
        }),
    ];
  }

  propose() {
    const { game, rules } = this.#session;
    const order = [...game.seats.keys()].filter((seat) => seat !== this.#seat);
    if (this.#isLeaving) return { game: reseated(game, order), order };
    order.splice(this.#place, 0, this.#seat);
    const name = tidyName(this.#player.name);
    const start = this.#isCardEdited ? startOf(rules, this.#card) : this.#player;
    const seats = [...game.seats];
    seats[this.#seat] = { ...start, name, help: this.#player.help };
    const hasFirstRival = game.seats.length === 1 && seats.length > 1;
    const aim = hasFirstRival && game.aim === "mean" ? "win" : game.aim;
    return { game: rescored(rules, reseated({ ...game, seats, aim }, order)), order };
  }
}

/**
 * @param {Game} game
 * @returns {Seat}
 */
function newcomer({ seats, fromPosition }) {
  const taken = seats.map(({ name }) => nameKey(name));
  let number = seats.length + 1;
  while (taken.includes(nameKey(t("name.player", { number })))) number++;
  return { name: t("name.player", { number }), help: fromPosition ? "scored" : "advised" };
}
