"""Which hands show a pattern, and which of their dice it uses."""

from collections.abc import Sequence
from functools import reduce
from itertools import permutations
from typing import NamedTuple

import numpy as np

from yahtzee_solver.arrays import Bools, Ints
from yahtzee_solver.rules.hands import Hands
from yahtzee_solver.rules.model import Pattern


class Fit(NamedTuple):
    """By hand: how many dice a pattern uses, and their sum. Both are 0 where it does not show."""

    dice: Ints
    pips: Ints

    @property
    def shows(self) -> Bools:
        return self.dice > 0


def fit(patterns: Sequence[Pattern], hands: Hands) -> Fit:
    """The fit that uses the highest sum and, where sums tie, the most dice, hand by hand."""
    best = _fit_one(patterns[0], hands)
    for pattern in patterns[1:]:
        best = _higher(best, _fit_one(pattern, hands))
    return best


def _higher(first: Fit, second: Fit) -> Fit:
    wins = np.where(second.pips == first.pips, second.dice > first.dice, second.pips > first.pips)
    return Fit(np.where(wins, second.dice, first.dice), np.where(wins, second.pips, first.pips))


def _fit_one(pattern: Pattern, hands: Hands) -> Fit:
    numbers = hands.numbers
    match pattern.kind:
        case "anything":
            return _using(numbers > 0, hands)
        case "face":
            return _using(numbers == pattern.numbers[0], hands)
        case "colour":
            return _using(hands.colours == pattern.numbers[0], hands)
        case "sum at least":
            return _using(numbers.sum(axis=1, keepdims=True) >= pattern.numbers[0], hands)
        case "sum at most":
            return _using(numbers.sum(axis=1, keepdims=True) <= pattern.numbers[0], hands)
        case "faces":
            return _faces(pattern.numbers, hands)
        case "run":
            (length,) = pattern.numbers
            best = _faces(range(1, length + 1), hands)
            for low in range(2, hands.dice.sides - length + 2):
                best = _higher(best, _faces(range(low, low + length), hands))
            return best
        case "alike":
            largest_first = sorted(pattern.numbers, reverse=True)
            among = [numbers]
            if pattern.one_colour:
                among = [numbers * (hands.colours == n) for n in range(len(hands.dice.palette))]
            fits = (_groups(largest_first, pattern.or_more, each - 1, hands) for each in among)
            return reduce(_higher, fits)
        case "same colour":
            orders = set(permutations(pattern.numbers))
            fits = (_groups(sizes, pattern.or_more, hands.colours, hands) for sizes in orders)
            return reduce(_higher, fits)


def _using(used: Bools, hands: Hands) -> Fit:
    pips = hands.numbers * used
    return Fit((pips > 0).sum(axis=1), pips.sum(axis=1))


def _faces(faces: Sequence[int], hands: Hands) -> Fit:
    wanted = np.array(faces)
    present = (hands.numbers[:, :, np.newaxis] == wanted).sum(axis=1)
    shows = (present >= np.bincount(wanted)[wanted]).all(axis=1)
    return Fit(shows * len(faces), shows * sum(faces))


def _groups(sizes: Sequence[int], or_more: bool, kinds: Ints, hands: Hands) -> Fit:
    """Groups of dice, no two of the same kind. In order, each takes the highest dice left.

    `kinds` is [hand, die], and -1 for a die that no group may take.
    """
    of_kind = kinds[:, np.newaxis, :] == np.arange(kinds.max() + 1)[:, np.newaxis]
    highest_first = -np.sort(-(hands.numbers[:, np.newaxis, :] * of_kind), axis=2)
    available = of_kind.sum(axis=2)
    every = np.arange(hands.count)
    dice, pips = np.zeros((2, hands.count), dtype=np.int64)
    shows = np.ones(hands.count, dtype=bool)
    for size in sizes:
        taken = highest_first if or_more else highest_first[:, :, :size]
        sums = taken.sum(axis=2) * (available >= size)
        kind = (sums * (hands.dice.number + 1) + available).argmax(axis=1)
        shows &= sums[every, kind] > 0
        dice += available[every, kind] if or_more else size
        pips += sums[every, kind]
        available[every, kind] = 0
    return Fit(dice * shows, pips * shows)
