"""Where a job's tasks run: on this machine's threads, or on the workers of a cluster."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from yahtzee_solver.engine.run.threads import Map, thread_map, usable_cores


class Executor(NamedTuple):
    run: Map
    cores: int
    is_remote: bool
    """Whether tasks run in other processes, so that they must carry all that they need."""


@contextmanager
def open_executor(threads: int | None, scheduler: str | None = None) -> Iterator[Executor]:
    """Threads for one job or, given its address, the workers of a Dask scheduler."""
    if scheduler is None:
        with thread_map(threads) as run:
            yield Executor(run, usable_cores(threads), is_remote=False)
        return
    from yahtzee_solver.engine.run.dask import connect

    with connect(scheduler) as cluster:
        yield Executor(cluster.run, cluster.cores(), is_remote=True)
