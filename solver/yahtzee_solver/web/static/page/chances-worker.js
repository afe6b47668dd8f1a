/** Solves chances away from the page's thread. `Counsellor` asks, and each question gets one answer. */

/** @import { Aim } from "../engine/rivals.js" */
/** @import { Position } from "../engine/rules.js" */

import { Chances } from "../engine/chances.js";
import { YahtzeeError } from "../engine/errors.js";
import { Table } from "../engine/table.js";

/**
 * @typedef {object} Question
 * @property {number} number
 * @property {string} address That of the game's pack, which changes with its rules.
 * @property {Blob} pack
 * @property {Blob} [model] Given with every question that needs it.
 * @property {Position} position
 * @property {Aim} aim
 *
 * @typedef {object} Answer
 * @property {number} number
 * @property {Float64Array} [chances] By outcome.
 * @property {number[]} [opponentsShares]
 * @property {Pick<YahtzeeError, "key">} [problem]
 */

/** @type {{ address: string, chances: Chances } | undefined} */
let current;
/** Questions are answered in their order, since each may wait for a file to be read. */
let queue = Promise.resolve();

addEventListener("message", ({ data }) => {
  queue = queue.then(async () => postMessage(await answer(data)));
});

/**
 * @param {Question} question
 * @returns {Promise<Answer>}
 */
async function answer({ number, address, pack, model, position, aim }) {
  try {
    if (current?.address !== address) {
      current = { address, chances: new Chances(await Table.read(pack)) };
    }
    const { chances } = current;
    if (model && !chances.hasModel) await chances.readModel(model);
    const opponentsShares =
      "opponents" in aim ? chances.opponentsShares(position, aim.opponents) : [];
    return { number, chances: chances.worths(position, aim), opponentsShares };
  } catch (error) {
    // What has been solved is let go, in case the memory has run out.
    current = undefined;
    const key = error instanceof YahtzeeError ? error.key : "chances.failed";
    return { number, problem: { key } };
  }
}
