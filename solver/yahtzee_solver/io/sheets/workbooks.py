"""From an xlsx or ods workbook to a page for each of its tabs."""

import io
import re
import zipfile
import zlib
from datetime import datetime

from python_calamine import CalamineError, CalamineWorkbook

from yahtzee_solver.errors import PositionError
from yahtzee_solver.io.sheets.cells import Page, tidy_rows
from yahtzee_solver.text import show_size

LARGEST_UNPACKED = 50_000_000
MOST_CELLS = 2_000_000
"""In the rectangles from each tab's first cell to its last with a value."""
_XLSX_CELL = re.compile(rb"""\sr=["']([A-Za-z]{1,7})(\d{1,12})["'][^<>/]*>""")
_ODS_ROW = re.compile(rb"<table:table-row\b([^<>]*)>")
_ODS_CELL = re.compile(rb"<table:(?:covered-)?table-cell\b([^<>]*)>")
_REPEATS = re.compile(rb"""-repeated=["'](\d{1,12})""")
_DAMAGE = (
    *(CalamineError, zipfile.BadZipFile, zlib.error),
    *(EOFError, OSError, RuntimeError, ValueError),
)


def workbook_pages(data: bytes) -> list[Page]:
    """The tabs that have cells. A formula counts as the value that was saved with it."""
    try:
        _check_size(zipfile.ZipFile(io.BytesIO(data)))
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        tabs = {
            name: book.get_sheet_by_name(name).to_python(skip_empty_area=False)
            for name in book.sheet_names
        }
    except _DAMAGE:
        raise PositionError(
            "This is not a whole xlsx or ods workbook. Save it again as one of those, or as CSV."
        ) from None
    pages = [
        Page(tidy_rows(enumerate((map(_as_text, row) for row in rows), start=1)), name)
        for name, rows in tabs.items()
    ]
    pages = [page for page in pages if page.rows]
    return pages if len(pages) > 1 else [Page(page.rows) for page in pages]


def _as_text(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.15g}"
    return str(value).removesuffix(" 00:00:00") if isinstance(value, datetime) else str(value)


def _check_size(archive: zipfile.ZipFile) -> None:
    """A small file may unpack to a great many bytes, or have one cell very far from the rest."""
    size = sum(part.file_size for part in archive.infolist())
    if size > LARGEST_UNPACKED:
        raise PositionError(
            f"The workbook unpacks to {show_size(size)}, and the limit is "
            f"{show_size(LARGEST_UNPACKED)}. Save the tab with the scores as CSV."
        )
    if not {"content.xml", "xl/workbook.xml"} & {*archive.namelist()}:
        raise zipfile.BadZipFile
    cells = 0
    for part in archive.infolist():
        with archive.open(part) as file:
            xml = file.read(part.file_size)
        cells += _ods_cells(xml) if part.filename == "content.xml" else _xlsx_cells(xml)
    if cells > MOST_CELLS:
        raise PositionError(
            f"The workbook spans {cells:,} cells, and the limit is {MOST_CELLS:,}. "
            "Delete what stands far from the scores, or save their tab as CSV."
        )


def _xlsx_cells(xml: bytes) -> int:
    if not (places := _XLSX_CELL.findall(xml)):
        return 0
    width = 0
    for letter in max({column for column, _ in places}, key=lambda name: (len(name), name)):
        width = 26 * width + letter % 32
    return width * max(map(int, {row for _, row in places}))


def _ods_cells(xml: bytes) -> int:
    cells = 0
    for table in xml.split(b"</table:table>"):
        row = height = width = 0
        parts = _ODS_ROW.split(table)
        for attributes, content in zip(parts[1::2], parts[2::2], strict=True):
            row += _repeats(attributes)
            column = 0
            for cell in _ODS_CELL.findall(content):
                column += _repeats(cell)
                if b"value" in cell or b"formula" in cell:
                    height, width = row, max(width, column)
        cells += height * width
    return cells


def _repeats(attributes: bytes) -> int:
    found = b"repeated" in attributes and _REPEATS.search(attributes)
    return int(found[1]) if found else 1
