"""Where a strategy loses its points against best play, exactly.

A move loses the difference between the best move's mean and its own, both with best play to follow.
Weighed by how often the strategy comes to them, these add up to all that it scores below best play.
"""

from __future__ import annotations

import heapq
import math
from collections import defaultdict
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from yahtzee_solver.advice.adviser import Adviser
from yahtzee_solver.analysis.examples import (
    CostlyMove,
    example_position,
    option_for,
)
from yahtzee_solver.analysis.rows import ResultRow, move_cell
from yahtzee_solver.arrays import Floats, Ints, members
from yahtzee_solver.engine import compiled
from yahtzee_solver.engine.games import Positions
from yahtzee_solver.engine.moves import ANY_MOVE
from yahtzee_solver.engine.strategy import Strategy
from yahtzee_solver.objectives.mean import Mean
from yahtzee_solver.position import Position

COSTLIEST = 10


class ExactLoss(NamedTuple):
    """What a strategy's moves lose against the best ones, in a game. It is never negative."""

    total: float
    holds: float
    boxes: float
    by_turn: list[float]
    """From the next turn on."""
    by_roll: list[float]
    by_box: dict[str, float]
    """`boxes`, by the box that was written."""
    positions: tuple[CostlyMove, ...]
    """Those with the highest chance times loss, and at most one for each turn start."""

    def to_json(self) -> dict[str, Any]:
        return self._asdict() | {"positions": [each.to_json() for each in self.positions]}

    def rows(self) -> Iterator[ResultRow]:
        parts = {
            "kind": {"total": self.total, "holds": self.holds, "boxes": self.boxes}.items(),
            "turn": enumerate(self.by_turn, start=1),
            "roll": enumerate(self.by_roll, start=1),
            "box": self.by_box.items(),
        }
        for by, losses in parts.items():
            yield from ({"by": by, "part": part, "loss": loss} for part, loss in losses)

    def position_rows(self) -> Iterator[ResultRow]:
        for each in self.positions:
            yield {
                "chance": each.chance,
                "loss": each.played.loss,
                "played": move_cell(each.played.box, each.played.dice),
                "best": move_cell(each.best.box, each.best.dice),
                "command": each.command,
            }


class _Move(NamedTuple):
    cost: float
    chance: float
    roll: float
    hand: float
    move: float
    filled: int
    counters: list[int]


class LossTally:
    """Plays a strategy's turns for a forward pass, from any thread, and adds up their losses."""

    def __init__(self, strategy: Strategy, best: Mean, start: Position) -> None:
        self._strategy = strategy
        self._best = best
        self._start = start
        self._losses: defaultdict[int, list[Floats]] = defaultdict(list)
        """By the number of filled boxes."""
        self._costliest: list[_Move] = []

    def turn_chances(self, positions: Positions, reach: Floats) -> Floats:
        """[position, outcome]: the chance that its turn ends so. All are of one level."""
        rules = self._best.rules
        filled = positions.filled
        counters = positions.counters
        judge = compiled.new_worths(rules, filled, counters, self._best.worth(positions))
        chances, losses, worst = compiled.follow_plans(rules, judge, self._plans(positions), reach)
        self._losses[int(filled[0]).bit_count()].append(losses)
        for each in np.argsort(-worst[:, 0], kind="stable")[:COSTLIEST]:
            move = *worst[each].tolist(), int(filled[each]), counters[each].tolist()
            self._costliest.append(_Move._make(move))
        return chances

    def _plans(self, positions: Positions) -> Ints:
        """The strategy is not asked about games that are out of lives."""
        rules = self._best.rules
        counters = positions.counters
        if (is_on := ~rules.outcomes.out_of_lives(counters)).all():
            return self._strategy.plan(positions)
        shape = len(positions), int(rules.outcomes.rolls(counters).max()), rules.hands.count
        plans = np.full(shape, ANY_MOVE, dtype=np.int32)
        if is_on.any():
            own = self._strategy.plan(positions[is_on])
            plans[is_on, : own.shape[1]] = own
        return plans

    def loss(self) -> ExactLoss:
        start = self._start
        rules = self._start.rules
        losses = np.zeros((start.unfilled.bit_count(), rules.most_rolls, len(rules.boxes) + 1))
        for filled, parts in self._losses.items():
            # An exact sum does not depend on the order in which the threads finished.
            losses[filled - start.filled.bit_count()] = np.apply_along_axis(math.fsum, 0, parts)
        by_move = losses.sum(axis=(0, 1)).tolist()
        worst = {(each.filled, *each.counters): each for each in sorted(self._costliest)}
        costliest = heapq.nlargest(COSTLIEST, (each for each in worst.values() if each.cost))
        return ExactLoss(
            total=sum(by_move),
            holds=by_move[-1],
            boxes=sum(by_move[:-1]),
            by_turn=losses.sum(axis=(1, 2)).tolist(),
            by_roll=losses.sum(axis=(0, 2)).tolist(),
            by_box={rules.box_ids[box]: by_move[box] for box in members(start.unfilled)},
            positions=tuple(map(self._describe, costliest)),
        )

    def _describe(self, found: _Move) -> CostlyMove:
        rules = self._start.rules
        roll = int(found.roll)
        hand = int(found.hand)
        position = example_position(self._best.table.space, found.filled, found.counters)
        dice = rules.hands.show(hand)
        advice = Adviser(self._best, position).advise(hand, roll)
        played = option_for(advice, int(found.move), found.cost / found.chance)
        return CostlyMove(position, dice, roll, found.chance, played, advice.best)
