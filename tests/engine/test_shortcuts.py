"""The quick ways to solve and to play give just what the plain ways give."""

import numpy as np
import pytest

import yahtzee_solver as ys
from tests.support.endgames import tiny
from yahtzee_solver.engine import compiled
from yahtzee_solver.engine.backward.induction import solve_levels
from yahtzee_solver.engine.games import draw_dice
from yahtzee_solver.engine.run.executor import Executor
from yahtzee_solver.engine.space.states import StateSpace
from yahtzee_solver.engine.strategy import Strategy
from yahtzee_solver.objectives.catalogue import STRATEGIES


def upper_endgame(game):
    rules = ys.load_rules(game)
    filled = dict.fromkeys(rules.box_ids[7:], 0) | {rules.box_ids[2]: 9}
    return ys.Position.from_card(rules, {k: v for k, v in filled.items() if k != "chance"})


@pytest.mark.parametrize("game", ["yahtzee", "yatzy"])
def test_solving_one_of_each_kind_of_twins_changes_no_value(game):
    def solved(unroll):
        recurrence = compiled.MeanRecurrence(root, unroll=unroll)
        pieces = solve_levels(recurrence, Executor(map, 1, is_remote=False), lambda *_: None)
        return np.concatenate(
            [each.values[each.solved.start : each.solved.stop] for each in pieces]
        )

    root = upper_endgame(game)
    assert len(StateSpace(root, "twins").states(2)) < len(StateSpace(root).states(2))
    assert solved(True) == pytest.approx(solved(False), abs=1e-11, rel=0)


@pytest.mark.parametrize("changes", [{}, {"lives": 2}, {"spare_rolls": 2}])
def test_games_sorted_by_state_score_as_they_do_one_by_one(changes):
    rules = tiny(**changes)
    start, turns, games = ys.Position.start(rules), len(rules.boxes), 70_000
    player = STRATEGIES["optimal"](ys.Solver(rules).store, start)
    dice = draw_dice(rules, np.random.default_rng(4), turns * games)
    dice = dice.reshape(turns, games, *dice.shape[1:])
    assert np.array_equal(player.scores(start, dice, 2), Strategy.scores(player, start, dice))


@pytest.mark.parametrize("sides", [2, 6, 7, 12, 20])
def test_the_compiled_dice_are_numpys(sides):
    rows = np.full((5, 1003), 99, dtype=np.uint8)
    compiled.fill_with_dice(np.random.default_rng(sides), sides, rows, 2, 1000)
    drawn = np.random.default_rng(sides).integers(sides, size=(5, 1000), dtype=np.uint8)
    assert np.array_equal(rows[:, 2:-1], drawn)
    assert (rows[:, [0, 1, -1]] == 99).all()
