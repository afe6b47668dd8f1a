"""Which rows of a grid are cards. Others may have numbers too: averages, dice or flags."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from yahtzee_solver.io.cards.entries import as_number
from yahtzee_solver.io.sheets.cells import is_score
from yahtzee_solver.io.sheets.flags import are_flags, is_raised, state_named
from yahtzee_solver.io.sheets.headings import (
    Role,
    is_also_a_name,
    is_game_title,
    is_summary,
    role_of,
)
from yahtzee_solver.io.sheets.labels import Labels
from yahtzee_solver.io.sheets.layouts.summaries import is_extreme, may_sum_up
from yahtzee_solver.io.sheets.reading import Reading, Wanted

_PLAIN_POINTS = frozenset(map(str, range(1000)))


class Row(NamedTuple):
    """A row under a grid's headings."""

    title: str
    cells: Sequence[str]
    """Those under the names of boxes."""


class CardRows(NamedTuple):
    cards: list[int]
    summaries: set[int]
    """Those that are known to sum up or to compare cards."""


def find_card_rows(reading: Reading, boxes: Sequence[str], rows: dict[int, Row]) -> CardRows:
    """`rows` has each row by its number, and `boxes` the names above their cells."""
    scored = {number: row for number, row in rows.items() if any(map(is_score, row.cells))}
    summaries = {n for n, row in scored.items() if _is_summary(reading, boxes, row, scored)}
    cards = [number for number in scored if number not in summaries]
    if len(scored) > 1:
        cards = [number for number in cards if _are_points(rows[number])]
    if reading.wanted is not Wanted.CARD_IN_PLAY:
        return CardRows(cards, summaries)
    main = _headed_points({n: row for n, row in rows.items() if n not in summaries})
    if main is not None:
        others = [n for n in cards if n != main and _could_be_card(reading.labels, rows[n])]
        return CardRows([main], summaries.union(others))
    # Where no row has points, the first is a card all the same: a new one, or a mistyped one.
    unscored = [n for n, row in rows.items() if n not in scored and not _heads_no_card(row.title)]
    return CardRows(cards or unscored[:1], summaries)


def _is_summary(reading: Reading, boxes: Sequence[str], row: Row, scored: dict[int, Row]) -> bool:
    if _heads_no_card(row.title):
        may_be_person = role_of(row.title) or is_also_a_name(row.title)
        return not (may_be_person and _is_whole_card(reading.labels, boxes, row.cells))
    if row.title and not may_sum_up(row.title) and role_of(row.title) is not Role.POINTS:
        return False
    if len(scored) == 1 and (reading.wanted is Wanted.CARD_IN_PLAY or all(row.cells)):
        return False
    if _is_legend(reading.labels, boxes, row.cells):
        return True
    if not may_sum_up(row.title):
        return False
    games = [each.cells for each in scored.values() if not may_sum_up(each.title)]
    return is_extreme(row.title, row.cells, games)


def _is_whole_card(labels: Labels, boxes: Sequence[str], cells: Sequence[str]) -> bool:
    possible = (labels.scores(labels.boxes(name)[-1]) for name in boxes)
    are_held = all(as_number(cell) in scores for cell, scores in zip(cells, possible, strict=True))
    return are_held and len(set(cells)) > labels.many


def _headed_points(rows: dict[int, Row]) -> int | None:
    """The one row that is headed Points, if all others with numbers have headings too."""
    headed = [number for number, row in rows.items() if role_of(row.title) is Role.POINTS]
    headed = [number for number in headed if _are_points(rows[number])] or headed
    are_all_headed = all(row.title or not any(map(is_score, row.cells)) for row in rows.values())
    return headed[0] if len(headed) == 1 and are_all_headed else None


def _could_be_card(labels: Labels, row: Row) -> bool:
    return all(map(labels.could_be_points, filter(None, row.cells)))


@lru_cache(maxsize=4096)
def _heads_no_card(title: str) -> bool:
    """Whether a title such as Dice or Average stands where a player's name would."""
    if is_game_title(title):
        return False
    return role_of(title) not in (None, Role.POINTS, Role.PLAYER) or is_summary(title)


def _is_legend(labels: Labels, boxes: Sequence[str], cells: Sequence[str]) -> bool:
    """Whether each number is the most that its box can hold, as a pad prints it."""
    numbers = [(name, as_number(cell)) for name, cell in zip(boxes, cells, strict=True)]
    printed = [
        number == labels.scores(labels.boxes(name)[0])[-1]
        for name, number in numbers
        if number is not None
    ]
    return len(printed) > 3 and all(printed)


def _are_points(row: Row) -> bool:
    """Whether the cells beside some boxes are points, and not words, flags, dice or means."""
    title, cells = row
    texts = set(cells)
    if len(texts) > 3 and texts <= _PLAIN_POINTS:
        return not _counts_up(cells)
    filled = list(filter(None, cells))
    if 2 * sum(map(is_score, filled)) < len(filled) or all(map(_is_dice, filled)):
        return False
    if 2 * sum(not (as_number(cell) or 0.0).is_integer() for cell in filled) > len(filled):
        return False
    is_flagged = state_named(title) or any(map(is_raised, cells[1:]))
    return not (is_flagged and are_flags(texts))


def _is_dice(cell: str) -> bool:
    return cell.isdigit() and len(cell) in (5, 6)


def _counts_up(cells: Sequence[str]) -> bool:
    """Whether some cells only number their rows."""
    if len(cells) < 7 or cells[1] not in ("1", "2") or cells[2] not in ("2", "3"):
        return False
    numbers = [as_number(cell) or 0 for cell in cells]
    return all(before < after <= before + 4 for before, after in pairwise(numbers))
