"""The time of ten thousand matches of each one-game format, with its tables in the cache.

.venv/bin/python -m benchmarks.matches [NAME ...]
"""

import os
import subprocess
import sys
import time
from pathlib import Path

from yahtzee_solver.formats.catalogue import FORMATS
from yahtzee_solver.formats.series import Single

YAHTZEE = str(Path(sys.executable).with_name("yahtzee"))
MATCHES = 10_000


def run(name: str, players: str, matches: int) -> tuple[float, float]:
    """The command's seconds and its peak memory in MB."""
    command = [YAHTZEE, "match", name, "--players", players, "--games", str(matches)]
    started = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as child:
        _, status, usage = os.wait4(child.pid, 0)
    if status:
        raise SystemExit(f"This failed: {' '.join(command)}")
    return time.perf_counter() - started, usage.ru_maxrss / 1000


def main() -> None:
    one_game = [name for name, each in FORMATS.items() if isinstance(each.series({}), Single)]
    for name in sys.argv[1:] or one_game:
        has_teams = FORMATS[name].teams.why_even
        players = "win,optimal,win,optimal" if has_teams else "win,optimal,greedy"
        run(name, players, 4)
        seconds, memory = run(name, players, MATCHES)
        print(f"{name:26} {players:24} {seconds:5.1f} s {memory:5.0f} MB", flush=True)


if __name__ == "__main__":
    main()
