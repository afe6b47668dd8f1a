"""Small games and endgames, which the plain solver can follow to the last detail."""

from random import Random

import tomli_w

import yahtzee_solver as ys
from tests import plain
from tests.support.random_rules import RuleWriter
from yahtzee_solver.rules.loader import parse_rules

CARD = {
    "ones": 3,
    "twos": 6,
    "threes": 9,
    "fours": 12,
    "fives": 15,
    "sixes": 18,
    "three_of_a_kind": 20,
    "four_of_a_kind": 22,
    "full_house": 25,
    "small_straight": 30,
    "large_straight": 40,
    "yahtzee": 50,
    "chance": 21,
}

TINY = """
dice = 3
sides = 2
joker = "forced"

[boxes]
ones = { pattern = "1s", score = "sum of used dice" }
twos = { pattern = "2s", score = "sum of used dice" }
full_house = { pattern = "2 alike + 1 alike", score = 8, joker = true }
chance = { pattern = "anything", score = "sum of all dice" }
yahtzee = { pattern = "all alike", score = 10 }

[bonuses.upper]
boxes = "upper"
reach = 6
points = 7

[bonuses.yahtzee]
when = ["extra yahtzee", "yahtzee made"]
points = 5
"""
"""A whole game with all that the standard one has, in which Jokers are common."""


def card_without(*boxes):
    return {box: points for box, points in CARD.items() if box not in boxes}


def tiny(**changes):
    return parse_rules(TINY, "tiny.toml", **changes)


def plain_solver(rules):
    return plain.Solver(plain.RuleFile(rules.to_toml()))


def random_game(seed):
    """A solver for a random rule file, and the plain solver for it."""
    document = RuleWriter(Random(seed)).document()
    rules = parse_rules(tomli_w.dumps(document), "random.toml")
    return ys.Solver.solve(rules), plain.Solver(plain.RuleFile(document))


def last_turns(rules, count, seed=0):
    """A position with `count` boxes open, reached by random moves that score where they can."""
    random, position = Random(seed), ys.Position.start(rules)
    while len(position.open_boxes) > count:
        found = []
        while len(found) < 20:
            hand = random.randrange(rules.hands.count)
            found += [each for each in position.find(hand, 1) if each >= 0]
            found = [each for each in found if rules.outcomes.points[each] or not rules.lives]
        position = position.after(max(found, key=lambda each: rules.outcomes.points[each]))
    return position
