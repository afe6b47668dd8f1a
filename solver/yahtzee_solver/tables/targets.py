"""The target table: for every state, the best chance of each need.

In a file, column `j` has the chance that `first_need + j` or more is still to come, or that or less
where the lowest score wins. `first_need` is 0 unless payoffs can be negative. All else here
speaks of *gains*, which are payoffs turned so that more is better.
"""

from __future__ import annotations

import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import numpy as np

from yahtzee_solver.arrays import Floats, Ints
from yahtzee_solver.engine.run.forecast import check_fits
from yahtzee_solver.engine.run.probability_forecast import gain_span, table_seconds
from yahtzee_solver.engine.run.threads import thread_count
from yahtzee_solver.engine.space.states import StateSpace, estimate_states
from yahtzee_solver.errors import RulesError, TableError, TooLargeError
from yahtzee_solver.reporting import Reporter
from yahtzee_solver.rules.game import Rules
from yahtzee_solver.rules.state import State
from yahtzee_solver.tables.cache import cache_path, make_cache_folder
from yahtzee_solver.tables.table import Table
from yahtzee_solver.text import show_duration, show_size

KIND = "targets"
USUAL_REACH = 512
"""The highest need of a table, unless more is asked for."""
MOST_CHANCES = 1 << 30
"""In one table: its states times its needs."""
_DTYPE = "<f4"
_BYTES = 4
_NOTED_SECONDS = 4.0


class Targets:
    """A target table, read by gains."""

    def __init__(self, table: Table) -> None:
        self.table = table
        self._least, self._most = _payoff_span(table.rules)

    @property
    def reach(self) -> float:
        """The highest need that the table answers, in the game's own sign."""
        last = self._least + self.table.shape[1] - 1
        return last if last < self._most else np.inf

    @property
    def needs(self) -> range:
        """The gain that each column of `rows` is for."""
        return _as_gains(self.table.rules, range(self._least, self._least + self.table.shape[1]))

    def rows(self, filled: Ints | int, counters: Ints) -> Floats:
        """[..., need]: the best chance to gain each of `needs` or more."""
        return self.table.values_at(filled, counters)[..., :: self.table.rules.sign]

    def load(self) -> Floats:
        """`rows` for all the states."""
        return np.ascontiguousarray(self.table.load()[:, :: self.table.rules.sign])


def chances_at(rows: Floats, columns: Ints) -> Floats:
    """Entries along the last axis of `Targets.rows`: 1 before the first, and 0 after the last."""
    inside = np.clip(columns, 0, rows.shape[-1] - 1)
    found = np.take_along_axis(rows, inside, axis=-1)
    return np.where(columns == inside, found, columns < 0).astype(np.float64)


def check_whole_numbers(rules: Rules) -> None:
    if not rules.outcomes.whole_numbers:
        raise RulesError(
            f"Targets and opponents need payoffs that are whole numbers, and {rules.label} has "
            "fractions. Multiply its payoffs so that they are whole."
        )


def stored_needs(root: State, reach: int) -> range:
    """The needs of a table's columns, in the game's own sign. Refuses one past the limit."""
    check_whole_numbers(root.rules)
    least, most = _payoff_span(root.rules)
    needs, states = range(least, min(reach, most) + 1), estimate_states(root)
    if states * (needs.stop - least) > MOST_CHANCES:
        raise TooLargeError(
            f"{root.rules.label} is too large for a target table: it has {states:.3g} states of "
            f"{needs.stop - least:,} needs each, and the limit is {MOST_CHANCES:,} chances. "
            "Ask for fewer needs, or about a position with fewer open boxes."
        )
    return needs


def forecast_seconds(root: State, reach: int, threads: int | None) -> float:
    return table_seconds(root, len(stored_needs(root, reach))) / thread_count(threads)


def solve_in_memory(root: State, reach: int, threads: int | None, reporter: Reporter) -> Targets:
    """The target table of all that can follow a position."""
    with _solving(root, reach, threads, reporter) as (space, needs, pieces):
        values, done = np.empty((space.count, len(needs)), dtype=_DTYPE), 0
        for piece in pieces:
            values[done : done + len(piece)] = piece
            done += len(piece)
    return Targets(Table(space, values))


def solve_to_file(
    rules: Rules, path: Path | None, reach: int, threads: int | None, reporter: Reporter
) -> tuple[Targets, float]:
    """Solve a target table afresh into a file, or the cache. Also gives the seconds of solving."""
    from yahtzee_solver.tables.writer import Content, write_table

    seconds = 0.0

    def timed(pieces: Iterator[Floats]) -> Iterator[Floats]:
        nonlocal seconds
        started = time.perf_counter()
        for piece in pieces:
            seconds += time.perf_counter() - started
            yield piece
            started = time.perf_counter()

    with _solving(State.start(rules), reach, threads, reporter) as (space, needs, pieces):
        if path is None:
            make_cache_folder()
            path = cache_path(rules, KIND)
        content = Content(KIND, _DTYPE, (("need", len(needs)),), (("first_need", needs[0]),))
        write_table(path, space, timed(pieces), content)
    return Targets(Table.open(path, rules, KIND)), seconds


def fill_cache(rules: Rules, reach: int, threads: int | None, reporter: Reporter) -> Targets:
    """Solve a game's target table, and keep it if the cache can be written."""
    stored_needs(State.start(rules), reach)
    reporter.note(f"This needs a target table of {rules.label}: solving it once, into the cache.")
    try:
        return solve_to_file(rules, None, reach, threads, reporter)[0]
    except TableError as error:
        reporter.note(f"The table is not kept. {error}")
    return solve_in_memory(State.start(rules), reach, threads, reporter)


@contextmanager
def _solving(
    root: State, reach: int, threads: int | None, reporter: Reporter
) -> Iterator[tuple[StateSpace, range, Iterator[Floats]]]:
    """The states, the needs, and the rows in pieces that are solved when read."""
    rules, needs = root.rules, stored_needs(root, reach)
    size = estimate_states(root) * len(needs) * _BYTES
    check_fits(root, size)
    if (seconds := forecast_seconds(root, reach, threads)) > _NOTED_SECONDS:
        cost = f"about {show_duration(seconds)} and {show_size(size)}"
        reporter.note(f"Solving every need up to {needs[-1]:,} in {rules.label}: {cost}.")
    from yahtzee_solver.engine.backward.win_probability import solve_targets, warm_up

    warm_up(rules)
    space = StateSpace(root)
    with reporter.task(f"Solving targets of {rules.label}") as progress:
        pieces = solve_targets(space, _as_gains(rules, needs), threads, progress)
        yield space, needs, (piece[:, :: rules.sign] for piece in pieces)


def _payoff_span(rules: Rules) -> list[int]:
    return sorted(rules.sign * gain for gain in gain_span(State.start(rules)))


def _as_gains(rules: Rules, needs: range) -> range:
    return range(-needs[-1], 1 - needs[0]) if rules.lowest_wins else needs
