"""How a model turns a few terms about a game under way into a share of the win.

The terms compare a side with one rival. Their weighted sum is the log of the odds of beating that
rival, and the share is 1 / (1 + the sum of the odds against). The weights vary with the rounds
left and the number of players. `fitters/format_weights.py` fits them to simulated standard games.
The terms are in units of the game's own spread, so that they also serve other rules.
"""

from collections.abc import Iterator
from functools import cached_property

import numpy as np

from yahtzee_solver.arrays import Array, Bools, Floats
from yahtzee_solver.formats.referees.referee import Referee
from yahtzee_solver.formats.referees.rescoring import Rescoring
from yahtzee_solver.formats.strategies.projection import turn_spread
from yahtzee_solver.formats.strategies.strategy import rescored_table
from yahtzee_solver.measured import measured
from yahtzee_solver.tables.store import TableStore

_SUREST = 9.0
"""The log of the longest odds that a model gives. Only the referee can say that a game is won."""


class WinModel:
    """Matches that all have the same seat to move. Arrays by seat are [seat, match]."""

    def __init__(self, referee: Referee, store: TableStore) -> None:
        self.referee, self.store = referee, store
        self.cards, self.rules, self.left = referee.cards, referee.rules, referee.rounds_left
        self.seats = range(self.cards.seats)
        self.waits = [int(seat >= referee.seat) for seat in self.seats]
        self.turns = [self.left + waits for waits in self.waits]
        """[seat]: how many turns it has left."""
        self.active: Bools = np.ascontiguousarray(referee.active.T)
        self._teams = self.cards.team[0].tolist()

    def terms(self, us: int, rival: int) -> list[Floats]:
        """Each is [match], and tends to be higher if our side is doing better."""
        raise NotImplementedError

    def comparisons(self, us: int) -> Iterator[tuple[Bools, Floats]]:
        """For each other side, [match] whether it is still in, and [term, match]."""
        ones = np.ones(self.active.shape[1])
        for rival in map(self._teams.index, sorted(set(self._teams) - {self._teams[us]})):
            order = np.sign(self._teams.index(self._teams[us]) - rival)
            tempo = self.lead(np.array(self.waits), us, rival)
            terms = [ones, order * ones, tempo * ones, *self.terms(us, rival)]
            yield self.active[rival], np.array(terms)

    @cached_property
    def stage(self) -> Floats:
        """[factor, match]: what a term's weight is a weighted sum of."""
        crowd = 1 - 2 / np.maximum(self.active.sum(axis=0), 2)
        late, early = 1 / (self.left + 1), self.left / len(self.rules.boxes)
        return np.array(np.broadcast_arrays(1.0, late, early, crowd))

    def shares(self, us: int) -> Floats:
        """[match]: a seat's share, if it is still in."""
        weights = np.array(measured("weights")[self.referee.format_name])
        against: Floats = np.zeros(self.active.shape[1])
        for is_in, terms in self.comparisons(us):
            odds = np.einsum("fm,fm->m", weights @ terms, self.stage)
            against += is_in * np.exp(-_SUREST * np.tanh(odds / _SUREST))
        return 1 / (1 + against)

    # What several models are made of.

    def side(self, values: Array, seat: int) -> Floats:
        """The sum of `values` over a seat's team."""
        mates = [each for each in self.seats if self._teams[each] == self._teams[seat]]
        total: Floats = values[mates].sum(axis=0) if len(mates) > 1 else values[seat]
        return total

    def lead(self, values: Array, us: int, rival: int) -> Floats:
        return self.side(values, us) - self.side(values, rival)

    def turns_left(self, us: int, rival: int) -> float:
        """The turns that two sides have left, and half a turn so that it is never 0."""
        return float(sum(self.side(np.array(self.turns), each) for each in (us, rival))) + 0.5

    @cached_property
    def spread(self) -> float:
        return turn_spread(self.store) or 1.0

    @cached_property
    def merit(self) -> Floats:
        return np.ascontiguousarray(self.cards.merit.T)

    @cached_property
    def points(self) -> Floats:
        return np.ascontiguousarray(self.referee.points.T)

    @cached_property
    def to_come(self) -> Floats:
        """The mean gain still to come."""
        values = self.store.means().values_at(self.cards.filled, self.cards.counters)
        return np.ascontiguousarray(self.rules.sign * values.T)

    @cached_property
    def pace(self) -> Floats:
        """The same for one turn."""
        pace: Floats = self.to_come / np.maximum(self.turns, 1)[:, np.newaxis]
        return pace

    def rescored(self, variant: Rescoring) -> Floats:
        """The mean still to come in a variant."""
        counters = variant.counters(self.cards.points, self.cards.counters)
        return rescored_table(self.store, variant).values_at(self.cards.filled, counters).T

    def final_lead(self, us: int, rival: int) -> Floats:
        """The expected lead in final totals, in standard deviations."""
        doubt = self.spread * self.turns_left(us, rival) ** 0.5
        lead: Floats = self.lead(self.merit + self.to_come, us, rival) / doubt
        return lead
