"""The unfinished table of a long solve, which is also its checkpoint.

A table is written in the order in which it is solved, and each chunk has a digest. So whatever
ended a solve, the chunks that match their digests are good, and the next solve goes on from there.
"""

import hashlib
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from yahtzee_solver.engine.space.states import StateSpace
from yahtzee_solver.errors import TableError
from yahtzee_solver.files import (
    check_place,
    copy_access,
    publish,
    short_name,
    try_lock,
    writing_to,
)
from yahtzee_solver.tables.format import Content
from yahtzee_solver.tables.spot_check import WrongValueError
from yahtzee_solver.tables.writer import TableWriter, new_header
from yahtzee_solver.text import printable

ENDING = ".unfinished"


def size_on_disk(path: Path) -> int:
    """The bytes that a file takes up, which for a checkpoint are fewer than its length."""
    with suppress(OSError):
        status = path.stat()
        return min(status.st_size, 512 * getattr(status, "st_blocks", status.st_size))
    return 0


def is_in_use(checkpoint: Path) -> bool:
    # On NFS, only a file that is open for writing can be locked.
    with suppress(OSError), checkpoint.open("r+b") as file:
        return try_lock(file) is False
    return False


@contextmanager
def checkpointed(
    path: Path, space: StateSpace, content: Content, size: int
) -> Iterator[TableWriter]:
    """A writer of about `size` bytes, whose file becomes `path` if the block succeeds.

    Otherwise the file stays beside `path`, named for its header so that other rules never touch it.
    """
    target = Path(os.path.realpath(path))
    tag = hashlib.sha256(repr(tuple(new_header(space, content))).encode()).hexdigest()[:8]
    draft = target.parent / f"{short_name(target)}.{tag}{ENDING}"
    with writing_to(path):
        check_place(target, size - size_on_disk(draft))
        draft.touch()
        with draft.open("r+b") as file:
            if try_lock(file) is False:
                raise TableError(
                    f"Another process is solving {space.rules.label} into "
                    f"{printable(str(path))}. Wait for it, or stop it and run this again."
                )
            copy_access(target, draft)
            writer = TableWriter(file, space, content)
            try:
                yield writer
                writer.finish()
            except WrongValueError:
                file.close()
                draft.unlink()  # Its wrong values match their digests, so they would be resumed.
                raise
            publish(file, draft, target)
