/** The dice of a turn in the editor: tap one, then its right number, or whether it was kept. */

/** @import { Rules } from "../engine/rules.js" */
/** @import { RowDie, Rows, Spot } from "../game/dice-rows.js" */
/** @import { TurnLog } from "../game/game.js" */
/** @import { PlayedTurn } from "../game/replay.js" */

import { YahtzeeError } from "../engine/errors.js";
import {
  diceOf,
  firstGap,
  rowsOf,
  withAnotherRow,
  withKept,
  withNumber,
  withoutLastRow,
} from "../game/dice-rows.js";
import { takenUp } from "../game/edits.js";
import { h } from "../page/dom.js";
import { t } from "../page/language.js";
import { actions, button, toggle } from "../parts/controls.js";
import { face, keypad } from "../parts/dock.js";

export class DiceDraft {
  #rules;
  #played;
  #onChange;
  #unseen;
  #original;
  #rows;
  /** @type {Spot | undefined} The die that the keys change. */
  #spot;

  /**
   * @param {Rules} rules
   * @param {PlayedTurn} played
   * @param {number | undefined} die The number of one in the last roll to begin with.
   * @param {() => void} onChange
   */
  constructor(rules, played, die, onChange) {
    this.#rules = rules;
    this.#played = played;
    this.#onChange = onChange;
    this.#unseen = played.turn.unseen ?? 0;
    this.#original = rowsOf(rules, played.turn).slice(this.#unseen);
    this.#rows = this.#original;
    // Of dice that look alike, a slip is most likely in one that was just rolled.
    const roll = this.#rows.length - 1;
    const places = [...(this.#rows[roll] ?? []).keys()].filter(
      (place) => die && this.#rows[roll][place].number === die,
    );
    const place = places.find((each) => !this.#rows[roll - 1]?.[each].isKept) ?? places[0];
    this.#spot = place === undefined ? undefined : { roll, place };
  }

  get isEmpty() {
    return !this.#rows.length;
  }

  fields() {
    const rules = this.#rules;
    const rows = this.#rows;
    const mayAdd = this.#unseen + rows.length < rules.rollsAt(this.#played.before.position);
    const add = () => {
      const longer = withAnotherRow(rules, rows);
      this.#change(longer, firstGap(longer));
    };
    return h(
      "div.stack",
      null,
      h(
        "div.stack",
        null,
        rows.map((row, roll) => [
          this.#row(row, roll),
          this.#spot?.roll === roll && this.#keys(this.#spot),
        ]),
      ),
      rows.length > 0 && !this.#spot && h("p.hint", null, t("turn.tapDie")),
      actions(
        mayAdd && button("add-roll", t(rows.length ? "turn.addRoll" : "turn.addDice"), add),
        rows.length > 1 &&
          button("drop-roll", t("turn.dropRoll"), () => this.#change(withoutLastRow(rows))),
        rows.length > 0 &&
          this.#played.turn.box &&
          button("drop-dice", t("turn.dropDice"), () => this.#change([])),
      ),
    );
  }

  /**
   * A turn with these dice, and as yet no box.
   * @param {number} seat
   * @returns {TurnLog}
   */
  turn(seat) {
    const dice = diceOf(this.#rows);
    if (!dice || (dice.typed && this.#played.turn.box)) throw new YahtzeeError("turn.dieMissing");
    return takenUp(this.#rules, { seat, ...dice }, this.isEmpty ? 0 : this.#unseen);
  }

  /** How the rolls and the holds differ from those that were played. */
  notes() {
    if (this.isEmpty) return this.#original.length ? [t("change.diceForgotten")] : [];
    const notes = [];
    for (let n = 0; n < Math.max(this.#original.length, this.#rows.length); n++) {
      const roll = this.#unseen + n + 1;
      const parts = {
        "change.roll": () => true,
        "change.hold": (/** @type {RowDie} */ die) => die.isKept,
      };
      for (const [key, isShown] of Object.entries(parts)) {
        const from = listed(this.#original[n]?.filter(isShown));
        const to = listed(this.#rows[n]?.filter(isShown));
        if (from !== to) notes.push(t("change.fact", { what: t(key, { roll }), from, to }));
      }
    }
    return notes;
  }

  /**
   * @param {RowDie[]} row
   * @param {number} roll
   */
  #row(row, roll) {
    const label = t("change.roll", { roll: this.#unseen + roll + 1 });
    const dice = row.map(({ number, isKept }, place) => {
      const die = {
        "data-do": `roll-${roll}-die-${place}`,
        "aria-label": t(isKept ? "turn.keptDie" : "die.plain", { number: number ?? "?" }),
        "aria-pressed": this.#spot?.roll === roll && this.#spot.place === place,
        class: isKept && "kept",
        onclick: () => this.#change(this.#rows, { roll, place }),
      };
      return h("button.row-die", die, face(number ?? "?"));
    });
    return h("div.dice-row", { role: "group", "aria-label": label }, h("span", null, label), dice);
  }

  /**
   * A new row is typed from left to right. Otherwise the keys stay with the die that was tapped.
   * @param {Spot} spot
   */
  #keys(spot) {
    const rows = this.#rows;
    const { number, isKept } = rows[spot.roll][spot.place];
    const type = (/** @type {number} */ typed) => {
      const changed = withNumber(rows, spot, typed);
      this.#change(changed, (number === undefined && firstGap(changed)) || spot);
    };
    const keep = (/** @type {boolean} */ isOn) => this.#change(withKept(rows, spot, isOn), spot);
    return h(
      "div.stack.die-keys",
      null,
      keypad(this.#rules, type, "editor"),
      spot.roll < rows.length - 1 && toggle("kept", t("turn.kept"), isKept, keep),
    );
  }

  /**
   * @param {Rows} rows
   * @param {Spot} [spot]
   */
  #change(rows, spot) {
    this.#rows = rows;
    this.#spot = spot;
    this.#onChange();
  }
}

/** @param {RowDie[]} [dice] */
function listed(dice = []) {
  const numbers = dice.flatMap(({ number }) => number ?? []);
  return numbers.sort((a, b) => a - b).join(" ") || "–";
}
