/** Numbers, moves and aims in words. */

/** @import { Counter } from "../engine/pack.js" */
/** @import { Rules } from "../engine/rules.js" */
/** @import { Card } from "../game/replay.js" */
/** @import { Deed } from "../game/steps.js" */
/** @import { Move } from "../game/turns.js" */
/** @import { Counsel } from "../page/counsellor.js" */
/** @import { Edition } from "../game/record-reader.js" */

import { hasWords, local, numeral, t } from "../page/language.js";

/**
 * A score without needless decimals.
 * @param {number} number
 */
export function score(number) {
  return numeral(number + 0);
}

/**
 * A mean, to as many decimals as tell moves apart.
 * @param {number} number
 */
export function mean(number) {
  const decimals = Math.abs(number) < 0.995 && number ? 2 : 1;
  const rounded = Number(number.toFixed(decimals)) + 0;
  return numeral(rounded, withDecimals(decimals));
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
  const show = (/** @type {number} */ share, places = decimals) =>
    numeral(share, { style: "percent", ...withDecimals(places) });
  const least = 10 ** -decimals / 100;
  if (chance < 1e-11) return show(0, 0);
  if (chance > 1 - 1e-11) return show(1, 0);
  if (chance < least) return `<${show(least)}`;
  if (chance > 1 - least) return `>${show(1 - least)}`;
  return show(chance);
}

/** @param {number} decimals */
function withDecimals(decimals) {
  return { minimumFractionDigits: decimals, maximumFractionDigits: decimals };
}

/**
 * An id as a heading: `upper_total` becomes "Upper total".
 * @param {string} id
 */
export function heading(id) {
  return local(id.charAt(0).toUpperCase() + id.slice(1).replaceAll("_", " "));
}

/**
 * A move. With its `payoff`, one that pays more or less than its points says so.
 * @param {Rules} rules
 * @param {Move & { points?: number, payoff?: number }} move
 */
export function moveWords(rules, { dice, box: id, points, payoff = points }) {
  if (dice) return dice.length ? t("move.keep", { dice: dice.join(" ") }) : t("move.rerollAll");
  const box = rules.boxes.find((each) => each.id === id);
  if (points === undefined) return local(box?.title ?? "");
  return t(payoff === points ? "move.score" : "move.scoreWithPay", { points, box, paid: payoff });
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
  return amountWords(adviser.rules, loss, Boolean(aim));
}

/**
 * An amount with its unit: the game's own, or for a chance percentage points.
 * @param {Rules} rules
 * @param {number} size A chance's is between 0 and 1.
 * @param {boolean} isChance
 */
export function amountWords({ unit }, size, isChance, show = mean) {
  const count = isChance ? 100 * size : size;
  const amount = show(count);
  if (isChance) return t("amount.chance", { amount, count });
  if (unit === "points") return t("amount.points", { amount, count });
  return t("amount.unit", { amount, unit: local(unit) });
}

/**
 * A move's value in a phrase that names the aim.
 * @param {Counsel} counsel
 * @param {number} worth
 */
export function outlookWords(counsel, worth) {
  const { aim, adviser, exact } = counsel;
  const value = valueWords(counsel, worth);
  if (aim && "target" in aim) {
    return t(exact ? "outlook.target" : "outlook.targetEstimate", { value, target: aim.target });
  }
  if (aim) return t(exact ? "outlook.win" : "outlook.winEstimate", { value });
  const lacksTotal = adviser.position.filled && !adviser.position.total;
  return t(lacksTotal ? "outlook.toCome" : "outlook.mean", { value });
}

/**
 * @param {Rules} rules
 * @param {number} roll
 * @param {number} rolls Spare ones included.
 */
export function rollWords(rules, roll, rolls) {
  const which = t(roll > rules.rolls ? "roll.extra" : "roll.ordinary", {
    roll,
    rolls: rules.rolls,
  });
  if (rules.bank < 0) return which;
  return t("roll.withSpare", { roll: which, count: rolls - Math.max(roll, rules.rolls) });
}

/**
 * What a score pays beside its points, in short: "+100". Nothing if it pays just those.
 * @param {Rules} rules
 * @param {number} points
 * @param {number} pays
 */
export function payWords(rules, points, pays) {
  if (pays === points) return "";
  return pays > points && rules.sign > 0 ? signed(pays - points, score) : `(${score(pays)})`;
}

/**
 * A game by its title, its Joker and its changes: "Yahtzee, forced Joker, 1 spare roll".
 * @param {Pick<Edition, "title" | "joker" | "changes">} edition
 */
export function gameWords({ title, joker, changes }) {
  const { joker: changedJoker, spare_rolls: spare, ...others } = changes;
  const parts = [local(title)];
  if (joker !== "none" || changedJoker) parts.push(t(`joker.${joker}`));
  if (spare !== undefined) parts.push(t("game.spareRolls", { count: Number(spare) }));
  for (const [key, value] of Object.entries(others)) {
    parts.push(`${key.replaceAll("_", " ")} ${value}`);
  }
  return parts.join(", ");
}

/**
 * What a step did, as Undo names it.
 * @param {Deed} deed
 */
export function deedWords({ kind, ...values }) {
  const key = hasWords(`deed.${kind}`) ? `deed.${kind}` : "deed.move";
  return t(key, { ...values, box: { title: values.title } });
}

/**
 * A card's total. If it began without one, what it has gained since.
 * @param {Card} card
 */
export function totalWords({ position: { total }, hasTotal }) {
  if (hasTotal) return score(total);
  return total ? `? ${signed(total, score)}` : "?";
}

/**
 * @param {Rules} rules
 * @param {Counter} counter
 */
export function counterWords(rules, { name, role, tally }) {
  if (role === "bank") return t("card.spare");
  if (role === "flag") return t("card.flag", { box: titleOf(rules, name) });
  if (role !== "bonus") return heading(name);
  if (tally !== "card points") return heading(tally);
  return name === "upper" ? t("card.upperSum") : t("card.sum", { name: heading(name) });
}

/**
 * @param {Rules} rules
 * @param {string} name That of a bonus of single turns.
 */
export function bonusWords(rules, name) {
  return t("card.bonus", { box: titleOf(rules, name) });
}

/**
 * A counter or a bonus takes the title of the box that it is named after.
 * @param {Rules} rules
 * @param {string} name
 */
export function titleOf({ boxes }, name) {
  return boxes.find(({ id }) => id === name) ?? heading(name);
}
