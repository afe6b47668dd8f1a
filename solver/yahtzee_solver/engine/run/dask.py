"""A `Map` on the workers of a Dask scheduler. Nothing else in the package uses the network.

A task carries all that it needs, so the scheduler gives a lost worker's tasks to another.
"""

import logging
import threading
import time
import warnings
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager, suppress
from importlib.metadata import version
from typing import Any

from yahtzee_solver.errors import YahtzeeError, install_hint, quote
from yahtzee_solver.text import printable

CONNECT_SECONDS = 3.0
"""How long the scheduler may take to answer."""
WORKERLESS_SECONDS = 10.0
"""How long a scheduler may be without workers."""
_POLL_SECONDS = 0.5
_QUEUED_A_CORE = 3


class Cluster:
    """A connection to a scheduler. Every failure is a `YahtzeeError`."""

    def __init__(self, client: Any, address: str) -> None:
        self._client = client
        self._name = f"scheduler at {quote(address)}"
        self._release = version("yahtzee-solver")

    def cores(self) -> int:
        """The threads of all workers. Waits a little if there are none."""
        deadline = time.monotonic() + WORKERLESS_SECONDS
        with self._talking():
            while not (cores := sum(self._client.nthreads().values())):
                if time.monotonic() > deadline:
                    remedy = "Start some with `dask worker ADDRESS`, and run this again."
                    raise YahtzeeError(f"The {self._name} has no workers. {remedy}")
                time.sleep(_POLL_SECONDS)
        return int(cores)

    def run(self, work: Callable[[Any], Any], tasks: Iterable[Any], /) -> Iterator[Any]:
        """Yield each task's result in order. Tasks are drawn only as workers are ready for them."""
        most = _QUEUED_A_CORE * self.cores()
        pending: deque[Any] = deque()
        for task in tasks:
            with self._talking():
                pending.append(self._client.submit(_Call(self._release, work, task), pure=False))
            if len(pending) >= most:
                yield self._result(pending.popleft())
        while pending:
            yield self._result(pending.popleft())

    def _result(self, future: Any) -> Any:
        while True:
            with self._talking(), suppress(TimeoutError):
                return future.result(timeout=_POLL_SECONDS)
            self.cores()

    @contextmanager
    def _talking(self) -> Iterator[None]:
        try:
            with warnings.catch_warnings():
                warnings.filterwarnings("ignore", "Sending large graph")
                yield
        except YahtzeeError:
            raise
        except Exception as error:  # a worker can raise anything
            if isinstance(error, OSError | CancelledError) or self._client.status != "running":
                problem, remedy = "stopped answering", "Start it again"
            else:
                problem = f"could not run a task ({printable(repr(error)[:200])})"
                remedy = (
                    f"Give it and every worker yahtzee-solver {self._release} and enough memory"
                )
            raise YahtzeeError(f"The {self._name} {problem}. {remedy}, then rerun this.") from None


class _Call:
    """A task wrapped in one object, so that Dask does not search its tuples for tasks."""

    __name__ = "yahtzee"

    def __init__(self, release: str, work: Callable[[Any], Any], task: Any) -> None:
        self.release, self.work, self.task = release, work, task

    def __call__(self) -> Any:
        if (installed := version("yahtzee-solver")) != self.release:
            releases = f"yahtzee-solver {installed}, and this machine {self.release}"
            raise YahtzeeError(f"A worker has {releases}. Install the same release on all.")
        return self.work(self.task)


@contextmanager
def connect(address: str) -> Iterator[Cluster]:
    """Connect to a running scheduler. Leaving the block drops the tasks not yet begun."""
    try:
        from distributed import Client
    except ImportError:
        remedy = install_hint("distributed", "cluster")
        raise YahtzeeError(f"A scheduler needs Dask. {remedy}") from None
    with _quiet("distributed"), _quiet("distributed.client"):
        if (client := _reach(Client, address.strip())) is None:
            raise YahtzeeError(
                f"No Dask scheduler answers at {quote(address)}. Start one with `dask scheduler`, "
                "and give the address that it prints, such as tcp://HOST:8786."
            )
        try:
            yield Cluster(client, address)
        finally:
            with suppress(Exception):
                client.close(timeout=CONNECT_SECONDS)


@contextmanager
def _quiet(name: str) -> Iterator[None]:
    """Silence a log, in which Dask repeats at length what is raised here as one message."""
    log = logging.getLogger(name)
    level = log.level
    log.setLevel(logging.CRITICAL + 1)
    try:
        yield
    finally:
        log.setLevel(level)


def _reach(new_client: Callable[..., Any], address: str) -> Any:
    """A client, or None. Dask's own timeout misses a port that accepts and then stays silent."""
    clients = []

    def attempt() -> None:
        with suppress(Exception):
            clients.append(new_client(address, timeout=CONNECT_SECONDS, set_as_default=False))

    if address:  # without one, Dask would choose a scheduler itself
        thread = threading.Thread(target=attempt, daemon=True)
        thread.start()
        thread.join(2 * CONNECT_SECONDS)
    return clients[0] if clients else None
