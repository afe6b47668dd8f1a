/** The games that the site offers. Each pack is fetched when it is chosen, and kept for offline use. */

/** @import { Seat } from "../game/game.js" */
/** @import { Edition } from "../game/record-reader.js" */
/** @import { Shelf } from "./shelf.js" */

import { quote, YahtzeeError } from "../engine/errors.js";
import { Levels } from "../engine/fallible.js";
import { once } from "../engine/once.js";
import { Table } from "../engine/table.js";
import { isFallible } from "../game/game.js";
import { local } from "./language.js";

/** Milliseconds for which a new game waits to hear whether the site's games have changed. */
const PATIENCE = 2000;

/**
 * @typedef {object} Files
 * @property {Table} table
 * @property {Blob} file
 * @property {() => Promise<Blob>} model
 * @property {() => Promise<Levels | undefined>} levels
 *
 * @typedef {Omit<Edition, "model" | "levels"> & Files} Loaded
 */

/**
 * A game's levels. It is refused if it lacks that of some seat.
 * @param {Loaded} loaded
 * @param {Seat[]} seats
 */
export async function levelsFor(loaded, seats) {
  const fallible = seats.filter(isFallible);
  const levels = fallible.length ? await loaded.levels() : undefined;
  for (const { name, help } of fallible) {
    if (levels?.has(help)) continue;
    throw new YahtzeeError("library.noLevel", { game: local(loaded.title), name });
  }
  return levels;
}

export class Library {
  /** @type {Map<string, Promise<Loaded>>} By the pack's address. */
  #loaded = new Map();
  #cache;
  #shelf;

  /**
   * @param {Edition[]} editions As they were when this copy of the page was made.
   * @param {string} scope The site's path, since one host may have several sites.
   * @param {Shelf} shelf
   */
  constructor(editions, scope, shelf) {
    this.editions = editions;
    this.#shelf = shelf;
    // A page that is served over plain HTTP to another machine has no cache.
    this.#cache = globalThis.caches?.open(`yahtzee packs ${scope}`).catch(() => undefined);
  }

  /**
   * A game that is offered, or one that was when it was played here.
   * @param {string} key
   */
  edition(key) {
    const isSound = (/** @type {Edition} */ kept) => kept.key === key && Boolean(kept.changes);
    return this.offered(key) ?? this.#shelf.recall(`edition ${key}`, isSound);
  }

  /** @param {string} key */
  offered(key) {
    return this.editions.find((each) => each.key === key);
  }

  /**
   * Remember a game that is played here, so that it opens even after the site has dropped it.
   * @param {string} key
   */
  keep(key) {
    this.#shelf.remember(`edition ${key}`, this.edition(key));
  }

  /** Ask the site which games it offers now. The browser's copy of the page may be older. */
  async update() {
    try {
      const signal = AbortSignal.timeout(PATIENCE);
      const editions = await (await fetch("games.json", { cache: "no-store", signal })).json();
      if (editions[0].key) this.editions = editions;
    } catch {
      // Without the site, the games are those that it offered last.
    }
  }

  /**
   * Load the rules for a game that is about to begin, unless the site has replaced them.
   * @param {string} key
   */
  async loadToBegin(key) {
    await this.update();
    if (!this.offered(key)) throw new YahtzeeError("library.replaced");
    return this.load(key);
  }

  /** @param {string} key */
  async load(key) {
    const edition = this.edition(key);
    if (!edition) throw new YahtzeeError("library.noSuchGame", { game: quote(key) });
    const loading = this.#loaded.get(edition.pack) ?? this.#read(edition);
    this.#loaded.set(edition.pack, loading);
    loading.catch(() => this.#loaded.delete(edition.pack));
    return loading;
  }

  /** Fetch the first game, and the current version of each that is kept, so that they work offline. */
  async stockUp() {
    const cache = await this.#cache;
    for (const { key, pack, levels } of this.editions) {
      const isWanted =
        key === this.editions[0].key || (await cache?.match(pack, { ignoreSearch: true }));
      if (!isWanted) continue;
      if (!(await cache?.match(pack))) await this.load(key).catch(() => {});
      if (cache && levels && !(await cache.match(levels))) {
        await this.load(key)
          .then((loaded) => loaded.levels())
          .catch(() => {});
      }
    }
  }

  /**
   * @param {Edition} edition
   * @returns {Promise<Loaded>}
   */
  async #read(edition) {
    const open = async (/** @type {Blob} */ file) => ({ file, table: await Table.read(file) });
    const pack = await this.#fetch(edition, edition.pack, open);
    const model = () => this.#fetch(edition, edition.model ?? "", async (file) => file);
    const levels = once(async () => {
      if (!edition.levels) return undefined;
      return this.#fetch(edition, edition.levels, (file) => Levels.read(file, pack.table));
    });
    return { ...edition, ...pack, model, levels };
  }

  /**
   * One of a game's files. Only one that opens is kept. Offline, an earlier version still serves.
   * @template T
   * @param {Edition} edition
   * @param {string} address
   * @param {(file: Blob) => Promise<T>} open
   * @returns {Promise<T>}
   */
  async #fetch(edition, address, open) {
    const cache = await this.#cache;
    const kept = await cache?.match(address);
    const opened = await kept
      ?.blob()
      .then(open)
      .catch(() => undefined);
    if (opened) return opened;
    const response = await fetch(address, { cache: "no-cache" }).catch(() => undefined);
    const file = response?.ok && (await response.blob().catch(() => undefined));
    if (file) {
      const fresh = await open(file);
      await cache?.delete(address, { ignoreSearch: true });
      await cache?.put(address, new Response(file)).catch(() => {});
      return fresh;
    }
    const earlier = await cache?.match(address, { ignoreSearch: true });
    if (earlier) return open(await earlier.blob());
    const game = local(edition.title);
    if (!response || response.ok) throw new YahtzeeError("library.offline", { game });
    throw new YahtzeeError("library.notSent", { game, status: response.status });
  }
}
