"""The error of an estimate, measured on endgames that are solved exactly."""

from __future__ import annotations

import numpy as np

from yahtzee_solver.advice.mean import mean_worth
from yahtzee_solver.arrays import Floats, Ints
from yahtzee_solver.engine.forward.turn_starts import value_turns
from yahtzee_solver.objectives.estimate.estimate import Accuracy
from yahtzee_solver.objectives.estimate.fit import play_out
from yahtzee_solver.objectives.estimate.limits import is_endgame
from yahtzee_solver.objectives.estimate.model import Model
from yahtzee_solver.position import Position
from yahtzee_solver.reporting import Progress
from yahtzee_solver.rules.game import Rules
from yahtzee_solver.tables.build import solve_in_memory
from yahtzee_solver.tables.problem import mean_problem

_GAMES_AN_ENDGAME = 4
_NUDGE = 1e-6


def measure(
    model: Model,
    roots: list[Position],
    random: np.random.Generator,
    threads: int | None,
    progress: Progress,
) -> Accuracy:
    """Play on from some endgames by the estimate, and judge each turn by the exact values."""
    endgames = len(roots)
    sums = np.zeros((endgames, 4))
    for number, root in enumerate(roots):
        sums[number] = _judge(model, root, random, threads)
        progress(number + 1, endgames)
    losses, moves, errors, turns = sums.T
    loss = losses.sum() / moves.sum()
    standard_error = np.std(losses - loss * moves, ddof=1) / moves.mean() / np.sqrt(endgames)
    length = turns.mean() / _GAMES_AN_ENDGAME
    return Accuracy(
        endgames, *map(float, (length, loss, standard_error, errors.sum() / turns.sum()))
    )


def reach_endgames(
    model: Model, games: int, work: int, random: np.random.Generator, threads: int | None
) -> list[Position]:
    """Where each of some new games first becomes an endgame of this much `work`."""
    rules, roots = model.rules, {}
    for turn in play_out(model, Position.start(rules), games, random, threads):
        for game, (filled, counters) in enumerate(zip(turn.filled, turn.counters, strict=True)):
            position = Position(rules, int(filled), tuple(counters.tolist()), None)
            if game not in roots and is_endgame(position, work):
                roots[game] = position
        if len(roots) == games:
            break
    return list(roots.values())


def _judge(
    model: Model, root: Position, random: np.random.Generator, threads: int | None
) -> tuple[float, int, float, int]:
    """Over some games from `root`: the loss, the moves, the values' errors, and the turns."""
    rules, table = model.rules, solve_in_memory(mean_problem(root), threads)
    turns = list(play_out(model, root, _GAMES_AN_ENDGAME, random, threads))
    filled, counters, worth = map(np.concatenate, zip(*(turn[:3] for turn in turns), strict=True))
    exact = mean_worth(table, filled, counters)
    loss, error = judge_turns(rules, filled, worth, exact, threads)
    moves = sum(int(turn.played.roll.sum()) for turn in turns)
    return float(loss.sum()), moves, float(np.abs(error).sum()), len(filled)


def judge_turns(
    rules: Rules, filled: Ints, worth: Floats, exact: Floats, threads: int | None = None
) -> tuple[Floats, Floats]:
    """[turn]: the mean loss of playing by `worth` and not `exact`, and the error of its value.

    No dice are rolled. A nudge to `worth` changes no move but tied ones, so it changes the turn's
    value by the mean of the nudge under those moves. Nudging down settles ties for the worse.
    """
    views = rules.sign * np.concatenate([exact, worth, worth - _NUDGE * exact])
    best, believed, nudged = value_turns(rules, np.tile(filled, 3), views, threads).reshape(3, -1)
    achieved = (believed - nudged) / _NUDGE
    return np.maximum(best - achieved, 0), rules.sign * (believed - best)
