/** What the browser keeps: a key for each game, so that tabs never write over each other's. */

/** @import { Game } from "../game/game.js" */

import { YahtzeeError } from "../engine/errors.js";
import { parseGame } from "../game/saved.js";
import { askToKeepStorage } from "./device.js";

const NOTES_VERSION = 1;

export class Shelf {
  #prefix;
  /** @type {Map<string, string>} What storage had no room for. It lasts until the tab closes. */
  #unsaved = new Map();
  /** @type {Map<string, { text: string, game: Game }>} By id. Lists ask for every game often. */
  #parsed = new Map();

  /** @param {string} scope The site's path, since one host may have several sites. */
  constructor(scope) {
    this.#prefix = `yahtzee ${scope} `;
  }

  get hasUnsavedGames() {
    return [...this.#unsaved.keys()].some((key) => key.startsWith("game "));
  }

  /** Every saved game, the latest first. One that cannot be read has its `problem` instead. */
  list() {
    const stored = Object.keys(storage() ?? {}).filter((key) => key.startsWith(this.#prefix));
    const keys = new Set([
      ...stored.map((key) => key.slice(this.#prefix.length)),
      ...this.#unsaved.keys(),
    ]);
    const ids = [...keys]
      .filter((key) => key.startsWith("game "))
      .map((key) => key.slice("game ".length));
    const items = ids.map((id) => {
      try {
        return { id, game: this.game(id) };
      } catch (error) {
        return { id, problem: /** @type {YahtzeeError} */ (error) };
      }
    });
    return items.sort((a, b) => (b.game?.changed ?? 0) - (a.game?.changed ?? 0));
  }

  /** @param {string} id */
  game(id) {
    const text = this.text(id);
    if (text === undefined) throw new YahtzeeError("saved.notHere");
    const parsed = this.#parsed.get(id);
    if (parsed?.text === text) return parsed.game;
    const game = { ...parseGame(text), id };
    this.#parsed.set(id, { text, game });
    return game;
  }

  /** @param {string} id */
  text(id) {
    return this.#read(`game ${id}`);
  }

  /** @param {Game} game */
  save(game) {
    const saved = { ...game, changed: Math.max(Date.now(), game.changed + 1) };
    const text = JSON.stringify(saved);
    this.#write(`game ${game.id}`, text);
    this.#parsed.set(game.id, { text, game: saved });
    askToKeepStorage();
    return saved;
  }

  /** @param {string} id */
  remove(id) {
    this.#unsaved.delete(`game ${id}`);
    storage()?.removeItem(`${this.#prefix}game ${id}`);
  }

  /**
   * A small thing that was remembered, if it is still there and passes a check.
   * @template T
   * @param {string} name
   * @param {(value: T) => boolean} isSound
   * @returns {T | undefined}
   */
  recall(name, isSound) {
    try {
      const { version, value } = JSON.parse(this.#read(name) ?? "");
      return version === NOTES_VERSION && isSound(value) ? value : undefined;
    } catch {
      return undefined;
    }
  }

  /**
   * @param {string} name
   * @param {unknown} value
   */
  remember(name, value) {
    this.#write(name, JSON.stringify({ version: NOTES_VERSION, value }));
  }

  /** @param {string} key */
  #read(key) {
    return this.#unsaved.get(key) ?? storage()?.getItem(this.#prefix + key) ?? undefined;
  }

  /**
   * @param {string} key
   * @param {string} text
   */
  #write(key, text) {
    try {
      localStorage.setItem(this.#prefix + key, text);
      this.#unsaved.delete(key);
    } catch {
      this.#unsaved.set(key, text);
    }
  }
}

/** Where the user has blocked storage, even naming it throws. */
function storage() {
  try {
    return localStorage;
  } catch {
    return undefined;
  }
}
