"""What the objectives that maximise a probability share.

They count in *gains*, which are payoffs, negated where the lowest score wins.
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from yahtzee_solver.arrays import Bools, Floats, Ints
from yahtzee_solver.engine import compiled
from yahtzee_solver.engine.games import Positions
from yahtzee_solver.errors import Field, Part, PositionError
from yahtzee_solver.objectives.mean import mean_objective
from yahtzee_solver.objectives.objective import Objective
from yahtzee_solver.rules.game import Rules
from yahtzee_solver.rules.scorecard import Scorecard
from yahtzee_solver.tables.store import TableStore
from yahtzee_solver.text import show_number

FARTHEST = 10**15
"""No game reaches a total this far from 0, and sums of a few such totals stay exact."""


class Transitions(NamedTuple):
    """The outcomes of the open boxes of some positions, in one flat list."""

    is_open: Bools
    """[position, outcome]: which outcomes are listed."""
    source: Ints
    """The position that each comes from."""
    filled: Ints
    counters: Ints
    gain: Ints

    @classmethod
    def of(cls, rules: Rules, positions: Positions) -> Transitions:
        """Neighbours that differ only in their scores share the work."""
        filled = positions.filled
        counters = positions.counters
        is_open = filled[:, np.newaxis] >> rules.outcomes.box & 1 == 0
        is_new = np.ones(len(filled), dtype=bool)
        is_new[1:] = (filled[1:] != filled[:-1]) | (counters[1:] != counters[:-1]).any(axis=1)
        source, outcome = np.nonzero(is_open & is_new[:, np.newaxis])
        filled, counters, payoff = rules.outcomes.apply(filled[source], counters[source], outcome)
        if is_new.all():
            return cls(is_open, source, filled, counters, as_gains(rules, payoff))
        counts = is_open.sum(axis=1)
        source = np.repeat(np.arange(len(counts)), counts)
        # A position's transitions are the last that were worked out up to it.
        same = np.arange(len(source)) + (np.cumsum(counts * is_new) - np.cumsum(counts))[source]
        after = (each.take(same, axis=0) for each in (filled, counters, as_gains(rules, payoff)))
        return cls(is_open, source, *after)

    def by_outcome(self, values: Floats) -> Floats:
        """[position, outcome]: a value for each transition in its place, and 0 elsewhere."""
        placed = np.zeros(self.is_open.shape)
        placed[self.is_open] = values
        return placed


def as_gains(rules: Rules, payoffs: Floats) -> Ints:
    return np.rint(rules.sign * payoffs).astype(np.int64)


def gain_so_far(position: Scorecard, whose: str, *remedy: Part) -> int:
    """A position's total as a gain. If it is not known, the error asks for it."""
    if position.total is None:
        raise PositionError(f"The chance depends on {whose} score so far. ", *remedy)
    if abs(position.total) > FARTHEST or position.total % 1:
        raise PositionError(
            f"No game of {position.rules.name} has a total of {show_number(position.total)}. "
            f"Check {whose} score so far."
        )
    return position.rules.sign * int(position.total)


def our_gain(position: Scorecard) -> int:
    return gain_so_far(position, "your", "Add ", Field("total"), ".")


class Probability(Objective):
    """The chance of some event. The better mean decides between moves with the same chance."""

    is_chance = True
    depends_on_scores = True

    def __init__(self, store: TableStore, start: Scorecard) -> None:
        super().__init__(store.rules)
        self._mean = mean_objective(store, start)

    def tie_break(self, positions: Positions) -> Floats | None:
        return self._mean.worth(positions)


class SolvedDuel:
    """Our exact chance to finish ahead of one player, who also plays for that unless finished."""

    def __init__(self, store: TableStore, ours: Scorecard, theirs: Scorecard, share: float) -> None:
        """A tie is worth `share`."""
        self._rules = store.rules
        self._theirs = Positions.of([theirs])
        start = Positions.of([ours])
        lead = our_gain(theirs) - our_gain(ours)
        self._duel = store.duel(
            ours, theirs, lead, share, lambda kept: self._chances(kept, start) is not None
        )

    def worth(self, positions: Positions, theirs: Positions | None = None) -> Floats:
        """[position, outcome]. By default the other player's card is still as it was given."""
        worth = self._chances(self._duel, positions, theirs)
        assert worth is not None, "the positions do not follow those that the duel was solved for"
        return worth

    def _chances(
        self, duel: compiled.Duel, ours: Positions, theirs: Positions | None = None
    ) -> Floats | None:
        after = Transitions.of(self._rules, ours)
        theirs = self._theirs if theirs is None else theirs[after.source]
        leads = as_gains(self._rules, theirs.total - ours.total[after.source]) - after.gain
        states = (after.filled, after.counters), (theirs.filled, theirs.counters)
        chances = duel.chances(*states, leads)
        return None if chances is None else after.by_outcome(chances)
