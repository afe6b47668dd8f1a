"""One set of checks for every built-in game. Only the small ones are solved."""

from random import Random

import pytest

from tests import plain
from tests.support.agreement import check_advice, check_moves, random_turns, some_hands
from yahtzee_solver import Position, load_rules
from yahtzee_solver.rules.loader import game_names, parse_rules

SMALL = [name for name in game_names() if len(load_rules(name).boxes) <= 15]
WITHOUT_BANK = [name for name in SMALL if not load_rules(name).has_bank]
OTHER_JOKERS = [("yahtzee", "free"), ("yahtzee", "original"), ("yahtzee", "none")]
OTHER_JOKERS += [("golf", "original"), ("leftovers", "free"), ("wrestling", "none")]
OTHER_JOKERS += [("sequence", "none"), ("alley-catz", "free"), ("kniffel", "free")]


def variants(names, jokers):
    return [pytest.param(name, {}, id=name) for name in names] + [
        pytest.param(name, {"joker": joker}, id=f"{name}-{joker}") for name, joker in jokers
    ]


@pytest.mark.parametrize(("name", "changes"), variants(game_names(), OTHER_JOKERS))
def test_moves_follow_the_rule_book(name, changes):
    rules, random = load_rules(name, **changes), Random(name)
    colours = {"colours": rules.dice.colours} if rules.dice.colours else {}
    game = plain.GAMES[name](**changes, **colours)
    assert rules.box_ids == game.boxes
    for position, state in random_turns(rules, game, random):
        check_moves(position, game, state, some_hands(game, random, 6))


@pytest.mark.parametrize(
    "name",
    ["yahtzee", "leftovers", "yatzy", "yacht-dice", "maxi-yatzy", "yacht", "generala", "kismet"],
)
def test_every_hand_scores_by_the_rule_book(name):
    game = plain.GAMES[name]()
    position, state = next(random_turns(load_rules(name), game, Random(0)))
    check_moves(position, game, state, game.dice.throws())


@pytest.mark.parametrize("last_yahtzee", [{}, {"yahtzee_3": 0}, {"yahtzee_3": 50}])
@pytest.mark.parametrize("last_fours", [{}, {"fours_3": 8}])
def test_triples_joker_and_100_need_all_three_columns(last_yahtzee, last_fours):
    card = {"yahtzee_1": 50, "yahtzee_2": 50, "fours_1": 4, "fours_2": 12}
    card |= last_yahtzee | last_fours
    game, position = plain.GAMES["triple"](), Position.from_card(load_rules("triple"), card)
    check_moves(position, game, game.state_of(card), [(4,) * 5, (5,) * 5])


@pytest.mark.parametrize(("name", "changes"), variants(WITHOUT_BANK, OTHER_JOKERS[:3]))
def test_an_endgame_agrees_with_exact_fractions(name, changes, solver_for):
    solver, game = solver_for(name, **changes), plain.GAMES[name](**changes)
    random = Random(name)
    position, state = endgame(solver.rules, game, random)
    check_advice(solver, position, plain.Solver(game), state, some_hands(game, random, 3))


def endgame(rules, game, random):
    """A position with two turns to go."""
    while True:
        for position, state in random_turns(rules, game, random):
            if len(position.open_boxes) == 2:
                return position, state


@pytest.mark.parametrize("name", game_names())
def test_the_printed_rule_file_is_the_same_game(name):
    rules = load_rules(name)
    assert "extends" not in rules.document
    assert parse_rules(rules.to_toml(), name) == rules


@pytest.mark.parametrize("name", SMALL)
def test_the_printed_rule_file_means_the_same_to_a_plain_reader(name):
    rules = load_rules(name)
    game, random = plain.bank.read(rules.to_toml()), Random(name)
    for position, state in random_turns(rules, game, random):
        check_moves(position, game, state, some_hands(game, random, 1))


@pytest.mark.parametrize("name", game_names())
def test_a_game_describes_itself(name):
    rules = load_rules(name)
    assert rules.summary
    assert rules.title != "House rules"
