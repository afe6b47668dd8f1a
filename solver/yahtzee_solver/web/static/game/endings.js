/** How a turn fills its box: by its dice, or by its points where the dice are not known. */

/** @import { Outcome } from "../engine/pack.js" */
/** @import { Position, Rules } from "../engine/rules.js" */
/** @import { TurnLog } from "./game.js" */

import { hasBit, ILLEGAL } from "../engine/rules.js";
import { distinct, zeroByChoice } from "../engine/ways.js";
import { GameError } from "./refusals.js";

/**
 * @typedef {object} Ending One way to fill a box on a card.
 * @property {Outcome} outcome
 * @property {number} points
 * @property {number} pays What the box and the turn's own bonuses pay.
 * @property {number[]} bonuses By bonus: its part of that.
 * @property {number[]} steps
 * @property {number} [penalty] What is deducted from the pay for a box of the wrong group.
 * @property {boolean} [isUnlisted] Whether it takes a penalty, or zeroes a box in which the dice
 *   would score. No advice offers those.
 * @property {boolean} [isGuessed] Whether other dice with the same result would lead elsewhere.
 *
 * @typedef {{ position: Position, box: number, dueBoxes: number }} Place A box on a card, and the
 *   boxes that count as due there.
 */

/**
 * @param {Rules} rules
 * @param {Position} position
 * @param {number} box
 * @param {TurnLog} turn
 * @returns {Ending}
 */
export function endingOf(rules, position, box, turn) {
  const dice = turn.rolls.at(-1);
  const mayBreakOrder = turn.mayTakePenalty && hasBit(rules.deductibleBoxes, box);
  const dueBoxes = mayBreakOrder ? rules.fullCard : rules.freeOfPenalty(position.filled);
  const place = { position, box, dueBoxes };
  const found = dice ? endingOfDice(rules, place, turn) : endingOfPoints(rules, place, turn);
  if (!mayBreakOrder || !isOfWrongGroup(rules, position, found.outcome, turn)) return found;
  const bonusesPay = found.bonuses.reduce((sum, paid) => sum + paid, 0);
  return { ...found, penalty: found.pays - bonusesPay, isUnlisted: true };
}

/**
 * Whether a turn's box is of another group than this round's, and the order makes no exception for
 * its dice. A round whose own group is full may use any other.
 * @param {Rules} rules
 * @param {Position} position
 * @param {Outcome} outcome
 * @param {TurnLog} turn
 */
function isOfWrongGroup(rules, position, outcome, { rolls }) {
  const dueBoxes = rules.dueByRounds(position.filled);
  if (!dueBoxes) return false;
  const dice = rolls.at(-1);
  if (dice) {
    const find = rules.finder(position, rolls.length, dueBoxes);
    return find(rules.hands.hand(dice), outcome.box) === ILLEGAL;
  }
  const allowed = rules.legalOutcomes(position, outcome.box, { dueBoxes });
  return !allowed.includes(rules.outcomes.indexOf(outcome));
}

/**
 * Why some dice may not go in a box, or nothing if they may.
 * @param {Rules} rules
 * @param {Position} position
 * @param {number} box
 * @param {number[]} dice
 * @param {number} roll
 */
export function whyNot(rules, position, box, dice, roll) {
  const dueBoxes = rules.freeOfPenalty(position.filled);
  return refusalOf(rules, { position, box, dueBoxes }, dice, roll);
}

/**
 * @param {Rules} rules
 * @param {Place} place
 * @param {number[]} dice
 * @param {number} roll
 */
function refusalOf(rules, { position, box, dueBoxes }, dice, roll) {
  const values = { box: rules.boxes[box], dice: dice.join(" ") };
  if (hasBit(position.filled, box)) return new GameError("refusal.boxFilled", values);
  const hand = rules.hands.hand(dice);
  const find = rules.finder(position, roll, dueBoxes);
  if (find(hand, box) !== ILLEGAL) return undefined;
  if (!hasBit(dueBoxes, box)) {
    const [first] = rules.boxesOf(dueBoxes);
    return new GameError("refusal.boxNotDue", { ...values, first: rules.boxes[first] });
  }
  if (new Set(dice).size > 1) return new GameError("refusal.boxNotAllowed", values);
  const boxes = rules.boxes.filter((_, other) => find(hand, other) !== ILLEGAL);
  return new GameError("refusal.jokerGoesElsewhere", { ...values, boxes });
}

/**
 * The ways to fill a box that its points and its pay tell apart, those of dice all alike last.
 * @param {Rules} rules
 * @param {Position} position
 * @param {number} box
 */
export function possibleEndings(rules, position, box) {
  if (hasBit(position.filled, box)) return [];
  const dueBoxes = rules.freeOfPenalty(position.filled);
  const endings = endingsWithoutDice(rules, { position, box, dueBoxes });
  return endings.filter(
    (each) =>
      each === endings.find(({ points, pays }) => points === each.points && pays === each.pays),
  );
}

/**
 * @param {Rules} rules
 * @param {Place} place
 * @param {TurnLog} turn
 * @returns {Ending}
 */
function endingOfDice(rules, place, { rolls, points: given }) {
  const { position, box, dueBoxes } = place;
  const dice = rolls[rolls.length - 1];
  const refusal = refusalOf(rules, place, dice, rolls.length);
  if (refusal) throw refusal;
  const find = rules.finder(position, rolls.length, dueBoxes);
  const outcome = rules.outcomes[find(rules.hands.hand(dice), box)];
  if (given === undefined || given === outcome.points) return ending(rules, position, outcome);
  if (given === 0 && rules.zeroByChoice) {
    const zero = zeroByChoice(rules, box, rolls.length);
    return { ...ending(rules, position, zero), isUnlisted: true };
  }
  const values = { dice: dice.join(" "), points: outcome.points, box: rules.boxes[box], given };
  throw new GameError("refusal.otherPoints", values);
}

/**
 * The dice are taken not to be all alike, unless the points or the pay show that they were.
 * @param {Rules} rules
 * @param {Place} place
 * @param {TurnLog} turn
 * @returns {Ending}
 */
function endingOfPoints(rules, place, { points = 0, paid, roll }) {
  const { position, box } = place;
  const values = { box: rules.boxes[box], points };
  if (hasBit(position.filled, box)) throw new GameError("refusal.boxFilled", values);
  if (points === 0 && rules.zeroByChoice) {
    return ending(rules, position, zeroByChoice(rules, box, roll));
  }
  const endings = endingsWithoutDice(rules, place, roll);
  const all = endings.filter((each) => each.points === points);
  if (!all.length) throw new GameError("refusal.noSuchPoints", values);

  const after = (/** @type {Ending} */ { steps, pays }) =>
    rules.write({ ...position, total: 0 }, box, steps, pays);
  const payoffs = (/** @type {Ending[]} */ some) => distinct(some.map((each) => after(each).total));
  const fits = (/** @type {Ending} */ each) => {
    if (paid === undefined) return each.outcome.all_alike === all[0].outcome.all_alike;
    return isClose(after(each).total, paid) || isClose(each.pays * rules.scale(position), paid);
  };
  const fitting = all.filter(fits);
  if (!fitting.length) {
    const pays = payoffs(all).join(" / ");
    throw new GameError("refusal.otherPay", { ...values, pays, paid: Number(paid) });
  }
  if (payoffs(fitting).length > 1) {
    throw new GameError("refusal.payNeeded", { ...values, pays: payoffs(fitting).join(" / ") });
  }
  const isGuessed = new Set(fitting.map((each) => after(each).counters.join())).size > 1;
  return { ...fitting[0], isGuessed };
}

/**
 * Those of dice all alike come last.
 * @param {Rules} rules
 * @param {Place} place
 * @param {number} [roll] The turn's last. Without it, no spare roll is spent or saved.
 */
function endingsWithoutDice(rules, { position, box, dueBoxes }, roll) {
  const firstRoll = roll ?? (rules.bank < 0 ? 1 : rules.rolls);
  const lastRoll = roll ?? rules.rolls;
  const legal = rules.legalOutcomes(position, box, { firstRoll, lastRoll, dueBoxes });
  const outcomes = legal.map((outcome) => rules.outcomes[outcome]);
  outcomes.sort((one, other) => Number(one.all_alike) - Number(other.all_alike));
  if (rules.zeroByChoice && outcomes.length) outcomes.push(zeroByChoice(rules, box));
  return outcomes.map((outcome) => ending(rules, position, outcome));
}

/**
 * @param {Rules} rules
 * @param {Position} position
 * @param {Outcome} outcome
 * @returns {Ending}
 */
function ending(rules, position, outcome) {
  const { points, steps, pays, bonuses } = outcome;
  const flags = rules.flags(position);
  return { outcome, points, steps, pays: pays[flags], bonuses: bonuses.map((paid) => paid[flags]) };
}

/**
 * Whether an amount that was written down, perhaps with fewer decimals, is a payoff.
 * @param {number} payoff
 * @param {number} written
 */
export function isClose(payoff, written) {
  return Math.abs(payoff - written) <= 1e-8 + 1e-5 * Math.abs(written);
}
