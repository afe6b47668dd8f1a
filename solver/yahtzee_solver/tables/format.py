"""The table file, format 1. docs/reference/tables.md specifies it for other programs.

    /                 attributes: the fields of `Header`
    /values           [state] or [state, need], stored contiguously
    /digests          [chunk, 32]: a SHA-256 for each `chunk_states` states of `values`
    /first            [filled]: the first state with these boxes filled
    /counters/NAME    group [filled], width [group] and slot [group, value], as in `StateSpace`

HDF5 checks its own metadata in this `LIBVER`, provided that strings have a fixed length. Its
checksum for data accepts a zeroed chunk, hence the digests.
"""

import hashlib
import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from yahtzee_solver.arrays import Array
from yahtzee_solver.engine.space.states import StateSpace
from yahtzee_solver.tables.spot_check import Equation, mean_equation

FORMAT = "yahtzee-solver table"
VERSION = 1
REVISION = 1
"""Raised when a correction changes solved values, so that caches fill afresh."""
LIBVER = ("v110", "v110")
CHUNK_BYTES = 1 << 16
DIGEST_BYTES = 32


class Content(NamedTuple):
    """What a table holds for each state."""

    kind: str
    dtype: str
    equation: Equation
    """What the values must satisfy. No table is stored before some have been checked by it."""
    axes: tuple[tuple[str, int], ...] = ()
    """The name and the length of each axis after `state`."""
    attributes: tuple[tuple[str, int], ...] = ()
    """What else other programs must know to read the values."""

    @property
    def shape(self) -> tuple[int, ...]:
        return tuple(length for _, length in self.axes)

    @property
    def state_bytes(self) -> int:
        return np.dtype(self.dtype).itemsize * math.prod(self.shape)


VALUES = Content("values", "<f8", mean_equation)


class Header(NamedTuple):
    """What a table says about itself."""

    format: str
    version: int
    revision: int
    kind: str
    """`values` for the best mean; `targets` for the best chance of each target."""
    name: str
    """The rules as they were named when the table was solved."""
    rules: str
    """A complete rule file."""
    fingerprint: str
    boxes: str
    """The boxes' ids, bit 0 first, with spaces between them."""
    counters: str
    """The counters' names, the slowest first, with spaces between them."""
    chunk_states: int


def digest(header: Header, chunk: int, data: Array) -> bytes:
    """The digest of a chunk, which also ties it to its place and its rules."""
    result = hashlib.sha256(f"{header.kind} {header.fingerprint} {chunk} ".encode())
    result.update(data.data)
    return result.digest()


def counter_names(space: StateSpace) -> list[str]:
    """Distinct names for the counters: a flag is named for its box, and `_made`."""
    endings = {"flag": "_made", "bonus": "_total", "limit": "", "lives": "", "bank": ""}
    return [counter.name + endings[counter.role] for counter in space.rules.counters]


def index_datasets(space: StateSpace) -> Iterator[tuple[str, Array, tuple[str, ...]]]:
    """The datasets that lead from a position to its state: path, content and axes."""
    yield "first", space.first.astype("<i8"), ("filled",)
    for name, slots, groups in zip(counter_names(space), space.slots, space.groups, strict=True):
        yield f"counters/{name}/group", groups.astype("<i4"), ("filled",)
        yield f"counters/{name}/width", slots.width.astype("<i4"), ("group",)
        yield f"counters/{name}/slot", slots.slot.astype("<i4"), ("group", "value")
