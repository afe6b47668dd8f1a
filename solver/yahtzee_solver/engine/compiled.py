"""All that the rest of the package uses from the modules that need Numba.

Do not import this module directly: take `compiled` from `engine.deferred`.
"""

from yahtzee_solver.engine.backward.called_boxes import solve_calls
from yahtzee_solver.engine.backward.win_probability import Race as Duel
from yahtzee_solver.engine.forward.choices import draw_dice, play_turns
from yahtzee_solver.engine.forward.turn_starts import value_turns

__all__ = [
    "Duel",
    "draw_dice",
    "play_turns",
    "solve_calls",
    "value_turns",
]
