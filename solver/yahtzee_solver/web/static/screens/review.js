/** After a game: luck against mistakes, its course, and its costliest moves to try again. */

/** @import { Rules } from "../engine/rules.js" */
/** @import { Game } from "../game/game.js" */
/** @import { Review, Step } from "../game/review.js" */
/** @import { App, Opener } from "../page/app.js" */
/** @import { Child } from "../page/dom.js" */

import { YahtzeeError } from "../engine/errors.js";
import { review } from "../game/review.js";
import { h } from "../page/dom.js";
import { errorWords, t } from "../page/language.js";
import { saveFile } from "../page/record-files.js";
import { Session } from "../page/session.js";
import { chanceChart, courseChart, shareBar } from "../parts/chart.js";
import { titleOrTabs } from "../parts/controls.js";
import { smallDice } from "../parts/dock.js";
import { Quiz } from "../parts/quiz.js";
import { lossWords, mean, moveWords, score, signed } from "../parts/words.js";

const LISTED_MISTAKES = 5;
const LISTED_ROLLS = 2;

/** @type {{ name: string, reviews: Review[] } | undefined} Try again needs the same review. */
let lastReviewed;

/** @type {Opener} */
export async function openReview(app, [id, first]) {
  const session = await Session.open(app, id);
  const { rules, game, standing } = session;
  const reviews = await reviewsOf(app, session);
  const seats = game.seats.map(({ name }, seat) => ({
    name,
    detail: score(standing.cards[seat].position.total),
  }));
  let shown = reviews[Number(first)] ? Number(first) : 0;
  const show = (/** @type {number} */ seat) => {
    shown = seat;
    history.replaceState(history.state, "", `#/review/${id}/${seat}`);
    app.refresh();
  };
  const save = { "data-do": "save-file", onclick: () => app.attempt(() => saveFile(app, game)) };
  const back = { "data-do": "back-to-card", href: `#/game/${id}` };
  const view = () =>
    h(
      "div.review",
      { "data-screen": "review" },
      h("div.top", null, titleOrTabs(t("review.title"), seats, shown, show)),
      summary(rules, game, reviews[shown], standing.isOver),
      chances(rules, game, reviews, shown),
      course(rules, reviews, shown),
      mistakes(rules, reviews[shown], `#/retry/${id}/${shown}`),
      luck(reviews[shown]),
      h(
        "div.actions",
        null,
        h("button", save, t("review.save")),
        h("a.button.primary", back, t("review.back")),
      ),
    );
  return { title: () => t("review.title"), tab: "#/", view };
}

/** @type {Opener} */
export async function openRetry(app, [id, seat, rank]) {
  const session = await Session.open(app, id);
  const { rules, game } = session;
  const own = (await reviewsOf(app, session))[Number(seat)];
  const steps = own?.mistakes.slice(0, LISTED_MISTAKES) ?? [];
  const step = steps[Number(rank)];
  if (!step) throw new YahtzeeError("review.noSuchMove");
  const { played, dice, roll, counsel, move } = step;
  const players = game.seats.map(({ name }, n) => ({ name, card: played.cards[n] }));
  const quiz = new Quiz(app, { players, seat: played.turn.seat, dice, roll, counsel });

  const view = () => {
    const back = { "data-do": "review", href: `#/review/${id}/${seat}` };
    const nextAddress = `#/retry/${id}/${seat}/${Number(rank) + 1}`;
    const next = { "data-do": "next-move", href: nextAddress, "data-next": true };
    const onward = steps[Number(rank) + 1]
      ? [h("a.button", back, t("review.title")), h("a.button.primary", next, t("review.next"))]
      : h("a.button.primary", back, t("review.title"));
    const heading = h(
      "div",
      null,
      h("h1", null, t("review.onceMore", { turn: played.number })),
      move && h("p.hint", null, t("review.inTheGame", { move: moveWords(rules, move) })),
    );
    return quiz.view(h("div.top", null, heading), onward);
  };
  return { title: () => t("review.tryAgain"), tab: "#/", view, onKey: (key) => quiz.press(key) };
}

/**
 * @param {App} app
 * @param {Session} session
 */
async function reviewsOf(app, { loaded, game, standing }) {
  const name = `${game.id} ${game.changed}`;
  if (lastReviewed?.name === name) return lastReviewed.reviews;
  const reviews = await review(loaded.table, game, standing, (position, aim) =>
    app.counsellor.solved(loaded, position, aim),
  );
  // What could not be had, such as chances while offline, is tried again the next time.
  const isWhole = reviews.every(({ steps }) => steps.every(({ counsel }) => !counsel.caveat));
  if (isWhole) lastReviewed = { name, reviews };
  return reviews;
}

/**
 * @param {Rules} rules
 * @param {Game} game
 * @param {Review} own
 * @param {boolean} isOver
 */
function summary(rules, game, own, isOver) {
  const moves = own.steps.filter(({ move }) => move).length;
  const right = moves - own.mistakes.length;
  const isForChance = own.chances.length > 0;
  const caveat = own.steps.find(({ counsel }) => counsel.caveat)?.counsel.caveat;
  const hints = [
    moves > 0 && t(isForChance ? `review.judged.${game.aim}` : "review.judged.mean", game),
    own.steps.some(({ counsel }) => !counsel.exact) && t("review.estimates"),
    caveat && t("review.someByMean", { cause: errorWords(caveat) }),
    own.unseen !== 0 && t("review.unseenHint"),
  ];
  return h(
    "section.panel",
    null,
    h("h2", null, moves ? headline(own) : t("review.luckAndMistakes")),
    ledger(rules, own, isOver),
    moves > 0 &&
      h("p.found", null, t("review.right", { right, count: moves }), shareBar(right / moves)),
    h("p.hint", null, hints.filter(Boolean).join(" ")),
  );
}

/**
 * The dice, and what the mistakes cost in the scale of the costliest one.
 * @param {Review} own
 */
function headline(own) {
  const dice = t(own.luck < 0 ? "review.unlucky" : "review.lucky");
  if (!own.mistakes.length) return t("review.flawless", { dice });
  const [{ counsel }] = own.mistakes;
  const alike = own.mistakes.filter((step) => Boolean(step.counsel.aim) === Boolean(counsel.aim));
  const lost = alike.reduce((sum, { verdict }) => sum + verdict.loss, 0);
  return t("review.flawed", { dice, loss: lossWords(counsel, lost) });
}

/**
 * @param {Rules} rules
 * @param {Review} own
 * @param {boolean} isOver
 */
function ledger({ sign }, own, isOver) {
  /** @type {(key: string, figure: string, look?: string) => Element} */
  const line = (key, figure, look) =>
    h("div", { class: look }, h("dt", null, t(key)), h("dd", null, figure));
  /** @type {(key: string, gain: number) => Element} */
  const change = (key, gain) =>
    line(key, gain ? signed(sign * gain) : score(0), gain < 0 ? "behind" : "ahead");
  const movesKey = own.chances.length ? "review.moves" : "review.mistakes";
  return h(
    "dl.ledger",
    null,
    line("review.expected", mean(own.expected)),
    own.steps.length > 0 && [change("review.luck", own.luck), change(movesKey, -own.meanLoss)],
    own.unseen !== 0 && change("review.unseen", own.unseen),
    isOver
      ? line("review.score", score(own.score), "total")
      : line("review.headingFor", mean(own.score), "total"),
  );
}

/**
 * @param {Rules} rules
 * @param {Game} game
 * @param {Review[]} reviews
 * @param {number} shown
 */
function chances(rules, game, reviews, shown) {
  if (!reviews[shown].chances.length) return undefined;
  const title = t(`review.chance.${game.aim}`, game);
  return chartPanel(title, chanceChart(reviews, shown, rules.boxes.length), reviews);
}

/**
 * @param {Rules} rules
 * @param {Review[]} reviews
 * @param {number} shown
 */
function course(rules, reviews, shown) {
  return chartPanel(t("review.course"), courseChart(reviews, shown, rules.boxes.length), reviews);
}

/**
 * @param {string} title
 * @param {Element} chart
 * @param {Review[]} reviews
 */
function chartPanel(title, chart, reviews) {
  const legend = t(reviews.length > 1 ? "review.legendWithOthers" : "review.legend");
  return h("section.panel", null, h("h2", null, title), chart, h("p.hint", null, legend));
}

/**
 * @param {Rules} rules
 * @param {Review} own
 * @param {string} address
 */
function mistakes(rules, own, address) {
  if (!own.steps.length) return undefined;
  const items = own.mistakes.slice(0, LISTED_MISTAKES).map((step, rank) => {
    const cost = h("b.behind", null, `−${lossWords(step.counsel, step.verdict.loss)}`);
    const made = step.move && [moveWords(rules, step.move), h("br", null), cost];
    const again = {
      "data-do": `retry-${rank}`,
      href: `${address}/${rank}`,
      "aria-label": t("review.tryAgainAt", { turn: step.played.number, roll: step.roll }),
    };
    return moment(step, made, h("a.button", again, t("review.tryAgain")));
  });
  const list = items.length ? h("ul.moments", null, items) : h("p", null, t("review.noMistakes"));
  return h("section.panel", null, h("h2", null, t("review.costliest")), list);
}

/** @param {Review} own */
function luck({ steps }) {
  const ranked = [...steps].sort((a, b) => b.luck - a.luck);
  const extremes = [
    ...ranked.filter((step) => step.luck > 0).slice(0, LISTED_ROLLS),
    ...ranked.filter((step) => step.luck < 0).slice(-LISTED_ROLLS),
  ];
  if (!extremes.length) return undefined;
  const items = extremes.map((step) =>
    moment(step, "", h("b", { class: step.luck < 0 ? "behind" : "ahead" }, signed(step.luck))),
  );
  return h("section.panel", null, h("h2", null, t("review.rolls")), h("ul.moments", null, items));
}

/**
 * @param {Step} step
 * @param {Child} words
 * @param {Element} aside
 */
function moment({ played, roll, dice }, words, aside) {
  const when = h("small", null, t("review.when", { turn: played.number, roll }));
  const what = h("div", null, smallDice(dice), " ", when, words && h("p", null, words));
  return h("li", null, what, aside);
}
