"""The target table: for every state, the best chance to reach each target.

In a file, column `j` has the chance that `first_need + j` or more is still to come, or that or less
where the lowest score wins. `first_need` is 0 unless payoffs can be negative. All else here
speaks of *gains*, which are payoffs, negated where the lowest score wins.
"""

from __future__ import annotations

import math
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from yahtzee_solver.arrays import Floats, Ints
from yahtzee_solver.engine import compiled
from yahtzee_solver.engine.numpy_turn import SolvedTurn
from yahtzee_solver.engine.run.forecast import gain_bounds, target_cost
from yahtzee_solver.engine.space.states import estimate_states
from yahtzee_solver.errors import RulesError, TooLargeError
from yahtzee_solver.rules.game import Rules
from yahtzee_solver.rules.state import State
from yahtzee_solver.tables.format import Content
from yahtzee_solver.tables.problem import TableProblem
from yahtzee_solver.tables.table import Table

if TYPE_CHECKING:
    from yahtzee_solver.engine.backward.induction import Recurrence

KIND = "targets"
USUAL_REACH = 512
"""The highest target of a table, unless more is asked for."""
MOST_CHANCES = 1 << 30
"""In one table: its states times its targets."""
_REACH_OVER_MEAN = 1.75
_CHECKED_TARGETS = 16


class Targets:
    """A target table, read by gains."""

    def __init__(self, table: Table) -> None:
        self.table = table
        self._least, self._most = _payoff_bounds(table.rules)

    @property
    def reach(self) -> float:
        """The highest target that the table answers, in the game's own sign."""
        last = self._least + self.table.shape[1] - 1
        return last if last < self._most else np.inf

    @property
    def gains(self) -> range:
        """The gain that each column of `rows` is for."""
        return _as_gains(self.table.rules, range(self._least, self._least + self.table.shape[1]))

    def rows(self, filled: Ints | int, counters: Ints) -> Floats:
        """[..., target]: the best chance to gain each of `gains` or more."""
        return self.table.values_at(filled, counters)[..., :: self.table.rules.sign]

    @cached_property
    def all_rows(self) -> Floats:
        """`rows` for all the states, which stay in memory from then on."""
        return np.ascontiguousarray(self.table.load()[:, :: self.table.rules.sign])

    def chances(self, filled: Ints, counters: Ints, gains: Ints, are_many: bool) -> Floats:
        """The best chance of each state to gain so much or more. For many, the table is loaded."""
        columns = gains - self.gains[0]
        if not are_many:
            return chances_at(self.rows(filled, counters), columns[:, np.newaxis])[:, 0]
        inside = np.clip(columns, 0, len(self.gains) - 1)
        found = self.all_rows[self.table.space.index(filled, counters), inside]
        return np.where(columns == inside, found, columns < 0).astype(np.float64)


def chances_at(rows: Floats, columns: Ints) -> Floats:
    """Entries along the last axis of `Targets.rows`: 1 before the first, and 0 after the last."""
    inside = np.clip(columns, 0, rows.shape[-1] - 1)
    found = np.take_along_axis(rows, inside, axis=-1)
    return np.where(columns == inside, found, columns < 0).astype(np.float64)


def check_whole_numbers(rules: Rules) -> None:
    if not rules.outcomes.whole_numbers:
        raise RulesError(
            f"Targets and opponents need payoffs that are whole numbers, and {rules.label} has "
            "fractions. Multiply its payoffs so that they are whole."
        )


def reach_for(mean: float) -> int:
    """The reach of a target table that covers nearly all the results of a game with this mean."""
    return USUAL_REACH * max(1, math.ceil(_REACH_OVER_MEAN * mean / USUAL_REACH))


def targets_up_to(rules: Rules, reach: float) -> range:
    """The targets of a table's columns, in the game's own sign."""
    least, most = _payoff_bounds(rules)
    return range(least, int(min(reach, most)) + 1)


def fits_a_table(root: State, reach: float) -> bool:
    targets = targets_up_to(root.rules, reach)
    return estimate_states(root) * (targets.stop - targets.start) <= MOST_CHANCES


def stored_targets(root: State, reach: float) -> range:
    """The same for a table from `root`. Refuses one past the limit."""
    check_whole_numbers(root.rules)
    targets = targets_up_to(root.rules, reach)
    if not fits_a_table(root, reach):
        least = targets.start
        states = estimate_states(root)
        remedy = "Ask about a position with fewer open boxes, or play for the best mean."
        if reach > USUAL_REACH and fits_a_table(root, USUAL_REACH):
            remedy = f"The highest target that fits is {least + MOST_CHANCES // states - 1:,}."
        raise TooLargeError(
            f"{root.rules.label} is too large for a target table: it has {states:.3g} states of "
            f"{targets.stop - least:,} needs each, and the limit is {MOST_CHANCES:,} chances. "
            f"{remedy}"
        )
    return targets


def target_problem(root: State, reach: float) -> TableProblem:
    """The target table of all that can follow a position, for targets up to `reach`."""
    rules = root.rules
    targets = stored_targets(root, reach)

    def recurrence(root: State) -> Recurrence:
        return compiled.TargetRecurrence(root, _as_gains(rules, targets))

    content = Content(
        KIND, "<f4", equation, (("need", len(targets)),), (("first_need", targets[0]),)
    )
    cost = target_cost(root, len(targets))
    return TableProblem(root, f"targets of {rules.label}", content, cost, recurrence)


def equation(state: State, payoff: Floats, later: Floats) -> Floats:
    """A state's row, for some of the targets that are in doubt and some others."""
    rules = state.rules
    width = later.shape[1]
    least, most = _payoff_bounds(rules)
    if not state.unfilled:
        return 1.0 * (rules.sign * np.arange(least, least + width) <= 0)
    in_doubt = np.flatnonzero(((later > 0) & (later < 1)).any(axis=0))
    chosen = np.union1d(_spread(in_doubt), _spread(np.arange(width)))
    columns = chosen - np.rint(payoff).astype(np.int64)[:, np.newaxis]
    below, above = (0.0, 1.0) if rules.lowest_wins else (1.0, 0.0)
    if least + width <= most:
        above = np.nan  # The table stops short of these targets.
    padded = np.pad(later, ((0, 0), (1, 1)), constant_values=(below, above))
    worth = np.take_along_axis(padded, np.clip(columns, -1, width) + 1, axis=1)
    row = np.full(width, np.nan)
    row[chosen] = SolvedTurn(state, worth).start
    return row


def _spread(columns: Ints) -> Ints:
    """Some of the columns, at an odd stride so that they fall in every lane of a kernel."""
    return columns[:: 2 * len(columns) // _CHECKED_TARGETS | 1]


def _payoff_bounds(rules: Rules) -> list[int]:
    return sorted(rules.sign * gain for gain in gain_bounds(State.start(rules)))


def _as_gains(rules: Rules, targets: range) -> range:
    return range(-targets[-1], 1 - targets[0]) if rules.lowest_wins else targets
