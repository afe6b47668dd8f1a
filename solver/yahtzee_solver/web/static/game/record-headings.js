/** The headings of a record, which set up a game and mostly hold for the games after it. */

/** @import { Rules } from "../engine/rules.js" */
/** @import { Game, Help } from "./game.js" */
/** @import { Block, Line } from "./record-lines.js" */
/** @import { Edition } from "./record-reader.js" */

import { quote } from "../engine/errors.js";
import { HELPS, nameKey } from "./game.js";
import { QUOTED, splitBlocks, unquote } from "./record-lines.js";
import { GameError, LineError } from "./refusals.js";

export const ENDGAME_ONLY = " in the endgame";
/** A heading ends what earlier games said under these others. */
const ENDED_BY = { rules: ["joker", "set", "|"], format: ["setting"], players: ["seat"] };
const FOR_ONE_GAME = ["game", "seed", "target", "aim"];
const REPEATING = ["set", "setting", "seat"];
const LISTED_NAME = new RegExp(`\\s*${QUOTED}\\s*(?=[,;]|$)|[^,;]+`, "g");

/**
 * @typedef {object} Setup What the headings say of a game.
 * @property {string[]} players None if they are not listed.
 * @property {Help[]} helps By seat, where stated.
 * @property {boolean} isMatch Whether it names the format `standard`, which needs two players and
 *   every total.
 * @property {Pick<Partial<Game>, "title" | "recordSeed" | "target" | "aim" | "endgameOnly">} game
 */

export class Headings {
  #line;
  /** @type {Block["headings"]} */
  #byKey;

  /**
   * @param {Block} block
   * @param {Headings} [earlier] Those of the block before it.
   */
  constructor({ line, headings: own }, earlier) {
    /** @type {Block["headings"]} */
    const inherited = earlier && !own.version ? { ...earlier.#byKey } : {};
    const ended = Object.entries(ENDED_BY).flatMap(([key, others]) => (own[key] ? others : []));
    for (const key of [...FOR_ONE_GAME, ...ended]) delete inherited[key];
    this.#line = line;
    this.#byKey = { ...inherited, ...own };
    for (const key of REPEATING) {
      this.#byKey[key] = [...(inherited[key] ?? []), ...(own[key] ?? [])];
    }
  }

  /**
   * The game of the site that has these rules.
   * @param {Edition[]} editions
   */
  edition(editions) {
    const wanted = this.#rules();
    const found = editions.find(({ record, joker }) => {
      const own = new Headings(splitBlocks(record.join("\n"))[0]).#rules();
      return own.text === wanted.text && (wanted.joker ? joker === wanted.joker : !own.joker);
    });
    if (found) return found;
    const changes = [...this.#lines("joker"), ...this.#lines("set")].map(({ text }) => text);
    const rules = quote([this.#text("rules") || "yahtzee", ...changes].join(", "));
    throw this.#error("rules", "refusal.rulesNotOffered", { rules });
  }

  /**
   * @param {Rules} rules
   * @returns {Setup}
   */
  setup(rules) {
    this.#checkVersion(rules.records.version);
    this.#checkIsPlain();
    const isMatch = this.#lines("format").length > 0;
    const players = this.#lines("players").flatMap(({ text }) => splitPlayers(text));
    /** @type {Setup["game"]} */
    const game = {};
    const title = this.#text("game");
    if (title) game.title = title;
    const seed = this.#matching("seed", /^\d{1,40}$/);
    if (seed) game.recordSeed = seed;
    const target = this.#matching("target", /^-?\d{1,10}$/);
    if (target) game.target = Number(target);
    const helps = this.#helps(players);
    return { players, helps, isMatch, game: { ...game, ...this.#aim(target) } };
  }

  /** @param {number} newest */
  #checkVersion(newest) {
    const version = this.#text("version");
    if (!version || (/^[1-9]\.?$/.test(version) && Number(version) <= newest)) return;
    throw this.#error("version", "refusal.recordVersion", { newest, version: quote(version) });
  }

  /** A plain game is the format `standard`. Any other has a referee of its own. */
  #checkIsPlain() {
    for (const heading of ["format", "setting"]) {
      const stated = this.#lines(heading).at(-1);
      if (!stated || (heading === "format" && /^standard$/i.test(this.#text(heading)))) continue;
      throw this.#error(heading, "refusal.formatNotOffered", { text: quote(stated.text) });
    }
  }

  /**
   * @param {string} target
   * @returns {Setup["game"]}
   */
  #aim(target) {
    const stated = this.#text("aim").toLowerCase().trim().replace(/\s+/g, " ");
    if (!stated) return target ? { aim: "target" } : {};
    const endgameOnly = stated.endsWith(ENDGAME_ONLY);
    const aim = endgameOnly ? stated.slice(0, -ENDGAME_ONLY.length) : stated;
    if (aim !== "mean" && aim !== "target" && aim !== "win") throw this.#badValue("aim");
    if (aim === "target" && !target) throw this.#error("aim", "refusal.targetMissing");
    return endgameOnly ? { aim, endgameOnly } : { aim };
  }

  /** @param {string[]} players */
  #helps(players) {
    /** @type {Help[]} */
    const helps = [];
    for (const { number, text } of this.#lines("seat")) {
      // The page has no seat such as average=200, and its refusal names all of that.
      const cut = text.replace(/average\s*=\s*[\d.]+$/i, "").lastIndexOf("=");
      const name = text.slice(0, Math.max(cut, 0)).trim();
      const kind = text.slice(cut + 1).trim();
      const help = HELPS.find((each) => each === kind.toLowerCase());
      const seat = name ? seatNamed(players, unquote(name)) : 0;
      let fault;
      if (!help)
        fault = new GameError("refusal.headingValue", { heading: "seat", text: quote(kind) });
      else if (seat < 0) fault = new GameError("refusal.notAPlayer", { name: quote(name) });
      else if (!name && players.length > 1) fault = new GameError("refusal.nameNeeded");
      if (fault) throw new LineError(number, fault);
      helps[seat] = /** @type {Help} */ (help);
    }
    return helps;
  }

  /** The rules in a form that is the same however their headings are spelled. */
  #rules() {
    /** @type {Record<string, string>} */
    const changes = {};
    if (this.#text("joker")) changes.joker = this.#text("joker").toLowerCase();
    for (const { text } of this.#lines("set")) {
      const [name, value = ""] = text.split(/=(.*)/s).map((part) => part.trim());
      const key = name.replaceAll("-", "_");
      changes[key] = key === "joker" ? unquote(value) || "?" : value;
    }
    const { joker, ...others } = changes;
    const embedded = this.#lines("|").map(({ text }) => text);
    const name = (this.#text("rules") || "yahtzee").toLowerCase();
    const base = embedded.length ? embedded.filter(Boolean) : name;
    return { joker, text: JSON.stringify([base, Object.entries(others).sort()]) };
  }

  /**
   * @param {string} key
   * @returns {Line[]}
   */
  #lines(key) {
    return this.#byKey[key] ?? [];
  }

  /**
   * The value of a heading that a game has at most once, or "".
   * @param {string} key
   */
  #text(key) {
    const texts = new Set(this.#lines(key).map(({ text }) => text));
    if (texts.size > 1) throw this.#error(key, "refusal.headingTwice", { heading: key });
    return unquote([...texts][0] ?? "");
  }

  /**
   * @param {string} key
   * @param {RegExp} pattern
   */
  #matching(key, pattern) {
    const text = this.#text(key);
    if (text && !pattern.test(text)) throw this.#badValue(key);
    return text;
  }

  /** @param {string} heading */
  #badValue(heading) {
    const text = quote(this.#text(heading));
    return this.#error(heading, "refusal.headingValue", { heading, text });
  }

  /**
   * @param {string} heading
   * @param {ConstructorParameters<typeof GameError>} cause
   */
  #error(heading, ...cause) {
    const line = this.#lines(heading).at(-1)?.number ?? this.#line;
    return new LineError(line, new GameError(...cause));
  }
}

/**
 * The seat of the player with a name, or -1.
 * @param {string[]} players
 * @param {string} name
 */
export function seatNamed(players, name) {
  return players.findIndex((player) => nameKey(player) === nameKey(name));
}

/**
 * The names in `Ann, Bob, "Smith, J"`.
 * @param {string} text
 */
function splitPlayers(text) {
  const names = (text.match(LISTED_NAME) ?? []).map((name) => name.trim());
  return names.filter(Boolean).map(unquote);
}
