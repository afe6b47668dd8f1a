"""Which strategy plays which kind of game."""

from yahtzee_solver.formats.referees.calls import CallsReferee
from yahtzee_solver.formats.referees.elimination import KnockoutReferee, RouletteReferee
from yahtzee_solver.formats.referees.football import FootballReferee
from yahtzee_solver.formats.referees.referee import WIN, Referee
from yahtzee_solver.formats.referees.rounds import BooksReferee, LapsReferee, RalliesReferee
from yahtzee_solver.formats.referees.totals import TotalsReferee
from yahtzee_solver.formats.referees.wagers import WagersReferee
from yahtzee_solver.formats.strategies.betting import WagersWin
from yahtzee_solver.formats.strategies.calls import CallsStrategy
from yahtzee_solver.formats.strategies.elimination import RouletteStrategy
from yahtzee_solver.formats.strategies.rounds import (
    BooksStrategy,
    FootballStrategy,
    LapsStrategy,
    RalliesStrategy,
)
from yahtzee_solver.formats.strategies.strategy import FormatStrategy
from yahtzee_solver.formats.strategies.totals import TotalsStrategy
from yahtzee_solver.formats.strategies.wagers import GrowthStrategy
from yahtzee_solver.formats.strategies.win import CallsWin, KnockoutWin, WinStrategy
from yahtzee_solver.tables.store import TableStore

STRATEGIES_OF: dict[type[Referee], tuple[type[FormatStrategy], ...]] = {
    TotalsReferee: (TotalsStrategy,),
    LapsReferee: (WinStrategy, LapsStrategy),
    BooksReferee: (WinStrategy, BooksStrategy),
    RalliesReferee: (WinStrategy, RalliesStrategy),
    FootballReferee: (WinStrategy, FootballStrategy),
    RouletteReferee: (WinStrategy, RouletteStrategy),
    KnockoutReferee: (KnockoutWin,),
    CallsReferee: (CallsWin, CallsStrategy),
    WagersReferee: (WagersWin, GrowthStrategy),
}
"""The one that plays to win, then any stand-ins. The first of those serves where none is named."""


def modest_strategy(kind: type[Referee]) -> type[FormatStrategy]:
    """The strategy that needs to know the least of a match."""
    return STRATEGIES_OF[kind][:2][-1]


def strategy_for(
    referee: Referee, store: TableStore, *, is_real: bool = True, objective: str = WIN
) -> FormatStrategy:
    """The strategy of the seat to move."""
    kind = next(each for each in STRATEGIES_OF[type(referee)] if each.name == objective)
    if objective == WIN and not referee.is_known:
        kind = modest_strategy(type(referee))
    return kind(referee, store, is_real=is_real)
