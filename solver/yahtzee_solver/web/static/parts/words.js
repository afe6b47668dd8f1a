/** Numbers, moves and aims in words. */

/** @import { Rules } from "../engine/rules.js" */
/** @import { Move } from "../game/turns.js" */
/** @import { Counsel } from "../page/counsellor.js" */

/**
 * A score without needless decimals.
 * @param {number} number
 */
export function score(number) {
  return String(Number(number.toFixed(2)));
}

/**
 * A mean, to as many decimals as tell moves apart.
 * @param {number} number
 */
export function mean(number) {
  return number.toFixed(Math.abs(number) < 0.995 && number ? 2 : 1).replace(/^-(?=[0.]+$)/, "");
}

/** @param {number} number */
export function signed(number, show = mean) {
  return (number < 0 ? "−" : "+") + show(Math.abs(number));
}

/**
 * A chance. Only a certainty is shown as 0% or 100%.
 * @param {number} chance
 */
export function percent(chance, decimals = 1) {
  const least = 10 ** -decimals;
  const shown = chance * 100;
  if (shown < 1e-9 || shown > 100 - 1e-9) return `${Math.round(shown)}%`;
  if (shown < least) return `<${least}%`;
  return shown > 100 - least ? `>${100 - least}%` : `${shown.toFixed(decimals)}%`;
}

/**
 * @param {number} count
 * @param {string} one
 */
export function counted(count, one, many = `${one}s`) {
  return `${count} ${count === 1 ? one : many}`;
}

/**
 * An id as a heading: `upper_total` becomes "Upper total".
 * @param {string} id
 */
export function heading(id) {
  return id.charAt(0).toUpperCase() + id.slice(1).replaceAll("_", " ");
}

/**
 * @param {Rules} rules
 * @param {Move & { points?: number }} move
 */
export function moveWords(rules, { dice, box, points }) {
  if (dice) return dice.length ? `Keep ${dice.join(" ")}` : "Reroll all";
  const title = rules.boxes.find(({ id }) => id === box)?.title;
  return points === undefined ? `${title}` : `${points} in ${title}`;
}

/**
 * What a move is worth.
 * @param {Counsel} counsel
 * @param {number} value
 */
export function valueWords({ aim, adviser }, value) {
  return aim ? percent(value) : mean(adviser.position.total + value);
}

/**
 * What a move gives up.
 * @param {Counsel} counsel
 * @param {number} loss
 */
export function lossWords({ aim, adviser }, loss) {
  return aim ? `${mean(loss * 100)} percentage points` : `${mean(loss)} ${adviser.rules.unit}`;
}

/**
 * A move's value in a phrase that names the aim.
 * @param {Counsel} counsel
 * @param {number} value
 */
export function outlookWords(counsel, value) {
  const { aim, adviser, exact } = counsel;
  const shown = valueWords(counsel, value);
  if (aim) {
    const what = "target" in aim ? `to reach ${aim.target}` : "to win";
    return `${shown} ${what} (${exact ? "exact" : "estimate"})`;
  }
  const lacksTotal = adviser.position.filled && !adviser.position.total;
  return `${shown} ${lacksTotal ? "still to come" : "expected"}`;
}

/**
 * @param {Rules} rules
 * @param {number} roll
 * @param {number} rolls Spare ones included.
 */
export function rollWords(rules, roll, rolls) {
  const spare = rolls - Math.max(roll, rules.rolls);
  const which = roll > rules.rolls ? `Roll ${roll}` : `Roll ${roll} of ${rules.rolls}`;
  return rules.bank < 0 ? which : `${which}, ${spare} spare`;
}
