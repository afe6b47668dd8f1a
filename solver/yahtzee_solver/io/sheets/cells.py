"""From a delimited file, as people and spreadsheets save it, to rows of cells."""

import csv
import io
import re
import unicodedata
from typing import NamedTuple

from yahtzee_solver.errors import PositionError
from yahtzee_solver.io.boxes import plain
from yahtzee_solver.io.cards.entries import is_dash

DELIMITERS = "\t;|,"
"""Where two split equally many lines, the earlier wins: a comma may be a decimal comma."""
_SAMPLE_LINES = 200
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200c\u200d\u200e\u200f\u2060\u00ad"))


class SheetRow(NamedTuple):
    """The cells of a row, trimmed and without empty ones at the end, and its line in the file."""

    line: int
    cells: list[str]

    @property
    def is_ruled_line(self) -> bool:
        """Whether the row is only punctuation, and not a row of boxes that are struck out."""
        is_struck = self.cells[1:] and any(len(cell) < 3 and is_dash(cell) for cell in self.cells)
        return not is_struck and not any(map(plain, self.cells))

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    def name(self, column: int | None) -> str:
        """A cell without the mark that keeps a spreadsheet from taking a name for a formula."""
        cell = "" if column is None else self.cell(column)
        return unicodedata.normalize("NFC", cell[1:] if re.match(r"'\s*[=+@-]", cell) else cell)


def split_rows(text: str) -> list[SheetRow]:
    """Rows split at the delimiter that a `sep=` line names, or else the one on most lines."""
    lines = text.translate(_INVISIBLE).split("\n")
    lines = ["" if line.lstrip().startswith("# ") else line for line in lines]
    if stated := re.fullmatch(r'"?sep=([^"\w])"?[ \t,;]*', lines[0].lstrip(), re.IGNORECASE):
        delimiter, lines[0] = stated[1], ""
    else:
        delimiter = _likely_delimiter(lines)
    source = io.StringIO("\n".join(lines))
    reader = csv.reader(source, delimiter=delimiter, skipinitialspace=True)
    rows, line = [], 1
    try:
        for cells in reader:
            if kept := _without_comment(cells):
                rows.append(SheetRow(line, kept))
            line = reader.line_num + 1
    except csv.Error as problem:
        raise PositionError(f"Line {line} is not CSV: {problem}. Check its quotes.") from None
    return rows


def _likely_delimiter(lines: list[str]) -> str:
    sample = [line for line in lines if line.strip()][:_SAMPLE_LINES]
    bare = [re.sub(r'"[^"]*"|(?:^|\s)#\s.*', "x", line).strip(" ") for line in sample]
    return max(DELIMITERS, key=lambda mark: sum(mark in line.strip() for line in bare))


def _without_comment(cells: list[str]) -> list[str]:
    """A comment starts at a `#` with space on both sides, or one that begins a row.

    `#1` and a spreadsheet's `#REF!` are not comments.
    """
    kept: list[str] = []
    for index, cell in enumerate(cells):
        if index == 0 and re.match(r"\s*#(?!\d|\s*$|N/A$|[A-Z/0]+[!?]$)", cell):
            break
        text, *comment = re.split(r"(?:^|\s)#\s", cell, maxsplit=1)
        kept.append(" ".join(text.split()))
        if comment:
            break
    while kept and not kept[-1]:
        kept.pop()
    return kept
