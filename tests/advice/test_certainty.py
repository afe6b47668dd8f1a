"""A chance is 100% or 0% only if no dice can change the result."""

from pathlib import Path

import pytest

import yahtzee_solver as ys

SMALL = Path(__file__).parents[2] / "data/rules/upper-section.toml"
LATE = "--upper 0 --yahtzee 0 --total 100 --open"


@pytest.mark.parametrize(
    ("question", "chance"),
    [
        (f"--rules {SMALL} --target 6", ">99.9999%"),
        (f"--rules {SMALL} --target 0", "100%"),
        (f"23456 --rules {SMALL} --target 6", "100%"),
        (f"--rules {SMALL} --target 246", "0%"),
        (f"{LATE} chance --target 105", "100%"),
        (f"{LATE} chance --target 106", ">99.9999%"),
        (f"11112 {LATE} chance --target 106", "100%"),
        (f"{LATE} ones,twos,chance --target 111", ">99.9999%"),
    ],
)
def test_only_what_is_certain_looks_certain(yahtzee, question, chance):
    assert f": {chance}" in yahtzee.text(f"advise {question}")
    assert (yahtzee.json(f"advise {question}")["value"] == 1) == (chance == "100%")


@pytest.mark.parametrize(("total", "is_certain"), [(99, True), (100, False)])
def test_a_win_is_certain_only_if_the_best_dice_cannot_catch_up(solver_for, total, is_certain):
    solver, filled = solver_for(), {"upper": 0, "yahtzee": 0}
    ours = ys.Position.from_open(solver.rules, "chance", total=100, **filled)
    theirs = ys.Position.from_open(solver.rules, "ones", total=total, **filled)
    chance = solver.advise(None, ours, against=[theirs]).value
    assert (chance > 0.999999, chance == 1) == (True, is_certain)
