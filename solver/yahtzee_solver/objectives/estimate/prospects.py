"""How likely a counter is to reach its goal, as curves from which to build its value."""

import numpy as np

from yahtzee_solver.arrays import Floats, Ints, members
from yahtzee_solver.rules.game import Rules

_MOST_CELLS = 1 << 16
_LEANINGS = (0.0, -0.5, 0.5)
"""Shifts of each box's steps, in standard deviations: the usual, a poorer and a better player."""
_EFFORTS = (3, 100)
"""A player who can improve a chance `p` at a price values it as `log(1 + effort * p)`."""


class Prospects:
    """Tables for one counter, by *cell*: which of its boxes are open, and its value.

    The chances suppose that each open box gets an entry like those of earlier games. If a counter
    has too many boxes to list their subsets, only the number that are open tells cells apart.
    """

    def __init__(self, rules: Rules, number: int, frequencies: Floats) -> None:
        """`frequencies` is [outcome]: how often each was written, all positive."""
        counter = rules.counters[number]
        outcomes = rules.outcomes
        boxes = members(counter.boxes)
        self._width = counter.goal + 1
        by_subset = self._width << len(boxes) <= _MOST_CELLS
        self.strides: Ints = np.zeros(len(rules.boxes), dtype=np.int64)
        """[box]: what it adds to the cell while it is open. The counter's value adds itself."""
        self.strides[boxes] = self._width << np.arange(len(boxes)) * by_subset

        steps = np.zeros((len(rules.boxes), self._width))
        np.add.at(steps, (outcomes.box, outcomes.steps[:, number]), frequencies)
        steps = steps[boxes] if by_subset else np.tile(steps[boxes].sum(axis=0), (len(boxes), 1))
        goal = counter.tiers[0].reach if counter.tiers else counter.goal
        chances = [self._chances(steps, goal, leaning, by_subset) for leaning in _LEANINGS]

        usual = chances[0]
        value = np.arange(len(usual)) % self._width
        pending = usual * (value < goal)
        self.bonus: Floats = np.zeros(len(usual))
        """[cell]: the bonus still to come, if nobody plays for it."""
        for tier in counter.tiers:
            chance = self._chances(steps, tier.reach, 0.0, by_subset)
            self.bonus += tier.pays * (chance * (value < tier.reach))
        self.stake: Floats = 2 * usual * (1 - usual) if counter.role == "bonus" else usual
        """[cell]: the curve whose weight depends on what else is open."""
        valued = (np.log1p(k * chance) / np.log1p(k) for chance in chances for k in _EFFORTS)
        self.curves: Floats = np.column_stack([self.stake, pending, *(v - usual for v in valued)])
        """[cell, curve]"""

    def _chances(self, steps: Floats, goal: int, leaning: float, by_subset: bool) -> Floats:
        """[cell]: the chance of reaching a goal. `steps` is [box, size]: their frequencies."""
        values = np.arange(self._width)
        chances: Floats = (values >= goal).astype(np.float64)[np.newaxis]
        for frequency in steps:
            sizes = np.flatnonzero(frequency)
            after = np.minimum(values[:, np.newaxis] + sizes, values[-1])
            without_box = chances if by_subset else chances[-1:]
            with_box = without_box[:, after] @ _lean(sizes, frequency[sizes], leaning)
            chances = np.concatenate([chances, with_box])
        return chances.ravel()


def _lean(sizes: Ints, frequencies: Floats, leaning: float) -> Floats:
    """The chance of each size, tilted towards the larger or the smaller."""
    offsets = sizes - np.average(sizes, weights=frequencies)
    spread = max(np.sqrt(np.average(offsets**2, weights=frequencies)), np.abs(offsets).max() / 4)
    tilted: Floats = frequencies * np.exp(leaning * offsets / (spread or 1))
    return tilted / float(tilted.sum())
