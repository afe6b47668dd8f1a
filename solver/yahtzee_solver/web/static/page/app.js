/** The frame of the page: which screen is shown, and what is said to the user. */

/** @import { Edition } from "../game/record-reader.js" */

import { YahtzeeError } from "../engine/errors.js";
import { LANGUAGES } from "../words/languages.js";
import { Counsellor } from "./counsellor.js";
import { askToKeepLanguage } from "./device.js";
import { find, h, patch } from "./dom.js";
import { errorWords, speak, spoken, t } from "./language.js";
import { Library } from "./library.js";
import { Sheets } from "./sheets.js";
import { Shelf } from "./shelf.js";
import { dropEchoes, isField } from "./taps.js";

/**
 * @typedef {object} Screen
 * @property {() => string} title
 * @property {string} tab The address of the tab that it belongs to.
 * @property {() => Element} view
 * @property {(key: string) => void} [onKey]
 * @property {() => unknown} [onStorage] Another tab has saved something.
 * @property {() => void} [onShow]
 * @property {() => void} [onLeave]
 *
 * @typedef {(app: App, path: string[], query: URLSearchParams) => Promise<Screen>} Opener
 */

export class App {
  /** @type {Screen | undefined} */
  #screen;
  #routes;
  #drawBar;
  #visits = 0;
  /** What was last said. It stays until it is dismissed, or the user does something else. */
  #message = "";
  #hasNewVersion = false;

  /**
   * @param {Edition[]} editions
   * @param {Record<string, Opener>} routes By the first part of the address.
   * @param {(app: App, tab?: string) => void} drawBar
   */
  constructor(editions, routes, drawBar) {
    const scope = new URL(".", location.href).pathname;
    this.#routes = new Map(Object.entries(routes));
    this.#drawBar = drawBar;
    this.shelf = new Shelf(scope);
    this.library = new Library(editions, scope, this.shelf);
    this.counsellor = new Counsellor(() => this.refresh());
    this.sheets = new Sheets();
  }

  async start() {
    dropEchoes();
    addEventListener("hashchange", () => this.#route());
    addEventListener("storage", () => this.attempt(() => this.#screen?.onStorage?.()));
    addEventListener("keydown", (event) => this.#press(event));
    addEventListener("beforeunload", (event) => {
      if (this.shelf.hasUnsavedGames) event.preventDefault();
    });
    const chosen = this.shelf.recall("language", (code) => typeof code === "string");
    // A language that cannot be fetched leaves the page in English.
    await this.#speak(String(chosen ?? "")).catch(() => {});
    await this.#route();
  }

  /** @param {string} code */
  async changeLanguage(code) {
    await this.#speak(code).catch((cause) => {
      throw new YahtzeeError("language.notFetched", { language: LANGUAGES[code] }, { cause });
    });
    this.shelf.remember("language", code);
    this.sheets.close();
    this.#message = "";
    this.#drawFrame();
  }

  /** @param {string} chosen The code of a language, which goes before the browser's own. */
  async #speak(chosen) {
    await speak([chosen, ...navigator.languages]);
    askToKeepLanguage(spoken());
  }

  /** Show what the screen and its sheet now have to show. */
  refresh() {
    const focused = document.activeElement;
    patch(find("#notice"), this.#notices());
    if (this.#screen) patch(find("main"), [this.#screen.view()]);
    this.sheets.refresh();
    if (focused && !focused.isConnected && !this.sheets.isOpen) this.focusNext();
  }

  /** Move the focus to where play goes on. */
  focusNext() {
    (find("main [data-next]") ?? find("main")).focus({ preventScroll: true });
  }

  /**
   * Do what the user asked, and show its result or why it was refused.
   * @param {() => unknown} action
   */
  async attempt(action) {
    this.#message = "";
    try {
      const result = action();
      if (result instanceof Promise) await result;
    } catch (error) {
      if (!(error instanceof YahtzeeError)) throw error;
      // A sheet would hide the refusal.
      this.sheets.close();
      this.#message = errorWords(error);
    }
    this.refresh();
  }

  /** @param {string} message */
  notify(message) {
    this.#message = message;
    this.refresh();
  }

  /**
   * Say why a control does nothing now.
   * @param {string} title
   * @param {string} reason
   */
  explain(title, reason) {
    const ok = { "data-do": "ok", autofocus: true, onclick: () => this.sheets.close() };
    const view = () => [
      h("p", null, reason),
      h("div.actions", null, h("button.primary", ok, t("ok"))),
    ];
    this.sheets.open({ name: "why-not", title, view });
  }

  offerNewVersion() {
    this.#hasNewVersion = true;
    this.refresh();
  }

  /** A warning lasts as long as its cause, whatever else is said. */
  #notices() {
    /** @type {(name: string, words: string, action?: Element) => Element} */
    const notice = (name, words, action) =>
      h("div.notice", { "data-key": name }, h("p", null, words), action);
    const notices = [];
    if (this.shelf.hasUnsavedGames) notices.push(notice("storage", t("notice.storageFull")));
    if (this.#hasNewVersion) {
      const reload = { "data-do": "reload", onclick: () => location.reload() };
      notices.push(notice("version", t("notice.newVersion"), h("button", reload, t("reload"))));
    }
    if (this.#message) {
      const dismiss = { "data-do": "dismiss", onclick: () => this.notify("") };
      notices.push(notice("message", this.#message, h("button.quiet", dismiss, t("ok"))));
    }
    return notices;
  }

  /**
   * Digits and Backspace go to the screen, and Enter then does what play goes on with.
   * @param {KeyboardEvent} event
   */
  #press({ key, target, ctrlKey, metaKey, altKey }) {
    if (!(target instanceof Element) || isField(target) || target.matches("select")) return;
    if (ctrlKey || metaKey || altKey || this.sheets.isOpen) return;
    const isOnControl = target.matches("button, a, input, summary");
    if (!/^(\d|Backspace)$/.test(key) && (key !== "Enter" || isOnControl)) return;
    // Where Enter finds a button to go on with, the browser presses it.
    if (key !== "Enter" || !find("main :is(button, a)[data-next]")) this.#screen?.onKey?.(key);
    this.focusNext();
  }

  async #route() {
    const visit = ++this.#visits;
    this.sheets.close();
    this.#screen?.onLeave?.();
    this.#screen = undefined;
    this.#message = "";
    patch(find("main"), [h("p.loading", null, t("loading"))]);
    const screen = await this.#open(location.hash);
    if (visit !== this.#visits) return;
    this.#screen = screen;
    this.#drawFrame();
    this.refresh();
    if (visit > 1) {
      scrollTo({ top: 0, behavior: "instant" });
      this.focusNext();
    }
    screen.onShow?.();
  }

  /** @param {string} hash */
  async #open(hash) {
    const [, address, query] = /^#?\/?([^?]*)\??(.*)$/s.exec(hash) ?? [];
    const [name, ...path] = address.split("/");
    try {
      const open = this.#routes.get(name);
      if (!open) throw new YahtzeeError("link.nowhere");
      return await open(this, path, new URLSearchParams(query));
    } catch (error) {
      if (error instanceof YahtzeeError) return trouble(error);
      reportError(error);
      return trouble(new YahtzeeError("trouble.unexpected", { error: String(error) }));
    }
  }

  #drawFrame() {
    document.title = `${this.#screen?.title()} · ${t("site")}`;
    this.#drawBar(this, this.#screen?.tab);
  }
}

/**
 * @param {YahtzeeError} error
 * @returns {Screen}
 */
function trouble(error) {
  const reload = { "data-do": "reload", onclick: () => location.reload() };
  const view = () =>
    h(
      "div.narrow",
      { "data-screen": "trouble" },
      h(
        "section.panel",
        null,
        h("h1", null, t("trouble.title")),
        h("p", { role: "alert" }, errorWords(error)),
        h("p.hint", null, t("trouble.unharmed")),
        h(
          "div.actions",
          null,
          h("button", reload, t("trouble.retry")),
          h("a.button.primary", { "data-do": "home", href: "#/" }, t("saved.title")),
        ),
      ),
    );
  return { title: () => t("trouble.title"), tab: "", view };
}
