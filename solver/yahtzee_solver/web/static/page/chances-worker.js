/** Solves chances away from the page's thread. `Counsellor` asks, and each question gets one answer. */

import { Table } from "../engine/table.js";
import { Chances } from "../game/chances.js";

/** @type {{ key: string, chances: Promise<Chances> } | undefined} */
let current;

addEventListener("message", async ({ data: { question, key, file, position, aim } }) => {
  try {
    if (!current || current.key !== key) {
      current = { key, chances: Table.read(file).then((table) => new Chances(table)) };
    }
    postMessage({ question, ...(await current.chances).worths(position, aim) });
  } catch (error) {
    postMessage({ question, problem: /** @type {Error} */ (error).message });
  }
});
