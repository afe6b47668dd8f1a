"""Target tables are solved, stored, read and guarded like other tables."""

import subprocess
import sys
from pathlib import Path

import h5py
import numpy as np
import pytest

import yahtzee_solver as ys
from tests.support.contests import SMALL, Notes
from yahtzee_solver.tables.reader import TableFile

SAMPLE = Path(__file__).parents[1] / "samples/targets-format-1.h5"


@pytest.fixture
def rules(tmp_path, empty_cache):
    (tmp_path / "small.toml").write_text(SMALL)
    return tmp_path / "small.toml"


def test_advice_from_the_cached_table_solves_nothing_and_agrees(yahtzee, rules):
    solved = ys.Solver(rules).advise("344", target=45)
    answer = yahtzee.json(f"solve --rules {rules} --targets")
    assert answer["value"] == pytest.approx(ys.Solver(rules).value())
    assert "targets" in yahtzee.text("tables verify")
    stored = ys.Solver(rules, reporter=(notes := Notes())).advise("344", target=45)
    assert not notes.tasks
    assert [each.value for each in stored.options] == pytest.approx(
        [each.value for each in solved.options], abs=1e-6
    )


def test_advice_from_the_cached_table_does_not_load_the_compiler(yahtzee, rules):
    yahtzee.text(f"solve --rules {rules} --targets")
    yahtzee.text(f"advise --rules {rules} --against '' --against ''")  # This makes the model.
    code = (
        "import sys, yahtzee_solver as ys; solver = ys.Solver(sys.argv[1]);"
        "solver.advise('344', target=45);"
        "solver.advise('344', against=[ys.Position.start(solver.rules)] * 2);"
        "print(*{'numba', 'numpy.ma'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code, rules], text=True) == "\n"


def test_a_short_table_is_the_start_of_a_long_one_and_is_not_read_past_its_end(yahtzee, rules):
    short, full = rules.with_name("short.h5"), rules.with_name("full.h5")
    assert yahtzee.json(f"solve --rules {rules} --targets 30 -o {short}")["needs"] == [0, 30]
    yahtzee.text(f"solve --rules {rules} --targets --threads 1 -o {full}")
    with h5py.File(short) as a, h5py.File(full) as b:
        assert np.array_equal(a["values"], b["values"][:, :31])
    line = f"advise --rules {rules} --target 50"
    assert yahtzee.json(f"{line} --table {short}")["value"] == yahtzee.json(line)["value"] > 0


@pytest.mark.parametrize("wins", ["highest", "lowest"])
def test_a_short_table_is_right_where_a_turn_can_raise_the_need(yahtzee, rules, wins):
    fines = '[payoffs]\nfine = { when = "not made", pays = -9 }'
    rules.write_text(f'wins = "{wins}"\n{SMALL}\n{fines}')
    for reach in (10, 512):
        yahtzee.text(f"solve --rules {rules} --targets {reach} -o {rules}.{reach}.h5")
    with h5py.File(f"{rules}.10.h5") as a, h5py.File(f"{rules}.512.h5") as b:
        assert a["values"].shape[1] == 11 - a["values"].attrs["first_need"] > 11
        assert np.array_equal(a["values"], b["values"][:, : a["values"].shape[1]])


def test_a_damaged_table_is_rebuilt_in_the_cache_and_refused_elsewhere(yahtzee, rules):
    path = yahtzee.json(f"solve --rules {rules} --targets")["path"]
    line = f"advise --rules {rules} --target 45"
    right = yahtzee.json(line)
    with h5py.File(path, "r+") as file:
        file["values"][-20:] = 0
    assert "is damaged" in yahtzee.error(f"{line} --table {path}")
    assert "rebuilt" in yahtzee(line).stderr
    assert yahtzee.json(f"{line} --table {path}") == right


def test_a_table_for_other_rules_is_refused(yahtzee):
    assert "not for yahtzee" in yahtzee.error(f"advise --target 250 --table {SAMPLE}")


def test_without_a_cache_the_table_is_solved_in_memory(rules, monkeypatch):
    monkeypatch.setenv("YAHTZEE_SOLVER_CACHE", str(rules / "under-a-file"))
    solver = ys.Solver(rules, reporter=(notes := Notes()))
    advice = solver.advise(against=[ys.Position.start(solver.rules)] * 2)
    assert advice.value == pytest.approx(1 / 3, abs=0.01)
    assert sum("not kept" in each for each in notes.notes) == 2


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("--rules maxi-yatzy --targets", "limit is 1,073,741,824 chances"),
        ("--rules exponential --targets 100000", "limit is 1,073,741,824 chances"),
        ("--targets -1", "--targets|There is no flag"),
    ],
)
def test_refusals_come_before_any_solving(yahtzee, empty_cache, flags, message):
    error = yahtzee.error(f"solve {flags}")
    assert any(each in error for each in message.split("|"))
    assert not empty_cache.exists()


def test_the_sample_of_format_1_is_read_by_us_and_as_the_docs_say():
    """One die, two rolls, and two boxes that each pay 3 less than it shows. The lowest wins."""
    solver = ys.Solver(TableFile(SAMPLE).rules, table=SAMPLE, reporter=(notes := Notes()))
    two_ones = (11 / 36) ** 2
    assert solver.advise(target=-4).value == pytest.approx(two_ones)
    assert not any("chances" in task for task in notes.tasks)
    with h5py.File(SAMPLE) as table:
        values = table["values"]
        assert values[-1, -4 - values.attrs["first_need"]] == pytest.approx(two_ones)
