"""The one way to write a file: whole or not at all, and never over a command's own input.

The bytes go into a hidden draft beside the file, which takes the file's name only when it is
complete and on the disk. A draft is locked while it is written, so an unlocked one is abandoned.
"""

import errno
import glob
import os
import stat
import sys
import time
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from contextvars import ContextVar
from pathlib import Path
from typing import BinaryIO

from yahtzee_solver.errors import TableError
from yahtzee_solver.text import printable, show_size

DRAFT_ENDING = ".part"
_INPUTS: ContextVar[set[str]] = ContextVar("inputs")


@contextmanager
def own_inputs() -> Iterator[None]:
    """Files that are read in this block cannot be replaced in it, and are forgotten after it."""
    token = _INPUTS.set(set())
    try:
        yield
    finally:
        _INPUTS.reset(token)


def note_input(path: str | os.PathLike[str]) -> None:
    """Say that a user's file has been read."""
    _INPUTS.get(set()).add(os.fspath(path))


@contextmanager
def replacing(path: Path, size: int = 0) -> Iterator[BinaryIO]:
    """A new file that replaces `path` if the block succeeds. Raises `TableError`.

    `size` is about how many bytes will be written, so that a full disk is refused at once.
    """
    target = Path(os.path.realpath(path))
    draft = target.parent / f".{short_name(target)}.{os.urandom(4).hex()}{DRAFT_ENDING}"
    try:
        with writing_to(path):
            clear_drafts(target.parent, glob.escape(short_name(target)))
            check_place(target, size)
            with draft.open("x+b") as file:
                try_lock(file)
                copy_access(target, draft)
                yield file
                publish(file, draft, target)
    finally:
        with suppress(OSError):
            draft.unlink()


@contextmanager
def replacing_together(sizes: Mapping[Path, int]) -> Iterator[list[BinaryIO]]:
    """`replacing` for files that belong together: none takes its name until all are on the disk.

    They then take their names in the order given.
    """
    with ExitStack() as drafts:
        files = [drafts.enter_context(replacing(path, sizes[path])) for path in reversed([*sizes])]
        files.reverse()
        yield files
        for file in files:
            _write_through(file)


@contextmanager
def writing_to(path: Path) -> Iterator[None]:
    """Turn a failure to write `path` into a `TableError`."""
    try:
        yield
    except OSError as error:
        reason = error.strerror or error
        remedy = "Choose another place."
        if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
            remedy = "Free some space, or choose another place."
        raise TableError(f"Cannot write {printable(str(path))}: {reason}. {remedy}") from None


def short_name(path: Path) -> str:
    """As much of a file's name as leaves room for a draft's ending."""
    return os.fsencode(path.name)[:200].decode(errors="ignore")


def check_place(target: Path, size: int = 0) -> None:
    """Raise `OSError` unless a file of `size` bytes may take the place of `target`."""
    if target.exists():
        if not target.is_file():
            raise OSError("it is not a regular file")
        if any(each.exists() and each.samefile(target) for each in map(Path, _INPUTS.get(()))):
            raise OSError("this command reads it")
        if not os.access(target, os.W_OK):
            raise OSError("it is read-only")
    import shutil  # It brings in the compression libraries, which advice need not wait for.

    if size > (free := shutil.disk_usage(target.parent).free):
        lack = f"it needs {show_size(size)} and the disk has {show_size(free)} free"
        raise OSError(errno.ENOSPC, lack)


def copy_access(target: Path, draft: Path) -> None:
    """Give a draft the mode of the file that it replaces, and its owners where that is allowed."""
    with suppress(OSError):
        old = target.stat()
        draft.chmod(stat.S_IMODE(old.st_mode))
        if sys.platform != "win32":
            os.chown(draft, -1, old.st_gid)
            os.chown(draft, old.st_uid, -1)


def publish(file: BinaryIO, draft: Path, target: Path) -> None:
    """Give a complete draft its name, once it is on the disk."""
    _write_through(file)
    if sys.platform == "win32":
        file.close()  # elsewhere the lock lasts until the file has its name
    draft.replace(target)


def _write_through(file: BinaryIO) -> None:
    file.flush()
    os.fsync(file.fileno())


def try_lock(file: BinaryIO) -> bool | None:
    """Lock a file that is open for writing, until it is closed. This never waits.

    False if another process has the lock, and None if the file system has no locks.
    """
    from filelock import lock_descriptor

    try:
        return lock_descriptor(file.fileno(), blocking=False)
    except OSError:
        return None


def abandoned_drafts(folder: Path, pattern: str) -> list[Path]:
    """The drafts that killed processes have left of the files that match a pattern."""
    found = []
    for draft in sorted(folder.glob(f".{pattern}.{'[0-9a-f]' * 8}{DRAFT_ENDING}")):
        with suppress(OSError), draft.open("r+b") as file:
            # An empty draft may be so new that its writer has yet to lock it.
            facts = draft.stat()
            if (facts.st_size > 0 or facts.st_mtime < time.time() - 60) and try_lock(file):
                found.append(draft)
    return found


def clear_drafts(folder: Path, pattern: str) -> None:
    for draft in abandoned_drafts(folder, pattern):
        with suppress(OSError):
            draft.unlink()
