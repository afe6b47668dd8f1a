"""A page seen so that its boxes are named along a row, with a card in each row under them.

A score pad, whose boxes go down a column, is the same layout turned. So it is read by the same
code, and only this module knows which way round a page is.
"""

from collections.abc import Sequence
from itertools import compress, count

from yahtzee_solver.io.sheets.cells import Place, columns_of, has_digits
from yahtzee_solver.io.sheets.headings import is_remark
from yahtzee_solver.io.sheets.layouts.summaries import may_sum_up
from yahtzee_solver.io.sheets.ledger import Block, Ledger


class View:
    def __init__(self, ledger: Ledger, *, is_turned: bool) -> None:
        self.ledger = ledger
        self.is_turned = is_turned
        page = ledger.page
        self._lines = [row.line for row in page.rows]
        blanks = [""] * page.width
        rows = [row.cells + blanks[len(row.cells) :] for row in page.rows]
        self.rows: Sequence[Sequence[str]] = columns_of(rows) if is_turned else rows
        """All are of one length."""
        self.columns: Sequence[Sequence[str]] = rows if is_turned else columns_of(rows)
        cells = [] if is_turned else page.cells
        self.text_rows = set(compress(count(), map(_is_text, cells)))
        """Those that are titles between two tables, or facts such as `Games played,12`."""

    def cells(self, rows: range, column: int) -> Sequence[str]:
        """One column's cells in some rows, which may be counted backwards."""
        cells = self.columns[column]
        return cells[rows.start : rows.stop] if rows.step > 0 else [cells[row] for row in rows]

    def block(self, rows: Sequence[int], columns: Sequence[int]) -> Block:
        return Block(columns, rows) if self.is_turned else Block(rows, columns)

    def place(self, row: int, column: int) -> Place:
        return Place(column, row) if self.is_turned else Place(row, column)

    def lines(self, row: int, columns: Sequence[int]) -> Sequence[int]:
        """The line in the file of each of these cells."""
        if self.is_turned:
            return [self._lines[column] for column in columns]
        return [self._lines[row]] * len(columns)


def _is_text(cells: Sequence[str]) -> bool:
    label = cells[0]
    if len(cells) != 2:
        return len(cells) == 1
    is_fact = is_remark(label) or (" " in label and may_sum_up(label))
    return is_fact and not has_digits(label)
