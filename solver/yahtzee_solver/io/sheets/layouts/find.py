"""Which layout a page of cards has, by where it names the boxes.

They are named along a row or down a column (`grid.py`), in a column of a list with a row for each
entry (`lists.py`), or in lines of text (`lines.py`).
"""

from collections.abc import Sequence
from operator import itemgetter

from yahtzee_solver.io.sheets.cells import Page, SheetRow, columns_of, is_score
from yahtzee_solver.io.sheets.flags import yes_or_no
from yahtzee_solver.io.sheets.headings import is_game_title, is_remark
from yahtzee_solver.io.sheets.labels import Labels
from yahtzee_solver.io.sheets.layouts.grid import grid_tables
from yahtzee_solver.io.sheets.layouts.lines import add_lines_around, cards_in_lines
from yahtzee_solver.io.sheets.layouts.lists import list_table
from yahtzee_solver.io.sheets.layouts.printed_pads import bare_page
from yahtzee_solver.io.sheets.layouts.runs import has_owned_boxes
from yahtzee_solver.io.sheets.layouts.view import View
from yahtzee_solver.io.sheets.ledger import Ledger
from yahtzee_solver.io.sheets.reading import Reading
from yahtzee_solver.io.sheets.written import CardTable

_HEAD = 20
"""How many rows are searched for what only the top of a table shows."""


def find_tables(reading: Reading, page: Page) -> tuple[list[CardTable], Ledger]:
    """The tables of a page, and what became of each of its cells."""
    labels = reading.labels
    ledger = Ledger(bare_page(labels, page))
    tables = _join_halves(labels, _tables(reading, ledger))
    if tables:
        add_lines_around(reading, ledger, [card for table in tables for card in table])
        return tables, ledger
    cards = cards_in_lines(reading, ledger)
    return [cards] if cards else [], ledger


def _tables(reading: Reading, ledger: Ledger) -> list[CardTable]:
    labels = reading.labels
    rows = ledger.page.rows
    boxes = labels.boxes_among([text for text in ledger.page.texts if not is_game_title(text)])
    is_keyed = ledger.page.kind == "objects" and rows and not boxes.isdisjoint(rows[0].cells)
    if headers := [0] if is_keyed else _header_rows(labels, ledger.page, boxes):
        return grid_tables(reading, View(ledger, is_turned=False), headers)
    columns = _name_columns(labels, ledger.page, boxes)
    if not columns:
        return []
    if not any(map(labels.names_many, columns.values())):
        first = next((n for n, row in enumerate(rows) if _box_cells(labels, row)), None)
        if first is not None and _has_adjacent_names(labels, rows[first]):
            return grid_tables(reading, View(ledger, is_turned=False), [first])
    if len(columns) == 1 and (table := list_table(reading, ledger, min(columns))):
        return [table]
    return grid_tables(reading, View(ledger, is_turned=True), sorted(columns))


def _header_rows(labels: Labels, page: Page, boxes: set[str]) -> list[int]:
    """The rows that name many boxes."""
    rows = page.rows
    many = labels.many
    wide = [number for number, cells in enumerate(page.cells) if len(cells) >= many]
    named = [number for number in wide if len(boxes.intersection(page.cells[number])) >= many]
    found = [number for number in named if _is_header(labels, rows[number])]
    return found or [n for n, row in enumerate(rows[:_HEAD]) if has_owned_boxes(labels, row.cells)]


def _is_header(labels: Labels, row: SheetRow) -> bool:
    """`ones,3,twos,6` names several boxes, but has their points too."""
    has_points = any(is_score(row.cell(column + 1)) for column in _box_cells(labels, row))
    return not has_points or _has_adjacent_names(labels, row)


def _box_cells(labels: Labels, row: SheetRow) -> list[int]:
    """Where a row of a table names boxes."""
    if not _is_of_table(row.cells):
        return []
    return [column for column, cell in enumerate(row.cells) if labels.is_box(cell)]


def _is_of_table(cells: Sequence[str]) -> bool:
    """A line of text is not, and neither is a fact such as `Game,Yahtzee`."""
    width = len(cells)
    if width != 2:
        return width > 2
    first = cells[0]
    return first[:1].isdigit() or not is_remark(first)


def _has_adjacent_names(labels: Labels, row: SheetRow) -> bool:
    """Whether a box is followed by a name, or by more about itself, as in `ones,ones_used`."""
    for column in _box_cells(labels, row):
        after = row.cell(column + 1)
        is_name = labels.is_label(after) and after.lower() not in ("score", "points", "y")
        own = row.cell(column)
        is_more = after.startswith(own) and labels.split_heading(after)[1] and " - " not in after
        if is_name or (is_more and not any(map(is_score, row.cells))):
            return True
    return False


def _name_columns(labels: Labels, page: Page, boxes: set[str]) -> dict[int, set[str]]:
    """The boxes of the column that names the most, and of each that adds a box or many to those."""
    if not boxes:
        return {}
    rows = page.rows
    table = columns_of(filter(_is_of_table, page.cells))
    by_column = {n: names for n, cells in enumerate(table) if (names := boxes.intersection(cells))}
    if by_column and (firsts := boxes.intersection(map(itemgetter(0), page.cells))):
        by_column.setdefault(0, set()).update(firsts)
    found: dict[int, set[str]] = {}
    named = 0
    for column, names in sorted(by_column.items(), key=lambda each: (-len(each[1]), each[0])):
        own = labels.box_mask(tuple(names))
        if found and (column - 1 in found or all(map(yes_or_no, names))):
            continue  # Points may be written `six`, and a flag `y`.
        has_points = any(is_score(row.cell(column + 1)) for row in rows[:_HEAD])
        if own & ~named or (labels.names_many(names) and has_points):
            found[column] = names
        named |= own
    return found


def _join_halves(labels: Labels, tables: list[CardTable]) -> list[CardTable]:
    """The upper and the lower section may be two tables, side by side or one under the other."""
    joined: list[CardTable] = []
    for table in sorted(filter(None, tables), key=lambda table: table[0].line):
        if joined and _are_halves(labels, joined[-1], table):
            for card, half in zip(joined[-1], table, strict=True):
                card.join(half)
        else:
            joined.append(table)
    return joined


def _are_halves(labels: Labels, first: CardTable, second: CardTable) -> bool:
    shared = labels.box_mask(first[0].names) & labels.box_mask(second[0].names)
    if shared or len(first) != len(second):
        return False
    players = ((one.player, other.player) for one, other in zip(first, second, strict=True))
    return all(one == other or not (one and other) for one, other in players)
