"""Whether a file is a game record or a sheet. Every command that takes both asks here."""

import re
from collections.abc import Callable
from enum import Enum, auto

from yahtzee_solver.errors import RecordError
from yahtzee_solver.io.sheets.pages import Content
from yahtzee_solver.records.reader import parse_records
from yahtzee_solver.records.record import Detail, Problem, Record
from yahtzee_solver.rules.game import Rules

_FIRST_LINES = 200
_FIRST_CHARACTERS = 200_000
_SHEET_ENDINGS = (".csv", ".tsv", ".json", ".jsonl", ".xlsx", ".ods")
_JSON = re.compile(r'\s*[\[{][\s\[{]*"')
_RECORD_HEADING = re.compile(r"(?im)^\s*(?:version|rules|format|joker|set) *:")
_RECORD_TURN = re.compile(r"(?im)^ *players *:|: *(?:\d{5}|scored|total=)")
_DICE_FIRST = re.compile(r"(?m)^ *[1-6]{5} +[a-z]")


class FileKind(Enum):
    RECORD = auto()
    """Also what is neither, since a record's reader names the first line that it cannot read."""
    SHEET = auto()
    EITHER = auto()
    """One player's boxes and points, a line each: a finished card, or its turns in order."""


def kind_of(name: str, content: Content, load_rules: Callable[[], Rules]) -> FileKind:
    """The kind of a file, by how it begins. The rules are loaded only if it names none."""
    if isinstance(content, bytes) or _JSON.match(content):
        return FileKind.SHEET
    start = _start_of(content)
    is_named_sheet = name.lower().endswith(_SHEET_ENDINGS)
    if _RECORD_HEADING.search(start[:1000]) and not is_named_sheet:
        return FileKind.RECORD
    rules = load_rules()
    if is_named_sheet and not _is_whole_record(start, _unless_named(rules, start)):
        return FileKind.SHEET
    return _kind_by_reading(name, start, rules)


def _kind_by_reading(name: str, start: str, rules: Rules) -> FileKind:
    """Read the start of a text both ways. Most files do without these imports."""
    from yahtzee_solver.io.sheets.hosts import has_rounds
    from yahtzee_solver.io.sheets.reader import most_boxes

    problems: list[Problem] = []
    games = parse_records(start, name, rules=_unless_named(rules, start), report=problems.append)
    has_turns = any(game.turns for game in games)
    if any(map(_is_no_card, games)):
        return FileKind.RECORD
    boxes = most_boxes(rules, start)
    if has_turns and boxes == len(rules.boxes):
        return FileKind.SHEET if problems else FileKind.EITHER
    if has_turns and not problems:
        return FileKind.RECORD
    if boxes > 1 and not has_turns:
        return FileKind.SHEET
    return (
        FileKind.SHEET if has_rounds(start) and not _RECORD_TURN.search(start) else FileKind.RECORD
    )


def looks_like_record(text: str) -> bool:
    """Whether a text has a record's headings or any turn, whatever slips it has besides."""
    start = _start_of(text)
    if any(sign.search(start) for sign in (_RECORD_HEADING, _RECORD_TURN, _DICE_FIRST)):
        return True
    return _is_whole_record(start, None)


def _start_of(text: str) -> str:
    return "\n".join(text[:_FIRST_CHARACTERS].split("\n")[:_FIRST_LINES])


def _is_whole_record(text: str, rules: Rules | None) -> bool:
    try:
        return any(game.turns for game in parse_records(text, rules=rules))
    except RecordError:
        return False


def _unless_named(rules: Rules, text: str) -> Rules | None:
    return None if _RECORD_HEADING.search(text) else rules


def _is_no_card(game: Record) -> bool:
    """Whether a game has what no card has: dice, a second player's turn, or points alone."""
    return any(
        (turn.hands and turn.box is not None) or turn.player or turn.detail == Detail.POINTS
        for turn in game.turns
    )
