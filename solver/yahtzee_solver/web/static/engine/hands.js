/** @import { DiceData, Die } from "./pack.js" */

import { quote, YahtzeeError } from "./errors.js";

/** Every hold of a game's dice, by number. The first `count` of them are the hands. */
export class Hands {
  #byFaces;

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
    this.#byFaces = new Map(dice.holds.map((faces, hold) => [faces.join(), hold]));
  }

  /**
   * The hold that has these dice, in any order.
   * @param {readonly Die[]} dice
   */
  hold(dice) {
    const faces = dice.map((die) => {
      const face = this.labels.findIndex((label) => String(label) === String(die));
      if (face >= 0) return face;
      throw new YahtzeeError(`No die shows ${quote(die)}. They show ${this.labels.join(", ")}.`);
    });
    const hold = this.#byFaces.get(faces.sort((a, b) => a - b).join());
    if (hold === undefined) throw new YahtzeeError(`These dice cannot show ${dice.join(" ")}.`);
    return hold;
  }

  /**
   * The same for a whole roll.
   * @param {readonly Die[]} dice
   */
  hand(dice) {
    if (dice.length !== this.number) {
      throw new YahtzeeError(`A roll has ${this.number} dice, not ${dice.length}.`);
    }
    return this.hold(dice);
  }

  /** @param {number} hold */
  show(hold) {
    return this.holds[hold].map((face) => this.labels[face]);
  }
}
