"""The form of the estimate. With `level` boxes open, a state is worth

    a quadratic in its open boxes: what each is worth, less where two compete for the same dice
    + for each counter, a weighted sum of the curves of its `Prospects`
    + for each counter, its stake times a weighted sum of the open boxes.

This is linear in its weights, and each level has its own.
"""

import numpy as np

from yahtzee_solver.arrays import Bools, Floats, Ints, distinct_columns
from yahtzee_solver.engine.games import Positions
from yahtzee_solver.objectives.estimate.prospects import Prospects
from yahtzee_solver.objectives.objective import Payoff
from yahtzee_solver.rules.game import Rules

_BOX_SCALE = 4.0
_PAIR_SCALE = 0.5
_CURVE_SCALE = 4.0
"""The larger a term is scaled, the more freely a fit moves its weight."""
_BATCH = 128
"""How many states are valued together: few enough for their arrays to stay in the cache."""


class Model:
    """An estimate of every state's value, in the game's own sign."""

    def __init__(self, rules: Rules, frequencies: Floats) -> None:
        """All weights start at zero. `frequencies` is [outcome]: see `Prospects`."""
        self.rules = rules
        self.frequencies = frequencies
        self._prospects = [Prospects(rules, n, frequencies) for n in range(len(rules.counters))]
        self._kinds = _kinds(rules)
        self._left, self._right = _products(rules, self._kinds)
        outcomes = rules.outcomes
        self._moves, self._move_of = distinct_columns(np.vstack([outcomes.box, outcomes.steps.T]))
        """An outcome for each box and set of steps: the others lead to the same state."""
        sizes = [self._left.shape[1]]
        for each in self._prospects:
            sizes += [each.curves.shape[1], self._kinds.shape[1]]
        self._cuts = np.cumsum(sizes[:-1], dtype=np.int64)
        self.weights: Floats = np.zeros((len(rules.boxes) + 1, sum(sizes)))
        """[level, term]. Those of level 0, the full card, stay zero."""

    def terms(self, level: int, filled: Ints, counters: Ints) -> tuple[Floats, Floats]:
        """[state] and [state, term]: a state's value is the first, plus the second weighted."""
        is_open, card = self._card(level, filled)
        fixed = np.zeros(len(filled))
        terms = [(card @ self._left) * (card @ self._right)]
        for each, value in zip(self._prospects, counters.T, strict=True):
            cells = is_open @ each.strides + value
            fixed += each.bonus[cells] * self._scale(level)
            stakes = each.stake[cells, np.newaxis] * (card @ self._kinds)
            terms += [each.curves[cells] * _CURVE_SCALE, stakes]
        return fixed, np.hstack(terms)

    def values(self, filled: Ints, counters: Ints) -> Floats:
        """The estimate of what is to come, for an array of states of any shape."""
        values = np.zeros(filled.shape)
        levels = len(self.rules.boxes) - np.bitwise_count(filled).astype(np.int64)
        for level in set(levels.ravel().tolist()) - {0}:
            some = levels == level
            fixed, terms = self.terms(level, filled[some], counters[some])
            values[some] = fixed + terms @ self.weights[level]
        return values

    def worth(self, filled: Ints, counters: Ints) -> Floats:
        """[state, outcome]: its payoff plus the estimate of what follows, in the game's sign."""
        worth = np.zeros((len(filled), self.rules.outcomes.count))
        levels = len(self.rules.boxes) - np.bitwise_count(filled).astype(np.int64)
        for level in set(levels.tolist()) - {0}:
            states = np.flatnonzero(levels == level)
            for some in np.array_split(states, -(-len(states) // _BATCH)):
                worth[some] = self._worth(level, filled[some], counters[some])
        return worth

    def _worth(self, level: int, filled: Ints, counters: Ints) -> Floats:
        """The weighted `terms` of every next state, without listing them.

        A move closes one box, so a sum over its card is this card's less that box's share.
        """
        outcomes = self.rules.outcomes
        boxes = outcomes.box[self._moves]
        steps = outcomes.steps[self._moves]
        by_product, *by_counter = np.split(self.weights[level - 1], self._cuts)
        is_open, card = self._card(level - 1, filled)
        scale = outcomes.scale(filled, counters)[:, np.newaxis]

        pairs = (self._left * by_product) @ self._right.T
        whole = ((card @ pairs) * card).sum(axis=1, keepdims=True)
        of_box = (whole - card @ (pairs + pairs.T) + pairs.diagonal())[:, :-1]
        of_move, earned = np.zeros((2, len(filled), len(boxes)))
        goes_on: Bools | bool = True
        for number, each in enumerate(self._prospects):
            by_curve, by_kind = by_counter[2 * number : 2 * number + 2]
            curve = each.bonus * self._scale(level - 1) + each.curves @ by_curve * _CURVE_SCALE
            by_box = self._kinds @ by_kind
            price = (card @ by_box)[:, np.newaxis] - by_box[:-1]
            group = (is_open @ each.strides)[:, np.newaxis]
            before = counters[:, [number]]
            cell = group + before
            of_box += (curve[cell] + each.stake[cell] * price) * (each.strides == 0)

            own = np.flatnonzero(each.strides[boxes])
            goal = outcomes.goals[number]
            after = np.minimum(before + steps[own, number], goal)
            cells = group - each.strides[boxes[own]] + after
            of_move[:, own] += curve[cells] + each.stake[cells] * price[:, boxes[own]]
            for tier in self.rules.counters[number].tiers:
                earned[:, own] += (after >= tier.reach) * ((before < tier.reach) * tier.pays)
            if outcomes.is_lives[number]:
                goes_on = after < goal
        of_move = (of_move + of_box[:, boxes]) * goes_on + earned * scale
        worth: Floats = of_move.take(self._move_of, axis=1)
        worth += outcomes.pays[outcomes.flags(counters)] * scale
        worth *= (is_open == 1).take(outcomes.box, axis=1)
        return worth

    def _card(self, level: int, filled: Ints) -> tuple[Ints, Floats]:
        """[state, box]: 1 if it is open; and the same centred on a level, with a last 1."""
        boxes = len(self.rules.boxes)
        is_open = ~filled[:, np.newaxis] >> np.arange(boxes) & 1
        return is_open, np.column_stack([is_open - level / boxes, np.ones(len(filled))])

    def _scale(self, level: int) -> float:
        return self.rules.turn_weights[-level]


class EstimatedMean(Payoff):
    """The objective of the best mean, with a model in place of a table."""

    name = "mean"
    is_mean = True

    def __init__(self, model: Model, estimate: str = "", error: float = 0.0) -> None:
        super().__init__(model.rules)
        self.model = model
        self.estimate = estimate
        self.error = error

    def values_at(self, filled: Ints, counters: Ints) -> Floats:
        is_out = self.rules.outcomes.out_of_lives(counters)
        return np.where(is_out, 0.0, self.model.values(filled, counters))

    def worth(self, positions: Positions) -> Floats:
        return self.rules.sign * self.model.worth(positions.filled, positions.counters)


def _kinds(rules: Rules) -> Floats:
    """[box, kind]: how much each box counts among those of its kind. A last row is for the 1."""
    kinds = list(dict.fromkeys(box.kind for box in rules.boxes))
    sizes = np.abs([box.weight for box in rules.boxes])
    of_kind = np.eye(len(kinds))[[kinds.index(box.kind) for box in rules.boxes]]
    shares = of_kind * np.sqrt(sizes / (sizes.mean() or 1))[:, np.newaxis]
    return np.vstack([shares, np.zeros(len(kinds))])


def _products(rules: Rules, kinds: Floats) -> tuple[Floats, Floats]:
    """Twice [box, term]: each term of the quadratic is the product of two sums over the card.

    They are the constant, then each box, each two boxes of one kind, and each two kinds.
    """
    *boxes, one = np.eye(len(rules.boxes) + 1)
    twins = np.triu(kinds @ kinds.T, 1).nonzero()
    two_kinds = np.triu_indices(kinds.shape[1])
    pairs = [
        (one, one),
        *((box, one * _BOX_SCALE) for box in boxes),
        *((boxes[i], boxes[j]) for i, j in zip(*twins, strict=True)),
        *((kinds[:, i], kinds[:, j] * _PAIR_SCALE) for i, j in zip(*two_kinds, strict=True)),
    ]
    left, right = np.transpose(pairs, (1, 2, 0))
    return np.ascontiguousarray(left), np.ascontiguousarray(right)
