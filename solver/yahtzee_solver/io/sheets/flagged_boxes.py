"""The flags that are understood, and what they do to the boxes beside them."""

from collections import defaultdict
from typing import NamedTuple

from yahtzee_solver.errors import quote
from yahtzee_solver.io.cards.entries import as_number
from yahtzee_solver.io.sheets.cells import Page, Place, is_score
from yahtzee_solver.io.sheets.flags import State, states_of, yes_or_no
from yahtzee_solver.io.sheets.ledger import Leftover
from yahtzee_solver.io.sheets.reading import Reading, Wanted
from yahtzee_solver.io.sheets.written import SheetCard


class _Flag(NamedTuple):
    state: State
    place: Place


class FlaggedBoxes:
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
                raise self._page.refusal(place, reason)
            if is_empty and is_box:
                self._write(card, name, "" if state is State.OPEN else "0")
            elif not is_empty and state is not State.USED:
                reason = f", so {quote(name)} is {state.value}, but it holds {quote(written)}."
                raise self._page.refusal(place, reason, " Correct one or the other.")

    def _write(self, card: SheetCard, name: str, written: str) -> None:
        place = self._labels.place_on(card, name)
        if place is not None:
            card.rewrite(place, written)
        elif written:
            card.add(card.line, name, written)
