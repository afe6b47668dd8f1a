"""Time and memory of the big games. The long solves, `golf` and `maxi_saved`, run only if named.

.venv/bin/python -m benchmarks.big_games [--threads N] [PART...]
"""

import argparse
import json
import os
import tempfile
from pathlib import Path

from benchmarks.processes import YAHTZEE, Timing, run

# Every die repeats a colour on its 1, so that the colour boxes can total 100. No dice can total
# more, so none leave the colour bonus open in more states.
WIDEST_DICE = """
extends = "painted-golf"
colours = [
    "red blue green yellow purple red",
    "green green yellow purple red blue",
    "purple yellow purple red blue green",
    "blue purple red blue green yellow",
    "yellow red blue green yellow purple",
]
"""


def solve(game: str, threads: int, *flags: str) -> tuple[Timing, dict]:
    command = [*YAHTZEE, "solve", "--rules", game, "--threads", str(threads), "--json", *flags]
    timing, output = run(command)
    return timing, json.loads(output)


def solve_and_advise(game: str, dice: str, threads: int) -> None:
    process, solved = solve(game, threads)
    times = f"solve {solved['seconds']:.1f} s, process {process.seconds:.1f} s"
    print(f"{game}: value {solved['value']:.12f}, {times}, {process.megabytes:.0f} MB")
    advice, _ = min(run([*YAHTZEE, "advise", dice, "--rules", game]) for _ in range(5))
    print(f"{game}: advice from the table {advice.seconds:.2f} s, {advice.megabytes:.0f} MB")


def maxi(threads: int, scratch: Path) -> None:
    solve_and_advise("maxi-yatzy", "112666", threads)


def saved(threads: int, scratch: Path) -> None:
    plain, banked = (
        min(solve(game, threads)[1]["seconds"] for _ in range(3))
        for game in ("yatzy", "yatzy-saved")
    )
    print(f"yatzy {plain:.2f} s, yatzy-saved {banked:.2f} s: {banked / plain:.1f} times as long")


def maxi_saved(threads: int, scratch: Path) -> None:
    solve_and_advise("maxi-yatzy-saved", "112666", threads)


def golf(threads: int, scratch: Path) -> None:
    solve_and_advise("painted-golf", "r1 b1 g1 y1 y6", threads)


def forecasts(threads: int, scratch: Path) -> None:
    (widest := scratch / "widest-dice.toml").write_text(WIDEST_DICE)
    for game in ("maxi-yatzy", "painted-golf", str(widest), "painted"):
        plan = solve(game, threads, "--dry-run")[1]["forecast"]
        states = plan["states"]
        seconds = plan["seconds"]
        on_one_core = seconds * plan["cores"]
        print(
            f"{Path(game).stem}: forecast {states:,} states, {seconds:,.0f} s, "
            f"{plan['memory'] / 1e6:,.0f} MB; {on_one_core / states * 1e6:.1f} us a state on one "
            f"core, {on_one_core / 64:,.0f} s on 64 such cores"
        )


def main() -> None:
    parts = {part.__name__: part for part in (forecasts, maxi, saved, maxi_saved, golf)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help=", ".join(parts))
    parser.add_argument("--threads", type=int, default=2)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["YAHTZEE_SOLVER_CACHE"] = f"{scratch}/cache"
        solve("yahtzee", arguments.threads)  # compiles
        for name in arguments.parts or ["forecasts", "maxi", "saved"]:
            parts[name](arguments.threads, Path(scratch))


if __name__ == "__main__":
    main()
