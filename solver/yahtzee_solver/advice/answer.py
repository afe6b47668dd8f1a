"""The answer to a question about a position."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from yahtzee_solver.display import Tabular
from yahtzee_solver.errors import PositionError
from yahtzee_solver.position import Position
from yahtzee_solver.rules.hands import Die


class Option(NamedTuple):
    """One legal move: dice to hold, or a box to score."""

    action: Literal["hold", "score"]
    value: float
    loss: float
    """How much worse it is than the best move; never negative."""
    dice: tuple[Die, ...] | None = None
    box: str | None = None
    points: int | None = None
    """The card points that the box takes."""
    payoff: float | None = None
    """All that the turn pays if it ends in this box, bonuses included, in the game's units."""

    def to_json(self) -> dict[str, Any]:
        keys = ("action", "dice", "box", "points", "payoff", "value", "loss")
        return {key: value for key in keys if (value := getattr(self, key)) is not None}


@dataclass(frozen=True, repr=False)
class Advice(Tabular):
    """The answer for a position: its value, and with dice every legal move, best first."""

    position: Position
    dice: tuple[Die, ...] | None
    roll: int
    objective: str
    value: float
    options: tuple[Option, ...] = ()
    estimate: str = ""
    """Empty if the values are exact. Else the method and its measured error."""
    notes: tuple[str, ...] = ()
    details: Mapping[str, Any] = field(default_factory=dict, hash=False)
    """What only some objectives have, such as the target."""
    joker_notes: tuple[str, ...] = ()
    """Those of `notes` that say what the Joker rule does with these dice."""

    @property
    def exact(self) -> bool:
        return not self.estimate

    @property
    def best(self) -> Option:
        if not self.options:
            raise PositionError(
                "There is no best move without dice. Give the dice that you rolled."
            )
        return self.options[0]

    @property
    def expected_total(self) -> float | None:
        """The expected final score, if the objective is the mean and the total is known."""
        known = self.objective == "mean" and self.position.total is not None
        return self.value + (self.position.total or 0) if known else None

    def tables(self) -> dict[str, list[dict[str, Any]]]:
        rules, dice = self.position.rules, " ".join(map(str, self.dice or ()))
        when = f"{dice} on roll {self.roll}" if dice else "before the roll"
        title = f"{rules.label}, {when}: {self.objective} {self.value:.4f}"
        moves = [
            {
                "move": each.box or f"hold {' '.join(map(str, each.dice or ['none']))}",
                **{key: getattr(each, key) for key in ("points", "value", "loss")},
            }
            for each in self.options
        ]
        return {title + f" (an estimate: {self.estimate})" * (not self.exact): moves}

    def to_json(self) -> dict[str, Any]:
        """The result as the JSON that `yahtzee advise` prints."""
        rules = self.position.rules
        extras = {
            "dice": self.dice,
            "roll": self.dice and self.roll,
            "spare": self.position.spare if rules.has_bank else None,
            "total": self.position.total,
            "expected_total": self.expected_total,
            "estimate": self.estimate or None,
            "notes": self.notes or None,
        }
        return {
            **rules.to_json(),
            "objective": self.objective,
            "exact": self.exact,
            "value": self.value,
            **{key: value for key, value in extras.items() if value is not None},
            **self.details,
            "options": [option.to_json() for option in self.options],
        }
