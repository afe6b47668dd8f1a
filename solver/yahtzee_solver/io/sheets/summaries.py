"""Rows and columns that look like cards, but sum up the others or show the most a box can hold."""

import re
from collections.abc import Callable, Iterable
from functools import lru_cache

from yahtzee_solver.io.boxes import LONGEST_NAME, possible_scores, words_of
from yahtzee_solver.io.cards.entries import as_number
from yahtzee_solver.io.sheets.headings import Role, role_of
from yahtzee_solver.io.sheets.labels import Labels
from yahtzee_solver.io.sheets.written import CardTable, SheetCard

_STATISTIC = re.compile(
    "(?:average|avg|mean|median|total|sum|stdev|stddev|std|count|minimum|maximum|durchschnitt|"
    "schnitt|mittelwert|summe|gesamt|medel|snitt|summa|gemiddelde|totaal|moyenne|promedio)s?"
)
_EXTREMES: dict[str, Callable[[Iterable[float]], float]] = {
    **dict.fromkeys(("max", "best", "high", "highest", "record", "possible"), max),
    **dict.fromkeys(("min", "worst", "low", "lowest"), min),
}
"""These may be people's names, so the numbers decide."""


@lru_cache(maxsize=4096)
def is_summary_label(label: str) -> bool:
    words = words_of(label[:LONGEST_NAME])
    return any(word in _EXTREMES or _STATISTIC.fullmatch(word) for word in words)


def _is_statistic(label: str) -> bool:
    return any(map(_STATISTIC.fullmatch, words_of(label[:LONGEST_NAME])))


def find_summaries(labels: Labels, table: CardTable) -> list[SheetCard]:
    """The cards of a table that are no games."""
    doubtful = [card for card in table if card.heading and _may_be_summary(card.heading)]
    if not doubtful or len(table) == 1:
        return []
    games = [card for card in table if not is_summary_label(card.heading)]
    extremes = {
        pick: _extremes(labels, games, pick) for pick in {*_EXTREMES.values()} if len(games) > 1
    }

    def is_summary(card: SheetCard) -> bool:
        if _is_statistic(card.heading):
            return True
        points, words = _points(labels, card), words_of(card.heading[:LONGEST_NAME])
        picks = {_EXTREMES[word] for word in words if word in _EXTREMES}
        is_extreme = bool(points) and any(points == extremes.get(pick) for pick in picks)
        return is_extreme or _is_legend(labels, points)

    return list(filter(is_summary, doubtful))


def _may_be_summary(heading: str) -> bool:
    return is_summary_label(heading) or role_of(heading) is Role.POINTS


def _points(labels: Labels, card: SheetCard) -> dict[str, float]:
    pairs = zip(card.names, map(as_number, card.written), strict=True)
    return {name: points for name, points in pairs if points is not None and labels.boxes(name)}


def _extremes(
    labels: Labels, games: CardTable, pick: Callable[[Iterable[float]], float]
) -> dict[str, float]:
    columns = zip(games[0].names, *(card.written for card in games), strict=False)
    numbers = {name: {*map(as_number, set(cells))} for name, *cells in columns}
    known = {name: [n for n in each if n is not None] for name, each in numbers.items()}
    return {name: pick(each) for name, each in known.items() if each and labels.boxes(name)}


def _is_legend(labels: Labels, points: dict[str, float]) -> bool:
    """Whether each number is the most that its box can hold, as a pad prints it."""
    return len(points) > 3 and all(
        number == possible_scores(labels.rules, labels.boxes(name)[0])[-1]
        for name, number in points.items()
    )
