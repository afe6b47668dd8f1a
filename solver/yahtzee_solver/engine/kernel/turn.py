"""One turn, for `LANES` objectives at once.

Given what each outcome is worth at the end of the turn, work back from the last roll:

    hand[r] = max(the best box on roll r, the best hold[r] within the hand)
    hold[r] = the mean of hand[r + 1] over the dice that are rolled again
    turn    = the mean of hand[1] over all the dice

Both steps go one die at a time. A hold is the mean of the holds with one die more, and the best
hold within some dice is those dice or the best within one die fewer. So each takes 1,260 row
operations for five dice, and both work in place on a single row for each hold.

A lane may mean anything that is to be maximised: a state's mean, the chance of a target, a duel.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from yahtzee_solver.arrays import Bools, Floats, Ints, distinct_columns
from yahtzee_solver.engine.kernel.jit import inline, keep_loops_plain, routine
from yahtzee_solver.engine.kernel.reductions import best_of, best_with, mean_of
from yahtzee_solver.engine.kernel.simd import LANES, Row, copy, load, new_rows, splat
from yahtzee_solver.engine.kernel.unrolled import ORDINARY_DICE, run_pass, unrolled_passes
from yahtzee_solver.errors import TooLargeError
from yahtzee_solver.rules.game import Rules
from yahtzee_solver.rules.outcomes import ILLEGAL, Outcomes

_Link = np.uint16


class TurnArrays(NamedTuple):
    """A game's turn as arrays, with scratch space. Each thread needs its own: see `new_turn`."""

    larger: Ints
    """[side, hold]: the hold with one die more."""
    smaller: Ints
    """[i, hold]: the holds with one die fewer."""
    runs: Ints
    """[run]: the first and the end of some holds, and the number of links of each in `smaller`."""
    passes: tuple[int, int]
    """`unrolled_passes`, which stand in for the three arrays above."""
    chances: Floats
    table: Ints
    """[roll - 1, due, box, case]: the row of `worth` that the move leads to."""
    has_own_boxes: Bools
    """[roll - 1]: whether stopping on this roll can differ from stopping on the next."""
    special: Ints
    """[i]: a hand whose moves depend on the card, its offset among the cases, and
    the sets of marks that matter to it."""
    links: Ints
    """Scratch [roll - 1, open box, hand]: `table` for the card in play."""
    worth: Floats
    """Scratch [outcome, lane]: what each outcome is worth. A last row stands for illegal moves."""
    rows: Floats
    """Scratch [hold, lane]."""


def new_turn(rules: Rules, *, unroll: bool | None = None, single: bool = False) -> TurnArrays:
    """`unroll` makes the turn quicker, and slower to compile. By default, ordinary dice get it.

    A `single` turn has one lane, and no axis for it. It serves as far as `solve_holds`.
    """
    unroll = rules.dice[:3] == ORDINARY_DICE[:3] if unroll is None else unroll
    shared = _shared_turn(rules.outcomes)
    lanes = () if single else (LANES,)
    worth = new_rows(len(shared.worth), *lanes)
    worth[-1] = -np.inf
    return shared._replace(
        passes=unrolled_passes(rules.dice, 1 if single else LANES) if unroll else shared.passes,
        links=np.zeros_like(shared.links),
        worth=worth,
        rows=new_rows(len(shared.rows), *lanes),
    )


@lru_cache(maxsize=4)
def _shared_turn(outcomes: Outcomes) -> TurnArrays:
    rules, hands, cases = outcomes.rules, outcomes.rules.hands, outcomes.cases
    if outcomes.count >= (most := np.iinfo(_Link).max):
        size = f"a turn can end in {outcomes.count:,} ways, and the limit is {most:,}"
        raise TooLargeError(f"{rules.label} is too large to solve: {size}. Use simpler payoffs.")
    starts, run_of = distinct_columns(np.array([hands.sizes, hands.variety]))
    runs = np.column_stack([starts, starts + np.bincount(run_of), hands.variety[starts]])
    table = np.where(outcomes.table == ILLEGAL, outcomes.count, outcomes.table)
    special = np.vstack([np.arange(hands.count), cases.offset, cases.watched]).T[cases.special]
    return TurnArrays(
        larger=np.ascontiguousarray(hands.larger.T, dtype=_Link),
        smaller=np.ascontiguousarray(hands.smaller.T, _Link),
        runs=np.ascontiguousarray(runs[1:]),
        passes=(0, 0),
        chances=hands.chances,
        table=np.ascontiguousarray(table.swapaxes(2, 3), dtype=_Link),
        has_own_boxes=np.append((table[:-1] != table[1:]).any(axis=(1, 2, 3)), True),
        special=np.ascontiguousarray(special),
        links=np.zeros((rules.most_rolls, len(rules.boxes), hands.count), dtype=_Link),
        worth=new_rows(outcomes.count + 1, LANES),
        rows=new_rows(hands.holds, LANES),
    )


@routine
def take_card(turn: TurnArrays, marks: int, due: int, rolls: int) -> int:
    """Note where each hand may go on a card, on so many rolls. Returns how many boxes are open.

    `marks` are those of `Outcomes.marks`, so all lanes must agree in them.
    """
    keep_loops_plain()
    table, links, special = turn.table, turn.links, turn.special
    count = 0
    for roll in range(rolls):
        if not turn.has_own_boxes[roll]:
            continue
        count = 0
        for box in range(table.shape[2]):
            if marks >> box & 1:
                continue
            copy(links[roll, count], table[roll, due >> box & 1, box])
            count += 1
        for each in range(len(special)):
            full = 0
            for watch in range(special.shape[1] - 2):
                full |= (special[each, 2 + watch] & ~marks == 0) << watch
            if full:
                hand, case, count = special[each, 0], special[each, 1] + full, 0
                for box in range(table.shape[2]):
                    if not marks >> box & 1:
                        links[roll, count, hand] = table[roll, due >> box & 1, box, case]
                        count += 1
    return count


@inline
def choose_holds(turn: TurnArrays) -> None:
    """Replace each of `turn.rows` with the best of the holds within it."""
    rows, runs = turn.rows, turn.runs
    if turn.passes[1]:
        run_pass(turn.passes[1], rows)
        return
    for run in range(len(runs)):
        best_with(rows, rows, turn.smaller, 0, runs[run, 2], runs[run, 0], runs[run, 1])


@inline
def average_holds(turn: TurnArrays) -> None:
    """Given the hands in `turn.rows`, fill in each hold with the mean of what it can become."""
    rows = turn.rows
    if turn.passes[0]:
        run_pass(turn.passes[0], rows)
    else:
        mean_of(rows, rows, turn.larger, 0, len(turn.larger), len(turn.chances), len(rows))


@inline
def choose_boxes(turn: TurnArrays, roll: int, open_boxes: int, is_last: bool) -> None:
    """Let each hand in `turn.rows` stop in its best box. On the last roll, it must."""
    rows, links, hands = turn.rows, turn.links, len(turn.chances)
    first = roll * links.shape[1]
    if is_last:
        best_of(rows, turn.worth, links, first, open_boxes, 0, hands)
    elif open_boxes:
        best_with(rows, turn.worth, links, first, open_boxes, 0, hands)


@inline
def links_for(turn: TurnArrays, roll: int) -> int:
    """Where in `turn.links` the outcomes of stopping on a roll are."""
    while not turn.has_own_boxes[roll]:
        roll += 1
    return roll


@inline
def average_hands(turn: TurnArrays) -> Row:
    """The mean of the hands in `turn.rows` over a roll of all the dice."""
    rows, chances, hands = turn.rows, turn.chances, len(turn.chances)
    # Two sums, so that each addition need not wait for the one before.
    even, odd = splat(0.0), splat(chances[-1] * (hands % 2)) * load(rows, hands - 1)
    for pair in range(hands // 2):
        even = even + splat(chances[2 * pair]) * load(rows, 2 * pair)
        odd = odd + splat(chances[2 * pair + 1]) * load(rows, 2 * pair + 1)
    return even + odd


@inline
def solve_holds(turn: TurnArrays, open_boxes: int, rolls: int, first: int, holds: Floats) -> None:
    """Work back through a turn of so many rolls on the card last taken, given `turn.worth`.

    `holds` is [roll - 1, hold, lane] and receives the worth of each hold after each roll but the
    last. Pass an array with no rolls if that is not wanted. The work stops at `holds[first]`. If
    `first` is -1, it goes on to leave the hands of the first roll in `turn.rows`.
    """
    keep_loops_plain()
    choose_boxes(turn, rolls - 1, open_boxes, True)
    for roll in range(rolls - 2, -1, -1):
        average_holds(turn)
        if roll < len(holds):
            copy(holds[roll], turn.rows)
        if roll == first:
            return
        choose_holds(turn)
        choose_boxes(turn, roll, open_boxes * turn.has_own_boxes[roll], False)


@routine
def solve_turn(turn: TurnArrays, open_boxes: int, rolls: int, holds: Floats) -> Row:
    """The worth of a whole turn before its first roll. The arguments are those of `solve_holds`."""
    keep_loops_plain()
    solve_holds(turn, open_boxes, rolls, -1, holds)
    return average_hands(turn)
