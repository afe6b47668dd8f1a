"""The phrases of a rule file, read by trying every choice of dice."""

import re
from fractions import Fraction
from functools import cache

from tests.plain.game import Face, holds


def tidy(phrase):
    return " ".join(phrase.lower().replace("color", "colour").replace("+", " + ").split())


def numbers(dice):
    return [die.number if isinstance(die, Face) else die for die in dice]


def colours(dice):
    return [die.colour for die in dice]


@cache
def used_dice(patterns, hand):
    """The numbers on the dice that the best of some patterns uses; empty if none shows."""
    fits = [numbers(part) for part in holds(hand) for each in patterns if is_fit(each, part, hand)]
    return max(fits, key=lambda used: (sum(used), len(used)), default=[])


def is_fit(pattern, part, hand):
    """Whether `part` is exactly the dice that one way of showing the pattern uses."""
    shown, all_shown = sorted(numbers(part)), numbers(hand)
    if pattern.endswith(" of one colour"):
        groups = pattern.removesuffix(" of one colour")
        same = tuple(die for die in hand if part and die.colour == part[0].colour)
        whole = hand if groups == "all alike" else same
        return set(part) <= set(same) and is_fit(groups, part, whole)
    if pattern == "anything":
        return part == hand
    if pattern == "all alike":
        return part == hand and len(set(shown)) == 1
    if found := re.fullmatch(r"(\d+)s", pattern):
        return shown == [number for number in all_shown if number == int(found[1])]
    if found := re.fullmatch(r"(\w+) dice", pattern):
        return list(part) == [die for die in hand if die.colour == found[1]]
    if found := re.fullmatch(r"run of (\d+)", pattern):
        return bool(part) and shown == list(range(shown[0], shown[0] + int(found[1])))
    if found := re.fullmatch(r"sum at least (\d+)", pattern):
        return part == hand and sum(shown) >= int(found[1])
    if found := re.fullmatch(r"sum at most (\d+)", pattern):
        return part == hand and sum(shown) <= int(found[1])
    if found := re.fullmatch(r"(\d+) colours", pattern):
        return len(part) == len(set(colours(part))) == int(found[1])
    sizes = sorted(int(size) for size in re.findall(r"\d+", pattern))
    if re.fullmatch(r"[\d ]+", pattern):
        return shown == sizes
    kinds_of = {"alike": numbers, "colour": colours}[pattern.split()[-1]]
    kinds = kinds_of(part)
    if "or more" in pattern:
        whole_group = len(set(kinds)) == 1 and len(part) == kinds_of(hand).count(kinds[0])
        return whole_group and len(part) >= sizes[0]
    return sorted(kinds.count(kind) for kind in set(kinds)) == sizes


def amount(value, shown, used, points=None):
    """A number, or a phrase such as `5 per used die + 10`, for the dice shown and those used."""
    measures = {
        "": 1,
        "sum of all dice": sum(shown),
        "sum of used dice": sum(used),
        "sum of unused dice": sum(shown) - sum(used),
        "per used die": len(used),
        "per unused die": len(shown) - len(used),
        "card points": points,
    }
    return sum(factor * measures[measure] for factor, measure in _terms(value))


@cache
def _terms(value):
    if not isinstance(value, str):
        return [(Fraction(str(value)), "")]
    terms = tidy(value).replace(" - ", " + -").split(" + ")
    parts = [re.fullmatch(r"(-?)([\d.]*) ?(?:times )?(.*)", term).groups() for term in terms]
    return [(Fraction(sign + (number or "1")), measure) for sign, number, measure in parts]
