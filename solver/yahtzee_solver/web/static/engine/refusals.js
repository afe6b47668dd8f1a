/** What the engine says when it refuses, in English, by the key of a `YahtzeeError`. */

export const REFUSALS = {
  "refusal.packDamaged": "The game's pack is damaged. Fetch or export it again.",
  "refusal.packVersion":
    "The game's pack has version {version}, and this solver reads up to version {newest}. " +
    "Export the pack and its solver together.",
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
};
