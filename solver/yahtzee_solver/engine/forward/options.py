"""The mean value of every move in many positions."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from yahtzee_solver.arrays import Floats, Ints, int64
from yahtzee_solver.engine.backward.mean import Means, look_ahead, new_means, value_outcomes
from yahtzee_solver.engine.forward.choices import links_for, same_card, split_by_card
from yahtzee_solver.engine.kernel.jit import kernel
from yahtzee_solver.engine.kernel.simd import LANES, new_rows
from yahtzee_solver.engine.kernel.turn import Turn, new_turn, solve_turn, take_card
from yahtzee_solver.engine.run.threads import thread_map
from yahtzee_solver.engine.space.states import StateSpace
from yahtzee_solver.engine.space.successors import Layout, new_layout


class _Batch(NamedTuple):
    cards: Ints
    filled: Ints
    due: Ints
    counters: Ints
    faces: Ints
    hands: Ints
    rolls: Ints
    boxes: Floats
    holds: Floats


@kernel
def _value_moves(
    turn: Turn,
    layout: Layout,
    means: Means,
    values: Floats,
    batch: _Batch,
    order: Ints,
    without: Ints,
    holds: Floats,
    kept: Ints,
) -> None:
    start = 0
    while start < len(order):
        count = same_card(batch.filled, batch.due, order, start, LANES)
        card, filled = batch.cards[order[start]], batch.filled[order[start]]
        level = take_card(turn, filled, batch.due[order[start]])
        first_roll = len(holds)
        for lane in range(count):
            first_roll = min(first_roll, batch.rolls[order[start + lane]] - 1)
            for counter in range(len(layout.goals)):
                means.tile.counters[counter, lane] = batch.counters[order[start + lane], counter]
        look_ahead(layout, means, card, level, count, values, int64(0))
        value_outcomes(layout, means, card, int64(0), turn.worth)
        if first_roll < len(holds):
            solve_turn(turn, level, holds)

        for lane in range(count):
            each = order[start + lane]
            hand, roll = batch.hands[each], batch.rolls[each] - 1
            own, link = links_for(turn, roll), 0
            for box in range(batch.boxes.shape[1]):
                worth = -np.inf
                if not filled >> box & 1:
                    worth = turn.worth[turn.links[own, link, hand], lane]
                    link += 1
                batch.boxes[each, box] = means.sign * worth if worth > -np.inf else np.nan
            # Going down from all the dice, a subset is one with a die more, less that die.
            kept[-1] = hand
            for subset in range(len(kept) - 1, -1, -1):
                die = 0
                while subset >> die & 1:
                    die += 1
                if die < batch.faces.shape[1]:
                    kept[subset] = without[kept[subset | 1 << die], batch.faces[each, die]]
                worth = holds[roll, kept[subset], lane] if roll < len(holds) else np.nan
                batch.holds[each, subset] = means.sign * worth
        start += count


def value_moves(
    space: StateSpace,
    values: Floats,
    filled: Ints,
    counters: Ints,
    faces: Ints,
    rolls: Ints,
    threads: int | None = None,
) -> tuple[Floats, Floats]:
    """[position, box] and [position, subset of the dice]: each move's value, NaN if illegal.

    Every position must be a state of `space` with a box open. Bit `i` of a subset keeps the die
    whose face is `faces[position, i]`.
    """
    rules, hands = space.rules, space.rules.hands
    subsets = 1 << rules.dice.number
    given = (
        space.card(filled),
        filled,
        rules.due(filled),
        counters,
        faces,
        hands.find(faces),
        rolls,
    )
    batch = _Batch._make(
        [
            *(np.array(each, dtype=np.int64, order="C") for each in given),
            np.empty((len(filled), len(rules.boxes))),
            np.empty((len(filled), subsets)),
        ]
    )
    layout, without = new_layout(space), hands.without

    def work(order: Ints) -> None:
        holds, kept = new_rows(rules.rolls - 1, hands.holds, LANES), np.zeros(subsets, np.int64)
        turn, means = new_turn(rules), new_means(space, layout)
        _value_moves(turn, layout, means, values, batch, order, without, holds, kept)

    with thread_map(threads) as run:
        list(run(work, split_by_card(rules, batch.filled, threads)))
    return batch.boxes, batch.holds
