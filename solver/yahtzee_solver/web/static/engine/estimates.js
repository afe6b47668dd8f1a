/**
 * The chances that are read from the model, before the endgame. docs/reference/chances.md has the
 * method, and the pack has its constants.
 */

/** @import { ChanceModel, Row } from "./model.js" */
/** @import { ChanceTerms } from "./pack.js" */
/** @import { Position } from "./rules.js" */
/** @import { Table } from "./table.js" */

import { reaching } from "./model.js";
import { countBits } from "./rules.js";

export class Estimates {
  #table;
  #model;
  #terms;

  /**
   * @param {Table} table
   * @param {ChanceModel} model
   * @param {ChanceTerms} terms
   */
  constructor(table, model, terms) {
    this.#table = table;
    this.#model = model;
    this.#terms = terms;
  }

  /**
   * By outcome: the chance to end on a total or a better one.
   * @param {Position} position
   * @param {number} target
   * @param {number} share What it is worth to end just on the target.
   */
  forTarget(position, target, share) {
    const { sign } = this.#table.rules;
    return this.#byOutcome(position, (after, row) => {
      const need = sign * (target - after.total);
      return share * reaching(row, need) + (1 - share) * reaching(row, need + 1);
    });
  }

  /**
   * By outcome: the chance to finish first. That is the plain estimate, corrected for what the
   * seats know of each other's scores.
   * @param {Position} position
   * @param {Position[]} opponents
   */
  forWin(position, opponents) {
    const { rules } = this.#table;
    const plainChance = this.#plainEstimate(opponents);
    const rivals = this.#averages(position, opponents);
    const [ifFirst, ifLast] = this.#terms.correction[opponents.length === 1 ? "two" : "more"];
    const [a, b, c] = ifFirst.map((weight, n) => weight + rivals.lateness * (ifLast[n] - weight));
    const laterTurns = rules.openBoxes(position).length - 1;
    const fade = Math.min(1, laterTurns / this.#terms.fading_turns);
    return this.#byOutcome(position, (after, row) => {
      const plain = plainChance(after, row);
      const chance = Math.max(0, Math.min(plain, 1));
      const scale = (fade * chance * (1 - chance)) / Math.sqrt(1 + row.variance + rivals.variance);
      const ours = scale * this.#excess(after, row);
      const theirs = scale * rivals.excess;
      return plain + a * ours + b * theirs + c * (2 * chance - 1) * (ours + theirs);
    });
  }

  /**
   * Each player's plain estimate between two turns.
   * @param {Position[]} players
   */
  plainChances(players) {
    return players.map((player) => {
      const plainChance = this.#plainEstimate(players.filter((other) => other !== player));
      return plainChance(player, this.#model.opponentsRow(player));
    });
  }

  /**
   * @param {Position} position
   * @param {(after: Position, row: Row) => number} chanceOf
   */
  #byOutcome(position, chanceOf) {
    const { rules } = this.#table;
    const chances = new Float64Array(rules.outcomes.length);
    for (const box of rules.openBoxes(position)) {
      for (const outcome of rules.ofBox[box]) {
        const after = rules.after(position, outcome);
        chances[outcome] = this.#asFarAsKnown(chanceOf(after, this.#model.row(after)));
      }
    }
    return chances;
  }

  /**
   * Each opponent's final score follows their row, and each score that may have to be beaten is
   * played for as a target of its own.
   * @param {Position[]} opponents
   * @returns {(position: Position, row: Row) => number}
   */
  #plainEstimate(opponents) {
    const { sign } = this.#table.rules;
    const rivals = opponents.map((each) => ({
      gain: sign * each.total,
      row: this.#model.opponentsRow(each),
    }));
    /** @type {Map<number, number>} */
    const known = new Map();
    const winsWith = (/** @type {number} */ gain) => {
      const chance = known.get(gain) ?? chanceToComeFirst(rivals, gain);
      known.set(gain, chance);
      return chance;
    };
    return (position, { first, chances }) => {
      const least = sign * position.total + first;
      let below = winsWith(least);
      let chance = below;
      for (let column = 1; column < chances.length; column++) {
        const wins = winsWith(least + column);
        chance += chances[column] * (wins - below);
        below = wins;
      }
      return chance;
    };
  }

  /**
   * Over the opponents who are still playing: the mean excess, the mean variance, and the share who
   * have moved in this round.
   * @param {Position} position
   * @param {Position[]} opponents
   */
  #averages(position, opponents) {
    const playing = opponents.filter((each) => !this.#table.rules.isOver(each));
    const averages = { excess: 0, variance: 0, lateness: 0 };
    for (const opponent of playing) {
      const row = this.#model.row(opponent);
      const hasMoved = countBits(opponent.filled) > countBits(position.filled);
      averages.excess += this.#excess(opponent, row) / playing.length;
      averages.variance += row.variance / playing.length;
      averages.lateness += Number(hasMoved) / playing.length;
    }
    return averages;
  }

  /**
   * The mean that a row stands for, less the best mean that any play has.
   * @param {Position} position
   * @param {Row} row
   */
  #excess(position, row) {
    return row.mean - this.#table.rules.sign * this.#table.value(position);
  }

  /**
   * Chances that the model cannot tell apart are made equal, so that the better mean decides.
   * @param {number} chance
   */
  #asFarAsKnown(chance) {
    const { settled, finest } = this.#terms;
    if (Math.abs(chance) < settled) return 0;
    if (Math.abs(1 - chance) < settled) return 1;
    return Math.max(finest, Math.min(chance, 1 - finest));
  }
}

/**
 * The chance that a final gain comes first. Ties are settled by lot: with a draw `u` between 0 and
 * 1, a tied rival is ahead with chance `u`. That makes a polynomial in `u`, whose mean is the answer.
 * @param {{ gain: number, row: Row }[]} rivals Each with their gain so far.
 * @param {number} finalGain
 */
function chanceToComeFirst(rivals, finalGain) {
  let terms = [1];
  for (const { gain, row } of rivals) {
    const ahead = reaching(row, finalGain - gain + 1);
    const tied = reaching(row, finalGain - gain) - ahead;
    const lower = [0, ...terms];
    terms = [...terms, 0].map((term, power) => term * (1 - ahead) - lower[power] * tied);
  }
  return terms.reduce((sum, term, power) => sum + term / (power + 1), 0);
}
