"""What a workbook's XML says and its library does not: its size, and the cells that mislead.

The library gives a formula without a saved value as a blank, and a struck-through cell as a plain
one. Here each gets the form that it has in text, `=3*4` or `~~50~~`, so that one rule judges both.
"""

import html
import posixpath
import re
from collections.abc import Callable, Iterator
from typing import TypeAlias
from zipfile import BadZipFile, ZipFile

from yahtzee_solver.errors import PositionError
from yahtzee_solver.text import show_size

LARGEST_UNPACKED = 50_000_000
MOST_CELLS = 2_000_000
"""In the rectangles from each tab's first cell to its last with a value."""

Form: TypeAlias = Callable[[str], str]
"""What gives a cell's true text from the one that the library read."""
Marks: TypeAlias = dict[tuple[int, int], Form]
"""By line and column."""

_XLSX_PLACE = re.compile(rb"""\sr=["']([A-Za-z]{1,7})(\d{1,12})["'][^<>/]*>""")
_XLSX_FORMULA = re.compile(rb"<(?:\w+:)?f[\s>/]")
_XLSX_STRIKE = re.compile(rb"""<(?:\w+:)?strike\b(?![^<>]*val=["'](?:0|false))""")
_XLSX_CROSS = re.compile(rb"""diagonal(?:Up|Down)=["'](?:1|true)""")
_ODS_ROW = re.compile(rb"<table:table-row\b([^<>]*)>")
_ODS_CELL = re.compile(rb"<table:(?:covered-)?table-cell\b")
_ODS_STRIKE = re.compile(rb"""text-line-through-style=["'](?!none)""")
_ODS_ERROR = re.compile(rb"<text:p>(#[^<#]+|Err:\d+)<")
_REPEATS = re.compile(rb"""-repeated=["'](\d{1,12})""")


def check_size(archive: ZipFile) -> None:
    """A small file may unpack to a great many bytes, or have one cell very far from the rest."""
    size = sum(part.file_size for part in archive.infolist())
    if size > LARGEST_UNPACKED:
        raise PositionError(
            f"The workbook unpacks to {show_size(size)}, and the limit is "
            f"{show_size(LARGEST_UNPACKED)}. Save the tab with the scores as CSV."
        )
    if not {"content.xml", "xl/workbook.xml"} & {*archive.namelist()}:
        raise BadZipFile
    cells = 0
    for name in archive.namelist():
        xml = _read(archive, name)
        cells += _ods_span(xml) if name == "content.xml" else _xlsx_span(xml)
    if cells > MOST_CELLS:
        raise PositionError(
            f"The workbook spans {cells:,} cells, and the limit is {MOST_CELLS:,}. "
            "Delete what stands far from the scores, or save their tab as CSV."
        )


def marked_cells(archive: ZipFile) -> dict[str, Marks]:
    """By tab, the cells that the library reads as something that they are not."""
    if "content.xml" in archive.namelist():
        return _ods_marks(_read(archive, "content.xml"))
    book = _read(archive, "xl/workbook.xml")
    links = _elements(b"Relationship", _read(archive, "xl/_rels/workbook.xml.rels"))
    targets = {_attribute(b"Id", link): _attribute(b"Target", link) for link, _ in links}
    struck = _xlsx_struck_styles(_read(archive, "xl/styles.xml"))
    is_unworked = b"fullCalcOnLoad" in book
    marks = {}
    for tab, _ in _elements(b"sheet", book):
        path = posixpath.join("/xl", targets[_attribute(rb"\w+:id", tab)]).lstrip("/")
        marks[_attribute(b"name", tab)] = _xlsx_marks(_read(archive, path), struck, is_unworked)
    return marks


def _read(archive: ZipFile, name: str) -> bytes:
    """No more of a part than it claims to hold. One that is missing is empty."""
    if name not in archive.NameToInfo:
        return b""
    with archive.open(name) as file:
        return file.read(archive.getinfo(name).file_size)


def _elements(tag: bytes, xml: bytes) -> Iterator[tuple[bytes, bytes]]:
    """The attributes of each element with this tag, and all that follows up to the next."""
    parts = re.split(rb"<(?:\w+:)?%b(?=[\s>/])([^<>]*)>" % tag, xml)
    return zip(parts[1::2], parts[2::2], strict=True)


def _attribute(name: bytes, attributes: bytes) -> str:
    found = re.search(rb"""\s%b=(["'])(.*?)\1""" % name, attributes)
    return html.unescape(found[2].decode(errors="replace")) if found else ""


def _inner_text(tag: bytes, xml: bytes) -> str:
    for attributes, rest in _elements(tag, xml):
        text = b"" if attributes.endswith(b"/") else rest.partition(b"<")[0]
        return html.unescape(text.decode(errors="replace"))
    return ""


def _as_formula(formula: str) -> Form:
    return lambda _: "=" + (formula.rpartition(":=")[2].lstrip("=") or "formula")


def _as_struck(text: str) -> str:
    return f"~~{text}~~" if text else ""


def _as_crossed(text: str) -> str:
    """A cross over a 0 only says it again."""
    return text if text == "0" else _as_struck(text) or "x"


def _column_number(letters: bytes) -> int:
    number = 0
    for letter in letters:
        number = 26 * number + letter % 32
    return number


def _xlsx_span(xml: bytes) -> int:
    places = _XLSX_PLACE.findall(xml)
    width = max(map(_column_number, {column for column, _ in places}), default=0)
    return width * max(map(int, {row for _, row in places}), default=0)


def _xlsx_struck_styles(styles: bytes) -> dict[str, Form]:
    """By number, the styles with a line through their text or a cross over their cell."""
    fonts = _elements(b"font", re.split(rb"</(?:\w+:)?fonts>", styles)[0])
    struck = {str(n) for n, (_, font) in enumerate(fonts) if _XLSX_STRIKE.search(font)}
    borders = _elements(b"border", re.split(rb"</(?:\w+:)?borders>", styles)[0])
    crossed = {str(n) for n, (each, _) in enumerate(borders) if len(_XLSX_CROSS.findall(each)) == 2}
    found: dict[str, Form] = {}
    for number, (style, _) in enumerate(_elements(b"xf", styles.partition(b"cellXfs")[2])):
        if _attribute(b"borderId", style) in crossed:
            found[str(number)] = _as_crossed
        elif _attribute(b"fontId", style) in struck:
            found[str(number)] = _as_struck
    return found


def _xlsx_marks(xml: bytes, struck: dict[str, Form], is_unworked: bool) -> Marks:
    """`is_unworked` says that the file's writer may have saved 0 for every formula."""
    marks: Marks = {}
    zeros: Marks = {}
    if not struck and not _XLSX_FORMULA.search(xml):
        return marks
    for attributes, content in _elements(b"c", xml):
        is_formula = _XLSX_FORMULA.search(content)
        form = struck and struck.get(_attribute(b"s", attributes))
        address = (is_formula or form) and _XLSX_PLACE.search(attributes.rstrip(b"/") + b">")
        if not address:
            continue
        place = int(address[2]), _column_number(address[1]) - 1
        if form and (form is _as_crossed or not attributes.endswith(b"/")):
            marks[place] = form
        if not is_formula:
            continue
        value = _inner_text(b"v", content)
        is_empty_text = _attribute(b"t", attributes) in ("str", "inlineStr")
        if value == "0":
            zeros[place] = _as_formula(_inner_text(b"f", content))
        elif value:
            is_unworked = False
        elif not is_empty_text:
            marks[place] = _as_formula(_inner_text(b"f", content))
    return marks | zeros if is_unworked else marks


def _ods_cells(table: bytes) -> Iterator[tuple[range, range, bytes]]:
    """The lines and the columns of each run of equal cells that are not empty, and its XML."""
    line = 1
    parts = _ODS_ROW.split(table)
    for attributes, content in zip(parts[1::2], parts[2::2], strict=True):
        lines = range(line, line + _repeats(attributes))
        line = lines.stop
        column = 0
        for cell in _ODS_CELL.split(content)[1:]:
            start = column
            column += _repeats(cell) if b"repeated" in cell else 1
            if b"value" in cell or b"formula" in cell:
                yield lines, range(start, column), cell


def _repeats(attributes: bytes) -> int:
    found = _REPEATS.search(attributes)
    return int(found[1]) if found else 1


def _ods_span(xml: bytes) -> int:
    cells = 0
    for table in xml.split(b"</table:table>"):
        height = width = 0
        for lines, columns, _ in _ods_cells(table):
            height = lines.stop - 1
            width = max(width, columns.stop)
        cells += height * width
    return cells


def _ods_marks(xml: bytes) -> dict[str, Marks]:
    if b"formula" not in xml and b'"error"' not in xml and not _ODS_STRIKE.search(xml):
        return {}
    styles = _elements(b"style", xml.partition(b"<table:table ")[0])
    struck = {_attribute(b"style:name", each) for each, rest in styles if _ODS_STRIKE.search(rest)}
    found: dict[str, Marks] = {}
    for attributes, table in _elements(b"table", xml):
        marks = found[_attribute(b"table:name", attributes)] = {}
        for lines, columns, cell in _ods_cells(table):
            if form := _ods_mark(cell, struck):
                marks |= {(line, column): form for line in lines for column in columns}
    return found


def _ods_mark(cell: bytes, struck: set[str]) -> Form | None:
    """Only LibreOffice marks an error as one. Others show its text over a value of 0, or none."""
    attributes = cell.partition(b">")[0]
    if b'value-type="error"' in attributes:
        return lambda text: text if text.startswith("#") else "#VALUE!"
    if b"formula" in attributes:
        if error := _ODS_ERROR.search(cell):
            return lambda _: error[1].decode(errors="replace")
        if b"value-type" not in attributes and attributes.endswith(b"/"):
            return _as_formula(_attribute(b"table:formula", attributes))
    is_struck = struck and _attribute(b"table:style-name", attributes) in struck
    return _as_struck if is_struck else None
