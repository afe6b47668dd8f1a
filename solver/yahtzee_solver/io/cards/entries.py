"""One entry of a card: the number as people write it, and whether its box can hold it."""

import re
from collections.abc import Iterable
from itertools import groupby
from numbers import Real

from yahtzee_solver.errors import PositionError, quote
from yahtzee_solver.io.boxes import fixed_score, possible_scores
from yahtzee_solver.rules.game import Rules
from yahtzee_solver.text import show_number

LARGEST_ENTRY = 10**12
DASHES = "-\u2010\u2011\u2012\u2013\u2014\u2015\u2212"
_STRIKES = frozenset(DASHES + "/\\xX\u00d7")
_THOUSANDS = r"[+-]?[1-9][0-9]{0,2}(,[0-9]{3})+(\.[0-9]+)?"
_NUMBER = r"[+-]?[0-9]+([.,][0-9]*)?([eE][+-][0-9]{2})?"


def as_number(written: object) -> float | None:
    """The number in `12`, `"12.0"`, `"12,0"` or `"1,250"`; None if it is anything else."""
    if isinstance(written, str):
        if written.isdecimal() and written.isascii() and len(written) < 10:
            return float(written)
        text = written.strip().removeprefix("'").replace("\u2212", "-").replace("\u2013", "-")
        if not text.isascii():
            import unicodedata

            text = unicodedata.normalize("NFKC", text)
        if re.fullmatch(_THOUSANDS, text):
            written = float(text.replace(",", ""))
        elif re.fullmatch(_NUMBER, text):
            written = float(text.replace(",", "."))
    if isinstance(written, bool) or not isinstance(written, Real):
        return None
    return float(written) if written < LARGEST_ENTRY and not written <= -LARGEST_ENTRY else None


def is_blank(written: object) -> bool:
    return written is None or (isinstance(written, str) and not written.strip())


def is_dash(written: object) -> bool:
    """Whether this is a dash, or another mark with which people strike out a box."""
    return isinstance(written, str) and not is_blank(written) and set(written.strip()) <= _STRIKES


def read_points(name: str, written: object) -> float | None:
    """The number written beside a name; None for a blank, which is an open box."""
    if is_blank(written):
        return None
    if is_dash(written):
        mark = "a dash" if str(written).strip()[0] in DASHES else quote(written)
        raise PositionError(
            f"{quote(name)} has {mark}, which means open to some and zero to others. "
            "Leave it blank if the box is open, or write 0."
        )
    if (number := as_number(written)) is None:
        raise PositionError(
            f"{quote(name)} has {quote(written)}, which is not a score. "
            "Write its points, or leave it blank if it is open."
        )
    return number


def bonus_in_box(rules: Rules, box: int, points: float) -> int:
    """How much of an entry is Yahtzee bonuses, which people add to that box: 100 of 150."""
    each = next((bonus.points for bonus in rules.bonuses if bonus.name == "yahtzee"), 0)
    if rules.yahtzee_boxes != 1 << box or each <= 0:
        return 0
    extra = points - possible_scores(rules, box)[-1]
    return int(extra) if extra > 0 and extra % each == 0 else 0


def check_entry(rules: Rules, box: int, points: float) -> int:
    """`points` as a whole number, if some roll gives that in the box."""
    scores = possible_scores(rules, box)
    if points not in scores:
        raise PositionError(
            f"No roll gives {show_number(points)} in {rules.boxes[box].title} "
            f"({rules.box_ids[box]}). Its possible scores are {show_scores(scores)}."
        )
    return int(points)


def made_score(rules: Rules, box: int) -> int:
    """The points of a box that is named without any, which must be the only ones it can score."""
    points = fixed_score(rules, box)
    if points is None:
        example = f"{rules.box_ids[box]}={possible_scores(rules, box)[-1]}"
        raise PositionError(f"{rules.boxes[box].title} has no points. Add them, like {example}.")
    return points


def show_scores(scores: Iterable[int]) -> str:
    """Whole numbers in order, with long runs cut short: `0, 5 to 30`."""
    parts: list[str] = []
    for _, pairs in groupby(enumerate(sorted(scores)), key=lambda pair: pair[1] - pair[0]):
        run = [str(score) for _, score in pairs]
        parts += [f"{run[0]} to {run[-1]}"] if len(run) > 6 else run
    return ", ".join(parts)
