/** Input that cannot be used. The message names the cause, and is fit to show to a user. */
export class YahtzeeError extends Error {
  name = "YahtzeeError";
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
