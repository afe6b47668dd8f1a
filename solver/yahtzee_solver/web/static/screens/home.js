/** The first screen: the form for a new game, and the saved ones. */

/** @import { Opener } from "../page/app.js" */

import { isAppleTab } from "../page/device.js";
import { h } from "../page/dom.js";
import { t } from "../page/language.js";
import { disclosure } from "../parts/controls.js";
import { smallDice } from "../parts/dock.js";
import { NewGameForm } from "./new-game.js";
import { savedGames } from "./saved-games.js";

/** @type {Opener} */
export async function openHome(app) {
  const form = new NewGameForm(app);
  app.library.update().then(() => app.refresh());
  const view = () => {
    const saved = app.shelf.list();
    const welcome = h(
      "div.welcome",
      { class: saved.length > 0 && "brief" },
      smallDice([2, 3, 4, 5, 6]),
      h("h1", null, t("home.title")),
      h("p", null, t("home.subtitle")),
    );
    const parts = [welcome, isAppleTab() && appleAdvice(), form.view(), savedGames(app, saved)];
    return h("div.home", { "data-screen": "home" }, parts);
  };
  return {
    title: () => t("tab.play"),
    tab: "#/",
    view,
  };
}

/** It comes before the first game, since the home screen's app starts with an empty storage. */
function appleAdvice() {
  const steps = () =>
    h(
      "div.stack",
      null,
      h("p", null, t("apple.why")),
      h(
        "ol",
        null,
        ["add", "open", "move"].map((step) => h("li", null, t(`apple.${step}`))),
      ),
    );
  return h("section.panel.apple", null, disclosure("apple-advice", t("apple.title"), steps));
}
