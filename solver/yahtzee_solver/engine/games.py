"""A batch of games that its caller steps, a whole turn or one decision at a time."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, cast

import numpy as np

from yahtzee_solver.arrays import Bools, Floats, Ints
from yahtzee_solver.engine.moves import Played
from yahtzee_solver.rules.game import Rules
from yahtzee_solver.rules.outcomes import ILLEGAL
from yahtzee_solver.rules.scorecard import Scorecard

_TURNS_AHEAD = 256


@dataclass(frozen=True)
class Positions:
    """The player to move in each of many games, at the start of a turn."""

    game: Ints
    """The number of each one's game in its batch."""
    filled: Ints
    counters: Ints
    """[position, counter]"""
    total: Floats
    """The score so far, or NaN where it is not known."""
    opponents: tuple[Positions, ...] = ()
    """The other players' cards, from the next to move."""

    @classmethod
    def of(cls, positions: Sequence[Scorecard], opponents: Sequence[Scorecard] = ()) -> Positions:
        """Some positions as a batch, all of them against the same opponents."""
        return cls(
            np.arange(len(positions)),
            np.array([each.filled for each in positions], dtype=np.int64),
            np.array([each.counters for each in positions], dtype=np.int64),
            np.array([each.total for each in positions], dtype=np.float64),
            tuple(cls.of([each] * len(positions)) for each in opponents),
        )

    @classmethod
    def of_states(cls, filled: Ints, counters: Ints) -> Positions:
        """Some states as positions whose scores are not known."""
        return cls(np.arange(len(filled)), filled, counters, np.full(len(filled), np.nan))

    def __len__(self) -> int:
        return len(self.game)

    def __getitem__(self, some: Ints | Bools | slice) -> Positions:
        is_listed = isinstance(some, np.ndarray) and some.dtype != bool
        # To take short rows is several times quicker than to index them.
        counters = self.counters.take(cast(Ints, some), 0) if is_listed else self.counters[some]
        own = self.game[some], self.filled[some], counters, self.total[some]
        return Positions(*own, tuple(each[some] for each in self.opponents))


class Decisions(NamedTuple):
    """Some positions with their dice on the table."""

    positions: Positions
    hands: Ints
    rolls: Ints


class Games:
    """The cards of many games, between turns. Several seats in a game are a last axis."""

    def __init__(self, start: Scorecard, shape: int | tuple[int, ...]) -> None:
        """All games begin at `start`. If its score is not known, they count from 0."""
        self.rules = start.rules
        self.filled: Ints = np.full(shape, start.filled)
        self.counters: Ints = np.tile(start.counter_array, (*self.filled.shape, 1))
        self.total: Floats = np.full(shape, start.total or 0.0, dtype=np.float64)

    @property
    def is_over(self) -> Bools:
        is_full: Bools = self.filled == self.rules.full_card
        if not self.rules.lives:
            return is_full
        return is_full | self.rules.outcomes.out_of_lives(self.counters)

    def positions(self, games: Ints, *seat: int) -> Positions:
        place: Any = (games, *seat)
        return Positions(games, self.filled[place], self.counters[place], self.total[place])

    def restart(self, games: Ints, start: Scorecard) -> None:
        self.filled[games] = start.filled
        self.counters[games] = start.counter_array
        self.total[games] = start.total or 0.0

    def write(self, games: Ints, outcome: Ints, *seat: int) -> Floats:
        """End a turn in some games. Returns what it pays in each."""
        place: Any = (games, *seat)
        after = self.rules.outcomes.apply(self.filled[place], self.counters[place], outcome)
        self.filled[place], self.counters[place], payoff = after
        self.total[place] += payoff
        return payoff


def draw_dice(rules: Rules, random: np.random.Generator, turns: int) -> Ints:
    """[turn, roll - 1, die]: the sides, from 0, that the dice of some turns will show if rolled."""
    shape = (turns, rules.most_rolls, rules.dice.number)
    return random.integers(rules.dice.sides, size=shape, dtype=np.uint8)


class DiceStream:
    """What `draw_dice` gives for one turn after another, at a twentieth of its cost.

    Like NumPy, it takes a byte for each die, rejects a few by Lemire's method, and drops what a
    turn leaves of its last four bytes.
    """

    def __init__(self, rules: Rules) -> None:
        sides = rules.dice.sides
        self._count = rules.most_rolls * rules.dice.number
        self._side_of = bytes(byte * sides >> 8 for byte in range(256))
        self._rejected = bytes(byte for byte in range(256) if byte * sides & 255 < 256 % sides)
        self._random: np.random.Generator | None = None
        self._ahead = b""
        self._place = 0

    def turn(self, random: np.random.Generator) -> bytes:
        """[roll - 1 and die]: the sides, from 0. It draws from `random` ahead of its needs."""
        if random is not self._random:
            self._random = random
            self._ahead = b""
            self._place = 0
        size = self._count + 3 & ~3
        while True:
            if self._place + size > len(self._ahead):
                self._ahead = self._ahead[self._place :] + random.bytes(_TURNS_AHEAD * size)
                self._place = 0
            drawn = self._ahead[self._place : self._place + size]
            sides = drawn.translate(self._side_of, self._rejected)
            if len(sides) >= self._count:
                self._place += size
                return sides[: self._count]
            size += 4


class Turns:
    """One turn in each of some games, played a decision at a time with dice from `draw_dice`."""

    def __init__(self, rules: Rules, positions: Positions, draws: Ints) -> None:
        self._rules = rules
        self._positions = positions
        self._draws = np.ascontiguousarray(draws)
        self.played = Played(*np.zeros((3, len(positions)), dtype=np.int64))
        """The latest roll of each turn. Its outcome is `ILLEGAL` until it has ended."""
        self.played.outcome[:] = ILLEGAL
        self._roll(np.arange(len(positions)), np.full(len(positions), rules.hands.holds - 1))

    @property
    def undecided(self) -> Ints:
        """The turns that wait for a move."""
        return np.flatnonzero(self.played.outcome == ILLEGAL)

    def decisions(self, turns: Ints) -> Decisions:
        return Decisions(self._positions[turns], self.played.hand[turns], self.played.roll[turns])

    def step(self, turns: Ints, moves: Ints) -> None:
        """Make a legal move in each of some turns."""
        stops = moves < 0
        positions, hands, rolls = self.decisions(turns[stops])
        where = positions.filled, positions.counters, hands, rolls
        self.played.outcome[turns[stops]] = self._rules.outcomes.find_in(~moves[stops], *where)
        self._roll(turns[~stops], moves[~stops])

    def restart(self, turns: Ints, positions: Positions, draws: Ints) -> None:
        """Put new turns in the places of some, and in the arrays that these were given in."""
        own = self._positions
        own.filled[turns] = positions.filled
        own.counters[turns] = positions.counters
        own.total[turns] = positions.total
        self._draws[turns] = draws
        self.played.outcome[turns] = ILLEGAL
        self.played.roll[turns] = 0
        self._roll(turns, np.full(len(turns), self._rules.hands.holds - 1))

    def _roll(self, turns: Ints, held: Ints) -> None:
        hands = self._rules.hands
        (_, rolls, dice) = self._draws.shape
        sides = self._draws.reshape(-1, dice).take(turns * rolls + self.played.roll[turns], axis=0)
        # Each die that is rolled takes the draw of its place. A whole hand leads to itself.
        places = np.arange(0, sides.size, dice) + hands.sizes.take(held)
        for die in range(dice):
            side = sides.take(places + die, mode="clip")
            held = hands.larger.take(held * hands.dice.sides + side)
        self.played.hand[turns] = held
        self.played.roll[turns] += 1
