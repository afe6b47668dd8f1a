"""A solver that is asked many questions answers them compiled, just as it did the first."""

import gc
import pickle
import subprocess
import sys
import tracemalloc
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from random import Random

import h5py
import pytest

import yahtzee_solver as ys
from tests.support.endgames import tiny
from tests.support.sample_games import random_decisions, sample_rules
from yahtzee_solver.advice.adviser import Adviser
from yahtzee_solver.advice.advisers import USUAL_PATIENCE
from yahtzee_solver.advice.compiled_adviser import CompiledAdviser
from yahtzee_solver.objectives.mean import Mean

GAMES = [
    *("yahtzee", "golf", "alley-catz", "odds-and-evens", "russian-roulette", "one-roll"),
    *("generala", "bowling", "kniffel-championship", "forced-yatzy"),
]


def warmed(solver):
    """The same solver, once it has turned to the compiled turn."""
    solver.advisers.patience = 0
    solver.table.load()
    solver.advise(solver.rules.hands.show(0))
    assert isinstance(solver.advisers.best_mean.__self__, CompiledAdviser)
    return solver


def questions(rules, games, seed=0):
    decisions = random_decisions(rules, Random(seed), games)
    return [(rules.hands.show(hand), position, roll) for position, hand, roll in decisions]


@pytest.mark.parametrize("source", [*GAMES, *range(24)])
def test_the_compiled_turn_gives_the_answers_of_numpy_to_the_last_bit(source):
    rules, random = sample_rules(source), Random(2)
    mean = Mean(ys.Solver(rules).table)
    compiled = CompiledAdviser(mean, lambda position: Adviser(mean, position))
    for position, hand, _ in random_decisions(rules, random, games=3):
        adviser = Adviser(mean, position)
        for roll in random.sample(range(1, position.rolls + 1), position.rolls):
            advice = compiled.advise(position, hand, roll)
            assert advice.best == advice.options[0]
            assert advice == adviser.advise(hand, roll)
        start = mean.value(adviser.turn.start)[0]
        if adviser.turn.state is position:
            assert adviser.advise().value == pytest.approx(start, abs=1e-9)


def test_an_answer_can_be_read_after_later_questions_and_in_another_thread():
    solver, fresh = warmed(ys.Solver()), ys.Solver()
    asked = questions(solver.rules, 2)[:USUAL_PATIENCE]
    unread = [solver.advise(dice, position, roll=roll) for dice, position, roll in asked]
    with ThreadPoolExecutor(2) as pool:
        read = list(pool.map(ys.Advice.to_json, unread))
    assert read == [fresh.advise(dice, at, roll=roll).to_json() for dice, at, roll in asked]


def test_threads_that_share_a_solver_get_their_own_answers():
    solver, alone = ys.Solver(), warmed(ys.Solver())
    asked = questions(solver.rules, 30)

    def answers(solver):
        return [solver.advise(dice, position, roll=roll).options for dice, position, roll in asked]

    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-6)
    try:
        with ThreadPoolExecutor(4) as pool:
            found = list(pool.map(answers, [solver] * 4))
    finally:
        sys.setswitchinterval(interval)
    assert found == [answers(alone)] * 4


def test_a_warm_solver_and_its_answers_can_be_pickled():
    solver = warmed(ys.Solver())
    for advice in (solver.advise("11666"), solver.advise("11666", risk=0.0), solver.advise()):
        data = pickle.dumps(advice)
        assert b"Table" not in data and b"Adviser" not in data
        assert pickle.loads(data) == advice
        assert hash(pickle.loads(data)) == hash(advice)
    assert pickle.loads(pickle.dumps(solver)).advise("11666") == solver.advise("11666")


def test_a_warm_solver_refuses_what_a_new_one_does_in_the_same_words():
    warm, rules = warmed(ys.Solver()), ys.load_rules()
    start = ys.Position.start(rules)
    mistakes = [
        *({"roll": roll} for roll in (0, 4, -1, True, 1.0, "1", 10**30, None)),
        *({"dice": dice} for dice in ("1166", "11667", [True, 1, 6, 6, 6], {}, b"11666")),
        {"position": "ones=3"},
        {"position": ys.Position.start(ys.load_rules("golf"))},
        {"position": replace(start, filled=rules.full_card)},
        {"position": replace(start, filled=0b10, counters=(0, 5))},
        {"target": True},
        {"target": 200, "risk": 0.01},
        {"against": "ones=3"},
    ]
    for mistake in mistakes:
        question = {"dice": "11666", **mistake}
        with pytest.raises(ys.PositionError) as first:
            ys.Solver().advise(**question)
        with pytest.raises(ys.PositionError) as later:
            warm.advise(**question)
        assert str(later.value) == str(first.value)


def test_a_damaged_chunk_is_never_used_however_often_a_solver_is_asked(tmp_path, solver_for):
    whole = solver_for("yatzy")  # A smaller table is checked whole when it is opened.
    whole.save(tmp_path / "table.h5")
    with h5py.File(tmp_path / "table.h5", "r+") as file:
        file["values"][-2] += 1
    solver = ys.Solver("yatzy", table=tmp_path / "table.h5")
    late = ys.Position.from_open(solver.rules, "chance")
    for _ in range(4 * USUAL_PATIENCE):
        assert solver.advise("11666", late) == whole.advise("11666", late)
    with pytest.raises(ys.TableError, match="damaged"):
        solver.advise("11666")


def test_memory_does_not_grow_with_the_questions():
    solver = warmed(ys.Solver())
    first, second = (questions(solver.rules, 100, seed) for seed in (1, 2))
    tracemalloc.start()
    sizes = []
    for asked in (first, second):
        for dice, position, roll in asked:
            assert solver.advise(dice, position, roll=roll).options
        gc.collect()
        sizes.append(tracemalloc.get_traced_memory()[0])
    tracemalloc.stop()
    assert sizes[1] - sizes[0] < 20_000


def test_a_turn_is_solved_once_for_all_its_rolls_and_an_objective_once_for_an_aim():
    solver = ys.Solver()
    before = ys.Position.from_open(solver.rules, "sixes,chance,4k", upper=40, yahtzee=0, total=150)
    after = before.score("chance", "23466")
    adviser = solver.advisers.adviser
    for aim in ({}, {"risk": 0.02}, {"target": 200}, {"against": [before]}):
        assert adviser(replace(before), **aim) is adviser(before, **aim)
    for aim in ({}, {"risk": 0.02}):
        assert adviser(after, **aim).objective is adviser(before, **aim).objective
    assert solver.advise("66612", after, target=200).details["need"] == 29


@pytest.mark.parametrize("wins", ["highest", "lowest"])
def test_a_target_table_found_once_answers_as_it_does_for_a_new_solver(wins, empty_cache):
    rules = tiny(wins=wins)
    solver = ys.Solver(rules)
    solver.store.targets(ys.Position.start(rules), 512)
    target = round(solver.value())
    for dice, position, roll in questions(rules, 3):
        advice = solver.advise(dice, position, roll=roll, target=target)
        assert advice == ys.Solver(rules).advise(dice, position, roll=roll, target=target)
    assert solver.advisers.adviser(position, target).objective.moved_to(position)


def test_one_question_imports_only_what_it_needs(solver_for):
    solver_for().value()
    program = """
import sys
from yahtzee_solver.cli.main import cli
cli(["advise", "11666"], standalone_mode=False)
print(*sys.modules)
"""
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    heavy = ["numba", "orjson", "random"]
    heavy += [f"yahtzee_solver.{name}" for name in ("records", "io.cards", "objectives.catalogue")]
    assert not set(heavy) & set(loaded)


def test_a_few_questions_do_not_load_numba(solver_for):
    solver_for().value()
    program = f"""
import sys, yahtzee_solver as ys
solver = ys.Solver()
for _ in range({USUAL_PATIENCE}):
    solver.advise("11666").options
assert "numba" not in sys.modules
solver.advise("11666")
assert "numba" in sys.modules
"""
    subprocess.run([sys.executable, "-c", program], check=True)
