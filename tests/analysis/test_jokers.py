"""The exact figures of Jokers, against every course of a small game written out."""

from collections import Counter
from functools import cache

import pytest

import yahtzee_solver as ys
from tests import plain
from tests.support.agreement import close_to
from yahtzee_solver.rules.loader import parse_rules

GAME = """
dice = 2
sides = 3
rolls = 1
times = "turn number"
joker = "forced"
bonuses.yahtzee = { when = ["extra yahtzee", "yahtzee made"], points = 7 }

[boxes]
ones = { pattern = "1s", score = "sum of used dice" }
threes = { pattern = "3s", score = "sum of used dice" }
run = { pattern = "run of 2", score = 5, joker = true }
yahtzee = { pattern = "all alike", score = 6 }
"""


def is_extra(card, hand):
    return "yahtzee" in card


@pytest.mark.parametrize(
    ("changes", "is_joker"),
    [
        ({}, is_extra),
        ({"joker": "original", "yahtzee_bonus_limit": 1}, is_extra),
        ({"joker": "free", "lives": 1}, is_extra),
        ({"joker.when": "yahtzee made"}, lambda card, hand: card.get("yahtzee")),
        ({"joker.when": "not 1s"}, lambda card, hand: 1 not in hand),
    ],
)
def test_the_figures_are_those_of_every_course_of_play(changes, is_joker):
    rules = parse_rules(GAME, "small.toml", **changes)
    solver, game = ys.Solver.solve(rules), plain.RuleFile(rules.to_toml())
    rates, means, bonuses, without = Counter(), Counter(), Counter(), []

    @cache
    def best_box(card, hand):
        return solver.advise(hand, ys.Position(rules, *card, None)).best.box

    def follow(position, state, reach, has_had_one):
        if game.is_over(state):
            without.append(reach * (not has_had_one))
            return
        for hand, ways in game.dice.throws().items():
            box, turn = best_box((position.filled, position.counters), hand), len(position.card) + 1
            (move,) = (each for each in game.moves(state, hand, 1) if each.box == box)
            chance, joker = reach * ways / 9, hand[0] == hand[1] and is_joker(position.card, hand)
            if joker:
                rates[box] += chance
                means[box] += chance * move.points * turn
                bonuses[box] += chance * float(move.payoff - move.points * turn)
            follow(position.score(box, hand), move.after, chance, has_had_one or joker)

    follow(ys.Position.start(rules), game.start, 1.0, False)
    found = ys.stats(solver).joker
    assert 0 < found.rate == close_to(1 - sum(without))
    assert found[1:4] == close_to([sum(each.values()) for each in (rates, means, bonuses)])
    for box, figures in found.boxes.items():
        assert figures == close_to((rates[box], means[box], bonuses[box]))


def test_a_game_without_a_joker_has_no_figures():
    assert ys.stats(ys.Solver.solve(parse_rules(GAME, "small.toml", joker="none"))).joker is None


def test_both_commands_show_them(yahtzee, tmp_path):
    (path := tmp_path / "small.toml").write_text(GAME)
    first, kept = (yahtzee.json(f"stats --rules {path}")["joker"] for _ in range(2))
    assert first == kept
    assert f"comes {first['times']:.4f} times a game" in yahtzee.text(f"stats --rules {path}")
    text = yahtzee.text(f"compare forced none --rules {path} --no-crossovers")
    (row,) = (line for line in text.splitlines() if line.startswith("Times a game"))
    assert row.split()[-2:] == [f"{first['times']:.4f}", "-"]
    rows = yahtzee.text(f"compare forced none --rules {path} --no-crossovers --csv --part jokers")
    assert rows.splitlines()[0] == "name,rules,box,rate,mean,bonuses"
