"""A user's function of many decisions at once as a strategy."""

from collections.abc import Callable
from typing import Any, TypeAlias

import numpy as np

from yahtzee_solver.arrays import Bools, Ints
from yahtzee_solver.engine.actions import DecisionBatch, are_legal, count_actions, moves_of
from yahtzee_solver.engine.games import Decisions, Positions
from yahtzee_solver.engine.strategy import Strategy
from yahtzee_solver.errors import PositionError, YahtzeeError
from yahtzee_solver.io.dice import show_dice
from yahtzee_solver.rules.game import Rules
from yahtzee_solver.rules.state import State

BatchFunction: TypeAlias = Callable[[DecisionBatch], Any]
"""It returns an action for each decision."""

_ASKED_TWICE = 64
"""One position in so many shows whether a function picks at random."""


class BatchStrategy(Strategy):
    """Asks a function for the actions of a batch, and checks them."""

    plans_in_parallel = False

    def __init__(self, function: BatchFunction, rules: Rules) -> None:
        super().__init__(rules)
        self._function = function

    def plan(self, positions: Positions) -> Ints:
        """Only a function that always answers alike has one plan, so ask it some things twice."""
        sample = positions[::_ASKED_TWICE]
        if not np.array_equal(super().plan(sample), super().plan(sample)):
            raise YahtzeeError(
                "The strategy gave two different answers to the same decision, so it cannot be "
                "followed exactly. Use `simulate` for a strategy that picks at random."
            )
        return super().plan(positions)

    def decide(self, decisions: Decisions) -> Ints:
        rules = self.rules
        count = len(decisions.hands)
        batch = DecisionBatch(rules, decisions)
        try:
            answer = self._function(batch)
        except StopIteration as error:  # it would quietly end the loop over the batches
            raise RuntimeError("the strategy raised StopIteration") from error
        try:
            actions = np.asarray(answer)
        except ValueError:
            actions = np.asarray(answer, dtype=object)
        if actions.shape != (count,) or actions.dtype.kind not in "iu":
            raise PositionError(
                f"The strategy answered with {actions.dtype} of the shape {actions.shape} to a "
                f"batch of {count:,}, which begins with {_describe(rules, decisions, 0)}. Return "
                f"whole numbers of the shape ({count},): an action for each decision."
            )
        return _checked_moves(rules, decisions, actions)


def _checked_moves(rules: Rules, decisions: Decisions, actions: Ints) -> Ints:
    """The moves of some actions. The first that is not legal raises, with its position."""
    actions = actions.astype(np.int64, copy=False)
    count = count_actions(rules)
    is_legal: Bools = (actions >= 0) & (actions < count)
    if is_legal.all():
        moves = moves_of(rules, decisions.hands, actions)
        if (is_legal := are_legal(rules, decisions, moves)).all():
            return moves
    first = int(is_legal.argmin())
    action = int(actions[first])
    (positions, hands, rolls) = decisions
    answer = f"The strategy answered action {action} to {_describe(rules, decisions, first)}."
    if not 0 <= action < count:
        raise PositionError(f"{answer} The actions are 0 to {count - 1}.")
    if action < len(rules.boxes):
        state = State(
            rules, int(positions.filled[first]), tuple(positions.counters[first].tolist())
        )
        try:
            state.outcome(action, int(hands[first]), int(rolls[first]))
        except PositionError as error:
            raise PositionError(f"{answer} ", error) from None
    raise PositionError(f"{answer} No roll is left, so choose a box.")


def _describe(rules: Rules, decisions: Decisions, place: int) -> str:
    positions, hands, rolls = decisions
    filled = int(positions.filled[place])
    counters = positions.counters[place].tolist()
    boxes = ", ".join(State(rules, filled, tuple(counters)).open_boxes)
    sums = ", ".join(f"{c.name}={n}" for c, n in zip(rules.counters, counters, strict=True))
    dice = show_dice(rules, rules.hands.show(hands[place]))
    return f"{dice} on roll {rolls[place]}, with {boxes} open{f' ({sums})' if sums else ''}"
