"""Whose cards they are, where only the titles above them say so, or the names of their tabs."""

import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache, partial
from typing import NamedTuple

from yahtzee_solver.errors import PositionError, quote
from yahtzee_solver.io.boxes import LONGEST_NAME
from yahtzee_solver.io.sheets.cells import SheetRow, as_name, is_score
from yahtzee_solver.io.sheets.flags import yes_or_no
from yahtzee_solver.io.sheets.headings import GAME_ROLES, Role, is_remark, role_of, whose
from yahtzee_solver.io.sheets.labels import Labels
from yahtzee_solver.io.sheets.ledger import Ledger
from yahtzee_solver.io.sheets.reading import Reading
from yahtzee_solver.io.sheets.vocabulary import NEW_TAB, TICKS
from yahtzee_solver.io.sheets.written import CardTable, SheetCard

_MOST_COMMON = 3
"""How many titles that all cards share may stand between a card and its player's name."""
_OWNED = re.compile(r"['\u2019]s (?:score ?)?(?:cards?|games?|scores?|sheet)$", re.I)
_NEW_TAB = re.compile(rf"(?:{NEW_TAB}) ?\d+|.*\d{{4}}.*", re.I)


class _Title(NamedTuple):
    line: int
    column: int
    name: str


class _Titles:
    """Some titles of a page, by line and then by column."""

    def __init__(self, titles: Iterable[_Title]) -> None:
        self._by_line: dict[int, list[_Title]] = defaultdict(list)
        for title in sorted(titles):
            self._by_line[title.line].append(title)
        self._lines = list(self._by_line)

    def above(self, card: SheetCard) -> _Title:
        """Of the nearest line with titles, the last that does not begin right of the card."""
        count = bisect_left(self._lines, card.line)
        if not count:
            return _Title(0, 0, "")
        row = self._by_line[self._lines[count - 1]]
        reached = bisect_right(row, card.column or 0, key=lambda title: title.column)
        return row[max(reached - 1, 0)]


class _Nameless(NamedTuple):
    """A page's cards that have no player, and its bare titles, which may or may not be names."""

    cards: CardTable
    titles: list[_Title]


def name_cards(reading: Reading, pages: list[tuple[Ledger, CardTable]]) -> None:
    """Give each card without a player or a game the one that is named last above it.

    `Player: Ann` always counts. A bare `Ann` counts only if other cards have other such titles,
    since one title alone is more likely that of the whole sheet.
    """
    nameless = []
    for ledger, cards in pages:
        if all(card.player and card.game for card in cards):
            continue
        titles = _find_titles(reading.labels, ledger)
        players = _Titles(titles[Role.PLAYER])
        games = _Titles(titles[Role.GAME])
        for card in cards:
            card.game = card.game or games.above(card).name or whose(card.tab)[1]
            card.player = card.player or players.above(card).name
        nameless.append(_Nameless([card for card in cards if not card.player], titles[None]))
    cards = [card for page in nameless for card in page.cards]
    tabs = ["" if _NEW_TAB.fullmatch(card.tab) else whose(card.tab)[0] for card in cards]
    for kind, names in (("titles", _bare_names(nameless)), ("tabs", tabs)):
        distinct = list(dict.fromkeys(filter(None, names)))
        if len(distinct) > 1:
            listed = ", ".join(map(quote, distinct[:3]))
            more = " and so on" if len(distinct) > 3 else ""
            reading.notes.assume(f"The {kind} {listed}{more} are taken to name the players.")
            for card, name in zip(cards, names, strict=True):
                card.player = name
            return
    _number_neighbours(cards)


def _bare_names(pages: list[_Nameless]) -> list[str]:
    """The nearest title above each card. One that all cards have is looked past."""
    common = set[str]()
    for _ in range(_MOST_COMMON):
        kept = [[title for title in page.titles if title.name not in common] for page in pages]
        pairs = zip(kept, pages, strict=True)
        nearest = [[*map(_Titles(titles).above, page.cards)] for titles, page in pairs]
        names = [title.name for titles in nearest for title in titles]
        if len(set(names) - {""}) > 1:
            for titles, taken in zip(kept, nearest, strict=True):
                _check_each_is_taken(titles, taken)
            return names
        common.update(names)
    return []


def _check_each_is_taken(titles: list[_Title], taken: list[_Title]) -> None:
    """Where a line has more titles than cards under it, nothing says which of them are names."""
    lines = {title.line for title in taken}
    for line, column, name in sorted(set(titles) - set(taken)):
        if line in lines:
            raise PositionError(
                f"Line {line}, column {column + 1}, has {quote(name)}, which could name the player "
                "of a card under it. Keep only the names on that line."
            )


def _number_neighbours(nameless: CardTable) -> None:
    """Cards that follow each other in one row, with nothing to name them, are one game's."""
    by_line = defaultdict(list)
    for card in nameless:
        if card.lines[0] == card.lines[-1] and card.column is not None and len(card.lines) > 1:
            by_line[card.tab, card.line].append(card)
    for cards in by_line.values():
        for number, card in enumerate(cards if len(cards) > 1 else (), start=1):
            card.player = f"Player {number}"


def _find_titles(labels: Labels, ledger: Ledger) -> dict[Role | None, list[_Title]]:
    """Those that name a player, those that name a game, and bare ones."""
    found = defaultdict(list)
    read_title = cache(partial(_read_title, labels))
    comments = [(line, 0, text) for line, text in ledger.page.comments.items()]
    for line, column, text in (*_loose_texts(labels, ledger), *comments):
        for role, name in read_title(text):
            found[role].append(_Title(line, column, name))
    return found


def _loose_texts(labels: Labels, ledger: Ledger) -> Iterator[tuple[int, int, str]]:
    """The line, the column and the text of each cell that no layout took.

    `Name` and the cell beside it are one title. What follows `Date` or the like is none.
    """
    rows = ledger.page.rows
    for place, text in ledger.loose_cells():
        line, cells = rows[place.row]
        if len(cells) > 2 and sum(map(cells[:50].count, TICKS)) > 1:
            continue  # The label of a row of ticks is no title.
        if len(cells) > 1 and role_of(text) is Role.PLAYER:
            if name := _name_beside(labels, rows[place.row], place.column):
                yield line, place.column, f"Player: {name}"
        elif not (place.column and (is_score(text) or role_of(cells[place.column - 1]))):
            yield line, place.column, text


def _name_beside(labels: Labels, row: SheetRow, column: int) -> str:
    """The name after the word `Name`, or else before it, as on a pad that reads from the right."""
    after = next(filter(None, row.cells[column + 1 : column + 3]), "")
    before = row.cells[0] if column and not row.cells[column].endswith(":") else ""
    names = [cell for cell in (after, before) if cell and not role_of(cell)]
    names = [name for name in names if not labels.is_label(name)]
    if len(names) > 1:
        raise PositionError(
            f"Line {row.line} has {quote(before)} and {quote(after)} beside "
            f"{quote(row.cells[column])}. Keep only the player's name there."
        )
    return names[0] if names else ""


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
    if is_entry or not any(map(str.isalnum, text)) or yes_or_no(text) is not None:
        return []
    player, game = whose(text)
    found: list[tuple[Role | None, str]] = [(Role.GAME, game)] if game else []
    if player and (not is_remark(player) or player[-1].isdigit()):
        found.append((None, player))
    return found
