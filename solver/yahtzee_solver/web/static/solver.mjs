/**
 * Best play for the game in the `pack.bin` beside this file, in a browser or in Node 20.
 *
 *     import { load } from "./solver.mjs";
 *     const solver = await load();
 *     const advice = await solver.advise([2, 3, 4, 4, 6], { card: { ones: 3 }, roll: 2 });
 */

/** @import { Die } from "./engine/pack.js" */
/** @import { Question } from "./engine/questions.js" */
/** @import { Aim } from "./engine/rivals.js" */
/** @import { Position } from "./engine/rules.js" */

import { Adviser } from "./engine/adviser.js";
import { Chances } from "./engine/chances.js";
import { quote, YahtzeeError } from "./engine/errors.js";
import { Levels } from "./engine/fallible.js";
import { methodFor } from "./engine/method.js";
import { once } from "./engine/once.js";
import { QuestionReader } from "./engine/questions.js";
import { resultOf } from "./engine/rivals.js";
import { Table } from "./engine/table.js";

export { YahtzeeError };

/** @typedef {URL | string | Blob} Source A file's address, or its bytes. */

/**
 * Read the pack. Rejects with a `YahtzeeError` if it is missing or damaged.
 * @param {Source} [pack] If it is not beside this file.
 * @param {Source} [model] `chances.bin`, if it is not beside the pack. It is read when a question
 *   first needs it.
 * @param {Source} [levels] `levels.json`, likewise.
 */
export async function load(
  pack = "pack.bin",
  model = beside(pack, "chances.bin"),
  levels = beside(pack, "levels.json"),
) {
  return new Solver(await Table.read(await read(pack)), model, levels);
}

/**
 * @param {Source} source
 * @param {string} name
 */
function beside(source, name) {
  return source instanceof Blob ? name : new URL(name, new URL(source, import.meta.url));
}

/** @param {Source} source */
async function read(source) {
  if (source instanceof Blob) return source;
  const url = new URL(source, import.meta.url);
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
  #questions;
  #chances;
  #readModel;
  #readLevels;
  /** @type {{ position: Position, aimText: string, adviser: Adviser } | undefined} */
  #lastTurn;

  /**
   * @param {Table} table
   * @param {Source} modelSource
   * @param {Source} levelsSource
   */
  constructor(table, modelSource, levelsSource) {
    this.#table = table;
    this.#questions = new QuestionReader(table);
    this.#chances = new Chances(table);
    this.#readModel = once(async () => this.#chances.readModel(await read(modelSource)));
    this.#readLevels = once(async () => Levels.read(await read(levelsSource), table));
    /** The ids of the boxes, in card order. */
    this.boxes = table.rules.boxes.map(({ id }) => id);
  }

  /**
   * Every legal move, best first; with no dice, only the value before the first roll.
   * Rejects with a `YahtzeeError` for impossible dice or cards.
   * @param {readonly Die[] | null} [dice]
   * @param {Question} [question]
   */
  async advise(dice, question = {}) {
    const { position, roll, aim, strategy } = this.#questions.read(dice, question);
    const answer = aim
      ? await this.#adviseForChance(dice, roll, position, aim)
      : this.#adviseForMean(dice, roll, position);
    if (!dice || !strategy) return answer;
    const levels = await this.#levelsWith(strategy);
    const played = levels.played(strategy, position, dice, roll, answer.options);
    return { ...answer, strategy, played };
  }

  /** @param {string} level */
  async #levelsWith(level) {
    const levels = await this.#readLevels().catch((cause) => {
      const problem = `This pack has no strategy ${quote(level)} without its levels.json.`;
      throw new YahtzeeError(`${problem} ${cause.message}`, {}, { cause });
    });
    if (levels.has(level)) return levels;
    throw new YahtzeeError(`There is no strategy ${quote(level)} in ${this.#table.rules.name}.`);
  }

  /**
   * @param {readonly Die[] | null | undefined} dice
   * @param {number} roll
   * @param {Position} position
   */
  #adviseForMean(dice, roll, position) {
    const options = dice ? this.#adviser(position).options(dice, roll) : [];
    return this.#answer("mean", options[0]?.value ?? this.#table.value(position), options);
  }

  /**
   * @param {readonly Die[] | null | undefined} dice
   * @param {number} roll
   * @param {Position} position
   * @param {Aim} aim
   */
  async #adviseForChance(dice, roll, position, aim) {
    const { rules } = this.#table;
    const { exact, label } = methodFor(rules, position, aim);
    if (!exact) await this.#readModel();
    const adviser = this.#adviser(position, aim);
    const options = dice ? adviser.options(dice, roll) : [];
    const isOver = rules.isOver(position);
    const value = options[0]?.value ?? (isOver ? resultOf(rules, position, aim) : adviser.value);
    const answer = this.#answer("target" in aim ? "target" : "win", value, options);
    return exact ? { ...answer, exact } : { ...answer, exact, estimate: label };
  }

  /**
   * @param {string} objective
   * @param {number} value
   * @param {ReturnType<Adviser["options"]>} options
   */
  #answer(objective, value, options) {
    const { name: rules, overrides, note } = this.#table.rules;
    if (note) return { rules, overrides, notes: [note], objective, value, options };
    return { rules, overrides, objective, value, options };
  }

  /**
   * A turn is solved once, and answers its later rolls too.
   * @param {Position} position The reader gives the same one for as long as the card is the same.
   * @param {Aim} [aim]
   */
  #adviser(position, aim) {
    const aimText = aim ? JSON.stringify(aim) : "";
    if (this.#lastTurn?.position !== position || this.#lastTurn.aimText !== aimText) {
      const isOn = !this.#table.rules.isOver(position);
      const chances = aim && isOn ? this.#chances.worths(position, aim) : undefined;
      this.#lastTurn = { position, aimText, adviser: new Adviser(this.#table, position, chances) };
    }
    return this.#lastTurn.adviser;
  }
}
