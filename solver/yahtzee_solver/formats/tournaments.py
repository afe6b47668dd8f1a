"""The series that seat their players at several tables: brackets, qualifiers and sets."""

import math
from collections.abc import Callable, Generator, Sequence
from dataclasses import dataclass
from functools import cache, partial
from itertools import count

import numpy as np

from yahtzee_solver.arrays import Bools, Ints
from yahtzee_solver.errors import MatchError
from yahtzee_solver.formats.cards import best_among, count_ahead
from yahtzee_solver.formats.referees.referee import Referee
from yahtzee_solver.formats.referees.totals import TotalsReferee
from yahtzee_solver.formats.series import (
    MOST_GAMES,
    Fixture,
    Match,
    Result,
    Run,
    Series,
    adding,
    play_fixture,
)
from yahtzee_solver.io.rule_files import load_rules
from yahtzee_solver.rules.game import Rules

MOST_REMATCHES = 5
"""After this many tied games in a row, the player who is listed first goes through."""
_built_in = cache(load_rules)


def _first(among: Bools, size: Ints | int) -> Bools:
    return among & (among.cumsum(axis=1) <= size)


def _several(among: Bools) -> Bools:
    """`among`, in the matches where that is more than one player."""
    several: Bools = among & (among.sum(axis=1, keepdims=True) > 1)
    return several


def _table(waiting: Bools, seats: int) -> Bools:
    """The next of the fewest tables, as even as can be, that seat those who wait."""
    players = waiting.sum(axis=1, keepdims=True)
    tables = np.maximum(np.ceil(players / seats), 1)
    return _first(waiting, np.ceil(players / tables).astype(np.int64))


class Bracket(Series):
    """Pairs play until one is left. Among an odd number, the best score of the round rests."""

    def stages(self) -> Sequence[Callable[..., Referee]]:
        return [partial(TotalsReferee, goal="win this bout, counting a tie as half")]

    def run(self, match: Match) -> Run:
        (referee,) = self.stages()
        latest = np.zeros(match.alive.shape)
        for level in count(1):
            waiting = _several(match.alive)
            if not waiting.any():
                return
            players = waiting.sum(axis=1, keepdims=True)
            has_bye = _first(best_among(waiting, latest), 1) & (players % 2 == 1)
            waiting &= ~has_bye
            is_last = players.max() == 2
            title = "Championship" if is_last else f"Round {level}"
            verdict = "wins" if is_last else "goes through"
            while waiting.any():
                pair = _first(waiting, 2)
                bout = Fixture(title, referee, pair, waiting, range(2, 3), verdict=verdict)
                played, through, merit = yield from self._settle(bout)
                match.alive = (match.alive & ~played) | through
                latest = np.where(played, merit, latest)
                waiting = waiting & ~played

    def _settle(self, bout: Fixture) -> Generator[Fixture, Referee, Result]:
        """Have a bout played, and played again while it is tied."""
        played, through, merit = yield from play_fixture(bout)
        for _ in range(MOST_REMATCHES):
            tied = _several(through)
            rematch = Fixture(f"{bout.title}, again", bout.referee, tied, verdict=bout.verdict)
            again = yield from play_fixture(rematch)
            through = (through & ~again.played) | again.through
            merit = np.where(again.played, again.merit, merit)
        return Result(played, _first(through, 1), merit)


@dataclass(frozen=True)
class Qualifiers(Series):
    """A player may enter two qualifiers. Winning both lets a runner-up into the final."""

    qualifiers: int
    """How many there are. With 0, there are enough for two games each at tables of four."""

    def stages(self, places: int = 1) -> Sequence[Callable[..., Referee]]:
        places = 2 if self.qualifiers == 2 else places
        goal = "be a winner of this qualifier"
        return [partial(TotalsReferee, places=places, is_final=False, goal=goal), TotalsReferee]

    def _count(self, players: int) -> int:
        games = self.qualifiers or 2 * math.ceil(players / 4)
        if not 2 <= games <= players:
            raise MatchError(f"{players} players can have 2 to {players} qualifiers, not {games}.")
        return games

    def run(self, match: Match) -> Run:
        shape = match.alive.shape
        players = np.arange(shape[1])
        games = self._count(len(players))
        qualifier, final = self.stages(2 if games == 2 else 1)
        entries = np.zeros(shape, dtype=int)
        wins = np.zeros(shape, dtype=int)
        as_runner_up = np.full(shape, -np.inf)
        # Second entries take every other player first, so that the tables are not the same again.
        second_order = players % 2 * len(players) + players
        table_sizes = [len(each) for each in np.array_split(range(2 * len(players)), games)]
        any_size = range(2, len(players) + 1)
        for game, size in enumerate(table_sizes, start=1):
            eligible = _several(entries < 2)
            queue = count_ahead(eligible, -entries, -np.where(entries, second_order, players))
            drawn = eligible & (queue < size)
            fixture = Fixture(f"Qualifier {game} of {games}", qualifier, drawn, eligible, any_size)
            played, through, merit = yield from play_fixture(fixture)
            entries = entries + played
            wins = wins + through
            is_runner_up = best_among(played & ~through, merit)
            as_runner_up = np.maximum(as_runner_up, np.where(is_runner_up, merit, -np.inf))
        hopeful = np.isfinite(as_runner_up) & (wins == 0)
        wildcards = (wins == 2).sum(axis=1, keepdims=True)
        has_wildcard = hopeful & (count_ahead(hopeful, as_runner_up) < wildcards)
        match.alive = (wins > 0) | has_wildcard
        fixture = Fixture("Final", final, _several(match.alive), verdict="wins")
        result = yield from play_fixture(fixture)
        match.alive = (match.alive & ~result.played) | result.through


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

    @property
    def _by_game(self) -> list[str]:
        return [kind for kind, n in zip(self.kinds, self.games, strict=True) for _ in range(n)]

    def rules_of(self, stage: int) -> Rules | None:
        name = [*self._by_game, ""][stage]  # The final is of the match's own game.
        return _built_in(name) if name else None

    def stages(self) -> Sequence[Callable[..., Referee]]:
        return [*adding(self._by_game, is_final=False), TotalsReferee]

    def _fixture(self, match: Match, number: int, game: int, table: Bools) -> Fixture:
        referee = partial(self.stages()[game], carry=match.points)
        title = f"Table {number + 1}, game {game + 1}"
        return Fixture(title, referee, table, rules=self.rules_of(game), verdict="")

    def _play_tables(self, match: Match) -> Run:
        """One table after another, unless a record has them side by side."""
        waiting = match.alive.copy()
        tables: list[Bools] = []
        played: list[int] = []
        while True:
            due = [
                self._fixture(match, number, played[number], table)
                for number, table in enumerate(tables)
                if played[number] < sum(self.games)
            ]
            if waiting.any():
                first = self._fixture(match, len(tables), 0, _table(waiting, 3))
                due.append(first._replace(eligible=waiting, sizes=range(2, 4)))
            if not due:
                return
            table, _, merit = yield from play_fixture(due[0]._replace(others=tuple(due[1:])))
            if (table & waiting).any():
                waiting = waiting & ~table
                tables.append(table)
                played.append(0)
            number = next(n for n, each in enumerate(tables) if (each & table).any())
            played[number] += 1
            match.points = match.points + merit
            if played[number] == sum(self.games):
                match.alive = (match.alive & ~table) | best_among(table, match.points)

    def run(self, match: Match) -> Run:
        yield from self._play_tables(match)
        final = self.stages()[-1]
        waiting = _several(match.alive)
        merit = np.zeros(match.alive.shape)
        if waiting.sum(axis=1).max() > 4:
            final = partial(final, caveat="the other tables of the final are left aside")
        while waiting.any():
            fixture = Fixture("Final", final, _table(waiting, 4), waiting, range(1, 5), verdict="")
            result = yield from play_fixture(fixture)
            merit = merit + result.merit
            waiting = waiting & ~result.played
        match.alive = best_among(match.alive, merit)
