/** What a seat plays for. Advice follows it, and the review judges by it. */

/** @import { YahtzeeError } from "../engine/errors.js" */
/** @import { Game } from "./game.js" */
/** @import { Card } from "./replay.js" */

import { GameError } from "./refusals.js";

/**
 * @typedef {import("../engine/rivals.js").Aim} Aim
 * @typedef {{ obstacle: YahtzeeError }} Blocked Why the cards do not allow the game's aim.
 */

/**
 * Nothing stands for the best mean.
 * @param {Pick<Game, "aim" | "target" | "seats">} game
 * @param {Card[]} cards
 * @param {number} seat
 * @returns {Aim | Blocked | undefined}
 */
export function aimOf({ aim, target = 0, seats }, cards, seat) {
  if (aim === "mean" || (aim === "win" && cards.length === 1)) return undefined;
  const concerned = aim === "win" ? inOrderFrom(seat, cards.length) : [seat];
  for (const each of concerned) {
    const { hasTotal, hidden, position, entries } = cards[each];
    const { name } = seats[each];
    const isFinished = position.filled === 2 ** entries.length - 1;
    if (!hasTotal) return { obstacle: new GameError("refusal.totalUnknown", { name }) };
    if (hidden && !isFinished) return { obstacle: new GameError("refusal.boxesUnknown", { name }) };
  }
  if (aim === "target") return { target };
  return { opponents: concerned.slice(1).map((each) => cards[each].position) };
}

/**
 * All the seats, from one of them round the table.
 * @param {number} first
 * @param {number} seats
 */
export function inOrderFrom(first, seats) {
  return Array.from({ length: seats }, (_, step) => (first + step) % seats);
}
