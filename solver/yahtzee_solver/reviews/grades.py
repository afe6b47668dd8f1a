"""What the best move and the move played were worth, at every roll of some turns.

A few turns are solved one by one in NumPy, as advice is. Many go through compiled code, which takes
a moment to load.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache
from typing import NamedTuple

import numpy as np

from yahtzee_solver.advice.adviser import Adviser
from yahtzee_solver.advice.answer import Option
from yahtzee_solver.advice.verdict import Scale
from yahtzee_solver.arrays import Ints
from yahtzee_solver.engine.games import Decisions, Positions
from yahtzee_solver.engine.moves import NO_MOVE, Weighed
from yahtzee_solver.errors import TooLargeError
from yahtzee_solver.objectives.best_play import BestPlay
from yahtzee_solver.objectives.mean import Mean, mean_objective
from yahtzee_solver.objectives.objective import Objective
from yahtzee_solver.records.turns import PlayedTurn
from yahtzee_solver.tables.store import TableStore

FEW_TURNS = 100
_TURNS_AT_ONCE = 50_000


class Grade(NamedTuple):
    """One roll. Values are the payoff still to come, this turn's included."""

    best: Option
    played: float
    """The value of the hold or the box that followed; NaN if there was none, or it was illegal."""
    forced: bool
    scale: Scale
    estimate: str


def grade_for_mean(store: TableStore, turns: Sequence[PlayedTurn]) -> list[Grade]:
    """The grades of all rolls of these turns, in order."""
    table = None
    if len(turns) > FEW_TURNS:
        with suppress(TooLargeError):
            table = store.means()
    if table and any(table.space.lacks(played.before) for played in turns):
        table = None
    size = _TURNS_AT_ONCE if table else 1
    grades = list[Grade]()
    with store.reporter.task("Reviewing") as progress:
        for first in range(0, len(turns), size):
            objective = Mean(table) if table else mean_objective(store, turns[first].before)
            grades += grade(objective, turns[first : first + size], store.threads)
            progress(min(first + size, len(turns)), len(turns))
    return grades


def grade(
    objective: Objective, turns: Sequence[PlayedTurn], threads: int | None
) -> Iterator[Grade]:
    """The same by any objective that covers all of these turns."""
    if len(turns) == 1:
        return grade_turn(Adviser(objective, turns[0].before), turns[0])
    decisions, made = _decisions(turns)
    return _grades(objective, decisions, BestPlay(objective).judge(decisions, made, threads))


def grade_turn(adviser: Adviser, played: PlayedTurn) -> Iterator[Grade]:
    """The grades of one turn that an adviser has solved, perhaps with opponents in view."""
    decisions, made = _decisions([played])
    _, hands, rolls = decisions
    return _grades(adviser.objective, decisions, adviser.turn.judge(hands, rolls, made))


def _decisions(turns: Sequence[PlayedTurn]) -> tuple[Decisions, Ints]:
    """Every roll of some turns, and the move that followed it."""
    rows = []
    for number, (turn, *_) in enumerate(turns):
        moves = (*turn.holds, NO_MOVE if turn.box is None else ~turn.box)
        rows += [(number, hand, roll + 1, moves[roll]) for roll, hand in enumerate(turn.hands)]
    numbers, hands, rolls, made = np.array(rows, dtype=np.int64).T.copy()
    positions = Positions.of([played.before for played in turns])[numbers]
    return Decisions(positions, hands, rolls), made


def _grades(objective: Objective, decisions: Decisions, weighed: Weighed) -> Iterator[Grade]:
    rules = objective.rules
    (positions, hands, rolls) = decisions
    outcomes = rules.outcomes.find(positions.filled, positions.counters, hands, rolls)
    points = rules.outcomes.points[outcomes[np.arange(len(hands)), np.maximum(~weighed.best, 0)]]
    played = np.where(weighed.made_worth > -np.inf, weighed.made_worth, np.nan)
    values = objective.value(np.array([weighed.best_worth, played]))
    show = cache(rules.hands.show)
    columns = (each.tolist() for each in (weighed.best, points, *values, weighed.choices))
    scale = Scale.of(objective)
    for move, scored, best, value, choices in zip(*columns, strict=True):
        if move < 0:
            option = Option("score", best, 0.0, None, rules.box_ids[~move], scored)
        else:
            option = Option("hold", best, 0.0, show(move))
        yield Grade(option, value, choices == 1, scale, objective.estimate)
