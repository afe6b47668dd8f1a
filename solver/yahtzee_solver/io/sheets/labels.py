"""What the cells of a sheet name: a box, a sum, or a heading such as Player."""

import re
from collections.abc import Sequence
from functools import cache, lru_cache

from yahtzee_solver.io import box_aliases as aliases
from yahtzee_solver.io.boxes import meanings, plain
from yahtzee_solver.io.cards.entries import as_number, is_dash
from yahtzee_solver.io.cards.sums import find_sum
from yahtzee_solver.rules.game import Rules


@lru_cache(maxsize=4096)
def is_score(cell: str) -> bool:
    """Whether a cell holds a number, or a mark that strikes out a box."""
    return as_number(cell) is not None or is_dash(cell)


def is_remark(label: str) -> bool:
    """Whether a label begins with a word such as Player or Date, and so names no entry."""
    first = re.search(r"\w+|#", label)
    return first is not None and plain(first[0]).rstrip("0123456789") in ("", *aliases.ABOUT)


def is_summary(label: str, player: str) -> bool:
    """Whether a label such as Average heads a summary of the cards. A player may be called Max."""
    return plain(label) in aliases.SUMMARY and not (player and plain(label) == "max")


def find_heading(cells: Sequence[str], *choices: Sequence[str]) -> int | None:
    """The first cell that is a word of the first choice, or else of the next."""
    keys = [plain(cell) or cell for cell in cells]
    return next((n for words in choices for n, key in enumerate(keys) if key in words), None)


class Labels:
    """The names of one game's boxes and sums. It remembers each cell, since most cells recur."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.boxes = cache(lambda cell: meanings(rules, cell))
        self.sum = cache(lambda cell: find_sum(rules, cell))
        self.is_label = cache(self._is_label)
        self.mark_subtotals = cache(self._mark_subtotals)
        self._best_score = int(rules.outcomes.points.max())

    def is_name(self, cell: str) -> bool:
        """Whether a cell can name a box or a sum. A bare `3` can name the Threes."""
        return bool(self.boxes(cell) or self.sum(cell))

    def _is_label(self, cell: str) -> bool:
        """Whether a cell is surely a name: not a bare number, and not a name with its score."""
        has_score = is_score(re.split(r"[ =:]", cell.rstrip(" =:"))[-1])
        has_column = self.rules.boxes[-1].column and cell[-1:].isdigit() and " " in cell
        return (not has_score or bool(has_column)) and self.is_name(cell)

    def is_box(self, cell: str) -> bool:
        return bool(self.boxes(cell)) and self.is_label(cell)

    def names_many(self, cells: Sequence[str]) -> bool:
        """Whether more boxes are named than titles and players' names could explain."""
        boxes = len(self.rules.boxes)
        return sum(map(self.is_box, set(cells))) >= min(boxes, max(2, boxes // 3))

    def could_be_title(self, name: str) -> bool:
        """Whether a box's name may also be the name of the game, as Yahtzee is."""
        return any(self.rules.yahtzee_boxes >> box & 1 for box in self.boxes(name))

    def could_be_points(self, cell: str) -> bool:
        number = as_number(cell)
        return is_dash(cell) if number is None else number <= self._best_score

    def named(self, cells: Sequence[str]) -> list[int]:
        """Where these cells name boxes or sums. A bare number yields to its box's name in words."""
        worded = [self.boxes(cell) for cell in set(cells) if self.is_box(cell)]
        return [
            place
            for place, cell in enumerate(cells)
            if self.is_name(cell) and not (is_score(cell) and self.boxes(cell) in worded)
        ]

    def _mark_subtotals(self, names: tuple[str, ...]) -> list[str]:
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
        return marked
