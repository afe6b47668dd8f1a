"""A position from a card saved as text or CSV.

A file holds lines of text, a table with a row for each box, or a table with a column for each.
Titles and remarks are passed over, but never one that could be a mistyped entry.
"""

from __future__ import annotations

import os
import re
from collections.abc import Iterator
from itertools import pairwise
from typing import TYPE_CHECKING

from yahtzee_solver.errors import PositionError, quote
from yahtzee_solver.io import box_aliases as aliases
from yahtzee_solver.io.boxes import meanings, plain
from yahtzee_solver.io.cards.delimited import Row, read_rows
from yahtzee_solver.io.cards.entries import as_number, is_blank, is_dash
from yahtzee_solver.io.cards.filled import Entry, position_from_entries, split_entries
from yahtzee_solver.io.cards.sums import find_line
from yahtzee_solver.position import Position
from yahtzee_solver.text import printable

if TYPE_CHECKING:
    from yahtzee_solver.rules.game import Rules

LARGEST_FILE = 100_000
MOST_CELLS = 2_000


def position_from_file(
    rules: Rules, path: str | os.PathLike[str], total: float | None = None
) -> Position:
    """The position of the one card in a file."""
    rows = read_rows(path, most_bytes=LARGEST_FILE, error=PositionError)
    try:
        if sum(len(row.cells) for row in rows) > MOST_CELLS:
            raise PositionError(f"This is over {MOST_CELLS:,} lines or cells. Keep one card in it.")
        return position_from_entries(rules, _Sheet(rules, rows).entries(), total)
    except PositionError as error:
        raise PositionError(f"{printable(os.fspath(path))}: {error}") from None


def _is_score(cell: str) -> bool:
    return as_number(cell) is not None or is_dash(cell)


def _is_ruled_line(row: Row) -> bool:
    """Whether a row is only punctuation, and no row of struck boxes."""
    is_struck = len(row.cells) > 1 and any(len(cell) < 3 and is_dash(cell) for cell in row.cells)
    return not is_struck and not any(map(plain, row.cells))


def _is_about_the_card(label: str) -> bool:
    """Whether a label begins with a word such as Player or Date."""
    first = re.search(r"\w+|#", label)
    return first is not None and plain(first[0]).rstrip("0123456789") in (
        "",
        *aliases.ABOUT.split(),
    )


class _Sheet:
    """The rows of a card file, and the entries in them."""

    def __init__(self, rules: Rules, rows: list[Row]) -> None:
        self._rules = rules
        self._rows = [row for row in rows if not _is_ruled_line(row)]
        self._best_score = int(rules.outcomes.points.max())

    def entries(self) -> list[Entry]:
        first = next((r for r in self._rows if len(r.cells) > 1 and self._box_cells(r)), None)
        if first and self._is_row_of_boxes(first):
            found = list(self._across(first))
        elif first:
            self._close_gaps()
            found = list(self._down())
        else:
            found = list(self._lines(self._rows))
        if not any(meanings(self._rules, name) for name, _ in found):
            raise PositionError(
                f"No box of {self._rules.name} is named. Write one box a line, like ones=3."
            )
        return self._mark_subtotals(self._without_headings(found))

    def _is_name(self, text: str) -> bool:
        return bool(meanings(self._rules, text) or find_line(self._rules, text))

    def _is_label(self, cell: str) -> bool:
        """Whether a cell is a name alone: no bare number, and no name with its score."""
        has_score = _is_score(cell.replace("=", " ").replace(":", " ").rstrip().rpartition(" ")[2])
        has_columns = self._rules.boxes[-1].column and cell[-1:].isdigit() and " " in cell
        return self._is_name(cell) and (not has_score or bool(has_columns))

    def _box_cells(self, row: Row) -> list[int]:
        """Where a row names boxes. `Game,Yahtzee` names none."""
        if len(row.cells) == 2 and plain(row.cells[0]) in aliases.ABOUT.split():
            return []
        return [
            column
            for column, cell in enumerate(row.cells)
            if self._is_label(cell) and meanings(self._rules, cell)
        ]

    def _is_row_of_boxes(self, row: Row) -> bool:
        names = [self._is_label(cell) and plain(cell) != "score" for cell in row.cells]
        return any(names[column + 1 : column + 2] == [True] for column in self._box_cells(row))

    def _close_gaps(self) -> None:
        """A list of names and points may be lined up with a varying number of tabs."""
        closed = [Row(row.line, list(filter(None, row.cells))) for row in self._rows]
        is_list = all(row.cells[0] for row in self._rows) and not self._rules.boxes[-1].column
        if is_list and all(len(row.cells) <= 2 for row in closed):
            self._rows = closed

    def _could_be_points(self, text: str) -> bool:
        number = as_number(text)
        return is_dash(text) if number is None else number <= self._best_score

    def _across(self, header: Row) -> Iterator[Entry]:
        """A row of names above a row of points."""
        named = [column for column, cell in enumerate(header.cells) if self._is_name(cell)]
        below = [
            row
            for row in self._rows
            if row.line > header.line and any(_is_score(row.cell(column)) for column in named)
        ]
        if len(below) > 1:
            raise PositionError(
                f"Lines {below[0].line} and {below[1].line} both have points. Keep one card's row."
            )
        others = [row for row in self._rows if row.line > header.line and row not in below]
        points = (below or [row for row in others if len(row.cells) > 1] or [Row(0, [])])[0]
        yield from self._lines([row for row in self._rows if row not in (header, points)])
        for column in range(max(len(header.cells), len(points.cells))):
            name, written = header.cell(column), points.cell(column)
            if column in named:
                yield name, written
            elif not name and written and column > named[0]:
                raise PositionError(
                    f"Line {points.line} has {quote(written)} under no name. Check that the points "
                    "line up with the boxes, and that none has a decimal comma."
                )
            elif name and _is_score(written) and not _is_about_the_card(name):
                yield name, written

    def _down(self) -> Iterator[Entry]:
        """Columns of names, each with its points beside it."""
        name_columns = sorted({column for row in self._rows for column in self._box_cells(row)})
        width = max(len(row.cells) for row in self._rows)
        blocks = [
            (name, self._points_columns(name, range(name + 1, end), name == name_columns[0]))
            for name, end in pairwise([*name_columns, width])
        ]
        for index, (name_column, columns) in enumerate(blocks):
            by_number = sum(row.cell(name_column).isdigit() for row in self._rows) > 1
            begun = False
            for row in self._rows:
                name = row.cell(name_column)
                is_alone = len(row.cells) == 1 and not (by_number and name.isdigit())
                is_entry = self._is_name(name) and (not is_alone or self._is_label(name))
                written = [row.cell(column) for column in columns]
                if self._is_heading(name, written, begun):
                    continue
                if is_entry or any(map(_is_score, written)):
                    found = list(self._row_entries(row, name, written, begun))
                elif index == 0 and not any(map(self._is_label, row.cells)):
                    found = list(self._line_entries(row, begun))
                else:
                    continue
                begun = begun or any(meanings(self._rules, name) for name, _ in found)
                yield from found

    def _is_heading(self, name: str, written: list[str], begun: bool) -> bool:
        """Whether a row heads the table, or one of its sections."""
        line = find_line(self._rules, name)
        if line and line.kind in ("upper", "lower"):
            return not any(map(_is_score, written))
        return not begun and all(plain(cell) in aliases.POINTS.split() for cell in written)

    def _points_columns(self, name_column: int, right: range, may_look_left: bool) -> list[int]:
        """The column of points: the one so headed, or else the only one with numbers."""
        rows = [row for row in self._rows if meanings(self._rules, row.cell(name_column))]
        rows = [row for row in rows if len(row.cells) > 1] or rows
        above = [row for row in self._rows if row.line < rows[0].line and len(row.cells) > 1]
        header = above[-1] if above else Row(0, [])
        left = range(name_column * may_look_left)
        headed = [c for c in (*right, *left) if plain(header.cell(c)) in aliases.POINTS.split()]
        if len(headed) == 1 and not any(len(row.cells) > len(header.cells) for row in rows):
            return headed
        numbers = [c for c in right if any(_is_score(row.cell(c)) for row in rows)]
        kinds = [meanings(self._rules, row.cell(name_column)) for row in rows]
        columns = self._rules.boxes[-1].column + 1
        if columns > 1 and all(len(boxes) >= columns for boxes in kinds):
            last = max([name_column + columns, *numbers])
            if min(numbers, default=last) > last - columns:
                return list(range(last - columns + 1, last + 1))
        if len(numbers) > 1:
            raise PositionError(
                f"Columns {numbers[0] + 1} and {numbers[1] + 1} both have points. "
                "Keep one card's column, or head it Points."
            )
        before = [
            column
            for column in left
            if any(_is_score(row.cell(column)) for row in rows)
            and not _is_about_the_card(header.cell(column))
        ]
        return numbers or before[-1:] or [name_column + 1]

    def _row_entries(self, row: Row, name: str, written: list[str], begun: bool) -> Iterator[Entry]:
        if not name and (label := next(filter(self._is_label, row.cells), "")):
            name = label
        if not self._is_name(name):
            could_be_entry = begun or any(map(self._could_be_points, written))
            if _is_about_the_card(name or row.cells[0]) and (name or not begun):
                return
            if not could_be_entry or not (name or begun):
                return
            if not name:
                raise PositionError(f"Line {row.line} has points but no box. Add its name.")
        if len(written) == 1:
            yield name, written[0]
        else:
            yield from ((f"{name} @{n}", cell) for n, cell in enumerate(written, start=1))

    def _lines(self, rows: list[Row]) -> Iterator[Entry]:
        begun = False
        for row in rows:
            for entry in self._line_entries(row, begun):
                begun = True
                yield entry

    def _line_entries(self, row: Row, begun: bool) -> list[Entry]:
        """The entries of a line of text; none if it is a title or a remark."""
        text = ",".join(row.cells).strip(",")
        text = text if re.search("[=:]", text) else re.sub(r",(?=\d+$)(?<!\d,)", " ", text)
        if self._is_label(text) and not re.search(r"\(\d+\)", text) and not text[-1].isdigit():
            return [(text.rstrip(":= "), "")]
        words = re.split(r"[\s,;=:]+", text)
        prefixes = (" ".join(words[:length]) for length in range(1, 6))
        name = next(filter(self._is_name, prefixes), "")
        if not name and _is_about_the_card(text):
            if "=" not in text or not any(map(self._is_label, words)):
                return []
            raise PositionError(f"Line {row.line} mixes a remark with entries. Split it in two.")
        is_title = not begun and any(
            self._rules.yahtzee_boxes >> box & 1 for box in meanings(self._rules, name)
        )
        starts_as_entry = meanings(self._rules, name) and not is_title and not name.isdigit()
        has_points = any(self._could_be_points(word) for word in words if plain(word).isdigit())
        has_sign = "=" in text or (name and ":" in text)
        ends_as_entry = name and _is_score(words[-1]) and self._is_name(" ".join(words[:-1]))
        if not (starts_as_entry or has_points or has_sign or ends_as_entry):
            return []
        try:
            return split_entries(text)
        except PositionError as error:
            raise PositionError(f"Line {row.line}: {error} Begin a remark with #.") from None

    def _without_headings(self, entries: list[Entry]) -> list[Entry]:
        """A title such as `Yahtzee` reads as a blank box, so it gives way to the box itself."""
        later = {tuple(meanings(self._rules, name)) for name, _ in entries[1:]}
        name, written = entries[0]
        is_title = is_blank(written) and tuple(meanings(self._rules, name)) in later
        return entries[1:] if is_title else entries

    def _mark_subtotals(self, entries: list[Entry]) -> list[Entry]:
        """Printed cards say just `Total` under the upper section, and above the grand total."""
        rules = self._rules
        lines = [find_line(rules, name) for name, _ in entries]
        marked, after_upper = [], False
        for index, ((name, written), line) in enumerate(zip(entries, lines, strict=True)):
            if line is None:
                after_upper = any(rules.boxes[box].face for box in meanings(rules, name))
            elif line.is_total and line.kind == "total" and index:
                later = lines[index + 1 :]
                if (after_upper and later) or any(each and each.is_total for each in later):
                    name = f"subtotal ({name})"
            marked.append((name, written))
        return marked
