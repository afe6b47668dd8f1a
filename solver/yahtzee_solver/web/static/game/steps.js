/** Undo. Every change to a game is a named step, which remembers only what it replaced. */

/** @import { Game, TurnLog } from "./game.js" */

const MOST_STEPS = 500;
/** What a step may change beside the turns. */
const SETTINGS = /** @type {const} */ (["rules", "seats", "dice", "aim", "target"]);

/**
 * @typedef {{ kind: string } & Record<string, unknown>} Deed What a step did, for its name.
 *
 * @typedef {object} UndoStep
 * @property {Deed} deed
 * @property {number} from The first turn that it changed.
 * @property {TurnLog[]} turns Those from there on, as they were.
 * @property {Partial<Game>} [settings] All of them as they were, if it changed any.
 */

/**
 * An edited game, from which Undo leads back to the game as it was.
 * @param {Game} game
 * @param {Game} edited It shares the turns that have not changed.
 * @param {Deed} deed
 * @returns {Game}
 */
export function withStep(game, edited, deed) {
  const changed = game.turns.findIndex((turn, index) => turn !== edited.turns[index]);
  const from = changed < 0 ? game.turns.length : changed;
  /** @type {UndoStep} */
  const step = { deed, from, turns: game.turns.slice(from) };
  if (SETTINGS.some((key) => game[key] !== edited[key])) step.settings = settingsOf(game);
  return { ...edited, undo: [...game.undo, step].slice(-MOST_STEPS) };
}

/**
 * The game before its last step.
 * @param {Game} game
 * @returns {Game}
 */
export function undone(game) {
  const step = game.undo.at(-1);
  if (!step) return game;
  const turns = [...game.turns.slice(0, step.from), ...step.turns];
  return { ...game, ...settingsOf(step.settings ?? game), turns, undo: game.undo.slice(0, -1) };
}

/**
 * @param {Partial<Game>} game
 * @returns {Partial<Game>} With every key, so that a setting that was absent is restored as such.
 */
function settingsOf(game) {
  return Object.fromEntries(SETTINGS.map((key) => [key, game[key]]));
}
