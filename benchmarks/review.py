"""The time that `yahtzee review` takes for a thousand games and for more, with the tables cached.

.venv/bin/python -m benchmarks.review [GAMES...]
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from tests.plain import GAMES
from tests.support import casual

YAHTZEE = str(Path(sys.executable).with_name("yahtzee"))


def review(path: Path) -> tuple[int, float, float, float]:
    """The games reviewed, the wall time, the CPU time and the peak memory in MB."""
    started = time.perf_counter()
    process = subprocess.Popen([YAHTZEE, "review", path, "--json"], stdout=subprocess.PIPE)
    output = process.stdout.read()
    _, _, usage = os.wait4(process.pid, 0)
    seconds = time.perf_counter() - started
    games = len(json.loads(output)["games"])
    return games, seconds, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1000


def main() -> None:
    counts = [int(count) for count in sys.argv[1:]] or [1, 1000, 4000]
    rules = GAMES["yahtzee"]()
    games = [casual.play(rules, seed) for seed in range(max(20, *counts))]
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "games.txt")
        path.write_text(casual.record("yahtzee", games[:20]))
        review(path)  # fills the caches
        for count in counts:
            path.write_text(casual.record("yahtzee", games[:count]))
            print("{:,} games: {:.2f} s, {:.2f} s of CPU, {:.0f} MB".format(*review(path)))


if __name__ == "__main__":
    main()
