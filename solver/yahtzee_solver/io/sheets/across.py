"""The layout with the boxes named along a row, and a card in each row under it."""

from collections.abc import Iterator
from itertools import pairwise

from yahtzee_solver.io import box_aliases as aliases
from yahtzee_solver.io.sheets.cells import SheetRow
from yahtzee_solver.io.sheets.labels import Labels, find_heading, is_remark, is_score, is_summary
from yahtzee_solver.io.sheets.written import CardTable, SheetCard, SheetEntry


def tables_across(
    labels: Labels, rows: list[SheetRow], headers: list[SheetRow]
) -> Iterator[CardTable]:
    """A table for each row that names the boxes."""
    lines = {header.line for header in headers}
    starts = [place for place, row in enumerate(rows) if row.line in lines]
    for start, end in pairwise([*starts, len(rows)]):
        titles = rows[:start] if start == starts[0] else []
        yield list(_cards(labels, titles, rows[start], rows[start + 1 : end]))


def _cards(
    labels: Labels, titles: list[SheetRow], header: SheetRow, rows: list[SheetRow]
) -> Iterator[SheetCard]:
    named = labels.named(header.cells)
    rows = [row for row in rows if not row.is_ruled_line]
    cards = [row for row in rows if any(is_score(row.cell(column)) for column in named)]
    cards = cards or [next((row for row in rows if row.cells[1:]), SheetRow(header.line, []))]
    lines = {row.line for row in cards}
    remarks = [row for row in titles + rows if row.line not in lines and not row.is_ruled_line]

    player = find_heading(header.cells, aliases.PLAYER)
    game = find_heading(header.cells, [*aliases.GAME, "#"], aliases.DATE)
    if player is None and not header.cells[0]:
        player = 0 if any(row.cell(0) and not is_score(row.cell(0)) for row in rows) else None
    used = {*named, *(column for column, name in enumerate(header.cells) if is_remark(name))}
    for row in cards:
        strays = [
            SheetEntry(row.line, header.cell(column), cell)
            for column, cell in enumerate(row.cells)
            if cell and column not in used
            if (is_score(cell) if header.cell(column) else column > named[0])
        ]
        entries = [SheetEntry(row.line, header.cells[column], row.cell(column)) for column in named]
        before = list(filter(None, row.cells[: named[0]]))
        who, which = row.name(player), row.name(game)
        summary = len(before) == 1 and is_summary(before[0], who)
        yield SheetCard(row.line, entries, strays, remarks, who, which, is_summary=summary)
