"""How long a solve will take on the machines at hand, measured on a sample of every level."""

import time
from functools import partial

import numpy as np

from yahtzee_solver.arrays import Floats, Ints
from yahtzee_solver.engine.backward.induction import Recurrence, Task
from yahtzee_solver.engine.kernel.simd import LANES
from yahtzee_solver.engine.run.executor import Executor
from yahtzee_solver.engine.run.forecast import seconds_a_lane

_SECONDS_A_LEVEL = 0.02


def measure_levels(recurrence: Recurrence, executor: Executor) -> Floats:
    """[level]: the seconds that a `CardRecurrence` takes with all the executor's cores at work."""
    samples = list(executor.run(partial(_time_levels, recurrence), range(executor.cores)))
    seconds: Floats = np.mean(samples, axis=0) / executor.cores
    return seconds


def _time_levels(recurrence: Recurrence, seed: int) -> Floats:
    """[level]: the seconds on this core. Zeros stand in for later values, and are no quicker."""
    space, random = recurrence.space, np.random.default_rng(seed)
    budget = _SECONDS_A_LEVEL / seconds_a_lane(space.root)
    width, seconds = recurrence.sizes[0] // len(space.states(0)), np.zeros(space.levels)
    for level in range(1, space.levels):
        cards = space.cards(level)
        lanes = -(-space.sizes[cards] // LANES) * LANES
        chosen = _choose(lanes, budget, random)
        later = np.zeros(recurrence.sizes[level - 1])
        out = np.empty(width * space.sizes[cards[chosen]].sum())
        # An empty task compiles the kernel, and makes this thread's scratch.
        recurrence.solve(Task(level, cards[:0], range(0)), later, out[:0])
        started = time.perf_counter()
        recurrence.solve(Task(level, cards[chosen], range(len(out))), later, out)
        seconds[level] = (time.perf_counter() - started) * lanes.sum() / lanes[chosen].sum()
    return seconds


def _choose(lanes: Ints, budget: float, random: np.random.Generator) -> Ints:
    """Some cards at random that fit the budget together, or else the smallest."""
    fitting = np.flatnonzero(lanes <= budget)
    if not len(fitting):
        return np.array([lanes.argmin()])
    shuffled = random.permutation(fitting)
    return np.sort(shuffled[np.cumsum(lanes[shuffled]) <= budget])
