"""Whose cards they are, where only the titles above them say so, or the names of their tabs."""

import re
from bisect import bisect_left
from collections.abc import Iterator

from yahtzee_solver.errors import quote
from yahtzee_solver.io.boxes import LONGEST_NAME
from yahtzee_solver.io.sheets.cells import Page, as_name
from yahtzee_solver.io.sheets.headings import GAME_ROLES, Role, is_remark, role_of, whose
from yahtzee_solver.io.sheets.labels import Labels
from yahtzee_solver.io.sheets.notes import SheetNotes
from yahtzee_solver.io.sheets.written import CardTable

_OWNED = re.compile(r"['\u2019]s (?:score ?)?(?:cards?|games?|scores?|sheet)$", re.I)
_NEW_TAB = re.compile(r"(?:sheet|tabelle|blad|feuille|hoja|ark|taul) ?\d+|.*\d{4}.*", re.I)


def name_cards(labels: Labels, notes: SheetNotes, pages: list[tuple[Page, CardTable]]) -> None:
    """Give each card without a player or a game the one that is named last above it.

    `Player: Ann` always counts. A bare `Ann` counts only if other cards have other such titles,
    since one title alone is more likely that of the whole sheet.
    """
    guessed = []
    for page, cards in pages:
        if all(card.player and card.game for card in cards):
            continue
        found = list(_titles(labels, page))
        stated, bare, games = (
            [(line, text) for line, each, text in found if each is role]
            for role in (Role.PLAYER, None, Role.GAME)
        )
        for card in cards:
            card.game = card.game or _last_above(games, card.line)
            card.player = card.player or _last_above(stated, card.line)
            if not card.player:
                guessed.append((card, _last_above(bare, card.line), page.tab))
    for kind, names in (
        ("titles", [title for _, title, _ in guessed]),
        ("tabs", ["" if _NEW_TAB.fullmatch(tab) else whose(tab)[0] for *_, tab in guessed]),
    ):
        if len(distinct := list(dict.fromkeys(filter(None, names)))) > 1:
            listed = ", ".join(map(quote, distinct[:3])) + " and so on" * (len(distinct) > 3)
            notes.assume(f"The {kind} {listed} are taken to name the players.")
            for (card, *_), name in zip(guessed, names, strict=True):
                card.player = name
            return


def _last_above(titles: list[tuple[int, str]], line: int) -> str:
    place = bisect_left(titles, (line, ""))
    return titles[place - 1][1] if place else ""


def _titles(labels: Labels, page: Page) -> Iterator[tuple[int, Role | None, str]]:
    """In order, each title's line, what it is known to name, and the name."""
    lines = {}
    for row in page.rows:
        if len(row.cells) == 1 or not any(row.cells[:-1]):
            lines[row.line] = row.cells[-1]
        elif len(row.cells) < 5 and role_of(row.cells[0]) is Role.PLAYER:
            values = list(filter(None, row.cells[1:]))
            if len(values) == 1 and not role_of(values[0]) and not labels.is_label(values[0]):
                lines[row.line] = f"Player: {values[0]}"
    read = {text: _read_title(labels, text) for text in {*lines.values(), *page.comments.values()}}
    tab = [(-1, Role.GAME, whose(page.tab)[1])]
    yield from (each for each in tab if each[2])
    titles = [each for each in (lines | dict(page.comments)).items() if read[each[1]]]
    for line, text in sorted(titles):
        for role, name in read[text]:
            yield line, role, name


def _read_title(labels: Labels, text: str) -> list[tuple[Role | None, str]]:
    key, colon, value = (part.strip() for part in text[:LONGEST_NAME].partition(":"))
    role = role_of(key)
    if value and role is Role.PLAYER:
        return [(role, as_name(value))]
    if value and role in GAME_ROLES:
        return [] if labels.is_box(value) else [(Role.GAME, value)]
    text = _OWNED.sub("", text.strip("=-*#: "))
    player, game = whose(text)
    is_entry = (colon and value) or "=" in text or labels.is_name(re.sub(r"\W+\d+$", "", text))
    if is_entry or not any(map(str.isalnum, text)):
        return []
    is_name = player and (not is_remark(player) or player[-1].isdigit())
    return [*[(None, player)] * bool(is_name), *[(Role.GAME, game)] * bool(game)]
