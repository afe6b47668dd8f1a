"""Some records as games to review. A fault in one game leaves the others to be reviewed."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from yahtzee_solver.errors import Message, PositionError
from yahtzee_solver.game.game import Game, RefusedError
from yahtzee_solver.game.replay import competition_of, replay, replay_game
from yahtzee_solver.records.record import Problem, Record
from yahtzee_solver.records.turns import PlayedTurn, play_turn

_LONGEST_MATCH = 100
"""So many games are searched for a match's entrants."""
_Refereed = Game | RefusedError


class Replayed(NamedTuple):
    """A game whose moves are all legal."""

    game: Game
    seats: list[list[PlayedTurn]]
    """Each player's turns, those that do not count for the result included."""
    obstacle: str = ""
    """Why its format's referee refuses it. It has then been replayed as a plain game."""


def replay_all(records: Sequence[Record]) -> Iterator[Replayed | Problem]:
    """The games of one file that name the same format are matches of it, one after another."""
    latest: dict[tuple[str, str], _Refereed] = {}
    for place, record in enumerate(records):
        found = None
        if record.format:
            match = record.source, record.format
            ahead = records[place : place + _LONGEST_MATCH]
            to_come = [each for each in ahead if (each.source, each.format) == match]
            latest[match] = found = _next_in_match(to_come, latest.get(match))
        try:
            yield _replayed(record, found)
        except RefusedError as refusal:
            yield refusal.problem


def _next_in_match(to_come: Sequence[Record], before: _Refereed | None) -> _Refereed:
    """The first of some games after the one before it, or else as the start of a new match."""
    try:
        if isinstance(before, Game) and _goes_on(before):
            return replay_game(to_come[0], before.competition, before.games)
        competition = competition_of(to_come)
        if isinstance(before, RefusedError) and not competition.has_one_game:
            return before  # Without that game, the aim of this one is not known.
        return replay_game(to_come[0], competition, ())
    except RefusedError as refusal:
        return refusal


def _goes_on(game: Game) -> bool:
    return not game.competition.has_one_game and game.standings.due is not None


def _replayed(record: Record, refereed: _Refereed | None) -> Replayed:
    if isinstance(refereed, Game):
        return Replayed(refereed, _turns_by_seat(refereed))
    game = replay([replace(record, format="", aim=record.objective)])
    return Replayed(game, _turns_by_seat(game), Message(refereed) if refereed else "")


def _turns_by_seat(game: Game) -> list[list[PlayedTurn]]:
    seats: list[list[PlayedTurn]] = [[] for _ in game.names]
    for played in game.played:
        seats[played.turn.player].append(played)
    cards = list(game.cards)
    for line in game.uncounted:
        card = cards[line.player]
        if card.is_over and card.unfilled:
            continue  # People roll on for fun after the zero that has put them out.
        try:
            played = play_turn(card, line)
        except PositionError as error:
            raise RefusedError(game.record, line, error) from None
        cards[line.player] = played.after
        seats[line.player].append(played)
    return [list(_counted_from_zero(turns)) for turns in seats]


def _counted_from_zero(turns: Sequence[PlayedTurn]) -> Iterator[PlayedTurn]:
    """A player's turns. If the total of their starting card is not known, it is taken as 0."""
    total: float | None = 0.0
    for played in turns:
        if played.before.total is not None:
            yield played
            continue
        before = replace(played.before, total=total)
        if played.after.total is not None:
            yield played._replace(before=before)
            continue
        counted = play_turn(before, played.turn)
        total = counted.after.total
        yield counted
