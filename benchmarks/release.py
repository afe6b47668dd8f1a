"""This checkout beside an earlier release, command by command, in the same run.

    .venv/bin/python -m benchmarks.release [--release COMMIT] [--repeats N] [NAME ...]

The two take turns, each in a process and with a cache of its own. A first run of each compiles and
fills the cache, and is not counted. The best of the other runs is shown.
"""

import argparse
import os
import shlex
import subprocess
import sys
import tarfile
import tempfile
import time
from io import BytesIO
from pathlib import Path

from tests.plain import GAMES
from tests.support import casual

ROOT = Path(__file__).parents[1]
THREE_OPEN = "'ones=2 twos=6 threes=12 yahtzee=50 3k=20 4k=0 fh=25 ss=30 large=40 chance=22'"
LEFT_OUT = "ones twos four_of_a_kind full_house chance four_of_a_colour painted_house rainbow"
COMMANDS = {
    "advise": "advise 11666",
    "solve": "solve",
    "stats": "stats",
    "explain": "advise 11666 --explain",
    "duel": f"advise 44556 --card {THREE_OPEN} --against {THREE_OPEN}",
    "simulate": "simulate --games 1000000",
    "greedy": "simulate --games 30000 --strategy greedy",
    "review": "review games.txt --json",
    "leader": "match leader --players win,optimal,greedy --games 2520",
    "compare": "compare forced free original none",
    "targets": "solve --targets",
    "painted": "solve --rules painted " + " ".join(f"--set {b}=false" for b in LEFT_OUT.split()),
    "win": "match standard --players win,optimal --games 5040",
}
FORGETS_STATISTICS = ("stats", "compare")
"""These would otherwise read their answer from the cache."""


def run(name: str, source: Path, cache: Path) -> tuple[float, float, float]:
    """The seconds of wall time and of processor time, and the peak memory in MB."""
    for memo in cache.glob("statistics-*") if name in FORGETS_STATISTICS else ():
        memo.unlink()
    command = [sys.executable, "-P", "-m", "yahtzee_solver", *shlex.split(COMMANDS[name])]
    settings = {"PYTHONPATH": str(source), "YAHTZEE_SOLVER_CACHE": str(cache)}
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    started = time.perf_counter()
    process = subprocess.Popen(command, cwd=cache.parent, env=os.environ | settings, **quiet)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"yahtzee {COMMANDS[name]} failed in {source}")
    return time.perf_counter() - started, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1000


def unpack(commit: str) -> Path:
    """The release's package. It is kept between runs, and so is its compiled code."""
    folder = ROOT / "dist" / f"release-{commit}"
    if not folder.exists():
        archive = subprocess.check_output(["git", "archive", commit, "solver"], cwd=ROOT)
        with tarfile.open(fileobj=BytesIO(archive)) as files:
            files.extractall(folder, filter="data")
    return folder / "solver"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join(COMMANDS))
    parser.add_argument("--release", default="316363a")
    parser.add_argument("--repeats", type=int, default=3)
    arguments = parser.parse_args()
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    with tempfile.TemporaryDirectory() as scratch:
        sides = [(unpack(arguments.release), Path(scratch, "old"))]
        sides += [(ROOT / "solver", Path(scratch, "new"))]
        games = [casual.play(GAMES["yahtzee"](), seed) for seed in range(20)]
        Path(scratch, "games.txt").write_text(casual.record("yahtzee", games * 50))
        print(f"{'':10}{'release':>30}{'this checkout':>30}   times as fast")
        for name in arguments.names or COMMANDS:
            runs = [[run(name, *side) for side in sides] for _ in range(arguments.repeats + 1)]
            old, new = (min(each) for each in zip(*runs[1:], strict=True))
            cells = ("{:.2f} s, {:5.2f} CPU, {:4.0f} MB".format(*each) for each in (old, new))
            row = "".join(cell.rjust(30) for cell in cells)
            print(f"{name:10}{row}   {old[0] / new[0]:.2f}", flush=True)


if __name__ == "__main__":
    main()
