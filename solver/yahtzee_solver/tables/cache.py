"""The cache: a folder of tables, each named for what its rules mean, that fills on first use."""

import os
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from yahtzee_solver.errors import TableError
from yahtzee_solver.reporting import Reporter
from yahtzee_solver.rules.game import Rules
from yahtzee_solver.tables.format import REVISION, VERSION
from yahtzee_solver.tables.table import Table

MEMO_ENDING = ".jsonl"
KEPT_ENDING = ".npz"
MARK_ENDING = ".unasked"
OUR_NAMES = f"*-{'[0-9a-f]' * 20}-v[0-9]*r[0-9]*"
"""A pattern for our files in the cache. Other files in its folder are left alone."""


def cache_folder() -> Path:
    """`YAHTZEE_SOLVER_CACHE`, or else the platform's folder for caches.

    `platformdirs` is not used, because importing it would slow down all advice.
    """
    if chosen := os.environ.get("YAHTZEE_SOLVER_CACHE"):
        return Path(os.path.expanduser(chosen))  # noqa: PTH111
    if sys.platform == "win32":
        home = os.environ.get("LOCALAPPDATA") or "~/AppData/Local"
    elif sys.platform == "darwin":
        home = "~/Library/Caches"
    else:
        home = os.environ.get("XDG_CACHE_HOME") or "~/.cache"
    return Path(os.path.expanduser(home), "yahtzee-solver")  # noqa: PTH111


def cache_key(rules: Rules) -> str:
    """What the names of all a game's files in the cache have in common."""
    return rules.outcomes.fingerprint[:20]


def cache_path(rules: Rules, kind: str = "values") -> Path:
    return cache_folder() / f"{kind}-{cache_key(rules)}-v{VERSION}r{REVISION}.h5"


def mark_of(table: Path) -> Path:
    """An empty file that is there if nobody asked for a table. Its time is that of the last use."""
    return table.with_name(f".{table.name}{MARK_ENDING}")


def open_cached(
    rules: Rules, build: Callable[[], Table], reporter: Reporter, kind: str = "values"
) -> Table | None:
    """The cached table, if there is one. `build` replaces it whenever it proves damaged."""
    path = cache_path(rules, kind)
    if not os.path.exists(path):  # noqa: PTH110  (Path.exists raises in an unreadable folder)
        return None

    def repair() -> Table:
        reporter.note(f"The cached table {path} is damaged, so it will be rebuilt.")
        return build()

    try:
        table = Table.open(path, rules, kind)
    except TableError:
        return repair()
    table.repair = repair
    with suppress(OSError):
        os.utime(mark_of(path))
    return table


def make_cache_folder() -> None:
    try:
        cache_folder().mkdir(parents=True, exist_ok=True)
    except OSError as error:
        remedy = "Set YAHTZEE_SOLVER_CACHE to a folder that you can write."
        raise TableError(f"Cannot write {cache_folder()}: {error.strerror}. {remedy}") from None


def stored_files(ending: str) -> list[Path]:
    """Our files of one sort in the cache."""
    return sorted(cache_folder().glob(OUR_NAMES + ending))
