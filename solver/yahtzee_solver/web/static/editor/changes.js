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
  return [
    ...differences(gameFacts(before), gameFacts(after)),
    ...seatingWords(before.game, after.game, order),
    ...order.flatMap((was, seat) => playerWords(before, after, was, seat)),
    ...moverWords(before, after, order),
  ];
}

/**
 * Who leaves, who comes, and any new order.
 * @param {Game} before
 * @param {Game} after
 * @param {number[]} order
 */
function seatingWords(before, after, order) {
  const lines = [];
  for (const [seat, { name }] of before.seats.entries()) {
    const count = before.turns.filter((turn) => turn.seat === seat).length;
    if (!order.includes(seat)) lines.push(t("change.leaves", { name, count }));
  }
  for (const [seat, { name }] of after.seats.entries()) {
    if (!before.seats[order[seat]]) lines.push(t("change.joins", { name }));
  }
  const isReordered = order.some((was, seat) => was < order[seat - 1]);
  const names = after.seats.map(({ name }) => name);
  return isReordered ? [...lines, t("change.order", { names })] : lines;
}

/**
 * What changes for a player who stays. A lone player needs no name.
 * @param {Version} before
 * @param {Version} after
 * @param {number} was Their seat before.
 * @param {number} seat
 */
function playerWords(before, after, was, seat) {
  if (!before.game.seats[was]) return [];
  const changes = differences(seatFacts(before, was), seatFacts(after, seat));
  const { seats } = after.game;
  if (seats.length === 1) return changes;
  return changes.map((change) => t("change.of", { name: seats[seat].name, change }));
}

/**
 * @param {Version} before
 * @param {Version} after
 * @param {number[]} order
 */
function moverWords(before, { game, standing }, order) {
  const mover = standing.turn.seat;
  const isSame = order[mover] === before.standing.turn.seat && !before.standing.isOver;
  return isSame || standing.isOver ? [] : [t("change.mover", game.seats[mover])];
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
