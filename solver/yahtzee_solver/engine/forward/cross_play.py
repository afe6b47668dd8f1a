"""One game's best moves, played under another game's rules.

The *player* chooses every move as if its own rules held. The *judge* has the rules that do hold:
it says where dice may go, and what each move loses against its own best. The forward pass follows
the pairs of their states that can occur.

If the player stops for a box that the judge forbids, it takes its own best of the boxes that both
allow. If there is none, it takes the judge's best.
"""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

import numpy as np

from yahtzee_solver.arrays import Array, Floats, Ints, distinct_columns, int64
from yahtzee_solver.engine.forward.forward_pass import split
from yahtzee_solver.engine.forward.policy import (
    Policy,
    Worths,
    choose_moves,
    follow_moves,
    hold_places,
    move_worth,
    new_policy,
    new_worths,
    solve_policy,
    take_positions,
)
from yahtzee_solver.engine.forward.transitions import mean_worths
from yahtzee_solver.engine.kernel.jit import inline, keep_loops_plain, kernel, routine
from yahtzee_solver.engine.kernel.simd import LANES, copy, new_rows
from yahtzee_solver.engine.moves import TIE
from yahtzee_solver.engine.run.executor import thread_map
from yahtzee_solver.engine.space.states import StateSpace
from yahtzee_solver.rules.state import State


class SolvedGame(NamedTuple):
    """A state to start from, and the mean values of a space that covers it."""

    start: State
    space: StateSpace
    values: Floats


class Losses(NamedTuple):
    """[state]: what the judge expects of one turn from there."""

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


_LOSS, _DIFFERENCES, _ILLEGAL, _COST, _CHANCE, _ROLL, _HAND, _MOVE = range(len(Losses._fields))


class CrossStep(NamedTuple):
    """One turn from all the pairs of states that the player reaches."""

    reach: Floats
    filled: Ints
    counters: Ints
    """[state, counter]: the judge's, then the player's."""
    losses: Losses


class CrossPlay:
    """`player_steps` is [the judge's outcome, the player's counter]: how an entry moves it."""

    def __init__(self, player: SolvedGame, judge: SolvedGame, player_steps: Ints) -> None:
        self._player, self._judge = player, judge
        self._outcomes = outcomes = judge.space.rules.outcomes
        self._own = len(outcomes.goals)
        self._goals = np.append(outcomes.goals, player.space.rules.outcomes.goals)
        changes = np.column_stack([outcomes.box, outcomes.steps, player_steps])
        examples, self._change_of = distinct_columns(changes.T)
        self._changes = np.ascontiguousarray(changes[examples].T)
        """[:, change]: a box and all the steps, shared by the outcomes that lead to one pair."""

    def steps(self, threads: int | None) -> Iterator[CrossStep]:
        """Each turn from the start to the full card."""
        start, own = self._judge.start, self._own
        filled, reach = np.array([start.filled]), np.ones(1)
        counters = np.array([start.counters + self._player.start.counters], dtype=np.int64)
        with thread_map(threads) as run:
            while len(filled) and filled[0] != start.rules.full_card:
                work = partial(self._turn, filled, counters, reach)
                tasks = run(work, split(start.rules, len(filled)))
                losses, *edges = map(np.concatenate, zip(*tasks, strict=True))
                yield CrossStep(reach, filled, counters, Losses(*losses.T))
                _, filled, counters, reach = _merge(*edges)
                is_on = ~self._outcomes.out_of_lives(counters[:, :own])
                filled, counters, reach = filled[is_on], counters[is_on], reach[is_on]

    def _turn(self, filled: Ints, counters: Ints, reach: Floats, some: slice) -> tuple[Array, ...]:
        player, judge, own = self._player, self._judge, self._own
        filled, counters, reach = filled[some], counters[some], reach[some]
        chances = np.zeros((len(filled), self._changes.shape[1]))
        losses = np.zeros((len(filled), len(Losses._fields)))
        sides = _side(player, filled, counters[:, own:]), _side(judge, filled, counters[:, :own])
        played, visits = new_rows(2, *sides[0].moves.shape)
        ends = new_rows(len(self._change_of), LANES)
        _cross(*sides, played, visits, ends, self._change_of, chances, losses)

        source, change = np.divmod(edges := np.flatnonzero(chances > 0), chances.shape[1])
        changes = self._changes.take(change, axis=1)
        filled = filled[source] | 1 << changes[0]
        steps = counters.T.take(source, axis=1) + changes[1:]
        counters = np.minimum(steps, self._goals[:, np.newaxis]).T
        pairs = judge.space.index(filled, counters[:, :own]) * player.space.count
        pairs += player.space.index(filled, counters[:, own:])
        return losses, *_merge(pairs, filled, counters, reach[source] * chances.take(edges))


def _merge(pairs: Ints, filled: Ints, counters: Ints, reach: Floats) -> tuple[Array, ...]:
    """Each pair once and in order, with the sum of its chances, and one card that stands for it."""
    distinct, example, numbers = np.unique(pairs, return_index=True, return_inverse=True)
    return distinct, filled[example], counters[example], np.bincount(numbers, reach)


class _Side(NamedTuple):
    policy: Policy
    worths: Worths
    moves: Floats
    """Scratch [roll, hand, lane]: its own best moves."""


def _side(game: SolvedGame, filled: Ints, counters: Ints) -> _Side:
    rules = game.space.rules
    worth = mean_worths(game.space, game.values, filled, counters)
    worths = new_worths(rules, filled, counters, worth)
    policy = new_policy(rules, worths)
    return _Side(policy, worths, new_rows(len(policy.values), rules.hands.count, LANES))


@kernel
def _cross(
    player: _Side,
    judge: _Side,
    played: Floats,
    visits: Floats,
    ends: Floats,
    change_of: Ints,
    chances: Floats,
    losses: Floats,
) -> None:
    """Add up `chances`, which is [state, change], and `losses`, which is [state, field]."""
    keep_loops_plain()
    first = int64(0)
    while first < len(chances):
        count = int64(LANES)
        for side in (player, judge):
            count = min(count, take_positions(side.policy, side.worths, first))
            solve_policy(side.policy)
            choose_moves(side.policy, side.moves)
        _enforce(player, judge, count, played)
        follow_moves(judge.policy, played, count, visits, ends)
        for lane in range(count):
            by_change = chances[first + lane]
            for outcome in range(len(change_of)):
                by_change[change_of[outcome]] += ends[outcome, lane]
        _add_losses(player, judge, played, visits, losses[first : first + count])
        first += count


@inline
def _differ(player: _Side, judge: _Side, roll: int, hand: int) -> bool:
    """Whether the moves for a hand differ in any lane. They seldom do, and this is quick."""
    differ, rolled, held = False, np.uint64(roll), np.uint64(hand)
    for lane in range(LANES):
        differ |= player.moves[rolled, held, lane] != judge.moves[rolled, held, lane]
    return differ


@routine
def _enforce(player: _Side, judge: _Side, lanes: int, played: Floats) -> None:
    """Fill in `played` with the player's moves, and a legal box in place of each illegal one."""
    keep_loops_plain()
    copy(played, player.moves)
    for roll in range(judge.policy.rolls[0]):
        for hand in range(played.shape[1]):
            for lane in range(lanes if _differ(player, judge, roll, hand) else 0):
                place = roll, hand, lane
                if move_worth(judge.policy, roll, hand, lane, int(played[place])) > -np.inf:
                    continue
                own_top = other_top = -np.inf
                for box in judge.policy.boxes[: judge.policy.boxes[-1]]:
                    own = move_worth(player.policy, roll, hand, lane, ~box)
                    other = move_worth(judge.policy, roll, hand, lane, ~box)
                    is_better = own > own_top + TIE
                    if own == own_top == -np.inf:
                        is_better = other > other_top + TIE
                    if other > -np.inf and is_better:
                        played[place], own_top, other_top = ~box, own, other


@inline
def _loss(side: _Side, roll: int, hand: int, lane: int, move: int) -> float:
    best: float = side.policy.values[roll, hand, lane]
    return best - move_worth(side.policy, roll, hand, lane, move)


@routine
def _add_losses(player: _Side, judge: _Side, played: Floats, visits: Floats, out: Floats) -> None:
    """Add up `out`, which is [lane, field of `Losses`]."""
    keep_loops_plain()
    boxes = judge.policy.boxes
    for roll in range(judge.policy.rolls[0]):
        for hand in range(played.shape[1]):
            for lane in range(len(out) if _differ(player, judge, roll, hand) else 0):
                place = roll, hand, lane
                if player.moves[place] == judge.moves[place] or not visits[place]:
                    continue
                chance, move, sums = visits[place], int(played[place]), out[lane]
                loss = _loss(judge, roll, hand, lane, move)
                cost = chance * loss * (loss > TIE)
                sums[_LOSS] += cost
                sums[_ILLEGAL] += chance * (move != player.moves[place])
                first, end = hold_places(player.policy, roll, hand)
                holds = player.policy.holds[first:end]
                for each in range(-boxes[-1], len(holds)):
                    option = ~boxes[~each] if each < 0 else int64(holds[each])
                    own = _loss(player, roll, hand, lane, option)
                    if own <= TIE and _loss(judge, roll, hand, lane, option) <= TIE:
                        break
                else:
                    sums[_DIFFERENCES] += chance
                    if cost > sums[_COST]:
                        sums[_COST], sums[_CHANCE], sums[_ROLL] = cost, chance, roll + 1
                        sums[_HAND], sums[_MOVE] = hand, move
