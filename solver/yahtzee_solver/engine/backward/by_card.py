"""Recurrences with the same number of values for every state, which are solved card by card."""

from abc import abstractmethod
from collections.abc import Hashable
from typing import NamedTuple

import numpy as np

from yahtzee_solver.arrays import Floats, Ints
from yahtzee_solver.engine.backward.induction import Recurrence, Task, even_tasks, packed_starts
from yahtzee_solver.engine.run.executor import Executor
from yahtzee_solver.engine.space.states import StateSpace
from yahtzee_solver.rules.state import State

_LARGEST_TASK = 50_000_000
"""In states times holds: a few hundredths of a second."""


class LaterValues(NamedTuple):
    """The values of the states that can follow a task's cards."""

    values: Floats
    first: Ints
    """[card]: its first state, which is state `first[card] - base` of `values`."""
    base: int


class CardRecurrence(Recurrence):
    """A level has `width` values for each of its states. A subclass writes `solve_cards`."""

    def __init__(self, root: State, *arguments: Hashable, width: int = 1) -> None:
        super().__init__(root, *arguments)
        self.space = StateSpace(root)
        self.width = width
        self.sizes = [width * len(self.space.states(level)) for level in range(self.space.levels)]
        self.most_states = _LARGEST_TASK // root.rules.hands.holds
        """About how many states the largest task has."""

    @abstractmethod
    def solve_cards(self, level: int, cards: Ints, later: LaterValues, out: Floats) -> None:
        """Fill `out` with the values of some cards of a level."""

    def terminal_values(self) -> Floats:
        return np.zeros(self.sizes[0])

    def split(self, level: int, executor: Executor) -> list[Task]:
        cards = self.space.cards(level)
        states = self.space.sizes[cards]
        return even_tasks(level, cards, states * self.width, states, self.most_states, executor)

    def reads(self, task: Task) -> tuple[Ints, Ints]:
        space = self.space
        cards = self.space.cards_after(task.items)
        first = space.first[cards] - space.states(task.level - 1).start
        return first * self.width, space.sizes[cards] * self.width

    def solve(self, task: Task, later: Floats, out: Floats) -> None:
        space = self.space
        first = space.first
        base = space.states(task.level - 1).start
        if task.is_remote:
            cards = space.cards_after(task.items)
            first = np.zeros_like(first)
            base = 0
            first[cards] = packed_starts(space.sizes[cards])
        self.solve_cards(task.level, task.items, LaterValues(later, first, base), out)
