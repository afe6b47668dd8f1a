"""One turn of several games, each solved once, with each one's moves judged by the others' rules.

The *player* chooses every move as if its own rules held. The *judge* has the rules that do hold:
it says where dice may go, and what each move loses against its own best. If the player stops for a
box that the judge forbids, it takes its own best of the boxes that both allow. If there is none,
it takes the judge's best.

So a judge changes no hold, and the player's turn is followed once for all its judges. Most of the
player's outcomes stand for one of the judge's. Only the hands that lead to the others, such as
five alike, are looked at again for each pair.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from yahtzee_solver.arrays import Bools, Floats, Ints, int64
from yahtzee_solver.engine.forward.plans import note_worst
from yahtzee_solver.engine.forward.policy import (
    Policy,
    Worths,
    choose_moves,
    follow_moves,
    hold_places,
    move_worth,
    new_policy,
    outcome_of,
    solve_policy,
    take_positions,
)
from yahtzee_solver.engine.kernel.jit import inline, keep_loops_plain, kernel, routine
from yahtzee_solver.engine.kernel.simd import (
    LANES,
    Row,
    any_at_least,
    any_differ,
    load,
    maximum,
    new_rows,
    splat,
    store,
    where_at_least,
)
from yahtzee_solver.engine.moves import TIE
from yahtzee_solver.rules.game import Rules
from yahtzee_solver.rules.outcomes import ILLEGAL, Outcomes

MOST_GAMES = 8
"""How many games one call can take. It always gets so many, so that it is compiled only once."""
UNLIKE = -1
"""In place of the judge's outcome, where the player's outcome does not stand for just one."""


class Losses(NamedTuple):
    """[state]: what the judge expects of one turn from there."""

    worst_cost: Floats
    """The chance times the loss of the decision where that is highest. Four fields describe it."""
    worst_chance: Floats
    worst_roll: Floats
    worst_hand: Floats
    worst_move: Floats
    loss: Floats
    differences: Floats
    """Decisions in which no move is best for both."""
    illegal: Floats


_LOSS, _DIFFERENCES, _ILLEGAL = map(Losses._fields.index, ("loss", "differences", "illegal"))


class Pairings(NamedTuple):
    """[player, judge]: how the two games' outcomes go together."""

    is_wanted: Bools
    same: Ints
    """[player, judge, the player's outcome]: the judge's, or `UNLIKE`."""
    odd_hands: Ints
    """[player, judge, i]: the hands that can end in an `UNLIKE` outcome, and then -1."""


def new_pairings(games: Sequence[Rules], pairs: Sequence[tuple[int, int]]) -> Pairings:
    """`pairs` are players and their judges, as places in `games`."""
    shape = len(games), len(games)
    most_outcomes = max(rules.outcomes.count for rules in games)
    pairings = Pairings(
        np.zeros(shape, dtype=bool),
        np.broadcast_to(np.arange(most_outcomes), (*shape, most_outcomes)).copy(),
        np.full((*shape, games[0].hands.count + 1), -1),
    )
    for pair in pairs:
        same, odd_hands = _match_outcomes(*(games[game].outcomes for game in pair))
        pairings.is_wanted[pair] = True
        pairings.same[pair][: len(same)] = same
        pairings.odd_hands[pair][: len(odd_hands)] = odd_hands
    return pairings


def _match_outcomes(player: Outcomes, judge: Outcomes) -> tuple[Ints, Ints]:
    """The judge's outcome for each of the player's, and the hands for which that is not enough."""
    lowest, highest = (
        extreme[:, player.cases.hand][:, np.newaxis] for extreme in _outcome_range(judge)
    )
    is_legal = player.table != ILLEGAL
    own = player.table[is_legal]
    least = np.full(player.count, judge.count)
    most = np.full(player.count, ILLEGAL)
    np.minimum.at(least, own, np.broadcast_to(lowest, is_legal.shape)[is_legal])
    np.maximum.at(most, own, np.broadcast_to(highest, is_legal.shape)[is_legal])
    same = np.where((least == most) & (least != ILLEGAL), least, UNLIKE)
    is_odd = (is_legal & (same[player.table] == UNLIKE)).any(axis=(0, 1, 3))
    return same, np.unique(player.cases.hand[is_odd])


def _outcome_range(outcomes: Outcomes) -> tuple[Ints, Ints]:
    """[roll - 1, hand, box]: the lowest and the highest outcome that it has on any card."""
    table = outcomes.table if outcomes.rules.order else outcomes.table[:, 1:]
    hands = outcomes.rules.hands.count
    lowest = table.min(axis=1)
    highest = table.max(axis=1)
    for case in range(hands, len(outcomes.cases.hand)):
        hand = outcomes.cases.hand[case]
        lowest[:, hand] = np.minimum(lowest[:, hand], lowest[:, case])
        highest[:, hand] = np.maximum(highest[:, hand], highest[:, case])
    return lowest[:, :hands], highest[:, :hands]


class Ends(NamedTuple):
    """The ways in which the turns from some states end, state by state."""

    bounds: Ints
    """[state]: its first place in the other two. The next state's first is its end."""
    outcome: Ints
    chance: Floats


class CrossTurns(NamedTuple):
    """What `cross_turns` finds. All its arrays begin with the axes [player, judge]."""

    ends: Ends
    """Where the judge is the player: all of them. Else the judge's in place of the `UNLIKE`."""
    losses: Floats
    """[player, judge, field of `Losses`, state]"""


def new_cross_turns(games: Sequence[Rules], states: int) -> CrossTurns:
    """Room for the turns from up to so many states."""
    shape = len(games), len(games)
    most_ends = states * max(rules.outcomes.count for rules in games) + 1
    ends = Ends(
        np.zeros((*shape, states + 1), dtype=np.int32),
        np.empty((*shape, most_ends), dtype=np.uint16),
        np.empty((*shape, most_ends)),
    )
    return CrossTurns(ends, np.empty((*shape, len(Losses._fields), states)))


class _Side(NamedTuple):
    policy: Policy
    worths: Worths
    moves: Floats
    """Scratch [roll, hand, lane]: its own best moves."""
    visits: Floats
    """Scratch [roll, hand, lane]: the chance of that decision."""


class _Scratch(NamedTuple):
    """The lane is the last axis."""

    ends: Floats
    """[outcome]"""
    losses: Floats
    """[player, judge, field of `Losses`]"""
    played: Floats
    """[0]: a move that the judge allows; [1]: what the judge takes it to be worth."""


def cross_turns(
    games: Sequence[Rules], worths: Sequence[Worths], pairings: Pairings, out: CrossTurns
) -> None:
    """Play one turn from some joint states, which have these `worths` in each game."""
    sides = []
    for rules, own in zip(games, worths, strict=True):
        policy = new_policy(rules, own)
        moves, visits = new_rows(2, len(policy.values), rules.hands.count, LANES)
        sides.append(_Side(policy, own, moves, visits))
    scratch = _Scratch(
        ends=new_rows(pairings.same.shape[-1], LANES),
        losses=new_rows(*out.losses.shape[:-1], LANES),
        played=new_rows(2, LANES),
    )
    sides += sides[:1] * (MOST_GAMES - len(sides))
    _cross_turns(tuple(sides), pairings, scratch, out)


@kernel
def _cross_turns(
    sides: tuple[_Side, ...], pairings: Pairings, scratch: _Scratch, out: CrossTurns
) -> None:
    keep_loops_plain()
    games = len(pairings.is_wanted)
    first = int64(0)
    while first < len(sides[0].worths.marks):
        count = int64(LANES)
        for game in range(games):
            side = sides[game]
            count = min(count, take_positions(side.policy, side.worths, first))
            solve_policy(side.policy)
            choose_moves(side.policy, side.moves)
            follow_moves(side.policy, side.moves, count, side.visits, scratch.ends)
            _list_ends(side.policy, scratch.ends, first, count, _ends_of(out, game, game))
        for player in range(games):
            for judge in range(games):
                if not pairings.is_wanted[player, judge]:
                    continue
                one = sides[player]
                other = sides[judge]
                same = pairings.same[player, judge]
                hands = pairings.odd_hands[player, judge]
                _list_odd_ends(one, other, same, hands, first, count, _ends_of(out, player, judge))
                sums = scratch.losses[player, judge]
                _add_losses(one, other, scratch.played, sums)
                for field in range(len(sums)):
                    for lane in range(count):
                        out.losses[player, judge, field, first + lane] = sums[field, lane]
        first += count


@inline
def _ends_of(out: CrossTurns, player: int, judge: int) -> Ends:
    ends = out.ends
    return Ends(ends.bounds[player, judge], ends.outcome[player, judge], ends.chance[player, judge])


@routine
def _list_ends(policy: Policy, chances: Floats, first: int, lanes: int, out: Ends) -> None:
    """List the outcomes that have a chance in `chances`, which is [outcome, lane]."""
    keep_loops_plain()
    place = np.uint64(out.bounds[first])
    for lane in range(np.uint64(lanes)):
        for box in policy.boxes[: policy.boxes[-1]]:
            for outcome in range(policy.outcomes[box], policy.outcomes[box + 1]):
                # To write each, and keep it only if it counts, spares the processor a guess.
                out.outcome[place] = outcome
                out.chance[place] = chances[outcome, lane]
                place += np.uint64(chances[outcome, lane] > 0)
        out.bounds[first + int64(lane) + 1] = place


@routine
def _list_odd_ends(
    player: _Side, judge: _Side, same: Ints, hands: Ints, first: int, lanes: int, out: Ends
) -> None:
    """List the judge's outcomes for the player's that are `UNLIKE`."""
    keep_loops_plain()
    end = int64(out.bounds[first])
    for lane in range(lanes):
        start = end
        for hand in hands:
            if hand < 0:
                break
            for roll in range(player.policy.rolls[0]):
                box = ~int(player.moves[roll, hand, lane])
                chance = player.visits[roll, hand, lane]
                if box < 0 or not chance:
                    continue
                if same[outcome_of(player.policy, roll, hand, box)] != UNLIKE:
                    continue
                if move_worth(judge.policy, roll, hand, lane, ~box) == -np.inf:
                    box = _allowed_box(player.policy, judge.policy, roll, hand, lane)
                outcome = outcome_of(judge.policy, roll, hand, box)
                place = end - 1
                while place >= start and out.outcome[place] != outcome:
                    place -= 1
                if place < start:
                    place = end
                    end += 1
                    out.outcome[place] = outcome
                    out.chance[place] = 0
                out.chance[place] += chance
        out.bounds[first + lane + 1] = end


@routine
def _allowed_box(player: Policy, judge: Policy, roll: int, hand: int, lane: int) -> int:
    """The box that the player takes in place of one that the judge forbids."""
    keep_loops_plain()
    chosen = judge.boxes[0]
    own_top = other_top = -np.inf
    for box in judge.boxes[: judge.boxes[-1]]:
        own = move_worth(player, roll, hand, lane, ~box)
        other = move_worth(judge, roll, hand, lane, ~box)
        is_better = own > own_top + TIE
        if own == own_top == -np.inf:
            is_better = other > other_top + TIE
        if other > -np.inf and is_better:
            chosen = box
            own_top = own
            other_top = other
    return int64(chosen)


@routine
def _add_losses(player: _Side, judge: _Side, played: Floats, sums: Floats) -> None:
    """Fill `sums`, which is [field of `Losses`, lane]."""
    keep_loops_plain()
    for field in range(len(sums)):
        store(sums, field, splat(0.0))
    hands = player.moves.shape[1]
    for roll in range(min(player.policy.rolls[0], judge.policy.rolls[0])):
        for hand in range(hands):
            row = roll * hands + hand
            if any_differ(load(player.moves, row), load(judge.moves, row)):  # This is rare.
                _add_decision(player, judge, roll, hand, played, sums)


@inline
def _add_decision(
    player: _Side, judge: _Side, roll: int, hand: int, played: Floats, sums: Floats
) -> None:
    zero = splat(0.0)
    row = roll * player.moves.shape[1] + hand
    moves = load(player.moves, row)
    chance = _where_equal(moves, load(judge.moves, row), zero, load(player.visits, row))
    worth, is_shared = _read_menu(player.policy, judge.policy, roll, hand, moves)
    illegal = where_at_least(splat(-np.inf), worth, chance, zero)
    if any_differ(illegal, zero):
        store(sums, _ILLEGAL, load(sums, _ILLEGAL) + illegal)
        store(played, 0, moves)
        store(played, 1, worth)
        for lane in range(LANES):
            if played[0, lane] < 0 and played[1, lane] == -np.inf:
                move = ~_allowed_box(player.policy, judge.policy, roll, hand, lane)
                played[0, lane] = move
                played[1, lane] = move_worth(judge.policy, roll, hand, lane, move)
        moves = load(played, 0)
        worth = load(played, 1)
    # In a lane with no chance, the move may still be illegal, and then its loss is not finite.
    loss = where_at_least(zero, chance, zero, _best_worth(judge.policy, roll, hand) - worth)
    cost = chance * where_at_least(splat(TIE), loss, zero, loss)
    differs = splat(1.0) - is_shared
    store(sums, _LOSS, load(sums, _LOSS) + cost)
    store(sums, _DIFFERENCES, load(sums, _DIFFERENCES) + chance * differs)
    if any_at_least(cost * differs, load(sums, 0)):
        note_worst(sums, cost * differs, chance, roll, hand, moves)


@inline
def _read_menu(player: Policy, judge: Policy, roll: int, hand: int, moves: Row) -> tuple[Row, Row]:
    """What the judge takes some moves to be worth, and 1 where some move is best for both."""
    zero = splat(0.0)
    one = splat(1.0)
    own_enough = _best_worth(player, roll, hand) - splat(TIE)
    enough = _best_worth(judge, roll, hand) - splat(TIE)
    later = min(roll + 1, judge.rolls[0] - 1) * judge.values.shape[1]
    worth = load(judge.values, later + hand)  # To keep all the dice need not be on the menu.
    is_shared = zero
    first, end = hold_places(player, roll, hand)
    for each in range(first, end):
        own = load(player.values, later + int64(player.holds[each]))
        other = load(judge.values, later + int64(player.holds[each]))
        worth = _where_equal(moves, splat(player.hold_moves[each]), other, worth)
        is_best = where_at_least(other, enough, one, zero)
        is_shared = maximum(is_shared, where_at_least(own, own_enough, is_best, zero))
    for box in judge.boxes[: judge.boxes[-1]]:
        own = load(player.turn.worth, outcome_of(player, roll, hand, box))
        other = load(judge.turn.worth, outcome_of(judge, roll, hand, box))
        worth = _where_equal(moves, splat(float(~box)), other, worth)
        is_best = where_at_least(other, enough, one, zero)
        is_shared = maximum(is_shared, where_at_least(own, own_enough, is_best, zero))
    return worth, is_shared


@inline
def _best_worth(policy: Policy, roll: int, hand: int) -> Row:
    return load(policy.values, roll * policy.values.shape[1] + hand)


@inline
def _where_equal(first: Row, second: Row, then: Row, otherwise: Row) -> Row:
    return where_at_least(first, second, where_at_least(second, first, then, otherwise), otherwise)
