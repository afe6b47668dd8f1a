/** One position after another, with a record of how each kind has gone. */

/** @import { Results } from "../game/practice.js" */
/** @import { App, Opener } from "../page/app.js" */
/** @import { Child } from "../page/dom.js" */

import { YahtzeeError } from "../engine/errors.js";
import { deal, KINDS, withAnswer } from "../game/practice.js";
import { h } from "../page/dom.js";
import { local, t } from "../page/language.js";
import { gameField } from "../parts/controls.js";
import { nextButton } from "../parts/dock.js";
import { Quiz } from "../parts/quiz.js";

/** The name under which the game that was last practised is remembered. */
const LAST_GAME = "practised";

/**
 * @typedef {object} Progress
 * @property {number} seed That of the next exercise, which a reload deals again.
 * @property {Results} results
 */

/** @type {Opener} */
export async function openPractice(app, _, query) {
  const loaded = await app.library.load(query.get("rules") ?? usualGame(app));
  app.shelf.remember(LAST_GAME, loaded.key);
  const name = `practice ${loaded.key}`;
  const fresh = { seed: crypto.getRandomValues(new Uint32Array(1))[0], results: {} };
  /** @returns {Progress} */
  const progress = () => app.shelf.recall(name, isSound) ?? fresh;

  const next = () => {
    const { seed, results } = progress();
    const exercise = deal(loaded.table, seed, results);
    if (!exercise) throw new YahtzeeError("practice.tooFew", { game: local(loaded.title) });
    const { card, dice, roll, kind } = exercise;
    const remember = (/** @type {boolean} */ isRight) =>
      app.shelf.remember(name, {
        seed: seed + 2,
        results: withAnswer(progress().results, kind, isRight),
      });
    const players = [{ name: t("quiz.points"), card }];
    const counsel = app.counsellor.counsel(loaded, card.position);
    return { kind, quiz: new Quiz(app, { players, seat: 0, dice, roll, counsel }, remember) };
  };
  let current = next();
  const goOn = () => {
    app.attempt(() => (current = next()));
    scrollTo(0, 0);
  };
  const choose = (/** @type {string} */ key) => (location.hash = `#/practise?rules=${key}`);

  const view = () => {
    const { kind, quiz } = current;
    const { results } = progress();
    const title = t(quiz.isAnswered ? `practice.kind.${kind}` : "practice.question");
    const top = h("div.top", null, h("h1", null, title), tally(results));
    const onward = nextButton(t("practice.next"), goOn, "next-position");
    return quiz.view(top, onward, record(results, gameField(app.library, loaded.key, choose)));
  };
  const onKey = (/** @type {string} */ key) => current.quiz.press(key);
  return { title: () => t("practice.title"), tab: "#/practise", view, onKey };
}

/**
 * The game that was last practised, while the site offers it, or else its first.
 * @param {App} app
 */
function usualGame({ shelf, library: { editions } }) {
  const isOffered = (/** @type {string} */ key) => editions.some((each) => each.key === key);
  return shelf.recall(LAST_GAME, isOffered) ?? editions[0].key;
}

/** @param {Progress} progress */
function isSound({ seed, results }) {
  const counts = Object.values(results).flatMap(({ right, wrong, owed }) => [right, wrong, owed]);
  return [seed, ...counts].every((number) => Number.isInteger(number) && number >= 0);
}

/** @param {Results} results */
function tally(results) {
  const right = Object.values(results).reduce((sum, each) => sum + each.right, 0);
  const wrong = Object.values(results).reduce((sum, each) => sum + each.wrong, 0);
  const count = right + wrong;
  return count > 0 && h("span.tag", null, t("practice.tally", { right, count }));
}

/**
 * @param {Results} results
 * @param {Child} games
 */
function record(results, games) {
  const lines = KINDS.flatMap((kind) => {
    const { right = 0, wrong = 0, owed = 0 } = results[kind] ?? {};
    const count = right + wrong;
    if (!count) return [];
    const again = owed > 0 && h("span.tag", null, t("practice.comesBack"));
    const title = h("dt", null, t(`practice.kind.${kind}`), again);
    return h("div", null, title, h("dd", null, t("practice.share", { right, count })));
  });
  return h(
    "section.panel",
    null,
    h("h2", null, t("practice.record")),
    lines.length > 0 && h("dl.ledger", null, lines),
    h("p.hint", null, t("practice.hint")),
    games,
  );
}
