"""Which cells of a sheet name a box or a sum, and which numbers could be points."""

import re
from collections.abc import Collection, Sequence
from functools import cache

from yahtzee_solver.io.boxes import LONGEST_NAME, meanings, plain, possible_scores
from yahtzee_solver.io.cards.entries import as_number, is_dash
from yahtzee_solver.io.cards.spare import names_spare
from yahtzee_solver.io.cards.sums import SumLine, find_sum
from yahtzee_solver.io.sheets.cells import is_score
from yahtzee_solver.io.sheets.flags import state_named
from yahtzee_solver.io.sheets.headings import is_wrapper
from yahtzee_solver.io.sheets.written import SheetCard
from yahtzee_solver.rules.game import Rules

_NUMBERING = re.compile(r"[\s_#(]*(?<!\d)[1-9]\)?$|^[1-9](?:\.|st|nd|rd|th)\s*")
_WORD = re.compile(r"[^\W_]+?(?:(?<=[a-z\d])(?=[A-Z][a-z])|(?![^\W_]))")


class Labels:
    """The names of one game's boxes and sums. It remembers each cell, since most cells recur."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.many = min(len(rules.boxes), max(2, len(rules.boxes) // 3))
        """More boxes than titles and players' names could explain."""
        self.columns = rules.boxes[-1].column + 1
        self.turn_bonuses = {each.name: each.points for each in rules.bonuses if each.points}
        """The points of each bonus that single turns earn, which no box shows."""
        self.boxes = cache(lambda cell: meanings(rules, cell))
        self.scores = cache(lambda box: possible_scores(rules, box))
        self.sum = cache(self._sum)
        self.could_be_title = cache(self._could_be_title)
        self.is_label = cache(self._is_label)
        self.is_box = cache(lambda cell: bool(self.boxes(cell)) and self.is_label(cell))
        self.box_mask = cache(self._box_mask)
        self.split_heading = cache(self._split_heading)
        self.totals = cache(self._find_totals)
        """Where some names have the total of the whole card."""
        self._named = cache(self._find_named)
        self._best_score = int(rules.outcomes.points.max())

    def _sum(self, cell: str) -> SumLine | None:
        """A pad may number its rows for a bonus that comes several times: `Yahtzee bonus 2`."""
        if line := find_sum(self.rules, cell):
            return line
        unnumbered = _NUMBERING.sub("", cell[:LONGEST_NAME])
        line = find_sum(self.rules, unnumbered) if unnumbered != cell else None
        is_entry = ":" in cell or "=" in cell
        return line if line and line.bonus in self.turn_bonuses and not is_entry else None

    def is_numbered_bonus(self, cell: str) -> bool:
        return self.sum(cell) is not None and find_sum(self.rules, cell) is None

    def is_name(self, cell: str) -> bool:
        """Whether a cell can name a box, a sum or the bank. A bare `3` can name the Threes."""
        is_bank = self.rules.has_bank and names_spare(self.rules, cell)
        return bool(self.boxes(cell) or self.sum(cell) or is_bank)

    def _is_label(self, cell: str) -> bool:
        """Whether a cell is surely a name: not a bare number, and not a name with its score."""
        last = re.split(r"[ =:]", cell.rstrip(" =:"))[-1]
        if not is_score(last):
            return self.is_name(cell)
        has_column = self.columns > 1 and last.isdigit() and " " in cell
        return self.is_numbered_bonus(cell) or (has_column and self.is_name(cell))

    def is_total(self, cell: str) -> bool:
        line = self.sum(cell)
        return line is not None and line.is_total

    def has_total(self, card: SheetCard) -> bool:
        """Whether a card gives its total, against which all else on it is checked."""
        return any(as_number(card.written[place]) for place in self.totals(card.names))

    def _find_totals(self, names: tuple[str, ...]) -> list[int]:
        """A Total between the upper boxes and the rest is a subtotal."""
        places = []
        is_after_upper = False
        for place, name in enumerate(names):
            line = self.sum(name)
            if line is None:
                is_after_upper = any(self.rules.boxes[box].face for box in self.boxes(name))
            elif line.is_total:
                later = names[place + 1 :]
                is_subtotal = (is_after_upper and later) or any(map(self.is_total, later))
                if line.kind != "total" or not is_subtotal:
                    places.append(place)
        return places

    def boxes_among(self, cells: Collection[str]) -> set[str]:
        return {cell for cell in cells if not cell.isdigit() and self.is_box(cell)}

    def names_many(self, cells: Collection[str]) -> bool:
        return sum(map(self.is_box, set(cells))) >= self.many

    def _box_mask(self, names: tuple[str, ...]) -> int:
        return sum({1 << box for name in names for box in self.boxes(name)})

    def _could_be_title(self, name: str) -> bool:
        """Whether a box's name may also be the name of the game, as Yahtzee is."""
        return any(self.rules.yahtzee_boxes >> box & 1 for box in self.boxes(name))

    def could_be_points(self, cell: str) -> bool:
        number = as_number(cell)
        if number is None:
            return is_dash(cell)
        return number <= self._best_score and number.is_integer()

    def could_be_card(self, cells: Sequence[str]) -> bool:
        """Whether there are numbers for all boxes, and some of them fit the first six in order."""
        count = min(len(self.rules.boxes), 6)
        numbers = list(map(as_number, cells))
        for start in range(len(numbers) - len(self.rules.boxes) + 1):
            first = numbers[start : start + count]
            is_varied = len(set(first)) > 2 and first != list(range(1, count + 1))
            if is_varied and all(each in self.scores(box) for box, each in enumerate(first)):
                return True
        return False

    def place_on(self, card: SheetCard, name: str) -> int | None:
        """Which of a card's entries is that of a name, or of another name of its box."""
        if name in card.names:
            return card.names.index(name)
        boxes = self.boxes(name)
        return next((n for n, own in enumerate(card.names) if boxes == self.boxes(own) != []), None)

    def written_for(self, card: SheetCard, name: str) -> str:
        place = self.place_on(card, name)
        return "" if place is None else card.written[place]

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

    def _split_heading(self, heading: str) -> tuple[str, str]:
        """What else a heading such as `p1_ones` or `ones used` says, and the name in it."""
        if len(heading) > LONGEST_NAME or re.search(r"=|[a-z:] \d+$", heading):
            return "", ""
        words = _WORD.findall(heading)
        for cut in range(1, min(len(words), 4)):
            ends = [(words[:cut], words[cut:]), (words[-cut:], words[:-cut])]
            found = [(" ".join(rest), " ".join(name)) for rest, name in ends]
            for rest, name in sorted(found, key=lambda each: not self.is_box(each[1])):
                if self.is_label(name):
                    says_nothing = (
                        is_wrapper(rest) and not state_named(rest) and plain(rest) != "state"
                    )
                    return "" if says_nothing else rest, name
        return "", ""
