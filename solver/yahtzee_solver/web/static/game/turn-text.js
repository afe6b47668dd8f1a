/**
 * A turn as one line of a record: `11666 keep 666 26666 keep 6666 36666 sixes 24`. A result without
 * dice is `sixes 24`, `scored 30` or `total=231`. What is read here is read as Python reads it.
 */

/** @import { Rules } from "../engine/rules.js" */
/** @import { TurnLog } from "./game.js" */

import { boxNamed } from "../engine/cards.js";
import { quote, YahtzeeError } from "../engine/errors.js";
import { QUOTED, quoted, unquote } from "./record-lines.js";
import { GameError } from "./refusals.js";
import { checkKept, isFinished, sorted } from "./turns.js";

const NOTE = new RegExp(`(^|\\s)([A-Za-z_]+)=(${QUOTED}|\\S+)`, "g");
/** What a competition has its players declare. A card does not depend on it. */
const DECLARED = ["call", "side", "stake", "out"];
const AMOUNTS = ["paid", "total", "bonus"];
const AMOUNT = "-?\\d{1,12}(?:\\.\\d{1,12})?";
const POINTS_ALONE = new RegExp(
  `^(?:(?:scored?|scores)[\\s:=]+(${AMOUNT})(?: points?)?|(${AMOUNT}) points?)$`,
);
const TOTAL_ALONE = new RegExp(`^total[\\s:=]+(${AMOUNT})$`);
const WITH_BONUS = new RegExp(`^(.*\\d)\\s*(?:\\+|bonus[\\s=]*)\\s*(${AMOUNT})(?: bonus)?$`);
const POINTS_FIRST = /^(?:scored? )?(\d{1,3})(?: points?)? (?:in|on) (?:the )?(.+)$/;
const LAST_ROLL = /(\d) roll ([1-9]\d?)(?= |$)/;
const ZERO = /^(?:scratch|scratched|zero|zeroed|dump|(?:cross|strike)(?: out| off)?) (.+)$/;
const DIGITS = /^\d+$/;
const FACES = "⚀⚁⚂⚃⚄⚅";

/** @typedef {Omit<TurnLog, "seat">} Result */

/**
 * @param {Rules} rules
 * @param {TurnLog} turn
 */
export function writeTurn(rules, { rolls, holds, box, points, roll, paid, total, notes = {} }) {
  const show = (/** @type {number[]} */ dice) => dice.join(rules.hands.sides > 9 ? " " : "");
  const parts = Object.entries(notes).map(([key, text]) => `${key}=${quoted(text, /^[^\s"#]+$/)}`);
  rolls.forEach((dice, n) => {
    parts.push(show(dice));
    if (holds[n]) parts.push(`keep ${show(holds[n]) || "none"}`);
  });
  if (box) parts.push(box, String(points));
  if (roll !== undefined) parts.push(`roll ${roll}`);
  if (total !== undefined) parts.push(`total=${writeAmount(total)}`);
  if (paid !== undefined && !rolls.length) {
    const amount = writeAmount(paid);
    const mayBeDice = countDice(rules, splitWords(rules, amount)) === rules.hands.number;
    parts.push(box || mayBeDice ? `paid=${amount}` : `scored ${amount}`);
  }
  return parts.join(" ");
}

/** @param {number} amount */
export function writeAmount(amount) {
  return String(Number(amount.toPrecision(12)));
}

/**
 * A turn whose dice obey the rules. Its box is checked against the card when it is replayed.
 * @param {Rules} rules
 * @param {number} seat
 * @param {string} line
 * @returns {TurnLog}
 */
export function readTurn(rules, seat, line) {
  const { text, notes } = takeNotes(rules, line);
  let turn;
  try {
    turn = readWithDice(rules, splitWords(rules, text));
  } catch (error) {
    turn = error instanceof YahtzeeError && readWithoutDice(rules, text);
    if (!turn) throw error;
  }
  if (!turn.rolls.length) turn = withAmounts(turn, notes);
  if (!turn.rolls.length && !isFinished(turn)) throw notATurn(line);
  const declared = Object.entries(notes).filter(([key]) => DECLARED.includes(key));
  if (declared.length) turn.notes = Object.fromEntries(declared);
  return { seat, ...turn };
}

/**
 * The words of a turn, without case, punctuation and words such as `then`.
 * @param {Rules} rules
 * @param {string} text
 */
export function splitWords(rules, text) {
  return text
    .normalize("NFKC")
    .replace(/[⚀-⚅]/g, (face) => String(FACES.indexOf(face) + 1))
    .replace(/\ufe0e|\ufe0f/g, "")
    .toLowerCase()
    .replace(/(\d)-(?=\d)/g, "$1 ")
    .split(/[\s,;:=/|+[\](){}>→–—]+/)
    .map((word) => word.replace(/^[.'-]+|[.'-]+$/g, ""))
    .filter((word) => word && !rules.records.fillers.includes(word));
}

/**
 * How many dice some words are. One that is not a number counts for none.
 * @param {Rules} rules
 * @param {string[]} words
 */
export function countDice(rules, words) {
  const numbers = words.filter((word) => DIGITS.test(word));
  return rules.hands.sides > 9 ? numbers.length : numbers.join("").length;
}

/**
 * The box that some words name, or -1.
 * @param {Rules} rules
 * @param {string[]} words
 */
export function boxOfWords(rules, words) {
  // The detour by capitals makes ß into ss.
  return boxNamed(rules, words.join(" ").toUpperCase().toLowerCase());
}

/**
 * A line without its notes, such as `stake=10` or `paid=140`, and those by key.
 * @param {Rules} rules
 * @param {string} line
 */
function takeNotes(rules, line) {
  /** @type {Record<string, string>} */
  const notes = {};
  const text = line.replace(NOTE, (whole, space, name, value) => {
    const key = name.toLowerCase();
    const { keep, fillers } = rules.records;
    if (keep.includes(key) || fillers.includes(key) || boxOfWords(rules, [key]) >= 0) return whole;
    if (![...DECLARED, ...AMOUNTS].includes(key) || key in notes) throw notATurn(line);
    notes[key] = unquote(value);
    return space;
  });
  return { text, notes };
}

/**
 * @param {Result} turn
 * @param {Record<string, string>} notes
 * @returns {Result}
 */
function withAmounts(turn, notes) {
  const [paid, total, bonus] = AMOUNTS.map((key) => {
    if (!(key in notes)) return undefined;
    if (new RegExp(`^${AMOUNT}$`).test(notes[key])) return Number(notes[key]);
    throw notATurn(`${key}=${notes[key]}`);
  });
  const result = { ...turn };
  if (paid !== undefined) result.paid = paid;
  else if (bonus !== undefined) result.paid = (turn.points || turn.paid || 0) + bonus;
  if (total === undefined) return result;
  if (isFinished(result)) throw notATurn(`total=${notes.total}`);
  return { ...result, total };
}

/**
 * @param {Rules} rules
 * @param {string[]} words
 */
function readWithDice(rules, words) {
  /** @type {string[][]} Split at each `keep`. */
  const parts = [[]];
  for (const word of words) {
    if (rules.records.keep.includes(word)) parts.push([]);
    else parts[parts.length - 1].push(word);
  }
  const last = parts.pop() ?? [];
  const isDice = (/** @type {string} */ word) =>
    DIGITS.test(word) || word === "all" || rules.records.none.includes(word);
  const other = last.findIndex((word) => !isDice(word));
  const cut = other < 0 ? last.length : other;
  const readUpTo = (/** @type {number} */ end) =>
    readRolls(rules, [...parts, last.slice(0, end)], last.slice(end));
  try {
    return readUpTo(cut);
  } catch (error) {
    // The last number may begin the box's name, as in `3 of a kind`.
    const name = last.slice(cut - 1);
    if (!(cut > 1 && DIGITS.test(name[0]) && startsBox(rules, name))) throw error;
    return readUpTo(cut - 1);
  }
}

/**
 * @param {Rules} rules
 * @param {string[][]} parts The first roll, and then the words after each `keep`.
 * @param {string[]} name The box, with any points.
 * @returns {Result}
 */
function readRolls(rules, [first, ...rerolls], name) {
  if (!first.length) {
    if (!rerolls.length && !name.length) return { rolls: [], holds: [] };
    throw notATurn(name.join(" ") || "keep");
  }
  const rolls = [readHand(rules, first)];
  /** @type {number[][]} */
  const holds = [];
  const scored = name.length ? readBox(rules, name) : {};
  rerolls.forEach((words, n) => {
    const isLast = n === rerolls.length - 1;
    const lying = rolls[rolls.length - 1];
    let { kept, rolled } = readReroll(rules, lying, words);
    if (kept.join() === lying.join()) {
      const stops = isLast && !rolled && name.length > 0;
      const isSame = !rolled || rolled.join() === kept.join();
      if (isSame && (stops || rolls.length === rules.mostRolls)) return;
      rolled ??= kept;
    }
    if (rolls.length >= rules.mostRolls) {
      throw new GameError("refusal.tooManyRolls", { rolls: rules.mostRolls });
    }
    checkKept(kept, lying);
    holds.push(kept);
    if (rolled) {
      checkKept(kept, rolled);
      rolls.push(rolled);
    } else if (name.length || !isLast) {
      throw new GameError("refusal.rollMissing");
    }
  });
  return { rolls, holds, ...scored };
}

/**
 * The words after `keep`: the hold, then any roll, whole or only its new dice.
 * @param {Rules} rules
 * @param {number[]} lying
 * @param {string[]} words
 * @returns {{ kept: number[], rolled?: number[] }}
 */
function readReroll(rules, lying, words) {
  if (!words.length) throw new GameError("refusal.nothingKept");
  const [first, ...rest] = words;
  if (first === "all" || rules.records.none.includes(first)) {
    const kept = first === "all" ? lying : [];
    return rest.length ? { kept, rolled: readHand(rules, rest) } : { kept };
  }
  const { number } = rules.hands;
  const count = countDice(rules, words);
  const isGrouped = words.length === 2 && count > 2;
  if (isGrouped && count === number) {
    return { kept: readDice(rules, [first]), rolled: readHand(rules, words) };
  }
  if (!isGrouped && count <= number) return { kept: readDice(rules, words) };
  const isRoll = (/** @type {number} */ from) => countDice(rules, words.slice(from)) === number;
  const cut = [...words.keys()].slice(1).find(isRoll) ?? 1;
  return { kept: readDice(rules, words.slice(0, cut)), rolled: readHand(rules, words.slice(cut)) };
}

/**
 * @param {Rules} rules
 * @param {string[]} words
 */
function readDice(rules, words) {
  const stray = words.find((word) => !DIGITS.test(word));
  if (stray) throw new GameError("refusal.notDice", { text: quote(stray) });
  const dice = (rules.hands.sides > 9 ? words : [...words.join("")]).map(Number);
  if (dice.length > rules.hands.number) rules.hands.hand(dice);
  rules.hands.hold(dice);
  return sorted(dice);
}

/**
 * @param {Rules} rules
 * @param {string[]} words
 */
function readHand(rules, words) {
  const dice = readDice(rules, words);
  rules.hands.hand(dice);
  return dice;
}

/**
 * A box and its points, points alone, or a total; nothing if the text is none of those.
 * @param {Rules} rules
 * @param {string} line
 * @returns {Result | undefined}
 */
function readWithoutDice(rules, line) {
  let text = line.toLowerCase().trim().replace(/\s+/g, " ").replace(/\.+$/, "");
  /** @type {Result} */
  const turn = { rolls: [], holds: [] };
  if (/^resign(?:s|ed)?$/.test(text)) throw new GameError("refusal.resigns");
  const points = POINTS_ALONE.exec(text);
  if (points) return { ...turn, paid: Number(points[1] ?? points[2]) };
  const total = TOTAL_ALONE.exec(text);
  if (total) return { ...turn, total: Number(total[1]) };

  const roll = LAST_ROLL.exec(text);
  if (roll) turn.roll = Number(roll[2]);
  text = text.replace(LAST_ROLL, "$1");
  if (text.includes("roll")) return undefined;
  const bonus = WITH_BONUS.exec(text);
  const words = splitWords(rules, (bonus?.[1] ?? text).replace(POINTS_FIRST, "$2 $1"));
  if (words.every((word) => DIGITS.test(word)) || !startsBox(rules, words)) return undefined;
  const scored = readBox(rules, words);
  if (scored.points === undefined) {
    throw new GameError("refusal.pointsMissing", { box: rules.boxes[boxOfWords(rules, words)] });
  }
  if (bonus) turn.paid = scored.points + Number(bonus[2]);
  return { ...turn, ...scored };
}

/**
 * Whether some words name a box, with or without its points.
 * @param {Rules} rules
 * @param {string[]} words
 */
function startsBox(rules, words) {
  const name = zeroedBox(words) ?? words;
  return boxOfWords(rules, name) >= 0 || boxOfWords(rules, name.slice(0, -1)) >= 0;
}

/**
 * A box, and its points if they follow its name. `scratch yahtzee` gives it 0.
 * @param {Rules} rules
 * @param {string[]} words
 * @returns {{ box: string, points?: number }}
 */
function readBox(rules, words) {
  const idOf = (/** @type {string[]} */ name) => {
    const box = rules.boxes[boxOfWords(rules, name)];
    if (box) return box.id;
    const ids = rules.boxes.map(({ id }) => id).join(", ");
    throw new GameError("refusal.notABox", { text: quote(name.join(" ")), ids });
  };
  if (boxOfWords(rules, words) >= 0) return { box: idOf(words) };
  const zeroed = zeroedBox(words);
  if (zeroed) return { box: idOf(zeroed), points: 0 };
  const last = words[words.length - 1];
  if (words.length === 1 || !/^\d{1,9}$/.test(last)) return { box: idOf(words) };
  return { box: idOf(words.slice(0, -1)), points: Number(last) };
}

/**
 * The name of the box in `scratch yahtzee` or `zero ones`.
 * @param {string[]} words
 */
function zeroedBox(words) {
  return ZERO.exec(words.join(" "))?.[1].split(" ");
}

/** @param {string} text */
function notATurn(text) {
  return new GameError("refusal.notATurn", { text: quote(text) });
}
