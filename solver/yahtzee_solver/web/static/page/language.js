/** The page's words in the reader's language. Files and links never pass through here. */

import { YahtzeeError } from "../engine/errors.js";
import * as english from "../words/en.js";
import { LANGUAGES } from "../words/languages.js";

/**
 * @typedef {string | Partial<Record<Intl.LDMLPluralRule, string>>} Sentence With gaps such as
 * `{name}`. Of several forms, the value `count` chooses one.
 * @typedef {{ WORDS: Record<string, Sentence>, NAMES: Record<string, string> }} Language
 * @typedef {Record<string, unknown>} Values What fills the gaps. See `shown`.
 */

const WITH_REGION = /^[a-z]{2}-([a-z]{2}|\d{3})$/i;

let code = "en";
/** The language with the reader's region, if that is known: Mexico has 0.5 where Spain has 0,5. */
let locale = code;
/** @type {Language} */
let language = english;
/** @type {Map<string, unknown>} Making one of Intl's formatters takes longer than a whole view. */
const formatters = new Map();

/**
 * Speak the first of some languages that the page has, or else English.
 * @param {readonly string[]} wanted Tags such as `de-AT`.
 */
export async function speak(wanted) {
  const chosen = wanted.map(codeOf).find((each) => Object.keys(LANGUAGES).includes(each)) ?? "en";
  language = chosen === "en" ? english : await import(`../words/${chosen}.js`);
  code = chosen;
  locale = wanted.find((tag) => WITH_REGION.test(tag) && codeOf(tag) === chosen) ?? chosen;
  formatters.clear();
}

/** @param {string} tag */
function codeOf(tag) {
  return tag.split("-")[0].toLowerCase();
}

/** The code of the language that is spoken. */
export function spoken() {
  return code;
}

/**
 * The sentence of a key, with its gaps filled.
 * @param {string} key
 * @param {Values} [values]
 */
export function t(key, values) {
  return rich(key, values).join("");
}

/**
 * The same in pieces, where a value may be an element.
 * @param {string} key
 * @param {Values} [values]
 * @returns {(string | Node)[]}
 */
export function rich(key, values = {}) {
  const pieces = sentence(key, Number(values.count)).split(/{(\w+)}/);
  return pieces.map((piece, place) => (place % 2 ? shown(values[piece]) : piece));
}

/**
 * Whether there is a sentence for a key.
 * @param {string} key
 */
export function hasWords(key) {
  return key in english.WORDS;
}

/**
 * A text of a game's rules, such as a box's title. One that a language does not know stays.
 * @param {string} text
 */
export function local(text) {
  return Object.hasOwn(language.NAMES, text) ? language.NAMES[text] : text;
}

/** @param {YahtzeeError} error */
export function errorWords(error) {
  return hasWords(error.key) ? t(error.key, error.values) : error.message;
}

/**
 * A number with at most two decimals, or as the options say.
 * @param {number} number
 * @param {Intl.NumberFormatOptions} [options]
 */
export function numeral(number, options) {
  const all = { maximumFractionDigits: 2, useGrouping: false, ...options };
  return formatter(Intl.NumberFormat, all).format(number);
}

/**
 * "A, B and C", or as the options say.
 * @param {string[]} items
 * @param {Intl.ListFormatOptions} [options]
 */
export function list(items, options = {}) {
  return formatter(Intl.ListFormat, options).format(items);
}

/** @param {number} time In milliseconds since 1970. */
export function day(time) {
  const isThisYear = new Date(time).getFullYear() === new Date().getFullYear();
  /** @type {Intl.DateTimeFormatOptions} */
  const options = { day: "numeric", month: "short", year: isThisYear ? undefined : "numeric" };
  return formatter(Intl.DateTimeFormat, options).format(time);
}

/**
 * @param {string} key
 * @param {number} count
 */
function sentence(key, count) {
  const found = language.WORDS[key] ?? english.WORDS[key];
  if (found === undefined) throw new Error(`The page has no words for ${key}.`);
  if (typeof found === "string") return found;
  return found[formatter(Intl.PluralRules, {}).select(count)] ?? found.other ?? "";
}

/**
 * A value in a gap: a text, a number, a list, a refusal, an element, or a box, which has a title.
 * @param {unknown} value
 * @returns {string | Node}
 */
function shown(value) {
  if (typeof value === "number") return numeral(value);
  if (typeof value !== "object" || value === null) return String(value);
  if (Array.isArray(value)) return list(value.map(shown).map(String));
  if (value instanceof YahtzeeError) return errorWords(value);
  if ("nodeType" in value) return /** @type {Node} */ (value);
  return "title" in value ? local(String(value.title)) : String(value);
}

/**
 * @template Options, Formatter
 * @param {new (locale: string, options?: Options) => Formatter} Kind
 * @param {Options} options
 * @returns {Formatter}
 */
function formatter(Kind, options) {
  const name = Kind.name + JSON.stringify(options);
  if (!formatters.has(name)) formatters.set(name, new Kind(locale, options));
  return /** @type {Formatter} */ (formatters.get(name));
}
