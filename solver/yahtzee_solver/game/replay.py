"""From the text of records to the games that they describe."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from yahtzee_solver.errors import MatchError, YahtzeeError
from yahtzee_solver.formats.catalogue import find_format
from yahtzee_solver.game.competition import ENTRANTS, STANDARD, Competition
from yahtzee_solver.game.game import Game, RefusedError
from yahtzee_solver.records.lines import named_format
from yahtzee_solver.records.reader import parse_records
from yahtzee_solver.records.record import Record


def read_records(text: str, source: str = "", format: str = "", **options: Any) -> list[Record]:
    """As `parse_records`, but a game that names no rules has those of its format."""
    try:
        usual = find_format(format or named_format(text) or STANDARD.name)
    except MatchError:
        usual = STANDARD  # The replay refuses the format, and names its line.
    return parse_records(text, source, default=usual.rules, **options)


def replay(
    records: Sequence[Record], format: str = "", settings: Mapping[str, object] | None = None
) -> Game:
    """The last of some games, with the others before it if they are of one match.

    With a `format`, they are all taken as one match of it. `settings` replace the first record's.
    """
    if format:
        records = [replace(record, format=record.format or format) for record in records]
    elif not records[-1].format:
        records = records[-1:]
    first = records[0]
    first = replace(
        first,
        format=format or records[-1].format,
        settings={**first.settings, **(settings or {})},
    )
    competition = competition_of([first, *records[1:]])
    games: tuple[Game, ...] = ()
    for record in records:
        games = replay_game(record, competition, games).games
    return games[-1]


def competition_of(records: Sequence[Record]) -> Competition:
    try:
        return Competition.of(records)
    except YahtzeeError as error:
        raise RefusedError(records[0], None, error) from None


def replay_game(record: Record, competition: Competition, earlier: tuple[Game, ...]) -> Game:
    """One game of a match. Whatever breaks a rule raises a `RefusedError` with its line."""
    try:
        game = Game.begin(record, competition, earlier)
    except YahtzeeError as error:
        raise RefusedError(record, None, error) from None
    return game.after(record.turns)


def first_record(entry: Record) -> Record:
    """The first game of a match, from a record that has the format and all the entrants."""
    competition = Competition.of([entry])
    fixture = competition.standings([]).due
    assert fixture is not None
    players = competition.drawn(fixture)
    places = [entry.players.index(name) for name in players]
    cards = {seat: entry.cards[place] for seat, place in enumerate(places) if place in entry.cards}
    settings = dict(entry.settings)
    if players != entry.players:
        settings[ENTRANTS] = list(entry.players)
    record = replace(
        entry,
        rules=competition.rules_of(fixture),
        players=players,
        cards=cards,
        title=fixture.title,
        settings=settings,
    )
    return Game.begin(record, competition).record
