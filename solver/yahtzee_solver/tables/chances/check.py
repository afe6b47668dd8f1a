"""Checking a new chance model on some states of every level, with no compiled code."""

import random

import numpy as np

from yahtzee_solver.arrays import Ints
from yahtzee_solver.engine.numpy_turn import SolvedTurn
from yahtzee_solver.rules.state import State
from yahtzee_solver.tables.chances.model import ChanceModel
from yahtzee_solver.tables.spot_check import WHEN_SOLVED, WrongValueError
from yahtzee_solver.tables.targets import chances_at

_NEEDS = 16
_MOST_ERROR = 0.05
"""On average over a row. The usual error is some fifty times less."""


def check_model(model: ChanceModel) -> None:
    """Raise unless each row is close to what one turn in NumPy makes of the rows after it."""
    space = model.space
    for level in range(1, space.levels):
        states = space.states(level)
        for number in random.Random(level).sample(states, min(WHEN_SOLVED, len(states))):
            if not _error(model, np.array([number])) <= _MOST_ERROR:
                raise WrongValueError(
                    f"The new chance model of {model.rules.label} is wrong, so it is not used. "
                    "Run this again. If it fails again, reinstall yahtzee-solver and test the "
                    "machine."
                )


def _error(model: ChanceModel, number: Ints) -> float:
    """Of the state with this number, which is an array of one."""
    rules = model.rules
    filled, counters = model.space.describe(number)
    state = State(rules, int(filled[0]), tuple(counters[0].tolist()))
    own = model.rows(number, are_many=False)
    columns = np.linspace(0, own.chances.shape[1] - 1, _NEEDS).astype(np.int64)
    outcomes = np.flatnonzero(state.unfilled >> rules.outcomes.box & 1)
    filled, counters, payoffs = rules.outcomes.apply(state.filled, state.counter_array, outcomes)
    later = model.rows(model.numbers(filled, counters), are_many=False)
    starts = later.first + np.rint(rules.sign * payoffs).astype(np.int64)
    worth = np.zeros((rules.outcomes.count, _NEEDS))
    worth[outcomes] = chances_at(later.chances, own.first + columns - starts[:, np.newaxis])
    return float(np.abs(SolvedTurn(state, worth).start - own.chances[0, columns]).mean())
