/** Saving games as record files, and opening those. */

/** @import { Rules } from "../engine/rules.js" */
/** @import { Game } from "../game/game.js" */
/** @import { App } from "./app.js" */

import { quote, YahtzeeError } from "../engine/errors.js";
import { LARGEST_FILE, readRecords } from "../game/record-reader.js";
import { writeRecord } from "../game/record-writer.js";
import { replay } from "../game/replay.js";
import { download } from "./dom.js";

const MOST_GAMES = 100;

/**
 * Put a game on the shelf, with what a list shows of it. An illegal game is refused.
 * @param {App} app
 * @param {Rules} rules
 * @param {Game} game
 */
export function shelve(app, rules, game) {
  const standing = replay(rules, game);
  const totals = standing.cards.map(({ position }) => position.total);
  return {
    standing,
    game: app.shelf.save({ ...game, summary: { totals, isOver: standing.isOver } }),
  };
}

/**
 * @param {App} app
 * @param {Game} game
 */
export async function saveFile(app, game) {
  const { table, record } = await app.library.load(game.rules);
  const day = new Date(game.changed).toLocaleDateString("sv");
  download(`${game.rules}-${day}.txt`, writeRecord(table.rules, record, game));
}

/**
 * Add a file's games to the shelf: all of them, or none.
 * @param {App} app
 * @param {File} file
 */
export async function openFile(app, file) {
  const rulesOf = async (/** @type {string} */ key) => (await app.library.load(key)).table.rules;
  try {
    if (file.size > LARGEST_FILE) throw new YahtzeeError("The page takes records of up to 1 MB.");
    const { games, problems } = await readRecords(
      decode(await file.arrayBuffer()),
      app.library.editions,
      rulesOf,
    );
    if (!games.length) throw problems[0];
    if (games.length > MOST_GAMES) {
      throw new YahtzeeError(
        `It has ${games.length} games, and the page takes ${MOST_GAMES} at once.`,
      );
    }
    for (const game of games) shelve(app, await rulesOf(game.rules), game);
    return games;
  } catch (error) {
    if (!(error instanceof YahtzeeError || error instanceof DOMException)) throw error;
    throw new YahtzeeError(`${quote(file.name)} was not opened. ${error.message}`);
  }
}

/**
 * The text of a file in UTF-8, or as Windows saves it: UTF-16 with its mark, or Windows-1252.
 * @param {ArrayBuffer} bytes
 */
function decode(bytes) {
  const marked = { "255,254": "utf-16le", "254,255": "utf-16be" }[
    new Uint8Array(bytes.slice(0, 2)).join()
  ];
  try {
    return new TextDecoder(marked, { fatal: true }).decode(bytes);
  } catch {
    return new TextDecoder("windows-1252").decode(bytes);
  }
}
