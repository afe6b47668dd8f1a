"""The chance to win, by memoised recursion over explicit dice and both players' totals."""

from functools import cache
from typing import NamedTuple

from tests.plain.game import holds


class Seat(NamedTuple):
    state: object
    total: int


def hand_options(game, state, worth):
    """A function from a hand and a roll to each choice's value, when a `Move` is worth `worth`.

    Roll 0 with no dice has one choice, which is the value of the whole turn.
    """

    @cache
    def of_hold(held, roll):
        throws = game.dice.throws(held)
        return sum(n * of_hand(hand, roll + 1) for hand, n in throws.items()) / throws.total()

    @cache
    def of_hand(hand, roll):
        return max(options(hand, roll).values())

    def options(hand, roll):
        found = {}
        for move in moves(game, state, hand, roll) if roll else ():
            found[move.box] = max(worth(move), found.get(move.box, 0))
        if roll < game.last_roll(state):
            found |= {held: of_hold(held, roll) for held in holds(hand)}
        return found

    return options


@cache
def moves(game, state, hand, roll):
    return list(game.moves(state, hand, roll))


class Alone:
    """One player who wants the most of `prize(final total)`."""

    def __init__(self, game, prize):
        self.game, self.prize = game, prize
        self.value = cache(self.value)

    def value(self, seat):
        return (
            self.prize(seat.total) if self.game.is_over(seat.state) else self.turn(seat)((), 0)[()]
        )

    def turn(self, seat):
        def worth(move):
            return self.value(Seat(move.after, seat.total + int(move.payoff)))

        return hand_options(self.game, seat.state, worth)


def for_target(game, target):
    return Alone(
        game, lambda total: float(total <= target if game.lowest_wins else total >= target)
    )


def share_of_win(game, total, others):
    best = (min if game.lowest_wins else max)([total, *others])
    return (total == best) / [total, *others].count(best)


class Duel:
    """Two players who take turns, and both want to win."""

    def __init__(self, game):
        self.game = game
        self.value = cache(self.value)

    def value(self, mover, other):
        """The chance of the player to move."""
        if not self.game.is_over(mover.state):
            return self.turn(mover, other)((), 0)[()]
        if self.game.is_over(other.state):
            return share_of_win(self.game, mover.total, [other.total])
        return 1 - self.value(other, mover)

    def turn(self, mover, other):
        def worth(move):
            lead = mover.total + int(move.payoff) - other.total
            return 1 - self.value(Seat(other.state, 0), Seat(move.after, lead))

        return hand_options(self.game, mover.state, worth)
