/** @import { DiceData, Die } from "./pack.js" */

import { quote, YahtzeeError } from "./errors.js";

/** Every hold of a game's dice, by number. The first `count` of them are the hands. */
export class Hands {
  /** @type {Map<Die, number>} By label, as it is and as text. */
  #faces = new Map();
  /** By hold and face: the hold with one more die that shows it, or -1. */
  #withFace;
  /** By hold: its labels. */
  #shown;

  /** @param {DiceData} dice */
  constructor(dice) {
    this.number = dice.number;
    this.sides = dice.sides;
    this.labels = dice.labels;
    this.colours = dice.colours ?? [];
    this.holds = dice.holds;
    this.larger = dice.larger;
    this.smaller = dice.smaller;
    this.chances = dice.chances;
    this.choices = dice.choices;
    this.count = dice.chances.length;

    dice.labels.forEach((label, face) => this.#faces.set(label, face).set(String(label), face));
    this.#shown = dice.holds.map((faces) => faces.map((face) => dice.labels[face]));
    this.#withFace = new Int32Array(dice.holds.length * dice.labels.length).fill(-1);
    dice.holds.forEach((faces, hold) => {
      for (const smaller of dice.smaller[hold]) {
        const added = faces.find((face, place) => face !== dice.holds[smaller][place]) ?? 0;
        this.#withFace[smaller * dice.labels.length + added] = hold;
      }
    });
  }

  /**
   * The hold that has these dice, in any order.
   * @param {readonly Die[]} dice
   */
  hold(dice) {
    let hold = this.holds.length - 1;
    for (const die of dice) {
      const face = this.#faces.get(die) ?? this.#faces.get(String(die));
      if (face === undefined) {
        throw new YahtzeeError("refusal.noSuchFace", { die: quote(die), faces: this.labels });
      }
      if (hold >= 0) hold = this.#withFace[hold * this.labels.length + face];
    }
    if (hold < 0) throw new YahtzeeError("refusal.impossibleDice", { dice: dice.join(" ") });
    return hold;
  }

  /**
   * The same for a whole roll.
   * @param {readonly Die[]} dice
   */
  hand(dice) {
    if (dice.length !== this.number) {
      throw new YahtzeeError("refusal.diceCount", { wanted: this.number, given: dice.length });
    }
    return this.hold(dice);
  }

  /** @param {number} hold */
  show(hold) {
    return this.#shown[hold].slice();
  }
}
