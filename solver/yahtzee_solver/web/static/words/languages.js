/** The languages of the page, each by its own name. Each has a file here, modelled on `en.js`. */

/** @type {Record<string, string>} By the language's code, which is also its file's name. */
export const LANGUAGES = {
  en: "English",
  de: "Deutsch",
  es: "Español",
  fr: "Français",
  sv: "Svenska",
};
