"""All the ways in which a box can be written, and those that fit a given card."""

from functools import cache, lru_cache
from typing import NamedTuple, TypeAlias

import numpy as np

from yahtzee_solver.arrays import members
from yahtzee_solver.rules.cases import NEVER_FULL
from yahtzee_solver.rules.game import Rules
from yahtzee_solver.rules.outcomes import ILLEGAL
from yahtzee_solver.rules.scoring import by_roll

Scores: TypeAlias = tuple[int, ...]
"""The card points that a filled box may hold. On a whole card there is just one."""


class Way(NamedTuple):
    """One way to write a box: what it takes of the earlier turns, and what it gives."""

    points: int
    needs: int
    """The marks that the card had before it."""
    raised: int
    """The flags that were raised before it."""
    lowered: int
    """The flags that it leaves down for good: they are down, and it needs their boxes filled."""
    may_jump: bool
    """Whether it is allowed out of the game's order."""
    box_pay: float
    bonus_pays: tuple[float, ...]
    """By bonus, whatever its limit."""
    earns: tuple[bool, ...]
    """By bonus: whether this counts as one of its times."""
    steps: tuple[int, ...]
    """By counter of `Ways.tallied`."""


class Marks(NamedTuple):
    """What a card's boxes say that bears on the ways of each one."""

    possible: int
    """The marks of `rules/cases.py` that the card may have."""
    may_be_raised: int
    surely_raised: int
    jumped: int = 0
    """The boxes that were written out of order."""


class Ways:
    """The ways of one game. Those of a box are listed when they are first asked for."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self._unpaid = [total for total in rules.totals if not total.is_paid]
        self.tallied = (*rules.counters, *self._unpaid)
        """The game's counters, then the running totals that stand on the card and pay nothing."""
        self.flags = [members(each.boxes) for each in rules.counters if each.role == "flag"]
        """By flag: its boxes, which raise it when all are made."""
        self.limit_counters = [
            rules.counters.index(limit) if (limit := rules.limit_of(bonus)) else None
            for bonus in rules.bonuses
        ]
        """By bonus: the counter of its times, if it has one."""
        self.of_box = cache(self._list)
        self._needs_of = lru_cache(maxsize=1 << 12)(self._list_needs)
        self._needs = cache(self._find_needs)
        self.rates = cache(self._rates)

    def marks(self, filled: int, scores: dict[int, Scores]) -> Marks:
        may_be_raised = 0
        surely_raised = 0
        for bit, boxes in enumerate(self.flags):
            held = [scores.get(box, (0,)) for box in boxes]
            may_be_raised |= all(map(any, held)) << bit
            surely_raised |= all(map(all, held)) << bit
        return Marks(filled | self._as_marks(may_be_raised), may_be_raised, surely_raised)

    def _as_marks(self, flags: int) -> int:
        """The first flags are marks too."""
        return (flags & (1 << len(self.rules.marked)) - 1) << len(self.rules.boxes)

    def bearing_on(self, box: int, scores: Scores, marks: Marks) -> tuple[int, ...]:
        """The fields of marks that allow a box the same ways, and that many cards have."""
        possible, may_be_raised, surely_raised, jumped = marks
        met = 0
        for needs in self._needs_of(box, scores):
            if not needs & ~possible:
                met |= needs
        return met, may_be_raised, surely_raised, jumped & 1 << box

    def _list_needs(self, box: int, scores: Scores) -> set[int]:
        return {way.needs for way in self.of_box(box) if way.points in scores and way.needs}

    def fitting(self, box: int, scores: Scores, marks: Marks) -> list[Way]:
        """The ways of a filled box that a card with these marks allows."""
        must_jump = marks.jumped >> box & 1
        return [
            way
            for way in self.of_box(box)
            if way.points in scores
            and not way.needs & ~marks.possible
            and not way.raised & ~marks.may_be_raised
            and not way.lowered & marks.surely_raised
            and (way.may_jump or not must_jump)
        ]

    def _list(self, box: int) -> tuple[Way, ...]:
        distinct = set()
        for case, may_jump, outcome, *unpaid_steps in self._endings(box):
            for raised in range(1 << len(self.flags)):
                needs = self._needs(case, raised)
                if needs is not None and not needs >> box & 1:
                    distinct.add((outcome, needs, raised, bool(may_jump), tuple(unpaid_steps)))
        ways = {self._way(*each) for each in distinct}
        if self.rules.zero_by_choice:
            ways.add(self._zero_by_choice(box))
        return tuple(ways)

    def _endings(self, box: int) -> set[tuple[int, ...]]:
        """The distinct rows of: a case or -1, whether it may jump, an outcome, the unpaid steps."""
        outcomes = self.rules.outcomes
        cases = outcomes.cases
        out_of_order, when_due = outcomes.table[: self.rules.rolls, :, :, box].swapaxes(0, 1)
        shape = (*when_due.shape, len(self.rules.boxes))
        columns = [
            np.where(cases.offset[cases.hand], np.arange(len(cases.hand)), -1),
            out_of_order != ILLEGAL,
            when_due,
            *(by_roll(outcomes.scoring.steps(each), shape)[..., box] for each in self._unpaid),
        ]
        legal = [np.broadcast_to(each, when_due.shape)[when_due != ILLEGAL] for each in columns]
        return set(zip(*(each.tolist() for each in legal), strict=True))

    def _find_needs(self, case: int, raised: int) -> int | None:
        """The marks of a card in a case, with these flags. None if there is no such card."""
        cases = self.rules.outcomes.cases
        needs = self._as_marks(raised)
        for bit in members(raised):
            needs |= self.rules.counters[bit].boxes
        if case >= 0:
            needs |= int(cases.needs[case])
            full = int(cases.full[case])
            for bit, watched in enumerate(cases.watched[:, cases.hand[case]].tolist()):
                if not full >> bit & 1 and not watched & ~needs:
                    return None
        impossible = NEVER_FULL | self._as_marks(~raised)
        return None if needs & impossible else needs

    def _way(
        self, outcome: int, needs: int, raised: int, may_jump: bool, unpaid_steps: tuple[int, ...]
    ) -> Way:
        rules = self.rules
        lowered = 0
        for bit in range(len(self.flags)):
            lowered |= (not rules.counters[bit].boxes & ~needs) << bit
        box_pay, *bonus_pays = rules.outcomes.parts[:, raised, outcome].tolist()
        steps = rules.outcomes.steps[outcome].tolist()
        if rules.has_bank:
            steps[-1] = 0
        earns = [
            bool(pay if counter is None else steps[counter])
            for pay, counter in zip(bonus_pays, self.limit_counters, strict=True)
        ]
        return Way(
            points=int(rules.outcomes.points[outcome]),
            needs=needs,
            raised=raised,
            lowered=lowered & ~raised,
            may_jump=may_jump,
            box_pay=box_pay,
            bonus_pays=tuple(bonus_pays),
            earns=tuple(earns),
            steps=(*steps, *unpaid_steps),
        )

    def _zero_by_choice(self, box: int) -> Way:
        """It pays nothing, and moves only the counts of zeros."""
        bonuses = len(self.rules.bonuses)
        steps = tuple(each.boxes >> box & (each.tally == "zeros") for each in self.tallied)
        return Way(0, 0, 0, 0, False, 0.0, (0.0,) * bonuses, (False,) * bonuses, steps)

    def _rates(self, bonus: int) -> tuple[float, float]:
        """The least and the most that one weighted card point of a bonus pays."""
        clause = self.rules.bonuses[bonus]
        rates = [
            way.bonus_pays[bonus] / written
            for box in members(clause.boxes)
            if (written := self.rules.boxes[box].weight * clause.points)
            for way in self.of_box(box)
            if way.earns[bonus]
        ]
        return min(rates, default=0.0), max(rates, default=0.0)


@lru_cache(maxsize=16)
def ways_of(rules: Rules) -> Ways:
    return Ways(rules)
