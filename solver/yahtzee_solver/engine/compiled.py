"""All that the rest of the package uses from the modules that need Numba.

Do not import this module directly: take `compiled` from `engine.deferred`.
"""

# ruff: noqa: F401

from yahtzee_solver.engine.backward.bank import BankRecurrence
from yahtzee_solver.engine.backward.called_boxes import CalledBoxRecurrence
from yahtzee_solver.engine.backward.chosen_needs import ChosenNeeds
from yahtzee_solver.engine.backward.mean import MeanRecurrence
from yahtzee_solver.engine.backward.timing import measure_levels
from yahtzee_solver.engine.backward.win_probability import Duel, TargetRecurrence
from yahtzee_solver.engine.forward.cross_play import MOST_GAMES
from yahtzee_solver.engine.forward.crowd import play_crowd
from yahtzee_solver.engine.forward.dice import fill_with_dice
from yahtzee_solver.engine.forward.distribution import ScoreChances
from yahtzee_solver.engine.forward.forward_pass import forward_pass
from yahtzee_solver.engine.forward.histories import Histories
from yahtzee_solver.engine.forward.joint_states import SolvedGame
from yahtzee_solver.engine.forward.kept_turn import KeptTurn
from yahtzee_solver.engine.forward.plans import best_plans, follow_plans
from yahtzee_solver.engine.forward.policy import Worths, new_worths
from yahtzee_solver.engine.forward.scored_pass import ScoredPass
from yahtzee_solver.engine.forward.shared_pass import JudgedStep, SharedPass
from yahtzee_solver.engine.forward.step import Step
from yahtzee_solver.engine.forward.step_payoffs import weigh_rows
from yahtzee_solver.engine.forward.transitions import list_edges, mean_worths
from yahtzee_solver.engine.forward.turns import (
    judge_moves,
    outcome_chances,
    play_turns,
    value_moves,
    value_turns,
)
from yahtzee_solver.engine.kernel.shaped_rows import ShapedRows, fill_rows, new_shaped_rows
