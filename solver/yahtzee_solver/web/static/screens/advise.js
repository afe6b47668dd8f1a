/** Advise is the table of Play, begun from a position: one that is copied in, or a link's. */

/** @import { Sketch } from "../game/sketch.js" */
/** @import { App, Opener } from "../page/app.js" */
/** @import { Loaded } from "../page/library.js" */

import { quote, YahtzeeError } from "../engine/errors.js";
import { checkLink, readLink } from "../game/links.js";
import { gameOf } from "../game/sketch.js";
import { t } from "../page/language.js";
import { Session } from "../page/session.js";
import { PlayScreen } from "./play.js";

/**
 * The tab leads back to the game that is being followed, or else to a position to copy in.
 * @type {Opener}
 */
export async function openAdvise(app, path, query) {
  if (query.toString()) return openQuery(app, query);
  const followed = path[0] === "new" ? undefined : await followedSession(app);
  if (!followed) return (await import("./position.js")).openPosition(app);
  history.replaceState(null, "", `#/game/${followed.game.id}`);
  return new PlayScreen(app, followed);
}

/**
 * A link that the page has made.
 * @type {Opener}
 */
export async function openLink(app, [check], query) {
  checkLink(check, query);
  return openQuery(app, query);
}

/**
 * The game that goes on from a position. It is saved once it is played on.
 * @param {App} app
 * @param {Loaded} loaded
 * @param {Sketch} sketch
 */
export function sessionFrom(app, loaded, sketch) {
  const game = gameOf(loaded.table.rules, sketch, usualName);
  return new Session(app, loaded, { ...game, began: Date.now() });
}

/** @param {number} seat */
export function usualName(seat) {
  return seat ? t("name.rival", { number: seat }) : t("name.own");
}

/**
 * @param {App} app
 * @param {URLSearchParams} query
 */
async function openQuery(app, query) {
  await app.library.update();
  const key = query.get("rules") ?? app.library.editions[0].key;
  if (!app.library.offered(key)) throw new YahtzeeError("library.noSuchGame", { game: quote(key) });
  const loaded = await app.library.load(key);
  const sketch = readLink(loaded.table.rules, key, query);
  try {
    const session = sessionFrom(app, loaded, sketch);
    session.onFirstSave = () => history.replaceState(null, "", `#/game/${session.game.id}`);
    return new PlayScreen(app, session);
  } catch (error) {
    if (!(error instanceof YahtzeeError)) throw error;
    // That screen says what is wrong or missing, and has the field for it.
    return (await import("./position.js")).openPosition(app, sketch);
  }
}

/**
 * The latest game from a position, unless it is over, will not open, or another is being entered.
 * @param {App} app
 */
async function followedSession(app) {
  const game = app.shelf.list().find((item) => item.game?.fromPosition)?.game;
  if (!game || game.summary?.isOver) return undefined;
  const isLater = (/** @type {{ changed: number }} */ sketch) => sketch.changed > game.changed;
  if (app.shelf.recall("position", isLater)) return undefined;
  return Session.open(app, game.id).catch(() => undefined);
}
