"""One turn of a forward pass, and the sums over its edges that all statistics are made of."""

from typing import NamedTuple

import numpy as np

from yahtzee_solver.arrays import Array, Bools, Floats, Ints, sum_by
from yahtzee_solver.engine.kernel.jit import kernel


class Step(NamedTuple):
    """An *edge* is a state and an outcome that its turn can have.

    The edges from one state to another are mostly neighbours, which saves work but is not needed.
    """

    states: Ints
    """[state]: its number in the space."""
    filled: Ints
    counters: Ints
    source: Ints
    """[edge]: a place in `states`."""
    outcome: Ints
    chance: Floats
    """[edge]: given that its source is reached."""
    payoff: Floats
    target: Ints
    """[edge]: a place in `following`."""
    following: Ints
    """The next step's `states`."""

    def carry(self, reach: Floats) -> Floats:
        """From the chance of each state to that of each following one."""
        after = np.zeros(len(self.following))
        _carry(self.source, self.chance, self.target, np.ascontiguousarray(reach), after)
        return after

    def carry_without(self, reach: Floats, kinds: Ints, events: Bools) -> tuple[Floats, float]:
        """`carry` along the edges on which some event does not happen, and the event's chance.

        `kinds` sorts the states, and `events` is [kind, outcome]: whether the event happens.
        """
        after = np.zeros(len(self.following))
        edges = self.source, self.outcome, self.chance, self.target
        chance = _carry_without(*edges, reach, kinds, np.ascontiguousarray(events), after)
        return after, chance

    def flows(self, reach: Floats, kinds: Ints, shape: tuple[int, ...]) -> Floats:
        """[kind, outcome]: the chance that a turn begins in a state of that kind, and ends so."""
        flows = np.zeros(shape)
        _add_flows(self.source, self.outcome, self.chance, reach, kinds, flows)
        return flows

    def expect(self, amounts: Array) -> Floats:
        """[state]: the mean of something that is given for each edge."""
        return sum_by(self.source, self.chance * amounts, len(self.states))

    def variances(self, values: Floats) -> Floats:
        """[state]: what this turn adds to the variance of the final score, given `values`.

        If they are the values of the strategy that is played, the expected final score moves by
        steps with a mean of zero. These are uncorrelated, so their variances add up.
        """
        variances = np.zeros(len(self.states))
        edges = self.source, self.chance, self.payoff, self.target
        _add_variances(*edges, values[self.states], values[self.following], variances)
        return variances


@kernel
def _carry(sources: Ints, chances: Floats, targets: Ints, reach: Floats, after: Floats) -> None:
    for edge in range(np.uint64(len(sources))):
        after[np.uint64(targets[edge])] += reach[np.uint64(sources[edge])] * chances[edge]


@kernel
def _carry_without(
    sources: Ints,
    outcomes: Ints,
    chances: Floats,
    targets: Ints,
    reach: Floats,
    kinds: Ints,
    events: Bools,
    after: Floats,
) -> float:
    happened = 0.0
    for edge in range(np.uint64(len(sources))):
        source = np.uint64(sources[edge])
        flow = reach[source] * chances[edge]
        if events[np.uint64(kinds[source]), np.uint64(outcomes[edge])]:
            happened += flow
        else:
            after[np.uint64(targets[edge])] += flow
    return happened


@kernel
def _add_flows(
    sources: Ints, outcomes: Ints, chances: Floats, reach: Floats, kinds: Ints, flows: Floats
) -> None:
    for edge in range(np.uint64(len(sources))):
        source = np.uint64(sources[edge])
        flows[np.uint64(kinds[source]), np.uint64(outcomes[edge])] += reach[source] * chances[edge]


@kernel
def _add_variances(
    sources: Ints,
    chances: Floats,
    payoffs: Floats,
    targets: Ints,
    before: Floats,
    after: Floats,
    variances: Floats,
) -> None:
    for edge in range(np.uint64(len(sources))):
        source = np.uint64(sources[edge])
        change = payoffs[edge] + after[np.uint64(targets[edge])] - before[source]
        variances[source] += chances[edge] * change * change
