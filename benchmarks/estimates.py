"""The time of an estimate's first use, and of each move in whole games of triple and painted.

.venv/bin/python -m benchmarks.estimates
"""

import os
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # as the command does

import numpy as np

import yahtzee_solver as ys

YAHTZEE = str(Path(sys.executable).with_name("yahtzee"))
GAMES = {"triple": 10, "painted": 3}


def command_seconds(name: str) -> float:
    started = time.perf_counter()
    subprocess.run([YAHTZEE, "advise", "--rules", name], check=True, capture_output=True)
    return time.perf_counter() - started


def time_moves(name: str, games: int) -> dict[bool, list[float]]:
    """The seconds of one question a turn, by whether the answer was exact.

    Each is put to a new solver, so it reads the estimate or solves its endgame afresh.
    """
    rules, random = ys.load_rules(name), np.random.default_rng(0)
    seconds: dict[bool, list[float]] = {False: [], True: []}
    for _ in range(games):
        position = ys.Position.start(rules)
        while not position.is_over:
            dice = rules.hands.show(random.choice(rules.hands.count, p=rules.hands.chances))
            started = time.perf_counter()
            advice = ys.Solver(rules).advise(dice, position)
            seconds[advice.exact].append(time.perf_counter() - started)
            box = next(option.box for option in advice.options if option.box)
            position = position.score(box, dice)
    return seconds


def main() -> None:
    for name, games in GAMES.items():
        first, again = command_seconds(name), min(command_seconds(name) for _ in range(3))
        megabytes = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1000
        print(f"{name}: first `advise` {first:.1f} s, up to {megabytes:.0f} MB; then {again:.2f} s")
        rules = ys.load_rules(name)
        last_box = ys.Position(rules, rules.full_card >> 1, (0,) * len(rules.counters), None)
        ys.Solver(rules).value(last_box)  # loads the compiled code
        for exact, seconds in time_moves(name, games).items():
            kind = "exact" if exact else "estimated"
            times = f"median {np.median(seconds):.3f} s, slowest {max(seconds):.3f} s"
            print(f"  {len(seconds)} {kind} moves: {times}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.environ["YAHTZEE_SOLVER_CACHE"] = folder
        main()
