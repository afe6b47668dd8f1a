"""The file that keeps a game while it is played."""

from __future__ import annotations

import time
from collections.abc import Sequence
from dataclasses import replace
from itertools import count
from pathlib import Path

from yahtzee_solver.errors import RecordError, TableError
from yahtzee_solver.files import check_place, own_inputs, replacing, writing_to
from yahtzee_solver.game.replay import read_records
from yahtzee_solver.io.cards.turn_bonuses import is_yahtzee_bonus
from yahtzee_solver.io.text_files import read_text
from yahtzee_solver.records.reader import LARGEST_FILE
from yahtzee_solver.records.record import VERSION, Record, TurnLog
from yahtzee_solver.records.writer import format_records, format_turns, in_this_version, restated
from yahtzee_solver.text import printable


class RecordFile:
    """A record that is replaced whole at each step, so that a kill leaves one or the other.

    What a resumed file held stays as it was typed, up to the first turn that is undone, and but
    for turns that are corrected.
    """

    def __init__(self, path: Path) -> None:
        self.path = path
        self.name = printable(str(path))
        with writing_to(path):
            check_place(path)
        self._on_disk = self._last_tried = self._read()
        """Ctrl-C during a save may leave either text in the file."""
        self._typed: list[str] = []
        self._typed_game: Record | None = None
        """The last game of those lines."""
        self._typed_games = 0
        self._has_old_cards = False
        """Whether a starting card among them would mean less in this version of the format."""

    @classmethod
    def create(cls, path: Path) -> RecordFile:
        """A file that does not exist yet."""
        try:
            path.touch(exist_ok=False)
        except (OSError, ValueError) as error:
            reason = getattr(error, "strerror", None) or error
            name = printable(str(path))
            raise RecordError(f"Cannot create {name}: {reason}. Name another file.") from None
        return cls(path)

    @classmethod
    def dated(cls) -> RecordFile:
        """A new file in the current folder, named for the day."""
        paths = (Path(time.strftime(f"yahtzee-%Y-%m-%d-{number}.txt")) for number in count(1))
        return cls.create(next(path for path in paths if not path.exists()))

    def _read(self) -> str:
        with own_inputs():  # This file is read in order to be replaced.
            return read_text(self.path, most_bytes=LARGEST_FILE, error=RecordError)

    def games(self) -> list[Record]:
        """The games that the file holds."""
        return read_records(self._on_disk, str(self.path))

    def keep_text(self, games: Sequence[Record]) -> None:
        """From here on keep the file's text, which holds `games`, and only add to it."""
        self._typed = self._on_disk.rstrip("\n").split("\n")
        self._typed_games = len(games) if games[-1].format else 1
        self._typed_game = games[-1]
        self._has_old_cards = any(map(_has_old_card, games))

    def save(self, records: Sequence[Record], completed: int) -> None:
        """Write some games, the last of which has `completed` turns that are done with."""
        text = self._text(records, completed)
        if text == self._on_disk == self._last_tried:
            return
        found = self._read() if self.path.exists() else self._on_disk
        if found not in (self._on_disk, self._last_tried):
            raise RecordError(f"Another program has changed {self.name}, so it is left alone.")
        self._on_disk = found
        self._last_tried = text
        try:
            with replacing(self.path) as file:
                file.write(text.encode())
        except TableError as error:
            raise RecordError(str(error)) from None
        self._on_disk = text

    def _text(self, records: Sequence[Record], completed: int) -> str:
        if (typed := self._typed_game) is None:
            return format_records(records)
        last, *later = records[self._typed_games - 1 :]
        if not later and completed < len(typed.turns):
            del self._typed[typed.turns[completed].line - 1 :]
            self._typed_game = typed = replace(typed, turns=typed.turns[:completed])
        lines = [*self._typed, *format_turns(last, last.turns[len(typed.turns) :])]
        for old, new in zip(typed.turns, last.turns, strict=False):
            if not _is_same(old, new):
                (lines[old.line - 1],) = format_turns(last, [new])
        lines = restated(lines, typed, last)
        if lines != self._typed and not self._has_old_cards:
            lines = in_this_version(lines)
        text = "\n".join(lines) + "\n"
        return text + ("\n" + format_records(later) if later else "")


def _has_old_card(game: Record) -> bool:
    """Only a bonus of house rules can be left open by a card."""
    has_own_bonus = any(not is_yahtzee_bonus(game.rules, each) for each in game.rules.bonuses)
    return game.version < VERSION and bool(game.cards) and has_own_bonus


def _is_same(typed: TurnLog, played: TurnLog) -> bool:
    """A turn that has been played has its points, and its notes as the referee spells them."""
    points = played.points if typed.points is None else typed.points
    completed = typed._replace(points=points, notes=played.notes, line=played.line)
    return played == completed and played.notes.keys() <= typed.notes.keys()
