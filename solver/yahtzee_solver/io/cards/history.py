"""What the filled boxes of a card prove about the turns that filled them."""

from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from yahtzee_solver.arrays import members
from yahtzee_solver.errors import PositionError
from yahtzee_solver.io.cards.ways import Marks, Scores, Way, Ways
from yahtzee_solver.rules.game import Rules

ROUNDING = 1e-6
"""Payoffs this close are the same."""


class Span(NamedTuple):
    """The least and the most that a payoff can be."""

    low: float
    high: float

    @property
    def exact(self) -> float | None:
        return self.low if self.high - self.low < ROUNDING else None

    def holds(self, payoff: float) -> bool:
        return self.low - ROUNDING <= payoff <= self.high + ROUNDING


def weighted(amounts: Iterable[float], weights: Span) -> Span:
    """What one of some amounts can have paid, in a turn whose weight is not known."""
    paid = [amount * weight for amount in amounts for weight in weights]
    return Span(min(paid), max(paid))


class History:
    """The ways in which each filled box can have been written, given the scores it may hold.

    Each box is judged alone, so the ways include the true one and perhaps some that the other boxes
    rule out. What holds for all of them is certain. A card that no game leads to is refused.
    """

    def __init__(self, ways: Ways, scores: dict[int, Scores]) -> None:
        self.ways = ways
        self.rules = ways.rules
        self.filled = sum([1 << box for box in scores])
        turns = self.rules.turn_weights[: len(scores) or 1]
        self.weights = Span(min(turns), max(turns))
        """Those of the turns so far."""
        self._scores = scores
        self._marks = ways.marks(self.filled, scores)
        self._sums = self._add_up(apart=0, unearned=0)
        if self.rules.order:
            self._marks = self._marks._replace(jumped=self._jumped())
            self._sums = self._add_up(apart=0, unearned=0)

    def _add_up(self, apart: int, unearned: int) -> list[float]:
        rows = _rows(self.ways, self._marks, self.weights, apart, unearned)
        of_boxes = [rows[entry] for entry in self._scores.items()]
        return list(map(sum, zip(rows.zeros, *of_boxes, strict=True)))

    def _jumped(self) -> int:
        """Follow the game's order. The boxes that it never comes to were written out of order."""
        rules = self.rules
        may_jump = {box: any(way.may_jump for way in self.ways_of(box)) for box in self._scores}
        done = 0
        in_doubt = 0
        while due := int(rules.due(np.array(done))) & self.filled:
            box = min(members(due), key=may_jump.__getitem__)
            if may_jump[box]:
                in_doubt |= due  # Any of these may be the one that jumped.
            done |= 1 << box
        jumped = self.filled & ~done
        for box in members(jumped):
            if not may_jump[box]:
                first = members(int(rules.due(np.array(done))))
                titles = " or ".join(rules.boxes[each].title for each in first)
                raise PositionError(
                    f"{rules.boxes[box].title} cannot be filled like this yet: in {rules.name}, "
                    f"{titles} comes before it. Check which boxes are filled."
                )
        return jumped & ~in_doubt

    def ways_of(self, box: int) -> list[Way]:
        """Those of a filled box."""
        return self.ways.fitting(box, self._scores[box], self._marks)

    def scores(self, box: int) -> set[int]:
        """The card points that a filled box can hold."""
        return {way.points for way in self.ways_of(box)}

    def may_be_made(self, box: int) -> bool:
        return any(self._scores.get(box, ()))

    def pay(self, apart: int = 0, unearned: int = 0) -> Span:
        """What the boxes and the bonuses of single turns have paid.

        The bonuses in the mask `apart` are left out, and no turn earned those in `unearned`.
        """
        sums = self._add_up(apart, unearned) if apart or unearned else self._sums
        return Span(sums[0], sums[1])

    def times(self, bonus: int) -> tuple[int, int]:
        """How few and how many turns can have earned a bonus, whatever its limit."""
        place = 2 + 2 * bonus
        return int(self._sums[place]), int(self._sums[place + 1])

    def values(self, counter: int, upper_sum: int | None = None) -> set[int]:
        """What a counter of `ways.tallied` can stand at, with this upper sum if it is given."""
        own = self.ways.tallied[counter]
        place = 2 + 2 * (len(self.rules.bonuses) + counter)
        least = int(min(self._sums[place], own.goal))
        if least == min(self._sums[place + 1], own.goal):
            return {least}
        upper = self.rules.upper_boxes
        if upper_sum is None or not upper & own.boxes:
            upper = upper_sum = 0
        by_sum = {0: 1}  # For each upper sum so far, the values that go with it, as bits.
        for box in members((own.boxes | upper) & self.filled):
            is_upper = upper >> box & 1
            steps = {(way.points * is_upper, way.steps[counter]) for way in self.ways_of(box)}
            after: defaultdict[int, int] = defaultdict(int)
            for before, values in by_sum.items():
                for points, step in steps:
                    after[before + points] |= values << step
            by_sum = after
        values = by_sum.get(upper_sum, 0)
        short = set(members(values & (1 << own.goal) - 1))
        return short | {own.goal} if values >> own.goal else short

    def matters(self, index: int, values: set[int]) -> bool:
        """Whether the rest of the game can depend on which of these values a counter has."""
        if len(values) == 1:
            return False
        outcomes = self.rules.outcomes
        counter = self.rules.counters[index]
        unfilled = members(self.rules.full_card & ~self.filled)
        room = sum(int(outcomes.steps[outcomes.of_box[box], index].max()) for box in unfilled)
        if not counter.is_flag:
            goals = [tier.reach for tier in counter.tiers] or [counter.goal]
            return any(value < goal <= value + room for value in values for goal in goals)
        if max(values) + room < counter.goal:
            return False
        if index < outcomes.marked:
            table = outcomes.table[..., unfilled]
            if (table != table[:, :, outcomes.cases.without(("boxes made", counter.boxes))]).any():
                return True
        pays = outcomes.pays[:, self.filled >> outcomes.box & 1 == 0]
        return any((pays[flags] != pays[flags ^ 1 << index]).any() for flags in range(len(pays)))


class _Rows(dict[tuple[int, Scores], tuple[float, ...]]):
    """By box and scores: the least and the most that it adds to each of the sums of a `History`.

    Those are the pay, then the times of each bonus, then the steps of each counter.
    """

    def __init__(self, ways: Ways, marks: Marks, weights: Span, apart: int, unearned: int) -> None:
        self._ways = ways
        self._marks = marks
        self._rest = weights, apart, unearned
        self.zeros = (0.0,) * 2 * (1 + len(ways.rules.bonuses) + len(ways.tallied))

    def __missing__(self, entry: tuple[int, Scores]) -> tuple[float, ...]:
        marks = self._ways.bearing_on(*entry, self._marks)
        row = self[entry] = _row(self._ways, *entry, marks, *self._rest)
        return row


@lru_cache(maxsize=1 << 14)
def _row(
    all_ways: Ways,
    box: int,
    scores: Scores,
    marks: tuple[int, ...],
    weights: Span,
    apart: int,
    unearned: int,
) -> tuple[float, ...]:
    rules = all_ways.rules
    ways = all_ways.fitting(box, scores, Marks(*marks))
    if not ways:
        raise PositionError(
            f"{rules.boxes[box].title} can hold that score only {_need_of(rules, box)}. "
            "Check the score, and that every filled box is listed."
        )
    ways = [way for way in ways if not any(way.earns[bonus] for bonus in members(unearned))]
    if not ways:
        names = " or ".join(f"{rules.bonuses[bonus].name}_bonus" for bonus in members(unearned))
        raise PositionError(f"That score in {rules.boxes[box].title} earns {names}. Add it.")
    counted = [bonus for bonus in range(len(rules.bonuses)) if not apart >> bonus & 1]
    pays = [way.box_pay + sum(way.bonus_pays[bonus] for bonus in counted) for way in ways]
    row: list[float] = [*weighted(pays, weights)]
    for column in zip(*((*way.earns, *way.steps) for way in ways), strict=True):
        row += [min(column), max(column)]
    return tuple(row)


_rows = lru_cache(maxsize=256)(_Rows)
"""Finished cards have few distinct marks, so thousands of them share these."""


def _need_of(rules: Rules, box: int) -> str:
    for test in rules.boxes[box].when:
        if test.boxes and test.holds:
            state = "made" if test.test == "boxes made" else "filled"
            return f"once {rules.boxes[members(test.boxes)[0]].title} is {state}"
    return "as a Joker, and this card allows none"
