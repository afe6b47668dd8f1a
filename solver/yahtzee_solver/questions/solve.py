"""Solving a game afresh into a file, and what there is to report about it."""

from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from yahtzee_solver.engine.space.reachable import count_turn_starts
from yahtzee_solver.position import Position
from yahtzee_solver.questions.requests import GameRequest
from yahtzee_solver.rules.game import Rules
from yahtzee_solver.tables import targets
from yahtzee_solver.tables.build import Plan, plan_solve, solve_to_file
from yahtzee_solver.tables.problem import mean_problem


class SolveReport(NamedTuple):
    """What a solve found, and what it took."""

    rules: Rules
    value: float
    """The mean of a new game under best play."""
    states: int
    seconds: float
    path: str
    resumed_from: float | None = None
    """For a table of means, the share of the states that an earlier solve had finished."""
    needs: tuple[int, int] | None = None
    """For a table of targets, the least and the most points still needed that it covers."""

    def to_json(self) -> dict[str, Any]:
        found = {key: value for key, value in self._asdict().items() if value is not None}
        return found | self.rules.to_json()


def plan_means(rules: Rules, threads: int | None, scheduler: str | None) -> Plan:
    return plan_solve(mean_problem(Position.start(rules)), threads, scheduler)


def solve_means(game: GameRequest, path: Path | None, scheduler: str | None) -> SolveReport:
    """Solve the table of means. Without a path, it goes into the cache."""
    rules = game.load()
    problem = mean_problem(Position.start(rules))
    table, seconds, done = solve_to_file(problem, path, game.threads, game.reporter, scheduler)
    value = float(table.read(np.array(table.space.count - 1)))
    states = count_turn_starts(table.space)
    return SolveReport(rules, value, states, seconds, str(table.path), done / table.space.count)


def solve_targets(
    game: GameRequest, path: Path | None, reach: int, plot: str | None, scheduler: str | None
) -> SolveReport:
    """Solve the table of targets up to `reach`, and perhaps draw a new game's chances from it."""
    solver = game.solver()
    rules = solver.rules
    start = Position.start(solver.rules)
    needs = targets.stored_targets(start, reach)
    value = solver.value()
    problem = targets.target_problem(start, reach)
    table, seconds, _ = solve_to_file(problem, path, game.threads, game.reporter, scheduler)
    if plot is not None:
        from yahtzee_solver.analysis.targets import read_chances

        read_chances(solver, targets.Targets(table), start, None, 1).plot(plot)
    states = count_turn_starts(table.space)
    ends = (needs[0], needs[-1])
    return SolveReport(rules, value, states, seconds, str(table.path), needs=ends)
