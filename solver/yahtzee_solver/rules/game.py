"""A game: the frozen form of a rule file."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, fields
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np

from yahtzee_solver.arrays import Ints
from yahtzee_solver.rules.hands import Hands, hands_of
from yahtzee_solver.rules.model import Box, Clause, Condition, Counter, Dice, Joker, Order

if TYPE_CHECKING:
    from yahtzee_solver.rules.outcomes import Outcomes


@dataclass(frozen=True, repr=False)
class Rules:
    """The rules of one game. Get them from `load_rules`."""

    name: str
    """The built-in name, or the rule file as it was given."""
    title: str
    summary: str
    note: str
    """A caveat to show with every answer."""
    unit: str
    """What the payoff is counted in: points, pins, strokes."""
    dice: Dice
    rolls: int
    lowest_wins: bool
    boxes: tuple[Box, ...]
    joker: Joker
    zero_by_choice: bool
    order: Order | None
    payoffs: tuple[Clause, ...]
    """What a box pays in place of its card points. The last clause that holds decides."""
    bonuses: tuple[Clause, ...]
    """Bonuses that a single turn earns, on top of its box."""
    totals: tuple[Counter, ...]
    """Bonuses that a running total earns."""
    lives: int
    """The game ends at this many zeros; 0 if zeros never end it."""
    turn_weights: tuple[float, ...]
    document: Mapping[str, Any] = field(compare=False)
    """The rule file, with `extends` and all changes folded in."""
    overrides: Mapping[str, Any] = field(compare=False)
    """The changes made to the named game, by key."""

    def __repr__(self) -> str:
        return f"<Rules {self.label}>"

    def __getstate__(self) -> dict[str, Any]:
        return {item.name: getattr(self, item.name) for item in fields(self)}

    @property
    def label(self) -> str:
        """The name and any changes, for headings: `yahtzee (joker=free)`."""
        changes = ", ".join(f"{key}={text}" for key, text in self.typed_changes.items())
        return f"{self.name} ({changes})" if changes else self.name

    @property
    def typed_changes(self) -> dict[str, str]:
        """The changes made to the named game, each value as a user would type it."""
        return {key: _as_typed(value) for key, value in self.overrides.items()}

    @cached_property
    def box_ids(self) -> tuple[str, ...]:
        """The boxes' ids in card order."""
        return tuple(box.id for box in self.boxes)

    def to_json(self) -> dict[str, Any]:
        """The keys with which every JSON answer names its rules, and passes on their caveat."""
        notes = {"notes": [self.note]} if self.note else {}
        return {"rules": self.name, "overrides": dict(self.overrides), **notes}

    def to_toml(self) -> str:
        """A complete rule file for this game, which extends no other."""
        import tomli_w

        return tomli_w.dumps(self.document)

    @property
    def sign(self) -> int:
        """What turns a payoff into something to maximise."""
        return -1 if self.lowest_wins else 1

    @property
    def full_card(self) -> int:
        return (1 << len(self.boxes)) - 1

    def mask(self, wanted: Callable[[Box], object]) -> int:
        """The set of the boxes that pass a test."""
        return sum(1 << index for index, box in enumerate(self.boxes) if wanted(box))

    @cached_property
    def yahtzee_boxes(self) -> int:
        """The box for all dice alike, in every column; empty if the card has none."""
        for box in self.boxes:
            if [(p.kind, p.numbers) for p in box.patterns] == [("alike", (self.dice.number,))]:
                return sum(1 << i for i, other in enumerate(self.boxes) if other.kind == box.kind)
        return 0

    def conditions(self) -> Iterator[Condition]:
        """The conditions of all clauses that have an effect."""
        paying = (bonus for bonus in self.bonuses if bonus.pays)
        for clause in (*self.payoffs, *paying, *(self.order.exceptions if self.order else ())):
            yield from clause.when

    @cached_property
    def counters(self) -> tuple[Counter, ...]:
        """All that a state must remember beside which boxes are filled. Flags come first."""
        flagged = sorted({test.boxes for test in self.conditions() if test.test == "boxes made"})
        flags = [
            Counter(self.boxes[b.bit_length() - 1].kind, "flag", b, "boxes made", b.bit_count())
            for b in flagged
        ]
        lives = [Counter("zeros", "lives", self.full_card, "zeros", self.lives)] * (self.lives > 0)
        return (*flags, *lives, *(total for total in self.totals if total.pays))

    def due(self, filled: Ints) -> Ints:
        """For each set of filled boxes, the open boxes that the order allows next.

        The group whose turn it is has an open box and, among those, the fewest boxes filled.
        """
        unfilled = self.full_card & ~filled
        if self.order is None:
            return unfilled
        due = unfilled & self.order.last
        fewest = np.full(np.shape(filled), len(self.boxes))
        for group in self.order.groups:
            used = np.bitwise_count(filled & group)
            is_next = (unfilled & group != 0) & (used < fewest)
            due = np.where(is_next, unfilled & group, due)
            fewest = np.where(is_next, used, fewest)
        return due

    @property
    def hands(self) -> Hands:
        return hands_of(self.dice)

    @cached_property
    def outcomes(self) -> Outcomes:
        """The rules as arrays, which everything that plays or solves the game reads."""
        from yahtzee_solver.rules.outcomes import Outcomes

        return Outcomes(self)


def _as_typed(value: object) -> str:
    """A changed rule's value as a user would type it: a word bare, and anything else as TOML."""
    return value if isinstance(value, str) else _as_toml(value)


def _as_toml(value: object) -> str:
    if isinstance(value, Mapping):
        return "{" + ", ".join(f"{key} = {_as_toml(each)}" for key, each in value.items()) + "}"
    if isinstance(value, list | tuple):
        return "[" + ", ".join(map(_as_toml, value)) + "]"
    return repr(value) if isinstance(value, str) else str(value).lower()
