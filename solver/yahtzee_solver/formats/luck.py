"""Taking the luck of the dice out of simulated matches.

A turn's *luck* is what its outcome is worth to the mover, less the mean worth of the outcomes that
the mover's way of playing leads to. Its mean is 0 whatever the worths are, so a result less the
luck of all its turns has the mean of the result itself. The worths are the chances that `win` plays
by. The better they are, the less noise is left.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from yahtzee_solver.arrays import Floats, Ints
from yahtzee_solver.formats.referees.referee import Referee
from yahtzee_solver.formats.referees.totals import TotalsReferee

_LEAST_PULL = 1e-9
"""Keeps a rival who seemed to have no chance from being left out of account altogether."""
_RIDGE = 1.0
"""In a fit to few matches, this draws a game's weight to 0. It is the luck of about four games."""


class TurnLuck(NamedTuple):
    """[row]: the mover's chance once the turn has ended, and how much of that the dice gave."""

    chance: Floats
    luck: Floats


class GameLuck:
    """The luck of each seat in one game of many matches, summed over the turns so far.

    Only the mover's chance is known of a turn. What the mover gains is charged to the rivals by
    their own latest chances. That split is fixed before the dice are rolled, so it adds no bias.
    """

    def __init__(self, referee: Referee) -> None:
        self._referee = referee
        self.by_seat: Floats = np.zeros(referee.active.shape)
        """[match, seat]"""
        sides = np.maximum(referee.active.sum(axis=1) / referee.team_size, 1)
        self._places = np.ones(len(sides), dtype=np.int64)
        """[match]: how many sides go through; 0 if they do not compete for that."""
        if isinstance(referee, TotalsReferee):
            self._places[:] = 0 if referee.places is None else referee.places
        self._chances = referee.active * np.minimum(self._places / sides, 1)[:, np.newaxis]

    def add(self, rows: Ints, turn: TurnLuck) -> None:
        """Count the turn of the seat to move, before the referee takes it."""
        effect = self._effect(rows)
        self.by_seat[rows] += effect * turn.luck[:, np.newaxis]
        change = turn.chance - self._chances[rows, self._referee.seat]
        self._chances[rows] = np.clip(self._chances[rows] + effect * change[:, np.newaxis], 0, 1)

    def _effect(self, rows: Ints) -> Floats:
        """[row, seat]: how its chance moves with the mover's."""
        referee = self._referee
        chances = self._chances[rows]
        places = self._places[rows, np.newaxis]
        is_mate = referee.cards.mates(referee.seat)[rows]
        is_rival = referee.active[rows] & ~is_mate & (places > 0)
        # For one place, the favourite loses most. For several, those nearest the line do.
        pull = is_rival * (np.where(places > 1, chances * (1 - chances), chances) + _LEAST_PULL)
        total = pull.sum(axis=1, keepdims=True) / referee.team_size
        if not referee.divides_one_win:  # That nobody wins may be one more rival.
            the_rest = 1 - chances[:, referee.seat, np.newaxis]
            total = np.where(places == 1, np.maximum(total, the_rest), total)
        effect: Floats = is_mate - pull / np.maximum(total, _LEAST_PULL)
        return effect


def series_luck(shares: Floats, by_game: Sequence[Floats], halves: Ints) -> Floats:
    """[match, player]: the luck of a series, from its `shares` and the luck of each of its games.

    A game's luck is in chances to go through, and least squares say what those are worth in the
    series. `halves` is [match], 0 or 1. Each half is weighed by the fit to the other, since weights
    that had seen a match's own dice would bias it.
    """
    own = np.stack(by_game, axis=-1)
    of_others = own.sum(axis=1, keepdims=True) - own
    terms = np.concatenate([own, of_others], axis=-1)
    count = terms.shape[-1]
    luck = np.zeros(shares.shape)
    for half in (0, 1):
        is_fitted = halves != half
        if not is_fitted.any():
            continue
        design = terms[is_fitted].reshape(-1, count)
        surprise = (shares[is_fitted] - shares[is_fitted].mean(axis=0)).ravel()
        weights = np.linalg.solve(design.T @ design + _RIDGE * np.eye(count), design.T @ surprise)
        luck[~is_fitted] = terms[~is_fitted] @ weights
    return luck
