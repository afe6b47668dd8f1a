"""The ways in which a turn can end: a game as the arrays that solvers and referees read."""

import hashlib
from functools import cached_property

import numpy as np

from yahtzee_solver.arrays import Array, Bools, Floats, Ints, distinct_columns
from yahtzee_solver.rules.mechanics import Mechanics
from yahtzee_solver.rules.scoring import Scoring, by_roll

ILLEGAL = -1


class Outcomes:
    """An *outcome* is a box with what is written in it, what that pays and which counters it moves.

    Many hands share an outcome, so an objective has only to say what each outcome is worth: under
    two hundred numbers for the standard game. Outcomes are sorted by box, then by their steps.

    In a game with a bank of spare rolls, the bank's step is the rolls that the turn saves, less
    those that it spends. A spare roll scores as the last ordinary roll does.

    Methods take arrays of turn starts: `filled` is [...] and `counters` is [..., counter].
    """

    def __init__(self, rules: Mechanics) -> None:
        self.rules = rules
        self.scoring = scoring = Scoring(rules)
        self.cases = scoring.cases
        self.goals: Ints = np.array([counter.goal for counter in rules.counters], dtype=np.int64)
        roles = np.array([counter.role for counter in rules.counters], dtype=str)
        is_flag = np.array([counter.is_flag for counter in rules.counters], dtype=np.int64)
        self.flag_bits: Ints = is_flag << np.arange(len(roles))
        """[counter]: its bit in `flags`, or 0."""
        self.marked = len(rules.marked)
        """How many of the first counters the moves depend on: see `marks`."""
        self.is_lives: Bools = roles == "lives"
        self._is_bank: Bools = roles == "bank"
        tiers = _tiers(rules)
        self.tier_goals: Ints = tiers[..., 0].astype(np.int64)
        self.tier_pays: Floats = tiers[..., 1].copy()
        """[counter, tier]: what it pays on the turn that takes it to `tier_goals`."""

        pays = [scoring.box_payoff(), *(scoring.bonus_payoff(bonus) for bonus in rules.bonuses)]
        flags = int(self.flag_bits.sum()) + 1
        facts: list[Array] = [
            *(scoring.steps(counter) for counter in rules.counters),
            scoring.points,
            self.cases.all_alike[np.newaxis, self.cases.hand, np.newaxis],
            scoring.joker_once_extra(),
            *(each[flag % len(each)] for each in pays for flag in range(flags)),
            scoring.joker_allows,
            scoring.out_of_order(),
        ]
        rolls = rules.most_rolls if rules.has_bank else max(map(len, facts))
        shape = (rolls, *scoring.points.shape[1:])
        *facts, legal, out_of_order = (by_roll(each, shape) for each in facts)
        if rules.has_bank:
            facts[len(roles) - 1] = bank_steps(rules)[:, np.newaxis, np.newaxis]
        columns = [np.arange(len(rules.boxes)), *facts]
        keys = np.array([np.broadcast_to(each, shape)[legal] for each in columns], dtype=np.float64)
        examples, numbers = distinct_columns(keys)
        whole, parts = np.split(keys[:, examples], [len(roles) + 4])

        self.count = len(examples)
        self.box: Ints = whole[0].astype(np.int64)
        self.steps: Ints = np.ascontiguousarray(whole[1:-3].T, dtype=np.int64)
        """[outcome, counter]"""
        self.points: Ints = whole[-3].astype(np.int64)
        self.all_alike: Bools = whole[-2] == 1
        self._joker_once_extra: Bools = whole[-1] == 1
        self.parts: Floats = parts.reshape(len(pays), flags, self.count) + 0.0
        """[part, flags, outcome]: what the box pays, then what each of `rules.bonuses` adds."""
        self.pays: Floats = self.parts.sum(axis=0)
        """[flags, outcome]: the sum of the parts."""

        when_due = np.full(shape, ILLEGAL)
        when_due[legal] = numbers
        table = np.stack([np.where(out_of_order, when_due, ILLEGAL), when_due], axis=1)
        self.table: Ints = np.broadcast_to(table, (rules.most_rolls, *table.shape[1:]))
        """[roll - 1, whether the box is due, case, box]: the outcome, or `ILLEGAL`."""

    def __reduce__(self) -> tuple[object, tuple[Mechanics, str]]:
        return getattr, (self.rules, "outcomes")

    def marks(self, filled: Ints | int, counters: Ints) -> Ints:
        """All that the moves depend on: the filled boxes, and above their bits the first flags."""
        if not self.marked:
            return np.asarray(filled)
        return filled | (self.flags(counters) & (1 << self.marked) - 1) << len(self.rules.boxes)

    def find(self, filled: Ints | int, counters: Ints, hand: Ints | int, roll: Ints | int) -> Ints:
        """[..., box]: the outcome of writing a hand in each box, or `ILLEGAL`."""
        cards, hands, rolls = (np.asarray(each)[..., np.newaxis] for each in (filled, hand, roll))
        boxes = np.arange(len(self.rules.boxes))
        return self.find_in(boxes, cards, counters[..., np.newaxis, :], hands, rolls)

    def find_in(self, box: Ints, filled: Ints, counters: Ints, hand: Ints, roll: Ints) -> Ints:
        """The outcome of writing a hand in one box, or `ILLEGAL`. The arguments broadcast."""
        case = self.cases.find(self.marks(filled, counters), hand)
        found = self.table[roll - 1, self.rules.due(filled) >> box & 1, case, box]
        return np.where(filled >> box & 1, ILLEGAL, found)

    def legal_boxes(self, filled: Ints, counters: Ints, hand: Ints, roll: Ints) -> Ints:
        """[decision]: the boxes in which `find` has an outcome, as bits."""
        case = hand.copy()
        due = self.rules.due(filled)
        few = np.flatnonzero(self.cases.offset.take(hand))  # other hands have only one case
        case[few] = self.cases.find(self.marks(filled[few], counters[few]), hand[few])
        place = (roll - 1) * self.table.shape[2] + case
        out_of_order, when_due = (each.take(place) for each in self.legal_by_case)
        boxes: Ints = (out_of_order & ~due | when_due & due) & ~filled
        return boxes

    @cached_property
    def legal_by_case(self) -> Ints:
        """[whether they are due, roll - 1, case]: the boxes that have an outcome, as bits."""
        boxes: Ints = (self.table != ILLEGAL) @ (1 << np.arange(len(self.rules.boxes)))
        return np.ascontiguousarray(boxes.swapaxes(0, 1))

    def is_joker(self, filled: Ints, outcome: Ints) -> Bools:
        """Whether an outcome on a card is that of a Joker. The arguments broadcast."""
        joker = self.rules.joker
        extra = self.rules.extra_yahtzee
        first = extra.boxes if joker and extra in joker.when else 0
        is_joker: Bools = self._joker_once_extra[outcome] & (filled & first == first)
        return is_joker

    def flags(self, counters: Ints) -> Ints:
        """Which flag counters have reached their goal, as bits."""
        return _weigh(counters >= self.goals, self.flag_bits)

    def rolls(self, counters: Ints) -> Ints:
        """How many rolls the turn may take, spare ones included."""
        return self.rules.rolls + _weigh(counters, self._is_bank * 1)

    def out_of_lives(self, counters: Ints) -> Bools:
        return _weigh(counters >= self.goals, self.is_lives * 1) > 0

    def scale(self, filled: Ints | int, counters: Ints) -> Floats:
        """What this turn's payoffs are multiplied by: 0 once the game is over."""
        weights = np.array([*self.rules.turn_weights, 0.0])
        scale: Floats = weights[np.bitwise_count(filled)] * ~self.out_of_lives(counters)
        return scale

    def apply(self, filled: Ints | int, counters: Ints, outcome: Ints) -> tuple[Ints, Ints, Floats]:
        """The filled boxes and the counters after an outcome, and the turn's whole payoff.

        The arguments broadcast, so `outcome` may be one for each turn start, or all of them.
        An outcome that spends more spare rolls than there are leaves the bank empty.
        """
        after = np.minimum(counters + self.steps.take(outcome, axis=0), self.goals)
        if self.rules.has_bank:
            np.maximum(after, 0, out=after)
        payoff = self.pays[self.flags(counters), outcome]
        for goals, pays in zip(self.tier_goals.T, self.tier_pays.T, strict=True):
            payoff = payoff + _weigh((counters < goals) & (after >= goals), pays)
        return filled | 1 << self.box[outcome], after, payoff * self.scale(filled, counters)

    @cached_property
    def of_box(self) -> list[slice]:
        """[box]: its outcomes."""
        bounds = np.searchsorted(self.box, np.arange(len(self.rules.boxes) + 1)).tolist()
        return [slice(*bounds[box : box + 2]) for box in range(len(self.rules.boxes))]

    @cached_property
    def waiting_can_pay(self) -> bool:
        """Whether some hand can do better, or has more boxes, on a later roll than an earlier."""
        early = self.table[:-1]
        late = self.table[1:]
        changed = (early != late) & (late != ILLEGAL)
        early = early[changed]
        late = late[changed]
        gain = self.rules.sign * (self.pays[:, late] - self.pays[:, early])
        counts_apart = (self.steps[late] != self.steps[early]) & ~self._is_bank
        return bool((early == ILLEGAL).any() or (gain > 0).any() or counts_apart.any())

    @cached_property
    def whole_numbers(self) -> bool:
        """Whether every payoff is a whole number."""
        amounts = np.outer(self.rules.turn_weights, np.append(self.pays, self.tier_pays))
        return bool((amounts == np.round(amounts)).all())

    @cached_property
    def fingerprint(self) -> str:
        """A digest of what the rules mean. Names, comments and spelling do not change it."""
        rules = self.rules
        counters = [
            (
                each.role,
                each.boxes,
                each.goal,
                float(each.paid_at(each.goal)),
                *((tier.reach, float(tier.pays)) for tier in each.tiers[:-1]),
            )
            for each in rules.counters
        ]
        order = rules.order and (rules.order.groups, rules.order.last)
        facts = (rules.dice[:2], rules.lowest_wins, rules.turn_weights, counters, order)
        digest = hashlib.sha256(repr(facts).encode())
        for whole in (self.cases.watched, self.table, self.box, self.points, self.steps):
            digest.update(repr(whole.shape).encode() + whole.astype("<i8").tobytes())
        digest.update(self.pays.astype("<f8").tobytes())
        return digest.hexdigest()


def _tiers(rules: Mechanics) -> Floats:
    """[counter, tier]: its goal and its pay. Every counter is padded to the most tiers, with 0."""
    most = max([1, *(len(counter.tiers) for counter in rules.counters)])
    tiers = np.zeros((len(rules.counters), most, 2))
    for own, counter in zip(tiers, rules.counters, strict=True):
        own[:, 0] = counter.goal
        for number, tier in enumerate(counter.tiers):
            own[number] = tier.reach, tier.pays
    return tiers


def bank_steps(rules: Mechanics) -> Ints:
    """[roll - 1]: what a turn that ends on this roll adds to the bank of spare rolls."""
    unused = rules.rolls - np.arange(1, rules.most_rolls + 1)
    return unused if rules.save_rolls else np.minimum(unused, 0)


def _weigh(amounts: Array, weights: Array) -> Array:
    """[...]: a weighted sum over the counters. NumPy's own is slow on so short an axis."""
    total = np.zeros(amounts.shape[:-1], dtype=weights.dtype)
    for counter in np.flatnonzero(weights):
        total += amounts[..., counter] * weights[counter]
    return total
