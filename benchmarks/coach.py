"""The longest steps of coached games and of their reviews, in CPU time.

.venv/bin/python -m benchmarks.coach [GAMES]
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

SETUPS = ("--players 2", "--players 5", "--target 250", "--players 2 --format standard")
TIMED = """
import sys, time
from yahtzee_solver.reviews import verdicts
from yahtzee_solver.cli.main import main
from yahtzee_solver.cli.play.keyboard import Keyboard

marks = [0.0]

def marking(step):
    def marked(*arguments):
        marks.append(time.process_time())
        return step(*arguments)
    return marked

Keyboard.ask = marking(Keyboard.ask)
verdicts._judge_turn = marking(verdicts._judge_turn)
try:
    main()
finally:
    marks.append(time.process_time())
    print(max(b - a for a, b in zip(marks, marks[1:])), marks[-1], file=sys.stderr)
"""
"""A step of a game lasts from one prompt to the next, and a step of a review is one turn."""


def timed(*arguments: str) -> tuple[float, float]:
    """The longest step of a command, and the whole."""
    command = [sys.executable, "-c", TIMED, *arguments]
    lines = "why\n\n" * 200
    done = subprocess.run(command, input=lines, text=True, capture_output=True, check=True)
    longest, whole = done.stderr.split()[-2:]
    return float(longest), float(whole)


def main() -> None:
    games = int(sys.argv[1]) if sys.argv[1:] else 5
    started = time.perf_counter()
    with tempfile.TemporaryDirectory() as folder:
        os.environ["YAHTZEE_SOLVER_CACHE"] = folder
        path = str(Path(folder, "game.txt"))

        def game(setup: str, seed: int) -> tuple[float, ...]:
            step, _ = timed("play", path, "--overwrite", "--seed", str(seed), *setup.split())
            return step, *timed("review", path)

        game(SETUPS[0], 0)  # This compiles, and fills the cache.
        print(f"{'The longest, in seconds':32} Step of a game  Step of a review  Whole review")
        for setup in SETUPS:
            step, turn, review = map(max, zip(*(game(setup, n) for n in range(games)), strict=True))
            print(f"{setup:32} {step:14.2f} {turn:17.2f} {review:13.2f}", flush=True)
    print(f"{games} games of each took {time.perf_counter() - started:.0f} s.")


if __name__ == "__main__":
    main()
