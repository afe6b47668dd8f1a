"""A card typed on one line: the one that a record starts from, or an opponent's."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from yahtzee_solver.errors import Field, Message, PositionError, quote, worded
from yahtzee_solver.io.cards.entries import as_number
from yahtzee_solver.io.cards.filled import read_card
from yahtzee_solver.io.cards.standing import OpenEntryError
from yahtzee_solver.io.cards.turn_bonuses import is_yahtzee_bonus
from yahtzee_solver.position import Position
from yahtzee_solver.rules.game import Rules
from yahtzee_solver.rules.loader import parse_value
from yahtzee_solver.text import in_a_row, show_number

_TOTAL = re.compile(r"(?:total\s*[=:]?)?\s*([^\s=:]+)", re.I)
_OPEN = re.compile(r"(?<![^\s,;])open(?:\s*[=:]|\s|$)", re.I)


@lru_cache(maxsize=32)
def read_opponent(rules: Rules, text: str) -> Position:
    """From `ones=3 fours=12`, `open fours,chance upper=48 total=190` or `total=245`.

    `total=0` alone is an empty card.
    """
    if total := _total_alone(text):
        return _finished_on(rules, total)
    if _OPEN.search(text):
        return read_start(rules, "open", re.sub(r"""[\[\]'"]""", "", _OPEN.sub("", text, count=1)))
    return read_start(rules, "card", text)


def finished_notes(against: Sequence[object]) -> tuple[str, ...]:
    """Say that a bare total was taken as a final one, since it may be meant as a score so far."""
    totals = [_total_alone(each) if isinstance(each, str) else None for each in against]
    finished = [
        f"opponent {seat} has finished on {show_number(total)}"
        for seat, total in enumerate(totals, start=1)
        if total
    ]
    if not finished:
        return ()
    taken = f"This takes it that {in_a_row(finished)}. "
    remedy = "For one who is still playing, give the card, as in "
    return (Message(taken, remedy, Field("against", "ones=3 fours=12"), "."),)


def bonus_notes(rules: Rules, card: str | None, total: float | None) -> tuple[str, ...]:
    """Name the bonuses of house rules that a typed card is taken to have earned."""
    if not card:
        return ()
    written = [bonus for bonus in rules.bonuses if bonus.points]
    own = [bonus.name for bonus in written if not is_yahtzee_bonus(rules, bonus)]
    if not own:
        return ()
    earned = read_card(rules, card, total).earned
    return tuple(f"The card has earned the {name} bonus." for name in own if earned.get(name))


def _total_alone(text: str) -> float | None:
    alone = _TOTAL.fullmatch(text.strip())
    return as_number(alone[1]) if alone else None


def read_start(rules: Rules, kind: str, text: str) -> Position:
    """A starting card: `ones=3 fours=12` after `card`, or `fives,4k upper=51` after `open`."""
    facts = r"\b(upper|yahtzee|total|spare)\s*=\s*([^\s,;]+)"
    given: dict[str, Any] = {
        key.lower(): parse_value(value) for key, value in re.findall(facts, text, re.I)
    }
    boxes = re.sub(facts, "", text, flags=re.I)
    try:
        if kind == "card":
            return Position.from_card(rules, text)
        if boxes.strip().lower() == "none" and given.keys() == {"total"}:
            return _finished_on(rules, given["total"])
        return Position.from_open(rules, boxes, **given)
    except PositionError as error:
        raise PositionError(worded(error, _as_written)) from None


def settled_card(rules: Rules, text: str) -> str:
    """A starting card of version 1 or 2, in which a bonus that it leaves open was not earned."""
    for _ in (*rules.bonuses, *rules.counters):
        try:
            read_card(rules, text, None)
        except OpenEntryError as error:
            text += f" {error.least}"
        except PositionError:
            break
    return text


def _finished_on(rules: Rules, written: object) -> Position:
    """The card of a player of whom only the final total is known."""
    from yahtzee_solver.records.results import after_total

    total = as_number(written)
    if total is None:
        raise PositionError(f"{quote(written)} is not a total. Write one, like total=245.")
    return after_total(Position.start(rules), total)


def _as_written(field: str, _: object) -> str:
    """A field of a starting card as a record has it."""
    return {"open": "`open`", "card": "`card`"}.get(field, f"{field}=")
