"""Values and decisions for other programs. docs/reference/export.md specifies the formats."""

import hashlib
import json
import math
import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np

from yahtzee_solver.advice.adviser import Adviser
from yahtzee_solver.advice.solver import Solver
from yahtzee_solver.analysis.rows import ResultRow, move_cell
from yahtzee_solver.arrays import Floats, Ints, members
from yahtzee_solver.engine.space.states import UNREACHABLE, StateSpace
from yahtzee_solver.errors import PositionError, TooLargeError, YahtzeeError
from yahtzee_solver.files import replacing_together
from yahtzee_solver.objectives.mean import mean_objective
from yahtzee_solver.position import Position
from yahtzee_solver.tables.format import counter_names
from yahtzee_solver.tables.table import Table
from yahtzee_solver.text import printable

ARRAY_FORMAT = "yahtzee-solver array"
ARRAY_VERSION = 1
MOST_CELLS = 1 << 27
_AT_ONCE = 1 << 16


class _Grid:
    """Every card and every value of every counter from a position on, with nothing merged."""

    def __init__(self, solver: Solver, position: Position | None) -> None:
        position = solver.own(position)
        goals = [counter.goal + 1 for counter in solver.rules.counters]
        self.shape = (1 << position.unfilled.bit_count(), *goals)
        self.size = math.prod(self.shape)
        if self.size > MOST_CELLS:
            raise TooLargeError(
                f"The values of {solver.rules.label} from here take {self.size:,} cells, and an "
                f"export has at most {MOST_CELLS:,}. Start from a later position."
            )
        self.space = StateSpace(position)
        self._table = loaded_table(solver, position)

    def pieces(self) -> Iterator[tuple[Ints, Ints, Floats]]:
        """The filled boxes, the counters and the values of the cells; NaN where none is reached."""
        for start in range(0, self.size, _AT_ONCE):
            cells = np.arange(start, min(start + _AT_ONCE, self.size))
            places = np.column_stack(np.unravel_index(cells, self.shape))
            filled = self.space.filled(places[:, 0])
            counters = places[:, 1:]
            exists = self.space.index(filled, counters) != UNREACHABLE
            values = np.full(len(cells), np.nan, dtype="<f8")
            values[exists] = self._table.values_at(filled[exists], counters[exists])
            yield filled, counters, values


def loaded_table(solver: Solver, position: Position) -> Table:
    if (table := solver.store.exact_means_in_memory(position)) is None:
        raise TooLargeError(
            f"{solver.rules.label} has too many states from here to export their exact values. "
            "Start from a later position."
        )
    table.load()
    return table


def state_values(solver: Solver, position: Position | None = None) -> Iterator[ResultRow]:
    """A row for each turn start that can follow a position: `filled`, its counters and `value`."""
    grid = _Grid(solver, position)
    label = solver.rules.label
    keys = ["rules", "filled", *counter_names(grid.space), "value"]

    def rows() -> Iterator[ResultRow]:
        for filled, counters, values in grid.pieces():
            columns = (each[~np.isnan(values)].tolist() for each in (filled, *counters.T, values))
            for cells in zip(*columns, strict=True):
                yield dict(zip(keys, (label, *cells), strict=True))

    return rows()


def export_array(
    solver: Solver, path: str | os.PathLike[str], position: Position | None = None
) -> dict[str, Any]:
    """Write the values as a flat array, and its header beside it in `.json`. Returns the header."""
    data = Path(path)
    rules = solver.rules
    if data.suffix.lower() == ".json" or data.name in ("", ".."):
        raise YahtzeeError(f"Cannot write the array to {printable(str(data))}. Use a .bin file.")
    _check_replaceable(beside := data.with_suffix(".json"))
    grid = _Grid(solver, position)
    digest = hashlib.sha256()
    with replacing_together({data: 8 * grid.size, beside: 0}) as (file, text):
        for _, _, values in grid.pieces():
            file.write(values.data)
            digest.update(values.data)
        header = {
            "format": ARRAY_FORMAT,
            "version": ARRAY_VERSION,
            **rules.to_json(),
            "file": data.name,
            "sha256": digest.hexdigest(),
            "dtype": "<f8",
            "shape": grid.shape,
            "axes": ["filled", *counter_names(grid.space)],
            "counters": _describe_counters(grid.space),
            "boxes": grid.space.root.open_boxes,
            "unit": rules.unit,
            "lowest_wins": rules.lowest_wins,
            "rule_file": rules.to_toml(),
        }
        text.write(json.dumps(header, indent=2).encode() + b"\n")
    return header


def _describe_counters(space: StateSpace) -> dict[str, dict[str, Any]]:
    """What each axis after the first counts, since its name does not say."""
    rules = space.rules
    return {
        name: {
            "counts": counter.tally,
            "boxes": [rules.box_ids[box] for box in members(counter.boxes)],
            "stops_at": counter.goal,
        }
        for name, counter in zip(counter_names(space), rules.counters, strict=True)
    }


def _check_replaceable(header: Path) -> None:
    """Nobody named the header's file, so it may take the place only of an earlier header."""
    if not os.path.isfile(header):  # noqa: PTH113  (Path.is_file raises on a long name)
        return
    with suppress(OSError), header.open("rb") as file:
        if f'"format": "{ARRAY_FORMAT}"'.encode() in file.read(100):
            return
    raise YahtzeeError(
        f"The array's header would replace {printable(str(header))}, which is no such header. "
        "Choose another name, or remove that file first."
    )


def opening_book(
    solver: Solver, position: Position | None = None, *, roll: int = 1
) -> list[ResultRow]:
    """The best move for every hand on one roll of a turn, by default the first of a new game."""
    position = in_play(solver, position)
    rules = solver.rules
    roll = position.check_roll(roll)
    hands = rules.hands
    objective = mean_objective(solver.store, position)
    rows = list[ResultRow]()
    turn = Adviser(objective, position).turn
    moves = turn.best_moves(roll)
    values = objective.value(turn.hands[roll - 1, :, 0])
    for hand in np.lexsort(hands.faces[: hands.count].T[::-1]).tolist():
        move = int(moves[hand])
        rows.append(
            {
                "rules": rules.label,
                "roll": roll,
                "dice": move_cell(None, hands.show(hand)),
                "chance": float(hands.chances[hand]),
                "action": "score" if move < 0 else "hold",
                "move": rules.box_ids[~move] if move < 0 else move_cell(None, hands.show(move)),
                "value": float(values[hand]),
                **({"estimate": objective.estimate} if objective.estimate else {}),
            }
        )
    return rows


def in_play(solver: Solver, position: Position | None) -> Position:
    if (position := solver.own(position)).is_over:
        raise PositionError("The game is over, so there are no moves to export. Leave a box open.")
    return position
