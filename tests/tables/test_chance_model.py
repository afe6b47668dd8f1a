"""The chance model: how near it is to the target table, and how it is made, kept and refused."""

import subprocess
import sys

import numpy as np
import pytest

import yahtzee_solver as ys
from tests.support.contests import SMALL, Notes, end_game_late, random_game
from yahtzee_solver.objectives.modelled import shifted
from yahtzee_solver.rules.loader import parse_rules
from yahtzee_solver.rules.state import State
from yahtzee_solver.tables.budget import AT_THE_TABLE, Budget
from yahtzee_solver.tables.chances import effort, fit, source, stored
from yahtzee_solver.tables.chances.source import chance_model, game_model
from yahtzee_solver.tables.store import TableStore
from yahtzee_solver.tables.targets import reach_for


def small(**options):
    return ys.Solver(parse_rules(SMALL, "small.toml"), **options)


def advise(solver, ours, theirs):
    return solver.advise("344", ys.Position.from_card(solver.rules, ours), against=theirs)


def errors_against_the_table(solver):
    """[state, gain], for the gains that are in doubt."""
    model = game_model(solver.store)
    table = solver.store.targets(State.start(solver.rules), reach_for(solver.value()))
    rows = model.rows(np.arange(model.space.count), are_many=True)
    found = shifted(rows.chances, table.gains[0] - rows.first, len(table.gains))
    exact = table.all_rows
    is_in_doubt = (np.minimum(exact, 1 - exact) > 0.01) | (np.minimum(found, 1 - found) > 0.01)
    assert np.abs(found - exact)[~is_in_doubt].max(initial=0) <= 0.01
    return np.abs(found - exact)[is_in_doubt]


@pytest.mark.parametrize("seed", range(20))
def test_a_random_game_has_the_chances_of_its_table(seed):
    errors = errors_against_the_table(ys.Solver(random_game(seed)[0]))
    assert errors.sum() <= 0.0025 * len(errors)
    assert errors.max(initial=0) < 0.02


@pytest.mark.parametrize("game", ["golf", "russian-roulette"])
def test_states_that_are_only_probed_are_near_the_table_too(game, empty_cache, monkeypatch):
    monkeypatch.setattr(effort, "_MOST_DETAIL", 1)  # as little as a large game gets
    errors = errors_against_the_table(ys.Solver(game))
    assert errors.mean() < 0.0025
    assert errors.max() < 0.06


@pytest.mark.parametrize("seed", range(6))
def test_numpy_and_compiled_code_read_the_same_rows(seed):
    model = game_model(ys.Solver(random_game(seed)[0]).store)
    states = np.arange(model.space.count)
    few = model.rows(states, are_many=False)
    for ours, theirs in zip(few, model.rows(states, are_many=True), strict=True):
        np.testing.assert_allclose(ours, theirs, rtol=1e-9, atol=1e-9)
    assert (few.chances[:, 0] == 1).all()
    assert (few.chances[:, -1] == 0).all()


def test_the_model_depends_neither_on_the_threads_nor_on_the_cache(solver_for):
    store = solver_for("golf").store
    game_model(store)
    cached = game_model(TableStore(store.rules))
    for threads in (1, 3):
        fresh = fit.fit_chance_model(store.means(), threads, lambda done, total: None)
        for level in range(cached.space.levels):
            assert all(map(np.array_equal, fresh.level(level), cached.level(level)))


def test_the_standard_model_is_small_and_answers_without_the_compiler(solver_for):
    solver = solver_for()
    value = solver.advise("12346", against=["", ""]).value
    path = stored.model_path(State.start(solver.rules))
    assert f"-v{stored.VERSION}r" in path.name
    assert path.stat().st_size < 10_000_000
    program = """
import sys, yahtzee_solver as ys
print(ys.Solver().advise("12346", against=["", ""]).value, *sys.modules)
"""
    again, *modules = subprocess.check_output([sys.executable, "-c", program]).split()
    assert float(again) == value
    assert b"numba" not in modules


def test_no_chance_to_win_builds_or_reads_a_target_table(empty_cache, monkeypatch):
    end_game_late(monkeypatch, most_work=100)
    late = "threes=6 fours=8 run=10"
    questions = [
        ("", [""]),
        ("run=10", ["fours=8", "fours=8 run=0"]),
        ("", ["total=45"]),
        (late, ["total=45"]),
    ]

    def answers():
        solver = small()
        return [advise(solver, ours, theirs).to_json() for ours, theirs in questions]

    without_table = answers()
    assert [each["exact"] for each in without_table] == [False, False, False, True]
    ys.match("standard", ["win", "optimal"], games=4, solver=small())
    assert not list(empty_cache.glob("*targets-*"))
    small().store.targets(State.start(small().rules), 512)
    assert list(empty_cache.glob("targets-*"))
    assert answers() == without_table


def another_games(data):
    other = ys.Solver(parse_rules(SMALL.replace("score = 15", "score = 16"), "other.toml"))
    game_model(other.store)
    return stored.model_path(State.start(other.rules)).read_bytes()


def with_one_bit_changed(data):
    middle = len(data) // 2
    return data[:middle] + bytes([data[middle] ^ 4]) + data[middle + 1 :]


@pytest.mark.parametrize(
    "damage",
    [lambda data: b"", lambda data: data[:-30], with_one_bit_changed, another_games],
    ids=["empty", "cut short", "changed", "another game's"],
)
def test_a_damaged_model_is_made_again(empty_cache, damage):
    value = small().advise(against=["", ""]).value
    (path,) = empty_cache.glob("chances-*")
    path.write_bytes(damage(path.read_bytes()))
    notes = Notes()
    assert small(reporter=notes).advise(against=["", ""]).value == value
    assert "is damaged" in notes.notes[0]
    notes = Notes()
    assert small(reporter=notes).advise(against=["", ""]).value == value
    assert not notes.notes + notes.tasks


def test_a_wrong_model_is_neither_used_nor_kept(empty_cache, monkeypatch):
    right = fit.as_heights
    monkeypatch.setattr(fit, "as_heights", lambda chances: right(chances) ** 2)
    with pytest.raises(ys.YahtzeeError, match="is wrong, so it is not used"):
        small().advise(against=["", ""])
    assert not list(empty_cache.glob("chances-*"))


def test_a_cache_without_room_costs_only_a_note(empty_cache, monkeypatch):
    monkeypatch.setenv("YAHTZEE_SOLVER_CACHE_MB", "0")
    notes = Notes()
    assert 0.3 < small(reporter=notes).advise(against=["", ""]).value < 0.34
    assert any("not kept" in note for note in notes.notes)


def test_a_larger_game_has_a_model_from_each_card_whatever_came_before(empty_cache, monkeypatch):
    def late_value(solver):
        return advise(solver, "run=10 fours=8", ["run=0 threes=6"] * 2).value

    whole = late_value(small())
    for path in empty_cache.glob("chances-*"):
        path.unlink()
    monkeypatch.setattr(source, "_LONGEST_FIT", 0)
    monkeypatch.setattr(TableStore, "budget", Budget(unkept=0))
    solver = small()
    advise(solver, "run=10", ["run=0"] * 2)
    assert late_value(solver) == pytest.approx(whole, abs=0.002)
    assert {path.name[:13] for path in empty_cache.glob("*.npz")} == {"late-chances-"}
    assert late_value(small()) == late_value(solver)
    for path in empty_cache.glob("*.npz"):
        path.unlink()
    assert late_value(small()) == late_value(solver)


def test_at_the_table_a_larger_game_waits_for_a_later_card(solver_for):
    solver = solver_for("maxi-yatzy")
    rules = solver.rules
    twelve_open = State(rules, rules.full_card >> 12, rules.first_counters)
    with pytest.raises(ys.TooLargeError, match="Too much of maxi-yatzy is left"):
        chance_model(solver.store.within(AT_THE_TABLE), twelve_open)
