"""How long a solve will take on the machines at hand, measured on a sample of every level."""

from __future__ import annotations

import time
from functools import partial

import numpy as np

from yahtzee_solver.arrays import Floats, Ints
from yahtzee_solver.engine.backward.induction import LevelSolver, solver_for
from yahtzee_solver.engine.kernel.simd import LANES
from yahtzee_solver.engine.run.executor import Crew
from yahtzee_solver.engine.run.forecast import seconds_a_lane
from yahtzee_solver.engine.space.states import StateSpace
from yahtzee_solver.rules.state import State

_SECONDS_A_LEVEL = 0.02


def measure_levels(space: StateSpace, crew: Crew) -> Floats:
    """[level]: the seconds that the crew will take. All its cores work at once, as in the solve."""
    if crew.is_remote:
        work = partial(_time_on_worker, space.root)
    else:
        work = partial(_time_levels, LevelSolver(space, unroll=True))
    seconds: Floats = np.mean(list(crew.run(work, range(crew.cores))), axis=0) / crew.cores
    return seconds


def _time_on_worker(root: State, seed: int) -> Floats:
    return _time_levels(solver_for(root), seed)


def _time_levels(solver: LevelSolver, seed: int) -> Floats:
    """[level]: the seconds on this core. What follows a card is worth 0, which is no quicker."""
    space, random = solver.space, np.random.default_rng(seed)
    budget = _SECONDS_A_LEVEL / seconds_a_lane(space.root)
    seconds = np.zeros(space.levels)
    for level in range(1, space.levels):
        cards = space.cards(level)
        lanes = -(-space.sizes[cards] // LANES) * LANES
        chosen = _choose(lanes, budget, random)
        later, out = np.zeros(len(space.states(level - 1))), np.empty(lanes[chosen].sum())
        solver.solve(level, cards[:0], later, out)  # compiles, and makes this thread's scratch
        started = time.perf_counter()
        solver.solve(level, cards[chosen], later, out)
        seconds[level] = (time.perf_counter() - started) * lanes.sum() / len(out)
    return seconds


def _choose(lanes: Ints, budget: float, random: np.random.Generator) -> Ints:
    """Some cards at random that fit the budget together, or else the smallest."""
    fitting = np.flatnonzero(lanes <= budget)
    if not len(fitting):
        return np.array([lanes.argmin()])
    shuffled = random.permutation(fitting)
    return np.sort(shuffled[np.cumsum(lanes[shuffled]) <= budget])
