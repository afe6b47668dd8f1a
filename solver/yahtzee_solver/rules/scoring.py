"""What writing a hand in a box scores and pays. This is the one place that says so."""

import numpy as np

from yahtzee_solver.arrays import Array, Bools, Floats, Ints
from yahtzee_solver.rules.cases import MATCHING, Cases, boxes_of
from yahtzee_solver.rules.mechanics import Mechanics
from yahtzee_solver.rules.model import Amount, Clause, Condition, Counter, Joker
from yahtzee_solver.rules.patterns import fit


class Scoring:
    """The rules applied to every case and box.

    Arrays have the axes [roll - 1, case, box]. Payoffs have `flags` before them, which has a bit
    for each counter that conditions test. An axis that makes no difference can have length 1.
    """

    def __init__(self, rules: Mechanics) -> None:
        self.rules = rules
        self.cases = cases = Cases(rules)
        self._flags = [each for each in rules.counters if each.is_flag]
        self._sum = rules.hands.numbers[cases.hand].sum(axis=1, keepdims=True)
        self._shape = (1, len(cases.hand), len(rules.boxes))

        fits = [fit(box.patterns, rules.hands) for box in rules.boxes]
        self._used_dice = np.transpose([each.dice for each in fits])[np.newaxis, cases.hand]
        self._used_pips = np.transpose([each.pips for each in fits])[np.newaxis, cases.hand]
        self.points: Ints = np.zeros(self._shape, dtype=np.int64)
        """Card points."""
        self.as_joker: Bools = np.zeros(self._shape, dtype=bool)
        """Where the dice score only because they are a Joker."""
        self.joker_allows: Bools = np.ones(self._shape, dtype=bool)
        """Where the Joker's rule of placement lets the dice go. A set order overrides that rule."""

        joker = rules.joker
        if joker and joker.values:
            takes_joker = self._among(rules.mask(lambda box: box.takes_joker))
            self._use_all(self.is_joker(*joker.values) & takes_joker & (self._used_dice == 0))
        for index, box in enumerate(rules.boxes):
            if box.when:
                self._use_none(self._among(1 << index) & ~self.holds(box.when))
        for score in dict.fromkeys(box.score for box in rules.boxes):
            boxes = self._among(sum(1 << i for i, b in enumerate(rules.boxes) if b.score == score))
            self._write(boxes & (self._used_dice > 0), score)
        if joker:
            self._apply_joker(joker)

    def is_joker(self, *also: Condition) -> Bools:
        """Where the dice are a Joker, and any further conditions hold."""
        assert self.rules.joker
        return self.holds((*self.rules.joker.when, *also))

    def joker_once_extra(self) -> Bools:
        """As `is_joker` if the Yahtzee box were filled: outcomes do not tell that."""
        joker = self.rules.joker
        all_alike = self.cases.all_alike[self.cases.hand, np.newaxis]
        when = tuple(c for c in joker.when if c != self.rules.extra_yahtzee) if joker else ()
        return all_alike & self.holds(when) & bool(joker)

    def _apply_joker(self, joker: Joker) -> None:
        is_joker = self.is_joker()
        for boxes, score in joker.scores:
            chosen = is_joker & self._among(boxes)
            before = self.points
            self._use_all(chosen)
            self._write(chosen, (score,))
            self._use_none(chosen & (self.points == 0))
            self.as_joker &= ~chosen | (self.points != before)
        if not self.rules.order:
            allowed = self.joker_allows
            for place in reversed(joker.goes[:-1]):
                own = self._among(boxes_of(self.rules, place)[self.cases.hand, np.newaxis])
                allowed = np.where(self.cases.is_full(place), allowed, own)
            self.joker_allows = allowed | ~is_joker

    def _use_all(self, where: Bools) -> None:
        self.as_joker = self.as_joker | where
        self._used_dice = np.where(where, self.rules.dice.number, self._used_dice)
        self._used_pips = np.where(where, self._sum, self._used_pips)

    def _use_none(self, where: Bools) -> None:
        self.as_joker = self.as_joker & ~where
        self._used_dice = self._used_dice * ~where
        self._used_pips = self._used_pips * ~where

    def _write(self, where: Bools, score: tuple[Amount, ...]) -> None:
        self.points = np.where(where, self._by_roll(score).astype(np.int64), self.points)

    def out_of_order(self) -> Bools:
        """Where a box may be written although it is not due."""
        allowed = np.zeros(self._shape, dtype=bool)
        for clause in self.rules.exceptions:
            allowed = allowed | self._among(clause.boxes) & self.holds(clause.when)
        return allowed

    def box_payoff(self) -> Floats:
        """What the box pays, without bonuses."""
        payoff = self.points.astype(np.float64)[np.newaxis]
        for clause in self.rules.payoffs:
            payoff = np.where(self._pays(clause), self._by_roll(clause.pays), payoff)
        return payoff * self._weights

    def bonus_payoff(self, bonus: Clause) -> Floats:
        """What a bonus adds."""
        if not bonus.pays:
            return np.zeros((1, *self._shape))
        pays = self._pays(bonus)
        if limit := self.rules.limit_of(bonus):
            pays = pays & ~self._is_set(limit)
        return np.where(pays, self._by_roll(bonus.pays) * self._weights, 0.0)

    def steps(self, counter: Counter) -> Ints:
        """How far the move advances a counter. The bank's steps are `Outcomes`' to say."""
        tallies: dict[str, Array] = {
            "card points": self.points,
            "used dice": self._used_dice,
            "zeros": self.points == 0,
            "boxes made": self.points > 0,
            "times": self.holds(counter.when) & np.ones(self._shape, dtype=bool),
            "rolls": np.zeros_like(self.points),
        }
        steps: Ints = np.minimum(tallies[counter.tally] * self._among(counter.boxes), counter.goal)
        return steps

    @property
    def _weights(self) -> Floats:
        return np.array([box.weight for box in self.rules.boxes], dtype=np.float64)

    def _among(self, boxes: Ints | int) -> Bools:
        among: Bools = boxes >> np.arange(len(self.rules.boxes)) & 1 == 1
        return among

    def _amount(self, amount: Amount, roll: int) -> Floats:
        """[case, box]"""
        dice = on_roll(self._used_dice, roll)
        pips = on_roll(self._used_pips, roll)
        measures: dict[str, Array | int] = {
            "one": 1,
            "sum": self._sum,
            "used sum": pips,
            "unused sum": self._sum - pips,
            "used dice": dice,
            "unused dice": self.rules.dice.number - dice,
            "card points": on_roll(self.points, roll),
        }
        total = np.zeros(self._shape[1:])
        for factor, measure in amount:
            total += factor * measures[measure]
        return total

    def _by_roll(self, amounts: tuple[Amount, ...]) -> Floats:
        varies = max(len(amounts), len(self.points), len(self._used_dice)) > 1
        rolls = range(1, 1 + (self.rules.rolls if varies else 1))
        return np.array([self._amount(amounts[min(n, len(amounts)) - 1], n) for n in rolls])

    def _pays(self, clause: Clause) -> Bools:
        """Where a payoff or a bonus applies. It reads `BOX made` from the flags, for every hand."""
        applies = self._among(clause.boxes).reshape(1, 1, 1, -1)
        for condition in clause.when:
            if condition.test == "boxes made":
                flag = next(each for each in self._flags if each.boxes == condition.boxes)
                applies = applies & (self._is_set(flag) == condition.holds)
            else:
                applies = applies & self.holds((condition,))
        return applies

    def _is_set(self, flag: Counter) -> Bools:
        flags = np.arange(1 << len(self._flags)).reshape(-1, 1, 1, 1)
        return flags & 1 << self._flags.index(flag) > 0

    def holds(self, conditions: tuple[Condition, ...]) -> Bools:
        """Where some conditions all hold. The cases must watch the boxes that they name."""
        holds = np.ones((1, 1, 1), dtype=bool)
        for condition in conditions:
            holds = holds & (self._test(condition) == condition.holds)
        return holds

    def _test(self, condition: Condition) -> Bools:
        low, high = condition.bounds
        match condition.test:
            case "made":
                return self.points > 0
            case "used dice":
                return (low <= self._used_dice) & (self._used_dice <= high)
            case "roll":
                return np.equal(np.arange(1, self.rules.rolls + 1).reshape(-1, 1, 1), low)
            case "pattern":
                assert condition.pattern is not None
                return fit([condition.pattern], self.rules.hands).shows[self.cases.hand, np.newaxis]
            case "extra" | "boxes made":
                return self.cases.is_full((condition.test, condition.boxes))
            case "matching box filled":
                return self.cases.is_full(MATCHING)


def by_roll(array: Array, shape: tuple[int, ...]) -> Array:
    """An array of `Scoring` with all its axes in full. Its last roll stands for the spare ones."""
    if 1 < len(array) < shape[0]:
        array = array[np.minimum(np.arange(shape[0]), len(array) - 1)]
    return np.broadcast_to(array, shape)


def on_roll(array: Array, roll: int) -> Array:
    """[case, box]: an array of `Scoring` on one roll, counted from 1."""
    of_roll: Array = array[min(roll, len(array)) - 1]
    return of_roll
