"""From a file of any kind to pages of cells. Its content decides its kind."""

import re
from typing import TypeAlias

from yahtzee_solver.errors import PositionError, YahtzeeError
from yahtzee_solver.io.sheets.cells import Page
from yahtzee_solver.io.sheets.delimited import text_page
from yahtzee_solver.io.sheets.labels import Labels
from yahtzee_solver.io.sheets.notes import SheetNotes
from yahtzee_solver.io.text_files import Source, decode, read_data

Content: TypeAlias = str | bytes
"""A file's text, or the bytes of a workbook."""

_AROUND_JSON = re.compile(r"^[ \t]*(?:```|//).*", re.MULTILINE)
_ZIP = b"PK\x03\x04"


def read_content(
    source: Source, *, most_bytes: int, error: type[YahtzeeError]
) -> tuple[str, Content]:
    """The name and the content of a file, given by its path or open."""
    name, data = read_data(source, most_bytes=most_bytes, error=error)
    return name, data if data.startswith(_ZIP) else decode(data, name, error)


def read_pages(labels: Labels, notes: SheetNotes, content: Content, most_rows: int) -> list[Page]:
    """The one page of a text, or the visible tabs of a workbook."""
    if isinstance(content, bytes):
        from yahtzee_solver.io.sheets.workbooks import workbook_pages

        return workbook_pages(notes, content)
    text = _AROUND_JSON.sub("", content) if "```" in content or "//" in content else content
    if text.lstrip().startswith(("{", "[")):
        from yahtzee_solver.io.sheets.json_rows import json_page

        if page := json_page(labels, text):
            return [page]
    if content.rstrip(" \t\n,;").count("\n") >= most_rows:
        raise PositionError(f"This is over {most_rows:,} lines. Is it the right file?")
    return [text_page(content)]
