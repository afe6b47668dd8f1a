"""Points that could belong in a box, or to rules other than those of the game."""

import re

from yahtzee_solver.errors import Field, Part, PositionError, quote
from yahtzee_solver.io.boxes import LONGEST_NAME, find_box, plain
from yahtzee_solver.io.cards.entries import as_number, is_dash
from yahtzee_solver.io.sheets.cells import has_words, is_score
from yahtzee_solver.io.sheets.doubts.card_room import CardRoom, PageCards
from yahtzee_solver.io.sheets.doubts.doubt import (
    BOXES_OF_OTHER_GAMES,
    OR_ELSE,
    Doubt,
    places_of,
)
from yahtzee_solver.io.sheets.flags import are_flags
from yahtzee_solver.io.sheets.headings import is_adjustment, is_remark
from yahtzee_solver.io.sheets.ledger import Leftover


def as_named_entry(page: PageCards, leftover: Leftover) -> Doubt | None:
    """Points beside the name of a box or a bonus, outside every card."""
    labels = page.labels
    line = labels.sum(leftover.heading)
    is_bonus = line is not None and line.kind == "bonus"
    if not (is_bonus or labels.is_box(leftover.heading)):
        return None
    for number, text in enumerate(leftover.texts):
        if (is_bonus and as_number(text)) or labels.could_be_points(text):
            reason = f" for {quote(leftover.heading)}, outside every card."
            return Doubt(number, (reason, " Move it to its card, or delete it."))
    return None


def as_mistyped_box(page: PageCards, leftover: Leftover) -> Doubt | None:
    """Points under an unknown name or none, where a card does not name all its boxes."""
    heading = leftover.heading
    is_fact = is_remark(heading) and not re.match(r"\W*\d+ ?[^\d./:-]", heading)
    if leftover.entries or is_fact or page.labels.is_name(heading):
        return None
    points = set(filter(page.labels.could_be_points, filter(is_score, set(leftover.texts))))
    if leftover.is_loose or not has_words(heading):
        points = {text for text in points if not is_dash(text)}  # That is a ruled line.
    for number in places_of(points, leftover):
        cards = page.beside(leftover, number) if leftover.cards else page.incomplete
        if lacking := next((card for card in cards if card.lacks), None):
            if not heading:
                return _no_box_for(number)
            return Doubt(number, _no_such_box(page, heading, lacking))
    return None


def _no_such_box(page: PageCards, name: str, card: CardRoom) -> tuple[Part, ...]:
    hint = ""
    try:
        find_box(page.rules, name)
    except PositionError as error:
        hint = str(error)
    if page.is_in_play:
        return (f". {hint} {OR_ELSE}",)
    lacks = f", and its card lacks {', '.join(card.lacks)}. {hint}"
    return lacks, " Name every box, or choose the game with ", Field("rules"), "."


def as_house_rule(page: PageCards, leftover: Leftover) -> Doubt | None:
    """Points under a penalty, a bonus or a box that these rules do not have."""
    key = plain(leftover.heading[:LONGEST_NAME])
    if not (is_adjustment(key) or key in BOXES_OF_OTHER_GAMES):
        return None
    for number in places_of(set(filter(as_number, set(leftover.texts))), leftover):
        if not all(card.has_total for card in page.beside(leftover, number)):
            under = f" under {quote(leftover.heading)}, which is no part of {page.rules.name}."
            return Doubt(number, (under, " Choose the game with ", Field("rules"), f". {OR_ELSE}"))
    return None


def as_unnamed_entry(page: PageCards, leftover: Leftover) -> Doubt | None:
    """Points with no name may have slipped out of their box, and have pushed others along."""
    if leftover.heading or not leftover.cards:
        return None
    for number, text in enumerate(leftover.texts):
        card = page.room(leftover.cards[number])
        points = as_number(text)
        if not points or not page.labels.could_be_points(text) or card.has_total:
            continue
        if _could_fill(page, leftover, number) if leftover.entries else points not in card.sums:
            return _no_box_for(number)
    return None


def _could_fill(page: PageCards, leftover: Leftover, number: int) -> bool:
    """Whether a blank box could hold a number, which is not merely the most that it can."""
    labels = page.labels
    name = leftover.entries[number]
    if labels.written_for(leftover.cards[number].whole, name) or are_flags(leftover.texts):
        return False
    points = as_number(leftover.texts[number])
    is_sparse = sum(map(bool, leftover.texts)) < 7
    return is_sparse and any(points in labels.scores(box)[:-1] for box in labels.boxes(name))


def _no_box_for(number: int) -> Doubt:
    remedy = "check that the points line up with the boxes and that none has a decimal comma"
    return Doubt(number, (f" but no box for it. Add its name, or {remedy}.",))
