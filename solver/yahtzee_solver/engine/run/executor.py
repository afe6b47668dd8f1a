"""Who does a job's tasks: this machine's threads, or the workers of a cluster."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from yahtzee_solver.engine.run.threads import Map, thread_count, thread_map


class Crew(NamedTuple):
    run: Map
    cores: int
    is_remote: bool
    """Whether tasks run in other processes, so that they must carry all that they need."""


def usable_cores(threads: int | None) -> int:
    """How many of some threads can run at once on this machine."""
    return min(thread_count(threads), thread_count(None))


@contextmanager
def hire(threads: int | None, scheduler: str | None = None) -> Iterator[Crew]:
    """Threads for one job or, given its address, the workers of a Dask scheduler."""
    if scheduler is None:
        with thread_map(threads) as run:
            yield Crew(run, usable_cores(threads), is_remote=False)
        return
    from yahtzee_solver.engine.run.dask import connect

    with connect(scheduler) as cluster:
        yield Crew(cluster.run, cluster.cores(), is_remote=True)
