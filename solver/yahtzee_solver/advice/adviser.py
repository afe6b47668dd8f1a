"""From an objective and a position to its moves and their values, in NumPy."""

from collections.abc import Callable
from functools import cached_property

import numpy as np

from yahtzee_solver.advice.answer import Advice, Basis
from yahtzee_solver.advice.certainty import HIGHEST_IN_DOUBT, NEARLY_CERTAIN, sure_turn
from yahtzee_solver.advice.options import as_option
from yahtzee_solver.arrays import Floats
from yahtzee_solver.engine.games import Positions
from yahtzee_solver.engine.moves import Menu
from yahtzee_solver.engine.numpy_turn import SolvedTurn
from yahtzee_solver.errors import PositionError
from yahtzee_solver.objectives.objective import Objective
from yahtzee_solver.position import Position
from yahtzee_solver.rules.penalties import free_of_penalty

_OUT_OF_STEP = "after a penalty, later turns are valued as if the groups came back into step."


class Adviser:
    """One turn of one player, solved once for an objective, and asked about on any of its rolls."""

    def __init__(self, objective: Objective, position: Position, batch: Positions | None = None):
        """`batch` is the position as the objective is to see it, such as with its opponents."""
        self.objective = objective
        self.position = position
        self._batch = batch or Positions.of([position])
        self._state = free_of_penalty(position)

    @cached_property
    def turn(self) -> SolvedTurn:
        return self.objective.turn(self.position, self._batch)

    def advise(self, hand: int | None = None, roll: int = 1) -> Advice:
        """Every legal move of a hand, best first; with no hand, the value before the first roll."""
        position = self.position
        basis = Basis.of(self.objective)
        if position.is_over:
            if hand is not None:
                raise PositionError("The game is over, so there is no move. Leave out the dice.")
            basis = basis._replace(estimate="", error=0.0)
            return Advice(basis, position, self.objective.final_value(position), roll)
        if self._state is not position:
            basis = basis._replace(estimate=basis.estimate or _OUT_OF_STEP)
        if hand is None:
            return Advice(basis, position, self._value_before_roll(), roll)
        menu = self._menu(hand, roll)
        place = menu.best_first()[0]
        value = menu.values[place]
        best = as_option(position.rules, menu.moves[place], value, 0.0, menu.payoffs[place])
        return Advice(basis, position, value, roll, hand, best, lambda *_: menu)

    def _value_before_roll(self) -> float:
        stored = self.objective.stored_value(self.position)
        if stored is not None and self._state is self.position:
            return stored
        return self._values(self.turn.start[:1], lambda turn: turn.start[:1])[0]

    def _menu(self, hand: int, roll: int) -> Menu:
        moves = self.turn.legal_moves(hand, roll)
        worths = self.turn.worths_of(moves, roll)
        values = self._values(worths[:, 0], lambda turn: turn.worths_of(moves, roll)[:, 0])
        payoffs = [self._payoff(~move) if move < 0 else 0.0 for move in moves]
        by_key = worths.T.tolist()
        return Menu(moves, by_key[0], values, payoffs, *by_key[1:])

    def _payoff(self, outcome: int) -> float:
        position = self.position
        _, _, payoff = position.rules.scalar.apply(position.filled, position.counters, outcome)
        return payoff + 0.0

    def _values(self, worths: Floats, read: Callable[[SolvedTurn], Floats]) -> list[float]:
        """Some of the turn's worths as values. `read` finds the same moves in another turn."""
        if self.objective.is_chance:  # Rounding must take no chance to 1, or past it.
            worths = np.minimum(worths, self.turn.worth[:, 0].max())
            if self.objective.sure_gain is not None and worths.max() > NEARLY_CERTAIN:
                is_sure = read(self._sure_turn) == 0
                worths = np.where(is_sure, 1.0, np.minimum(worths, HIGHEST_IN_DOUBT))
        values: list[float] = (self.objective.value(worths) + self.baseline).tolist()
        return values

    @cached_property
    def baseline(self) -> Floats:
        """The value that the turn's worths are measured from."""
        return self.objective.baseline(self._batch)

    @cached_property
    def _sure_turn(self) -> SolvedTurn:
        assert self.objective.sure_gain is not None
        return sure_turn(self.position, self.objective.sure_gain)
