"""Checking a table's values on some states of every level, with no compiled code.

Digests show that a table is as it was written. This shows that it was solved rightly: a state's
value must follow, by one turn in NumPy, from the stored values of the states that it leads to.
"""

from collections.abc import Callable
from typing import TypeAlias

import numpy as np

from yahtzee_solver.arrays import Floats, Ints
from yahtzee_solver.engine.numpy_turn import SolvedTurn
from yahtzee_solver.engine.space.states import UNREACHABLE, StateSpace
from yahtzee_solver.errors import YahtzeeError
from yahtzee_solver.rules.state import State

Equation: TypeAlias = Callable[[State, Floats, Floats], Floats | float]
"""Gives a state's row of a table, from each outcome's payoff and the row that it leads to.

It is asked about finished games too. It may give NaN for the columns that it leaves unchecked.
"""

WHEN_SOLVED = 2
"""How many states of each level are checked before a table is stored."""
WHEN_VERIFIED = 12
_ROUNDING = 1e-11
"""How far two orders of summing may differ, as a share of the largest term."""


class WrongValueError(YahtzeeError):
    """A table's values do not satisfy its equation."""


def mean_equation(state: State, payoff: Floats, later: Floats) -> float:
    if not state.unfilled:
        return 0.0
    sign = state.rules.sign
    return sign * float(SolvedTurn(state, sign * (payoff + later)[:, np.newaxis]).start[0])


def check_new_level(
    space: StateSpace, level: int, equation: Equation, read: Callable[[Ints], Floats]
) -> None:
    """Check a level of a table that is about to be stored."""
    try:
        check_level(space, level, equation, read, WHEN_SOLVED)
    except WrongValueError as error:
        raise WrongValueError(
            f"The new table of {space.rules.label} is wrong, so it is not stored: {error}. "
            "Run this again. If it fails again, reinstall yahtzee-solver and test the machine."
        ) from None


def check_level(
    space: StateSpace, level: int, equation: Equation, read: Callable[[Ints], Floats], count: int
) -> None:
    """Check `count` states of a level. `read` gives the stored rows of any states."""
    import random

    rules = space.rules
    states = space.states(level)
    chosen = np.array(random.Random(level).sample(states, min(count, len(states))))
    every = np.arange(rules.outcomes.count)
    for number, row, filled, counters in zip(
        chosen, read(chosen), *space.describe(chosen), strict=True
    ):
        next_filled, next_counters, payoff = rules.outcomes.apply(filled, counters, every)
        following = space.index(next_filled, next_counters)
        follows = (next_filled != filled) & (following != UNREACHABLE)
        distinct, places = np.unique(following[follows], return_inverse=True)
        later = np.zeros((len(every), *row.shape))
        later[follows] = read(distinct)[places]
        state = State(rules, int(filled), tuple(counters.tolist()))
        if not _satisfies(row, equation, state, payoff, later):
            problem = f"state {number:,} does not follow from the states after it"
            raise WrongValueError(problem)


def _satisfies(
    row: Floats, equation: Equation, state: State, payoff: Floats, later: Floats
) -> bool:
    if not np.isfinite(size := np.abs(row).max() + np.abs(later).max()):
        return False
    allowed = 4 * np.finfo(row.dtype).eps * size + _ROUNDING * (size + np.abs(payoff).max())
    return not (np.abs(row - equation(state, payoff, later)) > allowed).any()
