"""The positions from which all of best play can be followed, and the table that it takes."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

import numpy as np

from yahtzee_solver.engine.space.states import MOST_OPEN_BOXES, estimate_states
from yahtzee_solver.errors import TooLargeError
from yahtzee_solver.position import Position
from yahtzee_solver.reporting import Progress
from yahtzee_solver.tables.table import Table

if TYPE_CHECKING:
    from yahtzee_solver.advice.solver import Solver
    from yahtzee_solver.engine.forward.forward_pass import Round

MOST_WORK = 2_000_000_000
"""In states times holds: 4.3 million states with five ordinary dice."""
MOST_LOADED = 1 << 26
"""A table with more states than this is never read whole."""


def can_walk(position: Position) -> bool:
    """Whether the states that can follow a position are few enough to visit them all."""
    most = MOST_WORK // position.rules.hands.holds
    return position.unfilled.bit_count() <= MOST_OPEN_BOXES and estimate_states(position) <= most


def check_walk(position: Position) -> None:
    """Raise `TooLargeError` unless `can_walk`."""
    if not can_walk(position):
        states, most = estimate_states(position), MOST_WORK // position.rules.hands.holds
        raise TooLargeError(
            f"{position.rules.label} has {states:,} states from here, and exact statistics stop at "
            f"{most:,} for its dice. Start from a later position, or use `yahtzee simulate`."
        )


def table_to_walk(solver: Solver, position: Position) -> Table:
    """A table that covers a position and fits in memory."""
    from yahtzee_solver.tables.build import solve_in_memory
    from yahtzee_solver.tables.problem import mean_problem

    check_walk(position)
    if estimate_states(Position.start(solver.rules)) > MOST_LOADED:
        return solve_in_memory(mean_problem(position), solver.threads, solver.reporter)
    return solver.table_for(position)


def known_bonuses(position: Position) -> list[int]:
    """The counters that earn a bonus, but for any whose fate the position does not tell.

    The short form may leave out a finished section's sum, and then its counter reads 0.
    """
    rules = position.rules
    told = position.unfilled | rules.mask(lambda box: box.id in position.card)
    return [
        number
        for number, (counter, value) in enumerate(
            zip(rules.counters, position.counters, strict=True)
        )
        if counter.role == "bonus"
        and (value or counter.boxes & position.unfilled or not counter.boxes & ~told)
    ]


def walk_from(
    table: Table, position: Position, threads: int | None, progress: Progress | None = None
) -> Iterator[Round]:
    """Each turn of best play from a position."""
    from yahtzee_solver.engine.forward.forward_pass import walk

    start = table.space.index(np.array([position.filled]), position.counter_array)
    return walk(table.space, table.load(), start, threads, progress)
