"""Take one card in play, or many finished cards, from the tables of a sheet."""

import os
from collections.abc import Sequence

from yahtzee_solver.errors import Field, PositionError, RecordError, quote
from yahtzee_solver.io.boxes import find_boxes
from yahtzee_solver.io.cards.entries import as_number
from yahtzee_solver.io.cards.filled import CardFacts, read_entries
from yahtzee_solver.io.sheets.cells import split_rows
from yahtzee_solver.io.sheets.free_text import text_entries
from yahtzee_solver.io.sheets.labels import Labels, is_score
from yahtzee_solver.io.sheets.layouts import MOST_CELLS, find_tables
from yahtzee_solver.io.sheets.written import CardTable, SheetCard, SheetEntry
from yahtzee_solver.io.text_files import read_text
from yahtzee_solver.rules.game import Rules
from yahtzee_solver.text import printable

LARGEST_CARD_FILE = 100_000


def read_card_file(
    rules: Rules, path: str | os.PathLike[str], total: float | None = None
) -> CardFacts:
    """Check the one card in a file. Nothing that could be a mistyped entry is passed over."""
    text, labels = read_text(path, most_bytes=LARGEST_CARD_FILE, error=PositionError), Labels(rules)
    try:
        rows = split_rows(text)
        if sum(len(row.cells) for row in rows) > MOST_CELLS:
            raise PositionError(f"This is over {MOST_CELLS:,} lines or cells. Keep one card in it.")
        parts = (_only_card(labels, table) for table in find_tables(labels, rows))
        entries = [entry for part in parts for entry in _all_entries(labels, part)]
        if not any(labels.boxes(entry.name) for entry in entries):
            raise PositionError(
                f"No box of {rules.name} is named. Write one box a line, like ones=3."
            )
        return read_entries(rules, (each[1:] for each in _tidied(labels, entries)), total)
    except PositionError as error:
        raise PositionError(f"{printable(os.fspath(path))}: ", error) from None


def _only_card(labels: Labels, table: CardTable) -> SheetCard:
    in_use = [
        card
        for card in table
        if any(labels.boxes(name) and is_score(written) for _, name, written in card.entries)
    ]
    first, *others = [card for card in table if card.is_main] or in_use or table[:1]
    if not others:
        return first
    if first.column is None or others[0].column is None:
        raise PositionError(
            f"Lines {first.line} and {others[0].line} both have points. Keep one card's row."
        )
    raise PositionError(
        f"Columns {first.column + 1} and {others[0].column + 1} both have points. "
        "Keep one card's column, or head it Points."
    )


def _all_entries(labels: Labels, card: SheetCard) -> list[SheetEntry]:
    """A card's entries, with those that stand around it, in the order of the file."""
    for line, name, written in card.strays:
        if not name:
            raise PositionError(
                f"Line {line} has {quote(written)} but no box for it. Add its name, or check that "
                "the points line up with the boxes and that none has a decimal comma."
            )
    entries = [*card.entries, *card.strays, *text_entries(labels, card.remarks, card.line)]
    return sorted(entries, key=lambda entry: entry.line)


def _tidied(labels: Labels, entries: Sequence[SheetEntry]) -> list[SheetEntry]:
    """The entries with their subtotals marked, and without a title that reads as a blank box."""
    first, *later = entries
    if not first.written and labels.boxes(first.name) in (labels.boxes(e.name) for e in later):
        entries = later
    names = labels.mark_subtotals(tuple(entry.name for entry in entries))
    return [SheetEntry(e.line, name, e.written) for e, name in zip(entries, names, strict=True)]


def read_cards(rules: Rules, text: str, source: str) -> list[SheetCard]:
    """The finished cards in a sheet's text, unchecked. Raises `RecordError` if it has none."""
    labels = Labels(rules)
    try:
        tables = find_tables(labels, split_rows(text))
        cards = [card for table in tables for card in table if _is_played(labels, card)]
        if not cards:
            raise RecordError(
                f"{source} has no cards of {rules.name}. Name the boxes in its first row or "
                "column, with a game's points in each of the others."
            )
        if not rules.lives:
            _check_boxes(labels, max(cards, key=lambda card: len(_box_names(labels, card))))
    except PositionError as error:
        raise RecordError(f"{source}: ", error) from None
    return [
        card._replace(entries=_tidied(labels, card.entries), game=_title(card.game, place))
        for place, card in enumerate(cards, start=1)
    ]


def _box_names(labels: Labels, card: SheetCard) -> list[str]:
    return [entry.name for entry in card.entries if labels.boxes(entry.name)]


def _is_played(labels: Labels, card: SheetCard) -> bool:
    """Whether a card is a game. An unused column is not, although its sums may show 0."""
    if card.is_summary or not _box_names(labels, card):
        return False
    numbers = (as_number(entry.written) for entry in card.entries)
    zeros = (as_number(entry.written) == 0 for entry in card.entries)
    return any(numbers) or sum(zeros) > len(card.entries) // 2


def _check_boxes(labels: Labels, longest: SheetCard) -> None:
    """Refuse a sheet once, and not card by card, if even its longest card lacks a box."""
    rules = labels.rules
    found = find_boxes(rules, _box_names(labels, longest))
    if missing := [box for n, box in enumerate(rules.box_ids) if n not in found]:
        names = (entry.name for entry in (*longest.entries, *longest.strays))
        unknown = [name for name in names if name and not labels.is_name(name)]
        hint = f" {rules.name} has no box {quote(unknown[0])}." if unknown else ""
        raise PositionError(
            f"The card at line {longest.line} lacks {', '.join(missing)}.{hint} "
            "Name every box, or choose the game with ",
            Field("rules"),
            ".",
        )


def _title(game: str, place: int) -> str:
    """A game's number without a spreadsheet's decimals, or its title, or else its place."""
    number = as_number(game)
    return str(int(number)) if number is not None and number.is_integer() else game or str(place)
