"""The chance of each score when playing for it and for the mean: in numbers, words and a plot."""

from itertools import product

import numpy as np
import pytest

import yahtzee_solver as ys
from tests.support.contests import SMALL, random_game

LAST_CHANCE = "--open chance --yahtzee 0 --total 200"


@pytest.mark.parametrize("seed", range(8))
def test_the_two_curves_of_a_random_game(seed):
    rules, _, turns, _ = random_game(seed)
    solver, position = ys.Solver(rules), turns[len(turns) // 2][0]
    found, stats = ys.target_chances(solver, position), ys.stats(solver, position)
    assert found.for_mean == pytest.approx([stats.chance_of(each) for each in found.scores])
    assert (found.best >= found.for_mean - 1e-6).all()
    middle = np.abs(found.best - 0.5).argmin()
    alone = ys.Solver(rules).advise(None, position, target=int(found.scores[middle]))
    assert found.best[middle] == pytest.approx(alone.value, abs=1e-6)


def test_the_curves_from_dice_in_hand(solver_for):
    solver = solver_for()
    position = ys.Position.from_open(solver.rules, "chance", yahtzee=0, total=200)
    found = ys.target_chances(solver, position, dice="13456", roll=2)
    # The mean keeps 4 5 6, and rolls two dice.
    totals = np.array([215 + sum(dice) for dice in product(range(1, 7), repeat=2)])
    assert found.for_mean == pytest.approx([(totals >= each).mean() for each in found.scores])
    assert found.best[found.scores == 230] == pytest.approx(6**-4)


def test_explain_says_what_the_mean_would_give(yahtzee):
    line = f"advise 44456 --roll 2 {LAST_CHANCE} --target 226 --explain"
    found = yahtzee.json(line)["for_mean"]
    assert (found["chance"], found["expected_total"]) == (0, 223)
    assert (found["move"]["box"], found["move"]["loss"]) == ("chance", pytest.approx(5 / 54))
    text = yahtzee.text(line)
    assert "Playing for the mean gives a chance of 0% and an average of 223.00 points." in text
    assert "Its move here, Chance for 23, alone loses 9.26%." in text


def test_explain_without_dice_and_against_an_opponent(yahtzee, tmp_path):
    (rules := tmp_path / "small.toml").write_text(SMALL)
    answer = yahtzee.json(f"advise --rules {rules} --target 60 --explain")
    assert answer["for_mean"]["chance"] == pytest.approx(ys.stats(ys.Solver(rules)).chance_of(60))
    assert answer["for_mean"]["chance"] < answer["value"]
    assert "Its move here" in yahtzee.text(f"advise 344 --rules {rules} --against run=10 --explain")


@pytest.mark.parametrize("command", ["solve --targets", "advise 344 --target 50"])
def test_the_plot_has_both_curves(yahtzee, tmp_path, command):
    (rules := tmp_path / "small.toml").write_text(SMALL)
    yahtzee.text(f"{command} --rules {rules} --plot {tmp_path / 'chances.svg'}")
    figure = (tmp_path / "chances.svg").read_text()
    assert "Playing for that score" in figure
    assert "Playing for the mean" in figure


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("solve --plot a.png", "Add --targets"),
        ("solve --targets --plot a.doc", "End the name"),
        ("advise --target 250 --plot a.doc", "End the name"),
        ("advise --batch --plot a.png", "neither --batch"),
    ],
)
def test_a_plot_is_refused_before_any_solving(yahtzee, empty_cache, line, message):
    assert message in yahtzee.error(line)
    assert not empty_cache.exists()
