/** Reading `pack.bin`. The format is described in docs/reference/pack.md. */

import { YahtzeeError } from "./errors.js";

const FORMAT = "yahtzee-solver pack";
const VERSION = 1;
const NEWLINE = 10;

/**
 * @typedef {number | string} Die A number, or for painted dice a label such as "r4".
 *
 * @typedef {object} DiceData
 * @property {number} number
 * @property {number} sides
 * @property {Die[]} labels By face.
 * @property {string[]} [colours] By number, where every die has the same.
 * @property {number[][]} holds The faces of each hold, from the hands to the empty hold.
 * @property {number[][]} larger By hold: the holds after one more die is rolled.
 * @property {number[][]} smaller By hold: the holds with one die fewer.
 * @property {number[]} chances By hand.
 * @property {number[][]} choices By hand: the holds that it offers, in the order that breaks ties.
 *
 * @typedef {{ id: string, title: string, names: string[], face: number | null }} Box
 * @typedef {{ name: string, reach: number, pays: number }} Tier
 *
 * @typedef {object} Counter
 * @property {string} name
 * @property {"bonus" | "flag" | "limit" | "lives" | "bank"} role
 * @property {string} tally What it counts, in words.
 * @property {number} boxes The mask of the boxes that it counts.
 * @property {number} start
 * @property {number} goal Where it stops.
 * @property {number} flag The bit that it sets among the flags at its goal, or 0.
 * @property {Tier[]} tiers
 * @property {number[]} weights By box: what filling the box adds to the group.
 * @property {number[]} widths By group.
 * @property {number[][]} slots By group and value; -1 where no game gets there.
 *
 * @typedef {object} Outcome
 * @property {number} box
 * @property {number} points
 * @property {boolean} all_alike
 * @property {number[]} steps By counter.
 * @property {number[]} pays By flags, bonuses included.
 * @property {number[][]} bonuses By bonus and flags.
 *
 * @typedef {object} Header
 * @property {string} format
 * @property {number} version
 * @property {string} rules
 * @property {Record<string, unknown>} overrides
 * @property {string} title
 * @property {string} note
 * @property {string} unit
 * @property {boolean} lowest_wins
 * @property {boolean} zero_by_choice
 * @property {number} rolls
 * @property {DiceData} dice
 * @property {Box[]} boxes
 * @property {Counter[]} counters
 * @property {{ name: string, points: number, counter: number | null }[]} bonuses
 * @property {Outcome[]} outcomes
 * @property {number} marks The flags on which a hand's case depends.
 * @property {{ watches: number[], offset: number }[]} cases By hand.
 * @property {number[][][][]} layers By layer, whether the box is due, case and box: an outcome.
 * @property {number[]} layer_of_roll
 * @property {number[] | null} due By filled boxes.
 * @property {number[]} turn_weights
 * @property {{ count: number, step: number, bytes: number }} values
 */

/**
 * @param {Blob} file
 * @returns {Promise<{ header: Header, values: Float64Array }>}
 */
export async function readPack(file) {
  let header, bytes, end;
  try {
    const unzipped = file.stream().pipeThrough(new DecompressionStream("gzip"));
    bytes = new Uint8Array(await new Response(unzipped).arrayBuffer());
    end = bytes.indexOf(NEWLINE);
    header = JSON.parse(new TextDecoder().decode(bytes.subarray(0, end)));
  } catch (cause) {
    throw damaged(cause);
  }
  if (header?.format !== FORMAT) throw damaged();
  if (header.version !== VERSION) {
    throw new YahtzeeError("refusal.packVersion", { version: header.version, newest: VERSION });
  }
  const planes = bytes.subarray(end + 1);
  if (planes.length !== header.values.count * header.values.bytes) throw damaged();
  return { header, values: decode(planes, header.values) };
}

/** @param {unknown} [cause] */
function damaged(cause) {
  return new YahtzeeError("refusal.packDamaged", {}, { cause });
}

/**
 * Each value is stored as its difference from the one before, a byte in each plane.
 * @param {Uint8Array} planes
 * @param {Header["values"]} shape
 */
function decode(planes, { count, step, bytes }) {
  const values = new Float64Array(count);
  let sum = 0;
  for (let state = 0; state < count; state++) {
    let code = 0;
    for (let plane = bytes - 1; plane >= 0; plane--) {
      code = code * 256 + planes[plane * count + state];
    }
    sum += planes[state] & 1 ? -(code + 1) / 2 : code / 2;
    values[state] = sum * step;
  }
  return values;
}
