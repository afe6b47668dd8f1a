import { REFUSALS } from "./refusals.js";

/**
 * @typedef {string | number | { title: string } | YahtzeeError} Value What fills a gap in a message.
 *   A title, such as that of a box, can be translated.
 * @typedef {Record<string, Value | readonly Value[]>} Values
 */

/**
 * Input that cannot be used. Its message names the cause in English, and is fit to show to a user.
 * Its key and its values let a page say the same in another language.
 */
export class YahtzeeError extends Error {
  name = "YahtzeeError";

  /**
   * The English sentence of each key. A subclass may know others.
   * @type {Record<string, string>}
   */
  static sentences = REFUSALS;

  /**
   * @param {string} key One that has no sentence is itself the message.
   * @param {Values} [values]
   * @param {ErrorOptions} [options]
   */
  constructor(key, values = {}, options = undefined) {
    const sentence = new.target.sentences[key];
    super(sentence?.replace(/{(\w+)}/g, (_, name) => inEnglish(values[name])) ?? key, options);
    this.key = key;
    this.values = values;
  }
}

/**
 * @param {Values[string]} value
 * @returns {string}
 */
function inEnglish(value) {
  if (typeof value !== "object") return String(value);
  if (value instanceof YahtzeeError) return value.message;
  return "title" in value ? value.title : value.map(inEnglish).join(", ");
}

/**
 * A user's text for a message: quoted, and cut short.
 * @param {unknown} text
 */
export function quote(text) {
  const shown = String(text);
  return `“${shown.length > 40 ? `${shown.slice(0, 40)}…` : shown}”`;
}

/**
 * @param {unknown} number
 * @param {number} low
 * @param {number} high
 * @returns {number is number}
 */
export function isWhole(number, low, high) {
  return Number.isInteger(number) && low <= Number(number) && Number(number) <= high;
}
