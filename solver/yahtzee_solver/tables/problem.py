"""What is to be solved and stored, and what that will cost."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from yahtzee_solver.engine import compiled
from yahtzee_solver.engine.run.executor import usable_cores
from yahtzee_solver.engine.run.forecast import Cost, one_core_cost, turn_length
from yahtzee_solver.rules.state import State
from yahtzee_solver.tables.format import VALUES, Content

if TYPE_CHECKING:
    from yahtzee_solver.engine.backward.induction import Recurrence


class TableProblem(NamedTuple):
    """A table that could be solved. To describe one loads no compiled code."""

    root: State
    title: str
    content: Content
    cost: Cost
    """On one core."""
    recurrence: Callable[[State], Recurrence]
    is_resumable: bool = False
    """Whether the table holds the working values unrounded, so that it can be a checkpoint."""

    def forecast(self, threads: int | None) -> Cost:
        return self.cost.on(usable_cores(threads))


def mean_problem(root: State, unroll: bool | None = None) -> TableProblem:
    """The best mean of all that can follow a position. `unroll=False` compiles soonest."""

    def recurrence(root: State) -> Recurrence:
        if root.rules.has_bank:
            return compiled.BankRecurrence(root, unroll)
        return compiled.MeanRecurrence(root, unroll)

    # The sweep takes about one ordinary turn for each state, however large its bank is.
    cost = one_core_cost(root, turns=1 / turn_length(root))
    return TableProblem(root, root.rules.label, VALUES, cost, recurrence, is_resumable=True)
