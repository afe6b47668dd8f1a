"""A page of cells, which is what every kind of file becomes."""

import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache, partial
from itertools import chain, zip_longest
from typing import Literal, NamedTuple

from yahtzee_solver.errors import Part, PositionError, quote
from yahtzee_solver.io.boxes import plain
from yahtzee_solver.io.cards.entries import as_number, is_dash
from yahtzee_solver.io.sheets.vocabulary import MONTH

MOST_SPANNED = 20_000_000
_UNSEEN = "\ufeff\u200b\u200e\u200f\u2060\u00ad"
_JOINERS = "\u200c\u200d"
_INVISIBLE = re.compile(f"[{_UNSEEN}]|(?<![^\0-\x7f])[{_JOINERS}]")
"""A joiner after a letter of another script, or in an emoji, is part of a name."""
_EMPHASIS = re.compile(r"\*\*|__|`|^[*_](?=[^*_\s][^*_]*[*_]$)|(?<=\w)[*_]$")
_DICE = r"[\u2680-\u2685][\u2680-\u2685 ]*|[(\[](?:\d[ ,-]{0,2}){5,6}[)\]]"
_DATE_OR_TIME = re.compile(r"\d{1,4}([-/.])\d\d?\1\d{2,4}.*|\d\d?:\d\d.*")
_DAY_OF_MONTH = rf"(?i)\b(?:{MONTH})\.? \d\d?(?:st|nd|rd|th)?\b|\b\d\d?\w{{0,2}}\.? (?:{MONTH})\b"
_POINTS_WITH_MORE = re.compile(rf"(?:{_DICE})? ?(\d+) ?(?:{_DICE}|pts?\.?|points?)?", re.I)


class SheetRow(NamedTuple):
    """The cells of a row, trimmed and without empty ones at the end, and its line in the file."""

    line: int
    cells: list[str]

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


class Place(NamedTuple):
    """A cell, by its index in a page's rows and in that row."""

    row: int
    column: int


@dataclass(frozen=True)
class Page:
    """A file of text, or one tab of a workbook."""

    rows: list[SheetRow]
    kind: Literal["text", "workbook", "objects"] = "text"
    tab: str = ""
    """Its name, in a workbook with several."""
    comments: Mapping[int, str] = field(default_factory=dict)
    """By line, the comments that have a line to themselves, as Markdown's headings do."""

    @cached_property
    def cells(self) -> list[list[str]]:
        """Those of each row."""
        return [row.cells for row in self.rows]

    @cached_property
    def texts(self) -> set[str]:
        """Each text that some cell has. Most cells recur, so this is far shorter than the page."""
        return set(chain.from_iterable(self.cells))

    @cached_property
    def width(self) -> int:
        width = max(map(len, self.cells), default=0)
        if width * len(self.rows) > MOST_SPANNED:
            raise PositionError(f"The table spans over {MOST_SPANNED:,} cells. Split it.")
        return width

    def text_at(self, place: Place) -> str:
        return self.rows[place.row].cell(place.column)

    def refusal(self, place: Place, *reason: Part) -> PositionError:
        """The error that names a cell and its text. `reason` goes on with that sentence."""
        return PositionError(f"{self.name_of(place)} has {quote(self.text_at(place))}", *reason)

    def name_of(self, place: Place) -> str:
        """A cell as the file's own program shows it, to begin a sentence."""
        row = self.rows[place.row]
        if self.kind == "workbook":
            tab = f" of tab {quote(self.tab)}" if self.tab else ""
            return f"Cell {column_letters(place.column)}{row.line}{tab}"
        if self.kind == "objects":
            return f"Entry {max(row.line, 1)}, key {quote(self.rows[0].cell(place.column))},"
        if len(row.cells) == 1:
            return f"Line {row.line}"
        return f"Line {row.line}, column {place.column + 1},"


def column_letters(column: int) -> str:
    before, last = divmod(column, 26)
    return (column_letters(before - 1) if before else "") + chr(ord("A") + last)


def columns_of(rows: Iterable[Sequence[str]]) -> list[tuple[str, ...]]:
    """The same cells, a column at a time."""
    return list(zip_longest(*rows, fillvalue=""))


@lru_cache(maxsize=4096)
def is_score(cell: str) -> bool:
    """Whether a cell holds a number, or a mark that strikes out a box."""
    if cell[:1].isalpha():
        return is_dash(cell)
    return as_number(cell) is not None or is_dash(cell)


@lru_cache(maxsize=4096)
def has_words(cell: str) -> bool:
    """Whether a cell has a letter or a digit."""
    return bool(plain(cell))


def has_letters(cells: Iterable[str]) -> bool:
    return any(char.isalpha() for cell in set(cells) for char in cell)


def has_digits(cell: str) -> bool:
    return any(map(str.isdigit, cell))


def is_date(cell: str) -> bool:
    """Whether a cell begins with a date or a time in figures."""
    return bool(_DATE_OR_TIME.fullmatch(cell))


def without_days(text: str) -> str:
    """A text without dates such as `4 June`, whose numbers are no points."""
    return re.sub(_DAY_OF_MONTH, "", text) if has_digits(text) else text


def as_name(cell: str) -> str:
    """A cell without the mark that keeps a spreadsheet from taking a name for a formula."""
    if cell.isascii() and not cell.startswith("'"):
        return cell
    return unicodedata.normalize("NFC", cell[1:] if re.match(r"'\s*[=+@-]", cell) else cell)


def filled_down(cells: Sequence[str]) -> list[str]:
    """A column in which a blank repeats the cell above it, as merged cells are saved."""
    last = ""
    return [last := cell or last for cell in cells]


def visible(text: str) -> str:
    """A text without the characters that show nothing."""
    has_any = any(map(text.__contains__, _UNSEEN + _JOINERS))
    return _INVISIBLE.sub("", text) if has_any else text


def tidy(cell: str) -> str:
    """A cell without spare spaces, Markdown's emphasis, or the dice or a unit beside its points."""
    if cell.isalnum():
        return cell[:-3] if cell.endswith("pts") and cell[:-3].isdigit() else cell
    cell = " ".join(visible(cell).split())
    cell = _EMPHASIS.sub("", cell).strip()
    points = _POINTS_WITH_MORE.fullmatch(cell)
    return points[1] if points else cell


class _Tidied(dict[str, str]):
    """The tidy form of each cell met so far. A look-up takes half the time of a cached call."""

    def __missing__(self, cell: str) -> str:
        self[cell] = tidy(cell)
        return self[cell]


_as_row = partial(tuple.__new__, SheetRow)
"""It makes a row in a third of the time that `SheetRow` takes."""


def tidy_rows(rows: Iterable[tuple[int, Iterable[str]]]) -> list[SheetRow]:
    """The rows that are not empty, each given with its line."""
    found = []
    tidied = _Tidied().__getitem__
    for line, cells in rows:
        kept = [*map(tidied, cells)]
        while kept and not kept[-1]:
            kept.pop()
        if kept:
            found.append((line, kept))
    return list(map(_as_row, found))
