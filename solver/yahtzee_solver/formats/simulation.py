"""Seeded matches between strategies, with the seats rotated."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import count
from typing import Any, NamedTuple

import numpy as np

from yahtzee_solver.advice.solver import Solver
from yahtzee_solver.advice.strategies import greedy_worth
from yahtzee_solver.arrays import Array, Floats, Ints
from yahtzee_solver.errors import MatchError, quote, suggest
from yahtzee_solver.formats.cards import Scorecards, ScoredHands, seating
from yahtzee_solver.formats.catalogue import Format, find_format
from yahtzee_solver.formats.referees.referee import Referee
from yahtzee_solver.formats.series import Match, Series
from yahtzee_solver.formats.strategies.choice import strategy_for
from yahtzee_solver.formats.strategies.solved_games import SolvedGames
from yahtzee_solver.formats.strategies.strategy import FORBIDDEN, FormatStrategy
from yahtzee_solver.rules.game import Rules
from yahtzee_solver.sampling import check_seed, whole_number

MOST_MATCHES = 10_000_000
_AT_ONCE = 2_520
"""Matches that are played side by side. Results depend on this, as they do on the seed."""


def _greedy(strategy: FormatStrategy, rows: Ints) -> Floats:
    rules, cards, place = strategy.rules, strategy.cards, (rows, strategy.seat)
    return rules.sign * greedy_worth(rules, cards.filled[place], cards.counters[place])


STRATEGIES: dict[str, Callable[[FormatStrategy, Ints], Floats]] = {
    "win": lambda strategy, rows: strategy.worth(rows),
    "optimal": lambda strategy, rows: strategy.means(rows),
    "greedy": _greedy,
}


class PlayerResult(NamedTuple):
    """How one player fared. A tie divides the win, and each member of a team has the team's."""

    strategy: str
    team: int
    win_rate: float
    standard_error: float


@dataclass(frozen=True)
class MatchResult:
    """The outcome of simulated matches."""

    format: str
    rules: Rules
    settings: Mapping[str, object]
    games: int
    seed: int
    players: tuple[PlayerResult, ...]
    no_winner_rate: float

    def to_json(self) -> dict[str, Any]:
        """The result as the JSON that `yahtzee match` prints."""
        return {
            **self.rules.to_json(),
            "format": self.format,
            "settings": dict(self.settings),
            "games": self.games,
            "seed": self.seed,
            "players": [player._asdict() for player in self.players],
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
    """Play `games` matches of a format between strategies: `win`, `optimal` or `greedy`.

    `solver` gives the rules, if they are not the format's own, and the threads, which do not
    change the result.
    """
    chosen, settings = find_format(format), dict(settings or {})
    strategies = _read_strategies(players)
    chosen.check_players(len(strategies))
    games, seed = whole_number("games", games, 1, MOST_MATCHES), check_seed(seed)
    series = chosen.series(settings)
    solver = solver or Solver(chosen.rules)
    rules, solved = series.kind.adapt(solver.rules), SolvedGames(solver)
    sums, squares, unwon, done = np.zeros(len(strategies)), np.zeros(len(strategies)), 0, 0
    with solver.reporter.task(f"Playing {chosen.name}") as progress:
        progress(0, games)
        for shares in play_matches(chosen, series, rules, strategies, games, seed, solved):
            sums, squares = sums + shares.sum(axis=0), squares + (shares**2).sum(axis=0)
            unwon, done = unwon + int((~shares.any(axis=1)).sum()), done + len(shares)
            progress(done, games)
    variances = np.maximum(squares - sums**2 / games, 0) / max(games - 1, 1)
    teams = chosen.team_numbers(len(strategies))
    results = tuple(
        PlayerResult(strategy, int(team) + 1, float(won) / games, math.sqrt(variance / games))
        for strategy, team, won, variance in zip(strategies, teams, sums, variances, strict=True)
    )
    return MatchResult(chosen.name, rules, settings, games, seed, results, unwon / games)


def _read_strategies(players: Sequence[str]) -> list[str]:
    names = players.split(",") if isinstance(players, str) else players
    strategies = [str(name).strip().lower() for name in names]
    for name in strategies:
        if name not in STRATEGIES:
            raise MatchError(f"There is no strategy {quote(name)}. {suggest(name, STRATEGIES)}")
    return strategies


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
    series: Series,
    rules: Rules,
    strategies: Sequence[str],
    matches: int,
    seed: int,
    solved: SolvedGames,
) -> Iterator[Floats]:
    """[match, player]: the shares of the win, for some of the matches at a time."""
    teams = format.team_numbers(len(strategies))
    for first in range(0, matches, _AT_ONCE):
        numbers = np.arange(first, min(first + _AT_ONCE, matches))
        entrants, state = rotations(teams)[numbers % len(teams)], Match(len(numbers), teams)
        by_place, run = np.array(strategies)[entrants], series.run(state)
        with suppress(StopIteration):
            fixture = next(run)
            for game in count():
                cards = Scorecards(fixture.rules or rules, seating(fixture.playing), teams)
                referee = fixture.referee(cards)
                by_seat = np.take_along_axis(by_place, cards.players, axis=1)
                play_game(referee, by_seat, solved, (seed, first, game))
                fixture = run.send(referee)
        shares = np.empty(entrants.shape)
        np.put_along_axis(shares, entrants, state.shares(), axis=1)
        yield shares


def play_game(
    referee: Referee, strategies: Array, solved: SolvedGames, seed: tuple[int, ...]
) -> None:
    """Play a referee to its end. `strategies` is [match, seat], by name."""
    from yahtzee_solver.engine.forward.choices import draw_dice, play_turns

    rules, matches = referee.rules, len(referee.over)
    while not referee.over.all():
        rows, seat, strategy = referee.movers(), referee.seat, strategy_for(referee, solved)
        random = np.random.default_rng([*seed, referee.round, seat])
        draws, luck = draw_dice(rules, random, matches)[rows], random.random(matches)
        to_win = strategies[rows, referee.deciders(rows)] == "win"
        if len(some := rows[to_win]):
            referee.declare(some, strategy.propose(some))
        if len(some := rows[~to_win]):
            referee.declare(some, strategy.presume(some, luck[some]))
        worth = np.empty((len(rows), rules.outcomes.count))
        for name, worth_of in STRATEGIES.items():
            if (uses := strategies[rows, seat] == name).any():
                worth[uses] = worth_of(strategy, rows[uses])
        worth[~referee.allowed(rows)] = FORBIDDEN
        filled = referee.cards.filled[rows, seat]
        referee.play(rows, ScoredHands(*play_turns(rules, filled, worth, draws, solved.threads)))
