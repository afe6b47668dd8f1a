"""How a model turns a few terms about a game under way into a share of the win.

The terms compare a side with one rival. Their weighted sum is the log of the odds of beating that
rival, and the share is 1 / (1 + the sum of the odds against). The weights vary with the rounds
left and the number of players. `fitters/format_weights.py` fits them to simulated standard games.
The terms are in units of the game's own spread, so that they also serve other rules.
"""

from collections.abc import Iterator
from functools import cached_property

import numpy as np

from yahtzee_solver.arrays import Bools, Floats
from yahtzee_solver.formats.strategies.projection import Projection
from yahtzee_solver.measured import measured

_SUREST = 9.0
"""The log of the longest odds that a model gives. Only the referee can say that a game is won."""


def log_odds(chance: Floats) -> Floats:
    odds: Floats = np.log((chance + 1e-4) / (1 - chance + 1e-4))
    return odds


class WinModel(Projection):
    """A subclass gives the `terms` of its kind of game."""

    def terms(self, us: int, rival: int) -> list[Floats]:
        """Each is [match], and tends to be higher if our side is doing better."""
        raise NotImplementedError

    def comparisons(self, us: int) -> Iterator[tuple[Bools, Floats]]:
        """For each other side, [match] whether it is still in, and [term, match]."""
        for rival in self.rivals(us):
            order = np.sign(self.mates(us)[0] - rival)
            tempo = self.lead(self.waits, us, rival)
            terms = np.broadcast_arrays(1.0, order, tempo, *self.terms(us, rival))
            yield self.active[rival], np.array(terms)

    @cached_property
    def stage(self) -> Floats:
        """[factor, match]: what a term's weight is a weighted sum of."""
        late = 1 / (self.left + 1)
        early = self.left / len(self.rules.boxes)
        crowd = 1 - 2 / np.maximum(self.active.sum(axis=0), 2)
        return np.array(np.broadcast_arrays(1.0, late, early, crowd))

    def shares(self, us: int) -> Floats:
        """[match]: a seat's share, if it is still in."""
        weights = np.array(measured("weights")[self.referee.format_name])
        against: Floats = np.zeros(self.active.shape[1])
        for is_in, terms in self.comparisons(us):
            odds = np.einsum("fm,fm->m", weights @ terms, self.stage)
            against += is_in * np.exp(-_SUREST * np.tanh(odds / _SUREST))
        return 1 / (1 + against)
