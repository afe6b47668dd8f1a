"""Time every public call and command, beside the last release and beside any peer.

The programs take turns, and each turn has inputs that are drawn afresh. A time is the best of a
row's turns, of which the first also compiles and fills the cache. A NAME is the start of some rows'
names or a pattern for them, `waits` for what users wait for most, or `long` for the rows that take
too long to run unasked.
"""

import argparse
import json
import os
import shlex
import subprocess
import sys
import tarfile
import tempfile
import time
from collections.abc import Callable
from fnmatch import fnmatch
from functools import partial
from io import BytesIO
from operator import attrgetter
from pathlib import Path
from random import Random

from benchmarks import processes
from benchmarks.calls import CALLS
from benchmarks.commands import COMMANDS, filled_in
from benchmarks.processes import FailedError, Timing

ROOT = Path(__file__).parents[1]
RELEASE = "316363a"
WAITS = [
    "Solver.advise/whole-games/yahtzee",
    "Solver.advise/new-states/yahtzee",
    "Solver.value/yahtzee",
    "Position.score/yahtzee",
    "env.step/single/yahtzee",
    "pack.advise/yahtzee",
    "Solver.solve/yahtzee",
    "cli/advise/new-game/yahtzee",
    "cli/advise/card/yahtzee",
    "cli/advise/batch-10000/yahtzee",
    "cli/advise/explain-again/yahtzee",
    "cli/export/positions-100000/yahtzee",
]
_CALLS = 8000
_CALLS_OF_RELEASE = 300
_ENOUGH_SECONDS = 2.0
"""A row takes no more turns once those after its first have lasted so long."""


class Checkout:
    """One version of the package, with a folder, a cache and a worker of its own."""

    def __init__(self, source: Path, folder: Path, calls: int) -> None:
        folder.mkdir()
        self._folder = folder
        self._calls = calls
        self._environment = os.environ | {
            "PYTHONPATH": os.pathsep.join([str(source), str(ROOT)]),
            "YAHTZEE_SOLVER_CACHE": str(folder / "cache"),
        }
        self._environment.pop("PYTHONDONTWRITEBYTECODE", None)
        self.worker = subprocess.Popen(
            [sys.executable, "-m", "benchmarks.calls"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            cwd=folder,
            env=self._environment,
            text=True,
        )

    def time(self, name: str, seed: int, by_peer: bool = False) -> Timing:
        if name in CALLS:
            return self._time_call(name, seed, by_peer)
        command = COMMANDS[name]
        if by_peer:
            return processes.run(command.peer(self._folder), self._environment, self._folder)[0]
        random = Random(seed)
        words = shlex.split(filled_in(command.line, name.rpartition("/")[2], random))
        if command.file:
            file, content = command.file
            (self._folder / file).write_bytes(content(random))
        if command.forgets:
            for stored in (self._folder / "cache").glob(command.forgets):
                stored.unlink()
        typed = command.typed(random) if command.typed else ""
        return processes.run([*processes.YAHTZEE, *words], self._environment, self._folder, typed)[
            0
        ]

    def _time_call(self, name: str, seed: int, by_peer: bool) -> Timing:
        print(json.dumps([name, seed, self._calls, by_peer]), file=self.worker.stdin, flush=True)
        answer = json.loads(self.worker.stdout.readline())
        if "error" in answer:
            raise FailedError(answer["error"])
        return Timing(*answer["timing"])


def unpack(commit: str) -> Path:
    """A release's package. It is kept between runs, and so is its compiled code."""
    folder = ROOT / "dist" / f"release-{commit}"
    if not folder.exists():
        archive = subprocess.check_output(["git", "archive", commit, "solver"], cwd=ROOT)
        with tarfile.open(fileobj=BytesIO(archive)) as files:
            files.extractall(folder, filter="data")
    return folder / "solver"


def chosen_rows(names: list[str]) -> list[str]:
    long = [name for name, command in COMMANDS.items() if command.is_long]
    rows = [*CALLS, *COMMANDS]
    if not names:
        return [row for row in rows if row not in long]
    chosen = []
    for name in names:
        matches = [row for row in rows if row.startswith(name) or fnmatch(row, name)]
        found = {"waits": WAITS, "long": long}.get(name, matches)
        if not found:
            sys.exit(f"No row is called {name!r}. --list has their names.")
        chosen += found
    return list(dict.fromkeys(chosen))


def in_turns(
    programs: dict[str, Callable[[int], Timing]], seeds: list[int], clock: str
) -> dict[str, Timing | FailedError]:
    """Each program's timing in its best turn. All take the same turns, since inputs vary."""
    timings: dict[str, list[Timing]] = {name: [] for name in programs}
    failures: dict[str, FailedError] = {}
    started = time.perf_counter()
    for turn, seed in enumerate(seeds):
        if turn >= 2 and time.perf_counter() - started > _ENOUGH_SECONDS:
            break
        for name in programs.keys() - failures.keys():
            try:
                timings[name].append(programs[name](seed))
            except FailedError as error:
                failures[name] = error
        if turn == 0:
            started = time.perf_counter()
    return {
        name: failures.get(name) or min(timings[name], key=attrgetter(clock)) for name in programs
    }


def show_time(seconds: float) -> str:
    for unit, size in (("s", 1), ("ms", 1e-3)):
        if seconds >= size:
            return f"{seconds / size:.3g} {unit}"
    return f"{seconds * 1e6:.3g} µs"


def show_row(name: str, results: dict[str, Timing | FailedError], clock: str) -> str:
    ours = results["ours"]
    if isinstance(ours, FailedError):
        return f"{name:50} FAILED: {ours}"
    seconds = getattr(ours, clock)
    memory = f"{ours.megabytes:.0f} MB" if ours.megabytes else ""
    line = f"{name:50}{show_time(seconds):>9}{memory:>9}"
    for other in (results.get("release"), results.get("peer")):
        if isinstance(other, Timing):
            theirs = getattr(other, clock)
            line += f"{show_time(theirs):>11}{theirs / seconds:8.2f}"
        else:
            line += f"{'failed' if other else '':>11}{'':8}"
    return line.rstrip()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME")
    parser.add_argument("--list", action="store_true", help="only name the rows")
    parser.add_argument("--release", default=RELEASE, help="a commit, or nothing for no release")
    parser.add_argument("--no-peers", action="store_true")
    parser.add_argument("--turns", type=int, default=7, help="the most that a row takes")
    parser.add_argument("--seed", type=int, help="by default, a new one")
    parser.add_argument("--cpu", action="store_true", help="processor time, for a busy machine")
    arguments = parser.parse_args()
    rows = chosen_rows(arguments.names)
    if arguments.list:
        print("\n".join(rows))
        return
    clock = "processor_seconds" if arguments.cpu else "seconds"
    random = Random(arguments.seed)
    has_failed = False
    print(f"{'':50}{'time':>9}{'memory':>9}{'release':>11}{'times':>8}{'peer':>11}{'times':>8}")
    with tempfile.TemporaryDirectory() as scratch:
        checkouts = {"ours": Checkout(ROOT / "solver", Path(scratch, "ours"), _CALLS)}
        if arguments.release:
            source = unpack(arguments.release)
            checkouts["release"] = Checkout(source, Path(scratch, "release"), _CALLS_OF_RELEASE)
        for row in rows:
            programs = {name: partial(each.time, row) for name, each in checkouts.items()}
            if (CALLS.get(row) or COMMANDS[row]).peer and not arguments.no_peers:
                programs["peer"] = partial(checkouts["ours"].time, row, by_peer=True)
            seeds = [random.getrandbits(32) for _ in range(arguments.turns)]
            results = in_turns(programs, seeds, clock)
            has_failed |= isinstance(results["ours"], FailedError)
            print(show_row(row, results, clock), flush=True)
        for checkout in checkouts.values():
            checkout.worker.communicate()
    sys.exit(has_failed)


if __name__ == "__main__":
    main()
