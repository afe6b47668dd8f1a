"""A doubt about a value, and what the checks for one share."""

from typing import NamedTuple

from yahtzee_solver.errors import Part, quote
from yahtzee_solver.io.box_aliases import KINDS
from yahtzee_solver.io.boxes import plain
from yahtzee_solver.io.sheets.ledger import Leftover

BOXES_OF_OTHER_GAMES = frozenset(
    name for kind, names in KINDS.items() for name in (plain(kind), *names.split()) if len(name) > 3
)
FIRST_CELLS = 60
"""How much of a long row or column shows what kind it is."""
MOST_MARKS = 4
"""Beside boxes, more different words than this are remarks."""
OR_ELSE = "If it does not count, head it Note or delete it."


class Doubt(NamedTuple):
    number: int
    """Which of a leftover's texts it is about."""
    reason: tuple[Part, ...]
    """What follows the cell and its text in the refusal."""


def could_be(number: int, leftover: Leftover, what: str, remedy: str) -> Doubt:
    under = f" under {quote(leftover.heading)}" if leftover.heading else ""
    return Doubt(number, (f"{under}, which could be {what}. {remedy} {OR_ELSE}",))


def places_of(texts: set[str], leftover: Leftover) -> list[int]:
    return [number for number, text in enumerate(leftover.texts) if text in texts] if texts else []
