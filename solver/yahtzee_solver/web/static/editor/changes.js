/** All that differs between two versions of a game, in sentences. */

/** @import { Rules } from "../engine/rules.js" */
/** @import { Game } from "../game/game.js" */
/** @import { Card, Standing } from "../game/replay.js" */
/** @import { Loaded } from "../page/library.js" */

import { hasBit } from "../engine/rules.js";
import { local, t } from "../page/language.js";
import { bonusWords, counterWords, gameWords, score, totalWords } from "../parts/words.js";

/**
 * @typedef {{ game: Game, loaded: Loaded, standing: Standing }} Version
 * @typedef {Map<string, string>} Facts What is shown, by its label.
 */

/**
 * @param {Version} before
 * @param {Version} after
 * @param {number[]} [order] By seat of `after`: the one that its player had.
 */
export function changeWords(before, after, order = [...after.game.seats.keys()]) {
  const lines = differences(gameFacts(before), gameFacts(after));
  before.game.seats.forEach(({ name }, seat) => {
    const count = before.game.turns.filter((turn) => turn.seat === seat).length;
    if (!order.includes(seat)) lines.push(t("change.leaves", { name, count }));
  });
  const stayers = order.filter((seat) => seat < before.game.seats.length);
  const isReordered = order.some((seat, place) => place > 0 && seat < order[place - 1]);
  if (isReordered)
    lines.push(t("change.order", { names: after.game.seats.map(({ name }) => name) }));
  order.forEach((was, seat) => {
    const { name } = after.game.seats[seat];
    if (!stayers.includes(was)) {
      lines.push(t("change.joins", { name }));
      return;
    }
    const own = differences(seatFacts(before, was), seatFacts(after, seat));
    lines.push(
      ...own.map((change) => (order.length > 1 ? t("change.of", { name, change }) : change)),
    );
  });
  const mover = after.standing.turn.seat;
  const isOtherMover = order[mover] !== before.standing.turn.seat || before.standing.isOver;
  if (isOtherMover && !after.standing.isOver)
    lines.push(t("change.mover", after.game.seats[mover]));
  return lines;
}

/**
 * @param {Facts} before
 * @param {Facts} after
 */
function differences(before, after) {
  const labels = new Set([...before.keys(), ...after.keys()]);
  return [...labels].flatMap((what) => {
    const from = before.get(what) ?? "–";
    const to = after.get(what) ?? "–";
    return from === to ? [] : t("change.fact", { what, from, to });
  });
}

/**
 * @param {Version} version
 * @returns {Facts}
 */
function gameFacts({ game, loaded }) {
  const aim = game.aim === "target" ? t("change.target", game) : t(`aim.${game.aim}`);
  return new Map([
    [t("setup.game"), gameWords(loaded)],
    [t("setup.dice"), t(`dice.${game.dice}`)],
    [t("setup.aim"), aim],
  ]);
}

/**
 * @param {Version} version
 * @param {number} seat
 * @returns {Facts}
 */
function seatFacts({ game, loaded, standing }, seat) {
  const { name, help } = game.seats[seat];
  return new Map([
    [t("seat.name"), name],
    [t("setup.help"), t(`help.${help}`)],
    ...cardFacts(loaded.table.rules, standing.cards[seat]),
  ]);
}

/**
 * @param {Rules} rules
 * @param {Card} card
 */
function cardFacts(rules, card) {
  const { position, entries, sums, bonuses } = card;
  /** @type {Facts} */
  const facts = new Map();
  rules.boxes.forEach(({ title }, box) => {
    const unknown = t(hasBit(position.filled, box) ? "change.filled" : "change.open");
    facts.set(local(title), String(entries[box]?.points ?? unknown));
  });
  rules.counters.forEach((counter, n) => {
    const { role, tiers, boxes } = counter;
    const value = position.counters[n];
    // A flag says nothing that the points of its box do not.
    const isPlain = rules
      .boxesOf(boxes)
      .every((box) => entries[box]?.points !== undefined || !entries[box]);
    if (role === "flag" && !isPlain)
      facts.set(counterWords(rules, counter), t(value ? "start.made" : "start.zero"));
    if (role !== "flag")
      facts.set(counterWords(rules, counter), String(role === "bonus" ? (sums[n] ?? "?") : value));
    for (const { reach, pays } of tiers) {
      facts.set(t("card.bonusAt", { goals: reach }), score(value >= reach ? pays : 0));
    }
  });
  rules.bonuses.forEach(({ name }, n) => facts.set(bonusWords(rules, name), score(bonuses[n])));
  return facts.set(t("card.total"), totalWords(card));
}
