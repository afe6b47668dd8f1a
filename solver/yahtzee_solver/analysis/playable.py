"""Whose strategy can be played under whose rules, and how it then reads the card."""

from functools import lru_cache

import numpy as np

from yahtzee_solver.arrays import Ints
from yahtzee_solver.position import Position
from yahtzee_solver.rules.cases import MATCHING
from yahtzee_solver.rules.game import Rules
from yahtzee_solver.rules.model import Condition
from yahtzee_solver.rules.outcomes import ILLEGAL
from yahtzee_solver.rules.scoring import by_roll


def why_not_playable(strategy: Position, actual: Position) -> str:
    """Why one game's strategy cannot be played on another's card; empty if it can."""
    ours = strategy.rules
    theirs = actual.rules
    if ours.box_ids != theirs.box_ids or strategy.filled != actual.filled:
        return "the cards have different boxes"
    if (ours.dice, ours.rolls) != (theirs.dice, theirs.rolls):
        return "the dice or the number of rolls differ"
    if (strategy.spare, ours.save_rolls) != (actual.spare, theirs.save_rolls):
        return "the spare rolls differ"
    if ours.lives and not 0 < theirs.lives <= ours.lives:
        return "the strategy has no moves after the zero that ends its own game"
    if steps_read(ours, theirs) is None:
        return "the card can hold entries that the strategy's bonuses do not know"
    return ""


@lru_cache(maxsize=128)
def steps_read(strategy: Rules, actual: Rules) -> Ints | None:
    """[outcome of `actual`, counter of `strategy`]: how the entry moves it, if it can take it."""
    own = strategy.outcomes
    outcomes = actual.outcomes
    steps = np.zeros((outcomes.count, len(strategy.counters)), dtype=np.int64)
    table = outcomes.table[:, 1]
    is_legal = table != ILLEGAL
    for number, counter in enumerate(strategy.counters):
        if counter.role == "bank":
            steps[:, number] = outcomes.steps[:, -1] if actual.has_bank else 0
            continue
        if (when := _readable(counter.when, actual)) is None:
            return None
        moved = by_roll(outcomes.scoring.steps(counter._replace(when=when)), table.shape)[is_legal]
        steps[table[is_legal], number] = moved
        if (steps[table[is_legal], number] != moved).any():
            return None
        for ours, theirs in zip(own.of_box, outcomes.of_box, strict=True):
            if not np.isin(steps[theirs, number], own.steps[ours, number]).all():
                return None
    return steps


def _readable(when: tuple[Condition, ...], rules: Rules) -> tuple[Condition, ...] | None:
    """Another game's conditions for a limited bonus, as far as these rules' cases tell them.

    `BOX made` can be left out beside `extra BOX`. If it fails then, it fails for good, and so the
    count of that bonus no longer matters.
    """
    cases = rules.outcomes.cases
    kept = []
    for test in when:
        watch = MATCHING if test.test == "matching box filled" else (test.test, test.boxes)
        if cases.watches(watch) or not (test.boxes or watch == MATCHING):
            kept.append(test)
        elif test.test != "boxes made" or Condition("extra", boxes=test.boxes) not in when:
            return None
    return tuple(kept)
