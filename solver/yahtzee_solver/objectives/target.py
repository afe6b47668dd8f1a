"""The objective of a target: an outcome is worth the best chance of what is then still needed."""

from numbers import Real

from yahtzee_solver.arrays import Floats
from yahtzee_solver.engine.games import Positions
from yahtzee_solver.engine.run.forecast import gain_bounds
from yahtzee_solver.errors import PositionError, quote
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


class Target(Probability):
    """The chance of a final total of `target` or better. Just reaching it is worth `share`."""

    name = "target"

    def __init__(self, store: TableStore, start: Scorecard, target: int, share: float = 1) -> None:
        self.rules = rules = store.rules
        check_whole_numbers(rules)
        is_number = isinstance(target, Real) and not isinstance(target, bool)
        if not (is_number and abs(target) <= FARTHEST and target % 1 == 0):
            raise PositionError(
                f"{quote(target)} is not a target. Give a final score, such as 250."
            )
        self._goal, self._share = rules.sign * int(target), share
        self.target = int(target)
        self.sure_gain = self._goal + (share < 1)
        need = self._goal - our_gain(start)
        self.details = {"target": int(target), "need": rules.sign * need}

        # A turn that loses points leaves a higher need than the one before it.
        reach = max(rules.sign * (need - gain) for gain in gain_bounds(start))
        self._table = store.stored_targets(reach) if share == 1 and not start.is_over else None
        if self._table is None and not start.is_over:
            store.check_chances([start], reach)
            finished = Scorecard(rules, rules.full_card, (0,) * len(rules.counters), int(target))
            self._duel = SolvedDuel(store, start, finished, share)
        super().__init__(store, start)

    def worth(self, positions: Positions) -> Floats:
        if self._table is None:
            return self._duel.worth(positions)
        after = Transitions.of(self.rules, positions)
        needs = self._goal - as_gains(self.rules, positions.total)[after.source] - after.gain
        is_batch = len(positions) > 1
        return after.by_outcome(self._table.chances(after.filled, after.counters, needs, is_batch))

    def enough(self, position: Scorecard) -> float:
        return self._goal - our_gain(position) + 1

    def final_value(self, position: Scorecard) -> float:
        lead = our_gain(position) - self._goal
        return float(self._share if lead == 0 else lead > 0)
