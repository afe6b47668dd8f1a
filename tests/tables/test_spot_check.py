"""A table with wrong values is not stored, and fails `verify` even if its digests are right."""

from pathlib import Path

import pytest

import yahtzee_solver as ys
from yahtzee_solver.formats.strategies import calls, wagers
from yahtzee_solver.tables import build, kept, writer
from yahtzee_solver.tables.problem import mean_problem
from yahtzee_solver.tables.targets import target_problem

SMALL = Path(__file__).parents[2] / "data/rules/upper-section.toml"
RULES = ys.load_rules(SMALL)
LOWEST = ys.load_rules(SMALL, wins="lowest", **{"bonuses.upper.pays": -35})
START = ys.Position.start
PROBLEMS = {
    "means": lambda: mean_problem(START(RULES)),
    "lowest means": lambda: mean_problem(START(LOWEST)),
    "spare rolls": lambda: mean_problem(START(ys.load_rules(SMALL, save_rolls=True))),
    "targets": lambda: target_problem(START(RULES), 50),
    "lowest targets": lambda: target_problem(START(LOWEST), 30),
    "calls": lambda: calls._problem(RULES),
    "wagers": lambda: wagers._problem(RULES),
}


def miscompute(monkeypatch, problem, level):
    """Make a problem's kernel slightly wrong on one level."""
    kind = type(problem.recurrence(problem.root))
    solve = kind.solve

    def wrongly(recurrence, task, later, out):
        solve(recurrence, task, later, out)
        out *= 0.9999 if task.level == level else 1

    monkeypatch.setattr(kind, "solve", wrongly)


@pytest.mark.parametrize("name", PROBLEMS)
def test_every_kind_of_table_is_checked(yahtzee, tmp_path, monkeypatch, name):
    problem, path = PROBLEMS[name](), tmp_path / "t.h5"
    right = build.solve_to_file(problem, path).table.path.read_bytes()
    yahtzee.text(["tables", "verify", path])
    miscompute(monkeypatch, problem, 3)
    with pytest.raises(ys.YahtzeeError, match="is wrong, so it is not stored"):
        build.solve_to_file(problem, path)
    assert [each.read_bytes() for each in tmp_path.iterdir()] == [right]

    monkeypatch.setattr(writer, "check_new_level", lambda *arguments: None)
    build.solve_to_file(problem, path)
    assert "t.h5 has wrong values" in yahtzee.error(["tables", "verify", path])


@pytest.mark.parametrize("level", range(1, 7))
def test_no_advice_comes_from_a_table_that_is_wrong_on_any_level(
    yahtzee, empty_cache, monkeypatch, level
):
    miscompute(monkeypatch, PROBLEMS["means"](), level)
    assert "is wrong" in yahtzee.error(["advise", "11666", "--rules", SMALL])
    assert not list(empty_cache.glob("*.h5"))


@pytest.mark.parametrize("states", [slice(0, 1), slice(None)])
@pytest.mark.parametrize("error", [1e-6, float("nan"), float("inf")])
def test_values_that_agree_with_each_other_can_still_be_wrong(tmp_path, solver_for, states, error):
    table = solver_for(SMALL).table
    values = table.load().copy()
    values[states] += error
    with pytest.raises(ys.YahtzeeError, match="is wrong"):
        writer.write_table(tmp_path / "t.h5", table.space, [values])


def test_chances_from_the_middle_of_a_game_are_checked_too(empty_cache, monkeypatch):
    problem = target_problem(ys.Position.from_card(RULES, "ones=3 sixes=18"), 50)
    kept.keep_table(problem.content, build.solve_in_memory(problem), ys.Reporter())
    miscompute(monkeypatch, problem, 2)
    with pytest.raises(ys.YahtzeeError, match="is wrong"):
        kept.keep_table(problem.content, build.solve_in_memory(problem), ys.Reporter())


def test_a_wrong_checkpoint_is_not_resumed(tmp_path, monkeypatch):
    monkeypatch.setattr(build, "LONG_SOLVE", 0)
    miscompute(monkeypatch, problem := PROBLEMS["means"](), 2)
    with pytest.raises(ys.YahtzeeError, match="is wrong"):
        build.solve_to_file(problem, tmp_path / "t.h5")
    assert not list(tmp_path.iterdir())
