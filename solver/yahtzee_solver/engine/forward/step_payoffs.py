"""What rows of the chance model are worth in many games, each with its own payoff.

This is the sum of `objectives/modelled.py`, compiled. They are tested equal.
"""

import numpy as np

from yahtzee_solver.arrays import Floats, Ints
from yahtzee_solver.engine.kernel.jit import inline, kernel
from yahtzee_solver.engine.kernel.shaped_rows import ShapedRows, fill_row
from yahtzee_solver.engine.kernel.simd import LANES, Row, load, load_at, new_rows, splat, store


def weigh_rows(
    level: tuple[Ints, ...], unit: int, states: Ints, payoff: Floats, games: Ints, offsets: Ints
) -> Floats:
    """[3, i]: the worth, the mean and the variance of the row of `states[i]` in a level.

    The row's first column lies on `payoff[games[i], offsets[i]]`. Give each game's rows together.
    """
    shaped = ShapedRows.of(level, unit)
    row = new_rows(shaped.shapes.shape[2])
    odd_numbers = new_rows(len(row))
    odd_numbers[:] = 2 * np.arange(len(row)) - 1
    steps = new_rows(payoff.shape[1] + len(row))
    payoff = np.ascontiguousarray(payoff, dtype=np.float64)
    out = np.empty((3, len(states)))
    _weigh(shaped, states, payoff, games, offsets, odd_numbers, row, steps, new_rows(LANES), out)
    return out


@inline
def _total(lanes: Row, scratch: Floats) -> float:
    store(scratch, 0, lanes)
    total = 0.0
    for lane in range(LANES):
        total += scratch[lane]
    return total


@inline
def _dot(row: Floats, other: Floats, start: int, scratch: Floats) -> float:
    """The sum of the products of `row` with `other` from `start` on."""
    even = splat(0.0)
    odd = splat(0.0)
    for part in range(0, len(row) // LANES, 2):
        even = even + load(row, part) * load_at(other, start + part * LANES)
        odd = odd + load(row, part + 1) * load_at(other, start + (part + 1) * LANES)
    return _total(even + odd, scratch)


@kernel
def _weigh(
    shaped: ShapedRows,
    states: Ints,
    payoff: Floats,
    games: Ints,
    offsets: Ints,
    odd_numbers: Floats,
    row: Floats,
    steps: Floats,
    scratch: Floats,
    out: Floats,
) -> None:
    game = -1
    state = -1
    mean = 0.0
    square = 0.0
    for each in range(len(states)):
        if game != games[each]:
            game = games[each]
            for gain in range(1, payoff.shape[1]):
                steps[gain] = payoff[game, gain] - payoff[game, gain - 1]
        if state != states[each]:
            state = states[each]
            mean = _total(fill_row(shaped, state, row), scratch) - row[0]
            row[0] = 0  # What is certain counts apart.
            square = _dot(row, odd_numbers, np.int64(0), scratch)
        out[0, each] = payoff[game, offsets[each]] + _dot(row, steps, offsets[each], scratch)
        out[1, each] = shaped.first[state] + mean
        out[2, each] = square - mean * mean
