"""The games with another card, each written out from its rule book."""

from functools import cache
from itertools import permutations
from typing import NamedTuple

from tests.plain.game import Dice, Game, Move
from tests.plain.ordinary import (
    FH,
    JOKER_VALUES,
    K3,
    K4,
    LOWER,
    LS,
    SS,
    UPPER,
    C,
    Y,
    card_points,
    highest_run,
    shape,
)


@cache
def groups(hand, *sizes):
    """The highest sum of groups of these sizes, each of another face; 0 if there are none."""
    sums = [
        sum(face * size for face, size in zip(faces, sizes, strict=True))
        for faces in permutations(set(hand), len(sizes))
        if all(hand.count(face) >= size for face, size in zip(faces, sizes, strict=True))
    ]
    return max(sums, default=0)


class Card(NamedTuple):
    filled: frozenset = frozenset()
    upper: int = 0


class Relative(Game):
    """An upper section with a bonus, some lower boxes, and no Joker."""

    start = Card()
    goal = 63
    bonus = 50
    zero_by_choice = False

    def __init__(self):
        self.boxes = (*UPPER, *self.lower_points((1,) * self.dice.number))

    def lower_points(self, hand):
        raise NotImplementedError

    def bonus_at(self, upper):
        return self.bonus * (upper == self.goal)

    def state_of(self, card):
        return Card(frozenset(card), min(sum(card.get(box, 0) for box in UPPER), self.goal))

    def is_over(self, card):
        return len(card.filled) == len(self.boxes)

    def moves(self, card, hand, roll):
        scores = {box: card_points(box, hand) for box in UPPER} | self.lower_points(hand)
        moves = []
        for box in self.open_boxes(card):
            for points in {scores[box], 0} if self.zero_by_choice else {scores[box]}:
                upper = min(card.upper + points * (box in UPPER), self.goal)
                payoff = points + self.bonus_at(upper) - self.bonus_at(card.upper)
                moves.append(Move(box, points, payoff, Card(card.filled | {box}, upper)))
        return moves


class Yatzy(Relative):
    def lower_points(self, hand):
        return {
            "one_pair": groups(hand, 2),
            "two_pairs": groups(hand, 2, 2),
            K3: groups(hand, 3),
            K4: groups(hand, 4),
            SS: 15 * (hand == (1, 2, 3, 4, 5)),
            LS: 20 * (hand == (2, 3, 4, 5, 6)),
            FH: groups(hand, 3, 2),
            C: sum(hand),
            Y: 50 * (len(set(hand)) == 1),
        }


class ForcedYatzy(Yatzy):
    goal = 42

    def moves(self, card, hand, roll):
        return super().moves(card, hand, roll)[:1]


class Yacht(Relative):
    goal = bonus = 0

    def lower_points(self, hand):
        return {
            FH: groups(hand, 3, 2),
            K4: groups(hand, 4),
            SS: 30 * (hand == (1, 2, 3, 4, 5)),
            LS: 30 * (hand == (2, 3, 4, 5, 6)),
            C: sum(hand),
            Y: 50 * (len(set(hand)) == 1),
        }


class Kismet(Relative):
    """Opposite sides of a die have the same colour."""

    goal = 78

    def bonus_at(self, upper):
        return 75 if upper >= 78 else 55 if upper >= 71 else 35 if upper >= 63 else 0

    def lower_points(self, hand):
        total, is_house = sum(hand), shape(hand) == [3, 2]
        is_flush = len({min(face, 7 - face) for face in hand}) == 1
        pairs = [hand.count(face) // 2 + hand.count(7 - face) // 2 for face in (1, 2, 3)]
        return {
            "two_pairs": total * (2 in pairs),
            K3: total * (shape(hand)[0] >= 3),
            "straight": 30 * bool(highest_run(hand, 5)),
            "flush": 35 * is_flush,
            FH: (total + 15) * is_house,
            "colour_house": (total + 20) * (is_house and is_flush),
            K4: (total + 25) * (shape(hand)[0] >= 4),
            C: total,
            Y: (total + 50) * (len(set(hand)) == 1),
        }


class GeneralaCard(NamedTuple):
    filled: frozenset = frozenset()
    has_generala: bool = False


class Generala(Game):
    boxes = (*UPPER, "straight", FH, K4, Y, "double_generala")
    start = GeneralaCard()

    def state_of(self, card):
        return GeneralaCard(frozenset(card), card.get(Y) == 50)

    def is_over(self, card):
        return len(card.filled) == len(self.boxes)

    def moves(self, card, hand, roll):
        served, is_generala = 5 * (roll == 1), len(set(hand)) == 1
        scores = {box: card_points(box, hand) for box in UPPER} | {
            "straight": (20 + served) * bool(highest_run(hand, 5)),
            FH: (30 + served) * (shape(hand) == [3, 2]),
            K4: (40 + served) * (shape(hand)[0] >= 4),
            Y: 50 * is_generala,
            "double_generala": 100 * (is_generala and card.has_generala),
        }
        moves = []
        for box in self.open_boxes(card):
            after = GeneralaCard(
                card.filled | {box}, card.has_generala or (box == Y and is_generala)
            )
            moves.append(Move(box, scores[box], scores[box], after))
        return moves


class YachtDice(Relative):
    bonus = 35

    def lower_points(self, hand):
        return {
            C: sum(hand),
            K4: sum(hand) * (shape(hand)[0] >= 4),
            FH: sum(hand) * (shape(hand) in ([3, 2], [5])),
            SS: 15 * bool(highest_run(hand, 4)),
            LS: 30 * bool(highest_run(hand, 5)),
            Y: 50 * (len(set(hand)) == 1),
        }


class MaxiYatzy(Relative):
    dice = Dice(6, 6)
    goal = 75
    zero_by_choice = True

    def lower_points(self, hand):
        return {
            "one_pair": groups(hand, 2),
            "two_pairs": groups(hand, 2, 2),
            "three_pairs": groups(hand, 2, 2, 2),
            K3: groups(hand, 3),
            K4: groups(hand, 4),
            "five_of_a_kind": groups(hand, 5),
            SS: 15 * ({1, 2, 3, 4, 5} <= set(hand)),
            LS: 20 * ({2, 3, 4, 5, 6} <= set(hand)),
            "full_straight": 21 * (len(set(hand)) == 6),
            FH: groups(hand, 3, 2),
            "castle": groups(hand, 3, 3),
            "tower": groups(hand, 4, 2),
            C: sum(hand),
            Y: 100 * (len(set(hand)) == 1),
        }


class Columns(NamedTuple):
    filled: frozenset = frozenset()
    uppers: tuple = (0, 0, 0)
    fifties: int = 0


class Triple(Game):
    """Three ordinary columns, with the forced Joker. `fours_2` is Fours in the second."""

    boxes = tuple(f"{box}_{column}" for column in (1, 2, 3) for box in UPPER + LOWER)
    start = Columns()

    def state_of(self, card):
        uppers = [sum(card.get(f"{box}_{column}", 0) for box in UPPER) for column in (1, 2, 3)]
        fifties = sum(card.get(f"{Y}_{column}") == 50 for column in (1, 2, 3))
        return Columns(frozenset(card), tuple(min(upper, 63) for upper in uppers), fifties)

    def is_over(self, card):
        return len(card.filled) == 39

    def moves(self, card, hand, roll):
        places = [(box[:-2], int(box[-1])) for box in self.open_boxes(card)]
        kinds = {kind for kind, _ in places}
        own = UPPER[hand[0] - 1]
        extra = len(set(hand)) == 1 and Y not in kinds
        if extra:
            allowed = {own} & kinds or set(LOWER) & kinds or kinds
            places = [place for place in places if place[0] in allowed]
        moves = []
        for kind, column in places:
            points = card_points(kind, hand)
            if extra and own not in kinds:
                points = JOKER_VALUES.get(kind, points)
            uppers = list(card.uppers)
            uppers[column - 1] = min(uppers[column - 1] + points * (kind in UPPER), 63)
            bonuses = 35 * (card.uppers[column - 1] < 63 == uppers[column - 1])
            bonuses += 100 * (extra and card.fifties == 3 and points > 0)
            box = f"{kind}_{column}"
            fifties = card.fifties + (kind == Y and points == 50)
            after = Columns(card.filled | {box}, tuple(uppers), fifties)
            moves.append(Move(box, points, (points + bonuses) * column, after))
        return moves
