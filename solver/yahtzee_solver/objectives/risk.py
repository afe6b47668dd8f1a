"""The objective of an exponential utility: exp(T x) of the gain x, which is bold if T is above 0.

That utility is a product over the turns, so best play does not depend on the score so far. The
table holds each state's *certainty equivalent*, ln(E exp(T x)) / T of the gain still to come. It is
in the game's own units, and an outcome's is its payoff plus the next state's, as for the mean.
Only the worth that the turn averages differs: it is the utility of that sum.

Reference: R. Howard and J. Matheson, Risk-Sensitive Markov Decision Processes (1972).
"""

from functools import partial
from numbers import Real
from typing import NamedTuple

import numpy as np

from yahtzee_solver.arrays import Floats, Ints
from yahtzee_solver.engine import compiled
from yahtzee_solver.engine.backward.by_card import CardRecurrence, LaterValues
from yahtzee_solver.engine.games import Positions
from yahtzee_solver.engine.run.forecast import gain_bounds, one_core_cost
from yahtzee_solver.engine.space.states import estimate_states
from yahtzee_solver.errors import Field, PositionError, TooLargeError, quote
from yahtzee_solver.objectives.mean import Mean
from yahtzee_solver.objectives.objective import Objective, Payoff
from yahtzee_solver.rules.game import Rules
from yahtzee_solver.rules.scorecard import Scorecard
from yahtzee_solver.rules.state import State
from yahtzee_solver.tables.format import VALUES
from yahtzee_solver.tables.limits import can_follow
from yahtzee_solver.tables.problem import TableProblem
from yahtzee_solver.tables.store import TableStore
from yahtzee_solver.tables.table import Table

LARGEST_EXPONENT = 600
"""A bound on T times the range of the game's scores, so that no utility overflows."""
_NEUTRAL = 1e-100
"""Below this, T changes no digit of any value."""
_COST_IN_TURNS = 8
_LARGEST_TASK = 1_000_000
"""In states times holds, so that a task's worths stay in the processor's cache."""


class Exponential(NamedTuple):
    """(exp(T x) - shift) / T, which rises with x for either sign of T.

    With a shift of 1 it tends to x as T nears 0, and keeps its digits there. With a shift of 0 it
    keeps them where exp(T x) is far below 1.
    """

    risk: float
    is_shifted: bool

    @classmethod
    def of(cls, rules: Rules, risk: object) -> "Exponential":
        least, most = gain_bounds(State.start(rules))
        span = max(most - least, 1)
        limit = float(f"{LARGEST_EXPONENT / span:.2g}")
        if isinstance(risk, bool) or not isinstance(risk, Real) or not abs(float(risk)) <= limit:
            raise PositionError(
                f"{quote(risk)} is not a risk for {rules.label}. Give {-limit:g} (cautious) to "
                f"{limit:g} (bold), such as {limit / 20:.1g}."
            )
        size = float(risk)
        return cls(size if abs(size) > _NEUTRAL else _NEUTRAL, abs(size) * span < 1)

    def __call__(self, gains: Floats) -> Floats:
        powers: Floats = (np.expm1 if self.is_shifted else np.exp)(self.risk * gains)
        return powers / self.risk

    def inverse(self, worths: Floats) -> Floats:
        logs: Floats = (np.log1p if self.is_shifted else np.log)(self.risk * worths)
        return logs / self.risk


class RiskRecurrence(CardRecurrence):
    """Each state's certainty equivalent of what is still to come, in the game's own sign."""

    def __init__(self, root: State, utility: Exponential) -> None:
        super().__init__(root, utility)
        self._utility = utility
        self.most_states = _LARGEST_TASK // root.rules.hands.holds

    def solve_cards(self, level: int, cards: Ints, later: LaterValues, out: Floats) -> None:
        space = self.space
        rules = self.space.rules
        filled, counters = space.describe(space.first[cards[0]] + np.arange(len(out)))
        sums = compiled.mean_worths(space, later.values, filled, counters, later.first - later.base)
        worths = compiled.new_worths(rules, filled, counters, self._utility(sums))
        out[:] = rules.sign * self._utility.inverse(compiled.value_turns(rules, worths))


class Risk(Payoff):
    """The certainty equivalent of the payoff still to come.

    A worth is the utility of what an outcome adds to its position's own certainty equivalent. So
    near the best moves, worths differ by about as much as values do, and ties mean the same.
    """

    name = "risk"

    def __init__(self, store: TableStore, start: State, risk: float) -> None:
        super().__init__(store.rules)
        self._utility = Exponential.of(store.rules, risk)
        self.details = {"risk": float(risk)}
        self._has_table = not start.is_over
        if self._has_table:
            self._sums = Mean(_table(store, start, self._utility))
            self.space = self._sums.space

    def moved_to(self, start: Scorecard) -> Objective | None:
        return self if self._has_table and self._sums.moved_to(start) else None

    def worth(self, positions: Positions) -> Floats:
        above = self._sums.worth(positions) - self.rules.sign * self.baseline(positions)[:, None]
        is_open = positions.filled[:, np.newaxis] >> self.rules.outcomes.box & 1 == 0
        return np.where(is_open, self._utility(above), 0.0)

    def tie_break(self, positions: Positions) -> Floats | None:
        """Far from the baseline, very different outcomes can have utilities within a tie."""
        return None if self._utility.is_shifted else self._sums.worth(positions)

    def value(self, worth: Floats) -> Floats:
        return super().value(self._utility.inverse(worth))

    def baseline(self, positions: Positions) -> Floats:
        return self._sums.table.values_at(positions.filled, positions.counters)


class _Solved(NamedTuple):
    utility: Exponential
    table: Table


def _table(store: TableStore, start: State, utility: Exponential) -> Table:
    """The table of an earlier question, or else a new one from `start` on. None is stored."""

    def suits(solved: _Solved) -> bool:
        return solved.utility == utility and solved.table.space.contains(start)

    def solve() -> _Solved:
        return _Solved(utility, store.solve(_problem(start, utility)))

    return store.recent("risk", suits, solve).table


def _problem(start: State, utility: Exponential) -> TableProblem:
    label = start.rules.label
    if not can_follow(start):
        raise TooLargeError(
            f"Too much of {label} is left to play for a ",
            Field("risk"),
            f": {estimate_states(start):,} states. Ask about a position with fewer open boxes.",
        )
    cost = one_core_cost(start, _COST_IN_TURNS)
    recurrence = partial(RiskRecurrence, utility=utility)
    return TableProblem(start, f"{label} for a risk", VALUES, cost, recurrence)
