"""Take one card in play, or many finished cards, from a sheet."""

import re
from functools import cache, partial
from typing import NamedTuple

from yahtzee_solver.errors import Field, PositionError, RecordError, quote
from yahtzee_solver.io.boxes import find_boxes
from yahtzee_solver.io.cards.entries import as_number
from yahtzee_solver.io.cards.filled import CardFacts, CardReader
from yahtzee_solver.io.sheets.accounts import account_for, refuse_loose_cards
from yahtzee_solver.io.sheets.cells import Page, is_score
from yahtzee_solver.io.sheets.doubts.card_room import PageCards
from yahtzee_solver.io.sheets.doubts.cards import card_doubt
from yahtzee_solver.io.sheets.labels import Labels
from yahtzee_solver.io.sheets.layouts.find import find_tables
from yahtzee_solver.io.sheets.layouts.runs import has_owned_boxes
from yahtzee_solver.io.sheets.layouts.titles import name_cards
from yahtzee_solver.io.sheets.ledger import Ledger
from yahtzee_solver.io.sheets.pages import Content, read_content, read_pages
from yahtzee_solver.io.sheets.reading import Reading, Wanted
from yahtzee_solver.io.sheets.sum_lines import SumLines
from yahtzee_solver.io.sheets.written import CardTable, SheetCard
from yahtzee_solver.io.text_files import Source
from yahtzee_solver.rules.game import Rules
from yahtzee_solver.text import printable

LARGEST_CARD_FILE = 100_000
MOST_CELLS = 2_000
"""In a sheet that holds one card."""
MOST_ROWS = 2_000_000
_START = 100_000
"""A text that names no box in so many characters is refused without reading the rest."""


class SheetCards(NamedTuple):
    """The cards of a file, and what was passed over or assumed in reading them."""

    cards: list[SheetCard]
    notes: list[str]


def _cards(reading: Reading, pages: list[Page]) -> CardTable:
    """The cards of all pages, with their players named and every other cell accounted for."""
    found: list[tuple[Ledger, CardTable]] = []
    for page in pages:
        if page.tab and not _names_boxes(reading.labels, page):
            refuse_loose_cards(reading.labels, Ledger(page))
            reading.notes.unused("tab", page.tab)
            continue
        tables, ledger = find_tables(reading, page)
        cards = [card for table in tables for card in table]
        for card in cards:
            card.tab = page.tab
        found.append((ledger, cards))
    name_cards(reading, found)
    for ledger, cards in found:
        doubt_about = partial(card_doubt, PageCards(reading, cards))
        account_for(reading, ledger, doubt_about, {card.player for card in cards})
    return [card for _, cards in found for card in cards]


def _names_boxes(labels: Labels, page: Page) -> bool:
    """Whether a tab names any box. The name of the game may be only its title."""
    names = {re.split(r"[:=]| \d", text)[0] for text in page.texts if not text.isdigit()}
    if any(not labels.could_be_title(name) for name in labels.boxes_among(names)):
        return True
    return any(has_owned_boxes(labels, row.cells) for row in page.rows[:20])


def read_card_file(
    rules: Rules, source: Source, total: float | None = None
) -> tuple[CardFacts, list[str]]:
    """Check the one card in a file, and give the notes on it."""
    name, content = read_content(source, most_bytes=LARGEST_CARD_FILE, error=PositionError)
    name = printable(name)
    reading = Reading(Labels(rules), Wanted.CARD_IN_PLAY)
    try:
        pages = read_pages(reading.labels, reading.notes, content, LARGEST_CARD_FILE)
        if sum(len(row.cells) for page in pages for row in page.rows) > MOST_CELLS:
            raise PositionError(f"This is over {MOST_CELLS:,} lines or cells. Keep one card in it.")
        card = _only_card(reading, _cards(reading, pages))
        SumLines(reading.labels).tidy(card)
        facts = CardReader(rules).read(card.names, card.written, total, infer=True)
    except PositionError as error:
        raise PositionError(f"{name}: ", error) from None
    for bonus, points in facts.inferred.items():
        reading.notes.assume(f"The total is taken to include {points} as the {bonus} bonus.")
    return facts, reading.notes.sentences(name)


def _only_card(reading: Reading, cards: CardTable) -> SheetCard:
    """The one card that is begun. A pad may have empty ones beside it."""
    labels = reading.labels
    cards = [card for card in cards if labels.box_mask(card.names)] or cards
    if not cards or not labels.box_mask(cards[0].names):
        rules = labels.rules.name
        raise PositionError(f"No box of {rules} is named. Write one box a line, like ones=3.")
    first, *others = [card for card in cards if _is_begun(labels, card)] or cards[:1]
    if others:
        raise _two_cards(first, others[0])
    for card in cards:
        if card is not first:
            _pass_over(reading, card)
    return first


def _is_begun(labels: Labels, card: SheetCard) -> bool:
    entries = zip(card.names, card.written, strict=True)
    return any(as_number(cell) or (is_score(cell) and labels.boxes(name)) for name, cell in entries)


def _pass_over(reading: Reading, card: SheetCard) -> None:
    """Name a card that has no points."""
    if card.column is None or card.lines[0] == card.lines[-1]:
        reading.notes.unused("line", card.player, card.line)
    else:
        reading.notes.unused("column", card.player, card.column + 1)


def _two_cards(first: SheetCard, second: SheetCard) -> PositionError:
    if first.tab != second.tab:
        tabs = f"{quote(first.tab)} and {quote(second.tab)}"
        return PositionError(f"The tabs {tabs} both have points. Keep one card's tab.")
    players = ""
    if first.player and second.player and first.player != second.player:
        players = f" ({quote(first.player)} and {quote(second.player)})"
    if first.column is None or second.column is None or first.line != second.line:
        return PositionError(
            f"Lines {first.line} and {second.line}{players} begin two cards. Keep one card's rows."
        )
    return PositionError(
        f"Columns {first.column + 1} and {second.column + 1}{players} both have points. "
        "Keep one card's column, or head it Points."
    )


def most_boxes(rules: Rules, content: Content) -> int:
    """The most boxes that a card names, if a file is read as a sheet."""
    labels = Labels(rules)
    reading = Reading(labels, Wanted.FINISHED_CARDS)
    try:
        pages = read_pages(labels, reading.notes, content, MOST_ROWS)
        tables = [table for page in pages for table in find_tables(reading, page)[0]]
    except PositionError:
        text = content[:10_000] if isinstance(content, str) else ""
        return labels.box_mask(tuple(re.findall(r"(?m)^[^\d:=\n]+", text))).bit_count()
    return max((labels.box_mask(table[0].names).bit_count() for table in tables), default=0)


def read_cards(rules: Rules, content: Content, source: str) -> SheetCards:
    """The finished cards in a sheet, unchecked. Raises `RecordError` if it has none."""
    labels = Labels(rules)
    reading = Reading(labels, Wanted.FINISHED_CARDS)
    cards = []
    try:
        if not _begins_without_boxes(rules, content):
            pages = read_pages(labels, reading.notes, content, MOST_ROWS)
            cards = _played(reading, _cards(reading, pages))
        if cards and not rules.lives:
            longest = max(cards, key=lambda card: labels.box_mask(card.names).bit_count())
            _check_boxes(labels, longest)
    except PositionError as error:
        raise RecordError(f"{source}: ", error) from None
    if not cards:
        raise RecordError(
            f"{source} has no cards of {rules.name}. Name the boxes in its first row or "
            "column, with a game's points in each of the others."
        )
    sum_lines = SumLines(labels)
    for place, card in enumerate(cards, start=1):
        sum_lines.tidy(card)
        card.game = _title(card.game) or str(place)
    return SheetCards(cards, reading.notes.sentences(source))


def _begins_without_boxes(rules: Rules, content: Content) -> bool:
    """Whether a long text is plainly no sheet of cards. JSON cannot be judged by a part."""
    if isinstance(content, bytes) or len(content) < 20 * _START or content.lstrip()[:1] in "[{`/":
        return False
    lines = content[:_START].split("\n")[:-1]
    starts = ("\n".join(lines[:count]) for count in (200, len(lines)))
    return len(lines) > 200 and all(most_boxes(rules, start) < 2 for start in starts)


def _played(reading: Reading, cards: CardTable) -> CardTable:
    """The cards that are games. An unused column of a pad is not, although it may show some 0s."""
    played = []
    number = cache(as_number)
    for card in cards:
        if any(map(number, card.written)) or _is_mostly_zeros(card):
            played.append(card)
        else:
            _pass_over(reading, card)
    return played if any(reading.labels.box_mask(card.names) for card in played) else []


def _is_mostly_zeros(card: SheetCard) -> bool:
    return 2 * list(map(as_number, card.written)).count(0) > len(card.written)


def _check_boxes(labels: Labels, longest: SheetCard) -> None:
    """Refuse a sheet once, and not card by card, if even its longest card lacks a box."""
    rules = labels.rules
    found = find_boxes(rules, list(filter(labels.boxes, longest.names)))
    if missing := [box for n, box in enumerate(rules.box_ids) if n not in found]:
        unknown = [name for name in longest.names if name and not labels.is_name(name)]
        hint = f" {rules.name} has no box {quote(unknown[0])}." if unknown else ""
        raise PositionError(
            f"The card at line {longest.line} lacks {', '.join(missing)}.{hint} "
            "Name every box, or choose the game with ",
            Field("rules"),
            ".",
        )


def _title(game: str) -> str:
    """A game's number without a spreadsheet's decimals, or its title."""
    number = as_number(game) if "." in game or "," in game else None
    return str(int(number)) if number is not None and number.is_integer() else game
