"""The match that a real game is part of: its entrants, and which game is due."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from yahtzee_solver.errors import MatchError
from yahtzee_solver.formats.cards import NOBODY, Scorecards
from yahtzee_solver.formats.catalogue import FORMATS, Format, find_format
from yahtzee_solver.formats.referees.referee import Referee
from yahtzee_solver.formats.series import Fixture, Match, Single
from yahtzee_solver.records.headings import split_players
from yahtzee_solver.records.record import Record, check_players, name_key
from yahtzee_solver.rules.game import Rules
from yahtzee_solver.text import in_a_row, printable

STANDARD = FORMATS["standard"]
ENTRANTS = "entrants"
"""The setting that lists a match's players, where its first game does not seat them all."""


class Standings(NamedTuple):
    """A match after some finished games."""

    match: Match
    due: Fixture | None
    """The game that comes next; None once the match is decided."""


class Competition:
    """A format with its settings, its rules and its entrants. It never changes."""

    def __init__(
        self, format: Format, settings: Mapping[str, object], rules: Rules, names: tuple[str, ...]
    ) -> None:
        self.format = format
        self.settings = settings
        self.names = names
        self.series = format.series(settings)
        self.rules = self.series.kind.adapt(rules)
        self._teams = format.team_numbers(len(names))

    @classmethod
    def of(cls, records: Sequence[Record]) -> Competition:
        """The match that the first of some games opens. The others may show more entrants."""
        first = records[0]
        if not first.format:
            return cls(STANDARD, {}, first.rules, first.players)
        format = find_format(first.format)
        settings = dict(first.settings)
        given = settings.pop(ENTRANTS, None)
        if given is not None:
            names = _read_entrants(given)
        elif isinstance(format.series(settings), Single):
            names = first.players
        else:
            names = _all_players(records)
        format.check_players(len(names))
        return cls(format, settings, first.rules, names)

    @property
    def has_one_game(self) -> bool:
        return isinstance(self.series, Single)

    def standings(self, finished: Sequence[Referee]) -> Standings:
        """Run the series through the games that are finished, each given by its referee."""
        match = Match(1, self._teams)
        run = self.series.run(match)
        try:
            due = next(run)
            for referee in finished:
                due = run.send(referee)
        except StopIteration:
            return Standings(match, None)
        return Standings(match, due)

    def rules_of(self, fixture: Fixture) -> Rules:
        return fixture.rules or self.rules

    def drawn(self, fixture: Fixture) -> tuple[str, ...]:
        """Those who are drawn to play a game, in their order."""
        return tuple(self.names[player] for player in np.flatnonzero(fixture.playing[0]))

    def fixture_for(self, record: Record, due: Fixture) -> Fixture:
        """Which of the games that are due a record is. Raises if it can be none of them."""
        if record.format and find_format(record.format) is not self.format:
            raise MatchError(
                f"This game is of {printable(record.format)}, not of {self.format.name}. "
                "Name the same format, or change its format: line."
            )
        fitting = (each for each in (due, *due.others) if self._admits(each, record.players))
        fixture = next(fitting, None)
        self._check_rules(record, fixture or due)
        if fixture is None:
            raise MatchError(
                f"{due.title or 'This game'} is for {self._whom(due)}, but the record has "
                f"{listed(record.players)}. Correct its players: line."
            )
        return fixture

    def empty_cards(self, fixture: Fixture, names: Sequence[str]) -> Scorecards:
        """The cards of these players, by seat, as a referee keeps them."""
        return Scorecards(self.rules_of(fixture), np.array([self._places(names)]), self._teams)

    def _check_rules(self, record: Record, fixture: Fixture) -> None:
        rules = self.rules_of(fixture)
        if self.series.kind.adapt(record.rules).outcomes.fingerprint != rules.outcomes.fingerprint:
            raise MatchError(
                f"{fixture.title} is played as {rules.label}, not as {record.rules.label}. "
                "Give it that rules: line."
            )

    def _places(self, names: Sequence[str]) -> list[int]:
        places = {name_key(name): place for place, name in enumerate(self.names)}
        return [places.get(name_key(name), NOBODY) for name in names]

    def _admits(self, fixture: Fixture, names: Sequence[str]) -> bool:
        sizes = (*fixture.sizes, fixture.playing.sum())
        return set(self._places(names)) <= set(_allowed(fixture)) and len(names) in sizes

    def _whom(self, fixture: Fixture) -> str:
        names = listed([self.names[player] for player in _allowed(fixture)])
        if fixture.eligible is None:
            return names
        sizes = fixture.sizes
        count = str(sizes[0]) if len(sizes) == 1 else f"{sizes[0]} to {sizes[-1]}"
        return f"{count} of {names}"


def listed(names: Sequence[str]) -> str:
    """Players as in a sentence: `Ann, Bob and Cy`."""
    return in_a_row([printable(name) or "the player" for name in names])


def _allowed(fixture: Fixture) -> list[int]:
    may_play = fixture.playing if fixture.eligible is None else fixture.eligible
    return list(np.flatnonzero(may_play).tolist())


def _all_players(records: Sequence[Record]) -> tuple[str, ...]:
    """In the order in which they appear, each as they are first spelt."""
    names: dict[str, str] = {}
    for record in records:
        for name in record.players:
            names.setdefault(name_key(name), name)
    return tuple(names.values())


def _read_entrants(given: object) -> tuple[str, ...]:
    names = list(map(str, given)) if isinstance(given, list | tuple) else split_players(str(given))
    check_players(names)
    return tuple(names)
