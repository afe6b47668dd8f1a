"""One game's best moves, played under another game's rules.

The *player* chooses every move as if its own rules held. The *referee* has the rules that do hold:
it says where dice may go, and what each move loses against its own best. A state is a pair, one
of each one's states, and the walk follows the pairs that can occur.

If the player stops for a box that the referee forbids, it takes its own best of the boxes that
both allow. If there is none, it takes the referee's best.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

import numpy as np

from yahtzee_solver.arrays import Array, Floats, Ints, distinct_columns, int64
from yahtzee_solver.engine import TIE
from yahtzee_solver.engine.forward.choices import links_for
from yahtzee_solver.engine.forward.forward_pass import split
from yahtzee_solver.engine.forward.policy import (
    Course,
    Player,
    Policy,
    Starts,
    choose_moves,
    count_lanes,
    follow_moves,
    solve_starts,
)
from yahtzee_solver.engine.kernel.jit import inline, keep_loops_plain, kernel, routine
from yahtzee_solver.engine.kernel.simd import LANES, copy
from yahtzee_solver.engine.run.threads import thread_map
from yahtzee_solver.rules.state import State


class Verdicts(NamedTuple):
    """[state]: what the referee expects of one turn from there."""

    loss: Floats
    differences: Floats
    """Decisions in which no move is best for both."""
    illegal: Floats
    worst_cost: Floats
    """The chance times the loss of the decision where that is highest. The rest describes it."""
    worst_chance: Floats
    worst_roll: Floats
    worst_hand: Floats
    worst_move: Floats
    """What is played: a hold, or `~i` for the `i`-th open box."""


_LOSS, _DIFFERENCES, _ILLEGAL, _COST, _CHANCE, _ROLL, _HAND, _MOVE = range(len(Verdicts._fields))


class Crossed(NamedTuple):
    """One turn from all the pairs of states that the player reaches."""

    reach: Floats
    filled: Ints
    counters: Ints
    """[state, counter]: the referee's, then the player's."""
    verdicts: Verdicts


class Crossing:
    """`player_steps` is [the referee's outcome, the player's counter]: how an entry moves it."""

    def __init__(self, player: Policy, referee: Policy, player_steps: Ints) -> None:
        self._player, self._referee = player, referee
        self._outcomes = outcomes = referee.space.rules.outcomes
        self._own = len(outcomes.goals)
        self._goals = np.append(outcomes.goals, player.space.rules.outcomes.goals)
        moves = np.column_stack([outcomes.box, outcomes.steps, player_steps])
        examples, self._move_of = distinct_columns(moves.T)
        self._moves = np.ascontiguousarray(moves[examples].T)
        """[:, move]: a box and all the steps. A move's outcomes lead to the same pair of states."""

    def walk(self, believed: State, actual: State, threads: int | None) -> Iterator[Crossed]:
        """Each turn from one card, as the player and as the referee see it."""
        filled, reach = np.array([actual.filled]), np.ones(1)
        counters = np.array([actual.counters + believed.counters], dtype=np.int64)
        with thread_map(threads) as run:
            while len(filled) and filled[0] != actual.rules.full_card:
                work = partial(self._turn, filled, counters, reach)
                tasks = run(work, split(actual.rules, len(filled)))
                verdicts, *edges = map(np.concatenate, zip(*tasks, strict=True))
                yield Crossed(reach, filled, counters, Verdicts(*verdicts.T))
                _, filled, counters, reach = _merge(*edges)
                is_on = ~self._outcomes.out_of_lives(counters[:, : self._own])
                filled, counters, reach = filled[is_on], counters[is_on], reach[is_on]

    def _turn(self, filled: Ints, counters: Ints, reach: Floats, some: slice) -> tuple[Array, ...]:
        player, referee, own = self._player, self._referee, self._own
        filled, counters, reach = filled[some], counters[some], reach[some]
        chances = np.zeros((len(filled), self._moves.shape[1]))
        verdicts = np.zeros((len(filled), len(Verdicts._fields)))
        believed = _Side(*player.scratch(), player.starts(filled, counters[:, own:]))
        actual = _Side(*referee.scratch(), referee.starts(filled, counters[:, :own]))
        _cross(believed, actual, self._move_of, chances, verdicts)

        source, move = np.divmod(edges := np.flatnonzero(chances > 0), chances.shape[1])
        moves = self._moves.take(move, axis=1)
        filled = filled[source] | 1 << moves[0]
        steps = counters.T.take(source, axis=1) + moves[1:]
        counters = np.minimum(steps, self._goals[:, np.newaxis]).T
        pairs = referee.space.index(filled, counters[:, :own]) * player.space.count
        pairs += player.space.index(filled, counters[:, own:])
        return verdicts, *_merge(pairs, filled, counters, reach[source] * chances.take(edges))


def _merge(pairs: Ints, filled: Ints, counters: Ints, reach: Floats) -> tuple[Array, ...]:
    """Each pair once and in order, with the sum of its chances, and one card that stands for it."""
    distinct, example, numbers = np.unique(pairs, return_index=True, return_inverse=True)
    return distinct, filled[example], counters[example], np.bincount(numbers, reach)


class _Side(NamedTuple):
    player: Player
    course: Course
    starts: Starts


@kernel
def _cross(
    believed: _Side, actual: _Side, move_of: Ints, chances: Floats, verdicts: Floats
) -> None:
    """Add up `chances`, which is [state, move], and `verdicts`, which is [state, field]."""
    keep_loops_plain()
    player, referee = believed.player, actual.player
    played = believed.course.visits  # spare, as the dice follow the referee's turn
    first = int64(0)
    while first < len(chances):
        count, boxes = count_lanes(actual.starts, first), int64(0)
        for side in (believed, actual):
            boxes = solve_starts(side.player, side.starts, first, count)
            choose_moves(side.player.turn, side.player.chooser, boxes, side.course)
        _enforce(player, believed.course, referee, actual.course, boxes, count, played)
        follow_moves(referee.turn, played, count, actual.course.visits, actual.course.endings)
        for lane in range(count):
            by_move = chances[first + lane]
            for outcome in range(len(move_of)):
                by_move[move_of[outcome]] += actual.course.endings[outcome, lane]
        lanes = slice(first, first + count)
        _judge(player, believed.course, referee, actual.course, boxes, played, verdicts[lanes])
        first += count


@inline
def _differ(wanted: Course, best: Course, roll: int, hand: int) -> bool:
    """Whether the moves for a hand differ in any lane. They seldom do, and this is quick."""
    differ, rolled, held = False, np.uint64(roll), np.uint64(hand)
    for lane in range(LANES):
        differ |= wanted.moves[rolled, held, lane] != best.moves[rolled, held, lane]
    return differ


@inline
def _worth(side: Player, roll: int, hand: int, lane: int, move: int) -> float:
    if move >= 0:
        return side.chooser.holds[roll, move, lane]  # type: ignore[no-any-return]
    link = side.turn.links[links_for(side.turn, roll), ~move, hand]
    return side.turn.worth[link, lane]  # type: ignore[no-any-return]


@routine
def _enforce(
    player: Player,
    wanted: Course,
    referee: Player,
    best: Course,
    boxes: int,
    lanes: int,
    played: Floats,
) -> None:
    """Fill in `played` with the player's moves, and a legal box in place of each illegal one."""
    keep_loops_plain()
    copy(played, wanted.moves)
    for roll in range(played.shape[0]):
        for hand in range(played.shape[1]):
            for lane in range(lanes if _differ(wanted, best, roll, hand) else 0):
                if _worth(referee, roll, hand, lane, int(played[roll, hand, lane])) > -np.inf:
                    continue
                own_top = other_top = -np.inf
                for box in range(boxes):
                    own = _worth(player, roll, hand, lane, ~box)
                    other = _worth(referee, roll, hand, lane, ~box)
                    is_better = own > own_top + TIE
                    if own == own_top == -np.inf:
                        is_better = other > other_top + TIE
                    if other > -np.inf and is_better:
                        played[roll, hand, lane], own_top, other_top = ~box, own, other


@routine
def _judge(
    player: Player,
    wanted: Course,
    referee: Player,
    best: Course,
    boxes: int,
    played: Floats,
    verdicts: Floats,
) -> None:
    """Add up `verdicts`, which is [lane, field of `Verdicts`]."""
    keep_loops_plain()
    for roll in range(played.shape[0]):
        for hand in range(played.shape[1]):
            for lane in range(len(verdicts) if _differ(wanted, best, roll, hand) else 0):
                place = roll, hand, lane
                if wanted.moves[place] == best.moves[place] or not best.visits[place]:
                    continue
                chance, move, sums = best.visits[place], int(played[place]), verdicts[lane]
                loss = best.tops[place] - _worth(referee, roll, hand, lane, move)
                cost = chance * loss * (loss > TIE)
                sums[_LOSS] += cost
                sums[_ILLEGAL] += chance * (move != wanted.moves[place])
                holds = wanted.choices[wanted.bounds[hand] : wanted.bounds[hand + 1]]
                for each in range(-boxes, len(holds) if roll + 1 < len(played) else 0):
                    option: int = each if each < 0 else int64(holds[each])
                    if (
                        _worth(player, roll, hand, lane, option) >= wanted.tops[place] - TIE
                        and _worth(referee, roll, hand, lane, option) >= best.tops[place] - TIE
                    ):
                        break
                else:
                    sums[_DIFFERENCES] += chance
                    if cost > sums[_COST]:
                        sums[_COST], sums[_CHANCE], sums[_ROLL] = cost, chance, roll + 1
                        sums[_HAND], sums[_MOVE] = hand, move
