"""The rule arrays, read for one card in plain Python.

NumPy spends longer on a single call than all of this takes. `Outcomes` has the same methods for
arrays of cards, and the two are tested equal in every game.
"""

from functools import lru_cache

import numpy as np

from yahtzee_solver.rules.outcomes import ILLEGAL, Outcomes

Counters = tuple[int, ...]

_KEPT_CARDS = 1 << 16


class ScalarOutcomes:
    """What one card allows, and where its moves lead. `rules.scalar` is a game's."""

    def __init__(self, outcomes: Outcomes) -> None:
        rules = outcomes.rules
        self.box: list[int] = outcomes.box.tolist()
        """[outcome]"""
        self.points: list[int] = outcomes.points.tolist()
        """[outcome]"""
        self._rules = rules
        self._outcomes = outcomes
        self._goals: list[int] = outcomes.goals.tolist()
        self._offsets: list[int] = outcomes.cases.offset.tolist()
        self._pays: list[list[float]] = outcomes.pays.tolist()
        self._weights = (*rules.turn_weights, 0.0)
        self._flags = [
            (counter, self._goals[counter], bit)
            for counter, bit in enumerate(outcomes.flag_bits.tolist())
            if bit
        ]
        self._lives = [
            (counter, self._goals[counter])
            for counter in np.flatnonzero(outcomes.is_lives).tolist()
        ]
        tiers = [[(tier.reach, tier.pays) for tier in each.tiers] for each in rules.counters]
        self._steps = [
            [(n, step, self._goals[n], tiers[n]) for n, step in enumerate(steps) if step]
            for steps in outcomes.steps.tolist()
        ]
        """[outcome]: each counter that it moves, with the step, the goal and the tiers."""
        self._due_in_order = lru_cache(_KEPT_CARDS)(lambda filled: int(rules.due(np.array(filled))))

    def due(self, filled: int) -> int:
        """The open boxes that the order allows next."""
        if self._rules.order is None:
            return self._rules.full_card & ~filled
        return self._due_in_order(filled)

    def flags(self, counters: Counters) -> int:
        """Which flag counters have reached their goal, as bits."""
        flags = 0
        for counter, goal, bit in self._flags:
            if counters[counter] >= goal:
                flags |= bit
        return flags

    def out_of_lives(self, counters: Counters) -> bool:
        if not self._lives:
            return False
        return any(counters[counter] >= goal for counter, goal in self._lives)

    def case(self, filled: int, counters: Counters, hand: int) -> int:
        """The case of a hand on a card."""
        offset = self._offsets[hand]
        if not offset:
            return hand
        marked = self.flags(counters) & (1 << self._outcomes.marked) - 1
        marks = filled | marked << len(self._rules.boxes)
        full = 0
        for bit, watched in enumerate(self._outcomes.cases.watched[:, hand].tolist()):
            if not watched & ~marks:
                full |= 1 << bit
        return offset + full if full else hand

    def find_in(self, box: int, filled: int, counters: Counters, hand: int, roll: int) -> int:
        """The outcome of writing a hand in one box, or `ILLEGAL`."""
        if filled >> box & 1:
            return ILLEGAL
        case = self.case(filled, counters, hand) if self._offsets[hand] else hand
        is_due = self.due(filled) >> box & 1 if self._rules.order else 1
        outcome: int = self._outcomes.table.item(roll - 1, is_due, case, box)
        return outcome

    def legal_boxes(self, filled: int, counters: Counters, hand: int, roll: int) -> int:
        """The boxes in which `find_in` has an outcome, as bits."""
        by_case = self._outcomes.legal_by_case
        case = self.case(filled, counters, hand)
        due = self.due(filled)
        boxes: int = by_case.item(1, roll - 1, case) & due
        if self._rules.order:
            boxes |= by_case.item(0, roll - 1, case) & ~due & ~filled
        return boxes

    def apply(self, filled: int, counters: Counters, outcome: int) -> tuple[int, Counters, float]:
        """The filled boxes and the counters after an outcome, and the turn's whole payoff."""
        payoff = self._pays[self.flags(counters)][outcome]
        scale = self._weights[filled.bit_count()]
        if self._lives and self.out_of_lives(counters):
            scale = 0.0
        if steps := self._steps[outcome]:
            values = list(counters)
            for counter, step, goal, tiers in steps:
                before = values[counter]
                after = before + step
                values[counter] = goal if after > goal else after if after > 0 else 0
                for reach, pays in tiers:
                    if before < reach <= after:
                        payoff += pays
            counters = tuple(values)
        return filled | 1 << self.box[outcome], counters, payoff * scale
