"""How often a Joker arises, where it goes and what it earns, added up along a forward pass.

A *Joker* here is a turn that ends with all dice alike while the Joker's rule applies, whether or
not that rule changes what the dice score.
"""

from __future__ import annotations

from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from yahtzee_solver.arrays import Bools, Floats, Ints, members, sum_by
from yahtzee_solver.engine import compiled
from yahtzee_solver.position import Position


class JokerBox(NamedTuple):
    """The Jokers that go in one box."""

    rate: float
    """The chance that the box takes one."""
    mean: float
    """What they pay there, in a game."""
    bonuses: float
    """What the bonuses of single turns add to that."""


class JokerStats(NamedTuple):
    """The Jokers still to come."""

    rate: float | None
    """The chance of at least one. None for a strategy that looks at its score."""
    times: float
    """How many a game has, on average."""
    mean: float
    bonuses: float
    boxes: dict[str, JokerBox]
    """The open boxes, by id. Their figures add up to `times`, `mean` and `bonuses`."""

    def to_json(self) -> dict[str, Any]:
        return self._asdict() | {"boxes": {box: each._asdict() for box, each in self.boxes.items()}}

    @classmethod
    def from_json(cls, figures: dict[str, Any]) -> JokerStats:
        boxes = {box: JokerBox(**each) for box, each in figures["boxes"].items()}
        return cls(**figures)._replace(boxes=boxes)


class JokerTally:
    """Takes the steps of a forward pass from a position, in order."""

    def __init__(self, position: Position) -> None:
        self._position = position
        self._rules = position.rules
        self._without: Floats = np.ones(1)
        """[state]: the chance of being there without having had a Joker."""
        self._rate = 0.0
        self._sums = np.zeros((len(JokerBox._fields), len(self._rules.boxes)))

    def add(self, turn: compiled.Step, reach: Floats) -> None:
        """`reach` is [state]: its chance."""
        rules = self._rules
        outcomes = self._rules.outcomes
        if not rules.joker:
            return
        kinds = self._kinds(turn)
        is_joker = np.zeros((1 + len(outcomes.pays), outcomes.count), dtype=bool)
        is_joker[1:] = self._joker_outcomes
        jokers = (turn.flows(reach, kinds, is_joker.shape) * is_joker)[1:]

        parts = outcomes.parts * rules.turn_weights[int(turn.filled[0]).bit_count()]
        for sums, amount in zip(self._sums, (1, parts[0], parts[1:].sum(axis=0)), strict=True):
            sums += sum_by(outcomes.box, (jokers * amount).sum(axis=0), len(sums))

        self._without, first_times = turn.carry_without(self._without, kinds, is_joker)
        self._rate += first_times

    @cached_property
    def _joker_outcomes(self) -> Bools:
        """[outcome]: whether it is that of a Joker, on a card where the Joker's rule applies."""
        outcomes = self._rules.outcomes
        is_joker = outcomes.is_joker(np.array(self._rules.full_card), np.arange(outcomes.count))
        return is_joker & outcomes.all_alike

    def _kinds(self, turn: compiled.Step) -> Ints:
        """[state]: 0 if it can have no Joker, and else 1 more than its flags."""
        outcomes = self._rules.outcomes
        applies = outcomes.is_joker(turn.filled, np.array(self._joker_outcomes.argmax()))
        applies &= ~outcomes.out_of_lives(turn.counters)
        return np.where(applies, 1 + outcomes.flags(turn.counters), 0)

    def figures(self, *, reads_scores: bool = False) -> JokerStats | None:
        """None if the game has no Joker.

        The pass sees only states. Where moves depend on the score too, an earlier Joker changes
        the later chances, and so the chance of at least one is not known.
        """
        if not self._rules.joker:
            return None
        boxes = {
            self._rules.box_ids[box]: JokerBox(*self._sums[:, box].tolist())
            for box in members(self._position.unfilled)
        }
        times, mean, bonuses = self._sums.sum(axis=1).tolist()
        return JokerStats(
            None if reads_scores else min(self._rate, 1.0), times, mean, bonuses, boxes
        )
