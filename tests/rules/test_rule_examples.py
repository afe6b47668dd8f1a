"""The rule files that ship as examples, stand in the manual, or pin the format."""

import re
import tomllib
from fractions import Fraction
from pathlib import Path
from random import Random

import pytest

from tests import plain
from tests.support.agreement import check_moves, close_to, random_turns, some_hands
from yahtzee_solver import Position, Solver, load_rules
from yahtzee_solver.rules.language import schema
from yahtzee_solver.rules.loader import parse_rules

ROOT = Path(__file__).parents[2]
EXAMPLES = ROOT / "data" / "rules"
GAMES_PAGE = (ROOT / "docs/reference/games.md").read_text(encoding="utf-8")
LANGUAGE_PAGE = (ROOT / "docs/reference/rule-files.md").read_text(encoding="utf-8")


def play_beside_the_plain_reader(rules):
    game, random = plain.RuleFile(rules.to_toml()), Random(0)
    for position, state in random_turns(rules, game, random):
        check_moves(position, game, state, some_hands(game, random, 1)[:3])


def after(rules, card, box, dice):
    """What one move adds to a card."""
    position = Position.from_card(rules, card)
    return position.score(box, dice).total - position.total


@pytest.mark.parametrize("path", sorted(EXAMPLES.glob("*.toml")), ids=lambda path: path.stem)
def test_an_example_is_a_playable_game(path):
    play_beside_the_plain_reader(load_rules(path))


def test_the_bonus_of_37():
    rules = load_rules(EXAMPLES / "bonus-37.toml")
    assert after(rules, "fours=20 fives=25", "sixes", "66612") == 18 + 37


def test_five_alike_as_a_full_house():
    rules = load_rules(EXAMPLES / "five-alike-full-house.toml")
    points = [after(rules, "ones=3", "full_house", dice) for dice in ("44444", "44411", "44441")]
    assert points == [25, 25, 0]


def test_eight_sided_dice():
    rules = load_rules(EXAMPLES / "eight-sided.toml")
    assert after(rules, "ones=3", "large_straight", "45678") == 40
    assert after(rules, "sixes=30 sevens=35 threes=3", "eights", "88888") == 40 + 35
    assert after(rules, "sixes=30 sevens=35 twos=2", "eights", "88888") == 40


def test_the_upper_section_alone():
    """With one box to go, each die has three tries at its number."""
    rules = load_rules(EXAMPLES / "upper-section.toml")
    position = Position.from_open(rules, "sixes", upper=0)
    assert Solver.solve(rules).value(position) == close_to(5 * 6 * (1 - (5 / 6) ** 3))


def test_format_1_keeps_its_meaning():
    path = ROOT / "tests" / "samples" / "rules-format-1.toml"
    rules, game = load_rules(path), plain.RuleFile(path.read_text(encoding="utf-8"))
    value = Fraction(208942939483, 1162261467)
    assert plain.Solver(game).value(game.start) == value
    assert Solver.solve(rules).value(Position.start(rules)) == close_to(float(value))


BLOCKS = re.findall(r"```toml\n(.*?)```", GAMES_PAGE + LANGUAGE_PAGE, re.DOTALL)


@pytest.mark.parametrize("text", BLOCKS, ids=range(len(BLOCKS)))
def test_a_rule_file_in_the_manual_is_a_playable_game(text):
    play_beside_the_plain_reader(parse_rules(text, "manual"))


def test_the_manual_has_every_key():
    assert [key for key in schema.KEYS if not re.search(rf"`\[?{key}\b", LANGUAGE_PAGE)] == []


def test_the_manual_has_the_reference_values():
    text = (ROOT / "data" / "reference_values.toml").read_text(encoding="utf-8")
    pages = GAMES_PAGE + (ROOT / "docs/reference/spare-rolls.md").read_text(encoding="utf-8")
    for reference in tomllib.loads(text)["games"]:
        assert f"{reference['value']:.4f}" in pages
