"""All that the rest of the package uses from the modules that need Numba.

Do not import this module directly: take `compiled` from `engine.deferred`.
"""

from yahtzee_solver.engine.backward.called_boxes import CalledBoxRecurrence
from yahtzee_solver.engine.backward.mean import MeanRecurrence
from yahtzee_solver.engine.backward.timing import measure_levels
from yahtzee_solver.engine.backward.win_probability import Duel, TargetRecurrence
from yahtzee_solver.engine.forward.choices import draw_dice, play_turns
from yahtzee_solver.engine.forward.turn_starts import value_turns

__all__ = [
    "CalledBoxRecurrence",
    "Duel",
    "MeanRecurrence",
    "TargetRecurrence",
    "draw_dice",
    "measure_levels",
    "play_turns",
    "value_turns",
]
