"""From rows of cells to the cards that are written in them.

The boxes are named along a row, down a column, or in lines of text. Each layout gives tables of
cards, and a card keeps whatever stood near it and had no place in it.
"""

import re
from collections.abc import Iterator
from itertools import chain, pairwise

from yahtzee_solver.io.boxes import possible_scores
from yahtzee_solver.io.sheets.across import has_owned_boxes, tables_across
from yahtzee_solver.io.sheets.cells import SheetRow, columns_of, with_words
from yahtzee_solver.io.sheets.down import NameColumn
from yahtzee_solver.io.sheets.free_text import text_cards
from yahtzee_solver.io.sheets.headings import is_game_title, is_remark
from yahtzee_solver.io.sheets.labels import Labels, is_score
from yahtzee_solver.io.sheets.notes import SheetNotes
from yahtzee_solver.io.sheets.written import CardTable

_HEAD = 20
"""How many rows are searched for headings that have more in them than a box's name."""
_DESCRIPTION = re.compile(
    r"^\d+[.)] +|^\w+\.(?=\w)|^(?:upper|lower)[ _:-]+| [-\u2013\u2014/=] .*|: .*"
)


def find_tables(labels: Labels, notes: SheetNotes, rows: list[SheetRow]) -> list[CardTable]:
    """The tables of a page, in whichever layout it has."""
    return _join_halves(labels, list(filter(None, _tables(labels, notes, rows))))


def _tables(labels: Labels, notes: SheetNotes, rows: list[SheetRow]) -> Iterator[CardTable]:
    text = _close_gaps(labels, with_words(rows))
    cells = set(chain.from_iterable(row.cells for row in text if len(row.cells) > 1))
    cells = {cell for cell in cells if not is_game_title(cell)}
    boxes = labels.boxes_among(cells)
    long = [row for row in text if len(row.cells) >= labels.many] if boxes else []
    many = [row for row in long if len(boxes.intersection(row.cells)) >= labels.many]
    headers = [row for row in many if _is_header(labels, row)]
    headers = headers or [row for row in text[:_HEAD] if has_owned_boxes(labels, row)]
    if headers:
        yield from tables_across(labels, notes, rows, headers)
        return
    if described := _described(labels, text, cells - boxes):
        text = [SheetRow(line, [described.get(cell, cell) for cell in row]) for line, row in text]
        boxes |= set(described.values()) & labels.boxes_among(set(described.values()))
    columns = _name_columns(labels, text, boxes)
    if columns and not any(map(labels.names_many, columns.values())):
        first = next(row for row in text if _box_cells(labels, row))
        if _has_adjacent_names(labels, first):
            yield from tables_across(labels, notes, rows, [first])
            return
    if not columns:
        yield text_cards(labels, text)
        return
    for column, end in pairwise([*sorted(columns), max([len(row.cells) for row in text])]):
        left = range(column if column == min(columns) else 0)
        yield from NameColumn(labels, notes, column, left, range(column + 1, end)).tables(text)


def _box_cells(labels: Labels, row: SheetRow) -> list[int]:
    """Where a row of a table names boxes. `Game,Yahtzee` names none."""
    if len(row.cells) < 2 + _is_about(row.cells[0]):
        return []
    return [column for column, cell in enumerate(row.cells) if labels.is_box(cell)]


def _is_about(cell: str) -> bool:
    return not cell[:1].isdigit() and is_remark(cell)


def _is_header(labels: Labels, row: SheetRow) -> bool:
    """`ones,3,twos,6` names several boxes, but has their points too."""
    has_points = any(is_score(row.cell(column + 1)) for column in _box_cells(labels, row))
    return not has_points or _has_adjacent_names(labels, row)


def _has_adjacent_names(labels: Labels, row: SheetRow) -> bool:
    after = (row.cell(column + 1) for column in _box_cells(labels, row))
    return any(labels.is_label(cell) and cell.lower() not in ("score", "points") for cell in after)


def _described(labels: Labels, rows: list[SheetRow], cells: set[str]) -> dict[str, str]:
    """The names in cells such as `1. Ones` and `Full House - 25 points`, on a pad that has them."""
    names = {cell: _DESCRIPTION.sub("", cell) for cell in cells if not cell.isalnum()}
    names = {cell: name for cell, name in names.items() if name != cell and labels.is_label(name)}
    names = {cell: name for cell, name in names.items() if not labels.is_label(cell)}
    numbered = {cell: found[1] for cell in names if (found := re.search(r" (\d+)$", cell))}
    is_legend = len(numbered) > 3 and all(
        number in _printed_beside(labels, names[cell])
        for cell, number in numbered.items()
        if labels.boxes(names[cell])
    )
    if not names or (numbered and not is_legend):
        return {}
    has_points = (any(map(is_score, row.cells)) for row in rows if names.keys() & row.cells)
    return names if any(has_points) else {}


def _printed_beside(labels: Labels, name: str) -> list[str]:
    """The numbers that a pad may print in a name's own cell: `Aces = 1`, `Full House - 25`."""
    rules, boxes = labels.rules, labels.boxes(name)
    return [str(rules.boxes[boxes[0]].face), str(possible_scores(rules, boxes[0])[-1])]


def _name_columns(labels: Labels, rows: list[SheetRow], boxes: set[str]) -> dict[int, set[str]]:
    """The boxes of the column that names the most, and of each that adds a box or many to those."""
    leading = {row.cells[0] for row in rows}
    about = set(filter(_is_about, leading))
    table = (row for row in rows if len(row.cells) > 1 + (row.cells[0] in about))
    in_columns = map(boxes.intersection, columns_of(table) if boxes else ())
    by_column = {column: names for column, names in enumerate(in_columns) if names}
    if by_column and (firsts := labels.boxes_among(leading)):
        by_column.setdefault(0, set()).update(firsts)
    found: dict[int, set[str]] = {}
    named: set[int] = set()
    for column, names in sorted(by_column.items(), key=lambda each: (-len(each[1]), each[0])):
        own = {box for name in names for box in labels.boxes(name)}
        has_points = any(is_score(row.cell(column + 1)) for row in rows[:_HEAD])
        if own - named or (labels.names_many(names) and has_points):
            found[column] = names
        named |= own
    return found


def _close_gaps(labels: Labels, rows: list[SheetRow]) -> list[SheetRow]:
    """A list of names and points may be lined up with a varying number of tabs."""
    has_gaps = not labels.rules.boxes[-1].column and any(len(row.cells) > 2 for row in rows)
    if not has_gaps or not all(map(_is_pair, rows)):
        return rows
    return [
        SheetRow(row.line, [*filter(None, row.cells)]) if row.cells[2:] else row for row in rows
    ]


def _is_pair(row: SheetRow) -> bool:
    return bool(row.cells[0]) and not any(row.cells[1:-1])


def _join_halves(labels: Labels, tables: list[CardTable]) -> list[CardTable]:
    """The upper and the lower section may be two tables, side by side or one under the other."""
    joined: list[CardTable] = []
    for table in sorted(tables, key=lambda table: table[0].line):
        last = joined[-1] if joined else []
        is_half = (
            len(last) == len(table)
            and labels.box_mask(last[0].names) & labels.box_mask(table[0].names) == 0
        )
        pairs = list(zip(last, table, strict=True)) if is_half else []
        if pairs and all(a.player == b.player or not (a.player and b.player) for a, b in pairs):
            for card, half in pairs:
                card.add(half)
        else:
            joined.append(table)
    return joined
