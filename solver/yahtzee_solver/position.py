"""A scorecard as users make it: from what they type or save, and from the dice that they score."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, TypeAlias

from yahtzee_solver.io.boxes import find_box
from yahtzee_solver.io.dice import parse_hand
from yahtzee_solver.rules.game import Rules
from yahtzee_solver.rules.hands import Die
from yahtzee_solver.rules.scorecard import Scorecard

if TYPE_CHECKING:
    from yahtzee_solver.io.cards.filled import CardFacts
    from yahtzee_solver.io.text_files import Source

DiceLike: TypeAlias = str | Sequence[Die]


class Position(Scorecard):
    """One player's card between turns. Make one with `start` or a `from_` method."""

    @classmethod
    def from_card(
        cls,
        rules: Rules,
        card: str | Mapping[str, float],
        *,
        total: float | None = None,
        spare: int | None = None,
    ) -> Position:
        """From the filled boxes and their card points: `"ones=3 fours=12"`, or a mapping."""
        from yahtzee_solver.io.cards.filled import read_card

        return cls._from_facts(rules, read_card(rules, card, total), spare)

    @classmethod
    def from_file(
        cls,
        rules: Rules,
        path: Source,
        *,
        total: float | None = None,
        spare: int | None = None,
    ) -> Position:
        """From a card saved in a sheet. What is not used of it is logged as a warning."""
        import logging

        from yahtzee_solver.io.sheets.reader import read_card_file

        facts, notes = read_card_file(rules, path, total)
        for note in notes:
            logging.getLogger("yahtzee_solver").warning(note)
        return cls._from_facts(rules, facts, spare)

    @classmethod
    def from_open(
        cls,
        rules: Rules,
        boxes: str | Iterable[str],
        *,
        upper: int | None = None,
        yahtzee: int | None = None,
        total: float | None = None,
        spare: int | None = None,
    ) -> Position:
        """From the open boxes, the upper section's sum and what the Yahtzee box holds."""
        from yahtzee_solver.io.cards.short_form import read_open_boxes

        return cls._from_facts(rules, read_open_boxes(rules, boxes, upper, yahtzee, total), spare)

    @classmethod
    def _from_facts(cls, rules: Rules, facts: CardFacts, spare: int | None) -> Position:
        from yahtzee_solver.io.cards.spare import read_spare

        position = cls(rules, facts.filled, facts.counters, facts.total, facts.points)
        return position.with_spare(read_spare(facts.spare, spare))

    def __repr__(self) -> str:
        boxes = ", ".join(self.open_boxes) or "none"
        spare = f"; {self.spare} spare" if self.rules.has_bank else ""
        return f"<Position in {self.rules.label}: open {boxes}{spare}>"

    def score(self, box: str, dice: DiceLike, *, roll: int | None = None) -> Position:
        """The position after writing `dice` in `box` on a given roll, by default the third.

        That is the last ordinary roll, which neither saves a roll nor spends a spare one.
        """
        roll = self.rules.rolls if roll is None else roll
        hand = parse_hand(self.rules, dice)
        return self.after(self.outcome(find_box(self.rules, box), hand, roll))
