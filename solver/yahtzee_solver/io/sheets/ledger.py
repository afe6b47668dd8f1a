"""What became of each cell of a page: a layout read it, set it aside, or left it loose."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from yahtzee_solver.io.cards.entries import is_dash
from yahtzee_solver.io.sheets.cells import Page, Place, has_letters, is_score
from yahtzee_solver.io.sheets.written import SheetCard

_LOOSE, _READ, _SET_ASIDE = range(3)


class Block(NamedTuple):
    """The cells where some rows meet some columns, a row at a time. Both are in rising order."""

    rows: Sequence[int]
    columns: Sequence[int]

    def place(self, number: int) -> Place:
        row, column = divmod(number, len(self.columns))
        return Place(self.rows[row], self.columns[column])


class Leftover(NamedTuple):
    """Cells under one heading that are part of no card and no round."""

    heading: str
    texts: Sequence[str]
    place: Callable[[int], Place]
    """Where each of the texts is."""
    cards: Sequence[SheetCard] = ()
    """For each text, the card that it stands with, if the layout knows."""
    entries: Sequence[str] = ()
    """For each text, the name of the entry that it stands beside, if there is one."""
    is_summary: bool = False
    """Whether its heading or its numbers show that it only sums up or compares scores."""
    is_loose: bool = False
    """Whether it stands outside every table."""


class Ledger:
    """Every cell begins loose, so one that a layout forgets is judged all the same."""

    def __init__(self, page: Page) -> None:
        self.page = page
        lengths = np.fromiter(map(len, page.cells), dtype=np.int64)
        is_past_end = np.arange(page.width) >= lengths[:, np.newaxis]
        self._states = np.where(is_past_end, np.int8(_SET_ASIDE), np.int8(_LOOSE))
        self._set_aside: list[Leftover] = []

    def read(self, block: Block) -> None:
        """Enter cells that went into a card or a round, or that name its boxes or its player."""
        self._mark(block, _READ)

    def read_rows(self, rows: Sequence[int]) -> None:
        self.read(Block(rows, range(self.page.width)))

    def set_aside(
        self,
        heading: str,
        block: Block,
        cards: Sequence[SheetCard] = (),
        entries: Sequence[str] = (),
        *,
        is_summary: bool = False,
    ) -> None:
        """Enter a row or a column that stands beside the scores. See `Leftover` for the rest."""
        rows = self.page.rows
        texts = [rows[row].cell(column) for row in block.rows for column in block.columns]
        if any(texts):
            self._mark(block, _SET_ASIDE)
            leftover = Leftover(heading, texts, block.place, cards, entries, is_summary)
            self._set_aside.append(leftover)

    def pass_over(self, block: Block) -> None:
        """Enter the cells that only label a summary, such as the `Average` before its numbers."""
        self._mark(block, _SET_ASIDE)

    def set_aside_entry(self, row: int, name: str, text: str, cards: Sequence[SheetCard]) -> None:
        """Enter a part of a line of text that looks like an entry, and is none of these cards'."""
        self._mark(Block([row], range(self.page.width)), _SET_ASIDE)
        self._set_aside.append(Leftover(name, [text], partial(_first_cell, row), cards))

    def _mark(self, block: Block, state: int) -> None:
        rows = _as_index(block.rows)
        columns = _as_index(block.columns)
        if isinstance(rows, slice) or isinstance(columns, slice):
            self._states[rows, columns] = state
        else:
            self._states[np.ix_(rows, columns)] = state

    def untouched_rows(self) -> list[int]:
        """The rows of which no cell was read or set aside."""
        loose = (self._states == _LOOSE).sum(axis=1)
        lengths = list(map(len, self.page.cells))
        return [*map(int, np.flatnonzero(loose == lengths))]

    def find_read(self, texts: set[str]) -> Place | None:
        """The first cell that was read and has one of these texts."""
        for number, row in enumerate(self.page.rows if texts else ()):
            if texts.isdisjoint(row.cells):
                continue
            for column, cell in enumerate(row.cells):
                if cell in texts and self._states[number, column] == _READ:
                    return Place(number, column)
        return None

    def loose_cells(self) -> Iterator[tuple[Place, str]]:
        cells = self.page.cells
        rows, columns = np.nonzero(self._states == _LOOSE)
        for row, column in zip(rows.tolist(), columns.tolist(), strict=True):
            if text := cells[row][column]:
                yield Place(row, column), text

    def leftovers(self) -> list[Leftover]:
        """All that was not read. A loose number goes under the words to its left, or above it."""
        by_heading: dict[str, list[Place]] = {}
        above = _WordsAbove(self.page)
        for place, text in self.loose_cells():
            heading = ""
            if text.startswith(("#", "=")) or (is_score(text) and not is_dash(text)):
                heading = self._words_left_of(place) or above.find(place)
            by_heading.setdefault(heading, []).append(place)
        loose = [
            Leftover(heading, [*map(self.page.text_at, places)], places.__getitem__, is_loose=True)
            for heading, places in by_heading.items()
        ]
        return self._set_aside + loose

    def _words_left_of(self, place: Place) -> str:
        cells = self.page.rows[place.row].cells
        for column in range(place.column - 1, max(place.column - 20, -1), -1):
            if self._states[place.row, column] != _LOOSE:
                break
            if has_letters([cells[column]]):
                return cells[column]
        return ""


class _WordsAbove:
    """The nearest words above a cell. Cells are asked for from the top, so each is passed once."""

    def __init__(self, page: Page) -> None:
        self._rows = page.rows
        self._last: dict[int, tuple[int, str]] = {}

    def find(self, place: Place) -> str:
        start, words = self._last.get(place.column, (0, ""))
        for row in self._rows[start : place.row]:
            cell = row.cell(place.column)
            if cell and not is_score(cell):
                words = cell
        self._last[place.column] = place.row, words
        return words


def _first_cell(row: int, _: int) -> Place:
    return Place(row, 0)


def _as_index(places: Sequence[int]) -> slice | Sequence[int]:
    """A slice where there is no gap, which NumPy fills many times as quickly."""
    if not places:
        return slice(0)
    is_unbroken = places[-1] - places[0] + 1 == len(places)
    return slice(places[0], places[-1] + 1) if is_unbroken else places
