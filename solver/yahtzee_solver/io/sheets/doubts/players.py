"""Cells that could be another player's card, or say whose a card is."""

import re

from yahtzee_solver.io.cards.entries import as_number
from yahtzee_solver.io.sheets.cells import has_letters, is_date, is_score
from yahtzee_solver.io.sheets.doubts.card_room import PageCards
from yahtzee_solver.io.sheets.doubts.doubt import (
    FIRST_CELLS,
    Doubt,
    could_be,
)
from yahtzee_solver.io.sheets.flags import is_raised
from yahtzee_solver.io.sheets.headings import Role, role_of
from yahtzee_solver.io.sheets.ledger import Leftover

_POINTS_AND_WORDS = re.compile(r"\W{0,2}\d{1,3}\D+")


def as_card(page: PageCards, leftover: Leftover) -> Doubt | None:
    """Points beside many boxes, or a total, that are not those of the card next to them."""
    if not leftover.entries:
        return None
    texts = leftover.texts[:FIRST_CELLS]
    worded = [number for number, text in enumerate(texts) if _is_points_and_words(text)]
    if len(worded) > len(page.rules.boxes) // 2:
        return could_be(worded[0], leftover, "a card's points", "Write only numbers there.")
    numbers = [number for number, text in enumerate(texts) if as_number(text)]
    are_totals = all(page.labels.is_total(leftover.entries[number]) for number in numbers)
    if numbers and are_totals and leftover.heading:
        return could_be(numbers[0], leftover, "a card's total", "Fill in its boxes.")
    if leftover.cards and not page.is_in_play and _is_second_card(page, leftover):
        return could_be(0, leftover, "another card's points", "Give each card its own rows.")
    return None


def _is_second_card(page: PageCards, leftover: Leftover) -> bool:
    """Whether the first card's boxes could each hold the number beside them, and do not."""
    labels = page.labels
    card = leftover.cards[0]
    beside = {
        leftover.entries[number]: text
        for number, text in enumerate(leftover.texts[:FIRST_CELLS])
        if leftover.cards[number] is card and labels.boxes(leftover.entries[number])
    }
    for name, text in beside.items():
        if as_number(text) not in labels.scores(labels.boxes(name)[0]):
            return False
    differs = any(labels.written_for(card.whole, name) != beside[name] for name in beside)
    return differs and len(set(beside.values())) > labels.many


def as_player(page: PageCards, leftover: Leftover) -> Doubt | None:
    """Words that are one for each card without a player, and differ between such cards."""
    if not leftover.cards or all(card.whole.player for card in leftover.cards):
        return None
    if role_of(leftover.heading) is Role.POINTS:
        return None
    pairs = set(zip(leftover.cards, leftover.texts, strict=True))
    named = [(card, text) for card, text in pairs if _could_be_name(text)]
    is_one_each = len(named) == len(dict(named)) > len(dict(pairs)) / 2
    is_headed = role_of(leftover.heading) is Role.PLAYER
    if not (named and (is_one_each or is_headed)):
        return None
    own = {text for _, text in named}
    names = page.names_under[leftover.heading]  # Each pad of a page has its own leftover.
    names |= own
    if len(names) == 1 and not is_headed:
        return None
    number = next(n for n, text in enumerate(leftover.texts) if text in own)
    return could_be(number, leftover, "a player's name", "Head it Player.")


def _is_points_and_words(text: str) -> bool:
    return bool(_POINTS_AND_WORDS.fullmatch(text)) and not is_score(text)


def _could_be_name(text: str) -> bool:
    is_short = len(text.split()) <= 3 and not is_date(text)
    return is_short and has_letters([text]) and is_raised(text) is None
