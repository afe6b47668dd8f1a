"""A strategy as a Markov chain, followed forwards through all the states that it can reach."""

import math
from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple, TypeAlias

import numpy as np

from yahtzee_solver.arrays import Array, Bools, Floats, Ints, sum_by
from yahtzee_solver.engine.forward.transitions import Edges, list_edges
from yahtzee_solver.engine.run.executor import thread_map
from yahtzee_solver.engine.space.states import StateSpace
from yahtzee_solver.reporting import Progress
from yahtzee_solver.rules.game import Rules

OutcomeChances: TypeAlias = Callable[[Ints, Ints], Floats]
"""From some states' filled boxes and counters to [state, outcome]: the chance of ending so."""

_LARGEST_TASK = 500_000
"""In states times holds."""


class Step(NamedTuple):
    """One turn of a forward pass. An *edge* is a state and an outcome that its turn can have."""

    states: Ints
    """[state]: its number in the space."""
    filled: Ints
    counters: Ints
    source: Ints
    """[edge]: a place in `states`."""
    outcome: Ints
    chance: Floats
    """[edge]: given that its source is reached."""
    payoff: Floats
    target: Ints
    """[edge]: a place in `following`."""
    following: Ints
    """The next step's `states`."""

    def carry(self, reach: Floats, only: Bools | bool = True) -> Floats:
        """From the chance of each state to that of each following one, over `only` some edges."""
        flow = reach[self.source] * self.chance * only
        return sum_by(self.target, flow, len(self.following))

    def expect(self, amounts: Array) -> Floats:
        """[state]: the mean of something that is given for each edge."""
        return sum_by(self.source, self.chance * amounts, len(self.states))

    def variances(self, values: Floats) -> Floats:
        """[state]: what this turn adds to the variance of the final score, given `values`.

        If they are the values of the strategy that is played, the expected final score moves by
        steps with a mean of zero. These are uncorrelated, so their variances add up.
        """
        before, after = values[self.states][self.source], values[self.following][self.target]
        return self.expect((self.payoff + after - before) ** 2)

    def reaches(self, rules: Rules, counter: int, goal: int) -> Bools:
        """[edge]: whether it takes a counter to a goal."""
        short = (goal - self.counters[:, counter])[self.source]
        reaches: Bools = (short > 0) & (rules.outcomes.steps[:, counter][self.outcome] >= short)
        return reaches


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
            target = (np.cumsum(is_reached) - 1)[after]
            following = np.flatnonzero(is_reached) + span.start
            begun = begin(following) if works_ahead and level else None
            yield Step(states, filled, counters, source, outcome, chance, payoff, target, following)
            states = following
            if progress:
                progress(sum(math.comb(boxes, n) for n in range(level, boxes + 1)), 2**boxes)


def split(rules: Rules, states: int) -> list[slice]:
    """Some states as tasks for threads."""
    size = max(_LARGEST_TASK // rules.hands.holds, 64)
    return [slice(start, start + size) for start in range(0, states, size)]
