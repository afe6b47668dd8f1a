"""Backward induction over chances: for a target, for every target, and for two players.

Only needs that are in doubt get a lane. A state's window leaves out those that are certain or
impossible, and in a race also those that no play from the root can leave it with.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from itertools import pairwise

import numpy as np

from yahtzee_solver.arrays import Floats, Ints
from yahtzee_solver.engine.backward.induction import describe_cards
from yahtzee_solver.engine.backward.probability_kernel import (
    Layer,
    bound_gains,
    new_endings,
    solve_windows,
    spread_windows,
)
from yahtzee_solver.engine.kernel.simd import LANES
from yahtzee_solver.engine.kernel.turn import new_turn
from yahtzee_solver.engine.run.probability_forecast import gain_span, turn_order
from yahtzee_solver.engine.run.threads import Map, thread_count, thread_map
from yahtzee_solver.engine.space.states import UNREACHABLE, StateSpace
from yahtzee_solver.engine.space.successors import new_layout
from yahtzee_solver.reporting import Progress
from yahtzee_solver.rules.game import Rules
from yahtzee_solver.rules.state import State

_FAR = 1 << 60
_TASKS_A_THREAD = 3
_LARGEST_TASK = 150_000_000
"""In lanes times holds: about a tenth of a second."""
_PIECE = 1 << 22
"""How many chances of a table are handed over at a time."""


class Course:
    """One player's way from a position to the end of the game."""

    def __init__(self, space: StateSpace) -> None:
        self.space = space
        self._layout = new_layout(space)
        self.to_come = self._bounds(ahead=True)
        """[least or most, state]: bounds on the gains still to come."""

    def so_far(self) -> Ints:
        """[least or most, state]: bounds on the gains since the root."""
        return self._bounds(ahead=False)

    def _bounds(self, *, ahead: bool) -> Ints:
        space, ends = self.space, new_endings(self._layout, self.space.rules.sign)
        bounds = np.repeat([[_FAR], [-_FAR]], space.count, axis=1)
        bounds[:, self.level(0 if ahead else space.levels - 1)] = 0
        for level in range(1, space.levels)[:: 1 if ahead else -1]:
            bound_gains(self._layout, ends, level, self._describe(level), ahead, *bounds)
        return bounds

    def level(self, level: int) -> slice:
        states = self.space.states(level)
        return slice(states.start, states.stop)

    def _describe(self, level: int) -> Ints:
        cards = self.space.cards(level)
        described = np.repeat(describe_cards(self.space, cards), self.space.sizes[cards], axis=0)
        return np.column_stack([np.arange(len(described)) + self.level(level).start, described])

    def solve_turn(
        self, level: int, side: int, later: Layer, layer: Layer, run: Map, threads: int
    ) -> Iterator[int]:
        """Fill the layer before this player's turn, and yield the lanes of each task as it ends."""
        rules, states = self.space.rules, self._describe(level)
        if side < 0:
            later, layer = _turned(later), _turned(layer)
        later_base, base = self.level(level - 1).start, self.level(level).start
        lanes = np.append(0, np.cumsum(_lanes(layer.width).sum(axis=1)))
        parts = max(lanes[-1] * rules.hands.holds // _LARGEST_TASK, threads * _TASKS_A_THREAD)
        cuts = np.searchsorted(lanes, np.linspace(0, lanes[-1], parts + 1)[:-1]).tolist()

        def work(task: tuple[int, int]) -> int:
            turn, ends = new_turn(rules), new_endings(self._layout, rules.sign)
            some = states[slice(*task)]
            solve_windows(turn, self._layout, ends, some, side, later, later_base, layer, base)
            return int(lanes[task[1]] - lanes[task[0]])

        return run(work, [(a, b) for a, b in pairwise([*cuts, len(states)]) if a < b])


class Race:
    """Our chance to finish ahead of one other player, when both play for that and we move first.

    We must gain more than `need` on them, and gaining just that is worth `share`.
    """

    def __init__(self, ours: State, theirs: State, need: int, share: float) -> None:
        self.share = share
        self._courses = us, them = Course(StateSpace(ours)), Course(StateSpace(theirs))
        order = turn_order(us.space.levels - 1, them.space.levels - 1)
        self._order = order[:-1]
        self._after_ours = {after for after, before in pairwise(order) if after[0] < before[0]}
        self._layers: dict[tuple[int, int], Layer] = {}
        our_gains, their_gains = us.so_far(), them.so_far()
        self._windows = {}
        for levels in self._order[1:]:
            a, b = us.level(levels[0]), them.level(levels[1])
            possible = need - _differences(our_gains[:, a], their_gains[:, b])[::-1]
            in_doubt = _differences(us.to_come[:, a], them.to_come[:, b])
            self._windows[levels] = _window(in_doubt, *possible)
        self.lanes = sum(int(_lanes(width).sum()) for _, width in self._windows.values())
        """How much there is to solve."""

    def solve(self, threads: int | None, progress: Progress) -> None:
        us, them = self._courses
        shape = len(us.space.states(0)), len(them.space.states(0))
        self._layers[0, 0] = _last_layer(shape, self.share)
        tally = _tally(progress, self.lanes)
        with thread_map(threads) as run:
            for after, levels in pairwise(self._order):
                layer = self._layers[levels] = _new_layer(*self._windows[levels])
                mover = int(levels[0] == after[0])
                turn = levels[mover], (1, -1)[mover], self._layers[after], layer
                tally(self._courses[mover].solve_turn(*turn, run, thread_count(threads)))

    def chances(self, filled: Ints, counters: Ints, theirs: State, needs: Ints) -> Floats | None:
        """Our chances just after a turn of ours. None if any of them is outside this race."""
        us, them = self._courses
        own = us.space.index(filled, counters)
        other = int(them.space.index(theirs.filled, theirs.counter_array))
        levels = len(theirs.rules.boxes) - int(filled[0]).bit_count(), theirs.unfilled.bit_count()
        if levels not in self._after_ours or UNREACHABLE in (other, own.min()):
            return None
        least, most = _differences(us.to_come[:, own], them.to_come[:, [other]])[..., 0]
        layer = self._layers[levels]
        pair = own - us.level(levels[0]).start, other - them.level(levels[1]).start
        place = needs - layer.low[pair]
        is_solved = (place >= 0) & (place < layer.width[pair])
        if not (is_solved | (needs < least) | (needs > most)).all():
            return None
        found: Floats = layer.values[layer.start[pair] + place * is_solved]
        return np.where(is_solved, found, (needs < least).astype(np.float64))


def solve_targets(
    space: StateSpace, needs: range, threads: int | None, progress: Progress
) -> Iterator[Floats]:
    """Yield [state, need] for all the states in order: the best chance to gain a need or more."""
    course = Course(space)
    least, most = gain_span(space.root)

    def window(level: int) -> tuple[Ints, Ints]:
        # Earlier states reach past the table's ends by whatever their turns can gain or lose.
        in_doubt = course.to_come[:, course.level(level), np.newaxis].copy()
        in_doubt[0] += 1  # to gain just the need is enough
        return _window(in_doubt, needs[0] - most, needs[-1] - least)

    lanes = sum(int(_lanes(window(level)[1]).sum()) for level in range(1, space.levels))
    tally, at_once = _tally(progress, lanes), max(1, _PIECE // len(needs))
    layer = _last_layer((len(space.states(0)), 1), 1.0)
    with thread_map(threads) as run:
        for level in range(space.levels):
            if level:
                later, layer = layer, _new_layer(*window(level))
                tally(course.solve_turn(level, 1, later, layer, run, thread_count(threads)))
                del later
            for start in range(0, len(layer.low), at_once):
                piece = np.empty((min(at_once, len(layer.low) - start), len(needs)), np.float32)
                spread_windows(layer, start, needs[0], piece)
                yield piece


def warm_up(rules: Rules) -> None:
    """Load or compile the kernels, so that a timing does not include that."""
    last_turn = State(rules, rules.full_card - 1, (0,) * len(rules.counters))
    list(solve_targets(StateSpace(last_turn), range(1), 1, lambda done, total: None))


def _differences(ours: Ints, theirs: Ints) -> Ints:
    """[least or most, our state, their state]: bounds on our gains less theirs."""
    return ours[:, :, np.newaxis] - theirs[::-1, np.newaxis, :]


def _window(in_doubt: Ints, lowest: Ints | int, highest: Ints | int) -> tuple[Ints, Ints]:
    """The first need and the number of needs that are both in doubt and wanted."""
    least, most = in_doubt
    low = np.clip(lowest, least, most + 1)
    return low, np.clip(highest + 1, low, most + 1) - low


def _lanes(width: Ints) -> Ints:
    return -(-width // LANES) * LANES


def _new_layer(low: Ints, width: Ints) -> Layer:
    ends = np.cumsum(width + 2 * LANES)
    return Layer(low, width, ends.reshape(width.shape) - width - LANES, np.empty(ends[-1]))


def _last_layer(shape: tuple[int, int], share: float) -> Layer:
    values = np.array([1.0] * LANES + [share] + [0.0] * LANES)
    return Layer(np.full(shape, 0), np.full(shape, 1), np.full(shape, LANES), values)


def _turned(layer: Layer) -> Layer:
    """The same layer with the other player on the first axis."""
    return Layer(layer.low.T.copy(), layer.width.T.copy(), layer.start.T.copy(), layer.values)


def _tally(progress: Progress, total: int) -> Callable[[Iterator[int]], None]:
    """A function that sees tasks through, and reports all the lanes done so far."""
    done = 0

    def count(tasks: Iterator[int]) -> None:
        nonlocal done
        for lanes in tasks:
            done += lanes
            progress(done, max(total, 1))

    return count
