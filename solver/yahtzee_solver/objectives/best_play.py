"""The strategy that plays as well as possible for an objective, in many games at once."""

from __future__ import annotations

from collections.abc import Callable

import numpy as np

from yahtzee_solver.arrays import Floats, Ints
from yahtzee_solver.engine import compiled
from yahtzee_solver.engine.games import Decisions, Positions
from yahtzee_solver.engine.moves import NO_MOVE, Played, Weighed, first_best
from yahtzee_solver.engine.run.executor import thread_map
from yahtzee_solver.engine.strategy import Strategy
from yahtzee_solver.objectives.objective import Objective
from yahtzee_solver.rules.scorecard import Scorecard

_LARGEST_BATCH = 1_400_000_000
"""In games times holds times rolls. A large batch shares more turns, and needs more memory."""
_LARGEST_TASK = 1_000_000
"""In positions times holds, so that a task's worths stay in the processor's cache."""
_SMALLEST_TASK = 256
_USUAL_TASKS = 8


class BestPlay(Strategy):
    """Makes the moves that advice for the objective puts first."""

    reads_sums = False

    def __init__(self, objective: Objective) -> None:
        super().__init__(objective.rules)
        self.objective = objective
        self.estimate = objective.estimate
        self.reads_scores = objective.depends_on_scores
        if objective.space is not None:
            self.batch = _LARGEST_BATCH // (self.rules.hands.holds * self.rules.most_rolls)

    def decide(self, decisions: Decisions) -> Ints:
        return self.judge(decisions, np.full(len(decisions.hands), NO_MOVE)).best

    def move(self, card: Scorecard, hand: int, roll: int) -> int:
        """In NumPy, as advice is, so that one move need not wait for the compiler."""
        turn = self.objective.turn(card, Positions.of([card]))
        (moves,), (worths,) = turn.options(np.array([hand]), roll)
        return int(moves[first_best(worths)])

    def play(self, positions: Positions, draws: Ints, threads: int | None = 1) -> Played:
        games = firsts = np.arange(len(positions))
        if (space := self.objective.space) is not None:
            states = space.index(positions.filled, positions.counters)
            games = np.argsort(states)
            firsts = np.flatnonzero(np.diff(states[games], prepend=-1))
        runs = np.column_stack([firsts, np.append(firsts[1:], len(games))])
        played = Played(*np.zeros((3, len(games)), dtype=np.int64))

        def work(some: Ints, worths: compiled.Worths) -> None:
            compiled.play_turns(self.rules, worths, runs[some], games, draws, played)

        self._map(work, positions[games[firsts]], threads)
        return played

    def plan(self, positions: Positions) -> Ints:
        return compiled.best_plans(self.rules, self._worths(positions))

    def scores(self, start: Scorecard, dice: Ints, threads: int | None = 1) -> Floats:
        if (space := self.objective.space) is None or start.is_over:
            return super().scores(start, dice, threads)
        return compiled.play_crowd(space, self._worths, start, dice, threads)

    def judge(self, decisions: Decisions, made: Ints, threads: int | None = 1) -> Weighed:
        """The best move of each decision, beside the move that was `made`."""
        positions, hands, rolls = decisions
        weighed = Weighed._make(np.empty(len(made), kind) for kind in (int, float, float, int))

        def work(some: Ints, worths: compiled.Worths) -> None:
            found = compiled.judge_moves(self.rules, worths, hands[some], rolls[some], made[some])
            for whole, part in zip(weighed, found, strict=True):
                whole[some] = part

        self._map(work, positions, threads)
        return weighed

    def move_values(
        self, positions: Positions, faces: Ints, rolls: Ints, threads: int | None = 1
    ) -> Floats:
        """[position, move]: the value of each box and each subset of `faces`; NaN if illegal."""
        values = np.empty((len(positions), len(self.rules.boxes) + 2**self.rules.dice.number))

        def work(some: Ints, worths: compiled.Worths) -> None:
            found = compiled.value_moves(self.rules, worths, faces[some], rolls[some])
            values[some] = self.objective.value(found)

        self._map(work, positions, threads)
        return values + self.objective.baseline(positions)[:, np.newaxis]

    def turn_values(self, positions: Positions, threads: int | None = 1) -> Floats:
        """[position]: its value before the first roll."""
        values = np.empty(len(positions))

        def work(some: Ints, worths: compiled.Worths) -> None:
            values[some] = compiled.value_turns(self.rules, worths)

        self._map(work, positions, threads)
        return self.objective.value(values) + self.objective.baseline(positions)

    def outcome_chances(self, filled: Ints, counters: Ints) -> Floats:
        """[state, outcome]: the chance that its turn ends so. This is a step of a forward pass."""
        worths = self._worths(Positions.of_states(filled, counters))
        return compiled.outcome_chances(self.rules, worths)

    def _worths(self, positions: Positions) -> compiled.Worths:
        worth = self.objective.worth(positions)
        ties = self.objective.tie_break(positions)
        return compiled.new_worths(self.rules, positions.filled, positions.counters, worth, ties)

    def _map(
        self,
        work: Callable[[Ints, compiled.Worths], None],
        positions: Positions,
        threads: int | None,
    ) -> None:
        """Hand `work` the places and the worths of some positions at a time.

        They are sorted by card, so that those that share one also share a pass through the turn.
        The tasks do not depend on the threads, and so neither does any rounding.
        """
        is_short = len(self.rules.boxes) <= 16  # NumPy sorts 16-bit numbers by radix
        order = np.argsort(positions.filled.astype(np.uint16 if is_short else int), kind="stable")
        size = max(len(order) // _USUAL_TASKS + 1, _SMALLEST_TASK)
        width = max(self.rules.hands.holds, self.rules.outcomes.count)
        size = min(size, _LARGEST_TASK // width + 1)
        tasks = [order[start : start + size] for start in range(0, len(order), size)]
        with thread_map(threads if len(tasks) > 1 else 1) as run:
            list(run(lambda some: work(some, self._worths(positions[some])), tasks))
