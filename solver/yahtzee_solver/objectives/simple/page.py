"""What the page says, as data. The strategy that is scored and the printed page both read it."""

from __future__ import annotations

import tomllib
from dataclasses import asdict
from pathlib import Path
from typing import Any, NamedTuple

from yahtzee_solver.objectives.simple.keeps import KEEPS, Keep

PAGE_FILE = Path(__file__).with_name("page.toml")
UPPER = "upper"
"""In a rule's conditions, this stands for the upper section, which is open until it is full."""
BONUS = "bonus"
"""This stands for the upper bonus, which is open while it is not yet earned and can still be."""


class HoldRule(NamedTuple):
    """Keep some dice, if they are there and the conditions hold."""

    keep: Keep
    any_open: tuple[str, ...] = ()
    all_filled: tuple[str, ...] = ()
    roll: int = 0
    """The one roll after which it applies, or 0 for any."""

    @classmethod
    def read(cls, data: dict[str, Any]) -> HoldRule:
        given: dict[str, Any] = {k: tuple(v) if isinstance(v, list) else v for k, v in data.items()}
        conditions = {key: given.pop(key) for key in cls._fields[1:] if key in given}
        return cls(KEEPS[given.pop("keep")](**given), **conditions)

    def to_data(self) -> dict[str, Any]:
        kind = next(name for name, each in KEEPS.items() if isinstance(self.keep, each))
        conditions = {key: each for key, each in self._asdict().items() if each and key != "keep"}
        return {"keep": kind, **asdict(self.keep), **conditions}


class StrategyPage(NamedTuple):
    """The first hold rule that fits is followed, and the box with the best margin is filled.

    A box's *margin* is its points less its par. While the upper bonus is open, an upper box's
    points are multiplied first, and it has another par.
    """

    holds: tuple[HoldRule, ...]
    pars: dict[str, int]
    multiplier: int
    bonus_pars: dict[str, int]

    @classmethod
    def load(cls, path: Path = PAGE_FILE) -> StrategyPage:
        data = tomllib.loads(path.read_text(encoding="utf-8"))
        return cls(tuple(map(HoldRule.read, data.pop("holds"))), **data)

    def to_data(self) -> dict[str, Any]:
        return self._asdict() | {"holds": [rule.to_data() for rule in self.holds]}
