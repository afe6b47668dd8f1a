"""The best mean of a game in which the box due is drawn at random from the open ones."""

import numpy as np

from yahtzee_solver.arrays import Floats, Ints
from yahtzee_solver.engine.backward.by_card import CardRecurrence, LaterValues
from yahtzee_solver.engine.backward.mean import new_means, solve_means
from yahtzee_solver.engine.kernel.turn import new_turn
from yahtzee_solver.engine.space.successors import new_layout
from yahtzee_solver.rules.state import State


class CalledBoxRecurrence(CardRecurrence):
    """A state has the best mean once each box is due, and then the best mean before the draw.

    The game must have an order of boxes, whose exceptions hold as usual.
    """

    def __init__(self, root: State) -> None:
        super().__init__(root, width=len(root.rules.boxes) + 1)
        self._layout = new_layout(self.space)

    def solve_cards(self, level: int, cards: Ints, later: LaterValues, out: Floats) -> None:
        layout, sizes = self._layout._replace(first=later.first), self.space.sizes[cards]
        turn, means = new_turn(self.space.rules), new_means(self.space, layout)
        before_draw = later.values.reshape(-1, self.width)[:, -1].copy()
        rows, filled = out.reshape(-1, self.width), self.space.filled(cards)
        rows[:] = 0
        for box in self.space.boxes:
            is_open = filled >> box & 1 == 0
            called = self.space.kernel_cards(cards[is_open])
            called[:, 2] = 1 << box
            solved = np.empty(sizes[is_open].sum())
            solve_means(turn, None, layout, means, called, before_draw, later.base, solved)
            rows[np.repeat(is_open, sizes), box] = solved
        rows[:, -1] = rows[:, :-1].sum(axis=1) / level
