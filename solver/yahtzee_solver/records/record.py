"""A recorded game: its rules, its players, and every roll, hold and box."""

import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, field
from types import MappingProxyType
from typing import NamedTuple

from yahtzee_solver.errors import RecordError, quote
from yahtzee_solver.position import Position
from yahtzee_solver.rules.game import Rules

VERSION = 1
MOST_PLAYERS = 64
LONGEST_NAME = 40


def name_key(name: str) -> str:
    """A player's name in a form that is the same whatever its case and its encoding of accents."""
    return unicodedata.normalize("NFKC", name).casefold()


def check_players(names: list[str]) -> None:
    """Refuse names that cannot be told apart, and too many or too long ones."""
    if len(names) > MOST_PLAYERS:
        raise RecordError(f"A game has at most {MOST_PLAYERS} players. Split it into several.")
    for name in names:
        if not 0 < len(name) <= LONGEST_NAME:
            raise RecordError(f"A name has 1 to {LONGEST_NAME} characters. Change {quote(name)}.")
        if sum(name_key(other) == name_key(name) for other in names) > 1:
            raise RecordError(f"Two players are called {quote(name)}. Give each a name.")


class TurnLog(NamedTuple):
    """One player's turn, as far as it has gone."""

    player: int = 0
    """The player's seat, from 0."""
    hands: tuple[int, ...] = ()
    """The hand after each roll."""
    holds: tuple[int, ...] = ()
    """The hold after each roll. The last roll has one only while its reroll is awaited."""
    box: int | None = None
    points: int | None = None
    """The card points, where the record gives them."""
    notes: Mapping[str, str] = MappingProxyType({})
    """What a competition has its players declare, such as a call or a stake."""
    line: int = 0


class Problem(NamedTuple):
    """What is wrong at one place in a file."""

    source: str
    line: int
    message: str

    def __str__(self) -> str:
        place = f"{self.source}, line" if self.source else "Line"
        return f"{place} {self.line}: {self.message}"

    def to_json(self) -> dict[str, object]:
        return {"file": self.source, "line": self.line, "message": self.message}


@dataclass(frozen=True)
class Record:
    """One game of one or more players. Only its last turn can be unfinished."""

    rules: Rules
    players: tuple[str, ...] = ("",)
    turns: tuple[TurnLog, ...] = ()
    cards: Mapping[int, Position] = field(default_factory=dict, hash=False)
    """By seat, the cards of those who do not start from an empty one."""
    title: str = ""
    format: str = ""
    """The competition that the game is part of."""
    settings: Mapping[str, object] = field(default_factory=dict, hash=False)
    seed: int | None = None
    """What the dice are drawn from, if the coach rolls them."""
    target: int | None = None
    source: str = field(default="", compare=False)
    line: int = field(default=0, compare=False)
    number: int = field(default=1, compare=False)
    """Which game of its file it is."""

    def start(self, seat: int) -> Position:
        """A player's card before the first recorded turn."""
        return self.cards.get(seat) or Position.start(self.rules)

    def error(self, line: int, message: object) -> RecordError:
        """An error that names a line of this record."""
        return RecordError(Problem(self.source, line, str(message)))
