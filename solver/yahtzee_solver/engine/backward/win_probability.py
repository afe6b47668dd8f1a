"""The recurrences of a probability: to reach each target, and to beat one other player.

`probability_kernel` has the equations. Only targets that are in doubt get a lane. A state's window
leaves out those that are certain or impossible, and in a duel also those that cannot arise.
"""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from yahtzee_solver.arrays import Floats, Ints
from yahtzee_solver.engine.backward.induction import (
    Piece,
    Recurrence,
    Task,
    even_tasks,
    packed_starts,
    solve_levels,
)
from yahtzee_solver.engine.backward.probability_kernel import (
    GainBounds,
    Windows,
    kernel_states,
    new_transitions,
    solve_windows,
    spread_windows,
)
from yahtzee_solver.engine.kernel.simd import LANES
from yahtzee_solver.engine.kernel.turn import new_turn
from yahtzee_solver.engine.run.executor import Executor, open_executor
from yahtzee_solver.engine.run.forecast import gain_bounds, turn_order
from yahtzee_solver.engine.space.states import UNREACHABLE, StateSpace
from yahtzee_solver.reporting import Progress
from yahtzee_solver.rules.state import State

_LARGEST_TASK = 150_000_000
"""In lanes times holds: about a tenth of a second."""
_ROWS_AT_ONCE = 1 << 22
"""How many probabilities of a table are handed over at a time."""
_OUR_TURN, _THEIR_TURN = 1, -1


class _Ply(NamedTuple):
    """One player's turn, and the windows before and after it with that player on the first axis."""

    player: GainBounds
    open_boxes: int
    side: int
    before: Windows
    after: Windows


class _ProbabilityRecurrence(Recurrence):
    """Each level is one player's turn. A task is some states of the player to move."""

    def _lay_out(self, plies: list[_Ply], share: float) -> None:
        """`plies` are levels 1 and up. To gain exactly the target is worth `share`."""
        self._plies = dict(enumerate(plies, 1))
        self._terminal = [1.0] * LANES + [share] + [0.0] * LANES
        self.sizes = [len(self._terminal), *(int(_padded(ply.before).sum()) for ply in plies)]

    def terminal_values(self) -> Floats:
        return np.array(self._terminal)

    def split(self, level: int, executor: Executor) -> list[Task]:
        ply = self._plies[level]
        sizes, lanes = _padded(ply.before).sum(axis=1), _lanes(ply.before).sum(axis=1)
        most_lanes = _LARGEST_TASK // self.space.rules.hands.holds
        states = kernel_states(ply.player.space, ply.open_boxes)
        return even_tasks(level, states, sizes, lanes, most_lanes, executor)

    def reads(self, task: Task) -> tuple[Ints, Ints]:
        windows = self._plies[task.level].after.rows(self._successors(task))
        return windows.start - LANES, _padded(windows)

    def _successors(self, task: Task) -> Ints:
        """The rows of the later windows that a task's states can lead to."""
        ply = self._plies[task.level]
        space, cards = ply.player.space, ply.player.space.cards(ply.open_boxes - 1)
        is_read = np.isin(cards, space.cards_after(np.unique(task.items[:, 1])))
        return np.flatnonzero(np.repeat(is_read, space.sizes[cards]))

    def solve(self, task: Task, later: Floats, out: Floats) -> None:
        player, open_boxes, side, before, after = self._plies[task.level]
        space, layout, states = player.space, player.layout, task.items
        if task.is_remote:
            rows, after = self._successors(task), after._replace(start=after.start.copy())
            after.start[rows] = packed_starts(_padded(after.rows(rows))) + LANES
        own = before.rows(states[:, 0] - space.states(open_boxes).start)
        own = own._replace(start=own.start - task.writes.start)
        rules = space.rules
        scratch = new_turn(rules), new_transitions(layout, rules.sign)
        later_base = space.states(open_boxes - 1).start
        solve_windows(*scratch, layout, states, side, after, later, later_base, own, out)


class TargetRecurrence(_ProbabilityRecurrence):
    """Every state's best probability to gain each of `targets` or more.

    Its table has the targets in the order of the game's own payoffs.
    """

    def __init__(self, root: State, targets: range) -> None:
        super().__init__(root, targets)
        self.space, self._targets = StateSpace(root), targets
        player, (least, most) = GainBounds(StateSpace(root, "twins")), gain_bounds(root)
        self._kinds = player.space
        self._windows, plies = [_terminal_windows(len(player.space.states(0)), 1)], []
        for level in range(1, self.space.levels):
            in_doubt = player.to_come[:, player.level(level), np.newaxis].copy()
            in_doubt[0] += 1  # to gain exactly the target is enough
            # Earlier states read past the table's ends by whatever their turns can gain or lose.
            self._windows.append(_new_windows(in_doubt, targets[0] - most, targets[-1] - least))
            plies.append(_Ply(player, level, _OUR_TURN, self._windows[-1], self._windows[-2]))
        self._lay_out(plies, 1.0)

    def table_rows(self, piece: Piece) -> Iterator[Floats]:
        if piece.solved.stop < len(piece.values):
            return
        states, targets = self.space.states(piece.level), self._targets
        twins = self._kinds.index(*self.space.describe(np.arange(states.start, states.stop)))
        windows = self._windows[piece.level].rows(twins - self._kinds.states(piece.level).start)
        at_once = max(1, _ROWS_AT_ONCE // len(targets))
        for start in range(0, len(windows.low), at_once):
            rows = np.empty((min(at_once, len(windows.low) - start), len(targets)), np.float32)
            spread_windows(windows, piece.values, start, targets[0], rows)
            yield rows[:, :: self.space.rules.sign]


class Duel(_ProbabilityRecurrence):
    """Our probability to beat one other player, when both play for that and we move first.

    We must gain more than `target` on them, and gaining exactly that is worth `share`.
    """

    def __init__(self, ours: State, theirs: State, target: int, share: float) -> None:
        super().__init__(ours, theirs, target, share)
        self.space, self.share = StateSpace(ours, "twins"), share
        self.question = ours, theirs, target, share
        self._players = us, them = GainBounds(self.space), GainBounds(StateSpace(theirs, "twins"))
        order = turn_order(us.space.levels - 1, them.space.levels - 1)
        self._levels = {boxes: level for level, boxes in enumerate(order[:-1])}
        """[both players' open boxes]: the level."""
        self._after_our_turn = {n for n, (a, b) in enumerate(pairwise(order)) if a[0] < b[0]}
        self._windows = [_terminal_windows(len(us.space.states(0)), len(them.space.states(0)))]
        """[level], with our states on the first axis."""
        self.values: dict[int, Floats] = {}
        """By level, once it is solved: all that `chances` reads."""
        our_gains, their_gains, plies = us.so_far(), them.so_far(), []
        for later, (a, b) in pairwise(order[:-1]):
            own, other, after = us.level(a), them.level(b), self._windows[-1]
            possible = target - _differences(our_gains[:, own], their_gains[:, other])[::-1]
            in_doubt = _differences(us.to_come[:, own], them.to_come[:, other])
            if later[0] < a:
                plies.append(_Ply(us, a, _OUR_TURN, _new_windows(in_doubt, *possible), after))
                self._windows.append(plies[-1].before)
            else:
                before = _new_windows(in_doubt.swapaxes(1, 2), *possible.swapaxes(1, 2))
                plies.append(_Ply(them, b, _THEIR_TURN, before, after.transposed()))
                self._windows.append(before.transposed())
        self._lay_out(plies, share)
        self.lanes = sum(int(_lanes(ply.before).sum()) for ply in plies)
        """How much there is to solve."""

    def solve_all(self, threads: int | None, progress: Progress) -> None:
        """Solve the duel, and keep the levels that follow a turn of ours."""
        with open_executor(threads) as executor:
            for piece in solve_levels(self, executor, progress):
                if piece.level in self._after_our_turn:
                    self.values[piece.level] = piece.values

    def chances(
        self, ours: tuple[Ints, Ints], theirs: tuple[Ints, Ints], targets: Ints
    ) -> Floats | None:
        """Our probabilities between two turns. None if any is outside what `values` has.

        Each player's states are given as filled boxes and counters, all on one level.
        """
        us, them = self._players
        own, other = us.space.index(*ours), them.space.index(*theirs)
        size = len(us.space.rules.boxes)
        boxes = size - int(ours[0][0]).bit_count(), size - int(theirs[0][0]).bit_count()
        level = self._levels.get(boxes, -1)
        if level not in self.values or min(own.min(), other.min()) == UNREACHABLE:
            return None
        least, most = us.to_come[:, own] - them.to_come[::-1, other]
        windows = self._windows[level]
        pair = own - us.level(boxes[0]).start, other - them.level(boxes[1]).start
        place = targets - windows.low[pair]
        is_solved = (place >= 0) & (place < windows.width[pair])
        if not (is_solved | (targets < least) | (targets > most)).all():
            return None
        found: Floats = self.values[level][windows.start[pair] + place * is_solved]
        return np.where(is_solved, found, (targets < least).astype(np.float64))


def _differences(ours: Ints, theirs: Ints) -> Ints:
    """[least or most, our state, their state]: bounds on our gains less theirs."""
    return ours[:, :, np.newaxis] - theirs[::-1, np.newaxis, :]


def _new_windows(in_doubt: Ints, lowest: Ints | int, highest: Ints | int) -> Windows:
    """Windows, laid out row by row, of the targets that are both in doubt and wanted."""
    least, most = in_doubt
    low = np.ascontiguousarray(np.clip(lowest, least, most + 1))
    width = np.ascontiguousarray(np.clip(highest + 1, low, most + 1) - low)
    return Windows(low, width, packed_starts(width + 2 * LANES) + LANES)


def _terminal_windows(*shape: int) -> Windows:
    """At the end of the game all states share one window, for the target 0."""
    return Windows(np.full(shape, 0), np.full(shape, 1), np.full(shape, LANES))


def _padded(windows: Windows) -> Ints:
    return windows.width + 2 * LANES


def _lanes(windows: Windows) -> Ints:
    return -(-windows.width // LANES) * LANES
