"""The error of an estimate, measured on endgames that are solved exactly."""

from typing import NamedTuple

import numpy as np

from yahtzee_solver.arrays import Floats, Ints
from yahtzee_solver.engine import compiled
from yahtzee_solver.objectives.estimate.fit import self_play
from yahtzee_solver.objectives.estimate.model import Model
from yahtzee_solver.reporting import Progress
from yahtzee_solver.rules.game import Rules
from yahtzee_solver.rules.scorecard import Scorecard
from yahtzee_solver.tables.build import solve_in_memory
from yahtzee_solver.tables.limits import is_quick_to_solve
from yahtzee_solver.tables.problem import mean_problem

_GAMES_AN_ENDGAME = 4
_NUDGE = 1e-6


class EndgameAccuracy(NamedTuple):
    """How an estimate fares in endgames that are solved exactly, in the game's units."""

    endgames: int
    turns: float
    """The mean length of those endgames."""
    loss: float
    """The mean loss of a move, which is a hold or a box, against best play."""
    standard_error: float
    """Of `loss`."""
    value_error: float
    """How far the value of a turn start is from the exact one, on average."""

    def label(self, unit: str) -> str:
        """What every answer that rests on the estimate says about it."""
        endgames, turns, *errors = self
        loss, standard_error, value_error = (f"{float(f'{each:.2g}'):g}" for each in errors)
        return (
            f"values fitted to self-play. In {endgames} solved endgames of about {turns:.0f} turns "
            f"it loses {loss} {unit} a move (standard error {standard_error}), "
            f"and its values are {value_error} off on average. Earlier values can be further off."
        )


def measure(
    model: Model,
    roots: list[Scorecard],
    random: np.random.Generator,
    threads: int | None,
    progress: Progress,
) -> EndgameAccuracy:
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
    return EndgameAccuracy(
        endgames, *map(float, (length, loss, standard_error, errors.sum() / turns.sum()))
    )


def reach_endgames(
    model: Model, games: int, work: int, random: np.random.Generator, threads: int | None
) -> list[Scorecard]:
    """Where each of some new games first becomes an endgame of this much `work`."""
    rules = model.rules
    roots = {}
    for turn, _ in self_play(model, Scorecard.start(rules), games, random, threads):
        for game, (filled, counters) in enumerate(zip(turn.filled, turn.counters, strict=True)):
            position = Scorecard(rules, int(filled), tuple(counters.tolist()), None)
            if game not in roots and is_quick_to_solve(position, work):
                roots[game] = position
        if len(roots) == games:
            break
    return list(roots.values())


def _judge(
    model: Model, root: Scorecard, random: np.random.Generator, threads: int | None
) -> tuple[float, int, float, int]:
    """Over some games from `root`: the loss, the moves, the values' errors, and the turns."""
    rules = model.rules
    table = solve_in_memory(mean_problem(root), threads)
    turns = self_play(model, root, _GAMES_AN_ENDGAME, random, threads)
    facts = [(starts.filled, starts.counters, played.roll) for starts, played in turns]
    filled, counters, moves = map(np.concatenate, zip(*facts, strict=True))
    exact = compiled.mean_worths(table.space, table.load(), filled, counters)
    believed = rules.sign * model.worth(filled, counters)
    loss, error = judge_turns(rules, filled, counters, believed, exact)
    return float(loss.sum()), int(moves.sum()), float(np.abs(error).sum()), len(filled)


def judge_turns(
    rules: Rules, filled: Ints, counters: Ints, worth: Floats, exact: Floats
) -> tuple[Floats, Floats]:
    """[turn]: the mean loss of playing by `worth` and not `exact`, and the error of its value.

    No dice are rolled. A nudge to `worth` changes no move but tied ones, so it changes the turn's
    value by the mean of the nudge under those moves. Nudging down settles ties for the worse.
    """
    views = np.stack([exact, worth, worth - _NUDGE * exact], axis=1).reshape(3 * len(filled), -1)
    worths = compiled.new_worths(rules, filled.repeat(3), counters.repeat(3, axis=0), views)
    best, believed, nudged = compiled.value_turns(rules, worths).reshape(-1, 3).T
    achieved = (believed - nudged) / _NUDGE
    return np.maximum(best - achieved, 0), believed - best
