"""The exact optimal-strategy solver for Yahtzee and its variants.

    >>> import yahtzee_solver as ys
    >>> ys.Solver().advise("11666").best.dice
    (6, 6, 6)

The names in `__all__` are the public API. Each is imported on first use, to keep commands quick.
"""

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
    from yahtzee_solver.analysis.export import sample_positions as sample_positions
    from yahtzee_solver.analysis.export import state_values as state_values
    from yahtzee_solver.analysis.review.cards import CardReview as CardReview
    from yahtzee_solver.analysis.review.cards import review_cards as review_cards
    from yahtzee_solver.analysis.review.games import Review as Review
    from yahtzee_solver.analysis.review.games import review as review
    from yahtzee_solver.analysis.simulation import Simulation as Simulation
    from yahtzee_solver.analysis.simulation import simulate as simulate
    from yahtzee_solver.analysis.stats import Stats as Stats
    from yahtzee_solver.analysis.stats import stats as stats
    from yahtzee_solver.analysis.targets import TargetChances as TargetChances
    from yahtzee_solver.analysis.targets import target_chances as target_chances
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
    from yahtzee_solver.reporting import Reporter as Reporter
    from yahtzee_solver.rules.game import Rules as Rules
    from yahtzee_solver.rules.loader import game_names as game_names

_HOMES = {
    "Advice": "advice.answer",
    "CardReview": "analysis.review.cards",
    "Comparison": "analysis.compare.comparison",
    "Distribution": "analysis.distribution",
    "MatchError": "errors",
    "MatchResult": "formats.simulation",
    "Option": "advice.answer",
    "OptionValues": "advice.option_values",
    "Position": "position",
    "PositionError": "errors",
    "RecordError": "errors",
    "Reporter": "reporting",
    "Review": "analysis.review.games",
    "Rules": "rules.game",
    "RulesError": "errors",
    "Simulation": "analysis.simulation",
    "Solver": "advice.solver",
    "Stats": "analysis.stats",
    "Sweep": "analysis.compare.sweep",
    "TableError": "errors",
    "TargetChances": "analysis.targets",
    "TooLargeError": "errors",
    "YahtzeeError": "errors",
    "compare": "analysis.compare.comparison",
    "export_array": "analysis.export",
    "game_names": "rules.loader",
    "load_rules": "io.rule_files",
    "match": "formats.simulation",
    "opening_book": "analysis.export",
    "review": "analysis.review.games",
    "review_cards": "analysis.review.cards",
    "sample_positions": "analysis.export",
    "simulate": "analysis.simulation",
    "state_values": "analysis.export",
    "stats": "analysis.stats",
    "sweep": "analysis.compare.sweep",
    "target_chances": "analysis.targets",
}

if not TYPE_CHECKING:
    __all__ = list(_HOMES)

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)

    def __dir__() -> list[str]:
        return __all__
