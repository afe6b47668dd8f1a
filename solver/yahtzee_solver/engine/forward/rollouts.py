"""Turns of best mean play with given dice. Games in the same state share one solved turn."""

from __future__ import annotations

import numpy as np

from yahtzee_solver.arrays import Ints, int64
from yahtzee_solver.engine.forward.choices import Played, play_lane
from yahtzee_solver.engine.forward.policy import Player, Policy, Starts, count_lanes, solve_starts
from yahtzee_solver.engine.kernel.jit import kernel


def play_best(policy: Policy, filled: Ints, counters: Ints, draws: Ints) -> Played:
    """Play one turn of each of many games, on the calling thread. `draws` come from `draw_dice`."""
    states = policy.space.index(filled, counters)
    games = np.argsort(states)
    firsts = np.flatnonzero(np.diff(states[games], prepend=-1))
    starts = policy.starts(filled[games[firsts]], counters[games[firsts]])
    played = Played(*np.zeros((3, len(games)), dtype=np.int64))
    _play(policy.scratch()[0], starts, np.append(firsts, len(games)), games, draws, played)
    return played


@kernel
def _play(
    player: Player, starts: Starts, bounds: Ints, games: Ints, draws: Ints, out: Played
) -> None:
    first = int64(0)
    while first < len(starts.cards):
        count = count_lanes(starts, first)
        open_boxes = solve_starts(player, starts, first, count)
        for lane in range(count):
            for each in range(bounds[first + lane], bounds[first + lane + 1]):
                play_lane(player.turn, player.chooser, open_boxes, lane, draws, games[each], out)
        first += count
