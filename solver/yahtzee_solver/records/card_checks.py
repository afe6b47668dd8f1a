"""Whether a finished card is possible, entry by entry, and whether its sums are right."""

from __future__ import annotations

from contextlib import suppress
from functools import cache
from typing import NamedTuple

from yahtzee_solver.errors import PositionError, quote
from yahtzee_solver.io.boxes import find_boxes
from yahtzee_solver.io.cards.entries import as_number, check_entry, is_dash, read_points
from yahtzee_solver.io.cards.filled import Entry, position_from_entries
from yahtzee_solver.io.cards.sums import Line, find_line
from yahtzee_solver.position import Position
from yahtzee_solver.records.card_sheets import Cell, SheetCard
from yahtzee_solver.records.record import Problem
from yahtzee_solver.rules.game import Rules
from yahtzee_solver.text import printable


class Card(NamedTuple):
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
        self._line = cache(lambda name: find_line(rules, name))
        self._boxes = cache(lambda names: find_boxes(rules, names))
        self._fault = cache(self._entry_fault)
        self._by_turn = [bonus for bonus in rules.bonuses if bonus.points and bonus.pays]

    def check(self, card: SheetCard, source: str) -> Card | list[Problem]:
        """The card, or every impossible entry on it; failing those, the first wrong sum."""
        place = ", ".join(filter(None, [f"Game {printable(card.game)}", printable(card.player)]))
        cells = [cell for cell in card.cells if not self._line(cell.name)]
        sums = [(cell, line) for cell in card.cells if (line := self._line(cell.name))]
        try:
            boxes = self._boxes(tuple(cell.name for cell in cells))
            faults = [
                Problem(source, cell.line, f"{place}: {fault}")
                for box, cell in zip(boxes, cells, strict=True)
                if (fault := self._fault(box, cell.written))
            ]
            if faults:
                return faults
            position, bonuses = self._add_up(cells, sums)
        except PositionError as error:
            return [Problem(source, card.line, f"{place}: {error}")]
        return Card(source, card.line, card.player, card.game, position, bonuses)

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
                check_entry(self._rules, box, points)
        except PositionError as error:
            return str(error)
        return ""

    def _add_up(
        self, boxes: list[Cell], sums: list[tuple[Cell, Line]]
    ) -> tuple[Position, dict[str, bool]]:
        rules = self._rules
        entries: list[Entry] = [(cell.name, cell.written) for cell in boxes]
        listed: dict[str, float] = {}
        totals = [cell for cell, line in sums if line.is_total]
        for cell, line in sums:
            points = as_number(cell.written)
            if line.kind == "bonus" and points is not None:
                listed[line.bonus] = listed.get(line.bonus, 0) + points
            # Printed cards say just Total under the upper section, and above the grand total.
            is_subtotal = line.kind == "total" and line.is_total and cell is not totals[-1]
            entries.append((f"subtotal ({cell.name})" if is_subtotal else cell.name, cell.written))
        position, counted = self._with_unlisted_bonuses(entries, listed, len(boxes))
        if not position.is_over:
            lacking = ", ".join(position.open_boxes)
            raise PositionError(f"The card is not finished: it lacks {lacking}. Add the points.")
        counters = zip(rules.counters, position.counters, strict=True)
        bonuses = {
            each.name: value == each.goal for each, value in counters if each.role == "bonus"
        }
        return position, bonuses | {each.name: counted[each.name] > 0 for each in self._by_turn}

    def _with_unlisted_bonuses(
        self, entries: list[Entry], listed: dict[str, float], most: int
    ) -> tuple[Position, dict[str, float]]:
        """A bonus for single turns that the card leaves out is 0, unless its total needs some."""
        unlisted = [bonus for bonus in self._by_turn if bonus.name not in listed]
        none = dict.fromkeys((bonus.name for bonus in unlisted), 0)

        def attempt(extra: dict[str, int]) -> tuple[Position, dict[str, float]]:
            more = [(f"{name}_bonus", points) for name, points in extra.items()]
            return position_from_entries(self._rules, [*entries, *more]), listed | extra

        try:
            return attempt(none)
        except PositionError:
            for bonus in unlisted:
                for times in range(1, most):
                    with suppress(PositionError):
                        return attempt(none | {bonus.name: times * bonus.points})
            raise
