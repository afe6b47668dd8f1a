"""Take one card in play, or many finished cards, from the tables of a sheet."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from yahtzee_solver.errors import Field, PositionError, RecordError, quote
from yahtzee_solver.io.boxes import find_boxes
from yahtzee_solver.io.cards.entries import as_number
from yahtzee_solver.io.cards.filled import CardFacts, Entry, read_entries
from yahtzee_solver.io.sheets.cells import Page
from yahtzee_solver.io.sheets.free_text import text_entries
from yahtzee_solver.io.sheets.labels import Labels, is_score
from yahtzee_solver.io.sheets.layouts import find_tables
from yahtzee_solver.io.sheets.notes import SheetNotes
from yahtzee_solver.io.sheets.pages import Content, read_content, read_pages
from yahtzee_solver.io.sheets.summaries import find_summaries
from yahtzee_solver.io.sheets.titles import name_cards
from yahtzee_solver.io.sheets.written import CardTable, SheetCard, SheetEntry
from yahtzee_solver.io.text_files import Source
from yahtzee_solver.rules.game import Rules
from yahtzee_solver.text import printable

LARGEST_CARD_FILE = 100_000
MOST_CELLS = 2_000
"""In a sheet that holds one card."""


class SheetCards(NamedTuple):
    """The cards of a file, and what was passed over or assumed in reading them."""

    cards: list[SheetCard]
    notes: list[str]


def _tables(labels: Labels, notes: SheetNotes, pages: list[Page]) -> list[CardTable]:
    """The tables of all pages, with their players named and without their summaries."""
    found: list[CardTable] = []
    by_page = []
    for page in pages:
        try:
            tables = find_tables(labels, notes, page.rows)
        except PositionError as error:
            if not page.tab:
                raise
            notes.assume(f"Tab {quote(page.tab)} is not used. {error}")
            continue
        if page.tab and not any(labels.names_many(table[0].names) for table in tables):
            has_few = any(_is_begun(labels, card) for table in tables for card in table)
            if not has_few:
                notes.unused("tab", page.tab)
                continue
        for table in tables:
            if summaries := {id(card): card for card in find_summaries(labels, table)}:
                table[:] = [card for card in table if id(card) not in summaries]
            for card in summaries.values():
                _pass_over(notes, card)
        cards = [card for table in tables for card in table]
        for card in cards:
            card.tab = page.tab
        found += filter(None, tables)
        by_page.append((page, cards))
    name_cards(labels, notes, by_page)
    return found


def _pass_over(notes: SheetNotes, card: SheetCard) -> None:
    if card.column is None:
        notes.unused_line(card.line, card.heading or card.player)
    else:
        notes.unused_column(card.column, card.heading or card.player)


def read_card_file(
    rules: Rules, source: Source, total: float | None = None
) -> tuple[CardFacts, list[str]]:
    """Check the one card in a file, and give the notes on it.

    Nothing that could be a mistyped entry, or another player's card, is passed over.
    """
    name, content = read_content(source, most_bytes=LARGEST_CARD_FILE, error=PositionError)
    name, labels, notes = printable(name), Labels(rules), SheetNotes()
    try:
        pages = read_pages(labels, content)
        if sum(len(row.cells) for page in pages for row in page.rows) > MOST_CELLS:
            raise PositionError(f"This is over {MOST_CELLS:,} lines or cells. Keep one card in it.")
        parts = [_only_card(labels, notes, table) for table in _tables(labels, notes, pages)]
        begun = [part for part in parts if _is_begun(labels, part)]
        if len({(part.player, part.game, part.tab) for part in begun}) > 1:
            raise _two_cards(begun[0], begun[1])
        entries = [entry for part in parts for entry in _all_entries(labels, notes, part)]
        if not any(labels.boxes(entry.name) for entry in entries):
            raise PositionError(
                f"No box of {rules.name} is named. Write one box a line, like ones=3."
            )
        _tidy(labels, card := SheetCard.of(0, entries))
        written: list[Entry] = list(zip(card.names, card.written, strict=True))
        facts = read_entries(rules, written, total, infer=True)
        for bonus, points in facts.inferred.items():
            notes.assume(f"The total is taken to include {points} as the {bonus} bonus.")
    except PositionError as error:
        raise PositionError(f"{name}: ", error) from None
    return facts, [f"{name}: {note}" for note in notes.sentences()]


def _is_begun(labels: Labels, card: SheetCard) -> bool:
    pairs = zip(card.names, card.written, strict=True)
    return any(labels.boxes(name) and is_score(written) for name, written in pairs)


def _only_card(labels: Labels, notes: SheetNotes, table: CardTable) -> SheetCard:
    begun = [card for card in table if _is_begun(labels, card)]
    main = [card for card in table if card.is_main and (card in begun or not begun)]
    first, *others = main or begun or table[:1]
    if others:
        raise _two_cards(first, others[0])
    for card in table:
        if card is not first:
            _pass_over(notes, card)
    return first


def _two_cards(first: SheetCard, second: SheetCard) -> PositionError:
    players = f" ({quote(first.player)} and {quote(second.player)})" * bool(
        first.player and second.player and first.player != second.player
    )
    if first.tab != second.tab:
        tabs = f"{quote(first.tab)} and {quote(second.tab)}"
        return PositionError(f"The tabs {tabs} both have points. Keep one card's tab.")
    if first.column is None or second.column is None or first.line != second.line:
        return PositionError(
            f"Lines {first.line} and {second.line}{players} begin two cards. Keep one card's rows."
        )
    return PositionError(
        f"Columns {first.column + 1} and {second.column + 1}{players} both have points. "
        "Keep one card's column, or head it Points."
    )


def _all_entries(labels: Labels, notes: SheetNotes, card: SheetCard) -> list[SheetEntry]:
    """A card's entries, with those that stand around it, in the order of the file."""
    strays = []
    for stray in card.strays:
        if not stray.name:
            raise PositionError(
                f"Line {stray.line} has {quote(stray.written)} but no box for it. Add its name, or "
                "check that the points line up with the boxes and that none has a decimal comma."
            )
        if labels.is_name(stray.name) or labels.box_mask(card.names) != labels.rules.full_card:
            strays.append(stray)
        elif card.column is not None:
            notes.unused_line(stray.line, stray.name)
    around = [*strays, *text_entries(labels, card.remarks, card.line)]
    return sorted([*card.entries, *around], key=lambda e: e.line) if around else card.entries


def _tidy(labels: Labels, card: SheetCard) -> None:
    """Mark a card's subtotals, put its bonuses in points, and drop a title like a box."""
    for place in _titles_among(labels, card.names):
        if not card.written[place]:
            kept = card.entries
            del kept[place]
            rest = SheetCard.of(card.line, kept)
            card.names, card.written, card.lines = rest.names, rest.written, rest.lines
            break
    card.names = labels.mark_subtotals(card.names)
    for place in labels.bonus_places(card.names):
        cells = card.written
        if (points := labels.as_bonus(card.names[place], cells[place])) != cells[place]:
            card.written = (*cells[:place], points, *cells[place + 1 :])


@lru_cache(maxsize=64)
def _titles_among(labels: Labels, names: tuple[str, ...]) -> list[int]:
    """The first name and the last, if another name has the same box."""
    boxes = list(map(labels.boxes, names))
    return [n for n in (0, len(names) - 1) if boxes[n] and boxes.count(boxes[n]) > 1]


def most_boxes(rules: Rules, content: Content) -> int:
    """The most boxes that a card names, if a file is read as a sheet."""
    labels = Labels(rules)
    try:
        tables = _tables(labels, SheetNotes(), read_pages(labels, content))
    except PositionError:
        starts = (
            re.findall(r"(?m)^[^\d:=\n]+", content[:10_000]) if isinstance(content, str) else []
        )
        return labels.box_mask(tuple(starts)).bit_count()
    return max((labels.box_mask(table[0].names).bit_count() for table in tables), default=0)


def read_cards(rules: Rules, content: Content, source: str) -> SheetCards:
    """The finished cards in a sheet, unchecked. Raises `RecordError` if it has none."""
    labels, notes = Labels(rules), SheetNotes()
    try:
        tables = _tables(labels, notes, read_pages(labels, content))
        cards = [card for table in tables for card in _played(labels, notes, table)]
        if not cards:
            raise RecordError(
                f"{source} has no cards of {rules.name}. Name the boxes in its first row or "
                "column, with a game's points in each of the others."
            )
        if not rules.lives:
            longest = max(cards, key=lambda card: labels.box_mask(card.names).bit_count())
            _check_boxes(labels, longest)
    except PositionError as error:
        raise RecordError(f"{source}: ", error) from None
    for place, card in enumerate(cards, start=1):
        _tidy(labels, card)
        card.game = _title(card.game) or str(place)
    return SheetCards(cards, [f"{source}: {note}" for note in notes.sentences()])


def _played(labels: Labels, notes: SheetNotes, table: CardTable) -> Iterator[SheetCard]:
    """The cards that are games. An unused column is not, although its sums may show 0."""
    for card in table:
        if labels.box_mask(card.names) and _has_points(card.written):
            if card.column is not None:
                for line, name, _ in card.strays:
                    notes.unused_line(line, name)
            if len(table) == 1 and card.remarks and not _has_total(labels, card):
                _add_total(labels, card)
            yield card
        else:
            _pass_over(notes, card)


def _has_points(written: Sequence[str]) -> bool:
    numbers = map(as_number, written)
    return any(numbers) or 2 * list(map(as_number, written)).count(0) > len(written)


def _has_total(labels: Labels, card: SheetCard) -> bool:
    return any(line and line.kind == "grand total" for line in map(labels.sum, card.names))


def _add_total(labels: Labels, card: SheetCard) -> None:
    """A line such as `Total: 235` under a table belongs to its one card."""
    for row in card.remarks:
        name, _, written = row.cells[-1].replace("=", ":").rpartition(":")
        if row.line > card.line and labels.sum(name) and is_score(written := written.strip()):
            card.add(SheetCard.of(row.line, [SheetEntry(row.line, name, written)]))


def _check_boxes(labels: Labels, longest: SheetCard) -> None:
    """Refuse a sheet once, and not card by card, if even its longest card lacks a box."""
    rules = labels.rules
    found = find_boxes(rules, list(filter(labels.boxes, longest.names)))
    if missing := [box for n, box in enumerate(rules.box_ids) if n not in found]:
        names = (*longest.names, *(entry.name for entry in longest.strays))
        unknown = [name for name in names if name and not labels.is_name(name)]
        hint = f" {rules.name} has no box {quote(unknown[0])}." if unknown else ""
        raise PositionError(
            f"The card at line {longest.line} lacks {', '.join(missing)}.{hint} "
            "Name every box, or choose the game with ",
            Field("rules"),
            ".",
        )


def _title(game: str) -> str:
    """A game's number without a spreadsheet's decimals, or its title."""
    number = None if game.isdigit() else as_number(game)
    return str(int(number)) if number is not None and number.is_integer() else game
