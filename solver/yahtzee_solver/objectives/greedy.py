"""The objective of the most for this turn, as a yardstick for best play. It needs no table."""

import numpy as np

from yahtzee_solver.arrays import Floats, distinct_columns
from yahtzee_solver.engine.games import Positions
from yahtzee_solver.objectives.objective import Payoff


class Greedy(Payoff):
    """What this turn pays, bonuses included. Its player ignores the rest of the game."""

    name = "greedy"

    def worth(self, positions: Positions) -> Floats:
        outcomes = self.rules.outcomes
        filled = positions.filled
        counters = positions.counters
        # Payoffs depend on the turn's number and the counters alone, which many games share.
        examples, numbers = distinct_columns(np.vstack([np.bitwise_count(filled), counters.T]))
        _, _, payoffs = outcomes.apply(
            filled[examples, np.newaxis], counters[examples, np.newaxis], np.arange(outcomes.count)
        )
        is_open = filled[:, np.newaxis] >> np.arange(len(self.rules.boxes)) & 1 == 0
        worth: Floats = (self.rules.sign * payoffs).take(numbers, axis=0)
        worth *= is_open.take(outcomes.box, axis=1)
        return worth
