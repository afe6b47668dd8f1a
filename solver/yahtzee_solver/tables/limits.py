"""Which games are estimated, where their endgames begin, and which can be followed exactly.

The limits count states and not seconds, so that an answer is the same on every machine.
"""

from yahtzee_solver.engine.run.forecast import turn_length
from yahtzee_solver.engine.space.states import MOST_OPEN_BOXES, estimate_states
from yahtzee_solver.errors import Remedy, TooLargeError
from yahtzee_solver.rules.game import Rules
from yahtzee_solver.rules.state import State

LARGEST_TABLE = 250_000_000
"""Up to this many states, a game's table is worth waiting for, and nothing is estimated."""
LARGEST_ENDGAME = 80_000
"""The most states that are solved while a player waits for a move."""
ENDGAME_WORK = 4_200_000_000
"""The same in states times holds times rolls, for dice that have very many holds."""
FORWARD_WORK = 2_000_000_000
"""The largest forward pass, in states times holds: 4.3 million states with five ordinary dice."""
_STATES_A_CARD = 4
"""What a set of filled boxes costs beside its states."""


def is_beyond_table(rules: Rules) -> bool:
    """Whether a game is estimated if it has no table. The estimate cannot value spare rolls."""
    if rules.has_bank:
        return False
    too_long = len(rules.boxes) > MOST_OPEN_BOXES
    return too_long or estimate_states(State.start(rules)) > LARGEST_TABLE


def is_quick_to_solve(state: State, work: int = ENDGAME_WORK) -> bool:
    """Whether all that can follow a state is quick to solve."""
    rules = state.rules
    largest = min(LARGEST_ENDGAME, work // (rules.hands.holds * rules.rolls))
    room = largest - (_STATES_A_CARD << state.unfilled.bit_count())
    return room > 0 and estimate_states(state) <= room


def can_follow(state: State) -> bool:
    """Whether the states that can follow this one are few enough for a forward pass."""
    fits = state.unfilled.bit_count() <= MOST_OPEN_BOXES
    return fits and estimate_states(state) <= _most_followed(state)


def _most_followed(state: State) -> int:
    return int(FORWARD_WORK // (state.rules.hands.holds * turn_length(state)))


def check_can_follow(state: State) -> None:
    if not can_follow(state):
        states = estimate_states(state)
        most = _most_followed(state)
        raise TooLargeError(
            f"{state.rules.label} has {states:,} states from here, and exact statistics stop at "
            f"{most:,} for its dice. Start from a later position, or run: ",
            Remedy("simulate", state.rules),
        )
