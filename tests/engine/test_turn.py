"""The compiled turn against the NumPy one, and on any threads and any processor."""

import os
import subprocess
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from itertools import product

import numpy as np
import pytest

import yahtzee_solver as ys
from tests.support.turns import mean_worth, play_turns
from yahtzee_solver.advice.adviser import Adviser
from yahtzee_solver.engine.games import draw_dice
from yahtzee_solver.objectives.mean import Mean
from yahtzee_solver.rules.outcomes import ILLEGAL

GAMES = ["yahtzee", "golf", "alley-catz", "sequence-odds-evens", "russian-roulette", "one-roll"]


def sample_positions(solver, count, seed=0):
    space, rules = solver.table.space, solver.rules
    states = np.random.default_rng(seed).integers(space.count, size=4 * count)
    filled, counters = space.describe(states)
    assert (space.index(filled, counters) == states).all()
    found = [
        ys.Position(rules, int(mask), tuple(row.tolist()), None)
        for mask, row in zip(filled, counters, strict=True)
    ]
    return [position for position in found if not position.is_over][:count]


def test_hands_and_chances_come_from_all_the_outcomes():
    hands = ys.load_rules().hands
    ways = Counter(tuple(sorted(dice)) for dice in product(range(1, 7), repeat=5))
    assert (sum(ways.values()), hands.count, hands.holds) == (7776, 252, 462)
    assert {hands.show(h): round(hands.chances[h] * 7776) for h in range(252)} == ways


@pytest.mark.parametrize("game", GAMES)
def test_both_turns_give_the_same_values(solver_for, game):
    solver = solver_for(game)
    for position in sample_positions(solver, 20):
        stored = solver.table.values_at(position.filled, position.counter_array)
        mean = Mean(solver.table)
        solved = mean.value(Adviser(mean, position).turn.start)[0]
        assert solver.value(position) == stored == pytest.approx(solved, abs=1e-10)


@pytest.mark.parametrize("game", GAMES)
def test_the_batch_call_agrees_with_advice(solver_for, game):
    solver, random = solver_for(game), np.random.default_rng(1)
    rules, positions = solver.rules, sample_positions(solver, 15) * 2
    dice = random.integers(1, 7, (len(positions), 5))
    dice[::3] = dice[::3, :1]
    rolls = random.integers(1, rules.rolls + 1, len(positions))
    totals = {c.name: [p.counters[i] for p in positions] for i, c in enumerate(rules.counters)}
    boxes, holds = solver.option_values([p.filled for p in positions], dice, rolls, **totals)
    for each, position in enumerate(positions):
        options = solver.advise(dice[each].tolist(), position, roll=rolls[each]).options
        found = {box: v for box, v in zip(rules.box_ids, boxes[each], strict=True) if v == v}
        for subset in range(31 * (rolls[each] < rules.rolls)):
            kept = tuple(sorted(die for i, die in enumerate(dice[each]) if subset >> i & 1))
            assert found.setdefault(kept, holds[each, subset]) == holds[each, subset]
        assert found == pytest.approx({o.box or o.dice: o.value for o in options}, abs=1e-10)
        assert np.isnan(holds[each]).all() == (rolls[each] == rules.rolls)


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        ({"dice": [[1, 2, 3, 4]]}, "shape"),
        ({"dice": [[1, 2, 3, 4, 7]]}, "dice must be 1 to 6"),
        ({"dice": [[1.5] * 5]}, "whole numbers"),
        ({"filled": [8191]}, "filled must be"),
        ({"filled": [0, 0]}, "one entry for each"),
        ({"filled": [1]}, "upper="),
        ({"filled": [32], "upper": 7}, "cannot come from"),
        ({"roll": 4}, "roll must be 1 to 3"),
        ({"uper": 0}, "Did you mean 'upper'"),
    ],
)
def test_the_batch_call_refuses_bad_arrays(solver_for, arguments, reason):
    with pytest.raises(ys.PositionError, match=reason):
        solver_for().option_values(**{"filled": [0], "dice": [[1] * 5], **arguments})


@pytest.mark.parametrize("game", ["yahtzee", "golf", "russian-roulette"])
def test_played_turns_follow_the_advice_and_its_ties(solver_for, game):
    solver = solver_for(game)
    rules, positions = solver.rules, sample_positions(solver, 25)
    filled = np.array([p.filled for p in positions])
    counters = np.array([p.counter_array for p in positions])
    worth = rules.sign * mean_worth(solver.table, filled, counters)
    draws = draw_dice(rules, np.random.default_rng(2), len(positions))
    played = play_turns(rules, filled, counters, worth, draws)
    assert ILLEGAL not in played.outcome
    for each, position in enumerate(positions):
        kept = ()
        for roll, sides in enumerate(draws[each].tolist(), start=1):
            dice = [*kept, *(side + 1 for side in sides[len(kept) :])]
            best = solver.advise(dice, position, roll=roll).best
            if (kept := best.dice) is None:
                break
        box = rules.box_ids[rules.outcomes.box[played.outcome[each]]]
        assert (box, played.roll[each]) == (best.box, roll)


def test_values_do_not_depend_on_threads(solver_for):
    def solve(threads):
        return ys.Solver.solve("yacht-dice", threads=threads).table.load()

    with ThreadPoolExecutor(3) as pool:
        for values in pool.map(solve, [1, 2, 5]):
            assert np.array_equal(values, solver_for("yacht-dice").table.load())


def test_narrow_vectors_give_the_same_table_within_bounds(solver_for, tmp_path):
    settings = {"NUMBA_CPU_NAME": "generic", "NUMBA_BOUNDSCHECK": "1"}
    environment = os.environ | settings | {"NUMBA_CACHE_DIR": str(tmp_path / "numba")}
    command = [sys.executable, "-m", "yahtzee_solver", "solve", "--json", "-o", tmp_path / "t.h5"]
    subprocess.run(command, env=environment, check=True, capture_output=True)
    narrow = ys.Solver(table=tmp_path / "t.h5").table.load()
    assert np.array_equal(narrow, solver_for().table.load())
