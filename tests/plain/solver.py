"""Best play by memoised recursion over explicit dice, in exact fractions."""

from fractions import Fraction
from functools import cache
from math import lcm

from tests.plain.game import holds


def average(weighted):
    """The exact mean of (weight, value) pairs."""
    weighted = list(weighted)
    common = lcm(*{value.denominator for _, value in weighted})
    total = sum(n * value.numerator * (common // value.denominator) for n, value in weighted)
    return Fraction(total, common * sum(n for n, _ in weighted))


class Solver:
    """The expected payoff still to come under best play, in the game's own sign."""

    def __init__(self, game):
        self.game = game
        self.best = min if game.lowest_wins else max
        self.value = cache(self.value)
        self.hold_value = cache(self.hold_value)
        self.hand_value = cache(self.hand_value)

    def value(self, state):
        """At the start of a turn."""
        return Fraction(0) if self.game.is_over(state) else self.hold_value(state, (), 0)

    def hold_value(self, state, held, roll):
        """On keeping some dice after a roll, and rolling the others."""
        throws = self.game.dice.throws(held).items()
        return average((ways, self.hand_value(state, hand, roll + 1)) for hand, ways in throws)

    def hand_value(self, state, hand, roll):
        """On seeing a roll."""
        return self.best(self.options(state, hand, roll).values())

    def options(self, state, hand, roll):
        """The value of every choice. A box is its id; a hold is its dice, all of them included."""
        options = {}
        for move in self.game.moves(state, hand, roll):
            value = move.payoff + self.value(move.after)
            options[move.box] = self.best(value, options.get(move.box, value))
        if roll < self.game.last_roll(state):
            options |= {held: self.hold_value(state, held, roll) for held in holds(hand)}
        return options
