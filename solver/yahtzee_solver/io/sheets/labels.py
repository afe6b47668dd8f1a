"""Which cells of a sheet name a box or a sum, and which hold points."""

import re
from collections.abc import Collection, Sequence
from functools import cache, lru_cache

from yahtzee_solver.io.boxes import meanings
from yahtzee_solver.io.cards.entries import as_number, is_dash
from yahtzee_solver.io.cards.spare import names_spare
from yahtzee_solver.io.cards.sums import find_sum
from yahtzee_solver.rules.game import Rules

_YES = ("yes", "y", "true", "ja", "oui")
_NO = ("no", "n", "false", "nein", "nej", "nee", "non", "none")
_TICKS = "\u2713\u2714\u2611\u2705\u221a"


@lru_cache(maxsize=4096)
def is_score(cell: str) -> bool:
    """Whether a cell holds a number, or a mark that strikes out a box."""
    return as_number(cell) is not None or is_dash(cell)


class Labels:
    """The names of one game's boxes and sums. It remembers each cell, since most cells recur."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.boxes = cache(lambda cell: meanings(rules, cell))
        self.sum = cache(lambda cell: find_sum(rules, cell))
        self.is_label = cache(self._is_label)
        self.is_box = cache(lambda cell: bool(self.boxes(cell)) and self.is_label(cell))
        self.box_mask = cache(self._box_mask)
        self.many = min(len(rules.boxes), max(2, len(rules.boxes) // 3))
        """More boxes than titles and players' names could explain."""
        self.bonus_places = cache(self._bonus_places)
        self.as_bonus = cache(self._as_bonus)
        self._named = cache(self._find_named)
        self.mark_subtotals = cache(self._mark_subtotals)
        self._best_score = int(rules.outcomes.points.max())

    def is_name(self, cell: str) -> bool:
        """Whether a cell can name a box, a sum or the bank. A bare `3` can name the Threes."""
        is_bank = self.rules.has_bank and names_spare(self.rules, cell)
        return bool(self.boxes(cell) or self.sum(cell) or is_bank)

    def _is_label(self, cell: str) -> bool:
        """Whether a cell is surely a name: not a bare number, and not a name with its score."""
        has_score = is_score(re.split(r"[ =:]", cell.rstrip(" =:"))[-1])
        has_column = self.rules.boxes[-1].column and cell[-1:].isdigit() and " " in cell
        return (not has_score or bool(has_column)) and self.is_name(cell)

    def boxes_among(self, cells: set[str]) -> set[str]:
        return {cell for cell in cells if not cell.isdigit() and self.is_box(cell)}

    def names_many(self, cells: Collection[str]) -> bool:
        return sum(map(self.is_box, set(cells))) >= self.many

    def _box_mask(self, names: tuple[str, ...]) -> int:
        return sum({1 << box for name in names for box in self.boxes(name)})

    def could_be_title(self, name: str) -> bool:
        """Whether a box's name may also be the name of the game, as Yahtzee is."""
        return any(self.rules.yahtzee_boxes >> box & 1 for box in self.boxes(name))

    def could_be_points(self, cell: str) -> bool:
        number = as_number(cell)
        return is_dash(cell) if number is None else number <= self._best_score

    def named(self, cells: Sequence[str]) -> list[int]:
        """Where these cells name boxes or sums. A bare number yields to its box's name in words."""
        return self._named(tuple(cells))

    def _find_named(self, cells: tuple[str, ...]) -> list[int]:
        worded = [self.boxes(cell) for cell in set(cells) if self.is_box(cell)]
        names = {
            cell
            for cell in set(cells)
            if self.is_name(cell) and not (is_score(cell) and self.boxes(cell) in worded)
        }
        return [place for place, cell in enumerate(cells) if cell in names]

    def _bonus_places(self, names: tuple[str, ...]) -> list[int]:
        return [n for n, line in enumerate(map(self.sum, names)) if line and line.kind == "bonus"]

    def _as_bonus(self, name: str, cell: str) -> str:
        """A bonus in points, where a sheet has yes or no for it, ticks, or how often it came."""
        line, rules = self.sum(name), self.rules
        ticks = cell.replace(" ", "").replace("\ufe0f", "")
        if cell.casefold() in _NO:
            return "0"
        times = len(ticks) if ticks and not ticks.strip(_TICKS) else as_number(cell)
        each = next((b.points for b in rules.bonuses if line and b.name == line.bonus), 0)
        if cell.casefold() in _YES or (times == 1 and not each):
            return ""  # The boxes or the total show how much it is.
        is_count = times in range(1, len(rules.boxes)) and each > len(rules.boxes)
        return str(int(times or 0) * each) if is_count else cell

    def _mark_subtotals(self, names: tuple[str, ...]) -> tuple[str, ...]:
        """Rename each `Total` that is a subtotal: under the upper section, or before a total."""
        sums = [self.sum(name) for name in names]
        marked, after_upper = [], False
        for place, (name, line) in enumerate(zip(names, sums, strict=True)):
            if line is None:
                after_upper = any(self.rules.boxes[box].face for box in self.boxes(name))
            elif line.is_total and line.kind == "total":
                later = sums[place + 1 :]
                if (after_upper and later) or any(each and each.is_total for each in later):
                    name = f"subtotal ({name})"
            marked.append(name)
        return tuple(marked)
