"""A game: its mechanics, its names, and the rule file that it came from."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from functools import cached_property
from typing import Any

from yahtzee_solver.rules.mechanics import Mechanics
from yahtzee_solver.rules.outcomes import Outcomes
from yahtzee_solver.rules.scalar import ScalarOutcomes


@dataclass(frozen=True, repr=False)
class Rules(Mechanics):
    """The rules of one game. Get them from `load_rules`."""

    name: str
    """The built-in name, or the rule file as it was given."""
    title: str
    summary: str
    note: str
    """A caveat to show with every answer."""
    unit: str
    """What the payoff is counted in: points, pins, strokes."""
    document: Mapping[str, Any] = field(compare=False)
    """The rule file, with `extends` and all changes folded in."""
    overrides: Mapping[str, Any] = field(compare=False)
    """The changes made to the named game, by key."""

    def __repr__(self) -> str:
        return f"<Rules {self.label}>"

    def __hash__(self) -> int:
        return self._hash

    @cached_property
    def _hash(self) -> int:
        """Much is remembered by its rules, and to hash all their parts takes 10 µs."""
        return hash(tuple(getattr(self, item.name) for item in fields(self) if item.compare))

    def __getstate__(self) -> dict[str, Any]:
        return {item.name: getattr(self, item.name) for item in fields(self)}

    @property
    def counts_points(self) -> bool:
        """Whether the payoff is in points. Other units, such as strokes, are scarcer."""
        return self.unit == "points"

    @property
    def label(self) -> str:
        """The name and any changes, for headings: `yahtzee (joker=free)`."""
        return self._with_changes(self.name)

    @property
    def caption(self) -> str:
        """The same with the game's title, where its file has one: `Yahtzee (joker=free)`."""
        return self._with_changes(self.title if "title" in self.document else self.name)

    def _with_changes(self, name: str) -> str:
        changes = ", ".join(f"{key}={text}" for key, text in self.typed_changes.items())
        return f"{name} ({changes})" if changes else name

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

    @cached_property
    def outcomes(self) -> Outcomes:
        """The rules as arrays, which everything that plays or solves the game reads."""
        return Outcomes(self)

    @cached_property
    def scalar(self) -> ScalarOutcomes:
        """The same arrays, read for one card at a time."""
        return ScalarOutcomes(self.outcomes)


def _as_typed(value: object) -> str:
    """A changed rule's value as a user would type it: a word bare, and anything else as TOML."""
    return value if isinstance(value, str) else _as_toml(value)


def _as_toml(value: object) -> str:
    if isinstance(value, Mapping):
        return "{" + ", ".join(f"{key} = {_as_toml(each)}" for key, each in value.items()) + "}"
    if isinstance(value, list | tuple):
        return "[" + ", ".join(map(_as_toml, value)) + "]"
    return repr(value) if isinstance(value, str) else str(value).lower()
