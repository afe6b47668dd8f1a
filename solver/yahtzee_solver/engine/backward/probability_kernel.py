"""The objective of a probability. A lane is one *target*: what we must still gain on the other.

    our turn:    chance(target) = the best, over the turn, of later(target - gain)
    their turn:  chance(target) = the worst, over the turn, of later(target + gain)

A *gain* is a turn's payoff, negated where the lowest score wins. To reach a fixed score is the case
in which the other player has finished.
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from yahtzee_solver.arrays import Floats, Ints, int64
from yahtzee_solver.engine.kernel.jit import inline, kernel, routine
from yahtzee_solver.engine.kernel.simd import LANES, load_at, new_rows, splat, store
from yahtzee_solver.engine.kernel.turn import TurnArrays, solve_turn, take_card
from yahtzee_solver.engine.space.states import StateSpace
from yahtzee_solver.engine.space.successors import (
    Layout,
    Tile,
    advance,
    new_layout,
    new_tile,
    payoff_of,
    read_counters,
    take_states,
)

_FAR = 1 << 60


class Windows(NamedTuple):
    """The index of a level: a window of consecutive targets for each pair of states.

    Among the level's values a window has `LANES` ones before it and `LANES` zeros after it, which
    stand for the targets that are certain and those that are impossible.
    """

    low: Ints
    """[state, other's state]: the first target of the window."""
    width: Ints
    start: Ints
    """[state, other's state]: where the probability of `low` is among the values."""

    def rows(self, states: Ints) -> Windows:
        return Windows(*(each[states] for each in self))

    def transposed(self) -> Windows:
        """The same windows with the other player on the first axis."""
        return Windows(*(each.T.copy() for each in self))


class TransitionList(NamedTuple):
    """Scratch for the ways in which one state's turn can end. Each thread needs its own."""

    tile: Tile
    sign: float
    outcome: Ints
    next_state: Ints
    gain: Ints
    places: Ints
    """[transition]: among the later values, the place of the first target, and its two bounds."""
    result: Floats
    no_holds: Floats


def new_transitions(layout: Layout, sign: int) -> TransitionList:
    outcome, next_state, gain = np.zeros((3, len(layout.pays)), dtype=np.int64)
    result, no_holds = new_rows(LANES), new_rows(0, 0, LANES)
    places = np.zeros((len(gain), 3), dtype=np.int64)
    return TransitionList(
        new_tile(layout), float(sign), outcome, next_state, gain, places, result, no_holds
    )


class GainBounds:
    """One player's states, with the least and the most that can be gained before and after each."""

    def __init__(self, space: StateSpace) -> None:
        self.space, self.layout = space, new_layout(space)
        self.to_come = self._bounds(ahead=True)
        """[least or most, state]: bounds on the gains still to come."""

    def so_far(self) -> Ints:
        """[least or most, state]: bounds on the gains since the root."""
        return self._bounds(ahead=False)

    def _bounds(self, *, ahead: bool) -> Ints:
        space, ends = self.space, new_transitions(self.layout, self.space.rules.sign)
        bounds = np.repeat([[_FAR], [-_FAR]], space.count, axis=1)
        bounds[:, self.level(0 if ahead else space.levels - 1)] = 0
        for level in range(1, space.levels)[:: 1 if ahead else -1]:
            _bound_gains(self.layout, ends, level, kernel_states(space, level), ahead, *bounds)
        return bounds

    def level(self, level: int) -> slice:
        states = self.space.states(level)
        return slice(states.start, states.stop)


def kernel_states(space: StateSpace, level: int) -> Ints:
    """[i]: a state of a level, its card, its marks and its due boxes."""
    cards = space.kernel_cards(space.cards(level))
    rows = np.repeat(cards[:, :3], cards[:, 4] - cards[:, 3], axis=0)
    return np.column_stack([np.arange(len(rows)) + space.states(level).start, rows])


@inline
def spare_rolls(layout: Layout, tile: Tile) -> int:
    """The spare rolls of the tile's first state."""
    return int64(tile.counters[-1, 0] if layout.has_bank else 0)


@routine
def list_transitions(
    layout: Layout, ends: TransitionList, level: int, card: int, state: int
) -> int:
    tile, one, count = ends.tile, int64(1), 0
    take_states(layout, tile, card, state - layout.first[card], one)
    read_counters(layout, tile, level, one)
    for bit in range(len(layout.moves)):
        if card >> bit & 1:
            continue
        for move in range(layout.moves[bit, 0], layout.moves[bit, 1]):
            if layout.has_bank and spare_rolls(layout, tile) + layout.steps[move, -1] < 0:
                continue
            advance(layout, tile, card | 1 << bit, move, one)
            for outcome in range(layout.outcomes[move], layout.outcomes[move + 1]):
                payoff = payoff_of(layout, tile, outcome, 0)
                ends.outcome[count], ends.next_state[count] = outcome, tile.next_state[0]
                ends.gain[count] = np.rint(ends.sign * payoff)
                count += 1
    return count


@kernel
def _bound_gains(
    layout: Layout,
    ends: TransitionList,
    level: int,
    states: Ints,
    ahead: bool,
    least: Ints,
    most: Ints,
) -> None:
    """Carry bounds on a sum of gains over one turn of some `kernel_states`.

    With `ahead` the bounds are on the gains still to come, and pass to `states` from those that
    follow. Otherwise they are on the gains so far, and pass the other way.
    """
    for each in range(len(states)):
        state = states[each, 0]
        for end in range(list_transitions(layout, ends, level, states[each, 1], state)):
            source, to = (ends.next_state[end], state) if ahead else (state, ends.next_state[end])
            least[to] = min(least[to], least[source] + ends.gain[end])
            most[to] = max(most[to], most[source] + ends.gain[end])


@kernel
def solve_windows(
    turn: TurnArrays,
    ends: TransitionList,
    layout: Layout,
    states: Ints,
    side: int,
    after: Windows,
    later: Floats,
    later_base: int,
    windows: Windows,
    out: Floats,
) -> None:
    """Fill `out` with the windows of some `kernel_states` of the player to move, a row for each.

    `side` is 1 on our turn and -1 on theirs. `after` indexes `later`, from state `later_base` on.
    """
    marks, level, facing, places = -1, 0, splat(np.float64(side)), ends.places
    for own in range(len(states)):
        if marks != states[own, 2]:
            marks = states[own, 2]
            level = take_card(turn, marks, states[own, 3], len(turn.links))
        count = list_transitions(layout, ends, level, states[own, 1], states[own, 0])
        rolls = layout.rolls + spare_rolls(layout, ends.tile)
        for other in range(windows.low.shape[1]):
            start, width = windows.start[own, other], windows.width[own, other]
            for end in range(count if width else 0):
                row = ends.next_state[end] - later_base
                target = windows.low[own, other] - side * ends.gain[end]
                places[end, 0] = after.start[row, other] + target - after.low[row, other]
                places[end, 1] = after.start[row, other] - LANES
                places[end, 2] = after.start[row, other] + after.width[row, other]
            for first in range(0, width, LANES):
                for end in range(np.uint64(count)):
                    place = max(places[end, 1], min(places[end, 0] + first, places[end, 2]))
                    store(turn.worth, ends.outcome[end], facing * load_at(later, place))
                store(ends.result, 0, facing * solve_turn(turn, level, rolls, ends.no_holds))
                for lane in range(LANES):
                    out[start + first + lane] = min(ends.result[lane], 1.0) + 0.0
            for lane in range(LANES):
                out[start - 1 - lane], out[start + width + lane] = 1.0, 0.0


@kernel
def spread_windows(
    windows: Windows, values: Floats, first_state: int, first_target: int, out: Floats
) -> None:
    """Fill `out`, which is [state, target], with probabilities against a finished player."""
    for row in range(len(out)):
        state = first_state + row
        low, start, width = windows.low[state, 0], windows.start[state, 0], windows.width[state, 0]
        for column in range(out.shape[1]):
            out[row, column] = values[start + max(-1, min(first_target + column - low, width))]
