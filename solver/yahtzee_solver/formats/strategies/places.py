"""Estimates of the chance of a place, in games that the totals decide.

The cards' gains to come are taken to be independent. A side's total is then a convolution of its
members' gains, in this game and in any that are still to be added.
"""

from collections.abc import Sequence
from functools import partial, reduce
from typing import NamedTuple

import numpy as np

from yahtzee_solver.arrays import Array, Floats, Ints
from yahtzee_solver.engine.games import Positions
from yahtzee_solver.formats.referees.referee import WIN
from yahtzee_solver.formats.referees.totals import TotalsReferee
from yahtzee_solver.formats.strategies.accuracy import Accuracy, accuracy
from yahtzee_solver.formats.strategies.spread import chance_above, turn_spread
from yahtzee_solver.measured import measured
from yahtzee_solver.objectives.mean import estimated_mean
from yahtzee_solver.objectives.modelled import Endings, Modelled, shifted
from yahtzee_solver.objectives.placing import chance_to_place
from yahtzee_solver.objectives.probability import Probability
from yahtzee_solver.objectives.rivals import Rivals
from yahtzee_solver.position import Position
from yahtzee_solver.tables.store import TableStore

_TAIL = 5
"""How many standard deviations of a bell curve are kept on each side."""
_AT_ONCE = 128
"""Positions that are weighed together, so that their arrays stay small."""


class Gain(NamedTuple):
    """The distribution of a whole number in each of some matches, or one for them all."""

    least: Floats
    """[row]"""
    at_least: Floats
    """[row, k]: its chance to be `least + k` or more."""

    @classmethod
    def certain(cls, values: Floats) -> "Gain":
        return cls(values, np.ones((1, 1), dtype=np.float32))

    @classmethod
    def bell(cls, means: Floats, variance: Floats) -> "Gain":
        reach = int(_TAIL * variance.max() ** 0.5) + 1
        margins = (means % 1 + 0.5)[:, np.newaxis] - np.arange(-reach, reach + 1)
        chances = chance_above(margins, np.sqrt(variance)[:, np.newaxis])
        chances[:, 0] = 1
        return cls(means // 1 - reach, chances)

    @classmethod
    def sum(cls, parts: Sequence["Gain"]) -> "Gain":
        least = np.sum(np.broadcast_arrays(*(each.least for each in parts)), axis=0)
        open_parts = [each for each in parts if each.width > 1] or parts[:1]
        if len(open_parts) == 1:
            return cls(least, open_parts[0].at_least)
        width = 1 + sum(each.width - 1 for each in open_parts)
        size = 1 << (width - 1).bit_length()
        spectrum = reduce(np.multiply, (each.spectrum(size) for each in open_parts))
        chances = np.fft.irfft(spectrum, size)[:, width - 1 :: -1]
        return cls(least, chances.cumsum(axis=1)[:, ::-1].clip(0, 1))

    @property
    def width(self) -> int:
        return int(self.at_least.shape[1])

    @property
    def mean(self) -> Floats:
        mean: Floats = self.least + self.at_least[:, 1:].sum(axis=1)
        return mean

    def spectrum(self, size: int) -> Array:
        return np.fft.rfft(-np.diff(self.at_least, append=0.0), size)

    def mean_of(self, values: Floats) -> Floats:
        """[row, k]: the mean of `values[row, k + j]`, where `j` is this gain less its least."""
        if self.width == 1:
            return values
        size = 1 << (values.shape[1] - 1).bit_length()
        means: Floats = np.fft.irfft(np.fft.rfft(values, size) * self.spectrum(size).conj(), size)
        return means[:, : values.shape[1] - self.width + 1].clip(0, 1)


class Placing(Modelled):
    """Each card has its best chance of every gain, from the chance model.

    That credits a card with a higher mean than any play can have. The excess stands for playing to
    win, so a team is left with that of one card.
    """

    name = WIN

    def __init__(
        self, referee: TotalsReferee, store: TableStore, us: Position, rivals: Sequence[Position]
    ) -> None:
        super().__init__(store, us)
        self._rivals = Rivals(store, rivals)
        self._referee = referee
        self._store = store
        found = _accuracy("it combines each card's chances", referee, referee.format_name)
        self.estimate = found.estimate
        self.error = found.error

    def chances(self, positions: Positions, endings: Endings) -> Floats:
        return self.weigh(positions, endings, partial(self._payoff, positions)).chance

    def _payoff(self, positions: Positions, least: Ints, width: int) -> Floats:
        referee = self._referee
        rows = positions.game
        gains = {referee.seat: Gain.certain(least.astype(np.float64))}
        for seat, outlook in zip(referee.others, self._rivals.outlooks(positions), strict=True):
            is_mate = referee.cards.mates(referee.seat)[rows, seat]
            taken = outlook.excess * np.where(is_mate, 1, 1 - 1 / referee.team_size)
            gains[seat] = Gain(outlook.rows.first - taken.round(), outlook.rows.chances)
        return _chances(referee, self._store, rows, gains, width)


class PlacingByMeans(Probability):
    """For a game beyond a table: each card gains its estimated mean, with a bell-shaped error."""

    name = WIN

    def __init__(self, referee: TotalsReferee, store: TableStore) -> None:
        super().__init__(store, Position.start(store.rules))
        self._referee = referee
        self._store = store
        self._estimate = estimated_mean(store)
        found = _accuracy("it goes by each card's estimated mean", referee, "social-triathlon")
        self.estimate = found.estimate
        self.error = found.error

    def worth(self, positions: Positions) -> Floats:
        firsts = range(0, len(positions), _AT_ONCE)
        return np.concatenate([self._worth(positions[n : n + _AT_ONCE]) for n in firsts])

    def _worth(self, positions: Positions) -> Floats:
        referee = self._referee
        cards = referee.cards
        rows = positions.game
        boxes = len(self.rules.boxes)
        filled = cards.filled[rows]
        is_on = ~cards.is_over[rows]
        means = self.rules.sign * self._estimate.model.values(filled, cards.counters[rows]) * is_on
        turns = (boxes - np.bitwise_count(filled).astype(np.float64)) * is_on
        turns[:, referee.seat] -= 1
        variances = _game_variance(self._store, self.rules.name) * turns / boxes

        # Our own mean depends on the outcome, so it is counted from that of the worst one.
        ours = self._estimate.worth(positions)
        is_open = cards.open_outcomes(rows, referee.seat)
        worst = np.where(is_open, ours, np.inf).min(axis=1)
        means[:, referee.seat] = worst
        more = (ours - worst[:, np.newaxis]) * is_open
        gains = dict(enumerate(map(Gain.bell, means.T, variances.T)))
        chances = _chances(referee, self._store, rows, gains, int(more.max()) + 2)
        steps = np.arange(chances.shape[1])
        worth = np.array([np.interp(at, steps, row) for at, row in zip(more, chances, strict=True)])
        return np.where(is_open, worth, 0)


def _accuracy(method: str, referee: TotalsReferee, measured_in: str) -> Accuracy:
    """Where the chance is not quite what the series asks for, the label says that instead."""
    if referee.caveat:
        method = referee.caveat
    elif referee.prizes:
        method = "points for places are left aside"
    return accuracy(method, measured_in, WIN, is_chance=True)


def _game_variance(store: TableStore, game: str) -> float:
    """Of the score of a built-in game that is beyond a table, or else of the store's own game."""
    if spread := measured("spreads").get(game):
        return float(spread**2)
    return len(store.rules.boxes) * turn_spread(store) ** 2


def _chances(
    referee: TotalsReferee, store: TableStore, rows: Ints, gains: dict[int, Gain], width: int
) -> Floats:
    """[row, k]: the mover's chance with `k` more, given each seat's gain to come in this game."""
    cards = referee.cards
    merit = referee.merit[rows]
    # Later games have the same mean for everyone, so only their variance counts.
    variance = sum(_game_variance(store, game) for game in referee.later)
    later = [Gain.bell(np.zeros(1), np.array([variance]))] if variance else []

    def total(team: Sequence[int]) -> Gain:
        so_far = Gain.certain(merit[:, list(team)].sum(axis=1))
        parts = [so_far, *(gains[seat] for seat in team)]
        for _ in team:
            parts += later
        return Gain.sum(parts)

    mates = (cards.mates(seat)[rows].any(axis=0) for seat in range(cards.seats))
    teams = {tuple(np.flatnonzero(each).tolist()) for each in mates if each.any()}
    ours = next(total(team) for team in teams if referee.seat in team)
    width += ours.width - 1
    chances = referee.reaches(ours.least[:, np.newaxis] + np.arange(width)).astype(np.float64)

    matches_us = []
    for team in sorted(team for team in teams if referee.seat not in team):
        theirs = total(team)
        is_in = referee.active[rows, team[0], np.newaxis]
        lead = np.rint(ours.least - theirs.least).astype(np.int64)
        reach = np.broadcast_to(theirs.at_least, (len(rows), theirs.width))
        matches_us.append(shifted(reach, lead, width + 1).astype(np.float32) * is_in)
    if referee.places is not None and matches_us:
        for places in set(referee.places[rows].tolist()):
            some = referee.places[rows] == places
            chances[some] *= chance_to_place(
                [each[some] for each in matches_us], places, ties_pass=referee.ties_pass
            )
    return ours.mean_of(chances)
