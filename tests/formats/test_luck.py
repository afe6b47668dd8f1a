"""Rates with the luck taken out: unbiased, far less noisy, and with honest standard errors."""

from collections import Counter
from itertools import product

import numpy as np
import pytest

import yahtzee_solver as ys
from tests.support.match_records import SMALL, SMALL_SETTINGS
from yahtzee_solver.formats.catalogue import FORMATS
from yahtzee_solver.formats.luck import series_luck
from yahtzee_solver.formats.simulator import Simulator
from yahtzee_solver.rules.loader import parse_rules

TWO_DICE = """
dice = 2
sides = 3
rolls = 2
[boxes]
first = { pattern = "anything", score = "sum of all dice" }
second = { pattern = "anything", score = "sum of all dice" }
third = { pattern = "anything", score = "sum of all dice" }
"""
# How one die ends under each of the two strategies below.
KEEPS_THREES = {1: 2 / 9, 2: 2 / 9, 3: 5 / 9}
STOPS_AT_ONCE = {1: 1 / 3, 2: 1 / 3, 3: 1 / 3}


@pytest.fixture(scope="module")
def two_dice(shared_cache):
    return ys.Solver(parse_rules(TWO_DICE, "two dice"), threads=1)


def keeps_threes(position, dice, roll):
    if roll == 2 or dice == (3, 3):
        return position.open_boxes[0]
    return [die for die in dice if die == 3]


def stops_at_once(batch):
    return batch.open.argmax(axis=1)


def totals(die, dice):
    """The chance of each sum of so many dice."""
    chances = Counter({0: 1.0})
    for _ in range(dice):
        longer = Counter()
        for (total, chance), (face, of_face) in product(chances.items(), die.items()):
            longer[total + face] += chance * of_face
        chances = longer
    return chances


def exact_share(dice):
    ours = totals(KEEPS_THREES, dice)
    theirs = totals(STOPS_AT_ONCE, dice)
    return sum(
        p * q * ((a > b) + (a == b) / 2) for (a, p), (b, q) in product(ours.items(), theirs.items())
    )


@pytest.mark.parametrize(
    ("name", "teams", "dice"),
    [("standard", 1, 6), ("odds-vs-evens", 2, 12), ("fast-n-furious", 1, 18)],
)
def test_the_rate_is_the_one_that_can_be_worked_out(name, teams, dice, two_dice):
    players = [keeps_threes, stops_at_once] * teams
    found = ys.match(name, players, games=600, solver=two_dice).players[0]
    assert abs(found.adjusted_rate - exact_share(dice)) < 3 * found.adjusted_error
    assert found.adjusted_error < 0.6 * found.standard_error


def lineup(name):
    return ["win", "greedy", "optimal", "random"][: FORMATS[name].usual]


@pytest.mark.parametrize("name", FORMATS)
def test_luck_has_a_mean_of_zero_and_explains_the_results(name, small):
    matches = 160
    simulator = Simulator(FORMATS[name], SMALL_SETTINGS.get(name, {}), lineup(name), small.store)
    ((rotation, shares, luck),) = simulator.play(matches, seed=5)
    for each in set(rotation.tolist()):
        own = luck[rotation == each]
        assert (np.abs(own.mean(axis=0)) <= 4.5 * own.std(axis=0) / np.sqrt(len(own)) + 0.01).all()
    noise = shares - np.array([shares[rotation == each].mean(axis=0) for each in rotation])
    assert np.corrcoef(noise.ravel(), luck.ravel())[0, 1] > 0.4


def check_errors(name, players, solver, runs, games, within):
    """Over many seeds, the rates scatter as their errors say, and about the counted rates' mean."""
    settings = SMALL_SETTINGS.get(name, {})
    found = [
        ys.match(name, players, games=games, seed=seed, solver=solver, settings=settings)
        for seed in range(runs)
    ]
    figures = [[each[-4:] for each in (*run.players, *run.seats)] for run in found]
    counted, _, adjusted, errors = np.transpose(figures, (2, 0, 1))
    scatter = adjusted.var(axis=0, ddof=1).sum()
    assert np.sqrt(scatter / (errors**2).mean(axis=0).sum()) == pytest.approx(1, abs=within)
    gaps = counted - adjusted
    assert (np.abs(gaps.mean(axis=0)) < 4 * gaps.std(axis=0, ddof=1) / np.sqrt(runs)).all()


@pytest.mark.parametrize(
    ("name", "players"),
    [
        ("standard", ["optimal", stops_at_once, "win"]),
        ("tops-vs-bottoms", ["optimal", "optimal", "random", "optimal"]),
        ("survivor", ["optimal", "optimal", "random"]),
    ],
)
def test_the_standard_error_is_honest(name, players, two_dice):
    check_errors(name, players, two_dice, runs=25, games=72, within=0.3)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "players"),
    [
        ("standard", ["optimal", "greedy"]),
        ("odds-vs-evens", ["win", "greedy", "optimal", "greedy"]),
        ("leader", ["round-points", "optimal", "greedy"]),
        ("russian-roulette", ["win", "optimal"]),
        ("over-or-out", ["win", "optimal"]),
        ("wrestling", ["optimal", "greedy", "win", "optimal"]),
    ],
)
def test_the_standard_error_is_honest_with_bonuses_and_jokers(name, players, small):
    check_errors(name, players, small, runs=40, games=120, within=0.25)


def test_no_match_is_weighed_by_a_fit_to_itself():
    random = np.random.default_rng(0)
    shares = random.random((40, 2))
    by_game = list(random.normal(size=(3, 40, 2)))
    halves = np.arange(40) % 2
    changed = shares.copy()
    changed[halves == 0] = random.random((20, 2))
    before, after = (series_luck(each, by_game, halves) for each in (shares, changed))
    assert (before[halves == 0] == after[halves == 0]).all()
    assert (before[halves == 1] != after[halves == 1]).all()


def test_the_sides_luck_adds_up_to_nothing(small):
    result = ys.match("standard", ["win", "optimal", "random"], games=60, solver=small)
    for figures in (result.players, result.seats):
        assert sum(each.adjusted_rate for each in figures) == pytest.approx(1)


@pytest.mark.parametrize("games", [1, 2, 3])
def test_fewer_matches_than_rotations(games, small):
    result = ys.match("survivor", ["win", "optimal", "greedy"], games=games, solver=small)
    assert np.isfinite([each[-2:] for each in result.players]).all()


def test_a_match_without_chances_has_only_the_counted_rates(yahtzee, tmp_path):
    path = tmp_path / "halves.toml"
    path.write_text(SMALL + '[payoffs]\nhalf = { boxes = "chance", pays = 0.5 }\n')
    line = f"match standard --players optimal,greedy --games 20 --rules {path}"
    answer = yahtzee.json(line)
    for each in (*answer["players"], *answer["seats"]):
        assert (each["adjusted_rate"], each["adjusted_error"]) == (None, None)
    assert "luck" not in yahtzee.text(line)


def test_the_text_and_the_json_agree(yahtzee, tmp_path):
    (tmp_path / "small.toml").write_text(SMALL)
    line = f"match standard --games 40 --rules {tmp_path / 'small.toml'}"
    answer = yahtzee.json(line)
    text = yahtzee.text(line)
    for each in (*answer["players"], *answer["seats"]):
        assert f"{each['adjusted_rate']:.2%}" in text and f"{each['adjusted_error']:.3%}" in text
