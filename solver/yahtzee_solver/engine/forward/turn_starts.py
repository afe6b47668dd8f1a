"""Many positions' turns at once: what each is worth before its first roll."""

from __future__ import annotations

import numpy as np

from yahtzee_solver.arrays import Floats, Ints
from yahtzee_solver.engine.forward.choices import run_by_card, same_card, take_worths
from yahtzee_solver.engine.kernel.jit import kernel
from yahtzee_solver.engine.kernel.simd import LANES, new_rows, store
from yahtzee_solver.engine.kernel.turn import Turn, solve_turn
from yahtzee_solver.rules.game import Rules


@kernel
def _value_turns(
    turn: Turn,
    order: Ints,
    filled: Ints,
    due: Ints,
    worth: Floats,
    no_holds: Floats,
    result: Floats,
    out: Floats,
) -> None:
    start = 0
    while start < len(order):
        count = same_card(filled, due, order, start, LANES)
        open_boxes = take_worths(turn, order[start : start + count], filled, due, worth)
        store(result, 0, solve_turn(turn, open_boxes, no_holds))
        for lane in range(count):
            out[order[start + lane]] = result[lane]
        start += count


def value_turns(rules: Rules, filled: Ints, worth: Floats, threads: int | None = None) -> Floats:
    """[turn]: the mean worth of a turn on each card, played as well as possible.

    `worth` is [turn, outcome], finite, and higher is better.
    """
    values = np.empty(len(filled))

    def work(turn: Turn, order: Ints, filled: Ints, due: Ints, worth: Floats) -> None:
        scratch = new_rows(0, 0, LANES), new_rows(LANES)
        _value_turns(turn, order, filled, due, worth, *scratch, values)

    run_by_card(rules, filled, worth, threads, work)
    return values
