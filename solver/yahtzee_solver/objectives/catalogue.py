"""The objectives and strategies that users can name. A new strategy needs one line here."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from yahtzee_solver.engine.strategy import RandomPlay, Strategy
from yahtzee_solver.errors import Field, PositionError, YahtzeeError, quote, suggest
from yahtzee_solver.objectives.best_play import BestPlay
from yahtzee_solver.objectives.greedy import Greedy
from yahtzee_solver.objectives.levels import LEVELS
from yahtzee_solver.objectives.mean import mean_objective
from yahtzee_solver.objectives.objective import Objective
from yahtzee_solver.objectives.risk import Risk
from yahtzee_solver.objectives.target import Target, target_objective
from yahtzee_solver.objectives.win import win_objective
from yahtzee_solver.rules.scorecard import Scorecard
from yahtzee_solver.tables.store import TableStore


def _simple(store: TableStore, start: Scorecard) -> Strategy:
    from yahtzee_solver.objectives.simple.strategy import Simple  # Advice need not wait for it.

    return Simple(store.rules)


def _of_level(level: str, store: TableStore, start: Scorecard) -> Strategy:
    from yahtzee_solver.objectives.fallible.strength import player_of_level

    return player_of_level(store, level)


def _of_average(store: TableStore, start: Scorecard, average: float) -> Strategy:
    from yahtzee_solver.objectives.fallible.strength import player_of_average

    return player_of_average(store, average)


STRATEGIES: dict[str, Callable[..., Strategy]] = {
    "optimal": lambda store, start: BestPlay(mean_objective(store, start, for_games=True)),
    "greedy": lambda store, start: BestPlay(Greedy(store.rules)),
    "random": lambda store, start: RandomPlay(store.rules),
    "simple": _simple,
    **{level: partial(_of_level, level) for level in LEVELS},
    "average=N": _of_average,
    "target=N": lambda store, start, target: BestPlay(Target(store, start, target)),
    "risk=T": lambda store, start, risk: BestPlay(Risk(store, start, risk)),
}
"""By name. Each is made from a store, the position that its games begin at, and its number."""


class StrategyName(NamedTuple):
    """A built-in strategy, as users name it: `greedy`, or `risk=0.02`."""

    key: str
    numbers: tuple[float, ...]

    @classmethod
    def read(cls, text: object, others: Sequence[str] = ()) -> StrategyName:
        """`others` are further names that the caller takes, for the message."""
        word, equals, number = (part.strip() for part in str(text).lower().partition("="))
        keys = {key.partition("=")[0]: key for key in STRATEGIES}
        if word not in keys:
            hint = suggest(word, [*others, *STRATEGIES])
            raise YahtzeeError(f"There is no strategy {quote(text)}. {hint}")
        if word == keys[word] and not equals:
            return cls(word, ())
        with suppress(ValueError):
            if word != keys[word] and math.isfinite(value := float(number)):
                return cls(keys[word], (int(value) if value.is_integer() else value,))
        with_number = ", with a number" if word != keys[word] else ""
        raise YahtzeeError(f"There is no strategy {quote(text)}. Write {keys[word]}{with_number}.")

    def __str__(self) -> str:
        return "=".join([self.key.partition("=")[0], *map(str, self.numbers)])

    def make(self, store: TableStore, start: Scorecard) -> Strategy:
        """The strategy, for games that begin at `start`."""
        return STRATEGIES[self.key](store, start, *self.numbers)


def objective_for(
    store: TableStore,
    start: Scorecard,
    target: int | None = None,
    against: Sequence[Scorecard] = (),
    risk: float | None = None,
) -> Objective:
    """What a player aims at: a target, a win against some others, a utility, or the best mean."""
    aims = {"target": target, "against": against or None, "risk": risk}
    if len(given := [Field(name) for name, aim in aims.items() if aim is not None]) > 1:
        raise PositionError(given[0], " and ", given[1], " are different aims. Keep one.")
    if target is not None:
        return target_objective(store, start, target)
    if against:
        return win_objective(store, start, against)
    if risk is not None:
        return Risk(store, start, risk)
    return mean_objective(store, start)
