"""Corrections of earlier turns as they are typed: `Bob 3 sixes 24; 7 chance 22`."""

import re
from contextlib import suppress

from yahtzee_solver.errors import PositionError
from yahtzee_solver.records.record import Record, TurnLog, name_key
from yahtzee_solver.records.turn_text import TurnReader
from yahtzee_solver.text import printable

_NUMBERED = re.compile(r"(?:turn\s*)?([0-9]{1,2})[:.]?\s+(.+)", re.IGNORECASE)


def read_corrections(record: Record, reader: TurnReader, text: str) -> dict[int, TurnLog]:
    """The new turns, by their places in the record.

    Each may name a player and a turn's number. By default it is the last turn of the player who
    was named before it, or else who has just moved.
    """
    if not record.turns:
        raise PositionError("No turn is finished yet, so there is none to fix.")
    seat = record.turns[-1].player
    corrections = {}
    for part in text.split(";"):
        seat, rest = _split_player(record, part.strip(), seat)
        if numbered := _NUMBERED.fullmatch(rest):  # The name may also follow the number.
            seat, after = _split_player(record, numbered[2], seat)
            rest = rest.removesuffix(numbered[2]) + after
        number, turn = _read_numbered(reader, rest, len(record.rules.boxes))
        if not turn.is_finished:
            name = f"{printable(record.players[seat])} ".lstrip()
            raise PositionError(
                f"Give the turn as it should be, as in: fix {name}3 sixes 24. "
                "Type turns to see their numbers."
            )
        place = _place_of(record, seat, number)
        notes = {**record.turns[place].notes, **turn.notes}
        corrections[place] = turn._replace(player=seat, notes=notes)
    return corrections


def _split_player(record: Record, text: str, usual: int) -> tuple[int, str]:
    for seat, name in sorted(enumerate(record.players), key=lambda each: -len(each[1])):
        rest = re.fullmatch(r"(?:['\u2019]s)?(?:[\s:,]+(.*))?", text[len(name) :])
        if name and rest and name_key(text[: len(name)]) == name_key(name):
            return seat, rest[1] or ""
    return usual, text


def _read_numbered(reader: TurnReader, text: str, turns: int) -> tuple[int | None, TurnLog]:
    """A leading number is the turn's, unless it begins the dice or a box such as `3 of a kind`."""
    if re.fullmatch(r"(?i)(?:turn\s*)?[0-9]{1,2}\s*", text):
        return None, TurnLog()
    numbered = _NUMBERED.fullmatch(text)
    if numbered is None or int(numbered[1]) > turns:
        return None, reader.read(text)
    try:
        return int(numbered[1]), reader.read(numbered[2])
    except PositionError:
        with suppress(PositionError):
            return None, reader.read(text)
        raise


def _place_of(record: Record, seat: int, number: int | None) -> int:
    own = [place for place, turn in enumerate(record.turns) if turn.player == seat]
    for place in reversed(own):
        if number in (None, record.turn_number(place)):
            return place
    name = printable(record.players[seat]) or "This game"
    which = "turn" if number is None else f"turn {number}"
    raise PositionError(f"{name} has no finished {which}. Type turns to see those that there are.")
