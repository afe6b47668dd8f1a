"""The strategy for games with a bet before each turn."""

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
    FINE,
    LEAST_STAKE,
    LEFT,
    NO_BET,
    RIGHT,
    SIDES,
    WagersReferee,
    bet_returns,
)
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
_LATER = "later turns are solved without the two bonuses and with stakes in tenths of the cash"
_ERROR = "In simulated standard games it is off by 0.2"


class Utility(NamedTuple):
    """What a player wants of the final cash."""

    meaning: str
    estimate: str
    at_end: float
    worth: Callable[[Floats, Floats], Floats]
    """Of some cash, or of a factor on it, given the value of the card that remains."""


UTILITIES = {
    "growth": Utility(
        "Expected logarithm of the final cash",
        f"{_LATER}. {_ERROR}",
        0.0,
        lambda cash, later: np.log(np.maximum(cash, _RUIN)) + later,
    ),
    "cash": Utility("Expected final cash", _LATER, 1.0, lambda cash, later: cash * later),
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


class WagersStrategy(FormatStrategy):
    """Bets and plays for the best utility of the final cash."""

    referee: WagersReferee
    minds_rivals = False

    def __init__(self, referee: WagersReferee, store: TableStore, *, is_real: bool = True) -> None:
        super().__init__(referee, store, is_real=is_real)
        self.utility = UTILITIES[referee.objective]
        self.name, self.meaning, self.estimate = referee.objective, *self.utility[:2]

    def _worths(self, rows: Ints, stakes: Floats, fine: Ints | int = 0) -> Floats:
        """[row, stake, side, outcome], for `stakes` [row, stake]."""
        known, place = self.rules.outcomes, (rows, self.seat)
        problem = _problem(self.rules, self.name)
        table = self.store.for_rules(problem.root.rules).whole(problem)
        filled_after = self.cards.filled[place][:, np.newaxis] | 1 << known.box
        later = table.load()[table.space.first[filled_after]]
        effects = self.cards.effects(rows, self.seat)
        returns = bet_returns(self.rules, np.arange(known.count), effects.yahtzee, effects.bonus)
        won = stakes[:, :, np.newaxis, np.newaxis] * returns[:, np.newaxis]
        cash = np.maximum(self.referee.points[place] - fine, 0).reshape(-1, 1, 1, 1) + won
        return self.utility.worth(cash, later[:, np.newaxis, np.newaxis])

    def worth(self, positions: Positions) -> Floats:
        rows = positions.game
        has_bet = self.referee.side[rows] != NO_BET
        stakes = (self.referee.stake[rows] * has_bet)[:, np.newaxis]
        worths = self._worths(rows, stakes, FINE * ~has_bet)
        worth: Floats = worths[np.arange(len(rows)), 0, self.referee.side[rows]]
        return worth

    def _bets(self, rows: Ints) -> tuple[Floats, Floats]:
        """Stakes [row, stake], and the value of each on each side [row, stake, side]."""
        cash = self.referee.points[rows, self.seat, np.newaxis]
        stakes = np.minimum(np.maximum(np.round(cash * _SHARES), LEAST_STAKE), cash)
        worths = self._worths(rows, stakes)
        by_turn = worths.reshape(-1, worths.shape[-1])
        if self.is_real:  # a real match need not load the compiler
            values = SolvedTurn(self.cards.position(self.seat), by_turn.T).start
        else:
            cards = self.cards.positions(rows.repeat(len(by_turn) // len(rows)), self.seat)
            turns = compiled.new_worths(self.rules, cards.filled, cards.counters, by_turn)
            values = compiled.value_turns(self.rules, turns)
        return stakes, values.reshape(worths.shape[:-1])

    def propose(self, rows: Ints) -> Declared:
        stakes, values = self._bets(rows)
        stake, side = np.divmod(values.round(9).reshape(len(rows), -1).argmax(axis=1), 2)
        return {"side": side, "stake": stakes[np.arange(len(rows)), stake].astype(np.int64)}

    def presume(self, rows: Ints, luck: Floats) -> Declared:
        """The least stake, on the side with more open boxes."""
        unfilled = self.rules.full_card & ~self.cards.filled[rows, self.seat]
        left = np.bitwise_count(unfilled & self.rules.mask(lambda box: box.face))
        right = unfilled & self.rules.mask(lambda box: not box.face and box.kind != "chance")
        stake = np.minimum(self.referee.points[rows, self.seat], LEAST_STAKE).astype(np.int64)
        return {"side": np.where(left > np.bitwise_count(right), LEFT, RIGHT), "stake": stake}

    def weigh(self) -> list[dict[str, Any]]:
        stakes, values = self._bets(ONLY)
        bets = {
            (int(stake), side): float(value)
            for stake, by_side in zip(stakes[0], values[0], strict=True)
            for side, value in zip(SIDES, by_side, strict=False)
        }
        ranked = sorted(bets.items(), key=lambda bet: -round(bet[1], 9))
        return [{"side": side, "stake": stake, "value": value} for (stake, side), value in ranked]
