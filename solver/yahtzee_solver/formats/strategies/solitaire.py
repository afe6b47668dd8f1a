"""What the players of solitaire strategies declare, in the kinds of game that ask for that."""

import numpy as np

from yahtzee_solver.arrays import Floats, Ints
from yahtzee_solver.formats.referees.calls import NO_CALL, CallsReferee
from yahtzee_solver.formats.referees.elimination import KnockoutReferee
from yahtzee_solver.formats.referees.referee import Declared, Referee
from yahtzee_solver.formats.referees.wagers import MULTIPLES, WagersReferee
from yahtzee_solver.formats.strategies.wagers import UTILITIES, best_bet, tenths
from yahtzee_solver.objectives.best_play import BestPlay
from yahtzee_solver.objectives.mean import mean_objective
from yahtzee_solver.position import Position
from yahtzee_solver.tables.store import TableStore


def presume(referee: Referee, store: TableStore, rows: Ints, luck: Floats) -> Declared:
    """What is declared before the roll. `luck` is [row], uniform between 0 and 1."""
    if isinstance(referee, CallsReferee) and (referee.call[rows] == NO_CALL).any():
        boxes = np.arange(len(referee.rules.boxes))
        counts = (referee.uncalled[rows, np.newaxis] >> boxes & 1).cumsum(axis=1)
        return {"call": (counts > luck[:, np.newaxis] * counts[:, -1:]).argmax(axis=1)}
    if isinstance(referee, KnockoutReferee):
        totals = np.where(referee.rivals(rows), referee.cards.merit[rows], -np.inf)
        return {"out": totals.argmax(axis=1)}
    if isinstance(referee, WagersReferee):
        return _kelly_bet(referee, store.for_rules(referee.rules), rows)
    return {}


def _kelly_bet(referee: WagersReferee, store: TableStore, rows: Ints) -> Declared:
    """The bet with the best mean logarithm of the cash, if the turn is played for the mean."""
    cards, returns = referee.cards.positions(rows, referee.seat), referee.returns(rows)
    player = BestPlay(mean_objective(store, Position.start(referee.rules), for_games=True))
    chances = player.outcome_chances(cards.filled, cards.counters)[:, np.newaxis]
    by_multiple = np.stack([(chances * (returns == each)).sum(axis=2) for each in MULTIPLES], 1)
    stakes = tenths(referee, rows)
    cash = referee.points[rows, referee.seat, None, None] + stakes[..., np.newaxis] * MULTIPLES
    return best_bet(stakes, UTILITIES["growth"].worth(cash, np.zeros(1)) @ by_multiple)
