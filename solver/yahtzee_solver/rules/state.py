"""The part of a card on which the rest of the game depends, and the moves that it allows."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from yahtzee_solver.arrays import Ints, members
from yahtzee_solver.errors import PositionError, quote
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
        return cls(rules, 0, (0,) * len(rules.counters))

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
    def is_over(self) -> bool:
        """Whether the card is full, or a zero has ended the game."""
        return not self.unfilled or bool(self.rules.outcomes.out_of_lives(self.counter_array))

    def outcome(self, box: int, hand: int, roll: int) -> int:
        """The outcome of a move. If it is illegal, the error names the rule that it breaks."""
        outcome = int(self.rules.outcomes.find(self.filled, hand, roll)[box])
        if outcome == ILLEGAL or self.is_over:
            raise PositionError(self._why_illegal(box, hand, roll))
        return outcome

    def _why_illegal(self, box: int, hand: int, roll: int) -> str:
        rules = self.rules
        title = rules.boxes[box].title
        if self.is_over:
            return "The game is over, so there is no move to make."
        legal = np.flatnonzero(rules.outcomes.find(self.filled, hand, roll) != ILLEGAL)
        choices = " or ".join(rules.boxes[each].title for each in legal)
        if self.filled >> box & 1:
            return f"{title} is already filled. Choose {choices}."
        if rules.order:
            return f"{title} is out of order. These dice must go in {choices}."
        return f"The {rules.joker} Joker rule forbids {title}. These dice must go in {choices}."


def check_roll(rules: Rules, roll: object) -> int:
    """`roll` as the number of a roll in this game."""
    if (
        isinstance(roll, int | np.integer)
        and not isinstance(roll, bool)
        and 0 < roll <= rules.rolls
    ):
        return int(roll)
    allowed = "one roll" if rules.rolls == 1 else f"rolls 1 to {rules.rolls}"
    raise PositionError(f"There is no roll {quote(roll)}: a turn of {rules.name} has {allowed}.")
