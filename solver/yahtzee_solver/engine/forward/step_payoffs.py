"""What rows of the chance model are worth in many games, each with its own payoff.

This is the sum of `objectives/modelled.py`, compiled. They are tested equal.
"""

from typing import NamedTuple

import numpy as np

from yahtzee_solver.arrays import Floats, Ints
from yahtzee_solver.engine.kernel.jit import inline, kernel
from yahtzee_solver.engine.kernel.shaped_rows import ShapedRows, fill_row, sum_of_lanes
from yahtzee_solver.engine.kernel.simd import LANES, Row, load, load_at, new_rows, splat

_KEPT_ROWS = 127
"""Games with the same card lead to many of the same states. So many rows fit a fast cache."""


class _Recent(NamedTuple):
    """[state % `_KEPT_ROWS`]: the last state whose row was filled there."""

    state: Ints
    row: Floats
    mean: Floats
    variance: Floats


def weigh_rows(
    shaped: ShapedRows, states: Ints, payoff: Floats, games: Ints, offsets: Ints
) -> Floats:
    """[3, i]: the worth, the mean and the variance of the row of `states[i]`.

    The row's first column lies on `payoff[games[i], offsets[i]]`. Give each game's rows together.
    """
    width = shaped.shapes.shape[2]
    rows = new_rows(_KEPT_ROWS, width)
    recent = _Recent(np.full(_KEPT_ROWS, -1), rows, np.empty(_KEPT_ROWS), np.empty(_KEPT_ROWS))
    steps = new_rows(payoff.shape[1] + width)
    payoff = np.ascontiguousarray(payoff, dtype=np.float64)
    out = np.empty((3, len(states)))
    _weigh(shaped, states, payoff, games, offsets, recent, steps, new_rows(LANES), out)
    return out


@inline
def _products(row: Floats, width: int, other: Floats, start: int) -> Row:
    """Lane by lane, the sum of the products of `row` with `other` from `start` on."""
    even = splat(0.0)
    odd = splat(0.0)
    for part in range(0, width // LANES, 2):
        even = even + load(row, part) * load_at(other, start + part * LANES)
        odd = odd + load(row, part + 1) * load_at(other, start + (part + 1) * LANES)
    return even + odd


@kernel
def _weigh(
    shaped: ShapedRows,
    states: Ints,
    payoff: Floats,
    games: Ints,
    offsets: Ints,
    recent: _Recent,
    steps: Floats,
    scratch: Floats,
    out: Floats,
) -> None:
    game = -1
    for each in range(len(states)):
        if game != games[each]:
            game = games[each]
            own = payoff[game]
            for gain in range(len(own) - 1):
                steps[gain + 1] = own[gain + 1] - own[gain]
        state = states[each]
        slot = np.uint64(state) % np.uint64(_KEPT_ROWS)
        row = recent.row[slot]
        if recent.state[slot] != state:
            recent.state[slot] = state
            recent.mean[slot], recent.variance[slot] = fill_row(shaped, state, row, scratch)
            row[0] = 0  # What is certain counts apart.
        products = _products(row, shaped.extents[shaped.group[state], 1], steps, offsets[each])
        out[0, each] = payoff[game, offsets[each]] + sum_of_lanes(products, scratch)
        out[1, each] = recent.mean[slot]
        out[2, each] = recent.variance[slot]
