"""What the referees of all kinds of game share: turns in order, and who is still in."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, ClassVar, Self, TypeAlias

import numpy as np

from yahtzee_solver.arrays import Array, Bools, Floats, Ints
from yahtzee_solver.engine.moves import Played
from yahtzee_solver.errors import MatchError
from yahtzee_solver.formats.cards import Scorecards, TurnEffects, best_among, select_rows
from yahtzee_solver.position import Position
from yahtzee_solver.records.record import Detail
from yahtzee_solver.rules.game import Rules

ONLY: Ints = np.zeros(1, dtype=np.int64)
"""The `rows` that select a real match, which is a batch of one."""
WIN = "win"
"""The objective, and the strategy, of a player's own share of the match."""

Declared: TypeAlias = dict[str, Ints]
"""[row] by key: what players say beside their dice, such as a call or a stake, as numbers."""


def shares_of(winners: Bools, team_size: int) -> Floats:
    """What each player has of the win: a tie divides it, and a team has it in common."""
    shares: Floats = winners / np.maximum(winners.sum(axis=1, keepdims=True) / team_size, 1)
    return shares


class Referee:
    """One game in many matches, which all take the same seat's turn at the same time.

    `rows` are the numbers of some matches in which that seat is to move. A subclass adds the rules
    of its kind of game in `after_turn`, `after_round` and `ranking`.
    """

    unit: str = ""
    """What `points` count, if the game has points of its own."""
    first_points = 0
    """The `points` that each player starts with."""
    keys: ClassVar[tuple[str, ...]] = ()
    """What its players may declare."""
    facts: ClassVar[tuple[str, ...]] = ()
    """What `resume` takes: the state of a game that its cards do not show."""
    allows_lives = False
    allows_bank = False
    """Whether it can be played under rules that end a card at a zero."""
    plays_on_alone = False
    """Whether the last side left must still finish its cards."""
    divides_one_win = True
    """Whether the sides' shares always add up to 1."""
    goal = "win"
    """What `shares` are a chance to do."""
    format_name = ""
    """The format that this game is part of, by which strategies find their weights."""
    is_known = True
    """False for a game that is taken up from cards which do not show all of its state."""
    needs = Detail.BOX
    """The least that a real match must tell it of each turn."""
    judges_turns = True
    """False if only the final cards count, so that real turns can come in any order."""

    def __init__(self, cards: Scorecards) -> None:
        self.cards = cards
        self.rules = cards.rules
        shape = cards.players.shape
        self.team_size = int(cards.mates(0).sum(axis=1).max())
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
        """The rules that the cards follow. Raises if this kind of game makes no sense with them."""
        if rules.lives and not cls.allows_lives:
            raise MatchError(
                f"This format needs a turn from every player in every round, and {rules.label} "
                "ends at a zero. Choose other rules."
            )
        if rules.has_bank and not cls.allows_bank:
            raise MatchError(
                f"This format's strategy cannot value the spare rolls of {rules.label}. "
                "Choose other rules."
            )
        return rules

    def select(self, rows: Ints) -> Self:
        """A copy of some matches without their past rounds, to play on without changing these."""
        twin = select_rows(self, rows)
        twin.cards = select_rows(self.cards, rows)
        twin.exits = []
        twin.by_round = []
        return twin

    def copy(self) -> Self:
        """A copy of a real match, with its past rounds."""
        twin = self.select(ONLY)
        twin.exits = list(self.exits)
        twin.by_round = list(self.by_round)
        return twin

    @property
    def rounds_left(self) -> int:
        """How many rounds follow this one."""
        return len(self.rules.boxes) - self.round - 1

    @property
    def waiting(self) -> Bools:
        """[match, seat]: those who move later in this round."""
        return self.active & (np.arange(self.cards.seats) > self.seat)

    @property
    def others(self) -> list[int]:
        """The other seats, from the next to move."""
        return [*range(self.seat + 1, self.cards.seats), *range(self.seat)]

    def movers(self) -> Ints:
        """The matches in which the seat is to move."""
        can_move = self.active & ~self.cards.is_over
        return np.flatnonzero(can_move[:, self.seat] & ~self.over)

    def play(self, rows: Ints, move: Played, penalty: float = 0) -> None:
        """Take the seat's turn in all of `movers`, and pass on. A roll of 0 stands for no dice."""
        self._judge(rows, move, penalty)
        self.cards.write(rows, move.outcome, self.seat)
        self.cards.total[rows, self.seat] -= penalty
        self._pass_on()

    def _judge(self, rows: Ints, move: Played, penalty: float = 0) -> None:
        effects = self.cards.effects(rows, self.seat, move.outcome[:, np.newaxis])
        ending = TurnEffects._make(each[:, 0] for each in effects)
        self.gained[rows, self.seat] = ending.gain - self.rules.sign * penalty
        self.after_turn(rows, move, ending)

    def turn_points(self) -> Floats:
        """In a real match: [outcome] the `points` that it gives the mover before the round ends."""
        is_filled = self.cards.filled[0, self.seat] >> self.rules.outcomes.box & 1
        outcomes = np.flatnonzero(is_filled == 0)
        zeros = np.zeros_like(outcomes)
        copy = self.select(zeros)
        copy._judge(np.arange(len(outcomes)), Played(outcomes, roll=zeros, hand=zeros))
        points = np.zeros(len(is_filled))
        points[outcomes] = copy.points[:, self.seat] - self.points[0, self.seat]
        return points

    def take_card(self, card: Position, zeroed: int | None = None) -> None:
        """Take a real turn that is no outcome by the card that it leaves, and pass on.

        If it is a zero by choice, `zeroed` is any outcome of that box.
        """
        if zeroed is not None:
            no, yes = np.array([[False], [True]])
            move = Played(np.array([zeroed]), roll=ONLY * 0, hand=ONLY * 0)
            self.after_turn(ONLY, move, TurnEffects(np.zeros(1), yahtzee=no, bonus=no, zero=yes))
        before = self.cards.merit[0, self.seat]
        self.cards.take(self.seat, card)
        self.gained[0, self.seat] = self.cards.merit[0, self.seat] - before
        self._pass_on()

    def take_cards(self, cards: Sequence[Position], seat: int | None) -> None:
        """If it does not judge turns: take a real game as it stands, and the seat to move."""
        for place, card in enumerate(cards):
            self.cards.take(place, card)
        self.over |= (self.cards.is_over | ~self.active).all(axis=1)
        if seat is not None:
            self.seat = seat
            self.round = cards[seat].filled.bit_count()

    def resign(self, seat: int, reason: str) -> None:
        """Take a player of a real match out of this game, and any partners too."""
        team = np.flatnonzero(self.cards.mates(seat)[0])
        self.put_out(np.zeros_like(team), team, reason)
        if self.seat in team:
            self._pass_on()

    def _pass_on(self) -> None:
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
        self.round = self.round + 1
        self.seat = 0

    def put_out(self, rows: Ints, seats: Ints | int, reason: str) -> None:
        """Make players resign. A game with one side left is over."""
        if len(rows):
            out = np.zeros_like(self.active)
            out[rows, seats] = True
            self.exits.append((out, self.round, reason))
            self.active &= ~out
            last = 0 if self.plays_on_alone else self.team_size
            self.over[rows] |= self.active[rows].sum(axis=1) <= last

    def after_turn(self, rows: Ints, move: Played, ending: TurnEffects) -> None:
        """Judge a turn, just before it is written on the card."""

    def after_round(self, playing: Bools) -> None:
        """Judge a round. `playing` is [match, seat], and false throughout a finished match."""

    def ranking(self) -> tuple[Array, ...]:
        """[match, seat]: what decides the game, then what breaks ties."""
        return self.points, self.cards.team_sum(self.cards.merit)

    def winners(self) -> Bools:
        """[match, seat]: those who win, or go through, once the game is over."""
        return best_among(self.active, *self.ranking())

    def shares(self) -> Floats:
        """[match, seat]: each seat's share of the win, or 1 for going through, at the end."""
        return shares_of(self.winners(), self.team_size)

    def after(self, rows: Ints, outcomes: Ints, declared: Declared | None = None) -> Self:
        """A copy of some matches, which may repeat, each after an outcome of this turn."""
        copy = self.select(rows)
        lines = np.arange(len(rows))
        no_dice = np.zeros_like(rows)
        if declared:
            copy.declare(lines, declared)
        copy.play(lines, Played(outcomes, roll=no_dice, hand=no_dice))
        return copy

    def by_mover(self) -> Iterator[tuple[Ints, Self]]:
        """The unfinished matches, in groups that have the same seat to move.

        Matches with players out may wait for the others to end a round. This takes them on to their
        own next turn or their result, and stops each group there. So it is for copies only.
        """
        while not self.over.all():
            rows = self.movers()
            yield rows, self if len(rows) == len(self.over) else self.select(rows)
            self.over[rows] = True
            self._pass_on()

    def allowed(self, rows: Ints) -> Bools:
        """[row, outcome]: the ways to end the turn that keep the format's rules."""
        return np.ones((len(rows), self.rules.outcomes.count), dtype=bool)

    def resume(self, facts: Mapping[str, Any]) -> None:
        """Take up a real game from its cards and `facts`. Raises if one that matters is missing."""

    def remarks(self, names: Sequence[str]) -> list[str]:
        """What a scoreboard shows of a real match beside its points, given the names by seat."""
        return []

    # What players declare. Only a few kinds of game have any of this.

    def asks(self, outcome: int | None, notes: Mapping[str, str]) -> dict[str, str]:
        """A question for each key that a real turn lacks, before the roll or after the box."""
        return {}

    def deciders(self, rows: Ints) -> Ints:
        """[row]: the seat whose declarations are due."""
        return np.full(len(rows), self.seat)

    def declare(self, rows: Ints, declared: Declared) -> None:
        """Note what is declared for this turn."""

    def hear(self, notes: Mapping[str, str], outcome: int | None, names: Sequence[str]) -> None:
        """Check and `declare` a real turn's notes. `outcome` is None while it is unfinished."""

    def read(self, key: str, text: str, names: Sequence[str]) -> int:
        """The number that stands for a typed declaration. Raises if it is not allowed."""
        raise NotImplementedError

    def choices(self, key: str, names: Sequence[str]) -> tuple[str, ...]:
        """What may be typed, where that can be listed."""
        return ()

    def show(self, key: str, value: int, names: Sequence[str]) -> str:
        """A declaration as it is typed."""
        raise NotImplementedError
