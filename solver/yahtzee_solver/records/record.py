"""A recorded game: its rules, its players, and every roll, hold and box."""

import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import IntEnum, StrEnum
from types import MappingProxyType
from typing import NamedTuple

from yahtzee_solver.commands import spell_flag
from yahtzee_solver.errors import Message, Part, RecordError, quote, suggest, worded
from yahtzee_solver.objectives.levels import LEVELS
from yahtzee_solver.position import Position
from yahtzee_solver.rules.game import Rules
from yahtzee_solver.text import printable

VERSION = 3
MOST_PLAYERS = 64
LONGEST_NAME = 40
ENDGAME_ONLY = " in the endgame"
HELPS = ("advised", "trained", "scored")
"""The kinds of help that a person can have from the coach. The first is the usual one."""
PERFECT = "computer"
SEATS = (*HELPS, *LEVELS, PERFECT)
"""A seat may also be `average=N`. The coach plays all but the `HELPS` itself: perfectly, or by the
strategy of that name."""


def is_computer(seat: str) -> bool:
    return seat not in HELPS


def is_fallible(seat: str) -> bool:
    return is_computer(seat) and seat != PERFECT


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


def find_player(players: Sequence[str], name: str) -> int:
    """The seat of the player with this name."""
    for seat, player in enumerate(players):
        if name_key(player) == name_key(name):
            return seat
    hint = suggest(name, map(printable, players)) if any(players) else "No player has a name."
    raise RecordError(f"{quote(name)} is not a player. {hint}")


class Aim(StrEnum):
    """What the players of a game play for."""

    MEAN = "mean"
    TARGET = "target"
    WIN = "win"


class Detail(IntEnum):
    """How much of a turn is known. Each includes those before it."""

    TOTAL = 0
    POINTS = 1
    BOX = 2
    DICE = 3


class TurnLog(NamedTuple):
    """One player's turn, as far as it has gone, or its result without the dice."""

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
    paid: float | None = None
    """What a turn without dice added to the total, where the record gives that."""
    total: float | None = None
    """The player's final total, which stands for all their remaining turns."""
    resigns: bool = False
    """Whether the player leaves the game in place of a turn."""
    roll: int | None = None
    """The roll on which a turn without dice ended, where the record gives that."""

    @property
    def is_finished(self) -> bool:
        return self.resigns or (self.box, self.paid, self.total) != (None, None, None)

    @property
    def detail(self) -> Detail:
        if self.hands or not self.is_finished:
            return Detail.DICE
        if self.box is not None:
            return Detail.BOX
        return Detail.TOTAL if self.paid is None else Detail.POINTS


class Problem(NamedTuple):
    """What is wrong at one place in a file."""

    source: str
    line: int
    message: str
    """A `Message`, if it names any field."""

    @property
    def in_full(self) -> Message:
        """The place and the message, for a front end to word."""
        place = f"{self.source}, line" if self.source else "Line"
        return Message(f"{place} {self.line}: ", self.message)

    def __str__(self) -> str:
        return str(self.in_full)

    def to_json(self) -> dict[str, object]:
        message = worded(self.message, spell_flag)
        return {"file": self.source, "line": self.line, "message": message}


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
    aim: Aim | None = None
    """As the record states it, if it does."""
    endgame_only: bool = False
    """Whether it was begun under a coach that advised for the aim only in the endgame."""
    version: int = field(default=VERSION, compare=False)
    """Of the format that it was read from."""
    seats: Mapping[str, str] = field(default_factory=dict, hash=False)
    """By name, one of `SEATS` for each player whose kind of help is stated."""

    @property
    def objective(self) -> Aim:
        """What the players aim at: as stated, or else a target, a win over others, or the mean."""
        if self.aim:
            return self.aim
        if self.target is not None:
            return Aim.TARGET
        return Aim.WIN if len(self.players) > 1 or self.format else Aim.MEAN

    def help_for(self, seat: int) -> str:
        return self.seats.get(self.players[seat], HELPS[0])

    def start(self, seat: int) -> Position:
        """A player's card before the first recorded turn."""
        return self.cards.get(seat) or Position.start(self.rules)

    def turn_number(self, place: int) -> int:
        """Which of its player's turns, from 1, is at a place of `turns`."""
        seat = self.turns[place].player
        earlier = sum(turn.player == seat for turn in self.turns[:place])
        return self.start(seat).filled.bit_count() + earlier + 1

    def error(self, line: int, message: Part) -> RecordError:
        """An error that names a line of this record."""
        return RecordError(Problem(self.source, line, Message(message)).in_full)
