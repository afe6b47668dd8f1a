"""The strategy for games that the totals decide."""

from dataclasses import replace

import numpy as np

from yahtzee_solver.arrays import Floats, Ints
from yahtzee_solver.engine.games import Positions
from yahtzee_solver.formats.referees.totals import TotalsReferee
from yahtzee_solver.formats.strategies.projection import chance_above, turn_spread
from yahtzee_solver.formats.strategies.strategy import FormatStrategy
from yahtzee_solver.objectives.catalogue import objective_for
from yahtzee_solver.objectives.estimated_win import EstimatedWin, at_least
from yahtzee_solver.objectives.objective import Objective
from yahtzee_solver.objectives.placing import chance_to_place
from yahtzee_solver.position import Position
from yahtzee_solver.tables.store import TableStore

_NO_RIVAL = -1e9
_COMBINED = (
    "each player's best chance of every score, combined "
    "(in simulated standard games it is off by 1 or 2 percentage points)"
)


class TotalsStrategy(FormatStrategy):
    """Plays for the best chance of a place, by the plainest objective that says just that."""

    referee: TotalsReferee
    name = "win"

    def __init__(self, referee: TotalsReferee, store: TableStore, *, is_real: bool = True) -> None:
        super().__init__(referee, store, is_real=is_real)
        self.meaning = "Chance to win" if referee.is_final else "Chance to go through"
        self.estimate = referee.caveat
        self.others = [*range(self.seat + 1, self.cards.seats), *range(self.seat)]
        self.is_solo = referee.team_size == 1 and not referee.later
        """Whether each player's own total in this game is all that is still open."""

    def positions(self, rows: Ints) -> Positions:
        """The totals include what is carried over from earlier games."""
        totals = self.rules.sign * np.where(self.cards.seated, self.referee.merit, _NO_RIVAL)[rows]
        us, *others = (
            replace(self.cards.positions(rows, seat), total=totals[:, seat])
            for seat in (self.seat, *self.others)
        )
        return replace(us, opponents=tuple(others))

    def objective(self) -> Objective:
        referee, store = self.referee, self.store
        if store.is_estimated:
            self.meaning = "Expected score still to come"
            self.estimate = "this game is beyond any table of chances"
            return self.mean
        us, *rivals = (self._start_of(seat) for seat in (self.seat, *self.others))
        if not self.is_real:
            to_win = EstimatedWin(store, us, rivals)  # this stores the table that all of these read
            if self.is_solo and referee.places is None:
                return objective_for(store, us, referee.threshold)
            is_plain = self.is_solo and referee.threshold is None and np.all(referee.places == 1)
            return to_win if is_plain else _Placing(self, us, rivals)
        if self.is_solo and (referee.places is None or referee.places[0] == 1):
            if referee.threshold is None:
                return objective_for(store, us, against=rivals)
            are_over, line = all(rival.is_over for rival in rivals), referee.threshold
            are_short = all(self.rules.sign * ((each.total or 0) - line) < 0 for each in rivals)
            if referee.places is None or (are_over and are_short):
                return objective_for(store, us, referee.threshold)
            if are_over:
                return objective_for(store, us, against=rivals)
        return _Placing(self, us, rivals)

    def _start_of(self, seat: int) -> Position:
        if not self.is_real:
            return self.start
        total = self.rules.sign * float(self.referee.merit[0, seat])
        return replace(self.cards.position(seat), total=total)


class _Placing(EstimatedWin):
    """The estimated chance of a place, with teams, a threshold and later games."""

    def __init__(self, strategy: TotalsStrategy, us: Position, rivals: list[Position]) -> None:
        super().__init__(strategy.store, us, rivals)
        self._strategy, self._referee = strategy, strategy.referee
        self._means = [None if each.is_over else strategy.store.means(each) for each in rivals]
        self.estimate = "; ".join(filter(None, [_COMBINED, self._referee.caveat]))

    def payoff(self, positions: Positions) -> Floats:
        strategy, referee, rows = self._strategy, self._referee, positions.game
        gains = np.array(self.table.gains)
        payoff: Floats = np.ones((len(rows), len(gains)))
        doubt: Floats
        if strategy.is_solo:
            ours, doubt = referee.merit[rows, strategy.seat, np.newaxis], np.zeros((len(rows), 1))
            matches_us = [each.astype(np.float32) for each in self.rivals_reach(positions)]
        else:
            ours, doubt, matches_us = self._teams(positions, np.append(gains, gains[-1] + 1))
        if referee.threshold is not None:
            margin = ours + gains + 0.5 - self.rules.sign * referee.threshold
            payoff *= chance_above(margin, np.sqrt(doubt))
        if referee.places is not None and matches_us:
            for places in set(referee.places[rows].tolist()):
                some = referee.places[rows] == places
                payoff[some] *= chance_to_place([each[some] for each in matches_us], places)
        return payoff

    def _teams(self, positions: Positions, gains: Ints) -> tuple[Floats, Floats, list[Floats]]:
        """Our team's mean and variance without this seat's gain, and each other team's chance to
        match us after each of `gains`. A team's total is taken to be bell-shaped."""
        strategy, cards, rows = self._strategy, self._referee.cards, positions.game
        means = self._referee.merit[rows]
        variances = np.zeros_like(means)
        if later := len(self._referee.later):
            variances += later * len(self.rules.boxes) * turn_spread(strategy.store) ** 2
        for seat, card, table, mean in zip(
            strategy.others, positions.opponents, self.rival_tables, self._means, strict=True
        ):
            if mean:
                means[:, seat] += self.rules.sign * mean.values_at(card.filled, card.counters)
                variances[:, seat] += _variance(at_least(table, card))

        def team(seat: int) -> tuple[Floats, Floats]:
            mates = cards.mates(seat)[rows]
            return (means * mates).sum(1, keepdims=True), (variances * mates).sum(1, keepdims=True)

        (ours, doubt), matches_us = team(strategy.seat), []
        for seat in sorted(strategy.others):
            is_first = cards.mates(seat)[rows].argmax(axis=1) == seat
            is_rival = is_first & (cards.seated & ~cards.mates(strategy.seat))[rows, seat]
            if is_rival.any():
                theirs, variance = team(seat)
                chance = chance_above(theirs + 0.5 - ours - gains, np.sqrt(doubt + variance))
                matches_us.append((chance * is_rival[:, np.newaxis]).astype(np.float32))
        return ours, doubt, matches_us


def _variance(chances: Floats) -> Floats:
    """[row]: of a gain, given [row, k] its chance to reach each of some consecutive gains."""
    steps = np.arange(1, chances.shape[1])
    first, second = (np.einsum("rk,k->r", chances[:, 1:], w) for w in (steps > 0, 2 * steps - 1))
    variance: Floats = np.maximum(second - first**2, 0)
    return variance
