"""What writing a hand in a box scores and pays. This is the one place that says so.

Most hands score the same on any card. A few, such as five alike, depend on whether some sets of
boxes are full: these hands *watch* those sets. A *case* is a hand together with which of its
watched sets are full. Case `h` is hand `h` with none full, and the other cases follow the hands.
"""

from functools import cached_property

import numpy as np

from yahtzee_solver.arrays import Array, Bools, Floats, Ints, members
from yahtzee_solver.rules.mechanics import Mechanics
from yahtzee_solver.rules.model import Amount, Clause, Condition, Counter
from yahtzee_solver.rules.patterns import fit

NEVER_FULL = 1 << 62
"""What a hand watches in place of a set that does not concern it."""


class Cases:
    """The cases of a game, and how to find the case of a hand on a card."""

    def __init__(self, rules: Mechanics) -> None:
        hands = rules.hands
        self.all_alike: Bools = (hands.numbers == hands.numbers[:, :1]).all(axis=1)
        watches = self._watches(rules)
        self._names = list(watches)

        self.watched: Ints = np.array([*watches.values()], dtype=np.int64).reshape(-1, hands.count)
        """[watch, hand]: a set of boxes."""
        self.special: Ints = np.flatnonzero((self.watched != NEVER_FULL).any(axis=0))
        """The hands that watch anything."""
        more = (1 << len(watches)) - 1
        self.offset: Ints = np.zeros(hands.count, dtype=np.int64)
        """[hand]: added to a non-empty mask of full watches, it gives the case."""
        self.offset[self.special] = hands.count - 1 + more * np.arange(len(self.special))

        self.hand: Ints = np.concatenate([np.arange(hands.count), np.repeat(self.special, more)])
        """[case]: its hand."""
        self.full: Ints = np.arange(len(self.hand)) - self.offset[self.hand]
        """[case]: bit `w` is set where watch `w` is full."""
        self.full[: hands.count] = 0

    def _watches(self, rules: Mechanics) -> dict[int | str, Ints]:
        conditions = list(rules.conditions())
        repeated = {test.boxes for test in conditions if test.test == "extra"}
        if rules.joker != "none":
            repeated.add(rules.yahtzee_boxes)
        watches: dict[int | str, Ints] = {}
        for boxes in sorted(repeated):
            shows = fit(rules.boxes[members(boxes)[0]].patterns, rules.hands).shows
            watches[boxes] = np.where(shows, boxes, NEVER_FULL)
        if rules.joker != "none" or any(c.test == "matching box filled" for c in conditions):
            by_face = np.zeros(rules.dice.sides + 1, dtype=np.int64)
            for index, box in enumerate(rules.boxes):
                by_face[box.face or 0] |= 1 << index
            matching = by_face[rules.hands.numbers[:, 0]]
            watches["matching"] = np.where(self.all_alike, matching, NEVER_FULL)
            watches["lower"] = np.where(self.all_alike, by_face[0], NEVER_FULL)
        return watches

    def is_full(self, watch: int | str) -> Bools:
        """[case, 1]: whether a watched set is full: `matching`, `lower` or some repeated boxes."""
        return (self.full[:, np.newaxis] >> self._names.index(watch) & 1).astype(bool)

    def find(self, filled: Ints | int, hand: Ints | int) -> Ints:
        """The case of each hand on each card. The arguments broadcast."""
        full = np.zeros(np.broadcast(filled, hand).shape, dtype=np.int64)
        for bit, watched in enumerate(self.watched):
            full |= (watched[hand] & ~filled == 0) << bit
        return np.where(full, self.offset[hand] + full, hand)


class Scoring:
    """The rules applied to every case and box.

    Arrays end in the axes [case, box]. Those that can depend on more begin with [flags, roll],
    where `flags` has a bit for each flag counter. An axis that makes no difference has length 1.
    """

    def __init__(self, rules: Mechanics) -> None:
        self.rules = rules
        self.cases = cases = Cases(rules)
        self._flags = [counter.boxes for counter in rules.counters if counter.role == "flag"]
        self._numbers = rules.hands.numbers[cases.hand]
        self._sum = self._numbers.sum(axis=1, keepdims=True)

        fits = [fit(box.patterns, rules.hands) for box in rules.boxes]
        used_dice = np.transpose([each.dice for each in fits])[cases.hand]
        used_pips = np.transpose([each.pips for each in fits])[cases.hand]
        takes_joker = np.array([box.takes_joker for box in rules.boxes])
        self.as_joker: Bools = self._joker_values_apply() & takes_joker & (used_dice == 0)
        """Where the dice score only because they are a Joker."""
        if rules.joker == "original":
            is_upper = np.array([box.face is not None for box in rules.boxes])
            counts = ~(cases.is_full(rules.yahtzee_boxes) & is_upper)
            used_dice, used_pips = used_dice * counts, used_pips * counts
        self._used_dice = np.where(self.as_joker, rules.dice.number, used_dice)
        self._used_pips = np.where(self.as_joker, self._sum, used_pips)

        self.points: Ints = np.zeros(used_dice.shape, dtype=np.int64)
        """Card points."""
        for score in {box.score for box in rules.boxes}:
            boxes = [box.score == score for box in rules.boxes]
            self.points[:, boxes] = (self._amount(score) * (self._used_dice > 0))[:, boxes]

    def _joker_values_apply(self) -> Bools:
        if self.rules.joker == "none":
            return np.zeros((1, 1), dtype=bool)
        extra = self.cases.is_full(self.rules.yahtzee_boxes)
        return extra if self.rules.joker == "original" else extra & self.cases.is_full("matching")

    @cached_property
    def joker_allows(self) -> Bools:
        """Where the Joker's placement rule lets the dice go. A set order overrides that rule."""
        rules, cases = self.rules, self.cases
        if rules.joker in ("free", "none") or rules.order:
            return np.ones(self.points.shape, dtype=bool)
        faces = np.array([box.face or 0 for box in rules.boxes])
        allowed = (faces == 0) | cases.is_full("lower")
        if rules.joker == "forced":
            allowed = np.where(cases.is_full("matching"), allowed, faces == self._numbers[:, :1])
        result: Bools = allowed | ~cases.is_full(rules.yahtzee_boxes)
        return result

    def out_of_order(self) -> Bools:
        """[1, roll, case, box]: where a box may be written although it is not due."""
        allowed = np.zeros((1, 1, *self.points.shape), dtype=bool)
        for clause in self.rules.order.exceptions if self.rules.order else ():
            allowed = allowed | self._applies(clause)
        return allowed

    def box_payoff(self) -> Floats:
        """[flags, roll, case, box]: what the box pays, without bonuses."""
        payoff = self.points.astype(np.float64)[np.newaxis, np.newaxis]
        for clause in self.rules.payoffs:
            payoff = np.where(self._applies(clause), self._by_roll(clause.pays), payoff)
        return payoff * self._weights

    def bonus_payoff(self, bonus: Clause) -> Floats:
        """[flags, roll, case, box]: what a bonus adds."""
        if not bonus.pays:
            return np.zeros((1, 1, *self.points.shape))
        return np.where(self._applies(bonus), self._by_roll(bonus.pays) * self._weights, 0.0)

    def steps(self, counter: Counter) -> Ints:
        """How far the move advances a counter, if it is made on the last ordinary roll."""
        tallies: dict[str, Array] = {
            "card points": self.points,
            "used dice": self._used_dice,
            "zeros": self.points == 0,
            "boxes made": self.points > 0,
            "rolls": np.zeros_like(self.points),
        }
        steps: Ints = np.minimum(tallies[counter.tally] * self._among(counter.boxes), counter.goal)
        return steps

    @property
    def _weights(self) -> Floats:
        return np.array([box.weight for box in self.rules.boxes], dtype=np.float64)

    def _among(self, boxes: int) -> Bools:
        among: Bools = boxes >> np.arange(len(self.rules.boxes)) & 1 == 1
        return among

    def _amount(self, amount: Amount) -> Floats:
        measures: dict[str, Array | int] = {
            "one": 1,
            "sum": self._sum,
            "used sum": self._used_pips,
            "unused sum": self._sum - self._used_pips,
            "used dice": self._used_dice,
            "unused dice": self.rules.dice.number - self._used_dice,
            "card points": self.points,
        }
        total = np.zeros(self.points.shape)
        for factor, measure in amount:
            total += factor * measures[measure]
        return total

    def _by_roll(self, amounts: tuple[Amount, ...]) -> Floats:
        rolls = self.rules.rolls if len(amounts) > 1 else 1
        by_roll = [self._amount(amounts[min(roll, len(amounts) - 1)]) for roll in range(rolls)]
        return np.array([by_roll])

    def _applies(self, clause: Clause) -> Bools:
        applies = self._among(clause.boxes).reshape(1, 1, 1, -1)
        for condition in clause.when:
            applies = applies & (self._test(condition) == condition.holds)
        return applies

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
            case "extra":
                return self.cases.is_full(condition.boxes)
            case "matching box filled":
                return self.cases.is_full("matching")
            case "boxes made":
                flags = np.arange(1 << len(self._flags)).reshape(-1, 1, 1, 1)
                return flags & 1 << self._flags.index(condition.boxes) > 0
