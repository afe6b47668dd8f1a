"""The estimate's arithmetic, and its play in reduced games that the plain solver can solve."""

from functools import cache
from random import Random

import numpy as np
import pytest
import tomli_w

from tests import plain
from tests.support.agreement import random_turns
from tests.support.random_rules import RuleWriter
from tests.support.turns import greedy_worth, mean_worth
from yahtzee_solver import Position, Solver, load_rules
from yahtzee_solver.io.dice import parse_hand
from yahtzee_solver.objectives.estimate import fit
from yahtzee_solver.objectives.estimate.measure import judge_turns, measure
from yahtzee_solver.objectives.estimate.model import Model
from yahtzee_solver.rules.loader import parse_rules

UPPER = {"pattern": "2s", "score": "sum of used dice"}
CHANCE = {"pattern": "anything", "score": "sum of all dice"}
COLUMNS = {
    "dice": 2,
    "sides": 3,
    "rolls": 2,
    "columns": [1, 3],
    "boxes": {"twos": UPPER, "yahtzee": {"pattern": "all alike", "score": 9}},
    "bonuses": {
        "sum": {"reach": 11, "points": 5},
        "yahtzee": {"when": ["extra yahtzee", "yahtzee made", "made"], "points": 12},
    },
}
PAINTED = {
    "dice": 2,
    "sides": 3,
    "rolls": 2,
    "colours": ["red blue red", "blue blue red"],
    "boxes": {
        "chance": CHANCE,
        "flush": {"pattern": "2 of a colour", "score": 6},
        "red": {"pattern": "red dice", "score": "sum of used dice"},
        "blue": {"pattern": "blue dice", "score": "sum of used dice"},
    },
    "bonuses": {"colour": {"boxes": "colours", "reach": 7, "points": 5}},
}
REDUCED = {
    "columns": COLUMNS,
    "painted": PAINTED,
    "lowest": PAINTED | {"wins": "lowest"},
    "lives": PAINTED | {"lives": 2},
    "by turn": PAINTED | {"times": "turn number"},
}


@pytest.fixture(autouse=True)
def small_sample(monkeypatch):
    monkeypatch.setattr(fit, "_MOST_GAMES", 300)


def quietly(done, total):
    assert 0 < done <= total


def rules_of(document):
    return parse_rules(tomli_w.dumps(document), "reduced.toml")


def plain_value(rules, game, worth_of, later=None):
    """The mean of playing by `worth_of`, as a function of a position and its plain state.

    `later` values the next turn's state, in place of playing on in the same way.
    """

    hands = {hand: parse_hand(rules, game.dice.typed(hand)) for hand in game.dice.throws()}
    rolls = np.arange(1, rules.rolls + 1)[:, np.newaxis]
    values = {}

    def value(position, state):
        if state not in values:
            values[state] = 0 if game.is_over(state) else float(play_turn(position, state))
        return values[state]

    def play_turn(position, state):
        """A choice is a pair: what the player believes that it is worth, and what it achieves."""
        worth = worth_of(np.array([position.filled]), position.counter_array[np.newaxis])[0]
        found = position.find(np.arange(len(hands)), rolls)
        after = cache(position.after)

        def writing(move, hand, roll):
            outcome = found[roll - 1, hands[hand], rules.box_ids.index(move.box)]
            future = later(move.after) if later else value(after(outcome), move.after)
            return float(worth[outcome]), float(move.payoff + future)

        @cache
        def holding(held, roll):
            throws = game.dice.throws(held)
            pairs = [(ways, seeing(hand, roll + 1)) for hand, ways in throws.items()]
            return tuple(sum(n * pair[i] for n, pair in pairs) / throws.total() for i in (0, 1))

        @cache
        def seeing(hand, roll):
            choices = [writing(move, hand, roll) for move in game.moves(state, hand, roll)]
            choices += [holding(held, roll) for held in plain.holds(hand) if roll < rules.rolls]
            return max(choices, key=lambda choice: rules.sign * choice[0])

        return holding((), 0)[1]

    return value


@pytest.mark.parametrize("name", REDUCED)
def test_the_estimate_plays_a_reduced_game_almost_perfectly(name):
    rules, game = rules_of(REDUCED[name]), plain.RuleFile(REDUCED[name])
    model = fit.fit_model(rules, np.random.default_rng(0), 1, quietly)
    start = Position.start(rules), game.start
    best = float(plain.Solver(game).value(game.start))
    greedy = plain_value(rules, game, lambda *state: greedy_worth(rules, *state))(*start)
    loss = rules.sign * (best - plain_value(rules, game, model.worth)(*start))
    assert -1e-9 < loss < 0.1 * abs(best - greedy)


@pytest.mark.parametrize("name", REDUCED)
def test_a_turns_loss_is_that_of_the_plain_solver(name):
    rules, game = rules_of(REDUCED[name]), plain.RuleFile(REDUCED[name])
    table, exact, losses = Solver.solve(rules).table, plain.Solver(game), []
    errors = np.random.default_rng(0).normal(scale=3, size=rules.outcomes.count)

    def misjudged(filled, counters):
        return mean_worth(table, filled, counters) + errors

    for position, state in random_turns(rules, game, Random(0)):
        filled, counters = np.array([position.filled]), position.counter_array[np.newaxis]
        worths = misjudged(filled, counters), mean_worth(table, filled, counters)
        (loss,), _ = judge_turns(rules, filled, counters, *(rules.sign * each for each in worths))
        achieved = plain_value(rules, game, misjudged, exact.value)(position, state)
        assert loss == pytest.approx(abs(exact.value(state) - achieved), abs=1e-5)
        losses.append(loss)
    assert max(losses) > 0.1


def test_the_measured_loss_adds_up_to_that_of_a_whole_game():
    document = PAINTED | {"rolls": 1}  # so that a turn is one move
    rules, game = rules_of(document), plain.RuleFile(document)
    unfitted = Model(rules, np.ones(rules.outcomes.count))
    unfitted.weights[1:] = np.random.default_rng(0).normal(size=unfitted.weights[1:].shape)
    accuracy = measure(unfitted, [Position.start(rules)] * 30, np.random.default_rng(0), 1, quietly)
    achieved = plain_value(rules, game, unfitted.worth)(Position.start(rules), game.start)
    loss = (plain.Solver(game).value(game.start) - achieved) / len(rules.boxes)
    assert (accuracy.endgames, accuracy.turns) == (30, len(rules.boxes))
    assert abs(accuracy.loss - loss) < 3 * accuracy.standard_error < loss / 2
    assert accuracy.value_error > 1


def check_worth_is_payoff_and_weighted_terms(rules):
    random, outcomes = np.random.default_rng(0), rules.outcomes
    model = Model(rules, random.random(outcomes.count) + 0.1)
    model.weights[1:] = random.normal(size=model.weights[1:].shape)
    starts = [
        at for at, _ in fit.self_play(model, Position.start(rules), 3, random, 1, biased=True)
    ]
    turns = [(at.filled, at.counters, model.worth(at.filled, at.counters)) for at in starts]
    for level, (filled, counters, worth) in enumerate(reversed(turns)):
        every = np.arange(outcomes.count)
        cards, after, payoff = outcomes.apply(filled[:, np.newaxis], counters[:, np.newaxis], every)
        is_open = cards != filled[:, np.newaxis]
        fixed, terms = model.terms(level, cards[is_open], after[is_open])
        future = (fixed + terms @ model.weights[level]) * ~outcomes.out_of_lives(after[is_open])
        np.testing.assert_allclose(worth[is_open], payoff[is_open] + future, atol=1e-9)
        assert not worth[~is_open].any()
    filled, counters, worth = map(np.concatenate, zip(*turns, strict=True))
    np.testing.assert_allclose(model.worth(filled, counters), worth, atol=1e-9)


@pytest.mark.parametrize("seed", range(20))
def test_any_rule_file_has_a_consistent_model(seed):
    check_worth_is_payoff_and_weighted_terms(rules_of(RuleWriter(Random(seed)).document()))


def test_a_counter_over_very_many_boxes_has_a_consistent_model():
    check_worth_is_payoff_and_weighted_terms(load_rules("triple", lives=4))


def test_the_fit_depends_on_its_seed_and_not_on_the_threads():
    rules = rules_of(COLUMNS)
    one, two, other = (
        fit.fit_model(rules, np.random.default_rng(seed), threads, quietly).weights
        for seed, threads in [(0, 1), (0, 2), (1, 1)]
    )
    assert np.array_equal(one, two)
    assert not np.array_equal(one, other)
