"""Questions about many positions' turns, each played as well as possible for its own worths."""

import numpy as np

from yahtzee_solver.arrays import Floats, Ints, int64
from yahtzee_solver.engine.forward.policy import (
    Policy,
    Worths,
    best_move,
    choose_moves,
    follow_moves,
    hold_places,
    move_worth,
    new_policy,
    outcome_of,
    solve_policy,
    take_positions,
)
from yahtzee_solver.engine.kernel.jit import keep_loops_plain, kernel
from yahtzee_solver.engine.kernel.simd import LANES, new_rows, store
from yahtzee_solver.engine.kernel.turn import solve_turn
from yahtzee_solver.engine.moves import NO_MOVE, Played, Weighed
from yahtzee_solver.rules.game import Rules


def value_turns(rules: Rules, worths: Worths) -> Floats:
    """[position]: the worth of its turn before the first roll."""
    values = np.empty(len(worths.marks))
    _value_turns(new_policy(rules, worths), worths, new_rows(LANES), values)
    return values


@kernel
def _value_turns(policy: Policy, worths: Worths, row: Floats, out: Floats) -> None:
    first = int64(0)
    while first < len(out):
        count = take_positions(policy, worths, first)
        store(row, 0, solve_turn(policy.turn, policy.boxes[-1], policy.rolls[0], policy.values[:0]))
        for lane in range(count):
            out[first + lane] = row[lane]
        first += count


def outcome_chances(rules: Rules, worths: Worths) -> Floats:
    """[position, outcome]: the chance that its turn ends so."""
    moves, visits = new_rows(2, rules.most_rolls, rules.hands.count, LANES)
    ends, chances = new_rows(rules.outcomes.count, LANES), np.empty(worths.worth.shape)
    _outcome_chances(new_policy(rules, worths), worths, moves, visits, ends, chances)
    return chances


@kernel
def _outcome_chances(
    policy: Policy, worths: Worths, moves: Floats, visits: Floats, ends: Floats, out: Floats
) -> None:
    keep_loops_plain()
    first = int64(0)
    while first < len(out):
        count = take_positions(policy, worths, first)
        solve_policy(policy)
        choose_moves(policy, moves)
        follow_moves(policy, moves, count, visits, ends)
        for lane in range(np.uint64(count)):
            chances = out[first + int64(lane)]
            for outcome in range(np.uint64(len(ends))):
                chances[outcome] = ends[outcome, lane]
        first += count


def play_turns(
    rules: Rules, worths: Worths, runs: Ints, games: Ints, draws: Ints, out: Played
) -> None:
    """Play a turn in some games, with the dice `draws[game]`, into `out[game]`.

    The games `games[runs[i, 0] : runs[i, 1]]` are all in position `i`, which is solved once.
    """
    policy, hands = new_policy(rules, worths), rules.hands
    moves = new_rows(len(policy.values), hands.count, LANES)
    known = np.full(moves.shape[:2], -1)
    _play_turns(policy, worths, hands.sizes, moves, known, runs, games, draws, out)


@kernel
def _play_turns(
    policy: Policy,
    worths: Worths,
    sizes: Ints,
    moves: Floats,
    known: Ints,
    runs: Ints,
    games: Ints,
    draws: Ints,
    out: Played,
) -> None:
    """`moves` keeps each best move that was wanted, and `known` the first position it is for.

    All the games take one roll before any takes the next, so that the processor can overlap them.
    Until its turn has ended, a game's outcome is the hold that it has, inverted.
    """
    keep_loops_plain()
    first, larger, dice = int64(0), policy.turn.larger, np.uint64(draws.shape[2])
    while first < len(worths.marks):
        count = take_positions(policy, worths, first)
        solve_policy(policy)
        for roll in range(np.uint64(policy.rolls[0])):
            for lane in range(np.uint64(count)):
                for each in games[runs[first + int64(lane), 0] : runs[first + int64(lane), 1]]:
                    game = np.uint64(each)
                    if (held := ~out.outcome[game] if roll else len(sizes) - 1) < 0:
                        continue
                    hand, sides = np.uint64(held), draws[game, roll]
                    kept = np.uint64(sizes[hand])
                    for die in range(kept, kept + dice):  # A whole hand leads to itself.
                        hand = np.uint64(larger[sides[min(die, dice - np.uint64(1))], hand])
                    if known[roll, hand] != first:
                        known[roll, hand] = first
                        store(moves[roll], hand, best_move(policy, int64(roll), int64(hand)))
                    out.outcome[game] = box = ~int(moves[roll, hand, lane])
                    if box >= 0:
                        out.outcome[game] = outcome_of(policy, int64(roll), int64(hand), box)
                        out.roll[game], out.hand[game] = int64(roll) + 1, hand
        first += count


def judge_moves(rules: Rules, worths: Worths, hands: Ints, rolls: Ints, made: Ints) -> Weighed:
    """The best move of one decision in each position, beside the move `made` there.

    That is an open box, a hold before the last roll, or `NO_MOVE`.
    """
    best, choices = np.zeros((2, len(hands)), dtype=np.int64)
    best_worth, made_worth = np.full((2, len(hands)), -np.inf)
    weighed = Weighed(best, best_worth, made_worth, choices)
    _judge_moves(new_policy(rules, worths), worths, new_rows(LANES), hands, rolls, made, weighed)
    return weighed


@kernel
def _judge_moves(
    policy: Policy, worths: Worths, row: Floats, hands: Ints, rolls: Ints, made: Ints, out: Weighed
) -> None:
    keep_loops_plain()
    first = int64(0)
    while first < len(hands):
        count = take_positions(policy, worths, first)
        solve_policy(policy)
        for each in range(first, first + count):
            lane, hand, roll = each - first, hands[each], rolls[each] - 1
            store(row, 0, best_move(policy, roll, hand))
            out.best[each] = int(row[lane])
            out.best_worth[each] = move_worth(policy, roll, hand, lane, out.best[each])
            start, end = hold_places(policy, roll, hand)
            out.choices[each] = (end - start) * (rolls[each] < worths.rolls[each])
            for box in policy.boxes[: policy.boxes[-1]]:
                out.choices[each] += move_worth(policy, roll, hand, lane, ~box) > -np.inf
            if made[each] != NO_MOVE:
                out.made_worth[each] = move_worth(policy, roll, hand, lane, made[each])
        first += count


def value_moves(rules: Rules, worths: Worths, faces: Ints, rolls: Ints) -> Floats:
    """[position, move]: the worth of each box and then of each subset of the dice; NaN if illegal.

    Bit `i` of a subset keeps the die whose face is `faces[position, i]`.
    """
    kept = np.zeros(1 << rules.dice.number, dtype=np.int64)
    values = np.full((len(faces), len(rules.boxes) + len(kept)), np.nan)
    dice = faces, rules.hands.find(faces), rolls, rules.hands.without
    _value_moves(new_policy(rules, worths), worths, *dice, kept, values)
    return values


@kernel
def _value_moves(
    policy: Policy,
    worths: Worths,
    faces: Ints,
    hands: Ints,
    rolls: Ints,
    without: Ints,
    kept: Ints,
    out: Floats,
) -> None:
    keep_loops_plain()
    first, boxes = int64(0), len(policy.places)
    while first < len(out):
        count, is_solved = take_positions(policy, worths, first), False
        for each in range(first, first + count):
            lane, hand, roll = each - first, hands[each], rolls[each] - 1
            for box in policy.boxes[: policy.boxes[-1]]:
                worth = move_worth(policy, roll, hand, lane, ~box)
                out[each, box] = worth if worth > -np.inf else np.nan
            if rolls[each] == worths.rolls[each]:
                continue
            if not is_solved:
                solve_policy(policy)
                is_solved = True
            # Going down from all the dice, a subset is one with a die more, less that die.
            kept[-1] = hand
            for subset in range(len(kept) - 1, -1, -1):
                die = 0
                while subset >> die & 1:
                    die += 1
                if die < faces.shape[1]:
                    kept[subset] = without[kept[subset | 1 << die], faces[each, die]]
                out[each, boxes + subset] = policy.values[roll + 1, kept[subset], lane]
        first += count
