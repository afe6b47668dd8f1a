/** The best move beside another, in words: the difference that decides, and what each leads to. */

/** @import { Option } from "../engine/adviser.js" */
/** @import { Rules } from "../engine/rules.js" */
/** @import { Part } from "../game/differences.js" */
/** @import { Ending } from "../game/prospects.js" */
/** @import { Comparison, Prospect } from "../game/reasons.js" */
/** @import { Counsel } from "../page/counsellor.js" */

import { sum } from "../game/differences.js";
import { h } from "../page/dom.js";
import { list, local, numeral, t } from "../page/language.js";
import { shareBar } from "./chart.js";
import { amountWords, mean, moveWords, percent, score, signed, titleOf } from "./words.js";

const LISTED_PARTS = 5;
const LISTED_ENDINGS = 4;
/** A part is shown with two decimals, so one below this says nothing. */
const LEAST_SHOWN = 0.005;

/**
 * @typedef {object} Pair
 * @property {Rules} rules
 * @property {string} best The move's name.
 * @property {string} other
 */

/**
 * @param {Counsel} counsel
 * @param {Comparison} comparison
 */
export function comparisonView(counsel, comparison) {
  const { rules } = counsel.adviser;
  const best = moveName(rules, comparison.best.option);
  if (!comparison.other) {
    return [h("h2", null, t("compared.only", { best })), prospectView(counsel, comparison.best)];
  }
  const pair = { rules, best, other: moveName(rules, comparison.other.option) };
  return [
    h("h2", null, t("compared.heading", pair)),
    ...weighing(counsel, comparison, comparison.other.option, pair),
    prospectView(counsel, comparison.best),
    prospectView(counsel, comparison.other),
  ];
}

/**
 * @param {Counsel} counsel
 * @param {Comparison} comparison
 * @param {Option} other
 * @param {Pair} pair
 */
function weighing({ aim }, { best, parts, meanParts = [] }, other, pair) {
  const meanGain = sum(meanParts.map(({ size }) => size));
  if (!other.loss) {
    if (meanGain < LEAST_SHOWN) return [h("p", null, t("compared.equal"))];
    return [h("p", null, t("compared.sameChance")), ...account(pair, meanParts, false)];
  }
  if (!aim) return account(pair, parts, false);

  const chances = { ours: percent(best.option.value), theirs: percent(other.value) };
  const aimKey = "target" in aim ? "compared.target" : "compared.win";
  const standing = [t(aimKey, { ...pair, ...chances, ...aim })];
  if (Math.abs(meanGain) >= LEAST_SHOWN) {
    const amount = amountWords(pair.rules, Math.abs(meanGain), false, precise);
    standing.push(
      t(meanGain < 0 ? "compared.worseMean" : "compared.betterMean", { ...pair, amount }),
    );
  }
  const outcome = h("p", null, standing.join(" "));
  if (!(best.option.box && other.box)) return [...account(pair, parts, true), outcome];
  // Two boxes have no endings to compare, so the card tells what the better one has for it.
  const [edge] = meanParts;
  return [edge?.size >= LEAST_SHOWN && lead(pair, edge, false), outcome];
}

/**
 * The part that decides, and a table of all the parts with their sum.
 * @param {Pair} pair
 * @param {Part[]} parts
 * @param {boolean} isChance
 */
function account(pair, parts, isChance) {
  const factor = isChance ? 100 : 1;
  const whole = factor * sum(parts.map(({ size }) => size));
  if (whole < LEAST_SHOWN) return [h("p", null, t("compared.nearlyEqual"))];
  const rows = parts.map((part) => ({
    name: partName(pair.rules, part),
    size: factor * part.size,
  }));
  rows.sort((a, b) => Math.abs(b.size) - Math.abs(a.size));
  const rest = rows.length > LISTED_PARTS ? rows.splice(LISTED_PARTS - 1) : [];
  rows.sort((a, b) => b.size - a.size);
  rows.push({ name: t("compared.rest"), size: sum(rest.map(({ size }) => size)) });
  const shown = rows.filter(({ size }) => Math.abs(size) >= LEAST_SHOWN);
  const row = (/** @type {{ name: string, size: number }} */ { name, size }) =>
    h("tr", null, h("th", { scope: "row" }, name), h("td", null, signed(size, precise)));
  const table = h(
    "table.parts",
    null,
    h("tbody", null, shown.map(row)),
    h("tfoot", null, row({ name: t("compared.inAll", pair), size: whole })),
  );
  return [lead(pair, parts[0], isChance), shown.length > 1 && table];
}

/**
 * @param {Pair} pair
 * @param {Part} part
 * @param {boolean} isChance
 */
function lead(pair, { kind, size, name = "", trade }, isChance) {
  const { rules } = pair;
  const amount = amountWords(rules, size, isChance, precise);
  const subject = titleOf(rules, trade?.box ?? name);
  const sentences = [t(`compared.lead.${kind}`, { ...pair, name: subject, amount })];
  if (trade && trade.margin >= 0.05) {
    const values = { box: subject, instead: titleOf(rules, trade.instead) };
    const key = rules.sign < 0 ? "compared.costsMore" : "compared.worthMore";
    sentences.push(t(key, { ...values, margin: mean(trade.margin) }));
  }
  if (trade && Math.abs(trade.bestFills - trade.otherFills) < 1 - 1e-9) {
    const chances = { ours: percent(trade.bestFills, 0), theirs: percent(trade.otherFills, 0) };
    sentences.push(t("compared.fills", { ...pair, ...chances, box: subject }));
  }
  return h("p", null, sentences.join(" "));
}

/**
 * @param {Rules} rules
 * @param {Part} part
 */
function partName(rules, { kind, name = "", trade }) {
  return t(`compared.part.${kind}`, { name: titleOf(rules, trade?.box ?? name) });
}

/**
 * A move's words, in which a line does not break between dice.
 * @param {Rules} rules
 * @param {Option} option
 */
function moveName(rules, option) {
  return moveWords(rules, option).replace(/(\d) (?=\d)/g, "$1\u00a0");
}

/** @param {number} number */
function precise(number) {
  return numeral(number, { minimumFractionDigits: 2 });
}

/**
 * What a move is going for, what it pays in this turn, and what it leaves.
 * @param {Counsel} counsel
 * @param {Prospect} prospect
 */
function prospectView(counsel, prospect) {
  const { rules } = counsel.adviser;
  const { option, goals, fallbacks } = prospect;
  const move = moveName(rules, option);
  const goal = list(
    goals.map(({ box }) => endingName(rules, box)),
    { type: "disjunction" },
  );
  const lines = [...goals, ...fallbacks]
    .slice(0, LISTED_ENDINGS)
    .map((each) => endingLine(rules, each, goals.includes(each)));
  return h(
    "div.prospect",
    null,
    h("h3", null, goal ? t("compared.goesFor", { move, goal }) : move),
    option.dice && h("ul.chances", null, lines),
    h("p", null, paySentences(counsel, prospect).join(" ")),
  );
}

/**
 * @param {Counsel} counsel
 * @param {Prospect} prospect
 */
function paySentences({ aim, adviser }, { option, now, inBonuses, later, ifReached, ifMissed }) {
  const sentences = [];
  if (ifReached !== undefined && ifMissed !== undefined) {
    sentences.push(
      t("compared.ifReached", { reached: percent(ifReached), missed: percent(ifMissed) }),
    );
  }
  const show = option.box ? score : mean;
  const hasBonuses = Math.abs(inBonuses) >= 0.05;
  const ofBox = hasBonuses ? "compared.paysWithBonuses" : "compared.pays";
  const ofHold = hasBonuses ? "compared.averagesWithBonuses" : "compared.averages";
  sentences.push(t(option.box ? ofBox : ofHold, { paid: show(now), bonuses: show(inBonuses) }));
  if (Math.abs(later) < 1e-9) return sentences;
  let key = "compared.later";
  let need;
  if (aim && "target" in aim && option.box) {
    need = aim.target - adviser.position.total - now;
    if (adviser.rules.sign < 0) key = "compared.laterAtMost";
    else if (need > 0) key = "compared.laterAtLeast";
  }
  sentences.push(t(key, { later: mean(later), need }));
  return sentences;
}

/**
 * @param {Rules} rules
 * @param {Ending} ending
 * @param {boolean} isGoal
 */
function endingLine(rules, { box, fewest, most, points, chance }, isGoal) {
  const varied = isGoal ? "reasons.range" : "reasons.about";
  const values = { fewest, most, points: Math.round(points) };
  const detail = box && h("small", null, " ", t(fewest < most ? varied : "reasons.for", values));
  return h(
    "li",
    { class: isGoal && "goal" },
    h("span", null, endingName(rules, box), detail),
    shareBar(chance),
    h("b", null, percent(chance, 0)),
  );
}

/**
 * @param {Rules} rules
 * @param {string | null} id
 */
function endingName(rules, id) {
  const box = rules.boxes.find((each) => each.id === id);
  return box ? local(box.title) : t("reasons.zero");
}
