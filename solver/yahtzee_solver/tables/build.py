"""Solving any recurrence into a table: in memory, into a file, or into the cache.

These functions check that the work fits the machine, announce it if it is long, and do it. Whether
a solve may start without the user asking for it is for their callers to decide.
"""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

import numpy as np

from yahtzee_solver.arrays import Floats
from yahtzee_solver.engine import compiled
from yahtzee_solver.engine.backward.induction import Recurrence, solve_levels
from yahtzee_solver.engine.run.executor import Executor, open_executor
from yahtzee_solver.engine.run.forecast import Cost, check_fits, check_time
from yahtzee_solver.errors import TableError
from yahtzee_solver.files import check_place, writing_to
from yahtzee_solver.reporting import SILENT, Reporter
from yahtzee_solver.rules.state import State
from yahtzee_solver.tables import bound
from yahtzee_solver.tables.cache import cache_path, make_cache_folder
from yahtzee_solver.tables.checkpoint import checkpointed
from yahtzee_solver.tables.problem import TableProblem
from yahtzee_solver.tables.table import Table
from yahtzee_solver.tables.writer import TableWriter, write_table

LONG_SOLVE = 3.0
"""A solve forecast to take more seconds than this says so first, and keeps a checkpoint."""
LARGE_TABLE = 1 << 27
"""A table of more bytes than this is written while it is solved."""


class Solved(NamedTuple):
    """A table fresh from the solver."""

    table: Table
    seconds: float
    """The time to solve. It omits imports, compiling, and any writing except to a checkpoint."""
    resumed: int = 0
    """How many states came from a checkpoint."""


class Plan(NamedTuple):
    """What a solve will take, with its time measured on a sample of every level."""

    cost: Cost
    cores: int
    levels: list[tuple[int, float]]
    """[open boxes]: the states, and the seconds."""


def solve_in_memory(
    problem: TableProblem, threads: int | None = None, reporter: Reporter = SILENT
) -> Table:
    check_fits(problem.root, problem.cost.memory + problem.cost.disk)
    with _executor_for(problem, threads) as executor:
        _announce(problem, executor, reporter)
        recurrence = problem.recurrence(problem.root)
        content = problem.content
        values = np.empty((recurrence.space.count, *content.shape), content.dtype)
        done = 0
        for rows in _solve_rows(problem, recurrence, executor, reporter):
            values[done : done + len(rows)] = rows
            done += len(rows)
    return Table(recurrence.space, values)


def solve_to_file(
    problem: TableProblem,
    path: Path | None,
    threads: int | None = None,
    reporter: Reporter = SILENT,
    scheduler: str | None = None,
) -> Solved:
    """Solve a whole game into a file, or with no path into the cache.

    A long solve goes on from where an earlier one was stopped. `scheduler` is a Dask cluster's.
    """
    rules = problem.root.rules
    kind = problem.content.kind
    place = path or cache_path(rules, kind)
    with _executor_for(problem, threads, scheduler, reporter) as executor:
        if path is None:
            make_cache_folder()
            bound.clear_abandoned()
        # This goes by the cost on one core, so that any executor finds the same checkpoint.
        is_long = problem.cost.seconds > LONG_SOLVE or problem.cost.disk > LARGE_TABLE
        solve = _solve_with_checkpoint if is_long and problem.is_resumable else _solve_at_once
        seconds, resumed = solve(problem, place, executor, reporter)
    if path is None:
        bound.unmark(place)
    return Solved(Table.open(place, rules, kind), seconds, resumed)


def fill_cache(problem: TableProblem, threads: int | None, reporter: Reporter) -> Table:
    """Solve a whole game that nobody asked for, and keep its table if the cache can take it."""
    reporter.note(
        f"No table for {problem.title} yet: solving it once. "
        "The first solve after an install also compiles, which takes a few seconds."
    )
    rules = problem.root.rules
    kind = problem.content.kind
    path = cache_path(rules, kind)
    is_large = problem.cost.disk > LARGE_TABLE
    table = None if is_large else solve_in_memory(problem, threads, reporter)
    try:
        bound.admit(problem.cost.disk, path)
        if table is None:
            with _executor_for(problem, threads) as executor:
                _solve_at_once(problem, path, executor, reporter)
            return Table.open(path, rules, kind)
        write_table(path, table.space, [table.load()], problem.content)
        table.path = path
    except TableError as error:
        reporter.note(f"The table is not kept. {error}")
    return table or solve_in_memory(problem, threads, reporter)


def plan_solve(
    problem: TableProblem, threads: int | None = None, scheduler: str | None = None
) -> Plan:
    """What `solve_to_file` would take for a resumable problem. Nothing is written."""
    with _executor_for(problem, threads, scheduler) as executor:
        return _plan(problem, _for_long_solve(problem), executor)


@contextmanager
def _executor_for(
    problem: TableProblem,
    threads: int | None,
    scheduler: str | None = None,
    reporter: Reporter = SILENT,
) -> Iterator[Executor]:
    """The executor for a problem. Raises `TooLargeError` if memory or cores are too few."""
    check_fits(problem.root, problem.cost.memory)
    with open_executor(threads, scheduler, reporter) as executor:
        check_time(problem.root, problem.cost.on(executor.cores))
        yield executor


def _announce(problem: TableProblem, executor: Executor, reporter: Reporter) -> None:
    if (cost := problem.cost.on(executor.cores)).seconds > LONG_SOLVE:
        reporter.note(f"Solving {problem.title}: {cost.describe()}.")


def _solve_rows(
    problem: TableProblem,
    recurrence: Recurrence,
    executor: Executor,
    reporter: Reporter,
    checkpoint: TableWriter | None = None,
) -> Iterator[Floats]:
    """Yield the table's rows in order, after any that a checkpoint already has."""
    resume = (checkpoint.values_written, checkpoint.read_back) if checkpoint else (0, None)
    with reporter.task(f"Solving {problem.title}") as progress:
        for piece in solve_levels(recurrence, executor, progress, *resume):
            for rows in recurrence.table_rows(piece):
                yield rows.reshape(-1, *problem.content.shape)


def _solve_at_once(
    problem: TableProblem, path: Path, executor: Executor, reporter: Reporter
) -> tuple[float, int]:
    with writing_to(path):
        check_place(path)
    _announce(problem, executor, reporter)
    if not executor.is_remote:
        warm_up(problem)
    started = time.perf_counter()
    seconds = 0.0
    recurrence = problem.recurrence(problem.root)

    def timed() -> Iterator[Floats]:
        nonlocal started, seconds
        for rows in _solve_rows(problem, recurrence, executor, reporter):
            seconds += time.perf_counter() - started
            yield rows
            started = time.perf_counter()

    parts = timed() if problem.cost.disk > LARGE_TABLE else list(timed())
    write_table(path, recurrence.space, parts, problem.content)
    return seconds, 0


def _solve_with_checkpoint(
    problem: TableProblem, path: Path, executor: Executor, reporter: Reporter
) -> tuple[float, int]:
    recurrence = _for_long_solve(problem)
    title = problem.title
    with checkpointed(path, recurrence.space, problem.content, problem.cost.disk) as writer:
        with reporter.task("Checking the checkpoint") as progress:
            resumed = writer.keep_sound_chunks(progress)
        cost = _plan(problem, recurrence, executor, resumed).cost.describe("about")
        if resumed:
            reporter.note(f"Resuming {title} from {resumed / recurrence.space.count:.1%}: {cost}.")
        else:
            reporter.note(f"Solving {title}: {cost}. If it is stopped, the same command resumes.")
        started = time.perf_counter()
        for rows in _solve_rows(problem, recurrence, executor, reporter, writer):
            writer.append(rows)
        return time.perf_counter() - started, resumed


def warm_up(problem: TableProblem) -> None:
    """Load or compile a problem's kernels by solving a last turn, so that a timing omits that."""
    rules = problem.root.rules
    last_turn = State(rules, rules.full_card - 1, State.start(rules).counters)
    with open_executor(1) as executor:
        list(_solve_rows(problem, problem.recurrence(last_turn), executor, SILENT))


def _for_long_solve(problem: TableProblem) -> Recurrence:
    recurrence = problem.recurrence(problem.root)
    recurrence.unroll = True
    return recurrence


def _plan(
    problem: TableProblem, recurrence: Recurrence, executor: Executor, start: int = 0
) -> Plan:
    """The plan for the states from `start` on."""
    space = recurrence.space
    sizes = np.array([len(space.states(level)) for level in range(space.levels)])
    left = np.clip(np.cumsum(sizes) - start, 0, sizes)
    seconds = compiled.measure_levels(recurrence, executor) * left / sizes
    disk = problem.cost.disk - start * problem.content.state_bytes
    cost = Cost(space.count - start, float(seconds.sum()), problem.cost.memory, disk)
    return Plan(cost, executor.cores, list(zip(left.tolist(), seconds.tolist(), strict=True)))
