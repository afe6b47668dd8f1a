"""Where a job's tasks run: on this machine's threads, or on the workers of a cluster.

Kernels release the interpreter lock and run on a pool that lives for one job. Unlike Numba's own
threading, that is safe beside other threads and across a fork, and short tasks keep Ctrl-C prompt.
"""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple, Protocol

from yahtzee_solver.engine.run import machine
from yahtzee_solver.errors import YahtzeeError, quote
from yahtzee_solver.reporting import SILENT, Reporter

MOST_THREADS = 1024


class Map(Protocol):
    """Runs a function on each task, and yields the results in order."""

    def __call__(self, work: Callable[[Any], Any], tasks: Iterable[Any], /) -> Iterator[Any]: ...


def check_threads(threads: int | None) -> int | None:
    """A number of threads, checked. None stands for all the cores, which are not counted yet."""
    if threads is not None and not (isinstance(threads, int) and 1 <= threads <= MOST_THREADS):
        raise YahtzeeError(f"Cannot use {quote(threads)} threads. Choose 1 to {MOST_THREADS}.")
    return threads


def thread_count(threads: int | None) -> int:
    """`threads`, checked, or by default the cores that this process may use."""
    return check_threads(threads) or machine.cores()


def usable_cores(threads: int | None) -> int:
    """How many of some threads can run at once on this machine."""
    return 1 if check_threads(threads) == 1 else min(thread_count(threads), machine.cores())


@contextmanager
def thread_map(threads: int | None) -> Iterator[Map]:
    """A `Map` that runs on a pool of threads. Leaving the block drops the tasks not yet begun."""
    if (count := usable_cores(threads)) == 1:
        yield map
        return
    from concurrent.futures import ThreadPoolExecutor

    pool = ThreadPoolExecutor(count)
    waits = True
    try:
        yield pool.map
    except KeyboardInterrupt:
        waits = False  # A thread that is compiling would take seconds to finish.
        raise
    finally:
        pool.shutdown(waits, cancel_futures=True)


class Executor(NamedTuple):
    run: Map
    cores: int
    is_remote: bool
    """Whether tasks run in other processes, so that they must carry all that they need."""


@contextmanager
def open_executor(
    threads: int | None, scheduler: str | None = None, reporter: Reporter = SILENT
) -> Iterator[Executor]:
    """Threads for one job or, given its address, the workers of a Dask scheduler."""
    if scheduler is None:
        with thread_map(threads) as run:
            yield Executor(run, usable_cores(threads), is_remote=False)
        return
    from yahtzee_solver.engine.run.dask import connect

    with connect(scheduler, reporter) as cluster:
        yield Executor(cluster.run, cluster.cores(), is_remote=True)
