"""What all kinds of game for several players share: turns in order, and who is still in."""

from __future__ import annotations

import copy
from collections.abc import Mapping, Sequence
from typing import Any, ClassVar, NamedTuple, Self, TypeAlias

import numpy as np

from yahtzee_solver.advice.ranking import Outlook
from yahtzee_solver.arrays import Array, Bools, Floats, Ints
from yahtzee_solver.errors import MatchError
from yahtzee_solver.formats.advisers import Advisers
from yahtzee_solver.formats.cards import Cards, Endings, Move, best_among
from yahtzee_solver.rules.game import Rules

ONLY: Ints = np.zeros(1, dtype=np.int64)
"""The rows of a real match."""
TIE_BREAK = 1e-7
"""What a point of the mean adds to a worth, so that the better mean decides between tied moves."""

FORBIDDEN = -1e12
"""The worth of an outcome that the card allows and the format does not."""

Declared: TypeAlias = dict[str, Ints]
"""[row] by key: what players say beside their dice, such as a call or a stake, as numbers."""


class Objective(NamedTuple):
    """What a strategy maximises, in words."""

    name: str
    meaning: str
    estimate: str
    """How it falls short of the true chance of winning."""


class Contest:
    """One game in many matches, which all take the same seat's turn at the same time.

    `rows` are the numbers of some matches in which that seat is to move. A kind of contest adds its
    rules in `after_turn`, `after_round` and `ranking`, and its strategy in `aim`.
    """

    unit: str = ""
    """What `points` count, if the contest has points of its own."""
    objective: Objective
    keys: ClassVar[tuple[str, ...]] = ()
    """What its players may declare."""
    facts: ClassVar[tuple[str, ...]] = ()
    """What `resume` takes: the state of a game that its cards do not show."""
    minds_rivals = True
    """Whether the strategy reads the other players' cards and totals."""
    counts_zeros = False
    """Whether the strategy must know which boxes hold a zero."""

    def __init__(self, cards: Cards) -> None:
        self.cards, self.rules = cards, cards.rules
        shape = cards.players.shape
        self.points: Floats = np.zeros(shape)
        """[match, seat]. Each member of a team has the team's."""
        self.gained: Floats = np.zeros(shape)
        """[match, seat]: the gain of this round's turn, for those who have had it."""
        self.active: Bools = cards.seated.copy()
        self.exits: list[tuple[Bools, int, str]] = []
        """Who went out, in which round, and why."""
        self.by_round: list[Floats] = []
        """`points` after each round."""
        self.over: Bools = np.asarray(cards.is_over.all(axis=1))
        turns = np.where(cards.is_over, len(self.rules.boxes), np.bitwise_count(cards.filled))
        self.round = int(turns.min())
        self.seat = int(turns.min(axis=0).argmin())

    @classmethod
    def adapt(cls, rules: Rules) -> Rules:
        """The rules that the cards follow. Raises if the contest makes no sense with them."""
        if rules.lives:
            raise MatchError(
                f"This format needs a turn from every player in every round, and {rules.label} "
                "ends at a zero. Choose other rules."
            )
        return rules

    def copy(self) -> Self:
        """A contest with the same cards, in which things can be declared without touching this."""
        twin = copy.copy(self)
        vars(twin).update((k, v.copy()) for k, v in vars(self).items() if isinstance(v, np.ndarray))
        return twin

    @property
    def rounds_left(self) -> int:
        """After this one."""
        return len(self.rules.boxes) - self.round - 1

    @property
    def waiting(self) -> Bools:
        """[match, seat]: those who move later in this round."""
        waiting: Bools = self.active & (np.arange(self.cards.seats) > self.seat)
        return waiting

    def movers(self) -> Ints:
        """The matches in which the seat is to move."""
        can_move = self.active & ~self.cards.is_over
        return np.flatnonzero(can_move[:, self.seat] & ~self.over)

    def play(self, rows: Ints, move: Move) -> None:
        """Take the seat's turn in all of `movers`, and pass on to the next seat that has one."""
        endings = self.cards.endings(rows, self.seat, move.outcome[:, np.newaxis])
        ending = Endings._make(each[:, 0] for each in endings)
        self.gained[rows, self.seat] = ending.gain
        self.after_turn(rows, move, ending)
        self.cards.write(rows, self.seat, move.outcome)
        while not self.over.all():
            self.seat += 1
            if self.seat == self.cards.seats:
                self._end_round()
            if len(self.movers()):
                break

    def _end_round(self) -> None:
        self.after_round(~self.over[:, np.newaxis] & self.active)
        self.by_round.append(self.points.copy())
        self.over |= (self.cards.is_over | ~self.active).all(axis=1)
        self.gained[:] = 0
        self.round, self.seat = self.round + 1, 0

    def put_out(self, rows: Ints, seats: Ints | int, reason: str) -> None:
        """Make players resign. A game with one player left is over."""
        if len(rows):
            out = np.zeros_like(self.active)
            out[rows, seats] = True
            self.exits.append((out, self.round, reason))
            self.active &= ~out
            self.over[rows] |= self.active[rows].sum(axis=1) <= 1

    def after_turn(self, rows: Ints, move: Move, ending: Endings) -> None:
        """Judge a turn, just before it is written on the card."""

    def after_round(self, playing: Bools) -> None:
        """Judge a round. `playing` is [match, seat], and false throughout a finished match."""

    def ranking(self) -> tuple[Array, ...]:
        """[match, seat]: what decides the game, then what breaks ties."""
        return self.points, self.cards.team_sum(self.cards.merit)

    def winners(self) -> Bools:
        """[match, seat]: those who win, or go through, once the game is over."""
        return best_among(self.active, *self.ranking())

    def allowed(self, rows: Ints) -> Bools:
        """[row, outcome]: the ways to end the turn that keep the format's rules."""
        return np.ones((len(rows), self.rules.outcomes.count), dtype=bool)

    def aim(self, rows: Ints, advisers: Advisers, means: Floats) -> Floats:
        """[row, outcome]: the worth under `objective`. `means` is that for the best mean."""
        raise NotImplementedError

    def means(self, rows: Ints, advisers: Advisers) -> Floats:
        """[row, outcome]: the worth in best solitaire play, higher being better."""
        place, solver = (rows, self.seat), advisers.solver(self.rules)
        worth, _ = solver.mean_worths(self.cards.filled[place], self.cards.counters[place])
        return self.rules.sign * worth

    def tie_break(self, means: Floats) -> Floats:
        """[row, outcome]: what decides between moves that `aim` holds equal."""
        return means

    def worth(self, rows: Ints, advisers: Advisers) -> Floats:
        """[row, outcome]: what the strategy `win` plays by."""
        means = self.means(rows, advisers)
        return self.aim(rows, advisers, means) + TIE_BREAK * self.tie_break(means)

    def outlook(self, advisers: Advisers) -> tuple[Objective, Outlook]:
        """The same for a real match."""
        means = self.means(ONLY, advisers)
        worth, objective = self.aim(ONLY, advisers, means)[0], self.objective
        tie_break = self.tie_break(means)[0]
        return objective, Outlook(objective.name, worth, 1, tie_break, objective.estimate)

    def resume(self, facts: Mapping[str, Any]) -> None:
        """Take up a real game from its cards and `facts`. Raises if one that matters is missing."""

    def remarks(self, names: Sequence[str]) -> list[str]:
        """What a scoreboard shows of a real match beside its points, given the names by seat."""
        return []

    # What players declare. Only a few kinds of contest have any of this.

    @property
    def weighed_by(self) -> str:
        """What the values of `weigh` are."""
        return self.objective.meaning

    def asks(self, outcome: int | None, notes: Mapping[str, str]) -> dict[str, str]:
        """A question for each key that a real turn lacks, before the roll or after the box."""
        return {}

    def deciders(self, rows: Ints) -> Ints:
        """[row]: the seat whose declarations are due."""
        return np.full(len(rows), self.seat)

    def propose(self, rows: Ints, advisers: Advisers) -> Declared:
        """What the strategy `win` declares."""
        return {}

    def presume(self, rows: Ints, luck: Floats) -> Declared:
        """What a solitaire strategy declares. `luck` is [row], uniform between 0 and 1."""
        return {}

    def declare(self, rows: Ints, declared: Declared) -> None:
        """Note what is declared for this turn."""

    def hear(self, notes: Mapping[str, str], outcome: int | None, names: Sequence[str]) -> None:
        """Check and `declare` a real turn's notes. `outcome` is None while it is unfinished."""

    def read(self, key: str, text: str, names: Sequence[str]) -> int:
        """A declaration as typed, checked."""
        raise NotImplementedError

    def choices(self, key: str, names: Sequence[str]) -> tuple[str, ...]:
        """What may be typed, where that can be listed."""
        return ()

    def show(self, key: str, value: int, names: Sequence[str]) -> str:
        """The inverse of `read`."""
        raise NotImplementedError

    def weigh(self, advisers: Advisers) -> list[dict[str, Any]]:
        """In a real match, all that can be declared before the roll with its value, best first."""
        return []
