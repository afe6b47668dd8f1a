"""The win rates of strategies in seeded matches, as counted and with the luck taken out."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from yahtzee_solver.advice.solver import Solver
from yahtzee_solver.analysis.strategies import StrategyLike
from yahtzee_solver.arrays import Floats, Ints
from yahtzee_solver.display import Tabular
from yahtzee_solver.errors import MatchError, quote
from yahtzee_solver.formats.catalogue import find_format
from yahtzee_solver.formats.simulator import Simulator, rotations
from yahtzee_solver.rules.game import Rules
from yahtzee_solver.sampling import check_seed, whole_number

MOST_MATCHES = 10_000_000


class PlayerResult(NamedTuple):
    """How one player fared. A tie divides the win, and each member of a team has the team's."""

    strategy: str
    team: int
    win_rate: float
    standard_error: float
    adjusted_rate: float | None
    """The win rate with the luck of the dice taken out; None if the match has no chances."""
    adjusted_error: float | None
    """Its standard error."""


class SeatResult(NamedTuple):
    """How a place in the list of players fared, whoever took it."""

    seat: int
    win_rate: float
    standard_error: float
    adjusted_rate: float | None
    adjusted_error: float | None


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
    seats: tuple[SeatResult, ...]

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


class MatchSums:
    """Running sums of some figures of each match, kept apart for each rotation of the seats."""

    def __init__(self, rotations: int, figures: int) -> None:
        self._counts = np.zeros(rotations, dtype=np.int64)
        self._sums = np.zeros((rotations, figures))
        self._squares = np.zeros((rotations, figures))

    def add(self, rotation: Ints, values: Floats) -> None:
        """`rotation` is [match], and `values` is [match, figure]."""
        np.add.at(self._counts, rotation, 1)
        np.add.at(self._sums, rotation, values)
        np.add.at(self._squares, rotation, values**2)

    def means(self) -> Floats:
        means: Floats = self._sums.sum(axis=0) / self._counts.sum()
        return means

    def plain_errors(self) -> Floats:
        """The standard errors of the means, if all the matches were alike."""
        matches = self._counts.sum()
        scatter = self._squares.sum(axis=0) - matches * self.means() ** 2
        errors: Floats = np.sqrt(np.maximum(scatter, 0) / max(matches - 1, 1) / matches)
        return errors

    def errors(self) -> Floats:
        """The same from the scatter within each rotation.

        The rotations are taken in turn, so what they differ by is no noise. With the luck out, it
        can be most of the scatter.
        """
        matches = self._counts.sum()
        freedom = matches - len(self._counts)
        if freedom < 1:
            return self.plain_errors()
        scatter = (self._squares - self._sums**2 / self._counts[:, np.newaxis]).sum(axis=0)
        errors: Floats = np.sqrt(np.maximum(scatter, 0) / freedom / matches)
        return errors


def match(
    format: str,
    players: Sequence[StrategyLike],
    *,
    games: int = 1000,
    seed: int = 0,
    solver: Solver | None = None,
    settings: Mapping[str, object] | None = None,
) -> MatchResult:
    """Play `games` matches of a format between some players.

    Each is `win`, the format's stand-in, or any strategy that `simulate` takes: a built-in one's
    name, a function of your own, or another game's `Solver`. `solver` gives the rules, if they are
    not the format's own, and the threads, which do not change the result.
    """
    chosen = find_format(format)
    settings = dict(settings or {})
    solver = solver or Solver(chosen.rules)
    simulator = Simulator(chosen, settings, _listed(players), solver.store)
    count = len(simulator.players)
    chosen.check_players(count)
    games = whole_number("games", games, 1, MOST_MATCHES)
    seed = check_seed(seed)

    teams = chosen.team_numbers(count)
    place_of = np.argsort(rotations(teams), axis=1)
    counted = MatchSums(count, 2 * count)
    adjusted = MatchSums(count, 2 * count)

    def add(sample: MatchSums, rotation: Ints, by_place: Floats) -> None:
        """The players' figures come first, and then the seats'."""
        by_player = np.take_along_axis(by_place, place_of[rotation], axis=1)
        sample.add(rotation, np.hstack([by_player, by_place]))

    played = 0
    unwon = 0
    with solver.store.reporter.task(f"Playing {chosen.name}") as progress:
        progress(0, games)
        for rotation, shares, luck in simulator.play(games, seed):
            add(counted, rotation, shares)
            if luck is not None:
                add(adjusted, rotation, shares - luck)
            unwon += int((~shares.any(axis=1)).sum())
            played += len(shares)
            progress(played, games)

    figures = _figures(counted, adjusted if simulator.has_chances else None)
    by_player = tuple(
        PlayerResult(player.name, int(teams[number]) + 1, *figures[number])
        for number, player in enumerate(simulator.players)
    )
    by_seat = tuple(SeatResult(place + 1, *figures[count + place]) for place in range(count))
    rules = simulator.rules
    return MatchResult(chosen.name, rules, settings, games, seed, by_player, unwon / games, by_seat)


def _listed(players: Sequence[StrategyLike]) -> list[StrategyLike]:
    if isinstance(players, str):
        return list(players.split(","))
    if not isinstance(players, Iterable):
        raise MatchError(
            f"The players are a list, such as ['win', 'optimal'], not {quote(players)}."
        )
    return list(players)


def _figures(
    counted: MatchSums, adjusted: MatchSums | None
) -> list[tuple[float, float, float | None, float | None]]:
    rates = counted.means().tolist()
    errors = counted.plain_errors().tolist()
    if adjusted is None:
        return [(rate, error, None, None) for rate, error in zip(rates, errors, strict=True)]
    without_luck = adjusted.means().tolist(), adjusted.errors().tolist()
    return list(zip(rates, errors, *without_luck, strict=True))
