"""What every way of playing offers, and the loop that plays games to their end."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

import numpy as np

from yahtzee_solver.arrays import Floats, Ints
from yahtzee_solver.engine.games import Decisions, Games, Positions, Turns
from yahtzee_solver.engine.moves import Played, menu
from yahtzee_solver.rules.game import Rules


class Strategy:
    """A way to play. A subclass gives `decide`, and may give a quicker `play`."""

    batch = 1 << 14
    """How many games it plays side by side."""
    runs_in_parallel = False
    """Whether several batches may be played at once. The games must not depend on their size."""
    estimate = ""
    """Empty unless it plays by estimates. Otherwise their method and measured error."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules

    def begin(self, games: int, random: np.random.Generator) -> None:
        """A new batch starts. `random` is independent of the dice."""

    def decide(self, decisions: Decisions) -> Ints:
        """[decision]: a legal move."""
        raise NotImplementedError

    def play(self, positions: Positions, draws: Ints, threads: int | None = 1) -> Played:
        """Play one turn from each position, with dice from `draw_dice`."""
        turns = Turns(self.rules, positions, draws)
        while len(undecided := turns.undecided):
            turns.step(undecided, self.decide(turns.decisions(undecided)))
        return turns.played


class RandomPlay(Strategy):
    """Makes any of the legal moves, each as likely as the others."""

    def begin(self, games: int, random: np.random.Generator) -> None:
        self._random = random

    def decide(self, decisions: Decisions) -> Ints:
        positions, hands, rolls = decisions
        moves, is_legal = menu(self.rules, positions.filled, positions.counters, hands, rolls)
        ranks = np.cumsum(is_legal, axis=1, dtype=np.int16)
        places = (ranks > self._random.integers(ranks[:, -1])[:, np.newaxis]).argmax(axis=1)
        return np.take_along_axis(moves, places[:, np.newaxis], axis=1).ravel()


def play_out(
    games: Games, strategy: Strategy, dice: Iterable[Ints], threads: int | None = 1
) -> Iterator[tuple[Positions, Played, Floats]]:
    """Play some games to their end, and yield each turn's start, its ending and its payoffs.

    `dice` has the draws of all the games for one turn after another.
    """
    dice = iter(dice)
    while len(playing := np.flatnonzero(~games.is_over)):
        positions = games.positions(playing)
        played = strategy.play(positions, next(dice).take(playing, axis=0), threads)
        yield positions, played, games.write(playing, played.outcome)
