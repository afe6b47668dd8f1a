"""From an xlsx or ods workbook to a page for each of its visible tabs."""

import io
import zipfile
import zlib
from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime

from python_calamine import CalamineError, CalamineWorkbook, CellError, SheetVisibleEnum

from yahtzee_solver.errors import PositionError
from yahtzee_solver.io.sheets.cells import Page, tidy_rows
from yahtzee_solver.io.sheets.notes import SheetNotes
from yahtzee_solver.io.sheets.workbook_xml import Marks, check_size, marked_cells

_MARGIN = 10
"""An empty cell that is further to the right of all values is no box, whatever its style."""
_DAMAGE = (
    *(CalamineError, zipfile.BadZipFile, zlib.error),
    *(EOFError, KeyError, OSError, RuntimeError, ValueError),
)


def workbook_pages(notes: SheetNotes, data: bytes) -> list[Page]:
    """The tabs that have cells. A formula counts as the value that was saved with it."""
    pages = []
    try:
        archive = zipfile.ZipFile(io.BytesIO(data))
        check_size(archive)
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        marks = marked_cells(archive)
        for tab in book.sheets_metadata:
            if tab.visible != SheetVisibleEnum.Visible:
                notes.unused("hidden tab", tab.name)
                continue
            sheet = book.get_sheet_by_name(tab.name, load_merged_cells=False)
            values = sheet.to_python(skip_empty_area=False, preserve_errors=True)
            pages.append(_page(tab.name, values, marks.get(tab.name, {})))
    except _DAMAGE:
        raise PositionError(
            "This is not a whole xlsx or ods workbook. Save it again as one of those, or as CSV."
        ) from None
    pages = [page for page in pages if page.rows]
    return pages if len(pages) > 1 else [replace(page, tab="") for page in pages]


def _page(tab: str, values: Sequence[Sequence[object]], marks: Marks) -> Page:
    rows = {line: list(map(_as_text, row)) for line, row in enumerate(values, start=1)}
    width = max(map(len, values), default=0)
    for (line, column), form in marks.items():
        if column > width + _MARGIN and not form("").startswith("="):
            continue
        cells = rows.setdefault(line, [])
        cells += [""] * (column + 1 - len(cells))
        cells[column] = form(cells[column])
    return Page(tidy_rows(sorted(rows.items())), "workbook", tab)


def _as_text(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.15g}"
    if isinstance(value, CellError):
        return value.value
    return str(value).removesuffix(" 00:00:00") if isinstance(value, datetime) else str(value)
