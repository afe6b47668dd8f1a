"""Whether a finished card is possible, entry by entry, and whether its sums are right."""

from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

from yahtzee_solver.errors import PositionError, quote
from yahtzee_solver.io.boxes import find_boxes
from yahtzee_solver.io.cards.alike import AlikeCards
from yahtzee_solver.io.cards.entries import (
    bonus_in_box,
    check_entry,
    is_dash,
    read_points,
)
from yahtzee_solver.io.cards.spare import names_spare
from yahtzee_solver.io.cards.sums import find_sum
from yahtzee_solver.io.sheets.pages import Content
from yahtzee_solver.io.sheets.written import SheetCard
from yahtzee_solver.position import Position
from yahtzee_solver.records.record import Problem
from yahtzee_solver.rules.game import Rules
from yahtzee_solver.text import printable

_MOST_NOTED = 3


class FinishedCard(NamedTuple):
    """A finished card that is possible and adds up."""

    source: str
    line: int
    player: str
    game: str
    position: Position
    bonuses: Mapping[str, bool]
    """Whether it has each of the bonuses that a card shows."""


class CheckedCards(NamedTuple):
    """The cards of a sheet that pass, the problems of the rest, and the notes on the sheet."""

    cards: list[FinishedCard]
    problems: list[Problem]
    notes: list[str]


def check_sheet(rules: Rules, content: Content, source: str) -> CheckedCards:
    """Read and check the finished cards in a sheet. Raises `RecordError` if it has none."""
    from yahtzee_solver.io.sheets.reader import read_cards

    sheet = read_cards(rules, content, source)
    checker = _Checker(rules, source)
    for card in sheet.cards:
        checker.check(card)
    return CheckedCards(checker.cards, checker.problems, sheet.notes + checker.notes())


class _Checker:
    """Of a card that the reader of cards refuses, this names every impossible entry."""

    def __init__(self, rules: Rules, source: str) -> None:
        self._rules = rules
        self._source = source
        self._reader = AlikeCards(rules)
        self._is_box = cache(lambda name: not (find_sum(rules, name) or names_spare(rules, name)))
        self._boxes = cache(lambda names: find_boxes(rules, names))
        self._fault = cache(self._entry_fault)
        self._inferred: list[tuple[SheetCard, str, int]] = []
        self.cards: list[FinishedCard] = []
        self.problems: list[Problem] = []

    def check(self, card: SheetCard) -> None:
        try:
            facts = self._reader.read(card.names, card.written)
            position = Position(
                self._rules, facts.filled, facts.counters, facts.total, facts.points
            )
            if position.unfilled and not position.is_over:
                lacking = ", ".join(position.open_boxes)
                raise PositionError(
                    f"The card is not finished: it lacks {lacking}. Add the points."
                )
        except PositionError as error:
            for line, fault in self._entry_faults(card) or [(card.line, str(error))]:
                self.problems.append(Problem(self._source, line, f"{_title_of(card)}: {fault}"))
            return
        for bonus, points in facts.inferred.items():
            self._inferred.append((card, bonus, points))
        owner = (card.player, card.game)
        self.cards.append(FinishedCard(self._source, card.line, *owner, position, facts.earned))

    def notes(self) -> list[str]:
        """Say where only a total showed a bonus."""
        notes = [
            f"{_title_of(card)}: The total is taken to include {points} as the {bonus} bonus."
            for card, bonus, points in self._inferred[:_MOST_NOTED]
        ]
        if (more := len(self._inferred) - _MOST_NOTED) > 0:
            notes.append(f"The same goes for {more:,} more of the cards.")
        return [f"{self._source}: {note}" for note in notes]

    def _entry_faults(self, card: SheetCard) -> list[tuple[int, str]]:
        entries = [entry for entry in card.entries if self._is_box(entry.name)]
        try:
            boxes = self._boxes(tuple(entry.name for entry in entries))
        except PositionError:
            return []
        faults = map(self._fault, boxes, (entry.written for entry in entries))
        return [(entry.line, fault) for entry, fault in zip(entries, faults, strict=True) if fault]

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


def _title_of(card: SheetCard) -> str:
    tab = f"Tab {quote(card.tab)}" if card.tab else ""
    return ", ".join(filter(None, [tab, f"Game {printable(card.game)}", printable(card.player)]))
