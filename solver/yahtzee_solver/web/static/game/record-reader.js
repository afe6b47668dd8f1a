/** The games in a record file. See docs/reference/records.md. */

/** @import { Rules } from "../engine/rules.js" */
/** @import { Game, Help, Seat, TurnLog } from "./game.js" */

import { boxNamed } from "../engine/cards.js";
import { quote, YahtzeeError } from "../engine/errors.js";
import { HELPS, nameKey, newGame } from "./game.js";
import { HEADINGS, PAGE_DICE, REMARKS } from "./record-writer.js";
import { replay, TurnError } from "./replay.js";
import { readTurn } from "./turn-text.js";

export const LARGEST_FILE = 1_000_000;
const LONGEST_LINE = 10_000;
const QUOTED = /"(?:[^"\\]|\\.)*"/.source;
const HEADING = new RegExp(`^(${HEADINGS})(?:\\s*[:=]\\s*(.*)|\\s+([^:]*)|)$`, "i");
const BEFORE_COMMENT = new RegExp(`^(?:${QUOTED}|[^#])*`);
const NAMED = new RegExp(`^(${QUOTED}|[^:="\\d][^:="]*)\\s*:\\s*(.*)$`);
const NUMBERING = /^(?:(?:turn|round)\s*\d{1,2}[.):]?|\d{1,2}[.):]|[-*•])\s+/i;
const START = /^(card|open)(?:\s*:\s*|\s+|$)(.*)$/i;
/** A heading ends what earlier games said under these others. */
const ENDED_BY = { rules: ["joker", "set", "|"], players: ["seat"] };
const FOR_ONE_GAME = ["version", "game", "seed", "target", "aim", "note"];

/**
 * @typedef {Record<string, string[] | undefined>} Headings
 * @typedef {{ number: number, text: string, afterGap: boolean }} Line
 * @typedef {{ line: number, headings: Headings, body: Line[] }} Block Headings, and what follows.
 *
 * @typedef {object} Edition A game that the site offers.
 * @property {string} key
 * @property {string} title
 * @property {string} summary
 * @property {string} joker
 * @property {string[]} record The headings that name its rules.
 * @property {string} pack The address of its pack.
 */

/**
 * Every game of a record, or an error that names the first bad line.
 * @param {string} text
 * @param {Edition[]} editions
 * @param {(key: string) => Promise<Rules>} load
 */
export async function readRecords(text, editions, load) {
  const games = [];
  for (const block of splitBlocks(text)) {
    const { key } = atLine(block.line, () => findEdition(block.headings, editions));
    const rules = await load(key);
    for (const body = [...block.body]; ;) {
      games.push(readGame(rules, key, block, body));
      if (!body.length) break;
    }
  }
  if (!games.length) throw new YahtzeeError("It has no game in it.");
  return games;
}

/** @param {string} text */
function splitBlocks(text) {
  /** @type {Block[]} */
  const blocks = [];
  let afterGap = false;
  text.split(/\r\n|\r|\n/).forEach((raw, before) => {
    const [key, value] = atLine(before + 1, () => classify(raw));
    if (key === undefined) return (afterGap = true);
    let block = blocks.at(-1);
    const repeats = ["game", "version"].includes(key) && block?.headings[key];
    if (!block || (key && (block.body.length || repeats))) {
      blocks.push((block = { line: before + 1, headings: {}, body: [] }));
    }
    if (key) (block.headings[key] ??= []).push(value);
    else block.body.push({ number: before + 1, text: value, afterGap });
    afterGap = false;
  });
  blocks.forEach(
    (block, n) => (block.headings = inherit(blocks[n - 1]?.headings ?? {}, block.headings)),
  );
  return blocks;
}

/**
 * A heading's key and value; or "" and a turn or a card; or no key if the line says nothing.
 * @param {string} raw
 * @returns {[string | undefined, string]}
 */
function classify(raw) {
  if (raw.length > LONGEST_LINE || raw.includes("\0")) {
    throw new YahtzeeError("This is not a line of a game record. Choose a text file in UTF-8.");
  }
  const line = raw.replace(/[\ufeff\u200b\u200e\u200f\u2060\u00ad]/g, "").trim();
  if (line.startsWith("|")) return ["|", line.slice(1).trim()];
  const text = (BEFORE_COMMENT.exec(line)?.[0] ?? "").trim();
  if (/^(?:```.*|[-=_*~\s]*)$/.test(text)) return [undefined, ""];
  const heading = HEADING.exec(text);
  if (!heading) return ["", text];
  const [key, value] = [heading[1].toLowerCase(), (heading[2] ?? heading[3] ?? "").trim()];
  if (new RegExp(`^(?:${REMARKS})$`).test(key) && value !== PAGE_DICE) return [undefined, ""];
  return [key === "player" ? "players" : key, value];
}

/**
 * @param {Headings} earlier
 * @param {Headings} own
 * @returns {Headings}
 */
function inherit(earlier, own) {
  if (own.version) return own;
  const kept = { ...earlier };
  const ended = Object.entries(ENDED_BY).flatMap(([key, others]) => (own[key] ? others : []));
  for (const key of [...FOR_ONE_GAME, ...ended]) delete kept[key];
  const joined = (/** @type {string} */ key) => [...(kept[key] ?? []), ...(own[key] ?? [])];
  return { ...kept, ...own, set: joined("set"), seat: joined("seat") };
}

/**
 * @param {Headings} headings
 * @param {Edition[]} editions
 */
function findEdition(headings, editions) {
  const version = headings.version?.at(-1) ?? "1";
  if (!["1", "2"].includes(version)) {
    throw new YahtzeeError(`The page reads records of versions 1 and 2, not ${quote(version)}.`);
  }
  const wanted = rulesOf(headings);
  const found = editions.find(({ record, joker }) => {
    const own = rulesOf(splitBlocks(record.join("\n"))[0].headings);
    return own.text === wanted.text && (wanted.joker ? joker === wanted.joker : !own.joker);
  });
  if (found) return found;
  const name = [
    headings.rules?.at(-1) ?? "yahtzee",
    ...(headings.joker ?? []),
    ...(headings.set ?? []),
  ];
  throw new YahtzeeError(`This site does not offer the rules ${quote(name.join(", "))}.`);
}

/**
 * The rules that some headings name, in a form that is the same however they are spelled.
 * @param {Headings} headings
 */
function rulesOf({ rules = ["yahtzee"], joker = [], set = [], "|": embedded }) {
  const changes = [...joker.map((name) => `joker=${name}`), ...set].map((change) =>
    change
      .toLowerCase()
      .replace(/[\s"']/g, "")
      .replaceAll("-", "_")
      .split(/=(.*)/),
  );
  const { joker: named, ...others } = Object.fromEntries(changes);
  const base = embedded?.filter(Boolean) ?? unquote(rules[rules.length - 1]).toLowerCase();
  return { joker: named, text: JSON.stringify([base, Object.entries(others).sort()]) };
}

/**
 * Take one game's lines off the front of `body`. A blank line after full cards begins another.
 * @param {Rules} rules
 * @param {string} key
 * @param {Block} block
 * @param {Line[]} body
 */
function readGame(rules, key, { line: first, headings }, body) {
  const listed = (headings.players ?? []).join(",").match(new RegExp(`\\s*${QUOTED}|[^,;]+`, "g"));
  /** @type {Seat[]} */
  const seats = (listed ?? [])
    .filter((name) => name.trim())
    .map((name) => ({ name: unquote(name), help: "advised" }));
  /** @type {TurnLog[]} */
  const turns = [];
  /** @type {number[]} */
  const numbers = [];
  const isFull = () => turns.length >= Math.max(1, seats.length) * rules.boxes.length;
  while (body.length && !(body[0].afterGap && isFull())) {
    const [{ number, text }] = body.splice(0, 1);
    atLine(number, () => {
      const line = text.replace(NUMBERING, "");
      const [, name, rest = line] = (!/^(card|open)\s*:/i.test(line) && NAMED.exec(line)) || [];
      const next = ((turns.at(-1)?.seat ?? -1) + 1) % (seats.length || 1);
      const seat = name || !seats.length ? seatOf(seats, unquote(name ?? "You"), !listed) : next;
      const start = START.exec(rest);
      if (start) return (seats[seat].card = readStart(rules, start[1], start[2]));
      numbers.push(number);
      turns.push(readTurn(rules, seat, rest));
    });
  }
  if (!seats.length) seatOf(seats, "You", true);
  const game = atLine(first, () =>
    newGame({ rules: key, seats, turns, ...setup(headings, seats) }),
  );
  atLine(
    (index) => numbers[index] ?? first,
    () => replay(rules, game),
  );
  return game;
}

/**
 * Give the seats their help, and return the game's other settings.
 * @param {Headings} headings
 * @param {Seat[]} seats
 * @returns {Partial<Game>}
 */
function setup({ seat = [], aim, target, note }, seats) {
  for (const text of seat) {
    const [, name, help] = /^(?:(.*)=)?\s*(.*)$/.exec(text) ?? [];
    if (!HELPS.includes(help)) throw new YahtzeeError(`A seat cannot be ${quote(help)}.`);
    seats[name ? seatOf(seats, unquote(name), false) : 0].help = /** @type {Help} */ (help);
  }
  const dice = note ? "page" : "real";
  const stated = aim?.at(-1)?.split(" ")[0].toLowerCase();
  if (stated === "mean" || (stated === "win" && seats.length > 1)) return { dice, aim: stated };
  if (!target) return { dice };
  if (!/^-?\d{1,6}$/.test(target[0]))
    throw new YahtzeeError(`${quote(target[0])} is not a target.`);
  return { dice, aim: "target", target: Number(target[0]) };
}

/**
 * @param {Seat[]} seats
 * @param {string} name
 * @param {boolean} mayJoin
 */
function seatOf(seats, name, mayJoin) {
  const seat = seats.findIndex((each) => nameKey(each.name) === nameKey(name));
  if (seat >= 0) return seat;
  if (!mayJoin) throw new YahtzeeError(`${quote(name)} is not one of the players.`);
  return seats.push({ name, help: "advised" }) - 1;
}

/**
 * @param {Rules} rules
 * @param {string} kind
 * @param {string} text
 */
function readStart(rules, kind, text) {
  const entry = /([^=,;]+)=\s*(\d+)[\s,;]*/g;
  if (kind.toLowerCase() === "open" || text.replace(entry, "")) {
    throw new YahtzeeError("The page keeps whole cards. Write a starting card like card ones=3.");
  }
  const entries = [...text.matchAll(entry)].map(([, name, points]) => [
    rules.boxes[boxNamed(rules, name)]?.id ?? name.trim(),
    Number(points),
  ]);
  return Object.fromEntries(entries);
}

/**
 * @param {string} raw
 * @returns {string}
 */
function unquote(raw) {
  const text = raw.trim();
  if (!new RegExp(`^${QUOTED}$`).test(text)) return text;
  try {
    return JSON.parse(text);
  } catch {
    return text.slice(1, -1);
  }
}

/**
 * Add the line to any refusal of `action`.
 * @template T
 * @param {number | ((turn: number) => number)} line Or how to find it from an illegal turn.
 * @param {() => T} action
 */
function atLine(line, action) {
  try {
    return action();
  } catch (error) {
    if (!(error instanceof YahtzeeError)) throw error;
    const number =
      typeof line === "number" ? line : line(error instanceof TurnError ? error.index : -1);
    throw new YahtzeeError(`Line ${number}: ${error.message}`);
  }
}
