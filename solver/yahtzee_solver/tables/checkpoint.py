"""The unfinished table of a long solve, which is also its checkpoint.

A table is written in the order in which it is solved, and each chunk has a digest. So whatever
ended a solve, the chunks that match their digests are good, and the next solve goes on from there.
"""

from __future__ import annotations

import hashlib
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from yahtzee_solver.engine.run.forecast import forecast
from yahtzee_solver.engine.space.states import StateSpace
from yahtzee_solver.errors import TableError
from yahtzee_solver.tables.writer import (
    VALUES,
    TableWriter,
    check_room,
    claim,
    new_header,
    publish,
    writing_to,
)
from yahtzee_solver.text import printable

ENDING = ".unfinished"


def checkpoint_path(path: Path, space: StateSpace) -> Path:
    """Beside the table, and named for its header, so that other rules never overwrite it."""
    target = Path(os.path.realpath(path))
    tag = hashlib.sha256(repr(tuple(new_header(space, VALUES))).encode()).hexdigest()[:8]
    return target.with_name(f"{target.name[:200]}.{tag}{ENDING}")


def size_on_disk(path: Path) -> int:
    """The bytes that a file takes up, which for a checkpoint are fewer than its length."""
    with suppress(OSError):
        status = path.stat()
        return min(status.st_size, 512 * getattr(status, "st_blocks", status.st_size))
    return 0


def is_in_use(checkpoint: Path) -> bool:
    with suppress(OSError), checkpoint.open("rb") as file:
        return claim(file) is False
    return False


def check_disk(path: Path, space: StateSpace) -> None:
    """Raise `TableError` unless there is room for what the table still lacks."""
    needed = forecast(space.root).disk - size_on_disk(checkpoint_path(path, space))
    with writing_to(path):
        check_room(Path(os.path.realpath(path)), needed)


@contextmanager
def checkpointed(path: Path, space: StateSpace) -> Iterator[TableWriter]:
    """A writer whose file becomes `path` if the block succeeds, and otherwise stays as it is."""
    draft = checkpoint_path(path, space)
    with writing_to(path):
        draft.touch()
        with draft.open("r+b") as file:
            if claim(file) is False:
                raise TableError(
                    f"Another process is solving {space.rules.label} into "
                    f"{printable(str(path))}. Wait for it, or stop it and run this again."
                )
            writer = TableWriter(file, space, VALUES)
            yield writer
            writer.finish()
            publish(file, draft, Path(os.path.realpath(path)))
