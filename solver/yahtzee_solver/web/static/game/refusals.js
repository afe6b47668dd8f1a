/** What is said of a card, a turn or a record that cannot be used, in English, by key. */

import { YahtzeeError } from "../engine/errors.js";

export const REFUSALS = {
  // Where the fault is
  "refusal.inTurn": "{name}, turn {turn}: {cause}",
  "refusal.onCard": "{name}'s card: {cause}",
  "refusal.inLine": "Line {line}: {cause}",
  "refusal.inGame": "Game {game}, line {line}: {cause}",

  // Games and positions
  "refusal.seatCount": "A game here has 1 to {most} players, not {given}.",
  "refusal.nameLength": "A name has 1 to {most} characters. Change {name}.",
  "refusal.nameTwice": "Two players are called {name}. Give each a name.",
  "refusal.target": "Give a target: a whole number up to {most}.",
  "refusal.aimNeedsTotal": "This aim needs the score so far, for {name}.",
  "refusal.rollOfPosition": "This turn has only {rolls} rolls, so there is no roll {roll}.",

  // Links
  "refusal.linkCut": "This link was cut short or changed on its way. Ask for it again.",
  "refusal.linkKey": "This link is damaged: {key} means nothing in its game.",
  "refusal.linkKeyTwice": "This link is damaged: it has {key} twice.",
  "refusal.linkValue": "This link is damaged: {key} cannot be {text}.",
  "refusal.linkDice": "This link is damaged: {text} is not a roll of {number} dice.",
  "refusal.linkTotal": "This link is damaged: its total is {total}, but no box is filled.",
  "refusal.linkRivals": "This link is damaged: it has more than {most} opponents.",

  // Starting cards
  "refusal.openAndFilled": "{box} is given both as open and as filled.",
  "refusal.openTwice": "{box} is listed as open twice.",
  "refusal.givenTwice": "{text} is given twice. Keep one.",
  "refusal.noSuchCounter": "This game does not count {counter}.",
  "refusal.impossibleSum": "With these boxes filled, “{counter}” cannot stand at {value}.",
  "refusal.counterNeeded": "The advice depends on “{counter}”. Give it, or the whole card.",
  "refusal.boxNeeded": "The advice depends on what {box} holds. Give it, or the whole card.",
  "refusal.impossibleSpare": "A player with this card has 0 to {most} spare rolls, not {spare}.",
  "refusal.finalTotalNeeded": "Give the total of a player who has finished.",
  "refusal.cardUnwritable": "A record can hold this card only with the points of every box.",

  // Turns
  "refusal.cardFinished": "This player's game is already over.",
  "refusal.turnHasNoBox": "The turn has no box.",
  "refusal.boxFilled": "{box} is already filled.",
  "refusal.tooManyRolls": "This turn has only {rolls} rolls.",
  "refusal.rollMissing": "A roll must follow each hold.",
  "refusal.keptDiceMissing": "The kept dice {kept} are not among {dice}.",
  "refusal.boxNotDue": "{box} must wait: {first} comes before it.",
  "refusal.jokerGoesElsewhere": "The Joker rule sends {dice} to {boxes}, not to {box}.",
  "refusal.boxNotAllowed": "The rules do not let {dice} go in {box} on this card.",
  "refusal.otherPoints": "{dice} scores {points} in {box}, not {given}.",
  "refusal.noSuchPoints": "No roll gives {points} in {box} on this card.",
  "refusal.otherPay": "On this card, {points} in {box} pays {pays}, not {paid}.",
  "refusal.payNeeded": "{points} in {box} can pay {pays}. Give what it paid, or the dice.",
  "refusal.diceNeeded": "{points} in {box} does not show all that counts later. Give the dice.",
  "refusal.boxNeededForLives": "A zero ends this game, so each turn needs its box.",
  "refusal.noSuchTurnPay": "No turn on this card scores {paid}.",
  "refusal.bonusUnknown":
    "An earlier turn of this player has no box, so this turn's bonus cannot be worked out.",

  // Aims that cannot be played for
  "refusal.totalUnknown": "{name}'s total is not known.",
  "refusal.boxesUnknown": "Some of {name}'s turns have only their points, and no box.",

  // Records
  "refusal.noGame": "It has no game in it.",
  "refusal.notText": "This is not a line of a game record. Choose a text file in UTF-8.",
  "refusal.recordVersion": "The page reads records up to version {newest}, not {version}.",
  "refusal.headingTwice": "This game has two different {heading}: lines. Keep one.",
  "refusal.headingValue": "{heading}: cannot be {text}.",
  "refusal.rulesNotOffered": "This site does not offer the rules {rules}.",
  "refusal.formatNotOffered": "The page keeps single games, not {text}. Use yahtzee match.",
  "refusal.matchOfOne": "A match needs at least two players.",
  "refusal.targetMissing": "The aim is a target, and the game has none.",
  "refusal.notAPlayer": "{name} is not one of the players.",
  "refusal.nameNeeded": "The game has several players, so this line needs a name.",
  "refusal.playersNeeded": "Earlier lines name no player. Add a players: line above them.",
  "refusal.cardTooLate": "A player has one starting card, before any turn.",
  "refusal.cardSpelling": "The page reads a starting card written like card ones=3 fours=12.",
  "refusal.notATurn": "The page cannot read {text} as a turn.",
  "refusal.notABox": "{text} is not one of the boxes: {ids}.",
  "refusal.notDice": "{text} stands among the dice.",
  "refusal.nothingKept": "No dice follow keep. Write them, or keep none.",
  "refusal.pointsMissing": "{box} has neither dice nor points.",
  "refusal.resigns": "The page has no resignations. Give the total, as in total=120.",
};

/** A `YahtzeeError` with one of these keys. */
export class GameError extends YahtzeeError {
  static sentences = REFUSALS;
}

/** A refusal of one line of a record. */
export class LineError extends GameError {
  /**
   * @param {number} line
   * @param {YahtzeeError} cause
   */
  constructor(line, cause) {
    super("refusal.inLine", { line, cause });
  }
}

/**
 * Do something, and say where any refusal of it belongs.
 * @template T
 * @param {() => T} action
 * @param {(cause: YahtzeeError) => YahtzeeError} placed
 */
export function placing(action, placed) {
  try {
    return action();
  } catch (error) {
    throw error instanceof YahtzeeError ? placed(error) : error;
  }
}
