"""Time and peak memory of targets and opponents, beginning with an empty cache.

.venv/bin/python -m benchmarks.winning
"""

import os
import shlex
import tempfile
import time

import yahtzee_solver as ys
from benchmarks.peer import YAHTZEE, run

LOWER = "3k=20 4k=0 fh=25 ss=30 large=40 chance=22"
THREE_OPEN = f"ones=2 twos=6 threes=12 yahtzee=50 {LOWER}"
FIVE_OPEN = "ones=2 twos=6 threes=9 fours=12 fh=25 ss=30 chance=22 3k=20"
WITHOUT_TABLE = {
    "target, 1 open (the start-up)": "--open chance --yahtzee 0 --total 200 --target 226",
    "target, the 6 upper boxes open": f"--card '{LOWER} yahtzee=50' --target 280",
    "duel, 3 open each": f"--card '{THREE_OPEN}' --against '{THREE_OPEN}'",
    "duel, 5 open each": f"--card '{FIVE_OPEN}' --against '{FIVE_OPEN}'",
}
WITH_TABLE = {
    "the mean": "",
    "target": "--target 250",
    "estimate, 3 players": "--card ones=3 --against twos=6 --against 'fh=25 ss=30'",
}


def show(title: str, line: str, repeats: int = 1) -> None:
    runs = [run(YAHTZEE, *shlex.split(line)) for _ in range(repeats)]
    best = min(runs)
    print(f"{title:44} {best.seconds:7.2f} s {best.megabytes:6.0f} MB", flush=True)


def time_estimate() -> None:
    solver = ys.Solver()
    cards = [ys.Position.from_card(solver.rules, f"ones={points}") for points in range(6)]
    solver.advise("12346", cards[0], against=cards[:1])
    started = time.perf_counter()
    for card in cards[1:]:
        solver.advise("12346", card, against=cards[:2])
    print(f"{'estimate, in the library':44} {(time.perf_counter() - started) / 5:8.3f} s a move")


def main() -> None:
    with tempfile.TemporaryDirectory() as cache:
        os.environ["YAHTZEE_SOLVER_CACHE"] = cache
        for title, flags in WITHOUT_TABLE.items():
            show(f"no table: {title}", f"advise 44556 {flags}", repeats=2)
        show("no table: target, a new game", "advise 44556 --target 250")
        show("solve --targets", "solve --targets")
        for title, flags in WITH_TABLE.items():
            show(f"with the table: {title}", f"advise 44556 {flags}", repeats=5)
        time_estimate()
        show("match, 40,000 games", "match standard --players win,optimal --games 40000 --seed 1")


if __name__ == "__main__":
    main()
