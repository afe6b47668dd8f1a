"""How games make a match: who plays in each, and who goes on.

A series is a generator. It yields each game that it needs and is sent its referee at the end, so
the same code runs on games that are simulated and on games that are read from a record.
The series that have several tables are in `tournaments.py`.
"""

from collections.abc import Callable, Generator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from yahtzee_solver.arrays import Bools, Floats, Ints
from yahtzee_solver.errors import MatchError
from yahtzee_solver.formats.cards import Scorecards, best_among, count_ahead, prizes_for
from yahtzee_solver.formats.referees.referee import Referee, shares_of
from yahtzee_solver.formats.referees.totals import TotalsReferee
from yahtzee_solver.rules.game import Rules

MOST_PLAYERS = 16
MOST_GAMES = 20
"""The most games that a setting may list."""


class Match:
    """The state of many matches between games. Arrays are [match, player]."""

    def __init__(self, matches: int, teams: Ints) -> None:
        self.teams = teams
        self.team_size = int((teams == teams[0]).sum())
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
    others: tuple["Fixture", ...] = ()
    """Games at other tables, any of which may come first."""


class Result(NamedTuple):
    """[match, player]: how a game went."""

    played: Bools
    through: Bools
    merit: Floats


Run: TypeAlias = Generator[Fixture, Referee, None]


def play_fixture(fixture: Fixture) -> Generator[Fixture, Referee, Result]:
    """Have a game played, in those matches that have players for it."""
    if not fixture.playing.any():
        return Result(fixture.playing, fixture.playing, np.zeros(fixture.playing.shape))
    referee = yield fixture
    cards = referee.cards
    players = fixture.playing.shape[1]
    return Result(
        played=cards.by_player(cards.seated, players),
        through=cards.by_player(referee.winners(), players),
        merit=cards.by_player(cards.merit, players),
    )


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
        self.kind = kind
        self._terms = terms

    def stages(self) -> Sequence[Callable[..., Referee]]:
        return [partial(self.kind, **self._terms)]

    def run(self, match: Match) -> Run:
        fixture = Fixture("", self.stages()[0], match.alive, verdict="wins")
        match.alive = (yield from play_fixture(fixture)).through


def adding(games: Sequence[str], **terms: Any) -> list[Callable[..., Referee]]:
    """Games whose totals are added up. Each is a built-in game, or "" for the match's own."""
    stages: list[Callable[..., Referee]] = []
    for game in range(len(games)):
        carry = np.zeros((1, MOST_PLAYERS)) if game else None
        stages.append(partial(TotalsReferee, later=games[game + 1 :], carry=carry, **terms))
    return stages


@dataclass(frozen=True)
class Sum(Series):
    """Everyone plays every game, and experience points are added up."""

    games: int
    xp_per_point: float
    xp_by_place: Sequence[float]
    unit = "XP"

    def stages(self) -> Sequence[Callable[..., Referee]]:
        if not self.xp_per_point:
            return [partial(TotalsReferee, caveat="each game is played to win it")] * self.games
        prizes = tuple(each / self.xp_per_point for each in self.xp_by_place)
        return adding([""] * self.games, prizes=prizes if any(prizes) else ())

    def run(self, match: Match) -> Run:
        for game, referee in enumerate(self.stages()):
            if self.xp_per_point:
                referee = partial(referee, carry=match.points / self.xp_per_point)
            result = yield from play_fixture(
                Fixture(f"Game {game + 1}", referee, match.alive, verdict="")
            )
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
            match.alive = (yield from play_fixture(fixture)).through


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
            result = yield from play_fixture(Fixture(f"Game {game}", referee, playing))
            match.alive = (match.alive & ~playing) | result.through
        result = yield from play_fixture(Fixture("Final", final, match.alive, verdict="wins"))
        match.alive = result.through
