/** The frame of the page: which screen is shown, its sheet, and what is said to the user. */

/** @import { Edition } from "../game/record-reader.js" */
/** @import { Child } from "./dom.js" */

import { YahtzeeError } from "../engine/errors.js";
import { Counsellor } from "./counsellor.js";
import { find, h, patch } from "./dom.js";
import { errorWords } from "./language.js";
import { Library } from "./library.js";
import { Shelf } from "./shelf.js";

/**
 * @typedef {object} Screen
 * @property {string} title
 * @property {string} tab The address of the tab that it belongs to.
 * @property {() => Element} view
 * @property {(key: string) => void} [onKey]
 * @property {() => void} [onStorage] Another tab has saved something.
 * @property {() => void} [onLeave]
 *
 * @typedef {(app: App, path: string[], query: URLSearchParams) => Promise<Screen>} Opener
 */

export class App {
  /** @type {Screen | undefined} */
  #screen;
  /** @type {(() => Element) | undefined} */
  #sheet;
  #dialog = /** @type {HTMLDialogElement} */ (find("dialog"));
  #routes;
  #visits = 0;

  /**
   * @param {Edition[]} editions
   * @param {Record<string, Opener>} routes By the first part of the address.
   */
  constructor(editions, routes) {
    const scope = new URL(".", location.href).pathname;
    this.#routes = new Map(Object.entries(routes));
    this.library = new Library(editions, scope);
    this.counsellor = new Counsellor(() => this.refresh());
    this.shelf = new Shelf(scope, () =>
      this.notify(
        "This browser's storage is full or blocked. You can play on, but save the game as a file " +
          "before you close the page.",
      ),
    );
  }

  async start() {
    addEventListener("hashchange", () => this.#route());
    addEventListener("storage", () => this.attempt(() => this.#screen?.onStorage?.()));
    addEventListener("keydown", (event) => this.#press(event));
    addEventListener(
      "beforeunload",
      (event) => this.shelf.hasUnsavedGames && event.preventDefault(),
    );
    const dialog = this.#dialog;
    dialog.addEventListener("close", () => dialog.open || (this.#sheet = undefined));
    dialog.addEventListener("click", ({ target }) => target === dialog && this.closeSheet());
    await this.#route();
  }

  /** Show what the screen and its sheet now have to show. */
  refresh() {
    const [main, focused] = [find("main"), document.activeElement];
    if (this.#screen) patch(main, [this.#screen.view()]);
    if (this.#sheet) patch(this.#dialog, [this.#sheet()]);
    if (focused && !focused.isConnected && !this.#sheet) this.focusNext();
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
    try {
      const result = action();
      if (result instanceof Promise) await result;
    } catch (error) {
      if (!(error instanceof YahtzeeError)) throw error;
      this.notify(errorWords(error));
    }
    this.refresh();
  }

  /**
   * Show a message until it is dismissed, or the screen changes.
   * @param {string} message
   * @param {Child} [action]
   */
  notify(message, action) {
    const dismiss = h("button.quiet", { onclick: () => patch(find("#notice"), []) }, "OK");
    patch(find("#notice"), [h("div.notice", null, h("p", null, message), action, dismiss)]);
  }

  /**
   * Slide up a sheet over the screen.
   * @param {string} title
   * @param {() => Child} content
   */
  openSheet(title, content) {
    const close = { "aria-label": "Close", onclick: () => this.closeSheet() };
    const heading = () =>
      h("header", null, h("h2", { id: "sheet-title" }, title), h("button.close", close, "×"));
    this.#sheet = () => h("div.sheet", { "data-key": title }, heading(), content());
    patch(this.#dialog, [this.#sheet()]);
    if (!this.#dialog.open) this.#dialog.showModal();
  }

  closeSheet() {
    this.#sheet = undefined;
    this.#dialog.close();
  }

  /**
   * Digits and Backspace go to the screen, and Enter then presses the button that play goes on with.
   * @param {KeyboardEvent} event
   */
  #press({ key, target, ctrlKey, metaKey, altKey }) {
    const isTyping =
      target instanceof Element &&
      target.matches("select, input:not([type=radio], [type=checkbox])");
    if (isTyping || ctrlKey || metaKey || altKey || this.#sheet) return;
    const isPlaying = /^(\d|Backspace)$/.test(key);
    if (isPlaying) this.#screen?.onKey?.(key);
    const isAdrift = target instanceof Element && target.matches("body, main");
    if (isPlaying || (key === "Enter" && isAdrift)) this.focusNext();
  }

  async #route() {
    const visit = ++this.#visits;
    const [, address, query] = /^#?\/?([^?]*)\??(.*)$/s.exec(location.hash) ?? [];
    const [name, ...path] = address.split("/");
    this.closeSheet();
    this.#screen?.onLeave?.();
    this.#screen = undefined;
    if (!this.shelf.hasUnsavedGames) patch(find("#notice"), []);
    patch(find("main"), [h("p.loading", null, "Loading the game…")]);
    let screen;
    try {
      const open = this.#routes.get(name);
      if (!open) throw new YahtzeeError("This link leads to no part of the page.");
      screen = await open(this, path, new URLSearchParams(query));
    } catch (error) {
      if (!(error instanceof YahtzeeError)) reportError(error);
      screen = trouble(
        error instanceof YahtzeeError ? errorWords(error) : `Something went wrong: ${error}`,
      );
    }
    if (visit !== this.#visits) return screen.onLeave?.();
    this.#screen = screen;
    document.title = `${screen.title} · Yahtzee solver`;
    for (const link of document.querySelectorAll("nav a")) {
      link.setAttribute("aria-current", String(link.getAttribute("href") === screen.tab && "page"));
    }
    this.refresh();
    if (visit === 1) return;
    scrollTo(0, 0);
    this.focusNext();
  }
}

/**
 * @param {string} message
 * @returns {Screen}
 */
function trouble(message) {
  const view = () =>
    h(
      "div.narrow",
      null,
      h(
        "section.panel",
        null,
        h("h1", null, "That did not open"),
        h("p", { role: "alert" }, message),
        h("p.hint", null, "Nothing has been changed or deleted."),
        h(
          "div.actions",
          null,
          h("button", { onclick: () => location.reload() }, "Try again"),
          h("a.button.primary", { href: "#/" }, "Your games"),
        ),
      ),
    );
  return { title: "That did not open", tab: "", view };
}
