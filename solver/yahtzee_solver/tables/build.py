"""Solving a game into a table: in memory, into a file, or into the cache."""

from __future__ import annotations

import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

import numpy as np

from yahtzee_solver.engine.run.executor import Crew, hire, usable_cores
from yahtzee_solver.engine.run.forecast import Cost, check_fits, check_time, forecast
from yahtzee_solver.engine.space.states import StateSpace
from yahtzee_solver.errors import Remedy, TableError, TooLargeError
from yahtzee_solver.reporting import SILENT, Reporter
from yahtzee_solver.rules.game import Rules
from yahtzee_solver.rules.state import State
from yahtzee_solver.tables.cache import cache_path, make_cache_folder
from yahtzee_solver.tables.checkpoint import check_disk, checkpointed
from yahtzee_solver.tables.table import Table
from yahtzee_solver.tables.writer import write_table
from yahtzee_solver.text import show_duration, show_size

LONG_SOLVE = 3.0
"""A solve forecast to take more seconds than this says so first, and keeps a checkpoint."""
LARGE_TABLE = 1 << 27
"""So does one whose table has more bytes than this."""
LONGEST_UNASKED = 10.0
"""No solve forecast to take more seconds than this starts unless the user asks for it."""


class Solved(NamedTuple):
    """A table fresh from the solver."""

    table: Table
    seconds: float
    """From rules in hand to values in memory: no imports or compiling, and no writing but what a
    long solve does meanwhile."""
    resumed: int = 0
    """How many states came from a checkpoint."""


class Plan(NamedTuple):
    """What a solve will take, with its time measured on a sample of every level."""

    cost: Cost
    cores: int
    levels: list[tuple[int, float]]
    """[open boxes]: the states, and the seconds."""


def describe_cost(cost: Cost, about: str = "roughly") -> str:
    return (
        f"{cost.states:,} states, {about} {show_duration(cost.seconds)}, "
        f"{show_size(cost.memory)} of memory and {show_size(cost.disk)} of disk"
    )


def solve_in_memory(
    root: State,
    threads: int | None = None,
    reporter: Reporter = SILENT,
    unroll: bool | None = None,
) -> Table:
    """Solve all that can follow a position. For `unroll`, see `engine.turn.new_turn`."""
    cost = forecast(root, threads)
    check_fits(root, cost.memory + cost.disk)
    check_time(root, usable_cores(threads))
    if cost.seconds > LONG_SOLVE:
        size = f"{show_duration(cost.seconds)} and {show_size(cost.memory + cost.disk)} of memory"
        reporter.note(f"Solving {cost.states:,} states of {root.rules.label}: roughly {size}.")
    from yahtzee_solver.engine.backward.induction import solve

    space = StateSpace(root)
    with reporter.task(f"Solving {root.rules.label}") as progress:
        return Table(space, solve(space, threads, progress, unroll))


def plan_solve(rules: Rules, threads: int | None = None, scheduler: str | None = None) -> Plan:
    """What `solve_to_file` would take from the start. Nothing is written."""
    with _crew_for(rules, threads, scheduler) as crew:
        return _plan(StateSpace(State.start(rules)), crew)


def solve_to_file(
    rules: Rules,
    path: Path | None,
    threads: int | None = None,
    reporter: Reporter = SILENT,
    scheduler: str | None = None,
) -> Solved:
    """Solve a whole game into a file, or with no path into the cache.

    A long solve goes on from where an earlier one was stopped. `scheduler` is a Dask cluster's.
    """
    root = State.start(rules)
    cost = forecast(root, threads=1)  # so that any threads or cluster resume the same checkpoint
    with _crew_for(rules, threads, scheduler) as crew:
        if path is None:
            make_cache_folder()
            path = cache_path(rules)
        is_long = cost.seconds > LONG_SOLVE or cost.disk > LARGE_TABLE
        solve = _solve_with_checkpoint if is_long else _solve_at_once
        seconds, resumed = solve(root, path, crew, reporter)
    return Solved(Table.open(path, rules), seconds, resumed)


@contextmanager
def _crew_for(rules: Rules, threads: int | None, scheduler: str | None) -> Iterator[Crew]:
    """The crew for a whole game, unless that is too large for it."""
    root = State.start(rules)
    check_fits(root, forecast(root).memory)
    with hire(threads, scheduler) as crew:
        check_time(root, crew.cores)
        yield crew


def _solve_at_once(root: State, path: Path, crew: Crew, reporter: Reporter) -> tuple[float, int]:
    from yahtzee_solver.engine.backward.induction import solve_in_order, warm_up

    if not crew.is_remote:
        warm_up(root.rules)
    started = time.perf_counter()
    space = StateSpace(root)
    pieces, done = [], 0
    with reporter.task(f"Solving {root.rules.label}") as progress:
        for piece in solve_in_order(space, crew):
            pieces.append(piece)
            progress(done := done + len(piece), space.count)
    seconds = time.perf_counter() - started
    write_table(path, space, pieces)
    return seconds, 0


def _solve_with_checkpoint(
    root: State, path: Path, crew: Crew, reporter: Reporter
) -> tuple[float, int]:
    started = time.perf_counter()
    space, label = StateSpace(root), root.rules.label
    seconds = time.perf_counter() - started
    check_disk(path, space)
    with checkpointed(path, space) as writer:
        from yahtzee_solver.engine.backward.induction import solve_in_order

        with reporter.task("Checking the checkpoint") as progress:
            resumed = done = writer.keep_sound_chunks(progress)
        cost = describe_cost(_plan(space, crew, resumed).cost, "about")
        if resumed:
            reporter.note(f"Resuming {label} from {resumed / space.count:.1%}: {cost}.")
        else:
            reporter.note(f"Solving {label}: {cost}. If it is stopped, the same command resumes.")
        started = time.perf_counter()
        with reporter.task(f"Solving {label}") as progress:
            for piece in solve_in_order(space, crew, resumed, writer.read_back, unroll=True):
                writer.append(piece)
                progress(done := done + len(piece), space.count)
        return seconds + time.perf_counter() - started, resumed


def _plan(space: StateSpace, crew: Crew, start: int = 0) -> Plan:
    """The plan for the states from `start` on."""
    from yahtzee_solver.engine.backward.timing import measure_levels

    sizes = np.array([len(space.states(level)) for level in range(space.levels)])
    left = np.clip(np.cumsum(sizes) - start, 0, sizes)
    seconds = measure_levels(space, crew) * left / sizes
    whole = forecast(space.root)
    cost = Cost(space.count - start, float(seconds.sum()), whole.memory, whole.disk - 8 * start)
    return Plan(cost, crew.cores, list(zip(left.tolist(), seconds.tolist(), strict=True)))


def fill_cache(rules: Rules, threads: int | None, reporter: Reporter) -> Table:
    """Solve a game that is quick to solve, and keep its table if the cache can be written."""
    root = State.start(rules)
    cost = forecast(root, threads)
    if cost.seconds > LONGEST_UNASKED:
        check_fits(root, cost.memory)
        check_time(root, usable_cores(threads))
        raise TooLargeError(
            f"{rules.label} has no table yet, and solving it takes {describe_cost(cost)}. "
            "To do so, run: ",
            Remedy("solve", rules),
        )
    reporter.note(
        f"No table for {rules.label} yet: solving it once. "
        "The first solve after an install also compiles, which takes a few seconds."
    )
    table = solve_in_memory(root, threads, reporter, unroll=False)  # so that first advice is quick
    try:
        make_cache_folder()
        table.save(cache_path(rules))
        table.path = cache_path(rules)
    except TableError as error:
        reporter.note(f"The table is not kept. {error}")
    return table
