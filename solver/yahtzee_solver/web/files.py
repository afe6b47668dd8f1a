"""The files of a pack or a site, which are made only when they are written or served."""

from collections.abc import Callable
from pathlib import Path
from typing import TypeAlias

from yahtzee_solver.io.files import replacing, writing_to

Files: TypeAlias = dict[str, Callable[[], bytes]]
"""What makes each file's content, by its path."""

STATIC = Path(__file__).with_name("static")


def static_files(*patterns: str) -> Files:
    """The shipped files that match some patterns."""
    paths = sorted(path for pattern in patterns for path in STATIC.glob(pattern))
    return {path.relative_to(STATIC).as_posix(): path.read_bytes for path in paths}


def write_files(files: Files, folder: Path) -> dict[str, int]:
    """Write files in their order once all are made, and return their sizes. Others there stay."""
    with writing_to(folder):
        folder.mkdir(parents=True, exist_ok=True)
    contents = {name: make() for name, make in files.items()}
    for name, content in contents.items():
        path = folder / name
        with writing_to(path):
            path.parent.mkdir(exist_ok=True)
        with replacing(path, len(content)) as file:
            file.write(content)
    return {name: len(content) for name, content in contents.items()}
