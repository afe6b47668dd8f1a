"""Rows and columns of numbers that look like cards, and are none."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from itertools import pairwise

from yahtzee_solver.io.boxes import LONGEST_NAME, words_of
from yahtzee_solver.io.cards.entries import as_number
from yahtzee_solver.io.sheets.cells import is_score
from yahtzee_solver.io.sheets.flags import are_flags, is_raised, state_named
from yahtzee_solver.io.sheets.headings import Role, is_summary, role_of
from yahtzee_solver.io.sheets.labels import Labels

_EXTREMES: dict[str, Callable[[Iterable[float]], float]] = {
    **dict.fromkeys(("max", "best", "high", "highest", "record", "possible"), max),
    **dict.fromkeys(("min", "worst", "low", "lowest"), min),
}
"""These may be people's names, so the numbers decide."""


@lru_cache(maxsize=4096)
def extreme_named(title: str) -> Callable[[Iterable[float]], float] | None:
    """`max` or `min`, if a title may stand for one of them."""
    words = words_of(title[:LONGEST_NAME])
    return next((_EXTREMES[word] for word in words if word in _EXTREMES), None)


@lru_cache(maxsize=4096)
def heads_no_card(title: str) -> bool:
    """Whether a title such as Dice or Average stands where a player's name would."""
    return role_of(title) not in (None, Role.POINTS, Role.PLAYER) or is_summary(title)


def is_extreme(title: str, own: Sequence[str], others: Sequence[Sequence[str]]) -> bool:
    """Whether a row called Max or Min has the most or the least of some other rows."""
    pick = extreme_named(title)
    if pick is None or len(others) < 2:
        return False
    for cell, *column in zip(own, *others, strict=True):
        numbers = [number for number in map(as_number, set(column)) if number is not None]
        if numbers and as_number(cell) != pick(numbers):
            return False
    return True


def is_legend(labels: Labels, boxes: Sequence[str], cells: Sequence[str]) -> bool:
    """Whether each number is the most that its box can hold, as a pad prints it."""
    numbers = [(name, as_number(cell)) for name, cell in zip(boxes, cells, strict=True)]
    printed = [
        number == labels.scores(labels.boxes(name)[0])[-1]
        for name, number in numbers
        if number is not None
    ]
    return len(printed) > 3 and all(printed)


def are_points(title: str, cells: Sequence[str]) -> bool:
    """Whether the cells beside some boxes are points, and not words, flags, dice or a count."""
    texts = set(cells)
    if len(texts) > 3 and all(map(_is_plain_points, texts)):
        return not counts_up(cells)
    filled = list(filter(None, cells))
    if 2 * sum(map(is_score, filled)) < len(filled) or all(map(_is_dice, filled)):
        return False
    is_flagged = state_named(title) or any(map(is_raised, cells[1:]))
    return not (is_flagged and are_flags(texts))


@lru_cache(maxsize=4096)
def _is_plain_points(cell: str) -> bool:
    return cell.isdigit() and len(cell) < 4


def _is_dice(cell: str) -> bool:
    return cell.isdigit() and len(cell) in (5, 6)


def counts_up(cells: Sequence[str]) -> bool:
    """Whether some cells only number their rows."""
    if len(cells) < 7 or cells[1] not in ("1", "2") or not all(map(str.isdecimal, cells)):
        return False
    return all(int(before) < int(after) <= int(before) + 4 for before, after in pairwise(cells))
