"""Telling a certain success from one whose doubt is too small for floating point to hold.

A chance of 0 needs no such care, since sums of zeros are exact.
"""

from functools import cache

import numpy as np

from yahtzee_solver.arrays import members
from yahtzee_solver.engine.numpy_turn import SolvedTurn
from yahtzee_solver.engine.run.forecast import gain_bounds
from yahtzee_solver.position import Position
from yahtzee_solver.rules.state import State

NEARLY_CERTAIN = 1 - 1e-6
"""A stored chance above this may stand for 1."""
HIGHEST_IN_DOUBT = 1 - 1e-13
"""The highest chance that is given for what is not known to be certain."""


def sure_turn(position: Position, goal: int) -> SolvedTurn:
    """A turn in which a move is worth exactly 0 if no dice can then keep the gain below `goal`."""
    rules = position.rules
    outcomes = position.rules.outcomes
    after = outcomes.apply(position.filled, position.counter_array, np.arange(outcomes.count))
    least = cache(lambda filled, *counters: _least_gain(State(rules, filled, counters)))
    is_sure = [
        filled != position.filled
        and rules.sign * ((position.total or 0) + payoff) + least(filled, *counters) >= goal
        for filled, counters, payoff in zip(*(each.tolist() for each in after), strict=True)
    ]
    return SolvedTurn(position, np.array(is_sure)[:, np.newaxis] - 1.0)


def _least_gain(state: State) -> float:
    """A bound on what is still to come, with the points that every hand makes in some boxes."""
    rules = state.rules
    outcomes = state.rules.outcomes
    if state.is_over:
        return 0
    weights = rules.turn_weights[state.filled.bit_count() :]
    floors = [
        (rules.sign * outcomes.pays[:, outcomes.of_box[box]]).min()
        for box in members(state.unfilled)
    ]
    assured = 0 if rules.lives else min(weights) * sum(max(0, floor) for floor in floors)
    return float(gain_bounds(state)[0] + assured)
