"""Each state's best chance of every gain, in a few numbers.

A state's row of the target table falls from 1 to 0 around its mean. Once they are centred there,
the rows of a group of like states are close to one typical row plus a few weighted *shapes*:

    height[j] = clip((shapes[0][j] + the sum of weights[k] * shapes[k + 1][j]) / UNIT, 0, 1)
    the chance to gain first + j or more = height[j]^2 * (3 - 2 * height[j])

The second step flattens both ends, so that small chances have small errors. All the stored numbers
are whole, so Python and the page read the very same chances from them.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

import numpy as np

from yahtzee_solver.arrays import Floats, Ints
from yahtzee_solver.engine.space.states import StateSpace
from yahtzee_solver.tables.table import state_numbers

UNIT = 32_000
"""A height of 1, in the whole numbers of the shapes."""


class Level(NamedTuple):
    """The rows of the states with so many boxes open. Each begins with 1 and ends with 0."""

    first: Ints
    """[state]: the gain that its row begins with."""
    group: Ints
    """[state]"""
    weights: Ints
    """[k, state]"""
    shapes: Ints
    """[group, k + 1, j]"""

    @property
    def width(self) -> int:
        return int(self.shapes.shape[2])

    def of_states(self, states: Ints) -> Level:
        weights = self.weights.take(states, axis=1)
        return Level(self.first[states], self.group[states], weights, self.shapes)

    def rows(self) -> Rows:
        sums = np.empty((len(self.first), self.width))
        for group in np.flatnonzero(np.bincount(self.group)):
            members = self.group == group
            shapes = self.shapes[group].astype(np.float64)
            sums[members] = shapes[0] + self.weights[:, members].T @ shapes[1:]
        return Rows(self.first.astype(np.int64), as_chances(sums.clip(0, UNIT) / UNIT))


class Rows(NamedTuple):
    """Some states' best chances of every gain."""

    first: Ints
    """[state]"""
    chances: Floats
    """[state, j]: the chance to gain `first + j` or more. It begins with 1 and ends with 0."""

    def moments(self) -> tuple[Floats, Floats]:
        """[state]: the mean and the variance of a gain that had all these chances."""
        in_doubt = self.chances[:, 1:]
        beyond_first = in_doubt.sum(axis=1)
        square = in_doubt @ (2.0 * np.arange(in_doubt.shape[1]) + 1)
        return self.first + beyond_first, square - beyond_first**2


def as_chances(heights: Floats) -> Floats:
    return heights * heights * (3 - 2 * heights)


def as_heights(chances: Floats) -> Floats:
    """The inverse of `as_chances`."""
    heights: Floats = 0.5 - np.sin(np.arcsin(np.clip(1 - 2 * chances, -1, 1)) / 3)
    return heights


class ChanceModel:
    """The rows of all the states that can follow a root, numbered as in a table."""

    def __init__(self, space: StateSpace, level: Callable[[int], Level]) -> None:
        self.space = space
        self.rules = space.rules
        self.level = cache(level)
        """Gives the level with so many boxes open."""

    def numbers(self, filled: Ints, counters: Ints) -> Ints:
        return state_numbers(self.space, filled, counters)

    def rows(self, filled: Ints, counters: Ints) -> Rows:
        """The rows of any states, all as wide as the widest."""
        open_boxes = len(self.rules.boxes) - np.bitwise_count(filled)
        levels = np.flatnonzero(np.bincount(open_boxes)).tolist()
        states = self.numbers(filled, counters)
        if len(levels) == 1:
            return self._rows_of(levels[0], states)
        first = np.empty(len(filled), dtype=np.int64)
        chances = np.zeros((len(filled), max(self.level(level).width for level in levels)))
        for level in levels:
            some = open_boxes == level
            own = self._rows_of(level, states[some])
            first[some] = own.first
            chances[some, : own.chances.shape[1]] = own.chances
        return Rows(first, chances)

    def _rows_of(self, level: int, states: Ints) -> Rows:
        return self.level(level).of_states(states - self.space.states(level).start).rows()
