/** A game as a record file, which `yahtzee review` reads. See docs/reference/records.md. */

/** @import { Rules } from "../engine/rules.js" */
/** @import { Game } from "./game.js" */

import { replay } from "./replay.js";
import { writeTurn } from "./turn-text.js";

export const REMARKS = "date|time|place|event|title|notes?|comment";
export const HEADINGS = `version|rules|joker|setting|set|format|players?|game|seed|target|aim|seat|${REMARKS}`;
export const PAGE_DICE = "The page rolled the dice.";
const RESERVED = new RegExp(`^(?:${HEADINGS}|card|open|turn|round)(?!\\p{L})`, "iu");

/**
 * @param {Rules} rules
 * @param {string[]} rulesLines The headings that name the rules.
 * @param {Game} game
 */
export function writeRecord(rules, rulesLines, game) {
  const names = game.seats.map(({ name }) => writeName(name));
  const played = replay(rules, game).played.filter(({ turn }) => turn.box || turn.rolls.length);
  const turns = played.map(({ turn, index, after }) => {
    const points = after.entries.find((entry) => entry?.index === index)?.points;
    return `${names[turn.seat]}: ${writeTurn(rules, { ...turn, points })}`;
  });
  const seats = game.seats.flatMap(({ help }, n) =>
    help === "advised" ? [] : `seat: ${names[n]}=${help}`,
  );
  const aim = [
    ...(game.aim === "target" ? [`target: ${game.target}`] : []),
    ...(game.aim !== "mean"
      ? [`aim: ${game.aim} in the endgame`]
      : names.length > 1
        ? ["aim: mean"]
        : []),
  ];
  const cards = game.seats.flatMap(({ card }, n) =>
    card
      ? `${names[n]}: card ${Object.entries(card)
          .map((entry) => entry.join("="))
          .join(" ")}`
      : [],
  );
  const isPlain = !seats.length && !aim.length && played.every(({ turn }) => turn.rolls.length);
  return [
    ...[`version: ${isPlain ? 1 : 2}`, ...rulesLines, `players: ${names.join(", ")}`, ...seats],
    ...["", "game:", ...aim, ...(game.dice === "page" ? [`note: ${PAGE_DICE}`] : [])],
    ...[...cards, ...turns, ""],
  ].join("\n");
}

/**
 * A plain name as it stands, and any other in quotes, with what cannot be seen escaped.
 * @param {string} name
 */
function writeName(name) {
  if (/^\p{L}+(?: \p{L}+)*(?: \d+)?$/u.test(name) && !RESERVED.test(name)) return name;
  const escape = (/** @type {string} */ unit) =>
    `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return JSON.stringify(name).replace(/[\p{C}\p{Zl}\p{Zp}]/gu, (char) =>
    char.split("").map(escape).join(""),
  );
}
