"""Many finished cards in one table: a row a game, a column a game, or a row an entry."""

from __future__ import annotations

import csv
import re
import unicodedata
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from yahtzee_solver.errors import PositionError, RecordError, quote
from yahtzee_solver.io import box_aliases as aliases
from yahtzee_solver.io.boxes import LONGEST_NAME, find_boxes, meanings, plain
from yahtzee_solver.io.cards.delimited import Row, split_rows
from yahtzee_solver.io.cards.entries import as_number, is_dash
from yahtzee_solver.io.cards.sums import find_line
from yahtzee_solver.rules.game import Rules

_PLAYER, _GAME, _DATE, _SUMMARY = map(
    str.split,
    (
        "player players name playername who spieler spelare namn speler naam joueur nom",
        "game games gameno gamenumber gameid no nr id round spiel runde spel partie",
        "date day datum",
        "average averages avg mean median max min best total totals sum",
    ),
)
_LABEL_COLUMNS = 10
"""The names of the boxes are in one of the first so many columns, or in the last."""
_GAME_NUMBER = re.compile(
    r"(.*?)[\s,(-]*\b(?:game|spiel|spel|partie|round|g)\s*#?\s*(\d+)\)?", re.I
)


class Cell(NamedTuple):
    """An entry of a card."""

    line: int
    name: str
    written: str


class SheetCard(NamedTuple):
    """A card as it is written, not yet checked."""

    line: int
    player: str
    game: str
    cells: list[Cell]


def read_cards(rules: Rules, text: str, source: str) -> list[SheetCard]:
    """The cards of a table. If it has none, or lacks a box, the error says so."""
    try:
        cards = [card for card in _Table(rules, split_rows(text)).cards() if _has_scores(card)]
    except csv.Error as problem:
        raise RecordError(
            f"{source} is not readable as CSV: {problem}. Check its quotes."
        ) from None
    except (RecordError, PositionError) as error:
        raise RecordError(f"{source}: {error}") from None
    if not cards:
        raise RecordError(
            f"{source} has no cards of {rules.name}. Name the boxes in its first row or column, "
            "with a game's points in each of the others."
        )
    return [card._replace(game=_title(card.game, n)) for n, card in enumerate(cards, start=1)]


def _title(game: str, place: int) -> str:
    """A game's number without a spreadsheet's decimals, or its title, or else its place."""
    number = as_number(game)
    return str(int(number)) if number is not None and number.is_integer() else game or str(place)


def _is_score(cell: str) -> bool:
    return as_number(cell) is not None or is_dash(cell)


def _has_scores(card: SheetCard) -> bool:
    """Not so for an unused column, whose sums may still show 0, or for a remark."""
    numbers = [as_number(cell.written) for cell in card.cells]
    return any(numbers) or numbers.count(0) > len(numbers) // 2


def _text(cell: str) -> str:
    """A name without the mark that keeps a spreadsheet from taking it for a formula."""
    return unicodedata.normalize("NFC", cell[1:] if re.match(r"'\s*[=+@-]", cell) else cell)


def _find(cells: Sequence[str], *lists: list[str]) -> int | None:
    """The first cell with a word from the first list, or else from the next."""
    keys = [plain(cell) or cell for cell in cells]
    return next((n for words in lists for n, key in enumerate(keys) if key in words), None)


class _Table:
    def __init__(self, rules: Rules, rows: list[Row]) -> None:
        self._rules = rules
        self._rows = [row for row in rows if any(map(plain, row.cells))]
        self._is_box = cache(lambda cell: as_number(cell) is None and bool(meanings(rules, cell)))
        self._is_name = cache(lambda cell: self._is_box(cell) or bool(find_line(rules, cell)))
        self._enough = min(len(rules.boxes), max(2, len(rules.boxes) // 3))

    def cards(self) -> Iterator[SheetCard]:
        rows = self._rows
        headers = [n for n, row in enumerate(rows) if self._names_boxes(row.cells)]
        if headers:
            for start, end in pairwise([*headers, len(rows)]):
                yield from self._across(rows[start], rows[start + 1 : end])
            return
        width = max((len(row.cells) for row in rows), default=1)
        for column in [*range(min(width, _LABEL_COLUMNS)), width - 1]:
            if self._names_boxes([row.cell(column) for row in rows]):
                yield from self._down(column)
                return

    def _names_boxes(self, cells: Sequence[str]) -> bool:
        return len(set(filter(self._is_box, cells))) >= self._enough

    def _numbered(self, names: list[str]) -> list[str]:
        """Bare numbers name the upper boxes where they stand together, from 1."""
        faces = [str(face + 1) for face in range(self._rules.dice.sides)]
        for start in range(len(names)):
            if names[start : start + len(faces)] == faces and not self._is_named("1", names):
                return [*names[:start], *(f + "s" for f in faces), *names[start + len(faces) :]]
        return names

    def _is_named(self, box: str, names: list[str]) -> bool:
        wanted = meanings(self._rules, box)
        return any(meanings(self._rules, name) == wanted for name in filter(self._is_box, names))

    def _check_boxes(self, names: list[str], line: int) -> None:
        rules = self._rules
        found = find_boxes(rules, list(filter(self._is_box, names)))
        if missing := [box for n, box in enumerate(rules.box_ids) if n not in found]:
            known = {*_PLAYER, *_GAME, *aliases.ABOUT.split(), ""}
            odd = [name for name in names if not self._is_name(name) and plain(name) not in known]
            hint = f" {rules.name} has no box {quote(odd[0])}." if odd else ""
            raise RecordError(
                f"The table at line {line} lacks {', '.join(missing)}.{hint} "
                "Name every box, or choose the game with --rules."
            )

    def _across(self, header: Row, rows: list[Row]) -> Iterator[SheetCard]:
        """A row a game."""
        names = self._numbered(header.cells)
        self._check_boxes(names, header.line)
        columns = [n for n, name in enumerate(names) if self._is_name(name)]
        player, game = _find(names, _PLAYER), _find(names, [*_GAME, "#"], _DATE)
        if player is None and columns[0] and not names[0]:
            player = 0 if any(row.cell(0) and not _is_score(row.cell(0)) for row in rows) else None
        for row in rows:
            who, which = ("" if n is None else _text(row.cell(n)) for n in (player, game))
            labels = [plain(cell) for cell in row.cells[: columns[0]] if cell]
            if len(labels) == 1 and labels[0] in _SUMMARY and not (who and labels[0] == "max"):
                continue
            cells = [Cell(row.line, names[n], row.cell(n)) for n in columns]
            yield SheetCard(row.line, who, which, cells)

    def _down(self, column: int) -> Iterator[SheetCard]:
        """A row a box. A box that comes again begins another table, as do the headings above it."""
        rows = self._rows
        boxes = (
            n for n, row in enumerate(rows) if self._is_box(row.cell(column)) and row.cells[1:]
        )
        first = next(boxes, 0)
        head = rows[first - 1].cells if first else []
        keys = [n for n, cell in enumerate(head) if plain(cell) in (*_PLAYER, *_GAME, *_DATE)]
        points = _find(head[column + 1 :], aliases.POINTS.split())
        if points is not None and set(keys) - {column}:
            yield from self._entries(head, rows[first:], column, column + 1 + points)
            return
        start = 0
        seen: dict[str, int] = {}
        for place, row in enumerate(rows):
            name = row.cell(column)
            if self._is_box(name) and len(row.cells) > 1 and seen.setdefault(name, place) != place:
                end = place
                while not self._is_name(rows[end - 1].cell(column)):
                    end -= 1
                if len(seen) >= self._enough:
                    yield from self._columns(rows[start:end], column)
                    start = end
                seen = {name: place}
        yield from self._columns(rows[start:], column)

    def _entries(
        self, head: list[str], rows: list[Row], box: int, points: int
    ) -> Iterator[SheetCard]:
        """A row an entry, beside its game and player."""
        keys = [_find(head, words) for words in (_PLAYER, _GAME, _DATE)]
        cards: dict[tuple[str, ...], SheetCard] = {}
        for row in rows:
            if row.cells != head and row.cell(box):
                key = tuple("" if n is None else _text(row.cell(n)) for n in keys)
                card = cards.setdefault(key, SheetCard(row.line, key[0], key[1] or key[2], []))
                card.cells.append(Cell(row.line, row.cell(box), row.cell(points)))
        yield from cards.values()

    def _columns(self, rows: list[Row], column: int) -> Iterator[SheetCard]:
        """A column a game, under a heading that names the player, the game or both."""
        labels = self._numbered([row.cell(column) for row in rows])
        first, *later = (n for n, label in enumerate(labels) if self._is_box(label))
        if later and self._is_named(labels[first], labels[first + 1 :]):
            first = later[0]  # the game's name, as a title
        named = list(zip(rows, labels, strict=True))
        above = [name for row, name in named[:first] if any(map(_is_score, row.cells))]
        self._check_boxes([*above, *labels[first:]], rows[first].line)
        body = [(row, name) for row, name in named[first:] if self._is_name(name)]
        scored = {n for row, _ in body for n, cell in enumerate(row.cells) if _is_score(cell)}
        places = sorted({n for n in scored if n > column} or scored - {column})
        for place in places:
            player, game = self._heading(rows[:first], column, place, len(places))
            if plain(player) not in _SUMMARY or plain(player) == "max":
                cells = [Cell(row.line, name, row.cell(place)) for row, name in body]
                yield SheetCard(rows[first].line, player, game, cells)

    def _heading(self, rows: list[Row], column: int, place: int, cards: int) -> tuple[str, str]:
        player = game = unlabelled = ""
        for row in rows:
            label, cell = plain(row.cell(column)), _text(row.cell(place))
            if label in _PLAYER:
                nearest = row.cells[place:column:-1] or row.cells[place:column]
                player = next(filter(None, map(_text, nearest)), player)
            elif label in _GAME or (label in _DATE and not game):
                game = cell if plain(cell) != plain(self._rules.name) else ""
            elif cell and (len(row.cells) > 2 or cards == 1) and label not in _DATE:
                unlabelled = cell[:LONGEST_NAME]
        if both := _GAME_NUMBER.fullmatch(unlabelled):
            return player or both[1], game or both[2]
        if not any(map(str.isalpha, unlabelled)) and re.search(r"\d", unlabelled):
            return player, game or unlabelled
        return player or unlabelled * (plain(unlabelled) not in aliases.POINTS.split()), game
