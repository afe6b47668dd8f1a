"""The spare rolls that stand among a card's boxes, as in `ones=3 fours=12 spare=2`."""

from yahtzee_solver.errors import PositionError, quote
from yahtzee_solver.io.boxes import meanings, plain
from yahtzee_solver.io.cards.entries import as_number, is_blank
from yahtzee_solver.rules.game import Rules

_NAMES = ("spare", "spareroll", "sparerolls", "savedrolls")


def names_spare(rules: Rules, name: object) -> bool:
    return isinstance(name, str) and plain(name) in _NAMES and not meanings(rules, name)


def read_spare(written: object, given: int | None) -> int | None:
    """The spare rolls written on a card. If they are `given` too, the two must agree."""
    if is_blank(written):
        return given
    if (number := as_number(written)) is None or number % 1:
        raise PositionError(f"{quote(written)} is no number of spare rolls. Write spare=2.")
    if given not in (None, number):
        both = f"{quote(given)} and as {int(number)}"
        raise PositionError(f"The spare rolls are given as {both}. Keep one.")
    return int(number)
