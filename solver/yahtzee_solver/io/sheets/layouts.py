"""From rows of cells to the cards that are written in them.

The boxes are named along a row, down a column, or in lines of text. Each layout gives tables of
cards, and a card keeps whatever stood near it and had no place in it.
"""

from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from yahtzee_solver.io import box_aliases as aliases
from yahtzee_solver.io.boxes import plain
from yahtzee_solver.io.sheets.across import tables_across
from yahtzee_solver.io.sheets.cells import SheetRow
from yahtzee_solver.io.sheets.down import NameColumn
from yahtzee_solver.io.sheets.free_text import text_entries
from yahtzee_solver.io.sheets.labels import Labels, is_score
from yahtzee_solver.io.sheets.written import CardTable, SheetCard

MOST_CELLS = 2_000
"""In a sheet that holds one card."""


def find_tables(labels: Labels, rows: list[SheetRow]) -> Iterator[CardTable]:
    """The tables of a sheet, in whichever layout it has."""
    text = _close_gaps(labels, [row for row in rows if any(map(plain, row.cells))])
    columns = _name_columns(labels, text)
    headers = [row for row in rows if labels.names_many(row.cells) and _is_header(labels, row)]
    if columns and not headers and not any(labels.names_many(each) for each in columns.values()):
        first = next(row.line for row in text if _box_cells(labels, row))
        headers = [row for row in rows if row.line == first and _has_adjacent_names(labels, row)]
    if headers:
        yield from tables_across(labels, rows, headers)
    elif columns:
        for column, end in pairwise([*sorted(columns), max(len(row.cells) for row in text)]):
            left = range(column if column == min(columns) else 0)
            yield from NameColumn(labels, column, left, range(column + 1, end)).tables(text)
    elif 0 < len(text) <= MOST_CELLS:
        yield [SheetCard(text[0].line, list(text_entries(labels, text)))]


def _box_cells(labels: Labels, row: SheetRow) -> list[int]:
    """Where a row of a table names boxes. `Game,Yahtzee` names none."""
    if len(row.cells) < 2 or (len(row.cells) == 2 and plain(row.cells[0]) in aliases.ABOUT):
        return []
    return [column for column, cell in enumerate(row.cells) if labels.is_box(cell)]


def _is_header(labels: Labels, row: SheetRow) -> bool:
    """`ones,3,twos,6` names several boxes, but has their points too."""
    has_points = any(is_score(row.cell(column + 1)) for column in _box_cells(labels, row))
    return _has_adjacent_names(labels, row) or not has_points


def _has_adjacent_names(labels: Labels, row: SheetRow) -> bool:
    after = (row.cell(column + 1) for column in _box_cells(labels, row))
    return any(labels.is_label(cell) and plain(cell) != "score" for cell in after)


def _name_columns(labels: Labels, rows: list[SheetRow]) -> dict[int, list[str]]:
    """The cells of the column that names the most boxes, and of each that adds a box to those."""
    names = {(n, row.cells[n]) for row in rows for n in _box_cells(labels, row)}
    if names:
        names |= {(0, row.cells[0]) for row in rows if labels.is_box(row.cells[0])}
    found: dict[int, list[str]] = {}
    named: set[int] = set()
    for column, _ in Counter(sorted(n for n, _ in names)).most_common(len(labels.rules.boxes)):
        cells = [row.cell(column) for row in rows]
        boxes = {box for name in set(cells) for box in labels.boxes(name)}
        if boxes - named:
            found[column] = cells
        named |= boxes
    return found


def _close_gaps(labels: Labels, rows: list[SheetRow]) -> list[SheetRow]:
    """A list of names and points may be lined up with a varying number of tabs."""
    if labels.rules.boxes[-1].column or not all(map(_is_pair, rows)):
        return rows
    return [SheetRow(row.line, list(filter(None, row.cells))) for row in rows]


def _is_pair(row: SheetRow) -> bool:
    return bool(row.cells[0]) and not any(row.cells[1:-1])
