"""Forward passes from a position, for explanations and statistics."""

from __future__ import annotations

import numpy as np

from yahtzee_solver.advice.adviser import Adviser
from yahtzee_solver.arrays import Floats, Ints
from yahtzee_solver.engine import compiled
from yahtzee_solver.objectives.best_play import BestPlay
from yahtzee_solver.objectives.mean import Mean
from yahtzee_solver.position import Position
from yahtzee_solver.rules.model import Tier
from yahtzee_solver.tables.store import TableStore


def mean_play_scores(
    store: TableStore, position: Position, hand: int | None, roll: int
) -> tuple[Floats, Floats]:
    """What can still come from a hand, or before the first roll, and the chance of each."""
    table = store.means_in_memory(position)
    this_turn = Adviser(Mean(table), position).turn.outcome_chances(hand, roll)[np.newaxis]
    later = BestPlay(Mean(table)).outcome_chances

    def chances(filled: Ints, counters: Ints) -> Floats:
        return this_turn if filled[0] == position.filled else later(filled, counters)

    start = table.space.index_of(position)
    scores = compiled.ScoreChances(store.rules, store.threads)
    with store.reporter.task("Following play for the mean") as progress:
        for turn in compiled.forward_pass(table.space, chances, start, store.threads, progress):
            scores.advance(turn)
    return scores.totals()


def known_bonuses(position: Position) -> list[tuple[int, Tier]]:
    """Each running total and its bonuses, but for any whose fate the position does not tell.

    The short form may leave out a finished section's sum, and then its counter reads 0.
    """
    rules = position.rules
    told = position.unfilled | rules.mask(lambda box: box.id in position.card)
    return [
        (number, tier)
        for number, (counter, value) in enumerate(
            zip(rules.counters, position.counters, strict=True)
        )
        if value or counter.boxes & position.unfilled or not counter.boxes & ~told
        for tier in counter.tiers
    ]
