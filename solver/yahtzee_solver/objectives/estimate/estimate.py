"""A game's estimate with its measured error, fitted on first use and kept in the cache."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from yahtzee_solver.objectives.estimate.limits import ENDGAME_WORK
from yahtzee_solver.objectives.estimate.model import Model
from yahtzee_solver.reporting import SILENT, Reporter
from yahtzee_solver.rules.game import Rules
from yahtzee_solver.tables.memo import Memo

VERSION = 1
"""Raised whenever the file or the model's terms change."""
_SEED = 0
_ENDGAMES, _WORK_AN_ENDGAME = 24, ENDGAME_WORK // 64
"""How many endgames measure a new estimate, and how large they may be."""


class Accuracy(NamedTuple):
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


class Estimate(NamedTuple):
    model: Model
    accuracy: Accuracy

    @property
    def label(self) -> str:
        """What every answer that rests on the estimate says about it."""
        endgames, turns, *errors = self.accuracy
        loss, standard_error, value_error = (f"{float(f'{each:.2g}'):g}" for each in errors)
        return (
            f"values fitted to self-play. In {endgames} solved endgames of about {turns:.0f} turns "
            f"it loses {loss} {self.model.rules.unit} a move (standard error {standard_error}), "
            f"and its values are {value_error} off on average. Earlier values can be further off."
        )


def load_estimate(
    rules: Rules, threads: int | None = None, reporter: Reporter = SILENT
) -> Estimate:
    """The cached estimate, or else a new one, which is cached if that is possible."""
    memo = estimate_memo(rules)
    if (content := memo.load(reporter)) is not None:
        model = Model(rules, np.array(content["frequencies"]))
        model.weights[:] = content["weights"]
        return Estimate(model, Accuracy(**content["accuracy"]))
    reporter.note(f"{rules.label} is too large for a table: fitting an estimate, once.")
    model, accuracy = _fit(rules, threads, reporter)
    content = {
        "accuracy": accuracy._asdict(),
        "frequencies": model.frequencies.tolist(),
        "weights": model.weights.tolist(),
    }
    memo.save(content, reporter)
    return Estimate(model, accuracy)


def _fit(rules: Rules, threads: int | None, reporter: Reporter) -> Estimate:
    from yahtzee_solver.objectives.estimate.fit import fit_model
    from yahtzee_solver.objectives.estimate.measure import measure, reach_endgames

    random = np.random.default_rng(_SEED)
    with reporter.task("Fitting the estimate") as progress:
        model = fit_model(rules, random, threads, progress)
    with reporter.task("Measuring its error") as progress:
        roots = reach_endgames(model, _ENDGAMES, _WORK_AN_ENDGAME, random, threads)
        return Estimate(model, measure(model, roots, random, threads, progress))


def estimate_memo(rules: Rules) -> Memo:
    """Beside the rules' meaning, a model depends on how the card is laid out in columns."""
    columns = [(box.column, float(box.weight)) for box in rules.boxes]
    return Memo("estimate", VERSION, rules, columns)
