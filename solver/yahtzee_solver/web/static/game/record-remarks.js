/** A record's remarks. Most are only kept, and some say what a record has no heading for. */

/** @import { Rules } from "../engine/rules.js" */
/** @import { Game } from "./game.js" */

import { isWhole } from "../engine/errors.js";
import { replay } from "./replay.js";
import { lyingDice } from "./turns.js";

const PAGE_DICE = "note: The page rolled the dice.";
const TYPED = /^note: The next roll begins with (\d+(?: \d+)*)(?:, for player (\d))?\.$/;
const DATE = /^date: (\d{4})-(\d\d)-(\d\d)\b/;

/**
 * The remark lines of a game.
 * @param {Game} game
 */
export function writeRemarks({ remarks = [], began, dice, seats, turns }) {
  const lines = [...remarks];
  if (began && !remarks.some((line) => line.startsWith("date:"))) {
    // Swedish writes a local date as 2027-01-31.
    lines.unshift(`date: ${new Date(began).toLocaleDateString("sv")}`);
  }
  if (dice === "page") lines.push(PAGE_DICE);
  const last = turns.at(-1);
  if (last?.typed?.length) {
    // Before its first whole roll a turn has no line, and it may be out of the usual order.
    const whose = seats.length > 1 && !last.rolls.length ? `, for player ${last.seat + 1}` : "";
    lines.push(`note: The next roll begins with ${last.typed.join(" ")}${whose}.`);
  }
  return lines;
}

/**
 * A game that has been read, with what its remarks say.
 * @param {Rules} rules
 * @param {Game} read
 * @param {string[]} lines
 */
export function takeRemarks(rules, read, lines) {
  let game = read;
  const remarks = [];
  for (const line of lines) {
    const [, typed, player] = TYPED.exec(line) ?? [];
    const withDice = typed && withTyped(rules, game, typed.split(" ").map(Number), player);
    if (withDice) game = withDice;
    else if (line === PAGE_DICE) game = { ...game, dice: "page" };
    else remarks.push(line);
  }
  const date = remarks.map((line) => DATE.exec(line)).find(Boolean);
  if (date) {
    const [year, month, day] = date.slice(1).map(Number);
    game = { ...game, began: new Date(year, month - 1, day, 12).getTime() };
  }
  return remarks.length ? { ...game, remarks } : game;
}

/**
 * The game with part of its awaited roll, or nothing if it awaits no such dice.
 * @param {Rules} rules
 * @param {Game} game
 * @param {number[]} typed
 * @param {string} [player] The number of the player whose dice they are, from 1.
 */
function withTyped(rules, game, typed, player) {
  const { turn, index, isOver, cards } = replay(rules, game);
  const seat = player && !turn.rolls.length ? Number(player) - 1 : turn.seat;
  if (!cards[seat] || rules.isOver(cards[seat].position)) return undefined;
  const { number, sides } = rules.hands;
  const awaited = number - (turn.holds.at(-1)?.length ?? 0);
  const fits = typed.length < awaited && typed.every((die) => isWhole(die, 1, sides));
  if (isOver || lyingDice(turn) || !fits) return undefined;
  return { ...game, turns: [...game.turns.slice(0, index), { ...turn, seat, typed }] };
}
