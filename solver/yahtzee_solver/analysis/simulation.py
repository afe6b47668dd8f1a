"""Seeded games. The dice depend on the seed alone, and not on the threads or the strategy."""

from __future__ import annotations

import math
import time
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from yahtzee_solver.advice.solver import Solver
from yahtzee_solver.analysis.distribution import Distribution
from yahtzee_solver.analysis.plots import (
    Axes,
    Figure,
    PlotPath,
    draw_histogram,
    drawing,
    figure_of,
    plain,
)
from yahtzee_solver.analysis.rows import ResultRow, score_cell
from yahtzee_solver.analysis.sampled_loss import Judged, Loss
from yahtzee_solver.analysis.strategies import StrategyLike, read_strategy
from yahtzee_solver.arrays import Floats, Ints
from yahtzee_solver.display import Tabular
from yahtzee_solver.engine import compiled
from yahtzee_solver.engine.run.executor import thread_map
from yahtzee_solver.engine.strategy import Strategy
from yahtzee_solver.position import Position
from yahtzee_solver.sampling import check_seed, standard_error, whole_number
from yahtzee_solver.text import show_duration

MOST_GAMES = 100_000_000
_LONG_WAIT = 60.0
"""A simulation that its first games show to take more seconds than this says how long."""
_ESTIMATED_AT_ONCE = 1024
"""Games played by an estimate are slow, so a small batch brings the forecast in seconds."""
_BLOCK = 256
"""Games whose dice are drawn together. Every batch is a whole number of blocks."""
_BLOCKS_A_TASK = 128
_DICE, _CHOICES = range(2)


@dataclass(frozen=True, eq=False, repr=False)
class Simulation(Tabular):
    """Some games played to the end. Get it from `simulate`."""

    position: Position
    strategy: str
    seed: int
    scores: Floats
    """[game]: the final score; the payoff still to come if the position's total is not known."""
    estimate: str = ""
    """Empty unless `optimal` played by estimated values. Else their method and measured error."""
    loss: Loss | None = None
    """For a strategy of your own, in a game that has a table."""

    @property
    def games(self) -> int:
        return len(self.scores)

    @property
    def mean(self) -> float:
        return float(self.scores.mean())

    @property
    def standard_error(self) -> float | None:
        return standard_error(self.scores)

    @property
    def sd(self) -> float | None:
        return float(self.scores.std(ddof=1)) if self.games > 1 else None

    @cached_property
    def distribution(self) -> Distribution:
        """The share of the games that ended with each score."""
        scores, counts = np.unique(self.scores.round(9), return_counts=True)
        return Distribution(scores, counts / self.games)

    def tables(self) -> dict[str, list[dict[str, Any]]]:
        title = f"{self.position.rules.label}: sampled"
        figures = self._figures()
        lost = {"loss": self.loss.total.mean} if self.loss else {}
        return {f"{title}. {figures.pop('estimate', '')}".strip(". "): [figures | lost]}

    def to_json(self) -> dict[str, Any]:
        """The result as the JSON that `yahtzee simulate` prints."""
        return {
            **self.position.rules.to_json(),
            **self._figures(),
            "total": self.position.total,
            "quantiles": self.distribution.quantiles(),
            **({"loss": self.loss.to_json()} if self.loss else {}),
        }

    def summary_row(self) -> ResultRow:
        row = {"rules": self.position.rules.label, **self._figures()}
        row |= {f"quantile_{share}": at for share, at in self.distribution.quantiles().items()}
        for part in ("total", "holds", "boxes") if self.loss else ():
            row[f"loss_{part}"], row[f"loss_{part}_standard_error"] = getattr(self.loss, part)
        return row

    def game_rows(self) -> Iterator[ResultRow]:
        label = self.position.rules.label
        for game, score in enumerate(map(float, self.scores), start=1):
            yield {"rules": label, "game": game, "score": score_cell(score)}

    def plot(self, path: PlotPath = None, *, ax: Axes | None = None) -> Figure:
        """Draw a histogram of the scores. This needs the `plot` extra."""
        with drawing(path, ax) as (axes,):
            draw_histogram(axes, self.distribution, self.position, 80)
            how = "estimated best" if self.estimate else self.strategy
            games = f"{self.games:,} games of {plain(how)} play"
            axes.set_title(f"{plain(self.position.rules.caption)}: {games}")
        return figure_of(axes)

    def _figures(self) -> dict[str, Any]:
        return {
            "strategy": self.strategy,
            **({"exact": False, "estimate": self.estimate} if self.estimate else {}),
            "games": self.games,
            "seed": self.seed,
            "mean": self.mean,
            "standard_error": self.standard_error,
            "sd": self.sd,
            "median": self.distribution.quantile(0.5),
        }


def simulate(
    solver: Solver,
    position: Position | None = None,
    *,
    strategy: StrategyLike = "optimal",
    games: int = 10_000,
    seed: int = 0,
) -> Simulation:
    """Play games from a position, by default a new game.

    `strategy` is a built-in one's name; a function of the position, the dice and the roll, which
    returns a box's name or the dice to hold; a function from a `DecisionBatch` to its actions; or
    another game's `Solver`.
    """
    position = solver.own(position)
    store = solver.store
    games = whole_number("games", games, 1, MOST_GAMES)
    seed = check_seed(seed)
    name, player = read_strategy(strategy, store, position)
    if not isinstance(strategy, str) and (table := store.exact_means_in_memory(position)):
        player = Judged(player, table, store.threads)
    scores = np.empty(games)
    started = time.monotonic()
    most = min(player.batch, _ESTIMATED_AT_ONCE) if player.estimate else player.batch
    size = math.ceil(games / math.ceil(games / most) / _BLOCK) * _BLOCK
    with store.reporter.task(f"Playing {games:,} games") as progress:
        for first in range(0, games, size):
            batch = scores[first : first + size]
            batch[:] = play_batch(player, position, seed, first, len(batch), store.threads)
            seconds = (time.monotonic() - started) * games / len(batch)
            if not first and size < games and seconds > _LONG_WAIT:
                store.reporter.note(
                    f"Playing {games:,} games takes roughly {show_duration(seconds)}."
                )
            progress(first + len(batch), games)
    loss = player.loss(position) if isinstance(player, Judged) else None
    return Simulation(position, name, seed, scores, player.estimate, loss)


def play_batch(
    strategy: Strategy, start: Position, seed: int, first: int, count: int, threads: int | None
) -> Floats:
    """The final scores of some games, from the `first`-th on."""
    strategy.begin(count, _generator(seed, first, _CHOICES))
    return strategy.scores(start, _draw_games(start, seed, first, count, threads), threads)


def _generator(seed: int, first: int, purpose: int) -> np.random.Generator:
    return np.random.default_rng(np.random.SeedSequence(seed, spawn_key=(first, purpose)))


def _draw_games(position: Position, seed: int, first: int, games: int, threads: int | None) -> Ints:
    """[turn, game, roll - 1, die]. A game's dice depend only on the seed and on its number."""
    rules = position.rules
    turns = position.unfilled.bit_count()
    blocks = math.ceil(games / _BLOCK)
    shape = (rules.most_rolls, rules.dice.number)
    width = _BLOCK * math.prod(shape)
    dice = np.empty((turns, blocks * width), dtype=np.uint8)

    def draw(some: Ints) -> None:
        for block in some.tolist():
            random = _generator(seed, first + block * _BLOCK, _DICE)
            compiled.fill_with_dice(random, rules.dice.sides, dice, block * width, width)

    with thread_map(threads) as run:
        list(run(draw, np.array_split(np.arange(blocks), blocks // _BLOCKS_A_TASK + 1)))
    return dice.reshape(turns, blocks * _BLOCK, *shape)[:, :games]
