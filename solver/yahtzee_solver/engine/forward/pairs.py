"""The pairs of states that one card can be in under two games' rules, turn by turn."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from yahtzee_solver.arrays import Array, Floats, Ints, int64
from yahtzee_solver.engine.kernel.jit import inline, kernel
from yahtzee_solver.engine.space.states import StateSpace
from yahtzee_solver.engine.space.successors import Layout, new_layout, stepped


class Pairs(NamedTuple):
    """Some pairs of states on one level, each with the first card that was found for it."""

    cards: Ints
    """[pair]: its filled boxes, then the first game's counters, then the second's."""
    reach: Floats
    """[pair, way of playing]: the chance of coming there."""


class _Index(NamedTuple):
    """The pairs found so far, in a linked list for each state of the first game."""

    head: Ints
    """[state of the level]: its latest pair, or -1."""
    entries: Ints
    """[pair]: its state in the first game and in the second, and the pair before it in its list."""


def follow_pairs(
    spaces: tuple[StateSpace, StateSpace],
    changes: Ints,
    level: int,
    parts: Iterable[tuple[Pairs, Floats]],
) -> Pairs:
    """The pairs that one turn leads to, in order. They have `level` boxes open.

    `changes` is [change]: a box, and a step for each counter. Each part has some pairs, and
    [pair, way of playing, change] the chance that their turn ends so.
    """
    states, count = spaces[0].states(level), 0
    index = _Index(np.full(len(states), -1), np.empty((0, 3), dtype=np.int64))
    found = Pairs(np.empty((0, changes.shape[1]), dtype=np.int64), np.empty((0, 2)))
    one, other = map(new_layout, spaces)
    bits = np.column_stack([each.card(1 << changes[:, 0]) for each in spaces])
    for pairs, chances in parts:
        if (most := count + chances[:, 0].size) > len(index.entries):
            index = index._replace(entries=_longer(index.entries, count, 2 * most))
            found = Pairs(*(_longer(each, count, 2 * most) for each in found))
        cards = np.column_stack([each.card(pairs.cards[:, 0]) for each in spaces])
        edges = pairs, cards, changes, bits, chances
        count = _add_edges(one, other, *edges, states.start, index, found, count)
    order = np.lexsort(index.entries[:count, 1::-1].T)
    return Pairs(found.cards[order], found.reach[order])


def _longer(rows: Array, used: int, size: int) -> Array:
    longer = np.empty((size, *rows.shape[1:]), dtype=rows.dtype)
    longer[:used] = rows[:used]
    return longer


@inline
def _step(layout: Layout, card: int, before: Ints, change: Ints, first: int, after: Ints) -> int:
    """Step one game's counters, which begin at column `first`. Returns the state on `card`."""
    state = int64(0)
    for counter in range(np.uint64(len(layout.goals))):
        offset, column = layout.offsets[card, counter], np.uint64(first) + counter
        value = stepped(before[column], change[column], layout.goals[counter])
        state = state * layout.slots[offset - 1] + layout.slots[offset + value]
        after[column] = value
    return int64(layout.first[card] + state)


@kernel
def _add_edges(
    one: Layout,
    other: Layout,
    pairs: Pairs,
    cards: Ints,
    changes: Ints,
    bits: Ints,
    chances: Floats,
    first_state: int,
    index: _Index,
    out: Pairs,
    count: int,
) -> int:
    """Add the pairs that follow some others to the `count` in `out`. Returns their new number."""
    head, entries = index
    for source in range(np.uint64(len(chances))):
        before = pairs.cards[source]
        for change in range(np.uint64(len(changes))):
            flow = pairs.reach[source, 0] * chances[source, 0, change]
            other_flow = pairs.reach[source, 1] * chances[source, 1, change]
            if not flow + other_flow:
                continue
            steps, after = changes[change], out.cards[count]
            card, other_card = (
                cards[source, 0] | bits[change, 0],
                cards[source, 1] | bits[change, 1],
            )
            state = _step(one, card, before, steps, 1, after) - first_state
            second = _step(other, other_card, before, steps, 1 + len(one.goals), after)
            pair = head[state]
            while pair >= 0 and entries[pair, 1] != second:
                pair = entries[pair, 2]
            if pair < 0:
                pair, count, after[0] = count, count + 1, before[0] | 1 << steps[0]
                entries[pair, 0], entries[pair, 1], entries[pair, 2] = state, second, head[state]
                head[state], out.reach[pair, 0], out.reach[pair, 1] = pair, 0.0, 0.0
            out.reach[pair, 0] += flow
            out.reach[pair, 1] += other_flow
    return count
