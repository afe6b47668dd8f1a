"""What the plain solver needs to know of a game: its dice, and the moves that a hand allows."""

from collections import Counter
from collections.abc import Hashable
from fractions import Fraction
from functools import cache
from itertools import combinations, product
from typing import NamedTuple


class Face(NamedTuple):
    """One side of one painted die. An unpainted die is just its number."""

    die: int
    number: int
    colour: str


class Dice(NamedTuple):
    """Some dice. A hand or a hold is a sorted tuple of numbers, or of `Face`s if painted."""

    number: int = 5
    sides: int = 6
    colours: tuple[tuple[str, ...], ...] = ()

    def sides_of(self, die):
        numbers = range(1, self.sides + 1)
        if not self.colours:
            return list(numbers)
        return [Face(die, number, self.colours[die][number - 1]) for number in numbers]

    def throws(self, held=()):
        """Each hand that rolling the other dice can give, and in how many equally likely ways."""
        return _throws(self, held)

    def typed(self, dice):
        """Dice as a player types them: 4, or r4, or r4b where two dice have a red 4."""
        if not self.colours:
            return tuple(dice)
        return tuple(
            f"{colour[0]}{number}"
            + "abcdefghij"[die] * (sum(each[number - 1] == colour for each in self.colours) > 1)
            for die, number, colour in dice
        )


@cache
def _throws(dice, held):
    kept = [face.die for face in held] if dice.colours else range(len(held))
    rolled = [dice.sides_of(die) for die in range(dice.number) if die not in kept]
    return Counter(tuple(sorted(held + faces)) for faces in product(*rolled))


@cache
def holds(hand):
    """Every distinct part of a hand, from no dice to all of them."""
    return sorted({held for size in range(len(hand) + 1) for held in combinations(hand, size)})


class Move(NamedTuple):
    """Writing a hand in a box."""

    box: str
    points: int
    """What goes on the card."""
    payoff: Fraction | int
    """What the turn earns, bonuses included."""
    after: Hashable
    """The state at the start of the next turn."""


class Game:
    """A game. A state is anything hashable that has `filled`, a set of box ids."""

    dice = Dice()
    rolls = 3
    lowest_wins = False
    boxes: tuple[str, ...]
    start: Hashable

    def moves(self, state, hand, roll):
        """Every legal `Move` for a player who stops on this roll with this hand."""
        raise NotImplementedError

    def last_roll(self, state):
        """The roll on which a turn from this state must end."""
        return self.rolls

    def state_of(self, card):
        """The state of a card, given as the card points of the filled boxes by id."""
        raise NotImplementedError

    def is_over(self, state):
        raise NotImplementedError

    def open_boxes(self, state):
        return [box for box in self.boxes if box not in state.filled]
