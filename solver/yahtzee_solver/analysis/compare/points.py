"""One setting of a sweep, solved apart from the cache and followed exactly."""

import math
from typing import NamedTuple, TypeAlias

from yahtzee_solver.advice.following import follow_mean_play
from yahtzee_solver.analysis.stats import follow
from yahtzee_solver.analysis.tally import BonusStats, BoxStats, BoxTally
from yahtzee_solver.objectives.best_play import BestPlay
from yahtzee_solver.objectives.risk import Risk
from yahtzee_solver.position import Position
from yahtzee_solver.tables.build import solve_in_memory
from yahtzee_solver.tables.problem import mean_problem
from yahtzee_solver.tables.store import TableStore
from yahtzee_solver.text import printable, show_number

Value: TypeAlias = float | str
"""A rule's number, word or truth value."""


class SweepPoint(NamedTuple):
    """One variant at one setting, under best play. All its figures are exact."""

    name: str
    value: Value
    position: Position
    mean: float
    """Of the final score; of the payoff still to come if the position's total is not known."""
    sd: float
    boxes: dict[str, BoxStats]
    bonuses: dict[str, BonusStats]
    second_value: Value | None = None


class Setting(NamedTuple):
    name: str
    value: Value
    second_value: Value | None
    position: Position
    risk: float | None


def measure(setting: Setting, threads: int | None) -> SweepPoint:
    name, value, second, position, risk = setting
    table = solve_in_memory(mean_problem(position), threads)
    if risk is not None:
        (store := TableStore(position.rules, threads)).use(table)
        found = follow(store, "risk", BestPlay(Risk(store, position, risk)), position)
        figures = found.mean, found.sd, found.boxes, found.bonuses
        return SweepPoint(name, value, position, *figures, second)
    tally, variance = BoxTally(position), 0.0
    for turn in follow_mean_play(table, table.space.index_of(position), threads):
        variance += float((tally.reach * turn.variances(table.load())).sum())
        tally.add(turn)
    mean = float(table.values_at(position.filled, position.counter_array)) + (position.total or 0)
    sd = math.sqrt(variance)
    return SweepPoint(name, value, position, mean, sd, tally.boxes(), tally.bonuses(), second)


def show_value(value: object) -> str:
    """A value as a user would type it."""
    if isinstance(value, bool):
        return str(value).lower()
    return show_number(value) if isinstance(value, int | float) else printable(str(value))
