/** The form for a new game. What is entered stays, for this game and the next. */

/** @import { Game, Help, Seat } from "../game/game.js" */
/** @import { App } from "../page/app.js" */

import { HELPS, isComputer, MOST_SEATS, newGame } from "../game/game.js";
import { h } from "../page/dom.js";
import { local, t } from "../page/language.js";
import { levelsFor } from "../page/library.js";
import { shelve } from "../page/session.js";
import { actions, button, dropDown, gameField } from "../parts/controls.js";
import { aimFields, diceField, helpOptions, nameInput, tidyName } from "../parts/setup.js";
import { gameWords } from "../parts/words.js";

/** @typedef {Pick<Game, "rules" | "seats" | "dice" | "aim" | "target">} Setup */

/** @param {Setup} setup */
function isSound({ seats, dice, aim }) {
  return (
    seats.length > 0 &&
    seats.every(({ name, help }) => typeof name === "string" && HELPS.includes(help)) &&
    ["real", "page"].includes(dice) &&
    ["mean", "target", "win"].includes(aim)
  );
}

export class NewGameForm {
  #app;
  #isStarting = false;
  /** @type {Setup} */
  #setup;

  /** @param {App} app */
  constructor(app) {
    this.#app = app;
    this.#setup = app.shelf.recall("setup", isSound) ?? {
      rules: app.library.editions[0].key,
      seats: [{ name: "", help: "advised" }],
      dice: "real",
      aim: "win",
    };
  }

  /** The game that is chosen, or the site's first if that is no longer offered. */
  get #edition() {
    const { library } = this.#app;
    return library.offered(this.#setup.rules) ?? library.editions[0];
  }

  /** @returns {Help} */
  get #usualComputer() {
    return this.#edition.levels ? "medium" : "computer";
  }

  view() {
    const setup = this.#setup;
    const edition = this.#edition;
    const onsubmit = (/** @type {Event} */ event) => {
      event.preventDefault();
      this.#app.attempt(() => this.#start(edition.key));
    };
    const games = gameField(this.#app.library, edition.key, (rules) => this.#change({ rules }));
    const start = h(
      "button.primary",
      { "data-do": "start", disabled: this.#isStarting },
      t(this.#isStarting ? "loading" : "setup.start"),
    );
    return h(
      "form.panel.new-game",
      { onsubmit, novalidate: true, "aria-labelledby": "new-game" },
      h("h2", { id: "new-game" }, t("setup.title")),
      games || h("p", null, gameWords(edition)),
      h("p.hint", null, local(edition.summary)),
      this.#players(),
      diceField(setup.dice, (dice) => this.#change({ dice })),
      aimFields(setup, setup.seats.length > 1, (changes) => this.#change(changes)),
      actions(start),
    );
  }

  /** @param {Partial<Setup>} changes */
  #change(changes) {
    this.#setup = { ...this.#setup, ...changes };
    this.#app.shelf.remember("setup", this.#setup);
    this.#app.refresh();
  }

  #players() {
    const { seats } = this.#setup;
    const add = (/** @type {Help} */ help) => () =>
      this.#change({ seats: [...seats, { name: "", help }] });
    // With its key, a field that has the focus cannot keep the name of a player who was removed.
    const rows = h(
      "div.stack",
      { "data-key": seats.length },
      seats.map((_, seat) => this.#player(seat)),
    );
    return h(
      "fieldset.players",
      null,
      h("legend", null, t("setup.players")),
      rows,
      seats.length < MOST_SEATS &&
        actions(
          button("add-player", t("setup.addPlayer"), add("advised")),
          button("add-computer", t("setup.addComputer"), add(this.#usualComputer)),
        ),
      h("p.hint", null, t("setup.helpHint")),
    );
  }

  /** @param {number} seat */
  #player(seat) {
    const { seats } = this.#setup;
    const number = seat + 1;
    const edit = (/** @type {Partial<Seat>} */ changes) =>
      this.#change({
        seats: seats.map((each, n) => (n === seat ? { ...each, ...changes } : each)),
      });
    const name = nameInput(seats[seat].name, (typed) => edit({ name: typed }), {
      "data-do": `name-${seat}`,
      "aria-label": t("setup.nameOf", { number }),
      placeholder: this.#usualName(seat),
    });
    const help = dropDown({
      ...helpOptions(seats[seat].help, (chosen) => edit({ help: chosen })),
      hook: `help-${seat}`,
      label: t("setup.helpFor", { number }),
    });
    const remove = {
      type: "button",
      "data-do": `remove-${seat}`,
      "aria-label": t("setup.remove", { number }),
      onclick: () => this.#change({ seats: seats.filter((_, n) => n !== seat) }),
    };
    return h("div.player", null, name, help, seats.length > 1 && h("button.close", remove, "×"));
  }

  /** @param {number} seat */
  #usualName(seat) {
    const { seats } = this.#setup;
    const number = seat + 1;
    if (!isComputer(seats[seat])) return t("name.player", { number });
    return seats.filter(isComputer).length > 1
      ? t("name.computer", { number })
      : t("name.loneComputer");
  }

  /** @param {string} rules The key of the game that the form shows. */
  async #start(rules) {
    const app = this.#app;
    const { dice, target } = this.#setup;
    const seats = this.#setup.seats.map(({ name, help }, seat) => ({
      name: tidyName(name) || this.#usualName(seat),
      help,
    }));
    // A lone player has nobody to beat.
    const aim = this.#setup.aim === "win" && seats.length === 1 ? "mean" : this.#setup.aim;
    const game = newGame({ rules, seats, dice, aim, target, began: Date.now() });
    this.#isStarting = true;
    app.refresh();
    try {
      const loaded = await app.library.loadToBegin(rules);
      await levelsFor(loaded, seats);
      location.hash = `#/game/${shelve(app, loaded, game).game.id}`;
    } finally {
      this.#isStarting = false;
    }
  }
}
