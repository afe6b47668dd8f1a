"""The objectives that read the chance model.

Each says what every final total is worth. Such a payoff never falls, so it is a sum of steps, and
each step is a target. An outcome is then worth

    the sum over the steps of (its height) * (the best chance to reach it after the outcome).

With more than one step that is too much, since no one way of playing is best for them all.
"""

from collections.abc import Callable
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from yahtzee_solver.arrays import Bools, Floats, Ints
from yahtzee_solver.engine import compiled
from yahtzee_solver.engine.games import Positions
from yahtzee_solver.objectives.probability import Probability, Transitions, as_gains
from yahtzee_solver.rules.scorecard import Scorecard
from yahtzee_solver.tables.chances.source import chance_model
from yahtzee_solver.tables.store import TableStore

PayoffOfGains: TypeAlias = Callable[[Ints, int], Floats]
"""Given `least` [position] and a width: [position, k], its chance if it gains `least + k`."""

FINEST_CHANCE = 1e-4
"""The model cannot tell chances apart that are nearer than this to 0 or to 1. They are all given
as equal, so that the better mean decides among them."""
SETTLED = 1e-9
"""Nearer still, the rows do not overlap at all, and the chance is given as 0 or 1."""
_AT_ONCE = 128
"""Positions that are weighed together, so that their arrays stay in the processor's cache."""


class Endings(NamedTuple):
    """[ending]: the outcomes of some positions' turns, sorted by position."""

    source: Ints
    """The position that each comes from."""
    outcome: Ints
    state: Ints
    """The number of the state that it leads to."""
    gain: Ints


class Valued(NamedTuple):
    """[ending]: what the model says of it."""

    chance: Floats
    mean: Floats
    """Of the gain still to come after it, as its state's row has it."""
    variance: Floats


class Modelled(Probability):
    """A subclass gives its `chances`, by having some endings weighed against a payoff."""

    def __init__(self, store: TableStore, start: Scorecard) -> None:
        self.model = chance_model(store, start)
        super().__init__(store, start)

    def chances(self, positions: Positions, endings: Endings) -> Floats:
        """[ending]. The positions all have the same number of open boxes."""
        raise NotImplementedError

    def worth(self, positions: Positions) -> Floats:
        is_open = positions.filled[:, np.newaxis] >> self.rules.outcomes.box & 1 == 0
        return self.worth_among(positions, is_open)

    def worth_among(self, positions: Positions, wanted: Bools) -> Floats:
        worth = np.zeros(wanted.shape)
        open_boxes = len(self.rules.boxes) - np.bitwise_count(positions.filled)
        for level in np.flatnonzero(np.bincount(open_boxes)).tolist():
            alike = np.flatnonzero(open_boxes == level)
            for first in range(0, len(alike), _AT_ONCE):
                places = alike[first : first + _AT_ONCE]
                some = positions[places]
                endings = self.endings(some, wanted[places])
                chances = _as_far_as_known(self.chances(some, endings))
                worth[places[endings.source], endings.outcome] = chances
        return worth

    def endings(self, positions: Positions, wanted: Bools) -> Endings:
        """The `wanted` outcomes of some positions, which must be of open boxes."""
        space = self.model.space
        if len(positions) == 1:
            after = Transitions.of(self.rules, positions)
            states = self.model.numbers(after.filled, after.counters)
            is_wanted = wanted[after.is_open]
            source, outcome = np.nonzero(wanted)
            return Endings(source, outcome, states[is_wanted], after.gain[is_wanted])
        edges = compiled.list_edges(space, positions.filled, positions.counters, 1.0 * wanted)
        order = np.argsort(edges.source.astype(np.int16), kind="stable")
        gains = as_gains(self.rules, edges.payoff[order])
        return Endings(edges.source[order], edges.outcome[order], edges.after[order], gains)

    def weigh(self, positions: Positions, endings: Endings, payoff_of: PayoffOfGains) -> Valued:
        number = len(self.rules.boxes) - int(positions.filled[0]).bit_count() - 1
        level = self.model.level(number)
        places = endings.state - self.model.space.states(number).start

        # Each ending's row is laid over its position's payoff, from the column `offsets` on.
        starts = endings.gain + level.first[places]
        least = np.full(len(positions), starts.max(initial=0))
        np.minimum.at(least, endings.source, starts)
        offsets = starts - least[endings.source]
        payoff = payoff_of(least, int(offsets.max(initial=0)) + level.width)

        if len(positions) > 1:
            shaped = self.model.shaped_rows(number)
            return Valued(*compiled.weigh_rows(shaped, places, payoff, endings.source, offsets))
        rows = self.model.rows(endings.state, are_many=False)
        steps = sliding_window_view(np.diff(payoff[0]), level.width - 1)[offsets]
        chances = payoff[0, offsets] + (rows.chances[:, 1:] * steps).sum(axis=1)
        return Valued(chances, rows.mean, rows.variance)


def _as_far_as_known(chances: Floats) -> Floats:
    is_settled = (np.abs(chances) < SETTLED) | (np.abs(1 - chances) < SETTLED)
    in_doubt = chances.clip(FINEST_CHANCE, 1 - FINEST_CHANCE)
    return np.where(is_settled, chances > 0.5, in_doubt)


def shifted(rows: Floats, first: Ints, width: int) -> Floats:
    """[row, width]: each row from its column `first` on, with 1 before it and 0 after it."""
    first = np.clip(first, -width, rows.shape[1])
    before = max(0, -int(first.min()))
    after = max(0, int(first.max()) + width - rows.shape[1])
    padded = np.zeros((len(rows), before + rows.shape[1] + after))
    padded[:, :before] = 1
    padded[:, before : before + rows.shape[1]] = rows
    return sliding_window_view(padded, width, axis=1)[np.arange(len(rows)), first + before]
