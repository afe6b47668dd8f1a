"""The exact optimal-strategy solver for Yahtzee and its variants.

    >>> import yahtzee_solver as ys
    >>> ys.Solver().advise("11666").best.dice
    (6, 6, 6)

The names below are the public API. Each is imported on first use, to keep commands quick.
"""

import ast
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from yahtzee_solver.advice.answer import Advice as Advice
    from yahtzee_solver.advice.answer import Option as Option
    from yahtzee_solver.advice.option_values import OptionValues as OptionValues
    from yahtzee_solver.advice.solver import Solver as Solver
    from yahtzee_solver.analysis.compare.comparison import Comparison as Comparison
    from yahtzee_solver.analysis.compare.comparison import compare as compare
    from yahtzee_solver.analysis.compare.sweep import Sweep as Sweep
    from yahtzee_solver.analysis.compare.sweep import sweep as sweep
    from yahtzee_solver.analysis.distribution import Distribution as Distribution
    from yahtzee_solver.analysis.export import export_array as export_array
    from yahtzee_solver.analysis.export import opening_book as opening_book
    from yahtzee_solver.analysis.export import state_values as state_values
    from yahtzee_solver.analysis.score_stats import Stats as Stats
    from yahtzee_solver.analysis.simulation import Simulation as Simulation
    from yahtzee_solver.analysis.simulation import simulate as simulate
    from yahtzee_solver.analysis.stats import stats as stats
    from yahtzee_solver.analysis.targets import TargetChances as TargetChances
    from yahtzee_solver.analysis.targets import target_chances as target_chances
    from yahtzee_solver.analysis.training import sample_positions as sample_positions
    from yahtzee_solver.engine.actions import DecisionBatch as DecisionBatch
    from yahtzee_solver.errors import MatchError as MatchError
    from yahtzee_solver.errors import PositionError as PositionError
    from yahtzee_solver.errors import RecordError as RecordError
    from yahtzee_solver.errors import RulesError as RulesError
    from yahtzee_solver.errors import TableError as TableError
    from yahtzee_solver.errors import TooLargeError as TooLargeError
    from yahtzee_solver.errors import YahtzeeError as YahtzeeError
    from yahtzee_solver.formats.simulation import MatchResult as MatchResult
    from yahtzee_solver.formats.simulation import match as match
    from yahtzee_solver.io.rule_files import load_rules as load_rules
    from yahtzee_solver.position import Position as Position
    from yahtzee_solver.questions.review import review as review
    from yahtzee_solver.reporting import Reporter as Reporter
    from yahtzee_solver.reviews.cards import CardReview as CardReview
    from yahtzee_solver.reviews.cards import review_cards as review_cards
    from yahtzee_solver.reviews.games import Review as Review
    from yahtzee_solver.rules.game import Rules as Rules
    from yahtzee_solver.rules.loader import game_names as game_names
else:

    @cache
    def _homes() -> dict[str, str]:
        """The module of each public name, read from the imports above."""
        tree = ast.parse(__spec__.loader.get_source(__name__))
        imports = (node for node in ast.walk(tree) if isinstance(node, ast.ImportFrom))
        return {name.asname: node.module for node in imports for name in node.names if name.asname}

    def __getattr__(name: str) -> object:
        if name == "__all__":
            return __dir__()
        if name not in _homes():
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(_homes()[name]), name)

    def __dir__() -> list[str]:
        return sorted(_homes())
