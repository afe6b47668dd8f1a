/** After a game: luck against mistakes, its course, and its costliest moves to try again. */

/** @import { Rules } from "../engine/rules.js" */
/** @import { Review, Step } from "../game/review.js" */
/** @import { App, Opener } from "../page/app.js" */
/** @import { Child } from "../page/dom.js" */

import { YahtzeeError } from "../engine/errors.js";
import { goalOf } from "../game/game.js";
import { costlyLoss, review } from "../game/review.js";
import { isSameMove } from "../game/turns.js";
import { h } from "../page/dom.js";
import { saveFile } from "../page/record-files.js";
import { Session } from "../page/session.js";
import { courseChart, shareBar } from "../parts/chart.js";
import { titleOrTabs } from "../parts/controls.js";
import { smallDice } from "../parts/dock.js";
import { Quiz } from "../parts/quiz.js";
import { mean, moveWords, score, signed } from "../parts/words.js";

const LISTED = 5;
const AIMS = { mean: "", target: "Playing for the target", win: "Playing to win" };

/** @typedef {Review & { slips: Step[] }} Judged Its mistakes, the costliest first, are `slips`. */

/** @type {Opener} */
export async function openReview(app, [id, first]) {
  const session = await Session.open(app, id);
  const { loaded, rules, game, standing } = session;
  const reviews = await Promise.all(game.seats.map((_, seat) => judge(app, session, seat)));
  const seats = game.seats.map(({ name }, seat) => ({
    name,
    detail: score(standing.cards[seat].position.total),
  }));
  let shown = reviews[Number(first)] ? Number(first) : 0;
  const view = () => {
    const own = reviews[shown];
    const costly = own.slips.filter(({ loss }) => loss >= costlyLoss(loaded.table));
    const legend = `The expected final score, turn by turn. Dots mark costly moves${seats.length > 1 ? ", and faint lines are the other players" : ""}.`;
    return h(
      "div.review",
      null,
      h(
        "div.top",
        null,
        titleOrTabs("Review", seats, shown, (seat) => app.attempt(() => (shown = seat))),
      ),
      ledger(rules, own, standing.isOver, AIMS[game.aim]),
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
  const session = await Session.open(app, id);
  const { loaded, rules, game } = session;
  const own = game.seats[Number(seat)] && (await judge(app, session, Number(seat)));
  const steps = own?.slips.slice(0, LISTED) ?? [];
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

/**
 * A move that lowered the mean is no mistake if it raised the chance that the game was played for.
 * @param {App} app
 * @param {Session} session
 * @param {number} seat
 * @returns {Promise<Judged>}
 */
async function judge(app, { loaded, game, standing }, seat) {
  const own = review(loaded.table, standing, seat);
  const slips = [];
  for (const step of own.steps.filter(({ loss }) => loss > 0)) {
    const goal = goalOf(game, step.opponents);
    const { adviser, aim } = await app.counsellor.solved(loaded, step.card.position, goal);
    const options = aim ? adviser.options(step.dice, step.roll) : [];
    const [made, usual] = [step.move, step.best].map(
      (move) => options.find((option) => move && isSameMove(option, move))?.loss,
    );
    if (!(Number(made) < Number(usual))) slips.push(step);
  }
  return { ...own, slips: slips.sort((a, b) => b.loss - a.loss) };
}

/**
 * @param {Rules} rules
 * @param {Judged} own
 * @param {boolean} isOver
 * @param {string} aim
 */
function ledger({ sign }, own, isOver, aim) {
  const line = (/** @type {string} */ name, /** @type {string} */ figure, look = "") =>
    h("div", { class: look }, h("dt", null, name), h("dd", null, figure));
  const change = (/** @type {string} */ name, /** @type {number} */ gain) =>
    line(name, gain ? signed(sign * gain) : "0", gain < 0 ? "behind" : "ahead");
  const lost = own.slips.reduce((sum, { loss }) => sum + loss, 0);
  const isBold = own.steps.some((step) => step.loss > 0 && !own.slips.includes(step));
  const moves = own.steps.filter(({ move }) => move).length;
  const sound = moves - own.slips.length;
  const verdict = [
    own.luck < 0 ? "Unlucky dice" : "Lucky dice",
    lost ? `mistakes cost ${mean(lost)}` : "no mistakes",
  ];
  const hints = [
    moves > 0 &&
      "Luck is what the dice did to the expected score, and mistakes are what moves gave up.",
    isBold && `${aim} gave up points on average for a better chance.`,
    own.unseen !== 0 && "A turn without its dice cannot tell luck from mistakes.",
  ];
  return h(
    "section.panel",
    null,
    h("h2", null, moves ? verdict.join(", ") : "Luck and mistakes"),
    h(
      "dl.ledger",
      null,
      line("Best play expects", mean(own.expected)),
      own.steps.length > 0 && [change("Luck", own.luck), change("Mistakes", -lost)],
      isBold && line(aim, signed(sign * (lost - own.mistakes))),
      own.unseen !== 0 && change("Turns without dice", own.unseen),
      line(
        isOver ? "Score" : "Now heading for",
        isOver ? score(own.score) : mean(own.score),
        "total",
      ),
    ),
    moves > 0 &&
      h("p.found", null, `${sound} of ${moves} moves were right`, shareBar(sound / moves)),
    h("p.hint", null, hints.filter(Boolean).join(" ")),
  );
}

/**
 * @param {Rules} rules
 * @param {Judged} own
 * @param {string} address
 */
function mistakes(rules, own, address) {
  const items = own.slips.slice(0, LISTED).map((step, rank) => {
    const cost = h("b.behind", null, signed(-rules.sign * step.loss));
    const made = step.move && [moveWords(rules, step.move), " ", cost];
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
 * @param {Child} words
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
