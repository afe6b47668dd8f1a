"""The solved games that strategies consult: the game itself, and its rescorings."""

from __future__ import annotations

from yahtzee_solver.advice.solver import Solver
from yahtzee_solver.arrays import Floats, Ints
from yahtzee_solver.engine.run.forecast import forecast
from yahtzee_solver.engine.space.states import StateSpace
from yahtzee_solver.errors import TooLargeError
from yahtzee_solver.formats.referees.rescoring import Rescoring
from yahtzee_solver.formats.strategies.projection import turn_spread
from yahtzee_solver.position import Position
from yahtzee_solver.rules.game import Rules
from yahtzee_solver.tables.build import fill_cache
from yahtzee_solver.tables.cache import open_cached
from yahtzee_solver.tables.problem import TableProblem
from yahtzee_solver.tables.table import Table
from yahtzee_solver.text import show_duration

LONGEST_SOLVE = 10.0
"""A variant is refused if solving it for the mean is forecast to take more seconds than this."""


class SolvedGames:
    """Keeps the solvers and tables of a match, so that each is opened or solved once."""

    def __init__(self, solver: Solver) -> None:
        """Solvers for other rules take their threads and their reporter from this one."""
        self.threads, self.reporter = solver.threads, solver.reporter
        self._solvers = {solver.rules: solver}
        self._tables: dict[tuple[Rules, str], Table] = {}
        self._spreads: dict[Rules, float] = {}

    def solver(self, rules: Rules) -> Solver:
        if rules not in self._solvers:
            self._solvers[rules] = Solver(rules, threads=self.threads, reporter=self.reporter)
        return self._solvers[rules]

    def to_come(self, rules: Rules, filled: Ints, counters: Ints) -> Floats:
        """The mean still to come on some cards, higher being better."""
        return rules.sign * self.solver(rules).table.values_at(filled, counters)

    def spread(self, rules: Rules) -> float:
        """About the standard deviation of what a turn gains."""
        if rules not in self._spreads:
            self._spreads[rules] = turn_spread(self.solver(rules))
        return self._spreads[rules]

    def rescored_table(self, variant: Rescoring) -> Table:
        """The variant's values under best play."""
        if variant.rules not in self._solvers:
            self._check_size(variant)
        return self.solver(variant.rules).table

    def stored(self, variant: Rescoring, problem: TableProblem) -> tuple[StateSpace, Floats]:
        """The states and the values of a problem for a variant, which the cache keeps."""
        rules, kind = variant.rules, problem.content.kind

        def build() -> Table:
            self._check_size(variant)
            return fill_cache(problem, self.threads, self.reporter)

        if (rules, kind) not in self._tables:
            self._tables[rules, kind] = open_cached(rules, build, self.reporter, kind) or build()
        return self._tables[rules, kind].space, self._tables[rules, kind].load()

    def _check_size(self, variant: Rescoring) -> None:
        seconds = forecast(Position.start(variant.rules), self.threads).seconds
        if seconds > LONGEST_SOLVE:
            raise TooLargeError(
                f"This format's strategy needs a table of {variant.rules.label}, which would take "
                f"at least {show_duration(seconds)} to solve. Choose a smaller game."
            )
