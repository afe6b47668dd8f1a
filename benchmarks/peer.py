"""Speed beside `yatzy-solver`, with the same threads, in the same run.

.venv/bin/python -m benchmarks.peer [--threads N] [--repeats N] [PART...]
"""

import argparse
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
import timeit
from pathlib import Path
from typing import NamedTuple

YAHTZEE = str(Path(sys.executable).with_name("yahtzee"))
PEER_GAMES = {"yahtzee": "american+forced-joker", "yatzy": "yatzy-scandinavian"}
PEER_SOLVE = """
import json, sys, time, yatzy_solver
started = time.perf_counter()
solver = yatzy_solver.Solver.build(yatzy_solver.Variant(sys.argv[1]))
seconds = time.perf_counter() - started
print(json.dumps({"seconds": seconds, "value": solver.state_value("upper 0 | filled -")}))
"""
TRIVIAL_KERNEL = """
import click, h5py, numba, numpy
@numba.njit(cache=True)
def first(values): return values[0]
first(numpy.zeros(1))
"""


class Run(NamedTuple):
    seconds: float
    megabytes: float
    output: str

    def field(self, key: str) -> float:
        return json.loads(self.output)[key]


def run(*command: str, **environment: str) -> Run:
    """Run a process, for its wall time and peak memory."""
    started = time.perf_counter()
    process = subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, env=os.environ | environment
    )
    output = process.stdout.read().decode()
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = status
    if status:
        sys.exit(f"{command} failed")
    return Run(time.perf_counter() - started, usage.ru_maxrss / 1000, output)


def in_turns(commands: dict[str, list[str]], repeats: int) -> dict[str, list[Run]]:
    """Run the commands in turns, after a warm-up, so that all meet the same conditions."""
    rounds = [{name: run(*words) for name, words in commands.items()} for _ in range(repeats + 1)]
    return {name: [each[name] for each in rounds[1:]] for name in commands}


def wall(runs: list[Run]) -> float:
    return statistics.median(each.seconds for each in runs)


def solve_times(runs: list[Run]) -> tuple[float, float]:
    """The median and the best. A shared host can slow any run, so the best is the steadier."""
    seconds = [each.field("seconds") for each in runs]
    return statistics.median(seconds), min(seconds)


def solve_command(game: str, threads: int) -> list[str]:
    return [YAHTZEE, "solve", "--rules", game, "--threads", str(threads), "--json"]


def solves(threads: int, repeats: int, scratch: Path) -> None:
    for game, variant in PEER_GAMES.items():
        run(*solve_command(game, threads))  # compiles
        ours, peer = [], []
        for _ in range(repeats):
            ours.append(run(*solve_command(game, threads)))
            peer.append(run(sys.executable, "-c", PEER_SOLVE, variant))
        assert abs(ours[0].field("value") - peer[0].field("value")) < 1e-9
        times = {}
        for name, runs in (("yahtzee-solver", ours), ("yatzy-solver", peer)):
            times[name] = (*solve_times(runs), wall(runs))
            shown = "solve {:.3f} s, best {:.3f} s, process {:.2f} s".format(*times[name])
            print(f"{game:8} {name:15} {shown}, {runs[0].megabytes:.0f} MB")
        ratios = (theirs / mine for mine, theirs in zip(*times.values(), strict=True))
        print(f"{game:8} faster by:", "solve {:.1f}, best {:.1f}, process {:.1f}".format(*ratios))


def games(threads: int, repeats: int, scratch: Path) -> None:
    import yahtzee_solver as ys

    def seconds(name: str) -> float:
        rules, started = ys.load_rules(name), time.perf_counter()
        ys.Solver.solve(rules, threads=threads)
        return time.perf_counter() - started

    names = [name for name in ys.game_names() if len(ys.load_rules(name).box_ids) == 13]
    rounds = [{name: seconds(name) for name in names} for _ in range(4)][1:]
    times = {name: statistics.median(each[name] for each in rounds) for name in names}
    for name in names:
        print(f"{name:26} {times[name]:.3f} s, {times[name] / times['yahtzee']:.2f} of yahtzee")


def processes(threads: int, repeats: int, scratch: Path) -> None:
    (scratch / "trivial.py").write_text(TRIVIAL_KERNEL)
    card = "ones=3 fours=12 yahtzee=50 yahtzee_bonus=100"
    runs = in_turns(
        {
            "imports": [sys.executable, "-c", "import numpy, h5py, click"],
            "advise": [YAHTZEE, "advise", "11666"],
            "advise --card": [YAHTZEE, "advise", "23446", "--roll", "2", "--card", card],
            "trivial kernel": [sys.executable, str(scratch / "trivial.py")],
            "solve": solve_command("yahtzee", threads),
        },
        repeats,
    )
    for name, base in [
        ("advise", "imports"),
        ("advise --card", "imports"),
        ("solve", "trivial kernel"),
    ]:
        ours, theirs = wall(runs[name]), wall(runs[base])
        print(f"{name:14} {ours:.3f} s, {ours / theirs:.2f} of {base} ({theirs:.3f} s)")
    cold = {"NUMBA_CACHE_DIR": f"{scratch}/numba", "YAHTZEE_SOLVER_CACHE": f"{scratch}/cold"}
    print(f"first advice   {run(YAHTZEE, 'advise', '11666', **cold).seconds:.1f} s")


def batch(threads: int, repeats: int, scratch: Path) -> None:
    import numpy as np
    import yatzy_solver

    import yahtzee_solver as ys

    ours = ys.Solver(threads=threads)
    peer = yatzy_solver.Solver.build(yatzy_solver.Variant(PEER_GAMES["yahtzee"]))
    random, space = np.random.default_rng(0), ours.table.space
    for count in (1_000, 100_000):
        filled, counters = space.describe(random.integers(len(space.states(0)), space.count, count))
        made, upper = counters.T
        dice, roll = np.sort(random.integers(1, 7, (count, 5))), random.integers(1, 4, count)
        kinds = (np.uint32, np.uint16, bool, np.uint8, np.uint8)
        arrays = list(map(np.ndarray.astype, (filled, upper, made, dice, 3 - roll), kinds))
        times = []
        for _ in range(3):
            started = time.perf_counter()
            boxes, holds = ours.option_values(filled, dice, roll, upper=upper, yahtzee=50 * made)
            between = time.perf_counter()
            _, values, _ = peer.option_values_batch(*arrays)
            times.append((between - started, time.perf_counter() - between))
        assert np.allclose(np.nanmax(np.hstack([boxes, holds]), axis=1), np.nanmax(values, axis=1))
        mine, theirs = np.median(times, axis=0) / count * 1e6
        print(f"batch of {count:,}: {mine:.1f} us a position, yatzy-solver {theirs:.1f} us")


def limit(threads: int, repeats: int, scratch: Path) -> None:
    """The turn's row operations, against how fast one core can load rows at all."""
    import numba
    import numpy as np

    import yahtzee_solver as ys
    from yahtzee_solver.engine.kernel.simd import LANES, load, maximum, new_rows, store

    @numba.njit
    def only_load(rows, rounds):
        a = b = c = d = e = f = g = h = load(rows, 0)
        for step in range(rounds):
            at = step % 32 * 8
            a, b = maximum(a, load(rows, at)), maximum(b, load(rows, at + 1))
            c, d = maximum(c, load(rows, at + 2)), maximum(d, load(rows, at + 3))
            e, f = maximum(e, load(rows, at + 4)), maximum(f, load(rows, at + 5))
            g, h = maximum(g, load(rows, at + 6)), maximum(h, load(rows, at + 7))
        store(rows, 0, a + b + c + d + e + f + g + h)

    rules, rounds = ys.load_rules(), 10_000_000
    fastest = min(timeit.repeat(lambda: only_load(new_rows(256, LANES), rounds), number=1))
    seconds = min(timeit.repeat(lambda: ys.Solver.solve(rules, threads=1), number=1))

    hands, sizes = rules.hands, ys.Solver(rules).table.space.sizes[:-1]
    turns = -(-sizes // LANES)
    open_boxes = len(rules.boxes) - np.bitwise_count(np.arange(len(sizes)))
    boxes = hands.count * np.average(open_boxes, weights=turns)
    means, bests = (hands.holds - hands.count) * rules.dice.sides, hands.variety.sum()
    loads = 2 * (means + bests + hands.holds - 1) + boxes + hands.count
    arithmetic = 2 * (means + bests) + boxes + hands.count
    floor = turns.sum() * loads * fastest / (8 * rounds)
    print(f"{turns.sum():,} turns, {1 - sizes.sum() / turns.sum() / LANES:.1%} of lanes spare")
    print(f"a turn: {loads:,.0f} row loads, {arithmetic:,.0f} row operations")
    print(f"a core loads {8 * rounds / fastest / 1e9:.2f} rows a ns, so these take {floor:.3f} s")
    print(f"a solve on one thread takes {seconds:.3f} s, {seconds / floor:.1f} times that")


def main() -> None:
    parts = {part.__name__: part for part in (solves, games, processes, batch, limit)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help=", ".join(parts))
    parser.add_argument("--threads", type=int, default=2)
    parser.add_argument("--repeats", type=int, default=9)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        os.environ["RAYON_NUM_THREADS"] = str(arguments.threads)
        os.environ["YAHTZEE_SOLVER_CACHE"] = f"{scratch}/cache"
        for name in arguments.parts or parts:
            parts[name](arguments.threads, arguments.repeats, Path(scratch))


if __name__ == "__main__":
    main()
