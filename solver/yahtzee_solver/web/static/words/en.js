/**
 * All that the page says, in English. Another language has a file like this one, with the same keys
 * and the same gaps, and a line in `languages.js`. A sentence with forms such as `one` and `other`
 * is chosen by its `count`.
 */

/** @import { Sentence } from "../page/language.js" */

import { REFUSALS as ENGINE_REFUSALS } from "../engine/refusals.js";
import { REFUSALS as GAME_REFUSALS } from "../game/refusals.js";

/**
 * The rules' own texts, by their English: the titles of boxes and games, summaries and notes.
 * @type {Record<string, string>}
 */
export const NAMES = {};

/** @type {Record<string, Sentence>} */
export const WORDS = {
  ...ENGINE_REFUSALS,
  ...GAME_REFUSALS,

  // Moves and their worth
  "move.keep": "Keep {dice}",
  "move.rerollAll": "Reroll all",
  "move.score": "{points} in {box}",
  "move.scoreWithPay": "{points} in {box}, worth {paid}",
  "amount.points": "{amount} points",
  "amount.unit": "{amount} {unit}",
  "amount.chance": "{amount} percentage points",
  "outlook.mean": "{value} expected",
  "outlook.toCome": "{value} still to come",
  "outlook.target": "{value} to reach {target} (exact)",
  "outlook.targetEstimate": "{value} to reach {target} (estimate)",
  "outlook.win": "{value} to win (exact)",
  "outlook.winEstimate": "{value} to win (estimate)",
  "roll.ordinary": "Roll {roll} of {rolls}",
  "roll.extra": "Roll {roll}",
  "roll.withSpare": "{roll}, {count} spare",

  // The review
  "review.title": "Review",
  "review.save": "Save as a file",
  "review.back": "Back to the card",
  "review.luckAndMistakes": "Luck and mistakes",
  "review.lucky": "Lucky dice",
  "review.unlucky": "Unlucky dice",
  "review.flawless": "{dice}, no mistakes",
  "review.flawed": "{dice}, mistakes cost {loss}",
  "review.expected": "Best play expects",
  "review.luck": "Luck",
  "review.mistakes": "Mistakes",
  "review.moves": "Given up by moves",
  "review.unseen": "Turns without dice",
  "review.score": "Score",
  "review.headingFor": "Now heading for",
  "review.right": {
    one: "{right} of {count} move was right",
    other: "{right} of {count} moves were right",
  },
  "review.judged.mean":
    "Luck is what the dice did to the expected score, and mistakes are what moves gave up.",
  "review.judged.win":
    "Moves are judged by the chance to win. A right one may give up points for a better chance.",
  "review.judged.target":
    "Moves are judged by the chance to reach {target}. A right one may give up points for a " +
    "better chance.",
  "review.estimates": "Some chances are estimates, and a loss within their error is no mistake.",
  "review.someByMean": "Some moves are judged by the average score. {cause}",
  "review.unseenHint": "A turn without its dice cannot tell luck from mistakes.",
  "review.chance.win": "The chance to win",
  "review.chance.target": "The chance to reach {target}",
  "review.course": "The expected final score",
  "review.legend": "Turn by turn. Dots mark costly mistakes.",
  "review.legendWithOthers":
    "Turn by turn. Dots mark costly mistakes, and faint lines are the other players.",
  "review.costliest": "The costliest moves",
  "review.noMistakes": "No move gave anything away.",
  "review.rolls": "The best and worst rolls",
  "review.when": "Turn {turn}, roll {roll}",
  "review.tryAgain": "Try again",
  "review.tryAgainAt": "Try again: turn {turn}, roll {roll}",
  "review.onceMore": "Turn {turn}, once more",
  "review.inTheGame": "In the game: {move}",
  "review.next": "Next",
  "review.noSuchMove": "This game has no such move to try again.",
  "chart.course": "The expected final score, from {first} at the start to {last}",
  "chart.chance": "The chance, from {first} at the start to {last}",

  // Try again, and Practice
  "quiz.points": "Points",
  "quiz.showMe": "Show me",
  "quiz.forTarget": "Play for {target}, with {total} so far.",
  "quiz.toWin": "Play to win, with {total} so far, against {rivals}.",
  "quiz.rival": {
    one: "{name} ({total}, {count} box open)",
    other: "{name} ({total}, {count} boxes open)",
  },
  "quiz.finishedRival": "{name} (finished on {total})",
  "quiz.isBest": "This is the best move.",
  "quiz.right": "Right!",
  "quiz.best": "{move} is the best move.",
  "quiz.asGood": "{move} is as good as {best}.",
  "quiz.better": "Better: {move}",
  "quiz.givesUp": "{move} gives up {loss}.",
  "practice.title": "Practise",
  "practice.question": "What is the best move?",
  "practice.next": "Next position",
  "practice.tally": "{right} of {count} right",
  "practice.record": "Your practice",
  "practice.share": "{right} of {count}",
  "practice.comesBack": "comes back",
  "practice.hint":
    "Positions come from games of best play. The kinds that you miss come up more often.",
  "practice.tooFew": "{game} has too few clear choices to practise.",
  "practice.kind.alike": "Which number to collect",
  "practice.kind.groups": "Holding two groups",
  "practice.kind.different": "Holding different dice",
  "practice.kind.afresh": "Starting nearly afresh",
  "practice.kind.stop": "When to stop",
  "practice.kind.box": "Which box to fill",
  "practice.kind.zero": "Where to take a zero",
};
