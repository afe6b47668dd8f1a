"""A player's card at the start of a turn: its state, its score and what is written on it."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Self

from yahtzee_solver.errors import Field, PositionError, quote
from yahtzee_solver.rules.game import Rules
from yahtzee_solver.rules.state import State, is_whole


@dataclass(frozen=True, repr=False)
class Scorecard(State):
    """All that the engine and the objectives know of a player. `Position` adds the readers."""

    total: float | None
    """The payoff so far, if it is known."""
    card: Mapping[str, int] = field(default_factory=dict, hash=False)
    """The card points of the filled boxes, as far as they are known, by id."""

    @classmethod
    def start(cls, rules: Rules) -> Self:
        """A new game."""
        return cls(rules, 0, rules.first_counters, 0.0)

    def with_spare(self, spare: int | None) -> Self:
        """The same card with so many spare rolls in hand. None stands for those of a new game."""
        rules = self.rules
        if spare is None and not rules.has_bank:
            return self
        turns = self.filled.bit_count()
        most = rules.most_spare(turns)
        if spare is None:
            spare = rules.spare_rolls
        if not is_whole(spare) or not 0 <= spare <= most:
            wrong = Field("spare"), f" {quote(spare)} is impossible: "
            if not rules.has_bank:
                remedy = "To give it some, set spare_rolls or save_rolls."
                raise PositionError(*wrong, f"{rules.label} has no spare rolls. {remedy}")
            boxes = "1 filled box" if turns == 1 else f"{turns} filled boxes"
            allowed = f"0 to {most} spare rolls" if most else "no spare rolls"
            raise PositionError(*wrong, f"with {boxes}, {rules.label} has {allowed}.")
        return replace(self, counters=(*self.counters[:-1], int(spare))) if rules.has_bank else self

    def after(self, outcome: int) -> Self:
        """The card that a legal outcome leads to."""
        rules = self.rules
        scalar = rules.scalar
        filled, counters, payoff = scalar.apply(self.filled, self.counters, outcome)
        total = None if self.total is None else self.total + payoff
        card = {**self.card, rules.box_ids[scalar.box[outcome]]: scalar.points[outcome]}
        return type(self)(rules, filled, counters, total, card)
