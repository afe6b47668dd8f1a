"""The algebra of a fit: principal components of some rows of heights, in small whole numbers."""

from typing import NamedTuple

import numpy as np

from yahtzee_solver.arrays import Floats, Ints
from yahtzee_solver.tables.chances.model import UNIT

_FINEST_STEP = 0.018
_COARSEST_STEP = 0.053
_STEP_GROWTH = 0.0026
"""How far a weight of 1 moves a row. Later shapes are finer ripples, which matter less in a sum."""
_USUAL_DOUBT = 40
_LARGEST_WEIGHT = 127
_NOISE = 2e-4
"""A probe's height is trusted to about this."""


class Shaped(NamedTuple):
    """Some rows, as `model.Level` has them."""

    weights: Ints
    """[k, state]"""
    shapes: Ints
    """[k + 1, j]"""


def shape_whole(rows: Floats, fineness: float) -> Shaped:
    """Rows that are all known in full."""
    typical = rows.mean(axis=0)
    directions = _principal_directions(rows - typical)
    return _in_whole_numbers(typical, directions, directions @ (rows - typical).T, fineness)


def choose_probes(sample: Floats, count: int) -> Ints:
    """The columns that say most about the others, each given those chosen before it."""
    centred = sample - sample.mean(axis=0)
    directions = _principal_directions(centred)[: 2 * count]
    unexplained = np.linalg.norm(centred @ directions.T, axis=0)[:, np.newaxis] * directions
    is_probe = np.zeros(sample.shape[1], dtype=bool)
    for _ in range(count):
        own = (unexplained * unexplained).sum(axis=0) + _NOISE**2 * len(sample)
        shared = (unexplained @ unexplained.T @ unexplained * unexplained).sum(axis=0)
        # Equal columns must not be told apart by rounding, which differs between machines.
        best = (shared / own).round(9).argmax()
        is_probe[best] = True
        column = unexplained[:, best]
        unexplained = unexplained - np.outer(column / own[best], column @ unexplained)
    return np.flatnonzero(is_probe)


def shape_probed(sample: Floats, probes: Ints, probed: Floats, fineness: float) -> Shaped:
    """Rows of which only the `probes` are known. The rest is as a regression in the sample says."""
    typical = sample.mean(axis=0)
    centred = sample - typical
    known = centred[:, probes]
    ridge = _NOISE**2 * len(sample) * np.eye(len(probes))
    slopes = np.linalg.solve(known.T @ known + ridge, known.T @ centred)
    directions = _principal_directions(np.linalg.qr(known, mode="r") @ slopes)
    amounts = directions @ slopes.T @ (probed - typical[probes]).T
    return _in_whole_numbers(typical, directions, amounts, fineness)


def _principal_directions(rows: Floats) -> Floats:
    """[k, j]: the unit vectors along which some rows vary, the greatest variation first."""
    if len(rows) > rows.shape[1]:
        # Fewer rows with the same directions are quicker.
        rows = np.asarray(np.linalg.qr(rows, mode="r"))
    squares, mixtures = np.linalg.eigh(rows @ rows.T)
    kept = np.flatnonzero(squares > _NOISE**2)[::-1]
    directions: Floats = (mixtures[:, kept] / np.sqrt(squares[kept])).T @ rows
    return directions


def _in_whole_numbers(
    typical: Floats, directions: Floats, amounts: Floats, fineness: float
) -> Shaped:
    """`amounts` is [k, state]. Directions whose weights would mostly be 0 are left out."""
    steps = np.minimum(_FINEST_STEP + _STEP_GROWTH * np.arange(len(directions)), _COARSEST_STEP)
    # A step is spread over the columns that are in doubt, so few of them need a smaller one.
    in_doubt = (4 * typical * (1 - typical)).sum()
    steps = steps / fineness * np.sqrt(np.clip(in_doubt, 1, _USUAL_DOUBT) / _USUAL_DOUBT)
    matters = np.sqrt((amounts * amounts).mean(axis=1)) > steps / 2
    steps = np.maximum(steps, np.abs(amounts).max(axis=1) / _LARGEST_WEIGHT)[matters, np.newaxis]
    shapes = np.vstack([typical, steps * directions[matters]])
    return Shaped(np.rint(amounts[matters] / steps), np.rint(UNIT * shapes))
