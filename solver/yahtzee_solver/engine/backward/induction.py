"""Backward induction: the one loop over levels, from the end of the game to its start.

A level depends only on the level solved before it, and its parts do not depend on each other. So a
level is cut into tasks, which any thread or machine may solve, with the same result to the last
bit. A `Recurrence` says what is solved, and an `Executor` says where.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterator
from functools import lru_cache
from itertools import accumulate, pairwise
from typing import NamedTuple

import numpy as np

from yahtzee_solver.arrays import Floats, Ints
from yahtzee_solver.engine.run.executor import Executor
from yahtzee_solver.engine.space.states import StateSpace
from yahtzee_solver.reporting import Progress

_TASKS_A_CORE = 3
_SMALLEST_SHARE = 32
"""Tasks are no smaller than the largest, divided by this. Each takes the interpreter lock for a
moment, so many small ones would make many threads slower than a few."""
_LARGEST_REMOTE_TASK = 1 << 17
"""In values: some megabytes to send, and for painted dice some seconds of work."""


class Task(NamedTuple):
    """A part of a level."""

    level: int
    items: Ints
    """What to solve, in the recurrence's own terms, such as some cards."""
    writes: range
    """Where their values go in the level."""
    is_remote: bool = False
    """Whether the task gets only the ranges that it reads, packed end to end."""


class Piece(NamedTuple):
    """A level that is being filled in order, and the part of it that has just been solved."""

    level: int
    values: Floats
    solved: range


class Recurrence(ABC):
    """Equations for the values of each level, which is a flat array, given the level before.

    Level 0 is the end of the game.
    """

    space: StateSpace
    """The states of the player whose values these are."""
    sizes: list[int]
    """[level]: its number of values."""
    unroll: bool | None = None
    """Set for long solves, which repay the time to compile an unrolled turn. See `new_turn`."""

    def __init__(self, *arguments: Hashable) -> None:
        """A subclass passes on its own arguments, from which a remote worker builds its copy."""
        self._arguments = arguments

    def __reduce__(self) -> tuple[object, tuple[object, ...]]:
        return _workers_copy, (type(self), *self._arguments)

    @abstractmethod
    def terminal_values(self) -> Floats:
        """Level 0."""

    @abstractmethod
    def split(self, level: int, executor: Executor) -> list[Task]:
        """A level's tasks, in the order of their values. See `even_tasks`."""

    @abstractmethod
    def reads(self, task: Task) -> tuple[Ints, Ints]:
        """The starts and the sizes of the ranges that a task reads in the level before."""

    @abstractmethod
    def solve(self, task: Task, later: Floats, out: Floats) -> None:
        """Fill `out` with a task's values, given the level before. Threads call this at once."""

    def table_rows(self, piece: Piece) -> Iterator[Floats]:
        """What a piece adds to a table, which has a row for each state in order."""
        yield piece.values[piece.solved.start : piece.solved.stop]


def solve_levels(
    recurrence: Recurrence,
    executor: Executor,
    progress: Progress,
    start: int = 0,
    read_back: Callable[[int, Floats], None] | None = None,
) -> Iterator[Piece]:
    """Solve a recurrence and yield it in pieces, holding two levels at a time.

    To resume, give the number of values that are solved, counting through all levels, as `start`.
    `read_back(first, out)` then fills `out` with those values from number `first` on.
    """
    firsts = list(accumulate(recurrence.sizes, initial=0))
    later: Floats = np.zeros(0)
    finished: list[Piece] = []
    for level, size in enumerate(recurrence.sizes):
        if sum(recurrence.sizes[: level + 2]) <= start:
            continue  # the next level is solved too, so nothing reads this one
        values = np.empty(size) if level else recurrence.terminal_values()
        known = min(max(start - firsts[level], 0), size)
        if read_back and known:
            read_back(firsts[level], values[:known])
        for stop in _fill(recurrence, executor, level, known, later, values) if level else [size]:
            # A level's last piece waits until the next level has begun, so that cores need not
            # stand idle while the caller stores it.
            yield from finished
            finished = [Piece(level, values, range(known, stop))]
            known = stop
            if stop < size:
                yield finished.pop()
            progress(max(start, firsts[level] + stop), firsts[-1])
        later = values
    yield from finished


def even_tasks(
    level: int, items: Ints, sizes: Ints, work: Ints, most_work: int, executor: Executor
) -> list[Task]:
    """Cut a level's items, which have `sizes` values each, into tasks of about equal `work`.

    There are enough to keep every core busy, each small enough to stop promptly or to send.
    """
    starts = np.append(0, np.cumsum(sizes))
    done = np.append(0, np.cumsum(work))
    fewest = starts[-1] // _LARGEST_REMOTE_TASK if executor.is_remote else done[-1] // most_work
    count = max(fewest, executor.cores * _TASKS_A_CORE)
    if not executor.is_remote:
        count = min(count, done[-1] * _SMALLEST_SHARE // most_work + 1)
    cuts = np.searchsorted(done, np.linspace(0, done[-1], count, endpoint=False)).tolist()
    return [
        Task(level, items[a:b], range(starts[a], starts[b]), executor.is_remote)
        for a, b in pairwise([*cuts, len(items)])
        if a < b
    ]


def packed_starts(sizes: Ints) -> Ints:
    """Where ranges of these sizes begin when they are packed end to end."""
    starts: Ints = np.cumsum(sizes).reshape(sizes.shape) - sizes
    return starts


def _fill(
    recurrence: Recurrence, executor: Executor, level: int, known: int, later: Floats, out: Floats
) -> Iterator[int]:
    """Fill in a level after its first `known` values, and yield the end of each task."""
    tasks = [task for task in recurrence.split(level, executor) if task.writes.stop > known]

    def solve_here(task: Task) -> int:
        recurrence.solve(task, later, out[task.writes.start : task.writes.stop])
        return task.writes.stop

    if not executor.is_remote:
        yield from executor.run(solve_here, tasks)
        return
    messages = ((recurrence, task, _pack(later, *recurrence.reads(task))) for task in tasks)
    for task, solved in zip(tasks, executor.run(_solve_on_worker, messages), strict=True):
        out[task.writes.start : task.writes.stop] = solved
        yield task.writes.stop


def _pack(values: Floats, starts: Ints, sizes: Ints) -> Floats:
    shifts = (starts - packed_starts(sizes)).ravel()
    packed: Floats = values[np.arange(sizes.sum()) + np.repeat(shifts, sizes.ravel())]
    return packed


def _solve_on_worker(message: tuple[Recurrence, Task, Floats]) -> Floats:
    recurrence, task, later = message
    # Kernels are compiled for writable, aligned arrays, and those from the network may be neither.
    items = task.items.copy()
    later = np.require(later, requirements=["W", "A"])
    out = np.empty(len(task.writes))
    recurrence.solve(task._replace(items=items), later, out)
    return out


@lru_cache(maxsize=1)
def _workers_copy(kind: type[Recurrence], *arguments: Hashable) -> Recurrence:
    """The recurrence that a worker process keeps from one task to the next."""
    recurrence = kind(*arguments)
    recurrence.unroll = True
    return recurrence
