"""A card typed on one line, split into names and what is written beside each."""

import re

from yahtzee_solver.errors import PositionError, quote
from yahtzee_solver.io.boxes import meanings, split_names
from yahtzee_solver.io.cards.entries import DASHES
from yahtzee_solver.io.cards.sums import find_sum
from yahtzee_solver.rules.game import Rules

MADE = object()
"""What stands beside a box that is named without its points, as in `fh, ss`."""

LONGEST_CARD = 10_000
_BETWEEN = " \t\n,;|"
_WRAPPING = str.maketrans(dict.fromkeys('{}[]"\u201c\u201d\u00a0', " "))
_END = r"(?=[\s,;|]|$)"
_SCORE = rf"(?:[-+\u2212]?\d+(?:,0+|,5|(?:,\d\d\d)+|\.\d*)?|[{DASHES}]+|[xX/]){_END}"
_NAME_SIGN_VALUE = rf"([^=:]*)[=:]([ \t]*{_SCORE}|[^\s,;|]*)"


def typed_entries(rules: Rules, text: str) -> list[tuple[str, object]]:
    """The entries of a card in which some boxes may have no points."""
    with_points, rest = _split(text)
    entries: list[tuple[str, object]] = []
    for name, written in with_points:
        *made, last = _names_in(rules, name)
        entries += [(each, MADE) for each in made]
        entries.append((last, written))
    if rest:
        names = _names_in(rules, rest)
        if not meanings(rules, names[-1]):
            raise _without_points(names[-1])
        entries += [(each, MADE) for each in names]
    return entries


def split_entries(text: str) -> list[tuple[str, str]]:
    """The entries of `ones=3 full house: 25`, or of `ones 3, full house 25`."""
    entries, rest = _split(text)
    if rest:
        raise _without_points(rest)
    return entries


def _split(text: str) -> tuple[list[tuple[str, str]], str]:
    """The names that have something beside them, and the text after the last of those."""
    if len(text) > LONGEST_CARD:
        raise PositionError(f"A card is at most {LONGEST_CARD:,} characters. List each box once.")
    rest = text.translate(_WRAPPING).strip(_BETWEEN)
    name_sign_value = re.compile(_NAME_SIGN_VALUE).match
    entries = []
    while rest:
        if entry := name_sign_value(rest):
            name = entry[1]
            written = entry[2].strip()
            rest = rest[entry.end() :]
        elif value := re.search(rf"\s(?:[{DASHES}]\s+(?=\d+{_END}))?({_SCORE})", rest):
            name = rest[: value.start()]
            written = value[1]
            rest = rest[value.end() :]
        else:
            break
        entries.append((name.strip(_BETWEEN + "'"), written))
        rest = rest.lstrip(_BETWEEN)
    return entries, rest


def _names_in(rules: Rules, text: str) -> list[str]:
    """The names in `fh, ss, ones`. Text that is one name, or no such list, stays whole."""
    if meanings(rules, text) or find_sum(rules, text):
        return [text]
    names = split_names(text, lambda name: meanings(rules, name) or find_sum(rules, name))
    has_number = any(name.isdigit() for name in names)
    if not names or has_number or not all(meanings(rules, name) for name in names[:-1]):
        return [text]
    return names


def _without_points(text: str) -> PositionError:
    return PositionError(
        f"{quote(text)} has no points. Write each filled box as name=points, like ones=3."
    )
