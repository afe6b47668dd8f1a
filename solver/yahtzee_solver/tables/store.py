"""The one place that decides which table answers a question, and what may be solved unasked.

A question about a state is answered from the first of these that exists or fits the budget:

1. a table that the user gave, or the whole game's table in the cache;
2. a table of the rest of the game from an earlier state, which is still in memory;
3. a new table of the whole game, which goes into the cache, unless it is large and the rest of
   the game is quick to solve;
4. a table of the rest of the game, which the cache keeps if it holds chances and took long.

Tables hold the states that listed moves reach. After a zero by choice that no dice could have
given, a state may be in none of the whole game, and is then answered by 2 or 4.
"""

from __future__ import annotations

import os
import threading
from collections import defaultdict, deque
from collections.abc import Callable, Hashable
from contextlib import suppress
from functools import partial
from typing import Any, TypeVar, cast

from yahtzee_solver.engine import compiled
from yahtzee_solver.engine.run.executor import check_threads, usable_cores
from yahtzee_solver.engine.run.forecast import (
    Cost,
    check_fits,
    check_time,
    seconds_a_lane,
)
from yahtzee_solver.engine.space.states import estimate_states
from yahtzee_solver.errors import Message, Remedy, TooLargeError
from yahtzee_solver.files import note_input
from yahtzee_solver.reporting import SILENT, Reporter
from yahtzee_solver.rules.game import Rules
from yahtzee_solver.rules.state import State
from yahtzee_solver.tables import limits, targets
from yahtzee_solver.tables.budget import Budget
from yahtzee_solver.tables.cache import open_cached
from yahtzee_solver.tables.format import VALUES
from yahtzee_solver.tables.problem import TableProblem, mean_problem
from yahtzee_solver.tables.reader import TableFile
from yahtzee_solver.tables.table import MOST_IN_MEMORY, Table
from yahtzee_solver.tables.targets import USUAL_REACH, Targets, target_problem
from yahtzee_solver.text import show_duration

T = TypeVar("T")

MOST_DUEL_STATES = 4_000_000
MOST_DUEL_LANES = 1 << 28
_KEPT = 8
"""How many solves of each kind stay in memory: enough for every player at a table."""


class TableStore:
    """All the tables of one game. It may be shared between threads."""

    budget = Budget()

    def __init__(
        self, rules: Rules, threads: int | None = None, reporter: Reporter = SILENT
    ) -> None:
        self.rules = rules
        self.threads = check_threads(threads)
        self.reporter = reporter
        self._lock = threading.RLock()
        self._given: dict[str, Table] = {}
        self._cached: dict[str, Table] = {}
        self._recent: defaultdict[str, deque[Any]] = defaultdict(partial(deque, maxlen=_KEPT))
        self._made: dict[Hashable, Any] = {}

    def __reduce__(self) -> tuple[object, ...]:
        settings = self.rules, self.threads, self.reporter
        return TableStore, settings, {"_given": self._given, "budget": self.budget}

    def solve_afresh(self) -> None:
        """Solve the whole game in memory, however long that takes, and use that table."""
        self.use(self.solve(mean_problem(State.start(self.rules))))

    def use(self, table: Table | str | os.PathLike[str]) -> None:
        """Take a table of the whole game, or its file, in place of the cache's."""
        kind = VALUES.kind
        if not isinstance(table, Table):
            note_input(table)
            kind = targets.KIND if TableFile(table).header.kind == targets.KIND else kind
            table = Table.open(table, self.rules, kind)
        self._given[kind] = table

    @property
    def whole_tables(self) -> tuple[Table, ...]:
        """Those of the whole game that it has opened or been given so far."""
        return *self._given.values(), *self._cached.values()

    def within(self, budget: Budget) -> TableStore:
        """A view of the same tables with another budget."""
        view = TableStore(self.rules)
        vars(view).update(vars(self), budget=budget)
        return view

    def once(self, key: Hashable, make: Callable[[], T]) -> T:
        """What `make` gave when this key was first asked for."""
        if key not in self._made:
            with self._lock:
                if key not in self._made:
                    self._made[key] = make()
        made: T = self._made[key]
        return made

    def recent(self, kind: str, suits: Callable[[T], bool], solve: Callable[[], T]) -> T:
        """One of the last few solves of a kind that `suits`, or else a new one."""
        with self._lock:
            for solved in self._recent[kind]:
                if suits(solved):
                    return cast(T, solved)
            return self._remember(kind, solve())

    def for_rules(self, rules: Rules) -> TableStore:
        """The store of another game, which lives as long as this one does."""
        if rules == self.rules:
            return self
        other = self.once(rules, partial(TableStore, rules, self.threads, self.reporter))
        return other.within(self.budget)

    @property
    def is_estimated(self) -> bool:
        """Whether the game is beyond a table of means and has none."""
        return self.once(
            "is estimated", lambda: not self._stored_means() and limits.is_beyond_table(self.rules)
        )

    def is_exact(self, state: State) -> bool:
        """Whether advice for the best mean from a state is exact, whatever was asked before."""
        return not self.is_estimated or limits.is_quick_to_solve(state)

    def means(self, state: State | None = None) -> Table:
        """A table of means that covers a state, by default a new game."""
        table = self._stored_means()
        if table is None:
            root = state or State.start(self.rules)
            remedy = Remedy("solve", self.rules)
            table = self._find(root, VALUES.kind, _mean_problem, self.budget.means, remedy)
        if state and table.space.lacks(state):
            return self._beyond(state, VALUES.kind, _mean_problem, self.budget.means)
        return table

    def means_in_memory(self, state: State) -> Table:
        """The same for a forward pass, which reads all of it. Raises if that is too much."""
        limits.check_can_follow(state)
        if estimate_states(State.start(self.rules)) <= MOST_IN_MEMORY:
            return self.means(state)
        return self.solve(mean_problem(state))

    def exact_means_in_memory(self, state: State) -> Table | None:
        """A table of means that covers a state and fits in memory, if the game has one."""
        if limits.can_follow(state):
            return self.means_in_memory(state)
        table = None if self.is_estimated else self.means(state)
        return table if table and table.fits_memory else None

    def _stored_means(self) -> Table | None:
        if given := self._given.get(VALUES.kind):
            return given
        remedy = Remedy("solve", self.rules)
        return self._open(VALUES.kind, _mean_problem, self.budget.means, remedy)

    def stored_targets(self, reach: float) -> Targets | None:
        """A target table of the whole game that reaches so far, if there is one without solving."""
        table = self._given.get(targets.KIND)
        if table is None or Targets(table).reach < reach:
            remedy = self._targets_remedy(reach)
            limit = self.budget.chances
            table = self._open(targets.KIND, partial(self._rebuilt_targets, reach), limit, remedy)
        if table is None or Targets(table).reach < reach:
            return None
        return self.once(table, partial(Targets, table))

    def _rebuilt_targets(self, reach: float, start: State) -> TableProblem:
        """What replaces a damaged table. If that was opened, its readers count on its reach."""
        damaged = self._cached.get(targets.KIND)
        return target_problem(start, Targets(damaged).reach if damaged else max(reach, USUAL_REACH))

    def targets(self, state: State, reach: int) -> Targets:
        """A target table that covers a state and reaches so far."""

        def suits(table: Table) -> bool:
            return Targets(table).reach >= reach

        how = state, targets.KIND, lambda root: target_problem(root, reach), self.budget.chances
        with self._lock:
            found = self.stored_targets(reach)
            if not found:
                table = self._find(*how, self._targets_remedy(reach), suits)
                found = self.stored_targets(reach) or Targets(table)
            if found.table.space.lacks(state):
                return Targets(self._beyond(*how, suits))
            return found

    def _targets_remedy(self, reach: float) -> Remedy:
        return Remedy("solve", self.rules, {"targets": reach if reach > USUAL_REACH else None})

    def whole(self, problem: TableProblem) -> Table:
        """The table of any other problem of the whole game."""
        how = problem.content.kind, lambda start: problem, self.budget.chances, None
        with self._lock:
            return self._open(*how) or self._find(problem.root, *how)

    def duel(
        self, ours: State, theirs: State, target: int, share: float, suits: Callable[[Any], bool]
    ) -> compiled.Duel:
        """A solved `Duel`: one from an earlier turn that `suits`, or else a new one."""
        solve = partial(self._new_duel, ours, theirs, target, share, suits)
        return self.recent("duel", lambda duel: duel.share == share and suits(duel), solve)

    def _new_duel(
        self, ours: State, theirs: State, target: int, share: float, suits: Callable[[Any], bool]
    ) -> compiled.Duel:
        """One that the cache has kept, or else one that is solved now."""
        from yahtzee_solver.tables import kept

        if (states := estimate_states(ours)) > MOST_DUEL_STATES:
            raise TooLargeError(
                f"Too much of {self.rules.label} is left for an exact chance: {states:.3g} "
                f"states, and the limit is {MOST_DUEL_STATES:,}. {_LATER}"
            )
        duel = compiled.Duel(ours, theirs, target, share)
        is_long = duel.lanes * seconds_a_lane(ours) > self.budget.unkept
        for earlier in filter(suits, kept.duels(ours, theirs, share) if is_long else ()):
            return earlier
        self._check_duel(duel, ours, max(self.rules.sign * target, USUAL_REACH))
        with self.reporter.task(f"Solving chances in {self.rules.label}") as progress:
            duel.solve_all(self.threads, progress)
        if is_long:
            kept.keep_duel(duel, self.reporter)
        return duel

    def _remember(self, kind: str, solved: T) -> T:
        self._recent[kind].appendleft(solved)
        return solved

    def _check_duel(self, duel: compiled.Duel, ours: State, reach: int) -> None:
        seconds = duel.lanes * seconds_a_lane(ours) / usable_cores(self.threads)
        remedy: str = ""
        if duel.share == 1 and self._forecast(lambda start: target_problem(start, reach)):
            remedy = Message(" For immediate answers, run: ", self._targets_remedy(reach))
        if seconds > self.budget.chances or duel.lanes > MOST_DUEL_LANES:
            size = f"{duel.lanes:,} steps, about {show_duration(seconds)}"
            cause = f"This chance takes {size}, which is too much unasked."
            raise TooLargeError(cause, remedy or f" {_LATER}")
        if seconds > self.budget.brief:
            self.reporter.note(
                Message(f"Solving this chance: about {show_duration(seconds)}.", remedy)
            )

    def _open(
        self,
        kind: str,
        problem_of: Callable[[State], TableProblem],
        limit: float,
        remedy: Remedy | None,
    ) -> Table | None:
        """The cache's table of a kind. If it proves damaged, it is solved again."""
        if kind not in self._cached:
            with self._lock:
                rebuild = partial(self._fill_cache, problem_of, limit, remedy)
                table = self._cached.get(kind) or open_cached(
                    self.rules, rebuild, self.reporter, kind
                )
                if table is None:
                    return None
                self._cached[kind] = table
        return self._cached[kind]

    def _find(
        self,
        state: State,
        kind: str,
        problem_of: Callable[[State], TableProblem],
        limit: float,
        remedy: Remedy | None,
        suits: Callable[[Table], bool] = bool,
    ) -> Table:
        """Steps 2 to 4 of the order above."""
        with self._lock:
            for table in (self._cached.get(kind), *self._recent[kind]):
                if table and suits(table) and table.space.contains(state):
                    return table
            if state.filled and self._prefers_rest(rest := problem_of(state), problem_of, limit):
                return self._remember(kind, self._rest(rest, limit, suits))
            self._cached[kind] = self._fill_cache(problem_of, limit, remedy)
            return self._cached[kind]

    def _beyond(
        self,
        state: State,
        kind: str,
        problem_of: Callable[[State], TableProblem],
        limit: float,
        suits: Callable[[Table], bool] = bool,
    ) -> Table:
        """Steps 2 and 4, for a state that the whole game's table lacks."""
        return self.recent(
            kind,
            lambda table: suits(table) and table.space.contains(state),
            lambda: self._rest(problem_of(state), limit, suits),
        )

    def _rest(self, rest: TableProblem, limit: float, suits: Callable[[Table], bool]) -> Table:
        """A table of the rest of the game. Chances that take long are kept for later runs."""
        from yahtzee_solver.tables import kept

        kind = rest.content.kind
        is_long = kind == targets.KIND and rest.cost.seconds > self.budget.unkept
        for earlier in filter(suits, kept.tables(kind, rest.root) if is_long else ()):
            return earlier
        self._check_budget(rest, limit, None)
        table = self.solve(rest)
        if is_long:
            kept.keep_table(rest.content, table, self.reporter)
        return table

    def _prefers_rest(
        self, rest: TableProblem, problem_of: Callable[[State], TableProblem], limit: float
    ) -> bool:
        whole = self._forecast(problem_of)
        seconds = rest.forecast(self.threads).seconds
        if whole is None or whole.seconds > limit or self.is_estimated:
            return whole is None or seconds <= limit
        is_large = whole.seconds > self.budget.brief or whole.disk > self.budget.small_table
        return is_large and seconds <= self.budget.brief

    def _forecast(self, problem_of: Callable[[State], TableProblem]) -> Cost | None:
        """The cost of the whole game's table, or None if that is past the limits of any table."""
        with suppress(TooLargeError):
            return problem_of(State.start(self.rules)).forecast(self.threads)
        return None

    def _fill_cache(
        self, problem_of: Callable[[State], TableProblem], limit: float, remedy: Remedy | None
    ) -> Table:
        problem = problem_of(State.start(self.rules))
        self._check_budget(problem, limit, remedy)
        return self.solve(problem, into_cache=True)

    def solve(self, problem: TableProblem, *, into_cache: bool = False) -> Table:
        """A problem's table, solved now whatever that takes."""
        from yahtzee_solver.tables import build  # advice from a stored table need not import this

        solve = build.fill_cache if into_cache else build.solve_in_memory
        return solve(problem, self.threads, self.reporter)

    def _check_budget(self, problem: TableProblem, limit: float, remedy: Remedy | None) -> None:
        if (cost := problem.forecast(self.threads)).seconds > limit:
            check_fits(problem.root, cost.memory)
            check_time(problem.root, cost)
            raise TooLargeError(
                f"There is no table for {problem.title} yet, and solving it takes ",
                f"{cost.describe()}. ",
                Message("To do so, run: ", remedy) if remedy else _LATER,
            )


_LATER = "Ask about a smaller game, or a position with fewer open boxes."


def _mean_problem(root: State) -> TableProblem:
    """The whole game is solved with the kernel that compiles soonest, for a quick first advice."""
    return mean_problem(root, unroll=None if root.filled else False)
