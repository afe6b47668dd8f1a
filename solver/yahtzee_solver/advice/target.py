"""The objective of a target: an outcome is worth the best chance of what is then still needed."""

from __future__ import annotations

from numbers import Real

import numpy as np

from yahtzee_solver.advice.chances import Chances
from yahtzee_solver.advice.endings import FARTHEST, Endings, our_gain
from yahtzee_solver.advice.ranking import Outlook
from yahtzee_solver.arrays import Floats
from yahtzee_solver.errors import PositionError, quote
from yahtzee_solver.position import Position
from yahtzee_solver.tables.targets import chances_at, check_whole_numbers


def target_outlook(chances: Chances, position: Position, target: int) -> Outlook:
    """The turn as seen by a player who wants a final total of `target` or better."""
    rules = position.rules
    check_whole_numbers(rules)
    is_number = isinstance(target, Real) and not isinstance(target, bool)
    if not (is_number and abs(target) <= FARTHEST and target % 1 == 0):
        raise PositionError(f"{quote(target)} is not a target. Give a final score, such as 250.")
    need = rules.sign * int(target) - our_gain(position)
    details = {"target": int(target), "need": rules.sign * need}
    return Outlook("target", chances_of(chances, position, need, 1.0), details=details)


def chances_of(chances: Chances, position: Position, need: int, share: float) -> Floats:
    """[outcome]: the best chance to gain more than `need`, with just that counting as `share`."""
    rules = position.rules
    if position.is_over:
        return np.full(rules.outcomes.count, share if need == 0 else float(need < 0))
    after = Endings.of(rules, position.filled, position.counter_array)
    needs = need - after.gain
    reach = int((rules.sign * needs).max())
    if share == 1 and (table := chances.stored(reach)):
        rows = table.rows(after.filled, after.counters)
        if table.reach >= reach:  # reading may have replaced a damaged table with a shorter one
            return after.by_outcome(chances_at(rows, needs[:, np.newaxis] - table.gains[0])[:, 0])
    finished = Position(rules, rules.full_card, (0,) * len(rules.counters), None)
    return after.by_outcome(chances.race(position, finished, need, share, after))
