"""Best mean play from many states at once: the move for every hand, and where the moves lead.

`solve_starts` solves the turn with a state in each lane. `choose_moves` reads the best move of
every hand on every roll from it, and `follow_moves` runs the turn forwards along those moves.
"""

from __future__ import annotations

import threading
from typing import NamedTuple

import numpy as np

from yahtzee_solver.arrays import Floats, Ints, int64
from yahtzee_solver.engine import TIE
from yahtzee_solver.engine.backward.mean import Means, look_ahead, new_means, value_outcomes
from yahtzee_solver.engine.forward.choices import Chooser, links_for, new_chooser
from yahtzee_solver.engine.kernel.jit import inline, keep_loops_plain, routine
from yahtzee_solver.engine.kernel.reductions import UNROLLED, best_of, best_with
from yahtzee_solver.engine.kernel.simd import (
    LANES,
    copy,
    load,
    new_rows,
    splat,
    store,
    where_at_least,
)
from yahtzee_solver.engine.kernel.turn import Turn, choose_holds, new_turn, solve_turn, take_card
from yahtzee_solver.engine.space.states import StateSpace
from yahtzee_solver.engine.space.successors import Layout, new_layout
from yahtzee_solver.rules.game import Rules


class Player(NamedTuple):
    """A solved game, and scratch for playing it. Each thread needs its own."""

    turn: Turn
    layout: Layout
    means: Means
    chooser: Chooser
    values: Floats


class Starts(NamedTuple):
    """Some states, with those of one card side by side."""

    cards: Ints
    filled: Ints
    due: Ints
    counters: Ints


class Course(NamedTuple):
    """Scratch for the course of a turn. Each thread needs its own."""

    moves: Floats
    """[roll - 1, hand, lane]: a hold, or `~i` for the `i`-th open box."""
    tops: Floats
    """[roll - 1, hand, lane]: the worth of the best move."""
    visits: Floats
    """[roll - 1, hand, lane]: the chance that the turn has this hand on this roll."""
    endings: Floats
    """[outcome, lane]: the chance that the turn ends so."""
    choices: Ints
    """The holds of all hands, each hand's in the reverse of the order that breaks ties."""
    bounds: Ints
    """[hand]: its first place in `choices`; the next hand's first is its end."""


class Policy:
    """A solved space, ready to be played from any thread."""

    def __init__(self, space: StateSpace, values: Floats) -> None:
        self.space, self.values = space, values
        self._layout = new_layout(space)
        self._scratch = threading.local()

    def scratch(self) -> tuple[Player, Course]:
        """The calling thread's own."""
        space, rules, own = self.space, self.space.rules, self._scratch
        if not hasattr(own, "player"):
            means = new_means(space, self._layout)
            own.player = Player(
                new_turn(rules), self._layout, means, new_chooser(rules), self.values
            )
            own.course = _new_course(rules, own.player.chooser)
        return own.player, own.course

    def starts(self, filled: Ints, counters: Ints) -> Starts:
        given = self.space.card(filled), filled, self.space.rules.due(filled), counters
        return Starts._make(np.array(each, dtype=np.int64, order="C") for each in given)


def _new_course(rules: Rules, chooser: Chooser) -> Course:
    moves, tops, visits = new_rows(3, rules.rolls, rules.hands.count, LANES)
    choices = chooser.choices[:, ::-1]
    bounds = np.append(0, np.cumsum((choices >= 0).sum(axis=1))).astype(np.uint64)
    endings = new_rows(rules.outcomes.count, LANES)
    return Course(moves, tops, visits, endings, choices[choices >= 0].astype(np.uint16), bounds)


@inline
def count_lanes(starts: Starts, first: int) -> int:
    """How many states from `first` on can share a turn."""
    count, most = 1, min(LANES, len(starts.cards) - first)
    while count < most and starts.cards[first + count] == starts.cards[first]:
        count += 1
    return count


@routine
def solve_starts(player: Player, starts: Starts, first: int, count: int) -> int:
    """Solve the turn for `count` states from `first` on. Returns the number of open boxes."""
    keep_loops_plain()
    turn, layout, means, chooser, values = player
    card, zero = starts.cards[first], int64(0)
    level = take_card(turn, starts.filled[first], starts.due[first])
    for lane in range(count):
        for counter in range(len(layout.goals)):
            means.tile.counters[counter, lane] = starts.counters[first + lane, counter]
    look_ahead(layout, means, card, level, count, values, zero)
    value_outcomes(layout, means, card, zero, turn.worth)
    solve_turn(turn, level, chooser.holds)
    return level


@routine
def choose_moves(turn: Turn, chooser: Chooser, open_boxes: int, course: Course) -> None:
    """Fill in `moves` and `tops`: this is `choices.best_move` for all hands and lanes at once.

    The options are tried in reverse, so that the first of those that tie is the one left standing.
    """
    keep_loops_plain()
    rows, worth, bounds, choices = turn.rows, turn.worth, course.bounds, course.choices
    last = len(turn.links) - 1
    for roll in range(last + 1):
        links, moves, tops = (
            turn.links[links_for(turn, roll)],
            course.moves[roll],
            course.tops[roll],
        )
        holds = chooser.holds[roll] if roll < last else rows
        if roll < last:
            copy(rows, holds)
            choose_holds(turn)
        for box in range(0, open_boxes, UNROLLED):
            count = min(open_boxes - box, UNROLLED)
            if roll == last and box == 0:
                best_of(rows, worth, links, box, count, 0, len(tops))
            else:
                best_with(rows, worth, links, box, count, 0, len(tops))
        copy(tops, rows)
        for hand in range(np.uint64(len(tops))):
            enough, move = load(tops, hand) + splat(-TIE), splat(0.0)
            for each in range(bounds[hand], bounds[int64(hand) + (roll < last)]):
                hold = choices[each]
                move = where_at_least(load(holds, hold), enough, splat(float(hold)), move)
            for box in range(open_boxes - 1, -1, -1):
                option = load(worth, links[np.uint64(box), hand])
                move = where_at_least(option, enough, splat(float(~box)), move)
            store(moves, hand, move)


@routine
def follow_moves(turn: Turn, moves: Floats, lanes: int, visits: Floats, endings: Floats) -> None:
    """Fill in `visits` and `endings`, as in `Course`, for some `moves`."""
    keep_loops_plain()
    rows, larger, hands = turn.rows, turn.larger, len(turn.chances)
    for outcome in range(len(endings)):
        store(endings, outcome, splat(0.0))
    for hand in range(hands):
        store(rows, hand, splat(turn.chances[hand]))
    for roll in range(len(moves)):
        links, chosen, reach = turn.links[links_for(turn, roll)], moves[roll], visits[roll]
        copy(reach, rows)
        for hold in range(len(rows)):
            store(rows, hold, splat(0.0))
        for hand in range(np.uint64(hands)):
            for lane in range(np.uint64(lanes)):
                move, chance = int(chosen[hand, lane]), reach[hand, lane]
                if move >= 0:
                    rows[move, lane] += chance
                else:
                    endings[links[~move, hand], lane] += chance
        for hold in range(len(rows) - 1 if roll + 1 < len(moves) else 0, hands - 1, -1):
            each, column = load(rows, hold) * splat(1 / len(larger)), np.uint64(hold)
            for side in range(np.uint64(len(larger))):
                store(rows, larger[side, column], load(rows, larger[side, column]) + each)
