/** The sheets that slide up over the table. */

/** @import { Option } from "../engine/adviser.js" */
/** @import { Position, Rules } from "../engine/rules.js" */
/** @import { TurnLog } from "../game/game.js" */
/** @import { App } from "../page/app.js" */
/** @import { Counsel } from "../page/counsellor.js" */
/** @import { Session } from "../page/session.js" */

import { findBox } from "../engine/cards.js";
import { YahtzeeError } from "../engine/errors.js";
import { ILLEGAL } from "../engine/rules.js";
import { newGame, withTurn } from "../game/game.js";
import { writeLink } from "../game/links.js";
import { possibleEndings } from "../game/replay.js";
import { readTurn, writeTurn } from "../game/turn-text.js";
import { lyingDice } from "../game/turns.js";
import { h } from "../page/dom.js";
import { saveFile, shelve } from "../page/record-files.js";
import { dropDown, field, linkToCopy } from "../parts/controls.js";
import { smallDice } from "../parts/dock.js";
import { diceAndAim, helpList } from "../parts/setup.js";
import { lossWords, moveWords, score, signed } from "../parts/words.js";

/**
 * Speak before a costly move stands.
 * @param {App} app
 * @param {Counsel} counsel
 * @param {Option} move
 * @param {{ hint: () => void, playOn: () => void }} ways
 */
export function tutor(app, counsel, move, { hint, playOn }) {
  const button = (/** @type {string} */ tag, /** @type {string} */ label, action = () => {}) =>
    h(
      tag,
      { autofocus: tag.includes("primary"), onclick: () => (app.closeSheet(), action()) },
      label,
    );
  const cost = lossWords(counsel, move.loss) + (counsel.aim ? " of your chance" : " on average");
  app.openSheet("There is a better move", () => [
    h("p", null, h("b", null, moveWords(counsel.adviser.rules, move)), ` gives up ${cost}.`),
    h("div.actions", null, button("button", "Play on", playOn), button("button", "Show me", hint)),
    h("div.actions", null, button("button.primary", "Think again")),
  ]);
}

/**
 * Take a turn that is only a box and its points.
 * @param {App} app
 * @param {Session} session
 * @param {number} box
 */
export function askPoints(app, session, box) {
  const { rules, positions, standing } = session;
  const write = (/** @type {Partial<TurnLog>} */ result) => {
    app.closeSheet();
    app.attempt(() => session.play({ seat: standing.turn.seat, rolls: [], holds: [], ...result }));
  };
  app.openSheet(rules.boxes[box].title, () => pointButtons(rules, positions[0], box, write));
}

/**
 * A button for each score that a box can take, and then for those that come with a bonus.
 * @param {Rules} rules
 * @param {Position} position
 * @param {number} box
 * @param {(result: Pick<TurnLog, "box" | "points" | "paid">) => void} onPick
 * @param {number} [likely] The points that stand out.
 */
function pointButtons(rules, position, box, onPick, likely) {
  const endings = possibleEndings(rules, position, box).sort((a, b) => a.points - b.points);
  if (!endings.length) return [h("p", null, "The rules do not allow this box yet.")];
  const grid = (/** @type {boolean} */ hasBonus) => {
    const buttons = endings
      .filter(({ bonuses }) => bonuses.some(Boolean) === hasBonus)
      .map(({ points, pays }) => {
        const paid = pays === points ? undefined : pays * rules.scale(position);
        const extra =
          paid !== undefined && (hasBonus ? signed(pays - points, score) : `pays ${score(paid)}`);
        const isAlone = endings.filter((other) => other.points === points).length === 1;
        const result = {
          box: rules.boxes[box].id,
          points,
          paid: isAlone ? undefined : pays * rules.scale(position),
        };
        return h(
          "button",
          { class: points === likely && "best", onclick: () => onPick(result) },
          points,
          extra && [" ", h("small", null, extra)],
        );
      });
    return (
      buttons.length > 0 && [
        hasBonus && h("h3", null, "With a bonus"),
        h("div.points", null, buttons),
      ]
    );
  };
  return [grid(false), grid(true)].flat();
}

/**
 * Change an earlier turn. A change that makes a later turn impossible is refused.
 * @param {App} app
 * @param {Session} session
 * @param {number} index
 */
export function correct(app, session, index) {
  const { rules, game, standing } = session;
  const { turn, before } = standing.played[index];
  const dice = turn.rolls.at(-1);
  let box = findBox(rules, turn.box ?? "");
  const free = [...rules.boxes.keys()].filter(
    (each) => each === box || !standing.cards[turn.seat].entries[each],
  );
  const titles = Object.fromEntries(
    free.map((each) => [rules.boxes[each].id, rules.boxes[each].title]),
  );
  let problem = "";

  const replace = (/** @type {() => TurnLog} */ corrected) =>
    app.attempt(() => {
      try {
        session.save(withTurn(session.game, index, corrected()));
        app.closeSheet();
      } catch (error) {
        if (!(error instanceof YahtzeeError)) throw error;
        problem = `Nothing was changed. ${error.message}`;
      }
    });
  const pointsOfDice = () => {
    const outcome = dice
      ? rules.finder(before.position, turn.rolls.length)(rules.hands.hand(dice), box)
      : ILLEGAL;
    return rules.outcomes[outcome]?.points;
  };
  const withDice = (/** @type {number | undefined} */ points) => ({
    ...turn,
    box: rules.boxes[box].id,
    points,
  });
  const pick = (/** @type {Partial<TurnLog>} */ result) =>
    replace(() => {
      if (result.points === pointsOfDice()) return withDice(undefined);
      if (dice && !result.points && rules.zeroByChoice) return withDice(0);
      return { seat: turn.seat, rolls: [], holds: [], ...result };
    });
  let line = writeTurn(rules, turn);
  const retype = (/** @type {Event} */ event) => {
    event.preventDefault();
    replace(() => {
      const read = readTurn(rules, turn.seat, line);
      if (!read.box) throw new YahtzeeError("End the turn with its box.");
      return read;
    });
  };
  const input = () =>
    h("input", {
      value: line,
      autocapitalize: "none",
      oninput: ({ target }) => (line = target.value),
    });

  const title = `Correct ${game.seats[turn.seat].name}'s turn ${before.entries.filter(Boolean).length + 1}`;
  app.openSheet(title, () => [
    h("p.problem", { role: "alert" }, problem),
    field(
      "Box",
      dropDown(titles, rules.boxes[box].id, (id) => app.attempt(() => (box = findBox(rules, id)))),
    ),
    dice &&
      h(
        "p",
        null,
        smallDice(dice),
        pointsOfDice() === undefined ? " cannot go here." : ` score ${pointsOfDice()} here.`,
      ),
    pointButtons(rules, before.position, box, pick, pointsOfDice()),
    h(
      "details",
      null,
      h("summary", null, "Retype the dice"),
      h(
        "form",
        { onsubmit: retype },
        field("Rolls, holds and the box", input()),
        h("div.actions", null, h("button", null, "Correct the turn")),
      ),
    ),
  ]);
}

/**
 * @param {App} app
 * @param {Session} session
 */
export function openMenu(app, session) {
  const change = (/** @type {object} */ changes) =>
    app.attempt(() => session.save({ ...session.game, ...changes }));
  const share = () =>
    app.openSheet("A link to this position", () => linkToCopy(positionLink(session)));
  app.openSheet(session.loaded.title, () => [
    h(
      "div.fields",
      null,
      session.game.seats.map(({ name }, seat) => field(name, helpList(session.game, seat, change))),
    ),
    diceAndAim(session.game, change),
    h(
      "div.actions",
      null,
      h("a.button", { href: `#/review/${session.game.id}` }, "Review so far"),
      !session.standing.isOver && h("button", { onclick: share }, "Link to position"),
    ),
    h(
      "div.actions",
      null,
      h(
        "button.primary",
        { onclick: () => app.attempt(() => saveFile(app, session.game)) },
        "Save as a file",
      ),
    ),
  ]);
}

/** @param {Session} session */
function positionLink({ rules, game, standing: { turn }, positions }) {
  const dice = lyingDice(turn) ?? turn.holds.at(-1) ?? [];
  const cards = game.aim === "win" ? positions : positions.slice(0, 1);
  const target = game.aim === "target" ? game.target : undefined;
  return writeLink(rules, game.rules, { cards, dice, roll: turn.holds.length + 1, target });
}

/**
 * @param {App} app
 * @param {Session} session
 */
export function playAgain(app, { rules, game }) {
  const seats = game.seats.map(({ name, help }) => ({ name, help }));
  const next = newGame({
    rules: game.rules,
    seats,
    dice: game.dice,
    aim: game.aim,
    target: game.target,
  });
  location.hash = `#/game/${shelve(app, rules, next).game.id}`;
}
