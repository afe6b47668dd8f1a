/** After a game: luck against mistakes, its course, and its costliest moves to try again. */

/** @import { Rules } from "../engine/rules.js" */
/** @import { Review, Step } from "../game/review.js" */
/** @import { Opener } from "../page/app.js" */

import { YahtzeeError } from "../engine/errors.js";
import { costlyLoss, review } from "../game/review.js";
import { h } from "../page/dom.js";
import { saveFile } from "../page/record-files.js";
import { Session } from "../page/session.js";
import { courseChart } from "../parts/chart.js";
import { titleOrTabs } from "../parts/controls.js";
import { smallDice } from "../parts/dock.js";
import { Quiz } from "../parts/quiz.js";
import { mean, moveWords, score, signed } from "../parts/words.js";

const LISTED = 5;

/** @type {Opener} */
export async function openReview(app, [id, first]) {
  const { loaded, rules, game, standing } = await Session.open(app, id);
  const reviews = game.seats.map((_, seat) => review(loaded.table, standing, seat));
  const seats = game.seats.map(({ name }, seat) => ({
    name,
    detail: score(standing.cards[seat].position.total),
  }));
  let shown = reviews[Number(first)] ? Number(first) : 0;
  const view = () => {
    const own = reviews[shown];
    const costly = costlyLoss(loaded.table);
    const legend = `The expected final score, turn by turn. Dots mark costly moves${seats.length > 1 ? ", and faint lines are the other players" : ""}.`;
    return h(
      "div.review",
      null,
      h(
        "div.top",
        null,
        titleOrTabs("Review", seats, shown, (seat) => app.attempt(() => (shown = seat))),
      ),
      ledger(rules, own, standing.isOver, game.aim !== "mean"),
      h(
        "section.panel",
        null,
        h("h2", null, "How it went"),
        courseChart(reviews, shown, rules.boxes.length, costly),
        h("p.hint", null, legend),
      ),
      mistakes(rules, own, `#/retry/${id}/${shown}`),
      luck(own),
      h(
        "div.actions",
        null,
        h("button", { onclick: () => app.attempt(() => saveFile(app, game)) }, "Save as a file"),
        h("a.button.primary", { href: `#/game/${id}` }, "Back to the card"),
      ),
    );
  };
  return { title: "Review", tab: "#/", view };
}

/** @type {Opener} */
export async function openRetry(app, [id, seat, rank]) {
  const { loaded, rules, game, standing } = await Session.open(app, id);
  const steps = game.seats[Number(seat)]
    ? costliest(review(loaded.table, standing, Number(seat)))
    : [];
  const step = steps[Number(rank)];
  if (!step) throw new YahtzeeError("This game has no such move to try again.");
  const quiz = new Quiz(app, loaded, step);
  const back = (tag = "a.button") => h(tag, { href: `#/review/${id}/${seat}` }, "Review");
  const next = () =>
    h(
      "a.button.primary",
      { href: `#/retry/${id}/${seat}/${Number(rank) + 1}`, "data-next": true },
      "Next",
    );
  const view = () => {
    const played = step.move && h("p.hint", null, `In the game: ${moveWords(rules, step.move)}`);
    const top = h(
      "div.top",
      null,
      h("div", null, h("h1", null, `Turn ${step.turn}, once more`), played),
    );
    return quiz.view(top, steps[Number(rank) + 1] ? [back(), next()] : back("a.button.primary"));
  };
  return { title: "Try again", tab: "#/", view, onKey: (key) => quiz.press(key) };
}

/** @param {Review} own */
function costliest({ steps }) {
  return steps
    .filter(({ loss }) => loss > 0)
    .sort((a, b) => b.loss - a.loss)
    .slice(0, LISTED);
}

/**
 * @param {Rules} rules
 * @param {Review} own
 * @param {boolean} isOver
 * @param {boolean} hadAim
 */
function ledger({ sign }, own, isOver, hadAim) {
  const line = (/** @type {string} */ name, /** @type {string} */ figure, look = "") =>
    h("div", { class: look }, h("dt", null, name), h("dd", null, figure));
  const change = (/** @type {string} */ name, /** @type {number} */ gain) =>
    line(name, gain ? signed(sign * gain) : "0", gain < 0 ? "behind" : "ahead");
  const verdict = [
    own.luck < 0 ? "Unlucky dice" : "Lucky dice",
    own.mistakes ? `mistakes cost ${mean(own.mistakes)}` : "perfect play",
  ];
  return h(
    "section.panel",
    null,
    h("h2", null, own.steps.length ? verdict.join(", ") : "Luck and mistakes"),
    h(
      "dl.ledger",
      null,
      line("Best play expects", mean(own.expected)),
      own.steps.length > 0 && [change("Luck", own.luck), change("Mistakes", -own.mistakes)],
      own.unseen !== 0 && change("Turns without dice", own.unseen),
      line(
        isOver ? "Score" : "Now heading for",
        isOver ? score(own.score) : mean(own.score),
        "total",
      ),
    ),
    own.unseen !== 0 &&
      h("p.hint", null, "A turn without its dice cannot tell luck from mistakes."),
    hadAim &&
      own.mistakes > 0 &&
      h(
        "p.hint",
        null,
        "Moves are judged by the average score. In the last turns, a target or a win can be worth such a cost.",
      ),
  );
}

/**
 * @param {Rules} rules
 * @param {Review} own
 * @param {string} address
 */
function mistakes(rules, own, address) {
  const items = costliest(own).map((step, rank) => {
    const made = step.move ? `${moveWords(rules, step.move)} cost ${mean(step.loss)}` : "";
    const again = {
      href: `${address}/${rank}`,
      "aria-label": `Try again: turn ${step.turn}, roll ${step.roll}`,
    };
    return moment(step, made, h("a.button", again, "Try again"));
  });
  const list = items.length
    ? h("ul.moments", null, items)
    : h("p", null, "No move gave anything away.");
  return (
    own.steps.length > 0 && h("section.panel", null, h("h2", null, "The costliest moves"), list)
  );
}

/** @param {Review} own */
function luck({ steps }) {
  const ranked = [...steps].sort((a, b) => b.luck - a.luck);
  const extremes = [
    ...ranked.filter((step) => step.luck > 0).slice(0, 2),
    ...ranked.filter((step) => step.luck < 0).slice(-2),
  ];
  const items = extremes.map((step) =>
    moment(step, "", h("b", { class: step.luck < 0 ? "behind" : "ahead" }, signed(step.luck))),
  );
  return (
    items.length > 0 &&
    h(
      "section.panel",
      null,
      h("h2", null, "The best and worst rolls"),
      h("ul.moments", null, items),
    )
  );
}

/**
 * @param {Step} step
 * @param {string} words
 * @param {Element} aside
 */
function moment({ turn, roll, dice }, words, aside) {
  const when = h("small", null, `Turn ${turn}, roll ${roll}`);
  return h(
    "li",
    null,
    h("div", null, smallDice(dice), " ", when, words && h("p", null, words)),
    aside,
  );
}
