"""Advice for a target: known chances, ties, refusals, and what is solved when."""

import json
from fractions import Fraction

import pytest

import yahtzee_solver as ys
from tests.support.contests import SMALL, Notes
from yahtzee_solver.advice.wording import show_chance
from yahtzee_solver.rules.loader import parse_rules
from yahtzee_solver.tables.budget import Budget
from yahtzee_solver.tables.store import TableStore

LAST_CHANCE = "--open chance --yahtzee 0 --total 200"


def moves(answer):
    return [each.get("box") or each["dice"] for each in answer["options"]]


def test_a_target_changes_the_hold(yahtzee):
    answer = yahtzee.json(f"advise 44456 --rerolls-left 1 {LAST_CHANCE} --target 226")
    assert (answer["objective"], answer["exact"], answer["need"]) == ("target", True, 26)
    assert moves(answer)[0] == [5, 6]
    assert answer["value"] == pytest.approx(Fraction(5, 54), abs=1e-7)
    assert "expected_total" not in answer
    text = yahtzee.text(f"advise 44456 --rerolls-left 1 {LAST_CHANCE} --target 226")
    assert "Keep 5 6 and reroll 4 4 4.\nChance of 226 points or more: 9.26% (200 so far)." in text


@pytest.mark.parametrize(("target", "chance"), [(-5, 1), (200, 1), (2000, 0), (10**14, 0)])
def test_the_mean_ranks_the_moves_when_the_target_is_settled(yahtzee, target, chance):
    position = "23356 --open threes,ss,chance --upper 57 --yahtzee 0 --total 200"
    answer = yahtzee.json(f"advise {position} --target {target}")
    assert moves(answer) == moves(yahtzee.json(f"advise {position}"))
    assert [each["value"] for each in answer["options"]] == pytest.approx(
        [chance] * len(answer["options"]), abs=1e-12
    )
    assert "the better mean decides" in yahtzee.text(f"advise {position} --target {target}")


def test_the_mean_decides_among_the_moves_that_are_sure(yahtzee):
    answer = yahtzee.json(f"advise 11166 --roll 2 {LAST_CHANCE} --target 214")
    assert moves(answer)[:3] == [[6, 6], [1, 6, 6], [1, 1, 6, 6]]
    assert [each["loss"] > 0 for each in answer["options"][:5]] == [False] * 4 + [True]


def test_a_target_is_an_upper_limit_where_the_lowest_score_wins(yahtzee):
    line = "advise 12345 --roll 3 --rules golf --open large --total -4 --target"
    assert [yahtzee.json(f"{line} {target}")["value"] for target in (-5, -4, -3)] == [0, 1, 1]
    assert "Chance of -4 strokes or less: 100%" in yahtzee.text(f"{line} -4")


def test_a_finished_game_has_reached_its_target_or_not():
    solver = ys.Solver(parse_rules(SMALL, "small.toml"))
    card = ys.Position.from_card(solver.rules, "threes=3 fours=4 run=10 yahtzee=0 chance=8")
    assert [solver.advise(None, card, target=target).value for target in (25, 26)] == [1, 0]


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("--open chance --yahtzee 0 --target 26", "Add --total"),
        ("--open chance --yahtzee 0 --total 20.5 --target 26", "20.5"),
        (f"{LAST_CHANCE} --target 26.5", "not a valid integer"),
        (f"{LAST_CHANCE} --target {10**30}", "is not a target"),
        ("--target 250 --against ones=3", "Keep one"),
        ("--set upper_bonus=35.5 --target 250", "whole number"),
        ("--rules maxi-yatzy --target 400", "limit is 4,000,000"),
    ],
)
def test_refusals(yahtzee, flags, message):
    assert message in yahtzee.error(f"advise {flags}")


@pytest.mark.parametrize("target", ["250", True, float("nan"), 2.5])
def test_the_library_refuses_what_is_no_target(solver_for, target):
    with pytest.raises(ys.PositionError, match="is not a target"):
        solver_for().advise(target=target)


def test_one_solve_serves_a_whole_game_and_another_target_needs_its_own(empty_cache):
    rules, notes = parse_rules(SMALL, "small.toml"), Notes()
    solver, position = ys.Solver(rules, reporter=notes), ys.Position.start(rules)
    for box, dice in [("run", "123"), ("yahtzee", "444"), ("fours", "444"), ("chance", "113")]:
        found = solver.advise(None, position, target=70).value
        assert found == pytest.approx(ys.Solver(rules).advise(None, position, target=70).value)
        position = position.score(box, dice)
    assert notes.tasks.count("Solving chances in small.toml") == 1
    assert solver.advise(target=90).value == ys.Solver(rules).advise(target=90).value
    assert notes.tasks.count("Solving chances in small.toml") == 2


def test_long_work_is_announced_and_longer_work_is_refused(empty_cache, monkeypatch):
    rules, notes = parse_rules(SMALL, "small.toml"), Notes()
    monkeypatch.setattr(TableStore, "budget", Budget(brief=0))
    ys.Solver(rules, reporter=notes).advise(target=50)
    assert any("run: yahtzee solve --rules small.toml --targets" in each for each in notes.notes)
    monkeypatch.setattr(TableStore, "budget", Budget(chances=0))
    with pytest.raises(ys.TooLargeError, match=r"run: yahtzee solve --rules small\.toml --targets"):
        ys.Solver(rules).advise(target=50)


def test_a_batch_line_may_have_a_target(yahtzee):
    request = {"dice": "44456", "roll": 2, "open": "chance", "yahtzee": 0, "total": 0, "target": 26}
    answer = json.loads(yahtzee.text("advise --batch", json.dumps(request)))
    assert answer["value"] == pytest.approx(5 / 54)


def test_no_chance_in_doubt_looks_settled():
    shown = [show_chance(each) for each in (0, 1e-12, 3e-5, 0.53318, 0.99997, 1 - 1e-15, 1)]
    assert shown == ["0%", "1.0e-10%", "0.003%", "53.32%", "99.997%", "100%", "100%"]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("joker", "target", "chance", "within"),
    [
        ("forced", 200, 0.9107607099, 1e-10),
        ("forced", 225, 0.7561190463, 1e-10),
        ("forced", 251, 0.5331862009, 1e-10),
        ("free", 200, 0.9108, 5e-5),
        ("free", 250, 0.5419, 5e-5),
        ("free", 300, 0.1760, 5e-5),
    ],
)
def test_known_chances_of_a_new_game(empty_cache, joker, target, chance, within):
    solver = ys.Solver(ys.load_rules("yahtzee", joker=joker))
    assert solver.advise(target=target).value == pytest.approx(chance, abs=within)
