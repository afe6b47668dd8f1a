/**
 * The games in a record file. See docs/reference/records.md. It does not read every spelling that
 * Python does, but what it reads, it reads alike.
 */

/** @import { Rules } from "../engine/rules.js" */
/** @import { Game, Seat, TurnLog } from "./game.js" */
/** @import { Setup } from "./record-headings.js" */
/** @import { Line } from "./record-lines.js" */
/** @import { Start } from "./starts.js" */

import { quote, YahtzeeError } from "../engine/errors.js";
import { countBits } from "../engine/rules.js";
import { readStart } from "./card-text.js";
import { newGame } from "./game.js";
import { Headings, seatNamed } from "./record-headings.js";
import { NAMED, splitBlocks, START, unquote } from "./record-lines.js";
import { takeRemarks } from "./record-remarks.js";
import { GameError, LineError } from "./refusals.js";
import { replay, TurnError } from "./replay.js";
import { startingCard } from "./starts.js";
import { countDice, readTurn, splitWords } from "./turn-text.js";

export const LARGEST_FILE = 1_000_000;
/** What a player is called whom a record does not name. */
const NAMELESS = "You";
const NUMBERING = /^(?:(?:turn|round)\s*\d{1,2}[.):]?|\d{1,2}[.):]|[-*•])\s+/i;

/**
 * @typedef {object} Edition A game that the site offers.
 * @property {string} key
 * @property {string} title Without its changes.
 * @property {Record<string, string>} changes As they were typed, by the rule file's key.
 * @property {string} summary
 * @property {string} joker The name of its Joker, "none", or "own".
 * @property {string[]} boxes Their ids.
 * @property {string[]} record The headings that name its rules.
 * @property {string} pack The address of its pack.
 * @property {string} [model] The address of its model of chances.
 * @property {string | null} [levels] That of its computer's levels, if it can have any.
 */

/**
 * The games of a record that can be opened, and for each other one its first bad line.
 * @param {string} text
 * @param {Edition[]} editions
 * @param {(key: string) => Promise<Rules>} load
 * @returns {Promise<{ games: Game[], problems: YahtzeeError[] }>}
 */
export async function readRecords(text, editions, load) {
  /** @type {(Game | LineError)[]} */
  const results = [];
  /** @type {Headings | undefined} */
  let headings;
  for (const block of splitBlocks(text)) {
    headings = new Headings(block, headings);
    try {
      const { key } = headings.edition(editions);
      const rules = await load(key);
      let draft = new Draft(rules, key, headings.setup(rules), block.line);
      for (const line of block.body) {
        if (line.kind !== "remark" && line.afterGap && draft.isFull) {
          results.push(draft.finish());
          draft = draft.next(line.number);
        }
        draft.add(line);
      }
      results.push(draft.finish());
    } catch (error) {
      if (!(error instanceof YahtzeeError)) throw error;
      results.push(error instanceof LineError ? error : new LineError(block.line, error));
    }
  }
  /** @type {Game[]} */
  const games = [];
  /** @type {YahtzeeError[]} */
  const problems = results.length ? [] : [new GameError("refusal.noGame")];
  results.forEach((result, n) => {
    if (!(result instanceof LineError)) games.push(result);
    else if (results.length === 1) problems.push(result);
    else problems.push(new GameError("refusal.inGame", { ...result.values, game: n + 1 }));
  });
  return { games, problems };
}

/** A game that is being read. After a bad line it only counts lines, to find its own end. */
class Draft {
  #rules;
  #key;
  #setup;
  #line;
  #players;
  /** @type {Start[]} By seat. */
  #starts = [];
  /** @type {TurnLog[]} */
  #turns = [];
  /** @type {number[]} By turn. */
  #lines = [];
  /** @type {string[]} */
  #remarks = [];
  /** @type {number[]} By seat: for how many boxes it has had a line. */
  #filled = [];
  #lastSeat = -1;
  /** @type {LineError | undefined} */
  #problem;

  /**
   * @param {Rules} rules
   * @param {string} key
   * @param {Setup} setup
   * @param {number} line
   */
  constructor(rules, key, setup, line) {
    this.#rules = rules;
    this.#key = key;
    this.#setup = setup;
    this.#line = line;
    this.#players = [...setup.players];
  }

  /** Whether every player has had a line for each box. A blank line then begins another game. */
  get isFull() {
    const seats = [...Array(this.#players.length || 1).keys()];
    return seats.every((seat) => this.#filled[seat] >= this.#rules.boxes.length);
  }

  /**
   * The next game under the same headings. The title and the seed are for one game.
   * @param {number} line
   */
  next(line) {
    const game = { ...this.#setup.game };
    delete game.title;
    delete game.recordSeed;
    return new Draft(this.#rules, this.#key, { ...this.#setup, game }, line);
  }

  /** @param {Line} line */
  add({ number, kind, text }) {
    try {
      if (kind === "unreadable") throw new GameError("refusal.notText");
      if (kind === "remark") this.#remarks.push(text);
      else this.#addTurnOrCard(text.replace(NUMBERING, ""), number);
    } catch (error) {
      if (!(error instanceof YahtzeeError)) throw error;
      this.#problem ??= new LineError(number, error);
    }
  }

  /** The game, or what is wrong with it. */
  finish() {
    if (this.#problem) return this.#problem;
    try {
      return this.#checkedGame();
    } catch (error) {
      if (!(error instanceof YahtzeeError)) throw error;
      const line = error instanceof TurnError ? this.#lines[error.index] : this.#line;
      return new LineError(line, error);
    }
  }

  #checkedGame() {
    const names = this.#players.length ? this.#players : [NAMELESS];
    if (this.#setup.isMatch && names.length < 2) throw new GameError("refusal.matchOfOne");
    /** @type {Seat[]} */
    const seats = names.map((name, seat) => {
      const help = this.#setup.helps[seat] ?? "advised";
      return { name, help, ...this.#starts[seat] };
    });
    const read = newGame({ rules: this.#key, seats, turns: this.#turns, ...this.#setup.game });
    for (const { ending, index, number, turn } of replay(this.#rules, read).played) {
      if (!ending?.isGuessed) continue;
      const box = this.#rules.boxes[ending.outcome.box];
      const cause = new GameError("refusal.diceNeeded", { box, points: ending.points });
      throw new TurnError(index, { name: names[turn.seat], turn: number, cause });
    }
    return takeRemarks(this.#rules, read, this.#remarks);
  }

  /**
   * @param {string} line
   * @param {number} number
   */
  #addTurnOrCard(line, number) {
    const { name, text } = this.#splitName(line);
    const start = START.exec(text);
    if (start) return this.#addCard(name, start[1].toLowerCase(), start[2]);
    const isPunctuation = !/[\p{L}\p{N}]/u.test(text) && !splitWords(this.#rules, text).length;
    if (name === undefined && isPunctuation) return;
    const seat = this.#seatOf(name);
    this.#lastSeat = seat;
    this.#filled[seat] = (this.#filled[seat] ?? 0) + 1;
    const turn = readTurn(this.#rules, seat, text);
    if (turn.total !== undefined) this.#filled[seat] += this.#rules.boxes.length;
    if (turn.box && this.#rules.deductibleBoxes) turn.mayTakePenalty = true;
    this.#turns.push(turn);
    this.#lines.push(number);
  }

  /**
   * @param {string} line
   * @returns {{ name?: string, text: string }}
   */
  #splitName(line) {
    const named = NAMED.exec(line);
    if (!named || (START.test(line) && !START.test(named[2]))) return { text: line };
    const name = named[1].trim();
    const isDice = countDice(this.#rules, splitWords(this.#rules, name).slice(0, 1)) > 0;
    if (isDice && !this.#players.includes(name)) return { text: line };
    return { name: unquote(name), text: named[2] };
  }

  /**
   * Players who are not listed sit in the order in which they appear.
   * @param {string} [name]
   */
  #seatOf(name) {
    const players = this.#players;
    const areListed = this.#setup.players.length > 0;
    if (name === undefined) {
      if (!areListed && players.length > 1) throw new GameError("refusal.nameNeeded");
      return (this.#lastSeat + 1) % (players.length || 1);
    }
    const seat = seatNamed(players, name);
    if (seat >= 0) return seat;
    if (areListed) throw new GameError("refusal.notAPlayer", { name: quote(name) });
    if (!players.length && this.#filled.length) throw new GameError("refusal.playersNeeded");
    return players.push(name) - 1;
  }

  /**
   * @param {string | undefined} name
   * @param {string} kind
   * @param {string} text
   */
  #addCard(name, kind, text) {
    if (name === undefined && this.#players.length > 1) throw new GameError("refusal.nameNeeded");
    const seat = name === undefined ? 0 : this.#seatOf(name);
    if (this.#filled[seat]) throw new GameError("refusal.cardTooLate");
    this.#starts[seat] = readStart(this.#rules, kind, text);
    const { position, hasTotal } = startingCard(this.#rules, this.#starts[seat]);
    this.#filled[seat] = countBits(position.filled);
    if (this.#setup.isMatch && !hasTotal) {
      throw new GameError("refusal.totalUnknown", { name: this.#players[seat] ?? NAMELESS });
    }
  }
}
