"""Whose card each row of a grid is, by the columns that stand with its boxes.

A column may be headed Player or Game. Or it is a *caption*: it has no such heading, and stands
before the boxes with titles such as `Ann` or `Game 2`, as the top row of a score pad does.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from yahtzee_solver.io.boxes import plain
from yahtzee_solver.io.cards.entries import as_number
from yahtzee_solver.io.sheets.cells import filled_down, is_score
from yahtzee_solver.io.sheets.flags import are_flags, is_raised, state_named
from yahtzee_solver.io.sheets.headings import (
    Role,
    cannot_matter,
    is_game_title,
    is_wrapper,
    role_of,
    whose,
)
from yahtzee_solver.io.sheets.labels import Labels
from yahtzee_solver.io.sheets.layouts.owners import Owners
from yahtzee_solver.io.sheets.layouts.runs import Run
from yahtzee_solver.io.sheets.layouts.view import View


@dataclass
class Captions:
    """What some columns say of each row under a header. Merged cells are not yet filled in."""

    players: list[str]
    games: list[str]
    titles: list[Sequence[str]] = field(default_factory=list)
    """The cells of each column that says what a row is: `Ann`, but also `Dice` or `Average`."""
    columns: list[int] = field(default_factory=list)
    """Those that were read for this."""


def read_captions(labels: Labels, view: View, run: Run, header: int, body: range) -> Captions:
    headings = {column: heading_of(view, run, header, column) for column in run.others}
    cells = {column: _own_cells(view, body, column) for column in run.others}
    headings = {column: text for column, text in headings.items() if any(cells[column])}
    captions = _caption_columns(labels, view, run, headings, cells)
    stated = {column: text for column, text in headings.items() if column not in captions}
    if run.owner:
        stated = _of_owner(run.owner, stated)
    owners = Owners(stated, cells.__getitem__)
    found = Captions(owners.players(len(body)), owners.games(len(body)), columns=[*owners.used])
    if owners.player:
        found.titles.append(found.players)
    if plain(labels.rules.name) in map(plain, found.games[:2]):
        found.games = [""] * len(body)  # As in `Game,Yahtzee`.
    players: list[str] = []
    games: list[str] = []
    for column in captions:
        owned = [("", "") if _is_no_name(cell) else whose(cell) for cell in cells[column]]
        players = _over(players, [player for player, _ in owned])
        games = _over(games, [game for _, game in owned])
        found.columns.append(column)
        found.titles.append(cells[column])
    if players and not owners.player:
        found.players = players
    if any(games) and (view.is_turned or not any(found.games)):
        found.games = games
    return found


def heading_of(view: View, run: Run, header: int, column: int) -> str:
    """A heading may stand one row higher, where it is merged with the cell under it."""
    heading = view.rows[header][column]
    if not heading and header and role_of(view.rows[header - 1][column]):
        return view.rows[header - 1][column]
    unnumbered = heading.rstrip("0123456789")
    return unnumbered if not run.owner and role_of(unnumbered) is Role.PLAYER else heading


def _own_cells(view: View, body: range, column: int) -> Sequence[str]:
    """The top of a pad may go on with another fact, as in `Name:,Ann,Date:,Friday`."""
    cells = view.cells(body, column)
    if not view.is_turned:
        return ["" if view.is_text(row) else cell for row, cell in zip(body, cells, strict=True)]
    for end, cell in enumerate(cells[:20]):
        if end and any(cells[:end]) and role_of(cell) in (Role.DATE, Role.GAME):
            return [*cells[:end], *[""] * (len(cells) - end)]
    return cells


def _caption_columns(
    labels: Labels, view: View, run: Run, headings: dict[int, str], cells: dict[int, Sequence[str]]
) -> list[int]:
    """Those with no heading, or with one that only heads the boxes, such as `Category`.

    On a pad, the one row of words above the boxes is a caption whatever its corner says.
    """
    sure = []
    unknown = []
    first = min(run.names)
    for column, heading in headings.items():
        role = role_of(heading)
        texts = set(filter(None, cells[column]))
        if column > first or Role.PLAYER in map(role_of, texts):
            continue
        if role is Role.PLAYER:
            if all(map(is_game_title, texts)):
                sure.append(column)
        elif not heading or (view.is_turned and _heads_boxes(labels, heading)):
            sure += [column] if _could_be_titles(cells[column]) else []
        elif view.is_turned and not role and not cannot_matter(heading) and not are_flags(texts):
            is_entry = any(map(is_score, texts)) or "=" in heading or heading[-1].isdigit()
            unknown += [] if is_entry else [column]
    return sure or (unknown if len(unknown) == 1 else [])


def _could_be_titles(cells: Sequence[str]) -> bool:
    """Numbers with no heading are titles only if they count games. Else they may be points."""
    filled = list(filter(None, cells))
    numbers = [number for number in map(as_number, filled) if number is not None]
    if len(numbers) < len(filled):
        return not are_flags(filled) or not any(map(is_raised, filled))
    steps = {after - before for before, after in pairwise(numbers)}
    return (numbers[0] in (0, 1) and max(steps, default=0) <= 1) or steps in ({1}, {-1})


def _heads_boxes(labels: Labels, heading: str) -> bool:
    if role_of(heading) not in (None, Role.POINTS):
        return False
    return is_wrapper(heading) or labels.is_label(heading)


def _is_no_name(cell: str) -> bool:
    return bool(state_named(cell)) or role_of(cell) is not None


def _over(earlier: list[str], later: list[str]) -> list[str]:
    """The names of two captions in one. The upper one may be merged over several of the lower."""
    if not any(earlier) or not any(later):
        return earlier if any(earlier) else later
    return [new or old for old, new in zip(filled_down(earlier), later, strict=True)]


def _of_owner(owner: str, headings: dict[int, str]) -> dict[int, str]:
    """For `p1`, the player is under `p1`, `p1_name` or `Player 1`, and under no other heading."""
    number = re.sub(r"\D", "", owner)
    found = {n: text for n, text in headings.items() if role_of(text) is not Role.PLAYER}
    for column, heading in headings.items():
        key = plain(heading)
        for part in filter(None, (plain(owner), number)):
            rest = key.replace(part, "") or "player"
            if rest != key and role_of(rest) is Role.PLAYER:
                found[column] = rest
    return found
