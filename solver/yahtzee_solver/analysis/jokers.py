"""How often a Joker arises, where it goes and what it earns, added up along a forward pass.

A *Joker* here is a turn that ends with all dice alike while the Joker's rule applies, whether or
not that rule changes what the dice score.
"""

from __future__ import annotations

from typing import Any, NamedTuple

import numpy as np

from yahtzee_solver.arrays import Floats, members, sum_by
from yahtzee_solver.engine.deferred import compiled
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
        self._position, self._rules = position, position.rules
        self._without: Floats = np.ones(1)
        """[state]: the chance of being there without having had a Joker."""
        self._rate = 0.0
        self._sums = np.zeros((len(JokerBox._fields), len(self._rules.boxes)))

    def add(self, turn: compiled.Step, reach: Floats) -> None:
        """`reach` is [state]: its chance."""
        rules, outcomes = self._rules, self._rules.outcomes
        if not rules.joker:
            return
        edges = np.flatnonzero(outcomes.all_alike[turn.outcome])
        edges = edges[outcomes.is_joker(turn.filled[turn.source[edges]], turn.outcome[edges])]
        edges = edges[~outcomes.out_of_lives(turn.counters)[turn.source[edges]]]
        source, outcome, chance = turn.source[edges], turn.outcome[edges], turn.chance[edges]

        parts = outcomes.parts[:, outcomes.flags(turn.counters)[source], outcome]
        parts = parts * rules.turn_weights[int(turn.filled[0]).bit_count()]
        for sums, amount in zip(self._sums, (1, parts[0], parts[1:].sum(axis=0)), strict=True):
            sums += sum_by(outcomes.box[outcome], reach[source] * chance * amount, len(sums))

        self._rate += float((self._without[source] * chance).sum())
        is_other = np.ones(len(turn.source), dtype=bool)
        is_other[edges] = False
        self._without = turn.carry(self._without, is_other)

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
