"""The layout of a host's sheet: each player's points in each round, or in each whole game.

A table has a column a player, a column a round, or a row a turn.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from yahtzee_solver.errors import PositionError, quote
from yahtzee_solver.io.cards.entries import as_number, is_dash
from yahtzee_solver.io.sheets.cells import (
    Page,
    Place,
    SheetRow,
    as_name,
    columns_of,
    filled_down,
    has_digits,
    has_words,
    is_score,
)
from yahtzee_solver.io.sheets.headings import (
    Role,
    is_also_a_name,
    is_statistic,
    is_summary,
    role_of,
)
from yahtzee_solver.io.sheets.labels import Labels
from yahtzee_solver.io.sheets.layouts.owners import spelled_alike
from yahtzee_solver.io.sheets.layouts.player_columns import (
    Column,
    doubtful_column,
    is_headed_player,
)
from yahtzee_solver.io.sheets.layouts.summaries import is_extreme, may_sum_up
from yahtzee_solver.io.sheets.ledger import Block, Ledger
from yahtzee_solver.io.sheets.vocabulary import GAME, ROUND, TURN
from yahtzee_solver.io.sheets.written import SheetEntry

_ROUND = re.compile(rf"(?:{ROUND}|{TURN}|rd?|t)?\W*(\d+)(?:\.0*|st|nd|rd|th)?", re.I)
_GAME = re.compile(rf"(?:{GAME}|g)\W*(\d+)", re.I)
_TURN = re.compile(rf"(?:{TURN})s?(?:\W*(?:no|nr|number))?\W*", re.I)
SO_FAR = "total so far"
"""The name of a running total beside a turn. The last is the player's total."""


class HostEntry(NamedTuple):
    """A cell of points. Its entry is named by the label of its round, or else `total`."""

    game: tuple[int, str]
    """The line of its table's headings, and what tells its game from others in that table."""
    player: str
    entry: SheetEntry


def host_entries(labels: Labels, ledger: Ledger) -> Iterator[HostEntry]:
    for header, rows in round_tables(ledger.page):
        yield from _Table(labels, ledger, header, rows).entries()


def round_tables(page: Page) -> Iterator[tuple[int, list[int]]]:
    """Each row of headings that has points under it, with the rows down to the next."""
    rows = page.rows
    worded = [n for n, row in enumerate(rows) if any(map(has_words, row.cells))]
    starts = [
        place
        for place, (row, below) in enumerate(pairwise(map(rows.__getitem__, worded)))
        if _is_header(row) and not _is_header(below) and any(map(_is_value, below.cells[1:]))
    ]
    for start, end in pairwise([*starts, len(worded)]):
        body = worded[start + 1 : end]
        yield (
            worded[start],
            [n for n in body if rows[n].cells[1:] or round_number(rows[n].cells[0])],
        )


def _is_value(cell: str) -> bool:
    return has_digits(cell) or cell.startswith(("#", "="))


def _is_header(row: SheetRow) -> bool:
    """Rounds may be headed by their numbers, but a total is a row of points."""
    first, *rest = row.cells
    if not rest or round_number(first):
        return False
    role = role_of(first)
    if first and role is None:
        return not any(map(is_score, row.cells))
    numbers = [as_number(cell) for cell in rest if is_score(cell)]
    if numbers and role in (Role.POINTS, Role.ASIDE) and not _TURN.fullmatch(first):
        return False
    return numbers == list(range(1, len(numbers) + 1))


def round_number(label: str) -> int | None:
    if (number := as_number(label)) is not None:
        return int(number) if number.is_integer() else None
    found = _ROUND.fullmatch(label[:20])
    return int(found[1]) if found else None


class _Table:
    """Its columns are taken one by one: those that label a row, then those with points."""

    def __init__(self, labels: Labels, ledger: Ledger, header: int, rows: list[int]) -> None:
        self._labels = labels
        self._ledger = ledger
        self._rows = rows
        page = ledger.page
        self._header_row = header
        self._header = page.rows[header]
        all_cells = columns_of(page.rows[row].cells for row in [header, *rows])
        self._columns = [cells[1:] for cells in all_cells]
        self._free = list(range(len(self._columns)))
        self._players = self._take(Role.PLAYER)
        self._games = filled_down(self._take(Role.GAME))
        self._rounds = self._take(Role.ROUND, Role.NUMBER)
        self._take_unheaded()
        self._boxes = self._take_boxes()
        self._has_players = any(self._players)
        self._fill_merged()
        self._labelling = [n for n in range(len(self._columns)) if n not in self._free]
        self._points = self._points_columns()

    def _take(self, *roles: Role) -> list[str]:
        """The cells of the first column that has one of these roles; blanks if there is none."""
        for role in roles:
            for place in self._free:
                heading = self._header.cell(place)
                if role is (Role.ROUND if _TURN.fullmatch(heading) else role_of(heading)):
                    return self._take_column(place)
        return [""] * len(self._rows)

    def _take_column(self, place: int) -> list[str]:
        self._free.remove(place)
        return list(self._columns[place])

    def _take_unheaded(self) -> None:
        """A first column with no known heading has the rounds if it numbers them, or else names."""
        if 0 not in self._free or any(self._rounds) or any(self._players):
            return
        cells = self._columns[0]
        heading = self._header.cells[0]
        is_numbered = round_number(cells[0]) and (not heading or not is_score(cells[0]))
        counts = len(cells) > 2 and cells[:3] == ("1", "2", "3")
        if is_numbered or counts or _GAME.fullmatch(cells[0]):
            self._rounds = self._take_column(0)
        elif role_of(heading) is Role.DATE and not any(self._games):
            self._games = filled_down(self._take_column(0))
        elif not heading or not has_digits("".join(cells)):
            self._players = self._take_column(0)

    def _take_boxes(self) -> list[str]:
        for place in self._free:
            first = list(filter(None, self._columns[place][:3]))
            if first and all(map(self._labels.is_box, first)):
                return self._take_column(place)
        return [""] * len(self._rows)

    def _fill_merged(self) -> None:
        """With a row a turn, a blank player or round repeats the one above it."""
        if self._has_players and any(self._rounds):
            pairs = zip(self._players, self._rounds, strict=True)
            if all(map(any, pairs)):
                self._players = filled_down(self._players)
                self._rounds = filled_down(self._rounds)
        self._players = list(spelled_alike(self._players))
        are_single = len({*zip(self._games, self._players, strict=True)}) == len(self._rows)
        if self._has_players and not any(self._rounds) and are_single:
            self._rounds = ["total"] * len(self._rows)  # A player's only row has the whole game.

    def _points_columns(self) -> list[int]:
        places = [n for n in self._free if self._heads_points(self._header.cell(n))]
        places = [n for n in places if _are_turns(self._columns[n])]
        for name, times in Counter(map(self._header.cell, places)).items():
            if times > 1:
                raise PositionError(
                    f"Two columns are headed {quote(name)}. Give each its own name."
                )
        if self._has_players:
            return places
        places = [place for place in places if not self._is_extreme(place, places)]
        self._check_players(places)
        return places

    def _heads_points(self, heading: str) -> bool:
        role = role_of(heading)
        if self._has_players:
            is_round = round_number(heading) or _GAME.fullmatch(heading) or role is Role.POINTS
            return bool(is_round or self._labels.sum(heading)) and not is_statistic(heading)
        if is_headed_player(heading) and is_statistic(heading):
            return is_also_a_name(heading)
        return bool(heading) and not role and not self._sums_up(heading)

    def _sums_up(self, heading: str) -> bool:
        line = self._labels.sum(heading)
        return is_summary(heading) or (line is not None and line.kind != "bonus")

    def _is_extreme(self, place: int, places: list[int]) -> bool:
        heading = self._header.cell(place)
        if not may_sum_up(heading):
            return False
        others = [self._columns[each] for each in places if each != place]
        is_name = heading.casefold() in ("max", "min") and len(self._rows) < 4
        return not is_name and is_extreme(heading, self._columns[place], others)

    def _check_players(self, places: list[int]) -> None:
        rows = [n for n, label in enumerate(self._rounds) if not self._sums_up(label)]
        others = {
            place: Column(self._header.cell(place), [self._columns[place][row] for row in rows])
            for place in self._free
        }
        players = {place: others.pop(place) for place in places}
        place = doubtful_column(self._labels, players, others)
        if place is not None:
            where = self._ledger.page.name_of(Place(self._rows[0], place))
            heading = self._header.cell(place)
            raise PositionError(
                f"{where} begins a column {quote(heading)}, which could be a player or something "
                "else. Head it Player and a name. If it does not count, head it Note or delete it."
            )

    def entries(self) -> Iterator[HostEntry]:
        """Each cell of points. All else in the table is set aside."""
        ledger = self._ledger
        labels = map(self._header.cell, self._points) if self._has_players else self._rounds
        is_by_game = any(map(_GAME.fullmatch, labels))
        used = sorted([*self._labelling, *self._points])
        ledger.read(Block([self._header_row], used))
        read = []
        for number, row in enumerate(self._rows):
            title = self._players[number] if self._has_players else self._rounds[number]
            title = self._games[number] if is_summary(self._games[number]) else title
            is_summed = self._is_summary_row(number, title, is_by_game)
            if is_summed or (self._has_players and not title):
                ledger.set_aside(title, Block([row], used), is_summary=is_summed)
                continue
            read.append(row)
            for place in self._points:
                if is_by_game and self._has_players and self._sums_up(self._header.cell(place)):
                    continue
                yield self._entry(number, place)
        ledger.read(Block(read, used))
        for place, heading in enumerate(map(self._header.cell, range(len(self._columns)))):
            is_over_games = is_by_game and self._has_players and self._sums_up(heading)
            if place not in used or is_over_games:
                is_summed = self._sums_up(heading) or self._is_extreme(place, self._points)
                is_summed = is_summed and any(map(has_digits, self._columns[place]))
                ledger.set_aside(heading, Block(self._rows, [place]), is_summary=is_summed)

    def _is_summary_row(self, number: int, title: str, is_by_game: bool) -> bool:
        """A game's Total is an entry, to be checked. One over several games or players is not."""
        if is_summary(self._games[number]) or role_of(title) is Role.ASIDE:
            return True
        if self._has_players or is_by_game:
            return self._sums_up(title)
        return is_summary(title) and not self._labels.sum(title)

    def _entry(self, number: int, place: int) -> HostEntry:
        heading = self._header.cell(place)
        cell = self._columns[place][number]
        label = self._rounds[number]
        if self._has_players and role_of(heading) is not Role.POINTS:
            is_total_so_far = self._labels.is_total(heading) and round_number(label)
            label = SO_FAR if is_total_so_far else heading
        game = self._games[number]
        if _GAME.fullmatch(label) or (game and not self._has_players and not any(self._rounds)):
            is_dated = role_of(self._header.cells[0]) is Role.DATE and not label
            game = f"{number}" if is_dated else label or game
            label = "total"
        player = self._players[number] if self._has_players else heading
        written = f"{self._boxes[number]} {cell}".strip() if is_score(cell) else cell
        line = self._ledger.page.rows[self._rows[number]].line
        entry = SheetEntry(line, label, written)
        return HostEntry((self._header.line, game), as_name(player), entry)


def _are_turns(cells: Sequence[str]) -> bool:
    filled = list(filter(None, cells))
    turns = [cell for cell in filled if _is_value(cell) or is_dash(cell) or cell.lower() == "out"]
    return 2 * len(turns) >= len(filled)
