"""The turn for six-sided dice that all differ, when only its worth is wanted.

Five such dice have 16,807 holds, whose rows outgrow a processor's caches. Here the hands form a
grid with an axis for each die, and few holds are stored. A die is either kept or rolled:

    best(grid)[side] = max(best(grid[side]), best(the mean of grid over the sides))

The mean is finished first, and is the *rival* of each side's grid. The grid has a *block* for each
hold of the first two dice, with a row for each way in which the others lie. One pass averages the
36 blocks of hands into the 13 others, and a second finishes each block while it is in the cache.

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
    rows_from,
    splat,
    store,
)
from yahtzee_solver.engine.kernel.turn import TurnArrays
from yahtzee_solver.rules.model import Dice

_SIDES = 6
_HANDS = _SIDES * _SIDES
_FIRST_HELD, _SECOND_HELD, _NONE_HELD = _HANDS, _HANDS + _SIDES, _HANDS + 2 * _SIDES
"""The blocks after those of the hands: the first die held alone, the second alone, and neither."""
_APART = _HANDS * _SIDES + 1
"""The rows from one block to the next. An odd number spreads the blocks over a cache's sets."""
_MOST_CLASSES = 600
"""A group with more classes takes longer to solve than it saves."""


class Grid(NamedTuple):
    """What `solve_grid` needs beside its `TurnArrays`. Each thread has its own: see `new_grid`."""

    groups: Ints
    """[group]: its first box, the end of its boxes, and how many classes it has."""
    classes: Ints
    """[group, row]: the row of `best` for the hand's class."""
    links: Ints
    """Scratch [i, row]: `classes` for the groups that have an open box."""
    linked: Ints
    """Scratch [i]: the group whose classes `links` holds there."""
    best: Floats
    """Scratch [group, class, lane]: the worth of the best open box."""
    size: int
    """How many rows of each block are used."""
    rows: Floats
    """Scratch [block, row, lane]."""
    spare: Floats
    """Scratch [1, row, lane]: a block's mean over its third die; -inf if it has none."""


def suits(dice: Dice) -> bool:
    """Whether these dice are solved more quickly on a grid."""
    return bool(dice.colours) and dice.sides == _SIDES and dice.number in (4, 5)


def new_grid(turn: TurnArrays, dice: Dice) -> tuple[TurnArrays, Grid]:
    """A grid, and `turn` with classes where it had hands, ready for `take_card`."""
    hands, special = len(turn.chances), turn.special[:, 0]
    groups = list(_group_boxes(turn))
    width = len(special) + max(len(examples) for _, examples, _ in groups)

    # A hand whose moves depend on the card is a class of its own, at one place in every group.
    table = np.zeros((*turn.table.shape[:3], width), dtype=turn.table.dtype)
    classes = np.empty((len(groups), hands), dtype=turn.links.dtype)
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
    size = hands // _HANDS
    blocks = np.pad(classes.reshape(-1, size), [(0, 0), (0, _APART - size)])
    spare = new_rows(1, _HANDS, LANES)
    spare[:] = -np.inf
    return by_class, Grid(
        groups=np.array(bounds),
        classes=blocks.reshape(len(groups), -1),
        links=np.zeros_like(blocks).reshape(len(groups), -1),
        linked=np.full(len(groups), -1),
        best=new_rows(len(groups), width, LANES),
        size=size,
        rows=new_rows(_NONE_HELD + 1, _APART, LANES),
        spare=spare,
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


@inline
def _mean(rows: Floats, first: int, stride: int) -> Row:
    """The mean over the sides of one die."""
    low = load(rows, first) + load(rows, first + stride) + load(rows, first + 2 * stride)
    first += 3 * stride
    high = load(rows, first) + load(rows, first + stride) + load(rows, first + 2 * stride)
    return (low + high) * splat(1 / _SIDES)


@inline
def _finish_two(hands: Floats, rivals: tuple[Floats, ...], count: int, keep: bool) -> Row:
    """Give each hand of two dice its best hold, or the best of its first `count` rivals.

    Returns the sum of them, or with `keep` stores them.
    """
    m0, m1, m2 = _mean(hands, 0, _SIDES), _mean(hands, 1, _SIDES), _mean(hands, 2, _SIDES)
    m3, m4, m5 = _mean(hands, 3, _SIDES), _mean(hands, 4, _SIDES), _mean(hands, 5, _SIDES)
    second_held, total = (m0, m1, m2, m3, m4, m5), splat(0.0)
    none_held = ((m0 + m1 + m2) + (m3 + m4 + m5)) * splat(1 / _SIDES)
    for start in range(0, _HANDS, _SIDES):
        line = rows_from(hands, start)
        second_rolled, subtotal = maximum(_mean(line, 0, 1), none_held), splat(0.0)
        for side in range(_SIDES):
            best = maximum(load(line, side), second_held[side])
            for rival in range(count):
                best = maximum(best, load(rivals[rival], start + side))
            best = maximum(best, second_rolled)
            if keep:
                store(line, side, best)
            else:
                subtotal = subtotal + best if side else best
        total = total + subtotal
    return total


@routine
def _finish_spare(rows: Floats, first: int, spare: Floats) -> None:
    """Solve the last two dice of the block that begins at row `first`, with its third rolled."""
    for start in range(0, _HANDS, _SIDES):
        line, means = rows_from(rows, first + start), rows_from(spare, start)
        for side in range(_SIDES):
            store(means, side, _mean(line, side, _HANDS))
    _finish_two(rows_from(spare, 0), (spare,), 0, True)


@inline
def _finish_block(grid: Grid, block: int, a: int, b: int, rivals: int, keep: bool) -> Row:
    """`_finish_two` for a whole block. Its first rival is `spare`, and then blocks `a` and `b`."""
    rows, first, total = grid.rows, block * _APART, splat(0.0)
    if grid.size > _HANDS:
        _finish_spare(rows, first, grid.spare)
    for start in range(0, grid.size, _HANDS):
        of_a, of_b = rows_from(rows, a * _APART + start), rows_from(rows, b * _APART + start)
        hands = rows_from(rows, first + start)
        total = total + _finish_two(hands, (grid.spare, of_a, of_b), rivals, keep)
    return total


@routine
def _average(rows: Floats, size: int) -> None:
    """Average the blocks of hands into those of the holds."""
    for row in range(size):
        across = rows_from(rows, row)
        for side in range(_SIDES):
            mean = _mean(across, side * _SIDES * _APART, _APART)
            store(across, (_FIRST_HELD + side) * _APART, mean)
        across = rows_from(across, 0)  # Load the rows again, as they do not fit the registers.
        for side in range(_SIDES):
            mean = _mean(across, side * _APART, _SIDES * _APART)
            store(across, (_SECOND_HELD + side) * _APART, mean)
        store(across, _NONE_HELD * _APART, _mean(across, _SECOND_HELD * _APART, _APART))


@routine
def _reroll(grid: Grid, keep: bool) -> Row:
    """Give each hand its best hold. Returns the sum of them, or with `keep` stores them."""
    total = splat(0.0)
    _average(grid.rows, grid.size)
    for block in range(_FIRST_HELD, len(grid.rows)):
        _finish_block(grid, block, 0, 0, 1, True)
    for block in range(_HANDS):
        a, b = _FIRST_HELD + block // _SIDES, _SECOND_HELD + block % _SIDES
        if b == _SECOND_HELD:
            held, none = rows_from(grid.rows, a * _APART), rows_from(grid.rows, _NONE_HELD * _APART)
            for row in range(grid.size):
                store(held, row, maximum(load(held, row), load(none, row)))
        if keep:
            _finish_block(grid, block, a, b, 3, True)
        else:
            total = total + _finish_block(grid, block, a, b, 3, False)
    return total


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
            if grid.linked[count] != group:
                grid.linked[count] = group
                copy(grid.links[count], grid.classes[group])
            link, count = link + boxes, count + 1
    return count


@routine
def solve_grid(turn: TurnArrays, grid: Grid, filled: int) -> Row:
    """What `solve_turn` returns, for the card `filled`, which must be the last one taken."""
    rows, last, total = grid.rows, len(turn.links) - 1, splat(0.0)
    for roll in range(last, -1, -1):
        if roll < last:
            total = _reroll(grid, roll > 0 or turn.has_own_boxes[roll])
        if turn.has_own_boxes[roll]:
            groups = _choose_boxes(turn, grid, filled, roll)
            for first in range(0, _HANDS * _APART, _APART):
                if roll == last:
                    best_of(rows, grid.best, grid.links, 0, groups, first, first + grid.size)
                else:
                    best_with(rows, grid.best, grid.links, 0, groups, first, first + grid.size)
    for first in range(0, _HANDS * _APART * turn.has_own_boxes[0], _APART):
        for row in range(first, first + grid.size):
            total = total + load(rows, row)
    return total * splat(1 / (_HANDS * grid.size))
