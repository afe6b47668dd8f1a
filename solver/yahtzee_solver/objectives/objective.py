"""The one interface between what a player wants and all that advises, plays or measures."""

import math
from collections.abc import Mapping
from types import MappingProxyType
from typing import Any

import numpy as np

from yahtzee_solver.arrays import Bools, Floats, Ints
from yahtzee_solver.engine.games import Positions
from yahtzee_solver.engine.numpy_turn import SolvedTurn
from yahtzee_solver.engine.space.states import StateSpace
from yahtzee_solver.rules.game import Rules
from yahtzee_solver.rules.penalties import free_of_penalty
from yahtzee_solver.rules.scorecard import Scorecard
from yahtzee_solver.rules.state import State


class Objective:
    """What a player aims at. A subclass gives its `name` and `worth`.

    An objective is made for one starting position, and finds or solves its tables then. It answers
    for any positions that can follow that one, from any thread. Advice is a batch of one, and an
    objective answers that in NumPy, so that advice need not wait for the compiler.
    """

    name = ""
    """What users and the JSON call it. Logic reads the facts below, and never this."""
    is_mean = False
    """Whether its values are the mean of the payoff that is still to come."""
    is_chance = False
    """Whether its values are probabilities."""
    target: int | None = None
    """The final score that the player has set out to reach, if that is the aim."""
    estimate = ""
    """Empty if the worths are exact. Otherwise their method and measured error, for the user."""
    error = 0.0
    """The mean error of an estimate from its starting position, in the units of its values."""
    details: Mapping[str, Any] = MappingProxyType({})
    """What advice says about the aim, such as the target."""
    sure_gain: int | None = None
    """If worths are chances: a final total, as a gain, that is certain to succeed."""
    depends_on_scores = False
    """Whether two positions in the same state can have different worths."""
    depends_on_total = True
    """Whether the card's final total is all that it asks of the card. Some formats ask more."""
    winnings_unit = ""
    """What a format's own points are called, if it has any."""
    space: StateSpace | None = None
    """If it has one, games in the same state of this space share one solved turn."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules

    def stand_for(self, name: str, details: Mapping[str, Any]) -> None:
        """Answer for another aim that comes down to this one, as a win can to a target."""
        self.name = name
        self.details = details
        self.target = None

    def moved_to(self, start: Scorecard) -> "Objective | None":
        """The same aim from another position, if the tables that it has are sure to answer."""
        return None

    def stored_value(self, state: State) -> float | None:
        """A state's value before the first roll, if a table has it."""
        return None

    def values_at(self, filled: Ints, counters: Ints) -> Floats:
        """For an objective of the mean: [state] its value, or NaN if it has no such state."""
        raise NotImplementedError

    def winnings(self) -> Floats | None:
        """In a real match: [outcome] what it pays in `winnings_unit`, if any outcome pays."""
        return None

    def worth(self, positions: Positions) -> Floats:
        """[position, outcome]: what it is worth to end the turn so. Higher is better.

        All entries are finite, and those of the filled boxes are 0.
        """
        raise NotImplementedError

    def worth_among(self, positions: Positions, wanted: Bools) -> Floats:
        """The same, for a caller who reads only the `wanted` entries. The others may be left 0."""
        return self.worth(positions)

    def tie_break(self, positions: Positions) -> Floats | None:
        """A second worth, which decides between tied moves."""
        return None

    def turn(self, card: Scorecard, batch: Positions) -> SolvedTurn:
        """A card's turn, solved in NumPy. `batch` is that card as the objective is to see it."""
        keys = [key for key in (self.worth(batch), self.tie_break(batch)) if key is not None]
        return SolvedTurn(free_of_penalty(card), np.vstack(keys).T)

    def value(self, worth: Floats) -> Floats:
        """Worths in the units that users are shown, less their position's `baseline`."""
        return worth

    def baseline(self, positions: Positions) -> Floats:
        """[position]: the value that its worths are measured from."""
        return np.zeros(len(positions))

    def enough(self, position: Scorecard) -> float:
        """The gain still to come beyond which the score no longer changes any worth."""
        return math.inf

    def final_value(self, position: Scorecard) -> float:
        """The value of a finished game."""
        return 0.0


class Payoff(Objective):
    """An objective that counts in the game's own units, in which less may be better."""

    def value(self, worth: Floats) -> Floats:
        return self.rules.sign * worth + 0.0
