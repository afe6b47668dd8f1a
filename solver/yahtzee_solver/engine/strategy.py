"""What every way of playing offers, and the loop that plays games to their end."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

import numpy as np

from yahtzee_solver.arrays import Floats, Ints
from yahtzee_solver.engine.games import Decisions, Games, Positions, Turns
from yahtzee_solver.engine.moves import ANY_MOVE, Played, menu
from yahtzee_solver.rules.game import Rules
from yahtzee_solver.rules.scorecard import Scorecard

_PLANNED_AT_ONCE = 1 << 15
"""About how many decisions `plan` asks for at a time."""


class Strategy:
    """A way to play. A subclass gives `decide`, and may give a quicker `play` and `plan`."""

    batch = 1 << 14
    """How many games it plays side by side."""
    estimate = ""
    """Empty unless it plays by estimates. Otherwise their method and measured error."""
    plans_in_parallel = True
    """Whether several threads may call `plan` at once."""
    reads_sums = True
    """Whether its moves can depend on a sum that no longer matters, as of a bonus out of reach."""
    reads_scores = False
    """Whether its moves can depend on the score so far."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules

    def begin(self, games: int, random: np.random.Generator) -> None:
        """A new batch starts. `random` is independent of the dice."""

    def decide(self, decisions: Decisions) -> Ints:
        """[decision]: a legal move."""
        raise NotImplementedError

    def move(self, card: Scorecard, hand: int, roll: int) -> int:
        """The move of a single decision, outside any batch."""
        self.begin(1, np.random.default_rng())
        decision = Decisions(Positions.of([card]), np.array([hand]), np.array([roll]))
        return int(self.decide(decision)[0])

    def play(self, positions: Positions, draws: Ints, threads: int | None = 1) -> Played:
        """Play one turn from each position, with dice from `draw_dice`."""
        turns = Turns(self.rules, positions, draws)
        while len(undecided := turns.undecided):
            turns.step(undecided, self.decide(turns.decisions(undecided)))
        self.end_turn(positions, turns.played)
        return turns.played

    def scores(self, start: Scorecard, dice: Ints, threads: int | None = 1) -> Floats:
        """[game]: its final score from a position, with `dice` [turn, game, roll - 1, die]."""
        games = Games(start, dice.shape[1])
        for _ in play_out(games, self, dice, threads):
            pass
        return games.total

    def end_turn(self, positions: Positions, played: Played) -> None:
        """The turns that `decide` was asked about have ended so."""

    def plan(self, positions: Positions) -> Ints:
        """[position, roll - 1, hand]: the move. Only decisions that can arise are asked for."""
        plans = self._random_plans(positions)
        hands = self.rules.hands
        size = _PLANNED_AT_ONCE // hands.count + 1
        for first in range(0, len(positions), size):
            some = positions[first : first + size]
            can_arise = np.ones((len(some), hands.count), dtype=bool)
            for roll in range(plans.shape[1]):
                turn, hand = np.divmod(np.flatnonzero(can_arise), hands.count)
                if not len(turn):
                    break
                moves = self.decide(Decisions(some[turn], hand, np.full(len(hand), roll + 1)))
                plans[first : first + size, roll][can_arise] = moves
                is_held = np.zeros((hands.holds + 1, len(some)), dtype=bool)
                is_held[np.maximum(moves, -1), turn] = moves >= 0
                # A hand can arise from any hold within it. Eight turns share a byte.
                within = np.packbits(is_held, axis=1)[hands.all_choices]
                can_arise = np.unpackbits(np.bitwise_or.reduce(within, 1), 1, len(some)).T > 0
        return plans

    def _random_plans(self, positions: Positions) -> Ints:
        rolls = int(self.rules.outcomes.rolls(positions.counters).max())
        return np.full((len(positions), rolls, self.rules.hands.count), ANY_MOVE, dtype=np.int32)


class RandomPlay(Strategy):
    """Makes any of the legal moves, each as likely as the others."""

    reads_sums = False

    def plan(self, positions: Positions) -> Ints:
        return self._random_plans(positions)

    def begin(self, games: int, random: np.random.Generator) -> None:
        self._random = random

    def decide(self, decisions: Decisions) -> Ints:
        positions, hands, rolls = decisions
        moves, is_legal = menu(self.rules, positions.filled, positions.counters, hands, rolls)
        ranks = np.cumsum(is_legal, axis=1, dtype=np.int16)
        places = (ranks > self._random.integers(ranks[:, -1])[:, np.newaxis]).argmax(axis=1)
        return np.take_along_axis(moves, places[:, np.newaxis], axis=1).ravel()


class Wrapper(Strategy):
    """The base of a strategy that asks another for its moves. A subclass gives `decide`."""

    def __init__(self, player: Strategy) -> None:
        super().__init__(player.rules)
        self.player = player
        self.batch = min(player.batch, Strategy.batch)

    def begin(self, games: int, random: np.random.Generator) -> None:
        self.player.begin(games, random)

    def end_turn(self, positions: Positions, played: Played) -> None:
        self.player.end_turn(positions, played)


class Exploring(Wrapper):
    """Plays as another strategy does, but makes some share of the moves at random."""

    def __init__(self, player: Strategy, share: float) -> None:
        super().__init__(player)
        self._share = share
        self._explorer = RandomPlay(player.rules)

    def begin(self, games: int, random: np.random.Generator) -> None:
        super().begin(games, random)
        self._explorer.begin(games, random)
        self._random = random

    def decide(self, decisions: Decisions) -> Ints:
        explores = self._random.random(len(decisions.hands)) < self._share
        return np.where(explores, self._explorer.decide(decisions), self.player.decide(decisions))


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
