"""The seeded positions, dice and games from which the timed calls make their inputs."""

from collections.abc import Iterator
from functools import cache
from itertools import islice
from random import Random
from typing import NamedTuple

import yahtzee_solver as ys
from benchmarks import inputs


class Draw(NamedTuple):
    """What a row makes its inputs from."""

    game: str
    random: Random
    calls: int
    """How many to make of a call that takes microseconds. A release is given fewer."""

    @property
    def solver(self) -> ys.Solver:
        return _solver(self.game)

    def position(self, open_boxes: int) -> ys.Position:
        card = inputs.card_with(self.game, self.random, open_boxes)
        return ys.Position.from_card(self.solver.rules, card)

    def dice(self, kept: tuple[int, ...] = ()) -> list[int]:
        return [*kept, *(self.random.randint(1, 6) for _ in range(5 - len(kept)))]

    def best_play(self) -> list[tuple[list[int], ys.Position, int]]:
        """The dice, the position and the roll of each decision in some games."""
        return list(islice(self._best_play(), self.calls))

    def _best_play(self) -> Iterator[tuple[list[int], ys.Position, int]]:
        player = _solver(self.game, "that makes the inputs")
        while True:
            position = ys.Position.start(self.solver.rules)
            kept = ()
            roll = 1
            while not position.is_over:
                dice = self.dice(kept)
                yield dice, position, roll
                best = player.advise(dice, position, roll=roll).best
                if best.box:
                    position = position.score(best.box, dice, roll=roll)
                kept = best.dice or ()
                roll = 1 if best.box else roll + 1

    def shuffled(self) -> list[tuple[list[int], ys.Position, int]]:
        """The same in an order in which nearly every call has a new state."""
        decisions = self.best_play()
        self.random.shuffle(decisions)
        return decisions


@cache
def _solver(game: str, purpose: str = "") -> ys.Solver:
    return ys.Solver(_solver(game).rules if purpose else game)
