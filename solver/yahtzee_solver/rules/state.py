"""The part of a card on which the rest of the game depends, and the moves that it allows."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TypeGuard

import numpy as np

from yahtzee_solver.arrays import Ints, members
from yahtzee_solver.errors import Field, PositionError, quote
from yahtzee_solver.rules.game import Rules
from yahtzee_solver.rules.outcomes import ILLEGAL


@dataclass(frozen=True, repr=False)
class State:
    """The start of a turn. Two cards in the same state have the same future."""

    rules: Rules
    filled: int
    """Bit `i` is set if box `i` is filled."""
    counters: tuple[int, ...]
    """The value of each of `rules.counters`, at most its goal."""

    @classmethod
    def start(cls, rules: Rules) -> State:
        """A new game."""
        return cls(rules, 0, rules.first_counters)

    @property
    def open_boxes(self) -> tuple[str, ...]:
        """The ids of the open boxes, in card order."""
        return tuple(self.rules.box_ids[box] for box in members(self.unfilled))

    @property
    def unfilled(self) -> int:
        return self.rules.full_card & ~self.filled

    @property
    def counter_array(self) -> Ints:
        return np.array(self.counters, dtype=np.int64)

    @property
    def spare(self) -> int:
        """The spare rolls in hand."""
        return self.counters[-1] if self.rules.has_bank else 0

    @property
    def rolls(self) -> int:
        """How many rolls this turn may take, spare ones included."""
        return self.rules.rolls + self.spare

    def check_roll(self, roll: object) -> int:
        """`roll` as the number of a roll in this turn."""
        if type(roll) is int and 0 < roll <= self.rules.rolls:
            return roll
        if is_whole(roll) and 0 < roll <= self.rolls:
            return int(roll)
        allowed = "one roll" if self.rolls == 1 else f"rolls 1 to {self.rolls}"
        turn = f"There is no roll {quote(roll)}: a turn of {self.rules.name} has {allowed}"
        if self.rules.has_bank:
            raise PositionError(f"{turn} with ", Field("spare", self.spare), ".")
        raise PositionError(f"{turn}.")

    @property
    def is_over(self) -> bool:
        """Whether the card is full, or a zero has ended the game."""
        return not self.unfilled or self.rules.scalar.out_of_lives(self.counters)

    def find(self, hand: Ints | int, roll: Ints | int) -> Ints:
        """[..., box]: the outcome of writing a hand in each box, or `ILLEGAL`."""
        return self.rules.outcomes.find(self.filled, self.counter_array, hand, roll)

    def case(self, hand: int) -> int:
        """The case of a hand on this card."""
        return self.rules.scalar.case(self.filled, self.counters, hand)

    def outcome(self, box: int, hand: int, roll: int) -> int:
        """The outcome of a move. If it is illegal, the error names the rule that it breaks."""
        roll = self.check_roll(roll)
        scalar = self.rules.scalar
        outcome = scalar.find_in(box, self.filled, self.counters, hand, roll)
        if outcome == ILLEGAL or scalar.out_of_lives(self.counters):
            raise PositionError(self._why_illegal(box, hand, roll))
        return outcome

    def _why_illegal(self, box: int, hand: int, roll: int) -> str:
        rules = self.rules
        title = rules.boxes[box].title
        if self.is_over:
            return "The game is over, so there is no move to make."
        legal = np.flatnonzero(self.find(hand, roll) != ILLEGAL)
        choices = " or ".join(rules.boxes[each].title for each in legal)
        if self.filled >> box & 1:
            return f"{title} is already filled. Choose {choices}."
        if rules.order or not rules.joker:
            return f"{title} is out of order. These dice must go in {choices}."
        return f"{rules.joker.title} forbids {title}. These dice must go in {choices}."


def is_whole(number: object) -> TypeGuard[int]:
    return isinstance(number, int | np.integer) and not isinstance(number, bool)
