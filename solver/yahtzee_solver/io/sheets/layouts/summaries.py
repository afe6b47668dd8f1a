"""Rows and columns that sum up the scores. Max and Min may be people, so their numbers decide."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache

from yahtzee_solver.io.cards.entries import as_number
from yahtzee_solver.io.sheets.headings import has_word, is_game_title, is_summary
from yahtzee_solver.io.sheets.vocabulary import HIGHEST, LOWEST


def may_sum_up(title: str) -> bool:
    """Whether a title is like Average or Max."""
    return not is_game_title(title) and (is_summary(title) or _extreme_named(title) is not None)


@lru_cache(maxsize=4096)
def _extreme_named(title: str) -> Callable[[Iterable[float]], float] | None:
    if has_word(title, HIGHEST):
        return max
    return min if has_word(title, LOWEST) else None


def is_extreme(title: str, own: Sequence[str], others: Sequence[Sequence[str]]) -> bool:
    """Whether a row called Max or Min has the most or the least of some other rows."""
    pick = _extreme_named(title)
    if pick is None or len(others) < 2:
        return False
    for cell, *column in zip(own, *others, strict=True):
        numbers = [number for number in map(as_number, set(column)) if number is not None]
        if numbers and as_number(cell) != pick(numbers):
            return False
    return True
