"""Words and marks that could say that a box is open or struck out."""

import re
from collections import Counter
from collections.abc import Iterator

from yahtzee_solver.io.boxes import LONGEST_NAME
from yahtzee_solver.io.cards.entries import as_number, is_dash
from yahtzee_solver.io.sheets.cells import is_score
from yahtzee_solver.io.sheets.doubts.card_room import PageCards
from yahtzee_solver.io.sheets.doubts.doubt import (
    MOST_MARKS,
    Doubt,
    could_be,
)
from yahtzee_solver.io.sheets.flags import are_flags, is_raised, mentions_striking, state_named
from yahtzee_solver.io.sheets.ledger import Leftover

_ABOUT_FLAGS = "Head it Used, Open or Struck, or leave open boxes blank and write 0 in the rest."


def as_told_state(page: PageCards, leftover: Leftover) -> Doubt | None:
    """Words which say that a box of a card in play is struck out, open or used."""
    for number, text in enumerate(leftover.texts if page.is_in_play else ()):
        is_told = mentions_striking(text) or state_named(leftover.heading)
        if is_told and _mentions_box(page, text):
            return could_be(number, leftover, "a flag on a box", _ABOUT_FLAGS)
    return None


def _mentions_box(page: PageCards, text: str) -> bool:
    words = re.findall(r"\w+", text[:LONGEST_NAME])
    names = (words[start : start + size] for size in (1, 2, 4) for start in range(len(words)))
    return any(page.labels.is_box(" ".join(name)) for name in names)


def as_flag(page: PageCards, leftover: Leftover) -> Doubt | None:
    """A mark that differs between boxes, and says more than their section or their points."""
    texts = set(leftover.texts)
    if not (leftover.entries and leftover.cards and 1 < len(texts) <= MOST_MARKS):
        return None
    marks = list(_marks(page, leftover))
    by_section = {(_is_upper(page, leftover.entries[n]), text) for n, text, _ in marks}
    if len(by_section) == len({is_upper for is_upper, _ in by_section}) and not are_flags(texts):
        return None
    doubtful = []
    if not are_flags(texts):
        times = Counter(leftover.texts)
        doubtful = [n for n, text, written in marks if _may_tell(page, text, times, written)]
    elif any(is_raised(text) != bool(written) for _, text, written in marks):
        doubtful = [number for number, text, _ in marks if is_raised(text)]
    if not doubtful or len({text for _, text, _ in marks}) == 1:
        return None
    return could_be(doubtful[0], leftover, "a flag on its box", _ABOUT_FLAGS)


def _may_tell(page: PageCards, text: str, times: Counter[str], written: str) -> bool:
    """Whether a word beside a blank or a 0 could say if that box is open, and is no remark."""
    is_word = bool(text) and " " not in text and (is_dash(text) or not is_score(text))
    if not (page.is_in_play and is_word) or as_number(written):
        return False
    return not written or times[text] > 1 or len(text) < 3


def _marks(page: PageCards, leftover: Leftover) -> Iterator[tuple[int, str, str]]:
    """Each text beside a box of a card that it could change, and what that box holds."""
    for number, (card, name) in enumerate(zip(leftover.cards, leftover.entries, strict=True)):
        if page.labels.boxes(name) and (page.is_in_play or not page.room(card).has_total):
            yield number, leftover.texts[number], page.labels.written_for(card.whole, name)


def _is_upper(page: PageCards, name: str) -> bool:
    return bool(page.rules.boxes[page.labels.boxes(name)[0]].face)
