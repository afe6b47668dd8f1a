"""What a game has seen so far and its state does not tell, carried along a forward pass.

Each state has a row of chances, which splits its reach twice: by the set of bonuses that have been
earned, and by the number of turns that have ended with all dice alike.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from yahtzee_solver.arrays import Floats, Ints, distinct_columns, int64
from yahtzee_solver.engine.forward.step import Step
from yahtzee_solver.engine.kernel.jit import keep_loops_plain, kernel
from yahtzee_solver.rules.state import State


class _Events(NamedTuple):
    bonuses: Ints
    """[flags, outcome]: the bits of the turn's own bonuses that it earns."""
    goals: Ints
    """[bit]: for the first bits, a counter and the value at which that bonus is earned."""
    steps: Ints
    all_alike: Ints
    kinds: Ints
    """[outcome]: a number that those share which agree in all of the above."""
    sets: int


class Histories:
    """It begins at one state, and follows the bonuses of some `goals` and then of some `parts`.

    A goal is a counter and a value that it reaches, and a part is one of `Outcomes.parts`.
    """

    def __init__(self, start: State, goals: Sequence[tuple[int, int]], parts: Sequence[int]):
        self._outcomes = outcomes = start.rules.outcomes
        bonuses = np.zeros(outcomes.pays.shape, dtype=np.int64)
        for bit, part in enumerate(parts, start=len(goals)):
            bonuses |= (outcomes.parts[part] != 0) << bit
        self._sets = 1 << len(goals) + len(parts)
        self._events = _Events(
            bonuses,
            np.array(goals, dtype=np.int64).reshape(-1, 2),
            outcomes.steps,
            outcomes.all_alike.astype(np.int64),
            distinct_columns(np.vstack([bonuses, outcomes.steps.T, outcomes.all_alike]))[1],
            self._sets,
        )
        earned = sum((start.counters[c] >= goal) << bit for bit, (c, goal) in enumerate(goals))
        self.rows: Floats = np.zeros((1, self._sets + 1))
        self.rows[0, [earned, -1]] = 1

    def reach(self, rows: Ints) -> Floats:
        reach: Floats = self.rows[rows, : self._sets].sum(axis=1)
        return reach

    def totals(self) -> tuple[Floats, Floats]:
        """The chance of each set of bonuses, and of each number of turns with all dice alike."""
        sums = self.rows.sum(axis=0)
        return sums[: self._sets], sums[self._sets :]

    def next_rows(self, count: int) -> Floats:
        return np.zeros((count, self.rows.shape[1] + 1))

    def advance(self, turn: Step) -> None:
        """Play one more turn."""
        after = self.next_rows(len(turn.following))
        edges = turn.source, turn.outcome, turn.chance, turn.target
        self.carry(turn.counters, self.rows, edges, after)
        self.rows = after

    def carry(
        self, counters: Ints, before: Floats, edges: tuple[Ints, Ints, Floats, Ints], after: Floats
    ) -> None:
        """Add rows to `after` along some edges: their sources, outcomes, chances and targets."""
        flags = np.where(self._outcomes.out_of_lives(counters), -1, self._outcomes.flags(counters))
        _carry(self._events, np.ascontiguousarray(counters), flags, before, *edges, after)


@kernel
def _carry(
    events: _Events,
    counters: Ints,
    flags: Ints,
    before: Floats,
    sources: Ints,
    outcomes: Ints,
    chances: Floats,
    targets: Ints,
    after: Floats,
) -> None:
    """`flags` is negative where the game has ended, and nothing more happens."""
    keep_loops_plain()
    chance = 0.0
    for edge in range(np.uint64(len(sources))):
        source = np.uint64(sources[edge])
        outcome = np.uint64(outcomes[edge])
        chance += chances[edge]
        following = edge + np.uint64(1)
        if (
            following < len(sources)
            and sources[following] == sources[edge]
            and targets[following] == targets[edge]
            and events.kinds[np.uint64(outcomes[following])] == events.kinds[outcome]
        ):
            continue  # The next edge does the same to the row, so the two are taken as one.
        earned = alike = 0
        if flags[source] >= 0:
            earned = events.bonuses[np.uint64(flags[source]), outcome]
            alike = events.all_alike[outcome]
            for bit in range(np.uint64(len(events.goals))):
                counter = np.uint64(events.goals[bit, 0])
                value = counters[source, counter]
                goal = events.goals[bit, 1]
                earned |= (value < goal <= value + events.steps[outcome, counter]) << int64(bit)
        row = before[source]
        into = after[np.uint64(targets[edge])]
        for cell in range(events.sets):
            into[np.uint64(cell | earned)] += chance * row[np.uint64(cell)]
        for cell in range(events.sets, len(row)):
            into[np.uint64(cell + alike)] += chance * row[np.uint64(cell)]
        chance = 0.0
