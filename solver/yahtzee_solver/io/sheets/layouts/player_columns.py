"""Which columns of a host's sheet are players, since a running total or a gap has numbers too.

Where the heading and the numbers disagree, the sheet is refused.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

from yahtzee_solver.io.cards.entries import as_number
from yahtzee_solver.io.sheets.headings import Role, is_adjustment, is_also_a_name, role_of
from yahtzee_solver.io.sheets.labels import Labels

_MOST_COMPARED = 64
"""No game has more players, so a wider table is refused in any case."""


class Column(NamedTuple):
    heading: str
    cells: Sequence[str]
    """Those of the rounds or the games, without their sums."""


def doubtful_column(
    labels: Labels, players: dict[int, Column], others: dict[int, Column]
) -> int | None:
    """The place of the first column that may be wrong among the players, or among the others."""
    if len(players) > _MOST_COMPARED:
        return None
    for place, column in others.items():
        if is_also_a_name(column.heading) and _could_be_player(column, list(players.values())):
            return place
    places = list(players)
    are_paired = _are_pairs(list(players.values()))
    for place in places[1:]:
        column = players[place]
        rest = [players[each] for each in places if each != place]
        if is_headed_player(column.heading):
            continue
        if are_paired or _is_headed_as_no_player(labels, column.heading, rest):
            return place
        if _is_unlike_player(labels, column, rest, is_last=place == places[-1]):
            return place
    return None


def is_headed_player(heading: str) -> bool:
    """Whether a heading is like `Player Cy`, which settles any doubt."""
    return role_of(heading.partition(" ")[0]) is Role.PLAYER


def _is_headed_as_no_player(labels: Labels, heading: str, players: list[Column]) -> bool:
    """Whether a heading is like `Bonus`, `Handicap`, `Ann - Bob` or `A+B`."""
    if labels.sum(heading) or is_adjustment(heading):
        return True
    parts = re.split(r" *(?:[-+/\u2212\u2013]| vs\.? | minus ) *", heading)
    names = [player.heading for player in players]
    are_names = all(part and any(name.startswith(part) for name in names) for part in parts)
    return len(parts) > 1 and are_names


def _could_be_player(column: Column, players: list[Column]) -> bool:
    """Whether a column such as `Delta` has points that nothing explains."""
    own, *others = _numbers([column, *players])
    if not own or min(own) < 0 or (len(own) > 1 and len(set(own)) == 1):
        return False
    running = (list(accumulate(each)) for each in others)
    return own not in running and own not in _comparisons(others)


def _is_unlike_player(labels: Labels, column: Column, rest: list[Column], *, is_last: bool) -> bool:
    """Whether some numbers never change, or follow from the rest too well for it to be chance."""
    own, *others = _numbers([column, *rest])
    if len(set(own)) == 1 < len(own):
        return len(own) > 3 and own[0] != 0
    is_one_turn = len(own) == 1 and labels.could_be_points(f"{min(others)[0]:g}")
    if not own or is_one_turn or own in others:
        return False
    if own in (list(accumulate(each)) for each in others):
        return True
    return is_last and list(map(abs, own)) in _comparisons(others)


def _are_pairs(columns: list[Column]) -> bool:
    """Whether every second column is the running total of the one before it."""
    numbers = _numbers(columns)
    turns = numbers[::2]
    is_varied = len(set(map(tuple, turns))) > 1
    return is_varied and numbers[1::2] == [list(accumulate(each)) for each in turns]


def _numbers(columns: list[Column]) -> list[list[float]]:
    """Each column's numbers, in the rounds where all have one."""
    rows = zip(*(map(as_number, column.cells) for column in columns), strict=True)
    whole = [row for row in rows if None not in row]
    return [[row[place] or 0 for row in whole] for place in range(len(columns))]


def _comparisons(players: list[list[float]]) -> Iterator[list[float]]:
    """The players' sum, and the lead over the second and the last: in each round, and so far."""
    if len(players) < 2:
        return
    for columns in (players, list(map(list, map(accumulate, players)))):
        rows = [sorted(row) for row in zip(*columns, strict=True)]
        yield [sum(row) for row in rows]
        yield [row[-1] - row[-2] for row in rows]
        yield [row[-1] - row[0] for row in rows]
