/**
 * Each state's best chance of every gain, from the few numbers that `chances.bin` has for it.
 * The format is described in docs/reference/pack.md.
 */

/** @import { Planes } from "./pack.js" */
/** @import { Position } from "./rules.js" */
/** @import { Table } from "./table.js" */

import { YahtzeeError } from "./errors.js";
import { decode, unzip } from "./pack.js";
import { countBits } from "./rules.js";

const FORMAT = "yahtzee-solver chance model";
const VERSION = 1;

/**
 * @typedef {object} Level The rows of the states with so many boxes open.
 * @property {number} width
 * @property {number} weightCount How many weights a state has.
 * @property {Int32Array} first By state.
 * @property {Int32Array} group By state.
 * @property {Int8Array} weights By weight, then state.
 * @property {Int32Array} shapes By group, then shape, then column.
 *
 * @typedef {object} Row
 * @property {number} first
 * @property {Float64Array} chances The best chance to gain `first` or more, and each gain after it.
 * @property {number} mean That of a gain that had all these chances.
 * @property {number} variance
 */

/** @type {Row} */
const FINISHED = { first: 0, chances: Float64Array.of(1, 0), mean: 0, variance: 0 };

export class ChanceModel {
  #table;
  #levels;
  #unit;
  /** By card: what to add to the number of one of its states, to find that in its level. */
  #shifts;

  /**
   * @param {Blob} file
   * @param {Table} table That of the same game.
   */
  static async read(file, table) {
    const { header, body } = await unzip(file, "refusal.modelDamaged");
    if (header?.format !== FORMAT) throw new YahtzeeError("refusal.modelDamaged");
    if (header.version !== VERSION || header.fingerprint !== table.rules.chances?.fingerprint) {
      throw new YahtzeeError("refusal.otherModel");
    }
    if (!header.levels.length) throw new YahtzeeError("refusal.noModel");
    return new ChanceModel(table, readLevels(header.levels, body), header.unit);
  }

  /**
   * @param {Table} table
   * @param {Level[]} levels By open boxes.
   * @param {number} unit A height of 1.
   */
  constructor(table, levels, unit) {
    this.#table = table;
    this.#levels = levels;
    this.#unit = unit;
    this.#shifts = new Int32Array(table.rules.fullCard + 1);
    const counts = levels.map(() => 0);
    this.#shifts.forEach((_, filled) => {
      const { first, count } = table.statesOf(filled);
      const level = table.rules.boxes.length - countBits(filled);
      this.#shifts[filled] = counts[level] - first;
      counts[level] += count;
    });
  }

  /**
   * @param {Position} position
   * @returns {Row}
   */
  row(position) {
    const { rules } = this.#table;
    if (position.filled === rules.fullCard) return FINISHED;
    const level = this.#levels[rules.boxes.length - countBits(position.filled)];
    const state = this.#table.state(position) + this.#shifts[position.filled];
    const chances = heightsOf(level, state);
    let beyondFirst = 0;
    let square = 0;
    for (let column = 0; column < chances.length; column++) {
      const height = Math.max(0, Math.min(chances[column], this.#unit)) / this.#unit;
      chances[column] = height * height * (3 - 2 * height);
      if (!column) continue;
      beyondFirst += chances[column];
      square += chances[column] * (2 * column - 1);
    }
    const first = level.first[state];
    return { first, chances, mean: first + beyondFirst, variance: square - beyondFirst ** 2 };
  }

  /**
   * The same for an opponent, whose gain is settled once their game is over.
   * @param {Position} position
   */
  opponentsRow(position) {
    return this.#table.rules.isOver(position) ? FINISHED : this.row(position);
  }
}

/**
 * The best chance to gain so much or more.
 * @param {Row} row
 * @param {number} gain
 */
export function reaching({ first, chances }, gain) {
  if (gain < first) return 1;
  return gain - first < chances.length ? chances[gain - first] : 0;
}

/**
 * The typical row of a state's group, plus its weighted shapes.
 * @param {Level} level
 * @param {number} state
 */
function heightsOf({ width, weightCount, first, group, weights, shapes }, state) {
  const heights = new Float64Array(width);
  let start = group[state] * (weightCount + 1) * width;
  for (let shape = 0; shape <= weightCount; shape++, start += width) {
    const weight = shape ? weights[(shape - 1) * first.length + state] : 1;
    for (let column = 0; column < width; column++) {
      heights[column] += weight * shapes[start + column];
    }
  }
  return heights;
}

/**
 * @param {{ width: number, weights: number, first: Planes, group: Planes, shapes: Planes }[]} layouts
 * @param {Uint8Array} body
 * @returns {Level[]}
 */
function readLevels(layouts, body) {
  let end = 0;
  const take = (/** @type {number} */ size) => {
    end += size;
    if (end > body.length) throw new YahtzeeError("refusal.modelDamaged");
    return body.subarray(end - size, end);
  };
  const numbers = (/** @type {Planes} */ { count, bytes }) =>
    decode(take(count * bytes), new Int32Array(count));
  return layouts.map((layout) => ({
    width: layout.width,
    weightCount: layout.weights,
    first: numbers(layout.first),
    group: numbers(layout.group),
    weights: new Int8Array(take(layout.weights * layout.first.count)),
    shapes: numbers(layout.shapes),
  }));
}
