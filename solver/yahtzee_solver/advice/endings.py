"""The ways in which a turn can end, as gains: payoffs turned so that more is better."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from yahtzee_solver.arrays import Bools, Floats, Ints
from yahtzee_solver.errors import PositionError
from yahtzee_solver.position import Position
from yahtzee_solver.rules.game import Rules
from yahtzee_solver.text import show_number

FARTHEST = 10**15
"""No game reaches a total this far from 0, and sums of a few such totals stay exact."""


class Endings(NamedTuple):
    """The outcomes of the open boxes of one or more turn starts, in one flat list."""

    is_open: Bools
    """[..., outcome]: which outcomes are listed."""
    filled: Ints
    counters: Ints
    gain: Ints

    @classmethod
    def of(cls, rules: Rules, filled: Ints | int, counters: Ints) -> Endings:
        is_open = np.asarray(filled)[..., np.newaxis] >> rules.outcomes.box & 1 == 0
        *start, outcome = np.nonzero(is_open)
        before = np.asarray(filled)[tuple(start)], counters[tuple(start)]
        filled, counters, payoff = rules.outcomes.apply(*before, outcome)
        return cls(is_open, filled, counters, np.rint(rules.sign * payoff).astype(np.int64))

    def by_outcome(self, values: Floats) -> Floats:
        """[..., outcome]: a value for each ending in its place, and 0 for the filled boxes."""
        placed = np.zeros(self.is_open.shape)
        placed[self.is_open] = values
        return placed


def gain_so_far(position: Position, whose: str, remedy: str) -> int:
    """A position's total as a gain. Asks for it if it is unknown."""
    if position.total is None:
        raise PositionError(f"The chance depends on {whose} score so far. {remedy}")
    if abs(position.total) > FARTHEST or position.total % 1:
        raise PositionError(
            f"No game of {position.rules.name} has a total of {show_number(position.total)}. "
            f"Check {whose} score so far."
        )
    return position.rules.sign * int(position.total)


def our_gain(position: Position) -> int:
    return gain_so_far(position, "your", "Add --total.")
