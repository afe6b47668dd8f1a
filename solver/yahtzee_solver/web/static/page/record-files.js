/** Saving games as record files, and opening those. */

/** @import { Game } from "../game/game.js" */
/** @import { App } from "./app.js" */

import { quote, YahtzeeError } from "../engine/errors.js";
import { LARGEST_FILE, readRecords } from "../game/record-reader.js";
import { writeRecord } from "../game/record-writer.js";
import { download } from "./dom.js";
import { shelve } from "./session.js";

const MOST_GAMES = 100;

/**
 * The file's name has the game's id, so that each game of a day has a name of its own.
 * @param {App} app
 * @param {Game} game
 */
export async function saveFile(app, game) {
  // Swedish writes a local date as 2027-01-31.
  const day = new Date(game.began ?? game.changed).toLocaleDateString("sv");
  download(`${game.rules}-${day}-${game.id}.txt`, await recordOf(app, game));
}

/**
 * Add a file's games to the shelf, but for those that are there already and those that are faulty.
 * @param {App} app
 * @param {File} file
 */
export async function openFile(app, file) {
  const { games, problems } = await readFile(app, file);
  const shelved = await shelvedRecords(app, games);
  const added = [];
  const known = [];
  for (const game of games) {
    const twin = shelved.get(await recordOf(app, game));
    if (twin) known.push(twin);
    else added.push(shelve(app, await app.library.load(game.rules), game).game);
  }
  return { added, known, problems };
}

/**
 * @param {App} app
 * @param {File} file
 */
async function readFile({ library }, file) {
  const rulesOf = async (/** @type {string} */ key) => (await library.load(key)).table.rules;
  try {
    if (file.size > LARGEST_FILE) throw new YahtzeeError("file.tooLarge");
    const bytes = await file.arrayBuffer().catch(() => {
      throw new YahtzeeError("file.unreadable");
    });
    const read = await readRecords(decode(bytes), library.editions, rulesOf);
    const count = read.games.length;
    if (!count) throw read.problems[0];
    if (count > MOST_GAMES) throw new YahtzeeError("file.tooMany", { count, most: MOST_GAMES });
    return read;
  } catch (cause) {
    if (!(cause instanceof YahtzeeError)) throw cause;
    throw new YahtzeeError("file.notOpened", { file: quote(file.name), cause });
  }
}

/**
 * The saved games that have the rules of some others, by their records.
 * @param {App} app
 * @param {Game[]} others
 */
async function shelvedRecords(app, others) {
  /** @type {Map<string | undefined, Game>} */
  const records = new Map();
  for (const { game } of app.shelf.list()) {
    if (!game || !others.some(({ rules }) => rules === game.rules)) continue;
    records.set(await recordOf(app, game).catch(() => undefined), game);
  }
  return records;
}

/**
 * @param {App} app
 * @param {Game} game
 */
async function recordOf({ library }, game) {
  const { table, record } = await library.load(game.rules);
  return writeRecord(table.rules, record, game);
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
