"""A named strategy, asked for one move, makes the move that it makes in games."""

import json
import pickle
from random import Random

import numpy as np
import pytest

import yahtzee_solver as ys
from tests.support.sample_games import random_decisions
from yahtzee_solver.advice.played import option_of
from yahtzee_solver.engine.games import Decisions, Positions
from yahtzee_solver.objectives.catalogue import StrategyName

LATE = "11456 --roll 3 --open fives,4k,yahtzee,chance --upper 51"


@pytest.mark.parametrize("name", ["optimal", "greedy", "simple", "risk=0.02", "target=200"])
def test_the_move_is_that_of_a_batch(solver_for, name):
    solver = solver_for()
    decisions = list(random_decisions(solver.rules, Random(3), games=2))
    for position, hand, roll in decisions[9:13] + decisions[22:]:
        dice = solver.rules.hands.show(hand)
        plain = solver.advise(dice, position, roll=roll)
        advice = solver.advise(dice, position, roll=roll, strategy=name)
        strategy = StrategyName.read(name).make(solver.store, position)
        batch = Decisions(Positions.of([position]), np.array([hand]), np.array([roll]))
        assert advice.played == option_of(plain, int(strategy.decide(batch)[0]))
        assert advice.options == plain.options
        assert plain.played is None


def test_the_loss_is_in_the_terms_of_the_advice(solver_for):
    solver = solver_for()
    position = ys.Position.from_open(solver.rules, "chance", yahtzee=0, total=224)
    advice = solver.advise("44456", position, target=252, strategy="optimal")
    assert advice.played.dice == (5, 6)
    assert advice.played.loss == pytest.approx(advice.value - advice.played.value)
    assert pickle.loads(pickle.dumps(advice)) == advice


def test_random_draws_a_move_for_each_question(solver_for):
    solver = solver_for()
    moves = {solver.advise("12346", strategy="random").played for _ in range(20)}
    assert len(moves) > 5
    assert moves <= set(solver.advise("12346").options)


def test_the_flag_and_the_batch_key_give_the_same_answer(yahtzee):
    answer = yahtzee.json(f"advise {LATE} --strategy Greedy")
    assert answer["played"]["box"] == "chance"
    assert answer["played"] in answer["options"]
    assert answer["strategy"] == "greedy"
    line = yahtzee.text(f"advise {LATE} --batch", input='{"strategy": "greedy"}\n')
    assert json.loads(line) == answer
    assert "played" not in yahtzee.json(f"advise {LATE}")


def test_slips_are_named(yahtzee):
    assert "Give the dice" in yahtzee.error("advise --strategy greedy")
    assert "greedy" in yahtzee.error("advise 11666 --strategy gredy")
