"""Solved values by state, whether they are in memory or in a file."""

from __future__ import annotations

import math
import os
import threading
from collections.abc import Callable
from pathlib import Path
from types import EllipsisType

import numpy as np

from yahtzee_solver.arrays import Floats, Ints
from yahtzee_solver.engine.space.states import UNREACHABLE, StateSpace
from yahtzee_solver.errors import PositionError, TableError
from yahtzee_solver.rules.game import Rules
from yahtzee_solver.rules.state import State
from yahtzee_solver.tables.reader import TableFile

MOST_IN_MEMORY = 1 << 26
"""A table of means with more states than this is never read whole."""
PACK_STEP = 2.0**-20
"""A pack rounds its values to multiples of this."""
_READ_WHOLE = 1 << 22
"""Up to this many bytes, a file is read and checked whole when it is opened."""
_LOADING = threading.RLock()
"""Threads that share a table read it whole, or repair it, only once."""


class Table:
    """The values of a state space: a number for each state, or a row of them."""

    def __init__(self, space: StateSpace, source: Floats | TableFile) -> None:
        self.space = space
        self.rules = space.rules
        self.path = source.path if isinstance(source, TableFile) else None
        self.repair: Callable[[], Table] | None = None
        """What replaces the table if a read finds it damaged."""
        self._source = source

    @classmethod
    def open(cls, path: str | os.PathLike[str], rules: Rules, kind: str = "values") -> Table:
        """The table in a file, which must be for these rules."""
        file = TableFile(path)
        with file.closed_on_error():
            file.expect(rules, kind)
            table = cls(StateSpace(State.start(rules)), file)
            file.expect_states(table.space)
            if table.unread_bytes <= _READ_WHOLE:
                table.load()
        return table

    @property
    def shape(self) -> tuple[int, ...]:
        return self._source.shape

    @property
    def fits_memory(self) -> bool:
        return self.space.count <= MOST_IN_MEMORY

    @property
    def unread_bytes(self) -> int:
        """How much `load` has to read."""
        source = self._source
        if not isinstance(source, TableFile):
            return 0
        return int(math.prod(source.shape) * source.dtype.itemsize)

    def load(self) -> Floats:
        """All the values, which stay in memory from then on."""
        with _LOADING:
            self._source = self._from_source(lambda file: file.read_range(0, self.space.count), ...)
            return self._source

    def read(self, states: Ints) -> Floats:
        """The values of some states."""
        return self._from_source(lambda file: file.read(states), states)

    def _from_source(
        self, from_file: Callable[[TableFile], Floats], index: Ints | EllipsisType
    ) -> Floats:
        if not isinstance(source := self._source, TableFile):
            return np.asarray(source[index])
        try:
            return from_file(source)
        except TableError:
            with _LOADING:
                if self._source is source:
                    if self.repair is None:
                        raise
                    source.close()
                    self._source = self.repair()._source
                    self.repair = None
            return self._from_source(from_file, index)

    def values_at(self, filled: Ints | int, counters: Ints) -> Floats:
        """The values of turn starts. `counters` is [..., counter]."""
        return self.read(state_numbers(self.space, filled, counters))

    def value_of(self, state: State) -> float:
        """The value of one turn start, in a table that has a number for each."""
        number = self.space.number_of(state)
        if number == UNREACHABLE:
            raise _unreachable(self.rules)
        source = self._source
        if isinstance(source, TableFile):
            return float(self.read(np.array([number]))[0])
        return source.item(number)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write a table of values from a new game to a file."""
        from yahtzee_solver.tables.writer import write_table

        write_table(Path(path), self.space, [self.load()])


def state_numbers(space: StateSpace, filled: Ints | int, counters: Ints) -> Ints:
    """The numbers of turn starts. Raises if no game reaches one of them."""
    states = space.index(filled, counters)
    if (states == UNREACHABLE).any():
        raise _unreachable(space.rules)
    return states


def _unreachable(rules: Rules) -> PositionError:
    problem = "its running totals cannot come from its filled boxes"
    return PositionError(f"No game of {rules.name} reaches this position: {problem}.")
