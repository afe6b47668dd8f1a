"""From some states of one card to the states that follow them, in compiled code.

A *move* is a box and a step for each counter. The outcomes of a move differ only in what they pay,
so a successor is looked up once for all of them.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from yahtzee_solver.arrays import Bools, Floats, Ints, distinct_columns
from yahtzee_solver.engine.kernel.jit import inline, keep_loops_plain
from yahtzee_solver.engine.kernel.simd import LANES, new_rows
from yahtzee_solver.engine.space.states import StateSpace

TILE = 8 * LANES
"""How many states of a card are looked up together."""
NO_SLOT = 0xFFFF
"""`UNREACHABLE`, as `Layout.slots` has it."""


class Layout(NamedTuple):
    """A `StateSpace` and its game's moves as arrays."""

    first: Ints
    """[card]: its first state."""
    offsets: Ints
    """[card, counter]: where the counter's group begins in `slots`."""
    slots: Ints
    """[offset + value]: the slot. At [offset - 1] is the number of slots."""
    values: Ints
    """[offset + slot]: a value that has the slot. At [offset - 1] is the number of slots."""
    goals: Ints
    tier_goals: Ints
    tier_pays: Floats
    """[counter, tier]: what reaching `tier_goals` pays."""
    flag_bits: Ints
    """[counter]: its bit among the flags; -1 if reaching its goal ends the game."""
    moves: Ints
    """[bit of a card]: the first and the end of that box's moves."""
    steps: Ints
    """[move, counter]"""
    steps_alike: Bools
    """[move]: whether it differs from the move before only in its last counter's step."""
    outcomes: Ints
    """[move]: its first outcome; the next move's first is its end."""
    pays: Floats
    """[outcome, flags]"""
    rolls: int
    """The ordinary rolls of a turn."""
    has_bank: bool
    weights: Floats
    """[level]: what the payoffs of a turn with that many open boxes are multiplied by."""


class Tile(NamedTuple):
    """Scratch for up to `TILE` states of one card. Each thread needs its own."""

    counters: Ints
    """[counter, state]: filled by the caller, or by `take_states`."""
    flags: Ints
    scale: Floats
    """[state]: what its payoffs are multiplied by."""
    next_state: Ints
    bonus: Floats
    """[state]: what running totals pay on the move last given to `advance`, before scaling."""


@lru_cache(maxsize=4)
def new_layout(space: StateSpace) -> Layout:
    rules, outcomes = space.rules, space.rules.outcomes
    offsets = np.empty((len(space.first), len(space.slots)), dtype=np.uint32)
    slots: list[Ints] = [np.zeros(0, dtype=np.int16)]
    values = slots.copy()
    for number, (each, groups) in enumerate(zip(space.slots, space.groups, strict=True)):
        offsets[:, number] = sum(map(len, slots)) + groups * (each.slot.shape[1] + 1) + 1
        slots.append(np.column_stack([each.width, each.slot]).ravel())
        values.append(np.column_stack([each.width, each.value]).ravel())
    keys = np.vstack([outcomes.box, outcomes.steps.T])
    starts, _ = distinct_columns(keys)
    bounds = np.array(space.boxes, dtype=np.int64)[:, np.newaxis] + [0, 1]
    return Layout(
        first=space.first,
        offsets=offsets,
        slots=np.concatenate(slots).astype(np.uint16),
        values=np.concatenate(values).astype(np.uint16),
        goals=outcomes.goals.astype(np.int32),
        tier_goals=outcomes.tier_goals.astype(np.int32),
        tier_pays=outcomes.tier_pays,
        flag_bits=outcomes.flag_bits - outcomes.is_lives,
        moves=np.searchsorted(outcomes.box[starts], bounds),
        steps=outcomes.steps[starts].astype(np.int32),
        steps_alike=np.append(False, (keys[:-1, starts[1:]] == keys[:-1, starts[:-1]]).all(axis=0)),
        outcomes=np.append(starts, outcomes.count),
        pays=np.ascontiguousarray(outcomes.pays.T),
        rolls=rules.rolls,
        has_bank=rules.has_bank,
        weights=np.array([0.0, *reversed(rules.turn_weights)]),
    )


def new_tile(layout: Layout) -> Tile:
    return Tile(
        counters=np.zeros((len(layout.goals), TILE), dtype=np.int32),
        flags=np.zeros(TILE, dtype=np.int64),
        scale=new_rows(TILE),
        next_state=np.zeros(TILE, dtype=np.int64),
        bonus=new_rows(TILE),
    )


@inline
def take_states(layout: Layout, tile: Tile, card: int, start: int, count: int) -> None:
    """Put `count` of a card's states in the tile, from its `start`-th on."""
    keep_loops_plain()
    stride = 1
    for counter in range(len(layout.goals) - 1, -1, -1):
        offset = layout.offsets[card, counter]
        width = layout.values[offset - 1]
        slot, repeat = start // stride % width, start % stride
        for state in range(count):
            tile.counters[counter, state] = layout.values[offset + slot]
            repeat += 1
            if repeat == stride:
                slot, repeat = slot + 1 if slot + 1 < width else 0, 0
        stride *= width


@inline
def read_counters(layout: Layout, tile: Tile, level: int, count: int) -> None:
    """Work out the tile's flags and scale from its counters."""
    keep_loops_plain()
    for state in range(count):
        tile.flags[state], tile.scale[state] = 0, layout.weights[level]
    for counter in range(len(layout.goals)):
        bit, goal = layout.flag_bits[counter], layout.goals[counter]
        for state in range(count if bit else 0):
            if tile.counters[counter, state] == goal:
                if bit > 0:
                    tile.flags[state] |= bit
                else:
                    tile.scale[state] = 0


@inline
def stepped(value: int, step: int, goal: int) -> np.uint64:
    """A counter after a step. Only the bank can fall, and a step that overdraws it empties it."""
    return np.uint64(max(min(value + step, goal), 0))


@inline
def advance(layout: Layout, tile: Tile, next_card: int, move: int, count: int) -> None:
    """Find the state that a move leads to from each of the tile's, and the bonuses it earns."""
    keep_loops_plain()
    step_counters(layout, tile, next_card, move, count, len(layout.goals))
    for state in range(count):
        tile.next_state[state] += layout.first[next_card]


@inline
def advance_one(
    layout: Layout, tile: Tile, next_card: np.uint64, move: np.uint64
) -> tuple[np.uint64, float]:
    """The state and the bonus of `advance` for the tile's first state, kept in registers."""
    within, bonus = 0, 0.0
    for counter in range(np.uint64(len(layout.goals))):
        offset, value = layout.offsets[next_card, counter], tile.counters[counter, 0]
        step = layout.steps[move, counter]
        slot = layout.slots[offset + stepped(value, step, layout.goals[counter])]
        within = within * layout.slots[np.uint64(offset - 1)] + slot
        for tier in range(np.uint64(layout.tier_pays.shape[1] if step else 0)):
            if value < layout.tier_goals[counter, tier] <= value + step:
                bonus += layout.tier_pays[counter, tier]
    return np.uint64(layout.first[next_card] + within), bonus


@inline
def payoff_of(layout: Layout, tile: Tile, outcome: int, state: int) -> float:
    """What an outcome of the move last given to `advance` pays one of the tile's states."""
    pays: float = layout.pays[outcome, tile.flags[state]] + tile.bonus[state]
    return pays * float(tile.scale[state])


@inline
def step_counters(
    layout: Layout, tile: Tile, next_card: int, move: int, count: int, counters: int
) -> None:
    """As `advance` if there were only the first few counters, and counting within the card."""
    keep_loops_plain()
    next_state, bonus, slots = tile.next_state, tile.bonus, layout.slots
    for state in range(count):
        next_state[state], bonus[state] = 0, 0
    for counter in range(counters):
        offset, values = layout.offsets[next_card, counter], tile.counters[counter]
        step, goal = layout.steps[move, counter], layout.goals[counter]
        width = slots[offset - 1]
        for state in range(count):
            after = stepped(values[state], step, goal)
            next_state[state] = next_state[state] * width + slots[offset + after]
        for tier in range(layout.tier_pays.shape[1]):
            reach, pays = layout.tier_goals[counter, tier], layout.tier_pays[counter, tier]
            for state in range(count if pays else 0):
                bonus[state] += pays if values[state] < reach <= values[state] + step else 0.0
