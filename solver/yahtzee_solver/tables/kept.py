"""Chances that took long to solve, kept in the cache for later questions.

Each solve is one NumPy archive: its arrays, and in `about` what was solved, as JSON. The archive's
checksums find damage.
"""

from __future__ import annotations

import hashlib
import json
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import numpy as np

from yahtzee_solver.arrays import Array, Floats
from yahtzee_solver.engine import compiled
from yahtzee_solver.engine.space.states import StateSpace
from yahtzee_solver.errors import TableError
from yahtzee_solver.files import replacing
from yahtzee_solver.reporting import Reporter
from yahtzee_solver.rules.game import Rules
from yahtzee_solver.rules.state import State
from yahtzee_solver.tables.bound import make_room
from yahtzee_solver.tables.cache import KEPT_ENDING, cache_folder, cache_key
from yahtzee_solver.tables.format import REVISION, Content
from yahtzee_solver.tables.spot_check import check_new_level
from yahtzee_solver.tables.table import Table

VERSION = 1
_LATE = "late-"

About = dict[str, Any]


def _stem(kind: str, rules: Rules, version: int) -> str:
    return f"{kind}-{cache_key(rules)}-v{version}r{REVISION}"


def path_for(kind: str, rules: Rules, version: int, about: About) -> Path:
    """Where the cache keeps a solve."""
    digest = hashlib.sha256(json.dumps(about).encode()).hexdigest()[:8]
    return cache_folder() / f"{_stem(kind, rules, version)}.{digest}{KEPT_ENDING}"


def keep_table(content: Content, table: Table, reporter: Reporter) -> None:
    """Keep a table of the rest of a game."""
    for level in range(table.space.levels):
        check_new_level(table.space, level, content.equation, table.read)
    _keep(_LATE + content.kind, table.space.root, {}, {"rows": table.load()}, reporter)


def tables(kind: str, state: State) -> Iterator[Table]:
    """The kept tables of a kind that cover a state."""
    for root, _, arrays in _find(_LATE + kind, state, lambda _: True):
        yield Table(StateSpace(root), arrays["rows"])


def keep_duel(duel: compiled.Duel, reporter: Reporter) -> None:
    ours, theirs, target, share = duel.question
    about = {"theirs": as_json(theirs), "target": target, "share": share}
    _keep("duel", ours, about, {str(level): each for level, each in duel.values.items()}, reporter)


def duels(ours: State, theirs: State, share: float) -> Iterator[compiled.Duel]:
    """The kept duels from which these two players can have come."""

    def suits(about: About) -> bool:
        return about["share"] == share and _follows(theirs, _as_state(ours, about["theirs"]))

    for root, about, arrays in _find("duel", ours, suits):
        duel = compiled.Duel(root, _as_state(ours, about["theirs"]), about["target"], share)
        duel.values.update((int(level), each) for level, each in arrays.items())
        yield duel


def as_json(state: State) -> list[object]:
    return [state.filled, list(state.counters)]


def _as_state(like: State, stored: list[Any]) -> State:
    return State(like.rules, stored[0], tuple(stored[1]))


def _follows(state: State, root: State) -> bool:
    return not root.filled & ~state.filled and StateSpace(root).contains(state)


def _keep(
    kind: str, root: State, about: About, arrays: Mapping[str, Floats], reporter: Reporter
) -> None:
    about = {"kind": kind, "name": root.rules.label, "root": as_json(root), **about}
    keep(path_for(kind, root.rules, VERSION, about), about, arrays, reporter)


def keep(path: Path, about: About, arrays: Mapping[str, Array], reporter: Reporter) -> None:
    """Store a solve, or say why that is not possible."""
    size = sum(each.nbytes for each in arrays.values())
    try:
        make_room(size, path)
        with replacing(path, size) as file:
            entries: dict[str, Any] = {"about": np.array(json.dumps(about)), **arrays}
            np.savez(file, **entries)
    except TableError as error:
        reporter.note(f"These chances are not kept. {error}")


def _find(
    kind: str, state: State, suits: Callable[[About], bool]
) -> Iterator[tuple[State, About, dict[str, Floats]]]:
    """The root, description and arrays of the solves that cover a state, the smallest first."""
    found = []
    for path in cache_folder().glob(f"{_stem(kind, state.rules, VERSION)}.*{KEPT_ENDING}"):
        with suppress(OSError, ValueError):
            about = read_about(path)
            root = _as_state(state, about["root"])
            if suits(about) and _follows(state, root):
                found.append((path.stat().st_size, path, root, about))
    for _, path, root, about in sorted(found, key=lambda each: each[:2]):
        try:
            arrays = read_arrays(path)
        except ValueError:
            continue
        with suppress(OSError):
            path.touch()
        yield root, about, arrays


@contextmanager
def _opened(path: Path) -> Iterator[Any]:
    """An archive. Whatever is wrong with it raises `ValueError`."""
    try:
        with path.open("rb") as file, np.load(file) as archive:
            yield archive
    except Exception as error:  # The readers of zip files and of array headers raise many kinds.
        raise ValueError(error) from None


def read_about(path: Path) -> About:
    with _opened(path) as archive:
        about: About = json.loads(str(archive["about"]))
    return about


def read_arrays(path: Path) -> dict[str, Floats]:
    with _opened(path) as archive:
        return {name: archive[name] for name in archive if name != "about"}


def verified(path: Path) -> About:
    """An archive's description, once all its arrays have matched their checksums."""
    read_arrays(path)
    return read_about(path)
