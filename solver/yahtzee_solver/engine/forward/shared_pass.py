"""One forward pass for several games, from which each one's play under each one's rules is read.

Finding and following every move of a turn is most of the work of a forward pass. Here that is done
once for each game, in all the joint states that any of them can reach, and the ends of the turns
are kept. The pass of any player under any judge is then only a matter of reading those.
"""

import threading
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from yahtzee_solver.arrays import Bools, Floats, Ints, distinct_columns, int64
from yahtzee_solver.engine.forward.cross_play import (
    UNLIKE,
    Ends,
    Losses,
    cross_turns,
    new_cross_turns,
    new_pairings,
)
from yahtzee_solver.engine.forward.forward_pass import report_level, split
from yahtzee_solver.engine.forward.joint_states import JointSpace, JointStates, Links, SolvedGame
from yahtzee_solver.engine.forward.policy import new_worths
from yahtzee_solver.engine.forward.step import Step
from yahtzee_solver.engine.forward.transitions import mean_worths
from yahtzee_solver.engine.kernel.jit import inline, kernel
from yahtzee_solver.engine.run.executor import thread_map
from yahtzee_solver.reporting import Progress
from yahtzee_solver.rules.game import Rules

Pair = tuple[int, int]
"""A player and a judge, as places among the games."""


class JudgedStep(NamedTuple):
    """One turn of a player under a judge's rules. The step has the judge's counters."""

    step: Step
    reach: Floats
    """[state]: the chance that the player comes there."""
    player_counters: Ints
    losses: Losses


class _Part(NamedTuple):
    """The turns from some of a level's states."""

    first: int
    ends: dict[Pair, Ends]
    losses: dict[Pair, Floats]
    """[field of `Losses`, state], where the player is not the judge."""


class _Level(NamedTuple):
    states: JointStates
    parts: list[_Part]
    targets: Ints
    """[state, change]: a place among the next level's states."""
    following: int
    payoffs: dict[int, "_Payoffs"]
    """By judge, as far as they have been needed."""


class SharedPass:
    """Call `run` once, and then take the steps of any pair, from any thread."""

    def __init__(self, games: Sequence[SolvedGame], steps: Mapping[int, Ints]) -> None:
        """`steps` has, for each judge, [its outcome, counter] for the counters of all the games.

        Every game plays under every judge.
        """
        self._games = games
        self._rules = [game.space.rules for game in games]
        self._space = JointSpace(games, steps)
        self._pairs = [(player, judge) for judge in steps for player in range(len(games))]
        self._crossed = [(player, judge) for player, judge in self._pairs if player != judge]
        self._pairings = new_pairings(self._rules, self._crossed)
        self._scratch = threading.local()
        self._levels: list[_Level] = []

    @property
    def moves_as_one(self) -> bool:
        """Whether the states of a step are those of each game. Else they may be finer."""
        return self._space.moves_as_one

    def run(self, threads: int | None, progress: Progress) -> None:
        """Play every game's turn in every joint state, from the start to the full card."""
        states = self._space.start()
        boxes = self._games[0].start.unfilled.bit_count()
        with thread_map(threads) as run:
            for level in reversed(range(boxes)):
                tasks = split(self._rules[0], len(states.filled))
                parts, links = zip(*run(partial(self._play, states), tasks), strict=True)
                joined = Links._make(np.concatenate(each, -1) for each in zip(*links, strict=True))
                following, targets = self._space.following(states, joined)
                self._levels.append(_Level(states, list(parts), targets, len(following.filled), {}))
                states = following
                report_level(progress, level, boxes)

    def _play(self, level: JointStates, some: slice) -> tuple[_Part, Links]:
        states = JointStates(level.filled[some], level.counters[some])
        count = len(states.filled)
        worths = []
        for (_, space, values), columns in zip(self._games, self._space.columns, strict=True):
            counters = states.counters[:, columns]
            worth = mean_worths(space, values, states.filled, counters)
            worths.append(new_worths(space.rules, states.filled, counters, worth))
        if not hasattr(self._scratch, "turns"):
            self._scratch.turns = new_cross_turns(self._rules, some.stop - some.start)
        turns = self._scratch.turns
        cross_turns(self._rules, worths, self._pairings, turns)

        losses = {pair: turns.losses[pair][:, :count].copy() for pair in self._crossed}
        ends = {}
        for pair in [*self._crossed, *((game, game) for game in range(len(self._games)))]:
            bounds, outcome, chance = (each[pair] for each in turns.ends)
            used = bounds[count]
            ends[pair] = Ends(
                bounds[: count + 1].copy(), outcome[:used].copy(), chance[:used].copy()
            )
        links = self._space.links(states, self._changes_made(ends, count))
        links.source[:] += some.start
        return _Part(some.start, ends, losses), links

    def _changes_made(self, ends: dict[Pair, Ends], states: int) -> Bools:
        """[state, change]: whether some player makes it under some judge."""
        is_made = np.zeros((states, len(self._space.changes)), dtype=bool)
        marked = np.full(self._pairings.same.shape[::2], UNLIKE)
        for player, judge in self._pairs:
            change_of = self._space.change_of[judge]
            same = self._pairings.same[player, judge, : self._rules[player].outcomes.count]
            changes = np.where(same == UNLIKE, UNLIKE, change_of[same])
            known = marked[player, : len(same)]
            if ((changes != known) & (changes != UNLIKE)).any():  # Judges mostly agree.
                _mark_changes(ends[player, player], changes, is_made)
                known[changes != UNLIKE] = changes[changes != UNLIKE]
            if player != judge:
                _mark_changes(ends[player, judge], change_of, is_made)
        return is_made

    def own_steps(self, game: int) -> Iterator[Step]:
        """Each turn of a judge's own best play. A step's edges are written over by the next's."""
        return (step for step, _ in self._steps(game, game))

    def judged_steps(self, player: int, judge: int) -> Iterator[JudgedStep]:
        """The same for one game's best play under another's rules."""
        for level, (step, reach) in zip(self._levels, self._steps(player, judge), strict=True):
            counters = level.states.counters[:, self._space.columns[player]]
            losses = np.hstack([part.losses[player, judge] for part in level.parts])
            yield JudgedStep(step, reach, counters, Losses(*losses))

    def _steps(self, player: int, judge: int) -> Iterator[tuple[Step, Floats]]:
        """Each turn, with the chance of each of its states."""
        edges = self._room_for_edges({(player, player), (player, judge)})
        same = self._pairings.same[player, judge]
        change_of = self._space.change_of[judge]
        reach: Floats = np.ones(1)
        for level in self._levels:
            filled = level.states.filled
            counters = level.states.counters[:, self._space.columns[judge]]
            if judge not in level.payoffs:
                level.payoffs[judge] = _payoffs(self._rules[judge], filled, counters)
            judging = _Judging(reach, same, change_of, level.targets, level.payoffs[judge])
            count = 0
            for part in level.parts:
                own = part.ends[player, player]
                odd = part.ends[player, judge]
                count = _list_edges(part.first, own, odd, player != judge, judging, edges, count)
            listed = _Edges._make(each[:count] for each in edges)
            states = np.arange(len(filled))
            step = Step(states, filled, counters, *listed, np.arange(level.following))
            yield step, reach
            reach = step.carry(reach)

    def _room_for_edges(self, pairs: set[Pair]) -> "_Edges":
        counts = (
            sum(len(part.ends[pair].outcome) for part in level.parts for pair in pairs)
            for level in self._levels
        )
        room = max(counts, default=0)
        return _Edges._make(np.empty(room, kind) for kind in _EDGE_TYPES)


class _Payoffs(NamedTuple):
    kinds: Ints
    """[state]: a number that those with the same counters share."""
    of_kind: Floats
    """[kind, outcome]"""


def _payoffs(rules: Rules, filled: Ints, counters: Ints) -> _Payoffs:
    """What each outcome pays in some states of one level."""
    examples, kinds = distinct_columns(np.vstack([np.zeros_like(filled), counters.T]))
    starts = filled[examples, np.newaxis], counters[examples, np.newaxis]
    _, _, payoffs = rules.outcomes.apply(*starts, np.arange(rules.outcomes.count))
    return _Payoffs(kinds, payoffs)


class _Edges(NamedTuple):
    source: Ints
    outcome: Ints
    chance: Floats
    payoff: Floats
    target: Ints


_EDGE_TYPES = np.int32, np.int32, np.float64, np.float64, np.int32


class _Judging(NamedTuple):
    reach: Floats
    """[state]"""
    same: Ints
    """[the player's outcome]: the judge's, or `UNLIKE`."""
    change_of: Ints
    """[outcome]"""
    targets: Ints
    """[state, change]"""
    payoffs: _Payoffs


@kernel
def _mark_changes(ends: Ends, change_of: Ints, is_made: Bools) -> None:
    for state in range(np.uint64(len(is_made))):
        for place in range(np.uint64(ends.bounds[state]), np.uint64(ends.bounds[state + 1])):
            change = change_of[ends.outcome[place]]
            if change != UNLIKE:
                is_made[state, np.uint64(change)] = True


@kernel
def _list_edges(
    first: int, own: Ends, odd: Ends, has_odd: bool, judging: _Judging, out: _Edges, count: int
) -> int:
    """Add the edges from the states that are reached to the `count` in `out`. Returns the count."""
    edge = np.uint64(count)
    for each in range(len(own.bounds) - 1):
        state = np.uint64(first + each)
        if not judging.reach[state]:
            continue
        for place in range(np.uint64(own.bounds[each]), np.uint64(own.bounds[each + 1])):
            outcome = judging.same[own.outcome[place]]
            if outcome != UNLIKE:
                _note_edge(judging, state, np.uint64(outcome), own.chance[place], out, edge)
                edge += np.uint64(1)
        if has_odd:
            for place in range(np.uint64(odd.bounds[each]), np.uint64(odd.bounds[each + 1])):
                _note_edge(
                    judging, state, np.uint64(odd.outcome[place]), odd.chance[place], out, edge
                )
                edge += np.uint64(1)
    return int64(edge)


@inline
def _note_edge(
    judging: _Judging,
    state: np.uint64,
    outcome: np.uint64,
    chance: float,
    out: _Edges,
    edge: np.uint64,
) -> None:
    out.source[edge] = state
    out.outcome[edge] = outcome
    out.chance[edge] = chance
    out.payoff[edge] = judging.payoffs.of_kind[np.uint64(judging.payoffs.kinds[state]), outcome]
    out.target[edge] = judging.targets[state, np.uint64(judging.change_of[outcome])]
