"""Writing a file whole or not at all.

The bytes go into a hidden draft beside the file, which takes the file's name only when it is
complete and on the disk. A draft is locked while it is written, so an unlocked one is abandoned.
"""

import errno
import glob
import os
import shutil
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from yahtzee_solver.errors import TableError
from yahtzee_solver.text import printable, show_size

DRAFT_ENDING = ".part"


@contextmanager
def replacing(path: Path, size: int = 0) -> Iterator[BinaryIO]:
    """A new file that replaces `path` if the block succeeds. Raises `TableError`.

    `size` is about how many bytes will be written, so that a full disk is refused at once.
    """
    target = Path(os.path.realpath(path))
    draft = target.with_name(f".{target.name[:200]}.{os.urandom(4).hex()}{DRAFT_ENDING}")
    try:
        with writing_to(path):
            for abandoned in abandoned_drafts(target.parent, glob.escape(target.name[:200])):
                with suppress(OSError):
                    abandoned.unlink()
            check_room(target, size)
            with draft.open("x+b") as file:
                try_lock(file)
                yield file
                publish(file, draft, target)
    finally:
        with suppress(OSError):
            draft.unlink()


@contextmanager
def writing_to(path: Path) -> Iterator[None]:
    """Turn a failure to write `path` into a `TableError`."""
    try:
        yield
    except OSError as error:
        reason, remedy = error.strerror or error, "Choose another place."
        if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
            remedy = "Free some space, or choose another place."
        raise TableError(f"Cannot write {printable(str(path))}: {reason}. {remedy}") from None


def check_room(target: Path, size: int) -> None:
    """Raise `OSError` unless a file of `size` bytes can take the place of `target`."""
    if target.exists() and not target.is_file():
        raise OSError("it is not a regular file")
    if size > (free := shutil.disk_usage(target.parent).free):
        lack = f"it needs {show_size(size)} and the disk has {show_size(free)} free"
        raise OSError(errno.ENOSPC, lack)


def publish(file: BinaryIO, draft: Path, target: Path) -> None:
    """Give a complete draft its name, once it is on the disk."""
    file.flush()
    os.fsync(file.fileno())
    if sys.platform == "win32":
        file.close()  # elsewhere the lock lasts until the file has its name
    draft.replace(target)


def try_lock(file: BinaryIO) -> bool | None:
    """Lock a file that is open for writing, until it is closed.

    False if another process has the lock, and None if the file system has no locks.
    """
    from filelock import lock_descriptor

    try:
        return lock_descriptor(file.fileno(), blocking=False)
    except OSError:
        return None


def abandoned_drafts(folder: Path, pattern: str = "*") -> list[Path]:
    """The drafts that killed processes have left behind."""
    found = []
    for draft in sorted(folder.glob(f".{pattern}.{'[0-9a-f]' * 8}{DRAFT_ENDING}")):
        with suppress(OSError), draft.open("r+b") as file:
            # An empty draft may be so new that its writer has yet to lock it.
            facts = draft.stat()
            if (facts.st_size > 0 or facts.st_mtime < time.time() - 60) and try_lock(file):
                found.append(draft)
    return found
