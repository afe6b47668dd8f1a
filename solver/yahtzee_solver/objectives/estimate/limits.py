"""Which games are estimated, and where their endgames begin.

The limits count states and not seconds, so that an answer is the same on every machine.
"""

from __future__ import annotations

from yahtzee_solver.engine.space.states import MOST_OPEN_BOXES, estimate_states
from yahtzee_solver.position import Position
from yahtzee_solver.rules.game import Rules

LARGEST_TABLE = 250_000_000
"""Up to this many states, a game's table is worth waiting for, and nothing is estimated."""
LARGEST_ENDGAME = 80_000
"""The most states that are solved while a player waits for a move."""
ENDGAME_WORK = 4_200_000_000
"""The same in states times holds times rolls, for dice that have very many holds."""
_STATES_A_CARD = 4
"""What a set of filled boxes costs beside its states."""


def is_beyond_table(rules: Rules) -> bool:
    too_long = len(rules.boxes) > MOST_OPEN_BOXES
    return too_long or estimate_states(Position.start(rules)) > LARGEST_TABLE


def is_endgame(position: Position, work: int = ENDGAME_WORK) -> bool:
    """Whether all that can follow a position is quick to solve."""
    rules = position.rules
    largest = min(LARGEST_ENDGAME, work // (rules.hands.holds * rules.rolls))
    room = largest - (_STATES_A_CARD << position.unfilled.bit_count())
    return room > 0 and estimate_states(position) <= room
