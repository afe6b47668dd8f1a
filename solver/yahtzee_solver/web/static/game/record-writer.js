/** A game as a record file, which `yahtzee review` reads. See docs/reference/records.md. */

/** @import { Rules } from "../engine/rules.js" */
/** @import { Game, TurnLog } from "./game.js" */
/** @import { PlayedTurn } from "./replay.js" */

import { writeStart } from "./card-text.js";
import { ENDGAME_ONLY } from "./record-headings.js";
import { quoted, RESERVED } from "./record-lines.js";
import { writeRemarks } from "./record-remarks.js";
import { replay } from "./replay.js";
import { writeTurn } from "./turn-text.js";
import { isFinished } from "./turns.js";

const BARE_NAME = new RegExp(
  `^(?!(?:${RESERVED.join("|")})(?!\\p{L}))\\p{L}+(?: \\p{L}+)*(?: \\d+)?$`,
  "iu",
);
const BARE_TITLE = /^[\p{L}\p{N}](?:[\p{L}\p{N} .,:/()-]*[\p{L}\p{N})])?$/u;

/**
 * @param {Rules} rules
 * @param {string[]} rulesLines The headings that name the rules.
 * @param {Game} game
 */
export function writeRecord(rules, rulesLines, game) {
  const names = game.seats.map(({ name }) => quoted(name, BARE_NAME));
  const lines = [`version: ${rules.records.version}`, ...rulesLines];
  lines.push(`players: ${names.join(", ")}`);
  game.seats.forEach(({ help }, seat) => {
    if (help !== "advised") lines.push(`seat: ${names[seat]}=${help}`);
  });
  lines.push("", ...gameHeadings(game), ...writeRemarks(game));
  game.seats.forEach((start, seat) => {
    const card = writeStart(rules, start);
    if (card) lines.push(`${names[seat]}: ${card}`);
  });
  for (const played of replay(rules, game).played) {
    const turn = asWritten(rules, played);
    if (!isFinished(turn) && !turn.rolls.length) continue;
    lines.push(`${names[turn.seat]}: ${writeTurn(rules, turn)}`);
  }
  return `${lines.join("\n")}\n`;
}

/** @param {Game} game */
function gameHeadings({ title, recordSeed, target, aim, endgameOnly }) {
  const lines = [title ? `game: ${quoted(title, BARE_TITLE)}` : "game:"];
  if (recordSeed) lines.push(`seed: ${recordSeed}`);
  if (target !== undefined) lines.push(`target: ${target}`);
  lines.push(endgameOnly ? `aim: ${aim}${ENDGAME_ONLY}` : `aim: ${aim}`);
  return lines;
}

/**
 * A turn with its points. One whose first rolls were not seen has only its result.
 * @param {Rules} rules
 * @param {PlayedTurn} played
 * @returns {TurnLog}
 */
function asWritten(rules, { turn, points, paid }) {
  if (!turn.unseen) return { ...turn, points };
  const result = { seat: turn.seat, rolls: [], holds: [] };
  if (!turn.box) return result;
  const rollMatters = rules.bank >= 0 || new Set(rules.layerOfRoll).size > 1;
  const roll = rollMatters ? turn.rolls.length : undefined;
  return { ...result, box: turn.box, points, roll, paid };
}
