/** Reading `pack.bin`. The format is described in docs/reference/pack.md. */

import { isWhole, YahtzeeError } from "./errors.js";

const FORMAT = "yahtzee-solver pack";
const VERSION = 2;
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
 * @typedef {{ id: string, title: string, names: string[], face: number | null, weight?: number }} Box
 * @typedef {{ name: string, reach: number, pays: number, points?: number }} Tier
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
 * @typedef {object} Bonus One that a single turn can earn.
 * @property {string} name
 * @property {number} points
 * @property {number | null} counter The one that limits it.
 * @property {boolean} [is_yahtzee] Whether a card that does not list it has none.
 * @property {{ filled: number, made: number, one_of: number }} [needs] Masks: the boxes that must be
 *   filled or made first, and those in which it can be earned.
 *
 * @typedef {object} Thresholds
 * @property {number} tied A move that is this close to the best is as good.
 * @property {number} costly A loss of the mean beyond which a tutor speaks up.
 * @property {number} costly_chance The same for a chance.
 * @property {number} always_aimed_boxes In a game that was advised for the mean at first, this many
 *   last turns were advised for its aim.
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
 * @property {Bonus[]} bonuses
 * @property {Outcome[]} outcomes
 * @property {number} marks The flags on which a hand's case depends.
 * @property {{ watches: number[], offset: number }[]} cases By hand.
 * @property {number[][][][]} layers By layer, whether the box is due, case and box: an outcome.
 * @property {number[]} layer_of_roll
 * @property {number[] | null} due By filled boxes.
 * @property {number[]} turn_weights
 * @property {number} yahtzee_boxes
 * @property {{ lowest: number, highest: number, possible: string }} final_totals
 * @property {Thresholds} verdict
 * @property {{ version: number, keep: string[], none: string[], fillers: string[] }} records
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
  if (!isWhole(header.version, 1, VERSION)) {
    throw new YahtzeeError("refusal.packVersion", { version: header.version, newest: VERSION });
  }
  const planes = bytes.subarray(end + 1);
  if (planes.length !== header.values.count * header.values.bytes) throw damaged();
  const values = decode(planes, header.values);
  return { header: header.version === 1 ? fromVersion1(header) : header, values };
}

/**
 * Version 1 has only what advice for the mean needs. So no move is called costly, no total is
 * refused, and records are read only as they are written.
 * @param {Header} header
 * @returns {Header}
 */
function fromVersion1(header) {
  const yahtzee = header.boxes.findIndex(({ id }) => id === "yahtzee");
  return {
    ...header,
    yahtzee_boxes: yahtzee < 0 ? 0 : 1 << yahtzee,
    final_totals: { lowest: -Infinity, highest: Infinity, possible: "" },
    verdict: {
      tied: header.values.step,
      costly: Infinity,
      costly_chance: Infinity,
      always_aimed_boxes: 0,
    },
    records: { version: 2, keep: ["keep"], none: ["none"], fillers: ["scored", "roll"] },
  };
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
