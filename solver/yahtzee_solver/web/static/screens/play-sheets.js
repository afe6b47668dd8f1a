/** The sheets that slide up over the table, other than the editor's. */

/** @import { Option } from "../engine/adviser.js" */
/** @import { App } from "../page/app.js" */
/** @import { Counsel } from "../page/counsellor.js" */
/** @import { Session } from "../page/session.js" */
/** @import { Result } from "../parts/points.js" */

import { editSeat } from "../editor/seat.js";
import { editSettings } from "../editor/settings.js";
import { aimOf, inOrderFrom } from "../game/aims.js";
import { takenUp } from "../game/edits.js";
import { MOST_SEATS, newGame } from "../game/game.js";
import { writeLink } from "../game/links.js";
import { whyNot } from "../game/replay.js";
import { sketchOfCard } from "../game/sketch.js";
import { lyingDice } from "../game/turns.js";
import { h } from "../page/dom.js";
import { errorWords, hasWords, local, rich, t } from "../page/language.js";
import { shelve } from "../page/session.js";
import { actions, button, field } from "../parts/controls.js";
import { keypad } from "../parts/dock.js";
import { pointButtons, resultsOf } from "../parts/points.js";
import { gameWords, lossWords, moveWords } from "../parts/words.js";

/**
 * Speak before a costly move stands.
 * @param {App} app
 * @param {Counsel} counsel
 * @param {Option} option
 * @param {{ hint: () => void, playOn: () => void }} ways
 */
export function tutor(app, counsel, option, { hint, playOn }) {
  const closing = (/** @type {() => void} */ action) => () => {
    app.sheets.close();
    action();
  };
  const view = () => {
    const move = h("b", null, moveWords(counsel.adviser.rules, option));
    const loss = lossWords(counsel, option.loss);
    const think = { "data-do": "think-again", autofocus: true, onclick: () => app.sheets.close() };
    return [
      h("p", null, rich(counsel.aim ? "tutor.losesChance" : "tutor.losesMean", { move, loss })),
      actions(
        button("play-on", t("tutor.playOn"), closing(playOn)),
        button("show-me", t("tutor.showMe"), closing(hint)),
      ),
      actions(h("button.primary", think, t("tutor.thinkAgain"))),
    ];
  };
  app.sheets.open({ name: "tutor", title: t("tutor.title"), view });
}

/**
 * Take a turn that is only a box and its points.
 * @param {App} app
 * @param {Session} session
 * @param {number} box
 */
export function askPoints(app, session, box) {
  const { rules, position, standing } = session;
  const { id, title } = rules.boxes[box];
  const results = resultsOf(rules, position, box);
  if (!results.length) {
    const reason = whyNot(rules, position, box, rules.hands.show(1).map(Number), rules.rolls);
    app.explain(local(title), reason ? errorWords(reason) : t("why.notYet"));
    return;
  }
  const write = (/** @type {Result} */ { points, written }) => {
    const turn = { seat: standing.turn.seat, rolls: [], holds: [], box: id, ...written };
    app.sheets.close();
    app.attempt(() => session.score(turn, points));
  };
  const view = () => pointButtons(rules, results, write);
  app.sheets.open({ name: "points", title: local(title), view });
}

/**
 * Put dice that are all alike on the table, so that the card shows where they may go.
 * @param {App} app
 * @param {Session} session
 * @param {number} box The filled box of such dice.
 */
export function askAnotherYahtzee(app, session, box) {
  const { rules, standing } = session;
  const lay = (/** @type {number} */ number) => {
    const dice = Array(rules.hands.number).fill(number);
    const turn = { seat: standing.turn.seat, rolls: [dice], holds: [] };
    app.sheets.close();
    app.attempt(() => session.play(takenUp(rules, turn, rules.rolls - 1), { kind: "roll" }));
  };
  const view = () => [h("p", null, t("another.which")), keypad(rules, lay)];
  const title = t("dock.another", { box: rules.boxes[box] });
  app.sheets.open({ name: "another-yahtzee", title, view });
}

/**
 * @param {App} app
 * @param {Session} session
 */
export function openMenu(app, session) {
  const { game, loaded, rules, standing } = session;
  const joker = `joker.${loaded.joker}Rule`;
  const about = [local(loaded.summary), hasWords(joker) && t(joker), local(rules.note)];
  const save = () =>
    app.attempt(async () => (await import("../page/record-files.js")).saveFile(app, game));
  const review = {
    "data-do": "review",
    href: `#/review/${game.id}`,
    onclick: () => session.keep(),
  };
  const another = game.fromPosition
    ? h("a.button", { "data-do": "new-position", href: "#/advise/new" }, t("menu.newPosition"))
    : h("a.button", { "data-do": "home", href: "#/" }, t("setup.title"));
  const view = () => [
    about.map((words) => words && h("p.hint", null, words)),
    h(
      "div.fields",
      null,
      button("edit-settings", t("menu.settings"), () => editSettings(app, session)),
      game.seats.length < MOST_SEATS &&
        button("add-player", t("menu.addPlayer"), () => editSeat(app, session, game.seats.length)),
      h("a.button", review, t("menu.review")),
      !standing.isOver && button("link", t("menu.link"), () => shareLink(app, session)),
      another,
      button("save-file", t("saved.saveFile"), save),
    ),
  ];
  app.sheets.open({ name: "menu", title: gameWords(loaded), view });
}

/**
 * @param {App} app
 * @param {Session} session
 */
function shareLink(app, session) {
  const value = new URL(positionLink(app, session), location.href).href;
  let label = t("link.copy");
  const copy = async () => {
    const copying = navigator.clipboard.writeText(value);
    label = await copying.then(() => t("link.copied")).catch(() => t("link.notCopied"));
    app.refresh();
  };
  const input = () =>
    h("input", {
      "data-do": "link-text",
      value,
      readonly: true,
      onclick: ({ target }) => target.select(),
    });
  const view = () => [
    field(t("link.hint"), input()),
    navigator.clipboard && actions(button("copy", label, copy, "primary")),
  ];
  app.sheets.open({ name: "link", title: t("link.title"), view });
}

/**
 * The link has the game's aim only where the table plays for it too.
 * @param {App} app
 * @param {Session} session
 */
function positionLink(app, session) {
  const { rules, game, standing, loaded, position } = session;
  const { cards, turn } = standing;
  const { caveat } = app.counsellor.counsel(loaded, position, aimOf(game, cards, turn.seat));
  return writeLink(rules, {
    rules: game.rules,
    aim: caveat ? "mean" : game.aim,
    target: game.target,
    cards: inOrderFrom(turn.seat, cards.length).map((seat) => sketchOfCard(rules, cards[seat])),
    dice: lyingDice(turn) ?? [...(turn.holds.at(-1) ?? []), ...(turn.typed ?? [])],
    roll: turn.holds.length + 1,
  });
}

/**
 * @param {App} app
 * @param {Session} session
 */
export async function playAgain(app, { game }) {
  const { rules, dice, aim, target, fromPosition } = game;
  const loaded = await app.library.loadToBegin(rules);
  const seats = game.seats.map(({ name, help }) => ({ name, help }));
  const next = newGame({ rules, seats, dice, aim, target, fromPosition, began: Date.now() });
  location.hash = `#/game/${shelve(app, loaded, next).game.id}`;
}
