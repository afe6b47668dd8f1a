"""Games with a bet before each turn: how fast a card can grow a fortune, and the stand-in."""

from functools import cache
from typing import Any

import numpy as np

from yahtzee_solver.arrays import Floats, Ints
from yahtzee_solver.engine import compiled
from yahtzee_solver.engine.backward.by_card import CardRecurrence, LaterValues
from yahtzee_solver.engine.games import Positions
from yahtzee_solver.engine.numpy_turn import SolvedTurn
from yahtzee_solver.engine.run.forecast import one_core_cost
from yahtzee_solver.formats.referees.referee import ONLY, Declared, Referee
from yahtzee_solver.formats.referees.rescoring import Rescoring, without_pay
from yahtzee_solver.formats.referees.wagers import LEFT, RIGHT, SIDES, WagersReferee, bet_returns
from yahtzee_solver.formats.strategies.accuracy import accuracy
from yahtzee_solver.formats.strategies.lookahead import TurnSolver
from yahtzee_solver.formats.strategies.strategy import FormatStrategy
from yahtzee_solver.rules.game import Rules
from yahtzee_solver.rules.state import State
from yahtzee_solver.tables.format import Content
from yahtzee_solver.tables.problem import TableProblem
from yahtzee_solver.tables.store import TableStore

_SHARES = np.linspace(0, 1, 11)
"""The stakes that are weighed, as shares of the cash."""
_RUIN = 1e-4
"""What is left of a fortune that is lost, where 0 has no logarithm."""


def log_cash(cash: Floats) -> Floats:
    logs: Floats = np.log(np.maximum(cash, _RUIN))
    return logs


def _turn_growth(rules: Rules) -> Floats:
    """[bet, outcome]: the logarithm of what the cash is multiplied by."""
    known = rules.outcomes
    yahtzee = (known.all_alike & (rules.yahtzee_boxes >> known.box & 1 == 1))[np.newaxis]
    returns = bet_returns(rules, np.arange(known.count), yahtzee, np.zeros_like(yahtzee))[0]
    factors = 1 + _SHARES[:, np.newaxis, np.newaxis] * returns
    return log_cash(factors.reshape(-1, known.count))


class GrowthRecurrence(CardRecurrence):
    """The growth of each set of filled boxes, with the best bet and the best play in every turn."""

    def __init__(self, root: State) -> None:
        super().__init__(root)
        self.most_states = 500
        self._growth = _turn_growth(root.rules)

    def terminal_values(self) -> Floats:
        return np.zeros(self.sizes[0])

    def solve_cards(self, level: int, cards: Ints, later: LaterValues, out: Floats) -> None:
        space = self.space
        known = space.rules.outcomes
        bets = len(self._growth)
        filled = space.filled(cards)
        states = later.first[space.card(filled[:, np.newaxis] | 1 << known.box)] - later.base
        values = later.values.take(states, mode="clip")  # any value serves for a filled box
        worth = (self._growth + values[:, np.newaxis]).reshape(-1, known.count)
        counters = np.tile(space.root.counter_array, (len(worth), 1))
        worths = compiled.new_worths(space.rules, np.repeat(filled, bets), counters, worth)
        by_bet = compiled.value_turns(space.rules, worths).reshape(-1, bets)
        out[:] = np.repeat(by_bet.max(axis=1), space.sizes[cards])


def _growth_equation(state: State, payoff: Floats, later: Floats) -> float:
    if not state.unfilled:
        return 0.0
    worth = _turn_growth(state.rules) + later
    return float(SolvedTurn(state, worth.T).start.max())


GROWTH = Content("wager_growth", "<f8", _growth_equation)


@cache
def _problem(rules: Rules) -> TableProblem:
    bare_card = Rescoring(rules, "wagers", without_pay(rules, "payoffs", "bonuses"))
    root = State.start(bare_card.rules)
    cost = one_core_cost(root, turns=len(_SHARES))
    return TableProblem(root, root.rules.label, GROWTH, cost, GrowthRecurrence, is_resumable=True)


def growth_to_come(store: TableStore, filled: Ints) -> Floats:
    """The mean logarithm of what the best bets multiply the cash by, for some sets of boxes."""
    problem = _problem(store.rules)
    table = store.for_rules(problem.root.rules).whole(problem)
    return table.load()[table.space.first[filled]]


def tenths(referee: WagersReferee, rows: Ints) -> Floats:
    """[row, stake]: the stakes that are usually weighed."""
    return referee.stakes(rows, referee.points[rows, referee.seat, np.newaxis] * _SHARES)


def best_bet(stakes: Floats, values: Floats) -> Declared:
    """The first of the best, given stakes [row, stake] and their values [row, stake, side]."""
    best = values.round(9).reshape(len(stakes), -1).argmax(axis=1)
    stake, side = np.divmod(best, 2)
    return {"side": side, "stake": stakes[np.arange(len(stakes)), stake].astype(np.int64)}


class Bettor(FormatStrategy):
    """Makes the bet that `bets` puts first."""

    referee: WagersReferee

    def bets(self, rows: Ints) -> tuple[Floats, Floats]:
        """The stakes that it weighs, [row, stake], and their values, [row, stake, side]."""
        raise NotImplementedError

    def propose(self, rows: Ints) -> Declared:
        return best_bet(*self.bets(rows))

    def weigh(self) -> list[dict[str, Any]]:
        (stakes,), (values,) = self.bets(ONLY)
        by_stake = dict(zip(stakes.tolist(), values.tolist(), strict=True))
        bets: list[dict[str, Any]] = [
            {"side": name, "stake": int(stake), "value": by_side[side]}
            for stake, by_side in by_stake.items()
            for name, side in SIDES.items()
            if side in (LEFT, RIGHT)
        ]
        return sorted(bets, key=lambda bet: -round(bet["value"], 9))


class Growth(Bettor):
    """The stand-in: it bets and plays for the best mean logarithm of the final cash."""

    name = "growth"
    meaning = "Expected logarithm of the final cash"
    minds_rivals = False

    def __init__(self, referee: Referee, store: TableStore) -> None:
        super().__init__(referee, store)
        method = "later turns are solved without the two bonuses"
        found = accuracy(method, referee.format_name, self.name, is_chance=False)
        self.estimate = found.estimate
        self.error = found.error

    def _worths(self, rows: Ints, won: Floats) -> Floats:
        """[row, bet, outcome], given what each wins."""
        filled = self.cards.filled[rows, self.seat, np.newaxis] | 1 << self.rules.outcomes.box
        later = growth_to_come(self.store, filled)[:, np.newaxis]
        cash = self.referee.points[rows, self.seat, np.newaxis, np.newaxis]
        return log_cash(cash + won) + later

    def worth(self, positions: Positions) -> Floats:
        rows = positions.game
        won = self.referee.winnings(rows, self.referee.returns(rows))
        return self._worths(rows, won[:, np.newaxis])[:, 0]

    def bets(self, rows: Ints) -> tuple[Floats, Floats]:
        stakes = tenths(self.referee, rows)
        won = stakes[:, :, np.newaxis, np.newaxis] * self.referee.returns(rows)[:, np.newaxis]
        worths = self._worths(rows, won.reshape(len(rows), -1, won.shape[-1]))
        values = TurnSolver(self.referee).values(self.referee, rows, worths)
        return stakes, values.reshape(won.shape[:-1])
