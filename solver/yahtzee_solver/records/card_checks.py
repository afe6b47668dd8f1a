"""Whether a finished card is possible, entry by entry, and whether its sums are right."""

from functools import cache
from typing import NamedTuple

from yahtzee_solver.errors import PositionError, quote
from yahtzee_solver.io.boxes import find_boxes
from yahtzee_solver.io.cards.entries import (
    bonus_in_box,
    check_entry,
    is_dash,
    read_points,
)
from yahtzee_solver.io.cards.filled import CardReader
from yahtzee_solver.io.cards.spare import names_spare
from yahtzee_solver.io.cards.sums import find_sum
from yahtzee_solver.io.sheets.written import SheetCard, SheetEntry
from yahtzee_solver.position import Position
from yahtzee_solver.records.record import Problem
from yahtzee_solver.rules.game import Rules
from yahtzee_solver.text import printable


class FinishedCard(NamedTuple):
    """A finished card that is possible and adds up."""

    source: str
    line: int
    player: str
    game: str
    position: Position
    bonuses: dict[str, bool]
    """Whether it has each of the bonuses that a card shows."""


class CardChecker:
    """Checks the cards of one game. It remembers names and entries, since most recur."""

    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self._sum = cache(lambda name: find_sum(rules, name))
        self._is_bank = cache(lambda name: names_spare(rules, name))
        self._boxes = cache(lambda names: find_boxes(rules, names))
        self._fault = cache(self._entry_fault)
        self._reader = CardReader(rules)

    def check(self, card: SheetCard, source: str) -> FinishedCard | list[Problem]:
        """The checked card, or else its problems: every impossible entry, or one wrong sum."""
        where = f"Tab {quote(card.tab)}" * bool(card.tab), f"Game {printable(card.game)}"
        place = ", ".join(filter(None, [*where, printable(card.player)]))
        scores = [entry for entry in card.entries if not self._is_bank(entry.name)]
        entries = [entry for entry in scores if not self._sum(entry.name)]
        try:
            boxes = self._boxes(tuple(entry.name for entry in entries))
            faults = [
                Problem(source, entry.line, f"{place}: {fault}")
                for box, entry in zip(boxes, entries, strict=True)
                if (fault := self._fault(box, entry.written))
            ]
            if faults:
                return faults
            position, bonuses = self._add_up(scores)
        except PositionError as error:
            return [Problem(source, card.line, f"{place}: {error}")]
        return FinishedCard(source, card.line, card.player, card.game, position, bonuses)

    def _entry_fault(self, box: int, written: str) -> str:
        title = self._rules.boxes[box].title
        if not written and not self._rules.lives:
            return f"{title} is blank, so the card is not finished. Write its points, or 0."
        if is_dash(written):
            return (
                f"{title} has {quote(written)}, which is open to some and zero to others. Write 0."
            )
        try:
            if (points := read_points(title, written)) is not None:
                check_entry(self._rules, box, points - bonus_in_box(self._rules, box, points))
        except PositionError as error:
            return str(error)
        return ""

    def _add_up(self, entries: list[SheetEntry]) -> tuple[Position, dict[str, bool]]:
        """The card's last position, and whether it has each bonus."""
        names = tuple(entry.name for entry in entries)
        facts = self._reader.read(names, [entry.written for entry in entries], infer=True)
        position = Position(self._rules, facts.filled, facts.counters, facts.total, facts.points)
        if not position.is_over:
            lacking = ", ".join(position.open_boxes)
            raise PositionError(f"The card is not finished: it lacks {lacking}. Add the points.")
        return position, dict(facts.earned)
