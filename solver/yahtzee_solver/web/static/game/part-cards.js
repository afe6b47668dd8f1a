/**
 * Cards on which some turns have only their points, or a final total stands for all the rest. The
 * lowest open boxes stand in for those turns, and the counters leave them out.
 */

/** @import { Outcome } from "../engine/pack.js" */
/** @import { Position, Rules } from "../engine/rules.js" */
/** @import { Card } from "./replay.js" */

import { YahtzeeError } from "../engine/errors.js";
import { checkFinalTotal } from "../engine/rivals.js";
import { countBits, hasBit } from "../engine/rules.js";
import { mostStep } from "../engine/ways.js";
import { isClose } from "./endings.js";
import { GameError } from "./refusals.js";

/**
 * A card's position without the boxes that only stand in.
 * @param {Card} card
 * @returns {Position}
 */
export function knownPart({ position, hidden }) {
  return { ...position, filled: position.filled & ~hidden };
}

/**
 * A card whose known part is `known`, beside so many other turns.
 * @param {Rules} rules
 * @param {Card} card
 * @param {Position} known
 * @param {number} turns
 * @returns {Card}
 */
export function hiding(rules, card, known, turns) {
  const standIns = rules.openBoxes(known).slice(0, turns);
  const hidden = standIns.reduce((mask, box) => mask | (1 << box), 0);
  return { ...card, position: { ...known, filled: known.filled | hidden }, hidden };
}

/**
 * The card after a turn of which only the pay is known.
 * @param {Rules} rules
 * @param {Card} card
 * @param {number} paid
 */
export function afterPoints(rules, card, paid) {
  if (rules.counters.some(({ role }) => role === "lives")) {
    throw new GameError("refusal.boxNeededForLives");
  }
  const known = knownPart(card);
  const turns = countBits(card.hidden);
  const weight = rules.turnWeights[countBits(card.position.filled)];
  const isPossible = possiblePays(rules, known, turns).some((pays) => isClose(pays * weight, paid));
  if (!isPossible && !(paid === 0 && rules.zeroByChoice)) {
    throw new GameError("refusal.noSuchTurnPay", { paid });
  }
  return hiding(rules, card, { ...known, total: known.total + paid }, turns + 1);
}

/**
 * The card of a player who has finished on a total.
 * @param {Rules} rules
 * @param {Card} card
 * @param {number} total
 * @returns {Card}
 */
export function afterTotal(rules, card, total) {
  const { position } = card;
  const settled = { ...card, position: { ...position, total }, hasTotal: true };
  if (rules.isOver(position)) {
    if (!card.hasTotal || position.total === total) return settled;
    throw new YahtzeeError("refusal.otherTotal", { given: total, total: position.total });
  }
  // Hosts give 0 to a player who stayed away.
  if (total) checkFinalTotal(rules, total);
  return hiding(rules, settled, knownPart(settled), rules.boxes.length);
}

/**
 * Refuse an outcome whose pay depends on what the turns without a box have filled.
 * @param {Rules} rules
 * @param {Outcome} outcome
 */
export function checkPayIsKnown(rules, { box, steps, pays, all_alike: allAlike }) {
  const movesTotal = rules.counters.some(
    ({ tiers }, n) => steps[n] && tiers.some((tier) => tier.pays),
  );
  const mayBeExtra = allAlike && !hasBit(rules.yahtzeeBoxes, box);
  const varies = new Set(pays).size > 1 || new Set(rules.turnWeights).size > 1;
  if (movesTotal || mayBeExtra || varies) throw new GameError("refusal.bonusUnknown");
}

/**
 * What a turn can pay, before its round's weight. What the unknown turns leave open is allowed
 * either way.
 * @param {Rules} rules
 * @param {Position} known
 * @param {number} turns
 */
function possiblePays(rules, known, turns) {
  const open = rules.openBoxes(known);
  const most = rules.counters.map(({ goal }, n) => {
    const steps = open.map((box) => mostStep(rules, box, n)).sort((a, b) => b - a);
    const furthest = steps.slice(0, turns).reduce((sum, step) => sum + step, known.counters[n]);
    return Math.min(furthest, goal);
  });
  const surely = rules.flags(known);
  const perhaps = rules.flags({ ...known, counters: most });
  const outcomes = open.flatMap((box) =>
    turns || rules.hasOrder
      ? rules.ofBox[box]
      : rules.legalOutcomes(known, box, { lastRoll: rules.mostRolls }),
  );
  return outcomes.flatMap((outcome) => {
    const { steps, pays } = rules.outcomes[outcome];
    let amounts = pays.filter((_, flags) => !(surely & ~flags) && !(flags & ~perhaps));
    rules.counters.forEach(({ tiers }, n) => {
      for (const tier of tiers) {
        const isAhead = known.counters[n] < tier.reach;
        const mayReach = steps[n] > 0 && isAhead && tier.reach <= most[n] + steps[n];
        if (mayReach) amounts = amounts.flatMap((amount) => [amount, amount + tier.pays]);
      }
    });
    return amounts;
  });
}
