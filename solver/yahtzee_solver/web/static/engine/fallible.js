/**
 * Players who make mistakes, from a pack's `levels.json`. The rule is that of `engine/slips.py`,
 * and docs/reference/method.md describes it.
 */

/** @import { Option } from "./adviser.js" */
/** @import { Die } from "./pack.js" */
/** @import { Position } from "./rules.js" */
/** @import { Table } from "./table.js" */

import { YahtzeeError } from "./errors.js";
import { ILLEGAL } from "./rules.js";
import { Turn } from "./turn.js";

export const LEVELS = /** @type {const} */ (["easy", "medium", "hard"]);

const FORMAT = "yahtzee-solver levels";
const VERSION = 1;
/** Python compares the same worths, since it rounds the table as the pack does. */
const TIE = 1e-9;

/**
 * @typedef {{ foresight: number, margin: number }} Strength
 *
 * @typedef {object} Slips
 * @property {number} oddness
 * @property {number} whims
 * @property {number} card_step
 * @property {number} hand_step
 * @property {number[][]} goals By hand and choice: the mask of the boxes that it goes for.
 * @property {number[]} yahtzees The outcomes that score in a Yahtzee box.
 *
 * @typedef {{ move: number, worth: number, goals: number }} Choice A move is a hold, or `~outcome`.
 */

export class Levels {
  #table;
  #strengths;
  #slips;

  /**
   * @param {Blob} file A `levels.json`.
   * @param {Table} table
   */
  static async read(file, table) {
    let content;
    try {
      content = JSON.parse(await file.text());
    } catch (cause) {
      throw new YahtzeeError("refusal.otherLevels", {}, { cause });
    }
    const isKnown = content?.format === FORMAT && content.version === VERSION;
    if (!isKnown || content.fingerprint !== table.rules.chances?.fingerprint) {
      throw new YahtzeeError("refusal.otherLevels");
    }
    return new Levels(table, content.levels, content.slips);
  }

  /**
   * @param {Table} table
   * @param {Record<string, Strength>} strengths By level. A game may lack some, or all.
   * @param {Slips} slips
   */
  constructor(table, strengths, slips) {
    this.#table = table;
    this.#strengths = strengths;
    this.#slips = slips;
  }

  /** @param {string} level */
  has(level) {
    return Object.hasOwn(this.#strengths, level);
  }

  /**
   * Which of a decision's options is taken by a level that the game has.
   * @param {string} level
   * @param {Position} position
   * @param {readonly Die[]} dice
   * @param {number} roll
   * @param {Option[]} options
   */
  played(level, position, dice, roll, options) {
    const { rules } = this.#table;
    const { foresight, margin } = this.#strengths[level];
    const hand = rules.hands.hand(dice);
    const menu = this.#menu(foresight, position, hand, roll);
    const { move } = this.#choose(menu, margin, position, hand);
    if (move >= 0) return options.find((each) => each.dice && rules.hands.hold(each.dice) === move);
    const { id } = rules.boxes[rules.outcomes[~move].box];
    return options.find(({ box }) => box === id);
  }

  /**
   * The legal moves in the order that breaks ties, with the worths that the player believes in.
   * @param {number} foresight
   * @param {Position} position
   * @param {number} hand
   * @param {number} roll
   * @returns {Choice[]}
   */
  #menu(foresight, position, hand, roll) {
    const { rules } = this.#table;
    const { payoffs, worths } = this.#table.lookAhead(position);
    payoffs.forEach((payoff, outcome) => {
      worths[outcome] = payoff + foresight * (worths[outcome] - payoff);
    });
    const find = rules.finder(position, roll);
    const boxes = rules.boxes
      .map((_, box) => find(hand, box))
      .filter((outcome) => outcome !== ILLEGAL)
      .map((outcome) => ({ move: ~outcome, worth: worths[outcome], goals: 0 }));
    if (roll === rules.rollsAt(position)) return boxes;
    const turn = new Turn(rules, position);
    turn.solveHolds(worths);
    const holds = rules.hands.choices[hand].map((hold, place) => ({
      move: hold,
      worth: turn.holdWorth(roll, hold),
      goals: this.#slips.goals[hand][place],
    }));
    return [...boxes, ...holds];
  }

  /**
   * @param {Choice[]} menu
   * @param {number} margin
   * @param {Position} position
   * @param {number} hand
   */
  #choose(menu, margin, position, hand) {
    const { filled } = position;
    const { rules } = this.#table;
    const slips = this.#slips;
    const top = Math.max(...menu.map(({ worth }) => worth));
    const best = /** @type {Choice} */ (menu.find(({ worth }) => worth >= top - TIE));
    const yahtzee = menu.find(({ move }) => slips.yahtzees.includes(~move));
    if (yahtzee && margin > 0 && isHold(best)) return yahtzee;

    const whim = (filled * slips.card_step + hand * slips.hand_step) % slips.whims;
    const least = top - (margin * (slips.whims + whim)) / (2 * slips.whims);
    const wanted = rules.dueBoxes(filled);
    const forgetting = slips.oddness / rules.openBoxes(position).length;
    let chosen = best;
    for (const choice of menu) {
      const isSameKind = isHold(choice) === isHold(best);
      let handicap = slips.oddness;
      if (choice.goals) handicap = choice.goals & wanted ? 0 : forgetting;
      const bar = least + handicap;
      if (isSameKind && bar <= choice.worth && choice.worth < chosen.worth - TIE) chosen = choice;
    }
    return chosen;
  }
}

/** @param {Choice} choice */
function isHold({ move }) {
  return move >= 0;
}
