/** Advice for a position and an aim. The mean answers at once, and stands in until a chance is solved. */

/** @import { Position } from "../engine/rules.js" */
/** @import { Aim, Blocked } from "../game/aims.js" */
/** @import { Loaded } from "./library.js" */

import { Adviser } from "../engine/adviser.js";
import { YahtzeeError } from "../engine/errors.js";
import { LAST_TURNS } from "../game/chances.js";

const MOST_KEPT = 40;

/** @typedef {import("../game/verdict.js").Counsel} Counsel */

export class Counsellor {
  #onSolved;
  /** @type {Worker | undefined} */
  #worker;
  /** @type {Map<string, Counsel>} */
  #answers = new Map();
  /** @type {Map<string, { loaded: Loaded, position: Position, aim: Aim }>} */
  #waiting = new Map();

  /** @type {((value?: unknown) => void)[]} */
  #awaiting = [];

  /** @param {() => void} onSolved */
  constructor(onSolved) {
    this.#onSolved = onSolved;
  }

  /**
   * @param {Loaded} loaded
   * @param {Position} position
   * @param {Aim | Blocked} [aim]
   * @returns {Counsel}
   */
  counsel(loaded, position, aim) {
    const question = JSON.stringify([loaded.key, position, aim]);
    const counsel = this.#answers.get(question) ?? this.#begin(question, loaded, position, aim);
    this.#answers.set(question, counsel);
    if (this.#answers.size > MOST_KEPT) this.#answers.delete([...this.#answers.keys()][0]);
    return counsel;
  }

  /**
   * The counsel for a position, once it is no longer pending.
   * @param {Parameters<Counsellor["counsel"]>} question
   */
  async solved(...question) {
    while (this.counsel(...question).isPending) {
      await new Promise((resolve) => this.#awaiting.push(resolve));
    }
    return this.counsel(...question);
  }

  /**
   * @param {string} question
   * @param {Loaded} loaded
   * @param {Position} position
   * @param {Aim | Blocked} [aim]
   * @returns {Counsel}
   */
  #begin(question, loaded, position, aim) {
    const mean = { adviser: new Adviser(loaded.table, position), exact: true };
    if (!aim) return mean;
    if ("obstacle" in aim) return { ...mean, caveat: aim.obstacle };
    const { rules } = loaded.table;
    const cards = [position, ...("opponents" in aim ? aim.opponents : [])];
    if (cards.some((card) => !rules.isOver(card) && rules.openBoxes(card).length > LAST_TURNS)) {
      const what = "target" in aim ? `for ${aim.target}` : "to win";
      return {
        ...mean,
        caveat: new YahtzeeError(`It plays ${what} in the last ${LAST_TURNS} turns.`),
      };
    }
    this.#waiting.set(question, { loaded, position, aim });
    this.#worker ??= this.#startWorker();
    this.#worker.postMessage({ question, key: loaded.key, file: loaded.file, position, aim });
    return { ...mean, isPending: true };
  }

  #startWorker() {
    const worker = new Worker(new URL("chances-worker.js", import.meta.url), { type: "module" });
    worker.onmessage = ({ data }) => this.#finish(data);
    worker.onerror = () => {
      this.#worker = undefined;
      const problem = "The chances could not be solved in this browser.";
      for (const question of this.#waiting.keys()) this.#finish({ question, problem });
    };
    return worker;
  }

  /** @param {{ question: string, chances?: Float64Array, exact?: boolean, problem?: string }} answer */
  #finish({ question, chances, exact = true, problem }) {
    const asked = this.#waiting.get(question);
    if (!asked) return;
    this.#waiting.delete(question);
    const adviser = new Adviser(asked.loaded.table, asked.position, chances);
    this.#answers.set(question, {
      adviser,
      aim: chances && asked.aim,
      exact,
      caveat: problem ? new YahtzeeError(problem) : undefined,
    });
    for (const resolve of this.#awaiting.splice(0)) resolve();
    this.#onSolved();
  }
}
