"""What the best move and the move played were worth, at every roll of some turns.

A few turns are ranked one by one, as `advise` does it. Many go through the compiled kernel, which
takes a moment to load. The two are tested equal.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache
from itertools import combinations
from typing import NamedTuple

import numpy as np

from yahtzee_solver.advice.ranking import TIE, Option, rank_moves
from yahtzee_solver.advice.solver import Solver
from yahtzee_solver.errors import TooLargeError
from yahtzee_solver.records.replay import PlayedTurn
from yahtzee_solver.rules.hands import Die, Hands
from yahtzee_solver.tables.table import Table

FEW_TURNS = 100
_TURNS_AT_ONCE = 50_000


class Grade(NamedTuple):
    """One roll. Values are the payoff still to come, this turn's included."""

    best: Option
    played: float
    """The value of the hold or the box that followed; NaN if that is no listed move."""
    forced: bool
    estimate: str = ""


def grade_turns(solver: Solver, turns: Sequence[PlayedTurn]) -> Iterator[Grade]:
    """The grades of all rolls of these turns, in order."""
    table = None
    if len(turns) > FEW_TURNS:
        with suppress(TooLargeError):
            table = solver.table
    if table:
        for start in range(0, len(turns), _TURNS_AT_ONCE):
            yield from _grade_together(solver, table, turns[start : start + _TURNS_AT_ONCE])
        return
    with solver.reporter.task("Reviewing") as progress:
        for done, played in enumerate(turns):
            yield from _grade_alone(solver, played)
            progress(done + 1, len(turns))


def _grade_alone(solver: Solver, played: PlayedTurn) -> Iterator[Grade]:
    turn, rules, outlook = played.turn, solver.rules, solver.mean_outlook(played.before)
    box = None if turn.box is None else rules.box_ids[turn.box]
    for roll, hand in enumerate(turn.hands):
        options = rank_moves(played.before, hand, roll + 1, outlook).options
        move = (rules.hands.show(turn.holds[roll]), None) if roll < len(turn.holds) else (None, box)
        value = next((each.value for each in options if (each.dice, each.box) == move), np.nan)
        yield Grade(options[0]._replace(payoff=None), value, len(options) == 1, outlook.estimate)


def _grade_together(solver: Solver, table: Table, turns: Sequence[PlayedTurn]) -> Iterator[Grade]:
    from yahtzee_solver.engine.forward.options import value_moves

    rules, subsets = solver.rules, _Subsets(solver.rules.hands)
    boxes = len(rules.boxes)
    rows = []
    for turn, card, *_ in turns:
        for roll, hand in enumerate(turn.hands):
            if roll < len(turn.holds):
                move = boxes + subsets.places(hand)[subsets.show(turn.holds[roll])]
            else:
                move = -1 if turn.box is None else turn.box
            rows.append((card.filled, hand, roll + 1, move, *card.counters))
    facts = np.array(rows, dtype=np.int64)
    filled, hands, rolls, moves = facts[:, :4].T
    by_box, by_subset = value_moves(
        table.space, table.load(), filled, facts[:, 4:], subsets.faces[hands], rolls, solver.threads
    )
    if not rules.outcomes.waiting_can_pay:
        by_subset[:, -1] = np.nan
    values = np.hstack([by_box, by_subset[:, subsets.masks], np.full((len(rows), 1), np.nan)])
    worth = np.nan_to_num(rules.sign * values, nan=-np.inf, neginf=-np.inf)
    best = (worth >= worth.max(axis=1, keepdims=True) - TIE).argmax(axis=1)
    each = np.arange(len(rows))
    outcomes = rules.outcomes.find(filled, hands, rolls)[each, np.minimum(best, boxes - 1)]
    forced = np.isfinite(worth).sum(axis=1) == 1
    found = (hands, best, rules.outcomes.points[outcomes], values[each, best], values[each, moves])
    for hand, move, points, value, played, is_forced in zip(
        *(column.tolist() for column in (*found, forced)), strict=True
    ):
        if move < boxes:
            option = Option("score", value, 0.0, None, rules.box_ids[move], points)
        else:
            option = Option("hold", value, 0.0, subsets.holds(hand)[move - boxes])
        yield Grade(option, played, is_forced)


class _Subsets:
    """The subsets of a hand's dice, in the order in which `Hands.choices` breaks ties."""

    def __init__(self, hands: Hands) -> None:
        number = hands.dice.number
        order = np.argsort(-hands.numbers, axis=1, kind="stable")
        self.faces = np.take_along_axis(hands.faces[: hands.count], order, axis=1)
        """[hand, die]: the highest number first."""
        self._dice = [
            list(kept)
            for size in range(number, -1, -1)
            for kept in combinations(range(number), size)
        ]
        self.masks = [sum(1 << die for die in kept) for kept in self._dice]
        self._hands = hands
        self.show, self.holds = cache(hands.show), cache(self._holds)
        self.places = cache(lambda hand: {dice: n for n, dice in enumerate(self.holds(hand))})

    def _holds(self, hand: int) -> list[tuple[Die, ...]]:
        faces, labels = self.faces[hand].tolist(), self._hands.labels
        return [
            tuple(labels[face] for face in sorted(faces[die] for die in kept))
            for kept in self._dice
        ]
