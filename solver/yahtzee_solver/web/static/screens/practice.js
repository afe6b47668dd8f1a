/** One position after another, with a record of how each kind has gone. */

/** @import { Kind, Results } from "../game/practice.js" */
/** @import { Opener } from "../page/app.js" */

import { YahtzeeError } from "../engine/errors.js";
import { deal, KINDS, withAnswer } from "../game/practice.js";
import { h } from "../page/dom.js";
import { gameField } from "../parts/controls.js";
import { nextButton } from "../parts/dock.js";
import { Quiz } from "../parts/quiz.js";

/**
 * @typedef {object} Progress
 * @property {number} seed That of the next exercise, which a reload deals again.
 * @property {Results} results
 */

/** @type {Opener} */
export async function openPractice(app, _, query) {
  const loaded = await app.library.load(query.get("rules") ?? app.library.editions[0].key);
  const name = `practice ${loaded.key}`;
  const isSound = (/** @type {Progress} */ { seed, results }) =>
    [
      seed,
      ...Object.values(results).flatMap(({ right, wrong, owed }) => [right, wrong, owed]),
    ].every((number) => Number.isInteger(number) && number >= 0);
  const fresh = { seed: crypto.getRandomValues(new Uint32Array(1))[0], results: {} };
  /** @returns {Progress} */
  const progress = () => app.shelf.recall(name, isSound) ?? fresh;

  const next = () => {
    const { seed, results } = progress();
    const exercise = deal(loaded.table, seed, results);
    if (!exercise) throw new YahtzeeError(`${loaded.title} has too few clear choices to practise.`);
    const answer = (/** @type {boolean} */ isRight) =>
      app.shelf.remember(name, {
        seed: seed + 2,
        results: withAnswer(progress().results, exercise.kind, isRight),
      });
    return { kind: exercise.kind, quiz: new Quiz(app, loaded, exercise, answer) };
  };
  let { kind, quiz } = next();
  const goOn = () => {
    app.attempt(() => ({ kind, quiz } = next()));
    scrollTo(0, 0);
  };

  const view = () => {
    const { results } = progress();
    const all = Object.values(results);
    const [right, tried] = [
      all.reduce((sum, each) => sum + each.right, 0),
      all.reduce((sum, each) => sum + each.right + each.wrong, 0),
    ];
    const title = h("h1", null, quiz.isAnswered ? KINDS[kind] : "What is the best move?");
    const top = h(
      "div.top",
      null,
      title,
      tried > 0 && h("span.tag", null, `${right} of ${tried} right`),
    );
    const games = gameField(
      app.library,
      loaded.key,
      (key) => (location.hash = `#/practise?rules=${key}`),
    );
    return quiz.view(top, nextButton("Next position", goOn), record(results, games));
  };
  return { title: "Practise", tab: "#/practise", view, onKey: (key) => quiz.press(key) };
}

/**
 * @param {Results} results
 * @param {Element | false} games
 */
function record(results, games) {
  const lines = Object.entries(KINDS).map(([kind, title]) => {
    const { right = 0, wrong = 0, owed = 0 } = results[/** @type {Kind} */ (kind)] ?? {};
    const again = owed > 0 && h("span.tag", null, "comes back");
    return (
      right + wrong > 0 &&
      h("div", null, h("dt", null, title, again), h("dd", null, `${right} of ${right + wrong}`))
    );
  });
  return h(
    "section.panel",
    null,
    h("h2", null, "Your practice"),
    lines.some(Boolean) && h("dl.ledger", null, lines),
    h(
      "p.hint",
      null,
      "Positions come from games of best play. The kinds that you miss come up more often.",
    ),
    games,
  );
}
