"""What outcomes are worth in many games, each with its own payoff for the final total.

A payoff that never falls is a sum of steps, and each step is a target. So an outcome is worth

    the sum over the steps of (its height) * (the best chance to reach it after the outcome).

That is exact for a single step. With more it is an upper bound: no one play is best for them all.
"""

import numpy as np

from yahtzee_solver.arrays import Floats, Ints
from yahtzee_solver.engine.kernel.jit import kernel
from yahtzee_solver.engine.kernel.simd import LANES, load, load_at, new_rows, splat, store


@kernel
def _weigh(
    table: Floats,
    payoff: Floats,
    next_state: Ints,
    gain: Ints,
    steps: Floats,
    chances: Floats,
    result: Floats,
    out: Floats,
) -> None:
    needs, state = table.shape[1], -1
    for game in range(len(out)):
        for need in range(1, needs):
            steps[needs + need] = payoff[game, need] - payoff[game, need - 1]
        for outcome in range(out.shape[1]):
            if next_state[game, outcome] < 0:
                continue
            if state != next_state[game, outcome]:
                state = next_state[game, outcome]
                for need in range(needs):
                    chances[need] = table[state, need]
            shift = max(-needs, min(gain[game, outcome], needs))
            even = odd = splat(0.0)
            for row in range(0, len(chances) // LANES, 2):
                place = needs + shift + row * LANES
                even = even + load(chances, row) * load_at(steps, place)
                odd = odd + load(chances, row + 1) * load_at(steps, place + LANES)
            store(result, 0, even + odd)
            worth = payoff[game, max(shift - 1, 0)]
            for lane in range(LANES):
                worth += result[lane]
            out[game, outcome] = worth


def weigh_outcomes(table: Floats, payoff: Floats, next_state: Ints, gain: Ints) -> Floats:
    """[game, outcome]: the worth of a gain and the state after it; 0 where that is negative.

    `table` is [state, need] and `payoff` is [game, need], for the same consecutive needs.
    """
    needs = table.shape[1]
    chances = new_rows(-(-needs // (2 * LANES)) * 2 * LANES)
    steps, out = new_rows(2 * needs + len(chances)), np.zeros(gain.shape)
    payoff = np.ascontiguousarray(payoff, dtype=np.float64)
    _weigh(table, payoff, next_state, gain, steps, chances, new_rows(LANES), out)
    return out
