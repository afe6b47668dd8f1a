"""`yahtzee tables` lists, verifies and removes every kind of file that the cache can hold."""

import shutil
from pathlib import Path

import pytest

import yahtzee_solver as ys
from yahtzee_solver.tables.cache import cache_path
from yahtzee_solver.tables.memo import Memo

SAMPLES = Path(__file__).parents[1] / "samples"
GOLF, YATZY = ys.load_rules("golf"), ys.load_rules("yatzy")


@pytest.fixture
def cache(empty_cache):
    """One file of each kind for golf, an estimate for another game, and a file of the user's."""
    empty_cache.mkdir()
    table = cache_path(GOLF)
    shutil.copy(SAMPLES / "table-format-1.h5", table)
    shutil.copy(SAMPLES / "table-format-1.h5", f"{table}.0123abcd.unfinished")
    shutil.copy(SAMPLES / "targets-format-1.h5", cache_path(GOLF, "targets"))
    for kind, rules in (("statistics", GOLF), ("estimate", YATZY)):
        Memo(kind, 1, rules, None).save({"figure": 0.25}, ys.Reporter())
    (empty_cache / f".{table.name}.0123abcd.part").write_text("cut short")
    (empty_cache / "mine.jsonl").write_text("{}")
    return empty_cache


def statuses(answer):
    return sorted((each["kind"], each["status"]) for each in answer["tables"])


def test_every_kind_is_listed_and_verified(yahtzee, cache):
    assert len(yahtzee.json("tables")["tables"]) == len(list(cache.iterdir())) - 1
    assert statuses(yahtzee.json("tables verify")) == [
        ("draft", "unfinished"),
        *((kind, "ok") for kind in ("estimate", "statistics", "targets", "values")),
        ("values", "unfinished"),
    ]


@pytest.mark.parametrize(("old", "new"), [("0.25", "0.26"), ("yatzy", "yahtzee"), ("\n", "")])
def test_a_damaged_memo_is_named(yahtzee, cache, old, new):
    path = Memo("estimate", 1, YATZY, None).path
    path.write_text(path.read_text().replace(old, new))
    assert f"{path.name} is damaged" in yahtzee.error("tables verify")


def test_removal_takes_one_game_or_all_that_is_ours(yahtzee, cache):
    assert len(yahtzee.json("tables remove --rules golf")["tables"]) == 5
    assert statuses(yahtzee.json("tables")) == [("estimate", "listed")]
    yahtzee.text("tables remove --all")
    assert [path.name for path in cache.iterdir()] == ["mine.jsonl"]
