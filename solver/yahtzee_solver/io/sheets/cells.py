"""From delimited text, Markdown or lined-up text, as people save it, to rows of cells."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import islice, zip_longest
from typing import NamedTuple

from yahtzee_solver.errors import PositionError
from yahtzee_solver.io.boxes import plain
from yahtzee_solver.io.cards.entries import is_dash

DELIMITERS = "\t;|\u2502,"
"""Where two split equally many lines, the earlier wins: a comma may be a decimal comma."""
MOST_SPANNED = 20_000_000
_SAMPLE_LINES = 200
_INVISIBLE = re.compile("[\ufeff\u200b-\u200f\u2060\u00ad]")
_COMMENT_LINE = re.compile(r"^[ \t]*(?:#{1,6} +(?![ |])|```)(.*)", re.MULTILINE)
_EMPHASIS = re.compile(r"\*\*|__|`|^[*_](?=[^*_\s][^*_]*[*_]$)|(?<=\w)[*_]$")
_DICE = r"[\u2680-\u2685][\u2680-\u2685 ]*|[(\[](?:\d[ ,-]{0,2}){5,6}[)\]]"
_POINTS_WITH_MORE = re.compile(rf"(?:{_DICE})? ?(\d+) ?(?:{_DICE}|pts?\.?|points?)?", re.I)
_NUMBER = r"(?:-?\d+(?:\.\d+)?|[-xX])"


class SheetRow(NamedTuple):
    """The cells of a row, trimmed and without empty ones at the end, and its line in the file."""

    line: int
    cells: list[str]

    @property
    def is_ruled_line(self) -> bool:
        """Whether the row is only punctuation, and not a row of boxes that are struck out."""
        if any(map(_has_words, self.cells)):
            return False
        return not (self.cells[1:] and any(len(cell) < 3 and is_dash(cell) for cell in self.cells))

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


class Page(NamedTuple):
    """A file of text, or one tab of a workbook."""

    rows: list[SheetRow]
    tab: str = ""
    """Its name, in a workbook with several."""
    comments: Mapping[int, str] = {}
    """By line, the comments that have a line to themselves, as Markdown's headings do."""


@lru_cache(maxsize=4096)
def _has_words(cell: str) -> bool:
    return bool(plain(cell))


def with_words(rows: Iterable[SheetRow]) -> list[SheetRow]:
    """The rows that have a letter or a digit."""
    return [row for row in rows if _has_words(row.cells[-1]) or any(map(_has_words, row.cells))]


def columns_of(rows: Iterable[SheetRow]) -> list[tuple[str, ...]]:
    """The same cells, a column at a time."""
    cells = [row.cells for row in rows]
    if len(cells) * max(map(len, cells), default=0) > MOST_SPANNED:
        raise PositionError(f"The table spans over {MOST_SPANNED:,} cells. Split it.")
    return list(zip_longest(*cells, fillvalue=""))


def as_name(cell: str) -> str:
    """A cell without the mark that keeps a spreadsheet from taking a name for a formula."""
    if cell.isascii() and not cell.startswith("'"):
        return cell
    return unicodedata.normalize("NFC", cell[1:] if re.match(r"'\s*[=+@-]", cell) else cell)


def tidy(cell: str) -> str:
    """A cell without spare spaces, Markdown's emphasis, or the dice or a unit beside its points."""
    if cell.isalnum():
        return cell[:-3] if cell.endswith("pts") and cell[:-3].isdigit() else cell
    cell = _EMPHASIS.sub("", " ".join(_INVISIBLE.sub("", cell).split())).strip()
    points = _POINTS_WITH_MORE.fullmatch(cell)
    return points[1] if points else cell


class _Tidied(dict[str, str]):
    """The tidy form of each cell met so far. A look-up takes half the time of a cached call."""

    def __missing__(self, cell: str) -> str:
        self[cell] = tidied = tidy(cell)
        return tidied


def tidy_rows(rows: Iterable[tuple[int, Iterable[str]]]) -> list[SheetRow]:
    """The rows that are not empty, each given with its line."""
    found, tidied = [], _Tidied().__getitem__
    for line, cells in rows:
        kept = [*map(tidied, cells)]
        while kept and not kept[-1]:
            kept.pop()
        if kept:
            found.append(SheetRow(line, kept))
    return found


def text_page(text: str) -> Page:
    """Rows split at the delimiter that a `sep=` line names, or else the one on most lines."""
    lines, comments = (text if text.isascii() else _INVISIBLE.sub("", text)).split("\n"), {}
    if "#" in text or "```" in text:
        for place, line in enumerate(lines):
            if comment := _COMMENT_LINE.match(line):
                lines[place] = ""
                comments[place + 1] = "" if "```" in line else tidy(comment[1].strip(" ,;\t#"))
    sample = list(islice(filter(str.strip, lines), _SAMPLE_LINES))
    if stated := re.fullmatch(r'"?sep=([^"\w])"?[ \t,;]*', lines[0].lstrip(), re.IGNORECASE):
        delimiter, lines[0] = stated[1], ""
    elif _is_lined_up(sample):
        return Page(tidy_rows(enumerate(_split_at_spaces(lines), start=1)), comments=comments)
    else:
        delimiter = max(DELIMITERS, key=lambda mark: _lines_with(mark, sample))
    if delimiter in "|\u2502":
        lines = [line.lstrip().removeprefix(delimiter) for line in lines]
    rows = _split_at(delimiter, lines)
    if "#" in text:
        rows = ((line, _without_comment(cells)) for line, cells in rows)
    return Page(tidy_rows(rows), comments=comments)


def _split_at(delimiter: str, lines: list[str]) -> Iterable[tuple[int, list[str]]]:
    reader = csv.reader(io.StringIO("\n".join(lines)), delimiter=delimiter, skipinitialspace=True)
    line = 1
    try:
        for cells in reader:
            yield line, cells
            line = reader.line_num + 1
    except csv.Error as problem:
        raise PositionError(f"Line {line} is not CSV: {problem}. Check its quotes.") from None


def _lines_with(mark: str, sample: list[str]) -> int:
    bare = (re.sub(r'"[^"]*"|(?:^|\s)#\s.*', "x", line[:1000]).strip(" ") for line in sample)
    return sum(mark in line.strip() for line in bare)


def _is_lined_up(sample: list[str]) -> bool:
    """Whether lines that end in several numbers outnumber those with any delimiter."""
    ends = re.compile(rf"(?<!\S){_NUMBER} +\d+ *$")
    count = sum(bool(ends.search(line[-80:])) and " - " not in line for line in sample)
    return count > max(_lines_with(mark, sample) for mark in DELIMITERS)


def _split_at_spaces(lines: Sequence[str]) -> Iterable[list[str]]:
    """Cells end at a wide gap, and between numbers. A heading may have only single spaces."""
    are_words = len({len(line.split()) for line in lines} - {0}) == 1
    for line in lines:
        words = line.partition(" # ")[0].split()
        start = len(words)
        while start and re.fullmatch(_NUMBER, words[start - 1]):
            start -= 1
        cells = re.split(r"\s{2,}", line.partition(" # ")[0].strip())
        if are_words:
            cells = words
        elif len(cells) <= len(words) - start or (len(cells) == 1 and len(words) - start > 1):
            cells = [" ".join(words[:start])] * bool(start) + words[start:]
        elif len(cells) == 1 and ":" not in line:
            cells = words
        is_over_points = line.startswith("    ") and start == len(words)
        yield [""] * is_over_points + cells


def _without_comment(cells: list[str]) -> list[str]:
    """A comment starts at a `#` with space on both sides, or one that begins a row.

    `#1`, a heading `#` and a spreadsheet's `#REF!` are not comments.
    """
    for index, cell in enumerate(cells):
        if "#" not in cell:
            continue
        if index == 0 and re.match(r"\s*#(?!\d|\s*$|N/A$|[A-Z/0]+[!?]$)", cell):
            return []
        text, *comment = re.split(r"(?:^|\s)#\s+(?=\S)", cell, maxsplit=1)
        if comment:
            return [*cells[:index], text]
    return cells
