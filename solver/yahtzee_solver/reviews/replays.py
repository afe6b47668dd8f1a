"""Some records as games to review. A fault in one game leaves the others to be reviewed."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from yahtzee_solver.errors import Message, PositionError
from yahtzee_solver.game.game import Game, RefusedError
from yahtzee_solver.game.replay import competition_of, replay, replay_game
from yahtzee_solver.position import Position
from yahtzee_solver.records.record import Problem, Record
from yahtzee_solver.records.turns import PlayedTurn, play_turn


class Replayed(NamedTuple):
    """A game whose moves are all legal."""

    game: Game
    seats: list[list[PlayedTurn]]
    """Each player's turns, those that do not count for the result included."""
    obstacle: str = ""
    """Why its format's referee refuses it. It has then been replayed as a plain game."""


def replay_all(records: Sequence[Record]) -> Iterator[Replayed | Problem]:
    """The games of one file that name the same format are matches of it, one after another."""
    latest: dict[tuple[str, str], Game | RefusedError] = {}
    for place, record in enumerate(records):
        obstacle = ""
        try:
            if not record.format:
                game = replay([record])
            else:
                key = record.source, record.format
                latest[key] = found = _next_in_match(records, place, latest.get(key))
                if isinstance(found, RefusedError):
                    obstacle = Message(found)
                    found = replay([replace(record, format="", aim=record.objective)])
                game = found
            yield Replayed(game, _turns_by_seat(game), obstacle)
        except RefusedError as refusal:
            yield refusal.problem


def _next_in_match(
    records: Sequence[Record], place: int, before: Game | RefusedError | None
) -> Game | RefusedError:
    """A record's game after the one before it. Once a game is refused, so are those after it."""
    record = records[place]
    if isinstance(before, RefusedError):
        return before
    try:
        if before and before.standings.due and not before.competition.has_one_game:
            return replay_game(record, before.competition, before.games)
        match = record.source, record.format
        to_come = [each for each in records[place:] if (each.source, each.format) == match]
        return replay_game(record, competition_of(to_come), ())
    except RefusedError as refusal:
        return refusal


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
        before: Position = replace(played.before, total=total)
        if played.after.total is not None:
            yield played._replace(before=before)
            continue
        counted = play_turn(before, played.turn)
        total = counted.after.total
        yield counted
