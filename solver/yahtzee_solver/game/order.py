"""Whose turn it is, and in which order the lines of a record are taken."""

from collections import deque
from collections.abc import Iterator, Sequence

from yahtzee_solver.formats.referees.referee import Referee
from yahtzee_solver.position import Position
from yahtzee_solver.records.record import TurnLog
from yahtzee_solver.records.turns import PlayedTurn


def whose_turn(
    cards: Sequence[Position], played: Sequence[PlayedTurn], referee: Referee
) -> int | None:
    """The seat to move, or None once the game is over.

    A turn that has begun goes on. Otherwise it is one of the players with the most boxes open:
    the first of them after the player who moved last.
    """
    if played and not played[-1].turn.is_finished:
        return played[-1].turn.player
    if referee.over[0]:
        return None
    moves = (each.turn for each in reversed(played))
    last = next((turn.player for turn in moves if turn.total is None and not turn.resigns), -1)
    seats = [(last + 1 + step) % len(cards) for step in range(len(cards))]
    playing = [seat for seat in seats if referee.active[0, seat] and not cards[seat].is_over]
    return max(playing, key=lambda seat: cards[seat].unfilled.bit_count(), default=None)


def lines_that_count(
    lines: Sequence[TurnLog], cards: Sequence[Position], referee: Referee, *, is_match: bool
) -> Iterator[int]:
    """The places of the lines to take, in order. The caller takes each before asking for the next.

    Where totals decide, lines count as they are written. Where the referee judges each round, a
    line waits for its player's turn, however the players' lines are mixed.
    """
    if referee.judges_turns:
        return _by_rounds(lines, cards, referee)
    return _as_written(lines, cards, referee, is_match)


def _as_written(
    lines: Sequence[TurnLog], cards: Sequence[Position], referee: Referee, is_match: bool
) -> Iterator[int]:
    """A match passes over a line after a card's end. In a plain game, that line is an error."""
    for place, line in enumerate(lines):
        if cards[line.player].is_over:
            counts = line.total is not None or not is_match
        else:
            counts = cards[line.player].filled.bit_count() < _rounds_for(line.player, referee)
        if counts:
            yield place


def _rounds_for(seat: int, referee: Referee) -> int:
    """How many rounds a seat had before it went out, or an exit ended the game."""
    for out, round_of_exit, _ in referee.exits:
        if out[0, seat]:
            return round_of_exit
    if referee.exits and referee.over[0]:
        _, round_of_exit, _ = referee.exits[-1]
        return round_of_exit
    return len(referee.rules.boxes)


def follows_gap(lines: Sequence[TurnLog], cards: Sequence[Position], referee: Referee) -> bool:
    """Whether the first of a record's remaining lines comes after a turn that the record lacks."""
    seat = lines[0].player
    if cards[seat].is_over:
        return False
    turn = cards[seat].filled.bit_count()
    for other, card in enumerate(cards):
        to_come = [line for line in lines if line.player == other]
        is_ending = card.is_over or any(line.resigns or line.total is not None for line in to_come)
        needed = turn + 1 if other < seat else turn
        is_short = card.filled.bit_count() + len(to_come) < needed
        if is_short and referee.active[0, other] and not is_ending:
            return True
    return False


def _by_rounds(
    lines: Sequence[TurnLog], cards: Sequence[Position], referee: Referee
) -> Iterator[int]:
    queues: list[deque[int]] = [deque() for _ in cards]
    for place, line in enumerate(lines):
        queues[line.player].append(place)
    while not referee.over[0]:
        still_in = (queue for seat, queue in enumerate(queues) if referee.active[0, seat])
        leaving = next((queue for queue in still_in if queue and lines[queue[0]].resigns), None)
        queue = queues[referee.seat] or leaving
        if not queue:
            break
        place = queue.popleft()
        yield place
        if not lines[place].is_finished:
            return
    for card, queue in zip(cards, queues, strict=True):
        if card.is_over:  # A total after a finished card is only checked.
            yield from (place for place in queue if lines[place].total is not None)
