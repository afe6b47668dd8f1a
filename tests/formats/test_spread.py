"""How much a turn varies, which the formats' strategies measure once and keep in the cache."""

import math
import shutil
from pathlib import Path

import pytest

import yahtzee_solver as ys
from yahtzee_solver.formats.strategies.spread import turn_spread
from yahtzee_solver.rules.loader import parse_rules

ONE_DIE = """
dice = 1
rolls = 1
[boxes]
first = { pattern = "anything", score = "sum of all dice" }
second = { pattern = "anything", score = "sum of all dice" }
"""


def test_the_spread_is_that_of_a_bell_with_the_same_mean_deviation(empty_cache):
    spread = turn_spread(ys.Solver(parse_rules(ONE_DIE, "one die")).store)
    assert spread == pytest.approx(1.5 * math.sqrt(math.pi / 2), rel=0.05)


def test_format_1_is_still_read(empty_cache, monkeypatch):
    measured = turn_spread(ys.Solver("golf").store)
    (memo,) = empty_cache.glob("spread-*")
    shutil.copy(Path(__file__).parents[1] / "samples/spread-format-1.jsonl", memo)
    monkeypatch.delattr("yahtzee_solver.formats.strategies.spread.play_out")
    assert turn_spread(ys.Solver("golf").store) == pytest.approx(measured, rel=0.05)
