"""What a solve for probabilities will take, known before anything is allocated or compiled."""

from __future__ import annotations

import numpy as np

from yahtzee_solver.arrays import members
from yahtzee_solver.engine.run.forecast import Cost, one_core_cost, seconds_a_lane
from yahtzee_solver.engine.space.states import StateSpace
from yahtzee_solver.rules.state import State

_IN_DOUBT = 0.7
"""About this share of a target table's chances is neither 0 nor 1."""
_WINDOW = 0.16
"""A duel's windows cover about this share of the gains that the two players can make."""


def gain_bounds(root: State) -> tuple[int, int]:
    """Bounds on the gains of any run of turns after a position, the empty run included."""
    rules, outcomes = root.rules, root.rules.outcomes
    may_be_set = [counter.boxes & root.unfilled != 0 for counter in rules.counters]
    most_flags = int(outcomes.flags(root.counter_array + outcomes.goals * may_be_set))
    pays = outcomes.pays[[flags & ~most_flags == 0 for flags in range(len(outcomes.pays))]]
    sources = [pays[:, outcomes.of_box[box]] for box in members(root.unfilled)]
    sources += list(outcomes.goal_pays[np.array(may_be_set, dtype=bool)])
    weights = rules.sign * np.array([0, *rules.turn_weights[root.filled.bit_count() :]])
    gains = [np.outer([source.min(), source.max()], weights) for source in sources]
    return round(sum(each.min() for each in gains)), round(sum(each.max() for each in gains))


def turn_order(ours: int, theirs: int) -> list[tuple[int, int]]:
    """The two players' open boxes between turns, from the end of the game back to our turn."""
    order = [(ours, theirs)]
    for left in reversed(range(ours)):
        order.append((left, theirs))
        if theirs:
            theirs -= 1
            order.append((left, theirs))
    return order[::-1]


def target_cost(root: State, targets: int) -> Cost:
    """The cost on one core of so many targets for every state after a position."""
    least, most = gain_bounds(root)
    lanes = min(targets, most - least) * _IN_DOUBT
    cost = one_core_cost(root, values=lanes, stored_bytes=4 * targets)
    return cost._replace(seconds=cost.states * lanes * seconds_a_lane(root))


def duel_seconds(ours: State, theirs: State) -> float:
    """About how long one thread takes for a duel."""
    us, them = StateSpace(ours), StateSpace(theirs)
    order = turn_order(us.levels - 1, them.levels - 1)[1:-1]
    pairs = sum(len(us.states(a)) * len(them.states(b)) for a, b in order)
    gains = sum(most - least for least, most in map(gain_bounds, (ours, theirs)))
    return pairs * (_WINDOW * gains + 1) * seconds_a_lane(ours)
