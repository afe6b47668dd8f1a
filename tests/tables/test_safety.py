"""No damage, failure or mix-up gives a wrong answer or harms a good table."""

import json
import os
import random
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import h5py
import numpy as np
import pytest

import yahtzee_solver as ys
from yahtzee_solver.tables import table as table_module
from yahtzee_solver.tables.cache import cache_path
from yahtzee_solver.tables.writer import write_table

SMALL = Path(__file__).parents[2] / "data/rules/upper-section.toml"
YAHTZEE = [sys.executable, "-m", "yahtzee_solver"]
posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals and limits")


@pytest.fixture
def stored(tmp_path, solver_for):
    solver_for(SMALL).save(tmp_path / "small.h5")
    return tmp_path / "small.h5"


def zero_values(path):
    with h5py.File(path, "r+") as file:
        file["values"][-50:] = 0


def test_flipped_bits_are_refused_or_harmless(stored, solver_for):
    rules, right = solver_for(SMALL).rules, solver_for(SMALL).table.load()
    good, chance = stored.read_bytes(), random.Random(1)
    places = chance.sample(range(8192), 200) + chance.sample(range(len(good)), 100)
    refused = 0
    for place in places:
        damaged = stored.with_name(f"{place}.h5")
        flipped = bytes([good[place] ^ 1 << chance.randrange(8)])
        damaged.write_bytes(good[:place] + flipped + good[place + 1 :])
        try:
            assert np.array_equal(ys.Solver(rules, table=damaged).table.load(), right)
        except ys.TableError as error:
            assert damaged.name in str(error)
            refused += 1
    assert refused > 30


def cut_short(path):
    os.truncate(path, path.stat().st_size - 100)


def make_foreign(path):
    with h5py.File(path, "w") as file:
        file["values"] = np.zeros(3)


def make_newer(path):
    with h5py.File(path, "r+") as file:
        file.attrs["version"] = 2


@pytest.mark.parametrize(
    ("harm", "reason"),
    [
        (zero_values, "does not match its digest"),
        (cut_short, "is damaged"),
        (lambda path: path.write_text("ones=3"), "not an HDF5 file"),
        (lambda path: path.write_text(""), "not an HDF5 file"),
        (make_foreign, "not a yahtzee-solver table"),
        (make_newer, "Upgrade"),
        (Path.unlink, "No such file"),
    ],
)
def test_a_bad_table_is_refused_by_name(yahtzee, stored, harm, reason):
    harm(stored)
    for line in (["advise", "11666", "--rules", SMALL, "--table"], ["tables", "verify"]):
        message = yahtzee.error([*line, stored])
        assert reason in message
        assert stored.name in message


def test_a_table_for_other_rules_is_refused_and_can_give_its_own(yahtzee, stored, solver_for):
    assert "was solved for" in yahtzee.error(["advise", "--table", stored])
    answer = yahtzee.json(f"advise --rules {stored} --table {stored}")
    assert answer["value"] == solver_for(SMALL).value()


@pytest.mark.parametrize("read_whole", [0, 1 << 22])
def test_a_damaged_cached_table_is_rebuilt(yahtzee, empty_cache, monkeypatch, read_whole):
    monkeypatch.setattr(table_module, "_READ_WHOLE", read_whole)
    line = ["advise", "11666", "--rules", SMALL, "--json"]
    first = yahtzee(line)
    assert "solving it once" in first.stderr
    zero_values(cache_path(ys.load_rules(SMALL)))
    second = yahtzee(line)
    assert "damaged" in second.stderr
    assert second.stdout == first.stdout
    assert yahtzee(line).stderr == ""


def test_the_cache_is_keyed_by_meaning(tmp_path):
    house = tmp_path / "house.toml"
    house.write_text('extends = "yahtzee"\ntitle = "Ours"\nupper_bonus = 35.0  # as ever\n')
    standard = cache_path(ys.load_rules())
    assert cache_path(ys.load_rules(house)) == standard
    changes = [{"upper_bonus": 36}, {"yahtzee_bonus": 0}, {"joker": "free"}, {"rolls": 2}]
    changes += [{"upper_threshold": 62}, {"full_house": 26}, {"wins": "lowest"}]
    paths = {cache_path(ys.load_rules(**change)) for change in changes}
    assert len(paths | {standard}) == len(changes) + 1


def test_advice_works_with_an_unwritable_cache(yahtzee, tmp_path, monkeypatch, solver_for):
    right = solver_for(SMALL).value()
    (tmp_path / "file").write_text("")
    monkeypatch.setenv("YAHTZEE_SOLVER_CACHE", str(tmp_path / "file" / "cache"))
    result = yahtzee(["advise", "--rules", SMALL, "--json"])
    assert json.loads(result.stdout)["value"] == right
    assert "YAHTZEE_SOLVER_CACHE" in result.stderr
    assert "Cannot write" in yahtzee.error(["solve", "--rules", SMALL])


def test_an_interrupted_write_leaves_the_old_table(stored, solver_for):
    table, before = solver_for(SMALL).table, stored.read_bytes()

    def parts():
        yield table.load()[:100]
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        write_table(stored, table.space, parts())
    assert stored.read_bytes() == before
    assert list(stored.parent.iterdir()) == [stored]


@posix
def test_a_killed_write_leaves_the_old_table_and_is_cleared_later(stored, solver_for):
    before = stored.read_bytes()
    program = f"""
import os, signal, yahtzee_solver as ys
os.fsync = lambda file: os.kill(os.getpid(), signal.SIGKILL)
ys.Solver({str(SMALL)!r}).save({str(stored)!r})
"""
    assert subprocess.run([sys.executable, "-c", program]).returncode == -signal.SIGKILL
    assert stored.read_bytes() == before
    assert len(list(stored.parent.iterdir())) == 2
    solver_for(SMALL).save(stored)
    assert list(stored.parent.iterdir()) == [stored]


@posix
def test_a_full_disk_leaves_the_old_table(stored):
    import resource

    before = stored.read_bytes()
    result = subprocess.run(
        [*YAHTZEE, "solve", "--rules", "yacht-dice", "-o", stored],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (200_000, 200_000)),
        capture_output=True,
        text=True,
    )
    assert result.returncode == 2
    assert result.stderr.startswith(f"Error: Cannot write {stored}")
    assert stored.read_bytes() == before
    assert list(stored.parent.iterdir()) == [stored]


def test_many_processes_share_a_cold_cache(yahtzee, solver_for, empty_cache):
    lines = [["advise"], ["solve"], ["advise"], ["solve"]]
    processes = [
        subprocess.Popen([*YAHTZEE, *line, "--rules", SMALL, "--json"], stdout=subprocess.PIPE)
        for line in lines
    ]
    values = [json.loads(process.communicate()[0])["value"] for process in processes]
    assert values == pytest.approx([solver_for(SMALL).value()] * len(lines), abs=1e-9)
    assert [each["status"] for each in yahtzee.json("tables verify")["tables"]] == ["ok"]
    assert len(list(empty_cache.glob("*.h5*"))) - len(list(empty_cache.glob("*.unasked"))) == 1


@posix
def test_a_reader_outlives_the_replacement_of_its_file(stored, solver_for, monkeypatch):
    monkeypatch.setattr(table_module, "_READ_WHOLE", 0)
    reader = ys.Solver(SMALL, table=stored)
    solver_for("yacht-dice").save(stored)
    assert reader.value() == solver_for(SMALL).value()


def test_tables_are_listed_and_removed(yahtzee, empty_cache, stored):
    assert "No tables" in yahtzee.text("tables")
    for game in (SMALL, "golf"):
        yahtzee.text(["solve", "--rules", game])
    foreign = shutil.copy(stored, empty_cache / "mine.h5")
    assert {each["rules"] for each in yahtzee.json("tables")["tables"]} == {str(SMALL), "golf"}
    assert "Say which" in yahtzee.error("tables remove")
    assert "not in the cache" in yahtzee.error(["tables", "remove", stored])
    assert "golf" in yahtzee.text("tables remove --rules golf")
    assert len(yahtzee.json("tables list")["tables"]) == 1
    yahtzee.text("tables remove --all")
    assert list(empty_cache.iterdir()) == [foreign]


def test_solve_refuses_a_place_that_it_cannot_write(yahtzee, tmp_path):
    for place in (tmp_path, tmp_path / "missing" / "table.h5"):
        assert "Cannot write" in yahtzee.error(["solve", "--rules", SMALL, "-o", place])
