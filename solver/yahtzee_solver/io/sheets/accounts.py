"""The one rule: a reading stands only if it accounts for every value that could change a score.

Every page passes through here, whatever its layout. A cell that a layout did not read is

- understood, if it is a flag that says whether a box is open or struck out;
- not used, if its heading shows that it cannot matter, or `doubts/` finds no way that it could;
- or else the reason to refuse the file, with the way out.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Collection

from yahtzee_solver.io.boxes import LONGEST_NAME, words_of
from yahtzee_solver.io.sheets.cells import Page, Place, is_score
from yahtzee_solver.io.sheets.doubts.doubt import Doubt
from yahtzee_solver.io.sheets.flagged_boxes import FlaggedBoxes
from yahtzee_solver.io.sheets.flags import mentions_striking, state_named
from yahtzee_solver.io.sheets.headings import cannot_matter, is_statistic
from yahtzee_solver.io.sheets.labels import Labels
from yahtzee_solver.io.sheets.ledger import Ledger, Leftover
from yahtzee_solver.io.sheets.reading import Reading

_MARKS = re.compile("[#:=~(]")
"""A cell that misleads has one of these."""
_ERROR = re.compile(r"#(?:[A-Z_/0¡¿]{3,}[!?]|N/[AD]|NV|ERROR|#{2,})|Err:\d{3}")
_IN_BRACKETS = re.compile(r"\(([^()]*)\)")
_REMARKED = ". Drop the remark, and leave an open box blank or write 0 in one that is struck out."
_STRUCK = re.compile(r"(?<!~)~~[^~]*\w[^~]*~~(?!~)")
_FORMULA = re.compile(r"=[\w($'+-].*")


def account_for(
    reading: Reading,
    ledger: Ledger,
    doubt_about: Callable[[Leftover], Doubt | None],
    players: Collection[str],
) -> None:
    """Raise `PositionError` at the first cell that could matter and is not understood."""
    page = ledger.page
    marked = list(filter(_MARKS.search, page.texts))
    if page.kind != "workbook":  # In a text, a name that looks like a formula is only text.
        marked = [text for text in marked if not (text in players and text.startswith("="))]
    faults = {text: fault for text in marked if (fault := _fault_of(text))}
    misleading = {text: _REMARKED for text in marked if _has_state_in_brackets(text)} | faults
    if place := ledger.find_read(set(misleading)):
        raise page.refusal(place, misleading[page.text_at(place)])
    flags = FlaggedBoxes(reading, page)
    leftovers = [each for each in ledger.leftovers() if not flags.take(each)]
    flags.apply()
    for leftover in leftovers:
        if not _is_explained(reading.labels, leftover):
            for number, text in enumerate(leftover.texts if faults else ()):
                if text in faults:
                    raise page.refusal(leftover.place(number), faults[text])
            if doubt := doubt_about(leftover):
                raise page.refusal(leftover.place(doubt.number), *doubt.reason)
        _name_as_unused(reading, page, leftover)
    refuse_loose_cards(reading.labels, ledger)


def _is_explained(labels: Labels, leftover: Leftover) -> bool:
    """A heading with a box's name in it may be that box, mistyped, whatever else it says."""
    if leftover.is_summary:
        return True
    words = words_of(leftover.heading[:LONGEST_NAME])
    has_box = any(len(word) > 3 and labels.is_box(word) for word in words)
    return cannot_matter(leftover.heading) and (not has_box or is_statistic(leftover.heading))


def _fault_of(text: str) -> str:
    """Why a cell does not show what it holds, if it does not."""
    if _ERROR.fullmatch(text):
        return ", a spreadsheet's error. Correct its formula, or type its value."
    if _FORMULA.fullmatch(text):
        return (
            ", a formula with no saved value. Open the file in a spreadsheet and save it, "
            "or type the value."
        )
    if _STRUCK.search(text):
        return ", which is struck through. Write 0 for a box that is struck out, or else delete it."
    return ""


def _has_state_in_brackets(text: str) -> bool:
    """A box's name may have a remark in brackets, which is dropped. `(crossed out)` must not be."""
    remarks = _IN_BRACKETS.findall(text)
    return any(state_named(remark) or mentions_striking(remark) for remark in remarks)


def _name_as_unused(reading: Reading, page: Page, leftover: Leftover) -> None:
    """Titles and remarks outside the tables are too many to name."""
    filled = (
        n for n, text in enumerate(leftover.texts) if not leftover.is_loose or _is_number(text)
    )
    number = next(filled, None)
    if number is None:
        return
    first = leftover.place(number)
    last = leftover.place(len(leftover.texts) - 1)
    if page.kind == "objects" and leftover.heading:
        reading.notes.unused("key", leftover.heading)
    elif first.row != last.row or leftover.heading == _heading_above(page, first):
        reading.notes.unused("column", leftover.heading, first.column + 1)
    else:
        reading.notes.unused("line", leftover.heading, page.rows[first.row].line)


def _is_number(text: str) -> bool:
    return text[-1].isdigit() and is_score(text)


def _heading_above(page: Page, place: Place) -> str | None:
    return page.rows[place.row - 1].cell(place.column) if place.row else None


def refuse_loose_cards(labels: Labels, ledger: Ledger) -> None:
    """A row or a column outside every table may be a card whose boxes are not named."""
    by_row = defaultdict(list)
    by_column = defaultdict(list)
    for place, text in ledger.loose_cells():
        if _is_number(text):
            by_row[place.row].append(place)
            by_column[place.column].append(place)
    for places in (*by_row.values(), *by_column.values()):
        if labels.could_be_card(list(map(ledger.page.text_at, places[:100]))):
            raise ledger.page.refusal(
                places[0],
                ", which begins what could be a card. Name its boxes, or delete it.",
            )
