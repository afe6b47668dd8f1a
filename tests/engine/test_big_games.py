"""Reduced versions and endgames of the big games, against the plain solver and the other turns."""

from collections import Counter
from random import Random

import numpy as np
import pytest

import yahtzee_solver as ys
from tests import plain
from tests.support.agreement import check_advice, check_moves, close_to, random_turns, some_hands
from yahtzee_solver.engine.backward import mean
from yahtzee_solver.engine.kernel import coloured_turn as grid
from yahtzee_solver.engine.space.states import StateSpace
from yahtzee_solver.rules.loader import parse_rules
from yahtzee_solver.tables.build import solve_in_memory
from yahtzee_solver.tables.problem import mean_problem

PAINTED = ["painted", "painted-golf"]

# Three dice keep the plain solver quick. Dice a and b share red 1, and no rainbow is a Yahtzee.
THREE_DICE = """
dice = 3
colours = [
    "red blue green red blue red",
    "red green blue blue green green",
    "green red red blue green blue",
]
boxes.flush.pattern = "3 of a colour"
bonuses.upper.reach = 6
bonuses.colour.reach = 3
"""
REDUCED = {
    "painted": ("sixes yahtzee red", THREE_DICE),
    "painted-golf": ("yahtzee flush red", THREE_DICE + 'payoffs.elite.when = "3 used dice"'),
    "maxi-yatzy": ("sixes tower", "bonuses.upper.reach = 18"),
}


def reduced(name, boxes, changes):
    removed = [box for box in ys.load_rules(name).box_ids if box not in boxes.split()]
    lines = [f'extends = "{name}"', changes, *(f"boxes.{box} = false" for box in removed)]
    if "flush" in removed:
        lines[1] = changes.replace('boxes.flush.pattern = "3 of a colour"', "")
    return parse_rules("\n".join(lines), name)


@pytest.mark.parametrize("name", REDUCED)
def test_a_reduced_game_agrees_with_exact_fractions(name):
    solver = ys.Solver.solve(reduced(name, *REDUCED[name]))
    game, random = plain.RuleFile(solver.rules.to_toml()), Random(name)
    exact = plain.Solver(game)
    assert solver.table.load()[-1] == close_to(float(exact.value(game.start)))
    for position, state in random_turns(solver.rules, game, random):
        check_advice(solver, position, exact, state, some_hands(game, random, 1)[:2])


def test_the_assumed_dice_are_as_documented():
    rules = ys.load_rules("painted")
    dice = rules.dice.colours
    assert dice[0][0] == dice[0][5] == "red"
    assert len(set(dice)) == 5
    assert all(len(set(die)) == 5 for die in dice)
    assert set(Counter(colour for die in dice for colour in die).values()) == {6}
    position = ys.Position.start(rules)
    assert position.score("flush", "b1 b2 b3 b4 b5", roll=1).total == 45
    assert position.score("large_straight", "b1 b2 b3 b6 b5", roll=1).total == 0


@pytest.mark.parametrize("name", PAINTED)
def test_the_output_says_that_the_dice_are_assumed(yahtzee, name):
    answer = yahtzee.text(f"advise r1 b1 g1 y1 p1 --rules {name} --open rainbow --yahtzee 0")
    assert "colours are assumed" in answer


@pytest.mark.parametrize("name", PAINTED)
@pytest.mark.parametrize("card", [{}, {"flush": 45, "yahtzee": 50, "twos": 4, "red": 20}])
def test_every_flush_and_yahtzee_pays_by_the_rule_book(name, card):
    rules = ys.load_rules(name)
    game = plain.GAMES[name](rules.dice.colours)
    alike = [
        hand
        for hand in game.dice.throws()
        if len({die.colour for die in hand}) == 1 or len({die.number for die in hand}) == 1
    ]
    assert len(alike) == 16
    check_moves(ys.Position.from_card(rules, card), game, game.state_of(card), alike)


def endgame(rules, boxes, totals):
    filled = rules.full_card & ~rules.mask(lambda box: box.id in boxes.split())
    return ys.Position(rules, filled, tuple(totals[each.name] for each in rules.counters), None)


@pytest.mark.parametrize(
    ("name", "changes"),
    [*((name, {}) for name in PAINTED), ("painted", {"rolls": 1}), ("painted-golf", {"rolls": 4})],
)
def test_all_three_turns_agree_on_five_painted_dice(name, changes, monkeypatch):
    rules = ys.load_rules(name, **changes)
    totals = {"yahtzee": 1, "upper": 55, "colour": 50}
    space = StateSpace(endgame(rules, "fours full_house flush blue purple", totals))
    assert grid.suits(rules.dice)
    on_grid = solve_in_memory(mean_problem(space.root)).load()
    monkeypatch.setattr(mean, "suits", lambda dice: False)
    assert on_grid == pytest.approx(
        solve_in_memory(mean_problem(space.root)).load(), rel=0, abs=1e-10
    )
    monkeypatch.undo()
    assert ys.Solver(rules).value(space.root) == close_to(on_grid[-1])


def test_the_grid_follows_an_order_and_any_dice(monkeypatch):
    text = """
    dice = 4
    joker = "forced"
    colours = ["r r r g g b", "r g b r g b", "b b b b b r", "g r g r g r"]
    [boxes]
    ones = { pattern = "1s", score = "sum of used dice" }
    run = { pattern = "run of 4", score = 20, joker = true }
    yahtzee = { pattern = "all alike", score = 50 }
    r = { pattern = "r dice", score = "sum of used dice" }
    g = { pattern = "g dice", score = "sum of used dice" }
    [order]
    boxes = [["ones", "r"], ["run", "g"]]
    last = "yahtzee"
    except.early = { boxes = "yahtzee", when = ["made", "not roll 3"] }
    """
    space = StateSpace(ys.Position.start(parse_rules(text, "ordered")))
    monkeypatch.setattr(grid, "_MOST_CLASSES", 30)
    on_grid = solve_in_memory(mean_problem(space.root)).load()
    monkeypatch.setattr(mean, "suits", lambda dice: False)
    assert np.abs(on_grid - solve_in_memory(mean_problem(space.root)).load()).max() < 1e-10
