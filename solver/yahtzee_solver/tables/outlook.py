"""The outlook table: for every state, what best play for the mean leads to.

A row has the mean of the payoff still to come, its variance, and for each of `tiers_of` the chance
that a later turn earns that bonus. The expected final score moves by steps with a mean of zero.
These are uncorrelated, so a state's variance is that of its own step plus the mean of the next's.
"""

from functools import partial

import numpy as np

from yahtzee_solver.arrays import Floats, Ints, sum_by
from yahtzee_solver.engine import compiled
from yahtzee_solver.engine.backward.by_card import CardRecurrence, LaterValues
from yahtzee_solver.engine.numpy_turn import SolvedTurn
from yahtzee_solver.engine.run.forecast import one_core_cost
from yahtzee_solver.engine.space.states import estimate_states
from yahtzee_solver.rules.game import Rules
from yahtzee_solver.rules.model import Tier
from yahtzee_solver.rules.state import State
from yahtzee_solver.tables.cache import cache_path
from yahtzee_solver.tables.format import Content
from yahtzee_solver.tables.limits import can_follow
from yahtzee_solver.tables.problem import TableProblem
from yahtzee_solver.tables.store import TableStore
from yahtzee_solver.tables.table import Table

KIND = "outlook"
MEAN, VARIANCE, FIRST_TIER = range(3)
"""The columns."""
_COST_IN_TURNS = 6
_LARGEST_TASK = 500_000
"""In states times holds, so that a task's chances stay in the processor's cache."""
_QUICK_STATES = 30_000
"""So many are solved about as soon as the compiled code is loaded."""


def tiers_of(rules: Rules) -> list[tuple[int, Tier]]:
    """Each bonus that a running total earns, after the number of its counter."""
    return [(number, tier) for number, each in enumerate(rules.counters) for tier in each.tiers]


def outlook_table(store: TableStore, state: State) -> Table:
    """One that covers a state. An early state needs much of the game's, which the cache keeps."""
    start = State.start(store.rules)
    is_early = estimate_states(state) > max(_QUICK_STATES, estimate_states(start) // 4)
    if can_follow(start) and (is_early or cache_path(store.rules, KIND).is_file()):
        return store.whole(_problem(start))
    solve = partial(store.solve, _problem(state))
    return store.recent(KIND, lambda table: table.space.contains(state), solve)


def row_before(state: State, chances: Floats, payoff: Floats, later: Floats) -> Floats:
    """The row of a turn whose outcomes have these chances and payoffs, and lead to these rows."""
    to_come = payoff + later[:, MEAN]
    row: Floats = chances @ later
    row[MEAN] = chances @ to_come
    row[VARIANCE] += chances @ (to_come - row[MEAN]) ** 2
    steps = state.rules.outcomes.steps
    for column, (counter, tier) in enumerate(tiers_of(state.rules), start=FIRST_TIER):
        lacking = tier.reach - state.counters[counter]
        if lacking > 0:
            row[column] += chances @ (steps[:, counter] >= lacking)
    return row


def equation(state: State, payoff: Floats, later: Floats) -> Floats:
    if state.is_over:
        return np.zeros(later.shape[1])
    turn = SolvedTurn(state, state.rules.sign * (payoff + later[:, MEAN])[:, np.newaxis])
    return row_before(state, turn.outcome_chances(None, 1), payoff, later)


def _problem(root: State) -> TableProblem:
    width = FIRST_TIER + len(tiers_of(root.rules))
    content = Content(KIND, "<f8", equation, (("figure", width),))
    cost = one_core_cost(root, _COST_IN_TURNS, width, content.state_bytes)
    return TableProblem(root, f"the outlook of {root.rules.label}", content, cost, _Recurrence)


class _Recurrence(CardRecurrence):
    """`equation`, for many states at once."""

    def __init__(self, root: State) -> None:
        self._tiers = tiers_of(root.rules)
        super().__init__(root, width=FIRST_TIER + len(self._tiers))
        self.most_states = _LARGEST_TASK // root.rules.hands.holds

    def solve_cards(self, level: int, cards: Ints, later: LaterValues, out: Floats) -> None:
        space = self.space
        rules = self.space.rules
        rows = out.reshape(-1, self.width)
        later_rows = later.values.reshape(-1, self.width)
        means = np.ascontiguousarray(later_rows[:, MEAN])
        filled, counters = space.describe(space.first[cards[0]] + np.arange(len(rows)))
        worth = compiled.mean_worths(space, means, filled, counters, later.first - later.base)
        chances = compiled.outcome_chances(
            rules, compiled.new_worths(rules, filled, counters, worth)
        )
        edges = compiled.list_edges(space, filled, counters, chances)
        after = later_rows.take(edges.after - later.base, axis=0)

        def expect(amounts: Floats) -> Floats:
            return sum_by(edges.source, edges.chance * amounts, len(rows))

        to_come = edges.payoff + after[:, MEAN]
        rows[:, MEAN] = expect(to_come)
        step = to_come - rows[:, MEAN].take(edges.source)
        rows[:, VARIANCE] = expect(step**2 + after[:, VARIANCE])
        for column, (counter, tier) in enumerate(self._tiers, start=FIRST_TIER):
            lacking = (tier.reach - counters[:, counter]).take(edges.source)
            steps = rules.outcomes.steps[:, counter].take(edges.outcome)
            rows[:, column] = expect(((lacking > 0) & (steps >= lacking)) + after[:, column])
        rows[rules.outcomes.out_of_lives(counters)] = 0
