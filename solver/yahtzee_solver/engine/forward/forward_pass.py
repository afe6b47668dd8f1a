"""Best mean play as a Markov chain, walked forwards through the states that it can reach."""

from __future__ import annotations

import math
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

import numpy as np

from yahtzee_solver.arrays import Array, Bools, Floats, Ints, int64, sum_by
from yahtzee_solver.engine.forward.policy import (
    Course,
    Player,
    Policy,
    Starts,
    choose_moves,
    count_lanes,
    follow_moves,
    solve_starts,
)
from yahtzee_solver.engine.kernel.jit import keep_loops_plain, kernel
from yahtzee_solver.engine.run.threads import thread_map
from yahtzee_solver.engine.space.states import StateSpace
from yahtzee_solver.engine.space.successors import advance
from yahtzee_solver.reporting import Progress
from yahtzee_solver.rules.game import Rules

_LARGEST_TASK = 500_000
"""In states times holds."""


class Round(NamedTuple):
    """One turn from many states. An *edge* is a state and an outcome that best play can give it."""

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
    """The next round's `states`."""

    def carry(self, reach: Floats, only: Bools | bool = True) -> Floats:
        """From the chance of each state to that of each following one, over `only` some edges."""
        flow = reach[self.source] * self.chance * only
        return sum_by(self.target, flow, len(self.following))

    def expect(self, amounts: Array) -> Floats:
        """[state]: the mean of something that is given for each edge."""
        return sum_by(self.source, self.chance * amounts, len(self.states))

    def variances(self, values: Floats) -> Floats:
        """[state]: what this turn adds to the variance of the final score.

        Under best play the expected final score moves by steps with a mean of zero. They are
        uncorrelated, so their variances add up.
        """
        before, after = values[self.states][self.source], values[self.following][self.target]
        return self.expect((self.payoff + after - before) ** 2)

    def reaches_goal(self, rules: Rules, counter: int) -> Bools:
        """[edge]: whether it takes a counter to its goal."""
        short = (rules.counters[counter].goal - self.counters[:, counter])[self.source]
        reaches: Bools = (short > 0) & (rules.outcomes.steps[:, counter][self.outcome] >= short)
        return reaches


def walk(
    space: StateSpace,
    values: Floats,
    states: Ints,
    threads: int | None = None,
    progress: Progress | None = None,
) -> Iterator[Round]:
    """Each turn from some states of one level, given in rising order, until the card is full.

    A game that has run out of lives walks on with payoffs of zero.
    """
    policy, rules = Policy(space, values), space.rules
    filled, counters = space.describe(states)
    boxes = len(rules.boxes) - int(filled[0]).bit_count()
    with thread_map(threads) as run:
        for level in reversed(range(boxes)):
            tasks = run(partial(_edges, policy, filled, counters), split(rules, len(states)))
            source, outcome, chance, payoff, after = map(np.concatenate, zip(*tasks, strict=True))
            span = space.states(level)
            after -= span.start
            is_reached = np.zeros(len(span), dtype=bool)
            is_reached[after] = True
            target = (np.cumsum(is_reached) - 1)[after]
            following = np.flatnonzero(is_reached) + span.start
            yield Round(
                states, filled, counters, source, outcome, chance, payoff, target, following
            )
            states = following
            filled, counters = space.describe(states)
            if progress:
                progress(sum(math.comb(boxes, n) for n in range(level, boxes + 1)), 2**boxes)


def split(rules: Rules, states: int) -> list[slice]:
    """Some states as tasks for threads."""
    size = max(_LARGEST_TASK // rules.hands.holds, 64)
    return [slice(start, start + size) for start in range(0, states, size)]


class _Edges(NamedTuple):
    source: Ints
    outcome: Ints
    chance: Floats
    payoff: Floats
    after: Ints
    """The number of the state that it leads to."""


def _edges(policy: Policy, filled: Ints, counters: Ints, some: slice) -> list[Array]:
    starts = policy.starts(filled[some], counters[some])
    most = len(starts.cards) * policy.space.rules.outcomes.count
    kinds = np.int64, np.int32, np.float64, np.float64, np.int64
    room = _Edges._make(np.empty(most, kind) for kind in kinds)
    count = _find_edges(*policy.scratch(), starts, room)
    return [room.source[:count] + some.start, *(each[:count].copy() for each in room[1:])]


@kernel
def _find_edges(player: Player, course: Course, starts: Starts, out: _Edges) -> int:
    """Returns how many there are."""
    keep_loops_plain()
    layout, tile, endings = player.layout, player.means.tile, course.endings
    first, edge = int64(0), np.uint64(0)
    while first < len(starts.cards):
        card, count = starts.cards[first], count_lanes(starts, first)
        open_boxes = solve_starts(player, starts, first, count)
        choose_moves(player.turn, player.chooser, open_boxes, course)
        follow_moves(player.turn, course.moves, count, course.visits, endings)
        for bit in range(len(layout.moves)):
            if card >> bit & 1:
                continue
            for move in range(layout.moves[bit, 0], layout.moves[bit, 1]):
                advance(layout, tile, card | 1 << bit, move, count)
                for outcome in range(layout.outcomes[move], layout.outcomes[move + 1]):
                    chances, pays = endings[outcome], layout.pays[outcome]
                    for lane in range(count):
                        if chances[lane]:
                            out.source[edge], out.outcome[edge] = first + lane, outcome
                            out.chance[edge], out.after[edge] = chances[lane], tile.next_state[lane]
                            payoff = pays[tile.flags[lane]] + tile.bonus[lane]
                            out.payoff[edge] = payoff * tile.scale[lane]
                            edge += np.uint64(1)
        first += count
    return int64(edge)
