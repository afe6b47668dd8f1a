"""What is cached unasked keeps to its bound. What `solve` stored, or a user put there, stays."""

import os

import pytest

import yahtzee_solver as ys
from yahtzee_solver.tables.cache import cache_path, mark_of

GAME = "--rules yacht-dice --set upper_bonus="
"""Each of these tables takes a little over 1 MB."""


def path_of(bonus):
    return cache_path(ys.load_rules("yacht-dice", upper_bonus=bonus))


def cached(*bonuses):
    return [bonus for bonus in bonuses if path_of(bonus).exists()]


@pytest.fixture(autouse=True)
def room_for_two(empty_cache, monkeypatch):
    monkeypatch.setenv("YAHTZEE_SOLVER_CACHE_MB", "3")


def test_the_table_unused_for_longest_goes_first(yahtzee):
    for bonus in (1, 2):
        yahtzee.text(f"advise {GAME}{bonus}")
        os.utime(mark_of(path_of(bonus)), (bonus, bonus))
    yahtzee.text(f"advise {GAME}1")
    yahtzee.text(f"advise {GAME}3")
    assert cached(1, 2, 3) == [1, 3]


def test_what_solve_stored_stays_even_after_a_repair(yahtzee):
    for command in ("advise", "solve"):
        yahtzee.text(f"{command} {GAME}1")
    os.truncate(path_of(1), 1000)
    for bonus in (1, 2, 3, 4):
        yahtzee.text(f"advise {GAME}{bonus}")
    assert cached(1, 2, 3, 4) == [1, 3, 4]


@pytest.mark.parametrize("megabytes", ["0", "lots"])
def test_advice_needs_no_room(yahtzee, monkeypatch, megabytes):
    monkeypatch.setenv("YAHTZEE_SOLVER_CACHE_MB", megabytes)
    result = yahtzee(f"advise {GAME}35")
    assert "191.77" in result.stdout
    assert "YAHTZEE_SOLVER_CACHE_MB" in result.stderr
    assert not cached(35)


@pytest.mark.parametrize("command", ["advise", "solve"])
def test_drafts_of_any_killed_solve_are_cleared_and_no_other_file(yahtzee, empty_cache, command):
    empty_cache.mkdir()
    ours = empty_cache / f".{cache_path(ys.load_rules(), 'targets').name}.0123abcd.part"
    theirs = [empty_cache / name for name in (".film.mkv.0123abcd.part", "a.h5", "b.jsonl")]
    for path in (ours, *theirs):
        path.write_bytes(bytes(3_000_000))
    yahtzee.text(f"{command} {GAME}1")
    assert not ours.exists()
    yahtzee.text("tables remove --all")
    assert set(empty_cache.iterdir()) == set(theirs)
