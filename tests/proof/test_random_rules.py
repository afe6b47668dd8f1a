"""Seeded random rule files: the engine against the plain solver, and the loader against damage."""

import re
from random import Random

import pytest
import tomli_w

from tests import plain
from tests.support.agreement import check_advice, check_moves, random_turns, some_hands
from tests.support.random_rules import HouseRuleWriter, RuleWriter, mangle
from yahtzee_solver import Solver, load_rules
from yahtzee_solver.errors import RulesError
from yahtzee_solver.rules.loader import parse_rules


@pytest.mark.parametrize("seed", range(40))
def test_a_random_game_agrees_with_exact_fractions(seed):
    random = Random(seed)
    check_game(RuleWriter(random).document(), random)


@pytest.mark.parametrize("seed", range(40))
def test_random_jokers_tiers_and_limits_agree_with_exact_fractions(seed):
    random = Random(seed)
    while True:
        try:
            return check_game(HouseRuleWriter(random).document(), random)
        except RulesError as error:
            assert re.search("never all hold|never used|cannot wait for it", str(error))


def check_game(document, random):
    rules = parse_rules(tomli_w.dumps(document), "random.toml")
    solver, game = Solver.solve(parse_rules(rules.to_toml(), rules.name)), plain.RuleFile(document)
    exact = plain.Solver(game)
    for position, state in random_turns(rules, game, random):
        hands = some_hands(game, random, 2)
        check_moves(position, game, state, hands)
        check_advice(solver, position, exact, state, hands[:3])


@pytest.mark.parametrize(
    "source",
    ["random", "alley-catz", "russian-roulette-sequence", "kniffel-championship", "generala"],
)
def test_a_mangled_file_is_a_game_or_a_message_that_names_the_file_and_the_key(source):
    random, refused = Random(source), 0
    built_in = None if source == "random" else load_rules(source).document
    for _ in range(120):
        text = tomli_w.dumps(mangle(built_in or RuleWriter(random).document(), random))
        try:
            rules = parse_rules(text, "mangled.toml")
        except RulesError as error:
            refused += 1
            assert re.fullmatch(r"mangled\.toml: \S*: .{10,500}[.?]", str(error)), text
            assert str(error).isprintable()
        else:
            assert rules.outcomes.count > 0
    assert 60 < refused < 120


def test_a_file_with_typing_errors_is_a_game_or_a_message_that_names_the_file():
    random, refused = Random(0), 0
    text = load_rules("sequence").to_toml()
    for _ in range(200):
        at = random.randrange(len(text))
        typed = random.choice(["", *"\"'[]{}=.,#\\\n\x1b0x\u00e9"])
        try:
            parse_rules(text[:at] + typed + text[at + random.randrange(3) :], "typed.toml")
        except RulesError as error:
            refused += 1
            assert str(error).startswith("typed.toml: ")
            assert str(error).isprintable()
    assert refused > 100
