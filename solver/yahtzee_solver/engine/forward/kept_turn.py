"""One decision at a time, by a table of means, from a turn that is kept for its later rolls.

A call solves only what its roll needs: nothing for the last roll, or for a turn that an earlier
call has solved. It takes its sums in the order of `numpy_turn`, so the two agree to the last bit.
"""

import struct
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np

from yahtzee_solver.arrays import Floats, Ints, int64
from yahtzee_solver.engine.kernel.jit import inline, keep_loops_plain, quick_kernel
from yahtzee_solver.engine.kernel.pinned import pin, unpinned
from yahtzee_solver.engine.kernel.turn import (
    TurnArrays,
    links_for,
    new_turn,
    solve_holds,
    take_card,
)
from yahtzee_solver.engine.moves import NO_MOVE, TIE, Menu, listed_holds
from yahtzee_solver.engine.space.states import StateSpace
from yahtzee_solver.engine.space.successors import (
    NO_SLOT,
    Layout,
    Tile,
    advance_one,
    new_layout,
    new_tile,
    read_counters,
)
from yahtzee_solver.rules.penalties import are_out_of_step
from yahtzee_solver.rules.state import State

_OPEN_BOXES, _ROLLS, _FIRST_SOLVED, _MOVES = range(4)
"""The entries of `_Arrays.facts`. A state in which there is no move to give has no rolls."""


class _Arrays(NamedTuple):
    turn: TurnArrays
    layout: Layout
    tile: Tile
    values: Floats
    sign: float
    marked: int
    """The flags that the moves depend on, as bits."""
    due: Ints
    """[card]: its due boxes, or none if the table's moves are not this turn's."""
    listed: Ints
    """[hand, i]: the holds on its menu, padded with -1."""
    asked: Ints
    """The filled boxes and then the counters of the state that is asked about."""
    taken: Ints
    """The same for the state that the rest is about."""
    facts: Ints
    payoffs: Floats
    """[outcome]"""
    holds: Floats
    """[roll - 1, hold]"""
    moves: Ints
    """[place]: the menu of the last decision."""
    figures: Floats
    """[3, place]: each move's worth, value and payoff."""


class KeptTurn:
    """The turn that was last asked about. Each thread needs its own."""

    def __init__(self, space: StateSpace, values: Floats) -> None:
        """`space` is that of a whole game, and `values` are its table of means."""
        self._table = space, values
        self._arrays = _new_arrays(space, values)
        self.state: State | None = None
        asked = self._arrays.asked
        self._ask = partial(struct.Struct(f"{len(asked)}q").pack_into, asked.data, 0)
        self.best: Callable[[int, int], tuple[int, float, float]] = pin(_best, self._arrays, 2)
        """From a hand and a roll that the turn has, to the best move of a `Menu`, its value and
        its payoff. The move is `NO_MOVE` if the game is over, or the table has no answer."""

    def __reduce__(self) -> tuple[object, ...]:
        return KeptTurn, self._table

    def take(self, state: State) -> None:
        """Make this the state whose turn is asked about."""
        self._ask(state.filled, *state.counters)
        self.state = state

    def menu(self, hand: int, roll: int) -> Menu:
        """All the legal moves of a decision."""
        self.best(hand, roll)
        arrays = self._arrays
        count = arrays.facts.item(_MOVES)
        return Menu(arrays.moves[:count].tolist(), *arrays.figures[:, :count].tolist())

    def hold_worths(self, roll: int) -> Floats:
        """[hold]: its worth after a roll that is not the last, once that has been asked about."""
        worths: Floats = self._arrays.holds[roll - 1]
        return worths


def _new_arrays(space: StateSpace, values: Floats) -> _Arrays:
    rules, outcomes = space.rules, space.rules.outcomes
    layout = new_layout(space)
    cards = np.arange(rules.full_card + 1)
    listed = listed_holds(outcomes, np.arange(rules.hands.count))
    most_moves = len(rules.boxes) + listed.shape[1]
    return _Arrays(
        turn=new_turn(rules, single=True),
        layout=layout,
        tile=new_tile(layout),
        values=values,
        sign=float(rules.sign),
        marked=(1 << outcomes.marked) - 1,
        due=np.where(are_out_of_step(rules, cards), 0, rules.due(cards)).astype(np.int32),
        listed=np.array(listed, dtype=np.int32, order="C"),
        asked=np.zeros(1 + len(rules.counters), dtype=np.int64),
        taken=np.full(1 + len(rules.counters), -1, dtype=np.int64),
        facts=np.zeros(4, dtype=np.int64),
        payoffs=np.zeros(outcomes.count),
        holds=np.zeros((rules.most_rolls, rules.hands.holds)),
        moves=np.zeros(most_moves, dtype=np.int64),
        figures=np.zeros((3, most_moves)),
    )


@quick_kernel
def _best(pinned: _Arrays, hand: int, roll: int) -> tuple[int, float, float]:
    keep_loops_plain()
    arrays = unpinned(pinned)
    facts, figures = arrays.facts, arrays.figures
    if _is_new(arrays):
        _take_state(arrays)
    if not 0 < roll <= facts[_ROLLS]:
        return NO_MOVE, 0.0, 0.0
    if roll - 1 < facts[_FIRST_SOLVED]:
        solve_holds(arrays.turn, facts[_OPEN_BOXES], facts[_ROLLS], roll - 1, arrays.holds)
        facts[_FIRST_SOLVED] = roll - 1
    highest = _list_moves(arrays, hand, roll)
    place = 0
    while figures[0, place] < highest - TIE:
        place += 1
    return arrays.moves[place], figures[1, place], figures[2, place]


@inline
def _is_new(arrays: _Arrays) -> bool:
    is_new = False
    for each in range(len(arrays.asked)):
        is_new |= arrays.taken[each] != arrays.asked[each]
        arrays.taken[each] = arrays.asked[each]
    return is_new


@inline
def _take_state(arrays: _Arrays) -> None:
    """Note where each hand may go in the state that is asked about, and what that is worth."""
    keep_loops_plain()
    layout, tile, facts = arrays.layout, arrays.tile, arrays.facts
    card = arrays.asked[0]
    facts[_ROLLS] = 0
    if not _is_in_table(arrays, card):
        return
    level = 0
    for box in range(len(layout.moves)):
        level += ~card >> box & 1
    for counter in range(len(layout.goals)):
        tile.counters[counter, 0] = arrays.asked[1 + counter]
    read_counters(layout, tile, level, int64(1))
    rolls = layout.rolls + (arrays.asked[-1] if layout.has_bank else 0)
    marks = card | (tile.flags[0] & arrays.marked) << len(layout.moves)
    facts[_OPEN_BOXES] = take_card(arrays.turn, marks, int64(arrays.due[card]), rolls)
    facts[_ROLLS] = rolls
    facts[_FIRST_SOLVED] = rolls - 1
    _value_outcomes(arrays, card)


@inline
def _is_in_table(arrays: _Arrays, card: int) -> bool:
    """Whether a game can reach the state that is asked about, and goes on from it."""
    layout = arrays.layout
    if not 0 <= card < len(arrays.due) or not arrays.due[card]:
        return False
    for counter in range(len(layout.goals)):
        value = arrays.asked[1 + counter]
        highest = layout.goals[counter] - (layout.flag_bits[counter] < 0)
        if not 0 <= value <= highest:
            return False
        if layout.slots[layout.offsets[card, counter] + value] == NO_SLOT:
            return False
    return True


@inline
def _value_outcomes(arrays: _Arrays, card: int) -> None:
    keep_loops_plain()
    layout, tile = arrays.layout, arrays.tile
    flags, scale = np.uint64(tile.flags[0]), tile.scale[0]
    for box in range(np.uint64(len(layout.moves))):
        if card >> int64(box) & 1:
            continue
        next_card = np.uint64(card | 1 << int64(box))
        for move in range(np.uint64(layout.moves[box, 0]), np.uint64(layout.moves[box, 1])):
            next_state, bonus = advance_one(layout, tile, next_card, np.uint64(move))
            later = arrays.values[next_state]
            first, end = layout.outcomes[move], layout.outcomes[move + np.uint64(1)]
            for outcome in range(np.uint64(first), np.uint64(end)):
                payoff = (layout.pays[outcome, flags] + bonus) * scale
                arrays.payoffs[outcome] = payoff
                arrays.turn.worth[outcome] = arrays.sign * (payoff + later)


@inline
def _list_moves(arrays: _Arrays, hand: int, roll: int) -> float:
    """Write a decision's menu. Returns the highest worth on it."""
    keep_loops_plain()
    turn, facts = arrays.turn, arrays.facts
    links = turn.links[links_for(turn, roll - 1)]
    highest = -np.inf
    count = 0
    for place in range(np.uint64(facts[_OPEN_BOXES])):
        outcome = links[place, np.uint64(hand)]
        if outcome < len(arrays.payoffs):
            worth = turn.worth[outcome]
            _put_move(arrays, count, ~int64(outcome), worth, arrays.payoffs[outcome])
            highest = max(highest, worth)
            count += 1
    if roll < facts[_ROLLS]:
        holds = arrays.holds[roll - 1]
        for hold in arrays.listed[hand]:
            if hold < 0:
                break
            worth = holds[np.uint64(hold)]
            _put_move(arrays, count, int64(hold), worth, 0.0)
            highest = max(highest, worth)
            count += 1
    facts[_MOVES] = count
    return highest


@inline
def _put_move(arrays: _Arrays, count: int, move: int, worth: float, payoff: float) -> None:
    place = np.uint64(count)
    arrays.moves[place] = move
    arrays.figures[0, place] = worth
    arrays.figures[1, place] = arrays.sign * worth + 0.0
    arrays.figures[2, place] = payoff + 0.0
