"""Results as rows, and rows as CSV."""

import csv
import io
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice
from typing import Any, TypeAlias

import numpy as np

from yahtzee_solver.arrays import Array
from yahtzee_solver.rules.hands import Die
from yahtzee_solver.text import spreadsheet_text

ResultRow: TypeAlias = Mapping[str, Any]

_AT_ONCE = 4096


def csv_text(rows: Iterable[ResultRow]) -> Iterator[str]:
    """CSV in pieces. The first row's keys are the heading, and None is an empty cell."""
    remaining = iter(rows)
    heading: list[str] = []
    while some := list(islice(remaining, _AT_ONCE)):
        buffer = io.StringIO()
        writer = csv.writer(buffer, lineterminator="\n")
        if not heading:
            heading = list(some[0])
            writer.writerow(map(spreadsheet_text, heading))
        writer.writerows([_cell(row.get(key)) for key in heading] for row in some)
        yield buffer.getvalue()


def csv_cells(cells: Iterable[object]) -> str:
    """Some cells of one line."""
    buffer = io.StringIO()
    csv.writer(buffer, lineterminator="\n").writerow(map(_cell, cells))
    return buffer.getvalue().removesuffix("\n")


def csv_numbers(numbers: Array) -> list[str]:
    """[row]: the cells of an array's row, with all their digits. NaN is an empty cell."""
    import orjson  # It writes a float in a fifteenth of the time that `repr` takes.

    text = orjson.dumps(np.ascontiguousarray(numbers), option=orjson.OPT_SERIALIZE_NUMPY)
    return text.translate(None, delete=b"null")[2:-2].decode().split("],[")


def with_all_keys(rows: Sequence[ResultRow]) -> list[ResultRow]:
    """Rows that all have the keys of any of them."""
    keys = dict.fromkeys(key for row in rows for key in row)
    return [{**keys, **row} for row in rows]


def move_cell(box: str | None, dice: Sequence[Die] | None) -> str:
    """A box's id, or else dice with spaces, which keep a spreadsheet from seeing one number."""
    return box or " ".join(map(str, dice or ())) or "none"


def score_cell(score: float) -> float:
    """A score without needless decimals or rounding noise."""
    return int(score) if score.is_integer() else round(score, 9)


def _cell(value: object) -> object:
    return spreadsheet_text(value) if isinstance(value, str) else value
