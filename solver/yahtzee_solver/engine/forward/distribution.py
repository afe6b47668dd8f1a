"""The exact distribution of the score, carried along a forward pass.

Each state has a row with the chance of arriving there with each score. Scores are counted in
steps of the payoffs' greatest common divisor, and a row spans only those that can occur.
"""

import math
from fractions import Fraction
from functools import partial
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from yahtzee_solver.arrays import Floats, Ints, sum_by
from yahtzee_solver.engine.forward.forward_pass import Step
from yahtzee_solver.engine.kernel.jit import kernel
from yahtzee_solver.engine.run import machine
from yahtzee_solver.engine.run.executor import thread_count, thread_map
from yahtzee_solver.errors import TooLargeError
from yahtzee_solver.rules.game import Rules
from yahtzee_solver.text import show_size

MOST_BYTES = 6_000_000_000
FINEST_STEP = 10_000
"""Payoffs must be fractions with a common denominator up to this."""
_TASK_CELLS = 4_000_000


class _Rows(NamedTuple):
    lows: Ints
    """[state]: the score of its first cell."""
    starts: Ints
    """[state]: its first cell; the next state's first is its end."""
    cells: Floats


class ScoreChances:
    """The chance of each state and score so far. It begins at one state, with nothing scored."""

    def __init__(self, rules: Rules, threads: int | None = None) -> None:
        self._rules, self._threads = rules, thread_count(threads)
        self._step = _common_step(rules)
        self._rows = _Rows(np.zeros(1, dtype=np.int64), np.arange(2), np.ones(1))

    def advance(self, turn: Step) -> None:
        """Play one more turn."""
        before, count = self._rows, len(turn.following)
        shift = np.rint(turn.payoff / float(self._step)).astype(np.int64)
        landing = before.lows[turn.source] + shift
        lows, ends = np.full(count, landing.max()), np.full(count, landing.min())
        np.minimum.at(lows, turn.target, landing)
        np.maximum.at(ends, turn.target, landing + np.diff(before.starts)[turn.source])
        check_cells_fit(self._rules, len(before.cells) + float((ends - lows).sum(dtype=np.float64)))
        starts = np.append(0, np.cumsum(ends - lows))
        after = _Rows(lows, starts, np.zeros(starts[-1]))
        # A task owns its targets, so every sum runs in the same order on any number of threads.
        tasks = min(len(after.cells) // _TASK_CELLS + 1, 4 * self._threads)
        cuts = np.searchsorted(starts, np.linspace(0, starts[-1], tasks + 1)).tolist()
        add = partial(_add_rows, before, after, turn.source, turn.target, turn.chance, landing)
        with thread_map(self._threads) as run:
            list(run(lambda bounds: add(*bounds), pairwise(cuts)))
        self._rows = after

    def totals(self) -> tuple[Floats, Floats]:
        """The scores that can occur, in rising order, and the chance of each."""
        lows, starts, cells = self._rows
        steps = np.arange(len(cells)) + np.repeat(lows - starts[:-1], np.diff(starts))
        distinct, numbers = np.unique(steps[cells > 0], return_inverse=True)
        scores = distinct * float(self._step.numerator) / self._step.denominator
        return scores, sum_by(numbers, cells[cells > 0])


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


@kernel
def _add_rows(
    before: _Rows,
    after: _Rows,
    source: Ints,
    target: Ints,
    chance: Floats,
    landing: Ints,
    first: int,
    end: int,
) -> None:
    """For the edges into some states, add the source's row to the target's, moved by the payoff."""
    for edge in range(len(source)):
        if first <= target[edge] < end:
            row = before.cells[before.starts[source[edge]] : before.starts[source[edge] + 1]]
            start = after.starts[target[edge]] + landing[edge] - after.lows[target[edge]]
            into, weight = after.cells[start : start + len(row)], chance[edge]
            for cell in range(len(row)):
                into[cell] += weight * row[cell]
