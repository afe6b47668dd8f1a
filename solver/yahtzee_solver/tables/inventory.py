"""Listing, verifying and removing all that the cache can hold."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from yahtzee_solver.engine.space.states import StateSpace
from yahtzee_solver.errors import Field, TableError
from yahtzee_solver.files import DRAFT_ENDING, abandoned_drafts
from yahtzee_solver.rules.game import Rules
from yahtzee_solver.rules.state import State
from yahtzee_solver.tables import bound, checkpoint, kept, memo
from yahtzee_solver.tables.cache import (
    KEPT_ENDING,
    MEMO_ENDING,
    OUR_NAMES,
    cache_folder,
    cache_key,
    stored_files,
)
from yahtzee_solver.tables.reader import TableFile
from yahtzee_solver.tables.spot_check import Equation
from yahtzee_solver.text import printable


class Stored(NamedTuple):
    """What is known about a stored file."""

    path: Path
    size: int
    name: str = "?"
    kind: str = "?"
    problem: str = ""
    unfinished: bool = False
    """Whether it is the checkpoint of a long solve, or the draft of a killed process."""


def list_cache() -> list[Path]:
    """The tables in the cache, then the memos, the checkpoints and the abandoned drafts."""
    endings = (".h5", KEPT_ENDING, MEMO_ENDING, checkpoint.ENDING)
    files = [path for ending in endings for path in stored_files(ending)]
    return files + abandoned_drafts(cache_folder(), f"{OUR_NAMES}.*")


def choose(files: Iterable[Path], rules: Rules | None) -> list[Path]:
    """The files in the cache that have one of these names, or that belong to these rules."""
    cached = list_cache()
    names = {path.name for path in files}
    if unknown := names - {path.name for path in cached}:
        name = printable(min(unknown))
        remedy = "Name a listed file, or use ", Field("rules", name)
        raise TableError(f"{name} is not in the cache. ", *remedy, ".")
    key = cache_key(rules) if rules else None
    return [path for path in cached if path.name in names or (key and key in path.name)]


def inspect(path: Path, equation_of: Callable[[str], Equation | None] | None = None) -> Stored:
    """Read a file's header. Given the equation of each kind of table, verify it too."""
    stored = Stored(path, 0, unfinished=path.suffix in (checkpoint.ENDING, DRAFT_ENDING))
    with suppress(OSError):
        size = checkpoint.size_on_disk(path) if stored.unfinished else path.stat().st_size
        stored = stored._replace(size=size)
    if path.suffix == DRAFT_ENDING:
        return stored._replace(kind="draft")
    if path.suffix == MEMO_ENDING:
        return _inspect_memo(stored, lambda path: memo.read_memo(path)[0])
    if path.suffix == KEPT_ENDING:
        return _inspect_memo(stored, kept.verified if equation_of else kept.read_about)
    try:
        file = TableFile(path)
        stored = stored._replace(name=printable(file.header.name), kind=printable(file.header.kind))
        if equation_of and not stored.unfinished:
            file.verify(StateSpace(State.start(file.rules)), equation_of(file.header.kind))
    except TableError as error:
        return stored._replace(problem=str(error))
    return stored


def _inspect_memo(stored: Stored, read: Callable[[Path], dict[str, Any]]) -> Stored:
    name = printable(str(stored.path))
    try:
        header = read(stored.path)
    except OSError as error:
        return stored._replace(problem=f"Cannot read {name}: {error.strerror}. Check the path.")
    except ValueError:
        return stored._replace(problem=f"{name} is damaged. It is rebuilt when it is next needed.")
    game, kind = (printable(str(header.get(key, "?"))) for key in ("name", "kind"))
    return stored._replace(name=game, kind=kind)


def remove(files: list[Stored]) -> None:
    for file in files:
        if file.unfinished and checkpoint.is_in_use(file.path):
            raise TableError(f"{file.name} is being solved. Stop that solve, and run this again.")
    for file in files:
        try:
            file.path.unlink(missing_ok=True)
            bound.unmark(file.path)
        except OSError as error:
            where = printable(str(file.path))
            raise TableError(f"Cannot remove {where}: {error.strerror}.") from None
