"""How a turn stands: the dice, the cards, and what the cards do not show of a match."""

from __future__ import annotations

from dataclasses import dataclass

from yahtzee_solver.errors import Field, PositionError
from yahtzee_solver.questions.requests import FormatRequest, PositionRequest
from yahtzee_solver.rules.game import Rules


@dataclass(frozen=True)
class TurnRequest:
    """The dice, the card of the player to move, and the other cards from the next to move."""

    dice: str | None = None
    roll: int | None = None
    rerolls_left: int | None = None
    start: PositionRequest = PositionRequest()
    against: tuple[str, ...] = ()

    def which_roll(self, rules: Rules, default: int = 1) -> int:
        roll, left = self.roll, self.rerolls_left
        if self.dice is None and (roll, left) != (None, None):
            stray = Field("roll" if left is None else "rerolls_left")
            raise PositionError(stray, " describes dice. Give the dice too.")
        if left is None:
            return default if roll is None else roll
        if not 0 <= left < rules.rolls:
            allowed = f" is 0 to {rules.rolls - 1} in {rules.name}, not {left}."
            raise PositionError(Field("rerolls_left"), allowed)
        if roll not in (None, rules.rolls - left):
            both = Field("roll", roll), " and ", Field("rerolls_left", left)
            raise PositionError(*both, " disagree. Keep one.")
        return rules.rolls - left


@dataclass(frozen=True)
class MatchRequest:
    """A format, and either its match's record or what the cards do not show of the match."""

    chosen: FormatRequest = FormatRequest()
    record: str | None = None
    stage: int | None = None
    carry: str | None = None
    scored: str | None = None
    serve: str | None = None
    previous: int | None = None
    call: str | None = None
    cash: int | None = None
    side: str | None = None
    stake: str | None = None
