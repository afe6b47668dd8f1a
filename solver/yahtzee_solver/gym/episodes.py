"""Many games that take one action a step, each at its own point of its own turn."""

import numpy as np

from yahtzee_solver.advice.solver import Solver
from yahtzee_solver.analysis.export import in_play
from yahtzee_solver.arrays import Array, Bools, Floats, Ints
from yahtzee_solver.engine import compiled
from yahtzee_solver.engine.actions import DecisionBatch, count_actions, moves_by_action, moves_of
from yahtzee_solver.engine.games import Decisions, Games, Positions, Turns, draw_dice
from yahtzee_solver.engine.moves import NO_MOVE, TIE
from yahtzee_solver.errors import Field, PositionError, TooLargeError
from yahtzee_solver.objectives.best_play import BestPlay
from yahtzee_solver.objectives.mean import Mean
from yahtzee_solver.position import Position
from yahtzee_solver.rules.game import Rules
from yahtzee_solver.rules.state import State


class Regrets:
    """What each action loses against the best one, in the games that follow a position."""

    def __init__(self, solver: Solver, start: Position) -> None:
        if (table := solver.store.exact_means_in_memory(start)) is None:
            raise TooLargeError(
                f"{solver.rules.label} has too many states from here for an exact ",
                Field("regret"),
                ". Leave that out, or start from a later position.",
            )
        self._rules = solver.rules
        self._threads = solver.store.threads
        self._table = table
        self._best = BestPlay(Mean(table))
        self._turn: compiled.KeptTurn | None = None

    def of(self, decisions: Decisions) -> Floats:
        """[decision, action]; NaN where it is illegal."""
        positions, hands, rolls = decisions
        faces = self._rules.hands.faces[hands]
        gains = self._rules.sign * self._best.move_values(positions, faces, rolls, self._threads)
        return _regrets(np.fmax.reduce(gains, axis=1, keepdims=True) - gains)

    def of_one(self, state: State, hand: int, roll: int) -> Floats:
        """[action]: the same for one decision, from a turn that is kept for its later rolls."""
        rules = self._rules
        table = self._table
        if self._turn is None and not table.space.root.filled:
            self._turn = compiled.KeptTurn(table.space, table.load())
        if turn := self._turn:
            turn.take(state)
        if not turn or turn.best(hand, roll)[0] == NO_MOVE:
            positions = Positions.of_states(np.array([state.filled]), state.counter_array[None])
            regrets: Floats = self.of(Decisions(positions, np.array([hand]), np.array([roll])))[0]
            return regrets
        boxes = len(rules.boxes)
        gains = np.full(count_actions(rules), np.nan)
        menu = turn.menu(hand, roll)
        for move, worth in zip(menu.moves, menu.worths, strict=True):
            if move < 0:
                gains[rules.scalar.box[~move]] = worth
        if roll < state.rolls:
            holds = moves_by_action(rules.hands, boxes)[hand, boxes:]
            gains[boxes:] = turn.hold_worths(roll).take(holds)
        return _regrets(max(menu.worths) - gains)


def _regrets(losses: Floats) -> Floats:
    """A loss within a tie is none."""
    regrets: Floats = losses * (losses > TIE) + 0.0
    return regrets


def checked_actions(rules: Rules, given: Array, games: int) -> Ints:
    """An action for each of so many games."""
    actions = np.asarray(given)
    if actions.shape != (games,) or actions.dtype.kind not in "iu":
        found = f"{actions.dtype} of the shape {actions.shape}"
        raise PositionError(f"The actions are {found}. Give a whole number for each game.")
    count = count_actions(rules)
    if len(wrong := actions[(actions < 0) | (actions >= count)]):
        raise PositionError(f"There is no action {wrong[0]}. They are 0 to {count - 1}.")
    return actions.astype(np.int64)


class Episodes:
    """After each `reset` or `step`, `batch` has the decisions that wait, and `info` the rest."""

    def __init__(self, solver: Solver, start: Position | None, count: int, regret: bool) -> None:
        self.rules = solver.rules
        self._start = in_play(solver, start)
        self._all = np.arange(count)
        self._regrets = Regrets(solver, self._start) if regret else None
        self._games = Games(self._start, count)
        draws = draw_dice(self.rules, np.random.default_rng(0), count)
        self._turns = Turns(self.rules, self._games.positions(self._all), draws)
        self._observe(np.zeros(count, dtype=bool), np.zeros(count))

    def reset(self, random: np.random.Generator, chosen: Bools) -> None:
        """Begin some of the games afresh. The others stay as they are."""
        again = np.flatnonzero(chosen)
        self._games.restart(again, self._start)
        draws = draw_dice(self.rules, random, len(again))
        self._turns.restart(again, self._games.positions(again), draws)
        regrets = np.where(chosen, 0.0, self.info.get("regret", 0.0))
        self._observe(self.info["illegal"] & ~chosen, regrets)

    def step(self, actions: Array, random: np.random.Generator) -> Floats:
        """Act in each game, or begin it afresh if it is over. Returns the rewards.

        An illegal action is replaced by the first box that the dice may go in.
        """
        games = self._games
        turns = self._turns
        again = np.flatnonzero(self.is_over)
        playing = np.flatnonzero(~self.is_over)
        actions = checked_actions(self.rules, actions, len(self._all))
        is_illegal = ~self._mask.take(self._all * self._mask.shape[1] + actions) & ~self.is_over
        actions[is_illegal] = self._mask[is_illegal].argmax(axis=1)
        rewards, regrets = np.zeros((2, len(self._all)))
        if self._regrets:
            regrets[playing] = self._losses[playing, actions[playing]]

        moves = moves_of(self.rules, turns.played.hand[playing], actions[playing])
        turns.step(playing, moves)
        if len(ended := playing[moves < 0]):
            rewards[ended] = self.rules.sign * games.write(ended, turns.played.outcome[ended]) + 0.0
        games.restart(again, self._start)
        if len(new := np.concatenate([ended, again])):
            turns.restart(new, games.positions(new), draw_dice(self.rules, random, len(new)))
        self._observe(is_illegal, regrets)
        return rewards

    def _observe(self, was_illegal: Bools, regrets: Floats) -> None:
        decisions = self._turns.decisions(self._all)
        self.is_over = self._games.is_over
        self.batch = DecisionBatch(self.rules, decisions)
        self._mask = self.batch.action_mask
        self._mask[self.is_over] = False
        self.info: dict[str, Array] = {
            "action_mask": self._mask.astype(np.int8),
            "score": self._games.total.copy(),
            "illegal": was_illegal,
        }
        if self._regrets:
            playing = np.flatnonzero(~self.is_over)
            self._losses = np.zeros(self._mask.shape)
            self._losses[playing] = self._regrets.of(self._turns.decisions(playing))
            self.info |= {"best_action": (self._losses == 0).argmax(axis=1), "regret": regrets}
