/** The saved games, and the form for a new one. */

/** @import { Game, Help } from "../game/game.js" */
/** @import { App, Opener } from "../page/app.js" */
/** @import { Settings } from "../parts/setup.js" */

import { LONGEST_NAME, MOST_SEATS, newGame, parseGame, VERSION } from "../game/game.js";
import { download, h } from "../page/dom.js";
import { openFile, saveFile, shelve } from "../page/record-files.js";
import { gameField } from "../parts/controls.js";
import { smallDice } from "../parts/dock.js";
import { aimOf, diceAndAim, helpList } from "../parts/setup.js";
import { counted, score } from "../parts/words.js";

/** @typedef {Settings & { rules: string }} Setup */

/** @type {Opener} */
export async function openHome(app) {
  const form = new NewGameForm(app);
  const view = () => {
    const saved = app.shelf.list();
    const welcome = h(
      "div.welcome",
      { class: saved.length > 0 && "brief" },
      smallDice([2, 3, 4, 5, 6]),
      h("h1", null, "The score card that knows the best move"),
      h("p", null, "Keep everyone's card, take as much help as you like, and learn what was luck."),
    );
    return h("div.home", null, welcome, form.view(), savedGames(app, saved));
  };
  return { title: "Play", tab: "#/", view };
}

class NewGameForm {
  #app;
  #isStarting = false;
  /** @type {Setup} */
  #setup;

  /** @param {App} app */
  constructor(app) {
    const { shelf, library } = app;
    const isSound = (/** @type {Setup} */ setup) =>
      Boolean(
        library.edition(setup.rules) && parseGame(JSON.stringify({ ...EMPTY_GAME, ...setup })),
      );
    this.#app = app;
    this.#setup = shelf.recall("setup", isSound) ?? {
      ...{ rules: library.editions[0].key, dice: "real", aim: "win" },
      seats: [{ name: "", help: "advised" }],
    };
  }

  view() {
    const { library } = this.#app;
    const setup = this.#setup;
    const add = (/** @type {string} */ label, /** @type {Help} */ help) =>
      h(
        "button",
        {
          type: "button",
          onclick: () => this.#change({ seats: [...setup.seats, { name: "", help }] }),
        },
        label,
      );
    const onsubmit = (/** @type {Event} */ event) => {
      event.preventDefault();
      this.#app.attempt(() => this.#start());
    };
    return h(
      "form.panel.new-game",
      { onsubmit, "aria-labelledby": "new-game" },
      h("h2", { id: "new-game" }, "New game"),
      gameField(library, setup.rules, (rules) => this.#change({ rules })),
      h("p.hint", null, library.edition(setup.rules)?.summary),
      h(
        "fieldset.players",
        null,
        h("legend", null, "Players"),
        setup.seats.map((_, seat) => this.#player(seat)),
        setup.seats.length < MOST_SEATS &&
          h("div.actions", null, add("+ Player", "advised"), add("+ Computer", "computer")),
        h("p.hint", null, "Advice shows the best move. The tutor speaks only before a costly one."),
      ),
      diceAndAim(setup, (changes) => this.#change(changes)),
      h(
        "div.actions",
        null,
        h(
          "button.primary",
          { disabled: this.#isStarting },
          this.#isStarting ? "Loading the game…" : "Start",
        ),
      ),
    );
  }

  /** @param {Partial<Setup>} changes */
  #change(changes) {
    this.#setup = { ...this.#setup, ...changes };
    this.#app.refresh();
  }

  /** @param {number} seat */
  #player(seat) {
    const { seats } = this.#setup;
    const who = `player ${seat + 1}`;
    const rename = (/** @type {string} */ name) =>
      this.#change({ seats: seats.map((each, n) => (n === seat ? { ...each, name } : each)) });
    const remove = () => this.#change({ seats: seats.filter((_, n) => n !== seat) });
    return h(
      "div.player",
      null,
      h("input", {
        ...{ "aria-label": `Name of ${who}`, maxlength: LONGEST_NAME, autocomplete: "off" },
        ...{ value: seats[seat].name, placeholder: this.#usualName(seat) },
        oninput: ({ target }) => rename(target.value),
      }),
      helpList(this.#setup, seat, (changes) => this.#change(changes), `Help for ${who}`),
      seats.length > 1 &&
        h("button.close", { type: "button", "aria-label": `Remove ${who}`, onclick: remove }, "×"),
    );
  }

  /** @param {number} seat */
  #usualName(seat) {
    const { seats } = this.#setup;
    if (seats[seat].help !== "computer") return `Player ${seat + 1}`;
    return seats.filter(({ help }) => help === "computer").length > 1
      ? `Computer ${seat + 1}`
      : "Computer";
  }

  async #start() {
    const [app, setup] = [this.#app, this.#setup];
    const seats = setup.seats.map(({ name, help }, seat) => ({
      name: name.replace(/\s+/g, " ").trim() || this.#usualName(seat),
      help,
    }));
    const game = newGame({ ...setup, seats, aim: aimOf(setup) });
    this.#isStarting = true;
    app.refresh();
    const { table } = await app.library.load(game.rules).finally(() => (this.#isStarting = false));
    app.shelf.remember("setup", setup);
    location.hash = `#/game/${shelve(app, table.rules, game).game.id}`;
  }
}

/** With it, a remembered setup is checked as a saved game is. */
const EMPTY_GAME = { version: VERSION, id: "", seed: 0, changed: 0, turns: [], undo: [] };

/**
 * @param {App} app
 * @param {{ id: string, game?: Game, problem?: string }[]} saved
 */
function savedGames(app, saved) {
  const onchange = (/** @type {{ target: HTMLInputElement }} */ { target }) =>
    app.attempt(async () => {
      const [file] = target.files ?? [];
      target.value = "";
      const games = file ? await openFile(app, file) : [];
      if (games.length === 1) location.hash = `#/game/${games[0].id}`;
      else if (file) app.notify(`Opened ${counted(games.length, "game")}.`);
    });
  return h(
    "section.panel.saved",
    {
      class: saved.some(({ game }) => game && !game.summary?.isOver) && "first",
      "aria-labelledby": "saved",
    },
    h("h2", { id: "saved" }, "Your games"),
    saved.length > 0 &&
      h(
        "ul",
        { tabindex: -1 },
        saved.map((item) => savedGame(app, item)),
      ),
    h(
      "p.hint",
      null,
      saved.length
        ? "Games stay in this browser, which may clear them. Save those that matter as files."
        : "Each game that you play is kept here, move by move, and needs no network.",
    ),
    h(
      "div.actions",
      null,
      h("label.button", null, "Open a file", h("input.unseen", { type: "file", onchange })),
    ),
  );
}

/**
 * @param {App} app
 * @param {{ id: string, game?: Game, problem?: string }} item
 */
function savedGame(app, { id, game, problem }) {
  const names = game?.seats.map(({ name }) => name).join(", ") ?? "A game that cannot be read";
  const more = h(
    "button.menu",
    { "aria-label": `Save or delete: ${names}`, onclick: () => manage(app, id, names, game) },
    "⋯",
  );
  if (!game)
    return h("li", null, h("div", null, h("b", null, names), h("small", null, problem)), more);
  const totals = game.seats.map(({ name }, seat) =>
    h(
      "span",
      null,
      h("bdi", null, name),
      " ",
      h("b", null, score(game.summary?.totals[seat] ?? 0)),
      " ",
    ),
  );
  const day = new Date(game.changed).toLocaleDateString(undefined, {
    day: "numeric",
    month: "short",
  });
  const facts = `${app.library.edition(game.rules)?.title ?? game.rules} · ${day}`;
  const state = !game.summary?.isOver && h("span.tag", null, "in play");
  return h(
    "li",
    null,
    h(
      "a",
      { href: `#/game/${id}` },
      h("span.totals", null, totals),
      h("small", null, facts, state),
    ),
    more,
  );
}

/**
 * @param {App} app
 * @param {string} id
 * @param {string} names
 * @param {Game} [game]
 */
function manage(app, id, names, game) {
  const saveAsItIs = () => download(`saved-game-${id}.json`, app.shelf.text(id) ?? "");
  const save = () => {
    app.closeSheet();
    app.attempt(() =>
      game
        ? saveFile(app, game).catch((error) => (saveAsItIs(), Promise.reject(error)))
        : saveAsItIs(),
    );
  };
  const remove = () => {
    app.closeSheet();
    app.attempt(() => app.shelf.remove(id));
  };
  const confirm = () =>
    app.openSheet("Delete this game?", () => [
      h("p", null, "It cannot be brought back, unless you have saved it as a file."),
      h(
        "div.actions",
        null,
        // This lies where Delete did, so that a double tap loses nothing.
        h("button", { onclick: () => app.closeSheet() }, "Keep the game"),
        h("button.danger", { onclick: remove }, "Delete for good"),
      ),
    ]);
  app.openSheet(names, () =>
    h(
      "div.actions",
      null,
      h("button", { onclick: confirm }, "Delete"),
      h("button.primary", { onclick: save }, "Save as a file"),
    ),
  );
}
