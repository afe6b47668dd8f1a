/** The sheet that slides up over a screen. The browser's Back closes it, and leaves the screen. */

/** @import { Child } from "./dom.js" */

import { find, h, patch } from "./dom.js";
import { t } from "./language.js";

/**
 * @typedef {object} Sheet
 * @property {string} name What it is, in any language.
 * @property {string} title
 * @property {() => Child} view
 * @property {() => void} [onDismiss] It was closed by ×, Escape, Back or a tap beside it.
 */

export class Sheets {
  /** @type {Sheet | undefined} */
  #sheet;
  #dialog = /** @type {HTMLDialogElement} */ (find("dialog"));
  /** The address of the step in the history that was added for a sheet, while that is current. */
  #addedStep = history.state?.isSheet ? location.href : undefined;

  constructor() {
    const dialog = this.#dialog;
    dialog.addEventListener("close", () => dialog.open || this.#dismiss());
    dialog.addEventListener("click", ({ target }) => target === dialog && this.#dismiss());
    addEventListener("popstate", () => this.#onHistoryStep());
  }

  get isOpen() {
    return this.#sheet !== undefined;
  }

  /** @param {Sheet} sheet */
  open(sheet) {
    if (!history.state?.isSheet) history.pushState({ isSheet: true }, "");
    this.#addedStep = location.href;
    this.#sheet = sheet;
    this.refresh();
    if (!this.#dialog.open) this.#dialog.showModal();
  }

  close() {
    this.#sheet = undefined;
    this.#dialog.close();
    patch(this.#dialog, []);
  }

  refresh() {
    if (!this.#sheet) return;
    const { name, title, view } = this.#sheet;
    const close = { "data-do": "close", "aria-label": t("close"), onclick: () => this.#dismiss() };
    const header = h(
      "header",
      null,
      h("h2", { id: "sheet-title" }, title),
      h("button.close", close, "×"),
    );
    patch(this.#dialog, [h("div.sheet", { "data-key": name, "data-sheet": name }, header, view())]);
  }

  /** Close the sheet without doing what it was opened for. */
  #dismiss() {
    const sheet = this.#sheet;
    this.close();
    sheet?.onDismiss?.();
  }

  /**
   * A sheet that closes leaves its step in the history, since taking it out would race with any
   * link in the sheet. Back then passes over that step.
   */
  #onHistoryStep() {
    const hasLeftStep = this.#addedStep === location.href && !history.state?.isSheet;
    this.#addedStep = history.state?.isSheet ? location.href : undefined;
    if (!hasLeftStep) return;
    if (this.isOpen) this.#dismiss();
    else history.back();
  }
}
