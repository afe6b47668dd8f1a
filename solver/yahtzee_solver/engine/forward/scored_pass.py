"""The forward pass of a strategy whose moves depend on the score so far, such as a target's.

A *node* is a state with a score. Each state has a row of cells, with the chance of each score, and
a turn is played once for each node. Scores that are already enough for the aim are all played
alike, so they share one node. Scores are counted as gains, in whole numbers.
"""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple, TypeAlias

import numpy as np

from yahtzee_solver.arrays import Floats, Ints, distinct_columns, sum_by
from yahtzee_solver.engine.forward.distribution import check_cells_fit
from yahtzee_solver.engine.forward.forward_pass import forward_pass, split
from yahtzee_solver.engine.forward.histories import Histories
from yahtzee_solver.engine.forward.step import Step
from yahtzee_solver.engine.forward.transitions import Edges, list_edges
from yahtzee_solver.engine.games import Positions
from yahtzee_solver.engine.kernel.jit import kernel
from yahtzee_solver.engine.run.executor import Map, thread_map
from yahtzee_solver.engine.run.forecast import gain_bounds
from yahtzee_solver.engine.space.states import StateSpace
from yahtzee_solver.reporting import Progress
from yahtzee_solver.rules.scorecard import Scorecard

TurnChances: TypeAlias = Callable[[Positions, Floats], Floats]
"""From some positions and the chance of each to [position, outcome]: the chance of ending so."""


class _Level(NamedTuple):
    first: int
    """The number of its first state."""
    cells: Floats
    """[state, cell]"""
    nodes: Ints
    """[state, cell]: 1 more than its row in the histories, or 0 if it is not reached."""


class ScoredPass:
    """Play from `start`, the root of `space`. Gains beyond `enough` change no move."""

    def __init__(
        self,
        space: StateSpace,
        start: Scorecard,
        enough: float,
        turn_chances: TurnChances,
        histories: Histories,
    ) -> None:
        self._space, self._start, self._rules = space, start, start.rules
        self._turn_chances, self._histories = turn_chances, histories
        self._least, most = gain_bounds(start)
        # Where a turn can lose points, a score that is enough may cease to be.
        self._last_node = most - self._least if self._least else int(np.clip(enough, 0, most))
        self._level = self._new_level(space.levels - 1, 1 - self._least)
        first = space.index_of(start) - self._level.first, -self._least
        self._level.cells[first] = self._level.nodes[first] = 1

    def steps(self, threads: int | None, progress: Progress) -> Iterator[Step]:
        """Each turn, with the chances of a state's outcomes averaged over its scores."""
        space, start = self._space, self._space.index_of(self._start)
        with thread_map(threads) as run:
            play = partial(self._play, run)
            turns = forward_pass(space, play, start, 1, progress, works_ahead=False)
            for level in reversed(range(space.levels - 1)):
                self._following = self._new_level(level, self._next_width())
                self._rows, self._count = self._histories.next_rows(0), 0
                turn = next(turns)
                self._level, self._histories.rows = self._following, self._rows[: self._count]
                yield turn

    def totals(self) -> tuple[Floats, Floats]:
        """The payoffs that can come, in rising order, and the chance of each."""
        chances, sign = self._level.cells.sum(axis=0), self._rules.sign
        cells = np.flatnonzero(chances)[::sign]
        return sign * (cells + self._least) + 0.0, chances[cells]

    def _new_level(self, level: int, width: int) -> _Level:
        states = self._space.states(level)
        check_cells_fit(self._rules, 3.0 * len(states) * width)
        nodes = np.zeros((len(states), min(width, self._last_node + 1)), dtype=np.int32)
        return _Level(states.start, np.zeros((len(states), width)), nodes)

    def _next_width(self) -> int:
        """Room for the highest score so far and the most that the next turn can gain."""
        level, outcomes = self._level, self._rules.outcomes
        filled, counters = self._space.describe(level.first + np.arange(len(level.cells)))
        kinds = distinct_columns(np.vstack([np.bitwise_count(filled), counters.T]))[0][:, None]
        payoffs = outcomes.apply(filled[kinds], counters[kinds], np.arange(outcomes.count))[2]
        highest = np.flatnonzero(level.cells.any(axis=0))[-1]
        return int(highest + max(round((self._rules.sign * payoffs).max()), 0) + 1)

    def _play(self, run: Map, filled: Ints, counters: Ints) -> Floats:
        """Carry some states' nodes into the next level. Returns [state, outcome]: its chance."""
        level, rules = self._level, self._rules
        places = self._space.index(filled, counters) - level.first
        state, cell = np.nonzero(level.nodes[places])
        rows = level.nodes[places[state], cell] - 1
        totals = (self._start.total or 0.0) + rules.sign * (cell + self._least)
        nodes = Positions(np.arange(len(state)), filled[state], counters[state], totals)
        reach = self._histories.reach(rows)

        def edges_of(some: slice) -> Edges:
            chances = self._turn_chances(part := nodes[some], reach[some])
            return list_edges(self._space, part.filled, part.counters, chances)

        flow, tasks = np.zeros((len(filled), rules.outcomes.count)), split(rules, len(state))
        for some, edges in zip(tasks, run(edges_of, tasks), strict=True):
            targets = self._add_scores(places[state[some]], cell[some], edges)
            moves = edges.source, edges.outcome, edges.chance, targets
            before = self._histories.rows[rows[some]]
            self._histories.carry(nodes.counters[some], before, moves, self._rows)
            taken = (state[some] * flow.shape[1])[edges.source] + edges.outcome
            np.add.at(flow.reshape(-1), taken, reach[some][edges.source] * edges.chance)
        return flow / sum_by(state, reach)[:, np.newaxis]

    def _add_scores(self, states: Ints, cells: Ints, edges: Edges) -> Ints:
        """Carry some nodes' cells along their edges. Returns the row that each edge leads to."""
        gains = np.rint(self._rules.sign * edges.payoff).astype(np.int64)
        targets, levels = np.empty_like(gains), (self._level, self._following)
        self._count = _add_cells(
            *levels, self._last_node, states, cells, edges, gains, self._count, targets
        )
        if self._count > len(self._rows):
            self._rows.resize((self._count * 5 // 4, self._rows.shape[1]), refcheck=False)
        return targets


@kernel
def _add_cells(
    before: _Level,
    after: _Level,
    last_node: int,
    states: Ints,
    cells: Ints,
    edges: Edges,
    gains: Ints,
    count: int,
    targets: Ints,
) -> int:
    """`count` is how many nodes `after` has. Returns how many it then has."""
    for edge in range(len(gains)):
        source, state = edges.source[edge], edges.after[edge] - after.first
        cell, landing = cells[source], cells[source] + gains[edge]
        row = before.cells[states[source], cell:]
        size = len(row) if cell == last_node else 1
        into, chance = after.cells[state, landing : landing + size], edges.chance[edge]
        for each in range(len(into)):
            into[each] += chance * row[each]
        node = min(landing, last_node)
        if not after.nodes[state, node]:
            count += 1
            after.nodes[state, node] = count
        targets[edge] = after.nodes[state, node] - 1
    return count
