"""Which files a result must not replace, even though the user has named them."""

from contextlib import suppress
from pathlib import Path

import h5py

from yahtzee_solver.errors import RecordError, YahtzeeError
from yahtzee_solver.files import own_inputs
from yahtzee_solver.io.text_files import read_text
from yahtzee_solver.rules.toml import load_toml
from yahtzee_solver.tables.reader import TABLE_ENDINGS

_FIRST_LINES = 50


def reason_to_keep(path: Path, *, for_table: bool) -> str:
    """What an existing file is, if a table or else an export must not take its place."""
    if not path.stat().st_size:
        return ""
    if h5py.is_hdf5(path):
        return "" if for_table else "is a table"
    if for_table:
        return "" if path.suffix.lower() in TABLE_ENDINGS else "is not a table"
    return "is a rule file" if path.suffix.lower() == ".toml" else _typed_by_hand(path)


def _typed_by_hand(path: Path) -> str:
    """Whether a file holds rules or games. One with a slip in it counts too."""
    from yahtzee_solver.records.reader import LARGEST_FILE, parse_records

    with suppress(YahtzeeError), own_inputs():
        text = read_text(path, most_bytes=LARGEST_FILE, error=RecordError)
        with suppress(ValueError, RecursionError):
            if {"extends", "boxes"} & load_toml(text).keys():
                return "is a rule file"
        lines = text.split("\n", _FIRST_LINES)[:_FIRST_LINES]
        for count in range(1, len(lines) + 1):
            if parse_records("\n".join(lines[:count]), str(path), report=lambda problem: None):
                return "is a game record"
    return ""
