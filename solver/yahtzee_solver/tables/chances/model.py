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
from yahtzee_solver.engine import compiled
from yahtzee_solver.tables.table import Table, state_numbers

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


class Rows(NamedTuple):
    """Some states' best chances of every gain."""

    first: Ints
    """[state]"""
    chances: Floats
    """[state, j]: the chance to gain `first + j` or more. It begins with 1 and ends with 0."""
    mean: Floats
    """[state]: of a gain that had all these chances at once."""
    variance: Floats


def _rows_in_numpy(level: Level) -> Rows:
    sums = np.empty((len(level.first), level.width))
    for group in np.flatnonzero(np.bincount(level.group)):
        members = level.group == group
        shapes = level.shapes[group].astype(np.float64)
        sums[members] = shapes[0] + level.weights[:, members].T @ shapes[1:]
    chances = as_chances(sums.clip(0, UNIT) / UNIT)
    beyond_first = chances[:, 1:].sum(axis=1)
    square = chances[:, 1:] @ (2.0 * np.arange(1, level.width) - 1)
    first = level.first.astype(np.int64)
    return Rows(first, chances, first + beyond_first, square - beyond_first**2)


def as_chances(heights: Floats) -> Floats:
    return heights * heights * (3 - 2 * heights)


def as_heights(chances: Floats) -> Floats:
    """The inverse of `as_chances`."""
    heights: Floats = 0.5 - np.sin(np.arcsin(np.clip(1 - 2 * chances, -1, 1)) / 3)
    return heights


class ChanceModel:
    """The rows of all the states of a table of means, which are numbered as in that table."""

    def __init__(self, means: Table, level: Callable[[int], Level]) -> None:
        self.space = means.space
        self.rules = means.rules
        self._means = means
        self.level = cache(level)
        """Gives the level with so many boxes open."""
        self.shaped_rows = cache(self._shaped_rows)
        """The same for compiled code."""

    def _shaped_rows(self, level: int) -> compiled.ShapedRows:
        return compiled.new_shaped_rows(self.level(level), UNIT)

    def numbers(self, filled: Ints, counters: Ints) -> Ints:
        return state_numbers(self.space, filled, counters)

    def excess(self, states: Ints, means_of_rows: Floats) -> Floats:
        """[state]: how far the mean of its row is above the best mean that any play has."""
        return means_of_rows - self.rules.sign * self._means.read(states)

    def rows(self, states: Ints, *, are_many: bool) -> Rows:
        """The rows of any states. Few are read without the compiler."""
        firsts = [self.space.states(level).start for level in range(self.space.levels)]
        level_of = np.searchsorted(firsts, states, side="right") - 1
        by_level = {}
        for level in np.flatnonzero(np.bincount(level_of)).tolist():
            places = states[level_of == level] - firsts[level]
            by_level[level] = self._rows_of(level, places, are_many)
        if len(by_level) == 1:
            return by_level[int(level_of[0])]
        width = max(each.chances.shape[1] for each in by_level.values())
        mean, variance = np.empty((2, len(states)))
        rows = Rows(np.empty_like(states), np.zeros((len(states), width)), mean, variance)
        for level, own in by_level.items():
            some = level_of == level
            rows.first[some] = own.first
            rows.chances[some, : own.chances.shape[1]] = own.chances
            rows.mean[some] = own.mean
            rows.variance[some] = own.variance
        return rows

    def _rows_of(self, number: int, places: Ints, are_many: bool) -> Rows:
        level = self.level(number)
        if not are_many:
            return _rows_in_numpy(level.of_states(places))
        chances, mean, variance = compiled.fill_rows(self.shaped_rows(number), places)
        return Rows(level.first[places].astype(np.int64), chances[:, : level.width], mean, variance)
