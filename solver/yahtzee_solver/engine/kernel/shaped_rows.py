"""Rows of the chance model, in compiled code. `tables/chances/model.py` says what they are."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from yahtzee_solver.arrays import Floats, Ints
from yahtzee_solver.engine.kernel.jit import inline, keep_loops_plain, kernel, routine
from yahtzee_solver.engine.kernel.simd import LANES, Row, load, maximum, new_rows, splat, store

_BLOCK = 4 * LANES
"""The columns whose sums are carried in registers together."""


class ShapedRows(NamedTuple):
    """A level of the model. See `new_shaped_rows`."""

    first: Ints
    group: Ints
    weights: Ints
    """[state, k]"""
    shapes: Floats
    """[group, k + 1, j], as heights, and with zeros up to a whole number of blocks."""
    extents: Ints
    """[group]: how many weights it uses, and the columns after which its rows are 0."""
    odd_numbers: Floats
    """[j]: the difference of the squares of `j` and `j - 1`."""


def new_shaped_rows(level: tuple[Ints, ...], unit: int) -> ShapedRows:
    first, group, weights, shapes = level
    groups, count, width = shapes.shape
    heights = new_rows(groups, count, _in_blocks(width))
    heights[:, :, :width] = shapes / unit
    extents = [
        (np.flatnonzero(own.any(axis=1))[-1], _in_blocks(np.flatnonzero(own.any(axis=0))[-1] + 1))
        for own in shapes
    ]
    odd_numbers = new_rows(heights.shape[2])
    odd_numbers[:] = 2 * np.arange(len(odd_numbers)) - 1
    by_state = np.ascontiguousarray(weights.T)
    return ShapedRows(first, group, by_state, heights, np.array(extents), odd_numbers)


def _in_blocks(columns: int) -> int:
    return -(-columns // _BLOCK) * _BLOCK


@inline
def sum_of_lanes(lanes: Row, scratch: Floats) -> float:
    store(scratch, 0, lanes)
    total = 0.0
    for lane in range(LANES):
        total += scratch[lane]
    return total


@inline
def _as_chances(sums: Row) -> Row:
    zero = splat(0.0)
    one = splat(1.0)
    heights = one - maximum(one - maximum(sums, zero), zero)
    return heights * heights * (splat(3.0) - heights - heights)


@routine
def fill_row(shaped: ShapedRows, state: int, row: Floats, scratch: Floats) -> tuple[float, float]:
    """Write a state's chances up to its group's extent. Returns their mean and their variance."""
    keep_loops_plain()
    shapes = shaped.shapes
    weights = shaped.weights[state]
    group = shaped.group[state]
    parts = shapes.shape[2] // LANES
    total = splat(0.0)
    squares = splat(0.0)
    for part in range(0, shaped.extents[group, 1] // LANES, _BLOCK // LANES):
        place = group * shapes.shape[1] * parts + part
        a = load(shapes, place)
        b = load(shapes, place + 1)
        c = load(shapes, place + 2)
        d = load(shapes, place + 3)
        for k in range(np.uint64(shaped.extents[group, 0])):
            place += parts
            weight = splat(np.float64(weights[k]))
            a = a + weight * load(shapes, place)
            b = b + weight * load(shapes, place + 1)
            c = c + weight * load(shapes, place + 2)
            d = d + weight * load(shapes, place + 3)
        a = _as_chances(a)
        b = _as_chances(b)
        c = _as_chances(c)
        d = _as_chances(d)
        store(row, part, a)
        store(row, part + 1, b)
        store(row, part + 2, c)
        store(row, part + 3, d)
        total = total + ((a + b) + (c + d))
        odd = shaped.odd_numbers
        squares = squares + (a * load(odd, part) + b * load(odd, part + 1))
        squares = squares + (c * load(odd, part + 2) + d * load(odd, part + 3))
    # The first column is 1, and stands for no gain beyond `first`.
    beyond_first = sum_of_lanes(total, scratch) - 1
    square = sum_of_lanes(squares, scratch) + 1
    return shaped.first[state] + beyond_first, square - beyond_first * beyond_first


def fill_rows(shaped: ShapedRows, states: Ints) -> tuple[Floats, Floats, Floats]:
    """[state, j]: the chances of some states. And [state]: their mean and their variance."""
    rows = new_rows(len(states), shaped.shapes.shape[2])
    mean, variance = np.empty((2, len(states)))
    _fill_rows(shaped, states, new_rows(LANES), rows, mean, variance)
    return rows, mean, variance


@kernel
def _fill_rows(
    shaped: ShapedRows, states: Ints, scratch: Floats, rows: Floats, mean: Floats, variance: Floats
) -> None:
    for each in range(len(states)):
        mean[each], variance[each] = fill_row(shaped, states[each], rows[each], scratch)
