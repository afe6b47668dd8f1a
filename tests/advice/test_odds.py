"""Chances in many games at once, against those of one position and against sums written out."""

from itertools import product

import numpy as np
import pytest

from contests import SMALL, random_game
from yahtzee_solver import Position, Solver, load_rules
from yahtzee_solver.advice import opponents
from yahtzee_solver.advice.mean import mean_worth
from yahtzee_solver.advice.odds import TIE_BREAK, Cards
from yahtzee_solver.advice.placing import chance_to_place
from yahtzee_solver.engine.forward.choices import draw_dice, play_turns
from yahtzee_solver.errors import TooLargeError
from yahtzee_solver.rules.loader import parse_rules


def as_cards(positions):
    fields = ("filled", "counter_array", "total")
    return Cards(*(np.array([getattr(each, name) for each in positions]) for name in fields))


def without_tie_break(solver, cards, worth):
    mean = mean_worth(solver.table, cards.filled, cards.counters)
    return worth - TIE_BREAK * solver.rules.sign * mean


@pytest.mark.parametrize("seed", range(12))
def test_targets_in_a_batch_are_those_of_each_position(seed):
    rules, _, turns, _ = random_game(seed)
    solver, alone, positions = Solver(rules), Solver(rules), [each for each, _ in turns]
    target, cards = round(solver.value()), as_cards(positions)
    exact = np.array([alone.outlook(each, target).worth for each in positions])
    odds, need = solver.odds, target - cards.totals
    step = (rules.sign * (odds.amounts - need[:, np.newaxis]) >= 0).astype(float)
    for worth in (
        odds.target_worth(cards.filled, cards.counters, need),
        odds.target_worth(cards.filled, cards.counters, need - rules.sign / 2, spread=0),
        odds.payoff_worth(cards.filled, cards.counters, step),
    ):
        assert without_tie_break(solver, cards, worth) == pytest.approx(exact, abs=1e-6)


@pytest.mark.parametrize("seed", range(12))
def test_the_strategy_is_the_estimate_of_one_position(seed):
    rules, _, ours, theirs = random_game(seed)
    solver, turns = Solver(rules), min(len(ours), len(theirs))
    positions = [each for each, _ in ours[:turns]]
    done = Position(rules, rules.full_card, (0,) * len(rules.counters), round(solver.value()))
    tables = [(theirs[turn][0], positions[turn], done) for turn in range(turns)]
    us, rivals = (
        as_cards(positions),
        Cards(*map(np.array, zip(*map(as_cards, tables), strict=True))),
    )
    worth = without_tie_break(solver, us, solver.odds.win_worth(us, rivals))
    for position, against, row in zip(positions, tables, worth, strict=True):
        outlook = solver.outlook(position, against=against)
        assert outlook.estimate == opponents.ESTIMATE
        assert row == pytest.approx(outlook.worth, abs=1e-6)


@pytest.mark.parametrize(("rivals", "places"), [(1, 1), (2, 1), (3, 1), (3, 2), (4, 4), (2, 5)])
def test_placing_is_a_sum_over_all_results(rivals, places):
    chances = np.random.default_rng(rivals).dirichlet(np.ones(4), rivals)
    at_least = np.column_stack([chances[:, ::-1].cumsum(axis=1)[:, ::-1], np.zeros(rivals)])
    expected = np.zeros(4)
    for ours, *theirs in product(range(4), repeat=rivals + 1):
        left = places - sum(score > ours for score in theirs)
        share = np.clip(left / (1 + theirs.count(ours)), 0, 1)
        expected[ours] += share * chances[range(rivals), theirs].prod()
    assert chance_to_place(list(at_least), places) == pytest.approx(expected, abs=1e-14)


def test_playing_to_win_beats_playing_for_the_mean():
    rules, games = parse_rules(SMALL, "small.toml"), 20_000
    solver, random = Solver(rules), np.random.default_rng(1)
    shares = []
    for winner in (0, 1):
        seats = [as_cards([Position.start(rules)] * games) for _ in range(2)]
        for _, seat in product(rules.boxes, (0, 1)):
            us = seats[seat]
            if seat == winner:
                rivals = Cards(*(each[:, np.newaxis] for each in seats[1 - seat]))
                worth = solver.odds.win_worth(us, rivals)
            else:
                worth = mean_worth(solver.table, us.filled, us.counters)
            played = play_turns(rules, us.filled, worth, draw_dice(rules, random, games))
            filled, counters, payoff = rules.outcomes.apply(us.filled, us.counters, played.outcome)
            seats[seat] = Cards(filled, counters, us.totals + payoff)
        shares += list((1 + np.sign(seats[winner].totals - seats[1 - winner].totals)) / 2)
    assert np.mean(shares) - 0.5 > 2.58 * np.std(shares) / len(shares) ** 0.5


def test_a_game_too_large_for_a_target_table_is_refused_before_it_is_solved(empty_cache):
    with pytest.raises(TooLargeError, match="limit is 1,073,741,824 chances"):
        Solver(load_rules("maxi-yatzy")).odds  # noqa: B018
    assert not empty_cache.exists()
