"""The strategy for games that the totals decide."""

from dataclasses import replace

import numpy as np

from yahtzee_solver.arrays import Bools, Ints
from yahtzee_solver.engine.games import Positions
from yahtzee_solver.engine.run.forecast import gain_bounds
from yahtzee_solver.formats.referees.totals import TotalsReferee
from yahtzee_solver.formats.strategies.places import Placing, PlacingByMeans
from yahtzee_solver.formats.strategies.win import WinStrategy
from yahtzee_solver.objectives.estimated_win import EstimatedWin
from yahtzee_solver.objectives.objective import Objective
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

    def positions(self, rows: Ints) -> Positions:
        """The totals include what is carried over from earlier games."""
        totals = (
            self.rules.sign * np.where(self.referee.active, self.referee.merit, _NO_RIVAL)[rows]
        )
        us, *others = (
            replace(self.cards.positions(rows, seat), total=totals[:, seat])
            for seat in (self.seat, *self.referee.others)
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
        is_plain = referee.is_solo and referee.divides_one_win and not referee.prizes
        return is_plain and bool(
            np.all(referee.places == 1) and referee.active[self.cards.seated].all()
        )

    def objective(self) -> Objective:
        us, *rivals = (self._start_of(seat) for seat in (self.seat, *self.referee.others))
        objective = self._plainest(us, rivals)
        if self.is_real and rivals:
            self.start = us
            objective.stand_for(self.name, objective.details)
            if self.referee.team_size == 1 and self.referee.places is not None:
                objective.details = {**objective.details, "opponents": opponents_json(rivals)}
        return objective

    def _plainest(self, us: Position, rivals: list[Position]) -> Objective:
        referee, store = self.referee, self.store
        if store.is_estimated:
            return self if self._is_ending else PlacingByMeans(referee, store)
        if not self.is_real:
            EstimatedWin(store, us, rivals)  # this stores the table that all of these read
        if referee.is_solo and referee.places is None and referee.threshold is not None:
            return Target(store, us, referee.threshold)
        is_target = self.is_real and self._is_last[0] and not (referee.later or referee.prizes)
        if self._is_ending and not (is_target and referee.threshold is not None):
            return self
        if self._is_race:
            return (win_objective if self.is_real else EstimatedWin)(store, us, rivals)
        return self._last_card(us) if is_target else Placing(referee, store, us, rivals)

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
