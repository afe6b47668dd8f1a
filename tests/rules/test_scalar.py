"""One card in plain Python, against arrays of cards in NumPy."""

from random import Random

import numpy as np
import pytest

import yahtzee_solver as ys
from tests.support.sample_games import random_decisions, sample_rules
from yahtzee_solver.arrays import members
from yahtzee_solver.rules.outcomes import ILLEGAL


@pytest.mark.parametrize("source", [*ys.game_names(), *range(30)])
def test_one_card_has_the_same_moves_and_payoffs_as_an_array_of_cards(source):
    rules = sample_rules(source)
    scalar, outcomes = rules.scalar, rules.outcomes
    for position, hand, roll in random_decisions(rules, Random(1), games=2):
        card = position.filled, position.counters
        found = position.find(hand, roll).tolist()
        legal = [box for box, outcome in enumerate(found) if outcome != ILLEGAL]
        assert [scalar.find_in(box, *card, hand, roll) for box in range(len(found))] == found
        assert members(scalar.legal_boxes(*card, hand, roll)) == legal
        for box in legal:
            arrays = outcomes.apply(position.filled, position.counter_array, np.array(found[box]))
            filled, counters, payoff = scalar.apply(*card, found[box])
            assert [filled, list(counters), payoff] == [each.tolist() for each in arrays]
            assert scalar.out_of_lives(counters) == outcomes.out_of_lives(arrays[1])
