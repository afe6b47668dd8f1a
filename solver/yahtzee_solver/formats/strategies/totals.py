"""The strategy for games that the totals decide."""

from dataclasses import replace

import numpy as np

from yahtzee_solver.arrays import Bools, Floats, Ints
from yahtzee_solver.engine.games import Positions
from yahtzee_solver.engine.run.forecast import gain_bounds
from yahtzee_solver.formats.referees.totals import TotalsReferee
from yahtzee_solver.formats.strategies.projection import chance_above, turn_spread
from yahtzee_solver.formats.strategies.strategy import measured_error
from yahtzee_solver.formats.strategies.win import WinStrategy
from yahtzee_solver.measured import measured
from yahtzee_solver.objectives.estimated_win import EstimatedWin, at_least
from yahtzee_solver.objectives.objective import Objective
from yahtzee_solver.objectives.placing import chance_to_place
from yahtzee_solver.objectives.target import Target
from yahtzee_solver.objectives.win import opponents_json, win_objective
from yahtzee_solver.position import Position
from yahtzee_solver.tables.store import TableStore

_NO_RIVAL = -1e9


class TotalsStrategy(WinStrategy):
    """Plays for the best chance of a place, by the plainest objective that says just that."""

    referee: TotalsReferee

    def __init__(self, referee: TotalsReferee, store: TableStore, *, is_real: bool = True) -> None:
        super().__init__(referee, store, is_real=is_real)
        self.estimate = referee.caveat
        self.others = [*range(self.seat + 1, self.cards.seats), *range(self.seat)]
        self.is_solo = referee.team_size == 1 and not referee.later
        """Whether each player's own total in this game is all that is still open."""

    def positions(self, rows: Ints) -> Positions:
        """The totals include what is carried over from earlier games."""
        totals = (
            self.rules.sign * np.where(self.referee.active, self.referee.merit, _NO_RIVAL)[rows]
        )
        us, *others = (
            replace(self.cards.positions(rows, seat), total=totals[:, seat])
            for seat in (self.seat, *self.others)
        )
        return replace(us, opponents=tuple(others))

    @property
    def _is_ending(self) -> bool:
        """Whether the referee can play out the rest of the game."""
        referee = self.referee
        is_solved = self._is_last | self.lookahead.solves(referee)
        return not (referee.later or referee.rounds_left) and bool(
            is_solved[referee.movers()].all()
        )

    @property
    def _is_last(self) -> Bools:
        """[match]: whether all the other players have finished."""
        is_last: Bools = (self.referee.active & ~self.cards.is_over).sum(axis=1) == 1
        return is_last

    @property
    def _is_race(self) -> bool:
        """Whether it is the plain game: everyone is in, and the best total alone wins."""
        referee = self.referee
        is_plain = self.is_solo and referee.divides_one_win and not referee.prizes
        return is_plain and bool(
            np.all(referee.places == 1) and referee.active[self.cards.seated].all()
        )

    def objective(self) -> Objective:
        if self.store.is_estimated and not self._is_ending:
            self.meaning = "Expected score still to come"
            self.estimate = "this game is beyond any table of chances"
            return self.mean
        us, *rivals = (self._start_of(seat) for seat in (self.seat, *self.others))
        objective = self if self.store.is_estimated else self._plainest(us, rivals)
        if self.is_real and rivals:
            self.start, objective.name = us, self.name
            if self.referee.team_size == 1 and self.referee.places is not None:
                objective.details = {**objective.details, "opponents": opponents_json(rivals)}
        return objective

    def _plainest(self, us: Position, rivals: list[Position]) -> Objective:
        referee, store = self.referee, self.store
        if not self.is_real:
            EstimatedWin(store, us, rivals)  # this stores the table that all of these read
        if self.is_solo and referee.places is None and referee.threshold is not None:
            return Target(store, us, referee.threshold)
        is_target = self.is_real and self._is_last[0] and not (referee.later or referee.prizes)
        if self._is_ending and not (is_target and referee.threshold is not None):
            return self
        if self._is_race:
            return (win_objective if self.is_real else EstimatedWin)(store, us, rivals)
        return self._last_card(us) if is_target else _Placing(self, us, rivals)

    def _last_card(self, us: Position) -> Objective:
        """All others have finished, so the referee can say which final total it takes."""
        least, most = gain_bounds(us)
        gains = np.arange(least, most + 1)
        copy = self.referee.select(np.zeros_like(gains))
        copy.cards.total[:, self.seat] += self.rules.sign * gains
        shares = copy.shares()[:, self.seat]
        if not shares.any():
            return Target(self.store, us, round(us.total or 0) + self.rules.sign * (most + 1))
        first = int((shares > 0).argmax())
        target = round(us.total or 0) + self.rules.sign * (least + first)
        return Target(self.store, us, target, float(shares[first]))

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
        method = ["it combines each player's best chance of every score", self._referee.caveat]
        method += ["points for places are left aside"] * bool(self._referee.prizes)
        self.estimate = f"{'; '.join(filter(None, method))}. {measured_error(self._referee)}"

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
                payoff[some] *= chance_to_place(
                    [each[some] for each in matches_us], places, ties_pass=not referee.is_final
                )
        return payoff

    def _teams(self, positions: Positions, gains: Ints) -> tuple[Floats, Floats, list[Floats]]:
        """Our team's mean and variance without this seat's gain, and each other team's chance to
        match us after each of `gains`. A team's total is taken to be bell-shaped."""
        strategy, cards, rows = self._strategy, self._referee.cards, positions.game
        means = self._referee.merit[rows]
        variances = np.zeros_like(means)
        for game in self._referee.later:
            own = len(self.rules.boxes) * turn_spread(strategy.store) ** 2
            variances += measured("spreads")[game] ** 2 if game else own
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
            is_rival = is_first & (self._referee.active & ~cards.mates(strategy.seat))[rows, seat]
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
