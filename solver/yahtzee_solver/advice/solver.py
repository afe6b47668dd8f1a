"""The library's front door: a game, its tables, and questions about its positions."""

from __future__ import annotations

import os
from collections.abc import Sequence
from functools import cached_property, partial
from typing import TYPE_CHECKING

import numpy as np

from yahtzee_solver.advice.mean import mean_worth
from yahtzee_solver.advice.ranking import Advice, Outlook, rank_moves
from yahtzee_solver.engine.run.threads import check_threads
from yahtzee_solver.errors import PositionError, Remedy, TooLargeError
from yahtzee_solver.io.dice import parse_hand
from yahtzee_solver.objectives.estimate.limits import is_beyond_table, is_endgame
from yahtzee_solver.position import DiceLike, Position
from yahtzee_solver.reporting import SILENT, Reporter
from yahtzee_solver.rules.game import Rules
from yahtzee_solver.rules.loader import load_rules
from yahtzee_solver.rules.state import check_roll
from yahtzee_solver.tables.cache import open_cached
from yahtzee_solver.tables.reader import TableFile
from yahtzee_solver.tables.table import Table

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

    from yahtzee_solver.advice.batch import OptionValues
    from yahtzee_solver.advice.chances import Chances
    from yahtzee_solver.advice.odds import Odds
    from yahtzee_solver.arrays import Floats, Ints
    from yahtzee_solver.objectives.estimate.estimate import Estimate

LONGEST_UNASKED = 10.0
"""No solve forecast to take more seconds than this starts unless the user asks for it."""


class Solver:
    """Best play for one game. Its table comes from the cache, which fills on first use."""

    def __init__(
        self,
        rules: Rules | str | os.PathLike[str] = "yahtzee",
        *,
        table: str | os.PathLike[str] | None = None,
        threads: int | None = None,
        reporter: Reporter = SILENT,
    ) -> None:
        """`table` is a file of means or of targets, to use in place of the cache's.

        `threads` defaults to all cores.
        """
        self.rules = rules if isinstance(rules, Rules) else load_rules(rules)
        self.threads = check_threads(threads)
        self.reporter = reporter
        self._table: Table | None = None
        self._targets: Table | None = None
        if table is not None and TableFile(table).header.kind == "targets":
            self._targets = Table.open(table, self.rules, "targets")
        elif table is not None:
            self._table = Table.open(table, self.rules)
        self._remainder: Table | None = None

    @classmethod
    def solve(
        cls,
        rules: Rules | str | os.PathLike[str] = "yahtzee",
        *,
        threads: int | None = None,
        reporter: Reporter = SILENT,
    ) -> Solver:
        """Solve a game afresh, in memory, however long it takes. The cache is not touched."""
        from yahtzee_solver.tables.build import solve_in_memory
        from yahtzee_solver.tables.problem import mean_problem

        solver = cls(rules, threads=threads, reporter=reporter)
        solver._table = solve_in_memory(
            mean_problem(Position.start(solver.rules)), threads, reporter
        )
        return solver

    def __repr__(self) -> str:
        return f"<Solver for {self.rules.label}>"

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the game's table to an HDF5 file."""
        self.table.save(path)

    @property
    def table(self) -> Table:
        """The table of the whole game."""
        self._table = self._stored_table() or _fill_cache(self.rules, self.threads, self.reporter)
        return self._table

    def _stored_table(self) -> Table | None:
        if self._table is None:
            build = partial(_fill_cache, self.rules, self.threads, self.reporter)
            self._table = open_cached(self.rules, build, self.reporter)
        return self._table

    def table_for(self, position: Position) -> Table:
        """A table that covers a position: the whole game's, or in a large game the remainder's."""
        if table := self._stored_table():
            return table
        if self._remainder and self._remainder.space.contains(position):
            return self._remainder
        from yahtzee_solver.engine.run.forecast import forecast
        from yahtzee_solver.tables.build import solve_in_memory
        from yahtzee_solver.tables.problem import mean_problem

        whole, rest = (forecast(p, self.threads) for p in (Position.start(self.rules), position))
        is_large = self.is_estimated or whole.seconds > LONGEST_UNASKED
        if not is_large or rest.seconds > LONGEST_UNASKED:
            return self.table
        self._remainder = solve_in_memory(mean_problem(position), self.threads, self.reporter)
        return self._remainder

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

    def mean_outlook(self, position: Position) -> Outlook:
        """The turn as seen by a player who wants the best mean."""
        filled, counters = position.filled, position.counter_array
        if self.is_exact(position):
            worth = mean_worth(self.table_for(position), filled, counters)
            return Outlook("mean", worth, self.rules.sign)
        worths, estimate = self.mean_worths(np.array([filled]), counters[np.newaxis])
        return Outlook("mean", worths[0], self.rules.sign, estimate=estimate)

    def mean_worths(self, filled: Ints, counters: Ints) -> tuple[Floats, str]:
        """[game, outcome]: `mean_worth` for many games, and its label if it is an estimate."""
        if self.is_estimated:
            return self._estimate.model.worth(filled, counters), self._estimate.label
        return mean_worth(self.table, filled, counters), ""

    @cached_property
    def is_estimated(self) -> bool:
        """Whether the game is beyond a table and has none, so that only endgames are exact."""
        return self._stored_table() is None and is_beyond_table(self.rules)

    def is_exact(self, position: Position) -> bool:
        """Whether advice for the best mean from a position is exact."""
        if not self.is_estimated or is_endgame(position):
            return True
        return self._remainder is not None and self._remainder.space.contains(position)

    @cached_property
    def _estimate(self) -> Estimate:
        from yahtzee_solver.objectives.estimate.estimate import load_estimate

        return load_estimate(self.rules, self.threads, self.reporter)

    @cached_property
    def chances(self) -> Chances:
        """The target table, and what has been solved for targets and opponents."""
        from yahtzee_solver.advice.chances import Chances

        return Chances(self.rules, self._targets, self.threads, self.reporter)

    @cached_property
    def odds(self) -> Odds:
        """Chances for many games at once. The first use solves the target table if need be."""
        from yahtzee_solver.advice.odds import load_odds

        return load_odds(self)

    def outlook(
        self, position: Position, target: int | None = None, against: Sequence[Position] = ()
    ) -> Outlook:
        """The turn as seen by a player who wants a target, a win, or else the best mean."""
        if target is None and not against:
            return self.mean_outlook(position)
        if target is not None and against:
            raise PositionError("--target and --against are different aims. Keep one.")
        if target is not None:
            from yahtzee_solver.advice.target import target_outlook

            outlook = target_outlook(self.chances, position, target)
        else:
            from yahtzee_solver.advice.opponents import win_outlook

            if not isinstance(against, Sequence) or any(each is None for each in against):
                raise PositionError("`against` is a list with a Position for each opponent.")
            outlook = win_outlook(self.chances, position, list(map(self.own, against)), self.value)
        if position.is_over:
            return outlook
        return outlook._replace(tie_break=self.rules.sign * self.mean_outlook(position).worth)

    def value(self, position: Position | None = None) -> float:
        """The expected payoff still to come before the turn's first roll, under best play."""
        return self.advise(None, position).value

    def advise(
        self,
        dice: DiceLike | None = None,
        position: Position | None = None,
        *,
        roll: int = 1,
        target: int | None = None,
        against: Sequence[Position] = (),
    ) -> Advice:
        """Every legal move with `dice` after the turn's `roll`-th roll, best first.

        Moves are ranked by their mean, by their chance of a final total of `target` or better, or
        by their chance to win `against` the other players' positions.
        """
        position = self.own(position)
        hand = None if dice is None else parse_hand(self.rules, dice)
        roll = check_roll(self.rules, roll)
        if not position.is_over:
            return rank_moves(position, hand, roll, self.outlook(position, target, against))
        if hand is not None:
            raise PositionError("The game is over, so there is no move. Leave out the dice.")
        if target is None and not against:
            return Advice(position, None, roll, "mean", 0.0)
        end = self.outlook(position, target, against)
        return Advice(position, None, roll, end.objective, float(end.worth[0]), details=end.details)

    def explain(
        self,
        dice: DiceLike | None = None,
        position: Position | None = None,
        *,
        roll: int = 1,
        target: int | None = None,
        against: Sequence[Position] = (),
        moves: int = 3,
    ) -> Advice:
        """`advise`, with `details` on what the top `moves` lead to, and on playing for the mean."""
        from yahtzee_solver.advice.explain import explain
        from yahtzee_solver.advice.for_mean import with_mean_play

        advice = self.advise(dice, position, roll=roll, target=target, against=against)
        if advice.objective != "mean":
            advice = with_mean_play(self, advice)
        elif dice is None:
            raise PositionError("There are no moves to explain without dice. Give the dice.")
        if dice is None:
            return advice
        return explain(self, advice, moves, self.outlook(advice.position, target, against))

    def option_values(
        self, filled: ArrayLike, dice: ArrayLike, roll: ArrayLike = 1, **counters: ArrayLike
    ) -> OptionValues:
        """The value of every move in many positions at once.

        `filled` has a mask of boxes for each position and `dice` a row of numbers. `counters` are
        the game's running totals by name: for the standard game `upper`, and `yahtzee` (0 or 50).
        """
        from yahtzee_solver.advice.batch import option_values

        return option_values(self.table, filled, dice, roll, counters, self.threads)


def _fill_cache(rules: Rules, threads: int | None, reporter: Reporter) -> Table:
    from yahtzee_solver.engine.run.forecast import check_fits, check_time
    from yahtzee_solver.tables.build import fill_cache
    from yahtzee_solver.tables.problem import mean_problem

    problem = mean_problem(Position.start(rules), unroll=False)  # so that first advice is quick
    if (cost := problem.forecast(threads)).seconds > LONGEST_UNASKED:
        check_fits(problem.root, cost.memory)
        check_time(problem.root, cost)
        raise TooLargeError(
            f"{rules.label} has no table yet, and solving it takes {cost.describe()}. "
            "To do so, run: ",
            Remedy("solve", rules),
        )
    return fill_cache(problem, threads, reporter)
