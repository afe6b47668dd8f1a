/** Fields and switches that several screens have. */

/** @import { Child } from "../page/dom.js" */
/** @import { Library } from "../page/library.js" */

import { LARGEST_NUMBER } from "../game/links.js";
import { h, patch } from "../page/dom.js";

/**
 * @param {string} label
 * @param {Child} control
 */
export function field(label, control) {
  return h("label.field", null, h("span", null, label), control);
}

/**
 * @template {string} T
 * @param {Partial<Record<T, string>>} labels By value.
 * @param {T} chosen
 * @param {(value: T) => void} onChoose
 * @param {string} [name] For a list that is not in a `field`.
 */
export function dropDown(labels, chosen, onChoose, name) {
  return h(
    "select",
    { "aria-label": name, onchange: ({ target }) => onChoose(target.value) },
    Object.entries(labels).map(([value, label]) =>
      h("option", { value, selected: value === chosen }, String(label)),
    ),
  );
}

/**
 * @param {Library} library
 * @param {string} key
 * @param {(key: string) => void} onChoose
 */
export function gameField({ editions }, key, onChoose) {
  const titles = Object.fromEntries(editions.map((each) => [each.key, each.title]));
  return editions.length > 1 && field("Game", dropDown(titles, key, onChoose));
}

/**
 * A row of buttons, of which one is chosen.
 * @template {string} T
 * @param {string} legend
 * @param {Partial<Record<T, string>>} labels By value.
 * @param {T} chosen
 * @param {(value: T) => void} onChoose
 */
export function choice(legend, labels, chosen, onChoose) {
  const buttons = Object.entries(labels).map(([value, label]) => {
    const onchange = () => onChoose(/** @type {T} */ (value));
    const input = h("input", { type: "radio", name: legend, checked: value === chosen, onchange });
    return h("label", null, input, h("span", null, String(label)));
  });
  return h("fieldset.choice", null, h("legend", null, legend), h("div", null, buttons));
}

/**
 * A whole number. Anything else in the field counts as none.
 * @param {string} label
 * @param {number | undefined} value
 * @param {(value: number | undefined) => void} onInput
 */
export function numberField(label, value, onInput, min = 0) {
  const oninput = (/** @type {{ target: HTMLInputElement }} */ { target }) =>
    onInput(target.value && target.validity.valid ? target.valueAsNumber : undefined);
  const inputmode = min < 0 ? undefined : "numeric";
  return field(
    label,
    h("input", { type: "number", inputmode, min, max: LARGEST_NUMBER, value, oninput }),
  );
}

/**
 * A part that opens on request. Its content is built only while it is open.
 * @param {string} id
 * @param {string} summary
 * @param {() => Element} content
 */
export function disclosure(id, summary, content) {
  const parts = () => [
    h("summary", null, summary),
    ...(document.getElementById(id)?.hasAttribute("open") ? [content()] : []),
  ];
  return h("details", { id, ontoggle: ({ target }) => patch(target, parts()) }, parts());
}

/**
 * A screen's heading, and with several players a tab for each.
 * @param {string} title
 * @param {Parameters<typeof seatTabs>} tabs
 */
export function titleOrTabs(title, ...tabs) {
  const [seats] = tabs;
  if (seats.length > 1) return [h("h1.unseen", null, title), seatTabs(...tabs)];
  return [h("h1", null, title), h("b.running", null, seats[0].detail)];
}

/**
 * A tab for each player.
 * @param {{ name: string, detail: string, isActive?: boolean }[]} seats
 * @param {number} shown
 * @param {(seat: number) => void} onShow
 */
export function seatTabs(seats, shown, onShow) {
  return h(
    "div.seats",
    { role: "group", "aria-label": "Whose card to show" },
    seats.map(({ name, detail, isActive }, seat) =>
      h(
        "button",
        {
          "aria-pressed": seat === shown,
          class: isActive && "active",
          onclick: () => onShow(seat),
        },
        h("bdi", null, name),
        " ",
        h("b", null, detail),
      ),
    ),
  );
}

/**
 * The content of a sheet that hands out a link.
 * @param {string} hash
 */
export function linkToCopy(hash) {
  const value = new URL(hash, location.href).href;
  const copy = async (/** @type {{ target: HTMLElement }} */ { target }) => {
    await navigator.clipboard.writeText(value);
    target.textContent = "Copied";
  };
  return [
    field(
      "Anyone who opens this link sees the same advice",
      h("input", { value, readonly: true, onclick: ({ target }) => target.select() }),
    ),
    h("div.actions", null, navigator.clipboard && h("button.primary", { onclick: copy }, "Copy")),
  ];
}
