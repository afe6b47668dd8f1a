"""A recorded game: its rules, its players, and every roll, hold and box."""

from __future__ import annotations

import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from types import MappingProxyType
from typing import NamedTuple

import numpy as np

from yahtzee_solver.errors import PositionError, RecordError
from yahtzee_solver.io.dice import show_dice
from yahtzee_solver.position import Position
from yahtzee_solver.rules.game import Rules

VERSION = 1
MOST_PLAYERS = 64
LONGEST_NAME = 40


def name_key(name: str) -> str:
    """What two spellings of one player's name share."""
    return unicodedata.normalize("NFKC", name).casefold()


class Turn(NamedTuple):
    """One player's turn, as far as it has gone."""

    player: int = 0
    """The seat."""
    hands: tuple[int, ...] = ()
    """The hand after each roll."""
    holds: tuple[int, ...] = ()
    """The hold after each roll but the last; after that too while its reroll is awaited."""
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
    turns: tuple[Turn, ...] = ()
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


def play_turn(position: Position, turn: Turn) -> Position:
    """The card after a finished turn. If the turn is illegal, the error names the rule."""
    assert turn.box is not None
    outcome = position.outcome(turn.box, turn.hands[-1], len(turn.hands))
    return write_outcome(position, turn, outcome)


def write_outcome(position: Position, turn: Turn, outcome: int) -> Position:
    """The card after a turn's outcome, with the turn's written points checked against it."""
    rules = position.rules
    box, points = int(rules.outcomes.box[outcome]), int(rules.outcomes.points[outcome])
    if turn.points in (None, points):
        return position.after(outcome)
    if turn.points == 0 and rules.zero_by_choice:
        return _zeroed(position, box)
    dice = show_dice(rules, rules.hands.show(turn.hands[-1]))
    raise PositionError(
        f"{dice} scores {points} in {rules.boxes[box].title}, not {turn.points}. "
        + _why_not(position, turn, box)
    )


def _zeroed(position: Position, box: int) -> Position:
    """A zero by choice pays nothing, and moves only the counters that count zeros."""
    rules = position.rules
    steps = [each.tally == "zeros" and each.boxes >> box & 1 for each in rules.counters]
    counters = np.minimum(position.counter_array + steps, rules.outcomes.goals).astype(int)
    card = {**position.card, rules.box_ids[box]: 0}
    return replace(
        position, filled=position.filled | 1 << box, counters=tuple(counters.tolist()), card=card
    )


def _why_not(position: Position, turn: Turn, box: int) -> str:
    rules, scoring = position.rules, position.rules.outcomes.scoring
    if turn.points == 0:
        return f"In {rules.name} a box cannot be zeroed by choice."
    if not (rules.boxes[box].takes_joker and scoring.cases.all_alike[turn.hands[-1]]):
        return "Give the box's own points, without bonuses, or leave them out."
    if rules.joker == "none":
        return "These rules have no Joker."
    if scoring.as_joker[scoring.cases.find(position.filled, turn.hands[-1]), box]:
        return "A bonus is no part of the box's points."
    also = "" if rules.joker == "original" else " and their own upper box"
    return f"These dice are no Joker: that needs the Yahtzee box{also} filled."
