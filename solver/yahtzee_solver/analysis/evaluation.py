"""A strategy followed through every game that it can play, with no sampling."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

import numpy as np

from yahtzee_solver.advice.following import known_bonuses
from yahtzee_solver.analysis.distribution import Distribution
from yahtzee_solver.analysis.losses import ExactLoss, LossTally
from yahtzee_solver.arrays import Floats, Ints, members
from yahtzee_solver.engine import compiled
from yahtzee_solver.engine.games import Positions
from yahtzee_solver.engine.space.states import StateSpace
from yahtzee_solver.engine.strategy import Strategy
from yahtzee_solver.errors import TooLargeError
from yahtzee_solver.objectives.best_play import BestPlay
from yahtzee_solver.objectives.mean import Mean
from yahtzee_solver.position import Position
from yahtzee_solver.reporting import Progress
from yahtzee_solver.tables.store import TableStore

MOST_JOINT_BONUSES = 8


class GameTotals:
    """What only whole games show: their scores, and the bonuses and Yahtzees that come together."""

    def __init__(self, start: Position, threads: int | None, reads_scores: bool = False) -> None:
        rules = start.rules
        goals = {tier.name: (counter, tier.reach) for counter, tier in known_bonuses(start)}
        parts = {each.name: part for part, each in enumerate(rules.bonuses, start=1) if each.pays}
        if len(goals) + len(parts) > MOST_JOINT_BONUSES:
            if reads_scores:
                limit = f"at most {MOST_JOINT_BONUSES} bonuses, and {rules.label} has more"
                raise TooLargeError(f"Exact statistics of play for a target follow {limit}.")
            goals = {}
            parts = {}
        self._bonuses = [*goals, *parts]
        self._rules = rules
        self._threads = threads
        self.histories = compiled.Histories(start, list(goals.values()), list(parts.values()))
        self.scores: compiled.ScoreChances | compiled.ScoredPass
        """Whichever carries the scores along."""

    def carry(self, turns: Iterable[compiled.Step]) -> Iterator[compiled.Step]:
        """Pass on the turns of a strategy that looks only at states, and take in each."""
        scores = self.scores = compiled.ScoreChances(self._rules, self._threads)
        for turn in turns:
            yield turn
            scores.advance(turn)
            self.histories.advance(turn)

    def distribution(self) -> Distribution:
        """Of the payoff still to come."""
        return Distribution(*self.scores.totals())

    def bonus_sets(self) -> dict[tuple[str, ...], float]:
        """The chance of earning just these bonuses. It is empty if there are none, or too many."""
        chances = self.histories.totals()[0].tolist() if self._bonuses else []
        return {
            tuple(self._bonuses[bit] for bit in members(earned)): chance
            for earned, chance in enumerate(chances)
        }

    def yahtzees(self) -> list[float]:
        """[count]: the chance that so many turns end with all dice alike."""
        return list(np.trim_zeros(self.histories.totals()[1], "b").tolist())


class Evaluation:
    """One forward pass from a position. Its figures can be read once all its `steps` are taken."""

    def __init__(self, store: TableStore, strategy: Strategy, start: Position) -> None:
        self._strategy = strategy
        self._start = start
        self._threads = store.threads
        self._best = strategy if isinstance(strategy, BestPlay) else None
        if self._best and isinstance(best := self._best.objective, Mean):
            self._losses = None
        else:
            best = Mean(store.means_in_memory(start))
            self._losses = LossTally(strategy, best, start)
        if self._losses:
            self._space = StateSpace(start, "none" if strategy.reads_sums else "settled")
        else:  # These figures name no position, so states with the same future can be one.
            self._space = StateSpace(start, "twins")
        self.totals = GameTotals(start, store.threads, strategy.reads_scores)

    def steps(self, progress: Progress) -> Iterator[compiled.Step]:
        """Each turn. Where moves depend on the score, a state's chances are means over those."""
        if not self._strategy.reads_scores:
            return self.totals.carry(self._state_steps(progress))
        assert self._losses and self._best
        enough = self._best.objective.enough(self._start)
        chances = self._losses.turn_chances
        histories = self.totals.histories
        scored = compiled.ScoredPass(self._space, self._start, enough, chances, histories)
        self.totals.scores = scored
        return scored.steps(self._threads, progress)

    def _state_steps(self, progress: Progress) -> Iterator[compiled.Step]:
        space = self._space
        states = space.index_of(self._start)

        def chances(filled: Ints, counters: Ints) -> Floats:
            if self._losses is None:
                assert self._best
                return self._best.outcome_chances(filled, counters)
            rows = np.searchsorted(states, space.index(filled, counters))
            reach = self.totals.histories.reach(rows)
            return self._losses.turn_chances(Positions.of_states(filled, counters), reach)

        threads = self._threads if self._strategy.plans_in_parallel else 1
        works_ahead = self._losses is None
        for turn in compiled.forward_pass(space, chances, states, threads, progress, works_ahead):
            yield turn
            states = turn.following

    def loss(self) -> ExactLoss | None:
        """None for best play for the mean."""
        return self._losses.loss() if self._losses else None
