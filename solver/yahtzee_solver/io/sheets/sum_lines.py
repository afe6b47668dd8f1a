"""A card's bonuses and subtotals as sheets write them, put as the check of a card takes them."""

import re
from collections import defaultdict
from functools import cache

from yahtzee_solver.io.cards.entries import as_number
from yahtzee_solver.io.sheets.flags import yes_or_no
from yahtzee_solver.io.sheets.labels import Labels
from yahtzee_solver.io.sheets.vocabulary import TICKS
from yahtzee_solver.io.sheets.written import SheetCard

_TICK_OR_WORD = re.compile(rf"[{TICKS}]|[^\s+\ufe0f{TICKS}]+")


class SumLines:
    """Tidies the cards of one game. It remembers their names, since most cards share them."""

    def __init__(self, labels: Labels) -> None:
        self._labels = labels
        self._renamed = cache(self._rename)
        self._bonus_places = cache(self._find_bonus_places)
        self._in_points = cache(self._bonus_in_points)

    def tidy(self, card: SheetCard) -> None:
        """Mark a card's subtotals, and give each of its bonuses in points."""
        card.names = self._renamed(card.names)
        for name, places in self._bonus_places(card.names):
            cells = tuple(map(card.written.__getitem__, places))
            points = self._in_points(name, cells)
            if points is None:
                points = ("",) if self._labels.has_total(card) else cells
            if points != cells:
                for place, written in zip(places, points, strict=True):
                    card.rewrite(place, written)

    def _rename(self, names: tuple[str, ...]) -> tuple[str, ...]:
        """Call a subtotal that, and give numbered rows of one bonus one name."""
        labels = self._labels
        renamed = list(names)
        for place, line in enumerate(map(labels.sum, names)):
            if line and line.is_total and place not in labels.totals(names):
                renamed[place] = f"subtotal ({names[place]})"
            elif line and labels.is_numbered_bonus(names[place]):
                renamed[place] = f"{line.bonus} bonus"
        return tuple(renamed)

    def _find_bonus_places(self, names: tuple[str, ...]) -> list[tuple[str, list[int]]]:
        places = defaultdict(list)
        for place, name in enumerate(names):
            line = self._labels.sum(name)
            if line and line.kind == "bonus":
                places[name].append(place)
        return list(places.items())

    def _bonus_in_points(self, name: str, cells: tuple[str, ...]) -> tuple[str, ...] | None:
        """Rows with one name each stand for one time that a turn earned it, so they add up.

        None stands for a bare yes, which leaves it to the total to say how often.
        """
        line = self._labels.sum(name)
        each = self._labels.turn_bonuses.get(line.bonus, 0) if line else 0
        if not each:
            return tuple(map(_section_bonus, cells))
        if len(cells) == 1 and yes_or_no(cells[0]) and cells[0][0] not in TICKS:
            return None
        words = [word for cell in cells for word in _words_of(cell)]
        points = [self._word_in_points(word, each) for word in words]
        if not points or None in points:
            return cells
        return (f"{sum(filter(None, points)):.12g}", *[""] * (len(cells) - 1))

    def _word_in_points(self, word: str, each: int) -> float | None:
        """A bonus may be written as yes or no, as a tick, or as how often it came."""
        answer = yes_or_no(word)
        number = as_number(word) if answer is None else int(answer)
        most = len(self._labels.rules.boxes)
        is_count = answer or (number in range(1, most) and each > most)
        return number * each if number and is_count else number


def _words_of(cell: str) -> list[str]:
    """A cell may list several bonuses, as `100+100` or a row of ticks does."""
    return [cell] if as_number(cell) is not None else _TICK_OR_WORD.findall(cell)


def _section_bonus(cell: str) -> str:
    """Where a sheet says only that a section's bonus was earned, the boxes show how much it is."""
    answer = yes_or_no(cell)
    if answer is False:
        return "0"
    return "" if answer or as_number(cell) == 1 else cell
