"""Which files a result must not replace, even though the user has named them."""

import re
from contextlib import suppress
from pathlib import Path

import h5py

from yahtzee_solver.errors import RecordError
from yahtzee_solver.files import own_inputs
from yahtzee_solver.io.boxes import meanings
from yahtzee_solver.io.rule_files import load_rules
from yahtzee_solver.io.text_files import read_text
from yahtzee_solver.rules.toml import load_toml
from yahtzee_solver.tables.reader import TABLE_ENDINGS, is_foreign

_FIRST_LINES = 50
_FIRST_CHARACTERS = 100_000
_LARGEST_TYPED = 25_000_000
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_EXPORTS = (b"rules,", b'{"rules":', b"<!doctype html")
"""How the files of `export` begin."""


def reason_to_keep(path: Path, *, for_table: bool) -> str:
    """What an existing file is, if a table or else an export must not take its place."""
    if not path.stat().st_size:
        return ""
    if h5py.is_hdf5(path):
        if is_foreign(path):
            return "holds another program's data"
        return "" if for_table else "is a table"
    if for_table:
        return "" if path.suffix.lower() in TABLE_ENDINGS else "is not a table"
    if path.suffix.lower() == ".toml":
        return "is a rule file"
    with path.open("rb") as file:
        start = file.read(20)
    if start.startswith(_WORKBOOKS):
        return "is a workbook"
    return "" if start.lower().startswith(_EXPORTS) else _typed_by_hand(path)


def _typed_by_hand(path: Path) -> str:
    """Whether a file holds rules, games or scores. One with a slip in it counts too."""
    from yahtzee_solver.records.kinds import looks_like_record

    try:
        with own_inputs():
            text = read_text(path, most_bytes=_LARGEST_TYPED, error=RecordError)
    except RecordError:
        return ""
    with suppress(ValueError, RecursionError):
        if {"extends", "boxes"} & load_toml(text).keys():
            return "is a rule file"
    if looks_like_record(text):
        return "is a game record"
    lines = text[:_FIRST_CHARACTERS].split("\n")[:_FIRST_LINES]
    return "looks like a score sheet" if _is_sheet(lines) else ""


def _is_sheet(lines: list[str]) -> bool:
    """A host's sheet may have nothing but names and numbers, and a card only one line of them."""
    lines_with_numbers = sum(any(map(str.isdigit, line)) for line in lines)
    rules = load_rules()
    words = re.findall(r"[^\W\d_]{3,}", " ".join(lines))
    names_a_box = any(meanings(rules, word) for word in set(words))
    return lines_with_numbers >= (1 if names_a_box else 2)
