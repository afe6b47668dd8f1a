"""One turn from one position, in NumPy, so that advice need not load the compiler.

This is the recurrence of `engine.turn`, and the two are tested equal.
"""

from __future__ import annotations

import numpy as np

from yahtzee_solver.arrays import Floats, Ints
from yahtzee_solver.rules.state import State


class TurnValues:
    """What every hand and hold of a turn is worth, given what each outcome is worth.

    `worth` is [outcome, ...], higher is better, and any further axes are solved side by side.
    """

    def __init__(self, position: State, worth: Floats) -> None:
        rules, hands = position.rules, position.rules.hands
        rolls = np.arange(1, rules.rolls + 1)[:, np.newaxis]
        found = rules.outcomes.find(position.filled, np.arange(hands.count), rolls)
        self.outcomes: Ints = found
        """[roll - 1, hand, box]: the outcome, or `ILLEGAL`."""
        with_illegal = np.concatenate([worth, np.full((1, *worth.shape[1:]), -np.inf)])
        self.hands: Floats = with_illegal[found].max(axis=2)
        """[roll - 1, hand, ...]: with the best move."""
        self.holds: Floats = np.empty((rules.rolls - 1, hands.holds, *worth.shape[1:]))
        """[roll - 1, hold, ...]: for holding these dice after that roll."""

        by_size = [hands.of_size(size) for size in range(rules.dice.number + 1)]
        for roll in reversed(range(rules.rolls - 1)):
            holds = self.holds[roll]
            holds[: hands.count] = self.hands[roll + 1]
            for some in reversed(by_size[:-1]):
                holds[some] = holds[hands.larger[some]].mean(axis=1)
            best = holds.copy()
            for some in by_size[1:]:
                best[some] = np.maximum(best[some], best[hands.smaller[some]].max(axis=1))
            self.hands[roll] = np.maximum(self.hands[roll], best[: hands.count])
        self.start: Floats = np.einsum("h,h...->...", hands.chances, self.hands[0])
        """[...]: before the first roll."""
