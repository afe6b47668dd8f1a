"""The time and memory of exact statistics for each strategy, and the environment's speed.

    python -m benchmarks.strategies [NAME ...]

A name is a strategy, `function` for a simple function of batches, or `gym`. Each runs in a process
of its own, after a small game has compiled the kernels.
"""

import resource
import sys
import time
from concurrent.futures import ProcessPoolExecutor

import numpy as np

import yahtzee_solver as ys

USUAL = "optimal", "greedy", "random", "simple", "risk=0.02", "function", "target=250", "gym"


class MostAlike:
    """Chases the die in the middle, then takes the box that scores most. It times itself."""

    seconds = 0.0

    def __call__(self, batch):
        start = time.perf_counter()
        if batch.roll[0] < 3:
            actions = batch.hold(batch.dice == batch.dice[:, 2:3])
        else:
            actions = batch.points.argmax(axis=1)
        self.seconds += time.perf_counter() - start
        return actions


def time_stats(name):
    solver = ys.Solver.solve()
    late = ys.Position.from_open(solver.rules, "sixes,chance", upper=50, yahtzee=0, total=200)
    ys.stats(solver, late, strategy=MostAlike() if name == "function" else name)
    strategy = MostAlike() if name == "function" else name
    wall, cpu = time.perf_counter(), time.process_time()
    found = ys.stats(solver, strategy=strategy)
    wall, cpu = time.perf_counter() - wall, time.process_time() - cpu
    memory = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6
    own = f", {strategy.seconds:.1f} s of it in the function" if name == "function" else ""
    figures = f"mean {found.mean:.6f}, sd {found.sd:.4f}"
    return f"{name}: {figures}; {wall:.1f} s{own}; {cpu:.1f} s of CPU; {memory:.2f} GB"


def time_gym(_):
    import gymnasium

    lines, random = [], np.random.default_rng(0)
    for count, regret in ((1, False), (256, False), (4096, False), (4096, True)):
        games = gymnasium.make_vec("yahtzee_solver.gym:Yahtzee-v0", count, regret=regret)
        (_, info), seconds = games.reset(seed=0), 0.0
        for _ in range(steps := 500):
            scores = random.random(info["action_mask"].shape) * info["action_mask"]
            actions, start = scores.argmax(axis=1), time.process_time()
            *_, info = games.step(actions)
            seconds += time.process_time() - start
        rate = f"{count * steps / seconds:,.0f} decisions a second of CPU"
        lines.append(f"gym, {count:,} games{', with regret' * regret}: {rate}")
    return "\n".join(lines)


if __name__ == "__main__":
    for name in sys.argv[1:] or USUAL:
        with ProcessPoolExecutor(1) as process:
            print(
                process.submit(time_gym if name == "gym" else time_stats, name).result(), flush=True
            )
