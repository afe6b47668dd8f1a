"""The library's front door: a game, its tables, and questions about its positions."""

from __future__ import annotations

import os
from collections.abc import Sequence
from typing import TYPE_CHECKING

from yahtzee_solver.advice.adviser import Adviser
from yahtzee_solver.advice.advisers import Advisers
from yahtzee_solver.advice.answer import Advice
from yahtzee_solver.errors import PositionError
from yahtzee_solver.io.dice import parse_hand
from yahtzee_solver.io.rule_files import load_rules, table_for
from yahtzee_solver.position import DiceLike, Position
from yahtzee_solver.reporting import SILENT, Reporter
from yahtzee_solver.rules.game import Rules
from yahtzee_solver.tables.store import TableStore
from yahtzee_solver.tables.table import Table

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

    from yahtzee_solver.advice.option_values import OptionValues

_NOBODY: tuple[object, ...] = ((), [], None)
"""The ways to name no opponent. An empty text is none of them, for it is an empty card."""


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
        self.advisers = Advisers(self.store)
        self._start = Position.start(self.rules)
        self._same_rules = self.rules
        """The last rules of a position that proved equal to its own, which takes time to tell."""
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
            return self._start
        if not isinstance(position, Position):
            raise PositionError("Give a Position, such as Position.from_card(rules, 'ones=3').")
        if position.rules is self.rules or position.rules is self._same_rules:
            return position
        if position.rules != self.rules:
            games = f"{position.rules.label}, and the solver for {self.rules.label}"
            raise PositionError(f"The position is for {games}. Make it from `solver.rules`.")
        self._same_rules = position.rules
        return position

    def value(self, position: Position | None = None) -> float:
        """The expected payoff still to come before the turn's first roll, under best play."""
        return self.advisers.mean_value(self.own(position))

    def advise(
        self,
        dice: DiceLike | None = None,
        position: Position | None = None,
        *,
        roll: int = 1,
        target: int | None = None,
        against: Sequence[Position | str] = (),
        risk: float | None = None,
        strategy: str | None = None,
        move: str | None = None,
    ) -> Advice:
        """Every legal move with `dice` after the turn's `roll`-th roll, best first.

        Moves are ranked by their mean, by their chance of a final total of `target` or better, by
        their chance to win `against` the other players' positions, or by the utility
        exp(`risk` x) of the payoff x. `played` is the option that a named `strategy` takes, or
        that of a `move` such as "keep 66" or "sixes". Raises `PositionError` for impossible dice,
        cards or moves, and `TooLargeError` if too much would have to be solved.
        """
        # A call of Python's takes a twentieth of the whole time, so the usual input skips three.
        rules = self.rules
        hand = None if dice is None else parse_hand(rules, dice)
        if type(position) is not Position or position.rules is not rules:
            position = self.own(position)
        if type(roll) is not int or not 0 < roll <= rules.rolls:
            roll = position.check_roll(roll)
        if target is None and risk is None and against in _NOBODY and hand is not None:
            advice = self.advisers.best_mean(position, hand, roll)
        else:
            advice = self._adviser(position, target, against, risk).advise(hand, roll)
            if against:
                from yahtzee_solver.records.typed_cards import finished_notes

                advice = advice.amended(notes=(*finished_notes(against), *advice.notes))
        if strategy is None and move is None:
            return advice
        from yahtzee_solver.advice.played import with_played

        return with_played(self.store, advice, strategy, move)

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
        move: str | None = None,
    ) -> Advice:
        """`advise`, with its reasons in `details`.

        `why` sets the best move beside `move` or the next best, in facts and in sentences, and
        `explain` has more figures for each of the top `moves`.
        """
        from yahtzee_solver.advice.explain import explain

        advice = self.advise(
            dice, position, roll=roll, target=target, against=against, risk=risk, move=move
        )
        adviser = self._adviser(advice.position, target, against, risk)
        return explain(self.store, adviser, advice, moves)

    def option_values(
        self, filled: ArrayLike, dice: ArrayLike, roll: ArrayLike = 1, **counters: ArrayLike
    ) -> OptionValues:
        """The value of every move in many positions at once.

        `filled` has a mask of boxes for each position and `dice` a row of numbers. `counters` are
        the game's running totals by name: for the standard game `upper`, and `yahtzee` (0 or 50).
        """
        from yahtzee_solver.advice.option_values import option_values

        return option_values(self.table, filled, dice, roll, counters, self.store.threads)

    def _adviser(
        self,
        position: Position,
        target: int | None,
        against: Sequence[Position | str],
        risk: float | None,
    ) -> Adviser:
        if against not in _NOBODY and not _is_list_of_cards(against):
            raise PositionError(
                "`against` is a list with a Position or a text for each opponent, "
                "such as ['ones=3 fours=12'] or ['total=245']."
            )
        opponents = [self._opponent(each) for each in against or ()]
        return self.advisers.adviser(position, target, opponents, risk)

    def _opponent(self, card: Position | str) -> Position:
        if not isinstance(card, str):
            return self.own(card)
        from yahtzee_solver.records.typed_cards import read_opponent

        return read_opponent(self.rules, card)


def _is_list_of_cards(against: object) -> bool:
    if isinstance(against, str) or not isinstance(against, Sequence):
        return False
    return all(isinstance(each, Position | str) for each in against)
