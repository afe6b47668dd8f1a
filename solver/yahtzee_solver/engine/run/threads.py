"""Threads for kernels.

Kernels release the interpreter lock and run on a pool that lives for one job. Unlike Numba's own
threading, that is safe beside other threads and across a fork, and short tasks keep Ctrl-C prompt.
"""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Any, Protocol

from yahtzee_solver.errors import YahtzeeError, quote

MOST_THREADS = 1024


class Map(Protocol):
    """Runs a function on each task, and yields the results in order."""

    def __call__(self, work: Callable[[Any], Any], tasks: Iterable[Any], /) -> Iterator[Any]: ...


def thread_count(threads: int | None) -> int:
    """`threads`, checked, or by default the cores that this process may use."""
    if threads is None:
        if hasattr(os, "sched_getaffinity"):
            return len(os.sched_getaffinity(0))
        return os.cpu_count() or 1
    if not isinstance(threads, int) or not 1 <= threads <= MOST_THREADS:
        raise YahtzeeError(f"Cannot use {quote(threads)} threads. Choose 1 to {MOST_THREADS}.")
    return threads


@contextmanager
def thread_map(threads: int | None) -> Iterator[Map]:
    """A `Map` that runs on a pool of threads. Leaving the block drops the tasks not yet begun."""
    if (count := thread_count(threads)) == 1:
        yield map
        return
    from concurrent.futures import ThreadPoolExecutor

    pool = ThreadPoolExecutor(count)
    try:
        yield pool.map
    finally:
        pool.shutdown(cancel_futures=True)
