"""Numbers that could be a bonus, or a total with one in it. A checked total settles these."""

import re

from yahtzee_solver.io.boxes import LONGEST_NAME, plain
from yahtzee_solver.io.cards.entries import as_number
from yahtzee_solver.io.sheets.cells import is_score
from yahtzee_solver.io.sheets.doubts.card_room import PageCards
from yahtzee_solver.io.sheets.doubts.doubt import (
    BOXES_OF_OTHER_GAMES,
    FIRST_CELLS,
    MOST_MARKS,
    Doubt,
    could_be,
    places_of,
)
from yahtzee_solver.io.sheets.flags import is_raised
from yahtzee_solver.io.sheets.ledger import Leftover

_FEW_CARDS = 12


def as_bonus(page: PageCards, leftover: Leftover) -> Doubt | None:
    """The points of a bonus that single turns earn, a remark on one, or a count of them."""
    for bonus, each in page.labels.turn_bonuses.items():
        alike = _bonus_points(page, leftover, each) | _bonus_remarks(leftover, each)
        for number in places_of(alike, leftover) or _bonus_counts(page, leftover, bonus):
            if any(card.may_hide(bonus) for card in page.beside(leftover, number)):
                remedy = f"Head it {bonus.capitalize()} bonus, or give the card's total."
                return could_be(number, leftover, f"a {bonus} bonus", remedy)
    return None


def _bonus_points(page: PageCards, leftover: Leftover, each: int) -> set[str]:
    """The multiples of a bonus, unless they are a few by chance among other numbers."""
    multiples = range(each, len(page.rules.boxes) * each, each)
    numbers = set(filter(as_number, set(leftover.texts)))
    alike = {text for text in numbers if as_number(text) in multiples}
    return alike if leftover.is_loose or 2 * len(alike) >= len(numbers) else set()


def _bonus_remarks(leftover: Leftover, each: int) -> set[str]:
    """Words such as `+100`. A column with many different ones explains the boxes."""
    worded = {text for text in set(leftover.texts) if text and not is_score(text)}
    remark = re.compile(rf"(?i)(?:\+ ?|bonus\D*){each}\b|\b{each}\W*bonus")
    is_legend = bool(leftover.entries) and len(worded) > MOST_MARKS
    return set() if is_legend else set(filter(remark.search, worded))


def _bonus_counts(page: PageCards, leftover: Leftover, bonus: str) -> list[int]:
    """Small numbers or ticks, if all are in the bonus's row or on cards that could have it."""
    if plain(leftover.heading[:LONGEST_NAME]) in BOXES_OF_OTHER_GAMES:
        return []
    counts = {text: as_number(text) or is_raised(text) for text in set(leftover.texts)}
    given = {text for text, count in counts.items() if count}
    if not leftover.cards or any(
        counts[text] not in range(len(page.rules.boxes)) for text in given
    ):
        return []
    places = places_of(given, leftover)
    if leftover.entries:
        lines = (page.labels.sum(leftover.entries[number]) for number in places)
        return places if all(line and line.bonus == bonus for line in lines) else []
    cards = (page.room(leftover.cards[number]) for number in places)
    fits = all(card.can_earn(bonus) and bonus not in card.listed for card in cards)
    return places if fits else []


def as_total(page: PageCards, leftover: Leftover) -> Doubt | None:
    """Numbers that are mostly their cards' totals, of which one shows a bonus."""
    large = {text for text in set(leftover.texts) if not page.labels.could_be_points(text)}
    numbers = places_of(set(filter(as_number, large)), leftover)
    fitting = 0
    doubtful = []
    for number in numbers if leftover.cards else _first_few(page, numbers):
        total = as_number(leftover.texts[number]) or 0
        cards = page.beside(leftover, number)
        hidden = [card.hidden_by(total) for card in cards]
        fitting += any(each is not None for each in hidden)
        if any(hidden) and 0 not in hidden:
            doubtful.append(number)
    is_running = bool(leftover.entries) or leftover.is_loose
    if not doubtful or (2 * fitting < len(numbers) and not is_running):
        return None
    if leftover.entries and 4 * fitting < len({*leftover.cards}):
        return None
    return could_be(doubtful[0], leftover, "a total with a bonus in it", "Head it Total.")


def _first_few(page: PageCards, numbers: list[int]) -> list[int]:
    """Among many cards, some card fits any number that stands with none of them."""
    return numbers[:FIRST_CELLS] if len(page.cards) <= _FEW_CARDS else []
