"""Where a card stands with its bonuses."""

from typing import NamedTuple

from yahtzee_solver.arrays import members
from yahtzee_solver.position import Position
from yahtzee_solver.rules.model import Counter


class Progress(NamedTuple):
    """A running total on its way to a bonus."""

    so_far: int
    is_whole: bool
    """False if it has reached its goal, and the card does not show by how much."""
    over_par: float | None
    """How far it is ahead of an equal share from each upper box, such as three of every number."""
    earned: float | None
    """What it has paid. None while it has paid nothing and still can."""


def progress(card: Position, counter: Counter) -> Progress:
    rules = card.rules
    known = card.rules.outcomes
    number = card.rules.counters.index(counter)
    value = card.counters[number]
    reach = counter.tiers[0].reach
    filled = members(counter.boxes & card.filled)
    points = [card.card[name] for box in filled if (name := rules.box_ids[box]) in card.card]
    is_shown = counter.tally == "card points" and len(points) == len(filled)
    count = sum(points) if is_shown else value
    is_whole = is_shown or value < counter.goal

    faces = {box: rules.boxes[box].face or 0 for box in members(counter.boxes)}
    shares = faces if counter.tally == "card points" else dict.fromkeys(faces, 1)
    over_par = None
    if is_whole and all(faces.values()) and counter.tally != "zeros":
        over_par = count - reach * sum(shares[box] for box in filled) / sum(shares.values())

    steps = (known.steps[known.of_box[box], number] for box in members(card.unfilled))
    is_open = value < reach <= value + sum(each.max() for each in steps)
    return Progress(count, is_whole, over_par, None if is_open else counter.paid_at(value))


def turn_bonuses(start: Position, card: Position) -> float | None:
    """What bonuses for single turns have added to a card, if its total shows that."""
    if start.total is None or card.total is None:
        return None
    if len(start.card) == start.filled.bit_count():
        return card.total - _without_turn_bonuses(card)
    gained = card.total - start.total
    return (gained - _without_turn_bonuses(card) + _without_turn_bonuses(start)) or None


def _without_turn_bonuses(card: Position) -> float:
    rules = card.rules
    boxes = sum(box.weight * card.card.get(box.id, 0) for box in rules.boxes)
    return boxes + sum(map(Counter.paid_at, rules.counters, card.counters))
