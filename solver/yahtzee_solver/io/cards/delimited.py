"""The rows of a delimited file, as people and spreadsheets save it."""

from __future__ import annotations

import csv
import io
import os
import re
from typing import NamedTuple

from yahtzee_solver.errors import YahtzeeError
from yahtzee_solver.text import printable, read_text

DELIMITERS = "\t;|,"
"""Where two split equally many lines, the earlier wins: a comma may be a decimal comma."""
_SAMPLE_LINES = 200
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200c\u200d\u200e\u200f\u2060\u00ad"))


class Row(NamedTuple):
    """The cells of a row, trimmed and without empty ones at the end, and its line in the file."""

    line: int
    cells: list[str]

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


def read_rows(
    path: str | os.PathLike[str], *, most_bytes: int, error: type[YahtzeeError]
) -> list[Row]:
    """The rows of a file that hold anything, without comments. Raises `error`."""
    text = read_text(path, most_bytes=most_bytes, error=error)
    try:
        return split_rows(text)
    except csv.Error as problem:
        name = printable(os.fspath(path))
        raise error(f"{name} is not readable as CSV: {problem}. Check its quotes.") from None


def split_rows(text: str) -> list[Row]:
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
    for cells in reader:
        if kept := _without_comment(cells):
            rows.append(Row(line, kept))
        line = reader.line_num + 1
    return rows


def _likely_delimiter(lines: list[str]) -> str:
    sample = [line for line in lines if line.strip()][:_SAMPLE_LINES]
    bare = [re.sub(r'"[^"]*"|(?:^|\s)#\s.*', "x", line).strip(" ") for line in sample]
    return max(DELIMITERS, key=lambda mark: sum(mark in line.strip() for line in bare))


def _without_comment(cells: list[str]) -> list[str]:
    """A comment starts at a `#` with space on both sides, or one that begins a row.

    `#1` and a spreadsheet's `#REF!` are no comments.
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
