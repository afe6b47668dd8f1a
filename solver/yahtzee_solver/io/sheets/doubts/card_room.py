"""What a card that is not yet checked leaves room for: a box that it lacks, or a bonus."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache, cached_property
from itertools import accumulate

from yahtzee_solver.io.cards.entries import as_number
from yahtzee_solver.io.sheets.labels import Labels
from yahtzee_solver.io.sheets.ledger import Leftover
from yahtzee_solver.io.sheets.reading import Reading, Wanted
from yahtzee_solver.io.sheets.written import SheetCard


class CardRoom:
    def __init__(self, labels: Labels, card: SheetCard) -> None:
        self._labels = labels
        self.card = card
        self.has_total = labels.has_total(card)

    @cached_property
    def lacks(self) -> list[str]:
        """The boxes that it does not name."""
        mask = self._labels.box_mask(self.card.names)
        return [name for box, name in enumerate(self._labels.rules.box_ids) if not mask >> box & 1]

    @cached_property
    def _points(self) -> dict[int, float]:
        pairs = zip(map(self._labels.boxes, self.card.names), self.card.written, strict=True)
        return {boxes[-1]: as_number(written) or 0 for boxes, written in pairs if boxes}

    @cached_property
    def listed(self) -> dict[str, float]:
        """What it gives for each bonus that it has an entry for."""
        pairs = zip(map(self._labels.sum, self.card.names), self.card.written, strict=True)
        return {line.bonus: as_number(text) or 0 for line, text in pairs if line and line.bonus}

    @cached_property
    def _section_bonuses(self) -> list[float]:
        tiers = [tier.points for counter in self._labels.rules.counters for tier in counter.tiers]
        return [0, *accumulate(tiers)]

    @cached_property
    def sums(self) -> set[float]:
        """The subtotals that a pad may give without a name."""
        upper_boxes = self._labels.rules.upper_boxes
        upper = sum(points for box, points in self._points.items() if upper_boxes >> box & 1)
        whole = sum(self._points.values())
        parts = (0, upper, whole - upper, whole)
        return {part + bonus for part in parts for bonus in self._section_bonuses}

    def can_earn(self, bonus: str) -> bool:
        """Whether the boxes that a bonus needs are made."""
        clause = next(each for each in self._labels.rules.bonuses if each.name == bonus)
        needed = [test.boxes for test in clause.when if test.holds and test.test == "boxes made"]
        made = sum(1 << box for box, points in self._points.items() if points)
        return all(boxes & made for boxes in needed)

    def may_hide(self, bonus: str) -> bool:
        return not self.has_total and self.can_earn(bonus)

    def hidden_by(self, total: float) -> float | None:
        """The bonus points that this total would add to the card. None if it cannot be its own."""
        labels = self._labels
        listed = sum(self.listed.get(bonus, 0) for bonus in labels.turn_bonuses)
        for earned in self._section_bonuses:
            excess = total - sum(self._points.values()) - earned
            if excess in (0, listed):
                return 0
            for bonus, each in labels.turn_bonuses.items():
                if excess in range(each, len(self._points) * each, each) and self.may_hide(bonus):
                    return excess
        return None


class PageCards:
    """The cards of one page, against which each value that was not read is judged."""

    def __init__(self, reading: Reading, cards: Sequence[SheetCard]) -> None:
        self.labels = reading.labels
        self.rules = reading.labels.rules
        self.is_in_play = reading.wanted is Wanted.CARD_IN_PLAY
        self.cards = cards
        self.names_under: dict[str, set[str]] = defaultdict(set)
        """The words met so far under each heading that could name players."""
        self.room = cache(lambda card: CardRoom(reading.labels, card.whole))

    def beside(self, leftover: Leftover, number: int) -> Sequence[CardRoom]:
        """The cards that a text may be about."""
        return [self.room(leftover.cards[number])] if leftover.cards else self._all

    @cached_property
    def _all(self) -> list[CardRoom]:
        return list(map(self.room, self.cards))

    @cached_property
    def incomplete(self) -> list[CardRoom]:
        return [card for card in self._all if card.lacks]
