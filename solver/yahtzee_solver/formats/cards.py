"""The scorecards of one game, in many matches at once."""

import copy
from typing import Any, NamedTuple, TypeVar

import numpy as np

from yahtzee_solver.arrays import Array, Bools, Floats, Ints, members
from yahtzee_solver.engine.games import Games
from yahtzee_solver.position import Position
from yahtzee_solver.records.results import PartCard, hidden_boxes
from yahtzee_solver.rules.game import Rules

NOBODY = -1
OPEN = -1
Batch = TypeVar("Batch")


class TurnEffects(NamedTuple):
    """[row, ending]: what formats need to know of some ways to end a turn."""

    gain: Floats
    """The payoff, turned round where the lowest score wins."""
    yahtzee: Bools
    """A true Yahtzee: made in its own box, or written anywhere while that box holds points."""
    bonus: Bools
    """Whether it earns the bonus of a running total, such as the upper section's."""
    zero: Bools


class Scorecards(Games):
    """Arrays are [match, seat, ...]. Seats are in playing order, and the last ones may be empty."""

    def __init__(self, rules: Rules, players: Ints, teams: Ints) -> None:
        """`players` has the player in each seat or `NOBODY`; `teams` has each player's team."""
        super().__init__(Position.start(rules), players.shape)
        self.players = players
        self.seated: Bools = players != NOBODY
        self.team: Ints = np.where(self.seated, teams[players], NOBODY)
        self.filled[~self.seated] = rules.full_card
        self.points: Ints = np.full((*players.shape, len(rules.boxes)), OPEN, np.int32)
        """[match, seat, box]: the card points."""
        self.hidden: Ints = np.zeros_like(self.filled)
        """[match, seat]: in a real match, the boxes that stand in for turns with none given."""

    @property
    def seats(self) -> int:
        return int(self.players.shape[1])

    @property
    def merit(self) -> Floats:
        """The totals, turned so that higher is better."""
        return self.rules.sign * self.total

    @property
    def zeros(self) -> Ints:
        zeros: Ints = (self.points == 0).sum(axis=-1)
        return zeros

    def mates(self, seat: int) -> Bools:
        """The seats of a seat's team, itself included."""
        mates: Bools = self.seated & (self.team == self.team[:, seat, np.newaxis])
        return mates

    def team_sum(self, values: Array) -> Floats:
        """For each seat, the sum of `values` over its team."""
        sums = np.zeros(values.shape)
        for seat in range(self.seats):
            sums += self.mates(seat) * values[:, seat, np.newaxis]
        return sums

    def by_seat(self, by_player: Array) -> Array:
        by_seat: Array = np.take_along_axis(by_player, self.players, axis=1) * self.seated
        return by_seat

    def by_player(self, by_seat: Array, players: int) -> Array:
        """[match, player], with 0 for those who have no seat."""
        spread = np.zeros((len(by_seat), players + 1), dtype=by_seat.dtype)
        np.put_along_axis(spread, self.players, by_seat, axis=1)
        return spread[:, :players]

    def open_outcomes(self, rows: Ints, seat: int) -> Bools:
        """[row, outcome]: whether its box is open on a seat's card."""
        is_open: Bools = self.filled[rows, seat, np.newaxis] >> self.rules.outcomes.box & 1 == 0
        return is_open

    def effects(self, rows: Ints, seat: int, outcomes: Ints | None = None) -> TurnEffects:
        """Of every outcome of a seat's turn, or of some: `outcomes` is [row, ending]."""
        rules = self.rules
        known = self.rules.outcomes
        outcomes = np.arange(known.count)[np.newaxis] if outcomes is None else outcomes
        before = self.counters[rows, seat, np.newaxis]
        _, after, payoff = known.apply(self.filled[rows, seat, np.newaxis], before, outcomes)
        is_bonus = np.array([counter.role == "bonus" for counter in rules.counters], dtype=bool)
        first = known.tier_goals[:, 0]
        bonus = ((before < first) & (after >= first) & is_bonus).any(axis=-1)
        has_one = (self.points[rows, seat][:, members(rules.yahtzee_boxes)] > 0).any(axis=1)
        in_own_box = rules.yahtzee_boxes >> known.box[outcomes] & 1 == 1
        yahtzee = known.all_alike[outcomes] & (in_own_box | has_one[:, np.newaxis])
        zero = np.broadcast_to(known.points[outcomes] == 0, payoff.shape)
        return TurnEffects(rules.sign * payoff, yahtzee, bonus, zero)

    def write(self, games: Ints, outcome: Ints, *seat: int) -> Floats:
        known = self.rules.outcomes
        place: Any = (games, *seat, known.box[outcome])
        self.points[place] = known.points[outcome]
        return super().write(games, outcome, *seat)

    def take(self, seat: int, position: Position) -> None:
        """Give a seat a card that is already in play. A total that is not known becomes NaN."""
        self.filled[:, seat] = position.filled
        self.counters[:, seat] = position.counter_array
        self.total[:, seat] = np.nan if position.total is None else position.total
        self.points[:, seat] = [position.card.get(box, OPEN) for box in self.rules.box_ids]
        self.hidden[:, seat] = hidden_boxes(position)

    def position(self, seat: int) -> Position:
        """A seat's card in the first match."""
        written = zip(self.rules.box_ids, self.points[0, seat].tolist(), strict=True)
        total = float(self.total[0, seat])
        facts = (
            self.rules,
            int(self.filled[0, seat]),
            tuple(self.counters[0, seat].tolist()),
            None if np.isnan(total) else total,
            {box: points for box, points in written if points != OPEN},
        )
        hidden = int(self.hidden[0, seat])
        return PartCard(*facts, hidden) if hidden else Position(*facts)


def select_rows(batch: Batch, rows: Ints) -> Batch:
    """A copy of an object whose arrays all have a row for each match, with only these rows."""
    twin = copy.copy(batch)
    arrays = [item for item in vars(batch).items() if isinstance(item[1], np.ndarray)]
    vars(twin).update((key, each.take(rows, axis=0)) for key, each in arrays)
    return twin


def seating(playing: Bools) -> Ints:
    """[match, seat]: the players of a game, in their order, given [match, player] who plays."""
    players = np.argsort(~playing, axis=1, kind="stable")[:, : playing.sum(axis=1).max()]
    return np.where(np.take_along_axis(playing, players, axis=1), players, NOBODY)


def count_ahead(among: Bools, *keys: Array) -> Ints:
    """[match, i]: how many of `among` beat `i`. Higher is better, and later keys break ties."""
    count = np.zeros(among.shape, dtype=np.int64)
    for other in range(among.shape[1]):  # NumPy is slow to sum over so short an axis
        ahead = np.zeros_like(among)
        for key in reversed(keys):
            theirs = key[:, other, np.newaxis]
            ahead = (theirs > key) | ((theirs == key) & ahead)
        count += ahead & among[:, other, np.newaxis]
    return count


def best_among(among: Bools, *keys: Array) -> Bools:
    """Those of `among` whom none of the others beats."""
    best: Bools = among & (count_ahead(among, *keys) == 0)
    return best


def prizes_for(ahead: Ints, prizes: tuple[float, ...]) -> Floats:
    """The prize of each place, given how many are ahead: tied players all take the higher one."""
    return np.array([*prizes, 0.0])[np.minimum(ahead, len(prizes))]
