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
from yahtzee_solver.tables.table import Table


class Outlook(NamedTuple):
    """[position]: one opponent's gain still to come."""

    rows: Rows
    excess: Floats
    """The mean that the row stands for, less the best mean that any play has."""
    variance: Floats
    is_playing: Bools


class Rivals:
    """The opponents of a starting position, and of any that follow it."""

    def __init__(self, store: TableStore, against: Sequence[Scorecard]) -> None:
        self._tables = [
            None if card.is_over else (chance_model(store, card), store.means(card))
            for card in against
        ]

    def outlooks(self, positions: Positions) -> list[Outlook]:
        return [
            _outlook(*tables, cards) if tables else _finished(len(cards))
            for tables, cards in zip(self._tables, positions.opponents, strict=True)
        ]


def _outlook(model: ChanceModel, means: Table, cards: Positions) -> Outlook:
    rules = model.rules
    rows = model.rows(cards.filled, cards.counters)
    mean, variance = rows.moments()
    excess = mean - rules.sign * means.values_at(cards.filled, cards.counters)
    is_playing = (cards.filled != rules.full_card) & ~rules.outcomes.out_of_lives(cards.counters)
    return Outlook(rows, excess, variance, is_playing)


def _finished(count: int) -> Outlook:
    rows = Rows(np.zeros(count, dtype=np.int64), np.tile([1.0, 0.0], (count, 1)))
    return Outlook(rows, np.zeros(count), np.zeros(count), np.zeros(count, dtype=bool))
