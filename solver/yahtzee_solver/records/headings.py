"""The headings of a record, which set up a game and mostly hold for the games after it."""

import os
import re
from collections.abc import Mapping
from pathlib import Path

from yahtzee_solver.errors import RecordError, quote, suggest
from yahtzee_solver.io.cards.entries import as_number
from yahtzee_solver.io.rule_files import find_rule_file, load_rules
from yahtzee_solver.records.lines import Line, RecordBlock
from yahtzee_solver.records.record import (
    ENDGAME_ONLY,
    SEATS,
    VERSION,
    Aim,
    Record,
    check_players,
    find_player,
)
from yahtzee_solver.records.turn_text import QUOTED, TurnReader, unquote
from yahtzee_solver.rules.game import Rules
from yahtzee_solver.rules.loader import change_rules, parse_rules, parse_value
from yahtzee_solver.text import printable

_ENDED_BY = {"rules": ("joker", "set", "|"), "format": ("setting",), "players": ("seat",)}
"""A heading ends what earlier games said under these others."""
_FOR_ONE_GAME = ("game", "seed", "target", "aim")


class HeadingReader:
    """Reads the headings of one file's blocks, in order."""

    def __init__(
        self, source: str, rules: Rules | None, changes: Mapping[str, object], default: str
    ) -> None:
        self.line = 0
        """The line being read, to which any error belongs."""
        self._source = printable(source)
        self._folder = Path(source).parent
        self._rules = rules
        self._changes = changes
        self._default = default
        self._standing: dict[str, list[Line]] = {}
        self._readers: dict[object, TurnReader] = {}

    def _inherit(self, block: RecordBlock) -> None:
        own = block.headings
        ended = {*_FOR_ONE_GAME, *(k for key in own for k in _ENDED_BY.get(key, ()))}
        headings = {} if "version" in own else self._standing
        headings = {key: lines for key, lines in headings.items() if key not in ended}
        for key, lines in own.items():
            repeats = key in ("set", "setting", "seat")
            latest = {line.text.partition("=")[0]: line for line in headings.get(key, [])}
            headings[key] = [*latest.values(), *lines] if repeats else lines
        block.headings = self._standing = headings

    def _text(self, block: RecordBlock, key: str) -> str:
        """The value of a heading that a game has at most once."""
        self.line = block.last(key).number
        if len(set(block.texts(key))) > 1:
            raise RecordError(f"This game has two different {key}: lines. Keep one.")
        return unquote(block.last(key).text)

    def _pairs(self, block: RecordBlock, key: str) -> dict[str, object]:
        pairs = {}
        for self.line, text, _ in block.headings.get(key, ()):
            name, equals, value = text.partition("=")
            if not equals:
                raise RecordError(f"{quote(text)} has no value. Write {key}: name=value.")
            pairs[name.strip().replace("-", "_")] = parse_value(value)
        return pairs

    def read(self, block: RecordBlock) -> tuple[Record, TurnReader]:
        """The game that the headings describe, with no turns, and the reader for its turns."""
        self._inherit(block)
        version = self._text(block, "version")
        if version and as_number(version) not in range(1, VERSION + 1):
            raise RecordError(
                f"This release reads records up to version {VERSION}, not {quote(version)}. "
                "Upgrade yahtzee-solver."
            )
        key = tuple(block.texts(key) for key in ("rules", *_ENDED_BY["rules"]))
        if key not in self._readers:
            self._readers[key] = TurnReader(self._read_rules(block))
        reader = self._readers[key]
        if (seed := self._text(block, "seed")) and not re.fullmatch("[0-9]{1,40}", seed):
            raise RecordError(f"The seed {quote(seed)} is not a whole number. Write one, like 7.")
        if (target := self._text(block, "target")) and not re.fullmatch("-?[0-9]{1,10}", target):
            raise RecordError(f"The target {quote(target)} is not a score. Write one, like 250.")
        aim_text = " ".join(self._text(block, "aim").lower().split())
        aim = _read_aim(aim_text.removesuffix(ENDGAME_ONLY), bool(target))
        record = Record(
            reader.rules,
            players := self._read_players(block),
            title=self._text(block, "game"),
            format=self._text(block, "format"),
            settings=self._read_settings(block),
            seed=int(seed) if seed else None,
            target=int(target) if target else None,
            source=self._source,
            line=block.line,
            aim=aim,
            version=int(as_number(version) or VERSION),
            endgame_only=aim_text.endswith(ENDGAME_ONLY),
            seats=self._read_seats(block, players),
        )
        return record, reader

    def _read_rules(self, block: RecordBlock) -> Rules:
        if self._rules:
            return change_rules(self._rules, **self._changes) if self._changes else self._rules
        changes = self._pairs(block, "set")
        if joker := self._text(block, "joker"):
            changes = {"joker": joker.lower(), **changes}
        changes |= self._changes
        name = self._text(block, "rules")
        if embedded := block.texts("|"):
            return parse_rules("\n".join(embedded), printable(name) or "embedded", **changes)
        name = name or self._default
        beside = find_rule_file(name, self._folder)
        is_beside = beside == self._folder / name and os.path.isfile(beside)  # noqa: PTH113
        return load_rules(beside if is_beside else name, **changes)

    def _read_settings(self, block: RecordBlock) -> dict[str, object]:
        """Records of 1.1 may set an `objective`. It chose the advice, and never the winner."""
        settings = self._pairs(block, "setting")
        settings.pop("objective", None)
        return settings

    def _read_players(self, block: RecordBlock) -> tuple[str, ...]:
        names: list[str] = []
        for self.line, text, _ in block.headings.get("players", ()):
            names += split_players(text)
            check_players(names)
        return tuple(names)

    def _read_seats(self, block: RecordBlock, players: tuple[str, ...]) -> dict[str, str]:
        seats: dict[str, str] = {}
        for self.line, text, _ in block.headings.get("seat", ()):
            seats.update([read_seat(text, players or ("",))])
        return seats


def _read_aim(text: str, has_target: bool) -> Aim | None:
    if not text:
        return None
    known = [aim.value for aim in Aim]
    if text not in known:
        raise RecordError(f"{quote(text)} is not an aim. {suggest(text, known)}")
    aim = Aim(text)
    if aim is Aim.TARGET and not has_target:
        raise RecordError(
            "The aim is a target, and the game has none. Add a line like target: 250."
        )
    return aim


def read_seat(text: str, players: tuple[str, ...]) -> tuple[str, str]:
    """The player and the seat in `Bob=easy` or `Bob=average=200`. A lone player needs no name."""
    name, _, kind = (part.strip() for part in text.rpartition("="))
    before, _, word = (part.strip() for part in name.rpartition("="))
    if word.lower() == "average" and re.fullmatch(r"[0-9]{1,9}(\.[0-9]{1,9})?", kind):
        name = before
        kind = f"average={kind}"
    elif kind.lower() not in SEATS:
        raise RecordError(f"{quote(kind)} is not a kind of seat. {suggest(kind.lower(), SEATS)}")
    if not name and len(players) > 1:
        raise RecordError(f"Say whose seat it is, as in {printable(players[-1])}={kind}.")
    return players[find_player(players, unquote(name)) if name else 0], kind.lower()


def split_players(text: str) -> list[str]:
    """The names in `Ann, Bob, "Smith, J"`."""
    names = (name.strip() for name in re.findall(rf"\s*{QUOTED}\s*(?=[,;]|$)|[^,;]+", text))
    return [unquote(name) for name in names if name]
