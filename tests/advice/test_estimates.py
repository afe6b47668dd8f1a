"""Games beyond a table, as users meet them: estimated at first, and exact in the endgame."""

import json
import subprocess
import sys
from pathlib import Path
from random import Random

import numpy as np
import pytest
import tomli_w

from tests import plain
from tests.support.agreement import check_advice, random_turns, some_hands
from tests.support.column_tables import play_by_columns
from yahtzee_solver import Position, Reporter, Solver, TooLargeError, load_rules, simulate
from yahtzee_solver.objectives.estimate import fit
from yahtzee_solver.objectives.estimate.cached import estimate_memo, load_estimate
from yahtzee_solver.rules.loader import game_names, parse_rules
from yahtzee_solver.tables.limits import is_beyond_table, is_quick_to_solve

SAMPLE = Path(__file__).parents[1] / "samples" / "estimate-format-1.jsonl"
BOXES = {
    "twos": {"pattern": "2s", "score": "sum of used dice"},
    "yahtzee": {"pattern": "all alike", "score": 9},
    "chance": {"pattern": "anything", "score": "sum of all dice"},
}
SMALL = {
    "dice": 2,
    "sides": 3,
    "rolls": 2,
    "boxes": BOXES,
    "bonuses": {"upper": {"boxes": "upper", "reach": 4, "points": 5}},
}
WIDE = SMALL | {"columns": [1, 1, 2, 2, 3, 3, 4, 4], "colours": ["red blue red", "blue red green"]}
"""Quick turns, but too many boxes for a table."""


class Notes(Reporter):
    def __init__(self):
        self.notes = []

    def note(self, text):
        self.notes.append(text)


@pytest.fixture
def quick_fit(monkeypatch):
    monkeypatch.setattr(fit, "_MOST_GAMES", 100)
    monkeypatch.setattr(fit, "_ROUNDS", (3, 7))
    monkeypatch.setattr("yahtzee_solver.tables.limits.LARGEST_ENDGAME", 200)


@pytest.fixture
def wide(tmp_path, quick_fit):
    path = tmp_path / "wide.toml"
    path.write_text(tomli_w.dumps(WIDE))
    return path


@pytest.fixture
def small(empty_cache, quick_fit, monkeypatch):
    """A game of three turns that is treated as beyond a table, with only its last turn exact."""
    monkeypatch.setattr("yahtzee_solver.tables.limits.LARGEST_TABLE", 0)
    monkeypatch.setattr("yahtzee_solver.tables.limits.LARGEST_ENDGAME", 12)
    return parse_rules(tomli_w.dumps(SMALL), "small.toml")


def test_a_joker_in_triples_third_column_pays_420():
    """The example of yahtzee-rules.com."""
    entries = {"yahtzee": 50, "sixes": 18}
    card = {f"{box}_{column}": points for box, points in entries.items() for column in (1, 2, 3)}
    position = Position.from_card(load_rules("triple"), card)
    assert position.total == (50 + 18) * 6
    assert position.score("large_straight_3", "66666").total - position.total == 420


def test_only_games_whose_table_would_take_hours_are_estimated(yahtzee, empty_cache):
    estimated = [name for name in game_names() if is_beyond_table(load_rules(name))]
    assert estimated == ["painted", "triple"]
    assert "yahtzee solve --rules painted-golf" in yahtzee.error("advise --rules painted-golf")


def test_advice_is_labelled_until_the_endgame_and_exact_from_there(wide):
    solver, game, random = Solver(wide), plain.RuleFile(WIDE), Random(0)
    exact, labels = plain.Solver(game), []
    for position, state in random_turns(solver.rules, game, random):
        labels.append(solver.advise(None, position).estimate)
        assert bool(labels[-1]) != is_quick_to_solve(position)
        if len(position.open_boxes) <= 4:
            check_advice(solver, position, exact, state, some_hands(game, random, 2))
    assert labels == sorted(labels, reverse=True)
    assert "points a move (standard error" in labels[0]
    with pytest.raises(TooLargeError):
        _ = solver.table


def test_whether_advice_is_exact_does_not_depend_on_earlier_questions(wide):
    solver = Solver(wide)
    turns = random_turns(solver.rules, plain.RuleFile(WIDE), Random(0))
    position = next(position for position, _ in turns if len(position.open_boxes) == 9)
    estimated = solver.advise(None, position)
    assert solver.store.means(position).space.contains(position)
    assert solver.advise(None, position) == estimated
    assert not estimated.exact


def test_a_stored_table_replaces_the_estimate(small, yahtzee, tmp_path):
    assert not Solver(small).advise().exact
    (tmp_path / "small.toml").write_text(small.to_toml())
    yahtzee.text(["solve", "--rules", tmp_path / "small.toml"])
    assert Solver(small).advise().exact
    assert simulate(Solver(small), games=2).estimate == ""


def test_every_command_names_the_estimate(wide, yahtzee, tmp_path):
    label, record = Solver(wide).advise().estimate, tmp_path / "game.txt"
    played = yahtzee.text(["play", record, "--rules", wide, "--seed", 1], input="\n" * 100)
    assert label in " ".join(played.split())
    rules = ["--rules", wide]
    for words in (["advise", "r1", "r2", *rules], ["simulate", "--games", 9, *rules]):
        assert label in " ".join(yahtzee.text(words).split())
        assert json.loads(yahtzee.text([*words, "--json"]))["exact"] is False
    (game,) = json.loads(yahtzee.text(["review", record, "--json"]))["games"]
    assert game["exact"] is False
    assert game["mistakes"] == pytest.approx(0, abs=1e-6)
    assert game["score"] == pytest.approx(game["expected"] + game["luck"])


def test_the_cached_estimate_answers_alike_without_the_compiler(wide):
    value = Solver(wide).value()
    program = "import sys, yahtzee_solver as y; print(y.Solver(sys.argv[1]).value(), *sys.modules)"
    again, *modules = subprocess.check_output([sys.executable, "-c", program, wide]).split()
    assert float(again) == value
    assert b"numba" not in modules


@pytest.mark.parametrize(
    "damage",
    [lambda data: b"", lambda data: data[:-30], lambda data: data.replace(b"0.1", b"0.2")],
    ids=["empty", "cut short", "changed"],
)
def test_a_damaged_estimate_is_fitted_again(small, damage):
    value, path, reporter = Solver(small).value(), estimate_memo(small).path, Notes()
    whole = path.read_bytes()
    path.write_bytes(damage(whole))
    assert Solver(small, reporter=reporter).value() == value
    assert "damaged" in reporter.notes[0]
    assert path.read_bytes() == whole


def test_estimates_are_removed_with_the_tables(small, yahtzee, tmp_path):
    (file := tmp_path / "small.toml").write_text(small.to_toml())
    other = parse_rules(small.to_toml(), "other.toml", upper_bonus=6)
    assert Solver(small).value() < Solver(other).value()
    yahtzee.text(["tables", "remove", "--rules", file])
    assert (estimate_memo(small).path.exists(), estimate_memo(other).path.exists()) == (False, True)
    yahtzee.text("tables remove --all")
    assert not estimate_memo(other).path.exists()


def test_advice_needs_no_writable_cache(small, empty_cache):
    empty_cache.write_text("a file in the folder's place")
    reporter = Notes()
    assert not Solver(small, reporter=reporter).advise().exact
    assert "The estimate cannot be kept" in reporter.notes[-1]


def test_the_sample_of_format_1_still_values_its_game(empty_cache):
    rules, game = parse_rules(tomli_w.dumps(SMALL), "small.toml"), plain.RuleFile(SMALL)
    empty_cache.mkdir()
    estimate_memo(rules).path.write_bytes(SAMPLE.read_bytes())
    reporter = Notes()
    fixed, terms = (model := load_estimate(rules, reporter=reporter).model).terms(
        2, np.array([1, 2, 4]), np.zeros((3, 1), int)
    )
    exact = [float(plain.Solver(game).value(game.state_of({box: 0}))) for box in BOXES]
    assert fixed + terms @ model.weights[2] == pytest.approx(exact, abs=0.05)
    assert not reporter.notes
    other = estimate_memo(parse_rules(rules.to_toml(), "other.toml", upper_bonus=6))
    other.path.write_bytes(SAMPLE.read_bytes())
    assert other.load(reporter) is None


@pytest.mark.parametrize("name", ["triple", "painted"])
def test_the_last_turn_of_a_real_game_is_exact(name):
    solver, random = Solver(name), Random(1)
    colours = solver.rules.dice.colours
    game = plain.GAMES[name](**({"colours": colours} if colours else {}))
    *_, (position, state) = random_turns(solver.rules, game, random)
    hand = some_hands(game, random, 1)[0]
    advice = solver.advise(game.dice.typed(hand), position, roll=2)
    assert advice.exact
    assert advice.value == pytest.approx(float(plain.Solver(game).hand_value(state, hand, 2)))


def test_triple_clearly_beats_the_sum_of_three_columns(solver_for):
    solver, column = solver_for("triple"), solver_for(joker="none", yahtzee_bonus=0)
    ours = simulate(solver, games=400, seed=1).scores
    theirs = play_by_columns(solver.rules, column.table, 400, 1)
    assert theirs.mean() > 6 * column.value()  # a fair rival: it gains from the choice of column
    assert ours.mean() - theirs.mean() > 3 * np.sqrt((ours.var() + theirs.var()) / 400)
