"""Seeded rule files, and the positions of games that are played at random."""

from random import Random

import numpy as np
import tomli_w

import yahtzee_solver as ys
from tests.support.random_rules import HouseRuleWriter, RuleWriter
from yahtzee_solver.rules.loader import parse_rules
from yahtzee_solver.rules.outcomes import ILLEGAL


def sample_rules(source):
    """A built-in game by its name, or a small random one by its seed."""
    if isinstance(source, str):
        return ys.load_rules(source)
    random = Random(source)
    writer = HouseRuleWriter if source % 2 else RuleWriter
    while True:
        try:
            return parse_rules(tomli_w.dumps(writer(random).document()), "random.toml")
        except ys.RulesError:
            continue


def random_decisions(rules, random, games=1):
    """A position, a hand and a roll for each turn. Many hands are all alike, for the Jokers."""
    alike = np.flatnonzero(rules.hands.all_alike).tolist()
    for _ in range(games):
        position = ys.Position.start(rules)
        while not position.is_over:
            is_alike = random.random() < 0.3
            hand = random.choice(alike) if is_alike else random.randrange(rules.hands.count)
            yield position, hand, random.randint(1, position.rolls)
            outcomes = position.find(hand, random.randint(1, position.rolls)).tolist()
            if legal := [outcome for outcome in outcomes if outcome != ILLEGAL]:
                position = position.after(random.choice(legal))
