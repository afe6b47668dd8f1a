"""The files of a pack or a site, which are made only when they are written or served."""

import gzip
import os
import zlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TypeAlias

from yahtzee_solver.errors import YahtzeeError
from yahtzee_solver.files import replacing_together, writing_to
from yahtzee_solver.text import printable

Files: TypeAlias = dict[str, Callable[[], bytes]]
"""What makes each file's content, by its path. A pack comes first."""

PACK_FORMAT = "yahtzee-solver pack"
STATIC = Path(__file__).with_name("static")


def static_files(*patterns: str) -> Files:
    """The shipped files that match some patterns."""
    paths = sorted(path for pattern in patterns for path in STATIC.glob(pattern))
    return {path.relative_to(STATIC).as_posix(): path.read_bytes for path in paths}


def write_files(files: Files, folder: Path) -> dict[str, int]:
    """Write files in their order once all are made, and return their sizes. Others there stay."""
    _check_replaceable(files, folder)
    with writing_to(folder):
        folder.mkdir(parents=True, exist_ok=True)
    contents = {name: make() for name, make in files.items()}
    sizes = {folder / name: len(content) for name, content in contents.items()}
    for path in sizes:
        with writing_to(path):
            path.parent.mkdir(exist_ok=True)
    with replacing_together(sizes) as drafts:
        for file, content in zip(drafts, contents.values(), strict=True):
            file.write(content)
    return {name: len(content) for name, content in contents.items()}


def _check_replaceable(files: Files, folder: Path) -> None:
    """Nobody named these files, so they replace only an earlier export, known by its pack."""
    with writing_to(folder):
        if any(map(_is_pack, (folder / next(iter(files))).parent.glob("*.bin"))):
            return
        for name, make in files.items():
            if os.path.lexists(path := folder / name) and path.read_bytes() != make():
                raise YahtzeeError(
                    f"This would replace {printable(str(path))}, which is not from an earlier "
                    "export. Choose another folder, or remove that file first."
                )


def _is_pack(path: Path) -> bool:
    with suppress(OSError, EOFError, zlib.error), gzip.open(path) as file:
        return PACK_FORMAT.encode() in file.read(100)
    return False
