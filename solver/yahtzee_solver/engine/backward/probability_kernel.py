"""The objective of a chance. A lane is one *need*: what we must still gain on the other player.

    our turn:    chance(need) = the best, over the turn, of later(need - gain)
    their turn:  chance(need) = the worst, over the turn, of later(need + gain)

A *gain* is a turn's payoff, turned round where the lowest score wins. A target is the case in
which the other player has finished.
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from yahtzee_solver.arrays import Floats, Ints, int64
from yahtzee_solver.engine.kernel.jit import kernel, routine
from yahtzee_solver.engine.kernel.simd import LANES, load_at, new_rows, splat, store
from yahtzee_solver.engine.kernel.turn import Turn, solve_turn, take_card
from yahtzee_solver.engine.space.successors import (
    Layout,
    Tile,
    advance,
    new_tile,
    read_counters,
    take_states,
)


class Layer(NamedTuple):
    """Our chances between two turns: a window of needs for each pair of states.

    In `values` a window has `LANES` ones before it and `LANES` zeros after it, which stand for the
    needs that are certain and those that are impossible.
    """

    low: Ints
    """[state, other's state]: the first need of the window."""
    width: Ints
    start: Ints
    """[state, other's state]: where the chance of `low` is in `values`."""
    values: Floats


class Endings(NamedTuple):
    """Scratch for the ways in which one state's turn can end. Each thread needs its own."""

    tile: Tile
    sign: float
    outcome: Ints
    next_state: Ints
    gain: Ints
    places: Ints
    """[ending]: in the later layer's values, the place of the first need, and its two bounds."""
    result: Floats
    no_holds: Floats


def new_endings(layout: Layout, sign: int) -> Endings:
    outcome, next_state, gain = np.zeros((3, len(layout.pays)), dtype=np.int64)
    result, no_holds = new_rows(LANES), new_rows(0, 0, LANES)
    places = np.zeros((len(gain), 3), dtype=np.int64)
    return Endings(
        new_tile(layout), float(sign), outcome, next_state, gain, places, result, no_holds
    )


@routine
def _list_endings(layout: Layout, ends: Endings, level: int, card: int, state: int) -> int:
    tile, one, count = ends.tile, int64(1), 0
    take_states(layout, tile, card, state - layout.first[card], one)
    read_counters(layout, tile, level, one)
    for bit in range(len(layout.moves)):
        if card >> bit & 1:
            continue
        for move in range(layout.moves[bit, 0], layout.moves[bit, 1]):
            advance(layout, tile, card | 1 << bit, move, one)
            for outcome in range(layout.outcomes[move], layout.outcomes[move + 1]):
                payoff = (layout.pays[outcome, tile.flags[0]] + tile.bonus[0]) * tile.scale[0]
                ends.outcome[count], ends.next_state[count] = outcome, tile.next_state[0]
                ends.gain[count] = np.rint(ends.sign * payoff)
                count += 1
    return count


@kernel
def bound_gains(
    layout: Layout, ends: Endings, level: int, states: Ints, ahead: bool, least: Ints, most: Ints
) -> None:
    """Carry bounds on a sum of gains over one turn. `states[i]` begins with a state and its card.

    With `ahead` the bounds are on the gains still to come, and pass to `states` from those that
    follow. Otherwise they are on the gains so far, and pass the other way.
    """
    for each in range(len(states)):
        state = states[each, 0]
        for end in range(_list_endings(layout, ends, level, states[each, 1], state)):
            source, to = (ends.next_state[end], state) if ahead else (state, ends.next_state[end])
            least[to] = min(least[to], least[source] + ends.gain[end])
            most[to] = max(most[to], most[source] + ends.gain[end])


@kernel
def solve_windows(
    turn: Turn,
    layout: Layout,
    ends: Endings,
    states: Ints,
    side: int,
    later: Layer,
    later_base: int,
    layer: Layer,
    base: int,
) -> None:
    """Fill the windows of some states of the player to move, who is on the layers' first axis.

    `states[i]` is a state, its card, its `filled` and its `due`. `side` is 1 on our turn and -1 on
    theirs. The layers begin with the states `later_base` and `base`.
    """
    card, level, facing, places = -1, 0, splat(np.float64(side)), ends.places
    for each in range(len(states)):
        if card != states[each, 1]:
            card, level = states[each, 1], take_card(turn, states[each, 2], states[each, 3])
        count = _list_endings(layout, ends, level, card, states[each, 0])
        own = states[each, 0] - base
        for other in range(layer.low.shape[1]):
            start, width = layer.start[own, other], layer.width[own, other]
            for end in range(count if width else 0):
                row = ends.next_state[end] - later_base
                need = layer.low[own, other] - side * ends.gain[end]
                places[end, 0] = later.start[row, other] + need - later.low[row, other]
                places[end, 1] = later.start[row, other] - LANES
                places[end, 2] = later.start[row, other] + later.width[row, other]
            for first in range(0, width, LANES):
                for end in range(np.uint64(count)):
                    place = max(places[end, 1], min(places[end, 0] + first, places[end, 2]))
                    store(turn.worth, ends.outcome[end], facing * load_at(later.values, place))
                store(ends.result, 0, facing * solve_turn(turn, level, ends.no_holds))
                for lane in range(LANES):
                    layer.values[start + first + lane] = min(ends.result[lane], 1.0) + 0.0
            for lane in range(LANES):
                layer.values[start - 1 - lane], layer.values[start + width + lane] = 1.0, 0.0


@kernel
def spread_windows(layer: Layer, first_state: int, first_need: int, out: Floats) -> None:
    """Write the chances of consecutive states and needs against a finished player into `out`."""
    for row in range(len(out)):
        state = first_state + row
        low, start, width = layer.low[state, 0], layer.start[state, 0], layer.width[state, 0]
        for need in range(out.shape[1]):
            out[row, need] = layer.values[start + max(-1, min(first_need + need - low, width))]
