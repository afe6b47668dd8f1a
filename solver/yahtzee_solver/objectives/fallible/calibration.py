"""The search for the carelessness that has a given mean.

A player's mean is that of best play less what its turns lose, and one forward pass adds that up.
The pass is *thinned*: it follows every likely state, and an even sample of the unlikely ones. A
state's loss varies far less than a score does, so a few thousand states a turn give the mean to a
tenth of a point. The more points are lost, the more states are followed, and a small game is exact.
"""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np

from yahtzee_solver.arrays import Floats, Ints
from yahtzee_solver.engine import compiled
from yahtzee_solver.engine.forward.forward_pass import split
from yahtzee_solver.engine.games import Positions
from yahtzee_solver.engine.run.executor import thread_map
from yahtzee_solver.objectives.fallible.player import Fallible
from yahtzee_solver.rules.state import State
from yahtzee_solver.tables.table import Table

_CLOSE = 0.1
_CLOSE_SHARE = 0.001
"""The search ends within `_CLOSE` of the mean, or within this share of it if that is less."""
_ROUGH_STATES = 100
_LEAST_STATES = 1500
_STATES_A_SQUARED_POINT = 0.5
"""The error of a pass is about the points lost over the root of its states, times a constant."""
_FARTHEST = 1e6
"""The search keeps to a carelessness between this and its inverse."""
_MOST_TRIALS = 40


class Trial(NamedTuple):
    carelessness: float
    mean: float


def calibrate(table: Table, mean: float, threads: int | None) -> Trial:
    """The player nearest to a mean. Rough passes find where to begin with the fine ones."""
    lost = table.value_of(State.start(table.rules)) - mean
    close = min(_CLOSE, _CLOSE_SHARE * mean)
    fine_states = max(_LEAST_STATES, _STATES_A_SQUARED_POINT * lost**2)

    def trial(states: float, carelessness: float) -> Trial:
        player = Fallible(table, carelessness)
        return Trial(carelessness, thinned_mean(table, player, states, threads))

    if lost <= close:
        return trial(fine_states, 0.0)
    rough = _search(partial(trial, _ROUGH_STATES), mean, close=lost / 100, start=1.0, step=2.0)
    return _search(partial(trial, fine_states), mean, close, start=rough.carelessness, step=1.05)


def _search(
    trial: Callable[[float], Trial], mean: float, close: float, start: float, step: float
) -> Trial:
    """Steps that grow find a player on each side of the mean, and then the gap is narrowed.

    The mean falls with carelessness in tiny jumps, so there may be none that is `close`.
    """
    trials = [trial(start)]
    stronger = weaker = None
    while len(trials) < _MOST_TRIALS and abs(trials[-1].mean - mean) > close:
        last = trials[-1]
        if last.mean > mean:
            stronger = last
        else:
            weaker = last
        if stronger and weaker:
            share = (stronger.mean - mean) / (stronger.mean - weaker.mean)
            gap = weaker.carelessness - stronger.carelessness
            carelessness = stronger.carelessness + gap * min(max(share, 0.1), 0.9)
        else:
            carelessness = last.carelessness * step if stronger else last.carelessness / step
            step *= step
            if not 1 / _FARTHEST < carelessness < _FARTHEST:
                break
        trials.append(trial(carelessness))
    return min(trials, key=lambda each: abs(each.mean - mean))


def thinned_mean(table: Table, player: Fallible, most_states: float, threads: int | None) -> float:
    """A player's mean in a whole game, by a pass with about `most_states` a turn."""
    space = table.space
    rules = table.rules
    best_means = table.load()
    states = space.index_of(State.start(rules))
    weights: Floats = np.ones(1)
    mean = float(best_means[states[0]])
    lots = np.random.default_rng(0)

    def take_turns(states: Ints, weights: Floats, some: slice) -> tuple[float, Ints, Floats]:
        """What some states' turns lose, the states that follow, and the chance of each."""
        filled, counters = space.describe(states[some])
        plans = player.plan(Positions.of_states(filled, counters))
        no_worth = np.zeros((len(filled), rules.outcomes.count))
        no_judge = compiled.new_worths(rules, filled, counters, no_worth)
        chances = compiled.follow_plans(rules, no_judge, plans, weights[some]).chances
        edges = compiled.list_edges(space, filled, counters, chances)
        flow = weights[some][edges.source] * edges.chance
        before = (weights[some] * best_means[states[some]]).sum()
        after = (flow * (edges.payoff + best_means[edges.after])).sum()
        return float(before - after), edges.after, flow

    with thread_map(threads) as run:
        for level in reversed(range(len(rules.boxes))):
            following = space.states(level)
            reach = np.zeros(len(following))
            tasks = split(rules, len(states))
            for loss, after, flow in run(partial(take_turns, states, weights), tasks):
                mean -= loss
                reach += np.bincount(after - following.start, flow, len(following))
            kept, weights = _thin(reach, most_states, lots.random())
            states = kept + following.start
    return mean


def _thin(reach: Floats, most: float, lot: float) -> tuple[Ints, Floats]:
    """Some places of `reach`, with weights whose means over all lots from 0 to 1 are `reach`."""
    if np.count_nonzero(reach) <= most:
        kept = np.flatnonzero(reach)
        return kept, reach[kept]
    chances = np.minimum(reach * most, 1)
    kept = np.flatnonzero(np.diff(np.floor(chances.cumsum() + lot), prepend=0))
    return kept, reach[kept] / chances[kept]
