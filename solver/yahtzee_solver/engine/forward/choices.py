"""Many positions' turns at once: the value of every move, and turns played with given dice.

Positions are sorted by card, so that those that share one also share a pass through the turn.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from yahtzee_solver.arrays import Floats, Ints, int64
from yahtzee_solver.engine import TIE as TIE
from yahtzee_solver.engine.kernel.jit import inline, kernel, routine
from yahtzee_solver.engine.kernel.simd import LANES, new_rows
from yahtzee_solver.engine.kernel.turn import Turn, new_turn, solve_turn, take_card
from yahtzee_solver.engine.run.threads import thread_count, thread_map
from yahtzee_solver.rules.game import Rules

_LARGEST_TASK = 8_000_000
"""In positions times holds."""


class Chooser(NamedTuple):
    """What it takes to read moves from a solved turn. Each thread needs its own."""

    choices: Ints
    """[hand, i]: its holds in the order that breaks ties, then -1."""
    sizes: Ints
    """[hold]"""
    holds: Floats
    """Scratch [roll - 1, hold, lane], for `solve_turn` to fill."""


class Played(NamedTuple):
    """How turns went."""

    outcome: Ints
    roll: Ints
    """The roll on which the turn ended."""
    hand: Ints
    """The hand that was written."""


def new_chooser(rules: Rules) -> Chooser:
    hands = rules.hands
    choices = hands.all_choices[:, 0 if rules.outcomes.waiting_can_pay else 1 :]
    holds = new_rows(rules.rolls - 1, hands.holds, LANES)
    return Chooser(np.ascontiguousarray(choices), hands.sizes, holds)


def split_by_card(rules: Rules, filled: Ints, threads: int | None) -> Iterator[Ints]:
    """The numbers of some positions, sorted by card and cut into tasks for threads."""
    small = filled.astype(np.uint16) if len(rules.boxes) <= 16 else filled  # sorts by radix
    order = np.argsort(small, kind="stable")
    even = max(len(order) // thread_count(threads) + 1, 256)
    size = min(even, _LARGEST_TASK // rules.hands.holds)
    return (order[start : start + size] for start in range(0, len(order), size))


@inline
def same_card(filled: Ints, due: Ints, order: Ints, start: int, most: int) -> int:
    """How many positions from `order[start]` on, up to `most`, have the same card."""
    first, count = order[start], 1
    while count < most and start + count < len(order):
        other = order[start + count]
        if filled[other] != filled[first] or due[other] != due[first]:
            break
        count += 1
    return count


@inline
def links_for(turn: Turn, roll: int) -> int:
    """Where in `turn.links` the boxes of a roll are. `roll` counts from 0."""
    while not turn.has_own_boxes[roll]:
        roll += 1
    return roll


@routine
def best_move(
    turn: Turn, chooser: Chooser, open_boxes: int, lane: int, roll: int, hand: int
) -> int:
    """After `solve_turn`: the best hold, or `~outcome` to stop. `roll` counts from 0."""
    links, worth, holds, choices = turn.links, turn.worth, chooser.holds, chooser.choices
    own, top = links_for(turn, roll), -np.inf
    for box in range(open_boxes):
        top = max(top, worth[links[own, box, hand], lane])
    count = 0
    while roll < len(holds) and count < choices.shape[1] and choices[hand, count] >= 0:
        top = max(top, holds[roll, choices[hand, count], lane])
        count += 1
    for box in range(open_boxes):
        if worth[links[own, box, hand], lane] >= top - TIE:
            return ~int64(links[own, box, hand])
    for each in range(count):
        if holds[roll, choices[hand, each], lane] >= top - TIE:
            return int64(choices[hand, each])
    return 0


@routine
def play_lane(
    turn: Turn, chooser: Chooser, open_boxes: int, lane: int, draws: Ints, game: int, out: Played
) -> None:
    """After `solve_turn`: play a lane's turn with the dice `draws[game]`, into `out[game]`."""
    move = len(chooser.sizes) - 1
    for roll in range(draws.shape[1]):
        hand = move
        for die in range(chooser.sizes[move], draws.shape[2]):
            hand = int64(turn.larger[draws[game, roll, die], hand])
        move = best_move(turn, chooser, open_boxes, lane, roll, hand)
        if move < 0:
            out.outcome[game], out.roll[game], out.hand[game] = ~move, roll + 1, hand
            return


@routine
def take_worths(turn: Turn, games: Ints, filled: Ints, due: Ints, worth: Floats) -> int:
    """Set up a turn with a lane for each of some games on one card. Returns as `take_card` does."""
    open_boxes = take_card(turn, filled[games[0]], due[games[0]])
    for lane in range(len(games)):
        for outcome in range(worth.shape[1]):
            turn.worth[outcome, lane] = worth[games[lane], outcome]
    return open_boxes


@kernel
def _play(
    turn: Turn,
    order: Ints,
    filled: Ints,
    due: Ints,
    worth: Floats,
    chooser: Chooser,
    draws: Ints,
    out: Played,
) -> None:
    start = 0
    while start < len(order):
        count = same_card(filled, due, order, start, LANES)
        open_boxes = take_worths(turn, order[start : start + count], filled, due, worth)
        solve_turn(turn, open_boxes, chooser.holds)
        for lane in range(count):
            play_lane(turn, chooser, open_boxes, lane, draws, order[start + lane], out)
        start += count


def draw_dice(rules: Rules, random: np.random.Generator, turns: int) -> Ints:
    """[turn, roll - 1, die]: the sides, from 0, that the dice of some turns will show if rolled."""
    shape = (turns, rules.rolls, rules.dice.number)
    return random.integers(rules.dice.sides, size=shape, dtype=np.uint8)


def run_by_card(
    rules: Rules,
    filled: Ints,
    worth: Floats,
    threads: int | None,
    work: Callable[[Turn, Ints, Ints, Ints, Floats], None],
) -> None:
    """Share turns among threads. `work` gets the arguments with which their kernels begin."""
    filled = np.ascontiguousarray(filled, dtype=np.int64)
    due = np.ascontiguousarray(rules.due(filled), dtype=np.int64)
    worth = np.ascontiguousarray(worth, dtype=np.float64)

    def task(order: Ints) -> None:
        work(new_turn(rules), order, filled, due, worth)

    with thread_map(threads) as run:
        list(run(task, split_by_card(rules, filled, threads)))


def play_turns(
    rules: Rules, filled: Ints, worth: Floats, draws: Ints, threads: int | None = None
) -> Played:
    """Play one turn on each of many cards, each as well as possible for its own objective.

    `worth` is [turn, outcome], finite, and higher is better. `draws` come from `draw_dice`.
    """
    played = Played(*np.zeros((3, len(filled)), dtype=np.int64))

    def work(turn: Turn, order: Ints, filled: Ints, due: Ints, worth: Floats) -> None:
        _play(turn, order, filled, due, worth, new_chooser(rules), draws, played)

    run_by_card(rules, filled, worth, threads, work)
    return played
