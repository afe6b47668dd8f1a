"""The best mean of a game with spare rolls, for every size of the bank from one sweep.

Late in a turn, all that matters is how many rolls are *left*, spare ones included: to stop leaves
a bank of that size, whatever the bank was when the turn began. So the hands with `left` rolls left
follow from those with one fewer, and one sweep upwards serves the ends of all the turns:

    hand[left] = max(the best box with a bank of `left` after it, the best hold[left - 1])

Where unused rolls are saved and payoffs ignore the roll, that is the whole turn, and a state with
a bank of `b` has the mean of `hand[rolls - 1 + b]`. Otherwise each size of the bank has its own
*opening*, the ordinary rolls but the last, which is solved from `hand[b]`.

A lane is a state of the same game without a bank. Its values for all sizes lie side by side.
"""

import threading
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from yahtzee_solver.arrays import Floats, Ints, int64
from yahtzee_solver.engine.backward.by_card import CardRecurrence, LaterValues
from yahtzee_solver.engine.backward.mean import Means, new_means, read_factors, value_outcomes
from yahtzee_solver.engine.kernel.floors import Floors, can_offer, new_floors, offer_floors
from yahtzee_solver.engine.kernel.jit import keep_loops_plain, kernel, routine
from yahtzee_solver.engine.kernel.simd import LANES, copy, load, new_rows, splat, store
from yahtzee_solver.engine.kernel.turn import (
    TurnArrays,
    average_holds,
    choose_boxes,
    choose_holds,
    links_for,
    new_turn,
    take_card,
)
from yahtzee_solver.engine.space.states import StateSpace, bank_sizes
from yahtzee_solver.engine.space.successors import (
    Layout,
    new_layout,
    step_counters,
    take_states,
)
from yahtzee_solver.rules.outcomes import bank_steps
from yahtzee_solver.rules.state import State


class Sweep(NamedTuple):
    """Scratch for sweeping `LANES` states of one card. Each thread needs its own."""

    means: Means
    floors: Floors
    opening: Ints
    """[roll - 1]: the bank's step, for each roll that the sweep cannot share between sizes."""
    places: Ints
    """[move, lane]: where the next state's value for an empty bank is among the later values."""
    bonuses: Floats
    """[move, lane]: what running totals pay on the move."""
    shared: Floats
    """[hold, lane]: the sweep's holds, set aside while an opening is solved."""


class BankRecurrence(CardRecurrence):
    """Each state's best mean of what is still to come, in a game with spare rolls."""

    def __init__(self, root: State, unroll: bool | None = None) -> None:
        super().__init__(root)
        self.unroll = unroll
        rules = replace(root.rules, spare_rolls=0, save_rolls=False)
        self._lanes = StateSpace(State(rules, root.filled, root.counters[:-1]))
        self._layout, self._scratch = new_layout(self._lanes), threading.local()

    def solve_cards(self, level: int, cards: Ints, later: LaterValues, out: Floats) -> None:
        scratch, space = self._scratch, self.space
        if not hasattr(scratch, "sweep"):
            scratch.turn = new_turn(self._lanes.rules, unroll=self.unroll)
            scratch.sweep = self._new_sweep(scratch.turn)
        turns = space.levels - 1 - level
        sizes = bank_sizes(space.root, turns), bank_sizes(space.root, turns + 1)
        layout, cards = self._layout._replace(first=later.first), self._lanes.kernel_cards(cards)
        _solve_banks(
            scratch.turn, layout, scratch.sweep, cards, later.values, later.base, *sizes, out
        )

    def _new_sweep(self, turn: TurnArrays) -> Sweep:
        rules, moves = self.space.rules, len(self._layout.steps)
        is_all_shared = rules.save_rolls and not turn.has_own_boxes[:-1].any()
        return Sweep(
            means=new_means(self._lanes, self._layout),
            floors=new_floors(self._lanes.rules),
            opening=bank_steps(rules)[: 0 if is_all_shared else rules.rolls - 1],
            places=np.zeros((moves, LANES), dtype=np.uint64),
            bonuses=new_rows(moves, LANES),
            shared=new_rows(rules.hands.holds, LANES),
        )


@kernel
def _solve_banks(
    turn: TurnArrays,
    layout: Layout,
    sweep: Sweep,
    cards: Ints,
    later: Floats,
    base: int,
    sizes: int,
    later_sizes: int,
    out: Floats,
) -> None:
    """As `solve_means`, where the bank has `sizes` sizes on this level and `later_sizes` next."""
    keep_loops_plain()
    means, opening, rows = sweep.means, sweep.opening, turn.rows
    last, done = layout.rolls - 1, 0
    for each in range(len(cards)):
        card, filled = cards[each, 0], cards[each, 1]
        level = take_card(turn, filled, cards[each, 2], layout.rolls)
        for start in range(cards[each, 3], cards[each, 4], LANES):
            count = min(LANES, cards[each, 4] - start)
            take_states(layout, means.tile, card, start, count)
            read_factors(layout, means, level, count)
            _find_successors(layout, sweep, card, count, base, later_sizes)
            for hold in range(len(rows)):
                store(rows, hold, splat(-np.inf))
            for left in range(sizes + last - len(opening)):
                _value_stops(layout, sweep, card, count, later, left, turn.worth)
                _roll_back(turn, sweep.floors, filled, level, count, last)
                bank = left - last + len(opening)
                if bank < 0:
                    continue
                if len(opening):
                    copy(sweep.shared, rows)
                for roll in range(len(opening) - 1, -1, -1):
                    after = bank + opening[roll]
                    _value_stops(layout, sweep, card, count, later, after, turn.worth)
                    _roll_back(turn, sweep.floors, filled, level, count, roll)
                for lane in range(count):
                    out[done + lane * sizes + bank] = means.sign * rows[-1, lane] + 0.0
                if len(opening):
                    copy(rows, sweep.shared)
            done += count * sizes


@routine
def _find_successors(
    layout: Layout, sweep: Sweep, card: int, count: int, base: int, later_sizes: int
) -> None:
    """Fill in `sweep.places` and `sweep.bonuses` for the states in the tile."""
    keep_loops_plain()
    tile = sweep.means.tile
    for bit in range(len(layout.moves)):
        if card >> bit & 1:
            continue
        next_card = card | 1 << bit
        first = layout.first[next_card] - base
        for move in range(layout.moves[bit, 0], layout.moves[bit, 1]):
            step_counters(layout, tile, next_card, move, count, len(layout.goals))
            store(sweep.bonuses, move, load(tile.bonus, 0) * load(tile.scale, 0))
            for lane in range(count):
                sweep.places[move, lane] = first + tile.next_state[lane] * later_sizes


@routine
def _value_stops(
    layout: Layout, sweep: Sweep, card: int, count: int, later: Floats, bank: int, worth: Floats
) -> None:
    """Fill in `worth` for ending the turn with so many spare rolls."""
    keep_loops_plain()
    means, with_bank = sweep.means, later[bank:]
    for bit in range(len(layout.moves)):
        if card >> bit & 1:
            continue
        for move in range(np.uint64(layout.moves[bit, 0]), np.uint64(layout.moves[bit, 1])):
            for lane in range(np.uint64(count)):
                value = with_bank[sweep.places[move, lane]] + sweep.bonuses[move, lane]
                means.futures[move, lane] = means.sign * value
    value_outcomes(layout, means, card, int64(0), worth)


@routine
def _roll_back(
    turn: TurnArrays, floors: Floors, filled: int, open_boxes: int, lanes: int, roll: int
) -> None:
    """Turn the holds after a roll, in `turn.rows`, into the holds before it."""
    keep_loops_plain()
    if can_offer(floors, turn, filled, lanes):
        offer_floors(floors, turn, filled, roll)
        choose_holds(turn)
    else:
        choose_holds(turn)
        choose_boxes(turn, links_for(turn, roll), open_boxes, False)
    average_holds(turn)
