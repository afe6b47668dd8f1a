"""Small games with columns, painted dice and large dice, for the tests of typed input."""

from functools import cache

from yahtzee_solver.io.rule_files import load_rules
from yahtzee_solver.rules.loader import parse_rules

_OWN = {
    "columns": 'extends = "yahtzee"\ncolumns = [1, 2, 3]',
    "d12": 'dice = 3\nsides = 12\nboxes.chance = { pattern = "anything", score = 1 }',
    "lives": 'extends = "russian-roulette"\nlives = 3',
    "twins": """
        dice = 3
        sides = 2
        colours = ["red green", "red green", "blue red"]
        boxes.chance = { pattern = "anything", score = 1 }
    """,
    # Dice a and b share red 1, and dice b and c share blue 2.
    "colours": """
        dice = 3
        sides = 3
        colours = ["red green blue", "red blue green", "green blue red"]
        [boxes]
        ones = { pattern = "1s", score = "sum of used dice" }
        red = { pattern = "red dice", score = "sum of used dice" }
        blue = { pattern = "blue dice", score = "sum of used dice" }
        flush = { pattern = "3 of a colour", score = 45 }
        [bonuses.colour]
        boxes = "colours"
        reach = 8
        points = 25
    """,
}


@cache
def game(name="yahtzee", **changes):
    return parse_rules(_OWN[name], name) if name in _OWN else load_rules(name, **changes)
