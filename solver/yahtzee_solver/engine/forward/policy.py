"""The best move for every hand of a turn, for `LANES` positions on one card at once.

A kernel takes positions with `take_positions` and solves their turn with `solve_policy`. It then
reads single moves with `best_move`, or all of them with `choose_moves`, and can run the turn
forwards along them with `follow_moves`. Rolls count from 0 here.

Where the positions differ in their spare rolls, all lanes take the longest of their turns. In a
lane, an outcome that overdraws the bank is worth -inf, and then so is a hold on its last roll.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from yahtzee_solver.arrays import Floats, Ints, int64
from yahtzee_solver.engine.kernel.jit import inline, keep_loops_plain, routine
from yahtzee_solver.engine.kernel.simd import (
    LANES,
    Row,
    any_at_least,
    any_differ,
    copy,
    load,
    maximum,
    new_rows,
    splat,
    store,
    where_at_least,
)
from yahtzee_solver.engine.kernel.turn import TurnArrays, links_for, new_turn, solve_turn, take_card
from yahtzee_solver.engine.moves import TIE, listed_holds
from yahtzee_solver.rules.game import Rules
from yahtzee_solver.rules.outcomes import Outcomes

_LOWEST = -1e300


class Worths(NamedTuple):
    """What the outcomes are worth in some positions. Those on one card should be neighbours."""

    marks: Ints
    """[position]: its `Outcomes.marks`."""
    due: Ints
    rolls: Ints
    """[position]: how many rolls its turn may take."""
    worth: Floats
    """[position, outcome]: finite, and higher is better."""
    tie_break: Floats
    """The same, or an array with no positions."""


def new_worths(
    rules: Rules, filled: Ints, counters: Ints, worth: Floats, ties: Floats | None = None
) -> Worths:
    facts = (
        rules.outcomes.marks(filled, counters),
        rules.due(filled),
        rules.outcomes.rolls(counters),
    )
    cards = (np.ascontiguousarray(each, np.int64) for each in facts)
    ties = np.zeros((0, 0)) if ties is None else ties
    return Worths._make([*cards, *(np.ascontiguousarray(each, float) for each in (worth, ties))])


class Policy(NamedTuple):
    """A solved turn. Each thread needs its own: see `new_policy`."""

    turn: TurnArrays
    outcomes: Ints
    """[box]: its first outcome; the next box's first is its end."""
    holds: Ints
    """The holds on the menus of all hands, each hand's in reverse."""
    hold_moves: Floats
    """The same as doubles, which go into the lanes of a row more quickly."""
    bounds: Ints
    """[hand]: its first place in `holds`; the next hand's first is its end."""
    least_rolls: Ints
    """[outcome]: the fewest rolls that a turn must be allowed to end so; 0 if any turn may."""
    rolls: Ints
    """Scratch [0]: the rolls of the longest turn among the lanes."""
    boxes: Ints
    """Scratch [i]: the open boxes. The last entry is their number."""
    places: Ints
    """Scratch [box]: its place in `boxes`."""
    values: Floats
    """Scratch [roll, hold, lane]: the worth of some dice before the others join them on a roll."""
    tie_values: Floats
    """The same for the tie-break, or an array with no rolls."""
    tie_worth: Floats
    """Scratch [outcome, lane]"""


def new_policy(rules: Rules, worths: Worths) -> Policy:
    turn, boxes, rolls = new_turn(rules), len(rules.boxes), worths.rolls.max(initial=rules.rolls)
    return Policy(
        turn,
        *_menus(rules.outcomes),
        rolls=np.zeros(1, dtype=np.int64),
        boxes=np.zeros(boxes + 1, dtype=np.int64),
        places=np.zeros(boxes, dtype=np.int64),
        values=new_rows(rolls, rules.hands.holds, LANES),
        tie_values=new_rows(rolls * bool(len(worths.tie_break)), rules.hands.holds, LANES),
        tie_worth=new_rows(*turn.worth.shape),
    )


@lru_cache(maxsize=4)
def _menus(outcomes: Outcomes) -> tuple[Ints, Ints, Floats, Ints, Ints]:
    rules = outcomes.rules
    holds = listed_holds(outcomes, np.arange(rules.hands.count))[:, ::-1]
    bounds = np.append(0, np.cumsum((holds >= 0).sum(axis=1))).astype(np.uint64)
    firsts = np.searchsorted(outcomes.box, np.arange(len(rules.boxes) + 1)).astype(np.uint64)
    spent = -outcomes.steps[:, -1] if rules.has_bank else np.zeros_like(outcomes.box)
    listed, least_rolls = holds[holds >= 0], (rules.rolls + spent) * (spent > 0)
    return firsts, listed.astype(np.uint16), listed.astype(float), bounds, least_rolls


@inline
def count_alike(cards: Ints, first: int, most: int) -> int:
    """How many positions from `first` on, up to `most`, have the same card."""
    count, most = 1, min(most, len(cards) - first)
    while count < most and cards[first + count] == cards[first]:
        count += 1
    return count


@routine
def take_positions(policy: Policy, worths: Worths, first: int) -> int:
    """Put the positions from `first` on that share a card in the lanes. Returns how many do."""
    keep_loops_plain()
    turn, marks = policy.turn, worths.marks[first]
    count = count_alike(worths.marks, first, LANES)
    rolls, policy.rolls[0] = worths.rolls[first : first + count], 0
    for lane in range(count):
        policy.rolls[0] = max(policy.rolls[0], rolls[lane])
    policy.boxes[-1], place = take_card(turn, marks, worths.due[first], policy.rolls[0]), 0
    for box in range(len(policy.places)):
        if not marks >> box & 1:
            policy.boxes[place], policy.places[box] = box, place
            place += 1
    if len(worths.tie_break):
        _fill_lanes(policy, worths.tie_break[first : first + count], rolls)
        solve_turn(turn, place, policy.rolls[0], policy.tie_values[1:])
        copy(policy.tie_worth, turn.worth)
    _fill_lanes(policy, worths.worth[first : first + count], rolls)
    return count


@routine
def _fill_lanes(policy: Policy, worth: Floats, rolls: Ints) -> None:
    keep_loops_plain()
    lanes, outcomes = policy.turn.worth, policy.outcomes
    for lane in range(np.uint64(LANES)):
        own = min(int64(lane), len(worth) - 1)  # Spare lanes repeat the last, and agree with it.
        for box in policy.boxes[: policy.boxes[-1]]:
            for outcome in range(outcomes[box], outcomes[box + 1]):
                lanes[outcome, lane] = worth[np.uint64(own), outcome]
            if rolls[own] < policy.rolls[0]:
                for outcome in range(outcomes[box], outcomes[box + 1]):
                    if policy.least_rolls[outcome] > rolls[own]:
                        lanes[outcome, lane] = -np.inf


@inline
def solve_policy(policy: Policy) -> None:
    """Solve the turn of the positions last taken."""
    solve_turn(policy.turn, policy.boxes[-1], policy.rolls[0], policy.values[1:])
    copy(policy.values[0, : len(policy.turn.chances)], policy.turn.rows)


@inline
def hold_places(policy: Policy, roll: int, hand: int) -> tuple[int, int]:
    """The first and the end of a hand's places in `policy.holds`. The last roll has none."""
    return policy.bounds[hand], policy.bounds[int64(hand) + (roll + 1 < policy.rolls[0])]


@inline
def outcome_of(policy: Policy, roll: int, hand: int, box: int) -> int:
    """The row of `turn.worth` for writing a hand in an open box."""
    return int64(policy.turn.links[links_for(policy.turn, roll), policy.places[box], hand])


@inline
def best_move(policy: Policy, roll: int, hand: int) -> Row:
    """The best move in each lane: `moves.first_best`, compiled."""
    if len(policy.tie_values):
        return _best_move(policy, roll, hand, True)
    return _best_move(policy, roll, hand, False)


@inline
def _best_move(policy: Policy, roll: int, hand: int, has_ties: bool) -> Row:
    """The menu is read in reverse, so that the first of the best moves is the last one taken."""
    turn, values, rows, last = (
        policy.turn,
        policy.values,
        policy.values.shape[1],
        policy.rolls[0] - 1,
    )
    enough = maximum(load(values, roll * rows + int64(hand)) + splat(-TIE), splat(_LOWEST))
    # To keep all the dice is best only if rounding puts that above every move on the menu.
    move, top, later = splat(float(hand)), splat(_LOWEST), (roll + 1) * rows
    first, end = hold_places(policy, roll, hand)
    for each in range(first, end):
        hold = policy.holds[each]
        row, bar = load(values, later + int64(hold)), enough
        if has_ties:
            row, bar, top = _break_tie(row, enough, load(policy.tie_values, later + hold), top)
        move = where_at_least(row, bar, splat(policy.hold_moves[each]), move)
    stop = links_for(turn, roll)
    if stop >= last and not any_at_least(load(values, last * rows + int64(hand)), enough):
        return move  # The boxes are those of the last roll, and the best of them is not enough.
    for place in range(policy.boxes[-1] - 1, -1, -1):
        outcome = turn.links[np.uint64(stop), np.uint64(place), np.uint64(hand)]
        row, bar = load(turn.worth, outcome), enough
        if has_ties:
            row, bar, top = _break_tie(row, enough, load(policy.tie_worth, outcome), top)
        move = where_at_least(row, bar, splat(float(~policy.boxes[np.uint64(place)])), move)
    return move


@inline
def _break_tie(worth: Row, enough: Row, tie_break: Row, top: Row) -> tuple[Row, Row, Row]:
    """A move's tie-break if it is among the best, what that must reach, and the highest so far."""
    contender = where_at_least(worth, enough, tie_break, splat(-np.inf))
    return contender, top + splat(-TIE), maximum(top, contender)


@inline
def move_worth(policy: Policy, roll: int, hand: int, lane: int, move: int) -> float:
    """What a hold or an open box is worth; -inf if the dice may not go in that box."""
    if move >= 0:
        return policy.values[roll + 1, move, lane]  # type: ignore[no-any-return]
    outcome = outcome_of(policy, roll, hand, ~move)
    return policy.turn.worth[outcome, lane]  # type: ignore[no-any-return]


@routine
def choose_moves(policy: Policy, moves: Floats) -> None:
    """Fill `moves`, which is [roll, hand, lane], with the best ones."""
    keep_loops_plain()
    for roll in range(policy.rolls[0]):
        for hand in range(moves.shape[1]):
            store(moves, roll * moves.shape[1] + hand, best_move(policy, roll, hand))


@routine
def follow_moves(policy: Policy, moves: Floats, lanes: int, visits: Floats, ends: Floats) -> None:
    """Run the turn forwards along some `moves`.

    `visits` receives [roll, hand, lane] the chance of that decision, and `ends` receives
    [outcome, lane] the chance that the turn ends so.
    """
    keep_loops_plain()
    turn = policy.turn
    rows, hands = turn.rows, len(turn.chances)
    for outcome in range(len(ends)):
        store(ends, outcome, splat(0.0))
    for hand in range(hands):
        store(rows, hand, splat(turn.chances[hand]))
    for roll in range(policy.rolls[0]):
        links, chosen, reach = turn.links[links_for(turn, roll)], moves[roll], visits[roll]
        copy(reach, rows)
        for hold in range(len(rows)):
            store(rows, hold, splat(0.0))
        for hand in range(np.uint64(hands)):
            move = int(chosen[hand, 0])
            if not any_differ(load(chosen, hand), splat(chosen[hand, 0])):  # This is usual.
                if move >= 0:
                    store(rows, move, load(rows, move) + load(reach, hand))
                else:
                    outcome = links[np.uint64(policy.places[~move]), hand]
                    store(ends, outcome, load(ends, outcome) + load(reach, hand))
                continue
            for lane in range(np.uint64(lanes)):
                move, chance = int(chosen[hand, lane]), reach[hand, lane]
                if move >= 0:
                    rows[move, lane] += chance
                else:
                    ends[links[np.uint64(policy.places[~move]), hand], lane] += chance
        if roll + 1 < policy.rolls[0]:
            roll_again(turn)


@inline
def roll_again(turn: TurnArrays) -> None:
    """Given the chance of each hold in `turn.rows`, add up that of each hand which follows."""
    rows, larger = turn.rows, turn.larger
    for hold in range(len(rows) - 1, len(turn.chances) - 1, -1):
        each, column = load(rows, hold) * splat(1 / len(larger)), np.uint64(hold)
        for side in range(np.uint64(len(larger))):
            store(rows, larger[side, column], load(rows, larger[side, column]) + each)
