"""Which strategy plays which kind of game."""

from yahtzee_solver.formats.referees.calls import CallsReferee
from yahtzee_solver.formats.referees.elimination import KnockoutReferee, RouletteReferee
from yahtzee_solver.formats.referees.football import FootballReferee
from yahtzee_solver.formats.referees.referee import Referee
from yahtzee_solver.formats.referees.rounds import BooksReferee, LapsReferee, RalliesReferee
from yahtzee_solver.formats.referees.totals import TotalsReferee
from yahtzee_solver.formats.referees.wagers import WagersReferee
from yahtzee_solver.formats.strategies.calls import CallsStrategy
from yahtzee_solver.formats.strategies.elimination import KnockoutStrategy, RouletteStrategy
from yahtzee_solver.formats.strategies.rounds import (
    BooksStrategy,
    FootballStrategy,
    LapsStrategy,
    RalliesStrategy,
)
from yahtzee_solver.formats.strategies.strategy import FormatStrategy
from yahtzee_solver.formats.strategies.totals import TotalsStrategy
from yahtzee_solver.formats.strategies.wagers import WagersStrategy
from yahtzee_solver.tables.store import TableStore

STRATEGY_OF: dict[type[Referee], type[FormatStrategy]] = {
    TotalsReferee: TotalsStrategy,
    LapsReferee: LapsStrategy,
    BooksReferee: BooksStrategy,
    RalliesReferee: RalliesStrategy,
    FootballReferee: FootballStrategy,
    RouletteReferee: RouletteStrategy,
    KnockoutReferee: KnockoutStrategy,
    CallsReferee: CallsStrategy,
    WagersReferee: WagersStrategy,
}


def strategy_for(referee: Referee, store: TableStore, *, is_real: bool = True) -> FormatStrategy:
    """The strategy of the seat to move."""
    return STRATEGY_OF[type(referee)](referee, store, is_real=is_real)
