"""Where chances come from: the stored target table, or a solve of what one position can reach."""

from __future__ import annotations

import math
from collections import deque
from functools import partial
from typing import TYPE_CHECKING

from yahtzee_solver.advice.endings import Endings
from yahtzee_solver.arrays import Floats
from yahtzee_solver.engine.deferred import compiled
from yahtzee_solver.engine.run.forecast import seconds_a_lane
from yahtzee_solver.engine.run.threads import usable_cores
from yahtzee_solver.engine.space.states import estimate_states
from yahtzee_solver.errors import Remedy, TooLargeError
from yahtzee_solver.position import Position
from yahtzee_solver.reporting import Reporter
from yahtzee_solver.rules.game import Rules
from yahtzee_solver.tables import targets
from yahtzee_solver.tables.cache import open_cached
from yahtzee_solver.tables.table import Table
from yahtzee_solver.tables.targets import USUAL_REACH, Targets
from yahtzee_solver.text import show_duration

if TYPE_CHECKING:
    from yahtzee_solver.engine.backward.win_probability import Duel

LONGEST_UNASKED = 60.0
"""No solve for a chance that is forecast to take more seconds starts unless it is asked for."""
MOST_RACE_STATES = 4_000_000
MOST_RACE_LANES = 1 << 28
_BRIEF = 4.0
"""A solve forecast to take more seconds than this says so first."""
_KEPT = 8
"""How many solves of each kind stay in memory: enough for every player at a table."""
_REACH_OVER_MEAN = 1.75


def reach_for(mean: float) -> int:
    """The reach of a table that covers nearly all the results of a game with this mean."""
    return USUAL_REACH * max(1, math.ceil(_REACH_OVER_MEAN * mean / USUAL_REACH))


class Chances:
    """One game's target table and races. What is solved is kept for the turns that follow."""

    def __init__(
        self, rules: Rules, given: Table | None, threads: int | None, reporter: Reporter
    ) -> None:
        """`given` is a target table to use in place of the cache."""
        self._rules, self._threads, self._reporter = rules, threads, reporter
        self._given = Targets(given) if given else None
        self._cached: Targets | None = None
        self._remainders: deque[Targets] = deque(maxlen=_KEPT)
        self._races: deque[Duel] = deque(maxlen=_KEPT)

    def stored(self, reach: int) -> Targets | None:
        """A table of the whole game that reaches so far, if there is one without solving."""
        if self._given and self._given.reach >= reach:
            return self._given
        if self._cached is None:
            rebuild = partial(self._fill_cache, max(reach, USUAL_REACH))
            table = open_cached(self._rules, lambda: rebuild().table, self._reporter, targets.KIND)
            self._cached = Targets(table) if table else None
        return self._cached if self._cached and self._cached.reach >= reach else None

    def whole(self, reach: int) -> Targets:
        """The whole game's table, solved into the cache if need be, however long that takes."""
        self._cached = self.stored(reach) or self._fill_cache(reach, asked=True)
        return self._cached

    def table_for(self, position: Position, reach: int) -> Targets:
        """A table that covers a position: the whole game's, or late in a game the remainder's."""
        for found in (self.stored(reach), *self._remainders):
            if found and found.reach >= reach and found.table.space.contains(position):
                return found
        rest = self._seconds(position, reach)
        if not position.filled or (rest > _BRIEF and self._can_fill_cache(reach)):
            self._cached = self._fill_cache(reach)
            return self._cached
        self._check_brief(rest, reach)
        from yahtzee_solver.tables.build import solve_in_memory

        found = Targets(
            solve_in_memory(targets.target_problem(position, reach), self._threads, self._reporter)
        )
        self._remainders.appendleft(found)
        return found

    def race(
        self, ours: Position, theirs: Position, need: int, share: float, after: Endings
    ) -> Floats:
        """Our exact chances after each ending of our turn. See `Duel`."""
        question = after.filled, after.counters, theirs, need - after.gain
        for race in self._races:
            if race.share == share and (found := race.chances(*question)) is not None:
                return found
        race = self._solve_race(ours, theirs, need, share)
        self._races.appendleft(race)
        found = race.chances(*question)
        assert found is not None
        return found

    def _solve_race(self, ours: Position, theirs: Position, need: int, share: float) -> Duel:
        label = self._rules.label
        if (states := estimate_states(ours)) > MOST_RACE_STATES:
            raise TooLargeError(
                f"Too much of {label} is left for an exact chance: {states:.3g} states, and the "
                f"limit is {MOST_RACE_STATES:,}. Ask about a position with fewer open boxes."
            )
        race = compiled.Duel(ours, theirs, need, share)
        seconds = race.lanes * seconds_a_lane(ours) / usable_cores(self._threads)
        remedy = ""
        if share == 1 and self._fits(reach := max(self._rules.sign * need, USUAL_REACH)):
            remedy = f" For immediate answers, run: {self._command(reach)}"
        if seconds > LONGEST_UNASKED or race.lanes > MOST_RACE_LANES:
            raise TooLargeError(
                f"This chance takes {race.lanes:,} steps, about {show_duration(seconds)}, which "
                f"is too much to start unasked.{remedy or ' Ask again with fewer open boxes.'}"
            )
        if seconds > _BRIEF:
            self._reporter.note(f"Solving this chance: about {show_duration(seconds)}.{remedy}")
        with self._reporter.task(f"Solving chances in {label}") as progress:
            race.solve_all(self._threads, progress)
        return race

    def _fill_cache(self, reach: int, *, asked: bool = False) -> Targets:
        start = Position.start(self._rules)
        if not asked:
            self._check_brief(self._seconds(start, reach), reach)
        from yahtzee_solver.tables.build import fill_cache

        return Targets(
            fill_cache(targets.target_problem(start, reach), self._threads, self._reporter)
        )

    def _seconds(self, root: Position, reach: int) -> float:
        return targets.target_problem(root, reach).forecast(self._threads).seconds

    def _fits(self, reach: int) -> bool:
        try:
            targets.stored_targets(Position.start(self._rules), reach)
        except TooLargeError:
            return False
        return True

    def _can_fill_cache(self, reach: int) -> bool:
        start = Position.start(self._rules)
        return self._fits(reach) and self._seconds(start, reach) <= LONGEST_UNASKED

    def _check_brief(self, seconds: float, reach: int) -> None:
        if seconds > LONGEST_UNASKED:
            solve = f"To solve it, run: {self._command(reach)}"
            raise TooLargeError(
                f"This needs a target table of {self._rules.label}, which takes about "
                f"{show_duration(seconds)}. "
                + (solve if self._fits(reach) else "Ask again with fewer open boxes.")
            )

    def _command(self, reach: int) -> str:
        most = reach if reach > USUAL_REACH else None
        return str(Remedy("solve", self._rules, {"targets": most}))
