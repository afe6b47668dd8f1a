"""The one place that decides what answers a solver's questions, and keeps that for later ones.

1. A question about the turn of a recent one goes to the same `Adviser`, which has it solved.
2. One with the aim of a recent one uses that objective's tables, if they cover its position.
3. Any other gets a new objective from the catalogue, which asks the store for its tables.

Once a program has asked often enough to repay the loading of Numba and of the table, all its
moves for the best mean come from a `CompiledAdviser`.
"""

import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import NamedTuple

from yahtzee_solver.advice.adviser import Adviser
from yahtzee_solver.advice.answer import Advice
from yahtzee_solver.engine.games import Positions
from yahtzee_solver.errors import TableError, TooLargeError
from yahtzee_solver.objectives.mean import Mean, mean_objective, value_by
from yahtzee_solver.objectives.objective import Objective
from yahtzee_solver.position import Position
from yahtzee_solver.tables.store import TableStore
from yahtzee_solver.tables.table import Table

USUAL_PATIENCE = 32
"""A program that has asked so many questions is taken to go on asking."""
_BYTES_A_QUESTION = 200_000
"""So much of a table can be read and checked while NumPy answers one question."""
_KEPT = 8
"""How many turns stay solved: enough for every player at a table."""


class _Recent(NamedTuple):
    aim: tuple[object, ...]
    tables: tuple[Table, ...]
    """Those that the store had then. With a later one it might decide otherwise."""
    adviser: Adviser


class Advisers:
    """The advisers of one solver. They may be shared between threads."""

    def __init__(self, store: TableStore) -> None:
        self.patience = USUAL_PATIENCE
        """How many questions about the mean are answered without Numba."""
        self.best_mean: Callable[[Position, int, int], Advice] = self._best_mean_in_numpy
        """From a position, a hand and a roll to the advice for the best mean."""
        self._store = store
        self._recent: tuple[_Recent, ...] = ()
        self._asked = 0
        self._whole_mean: Mean | None = None
        """The objective of the best mean, once its table has proved to cover the whole game."""
        self._may_load = True
        self._loading = threading.Lock()

    def __reduce__(self) -> tuple[object, ...]:
        return Advisers, (self._store,)

    def adviser(
        self,
        position: Position,
        target: int | None = None,
        against: Sequence[Position] = (),
        risk: float | None = None,
    ) -> Adviser:
        """The adviser of a position's turn, for any aim."""
        aim = type(target), target, type(risk), risk, *against  # True is 1, and yet no target.
        tables = self._store.whole_tables
        alike = [each.adviser for each in self._recent if each.aim == aim and each.tables == tables]
        for adviser in alike:
            if adviser.position == position:
                return adviser
        objective = alike[0].objective.moved_to(position) if alike else None
        if objective is None:
            objective = self._new_objective(position, target, against, risk)
        adviser = Adviser(objective, position, Positions.of([position], against))
        newest = _Recent(aim, self._store.whole_tables, adviser)
        self._recent = (newest, *self._recent[: _KEPT - 1])
        return adviser

    def _new_objective(
        self, start: Position, target: int | None, against: Sequence[Position], risk: float | None
    ) -> Objective:
        if target is None and risk is None and not against:
            return mean_objective(self._store, start)
        from yahtzee_solver.objectives.catalogue import objective_for  # The mean need not wait.

        return objective_for(self._store, start, target, against, risk)

    def mean_value(self, position: Position) -> float:
        """The payoff still to come before the first roll, under best play for the mean."""
        if position.is_over:
            return 0.0
        whole = self._whole_mean
        if whole is None or whole.table.space.lacks(position):
            objective = mean_objective(self._store, position)
        else:
            objective = whole
        if self._may_load:
            self._load_when_due(objective)
        return value_by(objective, position)

    def _best_mean_in_numpy(self, position: Position, hand: int, roll: int) -> Advice:
        adviser = self.adviser(position)
        if mean := self._load_when_due(adviser.objective):
            with self._loading:
                self._compile(mean)
        return adviser.advise(hand, roll)

    def _compile(self, mean: Mean) -> None:
        from yahtzee_solver.advice.compiled_adviser import CompiledAdviser

        if self.best_mean == self._best_mean_in_numpy:
            with suppress(TooLargeError):
                self.best_mean = CompiledAdviser(mean, self.adviser).advise

    def _load_when_due(self, objective: Objective) -> Mean | None:
        """Count a question. Returns the objective if its whole table is in memory by now."""
        self._asked += 1
        if not isinstance(objective, Mean) or objective.table.space.root.filled:
            return None
        self._whole_mean = objective
        table = objective.table
        if not table.fits_memory:
            return None
        if self._asked <= max(self.patience, table.unread_bytes // _BYTES_A_QUESTION):
            return None
        if self._may_load:
            self._may_load = False
            # A damaged file that the user gave still answers from its chunks that are whole.
            with suppress(TableError):
                table.load()
        return None if table.unread_bytes else objective
