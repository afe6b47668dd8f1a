"""The objective of the best mean. A lane is one state, and an outcome is worth

    what it pays + the bonuses that it earns + the value of the state that it leads to.

Where the lowest score wins, worths are negated, so that the turn always maximises.
"""

import threading
from functools import partial
from typing import NamedTuple

import numpy as np

from yahtzee_solver.arrays import Floats, Ints
from yahtzee_solver.engine.backward.by_card import CardRecurrence, LaterValues
from yahtzee_solver.engine.kernel.coloured_turn import Grid, new_grid, solve_grid, suits
from yahtzee_solver.engine.kernel.jit import inline, keep_loops_plain, kernel, routine
from yahtzee_solver.engine.kernel.simd import LANES, load, new_rows, splat, store, where_at_least
from yahtzee_solver.engine.kernel.turn import TurnArrays, new_turn, solve_turn, take_card
from yahtzee_solver.engine.space.states import StateSpace
from yahtzee_solver.engine.space.successors import (
    TILE,
    Layout,
    Tile,
    new_layout,
    new_tile,
    read_counters,
    step_counters,
    stepped,
    take_states,
)
from yahtzee_solver.rules.state import State

_BLOCKS = TILE // LANES


class MeanRecurrence(CardRecurrence):
    """Each state's best mean of what is still to come, in a game with no spare rolls."""

    def __init__(self, root: State, unroll: bool | None = None) -> None:
        super().__init__(root)
        self.unroll = unroll
        self._layout, self._scratch = new_layout(self.space), threading.local()
        # Unless the compiler must be done soon, only one of each kind of twin states is solved.
        self._kinds = None if unroll is False else StateSpace(root, "twins")
        self._kind_layout = None if self._kinds is None else new_layout(self._kinds)

    def solve_cards(self, level: int, cards: Ints, later: LaterValues, out: Floats) -> None:
        scratch, space, dice = self._scratch, self.space, self.space.rules.dice
        if not hasattr(scratch, "means"):
            turn = new_turn(space.rules, unroll=self.unroll)
            scratch.turn, scratch.grid = new_grid(turn, dice) if suits(dice) else (turn, None)
            scratch.means = new_means(space, self._layout)
        layout = self._layout._replace(first=later.first)
        solve = partial(solve_means, scratch.turn, scratch.grid)
        kinds, kind_layout = self._kinds, self._kind_layout
        if kinds is None or kind_layout is None:
            solve(layout, scratch.means, space.kernel_cards(cards), later.values, later.base, out)
            return
        own, solved = layout._replace(values=kind_layout.values), np.empty(kinds.sizes[cards].sum())
        solve(own, scratch.means, kinds.kernel_cards(cards), later.values, later.base, solved)
        sizes = np.column_stack([cards, space.sizes[cards], kinds.sizes[cards]])
        _copy_to_twins(layout, kind_layout.slots, scratch.means.tile, sizes, solved, out)


class Means(NamedTuple):
    """Scratch for valuing the outcomes of a tile of states. Each thread needs its own."""

    tile: Tile
    sign: float
    futures: Floats
    """[move, state]: the worth of what follows the move, bonuses included."""
    factors: Floats
    """[flags, state]: what a payoff is multiplied by if the state has these flags, else 0."""
    lacking: Floats
    """[tier, state]: the step that would take the last counter to it; infinite if it is there."""
    result: Floats
    no_holds: Floats


def new_means(space: StateSpace, layout: Layout) -> Means:
    return Means(
        tile=new_tile(layout),
        sign=float(space.rules.sign),
        futures=new_rows(len(layout.steps), TILE),
        factors=new_rows(layout.pays.shape[1], TILE),
        lacking=new_rows(layout.tier_goals.shape[1], TILE),
        result=new_rows(LANES),
        no_holds=new_rows(0, 0, LANES),
    )


@inline
def read_factors(layout: Layout, means: Means, level: int, count: int) -> None:
    """Work out `means.factors` from the counters in `means.tile`."""
    keep_loops_plain()
    tile, sign = means.tile, means.sign
    read_counters(layout, tile, level, count)
    for flags in range(len(means.factors)):
        for state in range(count):
            means.factors[flags, state] = sign * tile.scale[state] * (tile.flags[state] == flags)


@routine
def look_ahead(
    layout: Layout, means: Means, card: int, level: int, count: int, values: Floats, base: int
) -> None:
    """Read what follows the states in `means.tile`. `values[0]` is the value of state `base`."""
    keep_loops_plain()
    tile, sign, slots, last = means.tile, means.sign, layout.slots, len(layout.goals) - 1
    read_factors(layout, means, level, count)
    for tier in range(len(means.lacking)):
        for state in range(count if last >= 0 else 0):
            lacking = layout.tier_goals[last, tier] - tile.counters[last, state]
            means.lacking[tier, state] = lacking if lacking > 0 else np.inf
    for bit in range(len(layout.moves)):
        if card >> bit & 1:
            continue
        next_card = card | 1 << bit
        first = layout.first[next_card] - base
        for move in range(layout.moves[bit, 0], layout.moves[bit, 1]):
            futures = means.futures[move]
            if last < 0:
                for state in range(count):
                    futures[state] = sign * values[first]
                continue
            # This is `advance`, but it steps the last counter, which varies most, in the lookup.
            if not layout.steps_alike[move]:
                step_counters(layout, tile, next_card, move, count, last)
            offset, totals = layout.offsets[next_card, last], tile.counters[last]
            step, goal = layout.steps[move, last], layout.goals[last]
            width = slots[offset - 1]
            for state in range(count):
                slot = slots[offset + stepped(totals[state], step, goal)]
                futures[state] = values[np.uint64(first + tile.next_state[state] * width + slot)]
            gain, tiers = splat(float(step)), len(means.lacking) if step > 0 else 0
            for block in range(-(-count // LANES)):
                earned = load(tile.bonus, block)
                for tier in range(tiers):
                    short = load(means.lacking, tier * _BLOCKS + block)
                    pays = splat(layout.tier_pays[last, tier])
                    earned = earned + where_at_least(gain, short, pays, splat(0.0))
                bonus = earned * load(tile.scale, block)
                store(futures, block, splat(sign) * (load(futures, block) + bonus))


@inline
def value_outcomes(layout: Layout, means: Means, card: int, block: int, worth: Floats) -> None:
    """Fill in `worth` for the `block`-th `LANES` states of the tile, after `look_ahead`."""
    keep_loops_plain()
    unflagged = load(means.factors, block)
    for bit in range(len(layout.moves)):
        if card >> bit & 1:
            continue
        for move in range(layout.moves[bit, 0], layout.moves[bit, 1]):
            future = load(means.futures, move * _BLOCKS + block)
            first, end = layout.outcomes[move], layout.outcomes[move + 1]
            for outcome in range(np.uint64(first), np.uint64(end)):
                row = future + unflagged * splat(layout.pays[outcome, 0])
                for flags in range(1, len(means.factors)):
                    factor = load(means.factors, flags * _BLOCKS + block)
                    row = row + factor * splat(layout.pays[outcome, flags])
                store(worth, outcome, row)


@kernel
def solve_means(
    turn: TurnArrays,
    grid: Grid | None,
    layout: Layout,
    means: Means,
    cards: Ints,
    later: Floats,
    base: int,
    out: Floats,
) -> None:
    """Fill `out` with the values of some `StateSpace.kernel_cards`.

    `later` holds the level with one box fewer open, beginning with state `base`.
    """
    keep_loops_plain()
    done = 0
    for each in range(len(cards)):
        card = cards[each, 0]
        level = take_card(turn, cards[each, 1], cards[each, 2], layout.rolls)
        for start in range(cards[each, 3], cards[each, 4], TILE):
            count = min(TILE, cards[each, 4] - start)
            take_states(layout, means.tile, card, start, count)
            look_ahead(layout, means, card, level, count, later, base)
            for first in range(0, count, LANES):
                value_outcomes(layout, means, card, first // LANES, turn.worth)
                if grid is None:  # settled while compiling, so only one branch is compiled
                    store(means.result, 0, solve_turn(turn, level, layout.rolls, means.no_holds))
                else:
                    store(means.result, 0, solve_grid(turn, grid, cards[each, 1]))
                for lane in range(min(LANES, count - first)):
                    out[done] = means.sign * means.result[lane] + 0.0
                    done += 1


@kernel
def _copy_to_twins(
    layout: Layout, slots: Ints, tile: Tile, sizes: Ints, solved: Floats, out: Floats
) -> None:
    """Fill `out` from the values of the same cards in a space with twins, which has `slots`.

    `sizes` is [i]: a card, its number of states, and that with twins merged.
    """
    keep_loops_plain()
    done = first = 0
    for each in range(len(sizes)):
        card = sizes[each, 0]
        for start in range(0, sizes[each, 1], TILE):
            count = min(TILE, sizes[each, 1] - start)
            take_states(layout, tile, card, start, count)
            for state in range(count):
                twin = 0
                for counter in range(len(layout.goals)):
                    offset = layout.offsets[card, counter]
                    twin = twin * slots[offset - 1] + slots[offset + tile.counters[counter, state]]
                out[done + state] = solved[first + twin]
            done += count
        first += sizes[each, 2]
