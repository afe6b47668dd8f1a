"""Games that give points by round: laps, books and rallies.

Each has one model. `win` weighs its terms beside the points so far. Where those are not known, the
stand-in plays for the points that the same model expects to come.
"""

from functools import cached_property
from itertools import combinations, pairwise

import numpy as np

from yahtzee_solver.arrays import Floats, Ints
from yahtzee_solver.engine.games import Positions
from yahtzee_solver.formats.referees.referee import Referee
from yahtzee_solver.formats.referees.rounds import BooksReferee, LapsReferee, RalliesReferee
from yahtzee_solver.formats.strategies.accuracy import accuracy
from yahtzee_solver.formats.strategies.model import WinModel, log_odds
from yahtzee_solver.formats.strategies.spread import chance_ahead
from yahtzee_solver.formats.strategies.strategy import FormatStrategy
from yahtzee_solver.formats.strategies.win import WinStrategy
from yahtzee_solver.tables.store import TableStore

_OUTRIGHT = 1e-3
"""Taken off a margin that must be won outright, so that a final tie counts as a miss."""


def _safety(lead: Floats, at_stake: float) -> Floats:
    """Grows without end as a lead in points nears all that is still at stake."""
    return log_odds(0.5 + 0.5 * np.clip(lead / (at_stake + 0.5), -1, 1))


def _place_chances(beats: list[Floats], places: int) -> list[Floats]:
    """The chance of each of the first places, given the chance to beat each rival."""
    by_place = [beats[0]]
    if places > 1:
        by_place.append(1 - beats[0])
    for chance in beats[1:]:
        above = by_place
        by_place = [above[0] * chance]
        for higher, same in pairwise(above):
            by_place.append(higher + (same - higher) * chance)
        if len(by_place) < places:
            by_place.append(above[-1] - above[-1] * chance)
    return by_place


class RoundsModel(WinModel):
    """The model of a game that gives points by round."""

    def points_to_come(self, us: int) -> Floats:
        """[match]: what a side expects of this round and the later ones."""
        raise NotImplementedError


class LapsModel(RoundsModel):
    """The projection gives each card's chance of each place on each lap, from this one on."""

    referee: LapsReferee

    @cached_property
    def _prizes(self) -> Floats:
        """[place, lap, 1]"""
        prizes = np.zeros((len(self.referee.prizes(True)), self.left + 1, 1), dtype=np.float32)
        for lap in range(self.left + 1):
            by_place = self.referee.prizes(lap == self.left)
            prizes[: len(by_place), lap, 0] = by_place
        return prizes

    @cached_property
    def _beats(self) -> dict[tuple[int, int], Floats]:
        """For two seats, [lap, match]: the chance that the first is not behind the second."""
        laps = np.arange(self.left + 1)[:, np.newaxis]
        beats = {}
        for one, other in combinations(self.seats, 2):
            lead = (self.at_round_end[one] - self.at_round_end[other]).astype(np.float32)
            drift = (self.pace[one] - self.pace[other]).astype(np.float32)
            margin = laps.astype(np.float32) * drift
            margin += lead
            waiting = self.waits[one] + self.waits[other]
            beats[one, other] = chance_ahead(self.spread, margin, 2 * laps + waiting)
            beats[other, one] = 1 - beats[one, other]
            if not waiting:  # Players who tie on this lap both take the higher place.
                beats[one, other][0] = lead >= 0
                beats[other, one][0] = lead <= 0
        return beats

    def _lap_prizes(self, seat: int) -> tuple[Floats, Floats]:
        """[lap, match]: the mean of a seat's prize, and the mean of its square."""
        rivals = [each for each in self.rivals(seat) if self.active[each].any()]
        places = _place_chances([self._beats[seat, each] for each in rivals], len(self._prizes))
        mean = self._prizes[0] * places[0]
        square = self._prizes[0] * mean
        for prize, chance in zip(self._prizes[1:], places[1:], strict=False):
            mean += prize * chance
            square += prize**2 * chance
        return mean, square

    def points_to_come(self, us: int) -> Floats:
        mean, _ = self._lap_prizes(us)
        points: Floats = mean.sum(axis=0, dtype=np.float64)
        return points

    @cached_property
    def _winnings(self) -> tuple[Floats, Floats]:
        """The mean of the prizes to come, and the sum of their standard deviations."""
        means = np.zeros(self.merit.shape)
        spreads = np.zeros(self.merit.shape)
        for seat in self.seats:
            mean, variance = self._lap_prizes(seat)
            means[seat] = mean.sum(axis=0)
            variance -= np.square(mean, out=mean)
            np.abs(variance, out=variance)  # Rounding may take a certain prize's below 0.
            spreads[seat] = np.sqrt(variance, out=variance).sum(axis=0)
        return means, spreads

    def terms(self, us: int, rival: int) -> list[Floats]:
        means, spreads = self._winnings
        lead = self.lead(self.points, us, rival)
        on_totals = np.tanh(self.final_lead(us, rival))
        of_yahtzees = 0.2 * self.referee.yahtzee * self.turns_left(us, rival) ** 0.5
        doubt = spreads[us] + spreads[rival] + 0.2 + of_yahtzees
        margin = (lead + means[us] - means[rival] + on_totals / 4) / doubt
        safety = _safety(lead, float(self._prizes[0].sum()))
        pace = self.lead(self.pace, us, rival) / self.spread * (self.left > 0)
        return [np.arcsinh(margin), np.tanh(margin), safety, on_totals / (1 + margin**2), pace]


class BooksModel(RoundsModel):
    """This round goes by what has been scored in it, and later ones by each card's pace."""

    referee: BooksReferee
    most_a_round = 1

    @cached_property
    def this_round(self) -> Floats:
        """Each seat's gain in this round, or else its mean."""
        gains: Floats = self.referee.gained.T + self.still_this_round
        return gains

    def wins_this_round(self, us: int, rival: int) -> Floats:
        return chance_ahead(self.spread, self.lead(self.this_round, us, rival), self.waits.sum())

    def later_lead(self, us: int, rival: int) -> Floats:
        """How many more of the later rounds our side expects to win."""
        wins = chance_ahead(self.spread, self.lead(self.pace, us, rival), len(self.seats))
        return self.left * (2 * wins - 1)

    def stakes(self, us: int, rival: int, wins: Floats) -> Floats:
        """What this round is expected to add to the lead, given the chance that our side `wins`."""
        return 2 * wins - 1

    def further_terms(
        self, us: int, rival: int, wins: Floats
    ) -> tuple[Floats | float, list[Floats]]:
        """What `stakes` leaves out, and any terms beyond those of books."""
        return 0.0, []

    def points_to_come(self, us: int) -> Floats:
        """It counts what our side gains on the other."""
        (rival,) = self.rivals(us)
        return self.stakes(us, rival, self.wins_this_round(us, rival)) + self.later_lead(us, rival)

    def terms(self, us: int, rival: int) -> list[Floats]:
        lead = self.points[us] - self.points[rival]
        wins = self.wins_this_round(us, rival)
        extra, further = self.further_terms(us, rival, wins)
        now = self.stakes(us, rival, wins) + extra
        later = self.later_lead(us, rival)
        on_totals = np.tanh(self.final_lead(us, rival))
        doubt = np.sqrt(self.left + 4 * wins * (1 - wins) + 0.05)
        margin = (lead + now + later / 2 + on_totals / 8) / doubt
        safety = _safety(lead, self.most_a_round * (self.left + 1))
        parts = [each / (self.left + 1) ** 0.5 for each in (lead, now, later, *further)]
        return [np.arcsinh(margin), safety, *parts]


class RalliesModel(BooksModel):
    """The same, with the serve, the ace, and the totals, which often break a tie."""

    referee: RalliesReferee
    most_a_round = 2

    def _if_serving(self, seat: int, points: Floats) -> Floats:
        return np.where(self.referee.serve == self.teams[seat], points, 0.0)

    def _next_serve(self, wins: Floats) -> Floats:
        """Between equal teams, the one that serves next ends half a point ahead."""
        return wins - 0.5 if self.left else np.zeros_like(wins)

    def _ace(self, us: int, rival: int, wins: Floats, best: Floats, turns: Ints | int) -> Floats:
        """The chance that we score an ace, given our `best` turn and the `turns` in doubt."""
        margin = best - self.side(self.this_round, rival)
        return self._if_serving(us, np.minimum(chance_ahead(self.spread, margin, turns), wins))

    def stakes(self, us: int, rival: int, wins: Floats) -> Floats:
        point = self._if_serving(us, wins) - self._if_serving(rival, 1 - wins)
        return point + self._next_serve(wins)

    def further_terms(self, us: int, rival: int, wins: Floats) -> tuple[Floats, list[Floats]]:
        aces = []
        for one, other, chance in (us, rival, wins), (rival, us, 1 - wins):
            best = self.this_round[self.mates(one)].max(axis=0)
            aces.append(self._ace(one, other, chance, best, self.waits.sum()))
        ace = aces[0] - aces[1]
        return ace, [np.tanh(self.final_lead(us, rival)), ace, self._next_serve(wins)]

    def points_to_come(self, us: int) -> Floats:
        """Of the aces, it counts that by the best of the turns that our side has had."""
        (rival,) = self.rivals(us)
        best = self.referee.gained.T[self.mates(us)].max(axis=0).clip(min=0)
        turns = self.waits[self.mates(rival)].sum()
        ace = self._ace(us, rival, self.wins_this_round(us, rival), best - _OUTRIGHT, turns)
        return super().points_to_come(us) + ace


class RoundPoints(FormatStrategy):
    """The stand-in: it plays for the points that its model expects, whatever the score."""

    name = "round-points"
    model: type[RoundsModel]

    def __init__(self, referee: Referee, store: TableStore) -> None:
        super().__init__(referee, store)
        method = "later turns are projected from each card's mean"
        found = accuracy(method, referee.format_name, self.name, is_chance=False)
        self.estimate = found.estimate
        self.error = found.error

    def worth(self, positions: Positions) -> Floats:
        is_open = self.cards.open_outcomes(positions.game, self.seat)
        source, outcome = np.nonzero(is_open)
        # The turn is written and not passed on, so that its round's points are still to come.
        copy = self.referee.select(positions.game[source])
        payoff = copy.cards.write(np.arange(len(source)), outcome, self.seat)
        copy.gained[:, self.seat] = self.rules.sign * payoff
        model = self.model(copy, self.store, have_moved=self.seat + 1)
        worth = np.zeros(is_open.shape)
        worth[is_open] = model.points_to_come(self.seat)
        return worth


class LapsPoints(RoundPoints):
    """Adds the points for a Yahtzee and for the bonus."""

    referee: LapsReferee
    model = LapsModel
    meaning = "Expected game points still to come"

    def worth(self, positions: Positions) -> Floats:
        effects = self.cards.effects(positions.game, self.seat)
        return super().worth(positions) + self.referee.extras(effects)


class BooksPoints(RoundPoints):
    model = BooksModel
    meaning = "Expected books to gain on the other team"


class RalliesPoints(RoundPoints):
    model = RalliesModel
    meaning = "Expected points to gain on the other team"


class LapsWin(WinStrategy):
    model = LapsModel


class BooksWin(WinStrategy):
    model = BooksModel


class RalliesWin(WinStrategy):
    model = RalliesModel
