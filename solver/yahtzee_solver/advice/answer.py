"""The answer to a question about a position."""

from collections.abc import Callable, Mapping
from functools import cached_property
from typing import Any, NamedTuple, Self

from yahtzee_solver.advice.notes import joker_notes, spare_notes
from yahtzee_solver.advice.options import Option as Option
from yahtzee_solver.advice.options import ranked_options
from yahtzee_solver.display import Tabular
from yahtzee_solver.engine.moves import Menu
from yahtzee_solver.errors import PositionError
from yahtzee_solver.objectives.objective import Objective
from yahtzee_solver.position import Position
from yahtzee_solver.rules.hands import Die

MenuOf = Callable[[Position, int, int], Menu]
"""From a position, a hand and a roll to their moves."""


class Basis(NamedTuple):
    """What an answer takes from its objective, whose tables it need not keep alive."""

    name: str
    is_mean: bool
    is_chance: bool
    target: int | None
    estimate: str
    error: float
    details: Mapping[str, Any]

    @classmethod
    def of(cls, objective: Objective) -> Self:
        return cls(
            objective.name,
            objective.is_mean,
            objective.is_chance,
            objective.target,
            objective.estimate,
            objective.error,
            dict(objective.details),
        )


class Advice(Tabular):
    """The answer for a position: its value, and with dice every legal move, best first.

    Most programs want only the best move. So the other moves, the notes and all else are worked
    out when they are first read.
    """

    _WHEN_READ = ("dice", "options", "estimate", "notes", "joker_notes", "details")

    played: Option | None = None
    """The option that was asked about beside the best, such as the one that a strategy takes."""

    def __init__(
        self,
        basis: Basis,
        position: Position,
        value: float,
        roll: int = 1,
        hand: int | None = None,
        best: Option | None = None,
        menu_of: MenuOf | None = None,
    ) -> None:
        """The last three go together, and are left out before the first roll."""
        self._basis = basis
        self.position = position
        self.value = value
        self.roll = roll
        self.hand = hand
        self._best = best
        self._menu_of = menu_of

    @property
    def best(self) -> Option:
        if self._best is None:
            raise PositionError(
                "There is no best move without dice. Give the dice that you rolled."
            )
        return self._best

    @cached_property
    def dice(self) -> tuple[Die, ...] | None:
        return None if self.hand is None else self.position.rules.hands.show(self.hand)

    @cached_property
    def options(self) -> tuple[Option, ...]:
        if self.hand is None or self._menu_of is None:
            return ()
        menu = self._menu_of(self.position, self.hand, self.roll)
        return ranked_options(self.position.rules, menu)

    @cached_property
    def notes(self) -> tuple[str, ...]:
        position = self.position
        notes = (position.rules.note,) if position.rules.note and not position.is_over else ()
        if self._best is None:
            return notes
        return notes + self.joker_notes + spare_notes(position, self.roll, bool(self._best.box))

    @cached_property
    def joker_notes(self) -> tuple[str, ...]:
        """Those of `notes` that say what the Joker rule does with these dice."""
        if self.hand is None:
            return ()
        return joker_notes(self.position, self.hand, self.roll, self.best.box)

    @cached_property
    def details(self) -> Mapping[str, Any]:
        """What only some objectives have, such as the target."""
        return dict(self._basis.details)

    @cached_property
    def estimate(self) -> str:
        """Empty if the values are exact. Else the method and its measured error."""
        return self._basis.estimate

    @property
    def exact(self) -> bool:
        return not self.estimate

    @property
    def objective(self) -> str:
        """The objective's name, to be shown. The next four are its facts, for logic to read."""
        return self._basis.name

    @property
    def is_mean(self) -> bool:
        return self._basis.is_mean

    @property
    def is_chance(self) -> bool:
        return self._basis.is_chance

    @property
    def target(self) -> int | None:
        return self._basis.target

    @property
    def error(self) -> float:
        return self._basis.error

    @property
    def expected_total(self) -> float | None:
        """The expected final score, if the objective is the mean and the total is known."""
        total = self.position.total
        return self.value + total if self.is_mean and total is not None else None

    def amended(self, **changes: Any) -> Self:
        """A copy with other `options`, `estimate`, `notes`, `details` or `played`."""
        assert changes.keys() <= {*self._WHEN_READ, "played"}
        copy = object.__new__(type(self))
        vars(copy).update(vars(self), **changes)
        return copy

    def __getstate__(self) -> dict[str, Any]:
        """All of the answer, and nothing that made it."""
        worked_out = {name: getattr(self, name) for name in self._WHEN_READ}
        return {**vars(self), **worked_out, "_menu_of": None}

    def _identity(self) -> tuple[object, ...]:
        question = self.position, self.dice, self.roll, self.objective
        return *question, self.value, self.options, self.played, self.estimate, self.notes

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Advice):
            return NotImplemented
        return self._identity() == other._identity() and self.details == other.details

    def __hash__(self) -> int:
        return hash(self._identity())

    def tables(self) -> dict[str, list[dict[str, Any]]]:
        dice = " ".join(map(str, self.dice or ()))
        when = f"{dice} on roll {self.roll}" if dice else "before the roll"
        title = f"{self.position.rules.label}, {when}: {self.objective} {self.value:.4f}"
        if not self.exact:
            title += f" (an estimate: {self.estimate})"
        moves = [
            {
                "move": each.box or f"hold {' '.join(map(str, each.dice or ['none']))}",
                **{key: getattr(each, key) for key in ("points", "value", "loss")},
            }
            for each in self.options
        ]
        return {title: moves}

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
            "played": self.played and self.played.to_json(),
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
