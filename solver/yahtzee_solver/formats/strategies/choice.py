"""Which strategies play which kind of game."""

from typing import NamedTuple

from yahtzee_solver.formats.referees.calls import CallsReferee
from yahtzee_solver.formats.referees.elimination import KnockoutReferee, RouletteReferee
from yahtzee_solver.formats.referees.football import FootballReferee
from yahtzee_solver.formats.referees.referee import Referee
from yahtzee_solver.formats.referees.rounds import BooksReferee, LapsReferee, RalliesReferee
from yahtzee_solver.formats.referees.totals import TotalsReferee
from yahtzee_solver.formats.referees.wagers import WagersReferee
from yahtzee_solver.formats.strategies import rounds
from yahtzee_solver.formats.strategies.betting import WagersWin
from yahtzee_solver.formats.strategies.calls import CalledBoxes, CallsWin
from yahtzee_solver.formats.strategies.football import FootballWin, OwnPoints
from yahtzee_solver.formats.strategies.knockout import KnockoutWin
from yahtzee_solver.formats.strategies.roulette import RouletteWin, Survival
from yahtzee_solver.formats.strategies.strategy import FormatStrategy
from yahtzee_solver.formats.strategies.totals import TotalsStrategy
from yahtzee_solver.formats.strategies.wagers import Growth
from yahtzee_solver.formats.strategies.win import WinStrategy
from yahtzee_solver.tables.store import TableStore


class Strategies(NamedTuple):
    """The strategies of one kind of game."""

    win: type[WinStrategy]
    stand_in: type[FormatStrategy] | None = None
    """It serves where the other players, or the score of the match, are not known."""

    def by_name(self) -> dict[str, type[FormatStrategy]]:
        return {each.name: each for each in (self.win, self.stand_in) if each}


STRATEGIES_OF: dict[type[Referee], Strategies] = {
    TotalsReferee: Strategies(TotalsStrategy),
    LapsReferee: Strategies(rounds.LapsWin, rounds.LapsPoints),
    BooksReferee: Strategies(rounds.BooksWin, rounds.BooksPoints),
    RalliesReferee: Strategies(rounds.RalliesWin, rounds.RalliesPoints),
    FootballReferee: Strategies(FootballWin, OwnPoints),
    RouletteReferee: Strategies(RouletteWin, Survival),
    KnockoutReferee: Strategies(KnockoutWin),
    CallsReferee: Strategies(CallsWin, CalledBoxes),
    WagersReferee: Strategies(WagersWin, Growth),
}


def modest_strategy(kind: type[Referee]) -> type[FormatStrategy]:
    """The strategy that needs to know the least of a match."""
    strategies = STRATEGIES_OF[kind]
    return strategies.stand_in or strategies.win


def strategy_for(referee: Referee, store: TableStore) -> FormatStrategy:
    """The strategy of the seat to move: to win, if the match is known well enough for that."""
    if referee.is_known:
        return STRATEGIES_OF[type(referee)].win(referee, store)
    return modest_strategy(type(referee))(referee, store)
