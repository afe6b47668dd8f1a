"""A zero in a box that no dice can miss leads to positions that the whole game's table lacks."""

import pytest

import yahtzee_solver as ys
from yahtzee_solver.game.replay import read_records
from yahtzee_solver.reviews.games import review_records
from yahtzee_solver.reviews.grades import FEW_TURNS
from yahtzee_solver.rules.loader import parse_rules

RULES = """
format = 1
dice = 2
sides = 2
rolls = 1
zero_by_choice = true
boxes.first = { pattern = "anything", score = "sum of all dice" }
boxes.second = { pattern = "anything", score = "sum of all dice" }
bonuses.sum = { reach = 4, points = 8 }
"""
STILL_TO_COME = 3 + 8 / 4
"""Two dice make 3 on average. After a zero, only a double 2 earns the bonus."""


@pytest.fixture
def solver():
    return ys.Solver.solve(parse_rules(RULES, "zeros.toml"))


@pytest.fixture
def zeroed(solver):
    position = ys.Position.from_card(solver.rules, "first=0")
    assert not solver.table.space.contains(position)
    return position


@pytest.mark.parametrize("patience", [100, 0])
def test_the_mean_is_exact_in_numpy_and_once_compiled(solver, zeroed, patience):
    solver.advisers.patience = patience
    solver.advise([1, 2])
    assert solver.value(zeroed) == pytest.approx(STILL_TO_COME)
    advice = solver.advise([2, 2], zeroed)
    assert [(option.box, option.value) for option in advice.options] == [("second", 12)]


def test_a_target_and_a_win_have_their_chances(solver, zeroed):
    solver.store.targets(ys.Position.start(solver.rules), 20)
    assert solver.advise(None, zeroed, target=4).value == pytest.approx(1 / 4)
    assert solver.advise(None, zeroed, target=3).value == pytest.approx(3 / 4)
    rival = ys.Position.from_card(solver.rules, "first=0 second=2")
    assert solver.advise(None, zeroed, against=[rival]).value == pytest.approx(3 / 4 + 1 / 8)
    assert solver.advise(None, zeroed, against=[zeroed]).value == pytest.approx(1 / 2)


def test_a_review_of_many_turns_values_the_zero_by_what_follows(solver):
    game = "game:\n12 first 0\n22 second\n"
    records = read_records(game * FEW_TURNS, rules=solver.rules)
    review = review_records(records, [], lambda rules: solver)
    assert not review.problems
    assert [each.score for each in review.games] == [12] * FEW_TURNS
    scoring = 3 + 3 + 8
    assert review.games[0].mistakes == pytest.approx(scoring - STILL_TO_COME)
