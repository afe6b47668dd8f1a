"""The situations in which a hand can be written, as far as the rules tell them apart.

Most hands score the same on any card. A few, such as five alike, depend on whether some boxes are
filled or made. A card's *marks* say so: a bit for each filled box, and above those a bit for each
of `rules.marked` that is made. These hands *watch* some sets of marks. A *case* is a hand together
with which of its watched sets are full. Case `h` is hand `h` with none full, and the other cases
follow the hands.
"""

from collections.abc import Hashable

import numpy as np

from yahtzee_solver.arrays import Bools, Ints, members
from yahtzee_solver.rules.mechanics import Mechanics
from yahtzee_solver.rules.model import Condition, Place
from yahtzee_solver.rules.patterns import fit

NEVER_FULL = 1 << 62
"""What a hand watches in place of a set that does not concern it."""
MATCHING = Place(0, matching=True)


class Cases:
    """The cases of a game, and how to find the case of a hand on a card."""

    def __init__(self, rules: Mechanics) -> None:
        hands = rules.hands
        watches = _watches(rules)
        self.all_alike: Bools = hands.all_alike
        self._names = list(watches)

        self.watched: Ints = np.array([*watches.values()], dtype=np.int64).reshape(-1, hands.count)
        """[watch, hand]: a set of marks."""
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

        self.needs: Ints = np.zeros(len(self.hand), dtype=np.int64)
        """[case]: the marks that a card in this case has."""
        for bit, watched in enumerate(self.watched):
            self.needs |= watched[self.hand] * (self.full >> bit & 1)
        for bit, boxes in enumerate(rules.marked, start=len(rules.boxes)):
            self.needs |= boxes * (self.needs >> bit & 1)

    def watches(self, watch: Hashable) -> bool:
        """Whether the cases tell a `Place`, or `("extra", boxes)` or `("boxes made", boxes)`."""
        return watch in self._names

    def is_full(self, watch: Hashable) -> Bools:
        """[case, 1]: whether something that the game `watches` is full."""
        return (self.full[:, np.newaxis] >> self._names.index(watch) & 1).astype(bool)

    def without(self, watch: Hashable) -> Ints:
        """[case]: the case that is the same, except that this watch is not full."""
        full = self.full & ~(1 << self._names.index(watch))
        return np.where(full, self.offset[self.hand] + full, self.hand)

    def find(self, marks: Ints | int, hand: Ints | int) -> Ints:
        """The case of each hand on each card. The arguments broadcast."""
        full = np.zeros(np.broadcast(marks, hand).shape, dtype=np.int64)
        for bit, watched in enumerate(self.watched):
            full |= (watched[hand] & ~marks == 0) << bit
        return np.where(full, self.offset[hand] + full, hand)


def count_cases(rules: Mechanics) -> int:
    """How many cases a game has, without listing them."""
    watched = np.array([*_watches(rules).values()]).reshape(-1, rules.hands.count)
    special = int((watched != NEVER_FULL).any(axis=0).sum())
    return rules.hands.count + special * ((1 << len(watched)) - 1)


def boxes_of(rules: Mechanics, place: Place) -> Ints:
    """[hand]: the boxes that a place stands for, where the dice are all alike."""
    by_face = np.zeros(rules.dice.sides + 1, dtype=np.int64)
    for index, box in enumerate(rules.boxes):
        by_face[box.face or 0] |= 1 << index
    boxes: Ints = by_face[rules.hands.numbers[:, 0]] * place.matching | place.boxes
    return boxes


def _watches(rules: Mechanics) -> dict[Hashable, Ints]:
    """[watch][hand]: a set of marks. Their order is part of a game's fingerprint."""
    conditions = list(rules.conditions())
    watches: dict[Hashable, Ints] = {}
    for boxes in sorted({test.boxes for test in conditions if test.test == "extra"}):
        watches["extra", boxes] = np.where(_fits(rules, boxes), boxes, NEVER_FULL)
    if rules.joker or any(test.test == "matching box filled" for test in conditions):
        lower = Place(rules.full_card & ~rules.upper_boxes)
        for place in (MATCHING, lower, *(rules.joker.goes[:-1] if rules.joker else ())):
            watches[place] = np.where(rules.hands.all_alike, boxes_of(rules, place), NEVER_FULL)
    for bit, boxes in enumerate(rules.marked, start=len(rules.boxes)):
        watches["boxes made", boxes] = np.where(_watchers(rules, boxes), 1 << bit, NEVER_FULL)
    return watches


def _fits(rules: Mechanics, boxes: int) -> Bools:
    """[hand]: whether it shows the pattern of some boxes of one kind."""
    return fit(rules.boxes[members(boxes)[0]].patterns, rules.hands).shows


def _watchers(rules: Mechanics, boxes: int) -> Bools:
    """[hand]: whether its moves can depend on these boxes being made."""

    def asks(when: tuple[Condition, ...]) -> bool:
        return any((test.test, test.boxes) == ("boxes made", boxes) for test in when)

    watchers = rules.hands.all_alike.copy()
    for index, box in enumerate(rules.boxes):
        if asks(box.when):
            watchers |= _fits(rules, 1 << index)
    for clause in (*rules.exceptions, *rules.limited_bonuses):
        if asks(clause.when):
            extra = [test.boxes for test in clause.when if test.test == "extra" and test.holds]
            watchers |= _fits(rules, extra[0]) if extra else True
    return watchers
