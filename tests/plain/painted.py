"""The games with painted dice, each written out from its rule book. The colours are given."""

from typing import NamedTuple

from tests.plain.game import Dice, Game, Move
from tests.plain.ordinary import FH, K4, LS, UPPER, C, Y, card_points, face_of, shape

COLOURS = ("red", "blue", "green", "yellow", "purple")
FLUSH = "flush"
BY_COLOUR = ("four_of_a_colour", FLUSH, "painted_house", "rainbow")


def painted_points(hand):
    numbers = tuple(sorted(die.number for die in hand))
    groups = shape([die.colour for die in hand])
    return {
        **{box: card_points(box, numbers) for box in (*UPPER, K4, FH, LS, Y, C)},
        "four_of_a_colour": sum(numbers) * (groups[0] >= 4),
        FLUSH: 45 * (groups == [5]),
        "painted_house": 25 * (groups == [3, 2]),
        "rainbow": 35 * (len(groups) == 5),
        **{box: sum(die.number for die in hand if die.colour == box) for box in COLOURS},
    }


class Card(NamedTuple):
    filled: frozenset = frozenset()
    upper: int = 0
    colour: int = 0
    has_50: bool = False


class Painted(Game):
    """With the forced Joker."""

    boxes = (*UPPER, K4, FH, LS, Y, C, *BY_COLOUR, *COLOURS)
    start = Card()

    def __init__(self, colours):
        self.dice = Dice(5, 6, colours)

    def state_of(self, card):
        upper, colour = (sum(card.get(box, 0) for box in boxes) for boxes in (UPPER, COLOURS))
        return Card(frozenset(card), min(upper, 63), min(colour, 75), card.get(Y) == 50)

    def is_over(self, card):
        return len(card.filled) == 20

    def moves(self, card, hand, roll):
        boxes, scores = self.open_boxes(card), painted_points(hand)
        extra = scores[Y] > 0 and Y in card.filled
        if extra and UPPER[hand[0].number - 1] in boxes:
            boxes = [UPPER[hand[0].number - 1]]
        elif extra:
            boxes = [box for box in boxes if box not in UPPER] or boxes
            scores |= {FH: 25, LS: 40}
        moves = []
        for box in boxes:
            points = scores[box]
            after = Card(
                card.filled | {box},
                min(card.upper + points * (box in UPPER), 63),
                min(card.colour + points * (box in COLOURS), 75),
                card.has_50 or (box == Y and points == 50),
            )
            move = Move(box, points, 0, after)
            moves.append(move._replace(payoff=self.payoff(card, hand, roll, move, extra)))
        return moves

    def payoff(self, card, hand, roll, move, extra):
        upper_bonus = 35 * (card.upper < 63 == move.after.upper)
        colour_bonus = 25 * (card.colour < 75 == move.after.colour)
        return move.points + upper_bonus + colour_bonus + 100 * (extra and card.has_50)


class PaintedGolf(Painted):
    lowest_wins = True

    def payoff(self, card, hand, roll, move, extra):
        bonus = -3 * (card.colour < 75 == move.after.colour)
        colours = [die.colour for die in hand]
        extra_flush = len(set(colours)) == 1 and FLUSH in card.filled
        if move.points and (move.box in (Y, FLUSH) or extra or extra_flush):
            return bonus + (-4 if roll == 1 else -3)
        par = {1: -2, 2: -1, 3: 0}[roll]
        if move.box in UPPER:
            return {0: 3, 1: 2, 2: 1}.get(move.points // face_of(move.box), par)
        if move.box in COLOURS:
            return bonus + {0: 3, 1: 2, 2: 1, 5: -3}.get(colours.count(move.box), par)
        return par if move.points else 1
