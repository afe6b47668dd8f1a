"""The spare rolls that stand among a card's boxes, as in `ones=3 fours=12 spare=2`."""

import re
from collections.abc import Mapping

from yahtzee_solver.errors import PositionError, quote
from yahtzee_solver.io.cards.entries import as_number
from yahtzee_solver.rules.game import Rules

_SPARE = re.compile(r"\bspare(?:[ _-]?rolls?)?\s*[=:]\s*([^\s,;|]*)", re.I)


def take_spare(
    rules: Rules, card: str | Mapping[str, float], given: int | None
) -> tuple[str | Mapping[str, float], int | None]:
    """A card without its spare rolls, and those. If they are `given` too, the two must agree."""
    if not isinstance(card, str) or not rules.has_bank or "spare" in rules.box_ids:
        return card, given
    for written in _SPARE.findall(card):
        if (number := as_number(written)) is None or number % 1:
            raise PositionError(f"{quote(written)} is no number of spare rolls. Write spare=2.")
        if given not in (None, number):
            both = f"{quote(given)} and as {int(number)}"
            raise PositionError(f"The spare rolls are given as {both}. Keep one.")
        given = int(number)
    return _SPARE.sub("", card), given
