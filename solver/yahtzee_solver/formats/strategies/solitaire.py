"""What the players of solitaire strategies declare, in the kinds of game that ask for that."""

import numpy as np

from yahtzee_solver.arrays import Floats, Ints
from yahtzee_solver.formats.referees.calls import NO_CALL, CallsReferee
from yahtzee_solver.formats.referees.elimination import KnockoutReferee
from yahtzee_solver.formats.referees.referee import Declared, Referee
from yahtzee_solver.formats.referees.wagers import MULTIPLES, WagersReferee
from yahtzee_solver.formats.strategies.wagers import best_bet, log_cash, tenths
from yahtzee_solver.objectives.best_play import BestPlay
from yahtzee_solver.objectives.mean import mean_objective
from yahtzee_solver.position import Position
from yahtzee_solver.tables.store import TableStore


def presume(referee: Referee, store: TableStore, rows: Ints, lots: Floats) -> Declared:
    """What is declared before the roll. `lots` is [row], uniform between 0 and 1."""
    if isinstance(referee, CallsReferee):
        return _random_call(referee, rows, lots)
    if isinstance(referee, KnockoutReferee):
        totals = np.where(referee.rivals(rows), referee.cards.merit[rows], -np.inf)
        return {"out": totals.argmax(axis=1)}
    if isinstance(referee, WagersReferee):
        return _kelly_bet(referee, store.for_rules(referee.rules), rows)
    return {}


def _random_call(referee: CallsReferee, rows: Ints, lots: Floats) -> Declared:
    if (referee.call[rows] != NO_CALL).all():
        return {}
    boxes = np.arange(len(referee.rules.boxes))
    counts = (referee.uncalled[rows, np.newaxis] >> boxes & 1).cumsum(axis=1)
    drawn = lots[:, np.newaxis] * counts[:, -1:]
    return {"call": (counts > drawn).argmax(axis=1)}


def _kelly_bet(referee: WagersReferee, store: TableStore, rows: Ints) -> Declared:
    """The bet with the best mean logarithm of the cash, if the turn is played for the mean."""
    cards = referee.cards.positions(rows, referee.seat)
    player = BestPlay(mean_objective(store, Position.start(referee.rules), for_games=True))
    chances = player.outcome_chances(cards.filled, cards.counters)[:, np.newaxis]
    returns = referee.returns(rows)
    by_multiple = np.stack([(chances * (returns == each)).sum(axis=2) for each in MULTIPLES], 1)
    stakes = tenths(referee, rows)
    cash = referee.points[rows, referee.seat, np.newaxis, np.newaxis]
    return best_bet(stakes, log_cash(cash + stakes[..., np.newaxis] * MULTIPLES) @ by_multiple)
