/** What the dock offers at each moment of a game. */

/** @import { App } from "../page/app.js" */
/** @import { Session } from "../page/session.js" */
/** @import { Decision } from "../parts/decision.js" */

import { editTurn } from "../editor/turn.js";
import { countBits } from "../engine/rules.js";
import { h } from "../page/dom.js";
import { rich, t } from "../page/language.js";
import { button } from "../parts/controls.js";
import { dock, keypad, nextButton, nudge, tray } from "../parts/dock.js";
import { icon } from "../parts/icons.js";
import { whyButton } from "../parts/reasons.js";
import { moveWords, outlookWords, rollWords, totalWords } from "../parts/words.js";
import { askAnotherYahtzee, playAgain } from "./play-sheets.js";

/**
 * @param {App} app
 * @param {Session} session
 * @param {Decision} [decision]
 */
export function playDock(app, session, decision) {
  if (session.standing.isOver) return resultDock(app, session);
  if (session.isComputersTurn) return computerDock(app, session, decision);
  if (decision) return decisionDock(app, session, decision);
  if (session.rollsItself) {
    const roll = nextButton(t("dock.roll"), () => app.attempt(() => session.roll()), "roll");
    return awaitingDock(app, session, rich("dock.toRoll", named(session)), roll);
  }
  if (takesDice(session)) return typingDock(app, session);
  return pointsDock(app, session);
}

/**
 * Whether the seat whose turn it is taps in real dice. One that only scores gives points instead.
 * @param {Session} session
 */
export function takesDice({ rollsItself, seat, standing: { turn } }) {
  const hasBegun = turn.rolls.length > 0 || Boolean(turn.typed?.length);
  return !rollsItself && (seat.help !== "scored" || hasBegun);
}

/**
 * The seats with the best total.
 * @param {Session} session
 */
export function winners({ rules, standing: { cards } }) {
  if (!cards.every(({ hasTotal }) => hasTotal)) return [];
  const gains = cards.map(({ position }) => rules.sign * position.total);
  return [...gains.keys()].filter((seat) => gains[seat] === Math.max(...gains));
}

/**
 * With advice and real dice, the first new die confirms the hold, which saves a tap on each roll.
 * @param {App} app
 * @param {Session} session
 * @param {Decision} decision
 */
function decisionDock(app, session, decision) {
  const { best, hold, rerolled, roll } = decision;
  const isHolding = best && (best.dice || session.standing.turn.marked);
  const isTypedOn = !session.rollsItself && session.seat.help === "advised" && isHolding;
  let actions = decision.buttons();
  if (isTypedOn && hold && rerolled) {
    const key = roll < session.rules.rolls ? "dock.thenTapIn" : "dock.thenSpare";
    const caption = h("p.caption", null, t(key, { count: rerolled }));
    actions = [caption, keys(app, session, roll + 1, hold)];
  }
  return dock({
    ...decision.prompt(),
    aside: best && whyButton(),
    dice: decision.tray(pencil(app, session)),
    actions,
  });
}

/**
 * @param {App} app
 * @param {Session} session
 */
function typingDock(app, session) {
  const { rolls, holds } = session.standing.turn;
  const count = session.rules.hands.number - (holds.at(-1)?.length ?? 0);
  const title = rolls.length ? t("dock.tapInNew", { count }) : rich("dock.tapIn", named(session));
  return awaitingDock(app, session, title, keys(app, session, rolls.length + 1));
}

/**
 * @param {App} app
 * @param {Session} session
 * @param {number} roll The one that the keys are for.
 * @param {Decision["hold"]} [hold] What is kept for it, if that is yet to be confirmed.
 */
function keys(app, session, roll, hold) {
  const type = (/** @type {number} */ number) => app.attempt(() => session.type(number, hold));
  return keypad(session.rules, type, `${session.standing.index} ${roll}`);
}

/**
 * A roll is awaited, of which the kept dice and any that were tapped in are on the table.
 * @param {App} app
 * @param {Session} session
 * @param {(string | Node)[] | string} title
 * @param {Element} next
 */
function awaitingDock(app, session, title, next) {
  const { rules, standing, position } = session;
  const { rolls, holds, typed = [] } = standing.turn;
  const kept = holds.at(-1) ?? [];
  const dice = [...kept, ...typed].map((number, place) => ({
    number,
    isKept: place < kept.length,
    onEdit: () => editTurn(app, session, standing.index, number),
  }));
  const roll = rollWords(rules, rolls.length + 1, rules.rollsAt(position));
  const detail = rolls.length ? roll : turnWords(session);
  return dock({ title, detail, dice: tray(rules, dice, pencil(app, session)), actions: next });
}

/**
 * @param {App} app
 * @param {Session} session
 */
function pointsDock(app, session) {
  const { rules, position } = session;
  const [box] = rules.boxesOf(rules.yahtzeeBoxes & position.filled);
  const another =
    box !== undefined &&
    button("another-yahtzee", t("dock.another", { box: rules.boxes[box] }), () =>
      askAnotherYahtzee(app, session, box),
    );
  const title = rich("dock.toScore", named(session));
  return dock({
    title,
    detail: turnWords(session),
    actions: [nudge(t("decision.tapBox")), another],
  });
}

/**
 * @param {App} app
 * @param {Session} session
 * @param {Decision} [decision]
 */
function computerDock(app, session, decision) {
  const label = session.isWaiting ? t("dock.letPlay", session.seat) : t("dock.skip");
  const next = nextButton(label, () => app.attempt(() => session.urge()), "urge");
  if (!decision) return awaitingDock(app, session, rich("dock.toRoll", named(session)), next);
  const { title: move, detail } = decision.prompt();
  const title = rich("dock.computerMove", { ...named(session), move });
  return dock({ title, detail, dice: decision.tray(), actions: next });
}

/**
 * @param {App} app
 * @param {Session} session
 */
function resultDock(app, session) {
  const { game, standing } = session;
  const top = winners(session);
  const total = totalWords(standing.cards[top[0] ?? 0]);
  const names = top.map((seat) => game.seats[seat].name);
  let title = t("result.over");
  if (game.seats.length === 1) title = t("result.alone", { total });
  else if (top.length) title = t(top.length > 1 ? "result.tie" : "result.win", { names, total });
  const review = h(
    "a.button.primary",
    {
      "data-do": "review",
      "data-next": true,
      href: `#/review/${game.id}`,
      onclick: () => session.keep(),
    },
    t("result.review"),
  );
  const again = () => app.attempt(() => playAgain(app, session));
  return dock({
    title,
    detail: t("result.wasItLuck"),
    aside: game.seats.length > 1 && icon("trophy"),
    actions: [button("play-again", t("result.again"), again), review],
  });
}

/**
 * The button that corrects the dice of the turn that is being played.
 * @param {App} app
 * @param {Session} session
 */
function pencil(app, session) {
  const { turn, index } = session.standing;
  const attributes = {
    "data-do": "edit-dice",
    "aria-label": t("dock.editDice"),
    disabled: !turn.rolls.length && !turn.typed?.length,
    onclick: () => editTurn(app, session, index),
  };
  return h("button.pencil", attributes, icon("pencil"));
}

/** @param {Session} session */
function named({ seat }) {
  return { name: h("bdi", null, seat.name) };
}

/**
 * Which turn it is, and what the last one scored or else what lies ahead.
 * @param {Session} session
 */
function turnWords(session) {
  const { rules, game, standing, card, seat } = session;
  const turn = t("dock.turn", {
    turn: countBits(card.position.filled) + 1,
    turns: rules.boxes.length,
  });
  const last = standing.played[standing.index - 1];
  if (last?.turn.box) {
    const move = moveWords(rules, { box: last.turn.box, points: last.points, payoff: last.paid });
    const name = h("bdi", null, game.seats[last.turn.seat].name);
    return [turn, " · ", ...rich("dock.lastMove", { name, move })];
  }
  const counsel = seat.help === "advised" && session.counsel();
  if (!counsel || counsel.isPending) return turn;
  return `${turn} · ${outlookWords(counsel, counsel.adviser.value)}`;
}
