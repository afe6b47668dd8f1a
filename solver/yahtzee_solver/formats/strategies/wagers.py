"""The stand-ins for games with a bet before each turn."""

from collections.abc import Callable
from functools import cache, partial
from typing import Any, NamedTuple

import numpy as np

from yahtzee_solver.arrays import Floats, Ints
from yahtzee_solver.engine.backward.by_card import CardRecurrence, LaterValues
from yahtzee_solver.engine.deferred import compiled
from yahtzee_solver.engine.games import Positions
from yahtzee_solver.engine.numpy_turn import SolvedTurn
from yahtzee_solver.engine.run.forecast import one_core_cost
from yahtzee_solver.formats.referees.referee import ONLY, Declared
from yahtzee_solver.formats.referees.rescoring import Rescoring, without_pay
from yahtzee_solver.formats.referees.wagers import (
    SIDES,
    WagersReferee,
    bet_returns,
)
from yahtzee_solver.formats.strategies.lookahead import turn_values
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


class Utility(NamedTuple):
    """What a player wants of the final cash."""

    at_end: float
    worth: Callable[[Floats, Floats], Floats]
    """Of some cash, or of a factor on it, given the value of the card that remains."""


UTILITIES = {
    "growth": Utility(0.0, lambda cash, later: np.log(np.maximum(cash, _RUIN)) + later),
    "cash": Utility(1.0, lambda cash, later: cash * later),
}


@cache
def _bare_card(rules: Rules) -> Rescoring:
    return Rescoring(rules, "wagers", without_pay(rules, "payoffs", "bonuses"))


def _cash_factors(rules: Rules) -> Floats:
    """[bet, outcome]: what the cash is multiplied by."""
    known = rules.outcomes
    yahtzee = (known.all_alike & (rules.yahtzee_boxes >> known.box & 1 == 1))[np.newaxis]
    returns = bet_returns(rules, np.arange(known.count), yahtzee, np.zeros_like(yahtzee))[0]
    factors: Floats = 1 + _SHARES[:, np.newaxis, np.newaxis] * returns
    return factors.reshape(-1, known.count)


class WagerRecurrence(CardRecurrence):
    """The value of each set of filled boxes, with the best bet and the best play in every turn."""

    def __init__(self, root: State, utility: str) -> None:
        super().__init__(root, utility)
        self._utility, self.most_states = UTILITIES[utility], 500
        self._factors = _cash_factors(root.rules)

    def terminal_values(self) -> Floats:
        return np.full(self.sizes[0], self._utility.at_end)

    def solve_cards(self, level: int, cards: Ints, later: LaterValues, out: Floats) -> None:
        space, known, bets = self.space, self.space.rules.outcomes, len(self._factors)
        filled = space.filled(cards)
        states = later.first[space.card(filled[:, np.newaxis] | 1 << known.box)] - later.base
        values = later.values.take(states, mode="clip")  # any value serves for a filled box
        worth = self._utility.worth(self._factors, values[:, np.newaxis]).reshape(-1, known.count)
        counters = np.tile(space.root.counter_array, (len(worth), 1))
        worths = compiled.new_worths(space.rules, np.repeat(filled, bets), counters, worth)
        by_bet = compiled.value_turns(space.rules, worths)
        out[:] = np.repeat(by_bet.reshape(-1, bets).max(axis=1), space.sizes[cards])


def wager_content(name: str) -> Content:
    utility = UTILITIES[name]

    def equation(state: State, payoff: Floats, later: Floats) -> float:
        if not state.unfilled:
            return utility.at_end
        worth = utility.worth(_cash_factors(state.rules), later)
        return float(SolvedTurn(state, worth.T).start.max())

    return Content(f"wager_{name}", "<f8", equation)


@cache
def _problem(rules: Rules, utility: str) -> TableProblem:
    root, content = State.start(_bare_card(rules).rules), wager_content(utility)
    cost = one_core_cost(root, turns=len(_SHARES))
    recurrence = partial(WagerRecurrence, utility=utility)
    return TableProblem(root, root.rules.label, content, cost, recurrence, is_resumable=True)


def utility_to_come(store: TableStore, utility: str, filled: Ints) -> Floats:
    """The value of some sets of filled boxes, under the best bets for a utility."""
    problem = _problem(store.rules, utility)
    table = store.for_rules(problem.root.rules).whole(problem)
    return table.load()[table.space.first[filled]]


def tenths(referee: WagersReferee, rows: Ints) -> Floats:
    """[row, stake]: the stakes that are usually weighed."""
    return referee.stakes(rows, referee.points[rows, referee.seat, np.newaxis] * _SHARES)


def best_bet(stakes: Floats, values: Floats) -> Declared:
    """The first of the best, given stakes [row, stake] and their values [row, stake, side]."""
    stake, side = np.divmod(values.round(9).reshape(len(stakes), -1).argmax(axis=1), 2)
    return {"side": side, "stake": stakes[np.arange(len(stakes)), stake].astype(np.int64)}


def ranked_bets(stakes: Floats, values: Floats) -> list[dict[str, Any]]:
    """All the bets of a real match, best first."""
    bets = {
        (int(stake), side): float(value)
        for stake, by_side in zip(stakes[0], values[0], strict=True)
        for side, value in zip(SIDES, by_side, strict=False)
    }
    ranked = sorted(bets.items(), key=lambda bet: -round(bet[1], 9))
    return [{"side": side, "stake": stake, "value": value} for (stake, side), value in ranked]


class GrowthStrategy(FormatStrategy):
    """Bets and plays for the best utility of the final cash."""

    referee: WagersReferee
    name, meaning = "growth", "Expected logarithm of the final cash"
    estimate = (
        "later turns are solved without the two bonuses and with stakes in tenths of the cash"
    )
    minds_rivals = False

    def _worths(self, rows: Ints, won: Floats) -> Floats:
        """[row, ..., outcome], given what each wins."""
        shape, place = (len(rows), *[1] * (won.ndim - 2), -1), (rows, self.seat, np.newaxis)
        filled = self.cards.filled[place] | 1 << self.rules.outcomes.box
        later = utility_to_come(self.store, self.name, filled).reshape(shape)
        cash = np.maximum(self.referee.points[place].reshape(shape) + won, 0)
        return UTILITIES[self.name].worth(cash, later)

    def worth(self, positions: Positions) -> Floats:
        rows = positions.game
        return self._worths(rows, self.referee.winnings(rows, self.referee.returns(rows)))

    def _bets(self, rows: Ints) -> tuple[Floats, Floats]:
        stakes = tenths(self.referee, rows)
        won = stakes[:, :, np.newaxis, np.newaxis] * self.referee.returns(rows)[:, np.newaxis]
        return stakes, turn_values(
            self.referee, rows, self._worths(rows, won), is_real=self.is_real
        )

    def propose(self, rows: Ints) -> Declared:
        return best_bet(*self._bets(rows))

    def weigh(self) -> list[dict[str, Any]]:
        return ranked_bets(*self._bets(ONLY))
