"""The bound on what is cached unasked: memos, kept chances, and tables with a mark beside them.

A table with no mark was stored by `solve`, or by a release that left no marks, and always stays.
"""

import os
from contextlib import suppress
from pathlib import Path

from yahtzee_solver.errors import TableError, quote
from yahtzee_solver.files import clear_drafts, writing_to
from yahtzee_solver.tables.cache import (
    KEPT_ENDING,
    MEMO_ENDING,
    OUR_NAMES,
    cache_folder,
    make_cache_folder,
    mark_of,
    stored_files,
)
from yahtzee_solver.text import show_size

VARIABLE = "YAHTZEE_SOLVER_CACHE_MB"
USUAL_MEGABYTES = 2000
"""Enough for two target tables of the standard game, and for many small tables."""


def most_bytes() -> int:
    text = os.environ.get(VARIABLE, "").strip() or str(USUAL_MEGABYTES)
    if not (text.isdecimal() and len(text) < 20):
        raise TableError(f"{VARIABLE} is a whole number of megabytes, not {quote(text)}.")
    return int(text) * 1_000_000


def make_room(size: int, path: Path) -> None:
    """Remove what has gone unused for longest, until `size` bytes at `path` keep to the bound."""
    if size > (most := most_bytes()):
        raise TableError(
            f"It takes {show_size(size)}, and the cache keeps {show_size(most)} unasked. "
            f"Set {VARIABLE} to raise that."
        )
    make_cache_folder()
    clear_abandoned()
    for _, bytes_held, other in sorted(_unasked_files(), reverse=True):
        if other != path and (size := size + bytes_held) > most:
            with suppress(OSError):
                other.unlink()
                unmark(other)


def admit(size: int, table: Path) -> None:
    """Make room for a table that nobody asked for, unless it replaces one that was asked for."""
    if os.path.lexists(table) and not os.path.lexists(mark_of(table)):
        return
    make_room(size, table)
    with writing_to(table):
        mark_of(table).touch()


def unmark(table: Path) -> None:
    mark_of(table).unlink(missing_ok=True)


def clear_abandoned() -> None:
    """Remove the drafts that killed processes have left in the cache."""
    clear_drafts(cache_folder(), f"{OUR_NAMES}.*")


def _unasked_files() -> list[tuple[float, int, Path]]:
    """The time of last use, the size and the path of each."""
    dated = [(each, each) for end in (MEMO_ENDING, KEPT_ENDING) for each in stored_files(end)]
    dated += [(mark_of(table), table) for table in stored_files(".h5")]
    found = []
    for date, path in dated:
        with suppress(OSError):
            found.append((date.stat().st_mtime, path.stat().st_size, path))
    return found
