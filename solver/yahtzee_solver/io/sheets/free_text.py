"""Entries in lines of text, such as `Full House: 25`, among titles and remarks."""

import re
from collections.abc import Iterator, Sequence

from yahtzee_solver.errors import PositionError
from yahtzee_solver.io.boxes import plain
from yahtzee_solver.io.cards.filled import split_entries
from yahtzee_solver.io.sheets.cells import SheetRow
from yahtzee_solver.io.sheets.labels import Labels, is_remark, is_score
from yahtzee_solver.io.sheets.written import SheetEntry


def text_entries(
    labels: Labels, rows: Sequence[SheetRow], table_line: float = float("inf")
) -> Iterator[SheetEntry]:
    """The entries of some rows, read as text. Titles come before them, and before `table_line`."""
    begun = False
    for row in rows:
        for name, written in _row_entries(labels, row, begun or row.line > table_line):
            yield SheetEntry(row.line, name, written)
            begun = True


def _row_entries(labels: Labels, row: SheetRow, begun: bool) -> list[tuple[str, str]]:
    """A title or a remark has no entries. A line that could be a mistyped entry is never one."""
    text = ",".join(row.cells).strip(",")
    text = text if re.search("[=:]", text) else re.sub(r",(?=\d+$)(?<!\d,)", " ", text)
    if labels.is_label(text) and not re.search(r"\(\d+\)", text) and not text[-1].isdigit():
        return [(text.rstrip(":= "), "")]
    words = re.split(r"[\s,;=:]+", text)
    name = next(filter(labels.is_name, (" ".join(words[:n]) for n in range(1, 6))), "")
    if not name and is_remark(text):
        if "=" not in text or not any(map(labels.is_label, words)):
            return []
        raise PositionError(f"Line {row.line} mixes a remark with entries. Split it in two.")
    is_title = not begun and labels.could_be_title(name)
    starts_as_entry = labels.boxes(name) and not is_title and not name.isdigit()
    has_points = any(labels.could_be_points(word) for word in words if plain(word).isdigit())
    has_sign = "=" in text or (name and ":" in text)
    ends_as_entry = name and is_score(words[-1]) and labels.is_name(" ".join(words[:-1]))
    if not (starts_as_entry or has_points or has_sign or ends_as_entry):
        return []
    try:
        return split_entries(text)
    except PositionError as error:
        raise PositionError(f"Line {row.line}: {error} Begin a remark with #.") from None
