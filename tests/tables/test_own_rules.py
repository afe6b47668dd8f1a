"""A table answers only for the rules that it was solved for, and can stand for them."""

import shutil
from pathlib import Path

import numpy as np
import pytest

import yahtzee_solver as ys
from yahtzee_solver.tables import format as spec
from yahtzee_solver.tables.cache import cache_path

SAMPLES = Path(__file__).parents[1] / "samples"
SMALL = Path(__file__).parents[2] / "data/rules/upper-section.toml"
OUTDATED = SAMPLES / "table-outdated-joker.h5"
"""Solved by 1.0, in which an upper box with `joker = true` scored for the original Joker."""


@pytest.fixture
def stored(tmp_path, solver_for):
    solver_for(SMALL).save(tmp_path / "small.h5")
    return tmp_path / "small.h5"


@pytest.mark.parametrize("command", ["advise", "stats", "export pack -o {}/pack"])
def test_a_table_whose_rules_have_changed_their_meaning_is_refused(command, yahtzee, tmp_path):
    rules = tmp_path / "joker.toml"
    rules.write_text(ys.load_rules(OUTDATED).to_toml())
    message = yahtzee.error(f"{command.format(tmp_path)} --rules {rules} --table {OUTDATED}")
    assert "Solve it again: yahtzee solve --rules" in message
    assert not (tmp_path / "pack").exists()


def test_such_a_table_fails_verify_and_still_gives_its_rules(yahtzee, empty_cache):
    assert "Solve it again" in yahtzee.error(["tables", "verify", OUTDATED])
    assert yahtzee.json(f"advise --rules {OUTDATED}")["value"] == pytest.approx(20.43, abs=0.005)


def test_such_a_table_in_the_cache_is_solved_again(empty_cache):
    rules = ys.load_rules(OUTDATED)
    empty_cache.mkdir()
    shutil.copy(OUTDATED, cache_path(rules))
    assert ys.Solver(rules).value() == pytest.approx(20.43, abs=0.005)


@pytest.mark.parametrize("name", ["table-format-1.h5", "targets-format-1.h5"])
def test_a_table_from_before_a_correction_is_refused(name, monkeypatch):
    rules = ys.load_rules(SAMPLES / name)
    ys.Solver(rules, table=SAMPLES / name)
    monkeypatch.setattr(spec, "REVISION", spec.REVISION + 1)
    with pytest.raises(ys.TableError, match="Solve it again"):
        ys.Solver(rules, table=SAMPLES / name)


@pytest.mark.parametrize("name", ["small.h5", "small.table"])
def test_a_table_gives_its_rules_and_its_values(name, stored, solver_for, yahtzee, empty_cache):
    path = stored.rename(stored.with_name(name))
    solver = ys.Solver(rules=str(path))
    assert np.array_equal(solver.table.load(), solver_for(SMALL).table.load())
    assert yahtzee.json(f"advise --rules {path}")["value"] == solver.value()
    assert not empty_cache.exists()


def test_a_changed_rule_leaves_the_tables_values_unused(stored, solver_for, yahtzee):
    answer = yahtzee.json(f"advise --rules {stored} --set upper_bonus=50")
    assert answer["value"] == solver_for(SMALL, upper_bonus=50).value()
