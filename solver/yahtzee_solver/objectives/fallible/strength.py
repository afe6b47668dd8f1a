"""From the mean that a player is to have to the carelessness that gives it, in any game."""

from yahtzee_solver.engine.space.states import estimate_states
from yahtzee_solver.errors import RulesError, TooLargeError
from yahtzee_solver.objectives.fallible.player import Fallible
from yahtzee_solver.objectives.levels import LEVELS
from yahtzee_solver.rules.state import State
from yahtzee_solver.tables.memo import Memo
from yahtzee_solver.tables.store import TableStore
from yahtzee_solver.tables.table import MOST_IN_MEMORY
from yahtzee_solver.text import show_number

VERSION = 2
"""Raise it when a carelessness would play differently."""
WITHIN = 1.0
"""How close to the mean that was asked for a player's exact mean is."""
LEAST_SHARE = 2 / 3
"""Of best play's mean. No player who is much weaker could pass for a person."""
_OTHERS = "Choose another strategy."


def player_of_level(store: TableStore, level: str) -> Fallible:
    """One of the `LEVELS`."""
    return _player(store, level, LEVELS[level] * _best_mean(store, level))


def player_of_average(store: TableStore, average: float) -> Fallible:
    """One whose exact mean in a whole game is within 1 of `average`."""
    name = f"average={show_number(average)}"
    best = _best_mean(store, name)
    least = LEAST_SHARE * best
    if not least - WITHIN <= average <= best + WITHIN:
        raise RulesError(
            f"There is no strategy {name} in {store.rules.label}, where best play averages "
            f"{best:.2f}. Choose an average from {least:.0f} to {best:.0f}."
        )
    return _player(store, name, average)


def _best_mean(store: TableStore, name: str) -> float:
    """Raises in a game that has no such players."""
    rules = store.rules
    start = State.start(rules)
    problem = f"There is no strategy {name} in {rules.label}"
    if rules.lowest_wins:
        raise RulesError(
            f"{problem}: the lowest score wins, so a share of the best mean is no strength. "
            f"{_OTHERS}"
        )
    if store.is_estimated or estimate_states(start) > MOST_IN_MEMORY:
        raise TooLargeError(f"{problem}, which is too large to measure a player in. {_OTHERS}")
    best = store.means().value_of(start)
    if best <= 0:
        raise RulesError(
            f"{problem}: best play averages {best:.2f}, so a share of that is no strength. "
            f"{_OTHERS}"
        )
    return best


def _player(store: TableStore, name: str, mean: float) -> Fallible:
    def make() -> tuple[float, Fallible]:
        return mean, Fallible(store.means(), _kept_carelessness(store, name, mean))

    return store.recent("fallible", lambda made: made[0] == mean, make)[1]


def _kept_carelessness(store: TableStore, name: str, mean: float) -> float:
    rules = store.rules
    memo = Memo("strength", VERSION, rules, f"{mean:.6g}")
    found = memo.load(store.reporter)
    if found is None:
        from yahtzee_solver.objectives.fallible.calibration import calibrate

        with store.reporter.task(f"Setting the strength of {name} in {rules.label}"):
            found = calibrate(store.means(), mean, store.threads)._asdict()
        memo.save(found, store.reporter)
    if abs(found["mean"] - mean) > WITHIN:
        raise RulesError(
            f"There is no strategy {name} in {rules.label}: of the players that mistakes can "
            f"make, the nearest to {mean:.2f} averages {found['mean']:.2f}. {_OTHERS}"
        )
    return float(found["carelessness"])
