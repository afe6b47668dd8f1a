"""What a result without dice does to a card: a box and its points, points alone, or a total."""

from dataclasses import dataclass, replace

import numpy as np

from yahtzee_solver.arrays import Ints, members
from yahtzee_solver.errors import PositionError
from yahtzee_solver.io.cards.entries import check_entry
from yahtzee_solver.position import Position
from yahtzee_solver.records.record import TurnLog
from yahtzee_solver.records.turn_pay import check_turn_pay
from yahtzee_solver.rules.final_totals import check_final_total
from yahtzee_solver.rules.outcomes import ILLEGAL
from yahtzee_solver.text import show_number


@dataclass(frozen=True, repr=False)
class PartCard(Position):
    """A card on which some turns have no known box. Its counters leave those turns out."""

    hidden: int = 0
    """The boxes of `filled` that only stand in for those turns."""


def hidden_boxes(card: Position) -> int:
    return card.hidden if isinstance(card, PartCard) else 0


def dice_for(card: Position, result: TurnLog) -> tuple[int, int]:
    """A hand and a roll that write a result's points in its box, with its pay and roll if given.

    They stand in for the real ones, so the result is refused where the choice would matter. But
    the dice are taken not to be all alike, unless the points or the pay show that they were.
    """
    assert result.box is not None
    box = result.box
    points = result.points or 0
    paid = result.paid
    rules = card.rules
    known = rules.outcomes
    title = rules.boxes[box].title
    if card.filled >> box & 1:
        raise PositionError(f"{title} is already filled. Choose an open box.")
    check_entry(rules, box, points)
    rolls, hands, found = _ways_to_write(card, box, points, result.roll)
    if not len(found):
        rule = (
            "the Joker rule lets" if rules.joker and not rules.boxes[box].when else "the rules let"
        )
        when = "" if result.roll is None else f" on roll {result.roll}"
        raise PositionError(f"On this card, {rule} no dice put {points} in {title}{when}.")
    _, counters, payoffs = known.apply(card.filled, card.counter_array, found)
    if paid is None:
        fits = known.all_alike[found] == known.all_alike[found].all()
    else:
        scale = known.scale(card.filled, card.counter_array)
        before_goals = known.pays[known.flags(card.counter_array), found] * scale
        fits = np.isclose(payoffs, paid) | np.isclose(before_goals, paid)
    choices = " or ".join(map(show_number, np.unique(payoffs[fits] if fits.any() else payoffs)))
    if not fits.any():
        raise PositionError(
            f"On this card, {points} in {title} pays {choices}, not {show_number(paid or 0)}."
        )
    if np.ptp(payoffs[fits]):
        other_way = "give its dice"
        if all(np.ptp(payoffs[fits & (rolls == roll)]) == 0 for roll in set(rolls[fits])):
            other_way = f"its last roll, as in roll {rolls[fits][0] + 1}"
        raise PositionError(
            f"In {rules.name}, {points} in {title} can pay {choices}. "
            f"Add what the turn paid, as in paid={show_number(payoffs[fits][0])}, or {other_way}."
        )
    if np.ptp(counters[fits], axis=0).any():
        raise PositionError(
            f"In {rules.name}, {points} in {title} does not show all that later turns depend on. "
            "Give the turn's dice."
        )
    way = min(np.flatnonzero(fits), key=lambda way: known.all_alike[found[way]])
    return int(hands[way]), int(rolls[way]) + 1


def _ways_to_write(
    card: Position, box: int, points: int, roll: int | None
) -> tuple[Ints, Ints, Ints]:
    """The rolls from 0, hands and outcomes with these points. Out of order only if need be."""
    rules = card.rules
    known = card.rules.outcomes
    cases = known.cases.find(
        known.marks(card.filled, card.counter_array), np.arange(rules.hands.count)
    )
    last_roll = rules.rolls if roll is None else card.check_roll(roll)
    for is_due in (int(rules.due(np.array(card.filled))) >> box & 1, 1):
        found = known.table[:last_roll, is_due, cases, box]
        writes = (found != ILLEGAL) & (known.points[found] == points)
        # Without its roll, the turn is taken to have neither saved a roll nor spent a spare one.
        if roll is not None or rules.has_bank:
            writes[:-1] = False
        rolls, hands = np.nonzero(writes)
        if len(rolls):
            break
    return rolls, hands, found[rolls, hands]


def known_part(card: Position) -> Position:
    """A card without the boxes that only stand in for unknown ones."""
    filled = card.filled & ~hidden_boxes(card)
    return Position(card.rules, filled, card.counters, card.total, card.card)


def after_points(card: Position, paid: float) -> PartCard:
    """The card after a turn of which only the pay is known."""
    if card.rules.lives:
        raise PositionError(
            f"A zero ends {card.rules.name}, and points alone do not show one. "
            "Give the box too, as in sixes 24."
        )
    check_turn_pay(known_part(card), hidden_boxes(card).bit_count(), paid)
    total = None if card.total is None else card.total + paid
    return _hiding(replace(known_part(card), total=total), hidden_boxes(card).bit_count() + 1)


def after_box(card: PartCard, outcome: int) -> PartCard:
    """The same after a known outcome, which must pay the same whatever the hidden turns filled."""
    rules = card.rules
    known = card.rules.outcomes
    steps_pay = known.steps[outcome] * known.tier_pays.T
    may_be_extra = known.all_alike[outcome] and not rules.yahtzee_boxes >> known.box[outcome] & 1
    varies = np.ptp(known.pays[:, outcome]) or len(set(rules.turn_weights)) > 1
    if steps_pay.any() or may_be_extra or varies:
        raise PositionError(
            "An earlier turn of this player has no box, so this turn's bonus cannot be worked out. "
            "Give what it added to the total, as in scored 30."
        )
    return _hiding(known_part(card).after(outcome), card.hidden.bit_count())


def after_total(card: Position, total: float) -> Position:
    """The card of a player who has finished on a total."""
    if card.is_over:
        if card.total not in (None, total):
            raise PositionError(
                f"The turns add up to {show_number(card.total or 0)}, not to "
                f"{show_number(total)}. Correct one or the other."
            )
        return replace(card, total=total)
    if total:  # Hosts give 0 to a player who stayed away.
        check_final_total(card.rules, total)
    part = known_part(card)
    return _hiding(replace(part, total=total), part.unfilled.bit_count())


def _hiding(card: Position, turns: int) -> PartCard:
    hidden = sum(1 << box for box in members(card.unfilled)[:turns])
    return PartCard(card.rules, card.filled | hidden, card.counters, card.total, card.card, hidden)
