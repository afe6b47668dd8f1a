"""The kinds of dice that a rule for holds can tell a player to keep, and the words for each."""

from collections import Counter
from dataclasses import dataclass
from functools import cache

import numpy as np

from yahtzee_solver.arrays import Ints
from yahtzee_solver.rules.hands import NO_DIE, hands_of
from yahtzee_solver.rules.model import Dice

DICE = Dice(5, 6)
NO_HOLD = -1
Numbers = tuple[int, ...]
_COUNTS = ("", "one", "two", "three", "four", "five")


@dataclass(frozen=True)
class Keep:
    def pick(self, dice: Numbers, open_numbers: Numbers) -> Numbers | None:
        """The dice to keep, given the numbers whose upper boxes are open. None if none fit."""
        raise NotImplementedError

    def words(self) -> str:
        raise NotImplementedError


@dataclass(frozen=True)
class Alike(Keep):
    """All the dice of one number. Of several numbers, the one with the most dice."""

    least: int = 1
    lowest: int = 1
    only_open: bool = False

    def pick(self, dice: Numbers, open_numbers: Numbers) -> Numbers | None:
        fitting = [
            (count, number in open_numbers, number)
            for number, count in Counter(dice).items()
            if count >= self.least and number >= self.lowest
            if number in open_numbers or not self.only_open
        ]
        count, _, number = max(fitting, default=(0, False, 0))
        return (number,) * count or None

    def words(self) -> str:
        or_more = " or more" if self.least < DICE.number else ""
        words = f"{_COUNTS[self.least]}{or_more} alike" if self.least > 1 else "the most alike"
        if self.only_open:
            words += ", of an open number"
        elif self.lowest > 1:
            words += ", of a number"
        if self.lowest > 1:
            words += f" from {self.lowest} up"
        return words


@dataclass(frozen=True)
class Run(Keep):
    """The first of some sets of numbers that the dice show, with one die of each number."""

    sets: tuple[str, ...]

    def pick(self, dice: Numbers, open_numbers: Numbers) -> Numbers | None:
        sets = (tuple(map(int, each)) for each in self.sets)
        return next((each for each in sets if set(each) <= set(dice)), None)

    def words(self) -> str:
        *others, last = self.sets
        return f"{', '.join(others)} or {last}" if others else last


@dataclass(frozen=True)
class OneOfEach(Keep):
    numbers: str

    def pick(self, dice: Numbers, open_numbers: Numbers) -> Numbers | None:
        return tuple(sorted(set(dice) & set(map(int, self.numbers)))) or None

    def words(self) -> str:
        *others, last = list(self.numbers)
        return f"one each of {', '.join(others)} and {last}, or those that you have"


@dataclass(frozen=True)
class Pairs(Keep):
    """A full house, or with `two_pairs` also the four dice of two pairs."""

    two_pairs: bool = False

    def pick(self, dice: Numbers, open_numbers: Numbers) -> Numbers | None:
        kept = tuple(die for die in dice if dice.count(die) > 1)
        return kept if len(set(kept)) == 2 and (self.two_pairs or kept == dice) else None

    def words(self) -> str:
        return "a full house or two pairs" if self.two_pairs else "a full house"


@dataclass(frozen=True)
class High(Keep):
    lowest: int

    def pick(self, dice: Numbers, open_numbers: Numbers) -> Numbers | None:
        return tuple(die for die in dice if die >= self.lowest) or None

    def words(self) -> str:
        return f"any dice of {self.lowest} or more"


KEEPS: dict[str, type[Keep]] = {
    "alike": Alike,
    "run": Run,
    "one_of_each": OneOfEach,
    "pairs": Pairs,
    "high": High,
}


@cache
def holds_of(keep: Keep) -> Ints:
    """[filled upper boxes, hand]: the hold, or `NO_HOLD`."""
    hands = hands_of(DICE)
    masks = 1 << DICE.sides
    holds = np.empty((masks if isinstance(keep, Alike) else 1, hands.count), dtype=np.int16)
    for filled, row in enumerate(holds):
        open_numbers = tuple(side + 1 for side in range(DICE.sides) if not filled >> side & 1)
        picked = [keep.pick(tuple(dice), open_numbers) for dice in hands.numbers.tolist()]
        faces = [[*(die - 1 for die in each or ()), *[NO_DIE] * DICE.number] for each in picked]
        found = hands.find(np.array([each[: DICE.number] for each in faces]))
        row[:] = np.where([each is None for each in picked], NO_HOLD, found)
    return np.broadcast_to(holds, (masks, hands.count))
