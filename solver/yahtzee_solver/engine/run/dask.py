"""A `Map` on the workers of a Dask scheduler. Nothing else in the package uses the network.

A task carries all that it needs, so the scheduler gives a lost worker's tasks to another.
"""

import hashlib
import logging
import threading
import time
import warnings
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError, Future, wait
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from yahtzee_solver.errors import YahtzeeError, install_hint, quote
from yahtzee_solver.reporting import Reporter
from yahtzee_solver.text import printable, show_duration

T = TypeVar("T")

CONNECT_SECONDS = 3.0
"""How long the scheduler may take to answer at first."""
WORKERLESS_SECONDS = 10.0
"""How long a scheduler may be without workers."""
SILENT_SECONDS = 30.0
"""How long the scheduler, or a worker, may show no sign of life."""
TASK_SECONDS = 3600.0
"""How long a live cluster may take over one result."""
NOTE_SECONDS = 10.0
"""After this long, a wait says what it is for."""
_POLL_SECONDS = 0.5
_QUEUED_A_CORE = 3


def _digest_sources() -> str:
    """A digest of the package's code, which is the same whatever newlines a checkout has."""
    package = Path(__file__).parents[2]
    digest = hashlib.sha256()
    for name in sorted(path.relative_to(package).as_posix() for path in package.rglob("*.py")):
        digest.update(repr((name, (package / name).read_text("utf-8"))).encode())
    return digest.hexdigest()[:16]


SOURCES = _digest_sources()
"""Taken on import, so that a worker left running through an upgrade still counts as old."""


class Cluster:
    """A connection to a scheduler. Every failure is a `YahtzeeError`, and every wait ends."""

    def __init__(self, client: Any, address: str, reporter: Reporter) -> None:
        self._client = client
        self._reporter = reporter
        self._name = f"scheduler at {quote(address)}"

    def cores(self) -> int:
        """The threads of all workers."""
        return sum(worker["nthreads"] for worker in self._workers().values())

    def run(self, work: Callable[[Any], Any], tasks: Iterable[Any], /) -> Iterator[Any]:
        """Yield each task's result in order. Tasks are drawn only as workers are ready for them."""
        most = _QUEUED_A_CORE * self.cores()
        pending: deque[Any] = deque()
        for task in tasks:
            with self._talking():
                pending.append(self._client.submit(_Call(SOURCES, work, task), pure=False))
            if len(pending) >= most:
                yield self._result(pending.popleft())
        while pending:
            yield self._result(pending.popleft())

    def _workers(self) -> dict[str, dict[str, Any]]:
        """What the scheduler knows of each worker. Waits a little if there are none."""
        client = self._client
        deadline = time.monotonic() + WORKERLESS_SECONDS
        while True:
            with self._talking():
                answer = _in_background(lambda: client.sync(client.scheduler.identity)["workers"])
                if not wait([answer], NOTE_SECONDS).done:
                    self._reporter.note(f"Waiting for the {self._name} to answer.")
                if workers := answer.result(max(0, SILENT_SECONDS - NOTE_SECONDS)):
                    return dict(workers)
            if time.monotonic() > deadline:
                remedy = "Start some with `dask worker ADDRESS`, and run this again."
                raise YahtzeeError(f"The {self._name} has no workers. {remedy}")
            time.sleep(_POLL_SECONDS)

    def _result(self, future: Any) -> Any:
        """Wait for a task, for as long as the scheduler and all its workers show signs of life."""
        result = _in_background(future.result)
        started = time.monotonic()
        is_noted = False
        heard: dict[tuple[str, float], float] = {}  # When each heartbeat was first seen here.
        while not wait([result], _POLL_SECONDS).done:
            beats = [(name, worker["last_seen"]) for name, worker in self._workers().items()]
            now = time.monotonic()
            heard = {beat: heard.get(beat, now) for beat in beats}
            for (name, _), since in heard.items():
                if now - since > SILENT_SECONDS:
                    raise YahtzeeError(
                        f"The worker at {quote(name)} has been silent for "
                        f"{show_duration(SILENT_SECONDS)}. Stop or restart it, then rerun this."
                    )
            if now - started > TASK_SECONDS:
                raise YahtzeeError(
                    f"The {self._name} has not finished a task in {show_duration(TASK_SECONDS)}. "
                    "See whether its workers are busy or short of memory, then rerun this."
                )
            if now - started > NOTE_SECONDS and not is_noted:
                self._reporter.note(f"Waiting for the workers of the {self._name}.")
                is_noted = True
        with self._talking():
            return result.result()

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
                problem = "stopped answering"
                remedy = "Start it again"
            else:
                problem = f"could not run a task ({printable(repr(error)[:200])})"
                remedy = "Give it and every worker this copy of yahtzee-solver and enough memory"
            raise YahtzeeError(f"The {self._name} {problem}. {remedy}, then rerun this.") from None


class _Call:
    """A task wrapped in one object, so that Dask does not search its tuples for tasks."""

    __name__ = "yahtzee"

    def __init__(self, sources: str, work: Callable[[Any], Any], task: Any) -> None:
        self.sources = sources
        self.work = work
        self.task = task

    def __call__(self) -> Any:
        if self.sources != SOURCES:
            raise YahtzeeError(
                f"A worker's yahtzee-solver has other sources (digest {SOURCES}) than this "
                f"machine's ({self.sources}). Install the same on all, and restart the workers."
            )
        return self.work(self.task)


@contextmanager
def connect(address: str, reporter: Reporter) -> Iterator[Cluster]:
    """Connect to a running scheduler. Leaving the block drops the tasks not yet begun."""
    try:
        from distributed import Client
    except ImportError:
        remedy = install_hint("distributed", "cluster")
        raise YahtzeeError(f"A scheduler needs Dask. {remedy}") from None
    with _quiet("distributed"), _quiet("distributed.client"):
        client = _reach(Client, address)
        try:
            yield Cluster(client, address, reporter)
        finally:
            wait([_in_background(partial(client.close, timeout=CONNECT_SECONDS))], CONNECT_SECONDS)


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


def _reach(kind: Any, address: str) -> Any:
    """A client. Dask's own timeout misses a port that accepts and then stays silent."""

    def start() -> Any:
        client = kind.__new__(kind)
        try:
            client.__init__(address.strip(), timeout=CONNECT_SECONDS, set_as_default=False)
        except Exception:
            # Left to the collector, this would block whichever thread that ran on.
            _in_background(client.close)
            raise
        return client

    if address.strip():  # without one, Dask would choose a scheduler itself
        try:
            return _in_background(start).result(2 * CONNECT_SECONDS)
        except Exception as error:
            causes: list[BaseException] = [error]
            while cause := causes[-1].__cause__:
                causes.append(cause)
            # The last cause of a timeout may be the cancelling of the attempt.
            if not any(isinstance(each, ConnectionRefusedError | TimeoutError) for each in causes):
                reason = printable(str(causes[-1])[:300])
                raise YahtzeeError(
                    f"Dask cannot connect to {quote(address)}: {reason.rstrip('.')}. "
                    "Check the address, and Dask's TLS settings if the cluster uses them."
                ) from None
    raise YahtzeeError(
        f"No Dask scheduler answers at {quote(address)}. Start one with `dask scheduler`, "
        "and give the address that it prints, such as tcp://HOST:8786."
    )


def _in_background(call: Callable[[], T]) -> Future[T]:
    """Make a call that may never return, on a thread that does not keep the process alive."""
    result: Future[T] = Future()

    def run() -> None:
        try:
            result.set_result(call())
        except BaseException as error:
            result.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    return result
