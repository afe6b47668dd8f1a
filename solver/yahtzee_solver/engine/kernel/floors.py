"""Choosing the best box within the pass that chooses the best hold.

A hold's *floor* in a box is the lowest outcome of any hand that contains it: with 66 in hand, Sixes
takes 12 or more. Where a box's higher outcomes are worth more, a hand's worth in that box is the
best floor of the holds within it. So it is enough to offer each floor to the few holds where it
rises, and `choose_holds` carries it up to the hands. For six dice that is a tenth of the work of
`choose_boxes`, with the same result.
"""

from typing import NamedTuple

import numpy as np

from yahtzee_solver.arrays import Floats, Ints
from yahtzee_solver.engine.kernel.jit import keep_loops_plain, routine
from yahtzee_solver.engine.kernel.simd import LANES, load, maximum, new_rows, splat, store
from yahtzee_solver.engine.kernel.turn import TurnArrays
from yahtzee_solver.rules.game import Rules
from yahtzee_solver.rules.outcomes import ILLEGAL


class Floors(NamedTuple):
    """Where the floors of a game's boxes rise. Each thread needs its own."""

    apply: bool
    """Whether a hand's outcomes are the same on every card. Jokers and orders change them."""
    outcomes: Ints
    """[box]: its first outcome; the next box's first is its end."""
    bounds: Ints
    """[roll - 1, box]: the first and the end of its `rises`."""
    rises: Ints
    """[i]: a hold, and its floor."""
    fall: Floats
    """Scratch [lane]"""


def new_floors(rules: Rules) -> Floors:
    hands, outcomes, boxes = rules.hands, rules.outcomes, len(rules.boxes)
    floors = np.empty((hands.holds, rules.rolls * boxes), dtype=np.int64)
    floors[: hands.count] = np.hstack(list(outcomes.table[:, 1, : hands.count]))
    inherited = np.full_like(floors, ILLEGAL)
    for size in reversed(range(rules.dice.number)):
        some = hands.of_size(size)
        floors[some] = floors[hands.larger[some]].min(axis=1)
    for fewer in hands.smaller.T:
        is_smaller = fewer != np.arange(hands.holds)
        inherited[is_smaller] = np.maximum(inherited, floors[fewer])[is_smaller]
    column, hold = np.nonzero((floors > inherited).T)
    bounds = np.searchsorted(column, np.arange(floors.shape[1])[:, np.newaxis] + [0, 1])
    return Floors(
        apply=not rules.order and not len(outcomes.cases.special),
        outcomes=np.searchsorted(outcomes.box, np.arange(boxes + 1)).astype(np.uint64),
        bounds=bounds.reshape(rules.rolls, boxes, 2).astype(np.uint64),
        rises=np.column_stack([hold, floors[hold, column]]).astype(np.uint16),
        fall=new_rows(LANES),
    )


@routine
def can_offer(floors: Floors, turn: TurnArrays, filled: int, lanes: int) -> bool:
    """Whether in the first few lanes no outcome of an open box is worth less than a lower one."""
    keep_loops_plain()
    if not floors.apply:
        return False
    fall, worth = splat(0.0), turn.worth
    for box in range(len(floors.outcomes) - 1):
        if not filled >> box & 1:
            for outcome in range(floors.outcomes[box] + np.uint64(1), floors.outcomes[box + 1]):
                lower = load(worth, outcome - np.uint64(1))
                fall = maximum(fall, lower + splat(-1.0) * load(worth, outcome))
    store(floors.fall, 0, fall)
    falls = False
    for lane in range(lanes):
        falls |= floors.fall[lane] > 0
    return not falls


@routine
def offer_floors(floors: Floors, turn: TurnArrays, filled: int, roll: int) -> None:
    """Raise the holds in `turn.rows` to what their floors in the open boxes are worth."""
    keep_loops_plain()
    rows, worth, rises, bounds = turn.rows, turn.worth, floors.rises, floors.bounds[roll]
    for box in range(len(bounds)):
        if not filled >> box & 1:
            for each in range(bounds[box, 0], bounds[box, 1]):
                hold = rises[each, 0]
                store(rows, hold, maximum(load(rows, hold), load(worth, rises[each, 1])))
