"""The ways in which a turn can end: a game as the arrays that solvers and referees read."""

import hashlib
from functools import cached_property

import numpy as np

from yahtzee_solver.arrays import Array, Bools, Floats, Ints, distinct_columns
from yahtzee_solver.rules.mechanics import Mechanics
from yahtzee_solver.rules.scoring import Scoring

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
        self.flag_bits: Ints = (roles == "flag") << np.arange(len(roles))
        """[counter]: its bit in `flags`, or 0."""
        self.is_lives: Bools = roles == "lives"
        self._is_bank: Bools = roles == "bank"
        self.goal_pays: Floats = np.array([each.pays for each in rules.counters], dtype=np.float64)

        pays = [scoring.box_payoff(), *(scoring.bonus_payoff(bonus) for bonus in rules.bonuses)]
        out_of_order = scoring.out_of_order()[0]
        rolls = max(len(out_of_order), *(each.shape[1] for each in pays))
        scored_as = np.minimum(np.arange(rules.most_rolls if rules.has_bank else rolls), rolls - 1)
        shape = (len(scored_as), *scoring.points.shape)
        steps = [scoring.steps(counter) for counter in rules.counters]
        if rules.has_bank:
            steps[-1] = bank_steps(rules)[:, np.newaxis, np.newaxis]
        pays = [each[:, scored_as] if each.shape[1] > 1 else each for each in pays]
        out_of_order = out_of_order[scored_as] if len(out_of_order) > 1 else out_of_order
        flags = int(self.flag_bits.sum()) + 1
        columns: list[Array] = [
            np.arange(len(rules.boxes)),
            *steps,
            scoring.points,
            self.cases.all_alike[self.cases.hand, np.newaxis],
            *(each[flag % len(each)] for each in pays for flag in range(flags)),
        ]
        legal = np.broadcast_to(scoring.joker_allows, shape)
        keys = np.array([np.broadcast_to(each, shape)[legal] for each in columns], dtype=np.float64)
        examples, numbers = distinct_columns(keys)
        facts = keys[:, examples]
        whole = facts[: len(roles) + 3].astype(np.int64)

        self.count = len(examples)
        self.box: Ints = whole[0]
        self.steps: Ints = np.ascontiguousarray(whole[1:-2].T)
        """[outcome, counter]"""
        self.points: Ints = whole[-2]
        self.all_alike: Bools = whole[-1] == 1
        self.parts: Floats = facts[len(whole) :].reshape(len(pays), flags, self.count) + 0.0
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

    def find(self, filled: Ints | int, hand: Ints | int, roll: Ints | int) -> Ints:
        """[..., box]: the outcome of writing a hand in each box, or `ILLEGAL`."""
        boxes = np.arange(len(self.rules.boxes))
        cards = np.asarray(filled)[..., np.newaxis]
        case = self.cases.find(filled, hand)[..., np.newaxis]
        is_due = self.rules.due(cards) >> boxes & 1
        found = self.table[np.asarray(roll)[..., np.newaxis] - 1, is_due, case, boxes]
        return np.where(cards >> boxes & 1, ILLEGAL, found)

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
        reached = (counters < self.goals) & (after == self.goals)
        payoff = self.pays[self.flags(counters), outcome] + _weigh(reached, self.goal_pays)
        return filled | 1 << self.box[outcome], after, payoff * self.scale(filled, counters)

    @cached_property
    def of_box(self) -> list[slice]:
        """[box]: its outcomes."""
        bounds = np.searchsorted(self.box, np.arange(len(self.rules.boxes) + 1)).tolist()
        return [slice(*bounds[box : box + 2]) for box in range(len(self.rules.boxes))]

    @cached_property
    def waiting_can_pay(self) -> bool:
        """Whether some hand pays more, or has more boxes, on a later roll than on an earlier."""
        early, late = self.table[:-1], self.table[1:]
        changed = (early != late) & (late != ILLEGAL)
        early, late = early[changed], late[changed]
        gain = self.rules.sign * (self.pays[:, late] - self.pays[:, early])
        return bool((early == ILLEGAL).any() or (gain > 0).any())

    @cached_property
    def whole_numbers(self) -> bool:
        """Whether every payoff is a whole number."""
        amounts = np.outer(self.rules.turn_weights, np.append(self.pays, self.goal_pays))
        return bool((amounts == np.round(amounts)).all())

    @cached_property
    def fingerprint(self) -> str:
        """A digest of what the rules mean. Names, comments and spelling do not change it."""
        rules = self.rules
        counters = [(each.role, each.boxes, each.goal, float(each.pays)) for each in rules.counters]
        order = rules.order and (rules.order.groups, rules.order.last)
        facts = (rules.dice[:2], rules.lowest_wins, rules.turn_weights, counters, order)
        digest = hashlib.sha256(repr(facts).encode())
        for whole in (self.cases.watched, self.table, self.box, self.points, self.steps):
            digest.update(repr(whole.shape).encode() + whole.astype("<i8").tobytes())
        digest.update(self.pays.astype("<f8").tobytes())
        return digest.hexdigest()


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
