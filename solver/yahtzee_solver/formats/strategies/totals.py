"""The strategy for games that the totals decide."""

from dataclasses import replace
from functools import cached_property

import numpy as np

from yahtzee_solver.arrays import Bools, Ints
from yahtzee_solver.engine.games import Positions
from yahtzee_solver.engine.run.forecast import gain_bounds
from yahtzee_solver.formats.referees.totals import TotalsReferee
from yahtzee_solver.formats.strategies.lookahead import is_single
from yahtzee_solver.formats.strategies.places import Placing, PlacingByMeans
from yahtzee_solver.formats.strategies.win import WinStrategy
from yahtzee_solver.objectives.estimated_win import EstimatedWin
from yahtzee_solver.objectives.objective import Objective
from yahtzee_solver.objectives.target import EstimatedTarget, target_by_stage, target_objective
from yahtzee_solver.objectives.win import opponents_json, win_objective
from yahtzee_solver.position import Position

_NO_RIVAL = -1e9


class TotalsStrategy(WinStrategy):
    """Plays for the best chance of a place, by the plainest objective that says just that."""

    referee: TotalsReferee

    @cached_property
    def start(self) -> Position:
        return self._real_card(self.seat) if is_single(self.referee) else Position.start(self.rules)

    def _real_card(self, seat: int) -> Position:
        """A seat's card in a real match. Its total includes what is carried over."""
        total = self.rules.sign * float(self.referee.merit[0, seat])
        return replace(self.cards.position(seat), total=total)

    def positions(self, rows: Ints) -> Positions:
        """The totals include what is carried over from earlier games."""
        merit = np.where(self.referee.active[rows], self.referee.merit[rows], _NO_RIVAL)
        us, *others = (
            replace(self.cards.positions(rows, seat), total=self.rules.sign * merit[:, seat])
            for seat in (self.seat, *self.referee.others)
        )
        return replace(us, opponents=tuple(others))

    def batch_objective(self) -> Objective:
        new_game = Position.start(self.rules)
        return self._plainest(new_game, [new_game for _ in self.referee.others])

    def objective(self) -> Objective:
        rivals = [self._real_card(seat) for seat in self.referee.others]
        objective = self._for_real_cards(rivals) or self._plainest(self.start, rivals)
        if objective is self:
            objective = super().objective()
        if rivals:
            details = dict(objective.details)
            if self.referee.team_size == 1 and self.referee.places is not None:
                details["opponents"] = opponents_json(rivals)
            objective.stand_for(self.name, details)
        if self.referee.caveat and not objective.estimate:
            objective.estimate = f"{self.referee.caveat}."
        return objective

    def _plainest(self, us: Position, rivals: list[Position]) -> Objective:
        """The objective that serves for any cards that follow these."""
        referee = self.referee
        if self.store.is_estimated:
            return self if self._is_ending else PlacingByMeans(referee, self.store)
        if self._is_ending:
            return self
        if referee.threshold is not None and self._plays_alone:
            return EstimatedTarget(self.store, us, referee.threshold)
        if self._is_race:
            return EstimatedWin(self.store, us, rivals)
        return Placing(referee, self.store, us, rivals)

    def _for_real_cards(self, rivals: list[Position]) -> Objective | None:
        """A more exact objective that these very cards allow, if there is one."""
        referee = self.referee
        if self.store.is_estimated:
            return None
        if self._plays_alone and referee.threshold is not None:
            return target_objective(self.store, self.start, referee.threshold)
        if self._plays_alone:
            return None
        if self._is_ending and referee.threshold is None:
            return None
        if self._is_race:
            return win_objective(self.store, self.start, rivals)
        if self._is_last[0] and not referee.later and not referee.prizes:
            return self._last_card()
        return None

    def _last_card(self) -> Objective:
        """All others have finished, so the referee can say which final total it takes."""
        least, most = gain_bounds(self.start)
        gains = np.arange(least, most + 1)
        copy = self.referee.select(np.zeros_like(gains))
        copy.cards.total[:, self.seat] += self.rules.sign * gains
        shares = copy.shares()[:, self.seat]
        needed = most + 1
        share = 1.0
        if shares.any():
            first = int((shares > 0).argmax())
            needed = least + first
            share = float(shares[first])
        target = round(self.start.total or 0) + self.rules.sign * needed
        return target_by_stage(self.store, self.start, target, share)

    @property
    def _plays_alone(self) -> bool:
        """Whether only the player's own total in this game counts, against a threshold."""
        return self.referee.is_solo and self.referee.places is None

    @property
    def _is_last(self) -> Bools:
        """[match]: whether all the other players have finished."""
        is_last: Bools = (self.referee.active & ~self.cards.is_over).sum(axis=1) == 1
        return is_last

    @property
    def _is_ending(self) -> bool:
        """Whether the referee can play out the rest of the game."""
        referee = self.referee
        if referee.later or referee.rounds_left:
            return False
        is_solved = self._is_last | self.lookahead.solves(referee)
        return bool(is_solved[referee.movers()].all())

    @property
    def _is_race(self) -> bool:
        """Whether it is the plain game: everyone is in, and the best total alone wins."""
        referee = self.referee
        if not referee.is_solo or not referee.divides_one_win or referee.prizes:
            return False
        return bool(np.all(referee.places == 1) and referee.active[self.cards.seated].all())
