/** Advice for a position and an aim. The mean answers at once, and stands in until a chance is solved. */

/** @import { Position } from "../engine/rules.js" */
/** @import { Aim, Blocked } from "../game/aims.js" */
/** @import { Game } from "../game/game.js" */
/** @import { Standing } from "../game/replay.js" */
/** @import { Answer, Question } from "./chances-worker.js" */
/** @import { Loaded } from "./library.js" */

import { Adviser } from "../engine/adviser.js";
import { YahtzeeError } from "../engine/errors.js";
import { methodFor } from "../engine/method.js";
import { chancesOf } from "../game/outlook.js";

const MOST_KEPT = 100;

/** @typedef {import("../game/verdict.js").Counsel} Counsel */

export class Counsellor {
  #onSolved;
  /** @type {Map<string, { now: Counsel, solved: Promise<Counsel> }>} By question. */
  #counsels = new Map();
  /** @type {{ address: string, file: Promise<Blob> } | undefined} */
  #model;
  /** @type {Worker | undefined} */
  #worker;
  /** @type {Map<number, (answer: Answer) => void>} By the number of a question to the worker. */
  #awaited = new Map();
  #asked = 0;

  /** @param {() => void} onSolved */
  constructor(onSolved) {
    this.#onSolved = onSolved;
    // Chances that failed for want of their model can now be had.
    addEventListener("online", () => {
      for (const [question, { now }] of this.#counsels) {
        if (now.caveat) this.#counsels.delete(question);
      }
      onSolved();
    });
  }

  /**
   * @param {Loaded} loaded
   * @param {Position} position
   * @param {Aim | Blocked} [aim]
   */
  counsel(loaded, position, aim) {
    return this.#entry(loaded, position, aim).now;
  }

  /**
   * The counsel for a position, once it is no longer pending.
   * @param {Parameters<Counsellor["counsel"]>} question
   */
  solved(...question) {
    return this.#entry(...question).solved;
  }

  /**
   * Each player's chance of the game's aim. Nothing while it is being solved, or if there is none.
   * @param {Loaded} loaded
   * @param {Game} game
   * @param {Standing} standing
   */
  chances(loaded, game, standing) {
    return chancesOf(loaded.table.rules, game, standing, (position, aim) =>
      this.counsel(loaded, position, aim),
    );
  }

  /**
   * @param {Loaded} loaded
   * @param {Position} position
   * @param {Aim | Blocked} [aim]
   */
  #entry(loaded, position, aim) {
    const question = JSON.stringify([loaded.pack, position, aim]);
    const entry = this.#counsels.get(question) ?? this.#begin(loaded, position, aim);
    // A map keeps its order, so the first entry is the one that has gone unused for the longest.
    this.#counsels.delete(question);
    this.#counsels.set(question, entry);
    if (this.#counsels.size > MOST_KEPT) this.#counsels.delete([...this.#counsels.keys()][0]);
    return entry;
  }

  /**
   * @param {Loaded} loaded
   * @param {Position} position
   * @param {Aim | Blocked} [aim]
   * @returns {{ now: Counsel, solved: Promise<Counsel> }}
   */
  #begin(loaded, position, aim) {
    /** @type {Counsel} */
    const mean = { adviser: new Adviser(loaded.table, position), exact: true };
    if (!aim || "obstacle" in aim) {
      const now = aim ? { ...mean, caveat: aim.obstacle } : mean;
      return { now, solved: Promise.resolve(now) };
    }
    const solved = this.#solve(loaded, position, aim).catch((error) => {
      if (!(error instanceof YahtzeeError)) throw error;
      return { ...mean, caveat: error };
    });
    /** @type {{ now: Counsel, solved: Promise<Counsel> }} */
    const entry = { now: { ...mean, isPending: true }, solved };
    solved.then((counsel) => {
      entry.now = counsel;
      this.#onSolved();
    });
    return entry;
  }

  /**
   * @param {Loaded} loaded
   * @param {Position} position
   * @param {Aim} aim
   * @returns {Promise<Counsel>}
   */
  async #solve(loaded, position, aim) {
    const { table, pack: address, file: pack } = loaded;
    const { exact, error, measuredIn } = methodFor(table.rules, position, aim);
    // The worker loads its modules while the model is being fetched.
    this.#worker ??= this.#startWorker();
    const model = exact ? undefined : await this.#fetchModel(loaded);
    const question = { number: ++this.#asked, address, pack, model, position, aim };
    const { chances, opponentsShares, problem } = await this.#ask(question);
    if (problem) throw new YahtzeeError(problem.key);
    const adviser = new Adviser(table, position, chances);
    return { adviser, aim, exact, error, measuredIn, opponentsShares };
  }

  /**
   * After a failure, the next question tries again.
   * @param {Loaded} loaded
   */
  async #fetchModel({ pack: address, model }) {
    if (this.#model?.address !== address) this.#model = { address, file: model() };
    try {
      return await this.#model.file;
    } catch (error) {
      this.#model = undefined;
      throw error instanceof YahtzeeError ? new YahtzeeError("chances.notFetched") : error;
    }
  }

  /**
   * @param {Question} question
   * @returns {Promise<Answer>}
   */
  #ask(question) {
    this.#worker ??= this.#startWorker();
    this.#worker.postMessage(question);
    return new Promise((resolve) => this.#awaited.set(question.number, resolve));
  }

  #startWorker() {
    const settle = (/** @type {Answer} */ answer) => {
      this.#awaited.get(answer.number)?.(answer);
      this.#awaited.delete(answer.number);
    };
    const worker = new Worker(new URL("chances-worker.js", import.meta.url), { type: "module" });
    worker.onmessage = ({ data }) => settle(data);
    worker.onerror = () => {
      worker.terminate();
      this.#worker = undefined;
      for (const number of this.#awaited.keys())
        settle({ number, problem: { key: "chances.failed" } });
    };
    return worker;
  }
}
