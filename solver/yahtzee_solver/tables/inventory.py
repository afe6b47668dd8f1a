"""Listing, verifying and removing all that the cache can hold."""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from yahtzee_solver.engine.space.states import StateSpace
from yahtzee_solver.errors import Field, TableError
from yahtzee_solver.io.files import DRAFT_ENDING, abandoned_drafts
from yahtzee_solver.rules.game import Rules
from yahtzee_solver.rules.state import State
from yahtzee_solver.tables import checkpoint, memo
from yahtzee_solver.tables.cache import cache_folder, cache_key, stored_files
from yahtzee_solver.tables.reader import TableFile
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
    endings = (".h5", memo.ENDING, checkpoint.ENDING)
    files = [path for ending in endings for path in stored_files(ending)]
    return files + abandoned_drafts(cache_folder())


def choose(files: Iterable[Path], rules: Rules | None) -> list[Path]:
    """The files in the cache that have one of these names, or that belong to these rules."""
    cached, names = list_cache(), {path.name for path in files}
    if unknown := names - {path.name for path in cached}:
        name = printable(min(unknown))
        remedy = "Name a listed file, or use ", Field("rules", name)
        raise TableError(f"{name} is not in the cache. ", *remedy, ".")
    key = cache_key(rules) if rules else None
    return [path for path in cached if path.name in names or (key and key in path.name)]


def inspect(path: Path, *, verify: bool = False) -> Stored:
    """Read a file's header, and with `verify` check all that it holds."""
    stored = Stored(path, 0, unfinished=path.suffix in (checkpoint.ENDING, DRAFT_ENDING))
    with suppress(OSError):
        size = checkpoint.size_on_disk(path) if stored.unfinished else path.stat().st_size
        stored = stored._replace(size=size)
    if path.suffix == DRAFT_ENDING:
        return stored._replace(kind="draft")
    if path.suffix == memo.ENDING:
        return _inspect_memo(stored)
    try:
        file = TableFile(path)
        stored = stored._replace(name=printable(file.header.name), kind=printable(file.header.kind))
        if verify and not stored.unfinished:
            file.verify(StateSpace(State.start(file.rules)))
    except TableError as error:
        return stored._replace(problem=str(error))
    return stored


def _inspect_memo(stored: Stored) -> Stored:
    name = printable(str(stored.path))
    try:
        header, _ = memo.read_memo(stored.path)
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
        except OSError as error:
            where = printable(str(file.path))
            raise TableError(f"Cannot remove {where}: {error.strerror}.") from None
