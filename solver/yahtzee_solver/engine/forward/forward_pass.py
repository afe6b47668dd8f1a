"""A strategy as a Markov chain, followed forwards through all the states that it can reach."""

import math
from collections.abc import Callable, Iterator
from functools import partial
from typing import TypeAlias

import numpy as np

from yahtzee_solver.arrays import Floats, Ints
from yahtzee_solver.engine.forward.step import Step
from yahtzee_solver.engine.forward.transitions import Edges, list_edges
from yahtzee_solver.engine.run.executor import thread_map
from yahtzee_solver.engine.space.states import StateSpace
from yahtzee_solver.reporting import Progress
from yahtzee_solver.rules.game import Rules

OutcomeChances: TypeAlias = Callable[[Ints, Ints], Floats]
"""From some states' filled boxes and counters to [state, outcome]: the chance of ending so."""

_LARGEST_TASK = 500_000
"""In states times holds."""


def forward_pass(
    space: StateSpace,
    outcome_chances: OutcomeChances,
    states: Ints,
    threads: int | None = None,
    progress: Progress | None = None,
    works_ahead: bool = True,
) -> Iterator[Step]:
    """Each turn from some states of one level, given in rising order, until the card is full.

    A game that has run out of lives goes on with payoffs of zero. The threads work on the next
    turn while the caller has this one; turn `works_ahead` off if the chances depend on the caller.
    """

    def edges(filled: Ints, counters: Ints, some: slice) -> Edges:
        starts = filled[some], counters[some]
        found = list_edges(space, *starts, outcome_chances(*starts))
        found.source[:] += some.start
        return found

    def begin(states: Ints) -> tuple[Ints, Ints, Iterator[Edges]]:
        filled, counters = space.describe(states)
        tasks = split(space.rules, len(states))
        return filled, counters, run(partial(edges, filled, counters), tasks)

    boxes = len(space.rules.boxes) - int(space.describe(states[:1])[0][0]).bit_count()
    with thread_map(threads) as run:
        begun = None
        for level in reversed(range(boxes)):
            filled, counters, tasks = begun or begin(states)
            source, outcome, chance, payoff, after = map(np.concatenate, zip(*tasks, strict=True))
            span = space.states(level)
            after -= span.start
            is_reached = np.zeros(len(span), dtype=bool)
            is_reached[after] = True
            target = (np.cumsum(is_reached, dtype=np.int32) - 1)[after]
            following = np.flatnonzero(is_reached) + span.start
            begun = begin(following) if works_ahead and level else None
            yield Step(states, filled, counters, source, outcome, chance, payoff, target, following)
            states = following
            if progress:
                report_level(progress, level, boxes)


def report_level(progress: Progress, level: int, boxes: int) -> None:
    """Report a pass from so many open boxes as done down to a level, by its share of the cards."""
    progress(sum(math.comb(boxes, n) for n in range(level, boxes + 1)), 2**boxes)


def split(rules: Rules, states: int) -> list[slice]:
    """Some states as tasks for threads."""
    size = max(_LARGEST_TASK // rules.hands.holds, 64)
    return [slice(start, start + size) for start in range(0, states, size)]
