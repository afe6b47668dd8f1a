"""Entries in lines of text, such as `Full House: 25`, among titles and remarks."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from yahtzee_solver.errors import PositionError
from yahtzee_solver.io.boxes import plain
from yahtzee_solver.io.cards.typed import split_entries
from yahtzee_solver.io.sheets.cells import SheetRow
from yahtzee_solver.io.sheets.headings import is_remark, role_of, whose
from yahtzee_solver.io.sheets.labels import Labels, is_score
from yahtzee_solver.io.sheets.written import CardTable, SheetCard, SheetEntry

_OWNER = re.compile(r"([^:=]{1,60}): *(?=[^:=]+=|[^:=\d]+ \d+,)")


class _Line(NamedTuple):
    owner: str
    entries: list[tuple[str, str, bool]]
    """Each name, what is written for it, and whether that fills a box."""


def text_cards(labels: Labels, rows: Sequence[SheetRow]) -> CardTable:
    """The cards in some text. A box that comes again begins another, as does `Ann: ones=3 ...`."""
    entries: list[tuple[int, str, str]] = []
    starts, seen = {0: ""}, set[str]()
    known: dict[tuple[object, ...], _Line] = {}  # Most lines recur.
    for row in rows:
        key = (not entries, *row.cells)
        if key not in known:
            known[key] = _read_row(labels, row, bool(entries))
        owner, found = known[key]
        if owner:
            starts[len(entries)] = owner
            seen.clear()
        for name, written, fills_box in found:
            if fills_box:
                if name in seen and labels.names_many(seen):
                    starts[len(entries)] = ""
                    seen.clear()
                seen.add(name)
            entries.append((row.line, name, written))
    cards = []
    for start, end in pairwise([*starts, len(entries)]):
        if start < end:
            cards.append(card := SheetCard.of(entries[start][0], entries[start:end]))
            card.player, card.game = whose(starts[start])
    return cards


def _read_row(labels: Labels, row: SheetRow, begun: bool) -> _Line:
    owner = ""
    if (found := _OWNER.match(row.cells[0])) and not labels.is_name(found[1]):
        owner, row = found[1], SheetRow(row.line, [row.cells[0][found.end() :], *row.cells[1:]])
    pairs = _entries(labels, row, begun)
    return _Line(owner, [(name, cell, bool(cell and labels.boxes(name))) for name, cell in pairs])


def text_entries(labels: Labels, rows: Sequence[SheetRow], table_line: int) -> Iterator[SheetEntry]:
    """The entries of the rows around a table. Titles come before both them and the table."""
    begun = False
    for row in rows:
        for name, written in _entries(labels, row, begun or row.line > table_line):
            yield SheetEntry(row.line, name, written)
            begun = True


def _entries(labels: Labels, row: SheetRow, begun: bool) -> list[tuple[str, str]]:
    cells = row.cells
    if len(cells) > 1:
        cells = [cell for cell in cells if ":" not in cell or not role_of(cell.partition(":")[0])]
    try:
        return _line_entries(labels, ",".join(cells).strip(","), begun)
    except PositionError as error:
        raise PositionError(f"Line {row.line}: ", error) from None


@lru_cache(maxsize=4096)
def _line_entries(labels: Labels, text: str, begun: bool) -> list[tuple[str, str]]:
    """A title or a remark has no entries. A line that could be a mistyped entry is never one."""
    if (key := re.match(r"([^:]+):[^=]*$", text)) and role_of(key[1]) and not labels.sum(key[1]):
        return []
    text = re.sub(r"^\d{1,2}[.)] +(?=[^\d\s=:])|(?<=\d) ?(?:pts|points)\b\.?$", "", text)
    text = re.sub(r"(?<=\d) *(?:[\u2680-\u2685 ]{5,}|\((?:\d[ ,-]*){5,6}\))$", "", text)
    text = re.sub(r"\.{2,}(?=\d+$)", " ", text)
    text = text if re.search("[=:]", text) else re.sub(r",(?=\d+$)(?<!\d,)", " ", text)
    if labels.is_label(text) and not re.search(r"\(\d+\)", text) and not text[-1].isdigit():
        return [(text.rstrip(":= "), "")]
    words = re.split(r"[\s,;=:]+", text)
    name = next(filter(labels.is_name, (" ".join(words[:n]) for n in range(1, 6))), "")
    is_dated = re.fullmatch(r"\d{1,4}([-/.])\d\d?\1\d{2,4}", words[0])
    if not name and (is_dated or (is_remark(text) and not words[0].isdigit())):
        if "=" not in text or not any(map(labels.is_label, words)):
            return []
        raise PositionError("It mixes a remark with entries. Split it in two.")
    is_title = not begun and labels.could_be_title(name)
    starts_as_entry = labels.boxes(name) and not is_title and not name.isdigit()
    has_points = any(labels.could_be_points(word) for word in words if plain(word).isdigit())
    has_sign = "=" in text or (name and ":" in text)
    ends_as_entry = name and is_score(words[-1]) and labels.is_name(" ".join(words[:-1]))
    if not (starts_as_entry or has_points or has_sign or ends_as_entry):
        return []
    if re.fullmatch(r"\D+", whose(text)[0]) and whose(text)[1] and not name:
        return []
    try:
        return split_entries(text)
    except PositionError as error:
        raise PositionError(f"{error} Begin a remark with #.") from None
