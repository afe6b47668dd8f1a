"""Whose card each row of a grid is, by the columns that stand with its boxes.

A column may be headed Player or Game. Or it is a *caption*: it has no such heading, and stands
before the boxes with titles such as `Ann` or `Game 2`, as the top row of a score pad does.
"""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from yahtzee_solver.io.boxes import plain
from yahtzee_solver.io.cards.entries import as_number, is_dash
from yahtzee_solver.io.sheets.cells import filled_down, has_words, is_score
from yahtzee_solver.io.sheets.flags import are_flags, is_raised, state_named
from yahtzee_solver.io.sheets.headings import (
    Role,
    cannot_matter,
    is_also_a_name,
    is_game_title,
    is_statistic,
    is_wrapper,
    role_of,
    whose,
)
from yahtzee_solver.io.sheets.labels import Labels
from yahtzee_solver.io.sheets.layouts.owners import Owners
from yahtzee_solver.io.sheets.layouts.runs import Run
from yahtzee_solver.io.sheets.layouts.view import View


class Captions(NamedTuple):
    """What some columns say of each row under a header. Merged cells are not yet filled in."""

    players: list[Sequence[str]]
    games: list[Sequence[str]]
    """The players and the games in each column that has any. Of two, the later is the nearer."""
    titles: list[Sequence[str]]
    """The cells of each column that says what a row is: `Ann`, but also `Dice` or `Average`."""
    columns: list[int]
    """Those that were read for this."""


def read_captions(labels: Labels, view: View, run: Run, header: int, body: range) -> Captions:
    cells = {column: _own_cells(view, body, column) for column in run.others}
    headings = {n: heading_of(view, run, header, n) for n in run.others if any(cells[n])}
    captions = [] if run.owner else _caption_columns(labels, view, run, headings, cells)
    stated = {column: text for column, text in headings.items() if column not in captions}
    owners = Owners(_of_owner(run.owner, stated) if run.owner else stated, cells.__getitem__)
    found = Captions([], [], [], [*owners.used, *captions])
    if owners.player:
        players = owners.players(len(body))
        found.titles.append(players)
        is_one_name = view.is_turned and sum(map(bool, players)) == 1
        found.players.append(filled_down(players) if is_one_name else players)
    games = owners.games(len(body))
    is_rules = plain(labels.rules.name) in map(plain, games[:2])  # As in `Game,Yahtzee`.
    if owners.game and not is_rules:
        found.games.append(games)
    for column in captions:
        is_nearest = column == captions[-1] and not found.players
        owned = [_owner_in(cell, is_nearest) for cell in cells[column]]
        players, games = map(list, zip(*owned, strict=True))
        if any(players) and not owners.player:
            found.players.append(players)
        if any(games) and (view.is_turned or not owners.game):
            found.games.append(games)
        found.titles.append(cells[column])
    return found


def merged_names(columns: list[Sequence[str]], rows: list[int], ignored: set[int]) -> list[str]:
    """The name for each of some rows. A blank repeats the one before it, as merged cells are saved.

    What stands in an ignored row is not repeated.
    """
    names = [""] * len(rows)
    for cells in columns:
        if ignored:
            cells = ["" if row in ignored else cell for row, cell in enumerate(cells)]
        filled = filled_down([*cells, ""])
        names = [filled[row] or name for row, name in zip(rows, names, strict=True)]
    return names


def heading_of(view: View, run: Run, header: int, column: int) -> str:
    """A heading may stand one row higher, where it is merged with the cell under it."""
    heading = view.rows[header][column]
    if not (heading or view.is_turned) and header and role_of(view.rows[header - 1][column]):
        return view.rows[header - 1][column]
    unnumbered = heading.rstrip("0123456789")
    return unnumbered if not run.owner and role_of(unnumbered) is Role.PLAYER else heading


def _own_cells(view: View, body: range, column: int) -> Sequence[str]:
    """The top of a pad may go on with another fact, as in `Name:,Ann,Date:,Friday`."""
    cells = view.cells(body, column)
    if not view.is_turned:
        pairs = zip(body, cells, strict=True)
        return ["" if row in view.text_rows else cell for row, cell in pairs]
    for end, cell in enumerate(cells[:20]):
        is_key = role_of(cell) in (Role.DATE, Role.GAME)
        if is_key and len(set(cells[:end]) - {""}) == 1 and (cell[-1] == ":" or not cells[end - 1]):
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
            if _could_be_titles(cells[column]):
                sure.append(column)
        elif view.is_turned and not role and not cannot_matter(heading) and not are_flags(texts):
            is_entry = any(map(is_score, texts)) or "=" in heading or heading[-1].isdigit()
            if has_words(heading) and not is_entry:
                unknown.append(column)
    return sure or (unknown if len(unknown) == 1 else [])


def _could_be_titles(cells: Sequence[str]) -> bool:
    """Numbers with no heading are titles only if they count games. Else they may be points."""
    filled = list(filter(None, cells))
    if not all(map(is_score, filled)) or any(map(is_dash, filled)):
        return not are_flags(filled)
    numbers = [as_number(cell) or 0 for cell in filled]
    steps = {after - before for before, after in pairwise(numbers)}
    return (numbers[0] in (0, 1) and max(steps, default=0) <= 1) or steps in ({1}, {-1})


def _heads_boxes(labels: Labels, heading: str) -> bool:
    if role_of(heading) not in (None, Role.POINTS) or is_raised(heading):
        return False
    return is_wrapper(heading) or labels.is_label(heading)


def _owner_in(caption: str, is_only_name: bool) -> tuple[str, str]:
    """Its player and its game. A card under Day or Delta is that person's, if it has no other."""
    if is_game_title(caption):
        return whose(caption)
    role = role_of(caption)
    if is_only_name and (role in (Role.ASIDE, Role.DATE) or is_also_a_name(caption)):
        return caption, ""
    is_no_name = role or state_named(caption) or is_statistic(caption)
    return ("", "") if is_no_name else whose(caption)


def _of_owner(owner: str, headings: dict[int, str]) -> dict[int, str]:
    """For `p1`, the player is under `p1`, `p1_name` or `Player 1`, and under no other heading."""
    number = re.sub(r"\D", "", owner)
    found = {n: text for n, text in headings.items() if role_of(text) is not Role.PLAYER}
    for column, heading in headings.items():
        key = plain(heading)
        for part in filter(None, (plain(owner), number)):
            rest = key.replace(part, "") or "player"
            if part in key and role_of(rest) is Role.PLAYER:
                found[column] = rest
    return found
