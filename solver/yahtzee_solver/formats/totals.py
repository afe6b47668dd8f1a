"""A race of totals: alone or in teams, against each other or a threshold."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from yahtzee_solver.advice.chances import reach_for
from yahtzee_solver.advice.endings import Endings
from yahtzee_solver.advice.odds import Cards as Sheets
from yahtzee_solver.advice.opponents import weigh_endings
from yahtzee_solver.advice.placing import chance_to_place
from yahtzee_solver.advice.ranking import Outlook
from yahtzee_solver.advice.solver import Solver
from yahtzee_solver.arrays import Array, Bools, Floats, Ints
from yahtzee_solver.errors import MatchError
from yahtzee_solver.formats.advisers import Advisers
from yahtzee_solver.formats.cards import Cards, count_ahead
from yahtzee_solver.formats.contest import ONLY, Contest, Objective
from yahtzee_solver.formats.projection import chance_above
from yahtzee_solver.position import Position
from yahtzee_solver.rules.game import Rules
from yahtzee_solver.tables.targets import chances_at
from yahtzee_solver.text import show_number

_NO_RIVAL = -1e9
_COMBINED = (
    "each player's best chance of every score, combined "
    "(in simulated standard games it is off by 1 or 2 percentage points)"
)
_MEAN = Objective(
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


class Race(Contest):
    """The best `places` go through if they reach the `threshold`. Ties on the line all do."""

    facts = ("carry",)

    def __init__(
        self,
        cards: Cards,
        *,
        places: int | None = 1,
        out: int = 0,
        threshold: int | None = None,
        carry: Floats | None = None,
        later: int = 0,
        is_final: bool = True,
        caveat: str = "",
    ) -> None:
        """With `places=None` only the threshold counts. `out` replaces `places` by how many lose.

        `carry` is [match, player] from earlier games, and `later` games are still to be added.
        `caveat` says why the chance of a place is not quite that of going on in the series.
        """
        super().__init__(cards)
        self.team_size = int(cards.mates(0).sum(axis=1).max())
        teams = cards.seated.sum(axis=1) // self.team_size
        self.places: Ints | None = None if places is None else np.full(len(teams), places)
        if out:
            self.places = np.where(teams > 2, np.maximum(teams - out, 2), 1)
            is_final = bool((teams <= 2).all())
        self.threshold, self.later, self.caveat = threshold, later, caveat
        self.has_carry = carry is not None
        self.carry: Floats = np.zeros_like(cards.total) if carry is None else cards.by_seat(carry)
        meaning = "Chance to win" if is_final else "Chance to go through"
        self.objective = Objective("win", meaning, "; ".join(filter(None, [_COMBINED, caveat])))

    @classmethod
    def adapt(cls, rules: Rules) -> Rules:
        return rules

    @property
    def merit(self) -> Floats:
        """[match, seat]: the seat's own share of what is compared."""
        return self.cards.merit + self.carry

    def ranking(self) -> tuple[Array, ...]:
        return (self.cards.team_sum(self.merit),)

    def winners(self) -> Bools:
        (merit,), through = self.ranking(), self.active.copy()
        if self.places is not None:
            through &= count_ahead(self.active, merit) < self.places[:, np.newaxis] * self.team_size
        if self.threshold is not None:
            through &= merit >= self.rules.sign * self.threshold
        return through

    def resume(self, facts: Mapping[str, Any]) -> None:
        carry = facts.get("carry")
        if carry is not None and not self.has_carry:
            raise MatchError("No points carry over into this game. Leave out --carry.")
        if self.has_carry and (carry is None or len(carry) != self.cards.seats):
            raise MatchError(
                "Give each player's score from the earlier games with --carry: yours, then one for "
                "each --against, as in --carry 480,455."
            )
        if carry is not None:
            self.carry[0] = self.rules.sign * np.array(carry)

    def remarks(self, names: Sequence[str]) -> list[str]:
        if self.threshold is None:
            return []
        side = "less" if self.rules.lowest_wins else "more"
        return [f"It takes {show_number(self.threshold)} or {side}."]

    def _payoff(
        self, rows: Ints, advisers: Advisers, gains: Ints, prospect: Callable[[int], _Prospect]
    ) -> Floats:
        """[row, k]: the chance of a place if the seat gains `gains[k]` from here to the end."""
        cards, rules, merit = self.cards, self.rules, self.merit[rows]
        seats = [seat for seat in range(cards.seats) if seat != self.seat]
        others = {seat: prospect(seat) for seat in seats}
        means, variances = merit.copy(), np.zeros_like(merit)
        if self.later:
            variances += self.later * len(rules.boxes) * advisers.spread(rules) ** 2
        for seat, other in others.items():
            means[:, seat] += other.mean
            variances[:, seat] += other.variance

        def team(seat: int) -> tuple[Floats, Floats]:
            mates = cards.mates(seat)[rows]
            return (means * mates).sum(1, keepdims=True), (variances * mates).sum(1, keepdims=True)

        (ours, doubt), edges = team(self.seat), np.append(gains, gains[-1] + 1)
        payoff: Floats = np.ones((len(rows), len(gains)))
        if self.threshold is not None:
            payoff *= chance_above(ours + gains + 0.5 - rules.sign * self.threshold, np.sqrt(doubt))
        matches_us = []
        for seat, other in others.items():
            is_first = cards.mates(seat)[rows].argmax(axis=1) == seat
            is_rival = is_first & (cards.seated & ~cards.mates(self.seat))[rows, seat]
            if self.places is None or not is_rival.any():
                continue
            if self.team_size == 1 and not self.later:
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
        assert self.places is not None
        places = self.places[rows]
        return [(count, places == count) for count in set(places.tolist())]

    def worth(self, rows: Ints, advisers: Advisers) -> Floats:
        solver, cards, sign = advisers.solver(self.rules), self.cards, self.rules.sign
        if solver.is_estimated:
            return self.means(rows, advisers)
        odds, filled, counters = solver.odds, cards.filled[rows], cards.counters[rows]
        totals = sign * np.where(cards.seated, self.merit, _NO_RIVAL)[rows]
        us = Sheets(filled[:, self.seat], counters[:, self.seat], totals[:, self.seat])
        is_plain = self.team_size == 1 and not self.later
        if is_plain and self.threshold is not None and self.places is None:
            return odds.target_worth(us.filled, us.counters, self.threshold - us.totals)
        if is_plain and self.threshold is None:
            rivals = [np.delete(each, self.seat, axis=1) for each in (filled, counters, totals)]
            worth = np.empty((len(rows), self.rules.outcomes.count))
            for places, some in self._by_places(rows):
                ours, theirs = (Sheets._make(each[some] for each in side) for side in (us, rivals))
                worth[some] = odds.win_worth(ours, theirs, places)
            return worth
        gains = sign * odds.amounts

        def prospect(seat: int) -> _Prospect:
            card = filled[:, seat], counters[:, seat]
            return _Prospect(advisers.to_come(self.rules, *card), odds.at_least(*card), gains[0])

        return odds.payoff_worth(
            us.filled, us.counters, self._payoff(rows, advisers, gains, prospect)
        )

    def outlook(self, advisers: Advisers) -> tuple[Objective, Outlook]:
        solver, cards, sign = advisers.solver(self.rules), self.cards, self.rules.sign
        positions = [
            replace(cards.position(seat), total=sign * float(self.merit[0, seat]))
            for seat in range(cards.seats)
        ]
        us, rivals = positions[self.seat], positions[self.seat + 1 :] + positions[: self.seat]
        if solver.is_estimated:
            outlook = solver.mean_outlook(cards.position(self.seat))
            return _MEAN, outlook._replace(estimate=outlook.estimate or _MEAN.estimate)
        outlook = self._exact_aim(solver, us, rivals) or self._combined(advisers, positions)
        return self.objective, outlook._replace(estimate=outlook.estimate or self.caveat)

    def _exact_aim(self, solver: Solver, us: Position, rivals: list[Position]) -> Outlook | None:
        """The outlook of a plain target or of plain opponents, where the race is just that."""
        if self.team_size > 1 or self.later or (self.places is not None and self.places[0] > 1):
            return None
        if self.threshold is None:
            return solver.outlook(us, against=rivals)
        if self.places is None or not rivals:
            return solver.outlook(us, target=self.threshold)
        if not all(rival.is_over for rival in rivals):
            return None
        if np.delete(self.merit[0], self.seat).max() < self.rules.sign * self.threshold:
            return solver.outlook(us, target=self.threshold)
        return solver.outlook(us, against=rivals)

    def _combined(self, advisers: Advisers, positions: list[Position]) -> Outlook:
        """As `worth`, but from no more of the target table than these cards can reach."""
        rules, solver, us = self.rules, advisers.solver(self.rules), positions[self.seat]
        means = [solver.value(position) for position in positions]
        reach = reach_for(max(means))

        def prospect(seat: int) -> _Prospect:
            card = positions[seat]
            if card.is_over:
                return _Prospect(np.zeros(1), np.ones((1, 1)), 0)
            table = solver.chances.table_for(card, reach)
            row = table.rows(card.filled, card.counter_array)[np.newaxis]
            return _Prospect(np.array([rules.sign * means[seat]]), row, table.needs[0])

        table = solver.chances.table_for(us, reach)
        after = Endings.of(rules, us.filled, us.counter_array)
        payoff = self._payoff(ONLY, advisers, np.array(table.needs), prospect)[0]
        worth = weigh_endings(after, table.rows(after.filled, after.counters), payoff)
        tie_break = rules.sign * solver.mean_outlook(us).worth
        return Outlook("win", worth, 1, tie_break, self.objective.estimate)
