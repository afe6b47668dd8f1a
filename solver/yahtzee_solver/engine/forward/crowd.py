"""Many games of a strategy whose moves depend on the state alone, played as state numbers.

Before each turn the games are sorted by state, so that each state's turn is solved once, however
many games are in it. The scores are those that `strategy.play_out` gives with the same dice.
"""

from collections.abc import Callable
from functools import partial
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from yahtzee_solver.arrays import Floats, Ints
from yahtzee_solver.engine.forward.policy import Worths
from yahtzee_solver.engine.forward.transitions import follow_outcomes
from yahtzee_solver.engine.forward.turns import play_turns
from yahtzee_solver.engine.games import Positions
from yahtzee_solver.engine.kernel.jit import kernel
from yahtzee_solver.engine.moves import Played
from yahtzee_solver.engine.run.executor import thread_map
from yahtzee_solver.engine.space.states import StateSpace
from yahtzee_solver.rules.scorecard import Scorecard

_MOST_GAMES, _MOST_HOLDS = 1 << 16, 1_000_000
"""In one task: its games, and its states times the holds. Its arrays then stay in the cache."""


class _Crowd(NamedTuple):
    game: Ints
    state: Ints
    total: Floats


def play_crowd(
    space: StateSpace,
    worths: Callable[[Positions], Worths],
    start: Scorecard,
    dice: Ints,
    threads: int | None,
) -> Floats:
    """[game]: the final score, with `dice` [turn, game, roll - 1, die].

    A game that has run out of lives goes on with payoffs of zero.
    """
    count = dice.shape[1]
    first, total = space.index_of(start)[0], float(start.total or 0)
    crowd = _Crowd(np.arange(count, dtype=np.int32), np.full(count, first), np.full(count, total))
    spare = _Crowd._make(map(np.empty_like, crowd))
    most_states = _MOST_HOLDS // space.rules.hands.holds + 1
    with thread_map(threads) as run:
        for turn, draws in enumerate(dice):
            level = space.states(len(dice) - turn)
            places = np.zeros(len(level), dtype=np.int32)
            _sort_by_state(crowd, level.start, places, spare)
            crowd, spare = spare, crowd
            ends = places[np.diff(places, prepend=0) > 0]
            cuts = sorted({*range(0, count, _MOST_GAMES), *ends[::-most_states].tolist()})
            list(run(partial(_play, space, worths, crowd, draws, ends), pairwise(cuts)))
    spare.total[crowd.game] = crowd.total
    return spare.total


def _play(
    space: StateSpace,
    worths: Callable[[Positions], Worths],
    crowd: _Crowd,
    draws: Ints,
    ends: Ints,
    task: tuple[int, int],
) -> None:
    """Play a turn in a range of the sorted games. `ends` has the end of each state's games."""
    first, end = task
    inner = ends[np.searchsorted(ends, first, side="right") : np.searchsorted(ends, end)]
    bounds = np.concatenate([[first], inner, [end]]).astype(np.int64)
    runs = np.column_stack([bounds[:-1], bounds[1:]]) - first
    states = space.describe(crowd.state[bounds[:-1]])
    own, games = draws.take(crowd.game[first:end], axis=0), np.arange(end - first)
    played = Played(*np.empty((3, end - first), dtype=np.int64))
    play_turns(space.rules, worths(Positions.of_states(*states)), runs, games, own, played)
    crowd.state[first:end], payoff = follow_outcomes(space, *states, runs, played.outcome)
    crowd.total[first:end] += payoff


@kernel
def _sort_by_state(crowd: _Crowd, first: int, places: Ints, out: _Crowd) -> None:
    """A counting sort. `places` begins as zeros, and ends as the end of each state's games."""
    for state in crowd.state:
        places[np.uint64(state - first)] += 1
    end = 0
    for state in range(len(places)):
        places[state], end = end, end + places[state]
    for game in range(len(crowd.state)):
        state = np.uint64(crowd.state[game] - first)
        place = np.uint64(places[state])
        places[state] += 1
        out.game[place], out.state[place] = crowd.game[game], crowd.state[game]
        out.total[place] = crowd.total[game]
