"""The layout of a score pad: the boxes are named down a column, and each other column is a card."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from yahtzee_solver.io.boxes import plain
from yahtzee_solver.io.cards.entries import as_number
from yahtzee_solver.io.sheets.cells import SheetRow, as_name, columns_of
from yahtzee_solver.io.sheets.headings import GAME_ROLES, Role, is_remark, role_of, whose
from yahtzee_solver.io.sheets.labels import Labels, is_score
from yahtzee_solver.io.sheets.lists import list_table
from yahtzee_solver.io.sheets.notes import SheetNotes
from yahtzee_solver.io.sheets.written import CardTable, SheetCard, SheetEntry

_NO_ROW = SheetRow(0, [])
_NEAR = 20
"""How far from the column of names another name is looked for."""
_NOT_POINTS = (Role.ASIDE, Role.NUMBER, Role.ROUND, Role.DATE, Role.GAME)


@dataclass
class NameColumn:
    """A column that names boxes, and the columns on each side that may hold their points."""

    labels: Labels
    notes: SheetNotes
    column: int
    left: range
    right: range
    _headings: list[SheetRow] = field(default_factory=list)
    """The rows above the latest pad that had any, which also head the pads after it."""

    def tables(self, rows: list[SheetRow]) -> Iterator[CardTable]:
        labels = self.labels
        first = next((n for n, row in enumerate(rows) if self._begins_entries(row)), 0)
        is_alone = len(self.left) == self.column and self.right.stop >= len(rows[first].cells)
        headed = [n for n in range(first) if Role.POINTS in map(role_of, rows[n].cells[:_NEAR])]
        first = headed[-1] + 1 if headed else first  # The first entry may be mistyped.
        header, body = _header(rows[:first]), rows[first:]
        if is_alone and (table := list_table(labels, self.notes, header, body, self.column)):
            yield table
            return
        names = [row.cell(self.column) for row in rows]
        for start, end in pairwise([0, *self._starts(rows, names), len(rows)]):
            yield self._pad(rows[start:end], tuple(names[start:end]))

    def _begins_entries(self, row: SheetRow) -> bool:
        return len(row.cells) > 1 and bool(self.labels.boxes(row.cell(self.column)))

    def _named(self, rows: list[SheetRow], names: tuple[str, ...]) -> list[int]:
        """The rows that name a box or a sum. One number on a line of its own names nothing."""
        is_numbered, is_label = sum(map(str.isdigit, names)) > 1, self.labels.is_label
        named = self.labels.named(names)
        return [n for n in named if is_numbered or is_label(names[n]) or rows[n].cells[1:]]

    def _starts(self, rows: list[SheetRow], names: list[str]) -> Iterator[int]:
        """A box that comes again begins another pad, together with the headings above it."""
        labels, seen = self.labels, set[str]()
        titles = set(filter(labels.could_be_title, set(names)))
        for before, place in pairwise([-1, *self._named(rows, tuple(names))]):
            name, cells = names[place], rows[place].cells
            if len(cells) < 2 or not labels.boxes(name):
                continue
            if name in titles and not any(map(is_score, cells)):
                continue
            if name in seen:
                if labels.names_many(seen):
                    yield before + 1
                seen.clear()
            seen.add(name)

    def _pad(self, rows: list[SheetRow], names: tuple[str, ...]) -> CardTable:
        labels, named = self.labels, self._named(rows, names)
        first, *later = [n for n in named if labels.boxes(names[n])] or [0]
        if later and not any(map(is_score, rows[first].cells)):
            is_title = labels.boxes(names[first]) in (labels.boxes(names[n]) for n in later)
            if is_title or Role.POINTS in map(role_of, rows[first].cells[self.column + 1 :]):
                first = later[0]
        above = rows[:first]
        if not any(row.cells[1:] for row in above):
            above = [*self._headings, *above]
        self._headings = [row for row in above if row.cells[1:]]
        named = [n for n in named if n >= first and not self._heads_section(names[n], rows[n])]
        pad = _Pad(self, above, rows[first:], [rows[n] for n in named])
        return pad.cards(tuple(names[n] for n in named))

    def _heads_section(self, name: str, row: SheetRow) -> bool:
        line = self.labels.sum(name)
        return bool(line and line.kind in ("upper", "lower") and not any(map(is_score, row.cells)))


class _Pad:
    """One pad: the rows above its first box, the rest, and those of the rest that are entries."""

    def __init__(
        self, names: NameColumn, above: list[SheetRow], body: list[SheetRow], named: list[SheetRow]
    ) -> None:
        self._labels, self._notes, self._column = names.labels, names.notes, names.column
        self._left, self._right = names.left, names.right
        self._above, self._body, self._named = above, body, named
        self._header, self._columns = _header(above), columns_of(named)
        self._lines = [row.line for row in named]
        lines = set(self._lines)
        self._others = [row for row in body if row.line not in lines]
        self._around = above + self._others

    def _cells(self, place: int) -> tuple[str, ...]:
        return self._columns[place] if place < len(self._columns) else ("",) * len(self._named)

    def cards(self, names: tuple[str, ...]) -> CardTable:
        places, main = self._points_columns()
        spans = (not main and self._game_columns(names, places)) or [[place] for place in places]
        cards = [self._card(names, span) for span in spans]
        used = {self._column, *(place for span in spans for place in span)}
        for card, (player, game) in zip(cards, self._owners(spans, used), strict=True):
            card.player, card.game, card.is_main = player, game, card.column in main
        for place in (*self._left, *range(self._right.start, len(self._columns))):
            if place < self._right.stop and place not in used and any(self._cells(place)):
                self._notes.unused_column(place, self._header.cell(place))
        if len(self._left) == self._column:
            remarks = [row for row in self._around if self._is_text(row, used)]
            for card in cards:
                card.remarks = remarks
        return cards

    def _is_text(self, row: SheetRow, used: set[int]) -> bool:
        points = (cell for n, cell in enumerate(row.cells) if n in used and n != self._column)
        names = row.cells[: self._column + _NEAR]
        return not any(map(is_score, points)) and not any(map(self._labels.is_label, names))

    def _points_columns(self) -> tuple[list[int], list[int]]:
        """The columns that have points, and the main one among them if the pad marks one."""
        header, width = self._header, max(len(self._columns), len(self._header.cells))
        right = range(self._right.start, min(self._right.stop, width))
        main = [n for n in (*right, *self._left) if role_of(header.cell(n)) is Role.POINTS]
        if len(main) != 1 or len(self._columns) > len(header.cells):
            main = []
        places = self._scored(right) or self._scored(self._left)
        return sorted({*places, *main}) or [self._column + 1], main

    def _scored(self, places: range) -> list[int]:
        """Those with points, apart from columns of dice, of numbered rows, or mostly of words."""
        found = [n for n in places if any(map(is_score, self._cells(n)))]
        if len(found) > 1 or (places is self._left and self._header.cells):
            found = [n for n in found if not self._is_aside(n)]
        return found

    def _is_aside(self, place: int) -> bool:
        cells, role = list(filter(None, self._cells(place))), role_of(self._header.cell(place))
        if role in _NOT_POINTS or 2 * sum(map(is_score, cells)) < len(cells):
            return True
        if len(cells) < 7 or cells[1] not in ("2", "1") or not all(map(str.isdigit, cells)):
            return False
        return all(as_number(b) == (as_number(a) or 0) + 1 for a, b in pairwise(cells))

    def _game_columns(self, names: tuple[str, ...], places: list[int]) -> list[Sequence[int]]:
        """In a game with several columns, one row may hold a box's points in all of them."""
        labels = self._labels
        width = labels.rules.boxes[-1].column + 1
        if width == 1 or any(0 < len(labels.boxes(name)) < width for name in names):
            return []
        end = max(self._column + width, *places) + 1
        starts = range(end - width, max(places[0] - width, self._column), -width)
        return [range(start, start + width) for start in reversed(starts)]

    def _card(self, names: tuple[str, ...], span: Sequence[int]) -> SheetCard:
        """The card in one column of points, or in one for each of the game's columns."""
        line = self._body[0].line
        if len(span) == 1:
            card = SheetCard(line, names, self._cells(span[0]), self._lines)
        else:
            rows = zip(self._named, names, strict=True)
            card = SheetCard.of(line, (e for row, name in rows for e in _entries(row, name, span)))
        card.column, card.heading = span[0], self._header.cell(span[0])
        card.strays = [
            entry for row in self._above + self._others for entry in self._stray(row, span)
        ]
        return card

    def _stray(self, row: SheetRow, span: Sequence[int]) -> list[SheetEntry]:
        labels, written = self._labels, list(map(row.cell, span))
        if not any(map(is_score, written)):
            return []
        name = row.cell(self._column) or next(filter(labels.is_label, row.cells[:_NEAR]), "")
        in_body = row.line >= self._body[0].line
        could_be_entry = in_body or (name and any(map(labels.could_be_points, written)))
        if labels.is_name(name) or (could_be_entry and not is_remark(name)):
            return _entries(row, name, span)
        if in_body and not role_of(name):
            self._notes.unused_line(row.line, name)
        return []

    def _owners(self, spans: list[Sequence[int]], used: set[int]) -> list[tuple[str, str]]:
        """Each card's player and game, from a column of them or from the rows around the boxes."""
        player = game = ""
        for place in self._left:
            role, cell = role_of(self._header.cell(place)), as_name(self._body[0].cell(place))
            if place not in used and role in (Role.PLAYER, Role.GAME, Role.DATE, Role.ROUND):
                player, game = (cell, game) if role is Role.PLAYER else (player, game or cell)
                used.add(place)
        owners = [(player, game)] * len(spans)
        footers = [row for row in self._others if role_of(row.cell(self._column))]
        for row in (*self._above, *footers):
            if row.cells[1:]:
                titles = self._titles(row, spans)
                owners = [
                    (new[0] or old[0], new[1] or old[1])
                    for old, new in zip(owners, titles, strict=True)
                ]
        return owners

    def _titles(self, row: SheetRow, spans: list[Sequence[int]]) -> list[tuple[str, str]]:
        """The player and the game that one row names for each card."""
        cells, column = row.cells, self._column
        roles = [role_of(cell) for cell in cells[: max(4, column + 1)]]
        role = roles[column] if column < len(roles) else None
        if Role.PLAYER in roles and row is not self._header and role is not Role.PLAYER:
            place = roles.index(Role.PLAYER)
            name = next(filter(None, cells[place + 1 :]), "" if cells[2:] else cells[0])
            return [(as_name(name), "")] * len(spans)
        values = self._spread(row, spans, is_merged=role is not None or row is not self._header)
        heads_boxes = row is self._header and all(whose(each)[1] for each in values)
        if role is Role.PLAYER and not (heads_boxes and not values[0].isdigit()):
            return [("" if role_of(each) else as_name(each), "") for each in values]
        if role in GAME_ROLES:
            rules = plain(self._labels.rules.name)
            if role is Role.DATE and any(
                role_of(each.cell(column)) is Role.GAME for each in self._above
            ):
                return [("", "")] * len(spans)
            return [("", "" if plain(each) == rules else whose(each)[1] or each) for each in values]
        is_title = len(cells) == 2 and len(spans) > 1 and cells[0]
        names_a_column = len(spans[0]) > 1 and row is self._header
        return [("", "") if is_title or names_a_column else whose(each) for each in values]

    def _spread(self, row: SheetRow, spans: list[Sequence[int]], is_merged: bool) -> list[str]:
        """A row's cell over each card. A merged cell is saved at one end of its columns."""
        if not is_merged:
            return [row.cell(span[0]) for span in spans]
        found, last = {}, ""
        is_left = spans[0][0] < self._column
        for place in reversed(self._left) if is_left else range(self._column + 1, spans[-1][0] + 1):
            cell = row.cell(place)
            if role_of(cell) in (Role.DATE, Role.GAME) and last:
                break
            found[place] = last = cell or last
        return [found.get(span[0], last) for span in spans]


def _header(above: list[SheetRow]) -> SheetRow:
    return next((row for row in reversed(above) if row.cells[1:]), _NO_ROW)


def _entries(row: SheetRow, name: str, span: Sequence[int]) -> list[SheetEntry]:
    written = list(map(row.cell, span))
    if len(written) == 1 or not name:
        return [SheetEntry(row.line, name, max(written))]
    return [SheetEntry(row.line, f"{name} @{n}", cell) for n, cell in enumerate(written, start=1)]
