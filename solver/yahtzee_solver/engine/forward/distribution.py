"""The exact distribution of the score, carried along a forward pass.

Each state has a row with the chance of arriving there with each score. Scores are counted in
steps of the payoffs' greatest common divisor, and a row spans only those that can occur.
"""

import math
from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from yahtzee_solver.arrays import Floats, Ints, int64, sum_by
from yahtzee_solver.engine.forward.step import Step
from yahtzee_solver.engine.kernel.jit import inline, keep_loops_plain, kernel
from yahtzee_solver.engine.kernel.simd import LANES, load, load_at, new_rows, splat, store
from yahtzee_solver.engine.run import machine
from yahtzee_solver.engine.run.executor import thread_count, thread_map
from yahtzee_solver.errors import TooLargeError
from yahtzee_solver.rules.game import Rules
from yahtzee_solver.text import show_size

MOST_BYTES = 6_000_000_000
FINEST_STEP = 10_000
"""Payoffs must be fractions with a common denominator up to this."""
_TASK_CELLS = 1_000_000
_FAR = 1 << 61


class _Rows(NamedTuple):
    """Each row begins on a boundary of `LANES` cells, with so many zeros or more on each side."""

    lows: Ints
    """[state]: the score of its first cell."""
    widths: Ints
    """[state]: how many cells it has; 0 if no game comes there."""
    starts: Ints
    """[state]: its first cell."""
    cells: Floats


class ScoreChances:
    """The chance of each state and score so far. It begins at one state, with nothing scored."""

    def __init__(self, rules: Rules, threads: int | None = None) -> None:
        self._rules = rules
        self._threads = thread_count(threads)
        self._step = _common_step(rules)
        self._buffers = [new_rows(0), new_rows(0)]
        """Levels take turns in these, since fresh memory costs more than the sums do."""
        self._rows = self._new_rows(np.zeros(1, dtype=np.int64), np.ones(1, dtype=np.int64), 0)
        self._rows.cells[self._rows.starts] = 1

    def advance(self, turn: Step) -> None:
        """Play one more turn."""
        before = self._rows
        edges = _Edges(turn.source, turn.target, turn.chance, turn.payoff, 1 / float(self._step))
        lows = np.full(len(turn.following), _FAR)
        ends = np.full(len(turn.following), -_FAR)
        _find_spans(before, edges, lows, ends)
        after = self._new_rows(lows, np.maximum(ends - lows, 0), len(before.cells))
        # A task owns its targets, so every sum runs in the same order on any number of threads.
        tasks = min(len(after.cells) // _TASK_CELLS + 1, self._threads)
        cuts = np.searchsorted(after.starts, np.linspace(0, len(after.cells), tasks + 1)).tolist()
        with thread_map(tasks) as run:
            list(run(lambda bounds: _add_rows(before, after, edges, *bounds), pairwise(cuts)))
        self._rows = after

    def _new_rows(self, lows: Ints, widths: Ints, cells_in_use: int) -> _Rows:
        check_cells_fit(self._rules, cells_in_use + float(widths.sum(dtype=np.float64)))
        room = (-(-widths // LANES) + 1) * LANES
        ends = LANES + np.cumsum(room)
        self._buffers.reverse()
        if len(self._buffers[0]) < ends[-1]:
            self._buffers[0] = new_rows(int(ends[-1]))
        else:
            self._buffers[0][: ends[-1]] = 0
        return _Rows(lows, widths, ends - room, self._buffers[0][: ends[-1]])

    def totals(self) -> tuple[Floats, Floats]:
        """The scores that can occur, in rising order, and the chance of each."""
        lows, _, starts, cells = self._rows
        used = np.flatnonzero(cells)
        states = np.searchsorted(starts, used, side="right") - 1
        distinct, numbers = np.unique(used + (lows - starts)[states], return_inverse=True)
        scores = distinct * float(self._step.numerator) / self._step.denominator
        return scores, sum_by(numbers, cells[used])


def check_cells_fit(rules: Rules, cells: float) -> None:
    if 8 * cells > (most := min(MOST_BYTES, machine.memory())):
        raise TooLargeError(
            f"The scores of {rules.label}, in steps of {_common_step(rules)}, need more than "
            f"{show_size(most)} for their exact distribution. Use smaller or rounder payoffs, "
            "or sample it with `yahtzee simulate`."
        )


def _common_step(rules: Rules) -> Fraction:
    outcomes = rules.outcomes
    amounts = np.unique(np.outer(rules.turn_weights, np.append(outcomes.pays, outcomes.tier_pays)))
    fractions = [Fraction(each).limit_denominator(FINEST_STEP) for each in amounts.tolist()]
    denominator = math.lcm(*(each.denominator for each in fractions))
    are_equal = np.allclose(amounts, np.array(fractions, dtype=np.float64), rtol=1e-13, atol=1e-13)
    if denominator > FINEST_STEP or not are_equal:
        raise TooLargeError(
            f"The payoffs of {rules.label} are too fine for an exact distribution: they share no "
            f"step of 1/{FINEST_STEP:,} or more. Round them, or sample it with `yahtzee simulate`."
        )
    return Fraction(math.gcd(*(int(each * denominator) for each in fractions)) or 1, denominator)


class _Edges(NamedTuple):
    source: Ints
    target: Ints
    chance: Floats
    payoff: Floats
    steps_a_point: float


@inline
def _landing(before: _Rows, edges: _Edges, edge: int) -> int:
    """The score that an edge makes of the first cell of its source."""
    steps = int64(np.rint(edges.payoff[edge] * edges.steps_a_point))
    return int64(before.lows[np.uint64(edges.source[edge])] + steps)


@kernel
def _find_spans(before: _Rows, edges: _Edges, lows: Ints, ends: Ints) -> None:
    """Widen each following state's span of scores to take in all that leads there."""
    for edge in range(np.uint64(len(edges.source))):
        target = np.uint64(edges.target[edge])
        landing = _landing(before, edges, edge)
        lows[target] = min(lows[target], landing)
        ends[target] = max(ends[target], landing + before.widths[np.uint64(edges.source[edge])])


@kernel
def _add_rows(before: _Rows, after: _Rows, edges: _Edges, first: int, end: int) -> None:
    """For the edges into some states, add the source's row to the target's, moved by the payoff.

    Whole rows of lanes are added, so the source is read from some way into the zeros around it.
    """
    keep_loops_plain()
    for edge in range(np.uint64(len(edges.source))):
        if not first <= edges.target[edge] < end:
            continue
        source = np.uint64(edges.source[edge])
        target = np.uint64(edges.target[edge])
        cell = np.uint64(after.starts[target] + _landing(before, edges, edge) - after.lows[target])
        early = int64(cell % np.uint64(LANES))
        read = before.starts[source] - early
        row = int64(cell // np.uint64(LANES))
        weight = splat(edges.chance[edge])
        for _ in range((early + before.widths[source] + LANES - 1) // LANES):
            store(after.cells, row, load(after.cells, row) + weight * load_at(before.cells, read))
            row += 1
            read += LANES
