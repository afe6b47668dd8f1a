/**
 * Best play for the game in the `pack.bin` beside this file, in a browser or in Node 20.
 *
 *     import { load } from "./solver.mjs";
 *     const solver = await load();
 *     const advice = await solver.advise([2, 3, 4, 4, 6], { card: { ones: 3 }, roll: 2 });
 */

/** @import { Die } from "./engine/pack.js" */
/** @import { Position } from "./engine/rules.js" */

import { Adviser } from "./engine/adviser.js";
import { readCard } from "./engine/cards.js";
import { quote, YahtzeeError } from "./engine/errors.js";
import { Table } from "./engine/table.js";

export { YahtzeeError };

/**
 * Read the pack. Rejects with a `YahtzeeError` if it is missing or damaged.
 * @param {URL | string | Blob} [source] Its address or its bytes, if it is not beside this file.
 */
export async function load(source = new URL("pack.bin", import.meta.url)) {
  const file = source instanceof Blob ? source : await read(new URL(source, import.meta.url));
  return new Solver(await Table.read(file));
}

/** @param {URL} url */
async function read(url) {
  try {
    if (url.protocol === "file:") {
      return new Blob([await (await import("node:fs/promises")).readFile(url)]);
    }
    const response = await fetch(url);
    if (!response.ok) throw new Error(`status ${response.status}`);
    return await response.blob();
  } catch (cause) {
    throw new YahtzeeError(`Cannot read the game's pack at ${url}. ${cause}`, {}, { cause });
  }
}

class Solver {
  #table;
  /** @type {Adviser | undefined} */
  #lastTurn;

  /** @param {Table} table */
  constructor(table) {
    this.#table = table;
    /** The ids of the boxes, in card order. */
    this.boxes = table.rules.boxes.map(({ id }) => id);
  }

  /**
   * Every legal move, best first; with no dice, only the value before the first roll.
   * Rejects with a `YahtzeeError` for impossible dice or cards.
   * @param {readonly Die[] | null} [dice]
   * @param {{ card?: Record<string, number>, roll?: number, spare?: number }} [question]
   */
  async advise(dice, { card = {}, roll = 1, spare, ...others } = {}) {
    const { rules } = this.#table;
    for (const key of Object.keys(others)) {
      throw new YahtzeeError(`There is no option ${quote(key)}. Choose from: card, roll, spare.`);
    }
    if (dice != null && !Array.isArray(dice)) {
      throw new YahtzeeError(`${quote(dice)} is not a roll. Give an array with each die.`);
    }
    const position = readCard(rules, card, spare);
    const value = this.#table.value(position);
    const options = dice ? this.#adviser(position).options(dice, roll) : [];
    return {
      rules: rules.name,
      overrides: rules.overrides,
      ...(rules.note && { notes: [rules.note] }),
      objective: "mean",
      value: options[0]?.value ?? value,
      options,
    };
  }

  /**
   * A turn is solved once, and answers its later rolls too.
   * @param {Position} position
   */
  #adviser(position) {
    const last = this.#lastTurn?.position;
    const isSame =
      last?.filled === position.filled &&
      last.counters.every((value, n) => value === position.counters[n]);
    if (!this.#lastTurn || !isSame) this.#lastTurn = new Adviser(this.#table, position);
    return this.#lastTurn;
  }
}
