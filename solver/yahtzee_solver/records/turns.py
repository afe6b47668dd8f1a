"""What a recorded turn does to its player's card, or the rule that it breaks."""

from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from yahtzee_solver.errors import PositionError
from yahtzee_solver.io.dice import show_dice
from yahtzee_solver.position import Position
from yahtzee_solver.records.record import TurnLog
from yahtzee_solver.records.results import (
    PartCard,
    after_box,
    after_points,
    after_total,
    dice_for,
    known_part,
)
from yahtzee_solver.rules.outcomes import ILLEGAL, bank_steps
from yahtzee_solver.rules.penalties import due_by_rounds
from yahtzee_solver.rules.scoring import on_roll


class PlayedTurn(NamedTuple):
    """A turn and its player's card on either side of it."""

    turn: TurnLog
    before: Position
    after: Position
    outcome: int | None = None
    """None if the turn has no box, is on a `PartCard`, or zeroes a box that no dice can miss."""
    penalty: float | None = None
    """What was deducted, if the box was of the wrong group."""

    @property
    def number(self) -> int:
        """Which of its player's turns it is, from 1."""
        return self.before.filled.bit_count() + 1

    @property
    def with_points(self) -> TurnLog:
        """The turn as it is written down, with the card points of its box."""
        if self.turn.box is None:
            return self.turn
        box = self.after.rules.box_ids[self.turn.box]
        return self.turn._replace(points=self.after.card.get(box, self.turn.points))

    @property
    def has_grades(self) -> bool:
        """Whether its moves can be graded: that takes its dice, and all of its card."""
        return bool(self.turn.hands) and not isinstance(self.before, PartCard)

    @property
    def is_zero_by_choice(self) -> bool:
        """Whether it has zeroed a box in which its dice would have scored."""
        turn = self.turn
        known = self.before.rules.outcomes
        if turn.box is None or turn.points != 0 or not self.before.rules.zero_by_choice:
            return False
        return bool(known.points[self.before.outcome(turn.box, turn.hands[-1], len(turn.hands))])


def play_turn(card: Position, turn: TurnLog) -> PlayedTurn:
    """Write a turn on a card. If the turn is illegal, the error names the rule."""
    rules = card.rules
    box = turn.box
    penalty = None
    if turn.total is not None:
        return PlayedTurn(turn, card, after_total(card, turn.total))
    if not card.unfilled or (rules.lives and card.is_over):
        reason = "a zero has ended it" if card.unfilled else "the card is full"
        raise PositionError(f"The game is over: {reason}. Begin another with a game: line.")
    if len(turn.holds) >= card.rolls:
        allowed = f"this turn has {card.rolls}, spare ones included"
        raise PositionError(
            f"There is no roll {card.rolls + 1}: {allowed}. Check the earlier turns."
        )
    if box is None:
        return PlayedTurn(turn, card, card if turn.paid is None else after_points(card, turn.paid))
    if isinstance(card, PartCard):
        return _on_part_card(card, turn)
    if not turn.hands:
        return _play_result(card, turn, box)
    if rules.order and rules.order.deducts and (sum(rules.order.groups) & card.unfilled) >> box & 1:
        outcome, penalty = _outcome_by_rounds(card, turn, box)
    else:
        outcome = card.outcome(box, turn.hands[-1], len(turn.hands))

    points = rules.scalar.points[outcome]
    if turn.points in (None, points):
        after = card.after(outcome)
        if penalty and after.total is not None:
            after = replace(after, total=after.total - penalty)
        return PlayedTurn(turn, card, after, outcome, penalty)
    if turn.points == 0 and rules.zero_by_choice:
        return _zero_by_choice(card, turn, box)._replace(penalty=penalty and 0.0)
    dice = show_dice(rules, rules.hands.show(turn.hands[-1]))
    raise PositionError(
        f"{dice} scores {points} in {rules.boxes[box].title}, not {turn.points}. "
        + _why_not(card, turn, box)
    )


def without_dice(card: Position, turn: TurnLog) -> TurnLog:
    """A turn's result alone, if its one hand was its last, on a roll that is not known."""
    card = replace(card, total=0.0)
    box = turn.box or 0
    ways = []
    refusal = None
    for roll in range(1, card.rules.rolls + 1):
        try:
            ways.append(play_turn(card, turn._replace(hands=turn.hands * roll)).after)
        except PositionError as error:
            refusal = error
    if refusal and not ways:
        raise refusal
    result = turn._replace(hands=(), points=ways[-1].card.get(card.rules.box_ids[box], 0))
    with suppress(PositionError):
        if play_turn(card, result).after.total == ways[-1].total:
            return result
    return result._replace(paid=ways[-1].total) if ways[0].total == ways[-1].total else result


def _play_result(card: Position, turn: TurnLog, box: int) -> PlayedTurn:
    if turn.points == 0 and card.rules.zero_by_choice and card.unfilled >> box & 1:
        return _zero_by_choice(card, turn, box)
    hand, roll = dice_for(card, turn)
    return play_turn(card, turn._replace(hands=(hand,) * roll))._replace(turn=turn)


def _on_part_card(card: PartCard, turn: TurnLog) -> PlayedTurn:
    """A turn with a box, after one of the same player that had none."""
    outcome = play_turn(known_part(card), turn).outcome
    after = after_points(card, 0) if outcome is None else after_box(card, outcome)
    return PlayedTurn(turn, card, after)


def _outcome_by_rounds(card: Position, turn: TurnLog, box: int) -> tuple[int, float | None]:
    """A turn's outcome and penalty, where groups take turns by round, whatever was filled in them.

    A round whose own group is full may use another without penalty.
    """
    outcomes = card.rules.outcomes
    counters = card.counter_array
    case = card.case(turn.hands[-1])
    out_of_turn, outcome = outcomes.table[len(turn.hands) - 1, :, case, box].tolist()
    due = due_by_rounds(card)
    if not due or due >> box & 1 or out_of_turn != ILLEGAL:
        return outcome, None
    paid = outcomes.parts[0, outcomes.flags(counters), outcome]
    return outcome, float(paid * outcomes.scale(card.filled, counters))


def _zero_by_choice(card: Position, turn: TurnLog, box: int) -> PlayedTurn:
    """Like a miss of the box, it pays nothing, and moves only the bank and the counts of zeros."""
    rules = card.rules
    known = card.rules.outcomes
    steps = [each.tally == "zeros" and each.boxes >> box & 1 for each in rules.counters]
    is_miss = (known.box == box) & (known.points == 0) & ~known.all_alike
    if rules.has_bank:
        last_roll = card.check_roll(len(turn.hands) or turn.roll or rules.rolls)
        steps[-1] = bank_steps(rules)[last_roll - 1]
        is_miss &= known.steps[:, -1] == steps[-1]
    counters = tuple(np.minimum(card.counter_array + steps, known.goals).astype(int).tolist())
    written = {**card.card, rules.box_ids[box]: 0}
    after = replace(card, filled=card.filled | 1 << box, counters=counters, card=written)
    misses = np.flatnonzero(is_miss)
    return PlayedTurn(turn, card, after, int(misses[0]) if len(misses) else None)


def _why_not(card: Position, turn: TurnLog, box: int) -> str:
    rules = card.rules
    scoring = card.rules.outcomes.scoring
    if turn.points == 0:
        return f"In {rules.name} a box cannot be zeroed by choice."
    if not (rules.boxes[box].takes_joker and scoring.cases.all_alike[turn.hands[-1]]):
        return "Give the box's own points, without bonuses, or leave them out."
    if not rules.joker:
        return "These rules have no Joker."
    if on_roll(scoring.as_joker, len(turn.hands))[card.case(turn.hands[-1]), box]:
        return "A bonus is no part of the box's points."
    if not rules.joker.name:
        return f"On this card, the Joker rule of {rules.name} gives these dice no Joker value."
    also = "" if rules.joker.name == "original" else " and their own upper box"
    return f"These dice are no Joker: that needs the Yahtzee box{also} filled."
