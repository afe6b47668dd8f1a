"""What a strategy's moves lose against the best ones, in simulated games."""

from __future__ import annotations

from typing import Any, NamedTuple

import numpy as np

from yahtzee_solver.arrays import Floats, Ints, members
from yahtzee_solver.engine.games import Decisions
from yahtzee_solver.engine.moves import TIE
from yahtzee_solver.engine.strategy import Strategy, Wrapper
from yahtzee_solver.objectives.best_play import BestPlay
from yahtzee_solver.objectives.mean import Mean
from yahtzee_solver.position import Position
from yahtzee_solver.sampling import standard_error
from yahtzee_solver.tables.table import Table


class Sampled(NamedTuple):
    """A sample's mean. One game has no standard error."""

    mean: float
    standard_error: float | None

    @classmethod
    def of(cls, sample: Floats) -> Sampled:
        return cls(float(sample.mean()), standard_error(sample))


class Loss(NamedTuple):
    """What a strategy's moves lose against the best ones, in a game. It is never negative."""

    total: Sampled
    holds: Sampled
    boxes: Sampled
    by_box: dict[str, Sampled]
    """`boxes`, by the box that was written."""
    implied_score: Sampled
    """Best play's exact mean, made worse by `total`: the strategy's mean, with far less noise."""

    def to_json(self) -> dict[str, Any]:
        parts = {key: each._asdict() for key, each in self._asdict().items() if key != "by_box"}
        return parts | {"by_box": {box: each._asdict() for box, each in self.by_box.items()}}


class Judged(Wrapper):
    """Plays as another strategy does, and holds each move against the best."""

    def __init__(self, player: Strategy, table: Table, threads: int | None) -> None:
        super().__init__(player)
        self._table = table
        self._best = BestPlay(Mean(table))
        self._threads = threads
        self._losses: list[Floats] = []
        """For each batch, [game, box]: the loss of writing that box. The holds' is last."""

    def begin(self, games: int, random: np.random.Generator) -> None:
        super().begin(games, random)
        self._losses.append(np.zeros((games, len(self.rules.boxes) + 1)))

    def decide(self, decisions: Decisions) -> Ints:
        moves = self.player.decide(decisions)
        games = decisions.positions.game
        verdict = self._best.judge(decisions, moves, self._threads)
        loss = verdict.best_worth - verdict.made_worth
        self._losses[-1][games, np.where(moves < 0, ~moves, -1)] += loss * (loss > TIE)
        return moves

    def loss(self, position: Position) -> Loss:
        """Of the games played so far, which began at `position`."""
        rules = position.rules
        losses = np.concatenate(self._losses)
        best = self._table.values_at(position.filled, position.counter_array) + (
            position.total or 0
        )
        return Loss(
            total=Sampled.of(losses.sum(axis=1)),
            holds=Sampled.of(losses[:, -1]),
            boxes=Sampled.of(losses[:, :-1].sum(axis=1)),
            by_box={rules.box_ids[b]: Sampled.of(losses[:, b]) for b in members(position.unfilled)},
            implied_score=Sampled.of(best - rules.sign * losses.sum(axis=1)),
        )
