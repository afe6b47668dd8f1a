"""From delimited text, Markdown or lined-up text, as people save it, to a page of cells."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from itertools import islice

from yahtzee_solver.errors import PositionError
from yahtzee_solver.io.sheets.cells import Page, tidy, tidy_rows, visible
from yahtzee_solver.io.sheets.flags import mentions_striking

DELIMITERS = "\t;|\u2502,"
"""Where two split equally many lines, the earlier wins: a comma may be a decimal comma."""
_BARS = "|\u2502"
_SAMPLE_LINES = 200
_COMMENT_LINE = re.compile(r"[ \t]*(?:#{1,6} +(?![ |])|```)(.*)")
_STATED_DELIMITER = re.compile(r'"?sep=([^"\w])"?[ \t,;]*', re.IGNORECASE)
_MARKDOWN_RULE = re.compile(r"[ :|]*-[ :|-]*")
_NUMBER = r"(?:-?\d+(?:\.\d+)?|[-xX])"


def text_page(text: str) -> Page:
    """Rows split at the delimiter that a `sep=` line names, or else the one on most lines."""
    lines = visible(text).split("\n")
    comments = _take_comments(lines) if "#" in text or "```" in text else {}
    sample = list(islice(filter(str.strip, lines), _SAMPLE_LINES))
    if stated := _STATED_DELIMITER.fullmatch(lines[0].lstrip()):
        delimiter = stated[1]
        lines[0] = ""
    elif _is_lined_up(sample):
        return Page(tidy_rows(enumerate(_split_at_spaces(lines), start=1)), comments=comments)
    else:
        delimiter = max(DELIMITERS, key=lambda mark: _lines_with(mark, sample))
    if delimiter in _BARS:
        lines = _without_frame(delimiter, lines)
    rows = _split_at(delimiter, lines)
    if "#" in text:
        rows = ((line, _without_comment(cells)) for line, cells in rows)
    return Page(tidy_rows(rows), comments=comments)


def _take_comments(lines: list[str]) -> dict[int, str]:
    """Empty the lines that are comments, and give their texts by line."""
    comments = {}
    for place, line in enumerate(lines):
        if comment := _COMMENT_LINE.match(line):
            lines[place] = ""
            comments[place + 1] = "" if "```" in line else tidy(comment[1].strip(" ,;\t#"))
    return comments


def _without_frame(bar: str, lines: list[str]) -> list[str]:
    """A Markdown table's lines without their first bar, and without the rule under its headings."""
    kept = [line.lstrip().removeprefix(bar) for line in lines]
    for place in range(1, len(lines)):
        is_second = place == 1 or bar not in lines[place - 2]
        if is_second and _MARKDOWN_RULE.fullmatch(kept[place]):
            kept[place] = ""
    return kept


def _split_at(delimiter: str, lines: list[str]) -> Iterable[tuple[int, list[str]]]:
    reader = csv.reader(io.StringIO("\n".join(lines)), delimiter=delimiter, skipinitialspace=True)
    line = 1
    try:
        for cells in reader:
            yield line, cells
            line = reader.line_num + 1
    except csv.Error as problem:
        raise PositionError(f"Line {line} is not CSV: {problem}. Check its quotes.") from None


def _lines_with(mark: str, sample: list[str]) -> int:
    bare = (re.sub(r'"[^"]*"|(?:^|\s)#\s.*', "x", line[:1000]).strip(" ") for line in sample)
    return sum(mark in line.strip() for line in bare)


def _is_lined_up(sample: list[str]) -> bool:
    """Whether lines that end in several numbers outnumber those with any delimiter."""
    ends = re.compile(rf"(?<!\S){_NUMBER} +\d+ *$")
    count = sum(bool(ends.search(line[-80:])) and " - " not in line for line in sample)
    return count > max(_lines_with(mark, sample) for mark in DELIMITERS)


def _split_at_spaces(lines: Sequence[str]) -> Iterable[list[str]]:
    """Cells end at a wide gap, and between numbers. A heading may have only single spaces."""
    are_words = len({len(line.split()) for line in lines} - {0}) == 1
    for line in lines:
        words = line.partition(" # ")[0].split()
        start = len(words)
        while start and re.fullmatch(_NUMBER, words[start - 1]):
            start -= 1
        cells = re.split(r"\s{2,}", line.partition(" # ")[0].strip())
        if are_words:
            cells = words
        elif len(cells) <= len(words) - start or (len(cells) == 1 and len(words) - start > 1):
            cells = [" ".join(words[:start]), *words[start:]] if start else words
        elif len(cells) == 1 and ":" not in line:
            cells = words
        is_over_points = line.startswith("    ") and start == len(words)
        yield ["", *cells] if is_over_points else cells


def _without_comment(cells: list[str]) -> list[str]:
    """A comment starts at a `#` with space on both sides, or one that begins a row.

    `#1`, a heading `#` and a spreadsheet's `#REF!` are not comments. Nor is `# crossed out` in
    the place of a box's points, which would leave that box open.
    """
    for index, cell in enumerate(cells):
        if "#" not in cell:
            continue
        if index == 0 and re.match(r"\s*#(?!\d|\s*$|(?:N/A|NV|#+|[A-Z/0¡¿]+[!?])\s*$)", cell):
            return []
        text, *comment = re.split(r"(?:^|\s)#\s+(?=\S)", cell, maxsplit=1)
        if not comment:
            continue
        kept = [*cells[:index], text]
        has_points = re.search(r"\d\W*$", " ".join(kept))
        if mentions_striking(comment[0]) and not has_points:
            return [*cells[:index], f"{text} ({comment[0]})"]
        return kept
    return cells
