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
    move_worth,
    new_policy,
    outcome_of,
    roll_again,
    solve_policy,
    take_positions,
)
from yahtzee_solver.engine.kernel.jit import inline, keep_loops_plain, kernel
from yahtzee_solver.engine.kernel.simd import LANES, copy, new_rows, splat, store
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
        for lane in range(count):
            for roll in range(policy.rolls[0]):
                plan, chosen = out[first + lane, roll], moves[roll]
                for hand in range(np.uint64(len(plan))):
                    plan[hand] = int(chosen[hand, np.uint64(lane)])
        first += count


class FollowedTurns(NamedTuple):
    """How some turns end, and what their moves lose against the best ones."""

    chances: Floats
    """[position, outcome]"""
    losses: Floats
    """[roll - 1, box]: the sum over the positions, weighed by their reach. The holds' is last."""
    worst: Floats
    """[position]: the chance times the loss of the move where that is highest, and then that
    move's chance, its roll, its hand and itself."""


def follow_plans(rules: Rules, judge: Worths, plans: Ints, reach: Floats) -> FollowedTurns:
    """Play legal `plans`, given the chance that a game comes to each position."""
    policy = new_policy(rules, judge)
    losses = np.zeros((rules.most_rolls, len(rules.boxes) + 1))
    found = FollowedTurns(np.zeros(judge.worth.shape), losses, np.zeros((len(plans), 5)))
    _follow_plans(policy, judge, plans, reach, new_rows(rules.hands.count, LANES), found)
    return found


@kernel
def _follow_plans(
    policy: Policy, judge: Worths, plans: Ints, reach: Floats, visits: Floats, out: FollowedTurns
) -> None:
    keep_loops_plain()
    first, rows = int64(0), policy.turn.rows
    while first < len(plans):
        count = take_positions(policy, judge, first)
        solve_policy(policy)
        for hand in range(len(visits)):
            store(rows, hand, splat(policy.turn.chances[hand]))
        for roll in range(policy.rolls[0]):
            copy(visits, rows)
            for hold in range(len(rows)):
                store(rows, hold, splat(0.0))
            for hand in range(len(visits)):
                for lane in range(count):
                    chance = visits[hand, lane]
                    if chance > 0:
                        each = first + lane
                        decision, move = (each, lane, roll, hand), int64(plans[each, roll, hand])
                        if move == ANY_MOVE:
                            _make_any_move(policy, judge, decision, chance, reach[each], out)
                        else:
                            _make_move(policy, decision, move, chance, reach[each], out)
            if roll + 1 < policy.rolls[0]:
                roll_again(policy.turn)
        first += count


@inline
def _make_any_move(
    policy: Policy,
    judge: Worths,
    decision: tuple[int, int, int, int],
    chance: float,
    reach: float,
    out: FollowedTurns,
) -> None:
    """Share a decision's chance evenly among the moves on its menu."""
    position, lane, roll, hand = decision
    first, end = hold_places(policy, roll, hand)
    holds = policy.holds[first : end if roll + 1 < judge.rolls[position] else first]
    boxes, moves = policy.boxes[: policy.boxes[-1]], len(holds)
    for box in boxes:
        moves += move_worth(policy, roll, hand, lane, ~box) > -np.inf
    for box in boxes:
        if move_worth(policy, roll, hand, lane, ~box) > -np.inf:
            _make_move(policy, decision, ~box, chance / moves, reach, out)
    for hold in holds:
        _make_move(policy, decision, int64(hold), chance / moves, reach, out)


@inline
def _make_move(
    policy: Policy,
    decision: tuple[int, int, int, int],
    move: int,
    chance: float,
    reach: float,
    out: FollowedTurns,
) -> None:
    position, lane, roll, hand = decision
    if move >= 0:
        policy.turn.rows[move, lane] += chance
    else:
        out.chances[position, outcome_of(policy, roll, hand, ~move)] += chance
    loss = policy.values[roll, hand, lane] - move_worth(policy, roll, hand, lane, move)
    if loss > TIE:
        cost, worst = reach * chance * loss, out.worst[position]
        out.losses[roll, ~min(move, 0)] += cost
        if cost > worst[0]:
            worst[0], worst[1], worst[2], worst[3] = cost, reach * chance, roll + 1, hand
            worst[4] = move
