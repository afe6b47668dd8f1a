"""The turn for six-sided dice that all differ, when only its worth is wanted.

Five such dice have 16,807 holds, whose rows outgrow a processor's caches. Here the hands form a
grid with an axis for each die, and no hold is stored. The first die is either kept or rolled:

    best(grid)[side] = max(best(grid[side]), best(the mean of grid over the sides))

The mean is finished first, and is the *rival* of each side's grid. So each hand is written once
a roll, while its small grid is in the cache.

Boxes are chosen by *class*. Neighbouring boxes form a *group*, and hands that have the same
outcomes in all its boxes form a class, so a hand takes the best of a few groups, not of 20 boxes.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from yahtzee_solver.arrays import Floats, Ints, distinct_columns
from yahtzee_solver.engine.kernel.jit import inline, routine
from yahtzee_solver.engine.kernel.reductions import best_of, best_with
from yahtzee_solver.engine.kernel.simd import (
    LANES,
    Row,
    copy,
    load,
    maximum,
    new_rows,
    splat,
    store,
)
from yahtzee_solver.engine.kernel.turn import TurnArrays
from yahtzee_solver.rules.model import Dice

_SIDES = 6
_MOST_CLASSES = 600
"""A group with more classes takes longer to solve than it saves."""
_MOST_RIVALS = 3
"""One for each die but the last two."""


class Grid(NamedTuple):
    """What `solve_grid` needs beside its `TurnArrays`. Each thread has its own: see `new_grid`."""

    groups: Ints
    """[group]: its first box, the end of its boxes, and how many classes it has."""
    classes: Ints
    """[group, hand]: the row of `best` for the hand's class."""
    steps: Ints
    """[step]: the first row of a grid, its rows for each side, where its mean goes, its rivals."""
    links: Ints
    """Scratch [i, hand]: `classes` for the groups that have an open box."""
    best: Floats
    """Scratch [group, class, lane]: the worth of the best open box."""
    rows: Floats
    """Scratch [row, lane]: the hands, then a spare grid of each smaller number of dice."""


def suits(dice: Dice) -> bool:
    """Whether these dice are solved more quickly on a grid."""
    return bool(dice.colours) and dice.sides == _SIDES and 3 <= dice.number <= 2 + _MOST_RIVALS


def new_grid(turn: TurnArrays, dice: Dice) -> tuple[TurnArrays, Grid]:
    """A grid, and `turn` with classes where it had hands, ready for `take_card`."""
    hands, special = len(turn.chances), turn.special[:, 0]
    groups = list(_group_boxes(turn))
    width = len(special) + max(len(examples) for _, examples, _ in groups)

    # A hand whose moves depend on the card is a class of its own, at one place in every group.
    table = np.zeros((*turn.table.shape[:3], width), dtype=turn.table.dtype)
    classes = np.empty((len(groups), hands), dtype=np.uint32)
    bounds = []
    for number, (boxes, examples, class_of) in enumerate(groups):
        chosen = np.concatenate([special, examples])
        table[:, :, boxes, : len(chosen)] = turn.table[:, :, boxes, chosen]
        classes[number] = number * width + len(special) + class_of
        classes[number, special] = number * width + np.arange(len(special))
        bounds.append((boxes.start, boxes.stop, len(chosen)))
    watchers = turn.special.copy()
    watchers[:, 0] = np.arange(len(special))
    watchers[:, 1] += width - hands

    by_class = turn._replace(
        table=np.concatenate([table, turn.table[..., hands:]], axis=-1),
        special=watchers,
        links=np.zeros((*turn.links.shape[:2], width), dtype=turn.links.dtype),
        rows=new_rows(0, LANES),
    )
    return by_class, Grid(
        groups=np.array(bounds),
        classes=classes,
        steps=np.array(list(_plan(0, hands, hands, []))),
        links=np.zeros_like(classes),
        best=new_rows(len(groups), width, LANES),
        rows=new_rows(sum(_SIDES**size for size in range(dice.number + 1)), LANES),
    )


def _group_boxes(turn: TurnArrays) -> Iterator[tuple[slice, Ints, Ints]]:
    """Each group's boxes, a hand of each of its classes, and the class of each hand."""
    hands, boxes = len(turn.chances), turn.table.shape[2]
    keys = [turn.table[:, :, box, :hands].reshape(-1, hands) for box in range(boxes)]
    start = 0
    examples, class_of = distinct_columns(keys[0])
    for box in range(1, boxes):
        joined = distinct_columns(np.vstack([class_of, keys[box]]))
        if len(joined[0]) > _MOST_CLASSES:
            yield slice(start, box), examples, class_of
            start, joined = box, distinct_columns(keys[box])
        examples, class_of = joined
    yield slice(start, boxes), examples, class_of


def _plan(first: int, size: int, spare: int, rivals: list[int]) -> Iterator[list[int]]:
    """The steps of the recurrence for the `size` rows from `first`, with free rows from `spare`.

    `rivals` are finished grids of this size, in which one of the earlier dice is rolled again.
    A step with fewer than `_MOST_RIVALS` is padded with its own grid, which changes no maximum.
    """
    part = size // _SIDES
    yield [first, part, spare, *rivals, *[first] * (_MOST_RIVALS - len(rivals))]
    if part > _SIDES:
        yield from _plan(spare, part, spare + part, [])
        for start in range(0, size, part):
            within = [rival + start for rival in rivals]
            yield from _plan(first + start, part, spare + part, [*within, spare])


@inline
def _mean(rows: Floats, first: int, stride: int) -> Row:
    """The mean over the sides of one die."""
    low = load(rows, first) + load(rows, first + stride) + load(rows, first + 2 * stride)
    first += 3 * stride
    high = load(rows, first) + load(rows, first + stride) + load(rows, first + 2 * stride)
    return (low + high) * splat(1 / _SIDES)


@routine
def _reroll(rows: Floats, steps: Ints) -> None:
    """Replace the worth of each hand with that of its best hold."""
    for each in range(len(steps)):
        step = steps[each]
        first, part, spare, a, b, c = step[0], step[1], step[2], step[3], step[4], step[5]
        for row in range(part):
            store(rows, spare + row, _mean(rows, first + row, part))
        if part > _SIDES:
            continue
        # Two dice are left. `spare` has the first of them rolled, for each side of the second.
        both_rolled = _mean(rows, spare, 1)
        for start in range(0, _SIDES * _SIDES, _SIDES):
            second_rolled = maximum(_mean(rows, first + start, 1), both_rolled)
            for side in range(_SIDES):
                row = start + side
                best = maximum(load(rows, first + row), load(rows, spare + side))
                best = maximum(best, load(rows, a + row))
                rival = maximum(load(rows, b + row), load(rows, c + row))
                store(rows, first + row, maximum(maximum(best, second_rolled), rival))


@routine
def _choose_boxes(turn: TurnArrays, grid: Grid, filled: int, roll: int) -> int:
    """Fill `grid.best` and `grid.links` for a roll. Returns how many groups have an open box."""
    link, count = roll * turn.links.shape[1], 0
    for group in range(len(grid.groups)):
        boxes = 0
        for box in range(grid.groups[group, 0], grid.groups[group, 1]):
            boxes += ~filled >> box & 1
        if boxes:
            best_of(grid.best[group], turn.worth, turn.links, link, boxes, 0, grid.groups[group, 2])
            copy(grid.links[count], grid.classes[group])
            link, count = link + boxes, count + 1
    return count


@routine
def solve_grid(turn: TurnArrays, grid: Grid, filled: int) -> Row:
    """What `solve_turn` returns, for the card `filled`, which must be the last one taken."""
    rows, hands, last = grid.rows, len(turn.chances), len(turn.links) - 1
    for roll in range(last, -1, -1):
        if roll < last:
            _reroll(rows, grid.steps)
        if turn.has_own_boxes[roll]:
            groups = _choose_boxes(turn, grid, filled, roll)
            if roll == last:
                best_of(rows, grid.best, grid.links, 0, groups, 0, hands)
            else:
                best_with(rows, grid.best, grid.links, 0, groups, 0, hands)
    while hands > 1:
        hands //= _SIDES
        for row in range(hands):
            store(rows, row, _mean(rows, row, hands))
    return load(rows, 0)
