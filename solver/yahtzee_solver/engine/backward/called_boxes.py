"""Backward induction for a game in which the box due is drawn at random from the open ones."""

from __future__ import annotations

from functools import partial

import numpy as np

from yahtzee_solver.arrays import Floats
from yahtzee_solver.engine.backward.mean import new_means, solve_cards
from yahtzee_solver.engine.kernel.turn import new_turn
from yahtzee_solver.engine.run.threads import thread_map
from yahtzee_solver.engine.space.states import StateSpace
from yahtzee_solver.engine.space.successors import new_layout


def solve_calls(space: StateSpace, threads: int | None = None) -> Floats:
    """[state, box]: the best mean once a box is due. A last column has it before the draw.

    `space` is that of a whole game with an order, whose exceptions hold as usual.
    """
    layout, boxes = new_layout(space), len(space.boxes)
    values = np.zeros((space.count, boxes + 1))

    def solve_box(level: int, later: Floats, box: int) -> None:
        cards, states = space.cards(level), space.states(level)
        is_open = cards >> box & 1 == 0
        called = np.column_stack([cards, cards, np.full_like(cards, 1 << box)])[is_open]
        out, base = np.empty(space.sizes[cards[is_open]].sum()), space.states(level - 1).start
        turn, means = new_turn(space.rules), new_means(space, layout)
        solve_cards(turn, None, layout, means, called, later, base, out)
        values[states.start : states.stop, box][np.repeat(is_open, space.sizes[cards])] = out

    with thread_map(threads) as run:
        for level in range(1, space.levels):
            states, before = space.states(level), space.states(level - 1)
            later = values[before.start : before.stop, -1].copy()
            list(run(partial(solve_box, level, later), range(boxes)))
            solved = values[states.start : states.stop]
            solved[:, -1] = solved[:, :-1].sum(axis=1) / level
    return values
