/** Why a move is best: it beside another, all the moves with their cost, and the card's worth. */

/** @import { Adviser, Option } from "../engine/adviser.js" */
/** @import { Move } from "../game/turns.js" */
/** @import { Worths } from "../game/worths.js" */
/** @import { Counsel } from "../page/counsellor.js" */
/** @import { Decision } from "./decision.js" */

import { Reasons } from "../game/reasons.js";
import { placesOf } from "../game/turns.js";
import { afterPaint, h } from "../page/dom.js";
import { errorWords, local, rich, t } from "../page/language.js";
import { comparisonView } from "./comparison.js";
import { disclosure } from "./controls.js";
import { smallDice } from "./dock.js";
import { amountWords, heading, mean, moveWords, titleOf, valueWords } from "./words.js";

const LISTED_MOVES = 5;

/**
 * By turn: the move that was last tapped in the list, and the roll and marked dice of that time.
 * @type {WeakMap<Adviser, { move: Move, when: string }>}
 */
const asked = new WeakMap();

/** The button that brings the reasons into view. */
export function whyButton() {
  return h("button.why", { "data-do": "why", onclick: showReasons }, t("reasons.why"));
}

function showReasons() {
  const panel = document.getElementById("reasons");
  panel?.focus({ preventScroll: true });
  panel?.scrollIntoView();
}

/**
 * The reasons take as long to draw as the advice, so they follow it by a frame.
 * @param {Decision} decision
 * @param {Option} [made] A move to list wherever it ranks, and to set beside the best one.
 */
export function reasons(decision, made) {
  const panel = { id: "reasons", tabindex: -1, "aria-label": t("reasons.name") };
  return afterPaint("section.panel.reasons", panel, () => explanation(decision, made));
}

/**
 * @param {Decision} decision
 * @param {Option} [made]
 */
function explanation(decision, made) {
  const { counsel, options, rules, dice, roll } = decision;
  const [best, next] = options;
  const candidates = [askedMove(decision), made, decision.chosen, next];
  const other = candidates.find((each) => each && each !== best);
  const facts = new Reasons(counsel, dice, roll);
  const listed = options.filter(
    (each, rank) => rank < LISTED_MOVES || each === other || each === made,
  );
  const others = options.filter((each) => !listed.includes(each));
  const caveat = counsel.caveat && errorWords(counsel.caveat);
  const notes = [...basis(counsel, options), caveat, local(rules.note)];
  return [
    comparisonView(counsel, facts.compare(best, other)),
    next && h("p.hint", null, t("reasons.tapMove")),
    moveTable(decision, listed, other, made),
    others.length > 0 &&
      disclosure("more-moves", t("reasons.more", { count: others.length }), () =>
        moveTable(decision, others, other, made),
      ),
    disclosure("box-values", t("reasons.boxValues"), () => cardView(facts.card)),
    h("p.hint", null, notes.filter(Boolean).join(" ")),
  ];
}

/**
 * The move that was tapped in the list, unless the dice or their marks have changed since.
 * @param {Decision} decision
 */
function askedMove(decision) {
  const tapped = asked.get(decision.counsel.adviser);
  if (tapped?.when !== momentOf(decision, decision.marked)) return undefined;
  return decision.option(tapped.move);
}

/**
 * @param {Decision} decision
 * @param {number[]} marked
 */
function momentOf({ roll, dice }, marked) {
  return JSON.stringify([roll, dice, marked]);
}

/**
 * Set a move beside the best one. The dice of a hold are marked too, ready to be kept.
 * @param {Decision} decision
 * @param {Option} move
 * @param {Option} [made]
 */
function ask(decision, move, made) {
  const marked = move.dice ? placesOf(move.dice, decision.dice) : decision.marked;
  asked.set(decision.counsel.adviser, { move, when: momentOf(decision, marked) });
  if (move.dice) decision.mark(move);
  else reasons(decision, made); // Nothing else changes, and this fills the panel anew.
  showReasons();
}

/**
 * What each open box is still worth, and one more point in a section.
 * @param {Worths} worths
 */
function cardView(worths) {
  const { rules } = worths;
  const ranked = worths.boxValues().sort((a, b) => b.value - a.value);
  const rows = ranked.map(({ box, value }) =>
    h(
      "tr",
      null,
      h("th", { scope: "row" }, local(rules.boxes[box].title)),
      h("td", null, mean(value)),
    ),
  );
  const telling = worths.pointValues().filter(({ value }) => Math.abs(value) >= 0.005);
  const points = telling.map(({ name, value }) => {
    const amount = amountWords(rules, Math.abs(value), false);
    return h("p", null, t("reasons.pointValue", { name: titleOf(rules, name), amount }));
  });
  return h(
    "div",
    null,
    h("p", null, t(rules.sign < 0 ? "reasons.boxesAdd" : "reasons.boxesWorth")),
    h("table.parts", null, h("tbody", null, rows)),
    points,
  );
}

/**
 * @param {Counsel} counsel
 * @param {Option[]} options
 */
function basis({ aim, exact, error = 0, measuredIn }, options) {
  if (!aim) return [t("reasons.means")];
  const isTied = options.length > 1 && !options[1].loss;
  return [
    exact ? t("reasons.exact") : estimateWords(error, measuredIn),
    isTied && t("reasons.tie"),
  ];
}

/**
 * @param {number} error
 * @param {string} [game] In which it was measured, if that is another one.
 */
function estimateWords(error, game) {
  const count = Math.max(Math.round(1000 * error) / 10, 0.1);
  if (!game) return t("reasons.estimate", { count });
  return t("reasons.estimateElsewhere", { count, game: heading(game) });
}

/**
 * @param {Decision} decision
 * @param {Option[]} options
 * @param {Option} [compared] The one that is set beside the best.
 * @param {Option} [made]
 */
function moveTable(decision, options, compared, made) {
  const { counsel, rules } = decision;
  const rows = options.map((option) => {
    const words = option.dice?.length
      ? rich("move.keep", { dice: smallDice(option.dice) })
      : moveWords(rules, option);
    const hook = option.dice ? `keep-${option.dice.join("")}` : `why-${option.box}`;
    const onclick = () => ask(decision, option, made);
    const name = h("button.quiet", { "data-do": hook, onclick }, words);
    const loss = option.loss ? mean(option.loss * (counsel.aim ? 100 : 1)) : t("reasons.best");
    return h(
      "tr",
      { class: option === compared && "chosen" },
      h("th", { scope: "row" }, name, option === made && h("span.tag", null, t("reasons.yours"))),
      h("td", null, valueWords(counsel, option.value)),
      h("td", null, loss),
    );
  });
  const head = ["move", counsel.aim ? "chance" : "average", "cost"].map((name) =>
    h("th", { scope: "col" }, t(`reasons.${name}`)),
  );
  return h("table.moves", null, h("thead", null, h("tr", null, head)), h("tbody", null, rows));
}
