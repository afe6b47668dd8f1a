"""The limits by which a `TableStore` decides what it may solve unasked."""

import math
from typing import NamedTuple


class Budget(NamedTuple):
    """How many seconds a solve may be forecast to take, if nobody has asked for it."""

    brief: float = 4.0
    """Up to this, a solve is not worth announcing, nor the whole game's table worth having."""
    means: float = 10.0
    chances: float = 60.0
    """A user who asks for a chance has no other way to get one, and so waits longer."""
    small_table: int = 1 << 27
    """In bytes. A larger table is stored only if the rest of the game is not brief to solve."""

    # The rest are for one thread, so that they decide the same on every machine.
    duel: float = 5.0
    """Up to this, the chance to beat one opponent is solved exactly."""
    endgame: float = math.inf
    """For the chances of all the players together, unless the target table is stored."""
    unkept: float = 1.0
    """Chances that take longer than this go into the cache."""


AT_THE_TABLE = Budget(duel=0.4, endgame=0.6)
"""For the coach and the review, where people wait for every step."""
