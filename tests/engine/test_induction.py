"""Every recurrence gives the same bits on any executor, and resumes from any point."""

import pickle

import numpy as np
import pytest

import yahtzee_solver as ys
from yahtzee_solver.engine import compiled
from yahtzee_solver.engine.backward.induction import solve_levels
from yahtzee_solver.engine.run.executor import Executor, open_executor
from yahtzee_solver.formats.referees.rescoring import without_pay
from yahtzee_solver.formats.strategies.wagers import GrowthRecurrence

RULES = ys.load_rules("yacht-dice")
LATE = ys.Position.from_card(RULES, "ones=3 twos=6 threes=9 fours=12 chance=22 fives=15 sixes=18")
LATER = ys.Position.from_card(
    RULES, "ones=3 twos=6 threes=9 fours=12 chance=22 fives=15 full_house=0 large_straight=0"
)
ORDERED = ys.load_rules("yacht-dice", rolls=1, order={"boxes": list(RULES.box_ids)})
BARE = ys.load_rules("yacht-dice", **without_pay(RULES, "bonuses"))
RECURRENCES = {
    "wagers": lambda: GrowthRecurrence(ys.Position.from_card(BARE, "ones=3 chance=22")),
    "mean": lambda: compiled.MeanRecurrence(LATER),
    "targets": lambda: compiled.TargetRecurrence(LATER, range(90)),
    "duel": lambda: compiled.Duel(LATE, LATER, 10, 0.5),
    "called boxes": lambda: compiled.CalledBoxRecurrence(ys.Position.start(ORDERED)),
}


def through_pickle(work, messages):
    """Runs each task as a worker would, from a copy of what is sent."""
    return (work(pickle.loads(pickle.dumps(message))) for message in messages)


def solved(recurrence, executor, *resume):
    pieces = solve_levels(recurrence, executor, lambda done, total: None, *resume)
    return np.concatenate([each.values[each.solved.start : each.solved.stop] for each in pieces])


@pytest.mark.parametrize("name", RECURRENCES)
def test_executors_and_resuming_change_no_bit(name):
    recurrence = RECURRENCES[name]()
    alone = solved(recurrence, Executor(map, 1, is_remote=False))
    assert len(alone) == sum(recurrence.sizes)
    remote = Executor(through_pickle, 4, is_remote=True)
    assert np.array_equal(solved(recurrence, remote), alone)

    def read_back(first, out):
        out[:] = alone[first : first + len(out)]

    with open_executor(3) as threads:
        start = 2 * len(alone) // 3
        assert np.array_equal(solved(recurrence, threads, start, read_back), alone[start:])


def test_a_remote_task_reads_less_than_the_level():
    recurrence = compiled.MeanRecurrence(ys.Position.start(ys.load_rules("odds-and-evens")))
    for task in recurrence.split(7, Executor(map, 7, is_remote=True)):
        assert recurrence.reads(task)[1].sum() < recurrence.sizes[6] / 2
