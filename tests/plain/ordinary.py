"""The games that are played on the ordinary 13-box card, each written out from its rule book."""

from functools import cache
from typing import NamedTuple

from tests.plain.game import Game, Move

UPPER = ("ones", "twos", "threes", "fours", "fives", "sixes")
ONES, TWOS, THREES, FOURS, FIVES, SIXES = UPPER
K3, K4, FH = "three_of_a_kind", "four_of_a_kind", "full_house"
SS, LS, Y, C = "small_straight", "large_straight", "yahtzee", "chance"
LOWER = (K3, K4, FH, SS, LS, Y, C)
JOKER_VALUES = {FH: 25, SS: 30, LS: 40}


def face_of(box):
    return UPPER.index(box) + 1


def shape(hand):
    """The sizes of the groups of like dice, largest first."""
    return sorted((hand.count(face) for face in set(hand)), reverse=True)


def highest_run(hand, length):
    """The faces of the highest run of this length; empty if there is none."""
    runs = [range(low, low + length) for low in hand]
    return max((list(run) for run in runs if set(run) <= set(hand)), default=[])


@cache
def card_points(box, hand):
    """What the ordinary rules write in a box, Jokers aside."""
    if box in UPPER:
        return face_of(box) * hand.count(face_of(box))
    made, points = {
        K3: (shape(hand)[0] >= 3, sum(hand)),
        K4: (shape(hand)[0] >= 4, sum(hand)),
        FH: (shape(hand) == [3, 2], 25),
        SS: (highest_run(hand, 4), 30),
        LS: (highest_run(hand, 5), 40),
        Y: (shape(hand) == [5], 50),
        C: (True, sum(hand)),
    }[box]
    return points if made else 0


class Card(NamedTuple):
    """All that the future depends on."""

    filled: frozenset = frozenset()
    upper: int = 0
    """Progress towards the upper bonus, which stops at its goal."""
    has_50: bool = False
    ended: bool = False


class Entry(NamedTuple):
    """What happened in a turn, for a game to put a price on."""

    box: str
    hand: tuple
    roll: int
    points: int
    card: Card
    """Before the turn."""
    extra_yahtzee: bool
    reaches_goal: bool

    @property
    def made(self):
        return self.points > 0

    @property
    def bonus_yahtzee(self):
        return self.extra_yahtzee and self.card.has_50

    @property
    def matching_dice(self):
        """In an upper box."""
        return self.points // face_of(self.box)


class Yahtzee(Game):
    boxes = UPPER + LOWER
    start = Card()
    goal = 63
    zero_ends_game = False

    def __init__(self, joker="forced", upper_bonus=35, yahtzee_bonus=100):
        self.joker, self.upper_bonus, self.yahtzee_bonus = joker, upper_bonus, yahtzee_bonus

    def state_of(self, card):
        upper = sum(self.progress(box, points) for box, points in card.items())
        ended = self.zero_ends_game and 0 in card.values()
        return Card(frozenset(card), min(upper, self.goal), card.get(Y) == 50, ended)

    def is_over(self, card):
        return card.ended or len(card.filled) == 13

    def moves(self, card, hand, roll):
        extra = len(set(hand)) == 1 and Y in card.filled
        moves = []
        for box in self.legal_boxes(card, hand, roll, extra):
            points = self.extra_points(card, box, hand) if extra else card_points(box, hand)
            upper = min(card.upper + self.progress(box, points), self.goal)
            has_50 = card.has_50 or (box == Y and points == 50)
            after = Card(card.filled | {box}, upper, has_50, self.zero_ends_game and points == 0)
            entry = Entry(box, hand, roll, points, card, extra, card.upper < self.goal == upper)
            moves.append(Move(box, points, self.payoff(entry), after))
        return moves

    def legal_boxes(self, card, hand, roll, extra):
        boxes = self.open_boxes(card)
        if not extra or self.joker in ("free", "none"):
            return boxes
        if self.joker == "forced" and UPPER[hand[0] - 1] in boxes:
            return [UPPER[hand[0] - 1]]
        return [box for box in boxes if box in LOWER] or boxes

    def extra_points(self, card, box, hand):
        if self.joker == "original":
            return 0 if box in UPPER else JOKER_VALUES.get(box, sum(hand))
        if self.joker != "none" and UPPER[hand[0] - 1] in card.filled and box in JOKER_VALUES:
            return JOKER_VALUES[box]
        return card_points(box, hand)

    def progress(self, box, points):
        return points if box in UPPER else 0

    def payoff(self, entry):
        bonuses = self.upper_bonus * entry.reaches_goal + self.yahtzee_bonus * entry.bonus_yahtzee
        return entry.points + bonuses


class Kniffel(Yahtzee):
    """Schmidt's Reise-Kniffel: an extra Kniffel is 50 more in its own box, or else a Joker."""

    def payoff(self, entry):
        own_box_open = UPPER[entry.hand[0] - 1] not in entry.card.filled
        return entry.points + 35 * entry.reaches_goal + 50 * (entry.extra_yahtzee and own_box_open)


class KniffelChampionship(Yahtzee):
    """Over a 50, an extra Kniffel earns 50, and goes where it scores if it can. It is no Joker."""

    def __init__(self):
        super().__init__(joker="none", yahtzee_bonus=50)

    def legal_boxes(self, card, hand, roll, extra):
        boxes = self.open_boxes(card)
        scoring = [box for box in boxes if box in (UPPER[hand[0] - 1], K3, K4, C)]
        return scoring if extra and card.has_50 and scoring else boxes


class OneRoll(Yahtzee):
    rolls = 1


class Exponential(Yahtzee):
    def payoff(self, entry):
        return super().payoff(entry) * (len(entry.card.filled) + 1)


class Bowling(Yahtzee):
    def payoff(self, entry):
        if entry.box in UPPER:
            pins = entry.matching_dice
        else:
            chance = 2 if sum(entry.hand) >= 20 else 0
            pins = {K3: 3, K4: 4, FH: 5, SS: 4, LS: 5, Y: 6, C: chance}[entry.box] * entry.made
        return pins + 2 * entry.reaches_goal + 5 * entry.bonus_yahtzee


class AlleyCatz(Yahtzee):
    def payoff(self, entry):
        if entry.extra_yahtzee and not entry.card.has_50:
            pins = entry.points
        elif entry.box in UPPER:
            pins = 5 * entry.matching_dice
        else:
            strike = 60 if entry.roll == 1 else 50
            chance = sum(entry.hand) if sum(entry.hand) >= 20 else 0
            lower = {K3: 20, K4: 25, FH: 30, SS: 35, LS: 40, Y: strike, C: chance}
            pins = lower[entry.box] * entry.made
        again = 15 if entry.roll == 1 else 10
        return pins + 10 * entry.reaches_goal + again * entry.bonus_yahtzee


class Wrestling(Yahtzee):
    goal = 90

    def progress(self, box, points):
        return 5 * points // face_of(box) if box in UPPER else 0

    def payoff(self, entry):
        if entry.box in UPPER:
            hits = 5 * entry.matching_dice
        else:
            lower = {K3: 20, K4: 25, FH: 30, SS: 35, LS: 40, Y: 50, C: sum(entry.hand)}
            hits = lower[entry.box] * entry.made
        if entry.extra_yahtzee:
            hits += 75 if entry.card.has_50 else 10 * entry.made
        return hits + 35 * entry.reaches_goal


class Unrewarded(Yahtzee):
    """A game in which the upper section's sum counts for nothing."""

    def progress(self, box, points):
        return 0


class Golf(Unrewarded):
    lowest_wins = True

    def payoff(self, entry):
        if entry.made and (entry.box == Y or entry.extra_yahtzee):
            return -4 if entry.roll == 1 else -3
        if entry.box in UPPER and entry.matching_dice < 3:
            return {2: 1, 1: 2, 0: 3}[entry.matching_dice]
        return {1: -2, 2: -1, 3: 0}[entry.roll] if entry.made else 1


class Leftovers(Unrewarded):
    lowest_wins = True

    def unused(self, entry):
        box, hand = entry.box, entry.hand
        if not entry.made:
            return hand
        if box in (*UPPER, K3, K4):
            counted = face_of(box) if box in UPPER else max(hand, key=hand.count)
            return [die for die in hand if die != counted]
        if box == SS and not entry.extra_yahtzee:
            return [sum(hand) - sum(highest_run(hand, 4))]
        return []

    def payoff(self, entry):
        return sum(self.unused(entry))


class LeftoversCount(Leftovers):
    def payoff(self, entry):
        return len(self.unused(entry))


class Sequence(Yahtzee):
    order = UPPER + LOWER
    jump_rolls = (1, 2, 3)

    def legal_boxes(self, card, hand, roll, extra):
        due = next(box for box in self.order if box not in card.filled)
        may_jump = len(set(hand)) == 1 and roll in self.jump_rolls
        return [box for box in self.open_boxes(card) if box == due or (box == Y and may_jump)]


class ReverseSequence(Sequence):
    order = (C, LS, SS, FH, K4, K3, SIXES, FIVES, FOURS, THREES, TWOS, ONES, Y)


class Leapfrog(Sequence):
    order = (ONES, THREES, FIVES, K3, FH, LS, C, TWOS, FOURS, SIXES, K4, SS, Y)


class SequenceOddsEvens(Sequence):
    order = (ONES, THREES, FIVES, K3, FH, LS, C, SS, K4, SIXES, FOURS, TWOS, Y)
    jump_rolls = (1,)


class OddsAndEvens(Yahtzee):
    groups = ((ONES, THREES, FIVES, K3, FH, LS), (TWOS, FOURS, SIXES, K4, SS, C))

    def legal_boxes(self, card, hand, roll, extra):
        group = self.groups[len(card.filled - {Y}) % 2]
        y_allowed = len(set(hand)) == 1 or len(card.filled) == 12
        return [box for box in self.open_boxes(card) if box in group or (box == Y and y_allowed)]


class RussianRoulette(Unrewarded):
    zero_ends_game = True

    def payoff(self, entry):
        return int(entry.made)


class RussianRouletteSequence(RussianRoulette, Sequence):
    def legal_boxes(self, card, hand, roll, extra):
        allowed = super().legal_boxes(card, hand, roll, extra)
        if extra:
            own = UPPER[hand[0] - 1]
            allowed += LOWER if own in card.filled else (own, K3, K4)
        return [box for box in self.open_boxes(card) if box in allowed]
