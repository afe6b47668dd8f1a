"""Seeded games, with each card as its player would write it down."""

from collections import Counter
from typing import NamedTuple

import numpy as np

import yahtzee_solver as ys


class Played(NamedTuple):
    position: ys.Position
    boxes: dict
    """The card without its bonus entries, but for the usual bonus Yahtzees."""
    bonuses: dict
    """The other entries that its player could give."""


def played_cards(rules, chance):
    """The card after each turn of a game with random dice and boxes, and many Yahtzees."""
    outcomes = rules.outcomes
    position = ys.Position.start(rules)
    alike = np.flatnonzero(rules.hands.all_alike)
    earned = Counter()
    while not position.is_over:
        is_lucky = len(alike) and chance.random() < 0.3
        hand = int(chance.choice(alike)) if is_lucky else chance.randrange(rules.hands.count)
        found = position.find(hand, chance.randint(1, rules.rolls))
        outcome = int(chance.choice(found[found >= 0]))
        before = position
        position = before.after(outcome)
        column = rules.boxes[outcomes.box[outcome]].column
        for number, bonus in enumerate(rules.bonuses):
            was_paid = outcomes.parts[number + 1, outcomes.flags(before.counter_array), outcome]
            if limit := rules.limit_of(bonus):
                counter = rules.counters.index(limit)
                was_paid = position.counters[counter] > before.counters[counter]
            earned[bonus, column] += bool(was_paid)
        yield Played(position, *_entries(position, earned))


def _entries(position, earned):
    rules = position.rules
    boxes = dict(position.card)
    others = Counter()
    for (bonus, column), times in earned.items():
        name = f"{bonus.name}_bonus" + (f"_{column + 1}" if rules.boxes[-1].column else "")
        weight = 1 if rules.boxes[-1].column else rules.boxes[0].weight
        points = times * bonus.points * weight
        pays_its_points = bonus.pays == (((bonus.points, "one"),),)
        if not bonus.pays:
            continue
        if not bonus.points:
            others[f"{bonus.name}_count"] += times
        elif rules.extra_yahtzee in bonus.when and (bonus.name == "yahtzee" or pays_its_points):
            boxes |= {name: points} if times else {}
        else:
            others[name] = points
    for counter, value in zip(rules.counters, position.counters, strict=True):
        if counter.tally == "used dice":
            others[f"{counter.name}_count"] = value
    return boxes, dict(others)
