"""What a process takes: time on the clock, processor time and memory."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

YAHTZEE = (sys.executable, "-P", "-m", "yahtzee_solver")


class Timing(NamedTuple):
    seconds: float
    processor_seconds: float
    megabytes: float | None = None
    """The peak, for a whole process."""


class FailedError(Exception):
    """What was to be timed did not work. The message is the end of what it printed."""


def run(
    command: Sequence[str],
    environment: Mapping[str, str] = os.environ,
    folder: Path | None = None,
    typed: str = "",
) -> tuple[Timing, str]:
    """Run a process to its end. Returns its timing, and the start of its output.

    A process's peak memory begins at its parent's, so a small one is put between.
    """
    launcher = [sys.executable, "-I", "-S", __file__, *command]
    done = subprocess.run(
        launcher, input=typed.encode(), capture_output=True, env=environment, cwd=folder
    )
    if done.returncode:
        raise FailedError(done.stderr.decode(errors="replace").strip()[-200:])
    timing, output = json.loads(done.stdout)
    return Timing(*timing), output


def _launch(command: list[str]) -> None:
    with tempfile.TemporaryFile() as stdin, tempfile.TemporaryFile() as stdout:
        shutil.copyfileobj(sys.stdin.buffer, stdin)
        stdin.seek(0)
        started = time.perf_counter()
        process = subprocess.Popen(command, stdin=stdin, stdout=stdout)
        _, process.returncode, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - started
        stdout.seek(0)
        output = stdout.read(1 << 16).decode(errors="replace")
    timing = Timing(seconds, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1000)
    print(json.dumps([timing, output]))
    sys.exit(process.returncode != 0)


if __name__ == "__main__":
    _launch(sys.argv[1:])
