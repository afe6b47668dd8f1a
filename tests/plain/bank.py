"""Any plain game with spare rolls. Each size of the bank is played as a turn of its own."""

import tomllib
from typing import NamedTuple

from tests.plain import relatives
from tests.plain.game import Game
from tests.plain.rule_file import RuleFile


class Banked(NamedTuple):
    card: object
    spare: int

    @property
    def filled(self):
        return self.card.filled


class WithBank(Game):
    """`game`, begun with `spare_rolls` extra rolls. With `save_rolls`, unused ones join them."""

    def __init__(self, game, spare_rolls=0, save_rolls=False):
        self.game, self.save_rolls = game, save_rolls
        self.dice, self.rolls, self.boxes = game.dice, game.rolls, game.boxes
        self.lowest_wins, self.start = game.lowest_wins, Banked(game.start, spare_rolls)

    def last_roll(self, state):
        return self.rolls + state.spare

    def moves(self, state, hand, roll):
        unused = self.last_roll(state) - roll
        spare = unused if self.save_rolls else min(unused, state.spare)
        moves = self.game.moves(state.card, hand, min(roll, self.rolls))
        return [move._replace(after=Banked(move.after, spare)) for move in moves]

    def state_of(self, card, spare=None):
        return Banked(self.game.state_of(card), self.start.spare if spare is None else spare)

    def is_over(self, state):
        return self.game.is_over(state.card)


def read(text):
    """A complete rule file, with its spare rolls."""
    file = tomllib.loads(text)
    return WithBank(RuleFile(file), file.get("spare_rolls", 0), file.get("save_rolls", False))


def yatzy_saved():
    return WithBank(relatives.Yatzy(), save_rolls=True)


def maxi_yatzy_saved():
    game = relatives.MaxiYatzy()
    game.goal, game.bonus = 84, 100
    return WithBank(game, save_rolls=True)
