"""The objective of a target: an outcome is worth the best chance of what is then still needed."""

from copy import copy
from functools import cached_property
from numbers import Real

import numpy as np

from yahtzee_solver.arrays import Floats, Ints
from yahtzee_solver.engine.games import Positions
from yahtzee_solver.engine.run.forecast import gain_bounds
from yahtzee_solver.errors import PositionError, quote
from yahtzee_solver.objectives.endgame import is_endgame
from yahtzee_solver.objectives.model_errors import quoted_error
from yahtzee_solver.objectives.modelled import Endings, Modelled
from yahtzee_solver.objectives.objective import Objective
from yahtzee_solver.objectives.probability import (
    FARTHEST,
    Probability,
    SolvedDuel,
    Transitions,
    as_gains,
    our_gain,
)
from yahtzee_solver.rules.scorecard import Scorecard
from yahtzee_solver.tables.store import TableStore
from yahtzee_solver.tables.targets import check_whole_numbers


def target_objective(store: TableStore, start: Scorecard, target: int) -> Objective:
    """For a target that the user states. It is exact, unless people wait at a table."""
    if store.budget.estimates_targets:
        return target_by_stage(store, start, target)
    return Target(store, start, target)


def target_by_stage(
    store: TableStore, start: Scorecard, target: int, share: float = 1
) -> Objective:
    """An estimate until the endgame. Neither it nor the endgame reads a target table."""
    if is_endgame(start):
        return Target(store, start, target, share, may_read_table=False)
    return EstimatedTarget(store, start, target, share)


class _Goal(Objective):
    """The aim of a final total of `target` or better. Just reaching it is worth `share`."""

    name = "target"

    def _aim_at(self, start: Scorecard, target: int, share: float) -> None:
        rules = start.rules
        check_whole_numbers(rules)
        is_number = isinstance(target, Real) and not isinstance(target, bool)
        if not (is_number and abs(target) <= FARTHEST and target % 1 == 0):
            raise PositionError(
                f"{quote(target)} is not a target. Give a final score, such as 250."
            )
        self.target = int(target)
        self._goal = rules.sign * self.target
        self._share = share
        self.sure_gain = self._goal + (share < 1)
        self.details = {"target": self.target, "need": rules.sign * self._need(start)}

    def _need(self, position: Scorecard) -> int:
        return self._goal - our_gain(position)

    def _needs(self, positions: Positions) -> Ints:
        return self._goal - as_gains(self.rules, positions.total)

    def enough(self, position: Scorecard) -> float:
        return self._need(position) + 1

    def final_value(self, position: Scorecard) -> float:
        need = self._need(position)
        return float(self._share if need == 0 else need < 0)


class Target(_Goal, Probability):
    """Solved exactly, or read from a target table, which has it to seven digits."""

    def __init__(
        self,
        store: TableStore,
        start: Scorecard,
        target: int,
        share: float = 1,
        *,
        may_read_table: bool = True,
    ) -> None:
        self._aim_at(start, target, share)
        rules = store.rules
        self._table = None
        if may_read_table and share == 1 and not start.is_over:
            self._table = store.stored_targets(self._reach(start, gain_bounds(start)))
        if self._table and self._table.table.space.lacks(start):
            self._table = None
        if self._table is None and not start.is_over:
            finished = Scorecard(rules, rules.full_card, (0,) * len(rules.counters), int(target))
            self._duel = SolvedDuel(store, start, finished, share)
        super().__init__(store, start)

    def _reach(self, start: Scorecard, bounds: tuple[int, int]) -> int:
        """A turn that loses points leaves a higher need than the one before it."""
        return max(start.rules.sign * (self._need(start) - gain) for gain in bounds)

    def moved_to(self, start: Scorecard) -> Objective | None:
        if self._table is None or self.target is None or start.is_over:
            return None
        is_reached = self._reach(start, self._game_bounds) <= self._table.reach
        if not is_reached or self._mean.moved_to(start) is not self._mean:
            return None
        moved = copy(self)
        moved.details = {**self.details, "need": self.rules.sign * self._need(start)}
        return moved

    @cached_property
    def _game_bounds(self) -> tuple[int, int]:
        return gain_bounds(Scorecard.start(self.rules))

    def worth(self, positions: Positions) -> Floats:
        if self._table is None:
            return self._duel.worth(positions)
        after = Transitions.of(self.rules, positions)
        needs = self._needs(positions)[after.source] - after.gain
        is_batch = len(positions) > 1
        return after.by_outcome(self._table.chances(after.filled, after.counters, needs, is_batch))


class EstimatedTarget(_Goal, Modelled):
    """Read from the chance model."""

    def __init__(self, store: TableStore, start: Scorecard, target: int, share: float = 1) -> None:
        self._aim_at(start, target, share)
        super().__init__(store, start)
        self.estimate, self.error = quoted_error("target", start)

    def chances(self, positions: Positions, endings: Endings) -> Floats:
        def payoff(least: Ints, width: int) -> Floats:
            beyond = (least - self._needs(positions))[:, np.newaxis] + np.arange(width)
            return np.where(beyond == 0, float(self._share), beyond > 0)

        return self.weigh(positions, endings, payoff).chance
