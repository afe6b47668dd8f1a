"""Seeded matches between strategies, with the seats rotated."""

import math
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import count
from typing import Any, NamedTuple

import numpy as np

from yahtzee_solver.advice.solver import Solver
from yahtzee_solver.arrays import Array, Floats, Ints
from yahtzee_solver.display import Tabular
from yahtzee_solver.engine.games import Positions, draw_dice
from yahtzee_solver.engine.moves import Played
from yahtzee_solver.engine.strategy import Strategy
from yahtzee_solver.errors import MatchError, YahtzeeError
from yahtzee_solver.formats.cards import Scorecards, seating
from yahtzee_solver.formats.catalogue import Format, find_format
from yahtzee_solver.formats.referees.referee import Referee
from yahtzee_solver.formats.series import Match
from yahtzee_solver.formats.strategies.choice import STRATEGIES_OF
from yahtzee_solver.formats.strategies.solitaire import presume
from yahtzee_solver.formats.strategies.strategy import FormatStrategy, WithinFormat
from yahtzee_solver.objectives.best_play import BestPlay
from yahtzee_solver.objectives.catalogue import StrategyName
from yahtzee_solver.position import Position
from yahtzee_solver.rules.game import Rules
from yahtzee_solver.rules.outcomes import ILLEGAL
from yahtzee_solver.sampling import check_seed, whole_number
from yahtzee_solver.tables.store import TableStore

MOST_MATCHES = 10_000_000
_AT_ONCE = 2_520
"""Matches that are played side by side. Results depend on this, as they do on the seed."""


class PlayerResult(NamedTuple):
    """How one player fared. A tie divides the win, and each member of a team has the team's."""

    strategy: str
    team: int
    win_rate: float
    standard_error: float


class SeatResult(NamedTuple):
    """How a place in the list of players fared, whoever took it."""

    seat: int
    win_rate: float
    standard_error: float


@dataclass(frozen=True, repr=False)
class MatchResult(Tabular):
    """The outcome of simulated matches."""

    format: str
    rules: Rules
    settings: Mapping[str, object]
    games: int
    seed: int
    players: tuple[PlayerResult, ...]
    no_winner_rate: float
    seats: tuple[SeatResult, ...] = ()

    def tables(self) -> dict[str, list[dict[str, Any]]]:
        title = (
            f"{self.format} in {self.rules.label}: {self.games:,} matches, with seed {self.seed}"
        )
        return {
            title: [player._asdict() for player in self.players],
            "By seat": [seat._asdict() for seat in self.seats],
        }

    def to_json(self) -> dict[str, Any]:
        """The result as the JSON that `yahtzee match` prints."""
        return {
            **self.rules.to_json(),
            "format": self.format,
            "settings": dict(self.settings),
            "games": self.games,
            "seed": self.seed,
            "players": [player._asdict() for player in self.players],
            "seats": [seat._asdict() for seat in self.seats],
            "no_winner_rate": self.no_winner_rate,
        }


def match(
    format: str,
    players: Sequence[str],
    *,
    games: int = 1000,
    seed: int = 0,
    solver: Solver | None = None,
    settings: Mapping[str, object] | None = None,
) -> MatchResult:
    """Play `games` matches of a format between strategies: `win`, or any built-in one.

    `solver` gives the rules, if they are not the format's own, and the threads, which do not
    change the result.
    """
    chosen, settings = find_format(format), dict(settings or {})
    strategies = _read_strategies(
        players, list(STRATEGIES_OF[chosen.series(settings).kind].by_name())
    )
    chosen.check_players(len(strategies))
    games, seed = whole_number("games", games, 1, MOST_MATCHES), check_seed(seed)
    series = chosen.series(settings)
    solver = solver or Solver(chosen.rules)
    # To ask for a simulation is to ask for the target table that its strategies read.
    store = solver.store.within(solver.store.budget._replace(chances=math.inf))
    rules = series.kind.adapt(solver.rules)
    teams, unwon, done = chosen.team_numbers(len(strategies)), 0, 0
    sums, squares = np.zeros((2, 2, len(strategies)))
    with store.reporter.task(f"Playing {chosen.name}") as progress:
        progress(0, games)
        for shares in play_matches(chosen, settings, rules, strategies, games, seed, store):
            entrants = rotations(teams)[(done + np.arange(len(shares))) % len(teams)]
            both = np.array([shares, np.take_along_axis(shares, entrants, axis=1)])
            sums, squares = sums + both.sum(axis=1), squares + (both**2).sum(axis=1)
            unwon, done = unwon + int((~shares.any(axis=1)).sum()), done + len(shares)
            progress(done, games)
    variances = np.maximum(squares - sums**2 / games, 0) / max(games - 1, 1)
    by_player, by_seat = np.stack([sums / games, np.sqrt(variances / games)], axis=-1).tolist()
    results = tuple(
        PlayerResult(strategy, int(team) + 1, *figures)
        for strategy, team, figures in zip(strategies, teams, by_player, strict=True)
    )
    seats = tuple(SeatResult(seat, *figures) for seat, figures in enumerate(by_seat, start=1))
    return MatchResult(chosen.name, rules, settings, games, seed, results, unwon / games, seats)


def _read_strategies(players: Sequence[str], own: Sequence[str]) -> list[str]:
    names = players.split(",") if isinstance(players, str) else players
    plain = (str(name).strip().lower() for name in names)
    try:
        return [name if name in own else str(StrategyName.read(name, own)) for name in plain]
    except YahtzeeError as error:
        raise MatchError(error) from None


def rotations(teams: Ints) -> Ints:
    """[rotation, place]: who takes each place in the list. Teams move round, and so do members."""
    places = np.argsort(teams, kind="stable").reshape(teams.max() + 1, -1)
    table = np.empty((len(teams), len(teams)), dtype=np.int64)
    for turn in range(len(teams)):
        within, among = divmod(turn, len(places))
        table[turn, places] = np.roll(places, (-among, -within), axis=(0, 1))
    return table


def play_matches(
    format: Format,
    settings: Mapping[str, object],
    rules: Rules,
    strategies: Sequence[str],
    matches: int,
    seed: int,
    store: TableStore,
    *,
    common_dice: bool = False,
) -> Iterator[Floats]:
    """[match, player]: the shares of the win, for some of the matches at a time.

    With `common_dice`, each seat has the same dice in all the matches of one whole rotation.
    """
    teams, series = format.team_numbers(len(strategies)), format.series(settings)
    for first in range(0, matches, _AT_ONCE):
        numbers = np.arange(first, min(first + _AT_ONCE, matches))
        entrants, state = rotations(teams)[numbers % len(teams)], Match(len(numbers), teams)
        by_place, run = np.array(strategies)[entrants], series.run(state)
        deals = (numbers - first) // (len(teams) if common_dice else 1)
        with suppress(StopIteration):
            fixture = next(run)
            for game in count():
                cards = Scorecards(fixture.rules or rules, seating(fixture.playing), teams)
                referee = fixture.referee(cards)
                referee.format_name = format.name
                by_seat = np.take_along_axis(by_place, cards.players, axis=1)
                play_game(referee, by_seat, store, (seed, first, game), deals)
                fixture = run.send(referee)
        shares = np.empty(entrants.shape)
        np.put_along_axis(shares, entrants, state.shares(), axis=1)
        yield shares


def play_game(
    referee: Referee, strategies: Array, store: TableStore, seed: tuple[int, ...], deals: Ints
) -> None:
    """Play a referee's game to its end. `strategies` is [match, seat], by name.

    `deals` is [match]: matches with the same number have the same dice.
    """
    rules, matches, store = referee.rules, len(referee.over), store.for_rules(referee.rules)
    start = Position.start(rules)
    while not referee.over.all():
        rows, seat = referee.movers(), referee.seat
        random = np.random.default_rng([*seed, referee.round, seat])
        draws, luck = draw_dice(rules, random, matches)[deals[rows]], random.random(matches)[deals]
        deciders = strategies[rows, referee.deciders(rows)]
        for name in np.unique(deciders).tolist():
            some, own = rows[deciders == name], _own_strategy(name, referee, store)
            referee.declare(
                some, own.propose(some) if own else presume(referee, store, some, luck[some])
            )
        played = np.zeros((len(Played._fields), len(rows)), dtype=np.int64)
        for name in np.unique(strategies[rows, seat]).tolist():
            uses, own = strategies[rows, seat] == name, _own_strategy(name, referee, store)
            some = rows[uses]
            player = (
                BestPlay(own.batch_objective())
                if own
                else StrategyName.read(name).make(store, start)
            )
            player.begin(matches, random)
            positions = own.positions(some) if own else referee.cards.positions(some, seat)
            played[:, uses] = move = play_within(
                referee, player, positions, draws[uses], store.threads
            )
            if own and (declared := own.conclude(some, move.outcome)):
                referee.declare(some, declared)
        referee.play(rows, Played(*played))


def _own_strategy(name: str, referee: Referee, store: TableStore) -> FormatStrategy | None:
    """The format's strategy of this name, if it has one."""
    kind = STRATEGIES_OF[type(referee)].by_name().get(name)
    return kind(referee, store) if kind else None


def play_within(
    referee: Referee, player: Strategy, positions: Positions, draws: Ints, threads: int | None
) -> Played:
    """Play a turn within the format's rules.

    Best play minds them from the first roll. If another strategy stops for a box that they forbid,
    it takes the first that they allow.
    """
    if isinstance(player, BestPlay):
        return BestPlay(WithinFormat(player.objective, referee)).play(positions, draws, threads)
    outcome, roll, hand = player.play(positions, draws, threads)
    legal = referee.rules.outcomes.find(positions.filled, positions.counters, hand, roll)
    choices, rows = np.column_stack([outcome, legal]), np.arange(len(hand))
    is_allowed = referee.allowed(positions.game)[rows[:, np.newaxis], choices] & (
        choices != ILLEGAL
    )
    return Played(choices[rows, is_allowed.argmax(axis=1)], roll, hand)
