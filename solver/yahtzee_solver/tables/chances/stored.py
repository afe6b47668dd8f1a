"""Chance models in the cache.

A file is an archive of `kept`, whose checksums find damage as it is read. Each level is deflated
on its own within it, so that a question inflates only the two that it needs.
"""

import io
import zlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import numpy as np

from yahtzee_solver.arrays import Array
from yahtzee_solver.reporting import Reporter
from yahtzee_solver.rules.state import State
from yahtzee_solver.tables import kept
from yahtzee_solver.tables.chances.model import ChanceModel, Level

VERSION = 2
"""Raise this when the fit or the layout changes."""


def _about(root: State) -> kept.About:
    kind = "late-chances" if root.filled else "chances"
    fingerprint = root.rules.outcomes.fingerprint
    return {"kind": kind, "root": kept.as_json(root), "fingerprint": fingerprint}


def model_path(root: State) -> Path:
    about = _about(root)
    return kept.path_for(about["kind"], root.rules, VERSION, about)


def keep_model(model: ChanceModel, reporter: Reporter) -> None:
    root = model.space.root
    levels = {str(level): _deflated(model.level(level)) for level in range(model.space.levels)}
    kept.keep(model_path(root), {**_about(root), "name": root.rules.label}, levels, reporter)


def read_levels(root: State, reporter: Reporter) -> Callable[[int], Level] | None:
    """The levels of the cache's model from this very root, if it has a sound one."""
    path = model_path(root)
    try:
        about = kept.read_about(path)
        levels = kept.read_arrays(path)
    except ValueError:
        about = {}
        levels = {}
    is_ours = _about(root).items() <= about.items()
    if not is_ours or len(levels) != root.unfilled.bit_count() + 1:
        with suppress(OSError):
            if path.is_file():
                reporter.note(f"The cached model {path} is damaged, so it will be rebuilt.")
        return None
    with suppress(OSError):
        path.touch()
    return lambda level: _inflated(levels[str(level)])


def _deflated(level: Level) -> Array:
    file = io.BytesIO()
    for array in level:
        np.save(file, array)
    return np.frombuffer(zlib.compress(file.getvalue(), level=1), dtype=np.uint8)


def _inflated(stored: Array) -> Level:
    file = io.BytesIO(zlib.decompress(stored.tobytes()))
    return Level._make(np.load(file) for _ in Level._fields)
