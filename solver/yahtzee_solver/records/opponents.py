"""An opponent as people know one: by their card, by their open boxes, or by their final total."""

import re

from yahtzee_solver.io.cards.entries import as_number
from yahtzee_solver.position import Position
from yahtzee_solver.records.reader import read_start
from yahtzee_solver.records.results import after_total
from yahtzee_solver.rules.game import Rules

_TOTAL = re.compile(r"(?:total\s*[=:]?)?\s*([^\s=:]+)", re.I)
_OPEN = re.compile(r"(?<![^\s,;])open(?:\s*[=:]|\s|$)", re.I)


def read_opponent(rules: Rules, text: str) -> Position:
    """From `ones=3 fours=12`, `open fours,chance upper=48 total=190` or `total=245`.

    `total=0` alone is an empty card.
    """
    if (alone := _TOTAL.fullmatch(text.strip())) and (total := as_number(alone[1])):
        return after_total(Position.start(rules), total)
    if _OPEN.search(text):
        return read_start(rules, "open", re.sub(r"""[\[\]'"]""", "", _OPEN.sub("", text, count=1)))
    return read_start(rules, "card", text)
