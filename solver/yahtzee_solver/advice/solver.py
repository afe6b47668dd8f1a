"""The library's front door: a game, its tables, and questions about its positions."""

from __future__ import annotations

import os
from collections.abc import Sequence
from typing import TYPE_CHECKING

from yahtzee_solver.advice.adviser import Adviser
from yahtzee_solver.advice.answer import Advice
from yahtzee_solver.advice.explain import explain
from yahtzee_solver.advice.option_values import OptionValues, option_values
from yahtzee_solver.engine.games import Positions
from yahtzee_solver.errors import PositionError
from yahtzee_solver.io.dice import parse_hand
from yahtzee_solver.io.rule_files import load_rules, table_for
from yahtzee_solver.objectives.catalogue import objective_for
from yahtzee_solver.objectives.mean import mean_value
from yahtzee_solver.position import DiceLike, Position
from yahtzee_solver.records.typed_cards import read_opponent
from yahtzee_solver.reporting import SILENT, Reporter
from yahtzee_solver.rules.game import Rules
from yahtzee_solver.tables.store import TableStore
from yahtzee_solver.tables.table import Table

if TYPE_CHECKING:
    from numpy.typing import ArrayLike


class Solver:
    """Best play for one game. Its tables come from the cache, which fills on first use.

    A solver may be shared between threads.

    >>> Solver().advise("11666").best.dice
    (6, 6, 6)
    """

    def __init__(
        self,
        rules: Rules | str | os.PathLike[str] = "yahtzee",
        *,
        table: str | os.PathLike[str] | None = None,
        threads: int | None = None,
        reporter: Reporter = SILENT,
    ) -> None:
        """`table` is a file of means or of targets, to use in place of the cache's.

        Such a file may be given as `rules` too. `threads` defaults to all cores.
        """
        self.rules = rules if isinstance(rules, Rules) else load_rules(rules)
        self.store = TableStore(self.rules, threads, reporter)
        if table is None:
            table = table_for(rules, self.rules)
        if table is not None:
            self.store.use(table)

    @classmethod
    def solve(
        cls,
        rules: Rules | str | os.PathLike[str] = "yahtzee",
        *,
        threads: int | None = None,
        reporter: Reporter = SILENT,
    ) -> Solver:
        """Solve a game afresh, in memory, however long it takes. The cache is not touched."""
        solver = cls(rules, threads=threads, reporter=reporter)
        solver.store.solve_afresh()
        return solver

    def __repr__(self) -> str:
        return f"<Solver for {self.rules.label}>"

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the game's table to an HDF5 file."""
        self.table.save(path)

    @property
    def table(self) -> Table:
        """The table of the whole game."""
        return self.store.means()

    def own(self, position: Position | None) -> Position:
        """A position of this game, checked; by default a new game."""
        if position is None:
            return Position.start(self.rules)
        if not isinstance(position, Position):
            raise PositionError("Give a Position, such as Position.from_card(rules, 'ones=3').")
        if position.rules is not self.rules and position.rules != self.rules:
            games = f"{position.rules.label}, and the solver for {self.rules.label}"
            raise PositionError(f"The position is for {games}. Make it from `solver.rules`.")
        return position

    def value(self, position: Position | None = None) -> float:
        """The expected payoff still to come before the turn's first roll, under best play."""
        return mean_value(self.store, self.own(position))

    def advise(
        self,
        dice: DiceLike | None = None,
        position: Position | None = None,
        *,
        roll: int = 1,
        target: int | None = None,
        against: Sequence[Position | str] = (),
        risk: float | None = None,
    ) -> Advice:
        """Every legal move with `dice` after the turn's `roll`-th roll, best first.

        Moves are ranked by their mean, by their chance of a final total of `target` or better, by
        their chance to win `against` the other players' positions, or by the utility
        exp(`risk` x) of the payoff x. Raises `PositionError` for impossible dice or cards, and
        `TooLargeError` if too much would have to be solved.
        """
        hand, roll = self._read_roll(dice, position, roll)
        return self._adviser(position, target, against, risk).advise(hand, roll)

    def explain(
        self,
        dice: DiceLike | None = None,
        position: Position | None = None,
        *,
        roll: int = 1,
        target: int | None = None,
        against: Sequence[Position | str] = (),
        moves: int = 3,
        risk: float | None = None,
    ) -> Advice:
        """`advise`, with `details` on what the top `moves` lead to, and on playing for the mean."""
        hand, roll = self._read_roll(dice, position, roll)
        return explain(
            self.store, self._adviser(position, target, against, risk), hand, roll, moves
        )

    def option_values(
        self, filled: ArrayLike, dice: ArrayLike, roll: ArrayLike = 1, **counters: ArrayLike
    ) -> OptionValues:
        """The value of every move in many positions at once.

        `filled` has a mask of boxes for each position and `dice` a row of numbers. `counters` are
        the game's running totals by name: for the standard game `upper`, and `yahtzee` (0 or 50).
        """
        return option_values(self.table, filled, dice, roll, counters, self.store.threads)

    def _read_roll(
        self, dice: DiceLike | None, position: Position | None, roll: int
    ) -> tuple[int | None, int]:
        hand = None if dice is None else parse_hand(self.rules, dice)
        return hand, self.own(position).check_roll(roll)

    def _adviser(
        self,
        position: Position | None,
        target: int | None,
        against: Sequence[Position | str],
        risk: float | None,
    ) -> Adviser:
        is_list = isinstance(against, Sequence) and not isinstance(against, str)
        if against and (not is_list or None in list(against)):
            raise PositionError("`against` is a list with a Position or a text for each opponent.")
        position = self.own(position)
        opponents = [
            read_opponent(self.rules, each) if isinstance(each, str) else self.own(each)
            for each in against or ()
        ]
        objective = objective_for(self.store, position, target, opponents, risk)
        return Adviser(objective, position, Positions.of([position], opponents))
