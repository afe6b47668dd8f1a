"""How games make a match: who plays in each, and who goes on.

A series is a generator. It yields each game that it needs and is sent its referee at the end, so
the same code runs on games that are simulated and on games that are read from a record.
"""

import math
from collections.abc import Callable, Generator, Sequence
from dataclasses import dataclass
from functools import cache, partial
from itertools import count
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from yahtzee_solver.arrays import Bools, Floats, Ints
from yahtzee_solver.errors import MatchError
from yahtzee_solver.formats.cards import Scorecards, best_among, count_ahead, prizes_for
from yahtzee_solver.formats.referees.referee import Referee, shares_of
from yahtzee_solver.formats.referees.totals import TotalsReferee
from yahtzee_solver.io.rule_files import load_rules
from yahtzee_solver.rules.game import Rules

MOST_PLAYERS = 16
MOST_REMATCHES = 5
"""After this many tied games in a row, the player who is listed first goes through."""
MOST_GAMES = 20
"""The most games that a setting may list."""
_built_in = cache(load_rules)


class Match:
    """The state of many matches between games. Arrays are [match, player]."""

    def __init__(self, matches: int, teams: Ints) -> None:
        self.teams, self.team_size = teams, int((teams == teams[0]).sum())
        self.alive: Bools = np.ones((matches, len(teams)), dtype=bool)
        """Who can still win; when the series has run, who has."""
        self.points: Floats = np.zeros(self.alive.shape)
        """What the series adds up over its games, if anything."""

    def shares(self) -> Floats:
        """What each player has of the win, once the series has run."""
        return shares_of(self.alive, self.team_size)


class Fixture(NamedTuple):
    """A game that a series needs."""

    title: str
    referee: Callable[[Scorecards], Referee]
    playing: Bools
    """[match, player]: who is drawn to play."""
    eligible: Bools | None = None
    """If the players may make their own draw, those who may take part."""
    sizes: range = range(0)
    """How many of the `eligible` players may take part."""
    rules: Rules | None = None
    """The rules of this game, if they are not the match's own."""
    verdict: str = "goes through"
    """What is said of the game's winners; empty if only the totals matter."""


class _Result(NamedTuple):
    played: Bools
    through: Bools
    merit: Floats


Run: TypeAlias = Generator[Fixture, Referee, None]


def _play(fixture: Fixture) -> Generator[Fixture, Referee, _Result]:
    if not fixture.playing.any():
        return _Result(fixture.playing, fixture.playing, np.zeros(fixture.playing.shape))
    referee = yield fixture
    cards, players = referee.cards, fixture.playing.shape[1]
    by_seat = cards.seated, referee.winners(), cards.merit
    return _Result(*(cards.by_player(each, players) for each in by_seat))


def _first(among: Bools, size: Ints | int) -> Bools:
    return among & (among.cumsum(axis=1) <= size)


def _several(among: Bools) -> Bools:
    """`among`, in the matches where that is more than one player."""
    several: Bools = among & (among.sum(axis=1, keepdims=True) > 1)
    return several


def _table(waiting: Bools, seats: int) -> Bools:
    """The next of the fewest tables, as even as can be, that seat those who wait."""
    players = waiting.sum(axis=1, keepdims=True)
    return _first(waiting, -(-players // np.maximum(-(-players // seats), 1)))


class Series:
    """The base of the ways to make a match. A *stage* is a game as one player meets it, from 0."""

    unit = ""
    """What `Match.points` count, if they are kept."""
    kind: type[Referee] = TotalsReferee

    def run(self, match: Match) -> Run:
        raise NotImplementedError

    def stages(self) -> Sequence[Callable[..., Referee]]:
        raise NotImplementedError

    def rules_of(self, stage: int) -> Rules | None:
        """The rules of a stage, if they are not the match's own."""
        return None


class Single(Series):
    """One game."""

    def __init__(self, kind: type[Referee], **terms: Any) -> None:
        self.kind, self._terms = kind, terms

    def stages(self) -> Sequence[Callable[..., Referee]]:
        return [partial(self.kind, **self._terms)]

    def run(self, match: Match) -> Run:
        fixture = Fixture("", self.stages()[0], match.alive, verdict="wins")
        match.alive = (yield from _play(fixture)).through


def _adding(games: int, **terms: Any) -> list[Callable[..., Referee]]:
    """Games whose totals are added up."""
    carries = [None, *[np.zeros((1, MOST_PLAYERS))] * (games - 1)]
    referee = partial(TotalsReferee, **terms)
    return [partial(referee, later=games - 1 - n, carry=carries[n]) for n in range(games)]


@dataclass(frozen=True)
class Sum(Series):
    """Everyone plays every game, and experience points are added up."""

    games: int
    xp_per_point: float
    xp_by_place: Sequence[float]
    unit = "XP"

    def stages(self) -> Sequence[Callable[..., Referee]]:
        caveat = "experience points for places are left aside" * any(self.xp_by_place)
        if not self.xp_per_point:
            return [partial(TotalsReferee, caveat="each game is played to win it")] * self.games
        return _adding(self.games, caveat=caveat)

    def run(self, match: Match) -> Run:
        for game, referee in enumerate(self.stages()):
            if self.xp_per_point:
                referee = partial(referee, carry=match.points / self.xp_per_point)
            result = yield from _play(Fixture(f"Game {game + 1}", referee, match.alive, verdict=""))
            places = prizes_for(count_ahead(result.played, result.merit), tuple(self.xp_by_place))
            match.points = (match.points + self.xp_per_point * result.merit + places).round(9)
        match.alive = best_among(match.alive, match.points)


@dataclass(frozen=True)
class Thresholds(Series):
    """Each game has a total to reach, and the last must also be won."""

    thresholds: Sequence[int]

    def __post_init__(self) -> None:
        if not self.thresholds:
            raise MatchError("thresholds is empty. Give a total for each game, as in [200, 251].")

    def stages(self) -> Sequence[Callable[..., Referee]]:
        *early, last = self.thresholds
        qualifier = partial(TotalsReferee, places=None, is_final=False)
        first = [partial(qualifier, threshold=each) for each in early]
        return [*first, partial(TotalsReferee, threshold=last)]

    def run(self, match: Match) -> Run:
        for game, referee in enumerate(self.stages(), start=1):
            verdict = "wins" if game == len(self.thresholds) else "goes through"
            fixture = Fixture(f"Game {game}", referee, match.alive, verdict=verdict)
            match.alive = (yield from _play(fixture)).through


@dataclass(frozen=True)
class Cuts(Series):
    """Each game puts out some of the lowest teams, but leaves two. Then comes the final."""

    cuts: Sequence[int]

    def __post_init__(self) -> None:
        if 0 in self.cuts:
            raise MatchError("A cut puts out at least one player. Remove the 0 from cuts.")

    def stages(self) -> Sequence[Callable[..., Referee]]:
        return [*(partial(TotalsReferee, out=out) for out in self.cuts), TotalsReferee]

    def run(self, match: Match) -> Run:
        *cuts, final = self.stages()
        for game, referee in enumerate(cuts, start=1):
            playing = match.alive & (match.alive.sum(axis=1, keepdims=True) > 2 * match.team_size)
            result = yield from _play(Fixture(f"Game {game}", referee, playing))
            match.alive = match.alive & ~playing | result.through
        result = yield from _play(Fixture("Final", final, match.alive, verdict="wins"))
        match.alive = result.through


class Bracket(Series):
    """Pairs play until one is left. Among an odd number, the best score of the round rests."""

    def stages(self) -> Sequence[Callable[..., Referee]]:
        return [partial(TotalsReferee, caveat="a tie, which is played again, counts as half")]

    def run(self, match: Match) -> Run:
        (referee,), latest, two = self.stages(), np.zeros(match.alive.shape), range(2, 3)
        for level in count(1):
            if not (waiting := _several(match.alive)).any():
                return
            players = waiting.sum(axis=1, keepdims=True)
            waiting &= ~(_first(best_among(waiting, latest), 1) & (players % 2 == 1))
            title = "Championship" if players.max() == 2 else f"Round {level}"
            verdict = "wins" if players.max() == 2 else "goes through"
            while waiting.any():
                fixture = Fixture(title, referee, _first(waiting, 2), waiting, two, verdict=verdict)
                pair, through, merit = yield from _play(fixture)
                for _ in range(MOST_REMATCHES):
                    rematch = Fixture(f"{title}, again", referee, _several(through))
                    again = yield from _play(rematch._replace(verdict=verdict))
                    through = through & ~again.played | again.through
                    merit = np.where(again.played, again.merit, merit)
                match.alive = match.alive & ~pair | _first(through, 1)
                latest, waiting = np.where(pair, merit, latest), waiting & ~pair


@dataclass(frozen=True)
class Qualifiers(Series):
    """A player may enter two qualifiers. Winning both lets a runner-up into the final."""

    qualifiers: int
    """How many there are. With 0, there are enough for two games each at tables of four."""

    def stages(self, places: int = 1) -> Sequence[Callable[..., Referee]]:
        caveat = "wildcards and the other qualifier are left aside"
        places = 2 if self.qualifiers == 2 else places
        return [partial(TotalsReferee, places=places, is_final=False, caveat=caveat), TotalsReferee]

    def run(self, match: Match) -> Run:
        shape, players = match.alive.shape, np.arange(match.alive.shape[1])
        games = self.qualifiers or 2 * math.ceil(len(players) / 4)
        if not 2 <= games <= len(players):
            raise MatchError(
                f"{len(players)} players can have 2 to {len(players)} qualifiers, not {games}."
            )
        qualifier, final = self.stages(2 if games == 2 else 1)
        entries, wins = np.zeros(shape, dtype=int), np.zeros(shape, dtype=int)
        as_runner_up = np.full(shape, -np.inf)
        mixed = players % 2 * len(players) + players
        for game, seats in enumerate(np.array_split(np.tile(players, 2), games), start=1):
            eligible = _several(entries < 2)
            queue = count_ahead(eligible, -entries, -np.where(entries, mixed, players))
            title, sizes = f"Qualifier {game} of {games}", range(2, len(players) + 1)
            fixture = Fixture(title, qualifier, eligible & (queue < len(seats)), eligible, sizes)
            played, through, merit = yield from _play(fixture)
            entries, wins = entries + played, wins + through
            is_runner_up = best_among(played & ~through, merit)
            as_runner_up = np.maximum(as_runner_up, np.where(is_runner_up, merit, -np.inf))
        hopeful = np.isfinite(as_runner_up) & (wins == 0)
        wildcards = (wins == 2).sum(axis=1, keepdims=True)
        match.alive = (wins > 0) | hopeful & (count_ahead(hopeful, as_runner_up) < wildcards)
        result = yield from _play(Fixture("Final", final, _several(match.alive), verdict="wins"))
        match.alive = match.alive & ~result.played | result.through


@dataclass(frozen=True)
class Sets(Series):
    """Small tables add up games of several kinds, and their winners meet in a final."""

    kinds: tuple[str, ...]
    """Built-in games, with "" for the match's own."""
    games: Sequence[int]
    """How many games of each kind are played."""
    unit = "points"

    def __post_init__(self) -> None:
        if len(self.games) != len(self.kinds) or not self.games[0] or sum(self.games) > MOST_GAMES:
            raise MatchError(
                f"games has {len(self.kinds)} numbers, as in [3, 2, 1]. The first is at least 1, "
                f"and they add up to at most {MOST_GAMES}."
            )

    def rules_of(self, stage: int) -> Rules | None:
        by_game = [kind for kind, n in zip(self.kinds, self.games, strict=True) for _ in range(n)]
        return _built_in(name) if (name := [*by_game, ""][stage]) else None

    def stages(self) -> Sequence[Callable[..., Referee]]:
        return [*_adding(sum(self.games), is_final=False), TotalsReferee]

    def run(self, match: Match) -> Run:
        *games, final = self.stages()
        waiting = match.alive.copy()
        for number in count(1):
            if not waiting.any():
                break
            table, sizes = _table(waiting, 3), range(2, 4)
            for game, referee in enumerate(games):
                title = f"Table {number}, game {game + 1}"
                referee = partial(referee, carry=match.points)
                eligible = None if game else waiting
                fixture = Fixture(title, referee, table, eligible, sizes, self.rules_of(game), "")
                table, _, merit = yield from _play(fixture)
                match.points = match.points + merit
            match.alive = match.alive & ~table | best_among(table, match.points)
            waiting = waiting & ~table
        waiting, merit = _several(match.alive), np.zeros(match.alive.shape)
        if waiting.sum(axis=1).max() > 4:
            final = partial(final, caveat="the other tables of the final are left aside")
        while waiting.any():
            fixture = Fixture("Final", final, _table(waiting, 4), waiting, range(1, 5), verdict="")
            result = yield from _play(fixture)
            merit, waiting = merit + result.merit, waiting & ~result.played
        match.alive = best_among(match.alive, merit)
