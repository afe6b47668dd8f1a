/** The bar at the top of every screen: the parts of the page, and its language. */

/** @import { App } from "../page/app.js" */

import { find, h, patch } from "../page/dom.js";
import { spoken, t } from "../page/language.js";
import { LANGUAGES } from "../words/languages.js";
import { icon } from "./icons.js";

const TABS = { play: "#/", advise: "#/advise", practise: "#/practise" };

/**
 * @param {App} app
 * @param {string} [current] The address of the tab that is shown.
 */
export function drawBar(app, current) {
  document.documentElement.lang = spoken();
  find(".brand span").textContent = t("site");
  const links = Object.entries(TABS).map(([name, href]) => {
    const link = { href, "data-do": `tab-${name}`, "aria-current": href === current && "page" };
    return h("a", link, t(`tab.${name}`));
  });
  const language = {
    "data-do": "language",
    "aria-label": t("language"),
    onclick: () => offerLanguages(app),
  };
  const nav = h(
    "nav",
    { "aria-label": t("tab.all") },
    links,
    h("button.quiet", language, icon("globe")),
  );
  patch(find("#tabs"), [nav]);
}

/** @param {App} app */
function offerLanguages(app) {
  const view = () =>
    Object.entries(LANGUAGES).map(([code, name]) => {
      const button = {
        "data-do": `language-${code}`,
        lang: code,
        class: code === spoken() && "primary",
        onclick: () => app.attempt(() => app.changeLanguage(code)),
      };
      return h("button", button, name);
    });
  app.sheets.open({ name: "language", title: t("language"), view });
}
