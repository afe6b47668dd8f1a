/** Fields and switches that several screens have. Each control has a hook, its `data-do`. */

/** @import { Child } from "../page/dom.js" */
/** @import { Edition } from "../game/record-reader.js" */

import { h, patch } from "../page/dom.js";
import { t } from "../page/language.js";
import { icon } from "./icons.js";
import { gameWords } from "./words.js";

/**
 * @param {string} label
 * @param {Child} control
 */
export function field(label, control) {
  return h("label.field", null, h("span", null, label), control);
}

/**
 * @param {string} hook
 * @param {Child} label
 * @param {() => unknown} onclick
 * @param {string} [look]
 */
export function button(hook, label, onclick, look) {
  return h("button", { type: "button", "data-do": hook, class: look, onclick }, label);
}

/**
 * A button that stays pressed.
 * @param {string} hook
 * @param {string} label
 * @param {boolean} isOn
 * @param {(isOn: boolean) => unknown} onToggle
 */
export function toggle(hook, label, isOn, onToggle) {
  const attributes = { "data-do": hook, "aria-pressed": isOn, onclick: () => onToggle(!isOn) };
  return h("button.toggle", attributes, h("span.tick", null, isOn && icon("tick")), label);
}

/** @param {...Child} buttons */
export function actions(...buttons) {
  return h("div.actions", null, ...buttons);
}

/**
 * @template {string | number} T
 * @typedef {object} Options
 * @property {string} hook
 * @property {string} label
 * @property {[value: T, label: string][]} options
 * @property {T | undefined} chosen
 * @property {(value: T) => void} onChoose
 */

/**
 * A list to choose from. In a `field`, its label is seen.
 * @template {string | number} T
 * @param {Options<T>} options
 */
export function dropDown({ hook, label, options, chosen, onChoose }) {
  const onchange = (/** @type {{ target: HTMLSelectElement }} */ { target }) =>
    onChoose(options[target.selectedIndex][0]);
  return h(
    "select",
    { "data-do": hook, "aria-label": label, onchange },
    options.map(([value, words]) => h("option", { value, selected: value === chosen }, words)),
  );
}

/**
 * @template {string | number} T
 * @param {Options<T>} options
 */
export function listField(options) {
  return field(options.label, dropDown(options));
}

/**
 * @param {{ editions: Edition[] }} library
 * @param {string} key
 * @param {(key: string) => void} onChoose
 */
export function gameOptions({ editions }, key, onChoose) {
  /** @type {[string, string][]} */
  const options = editions.map((each) => [each.key, gameWords(each)]);
  return { hook: "game", label: t("setup.game"), options, chosen: key, onChoose };
}

/**
 * Nothing, where there is only one game.
 * @param {Parameters<typeof gameOptions>} setting
 */
export function gameField(...setting) {
  const games = gameOptions(...setting);
  return games.options.length > 1 && listField(games);
}

/**
 * A row of buttons, of which one is chosen.
 * @template {string | number} T
 * @param {Options<T>} options
 */
export function choice({ hook, label, options, chosen, onChoose }) {
  const buttons = options.map(([value, words]) => {
    const input = h("input", {
      type: "radio",
      name: hook,
      "data-do": `${hook}-${value}`,
      checked: value === chosen,
      onchange: () => onChoose(value),
    });
    return h("label", null, input, h("span", null, words));
  });
  return h("fieldset.choice", null, h("legend", null, label), h("div", null, buttons));
}

/**
 * A number, or none while the field is empty. Whoever uses it says what is wrong with it.
 * @param {object} setting
 * @param {string} setting.hook
 * @param {string} setting.label
 * @param {number | undefined} setting.value
 * @param {(value: number | undefined) => void} setting.onInput
 * @param {boolean} [setting.isSigned] A phone's pad of digits has no minus sign.
 */
export function numberField({ hook, label, value, onInput, isSigned }) {
  const oninput = (/** @type {{ target: HTMLInputElement }} */ { target }) =>
    onInput(Number.isFinite(target.valueAsNumber) ? target.valueAsNumber : undefined);
  const inputmode = isSigned ? undefined : "decimal";
  const input = { type: "number", step: "any", "data-do": hook, inputmode, value, oninput };
  return field(label, h("input", input));
}

/**
 * A part that opens on request. Its content is built only while it is open.
 * @param {string} id
 * @param {string} summary
 * @param {() => Element} content
 */
export function disclosure(id, summary, content) {
  const parts = () => [
    h("summary", { "data-do": id }, summary),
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
 * @typedef {object} SeatTab
 * @property {string} name
 * @property {string} detail
 * @property {string} [note] Such as the chance to win.
 * @property {boolean} [isActive]
 */

/**
 * A tab for each player. Names are never cut short: the tabs take a second row instead.
 * @param {SeatTab[]} seats
 * @param {number} shown
 * @param {(seat: number) => void} onShow
 * @param {(seat: number) => void} [onEdit] What a tap on the tab that is shown does.
 */
export function seatTabs(seats, shown, onShow, onEdit) {
  const tabs = seats.map(({ name, detail, note, isActive }, seat) => {
    const edit = seat === shown ? onEdit : undefined;
    const tab = {
      "data-do": `seat-${seat}`,
      "aria-pressed": seat === shown,
      class: isActive && "active",
      title: edit && t("seat.edit"),
      onclick: () => (edit ?? onShow)(seat),
    };
    const figures = h("span", null, h("b", null, detail), note && h("small", null, ` ${note}`));
    return h("button", tab, h("bdi", null, name), " ", figures, edit && icon("pencil"));
  });
  return h("div.seats", { role: "group", "aria-label": t("seat.tabs") }, tabs);
}
