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
 * @typedef {object} ChanceTerms What the chances need beside the model.
 * @property {string} fingerprint That of the rules, which the model has too.
 * @property {{ box_weights: number[], most_work: number, most_duel_boxes: number }} endgame
 * @property {Record<"two" | "more", number[][]>} correction For the first seat and for the last.
 * @property {number} fading_turns
 * @property {number} finest
 * @property {number} settled
 * @property {Record<"two" | "more" | "target", QuotedErrors>} errors
 * @property {number} most_opponents
 * @property {number} farthest_target
 *
 * @typedef {object} QuotedErrors
 * @property {number[]} errors By open boxes - 1.
 * @property {string[]} labels The same in English.
 * @property {string | null} game In which they were measured, if that is another one.
 *
 * @typedef {{ count: number, bytes: number }} Planes How many numbers there are, and bytes for each.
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
 * @property {number[]} [round_groups] The masks of the groups that take turns by round, where a box
 *   of the wrong one is deducted.
 * @property {number[]} turn_weights
 * @property {number} yahtzee_boxes
 * @property {{ lowest: number, highest: number, possible: string }} final_totals
 * @property {Thresholds} verdict
 * @property {{ version: number, keep: string[], none: string[], fillers: string[] }} records
 * @property {ChanceTerms} [chances]
 * @property {Planes & { step: number }} values
 */

/**
 * @param {Blob} file
 * @returns {Promise<{ header: Header, values: Float64Array }>}
 */
export async function readPack(file) {
  const { header, body } = await unzip(file, "refusal.packDamaged");
  if (header?.format !== FORMAT) throw new YahtzeeError("refusal.packDamaged");
  if (!isWhole(header.version, 1, VERSION)) {
    throw new YahtzeeError("refusal.packVersion", { version: header.version, newest: VERSION });
  }
  const { count, bytes, step } = header.values;
  if (body.length !== count * bytes) throw new YahtzeeError("refusal.packDamaged");
  const values = decode(body, new Float64Array(count), step);
  return { header: header.version === 1 ? fromVersion1(header) : header, values };
}

/**
 * A file's line of JSON, and the bytes after it.
 * @param {Blob} file
 * @param {string} refusal The key of the error, if it is damaged.
 * @returns {Promise<{ header: any, body: Uint8Array }>}
 */
export async function unzip(file, refusal) {
  try {
    const unzipped = file.stream().pipeThrough(new DecompressionStream("gzip"));
    const bytes = new Uint8Array(await new Response(unzipped).arrayBuffer());
    const end = bytes.indexOf(NEWLINE);
    const header = JSON.parse(new TextDecoder().decode(bytes.subarray(0, end)));
    return { header, body: bytes.subarray(end + 1) };
  } catch (cause) {
    throw new YahtzeeError(refusal, {}, { cause });
  }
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

/**
 * Fill an array with numbers that are each stored as the difference from the one before, a byte in
 * each plane.
 * @template {Float64Array | Int32Array} T
 * @param {Uint8Array} planes
 * @param {T} numbers
 * @param {number} [step] What 1 stands for.
 */
export function decode(planes, numbers, step = 1) {
  const count = numbers.length;
  const bytes = planes.length / count;
  let sum = 0;
  for (let place = 0; place < count; place++) {
    let code = 0;
    for (let plane = bytes - 1; plane >= 0; plane--) {
      code = code * 256 + planes[plane * count + place];
    }
    sum += planes[place] & 1 ? -(code + 1) / 2 : code / 2;
    numbers[place] = sum * step;
  }
  return numbers;
}
