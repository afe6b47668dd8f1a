"""A row of the chance model, in compiled code. `tables/chances/model.py` says what it is."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from yahtzee_solver.arrays import Floats, Ints
from yahtzee_solver.engine.kernel.jit import inline, keep_loops_plain, routine
from yahtzee_solver.engine.kernel.simd import LANES, Row, load, maximum, new_rows, splat, store

_BLOCK = 4 * LANES
"""The columns whose sums are carried in registers together."""


class ShapedRows(NamedTuple):
    """A level of the model."""

    first: Ints
    group: Ints
    weights: Ints
    shapes: Floats
    """[group, k + 1, j], as heights, and with zeros up to a whole number of blocks."""

    @classmethod
    def of(cls, level: tuple[Ints, ...], unit: int) -> ShapedRows:
        first, group, weights, shapes = level
        groups, count, width = shapes.shape
        heights = new_rows(groups, count, -(-width // _BLOCK) * _BLOCK)
        np.divide(shapes, unit, out=heights[:, :, :width])
        return cls(first, group, weights, heights)


@inline
def _as_chances(sums: Row) -> Row:
    zero = splat(0.0)
    one = splat(1.0)
    heights = one - maximum(one - maximum(sums, zero), zero)
    return heights * heights * (splat(3.0) - heights - heights)


@routine
def fill_row(shaped: ShapedRows, state: int, row: Floats) -> Row:
    """Fill `row` with the chances of a state. Returns their sum, lane by lane."""
    keep_loops_plain()
    shapes = shaped.shapes
    weights = shaped.weights
    parts = shapes.shape[2] // LANES
    typical = shaped.group[state] * shapes.shape[1] * parts
    total = splat(0.0)
    for part in range(0, parts, _BLOCK // LANES):
        place = typical + part
        a = load(shapes, place)
        b = load(shapes, place + 1)
        c = load(shapes, place + 2)
        d = load(shapes, place + 3)
        for k in range(np.uint64(len(weights))):
            place += parts
            weight = splat(np.float64(weights[k, np.uint64(state)]))
            a = a + weight * load(shapes, place)
            b = b + weight * load(shapes, place + 1)
            c = c + weight * load(shapes, place + 2)
            d = d + weight * load(shapes, place + 3)
        for within, sums in enumerate((a, b, c, d)):
            chances = _as_chances(sums)
            store(row, part + within, chances)
            total = total + chances
    return total
