"""The layout with the boxes named along a row, and a card in each row under it.

A row may hold several cards. Then the boxes come again, or each heading has a player in it.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import pairwise
from typing import NamedTuple

from yahtzee_solver.io.boxes import LONGEST_NAME, plain
from yahtzee_solver.io.sheets.cells import SheetRow, columns_of
from yahtzee_solver.io.sheets.headings import (
    Owners,
    Role,
    filled_down,
    has_letters,
    is_remark,
    is_wrapper,
    role_of,
    whose,
)
from yahtzee_solver.io.sheets.labels import Labels, is_score
from yahtzee_solver.io.sheets.notes import SheetNotes
from yahtzee_solver.io.sheets.summaries import is_summary_label
from yahtzee_solver.io.sheets.written import CardTable, SheetCard, SheetEntry

_WORD = re.compile(r"[^\W_]+?(?:(?<=[a-z\d])(?=[A-Z][a-z])|(?![^\W_]))")
_WIDEST = 1000
"""The most columns in a table whose headings have players in them."""


class _Group(NamedTuple):
    """The columns of one card in each row."""

    names: dict[int, str]
    """By column, its boxes and sums."""
    owner: str
    """What its headings have in common, such as `p1`."""
    own: dict[int, str]
    """By column, the headings of its own that say whose it is."""


def tables_across(
    labels: Labels, notes: SheetNotes, rows: list[SheetRow], headers: list[SheetRow]
) -> Iterator[CardTable]:
    """A table for each run of rows under the same headings."""
    lines = {header.line for header in headers}
    rows = [row for row in rows if row.line in lines or not row.is_ruled_line]
    starts = [place for place, row in enumerate(rows) if row.line in lines]
    starts[1:] = [b for a, b in pairwise(starts) if rows[a].cells != rows[b].cells]
    for start, end in pairwise([*starts, len(rows)]):
        titles = rows[:start] if start == starts[0] else []
        body = [row for row in rows[start + 1 : end] if row.line not in lines]
        yield _Table(labels, notes, titles, rows[start], body).cards()


def has_owned_boxes(labels: Labels, row: SheetRow) -> bool:
    """Whether a row names most boxes with more in each heading, as in `p1_ones` or `ones_score`."""
    most = len(labels.rules.boxes) // 2
    if not most < len(row.cells) <= _WIDEST:
        return False
    return any(
        sum(map(labels.is_box, set(names.values()))) > most
        for names in _by_owner(labels, row.cells).values()
    )


def _by_owner(labels: Labels, headings: list[str]) -> dict[str, dict[int, str]]:
    found: dict[str, dict[int, str]] = defaultdict(dict)
    named = set(labels.named(headings))
    for column, heading in enumerate(headings):
        owner, name = ("", heading) if column in named else _split_heading(labels, heading)
        if name:
            found[owner][column] = name
    return found


@lru_cache(maxsize=1024)
def _split_heading(labels: Labels, heading: str) -> tuple[str, str]:
    """The longest name at either end of a heading, after what is left of the heading."""
    if len(heading) > LONGEST_NAME or re.search(r"=|[a-z:] \d+$", heading):
        return "", ""
    words = _WORD.findall(heading)
    for cut in range(1, min(len(words), 4)):
        ends = [(words[:cut], words[cut:]), (words[-cut:], words[:-cut])]
        found = [(" ".join(rest), " ".join(name)) for rest, name in ends]
        for rest, name in sorted(found, key=lambda each: not labels.is_box(each[1])):
            if labels.is_label(name):
                return "" if is_wrapper(rest) else rest, name
    return "", ""


def _groups(labels: Labels, headings: list[str]) -> list[_Group]:
    by_owner = _by_owner(labels, headings)
    cards = {o: names for o, names in by_owner.items() if labels.names_many([*names.values()])}
    if "" in cards or not cards:
        cards = {"": by_owner[""]} | {o: names for o, names in cards.items() if o.isdigit()}
    groups = []
    for owner, names in cards.items():
        if owner:
            groups.append(_Group(names, owner, _own_headings(owner, headings)))
        else:
            groups += _repeats(labels, names, headings)
    return groups


def _own_headings(owner: str, headings: list[str]) -> dict[int, str]:
    """Those that name the player of a group: for `p1`, any of `p1`, `p1_name` and `Player 1`."""
    number = re.sub(r"\D", "", owner)
    found = {}
    for column, key in enumerate(map(plain, headings)):
        rests = [key.replace(each, "") or "player" for each in (plain(owner), number) if each]
        for rest in (rest for rest in rests if rest != key and role_of(rest) is Role.PLAYER):
            found[column] = rest
    return found


def _repeats(labels: Labels, names: dict[int, str], headings: list[str]) -> Iterator[_Group]:
    """A box that comes again begins another card, together with a player's column before it."""
    unnumbered = (text.rstrip("0123456789") for text in headings)
    players = {n: text for n, text in enumerate(unnumbered) if role_of(text) is Role.PLAYER}
    boxes = [n for n in names if labels.boxes(names[n])]
    leads = min(players, default=len(headings)) < min(boxes, default=0)
    starts, seen = [0], set[str]()
    for before, column in pairwise([0, *boxes]):
        if names[column] in seen and labels.names_many([*seen]):
            starts.append(
                next((n for n in range(before, column) if leads and n in players), column)
            )
            seen.clear()
        seen.add(names[column])
    for start, end in pairwise([*starts, len(headings)]):
        own = {n: headings[n] for n in range(start, end) if role_of(headings[n]) and starts[1:]}
        own |= {n: players[n] for n in range(start, end) if n in players and starts[1:]}
        yield _Group({n: names[n] for n in range(start, end) if n in names}, "", own)


class _Table:
    """The rows under one row of headings."""

    def __init__(
        self,
        labels: Labels,
        notes: SheetNotes,
        titles: list[SheetRow],
        header: SheetRow,
        rows: list[SheetRow],
    ) -> None:
        self._notes, self._header = notes, header
        self._above = titles[-1] if titles else SheetRow(0, [])
        self._groups = _groups(labels, header.cells)
        self._named = named = sorted(n for group in self._groups for n in group.names)
        scored = [row for row in rows if any(map(is_score, map(row.cell, named)))]
        scored = scored or [next((row for row in rows if row.cells[1:]), SheetRow(header.line, []))]
        self._rows, lines = scored, {row.line for row in scored}
        self._remarks = [row for row in titles + rows if row.line not in lines]
        for row in (row for row in rows if row.line not in lines and row.cells[1:]):
            notes.unused_line(row.line, next(filter(None, row.cells)))
        self._columns, self._blank = columns_of(scored), ("",) * len(scored)
        self._used = set(named)

    def _column(self, place: int) -> tuple[str, ...]:
        return self._columns[place] if place < len(self._columns) else self._blank

    def _heading(self, place: int) -> str:
        """A heading may stand one row higher, where it is merged with the cell under it."""
        above = self._above.cell(place)
        return self._header.cell(place) or (above if role_of(above) else "")

    def cards(self) -> CardTable:
        by_group = [self._cards(group) for group in self._groups]
        for place, cells in enumerate(self._columns):
            if place not in self._used and any(cells):
                self._notes.unused_column(place, self._heading(place))
        first = by_group[0][0]
        first.strays, first.remarks = list(self._strays()), self._remarks
        return [card for row in zip(*by_group, strict=True) for card in row]

    def _strays(self) -> Iterator[SheetEntry]:
        """Those of the first row, which is the only one of a card in play."""
        row = self._rows[0]
        for place, cell in enumerate(row.cells):
            name = self._heading(place)
            is_stray = is_score(cell) if name else place > self._named[0]
            if cell and is_stray and place not in self._used and not is_remark(name):
                yield SheetEntry(row.line, name, cell)

    def _owners(self, group: _Group) -> Owners:
        others = {*self._named, *(n for each in self._groups for n in each.own)}
        shared = {n: self._heading(n) for n in range(len(self._columns)) if n not in others}
        if len(self._groups) > 1:
            first = self._groups[0].own
            shared |= {n: text for n, text in first.items() if role_of(text) is not Role.PLAYER}
        if any(role_of(text) is Role.PLAYER for text in group.own.values()):
            shared = {n: text for n, text in shared.items() if role_of(text) is not Role.PLAYER}
        owners = Owners(group.own | shared, self._column)
        if not owners.player:
            unheaded = (n for n in range(self._named[0]) if not self._heading(n))
            owners.player = [n for n in unheaded if has_letters(self._column(n))][:1]
        self._used |= owners.used
        return owners

    def _cards(self, group: _Group) -> CardTable:
        owners, count, first = self._owners(group), len(self._rows), min(group.names)
        players, games = owners.players(count), owners.games(count)
        headings = self._row_headings(players)
        if any(players) and not all(map(any, zip(players, headings, strict=True))):
            self._notes.assume("A row without a player is taken to be the player's above it.")
        player, game = self._title(group)
        names = tuple(group.names.values())
        written = zip(*map(self._column, group.names), strict=True)
        column = first if len(self._groups) > 1 else None
        same_line = cache(lambda line: (line,) * len(names))
        return [
            SheetCard(
                *(row.line, names, cells, same_line(row.line)),
                *(who or player, " ".join(filter(None, (which, game)))),
                column=column,
                heading=heading,
            )
            for row, cells, who, which, heading in zip(
                self._rows, written, filled_down(players), filled_down(games), headings, strict=True
            )
        ]

    def _row_headings(self, players: list[str]) -> list[str]:
        """Each row's label, if it may be a summary's: a player's name, or what has its place."""
        headings = [name if is_summary_label(name) else "" for name in players]
        for cells in self._columns[: self._named[0]]:
            if found := set(filter(is_summary_label, set(cells))):
                rows = zip(headings, cells, players, strict=True)
                headings = [old or cell * (cell in found and not who) for old, cell, who in rows]
        return headings

    def _title(self, group: _Group) -> tuple[str, str]:
        """The player and the game that a group's headings name, or the row above them."""
        if len(self._groups) == 1 or Role.PLAYER in map(role_of, group.own.values()):
            return "", ""
        above = (self._above.cell(n) for n in range(min(group.names), max(group.names) + 1))
        title = group.owner or next(filter(None, above), "")
        if title and not title.isdigit():
            return whose(title)
        return f"Player {self._groups.index(group) + 1}", ""
