/** The list of the games that this browser keeps. */

/** @import { Game } from "../game/game.js" */
/** @import { App } from "../page/app.js" */

import { YahtzeeError } from "../engine/errors.js";
import { download, h } from "../page/dom.js";
import { day, errorWords, list, t } from "../page/language.js";
import { openFile, saveFile } from "../page/record-files.js";
import { actions, button } from "../parts/controls.js";
import { gameWords, score } from "../parts/words.js";

/** @typedef {{ id: string, game?: Game, problem?: YahtzeeError }} Item */

/**
 * @param {App} app
 * @param {Item[]} saved
 */
export function savedGames(app, saved) {
  const onchange = (/** @type {{ target: HTMLInputElement }} */ { target }) => {
    const [file] = target.files ?? [];
    target.value = "";
    if (file) app.attempt(() => open(app, file));
  };
  const picker = h("input", { type: "file", "data-do": "open-file", onchange });
  const hasGameInPlay = saved.some(({ game }) => game && !game.summary?.isOver);
  return h(
    "section.panel.saved",
    { class: hasGameInPlay && "first", "aria-labelledby": "saved" },
    h("h2", { id: "saved" }, t("saved.title")),
    saved.length > 0 &&
      h(
        "ul",
        { tabindex: -1 },
        saved.map((item) => savedGame(app, item)),
      ),
    h("p.hint", null, t(saved.length ? "saved.mayBeCleared" : "saved.none")),
    actions(h("label.button.picker", null, t("saved.openFile"), picker)),
  );
}

/**
 * @param {App} app
 * @param {File} file
 */
async function open(app, file) {
  const { added, known, problems } = await openFile(app, file);
  const games = [...added, ...known];
  if (games.length === 1 && !problems.length) {
    location.hash = `#/game/${games[0].id}`;
    return;
  }
  const said = [
    added.length > 0 && t("file.opened", { count: added.length }),
    known.length > 0 && t("file.known", { count: known.length }),
    problems.length > 0 && t("file.refused", { count: problems.length }),
    ...problems.slice(0, 3).map(errorWords),
  ];
  app.notify(said.filter(Boolean).join(" "));
}

/**
 * @param {App} app
 * @param {Item} item
 */
function savedGame(app, { id, game, problem }) {
  const names = game ? list(game.seats.map(({ name }) => name)) : t("saved.unreadable");
  const more = h(
    "button.menu",
    {
      "data-do": `manage-${id}`,
      "aria-label": t("saved.manage", { names }),
      onclick: () => manage(app, id, names, game),
    },
    "⋯",
  );
  if (!game) {
    const why = h("small", null, problem && errorWords(problem));
    return h("li", null, h("div", null, h("b", null, names), why), more);
  }
  const totals = game.seats.map(({ name }, seat) => {
    const total = h("b", null, score(game.summary?.totals[seat] ?? 0));
    return h("span", null, h("bdi", null, name), " ", total, " ");
  });
  const edition = app.library.edition(game.rules);
  const date = day(game.began ?? game.changed);
  const facts = [game.title, edition ? gameWords(edition) : game.rules, date];
  const state = !game.summary?.isOver && h("span.tag", null, t("saved.inPlay"));
  const link = h(
    "a",
    { "data-do": `open-${id}`, href: `#/game/${id}` },
    h("span.totals", null, totals),
    h("small", null, facts.filter(Boolean).join(" · "), state),
  );
  return h("li", null, link, more);
}

/**
 * @param {App} app
 * @param {string} id
 * @param {string} title
 * @param {Game} [game]
 */
function manage(app, id, title, game) {
  const save = () => {
    app.sheets.close();
    app.attempt(() => rescue(app, id, game));
  };
  const view = () =>
    actions(
      button("delete", t("saved.delete"), () => confirmDeletion(app, id)),
      button("save-file", t("saved.saveFile"), save, "primary"),
    );
  app.sheets.open({ name: "manage", title, view });
}

/**
 * Save a game as a record, or as it is stored if it cannot be read or replayed.
 * @param {App} app
 * @param {string} id
 * @param {Game} [game]
 */
async function rescue(app, id, game) {
  try {
    await saveFile(app, game ?? app.shelf.game(id));
  } catch (error) {
    if (!(error instanceof YahtzeeError)) throw error;
    download(`saved-game-${id}.json`, app.shelf.text(id) ?? "");
    throw new YahtzeeError("saved.asItIs", { cause: error });
  }
}

/**
 * @param {App} app
 * @param {string} id
 */
function confirmDeletion(app, id) {
  const remove = () => {
    app.sheets.close();
    app.attempt(() => app.shelf.remove(id));
  };
  const view = () => [
    h("p", null, t("saved.deleteWarning")),
    actions(
      button("cancel", t("saved.keep"), () => app.sheets.close()),
      button("delete-for-good", t("saved.deleteForGood"), remove, "danger"),
    ),
  ];
  app.sheets.open({ name: "delete", title: t("saved.deleteTitle"), view });
}
