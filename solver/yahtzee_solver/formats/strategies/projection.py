"""The one rough view of turns still to come, on which the formats' models and stand-ins rest.

Each card gains the mean that best play has left, in equal parts, with a bell-shaped error.
"""

from functools import cached_property

import numpy as np

from yahtzee_solver.arrays import Array, Bools, Floats
from yahtzee_solver.formats.referees.referee import Referee
from yahtzee_solver.formats.referees.rescoring import Rescoring
from yahtzee_solver.formats.strategies.spread import turn_spread
from yahtzee_solver.formats.strategies.strategy import rescored_table
from yahtzee_solver.tables.store import TableStore


class Projection:
    """Matches that all have the same seat to move. Arrays by seat are [seat, match].

    Gains are turned so that higher is better. A seat stands for its whole team in `side`, `lead`
    and all that uses them.
    """

    def __init__(self, referee: Referee, store: TableStore, have_moved: int | None = None) -> None:
        """`have_moved` is how many seats have had this round's turn, if not as the referee says."""
        self.referee = referee
        self.store = store
        self.cards = referee.cards
        self.rules = referee.rules
        self.left = referee.rounds_left
        self.seats = range(self.cards.seats)
        self.teams: list[int] = self.cards.team[0].tolist()
        """[seat]"""
        moved = referee.seat if have_moved is None else have_moved
        self.waits = np.array([int(seat >= moved) for seat in self.seats])
        """[seat]: 1 if it has still to move in this round."""
        self.turns = self.left + self.waits
        """[seat]: how many turns it has left."""
        self.active: Bools = np.ascontiguousarray(referee.active.T)

    def mates(self, seat: int) -> list[int]:
        """The seats of a seat's team, itself included."""
        return [each for each in self.seats if self.teams[each] == self.teams[seat]]

    def rivals(self, seat: int) -> list[int]:
        """The first seat of each other team."""
        others = sorted(set(self.teams) - {self.teams[seat]})
        return [self.teams.index(team) for team in others]

    def side(self, values: Array, seat: int) -> Floats:
        """The sum of `values` over a seat's team."""
        mates = self.mates(seat)
        total: Floats = values[mates].sum(axis=0) if len(mates) > 1 else values[seat]
        return total

    def lead(self, values: Array, us: int, rival: int) -> Floats:
        return self.side(values, us) - self.side(values, rival)

    def turns_left(self, us: int, rival: int) -> float:
        """The turns that two sides have left, and half a turn so that it is never 0."""
        return float(self.side(self.turns, us) + self.side(self.turns, rival)) + 0.5

    @cached_property
    def spread(self) -> float:
        """The standard deviation of a turn's gain."""
        return turn_spread(self.store) or 1.0

    @cached_property
    def merit(self) -> Floats:
        """The total so far."""
        return np.ascontiguousarray(self.cards.merit.T)

    @cached_property
    def points(self) -> Floats:
        """The format's own points so far."""
        return np.ascontiguousarray(self.referee.points.T)

    @cached_property
    def to_come(self) -> Floats:
        """The mean gain still to come."""
        values = self.store.means().values_at(self.cards.filled, self.cards.counters)
        return np.ascontiguousarray(self.rules.sign * values.T)

    @cached_property
    def pace(self) -> Floats:
        """The mean gain of each turn still to come."""
        pace: Floats = self.to_come / np.maximum(self.turns, 1)[:, np.newaxis]
        return pace

    @cached_property
    def still_this_round(self) -> Floats:
        """The mean gain of this round's turn, or 0 for a seat that has had it."""
        gains: Floats = self.pace * self.waits[:, np.newaxis]
        return gains

    @cached_property
    def at_round_end(self) -> Floats:
        """The mean total once all have moved in this round."""
        return self.merit + self.still_this_round

    def rescored(self, variant: Rescoring) -> Floats:
        """The mean still to come in a variant."""
        counters = variant.counters(self.cards.points, self.cards.counters)
        return rescored_table(self.store, variant).values_at(self.cards.filled, counters).T

    def final_lead(self, us: int, rival: int) -> Floats:
        """The expected lead in final totals, in standard deviations."""
        doubt = self.spread * self.turns_left(us, rival) ** 0.5
        lead = self.lead(self.merit, us, rival) + self.lead(self.to_come, us, rival)
        return lead / float(doubt)
