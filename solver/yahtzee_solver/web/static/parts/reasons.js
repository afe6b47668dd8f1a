/** Why a move is best: the alternatives with their cost, and what a hold is going for. */

/** @import { Option } from "../engine/adviser.js" */
/** @import { Counsel } from "../page/counsellor.js" */
/** @import { Decision } from "./decision.js" */

import { afterPaint, h } from "../page/dom.js";
import { errorWords, list, local, numeral, rich, t } from "../page/language.js";
import { shareBar } from "./chart.js";
import { disclosure } from "./controls.js";
import { smallDice } from "./dock.js";
import { mean, moveWords, outlookWords, percent, valueWords } from "./words.js";

const LISTED_MOVES = 5;
const LISTED_BOXES = 5;

/** The button that brings the reasons into view. */
export function whyButton() {
  const show = () => {
    const panel = document.getElementById("reasons");
    panel?.focus({ preventScroll: true });
    panel?.scrollIntoView();
  };
  return h("button.why", { "data-do": "why", onclick: show }, t("reasons.why"));
}

/**
 * The reasons take as long to draw as the advice, so they follow it by a frame.
 * @param {Decision} decision
 * @param {Option} [made] A move to list wherever it ranks.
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
  const { counsel, options, chosen, rules } = decision;
  const listed = options.filter(
    (each, rank) => rank < LISTED_MOVES || each === chosen || each === made,
  );
  const others = options.filter((each) => !listed.includes(each));
  const caveat = counsel.caveat && errorWords(counsel.caveat);
  const notes = [...basis(counsel, options), caveat, local(rules.note)];
  return [
    chosen.dice ? holdReasons(decision, chosen) : boxReasons(counsel, chosen),
    moveTable(decision, listed, made),
    others.length > 0 &&
      disclosure("more-moves", t("reasons.more", { count: others.length }), () =>
        moveTable(decision, others),
      ),
    h("p.hint", null, notes.filter(Boolean).join(" ")),
  ];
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
  const points = numeral(Math.max(100 * error, 0.1), { maximumFractionDigits: 1 });
  return t(game ? "reasons.estimateElsewhere" : "reasons.estimate", { error: points, game });
}

/**
 * @param {Counsel} counsel
 * @param {Option} option
 */
function boxReasons(counsel, option) {
  const { payoff = 0, value } = option;
  const move = moveWords(counsel.adviser.rules, option);
  const words = counsel.aim
    ? t("reasons.leavesChance", { move, outlook: outlookWords(counsel, value) })
    : t("reasons.leavesMean", { move, worth: mean(value - payoff) });
  return [h("h2", null, t("reasons.taking", { paid: payoff })), h("p", null, words)];
}

/**
 * A hold is going for the boxes in which the turn can end better than the hold's own worth.
 * @param {Decision} decision
 * @param {Option} hold
 */
function holdReasons({ counsel: { adviser }, rules, roll }, hold) {
  const chances = adviser.endings(hold.dice ?? [], roll);
  const worth = chances.reduce((sum, chance, outcome) => sum + chance * adviser.worths[outcome], 0);
  const blank = (/** @type {string} */ title) => ({
    title,
    chance: 0,
    points: 0,
    hope: 0,
    scores: new Set(),
  });
  const [rows, zero] = [
    rules.boxes.map(({ title }) => blank(local(title))),
    blank(t("reasons.zero")),
  ];
  rules.outcomes.forEach(({ box, points }, outcome) => {
    const row = points ? rows[box] : zero;
    if (chances[outcome]) row.scores.add(points);
    row.chance += chances[outcome];
    row.points += chances[outcome] * points;
    row.hope += chances[outcome] * Math.max(0, adviser.worths[outcome] - worth);
  });
  const hopes = rows.filter(({ hope }) => hope > 1e-9).sort((a, b) => b.hope - a.hope);
  const goals = hopes.slice(0, 2).filter(({ hope }) => hope > hopes[0].hope / 5);
  const likely = [...rows, zero]
    .filter((row) => row.chance && !goals.includes(row))
    .sort((a, b) => b.chance - a.chance);
  const lines = [...goals, ...likely].slice(0, LISTED_BOXES).map((row) => {
    const usual = row.points / row.chance;
    const key = row.scores.size > 1 ? "reasons.about" : "reasons.for";
    const points = row !== zero && h("small", null, " ", t(key, { points: Math.round(usual) }));
    return h(
      "li",
      { class: goals.includes(row) && "goal" },
      h("span", null, row.title, points),
      shareBar(row.chance),
      h("b", null, percent(row.chance, 0)),
    );
  });
  const goal = list(
    goals.map(({ title }) => title),
    { type: "disjunction" },
  );
  return [
    h("h2", null, goal ? t("reasons.goingFor", { goal }) : t("reasons.rollingOn")),
    h("p", null, t("reasons.endsIn", { move: moveWords(rules, hold) })),
    h("ul.chances", null, lines),
  ];
}

/**
 * @param {Decision} decision
 * @param {Option[]} options
 * @param {Option} [made]
 */
function moveTable(decision, options, made) {
  const { counsel, rules, chosen } = decision;
  const rows = options.map((option) => {
    const words = option.dice?.length
      ? rich("move.keep", { dice: smallDice(option.dice) })
      : moveWords(rules, option);
    const name = option.dice
      ? h(
          "button.quiet",
          { "data-do": `keep-${option.dice.join("")}`, onclick: () => decision.mark(option) },
          words,
        )
      : words;
    const loss = option.loss ? mean(option.loss * (counsel.aim ? 100 : 1)) : t("reasons.best");
    return h(
      "tr",
      { class: option === chosen && "chosen" },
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
