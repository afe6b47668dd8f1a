"""One level's best chances of a few chosen needs, given the chance model of the level after it.

    chance(need) = the best, over the turn, of later(need - gain)

This is the equation of `probability_kernel`, for needs that do not lie side by side.
"""

import numpy as np

from yahtzee_solver.arrays import Floats, Ints
from yahtzee_solver.engine.backward.probability_kernel import (
    TransitionList,
    kernel_states,
    list_transitions,
    new_transitions,
    spare_rolls,
)
from yahtzee_solver.engine.kernel.jit import keep_loops_plain, kernel
from yahtzee_solver.engine.kernel.shaped_rows import ShapedRows, fill_row
from yahtzee_solver.engine.kernel.simd import LANES, new_rows, store
from yahtzee_solver.engine.kernel.turn import TurnArrays, new_turn, solve_turn, take_card
from yahtzee_solver.engine.run.executor import Map
from yahtzee_solver.engine.space.states import StateSpace
from yahtzee_solver.engine.space.successors import Layout, new_layout

_CERTAIN = np.iinfo(np.uint16).max
"""The later level's chances are held in two bytes each, in which this stands for 1."""
_ROWS_A_TASK = 4096


class ChosenNeeds:
    """Solves states of one level, on any thread."""

    def __init__(self, space: StateSpace, level: int, shaped: ShapedRows, run: Map) -> None:
        """`shaped` is the chance model's level with one box fewer open."""
        self._rules = space.rules
        self._layout = new_layout(space)
        self._states = kernel_states(space, level)
        self._later_base = space.states(level - 1).start
        self._later_first = shaped.first
        self._later = np.zeros((len(shaped.first), shaped.shapes.shape[2]), dtype=np.uint16)

        def spread(start: int) -> None:
            row = new_rows(self._later.shape[1])
            out = self._later[start : start + _ROWS_A_TASK]
            _spread(shaped, start, row, new_rows(LANES), out)

        list(run(spread, range(0, len(self._later), _ROWS_A_TASK)))

    def solve(self, states: Ints, centres: Ints, offsets: Ints) -> Floats:
        """[state, k]: its best chance to gain `centre + offsets[k]` or more."""
        whole_lanes = np.resize(offsets, -(-len(offsets) // LANES) * LANES)
        out = np.empty((len(states), len(whole_lanes)))
        _solve_needs(
            new_turn(self._rules),
            new_transitions(self._layout, self._rules.sign),
            self._layout,
            self._states[states],
            centres,
            whole_lanes,
            self._later,
            self._later_first,
            self._later_base,
            out,
        )
        return out[:, : len(offsets)] / _CERTAIN


@kernel
def _spread(shaped: ShapedRows, start: int, row: Floats, scratch: Floats, out: Ints) -> None:
    for state in range(len(out)):
        fill_row(shaped, start + state, row, scratch)
        for column in range(shaped.extents[shaped.group[start + state], 1]):
            out[state, column] = np.int32(row[column] * _CERTAIN + 0.5)


@kernel
def _solve_needs(
    turn: TurnArrays,
    ends: TransitionList,
    layout: Layout,
    states: Ints,
    centres: Ints,
    offsets: Ints,
    later: Ints,
    later_first: Ints,
    later_base: int,
    out: Floats,
) -> None:
    keep_loops_plain()
    marks = -1
    level = 0
    last = later.shape[1] - 1
    worth = turn.worth
    for own in range(len(states)):
        if marks != states[own, 2]:
            marks = states[own, 2]
            level = take_card(turn, marks, states[own, 3], len(turn.links))
        count = list_transitions(layout, ends, level, states[own, 1], states[own, 0])
        rolls = layout.rolls + spare_rolls(layout, ends.tile)
        for start in range(0, len(offsets), LANES):
            for end in range(np.uint64(count)):
                row = np.uint64(ends.next_state[end] - later_base)
                outcome = np.uint64(ends.outcome[end])
                shift = centres[own] - ends.gain[end] - later_first[row]
                for lane in range(LANES):
                    column = max(0, min(shift + offsets[np.uint64(start + lane)], last))
                    worth[outcome, lane] = later[row, np.uint64(column)]
            store(out[own], start // LANES, solve_turn(turn, level, rolls, ends.no_holds))
