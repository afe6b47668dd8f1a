"""`slips.slipped_move`, compiled, for every decision of many turns."""

import numpy as np

from yahtzee_solver.arrays import Bools, Floats, Ints, int64
from yahtzee_solver.engine.forward.plans import write_plans
from yahtzee_solver.engine.forward.policy import (
    Policy,
    Worths,
    choose_moves,
    hold_places,
    new_policy,
    outcome_of,
    solve_policy,
    take_positions,
)
from yahtzee_solver.engine.kernel.jit import inline, keep_loops_plain, kernel
from yahtzee_solver.engine.kernel.simd import (
    LANES,
    Row,
    load,
    new_rows,
    splat,
    store,
    where_at_least,
)
from yahtzee_solver.engine.moves import TIE
from yahtzee_solver.engine.slips import CARD_STEP, HAND_STEP, WHIMS, Slips
from yahtzee_solver.rules.game import Rules


def slipped_plans(rules: Rules, worths: Worths, slips: Slips) -> Ints:
    """[position, roll - 1, hand]: the move."""
    policy = new_policy(rules, worths)
    moves = new_rows(len(policy.values), rules.hands.count, LANES)
    plans = np.empty((len(worths.worth), *moves.shape[:-1]), dtype=np.int32)
    _slipped_plans(policy, worths, slips, rules.hands.all_alike, moves, plans)
    return plans


@kernel
def _slipped_plans(
    policy: Policy, worths: Worths, slips: Slips, all_alike: Bools, moves: Floats, out: Ints
) -> None:
    keep_loops_plain()
    first = int64(0)
    hands = len(all_alike)
    while first < len(out):
        count = take_positions(policy, worths, first)
        solve_policy(policy)
        choose_moves(policy, moves)
        filled = worths.marks[first] & (1 << len(policy.places)) - 1
        wanted = worths.due[first]
        for hand in range(hands):
            whim = (filled * CARD_STEP + hand * HAND_STEP) % WHIMS
            allowance = slips.margin * (WHIMS + whim) / (2 * WHIMS)
            for roll in range(policy.rolls[0]):
                best = load(moves, roll * hands + hand)
                move = _slip(policy, slips, wanted, allowance, roll, hand, best)
                if all_alike[hand] and slips.margin > 0:
                    move = _score_yahtzee(policy, slips, roll, hand, move)
                store(moves, roll * hands + hand, move)
        write_plans(policy, moves, out[first : first + count])
        first += count


@inline
def _score_yahtzee(policy: Policy, slips: Slips, roll: int, hand: int, move: Row) -> Row:
    for box in policy.boxes[: policy.boxes[-1]]:
        outcome = outcome_of(policy, roll, hand, box)
        if outcome < len(slips.yahtzees) and slips.yahtzees[outcome]:
            return where_at_least(move, splat(0.0), splat(float(~box)), move)
    return move


@inline
def _slip(
    policy: Policy, slips: Slips, wanted: int, allowance: float, roll: int, hand: int, best: Row
) -> Row:
    """In lanes whose best move is of the other kind, the worth to fall below is -inf."""
    values = policy.values
    rows = values.shape[1]
    top = load(values, roll * rows + hand)
    least = top - splat(allowance)
    forgetting = slips.oddness / policy.boxes[-1]
    never = splat(-np.inf)

    move = best
    lowest = where_at_least(best, splat(0.0), top, never)
    first, end = hold_places(policy, roll, hand)
    for place in range(int64(end - first)):
        goals = slips.goals[hand, place]
        handicap = slips.oddness
        if goals:
            handicap = 0.0 if goals & wanted else forgetting
        if allowance > handicap:
            hold = int64(policy.holds[int64(end) - 1 - place])
            worth = load(values, (roll + 1) * rows + hold)
            move, lowest = _take_if_worse(hold, worth, least + splat(handicap), move, lowest)

    if allowance > slips.oddness:
        bar = least + splat(slips.oddness)
        lowest = where_at_least(best, splat(0.0), never, top)
        for box in policy.boxes[: policy.boxes[-1]]:
            worth = load(policy.turn.worth, outcome_of(policy, roll, hand, box))
            move, lowest = _take_if_worse(~box, worth, bar, move, lowest)
    return move


@inline
def _take_if_worse(other: int, worth: Row, bar: Row, move: Row, lowest: Row) -> tuple[Row, Row]:
    """The move and its worth, after a look at another that is allowed if it reaches the bar."""
    allowed = where_at_least(worth, bar, worth, splat(np.inf))
    as_good = lowest - splat(TIE)
    move = where_at_least(allowed, as_good, move, splat(float(other)))
    return move, where_at_least(allowed, as_good, lowest, allowed)
