"""The limits by which a `TableStore` decides what it may solve unasked."""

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
    late_model: float = 30.0
    """For a chance model of the rest of a game that is too large to have one of its own."""
    unkept: float = 1.0
    """Chances that take longer than this go into the cache."""

    estimates_targets: bool = False
    """Whether a stated target is played for by the chance model until the endgame."""


AT_THE_TABLE = Budget(late_model=1.0, estimates_targets=True)
"""For the coach and the review, where people wait for every step."""
