"""The forward passes of a comparison: what the cache lacks is found in as few as possible."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import partial

import numpy as np

from yahtzee_solver.advice.solver import Solver
from yahtzee_solver.analysis.compare.crossover import CrossFigures, crossover_memo, follow_crossover
from yahtzee_solver.analysis.compare.groups import Group, Pair, group_pairs
from yahtzee_solver.analysis.kept_stats import is_kept, keep_stats, kept_stats
from yahtzee_solver.analysis.playable import steps_read
from yahtzee_solver.analysis.score_stats import Stats
from yahtzee_solver.analysis.stats import follow_best, stats
from yahtzee_solver.arrays import Ints
from yahtzee_solver.engine import compiled
from yahtzee_solver.engine.run.executor import thread_map
from yahtzee_solver.position import Position
from yahtzee_solver.reporting import Reporter


class Passes:
    """The statistics of some games, and the figures of some of their pairs."""

    def __init__(
        self, starts: Mapping[str, Position], threads: int | None, reporter: Reporter
    ) -> None:
        self._starts = starts
        self._threads = threads
        self._reporter = reporter
        self.solvers = {
            name: Solver(start.rules, threads=threads, reporter=reporter)
            for name, start in starts.items()
        }
        self.tables = {
            name: self.solvers[name].store.means_in_memory(start) for name, start in starts.items()
        }
        self._stats: dict[str, Stats] = {}
        self._figures: dict[Pair, CrossFigures] = {}

    def stats(self, name: str) -> Stats:
        """Ask for the crossovers first, since their passes bring the statistics too."""
        return self._stats.get(name) or stats(self.solvers[name], self._starts[name])

    def crossovers(self, pairs: Sequence[Pair], most: int) -> dict[Pair, CrossFigures]:
        """Each has at least its `most` costly decisions."""
        for pair in pairs:
            self._recall(pair, most)
        if missing := [pair for pair in pairs if pair not in self._figures]:
            for group in group_pairs(self._starts, missing, pairs, compiled.MOST_GAMES):
                self._follow(group, most)
        return {pair: self._figures[pair] for pair in pairs}

    def _is_kept(self, pair: Pair) -> bool:
        return all(is_kept(self.solvers[name], self._starts[name]) for name in pair)

    def _recall(self, pair: Pair, most: int) -> None:
        memo = crossover_memo(*(self._starts[name] for name in pair))
        kept = memo.load(self._reporter) if self._is_kept(pair) else None
        if kept and kept["complete"] >= most:
            self._figures[pair] = CrossFigures.from_memo(kept)

    def _follow(self, group: Group, most: int) -> None:
        names = group.games
        for name in group.judges:
            if known := self._stats.get(name) or kept_stats(self.solvers[name], self._starts[name]):
                self._stats[name] = known
        games = [
            compiled.SolvedGame(self._starts[n], self.tables[n].space, self.tables[n].load())
            for n in names
        ]
        steps = {names.index(judge): self._steps(names, judge) for judge in group.judges}
        shared = compiled.SharedPass(games, steps)
        with self._reporter.task(f"Finding the moves of {', '.join(names)}") as progress:
            shared.run(self._threads, progress)

        pairs = [(name, name) for name in group.judges if name not in self._stats]
        pairs += [
            (strategy, under)
            for under in group.judges
            for strategy in names
            if strategy != under and (strategy, under) not in self._figures
        ]
        with (
            self._reporter.task("Playing each strategy under each game's rules") as progress,
            thread_map(self._threads) as run,
        ):
            found = run(partial(self._read, shared, names, most), pairs)
            for done, (pair, figures) in enumerate(zip(pairs, found, strict=True), start=1):
                self._keep(pair, figures)
                progress(done, len(pairs))

    def _steps(self, names: Sequence[str], judge: str) -> Ints:
        """[outcome of `judge`, counter]: how an entry moves the counters of all the games."""
        rules = self._starts[judge].rules
        columns = []
        for name in names:
            own = self._starts[name].rules
            steps = rules.outcomes.steps if name == judge else steps_read(own, rules)
            assert steps is not None
            columns.append(steps)
        return np.hstack(columns)

    def _read(
        self, shared: compiled.SharedPass, names: list[str], most: int, pair: Pair
    ) -> Stats | CrossFigures:
        """One pair's pass, on one thread, since the threads share out the pairs."""
        strategy, under = pair
        start = self._starts[under]
        if strategy == under:
            return follow_best(shared.own_steps(names.index(under)), start)
        turns = shared.judged_steps(names.index(strategy), names.index(under))
        spaces = self.tables[under].space, self.tables[strategy].space
        return follow_crossover(turns, start, None if shared.moves_as_one else spaces, most)

    def _keep(self, pair: Pair, figures: Stats | CrossFigures) -> None:
        strategy, under = pair
        if isinstance(figures, Stats):
            self._stats[under] = figures
            keep_stats(self.solvers[under], figures)
            return
        self._figures[pair] = figures
        if self._is_kept(pair):
            memo = crossover_memo(self._starts[strategy], self._starts[under])
            memo.save(figures.to_memo(), self._reporter)
