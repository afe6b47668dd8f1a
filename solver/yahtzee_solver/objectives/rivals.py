"""What the chance model says of the opponents' cards."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from yahtzee_solver.arrays import Bools, Floats
from yahtzee_solver.engine.games import Positions
from yahtzee_solver.rules.scorecard import Scorecard
from yahtzee_solver.tables.chances.model import ChanceModel, Rows
from yahtzee_solver.tables.chances.source import chance_model
from yahtzee_solver.tables.store import TableStore


class RivalOutlook(NamedTuple):
    """[position]: one opponent's gain still to come."""

    rows: Rows
    excess: Floats
    """The mean that the row stands for, less the best mean that any play has."""
    is_playing: Bools


class Rivals:
    """The opponents of a starting position, and of any that follow it."""

    def __init__(self, store: TableStore, against: Sequence[Scorecard]) -> None:
        self._models = [None if card.is_over else chance_model(store, card) for card in against]

    def outlooks(self, positions: Positions) -> list[RivalOutlook]:
        return [
            _outlook(model, cards) if model else _finished(len(cards))
            for model, cards in zip(self._models, positions.opponents, strict=True)
        ]


def _outlook(model: ChanceModel, cards: Positions) -> RivalOutlook:
    rules = model.rules
    states = model.numbers(cards.filled, cards.counters)
    rows = model.rows(states, are_many=len(cards) > 1)
    is_playing = (cards.filled != rules.full_card) & ~rules.outcomes.out_of_lives(cards.counters)
    return RivalOutlook(rows, model.excess(states, rows.mean), is_playing)


def _finished(count: int) -> RivalOutlook:
    zeros = np.zeros(count)
    rows = Rows(zeros.astype(np.int64), np.tile([1.0, 0.0], (count, 1)), zeros, zeros)
    return RivalOutlook(rows, zeros, np.zeros(count, dtype=bool))
