"""The course of one turn under best play, in NumPy: `engine.policy` for a single position."""

from __future__ import annotations

import numpy as np

from yahtzee_solver.advice.ranking import Outlook, solve_outlook
from yahtzee_solver.arrays import Floats, Ints
from yahtzee_solver.engine import TIE
from yahtzee_solver.position import Position
from yahtzee_solver.rules.game import Rules
from yahtzee_solver.rules.outcomes import ILLEGAL


def hold_choices(rules: Rules) -> Ints:
    """[hand, i]: the holds that advice lists, in the order that breaks ties, then -1."""
    return rules.hands.all_choices[:, 0 if rules.outcomes.waiting_can_pay else 1 :]


class Course:
    """The best move for every hand of a turn, with ties broken as in advice."""

    def __init__(self, position: Position, outlook: Outlook) -> None:
        self._rules = rules = position.rules
        turn, choices = solve_outlook(position, outlook), hold_choices(rules)
        second = np.zeros_like(outlook.worth) if outlook.tie_break is None else outlook.tie_break
        ends = np.column_stack([outlook.sign * outlook.worth, second])
        self.moves: Ints = np.empty((rules.rolls, rules.hands.count), dtype=np.int64)
        """[roll - 1, hand]: a hold, or `~outcome` to stop."""
        self.values: Floats = outlook.sign * turn.hands[..., 0] + 0.0
        """[roll - 1, hand]: its worth."""
        for roll, found in enumerate(turn.outcomes):
            moves, worths, is_best = ~found, ends[found], found != ILLEGAL
            if roll + 1 < rules.rolls:
                moves = np.hstack([moves, choices])
                worths = np.hstack([worths, turn.holds[roll, choices]])
                is_best = np.hstack([is_best, choices >= 0])
            for lane in np.moveaxis(worths, 2, 0):
                contenders = np.where(is_best, lane, -np.inf)
                is_best = contenders >= contenders.max(axis=1, keepdims=True) - TIE
            self.moves[roll] = moves[np.arange(len(moves)), is_best.argmax(axis=1)]

    def endings(self, hold: int, roll: int) -> Floats:
        """[outcome]: its chance after holding some dice on a roll; 0 is before the first."""
        hands, count = self._rules.hands, self._rules.outcomes.count
        endings, flow = np.zeros(count), np.zeros(hands.holds)
        flow[hold] = 1
        for moves in self.moves[roll:]:
            for some in map(hands.of_size, range(hands.dice.number)):
                np.add.at(flow, hands.larger[some], flow[some, np.newaxis] / hands.dice.sides)
            reach, stops = flow[: hands.count], moves < 0
            endings += np.bincount(~moves[stops], reach[stops], count)
            flow[:] = np.bincount(moves[~stops], reach[~stops], hands.holds)
        return endings
