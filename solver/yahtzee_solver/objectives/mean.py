"""The objective of the best mean: an outcome is worth its payoff and the value that follows."""

from functools import partial
from typing import TYPE_CHECKING

import numpy as np

from yahtzee_solver.arrays import Floats, Ints
from yahtzee_solver.engine import compiled
from yahtzee_solver.engine.games import Positions
from yahtzee_solver.engine.numpy_turn import SolvedTurn
from yahtzee_solver.engine.space.states import UNREACHABLE
from yahtzee_solver.objectives.objective import Objective, Payoff
from yahtzee_solver.rules.scorecard import Scorecard
from yahtzee_solver.rules.state import State
from yahtzee_solver.tables.limits import can_follow
from yahtzee_solver.tables.store import TableStore
from yahtzee_solver.tables.table import Table

if TYPE_CHECKING:
    from yahtzee_solver.objectives.estimate.model import EstimatedMean


class Mean(Payoff):
    """The expected payoff still to come, by a table of means."""

    name = "mean"
    is_mean = True

    def __init__(self, table: Table) -> None:
        super().__init__(table.rules)
        self.table = table
        self.space = table.space if table.fits_memory else None

    def moved_to(self, start: Scorecard) -> Objective | None:
        return self if self.table.space.contains(start) else None

    def stored_value(self, state: State) -> float:
        return self.table.value_of(state)

    def values_at(self, filled: Ints, counters: Ints) -> Floats:
        states = self.table.space.index(filled, counters)
        is_known = states != UNREACHABLE
        values = np.full(len(states), np.nan)
        if is_known.any():
            values[is_known] = self.table.read(states[is_known])
        return values

    def worth(self, positions: Positions) -> Floats:
        filled = positions.filled
        counters = positions.counters
        if len(positions) > 1 and self.table.fits_memory:
            return compiled.mean_worths(self.table.space, self.table.load(), filled, counters)
        outcomes = self.rules.outcomes
        cards = filled[:, np.newaxis]
        every = np.arange(outcomes.count)
        next_filled, next_counters, worth = outcomes.apply(cards, counters[:, np.newaxis], every)
        is_open = next_filled != cards
        worth[is_open] += self.table.values_at(next_filled[is_open], next_counters[is_open])
        return np.where(is_open, self.rules.sign * worth, 0.0)


class _NothingLeft(Payoff):
    """The mean of a finished game, which needs no table."""

    name = "mean"
    is_mean = True


def mean_objective(store: TableStore, start: State, *, for_games: bool = False) -> Objective:
    """The best mean from a state on: exact if the store allows that, and otherwise estimated.

    `for_games` says that many games will be played, which is worth a longer wait for exact values.
    """
    if start.is_over:
        return _NothingLeft(store.rules)
    if for_games and can_follow(start):
        return Mean(store.means_in_memory(start))
    if store.is_exact(start):
        return Mean(store.means(start))
    return estimated_mean(store)


def estimated_mean(store: TableStore) -> "EstimatedMean":
    """The estimate of a game that is beyond a table."""
    from yahtzee_solver.objectives.estimate.cached import load_estimate

    return store.once(
        "estimate", partial(load_estimate, store.rules, store.threads, store.reporter)
    )


def mean_value(store: TableStore, state: State) -> float:
    """The payoff still to come before the first roll, under best play for the mean."""
    if state.is_over:
        return 0.0
    return value_by(mean_objective(store, state), state)


def value_by(objective: Objective, state: State) -> float:
    """The same by an objective of the mean, in a game that is not over."""
    stored = objective.stored_value(state)
    if stored is not None:
        return stored
    batch = Positions.of_states(np.array([state.filled]), state.counter_array[np.newaxis])
    return float(objective.value(SolvedTurn(state, objective.worth(batch).T).start)[0])
