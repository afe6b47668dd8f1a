/** Advice for any position, such as one from another app. The address holds the whole question. */

/** @import { Option } from "../engine/adviser.js" */
/** @import { Question, Sketch } from "../game/links.js" */
/** @import { App, Opener } from "../page/app.js" */
/** @import { Counsel } from "../page/counsellor.js" */
/** @import { Loaded } from "../page/library.js" */

import { findBox } from "../engine/cards.js";
import { YahtzeeError } from "../engine/errors.js";
import { positionOf, readLink, writeLink } from "../game/links.js";
import { sorted } from "../game/turns.js";
import { find, h } from "../page/dom.js";
import { linkToCopy, seatTabs } from "../parts/controls.js";
import { Decision } from "../parts/decision.js";
import { dock, keypad, tray, undoButton } from "../parts/dock.js";
import { reasons, whyButton } from "../parts/reasons.js";
import { boxCell, scoreCard } from "../parts/score-card.js";
import { outlookWords, score } from "../parts/words.js";
import { aimFields, cardFields, missingField, rollField } from "./advise-fields.js";

/** @type {Opener} */
export async function openAdvise(app, _, query) {
  const loaded = await app.library.load(query.get("rules") ?? app.library.editions[0].key);
  return new AdviseScreen(app, loaded, readLink(loaded.table.rules, query));
}

function showFields() {
  find(".fields").scrollIntoView({ block: "center" });
}

class AdviseScreen {
  title = "Advise";
  tab = "#/advise";
  #app;
  #loaded;
  #question;
  /** Whose card is being edited. */
  #shown = 0;
  /** @type {number[] | undefined} */
  #marked;

  /**
   * @param {App} app
   * @param {Loaded} loaded
   * @param {Question} question
   */
  constructor(app, loaded, question) {
    this.#app = app;
    this.#loaded = loaded;
    this.#question = question;
    this.rules = loaded.table.rules;
  }

  /** @param {string} key */
  onKey(key) {
    if (key === "Backspace") this.#change({ dice: this.#question.dice.slice(0, -1) });
    else if (this.rules.hands.labels.includes(Number(key))) this.#type(Number(key));
  }

  view() {
    const { rules } = this;
    const question = this.#question;
    const { counsel, decision, problem } = this.#answer();
    const columns = question.cards.map((card, seat) => ({
      name: seat ? `Rival ${seat}` : "You",
      detail: card.total === undefined ? "" : score(card.total),
      cell: (/** @type {number} */ box) => this.#cell(seat, box, seat ? undefined : decision),
    }));
    const change = (/** @type {Partial<Question>} */ changes) => this.#change(changes);
    const edit = (/** @type {Partial<Sketch>} */ changes) => this.#edit(this.#shown, changes);
    const show = (/** @type {number} */ seat) => this.#app.attempt(() => (this.#shown = seat));
    const fill = (/** @type {string} */ label, /** @type {number} */ filled) =>
      h("button.quiet", { onclick: () => edit({ filled }) }, label);
    const share = () =>
      this.#app.openSheet("A link to this position", () => linkToCopy(this.#link));
    return h(
      "div.table",
      null,
      h(
        "div.top",
        null,
        h("h1", null, "Tap the filled boxes"),
        fill("All", rules.fullCard),
        fill("None", 0),
        columns.length > 1 && seatTabs(columns, this.#shown, show),
      ),
      this.#dock(counsel, decision, problem),
      h(
        "div.sheet-of-paper",
        null,
        scoreCard(rules, columns, this.#shown),
        h(
          "div.panel.fields",
          null,
          this.#shown === 0 && rollField(rules, question, change),
          cardFields(rules, question.cards[this.#shown], edit),
        ),
      ),
      h(
        "div.side",
        null,
        decision?.best && reasons(decision),
        h(
          "section.panel",
          null,
          aimFields(this.#app.library, this.#loaded, question, change),
          h("div.actions", null, h("button", { onclick: share }, "Link to this position")),
        ),
      ),
    );
  }

  get #link() {
    return writeLink(this.rules, this.#loaded.key, this.#question);
  }

  /** @param {Partial<Question>} changes */
  #change(changes) {
    const before = this.#question.cards.length;
    this.#question = { ...this.#question, ...changes };
    const { length } = this.#question.cards;
    if (length !== before) this.#shown = length > before ? length - 1 : 0;
    this.#marked = undefined;
    history.replaceState(null, "", this.#link);
    this.#app.refresh();
  }

  /**
   * @param {number} seat
   * @param {Partial<Sketch>} changes
   */
  #edit(seat, changes) {
    this.#shown = seat;
    this.#change({
      cards: this.#question.cards.map((card, n) => (n === seat ? { ...card, ...changes } : card)),
    });
  }

  /** @param {number} number */
  #type(number) {
    const dice = [...this.#question.dice, number];
    const missing = this.rules.hands.number - dice.length;
    if (missing >= 0) this.#change({ dice: missing ? dice : sorted(dice) });
  }

  /**
   * Carry on to the next roll or the next turn, as the other app does.
   * @param {Option} move
   */
  #follow({ dice: kept, box }) {
    const { rules } = this;
    const { cards, dice, roll } = this.#question;
    if (kept) return this.#change({ dice: kept.map(Number), roll: roll + 1 });
    const before = positionOf(rules, cards[0]);
    const outcome = rules.finder(before, roll)(rules.hands.hand(dice), findBox(rules, box ?? ""));
    const { total, ...after } = rules.after(before, outcome);
    const card = {
      ...after,
      total: before.filled && cards[0].total === undefined ? undefined : total,
    };
    return this.#change({ cards: [card, ...cards.slice(1)], dice: [], roll: 1 });
  }

  /** @returns {{ counsel?: Counsel, decision?: Decision, problem?: string }} */
  #answer() {
    const { rules } = this;
    const { cards, dice, roll, target } = this.#question;
    const needsTotal = target !== undefined || cards.length > 1;
    const positions = cards.map((card) => positionOf(rules, card));
    const [position, ...opponents] = positions;
    try {
      if (rules.isOver(position)) throw new YahtzeeError("Tap the boxes that are still open.");
      cards.forEach((card, seat) => {
        const missing = missingField(rules, card, needsTotal);
        if (missing)
          throw new YahtzeeError(`Fill in “${missing}”${seat ? ` for rival ${seat}` : ""}.`);
        if (!rules.isOver(positions[seat])) this.#loaded.table.state(positions[seat]);
      });
      const aim = opponents.length ? { opponents } : target === undefined ? target : { target };
      const counsel = this.#app.counsellor.counsel(this.#loaded, position, aim);
      if (dice.length < rules.hands.number) return { counsel };
      const onMark = (/** @type {number[]} */ marked) =>
        this.#app.attempt(() => (this.#marked = marked));
      const setting = { counsel, dice, roll, isRevealed: true, marked: this.#marked, onMark };
      return {
        counsel,
        decision: new Decision({ ...setting, onMove: (move) => this.#follow(move) }),
      };
    } catch (error) {
      if (!(error instanceof YahtzeeError)) throw error;
      return { problem: error.message };
    }
  }

  /**
   * @param {number} seat
   * @param {number} box
   * @param {Decision} [decision]
   */
  #cell(seat, box, decision) {
    const { filled } = this.#question.cards[seat];
    const { title } = this.rules.boxes[box];
    const toggle = () => this.#edit(seat, { filled: filled ^ (1 << box) });
    if ((filled >> box) & 1) return boxCell(`${title}, filled`, "written struck", "✕", toggle);
    return decision?.cell(box, toggle) ?? boxCell(`${title}, open`, "blank", "", toggle);
  }

  /**
   * @param {Counsel} [counsel]
   * @param {Decision} [decision]
   * @param {string} [problem]
   */
  #dock(counsel, decision, problem) {
    const { rules } = this;
    const { dice } = this.#question;
    if (decision) {
      const clear = undoButton("Clear the dice", () => this.#change({ dice: [] }));
      const aside = decision.best && whyButton();
      return dock({
        ...decision.prompt(),
        aside,
        dice: decision.tray(),
        actions: [clear, decision.buttons()],
      });
    }
    const outlook =
      counsel &&
      !counsel.isPending &&
      `Before the turn: ${outlookWords(counsel, counsel.adviser.value)}`;
    const back = undoButton("Take back a die", dice.length > 0 && (() => this.onKey("Backspace")));
    return dock({
      ...{ title: problem ? "One more thing" : "Tap in your dice", detail: problem ?? outlook },
      aside: problem && h("button.why", { onclick: showFields }, "Show"),
      dice: tray(
        rules,
        dice.map((number) => ({ number })),
      ),
      actions: [back, keypad(rules, (number) => this.#type(number))],
    });
  }
}
