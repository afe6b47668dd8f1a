"""Advice for the best mean in any position of a game, by its table and the compiled turn."""

import threading
from collections.abc import Callable

from yahtzee_solver.advice.adviser import Adviser
from yahtzee_solver.advice.answer import Advice, Basis
from yahtzee_solver.advice.options import Option, as_option, from_fields
from yahtzee_solver.engine import compiled
from yahtzee_solver.engine.moves import NO_MOVE, Menu
from yahtzee_solver.objectives.mean import Mean
from yahtzee_solver.position import Position


class _OwnTurn(threading.local):
    """Each thread's kept turn, which is made when that thread first asks."""

    def __init__(self, mean: Mean) -> None:
        self.turn = compiled.KeptTurn(mean.table.space, mean.table.load())

    def menu(self, position: Position, hand: int, roll: int) -> Menu:
        turn = self.turn
        if turn.state is not position:
            turn.take(position)
        return turn.menu(hand, roll)


class CompiledAdviser:
    """Gives the answers of an `Adviser`, to the last bit, in a microsecond or two."""

    def __init__(self, mean: Mean, adviser_for: Callable[[Position], Adviser]) -> None:
        """The objective's table is that of a whole game, and is read into memory."""
        self._adviser_for = adviser_for
        self._basis = Basis.of(mean)
        self._own = _OwnTurn(mean)
        self._menu_of = self._own.menu
        rules = mean.rules
        moves = [*range(rules.hands.holds), *range(-rules.outcomes.count, 0)]
        self._blank_options = [tuple(as_option(rules, move, 0.0, 0.0, 0.0)) for move in moves]
        """[move]: its option without figures. A box's move is negative, and counts from the end."""

    def advise(self, position: Position, hand: int, roll: int) -> Advice:
        turn = self._own.turn
        if turn.state is not position:
            turn.take(position)
        move, value, payoff = turn.best(hand, roll)
        if move == NO_MOVE:  # An adviser says why not, or follows a penalty or a zero by choice.
            return self._adviser_for(position).advise(hand, roll)
        action, _, loss, dice, box, points, _ = self._blank_options[move]
        fields = action, value, loss, dice, box, points, payoff if box else None
        best = from_fields(Option, fields)
        return Advice(self._basis, position, value, roll, hand, best, self._menu_of)
