"""A game's estimate with its measured error, fitted on first use and kept in the cache."""

import numpy as np

from yahtzee_solver.measured import measured
from yahtzee_solver.objectives.estimate.fit import fit_model
from yahtzee_solver.objectives.estimate.measure import EndgameAccuracy, measure, reach_endgames
from yahtzee_solver.objectives.estimate.model import EstimatedMean, Model
from yahtzee_solver.reporting import SILENT, Reporter
from yahtzee_solver.rules.game import Rules
from yahtzee_solver.tables.limits import ENDGAME_WORK
from yahtzee_solver.tables.memo import Memo

VERSION = 1
"""Raised whenever the file or the model's terms change."""
_SEED = 0
_ENDGAMES = 24
_WORK_AN_ENDGAME = ENDGAME_WORK // 64
"""How many endgames measure a new estimate, and how large they may be."""


def load_estimate(
    rules: Rules, threads: int | None = None, reporter: Reporter = SILENT
) -> EstimatedMean:
    """The cached estimate, or else a new one, which is cached if that is possible."""
    memo = estimate_memo(rules)
    if (content := memo.load(reporter)) is not None:
        model = Model(rules, np.array(content["frequencies"]))
        model.weights[:] = content["weights"]
        return _with_accuracy(model, EndgameAccuracy(**content["accuracy"]))
    reporter.note(f"{rules.label} is too large for a table: fitting an estimate, once.")
    model, accuracy = _fit(rules, threads, reporter)
    content = {
        "accuracy": accuracy._asdict(),
        "frequencies": model.frequencies.tolist(),
        "weights": model.weights.tolist(),
    }
    memo.save(content, reporter)
    return _with_accuracy(model, accuracy)


def _with_accuracy(model: Model, accuracy: EndgameAccuracy) -> EstimatedMean:
    """A built-in game has been measured on more and longer endgames than a first use can afford."""
    rules = model.rules
    shipped = measured("estimates").get(rules.name)
    if shipped and shipped["fingerprint"] == rules.outcomes.fingerprint:
        accuracy = EndgameAccuracy(**shipped["accuracy"])
    return EstimatedMean(model, accuracy.label(rules.unit), accuracy.value_error)


def _fit(rules: Rules, threads: int | None, reporter: Reporter) -> tuple[Model, EndgameAccuracy]:
    random = np.random.default_rng(_SEED)
    with reporter.task("Fitting the estimate") as progress:
        model = fit_model(rules, random, threads, progress)
    with reporter.task("Measuring its error") as progress:
        roots = reach_endgames(model, _ENDGAMES, _WORK_AN_ENDGAME, random, threads)
        return model, measure(model, roots, random, threads, progress)


def estimate_memo(rules: Rules) -> Memo:
    """Beside the rules' meaning, a model depends on how the card is laid out in columns."""
    columns = [(box.column, float(box.weight)) for box in rules.boxes]
    return Memo("estimate", VERSION, rules, columns)
