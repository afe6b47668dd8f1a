"""A recorded game on its players' cards: what each turn paid, or the rule that it broke."""

from __future__ import annotations

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from yahtzee_solver.errors import PositionError
from yahtzee_solver.position import Position
from yahtzee_solver.records.record import Problem, Record, Turn, play_turn, write_outcome
from yahtzee_solver.rules.outcomes import ILLEGAL


class Played(NamedTuple):
    """A turn and the cards on either side of it. Their totals are known."""

    turn: Turn
    before: Position
    after: Position
    penalty: float | None = None
    """What was deducted, if the box was of the wrong group."""


def opening_card(record: Record, seat: int) -> Position:
    """A player's starting card. If its total is not known, the count begins at 0."""
    card = record.start(seat)
    return replace(card, total=card.total or 0.0)


def replay(record: Record) -> list[list[Played]] | Problem:
    """The turns of each seat, or the first illegal move."""
    cards = [opening_card(record, seat) for seat in range(len(record.players))]
    played: list[list[Played]] = [[] for _ in cards]
    for turn, outcome in zip(record.turns, _outcomes(record), strict=True):
        try:
            step = _play(cards[turn.player], turn, outcome)
        except PositionError as error:
            return Problem(record.source, turn.line, str(error))
        cards[turn.player] = step.after
        played[turn.player].append(step)
    return played


def _outcomes(record: Record) -> list[int]:
    """The outcome of every turn, or `ILLEGAL`. One look-up for all is far quicker than one each."""
    filled = [record.start(seat).filled for seat in range(len(record.players))]
    rows = []
    for turn in record.turns:
        is_scored = turn.box is not None
        move = (turn.hands[-1], len(turn.hands), turn.box) if is_scored else (0, 1, 0)
        rows.append((filled[turn.player], *move))
        filled[turn.player] |= is_scored << (turn.box or 0)
    cards, hands, rolls, boxes = np.array(rows, dtype=np.int64).reshape(-1, 4).T
    found = record.rules.outcomes.find(cards, hands, rolls)
    return list(found[np.arange(len(rows)), boxes].tolist())


def _play(card: Position, turn: Turn, outcome: int) -> Played:
    rules = card.rules
    if not card.unfilled or (rules.lives and card.is_over):
        reason = "a zero has ended it" if card.unfilled else "the card is full"
        raise PositionError(f"The game is over: {reason}. Begin another with a game: line.")
    if turn.box is None:
        return Played(turn, card, card)
    if rules.order and rules.order.deducts:
        return _play_by_rounds(card, turn, turn.box, rules.order.groups)
    after = play_turn(card, turn) if outcome == ILLEGAL else write_outcome(card, turn, outcome)
    return Played(turn, card, after)


def _play_by_rounds(card: Position, turn: Turn, box: int, groups: tuple[int, ...]) -> Played:
    """A turn where the groups go by the count of rounds, whatever was filled in them.

    A round whose own group is full may use another without penalty.
    """
    outcomes, grouped = card.rules.outcomes, sum(groups)
    if not (grouped & card.unfilled) >> box & 1:
        return Played(turn, card, play_turn(card, turn))
    case = outcomes.cases.find(card.filled, turn.hands[-1])
    out_of_turn, outcome = outcomes.table[len(turn.hands) - 1, :, case, box].tolist()
    after = write_outcome(card, turn, outcome)
    due = groups[(card.filled & grouped).bit_count() % len(groups)] & card.unfilled
    if not due or due >> box & 1 or out_of_turn != ILLEGAL:
        return Played(turn, card, after)
    counters = card.counter_array
    paid = outcomes.parts[0, outcomes.flags(counters), outcome]
    penalty = float(paid * outcomes.scale(card.filled, counters))
    return Played(turn, card, replace(after, total=(after.total or 0) - penalty), penalty)
