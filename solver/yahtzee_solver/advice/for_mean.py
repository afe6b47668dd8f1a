"""What playing for the mean would give a player who has another aim."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np

from yahtzee_solver.advice.course import Course
from yahtzee_solver.advice.ranking import Advice
from yahtzee_solver.advice.walks import can_walk, table_to_walk
from yahtzee_solver.arrays import Floats
from yahtzee_solver.io.dice import parse_hand
from yahtzee_solver.position import Position

if TYPE_CHECKING:
    from yahtzee_solver.advice.solver import Solver


def with_mean_play(solver: Solver, advice: Advice) -> Advice:
    """Advice for a target or a win, with `details["for_mean"]`.

    That has the `expected_total` of playing for the mean and, with dice, its `move` as the advice
    values it. For a target it also has the `chance` of reaching it by such play to the end.
    """
    position, rules = advice.position, solver.rules
    mean = solver.advise(advice.dice, position, roll=advice.roll)
    found: dict[str, object] = {"expected_total": mean.expected_total}
    if mean.options:
        move = mean.best.dice, mean.best.box
        found["move"] = next(o for o in advice.options if (o.dice, o.box) == move).to_json()
    if advice.objective == "target" and not position.is_over and can_walk(position):
        hand = None if advice.dice is None else parse_hand(rules, advice.dice)
        scores, chances = mean_play_scores(solver, position, hand, advice.roll)
        reaches = rules.sign * (scores - advice.details["need"]) >= 0
        found["chance"] = min(float(chances[reaches].sum()), 1.0)
    return replace(advice, details={**advice.details, "for_mean": found})


def mean_play_scores(
    solver: Solver, position: Position, hand: int | None, roll: int
) -> tuple[Floats, Floats]:
    """What can still come from a hand, or before the first roll, and the chance of each."""
    from yahtzee_solver.engine.forward.distribution import Scores
    from yahtzee_solver.engine.forward.forward_pass import Round, walk

    rules, table = solver.rules, table_to_walk(solver, position)
    course = Course(position, solver.mean_outlook(position))
    if hand is None:
        endings = course.endings(rules.hands.holds - 1, 0)
    elif (move := int(course.moves[roll - 1, hand])) >= 0:
        endings = course.endings(move, roll)
    else:
        endings = (np.arange(rules.outcomes.count) == ~move).astype(np.float64)

    outcome = np.flatnonzero(endings)
    filled, counters = np.array([position.filled]), position.counter_array[np.newaxis]
    next_filled, next_counters, payoff = rules.outcomes.apply(filled, counters, outcome)
    after = table.space.index(next_filled, next_counters)
    following, target = np.unique(after, return_inverse=True)
    edges = np.zeros_like(outcome), outcome, endings[outcome], payoff, target
    scores = Scores(rules, solver.threads)
    scores.advance(Round(table.space.index(filled, counters), filled, counters, *edges, following))
    with solver.reporter.task("Following play for the mean") as progress:
        for turn in walk(table.space, table.load(), following, solver.threads, progress):
            scores.advance(turn)
    return scores.totals()
