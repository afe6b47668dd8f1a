"""Backward induction: the value of every state, level by level from the full card.

A level needs only the one before it, and its cards do not need each other. So a level is cut into
runs of cards, which any thread or machine may solve, with the same result to the last bit.
"""

from __future__ import annotations

import threading
from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from yahtzee_solver.arrays import Floats, Ints
from yahtzee_solver.engine.backward.mean import new_means, solve_cards
from yahtzee_solver.engine.kernel.coloured_turn import new_grid, suits
from yahtzee_solver.engine.kernel.turn import new_turn
from yahtzee_solver.engine.run.executor import Crew, hire
from yahtzee_solver.engine.space.states import StateSpace
from yahtzee_solver.engine.space.successors import Layout, new_layout
from yahtzee_solver.reporting import Progress
from yahtzee_solver.rules.game import Rules
from yahtzee_solver.rules.state import State

_TASKS_A_CORE = 3
_LARGEST_TASK = 50_000_000
"""In states times holds: a few hundredths of a second."""
_LARGEST_PARCEL = 1 << 17
"""In states: some megabytes to send, and for painted dice some seconds of work."""


def describe_cards(space: StateSpace, cards: Ints) -> Ints:
    """[i]: a card, its filled boxes and its due boxes, as kernels take them."""
    filled = space.filled(cards)
    return np.column_stack([cards, filled, space.rules.due(filled)])


def split_level(
    space: StateSpace, level: int, parts: int, start: int = 0
) -> list[tuple[Ints, range]]:
    """A level as up to `parts` runs of cards of about equal size, each with its states.

    Runs that end before state `start` are left out.
    """
    cards, states = space.cards(level), space.states(level)
    starts = np.append(space.first[cards], states.stop)
    cuts = np.searchsorted(starts, np.linspace(states.start, states.stop, parts + 1)).tolist()
    runs = ((cards[a:b], range(starts[a], starts[b])) for a, b in pairwise(cuts) if a < b)
    return [run for run in runs if run[1].stop > start]


class LevelSolver:
    """Solves any cards of a space, from any thread."""

    def __init__(self, space: StateSpace, unroll: bool | None = None) -> None:
        self.space = space
        self._unroll = unroll
        self.layout = new_layout(space)
        self._scratch = threading.local()

    def solve(self, level: int, cards: Ints, later: Floats, out: Floats) -> None:
        """Fill `out` with the values of some cards of a level, given those of the level before."""
        self.solve_with(self.layout, cards, later, self.space.states(level - 1).start, out)

    def solve_with(
        self, layout: Layout, cards: Ints, later: Floats, base: int, out: Floats
    ) -> None:
        """As `solve`, where a card's successors begin at `later[layout.first[card] - base]`."""
        scratch, space, dice = self._scratch, self.space, self.space.rules.dice
        if not hasattr(scratch, "means"):
            turn = new_turn(space.rules, unroll=self._unroll)
            scratch.turn, scratch.grid = new_grid(turn, dice) if suits(dice) else (turn, None)
            scratch.means = new_means(space, layout)
        described = describe_cards(space, cards)
        solve_cards(scratch.turn, scratch.grid, layout, scratch.means, described, later, base, out)

    def fill(
        self, crew: Crew, level: int, start: int, later: Floats, values: Floats
    ) -> Iterator[int]:
        """Fill in a level's `values` from state `start` on, and yield each state reached."""
        space = self.space
        states = space.states(level)

        def work(task: tuple[Ints, range]) -> int:
            cards, some = task
            self.solve(level, cards, later, values[some.start - states.start :])
            return some.stop

        tasks = split_level(space, level, count_tasks(space, level, crew), start)
        if not crew.is_remote:
            yield from crew.run(work, tasks)
            return
        parcels = (pack(space, level, cards, later) for cards, _ in tasks)
        for solved, (_, some) in zip(crew.run(solve_parcel, parcels), tasks, strict=True):
            values[some.start - states.start : some.stop - states.start] = solved
            yield some.stop


def count_tasks(space: StateSpace, level: int, crew: Crew) -> int:
    """Enough to keep a crew busy, and small enough to stop promptly or to send."""
    largest = _LARGEST_PARCEL if crew.is_remote else _LARGEST_TASK // space.rules.hands.holds
    return max(len(space.states(level)) // largest, crew.cores * _TASKS_A_CORE)


class Parcel(NamedTuple):
    """A task for another process: some cards, and the values of just the cards that follow."""

    root: State
    cards: Ints
    later: Floats


def cards_after(space: StateSpace, cards: Ints) -> Ints:
    """The cards with one box more filled than some of `cards`, in the order of their states."""
    after = cards[:, np.newaxis] | 1 << np.arange(len(space.boxes))
    return np.unique(after[after != cards[:, np.newaxis]])


def pack(space: StateSpace, level: int, cards: Ints, later: Floats) -> Parcel:
    needed = cards_after(space, cards)
    sizes = space.sizes[needed]
    shifts = space.first[needed] - space.states(level - 1).start - (np.cumsum(sizes) - sizes)
    return Parcel(space.root, cards, later[np.arange(sizes.sum()) + np.repeat(shifts, sizes)])


def solve_parcel(parcel: Parcel) -> Floats:
    solver = solver_for(parcel.root)
    space = solver.space
    needed = cards_after(space, parcel.cards)
    first = np.zeros_like(space.first)
    first[needed] = np.cumsum(space.sizes[needed]) - space.sizes[needed]
    later = np.require(parcel.later, requirements=["W", "A"])  # as the kernel was compiled for
    values = np.empty(space.sizes[parcel.cards].sum())
    solver.solve_with(solver.layout._replace(first=first), parcel.cards, later, 0, values)
    return values


@lru_cache(maxsize=1)
def solver_for(root: State) -> LevelSolver:
    """The solver that a worker process keeps from one task to the next."""
    return LevelSolver(StateSpace(root), unroll=True)


def solve_in_order(
    space: StateSpace,
    crew: Crew,
    start: int = 0,
    recall: Callable[[int, Floats], None] | None = None,
    unroll: bool | None = None,
) -> Iterator[Floats]:
    """Yield the values of the states from `start` on, in pieces, holding two levels at a time.

    `recall(state, out)` fills `out` with values from `state` on, all of them before `start`.
    """
    solver, later = LevelSolver(space, unroll), np.zeros(0)
    for level in range(space.levels):
        states = space.states(level)
        if space.states(min(level + 1, space.levels - 1)).stop <= start:
            continue
        values = np.empty(len(states)) if level else np.zeros(len(states))
        known = min(max(start - states.start, 0), len(states))
        if recall and known:
            recall(states.start, values[:known])
        for stop in solver.fill(crew, level, start, later, values) if level else [states.stop]:
            yield values[known : stop - states.start]
            known = stop - states.start
        later = values


def solve(
    space: StateSpace,
    threads: int | None = None,
    progress: Progress | None = None,
    unroll: bool | None = None,
) -> Floats:
    """The value of every state. For `unroll`, see `new_turn`."""
    values, done = np.empty(space.count), 0
    with hire(threads) as crew:
        for piece in solve_in_order(space, crew, unroll=unroll):
            values[done : done + len(piece)] = piece
            done += len(piece)
            if progress:
                progress(done, space.count)
    return values


def warm_up(rules: Rules) -> None:
    """Load or compile the kernel, so that a timing does not include that."""
    last_turn = State(rules, rules.full_card - 1, (0,) * len(rules.counters))
    solve(StateSpace(last_turn), threads=1)
