"""What a value that was not read could be in a host's sheet."""

import re
from collections.abc import Collection

from yahtzee_solver.io.boxes import plain
from yahtzee_solver.io.cards.entries import as_number
from yahtzee_solver.io.sheets.cells import has_digits, is_date
from yahtzee_solver.io.sheets.doubts.doubt import (
    Doubt,
    could_be,
)
from yahtzee_solver.io.sheets.flags import are_flags
from yahtzee_solver.io.sheets.headings import role_of
from yahtzee_solver.io.sheets.labels import Labels
from yahtzee_solver.io.sheets.ledger import Leftover

_ADDED_POINTS = re.compile(r"(?<!\w)[+-]\d|bonus\D*\d|\d\W*bonus", re.I)


class RoundDoubts:
    """In a host's sheet any number could be a turn, and any flag could void one."""

    def __init__(self, labels: Labels, players: Collection[str]) -> None:
        self._labels = labels
        self._players = set(map(plain, players))

    def about(self, leftover: Leftover) -> Doubt | None:
        texts = leftover.texts
        if leftover.is_loose:
            numbers = [n for n, text in enumerate(texts) if as_number(text) or self._adds(text)]
            if len(numbers) == 1 and self._is_a_fact(leftover.heading):
                return None
        elif are_flags(texts) and len(set(texts)) > 1 and not any(map(has_digits, texts)):
            first = next(n for n, text in enumerate(texts) if text)
            return could_be(first, leftover, "a flag on its round", "Keep only what counts.")
        else:
            numbers = [n for n, text in enumerate(texts) if self._has_points(text)]
        if not numbers:
            return None
        remedy = "Give each player a name, and each round a number."
        return could_be(numbers[0], leftover, "a player's points", remedy)

    def _is_a_fact(self, heading: str) -> bool:
        """Whether a heading beside one number is like `Entry fee`, and unlike `Ann` or `Bonus`."""
        if not heading or self._labels.is_name(heading) or role_of(heading):
            return False
        return self._players.isdisjoint(map(plain, [heading, *heading.split()]))

    def _adds(self, text: str) -> bool:
        """Whether a remark gives a player points, as `Bob +35` does."""
        is_named = not self._players.isdisjoint(map(plain, text.split()))
        return is_named and bool(_ADDED_POINTS.search(text))

    def _has_points(self, text: str) -> bool:
        is_player = plain(text) in self._players or as_number(text) == 0
        return has_digits(text) and not is_player and not is_date(text)
