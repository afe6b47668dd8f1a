"""Values and decisions for other programs. docs/reference/export.md specifies the formats."""

from __future__ import annotations

import hashlib
import itertools
import json
import math
import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np

from yahtzee_solver.advice.course import Course
from yahtzee_solver.advice.solver import Solver
from yahtzee_solver.advice.walks import MOST_LOADED
from yahtzee_solver.analysis.players import Player, Turns, exact_table
from yahtzee_solver.analysis.rows import Row, move_cell
from yahtzee_solver.analysis.simulation import play_batch
from yahtzee_solver.analysis.stepping import Decisions, Values, random_moves, step_turns
from yahtzee_solver.arrays import Floats, Ints
from yahtzee_solver.engine.space.states import UNREACHABLE, StateSpace
from yahtzee_solver.errors import PositionError, TooLargeError, YahtzeeError, quote, suggest
from yahtzee_solver.io.files import replacing
from yahtzee_solver.position import Position
from yahtzee_solver.rules.state import check_roll
from yahtzee_solver.sampling import check_seed, whole_number
from yahtzee_solver.tables.format import counter_names
from yahtzee_solver.tables.table import Table
from yahtzee_solver.text import printable

ARRAY_FORMAT = "yahtzee-solver array"
ARRAY_VERSION = 1
MOST_CELLS = 1 << 27
MOST_POSITIONS = 10_000_000
SAMPLERS = ("optimal", "random")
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
        self.space, self._table = StateSpace(position), _loaded_table(solver, position)

    def pieces(self) -> Iterator[tuple[Ints, Ints, Floats]]:
        """The filled boxes, the counters and the values of the cells; NaN where none is reached."""
        for start in range(0, self.size, _AT_ONCE):
            cells = np.arange(start, min(start + _AT_ONCE, self.size))
            places = np.column_stack(np.unravel_index(cells, self.shape))
            filled, counters = self.space.filled(places[:, 0]), places[:, 1:]
            exists = self.space.index(filled, counters) != UNREACHABLE
            values = np.full(len(cells), np.nan, dtype="<f8")
            values[exists] = self._table.values_at(filled[exists], counters[exists])
            yield filled, counters, values


def _loaded_table(solver: Solver, position: Position) -> Table:
    table = exact_table(solver, position)
    if table is None or table.space.count > MOST_LOADED:
        raise TooLargeError(
            f"{solver.rules.label} has too many states from here to export their exact values. "
            "Start from a later position."
        )
    table.load()
    return table


def state_values(solver: Solver, position: Position | None = None) -> Iterator[Row]:
    """A row for each turn start that can follow a position: `filled`, its counters and `value`."""
    grid, label = _Grid(solver, position), solver.rules.label
    keys = ["rules", "filled", *counter_names(grid.space), "value"]

    def rows() -> Iterator[Row]:
        for filled, counters, values in grid.pieces():
            columns = (each[~np.isnan(values)].tolist() for each in (filled, *counters.T, values))
            for cells in zip(*columns, strict=True):
                yield dict(zip(keys, (label, *cells), strict=True))

    return rows()


def export_array(
    solver: Solver, path: str | os.PathLike[str], position: Position | None = None
) -> dict[str, Any]:
    """Write the values as a flat array, and its header beside it in `.json`. Returns the header."""
    data, rules = Path(path), solver.rules
    if data.suffix.lower() == ".json" or data.name in ("", ".."):
        raise YahtzeeError(f"Cannot write the array to {printable(str(data))}. Use a .bin file.")
    _check_replaceable(beside := data.with_suffix(".json"))
    grid, digest = _Grid(solver, position), hashlib.sha256()
    with replacing(beside) as text, replacing(data, 8 * grid.size) as file:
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
            "boxes": grid.space.root.open_boxes,
            "unit": rules.unit,
            "lowest_wins": rules.lowest_wins,
            "rule_file": rules.to_toml(),
        }
        text.write(json.dumps(header, indent=2).encode() + b"\n")
    return header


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


def opening_book(solver: Solver, position: Position | None = None, *, roll: int = 1) -> list[Row]:
    """The best move for every hand on one roll of a turn, by default the first of a new game."""
    position, rules = _in_play(solver, position), solver.rules
    roll, hands, outcomes = check_roll(rules, roll), rules.hands, rules.outcomes
    outlook = solver.mean_outlook(position)
    course, rows = Course(position, outlook), list[Row]()
    for hand in np.lexsort(hands.faces[: hands.count].T[::-1]).tolist():
        move = int(course.moves[roll - 1, hand])
        rows.append(
            {
                "rules": rules.label,
                "roll": roll,
                "dice": move_cell(None, hands.show(hand)),
                "chance": float(hands.chances[hand]),
                "action": "score" if move < 0 else "hold",
                "move": rules.box_ids[outcomes.box[~move]]
                if move < 0
                else move_cell(None, hands.show(move)),
                "value": float(course.values[roll - 1, hand]),
                **({"estimate": outlook.estimate} if outlook.estimate else {}),
            }
        )
    return rows


def sample_positions(
    solver: Solver,
    position: Position | None = None,
    *,
    count: int = 10_000,
    seed: int = 0,
    strategy: str = "optimal",
) -> Iterator[Row]:
    """The first decisions of seeded games, game by game, each with the value of every move."""
    start, seed = _in_play(solver, position), check_seed(seed)
    count = whole_number("count", count, 1, MOST_POSITIONS)
    if strategy not in SAMPLERS:
        raise YahtzeeError(f"Cannot sample with {quote(strategy)}. {suggest(strategy, SAMPLERS)}")
    recorder = _Recorder(_loaded_table(solver, start), strategy == "random", solver.threads)

    def rows() -> Iterator[Row]:
        for first in itertools.count(step=recorder.batch):
            play_batch(recorder, start, seed, first, recorder.batch)
            yield from recorder.rows(first)

    return itertools.islice(rows(), count)


def _in_play(solver: Solver, position: Position | None) -> Position:
    if (position := solver.own(position)).is_over:
        raise PositionError("The game is over, so there are no moves to export. Leave a box open.")
    return position


class _Recorder(Player):
    """Plays, and notes the value of every move."""

    batch = 256

    def __init__(self, table: Table, is_random: bool, threads: int | None) -> None:
        self._table, self._is_random, self._threads = table, is_random, threads

    def begin(self, games: int, random: np.random.Generator) -> None:
        self._random = random
        self._seen: list[list[tuple[Decisions, Values, Ints, int]]] = [[] for _ in range(games)]

    def play(self, turns: Turns) -> Ints:
        rules = self._table.rules

        def decide(asked: Decisions) -> Ints:
            values = Values(self._table, asked, self._threads)
            best = values.best()
            for place, game in enumerate(turns.games[asked.games].tolist()):
                self._seen[game].append((asked, values, best, place))
            return random_moves(rules, asked, self._random) if self._is_random else best

        return step_turns(rules, turns.filled, turns.counters, turns.draws, decide)

    def rows(self, first: int) -> Iterator[Row]:
        rules = self._table.rules
        dice = range(rules.dice.number)
        keys = [
            *("rules", "game", *(f"{box}_open" for box in rules.box_ids)),
            *(*counter_names(self._table.space), "roll", *(f"die_{die + 1}" for die in dice)),
            *("best", *(f"score_{box}" for box in rules.box_ids)),
            *("hold_" + "".join(str(s >> die & 1) for die in dice) for s in range(1 << len(dice))),
        ]
        for game, decisions in enumerate(self._seen, start=first + 1):
            for asked, values, best, place in decisions:
                filled = int(asked.filled[place])
                numbers = values.boxes[place].tolist() + values.holds[place].tolist()
                cells = [
                    *(rules.label, game, *(~filled >> box & 1 for box in range(len(rules.boxes)))),
                    *(*asked.counters[place].tolist(), asked.roll),
                    *rules.hands.show(asked.hands[place]),
                    keys[len(keys) - len(numbers) + values.column(place, int(best[place]))],
                    *(None if math.isnan(number) else number + 0.0 for number in numbers),
                ]
                yield dict(zip(keys, cells, strict=True))
