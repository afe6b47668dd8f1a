"""Whose cards they are, where only the titles above them say so, or the names of their tabs."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from functools import cache, partial
from typing import NamedTuple

from yahtzee_solver.errors import quote
from yahtzee_solver.io.boxes import LONGEST_NAME
from yahtzee_solver.io.sheets.cells import as_name
from yahtzee_solver.io.sheets.headings import GAME_ROLES, Role, is_remark, role_of, whose
from yahtzee_solver.io.sheets.labels import Labels
from yahtzee_solver.io.sheets.ledger import Ledger
from yahtzee_solver.io.sheets.reading import Reading
from yahtzee_solver.io.sheets.written import CardTable, SheetCard

_OWNED = re.compile(r"['\u2019]s (?:score ?)?(?:cards?|games?|scores?|sheet)$", re.I)
_NEW_TAB = re.compile(r"(?:sheet|tabelle|blad|feuille|hoja|ark|taul) ?\d+|.*\d{4}.*", re.I)


class _Text(NamedTuple):
    line: int
    column: int
    text: str
    is_alone: bool
    """Whether it has its line to itself."""


class _Titles:
    """The titles of one kind on a page, by line and then by column."""

    def __init__(self) -> None:
        self._by_line: dict[int, list[tuple[int, str]]] = defaultdict(list)
        self._lines: list[int] = []

    def add(self, place: _Text, name: str) -> None:
        """They are added from the top."""
        if place.line not in self._by_line:
            self._lines.append(place.line)
        self._by_line[place.line].append((place.column, name))

    def above(self, card: SheetCard) -> str:
        """Of the nearest line with titles, the last that does not begin right of the card."""
        count = bisect_left(self._lines, card.line)
        if not count:
            return ""
        first, *others = self._by_line[self._lines[count - 1]]
        reached = [title for title in others if title[0] <= (card.column or 0)]
        return [first, *reached][-1][1]


def name_cards(reading: Reading, pages: list[tuple[Ledger, CardTable]]) -> None:
    """Give each card without a player or a game the one that is named last above it.

    `Player: Ann` always counts. A bare `Ann` counts only if other cards have other such titles,
    since one title alone is more likely that of the whole sheet.
    """
    nameless: CardTable = []
    guesses: dict[str, list[str]] = {"titles": [], "headings": [], "tabs": []}
    for ledger, cards in pages:
        if all(card.player and card.game for card in cards):
            continue
        titles = _find_titles(reading.labels, ledger)
        tab = ledger.page.tab
        for card in cards:
            card.game = card.game or titles["games"].above(card) or whose(tab)[1]
            card.player = card.player or titles["players"].above(card)
            if not card.player:
                nameless.append(card)
                guesses["titles"].append(titles["titles"].above(card))
                guesses["headings"].append(titles["headings"].above(card))
                guesses["tabs"].append("" if _NEW_TAB.fullmatch(tab) else whose(tab)[0])
    for kind, names in guesses.items():
        distinct = list(dict.fromkeys(filter(None, names)))
        if len(distinct) > 1:
            listed = ", ".join(map(quote, distinct[:3]))
            more = " and so on" if len(distinct) > 3 else ""
            reading.notes.assume(f"The {kind} {listed}{more} are taken to name the players.")
            for card, name in zip(nameless, names, strict=True):
                card.player = name
            return
    _number_neighbours(nameless)


def _number_neighbours(nameless: CardTable) -> None:
    """Cards that follow each other in one row, with nothing to name them, are one game's."""
    by_line = defaultdict(list)
    for card in nameless:
        if card.lines[0] == card.lines[-1] and card.column is not None and len(card.lines) > 1:
            by_line[card.tab, card.line].append(card)
    for cards in by_line.values():
        for number, card in enumerate(cards if len(cards) > 1 else (), start=1):
            card.player = f"Player {number}"


def _find_titles(labels: Labels, ledger: Ledger) -> dict[str, _Titles]:
    """Stated `players` and `games`, bare `titles` alone on their lines, and other `headings`."""
    found = {kind: _Titles() for kind in ("players", "games", "titles", "headings")}
    read_title = cache(partial(_read_title, labels))
    comments = [_Text(line, 0, text, True) for line, text in ledger.page.comments.items()]
    for place in sorted([*_loose_texts(labels, ledger), *comments]):
        for role, name in read_title(place.text):
            bare = "titles" if place.is_alone else "headings"
            found[{Role.PLAYER: "players", Role.GAME: "games", None: bare}[role]].add(place, name)
    return found


def _loose_texts(labels: Labels, ledger: Ledger) -> Iterator[_Text]:
    """The cells that no layout took. `Name` and the cell beside it are one title."""
    rows = ledger.page.rows
    for place, text in ledger.loose_cells():
        row = rows[place.row]
        if len(row.cells) == 1:
            yield _Text(row.line, place.column, text, True)
            continue
        if role_of(text) is Role.PLAYER:
            after = row.cells[place.column + 1 : place.column + 3]
            before = row.cells[:1] if len(row.cells) == 2 else []
            name = next(filter(None, after or before), "")
            is_name = name and not role_of(name) and not labels.is_label(name)
            text = f"Player: {name}" if is_name else ""
        is_alone = len(row.cells) < 50 and not any(row.cells[:-1])
        yield _Text(row.line, place.column, text, is_alone)


def _read_title(labels: Labels, text: str) -> list[tuple[Role | None, str]]:
    """What a title is known to name, if anything, and the name."""
    key, colon, value = (part.strip() for part in text[:LONGEST_NAME].partition(":"))
    role = role_of(key)
    if value and role is Role.PLAYER:
        return [(role, as_name(value))]
    if value and role in GAME_ROLES:
        return [] if labels.is_box(value) else [(Role.GAME, value)]
    text = _OWNED.sub("", text.strip("=-*#: "))
    is_entry = (colon and value) or "=" in text or labels.is_name(re.sub(r"\W+\d+$", "", text))
    if is_entry or not any(map(str.isalnum, text)):
        return []
    player, game = whose(text)
    found: list[tuple[Role | None, str]] = [(Role.GAME, game)] if game else []
    if player and (not is_remark(player) or player[-1].isdigit()):
        found.append((None, player))
    return found
