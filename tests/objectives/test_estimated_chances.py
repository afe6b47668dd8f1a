"""Estimated chances against brute force and solved games, and where the endgame begins."""

import tomllib
from dataclasses import replace
from itertools import combinations
from pathlib import Path

import numpy as np
import pytest

import yahtzee_solver as ys
from tests.plain.contest import Duel, Seat, for_target
from tests.support.contests import SMALL, end_game_late, random_game
from yahtzee_solver.advice.adviser import Adviser
from yahtzee_solver.engine.games import Positions
from yahtzee_solver.measured import measured
from yahtzee_solver.objectives.catalogue import objective_for
from yahtzee_solver.objectives.endgame import is_endgame
from yahtzee_solver.objectives.estimated_win import EstimatedWin
from yahtzee_solver.objectives.target import EstimatedTarget
from yahtzee_solver.rules.loader import parse_rules
from yahtzee_solver.rules.state import State
from yahtzee_solver.tables.budget import AT_THE_TABLE

ROOT = Path(__file__).parents[2]
DUELS = tomllib.loads((ROOT / "data/reference_values.toml").read_text(encoding="utf-8"))["duels"]
FIRST_SHARES = {each["rules"]: each["first_share"] for each in DUELS}
STANDARD_FIRST_SHARE = 0.4948
"""From games with the luck taken out, to within 0.0004."""


def late(turns, boxes):
    return next((each for each in turns if len(each[0].open_boxes) <= boxes), turns[-1])


def value_by(objective, position, against=()):
    return Adviser(objective, position, Positions.of([position], against)).advise().value


@pytest.mark.parametrize("seed", range(12))
def test_an_estimated_target_is_near_brute_force(seed):
    rules, game, turns, _ = random_game(seed)
    solver = ys.Solver(rules)
    position, state = late(turns, 3)
    target = round(position.total + solver.value(position)) + 1
    exact = for_target(game, target).turn(Seat(state, int(position.total)))((), 0)[()]
    objective = EstimatedTarget(solver.store, position, target)
    assert value_by(objective, position) == pytest.approx(exact, abs=0.004)


def test_an_estimated_duel_is_near_brute_force():
    errors = []
    for seed in range(12):
        rules, game, ours, theirs = random_game(seed)
        solver = ys.Solver(rules)
        position, state = late(ours, 2)
        rival, rival_state = late(theirs, 2 - seed % 2)
        if len(position.open_boxes) - len(rival.open_boxes) not in (0, 1):
            continue
        level = position.total + solver.value(position) - solver.value(rival)
        rival = replace(rival, total=round(level))
        seats = Seat(state, int(position.total)), Seat(rival_state, rival.total)
        exact = Duel(game).turn(*seats)((), 0)[()]
        objective = EstimatedWin(solver.store, position, [rival])
        errors.append(abs(value_by(objective, position, [rival]) - exact))
    assert len(errors) >= 8
    assert np.mean(errors) < 0.01


@pytest.mark.parametrize("game", [*FIRST_SHARES, "yahtzee"])
def test_the_first_seat_of_a_new_game_has_its_true_chance(solver_for, game):
    advice = solver_for(game).advise(against=[""])
    assert not advice.exact
    assert advice.value == pytest.approx(FIRST_SHARES.get(game, STANDARD_FIRST_SHARE), abs=0.002)


def test_the_manual_has_the_solved_duels():
    page = (ROOT / "docs/reference/chances.md").read_text(encoding="utf-8")
    for game, share in FIRST_SHARES.items():
        assert f"| `{game}` | {share:.8%} |" in page


def test_the_two_sides_of_an_estimate_nearly_add_up(solver_for):
    solver = solver_for()
    first, second = (ys.Position.from_card(solver.rules, each) for each in ("fh=25", "sixes=24"))
    for option in solver.advise("34456", first, roll=3, against=[second]).options:
        reply = solver.advise(None, second, against=[first.score(option.box, "34456")])
        assert option.value + reply.value == pytest.approx(1, abs=0.003)


def test_an_estimate_quotes_the_error_of_its_game_and_stage(solver_for):
    measures = {each["name"]: each["errors"] for each in measured("chance errors")["two"]}
    for game, card in [("yahtzee", ""), ("yahtzee", "1s=3 2s=6 3s=9"), ("yacht", "1s=3")]:
        position = ys.Position.from_card(solver_for(game).rules, card)
        advice = solver_for(game).advise("12346", position, against=[position])
        assert advice.error == measures[game][len(advice.position.open_boxes) - 1]
        assert f"off by {100 * advice.error:.1f} percentage points" in advice.estimate
        assert game not in advice.estimate
    elsewhere = solver_for("golf").advise(against=[""]).estimate
    assert any(game in elsewhere for game in measures)


@pytest.mark.parametrize(("ours", "theirs"), [(25, 5000), (5000, 25)])
def test_the_mean_decides_once_the_result_is_settled(solver_for, ours, theirs):
    solver = solver_for()
    card = ys.Position.from_card(solver.rules, "fh=25")
    rivals = [replace(card, total=theirs)] * 2
    advice = solver.advise("11666", replace(card, total=ours), against=rivals)
    assert advice.value == (ours > theirs)
    assert advice.options[0].dice == solver.advise("11666", card).options[0].dice


def test_a_stated_target_is_estimated_only_at_the_table(monkeypatch):
    end_game_late(monkeypatch)
    solver = ys.Solver(parse_rules(SMALL, "small.toml"))
    start = ys.Position.start(solver.rules)
    exact = solver.advise(target=50)
    coached = objective_for(solver.store.within(AT_THE_TABLE), start, target=50)
    assert exact.exact
    assert coached.estimate
    assert (coached.name, coached.target, coached.details) == ("target", 50, exact.details)
    assert value_by(coached, start) == pytest.approx(exact.value, abs=0.002)


def card_with(rules, open_boxes):
    unfilled = sum(1 << box for box in open_boxes)
    return State(rules, rules.full_card & ~unfilled, rules.first_counters)


def test_the_last_four_rounds_of_the_standard_game_are_an_endgame():
    rules = ys.load_rules()
    cards = [card_with(rules, boxes) for boxes in combinations(range(13), 4)]
    assert all(is_endgame(card, card) for card in cards)
    for boxes in (range(5), range(6, 11)):
        card = card_with(rules, boxes)
        assert not is_endgame(card, card)
        assert is_endgame(card)


@pytest.mark.parametrize("game", ["yahtzee", "yatzy-saved", "triple", "painted"])
def test_an_endgame_stays_one(game):
    rules = ys.load_rules(game)
    random = np.random.default_rng(0)
    ours, theirs = (random.permutation(len(rules.boxes)).tolist() for _ in range(2))
    stages = [
        is_endgame(card_with(rules, ours[turn:]), card_with(rules, theirs[turn:]))
        for turn in range(len(ours))
    ]
    assert stages == sorted(stages)
    assert stages[-1] > stages[0]
