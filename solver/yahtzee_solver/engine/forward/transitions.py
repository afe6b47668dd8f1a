"""Where the outcomes of many states lead, looked up in compiled code."""

from typing import NamedTuple

import numpy as np

from yahtzee_solver.arrays import Floats, Ints, int64
from yahtzee_solver.engine.backward.mean import Means, look_ahead, new_means, value_outcomes
from yahtzee_solver.engine.forward.policy import count_alike
from yahtzee_solver.engine.kernel.jit import inline, keep_loops_plain, kernel
from yahtzee_solver.engine.kernel.simd import LANES, new_rows
from yahtzee_solver.engine.space.states import StateSpace
from yahtzee_solver.engine.space.successors import (
    TILE,
    Layout,
    Tile,
    advance,
    new_layout,
    new_tile,
    payoff_of,
    read_counters,
)


class _States(NamedTuple):
    cards: Ints
    levels: Ints
    counters: Ints


def _states(space: StateSpace, filled: Ints, counters: Ints) -> _States:
    given = space.card(filled), len(space.rules.boxes) - np.bitwise_count(filled), counters
    return _States._make(np.ascontiguousarray(each, dtype=np.int64) for each in given)


@inline
def _take(tile: Tile, states: _States, first: int) -> int:
    """Put the states from `first` on that share a card in the tile. Returns how many do."""
    count = count_alike(states.cards, first, TILE)
    for counter in range(len(tile.counters)):
        for state in range(count):
            tile.counters[counter, state] = states.counters[first + state, counter]
    return count


def mean_worths(
    space: StateSpace, values: Floats, filled: Ints, counters: Ints, first: Ints | None = None
) -> Floats:
    """[state, outcome]: its payoff plus the value that follows, turned so that higher is better.

    `first` has each card's first place in `values`, if they are not those of the whole space.
    """
    layout, outcomes = new_layout(space), space.rules.outcomes.count
    layout = layout if first is None else layout._replace(first=first)
    means, states = new_means(space, layout), _states(space, filled, counters)
    worths = np.zeros((len(filled), outcomes))
    _mean_worths(layout, means, values, states, new_rows(outcomes, LANES), worths)
    return worths


@kernel
def _mean_worths(
    layout: Layout, means: Means, values: Floats, states: _States, rows: Floats, out: Floats
) -> None:
    keep_loops_plain()
    first = int64(0)
    while first < len(out):
        card, count = states.cards[first], _take(means.tile, states, first)
        look_ahead(layout, means, card, states.levels[first], count, values, int64(0))
        for state in range(count):
            if state % LANES == 0:
                value_outcomes(layout, means, card, state // LANES, rows)
            worths, lane = out[first + state], np.uint64(state % LANES)
            for bit in range(len(layout.moves)):
                if not card >> bit & 1:
                    start = np.uint64(layout.outcomes[layout.moves[bit, 0]])
                    for outcome in range(start, np.uint64(layout.outcomes[layout.moves[bit, 1]])):
                        worths[outcome] = rows[outcome, lane]
        first += count


class Edges(NamedTuple):
    """[edge]: a state, and an outcome that its turn can have."""

    source: Ints
    """A place among the states that were given."""
    outcome: Ints
    chance: Floats
    payoff: Floats
    after: Ints
    """The number of the state that it leads to."""


def list_edges(space: StateSpace, filled: Ints, counters: Ints, chances: Floats) -> Edges:
    """The transitions of some states that have a chance, given `chances` [state, outcome]."""
    layout, count = new_layout(space), np.count_nonzero(chances > 0)
    kinds = np.int32, np.int32, np.float64, np.float64, np.int64
    edges = Edges._make(np.empty(count, kind) for kind in kinds)
    _list_edges(layout, new_tile(layout), _states(space, filled, counters), chances, edges)
    return edges


@kernel
def _list_edges(layout: Layout, tile: Tile, states: _States, chances: Floats, out: Edges) -> None:
    keep_loops_plain()
    first, edge = int64(0), np.uint64(0)
    while first < len(chances):
        card, count = states.cards[first], _take(tile, states, first)
        read_counters(layout, tile, states.levels[first], count)
        for bit in range(len(layout.moves)):
            if card >> bit & 1:
                continue
            for move in range(layout.moves[bit, 0], layout.moves[bit, 1]):
                advance(layout, tile, card | 1 << bit, move, count)
                for state in range(count):
                    for outcome in range(layout.outcomes[move], layout.outcomes[move + 1]):
                        chance = chances[first + state, outcome]
                        if chance > 0:
                            out.source[edge], out.outcome[edge] = first + state, outcome
                            out.chance[edge], out.after[edge] = chance, tile.next_state[state]
                            out.payoff[edge] = payoff_of(layout, tile, outcome, state)
                            edge += np.uint64(1)
        first += count


def follow_outcomes(
    space: StateSpace, filled: Ints, counters: Ints, runs: Ints, outcomes: Ints
) -> tuple[Ints, Floats]:
    """[game]: the state that its outcome leads to, and the payoff.

    The games from `runs[i, 0]` up to `runs[i, 1]` are in the `i`-th of the states given.
    """
    layout, states = new_layout(space), _states(space, filled, counters)
    move_of = np.repeat(np.arange(len(layout.steps)), np.diff(layout.outcomes))
    bit_of = np.searchsorted(space.boxes, space.rules.outcomes.box)
    after, payoff = np.empty_like(outcomes), np.empty(len(outcomes))
    known = np.full(len(move_of), -1), np.empty_like(move_of), np.empty(len(move_of))
    tile = new_tile(layout)
    _follow_outcomes(layout, tile, states, move_of, bit_of, *known, runs, outcomes, after, payoff)
    return after, payoff


@kernel
def _follow_outcomes(
    layout: Layout,
    tile: Tile,
    states: _States,
    move_of: Ints,
    bit_of: Ints,
    known_for: Ints,
    known_after: Ints,
    known_payoff: Floats,
    runs: Ints,
    outcomes: Ints,
    after: Ints,
    payoff: Floats,
) -> None:
    keep_loops_plain()
    one = int64(1)
    for state in range(len(runs)):
        for counter in range(len(tile.counters)):
            tile.counters[counter, 0] = states.counters[state, counter]
        read_counters(layout, tile, states.levels[state], one)
        for game in range(np.uint64(runs[state, 0]), np.uint64(runs[state, 1])):
            end = np.uint64(outcomes[game])
            if known_for[end] != state:
                advance(layout, tile, states.cards[state] | 1 << bit_of[end], move_of[end], one)
                known_for[end], known_after[end] = state, tile.next_state[0]
                known_payoff[end] = payoff_of(layout, tile, int64(end), int64(0))
            after[game], payoff[game] = known_after[end], known_payoff[end]
