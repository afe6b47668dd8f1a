"""The reasons behind advice: what each of the top moves leads to."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING, Any

import numpy as np

from yahtzee_solver.advice.course import Course
from yahtzee_solver.advice.mean import mean_worth
from yahtzee_solver.advice.ranking import Advice, Option, Outlook
from yahtzee_solver.advice.walks import known_bonuses, table_to_walk
from yahtzee_solver.arrays import Floats, members
from yahtzee_solver.engine.numpy_turn import TurnValues
from yahtzee_solver.errors import TooLargeError, YahtzeeError, quote
from yahtzee_solver.io.dice import parse_hand, parse_hold
from yahtzee_solver.position import Position
from yahtzee_solver.tables.table import Table

if TYPE_CHECKING:
    from yahtzee_solver.advice.solver import Solver

_DECIMALS = 14
"""Of a chance, so that a certainty comes out as 1."""


def explain(solver: Solver, advice: Advice, moves: int, outlook: Outlook) -> Advice:
    """The advice with `details["explain"]`, which has a dict for each of its top `moves`.

    `made` is the chance that the turn ends by making each open box, and `best_chance` what that
    chance would be if the rest of the turn went for that box alone. `sd` is the spread of the final
    score, and `bonuses` the chance of each bonus that a running total earns. These two assume
    later turns that are played for the mean, and are left out in a game too large to follow.

    `outlook` is the one that the advice comes from.
    """
    position = advice.position
    if not isinstance(moves, int) or moves < 1:
        raise YahtzeeError(f"Cannot explain {quote(moves)} moves. Ask for 1 or more.")
    options = advice.options[:moves]
    course = Course(position, outlook)
    endings = np.array([_endings(advice, option, course) for option in options])
    reasons = _this_turn(advice, options, endings)
    notes = advice.notes
    try:
        table = table_to_walk(solver, position)
    except TooLargeError:
        notes += ("Too many states follow this position for the spread and the bonus chances.",)
    else:
        for reason, later in zip(reasons, _later(solver, table, position, endings), strict=True):
            reason.update(later)
    return replace(advice, notes=notes, details={**advice.details, "explain": reasons})


def _endings(advice: Advice, option: Option, course: Course) -> Floats:
    position, rules = advice.position, advice.position.rules
    if option.box is None:
        return course.endings(parse_hold(rules, option.dice or ()), advice.roll)
    hand = parse_hand(rules, advice.dice or ())
    endings = np.zeros(rules.outcomes.count)
    endings[position.outcome(rules.box_ids.index(option.box), hand, advice.roll)] = 1
    return endings


def _this_turn(
    advice: Advice, options: tuple[Option, ...], endings: Floats
) -> list[dict[str, Any]]:
    position, rules = advice.position, advice.position.rules
    box, points = rules.outcomes.box[:, np.newaxis], rules.outcomes.points[:, np.newaxis]
    makes = ((box == members(position.unfilled)) & (points > 0)).astype(np.float64)
    chase = TurnValues(position, makes)
    reasons = []
    for option, chances in zip(options, endings, strict=True):
        best = made = chances @ makes
        if option.box is None:
            best = chase.holds[advice.roll - 1, parse_hold(rules, option.dice or ())]
        by_box = {"made": made, "best_chance": best}
        reasons.append(
            option.to_json()
            | {
                key: dict(zip(position.open_boxes, each.round(_DECIMALS).tolist(), strict=True))
                for key, each in by_box.items()
            }
        )
    return reasons


def _later(
    solver: Solver, table: Table, position: Position, endings: Floats
) -> list[dict[str, Any]]:
    """For each row of `endings[move, outcome]`, the final score's spread and the bonus chances."""
    from yahtzee_solver.engine.forward.forward_pass import walk

    rules, values = position.rules, table.load()
    possible = np.flatnonzero(endings.any(axis=0))
    endings = endings[:, possible]
    worth = mean_worth(table, position.filled, position.counter_array)[possible]
    variances = (endings * (worth - (endings @ worth)[:, np.newaxis]) ** 2).sum(axis=1)
    filled, counters, _ = rules.outcomes.apply(position.filled, position.counter_array, possible)
    earned = {
        number: endings @ (counters[:, number] >= rules.counters[number].goal)
        for number in known_bonuses(position)
    }
    states, places = np.unique(table.space.index(filled, counters), return_inverse=True)
    reach = np.array([np.bincount(places, chances) for chances in endings])
    with solver.reporter.task("Following the moves") as progress:
        for turn in walk(table.space, values, states, solver.threads, progress):
            variances += (reach * turn.variances(values)).sum(axis=1)
            alive = reach * ~rules.outcomes.out_of_lives(turn.counters)
            for number, chances in earned.items():
                chances += (alive * turn.expect(turn.reaches_goal(rules, number))).sum(axis=1)
            reach = np.array([turn.carry(each) for each in reach])
    return [
        {
            "sd": float(np.sqrt(variance)),
            "bonuses": {
                rules.counters[number].name: round(float(chances[move]), _DECIMALS)
                for number, chances in earned.items()
            },
        }
        for move, variance in enumerate(variances)
    ]
