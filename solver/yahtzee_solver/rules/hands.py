"""Every hand and every hold of a set of dice, and how one leads to another."""

import math
from collections.abc import Sequence
from functools import cache, cached_property
from itertools import combinations, combinations_with_replacement, product
from typing import TypeAlias

import numpy as np

from yahtzee_solver.arrays import Bools, Floats, Ints
from yahtzee_solver.rules.model import Dice

Die: TypeAlias = int | str
"""A die as users see it: its number, or for painted dice a label such as `r4`."""

NO_DIE = -1


def count_holds(dice: Dice) -> int:
    """How many holds these dice have, without listing them."""
    if dice.colours:
        return int((dice.sides + 1) ** dice.number)
    return math.comb(dice.number + dice.sides, dice.sides)


class Hands:
    """The holds of some dice, numbered from the largest to the empty one.

    A hand is a hold of all the dice, so holds `0 .. count - 1` are the hands. Like dice form
    multisets (five have 252 hands and 462 holds); painted dice all differ (7,776 and 16,807).

    A *face* is a side that can be told from all others: there are `sides` of them among like
    dice, and `number * sides` among painted ones.
    """

    def __init__(self, dice: Dice) -> None:
        self.dice = dice
        faces = _painted_holds(dice) if dice.colours else _like_holds(dice)
        is_first = (faces != NO_DIE) & (np.diff(faces, prepend=NO_DIE, axis=1) != 0)
        sizes = (faces != NO_DIE).sum(axis=1)
        variety = is_first.sum(axis=1)
        order = np.lexsort((variety, -sizes))

        self.faces: Ints = faces[order]
        """[hold, die]: the faces held, in rising order, then `NO_DIE`."""
        self.sizes: Ints = sizes[order]
        self.variety: Ints = variety[order]
        """[hold]: how many different faces it has. Holds of one size are sorted by this."""
        self.count = int((sizes == dice.number).sum())
        self.holds = len(faces)

        self._face_keys = _face_keys(dice)
        self._keys = self._face_keys[self.faces].sum(axis=1)
        self._by_key = np.argsort(self._keys)
        self._choices: dict[int, Ints] = {}
        self.shown = _Shown(self)
        """[hold]: what `show` gives."""

    def __reduce__(self) -> tuple[object, tuple[Dice]]:
        return hands_of, (self.dice,)

    def find(self, faces: Ints | Sequence[int]) -> Ints:
        """The hold that has these faces, given in any order along the last axis."""
        return self._with_key(self._face_keys[np.asarray(faces, dtype=np.int64)].sum(axis=-1))

    def _with_key(self, keys: Ints) -> Ints:
        found: Ints = self._by_key[np.searchsorted(self._keys[self._by_key], keys)]
        return found

    def of_size(self, size: int) -> slice:
        """The holds of `size` dice."""
        return slice(int((self.sizes > size).sum()), int((self.sizes >= size).sum()))

    @cached_property
    def numbers(self) -> Ints:
        """[hand, die]: the number that each die shows."""
        return self.faces[: self.count] % self.dice.sides + 1

    @cached_property
    def all_alike(self) -> Bools:
        """[hand]: whether all its dice show one number."""
        alike: Bools = (self.numbers == self.numbers[:, :1]).all(axis=1)
        return alike

    @cached_property
    def colours(self) -> Ints:
        """[hand, die]: the colour that each die shows, as a place in the palette."""
        palette = self.dice.palette
        by_face = np.array([palette.index(colour) for colour in self.dice.face_colours])
        colours: Ints = by_face[self.faces[: self.count]]
        return colours

    @cached_property
    def larger(self) -> Ints:
        """[hold, side]: the hold after one more die is rolled. A hand leads to itself."""
        faces = np.arange(self.dice.sides)[np.newaxis, :]
        if self.dice.colours:
            in_place = self.faces // self.dice.sides == np.arange(self.dice.number)
            first_missing_die = in_place.argmin(axis=1)
            faces = faces + first_missing_die[:, np.newaxis] * self.dice.sides
        is_partial = (self.sizes < self.dice.number)[:, np.newaxis]
        return self._with_key(self._keys[:, np.newaxis] + self._face_keys[faces] * is_partial)

    @cached_property
    def smaller(self) -> Ints:
        """[hold, i]: the `variety` holds with one die fewer, then the hold itself as padding."""
        faces = np.where(np.diff(self.faces, prepend=NO_DIE, axis=1) != 0, self.faces, NO_DIE)
        faces = -np.sort(-faces, axis=1)
        return self._with_key(self._keys[:, np.newaxis] - self._face_keys[faces])

    @cached_property
    def without(self) -> Ints:
        """[hold, face]: the hold less one die of that face. Meaningless if it has none."""
        return self._with_key(self._keys[:, np.newaxis] - self._face_keys[:-1])

    @cached_property
    def chances(self) -> Floats:
        """[hand]: the chance of rolling it: its share of all the equally likely outcomes."""
        ways = np.zeros(self.holds)
        ways[-1] = 1
        for size in range(self.dice.number):
            holds = self.of_size(size)
            np.add.at(ways, self.larger[holds], ways[holds, np.newaxis])
        return ways[: self.count] / float(self.dice.sides**self.dice.number)

    def choices(self, hand: int) -> Ints:
        """The distinct holds within `hand`, in the order that breaks ties; the hand is first.

        More dice come before fewer, and higher dice before lower.
        """
        if hand not in self._choices:
            self._choices[hand] = self._list_choices(hand)
        return self._choices[hand]

    def _list_choices(self, hand: int) -> Ints:
        faces = sorted(self.faces[hand].tolist(), key=lambda face: -(face % self.dice.sides))
        holds = dict.fromkeys(
            kept + (NO_DIE,) * (len(faces) - size)
            for size in range(len(faces), -1, -1)
            for kept in combinations(faces, size)
        )
        return self.find(np.array(list(holds)))

    @cached_property
    def all_choices(self) -> Ints:
        """[hand, i]: `choices` for every hand, padded with -1."""
        choices = [self._list_choices(hand) for hand in range(self.count)]
        table = np.full((self.count, max(map(len, choices))), -1, dtype=np.int32)
        for row, holds in zip(table, choices, strict=True):
            row[: len(holds)] = holds
        return table

    @cached_property
    def labels(self) -> tuple[Die, ...]:
        """[face]: its name. A painted face that two dice share also names its die: `r4b`."""
        if not self.dice.colours:
            return tuple(range(1, self.dice.sides + 1))
        names = [
            f"{colour[0]}{number}"
            for die in self.dice.colours
            for number, colour in enumerate(die, start=1)
        ]
        return tuple(
            name + chr(ord("a") + face // self.dice.sides) * (names.count(name) > 1)
            for face, name in enumerate(names)
        )

    def show(self, hold: int) -> tuple[Die, ...]:
        """The dice of a hold as users see them."""
        return self.shown[hold]


class _Shown(dict[int, tuple[Die, ...]]):
    """A hold's dice are worked out when they are first wanted."""

    def __init__(self, hands: Hands) -> None:
        self._hands = hands

    def __missing__(self, hold: int) -> tuple[Die, ...]:
        faces = self._hands.faces[hold].tolist()
        self[hold] = tuple(self._hands.labels[face] for face in faces if face != NO_DIE)
        return self[hold]


@cache
def hands_of(dice: Dice) -> Hands:
    """The one `Hands` of these dice."""
    return Hands(dice)


def _like_holds(dice: Dice) -> Ints:
    with_blanks = [*range(dice.sides), NO_DIE]
    return np.array(list(combinations_with_replacement(with_blanks, dice.number)))


def _painted_holds(dice: Dice) -> Ints:
    blank = dice.number * dice.sides
    by_die = [
        [*range(die * dice.sides, (die + 1) * dice.sides), blank] for die in range(dice.number)
    ]
    faces = np.sort(np.array(list(product(*by_die))), axis=1)
    return np.where(faces == blank, NO_DIE, faces)


def _face_keys(dice: Dice) -> Ints:
    """A number for each face such that no two holds have the same sum; `NO_DIE` adds 0."""
    if dice.colours:
        base = dice.sides + 1
        keys = [number * base**die for die in range(dice.number) for number in range(1, base)]
    else:
        keys = [(dice.number + 1) ** face for face in range(dice.sides)]
    return np.array([*keys, 0], dtype=np.int64)
