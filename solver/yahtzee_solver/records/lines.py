"""The lines of a file of game records, sorted into headings and the turns under them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from yahtzee_solver.records.turn_text import QUOTED, unquote

LONGEST_LINE = 10_000
REMARKS = ("date", "time", "place", "event", "title", "note", "notes", "comment")
HEADINGS = (
    *("version", "rules", "joker", "set", "format", "setting", "players", "player"),
    *("game", "seed", "target", *REMARKS),
)
START_WORDS = ("card", "open")
_HEADING = re.compile(rf"({'|'.join(HEADINGS)})(?:\s*[:=]\s*(.*)|\s+([^:]*|\d+:.*)|)", re.I)
_WHOSE = rf"(?:{QUOTED}|[^\d=][^=]*)\s*="
_SEAT = rf"(?:{_WHOSE})?(?:[^\d=]*|\s*average\s*=\s*[\d.]+)"
_LATER_HEADING = re.compile(rf"(aim)\s*:\s*([^\d=]*)|(seat)\s*:\s*({_SEAT})", re.I)
"""Version 1 lets a player be called Aim or Seat, so these match no turn of theirs."""
START = re.compile(rf"({'|'.join(START_WORDS)})(?:\s*:\s*|\s+|$)(.*)", re.I)
NAMED = re.compile(rf'({QUOTED}|[^:="]+)\s*:\s*(.*)')
_BEFORE_COMMENT = re.compile(rf"(?:{QUOTED}|[^#])*")
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200e\u200f\u2060\u00ad"))
_TYPESET = str.maketrans("\u201c\u201d\u201e\uff1a", '""":')


class Line(NamedTuple):
    number: int
    text: str
    after_gap: bool = False


@dataclass
class RecordBlock:
    """Some headings, by key, and the lines up to the next."""

    line: int
    headings: dict[str, list[Line]] = field(default_factory=dict)
    body: list[Line] = field(default_factory=list)
    has_turns: bool = False

    def last(self, key: str) -> Line:
        return self.headings.get(key, [Line(self.line, "")])[-1]

    def texts(self, key: str) -> tuple[str, ...]:
        return tuple(line.text for line in self.headings.get(key, ()))


def named_format(text: str) -> str:
    """The format of the first game in some text, which may decide its rules."""
    return next((unquote(block.last("format").text) for block in split_blocks(text)), "")


def split_blocks(text: str) -> Iterator[RecordBlock]:
    block = None
    after_gap = False
    for number, raw in enumerate(text.split("\n"), start=1):
        key, value = _classify(raw)
        if key is None:
            after_gap = True
            continue
        starts_again = block and key in ("game", "version") and key in block.headings
        if block and key and (block.has_turns or starts_again):
            yield block
            block = None
        block = block or RecordBlock(number)
        if key:
            block.headings.setdefault(key, []).append(Line(number, value))
        else:
            block.body.append(Line(number, value, after_gap))
            block.has_turns = block.has_turns or not _is_start(value)
        after_gap = False
    if block:
        yield block


def heading_of(line: str) -> str | None:
    """A line's key if it is a heading, "" if it is a turn or a card, and otherwise None."""
    return _classify(line)[0]


def _is_start(text: str) -> bool:
    named = NAMED.fullmatch(text)
    return bool(START.fullmatch(text) or (named and START.fullmatch(named[2])))


def _classify(raw: str) -> tuple[str | None, str]:
    """A heading's key and value; or "" and a turn or a card; or None if there is nothing."""
    if len(raw) > LONGEST_LINE:
        return None if raw.lstrip().startswith("#") else "", raw
    text = (raw if raw.isascii() else raw.translate(_INVISIBLE)).strip()
    if text.startswith("|"):
        return "|", text[1:].removeprefix(" ")
    if '"' not in text:
        text = text.translate(_TYPESET)
    if "#" in text and (kept := _BEFORE_COMMENT.match(text)):
        text = kept[0].rstrip()
    if text.startswith("```") or not text.strip("-=_*~ \t"):
        return None, ""
    if heading := _HEADING.fullmatch(text):
        key = heading[1].lower()
        if key in REMARKS:
            return None, ""
        return "players" if key == "player" else key, (heading[2] or heading[3] or "").strip()
    if heading := _LATER_HEADING.fullmatch(text):
        return (heading[1] or heading[3]).lower(), heading[2] or heading[4] or ""
    return "", text
