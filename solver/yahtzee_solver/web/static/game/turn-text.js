/** A turn as one line of a record: `11666 keep 666 26666 keep 6666 36666 sixes 24`. */

/** @import { Rules } from "../engine/rules.js" */
/** @import { TurnLog } from "./game.js" */

import { boxNamed } from "../engine/cards.js";
import { quote, YahtzeeError } from "../engine/errors.js";
import { sorted } from "./turns.js";

const KEEP = / (?:keeps?|kept|holds?|held|k|h)(?= )/;
const FILLER = /^(?:rolls?|rolled|then|scores?|scored|in|for|points)$/;
const NO_DICE = ["none", "nothing"];
/** What a competition has its players declare. A card does not depend on it. */
const NOTE = /(?<=^|\s)(?:call|side|stake|out)=(?:"(?:[^"\\]|\\.)*"|\S+)/gi;
const POINTS_FIRST = /^\s*(\d{1,3})\s+(?:points\s+)?in\s+(.*)$/i;
const SCRATCH = /\bscratch\s+(.*)$/i;
const PAID = /\spaid=(-?[\d.]+)/i;
const BONUS = /(?<=\d)\s*(?:\+|bonus)\s*(\d+)\s*$/i;

/**
 * @param {Rules} rules
 * @param {TurnLog} turn
 */
export function writeTurn(rules, { rolls, holds, box, points, paid }) {
  const show = (/** @type {number[]} */ dice) => dice.join(rules.hands.sides > 9 ? " " : "");
  const dice = rolls.map((roll, n) =>
    holds[n] ? `${show(roll)} keep ${show(holds[n]) || "none"}` : show(roll),
  );
  const parts = [...dice, box, points, paid === undefined ? paid : `paid=${paid}`];
  return parts.filter((part) => part !== undefined).join(" ");
}

/**
 * A turn as it is written. Whether it is legal shows when it is replayed.
 * @param {Rules} rules
 * @param {number} seat
 * @param {string} line
 * @returns {TurnLog}
 */
export function readTurn(rules, seat, line) {
  if (/^(?:scored\s|total\s*=)\s*-?[\d.]+$/i.test(line)) {
    throw new YahtzeeError("The page keeps whole cards, so each turn needs its box.");
  }
  const text = line.replace(NOTE, " ");
  const result = text.replace(PAID, "").replace(BONUS, "");
  const words = splitWords(result.replace(POINTS_FIRST, "$2 $1").replace(SCRATCH, "$1 0"));
  const parts = ` ${words.join(" ")} `.split(KEEP).map((part) => part.split(" ").filter(Boolean));
  const [dice, scored] = splitBox(rules, parts.pop() ?? []);
  const [first, ...rerolls] = [...parts, dice];
  /** @type {TurnLog} */
  const turn = { seat, rolls: [], holds: [], ...scored };
  if (first.length) turn.rolls.push(sorted(readDice(rules, first)));
  else if (rerolls.length || turn.points === undefined) {
    throw new YahtzeeError("A turn begins with its first roll, or is a box and its points.");
  }
  rerolls.forEach((part) => addReroll(rules, turn, part));
  const [paid, bonus] = [PAID.exec(text)?.[1], BONUS.exec(text)?.[1]];
  if (!first.length && (paid ?? bonus))
    turn.paid = Number(paid ?? Number(bonus) + Number(turn.points));
  return turn;
}

/**
 * The words of a turn, without case, punctuation and words such as `then`.
 * @param {string} text
 */
function splitWords(text) {
  const plain = text.normalize("NFKC").toLowerCase();
  const numbered = plain.replace(/[⚀-⚅]/g, (face) => String("⚀⚁⚂⚃⚄⚅".indexOf(face) + 1));
  return numbered.split(/[^\p{L}\p{N}_']+/u).filter((word) => word && !FILLER.test(word));
}

/**
 * The last words of a turn, as its dice and then any box and points.
 * @param {Rules} rules
 * @param {string[]} words
 * @returns {[string[], Pick<TurnLog, "box" | "points">]}
 */
function splitBox(rules, words) {
  const other = words.findIndex(
    (word) => !/^\d+$/.test(word) && ![...NO_DICE, "all"].includes(word),
  );
  if (other < 0) return [words, {}];
  // A number may begin the box's name, as in `3 of a kind`.
  for (const start of other ? [other, other - 1] : [other]) {
    for (const end of [words.length, words.length - 1]) {
      const box = rules.boxes[boxNamed(rules, words.slice(start, end).join(""))]?.id;
      if (box && end === words.length) return [words.slice(0, start), { box }];
      if (box && /^\d+$/.test(words[end])) {
        return [words.slice(0, start), { box, points: Number(words[end]) }];
      }
    }
  }
  const ids = rules.boxes.map(({ id }) => id).join(", ");
  throw new YahtzeeError(`${quote(words.slice(other).join(" "))} is not one of the boxes: ${ids}.`);
}

/**
 * @param {Rules} rules
 * @param {string[]} words
 */
function readDice(rules, words) {
  const stray = words.find((word) => !/^\d+$/.test(word));
  if (stray) throw new YahtzeeError(`${quote(stray)} stands among the dice.`);
  return (rules.hands.sides > 9 ? words : [...words.join("")]).map(Number);
}

/**
 * The words after `keep`: the hold, then any roll, whole or only its new dice.
 * @param {Rules} rules
 * @param {TurnLog} turn
 * @param {string[]} words
 */
function addReroll(rules, { rolls, holds, box }, words) {
  const { number } = rules.hands;
  if (!words.length) throw new YahtzeeError("No dice follow keep. Write them, or keep none.");
  const named = words[0] === "all" ? rolls.at(-1) : NO_DICE.includes(words[0]) ? [] : undefined;
  const dice = readDice(rules, words.slice(named ? 1 : 0));
  let [kept, rolled] = [dice, dice.slice(0, 0)];
  if (named) [kept, rolled] = [named, dice];
  else if (dice.length > number) [kept, rolled] = [dice.slice(0, -number), dice.slice(-number)];
  else if (words.length === 2 && dice.length === number && number > 2) {
    [kept, rolled] = [readDice(rules, words.slice(0, 1)), dice];
  }
  const stops = box && !rolled.length && sorted(kept).join() === rolls.at(-1)?.join();
  if (!stops) holds.push(sorted(kept));
  if (rolled.length) rolls.push(sorted(rolled));
}
