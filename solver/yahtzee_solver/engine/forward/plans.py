"""Whole turns played by any strategy's plans, exactly, and what their moves lose.

A *plan* has a move for every roll and hand of one turn: see `Strategy.plan`.
"""

from typing import NamedTuple

import numpy as np

from yahtzee_solver.arrays import Floats, Ints, int64
from yahtzee_solver.engine.forward.policy import (
    Policy,
    Worths,
    choose_moves,
    hold_places,
    new_policy,
    outcome_of,
    roll_again,
    solve_policy,
    take_positions,
)
from yahtzee_solver.engine.kernel.jit import inline, keep_loops_plain, kernel
from yahtzee_solver.engine.kernel.simd import (
    LANES,
    Row,
    any_differ,
    copy,
    load,
    maximum,
    new_rows,
    splat,
    store,
    where_at_least,
)
from yahtzee_solver.engine.moves import ANY_MOVE, TIE
from yahtzee_solver.rules.game import Rules


def best_plans(rules: Rules, worths: Worths) -> Ints:
    """[position, roll - 1, hand]: the best move."""
    policy = new_policy(rules, worths)
    moves = new_rows(len(policy.values), rules.hands.count, LANES)
    plans = np.empty((len(worths.worth), *moves.shape[:-1]), dtype=np.int32)
    _best_plans(policy, worths, moves, plans)
    return plans


@kernel
def _best_plans(policy: Policy, worths: Worths, moves: Floats, out: Ints) -> None:
    keep_loops_plain()
    first = int64(0)
    while first < len(out):
        count = take_positions(policy, worths, first)
        solve_policy(policy)
        choose_moves(policy, moves)
        write_plans(policy, moves, out[first : first + count])
        first += count


@inline
def write_plans(policy: Policy, moves: Floats, plans: Ints) -> None:
    """Copy `moves`, which is [roll, hand, lane], into a plan for each of the first lanes."""
    for lane in range(len(plans)):
        for roll in range(policy.rolls[0]):
            plan, chosen = plans[lane, roll], moves[roll]
            for hand in range(np.uint64(len(plan))):
                plan[hand] = int(chosen[hand, np.uint64(lane)])


class FollowedTurns(NamedTuple):
    """How some turns end, and what their moves lose against the best ones."""

    chances: Floats
    """[position, outcome]"""
    losses: Floats
    """[roll - 1, box]: the sum over the positions, weighed by their reach. The holds' is last."""
    worst: Floats
    """[position]: the chance times the loss of the move where that is highest, and then that
    move's chance, its roll, its hand and itself."""


class _Lanes(NamedTuple):
    """The scratch space of the turns that are followed side by side. The lane is the last axis."""

    moves: Floats
    """[hand]: the planned move on the roll under way."""
    visits: Floats
    """[hand]: the chance of that decision, until its move is made."""
    starts: Floats
    """[0]: the chance that a game comes to the turn; [1]: the rolls that it may take."""
    ends: Floats
    """[outcome]"""
    losses: Floats
    """[roll - 1, box], summed over all the turns so far."""
    worst: Floats
    """The columns of `FollowedTurns.worst`."""


def follow_plans(rules: Rules, judge: Worths, plans: Ints, reach: Floats) -> FollowedTurns:
    """Play legal `plans`, given the chance that a game comes to each position."""
    hands, losses = rules.hands.count, (rules.most_rolls, len(rules.boxes) + 1)
    shapes = (hands,), (hands,), (2,), (rules.outcomes.count,), losses, (5,)
    lanes = _Lanes._make(new_rows(*shape, LANES) for shape in shapes)
    chances, worst = np.empty(judge.worth.shape), np.empty((len(plans), 5))
    _follow_plans(new_policy(rules, judge), judge, plans, reach, lanes, chances, worst)
    return FollowedTurns(chances, lanes.losses.sum(axis=-1), worst)


@kernel
def _follow_plans(
    policy: Policy,
    judge: Worths,
    plans: Ints,
    reach: Floats,
    lanes: _Lanes,
    chances: Floats,
    worst: Floats,
) -> None:
    keep_loops_plain()
    first, rows = int64(0), policy.turn.rows
    while first < len(plans):
        count = take_positions(policy, judge, first)
        solve_policy(policy)
        for cleared in (lanes.starts, lanes.ends, lanes.worst):
            for row in range(len(cleared)):
                store(cleared, row, splat(0.0))
        for lane in range(count):
            lanes.starts[0, lane] = reach[first + lane]
            lanes.starts[1, lane] = judge.rolls[first + lane]
        is_used = where_at_least(load(lanes.starts, 1), splat(1.0), splat(1.0), splat(0.0))
        for hand in range(len(lanes.visits)):
            store(rows, hand, is_used * splat(policy.turn.chances[hand]))
        for roll in range(policy.rolls[0]):
            for lane in range(count):
                plan = plans[first + lane, roll]
                for hand in range(np.uint64(len(plan))):
                    lanes.moves[hand, np.uint64(lane)] = plan[hand]
            _follow_roll(policy, lanes, roll)
        for lane in range(count):
            for outcome in range(np.uint64(len(lanes.ends))):
                chances[np.uint64(first + lane), outcome] = lanes.ends[outcome, np.uint64(lane)]
            for column in range(len(lanes.worst)):
                worst[first + lane, column] = lanes.worst[column, lane]
        first += count


@inline
def _follow_roll(policy: Policy, lanes: _Lanes, roll: int) -> None:
    """From the chance of each hand in `turn.rows` to that of each hand on the next roll.

    Lanes mostly agree, so each move is made at once in all the lanes that plan it.
    """
    rows, visits, zero = policy.turn.rows, lanes.visits, splat(0.0)
    copy(visits, rows)
    for hold in range(len(rows)):
        store(rows, hold, zero)
    for hand in range(len(visits)):
        planned, left, lane = load(lanes.moves, hand), load(visits, hand), np.uint64(0)
        while any_differ(left, zero):
            while not visits[np.uint64(hand), lane]:
                lane += np.uint64(1)
            move = lanes.moves[np.uint64(hand), lane]
            gap = planned - splat(move)
            chance = where_at_least(zero, gap * gap, left, zero)
            store(visits, hand, left := left - chance)
            if move == ANY_MOVE:
                _make_any_move(policy, lanes, roll, hand, chance)
            else:
                _make_move(policy, lanes, roll, hand, int(move), chance)
    if roll + 1 < policy.rolls[0]:
        roll_again(policy.turn)


@inline
def _make_any_move(policy: Policy, lanes: _Lanes, roll: int, hand: int, chance: Row) -> None:
    """Share a decision's chance evenly among the moves on its menu."""
    (first, end), one, zero = hold_places(policy, roll, hand), splat(1.0), splat(0.0)
    may_hold = where_at_least(load(lanes.starts, 1), splat(roll + 2.0), one, zero)
    moves = may_hold * splat(float(end - first))
    for place in range(policy.boxes[-1]):
        moves = moves + _may_write(policy, roll, hand, policy.boxes[place])
    share = chance / maximum(moves, one)
    for place in range(policy.boxes[-1]):
        box = policy.boxes[place]
        _make_move(policy, lanes, roll, hand, ~box, share * _may_write(policy, roll, hand, box))
    for each in range(first, end):
        _make_move(policy, lanes, roll, hand, int64(policy.holds[each]), share * may_hold)


@inline
def _may_write(policy: Policy, roll: int, hand: int, box: int) -> Row:
    """1 in the lanes where a hand may go in an open box, and 0 in the others."""
    worth = load(policy.turn.worth, outcome_of(policy, roll, hand, box))
    return where_at_least(splat(-np.inf), worth, splat(0.0), splat(1.0))


@inline
def _make_move(policy: Policy, lanes: _Lanes, roll: int, hand: int, move: int, chance: Row) -> None:
    rows, values, zero = policy.turn.rows, policy.values, splat(0.0)
    if move >= 0:
        store(rows, move, load(rows, move) + chance)
        worth = load(values, (roll + 1) * values.shape[1] + move)
    else:
        outcome = outcome_of(policy, roll, hand, ~move)
        store(lanes.ends, outcome, load(lanes.ends, outcome) + chance)
        worth = load(policy.turn.worth, outcome)
    # In a lane with no chance, the move may be illegal, and then its loss is not finite.
    loss = where_at_least(zero, chance, zero, load(values, roll * values.shape[1] + hand) - worth)
    reach = load(lanes.starts, 0) * chance
    cost, kinds = reach * where_at_least(splat(TIE), loss, zero, loss), lanes.losses.shape[1]
    place = roll * kinds + (~move if move < 0 else kinds - 1)
    store(lanes.losses, place, load(lanes.losses, place) + cost)
    if any_differ(maximum(cost, load(lanes.worst, 0)), load(lanes.worst, 0)):
        note_worst(lanes.worst, cost, reach, roll, hand, splat(float(move)))


@inline
def note_worst(worst: Floats, cost: Row, chance: Row, roll: int, hand: int, move: Row) -> None:
    """Note a move in the lanes where it costs more than any before it: see `FollowedTurns`."""
    highest = load(worst, 0)
    store(worst, 0, maximum(highest, cost))
    for column, facts in enumerate((chance, splat(roll + 1.0), splat(float(hand)), move), 1):
        store(worst, column, where_at_least(highest, cost, load(worst, column), facts))
