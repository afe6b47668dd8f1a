"""Arrays of positions in, the value of every move out."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from yahtzee_solver.arrays import Bools, Floats, Ints
from yahtzee_solver.engine.games import Positions
from yahtzee_solver.engine.space.states import UNREACHABLE
from yahtzee_solver.errors import PositionError, suggest
from yahtzee_solver.objectives.best_play import BestPlay
from yahtzee_solver.objectives.mean import Mean
from yahtzee_solver.tables.table import Table

if TYPE_CHECKING:
    from numpy.typing import ArrayLike


class OptionValues(NamedTuple):
    """The payoff still to come after each move in many positions; NaN where a move is illegal."""

    boxes: Floats
    """[position, box], in card order."""
    holds: Floats
    """[position, subset]: bit `i` of the subset keeps die `i` as it was given."""


def option_values(
    table: Table,
    filled: ArrayLike,
    dice: ArrayLike,
    roll: ArrayLike,
    totals: Mapping[str, ArrayLike],
    threads: int | None,
) -> OptionValues:
    """See `Solver.option_values`. Painted dice are given by number, in the order of the dice."""
    rules = table.rules
    numbers = _whole("dice", dice, None, 1, rules.dice.sides)
    if numbers.ndim != 2 or numbers.shape[1] != rules.dice.number:
        wanted = f"one row of {rules.dice.number} numbers for each position"
        raise PositionError(f"dice has the shape {numbers.shape}. Give {wanted}.")
    count = len(numbers)
    cards = _whole("filled", filled, count, 0, rules.full_card - 1)
    rolls = _whole("roll", roll, count, 1, rules.most_rolls)
    counters = _counters(table, cards, totals)
    _refuse(rolls > rules.outcomes.rolls(counters), "its roll needs more spare rolls")
    _refuse(
        table.space.index(cards, counters) == UNREACHABLE,
        "its running totals cannot come from its filled boxes",
    )
    _refuse(rules.outcomes.out_of_lives(counters), "the game is over")
    die_offsets = np.arange(rules.dice.number) * rules.dice.sides * bool(rules.dice.colours)
    faces = numbers - 1 + die_offsets
    positions = Positions.of_states(cards, counters)
    values = BestPlay(Mean(table)).move_values(positions, faces, rolls, threads)
    return OptionValues(*np.hsplit(values, [len(rules.boxes)]))


def _counters(table: Table, cards: Ints, totals: Mapping[str, ArrayLike]) -> Ints:
    rules = table.rules
    names = [counter.name for counter in rules.counters]
    for name in totals.keys() - {*names, "upper", "yahtzee"}:
        raise PositionError(f"{rules.name} keeps no total {name!r}. {suggest(name, names)}")
    counters = np.tile(np.array(rules.first_counters, dtype=np.int64), (len(cards), 1))
    for number, counter in enumerate(rules.counters):
        if counter.name in totals:
            most = counter.goal if counter.role == "bank" else 1 << 31
            given = _whole(counter.name, totals[counter.name], len(cards), 0, most)
            counters[:, number] = np.minimum(given, counter.goal)
        elif counter.role != "lives":
            _refuse(cards & counter.boxes != 0, f"its value depends on {counter.name}=. Give that")
    return counters


def _whole(name: str, values: ArrayLike, count: int | None, low: int, high: int) -> Ints:
    try:
        array = np.asarray(values)
        array = array if count is None else np.broadcast_to(array, count)
    except ValueError:
        raise PositionError(f"{name} must have one entry for each position.") from None
    if array.size and array.dtype.kind not in "biu":
        raise PositionError(f"{name} holds {array.dtype}. Give whole numbers.")
    array = array.astype(np.int64)
    _refuse(np.atleast_1d((array < low) | (array > high)), f"{name} must be {low} to {high:,}")
    return array


def _refuse(wrong: Bools, reason: str) -> None:
    if wrong.any():
        raise PositionError(f"Position {np.argwhere(wrong)[0, 0]} of the batch: {reason}.")
