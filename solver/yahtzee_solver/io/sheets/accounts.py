"""The one rule: a reading stands only if it accounts for every value that could change a score.

Every page passes through here, whatever its layout. A cell that a layout did not read is

- understood, if it is a flag that says whether a box is open or struck out;
- not used, if its heading shows that it cannot matter, or `doubts.py` finds no way that it could;
- or else the reason to refuse the file, with the way out.
"""

import re
from collections import defaultdict
from typing import NamedTuple

from yahtzee_solver.errors import Part, PositionError, quote
from yahtzee_solver.io.boxes import LONGEST_NAME, words_of
from yahtzee_solver.io.cards.entries import as_number
from yahtzee_solver.io.sheets.cells import Page, Place, has_words, is_score
from yahtzee_solver.io.sheets.doubts import Doubts
from yahtzee_solver.io.sheets.flags import State, state_named, states_of, yes_or_no
from yahtzee_solver.io.sheets.headings import cannot_matter, is_statistic
from yahtzee_solver.io.sheets.labels import Labels
from yahtzee_solver.io.sheets.ledger import Ledger, Leftover
from yahtzee_solver.io.sheets.reading import Reading, Wanted
from yahtzee_solver.io.sheets.written import SheetCard

_ERROR = re.compile(r"#(?:[A-Z_/0¡¿]{3,}[!?]|N/[AD]|NV|ERROR|#{2,})|Err:\d{3}")
_IN_BRACKETS = re.compile(r"\(([^()]*)\)")
_REMARKED = ". Drop the remark, and leave an open box blank or write 0 in one that is struck out."
_FORMULA = re.compile(r"=[\w($'+-].*")


def account_for(reading: Reading, ledger: Ledger, doubts: Doubts) -> None:
    """Raise `PositionError` at the first cell that could matter and is not understood."""
    page = ledger.page
    faults = {text: fault for text in page.texts if (fault := _fault_of(text))}
    misleading = {text: _REMARKED for text in page.texts if _has_state_in_brackets(text)} | faults
    if place := ledger.find_read(set(misleading)):
        raise _refusal(page, place, misleading[page.text_at(place)])
    flags = _Flags(reading, page)
    leftovers = [each for each in ledger.leftovers() if not flags.take(each)]
    flags.apply()
    for leftover in leftovers:
        if not _is_explained(reading.labels, leftover):
            for number, text in enumerate(leftover.texts if faults else ()):
                if text in faults:
                    raise _refusal(page, leftover.place(number), faults[text])
            if doubt := doubts.about(leftover):
                raise _refusal(page, leftover.place(doubt.number), *doubt.reason)
        _name_as_unused(reading, page, leftover)
    refuse_loose_cards(reading.labels, ledger)


def _is_explained(labels: Labels, leftover: Leftover) -> bool:
    """A heading with a box's name in it may be that box, mistyped, whatever else it says."""
    if leftover.is_summary:
        return True
    words = words_of(leftover.heading[:LONGEST_NAME])
    has_box = any(len(word) > 3 and labels.is_box(word) for word in words)
    return cannot_matter(leftover.heading) and (not has_box or is_statistic(leftover.heading))


def _refusal(page: Page, place: Place, *reason: Part) -> PositionError:
    return PositionError(f"{page.name_of(place)} has {quote(page.text_at(place))}", *reason)


def _fault_of(text: str) -> str:
    """Why a cell does not show what it holds, if it does not."""
    if _ERROR.fullmatch(text):
        return ", a spreadsheet's error. Correct its formula, or type its value."
    if _FORMULA.fullmatch(text):
        return (
            ", a formula with no saved value. Open the file in a spreadsheet and save it, "
            "or type the value."
        )
    if text.startswith("~~") and text.endswith("~~") and has_words(text):
        return ", which is struck through. Write 0 for a box that is struck out, or else delete it."
    return ""


def _has_state_in_brackets(text: str) -> bool:
    """A box's name may have a remark in brackets, which is dropped. `(crossed out)` must not be."""
    return "(" in text and any(map(state_named, _IN_BRACKETS.findall(text)))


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
            raise _refusal(
                ledger.page,
                places[0],
                ", which begins what could be a card. Name its boxes, or delete it.",
            )


class _Flag(NamedTuple):
    state: State
    place: Place


class _Flags:
    """The flags beside a page's boxes. They are gathered first, as a box may have several."""

    def __init__(self, reading: Reading, page: Page) -> None:
        self._reading = reading
        self._labels = reading.labels
        self._page = page
        self._found: dict[tuple[SheetCard, str], list[_Flag]] = defaultdict(list)

    def take(self, leftover: Leftover) -> bool:
        """Keep what a row or a column says of each box, if it is one of flags. Say if it is."""
        if not (leftover.cards and leftover.entries):
            return False
        states = states_of(leftover.heading, leftover.texts) or self._unheaded_states(leftover)
        if states is None:
            return False
        is_whole = True
        for number, state in enumerate(states):
            name = leftover.entries[number]
            text = leftover.texts[number]
            if state and (text or self._labels.boxes(name)):
                flag = _Flag(state, leftover.place(number))
                self._found[leftover.cards[number].whole, name].append(flag)
            elif text and yes_or_no(text) is None and as_number(text) != 0:
                is_whole = False
        return is_whole

    def _unheaded_states(self, leftover: Leftover) -> list[State | None] | None:
        """Yes beside every box with points, and no beside others, says which boxes are used."""
        answers = list(map(yes_or_no, leftover.texts))
        is_in_play = self._reading.wanted is Wanted.CARD_IN_PLAY
        if leftover.heading or not is_in_play or set(answers) != {True, False}:
            return None
        for card, name, answer in zip(leftover.cards, leftover.entries, answers, strict=True):
            written = self._labels.written_for(card.whole, name)
            if answer != bool(as_number(written)) and as_number(written) != 0:
                return None
        column = leftover.place(0).column + 1
        self._reading.notes.assume(f"Column {column} is taken to say which boxes are used.")
        return [State.USED if answer else State.OPEN for answer in answers]

    def apply(self) -> None:
        """An open box becomes a blank, and one that is struck out a 0."""
        for (card, name), flags in self._found.items():
            state, place = max(flags, key=lambda flag: list(State).index(flag.state))
            written = self._labels.written_for(card, name)
            is_empty = not written or (is_score(written) and not as_number(written))
            is_box = bool(self._labels.boxes(name))
            if state is State.USED and not written and is_box:
                reason = f", so {quote(name)} is used, but it has no points. Write them, or 0."
                raise _refusal(self._page, place, reason)
            if is_empty and is_box:
                self._write(card, name, "" if state is State.OPEN else "0")
            elif not is_empty and state is not State.USED:
                reason = f", so {quote(name)} is {state.value}, but it holds {quote(written)}."
                raise _refusal(self._page, place, reason, " Correct one or the other.")

    def _write(self, card: SheetCard, name: str, written: str) -> None:
        place = self._labels.place_on(card, name)
        if place is not None:
            card.rewrite(place, written)
        elif written:
            card.add(card.line, name, written)
