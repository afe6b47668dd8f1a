/** Copying in a position from another app or a paper card. What is entered stays until it is used. */

/** @import { CardSketch, Sketch } from "../game/sketch.js" */
/** @import { App } from "../page/app.js" */
/** @import { Loaded } from "../page/library.js" */

import { YahtzeeError } from "../engine/errors.js";
import { MOST_SEATS } from "../game/game.js";
import { EMPTY_CARD } from "../game/sketch.js";
import { find, h } from "../page/dom.js";
import { errorWords, t } from "../page/language.js";
import {
  actions,
  button,
  choice,
  dropDown,
  gameOptions,
  listField,
  seatTabs,
} from "../parts/controls.js";
import { dock, nextButton, smallDice } from "../parts/dock.js";
import { aimOptions, targetField } from "../parts/setup.js";
import { startCard } from "../parts/start-card.js";
import { score } from "../parts/words.js";
import { sessionFrom, usualName } from "./advise.js";

const MOST_ROLL_BUTTONS = 5;
/** @type {Record<string, string>} Where the problems are mended that are not in a card's numbers. */
const FIELDS_OF = {
  "refusal.target": ".top",
  "refusal.outOfStep": ".card",
  "refusal.rollOfPosition": ".side",
};

/**
 * @param {App} app
 * @param {Sketch} [linked] By default, what was being entered.
 */
export async function openPosition(app, linked) {
  const { library, shelf } = app;
  if (!linked) await library.update();
  const sketch = linked ?? shelf.recall("position", isSound) ?? blank(shelf.list()[0]?.game?.rules);
  const rules = library.offered(sketch.rules) ? sketch.rules : library.editions[0].key;
  return new PositionScreen(app, await library.load(rules), { ...sketch, rules });
}

/** @returns {Sketch} */
function blank(rules = "") {
  return { rules, aim: "mean", cards: [EMPTY_CARD], dice: [], roll: 1 };
}

/** @param {Sketch} sketch */
function isSound({ cards, dice, roll, aim }) {
  const hasParts = cards.every(({ boxes, counters, bonuses }) => boxes && counters && bonuses);
  return cards.length > 0 && hasParts && [...dice, roll].every(Number.isInteger) && Boolean(aim);
}

class PositionScreen {
  tab = "#/advise";
  #app;
  #loaded;
  #sketch;
  /** Whose card is being copied. */
  #shown = 0;

  /**
   * @param {App} app
   * @param {Loaded} loaded
   * @param {Sketch} sketch
   */
  constructor(app, loaded, sketch) {
    this.#app = app;
    this.#loaded = loaded;
    this.#sketch = sketch;
  }

  title() {
    return t("tab.advise");
  }

  view() {
    const { rules } = this.#loaded.table;
    const { cards } = this.#sketch;
    const card = startCard(rules, cards[this.#shown], (edited) => this.#editCard(edited));
    // With its key, a field that has the focus cannot keep another card's number.
    const paper = { "data-key": `${this.#sketch.rules} ${this.#shown} ${cards.length}` };
    const clear = () => this.#change(blank(this.#sketch.rules), 0);
    return h(
      "div.table",
      { "data-screen": "position" },
      h("div.top.stack", null, h("h1.unseen", null, t("position.title")), this.#settings()),
      this.#dock(),
      h("section.panel.paper", paper, card),
      h(
        "section.side.panel",
        null,
        this.#rollField(),
        actions(this.#removeButton(), button("clear", t("position.clear"), clear)),
      ),
    );
  }

  #dock() {
    const problem = this.#problem();
    if (problem) {
      return dock({
        title: t("position.notYet"),
        detail: h("span", { "data-problem": problem.key }, errorWords(problem)),
        actions: button("show-problem", t("position.show"), () => this.#show(problem)),
      });
    }
    const begin = () => this.#app.attempt(() => this.#begin());
    const next = nextButton(t("position.go"), begin, "begin");
    return dock({ title: t("position.title"), detail: t("position.hint"), actions: next });
  }

  /**
   * Go to where a problem can be mended. It names a player, or numbers a rival, if it is theirs.
   * @param {YahtzeeError} problem
   */
  #show({ key, values }) {
    const seats = [...this.#sketch.cards.keys()];
    const seat = seats.find((each) => usualName(each) === values.name || each === values.number);
    this.#shown = seat ?? this.#shown;
    this.#app.refresh();
    find(FIELDS_OF[key] ?? ".start-card .fields").scrollIntoView({ block: "center" });
  }

  /** The game and the aim, and then the target or the rivals. */
  #settings() {
    const { aim, rules, target } = this.#sketch;
    const switchGame = (/** @type {string} */ key) =>
      this.#app.attempt(async () => {
        this.#loaded = await this.#app.library.load(key);
        this.#change({ rules: key });
      });
    const games = dropDown(gameOptions(this.#app.library, rules, switchGame));
    const aims = dropDown(aimOptions(aim, true, (chosen) => this.#change({ aim: chosen })));
    return [
      h("div.lists", null, games, aims),
      aim === "target" && targetField(target, (value) => this.#change({ target: value })),
      aim === "win" && this.#rivals(),
    ];
  }

  #rivals() {
    const { cards } = this.#sketch;
    const seats = cards.map(({ total }, seat) => ({
      name: usualName(seat),
      detail: total === undefined ? "" : score(total),
    }));
    const show = (/** @type {number} */ seat) => this.#app.attempt(() => (this.#shown = seat));
    const add = {
      "data-do": "add-rival",
      "aria-label": t("position.addRival"),
      onclick: () => this.#addRival(),
    };
    return h(
      "div.rivals",
      null,
      seatTabs(seats, this.#shown, show),
      cards.length < MOST_SEATS && h("button.menu", add, "+"),
    );
  }

  /** It removes the rival whose card is shown, unless that is the only one. */
  #removeButton() {
    const { cards } = this.#sketch;
    if (!this.#shown || cards.length < 3) return undefined;
    const remove = () =>
      this.#change({ cards: cards.filter((_, seat) => seat !== this.#shown) }, 0);
    return button("remove-rival", t("position.remove", { name: usualName(this.#shown) }), remove);
  }

  #rollField() {
    const { dice, roll } = this.#sketch;
    const count = Math.max(roll, this.#loaded.table.rules.layerOfRoll.length);
    const rolls = {
      hook: "roll",
      label: t("position.roll"),
      options: Array.from(
        { length: count },
        (_, n) => /** @type {[number, string]} */ ([n + 1, String(n + 1)]),
      ),
      chosen: roll,
      onChoose: (/** @type {number} */ number) => this.#change({ roll: number }),
    };
    const field = count > MOST_ROLL_BUTTONS ? listField(rolls) : choice(rolls);
    return h("div.stack", null, field, dice.length > 0 && h("p", null, smallDice(dice)));
  }

  #problem() {
    try {
      sessionFrom(this.#app, this.#loaded, this.#sketch);
      return undefined;
    } catch (error) {
      if (error instanceof YahtzeeError) return error;
      throw error;
    }
  }

  async #begin() {
    const loaded = await this.#app.library.loadToBegin(this.#sketch.rules);
    const session = sessionFrom(this.#app, loaded, this.#sketch);
    session.keep();
    this.#app.shelf.remember("position", null);
    location.hash = `#/game/${session.game.id}`;
  }

  #addRival() {
    const { cards } = this.#sketch;
    this.#change({ cards: [...cards, EMPTY_CARD] }, cards.length);
  }

  /** @param {CardSketch} edited */
  #editCard(edited) {
    const cards = this.#sketch.cards.map((card, seat) => (seat === this.#shown ? edited : card));
    this.#change({ cards });
  }

  /** @param {Partial<Sketch>} changes */
  #change(changes, shown = this.#shown) {
    this.#sketch = { ...this.#sketch, ...changes };
    const { aim, cards } = this.#sketch;
    if (aim === "win" && cards.length === 1) this.#sketch.cards = [...cards, EMPTY_CARD];
    this.#app.shelf.remember("position", { ...this.#sketch, changed: Date.now() });
    // A reload must bring back what has been entered, and not the link that it began with.
    history.replaceState(history.state, "", "#/advise/new");
    const isOtherCard = shown !== this.#shown;
    this.#shown = aim === "win" ? shown : 0;
    this.#app.refresh();
    if (isOtherCard) scrollTo(0, 0);
  }
}
