"""Points without a box pass exactly where a turn can pay them."""

import random

import numpy as np
import pytest

import yahtzee_solver as ys
from yahtzee_solver.records.results import after_points
from yahtzee_solver.rules.outcomes import ILLEGAL


def after(name, *pays):
    card = ys.Position.start(ys.load_rules(name))
    for paid in pays:
        card = after_points(card, paid)
    return card


@pytest.mark.parametrize("name", ["yahtzee", "exponential", "yatzy", "golf", "bowling", "generala"])
def test_what_real_turns_paid_passes(name):
    rules, pick = ys.load_rules(name), random.Random(1)
    alike = np.flatnonzero(rules.outcomes.cases.all_alike).tolist()
    for _ in range(8):
        card = hidden = ys.Position.start(rules)
        while not card.is_over:
            hand = pick.choice([pick.choice(alike), pick.randrange(rules.hands.count)])
            found = rules.outcomes.find(card.filled, card.counter_array, hand, pick.randint(1, 3))
            played = card.after(max(found[found != ILLEGAL], key=rules.outcomes.points.item))
            hidden = after_points(hidden, played.total - card.total)
            assert after_points(card, played.total - card.total).total == played.total
            card = played
        assert hidden.total == card.total


@pytest.mark.parametrize(
    ("name", "pays", "message"),
    [
        ("yahtzee", [33], "No turn of yahtzee scores 33 in round 1. Check it"),
        ("yahtzee", [130], "130 in round 1"),
        ("yahtzee", [30, 60], "60 in round 2"),
        ("yahtzee", [30, 25, 99], "99 in round 3"),
        ("exponential", [30, 997], "997 in round 2. Check it"),
        ("exponential", [25, 29], "round 2, .* write each turn's box too, as in chance 29"),
    ],
)
def test_what_no_turn_pays_in_that_round_is_refused(name, pays, message):
    with pytest.raises(ys.PositionError, match=message):
        after(name, *pays)


def test_a_bonus_passes_once_it_can_be_earned():
    assert after("yahtzee", 30, 25, 12 + 35).total == 102
    assert after("yahtzee", 50, 130).total == 180
