"""One setting of a sweep, followed exactly. The cache keeps its figures, and not its table."""

import math
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from yahtzee_solver.analysis.kept_stats import FEWEST_KEPT_STATES, naming_detail, start_detail
from yahtzee_solver.analysis.stats import follow
from yahtzee_solver.analysis.tally import BonusStats, BoxStats, BoxTally
from yahtzee_solver.engine import compiled
from yahtzee_solver.engine.space.states import StateSpace, estimate_states
from yahtzee_solver.objectives.best_play import BestPlay
from yahtzee_solver.objectives.mean import Mean
from yahtzee_solver.objectives.risk import Risk
from yahtzee_solver.position import Position
from yahtzee_solver.tables.build import solve_in_memory
from yahtzee_solver.tables.memo import Memo
from yahtzee_solver.tables.problem import mean_problem
from yahtzee_solver.tables.store import TableStore
from yahtzee_solver.text import printable, show_number

MEMO_VERSION = 1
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
    tally = BoxTally(position)
    variance = 0.0
    space = StateSpace(position, "twins")
    values = table.values_at(*space.describe(np.arange(space.count)))
    chances = BestPlay(Mean(table)).outcome_chances
    for turn in compiled.forward_pass(space, chances, space.index_of(position), threads):
        variance += float((tally.reach * turn.variances(values)).sum())
        tally.add(turn)
    mean = float(table.values_at(position.filled, position.counter_array)) + (position.total or 0)
    sd = math.sqrt(variance)
    return SweepPoint(name, value, position, mean, sd, tally.boxes(), tally.bonuses(), second)


def sweep_memo(settings: Sequence[Setting]) -> Memo | None:
    """Where the cache keeps a sweep's figures; None if they are quick to find again."""
    if sum(estimate_states(each.position) for each in settings) < FEWEST_KEPT_STATES:
        return None
    details = []
    for _, _, _, position, risk in settings:
        game = position.rules.outcomes.fingerprint, naming_detail(position.rules)
        details.append([game, start_detail(position), position.total, risk])
    return Memo("sweep", MEMO_VERSION, settings[0].position.rules, details)


def to_memo(points: Sequence[SweepPoint]) -> dict[str, Any]:
    return {"points": [[each.mean, each.sd, each.boxes, each.bonuses] for each in points]}


def from_memo(settings: Sequence[Setting], kept: dict[str, Any]) -> Iterator[SweepPoint]:
    for setting, (mean, sd, boxes, bonuses) in zip(settings, kept["points"], strict=True):
        yield SweepPoint(
            setting.name,
            setting.value,
            setting.position,
            mean,
            sd,
            boxes={name: BoxStats(*each) for name, each in boxes.items()},
            bonuses={name: BonusStats(*each) for name, each in bonuses.items()},
            second_value=setting.second_value,
        )


def show_value(value: object) -> str:
    """A value as a user would type it."""
    if isinstance(value, bool):
        return str(value).lower()
    return show_number(value) if isinstance(value, int | float) else printable(str(value))
