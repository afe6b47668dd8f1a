/** Changing a game's rules, its dice and its aim while it is played. */

/** @import { App } from "../page/app.js" */
/** @import { Session } from "../page/session.js" */

import { rescored } from "../game/edits.js";
import { t } from "../page/language.js";
import { gameField } from "../parts/controls.js";
import { aimFields, diceField } from "../parts/setup.js";
import { openEditor } from "./editor.js";

/**
 * @param {App} app
 * @param {Session} session
 */
export function editSettings(app, session) {
  let { game, loaded } = session;
  const change = (/** @type {Partial<typeof game>} */ changes) =>
    app.attempt(() => (game = { ...game, ...changes }));
  const switchRules = (/** @type {string} */ rules) =>
    app.attempt(async () => {
      loaded = await app.library.load(rules);
      game = { ...game, rules };
    });
  const boxes = [...loaded.boxes].sort().join();
  const others = app.library.editions.filter((each) => [...each.boxes].sort().join() === boxes);
  const editions = app.library.offered(game.rules)
    ? others
    : [{ ...loaded, model: undefined, levels: undefined }, ...others];
  const fields = () => [
    gameField({ editions }, game.rules, switchRules),
    diceField(game.dice, (dice) => change({ dice })),
    aimFields(game, game.seats.length > 1, change),
  ];
  const propose = () => ({ game: rescored(loaded.table.rules, game), loaded });
  const deed = { kind: "settings" };
  openEditor(app, session, {
    name: "edit-settings",
    title: t("menu.settings"),
    deed,
    fields,
    propose,
  });
}
