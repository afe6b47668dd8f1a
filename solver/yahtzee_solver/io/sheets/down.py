"""The layouts with the boxes named down a column.

On a score pad, each column of points is a card. In a list, there is one column of points, and
other columns say whose card each row belongs to.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from yahtzee_solver.io import box_aliases as aliases
from yahtzee_solver.io.boxes import LONGEST_NAME, plain
from yahtzee_solver.io.cards.entries import as_number
from yahtzee_solver.io.sheets.cells import SheetRow
from yahtzee_solver.io.sheets.labels import Labels, find_heading, is_remark, is_score, is_summary
from yahtzee_solver.io.sheets.written import CardTable, SheetCard, SheetEntry

_CARD_KEYS = (aliases.PLAYER, aliases.GAME, aliases.DATE)
_GAME_NUMBER = r"(.*?)[\s,(-]*\b(?:game|spiel|spel|partie|round|g)\s*#?\s*(\d+)\)?"


@dataclass
class NameColumn:
    """A column that names boxes, and the columns on each side that may hold their points."""

    labels: Labels
    column: int
    left: range
    right: range

    def tables(self, rows: list[SheetRow]) -> Iterator[CardTable]:
        first = next((n for n in self._box_rows(rows) if rows[n].cells[1:]), 0)
        header = _header(rows[:first])
        keys = [find_heading(header.cells, words) for words in _CARD_KEYS]
        points = find_heading(header.cells[self.column + 1 :], aliases.POINTS)
        if points is None or not set(keys) - {None, self.column}:
            yield from map(self._pad, self._split(rows))
            return
        by_card: dict[tuple[str, ...], list[SheetRow]] = defaultdict(list)
        for row in rows[first:]:
            by_card[tuple(map(row.name, keys))].append(row)
        for (player, game, date), own in by_card.items():
            (card,) = self._cards([], own, [[self.column + 1 + points]])
            # A list has only entries, so an unknown name in it is a mistake.
            entries = sorted([*card.entries, *(each for each in card.strays if each.name)])
            yield [card._replace(entries=entries, strays=(), player=player, game=game or date)]

    def _named_rows(self, rows: list[SheetRow]) -> list[int]:
        """The rows that name a box or a sum. One number on a line of its own names nothing."""
        names = [row.cell(self.column) for row in rows]
        is_numbered = sum(map(str.isdigit, names)) > 1
        return [
            n
            for n in self.labels.named(names)
            if rows[n].cells[1:] or self.labels.is_label(names[n]) or is_numbered
        ]

    def _box_rows(self, rows: list[SheetRow]) -> list[int]:
        return [n for n in self._named_rows(rows) if self._boxes(rows[n])]

    def _boxes(self, row: SheetRow) -> list[int]:
        return self.labels.boxes(row.cell(self.column))

    def _split(self, rows: list[SheetRow]) -> Iterator[list[SheetRow]]:
        """A box that comes again begins another pad, together with the headings above it."""
        labels, start = self.labels, 0
        seen: set[tuple[str, bool]] = set()
        for before, place in pairwise([-1, *self._named_rows(rows)]):
            row, name = rows[place], rows[place].cell(self.column)
            if not (labels.boxes(name) and row.cells[1:]):
                continue
            key = name, labels.could_be_title(name) and not any(map(is_score, row.cells))
            if key in seen:
                if labels.names_many([name for name, _ in seen]):
                    yield rows[start : before + 1]
                    start = before + 1
                seen.clear()
            seen.add(key)
        yield rows[start:]

    def _pad(self, rows: list[SheetRow]) -> CardTable:
        first, *later = self._box_rows(rows) or [0]
        is_title = self._boxes(rows[first]) in (self._boxes(rows[n]) for n in later)
        after = [plain(rows[first].cell(n)) for n in self.right]
        is_heading = set(after) & set(aliases.POINTS) and not any(map(is_score, after))
        if later and (is_title or is_heading):
            first = later[0]
        above, body = rows[:first], rows[first:]
        places, main = self._points_columns(_header(above), body)
        if not main and (span := self._game_columns(body, places)):
            return list(self._cards(above, body, [span]))
        cards, spans = [], [[place] for place in places]
        for place, card in zip(places, self._cards(above, body, spans), strict=True):
            player, game = self._heading(above, place, is_alone=len(places) == 1)
            card = card._replace(player=player, game=game, column=place, is_main=place in main)
            cards.append(card._replace(is_summary=is_summary(player, player)))
        return cards

    def _points_columns(
        self, header: SheetRow, body: list[SheetRow]
    ) -> tuple[list[int], list[int]]:
        """The columns that have points, and the main one among them if the pad marks one."""
        rows = [body[n] for n in self._named_rows(body)]
        scored = {n for row in rows for n, cell in enumerate(row.cells) if is_score(cell)}
        right = [n for n in self.right if n in scored]
        left = [n for n in self.left if n in scored and not _counts_rows(header, rows, n)]
        main = [n for n in (*self.right, *self.left) if plain(header.cell(n)) in aliases.POINTS]
        overflows = any(len(row.cells) > len(header.cells) for row in rows if self._boxes(row))
        if len(main) != 1 or overflows:
            main = [] if right else [n for n in left if not is_remark(header.cell(n))][-1:]
        return sorted({*(right or left), *main}) or [self.column + 1], main

    def _game_columns(self, body: list[SheetRow], places: list[int]) -> range | None:
        """In a game with several columns, one row may hold a box's points in all of them."""
        width = self.labels.rules.boxes[-1].column + 1
        end = max(self.column + width, *places) + 1
        in_every_column = all(len(self._boxes(body[n])) >= width for n in self._box_rows(body))
        fits = width > 1 and in_every_column and places[0] >= end - width
        return range(end - width, end) if fits else None

    def _cards(
        self, above: list[SheetRow], body: list[SheetRow], spans: Sequence[Sequence[int]]
    ) -> Iterator[SheetCard]:
        """A card for each span: one column of points, or one for each of the game's columns."""
        labels, rows = self.labels, above + body
        named = {rows[n].line for n in self._named_rows(rows) if n >= len(above)}
        is_leftmost = len(self.left) == self.column
        text = {row.line for row in rows if not any(map(labels.is_label, row.cells))}
        for span in spans:
            entries, strays, remarks = [], [], []
            for row in rows:
                name, in_body = row.cell(self.column), row.line >= body[0].line
                written = [row.cell(place) for place in span]
                has_points, line = any(map(is_score, written)), labels.sum(name)
                heads_section = line and line.kind in ("upper", "lower") and not has_points
                if heads_section or (not in_body and plain(written[0]) in aliases.POINTS):
                    continue
                if row.line in named:
                    entries += _entries(row, name, written)
                elif has_points:
                    name = name or next(filter(labels.is_label, row.cells), "")
                    could_be_entry = in_body or (name and any(map(labels.could_be_points, written)))
                    if labels.is_name(name) or (could_be_entry and not is_remark(name)):
                        strays += _entries(row, name, written)
                elif is_leftmost and row.line in text:
                    remarks.append(row)
            yield SheetCard(body[0].line, entries, strays, remarks)

    def _heading(self, above: list[SheetRow], place: int, is_alone: bool) -> tuple[str, str]:
        """The player and the game that the rows above a pad name for one of its columns."""
        player = game = heading = ""
        for row in above:
            label, cell = plain(row.cell(self.column)), row.name(place)
            if label in aliases.PLAYER:
                nearest = range(place, self.column, -1 if place > self.column else 1)
                player = next(filter(None, map(row.name, nearest)), player)
            elif label in aliases.GAME or (label in aliases.DATE and not game):
                game = cell if plain(cell) != plain(self.labels.rules.name) else ""
            elif cell and (len(row.cells) > 2 or is_alone) and label not in aliases.DATE:
                heading = cell[:LONGEST_NAME]
        if both := re.fullmatch(_GAME_NUMBER, heading, re.I):
            return player or both[1], game or both[2]
        if not any(map(str.isalpha, heading)) and re.search(r"\d", heading):
            return player, game or heading
        return player or ("" if plain(heading) in aliases.POINTS else heading), game


def _header(above: list[SheetRow]) -> SheetRow:
    return next((row for row in reversed(above) if row.cells[1:]), SheetRow(0, []))


def _counts_rows(header: SheetRow, rows: list[SheetRow], column: int) -> bool:
    """Whether a column under a heading such as `#` or `Round` only numbers the rows."""
    numbers = [as_number(row.cell(column)) or 0 for row in rows]
    return is_remark(header.cell(column)) and all(a < b for a, b in pairwise(numbers))


def _entries(row: SheetRow, name: str, written: list[str]) -> list[SheetEntry]:
    if len(written) == 1 or not name:
        return [SheetEntry(row.line, name, max(written))]
    return [SheetEntry(row.line, f"{name} @{n}", cell) for n, cell in enumerate(written, start=1)]
