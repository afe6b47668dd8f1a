"""What a move leads to in its own turn, and what it leaves for later ones."""

from typing import NamedTuple

import numpy as np

from yahtzee_solver.advice.adviser import Adviser
from yahtzee_solver.advice.answer import Option
from yahtzee_solver.advice.explain import move_number
from yahtzee_solver.engine.games import Positions
from yahtzee_solver.objectives.mean import mean_objective
from yahtzee_solver.tables.store import TableStore


class Prospect(NamedTuple):
    """One move, if the rest of its turn follows the advice."""

    option: Option
    made: dict[str, float]
    """By box, the chance that the turn ends with points there; the likeliest first."""
    now: float
    """The mean of what the turn pays."""
    later: float
    """The mean of what later turns pay, if they are played for the mean."""


def prospect(store: TableStore, adviser: Adviser, hand: int, roll: int, option: Option) -> Prospect:
    """Unlike `explain`, this looks no further than the turn's end, and so is quick in any game."""
    position, rules = adviser.position, adviser.position.rules
    known, mean = rules.outcomes, mean_objective(store, position)
    chances = adviser.turn.outcome_chances(hand, roll, move_number(rules, option))
    _, _, payoffs = known.apply(position.filled, position.counter_array, np.arange(known.count))
    to_come = mean.value(mean.worth(Positions.of([position]))[0])
    by_box = np.bincount(known.box, chances * (known.points > 0))
    made = {rules.box_ids[box]: float(by_box[box]) for box in np.argsort(-by_box) if by_box[box]}
    return Prospect(option, made, float(chances @ payoffs), float(chances @ (to_come - payoffs)))
