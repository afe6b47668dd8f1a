"""The solved games that strategies consult: the game itself, and solitaire cores of formats."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import replace

import numpy as np

from yahtzee_solver.advice.solver import Solver
from yahtzee_solver.arrays import Floats, Ints
from yahtzee_solver.engine.run.forecast import forecast
from yahtzee_solver.engine.space.states import StateSpace
from yahtzee_solver.errors import TableError, TooLargeError
from yahtzee_solver.formats.projection import turn_spread
from yahtzee_solver.position import Position
from yahtzee_solver.rules.game import Rules
from yahtzee_solver.rules.loader import change_rules
from yahtzee_solver.tables.cache import cache_path, make_cache_folder, open_cached
from yahtzee_solver.tables.table import Table
from yahtzee_solver.tables.writer import Content, write_table
from yahtzee_solver.text import show_duration

LONGEST_CORE = 10.0
"""A core is refused if solving it for the mean is forecast to take more seconds than this."""


class Core:
    """A game's boxes and dice with other payoffs: the part of a format that one player controls."""

    def __init__(self, rules: Rules, name: str, changes: Mapping[str, object]) -> None:
        changed = change_rules(rules, **{"zero_by_choice": False, **changes})
        self.rules = replace(changed, name=f"{name} in {rules.label}", overrides={})
        own, theirs = self.rules.outcomes, rules.outcomes
        by_entry = np.zeros((len(rules.boxes), own.points.max() + 1, 2), dtype=np.int64)
        by_entry[own.box, own.points, own.all_alike * 1] = np.arange(own.count)
        self.outcomes: Ints = by_entry[theirs.box, theirs.points, theirs.all_alike * 1]
        """[outcome of the game]: the core's outcome that writes the same."""
        self._steps = np.zeros((*by_entry.shape[:1], by_entry.shape[1] + 1, len(own.goals)), int)
        self._steps[own.box, own.points] = own.steps

    def counters(self, points: Ints) -> Ints:
        """[..., counter]: the core's counters, given [..., box] the card points or `OPEN`."""
        steps = self._steps[np.arange(len(self.rules.boxes)), points]
        counters: Ints = np.minimum(steps.sum(axis=-2), self.rules.outcomes.goals)
        return counters


def without_pay(rules: Rules, *tables: str) -> dict[str, object]:
    """The changes that switch off all of a game's `payoffs` or `bonuses`."""
    return {f"{table}.{name}": False for table in tables for name in rules.document.get(table, {})}


class Advisers:
    """Keeps the solvers and tables of a match, so that each is opened or solved once."""

    def __init__(self, solver: Solver) -> None:
        """Solvers for other rules take their threads and their reporter from this one."""
        self.threads, self.reporter = solver.threads, solver.reporter
        self._solvers = {solver.rules: solver}
        self._tables: dict[tuple[Rules, str], Floats] = {}
        self._spaces: dict[Rules, StateSpace] = {}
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

    def core_table(self, core: Core) -> Table:
        """The core's values under best play."""
        if core.rules not in self._solvers:
            self._check_size(core)
        return self.solver(core.rules).table

    def stored(
        self, core: Core, content: Content, solve: Callable[[StateSpace, int | None], Floats]
    ) -> tuple[StateSpace, Floats]:
        """A core's states and their values of another kind, from the cache or else from `solve`."""
        rules, key = core.rules, (core.rules, content.kind)

        def build() -> Table:
            self._check_size(core)
            self.reporter.note(f"No table for {rules.label} yet: solving it once.")
            space = StateSpace(Position.start(rules))
            values = solve(space, self.threads).astype(content.dtype)
            try:
                make_cache_folder()
                write_table(cache_path(rules, content.kind), space, [values], content)
            except TableError as error:
                self.reporter.note(f"The table is not kept. {error}")
            return Table(space, values)

        if key not in self._tables:
            table = open_cached(rules, build, self.reporter, content.kind) or build()
            self._spaces[rules], self._tables[key] = table.space, table.load()
        return self._spaces[rules], self._tables[key]

    def _check_size(self, core: Core) -> None:
        seconds = forecast(Position.start(core.rules), self.threads).seconds
        if seconds > LONGEST_CORE:
            raise TooLargeError(
                f"This format's strategy needs a table of {core.rules.label}, which would take at "
                f"least {show_duration(seconds)} to solve. Choose a smaller game."
            )
