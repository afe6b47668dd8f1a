"""The strategy for games that the totals decide."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from yahtzee_solver.advice.chances import reach_for
from yahtzee_solver.advice.endings import Endings
from yahtzee_solver.advice.odds import Cards
from yahtzee_solver.advice.opponents import weigh_endings
from yahtzee_solver.advice.placing import chance_to_place
from yahtzee_solver.advice.ranking import Outlook
from yahtzee_solver.advice.solver import Solver
from yahtzee_solver.arrays import Bools, Floats, Ints
from yahtzee_solver.formats.referees.referee import ONLY
from yahtzee_solver.formats.referees.totals import TotalsReferee
from yahtzee_solver.formats.strategies.projection import (
    chance_above,
)
from yahtzee_solver.formats.strategies.solved_games import SolvedGames
from yahtzee_solver.formats.strategies.strategy import FormatStrategy, ObjectiveText
from yahtzee_solver.position import Position
from yahtzee_solver.tables.targets import chances_at

_NO_RIVAL = -1e9
_COMBINED = (
    "each player's best chance of every score, combined "
    "(in simulated standard games it is off by 1 or 2 percentage points)"
)
_MEAN = ObjectiveText(
    "mean", "Expected score still to come", "this game is beyond any table of chances"
)


class _Prospect(NamedTuple):
    """What a seat's card may still gain."""

    mean: Floats
    """[row]"""
    at_least: Floats
    """[row, k]: the best chance of gaining `least + k` or more."""
    least: int

    @property
    def variance(self) -> Floats:
        chances, steps = self.at_least[:, 1:], np.arange(1, self.at_least.shape[1])
        first, second = (np.einsum("rk,k->r", chances, each) for each in (steps > 0, 2 * steps - 1))
        variance: Floats = np.maximum(second - first**2, 0)
        return variance


class TotalsStrategy(FormatStrategy):
    """Plays for the best chance of a place."""

    referee: TotalsReferee

    def __init__(self, referee: TotalsReferee, solved: SolvedGames) -> None:
        super().__init__(referee, solved)
        meaning = "Chance to win" if referee.is_final else "Chance to go through"
        estimate = "; ".join(filter(None, [_COMBINED, referee.caveat]))
        self.objective = ObjectiveText("win", meaning, estimate)

    def _payoff(self, rows: Ints, gains: Ints, prospect: Callable[[int], _Prospect]) -> Floats:
        """[row, k]: the chance of a place if the seat gains `gains[k]` from here to the end."""
        cards, rules, merit = self.cards, self.rules, self.referee.merit[rows]
        seats = [seat for seat in range(cards.seats) if seat != self.seat]
        others = {seat: prospect(seat) for seat in seats}
        means, variances = merit.copy(), np.zeros_like(merit)
        if self.referee.later:
            variances += self.referee.later * len(rules.boxes) * self.solved.spread(rules) ** 2
        for seat, other in others.items():
            means[:, seat] += other.mean
            variances[:, seat] += other.variance

        def team(seat: int) -> tuple[Floats, Floats]:
            mates = cards.mates(seat)[rows]
            return (means * mates).sum(1, keepdims=True), (variances * mates).sum(1, keepdims=True)

        (ours, doubt), edges = team(self.seat), np.append(gains, gains[-1] + 1)
        payoff: Floats = np.ones((len(rows), len(gains)))
        if self.referee.threshold is not None:
            payoff *= chance_above(
                ours + gains + 0.5 - rules.sign * self.referee.threshold, np.sqrt(doubt)
            )
        matches_us = []
        for seat, other in others.items():
            is_first = cards.mates(seat)[rows].argmax(axis=1) == seat
            is_rival = is_first & (cards.seated & ~cards.mates(self.seat))[rows, seat]
            if self.referee.places is None or not is_rival.any():
                continue
            if self.referee.team_size == 1 and not self.referee.later:
                lead = np.rint(merit[:, seat, np.newaxis] - ours).astype(np.int64)
                chance = chances_at(other.at_least, edges - lead - other.least)
            else:
                theirs, variance = team(seat)
                chance = chance_above(theirs + 0.5 - ours - edges, np.sqrt(doubt + variance))
            matches_us.append((chance * is_rival[:, np.newaxis]).astype(np.float32))
        for places, some in self._by_places(rows) if matches_us else ():
            payoff[some] *= chance_to_place([each[some] for each in matches_us], places)
        return payoff

    def _by_places(self, rows: Ints) -> list[tuple[int, Bools]]:
        assert self.referee.places is not None
        places = self.referee.places[rows]
        return [(count, places == count) for count in set(places.tolist())]

    def worth(self, rows: Ints) -> Floats:
        solver, cards, sign = self.solved.solver(self.rules), self.cards, self.rules.sign
        if solver.is_estimated:
            return self.means(rows)
        odds, filled, counters = solver.odds, cards.filled[rows], cards.counters[rows]
        totals = sign * np.where(cards.seated, self.referee.merit, _NO_RIVAL)[rows]
        us = Cards(filled[:, self.seat], counters[:, self.seat], totals[:, self.seat])
        is_plain = self.referee.team_size == 1 and not self.referee.later
        if is_plain and self.referee.threshold is not None and self.referee.places is None:
            return odds.target_worth(us.filled, us.counters, self.referee.threshold - us.totals)
        if is_plain and self.referee.threshold is None:
            rivals = [np.delete(each, self.seat, axis=1) for each in (filled, counters, totals)]
            worth = np.empty((len(rows), self.rules.outcomes.count))
            for places, some in self._by_places(rows):
                ours, theirs = (Cards._make(each[some] for each in side) for side in (us, rivals))
                worth[some] = odds.win_worth(ours, theirs, places)
            return worth
        gains = sign * odds.amounts

        def prospect(seat: int) -> _Prospect:
            card = filled[:, seat], counters[:, seat]
            return _Prospect(self.solved.to_come(self.rules, *card), odds.at_least(*card), gains[0])

        return odds.payoff_worth(us.filled, us.counters, self._payoff(rows, gains, prospect))

    def outlook(self) -> tuple[ObjectiveText, Outlook]:
        solver, cards, sign = self.solved.solver(self.rules), self.cards, self.rules.sign
        positions = [
            replace(cards.position(seat), total=sign * float(self.referee.merit[0, seat]))
            for seat in range(cards.seats)
        ]
        us, rivals = positions[self.seat], positions[self.seat + 1 :] + positions[: self.seat]
        if solver.is_estimated:
            outlook = solver.mean_outlook(cards.position(self.seat))
            return _MEAN, outlook._replace(estimate=outlook.estimate or _MEAN.estimate)
        outlook = self._exact_aim(solver, us, rivals) or self._combined(positions)
        return self.objective, outlook._replace(estimate=outlook.estimate or self.referee.caveat)

    def _exact_aim(self, solver: Solver, us: Position, rivals: list[Position]) -> Outlook | None:
        """The outlook of a plain target or of plain opponents, where nothing else counts."""
        if (
            self.referee.team_size > 1
            or self.referee.later
            or (self.referee.places is not None and self.referee.places[0] > 1)
        ):
            return None
        if self.referee.threshold is None:
            return solver.outlook(us, against=rivals)
        if self.referee.places is None or not rivals:
            return solver.outlook(us, target=self.referee.threshold)
        if not all(rival.is_over for rival in rivals):
            return None
        if (
            np.delete(self.referee.merit[0], self.seat).max()
            < self.rules.sign * self.referee.threshold
        ):
            return solver.outlook(us, target=self.referee.threshold)
        return solver.outlook(us, against=rivals)

    def _combined(self, positions: list[Position]) -> Outlook:
        """As `worth`, but from no more of the target table than these cards can reach."""
        rules, solver, us = self.rules, self.solved.solver(self.rules), positions[self.seat]
        means = [solver.value(position) for position in positions]
        reach = reach_for(max(means))

        def prospect(seat: int) -> _Prospect:
            card = positions[seat]
            if card.is_over:
                return _Prospect(np.zeros(1), np.ones((1, 1)), 0)
            table = solver.chances.table_for(card, reach)
            row = table.rows(card.filled, card.counter_array)[np.newaxis]
            return _Prospect(np.array([rules.sign * means[seat]]), row, table.gains[0])

        table = solver.chances.table_for(us, reach)
        after = Endings.of(rules, us.filled, us.counter_array)
        payoff = self._payoff(ONLY, np.array(table.gains), prospect)[0]
        worth = weigh_endings(after, table.rows(after.filled, after.counters), payoff)
        tie_break = rules.sign * solver.mean_outlook(us).worth
        return Outlook("win", worth, 1, tie_break, self.objective.estimate)
