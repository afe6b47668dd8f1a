/** The games that the site offers. Each pack is fetched when it is chosen, and kept for offline use. */

/** @import { Edition } from "../game/record-reader.js" */

import { quote, YahtzeeError } from "../engine/errors.js";
import { Table } from "../engine/table.js";

/** @typedef {Edition & { table: Table, file: Blob }} Loaded */

export class Library {
  /** @type {Map<string, Promise<Loaded>>} */
  #loaded = new Map();
  #cache;

  /**
   * @param {Edition[]} editions
   * @param {string} scope The site's path, since one host may have several sites.
   */
  constructor(editions, scope) {
    this.editions = editions;
    // A page that is served over plain HTTP to another machine has no cache.
    this.#cache = globalThis.caches?.open(`yahtzee packs ${scope}`).catch(() => undefined);
  }

  /** @param {string} key */
  edition(key) {
    return this.editions.find((each) => each.key === key);
  }

  /** @param {string} key */
  async load(key) {
    const edition = this.edition(key);
    if (!edition) throw new YahtzeeError(`This site does not offer the game ${quote(key)}.`);
    const loading = this.#loaded.get(key) ?? this.#read(edition);
    this.#loaded.set(key, loading);
    loading.catch(() => this.#loaded.delete(key));
    return loading;
  }

  /** Fetch the first game, and the current version of each that is kept, so that they work offline. */
  async stockUp() {
    const cache = await this.#cache;
    for (const { key, pack } of this.editions) {
      const isWanted =
        key === this.editions[0].key || (await cache?.match(pack, { ignoreSearch: true }));
      if (isWanted && !(await cache?.match(pack))) await this.load(key).catch(() => {});
    }
  }

  /**
   * Only a pack that reads is kept. Offline, an earlier version of it still serves.
   * @param {Edition} edition
   * @returns {Promise<Loaded>}
   */
  async #read(edition) {
    const cache = await this.#cache;
    const open = async (/** @type {Response} */ response) => {
      const file = await response.blob();
      return { ...edition, file, table: await Table.read(file) };
    };
    const kept = await cache
      ?.match(edition.pack)
      .then((found) => found && open(found))
      .catch(() => {});
    if (kept) return kept;
    const response = await fetch(edition.pack, { cache: "no-cache" }).catch(() => undefined);
    if (response?.ok) {
      const loaded = await open(response);
      await cache?.delete(edition.pack, { ignoreSearch: true });
      await cache?.put(edition.pack, new Response(loaded.file)).catch(() => {});
      return loaded;
    }
    const earlier = await cache?.match(edition.pack, { ignoreSearch: true });
    if (earlier) return open(earlier);
    throw new YahtzeeError(
      response
        ? `The site could not send ${edition.title} (error ${response.status}). Try again later.`
        : `${edition.title} is not on this device yet. Go online to load it once.`,
    );
  }
}
