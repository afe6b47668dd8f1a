/** What the engine says when it refuses, in English, by the key of a `YahtzeeError`. */

export const REFUSALS = {
  "refusal.packDamaged": "The game's pack is damaged. Fetch or export it again.",
  "refusal.packVersion":
    "The game's pack has version {version}, and this solver reads up to version {newest}. " +
    "Export the pack and its solver together.",
  "refusal.packHasNoChances": "This pack is too old to give chances. Export it again.",
  "refusal.modelDamaged": "The game's model of chances is damaged. Fetch or export it again.",
  "refusal.otherModel":
    "The model of chances does not belong to this pack. Fetch or export them together.",
  "refusal.otherLevels":
    "The computer's levels are damaged, or belong to another pack. Fetch or export them together.",
  "refusal.noModel": "This game is too large for chances before its last turns.",
  "refusal.fractions": "Chances need whole scores, and this game has fractions.",
  "refusal.opponentPlaysOn":
    "The player's game is over, and that of opponent {number} is not. Ask from their side.",
  "refusal.noSuchFace": "No die shows {die}. They show {faces}.",
  "refusal.impossibleDice": "These dice cannot show {dice}.",
  "refusal.diceCount": "A roll has {wanted} dice, not {given}.",
  "refusal.noSuchRoll": "There is no roll {roll}: this turn has rolls 1 to {rolls}.",
  "refusal.noMoveLeft": "The game is over, so there is no move to make.",
  "refusal.noSuchFinalTotal": "No game ends on {total}.",
  "refusal.outOfStep":
    "Opponent {number} has {theirs} of the boxes open, and the player has {ours}. An opponent " +
    "has as many (moves later in this round), one fewer (has moved) or a full card.",
  "refusal.impossibleCounter":
    "No game gets here: {counter} cannot stand at {value} with these boxes filled.",

  // Cards
  "refusal.notACard": "{text} is not a card. Write it like { ones: 3, fours: 12 }.",
  "refusal.noSuchBox": "There is no box {text}. Choose from: {ids}.",
  "refusal.noSuchBonus": "This game has no bonus {text}.",
  "refusal.notANumber": "{entry} is {text}, which is not a number.",
  "refusal.boxTwice": "{box} is on the card twice.",
  "refusal.noSuchScore": "No roll gives {points} in {box}. Its possible scores are {scores}.",
  "refusal.noSuchSpare": "A player of this game has 0 to {most} spare rolls, not {spare}.",
  "refusal.scoreNeedsBoxes":
    "{box} can hold that score only once other boxes are filled. Check the card.",
  "refusal.outOfOrder": "{box} cannot be filled yet: {first} comes before it.",
  "refusal.tooManyZeros": "The card has more zeros than the game allows.",
  "refusal.impossibleBonus": "The boxes of this card cannot have earned {points} as {bonus}.",
  "refusal.otherTotal": "The total is given as {given}, but the card makes {total}.",
  "refusal.totalOutOfRange": "The total is given as {given}, but the card makes {low} to {high}.",
  "refusal.bonusMissing": "That score in {box} earns a bonus. Add it to the card.",
  "refusal.entryNeeded": "The boxes do not show {entry}. Add it to the card: one of {values}.",
  "refusal.columnsNeeded": "The boxes do not show {entry}. Add it for each column, as {entry}_1.",
  "refusal.countNeeded": "That bonus writes no points on the card. Give its times as {entry}.",
  "refusal.totalNeeded": "The boxes do not show the total. Add it to the card, as total.",
};
