"""Writing a table so that no failure leaves a bad one or harms a good one.

HDF5 lays out the file with room for the values. They are then written in order as plain bytes,
into a draft that takes the table's name only when it is complete and on the disk. Each level is
read back and spot-checked as soon as it is written.
"""

import io
import math
from collections.abc import Iterable
from pathlib import Path
from typing import Any, BinaryIO, cast

import h5py
import numpy as np

from yahtzee_solver.arrays import Array, Ints
from yahtzee_solver.engine.space.states import StateSpace
from yahtzee_solver.files import replacing
from yahtzee_solver.reporting import Progress
from yahtzee_solver.tables import format as spec
from yahtzee_solver.tables.format import VALUES, Content
from yahtzee_solver.tables.spot_check import check_new_level
from yahtzee_solver.text import printable


def write_table(
    path: Path, space: StateSpace, parts: Iterable[Array], content: Content = VALUES
) -> None:
    """Write the values of all states, which `parts` yields in order, in pieces of any size."""
    with replacing(path, space.count * content.state_bytes) as file:
        writer = TableWriter(file, space, content)
        for part in parts:
            writer.append(part)
        writer.finish()


def new_header(space: StateSpace, content: Content) -> spec.Header:
    rules = space.rules
    return spec.Header(
        format=spec.FORMAT,
        version=spec.VERSION,
        revision=spec.REVISION,
        kind=content.kind,
        name=printable(rules.label),
        rules=rules.to_toml(),
        fingerprint=rules.outcomes.fingerprint,
        boxes=" ".join(rules.box_ids),
        counters=" ".join(spec.counter_names(space)),
        chunk_states=max(1, spec.CHUNK_BYTES // content.state_bytes),
    )


class TableWriter:
    """Fills an open file with a table. The same table always has the same bytes."""

    def __init__(self, file: BinaryIO, space: StateSpace, content: Content) -> None:
        self._file = file
        self._space = space
        self._content = content
        self.header = new_header(space, content)
        self._values_at, self._digests_at = self._lay_out()
        self._chunks = self._levels_checked = 0
        self._pending: Array = np.empty((0, *content.shape), dtype=content.dtype)

    def _lay_out(self) -> tuple[int, int]:
        space = self._space
        content = self._content
        chunks = -(-space.count // self.header.chunk_states)
        image = _Image()
        with h5py.File(image, "w", libver=spec.LIBVER) as table:
            for key, value in self.header._asdict().items():
                table.attrs[key] = _as_text(value) if isinstance(value, str) else value
            table.create_group("counters")
            for name, data, axes in spec.index_datasets(space):
                _name_axes(table.create_dataset(name, data=data), axes)
            digests = _reserve(table, "digests", (chunks, spec.DIGEST_BYTES), "u1")
            values = _reserve(table, "values", (space.count, *content.shape), content.dtype)
            _name_axes(digests, ("chunk", "byte"))
            _name_axes(values, ("state", *(name for name, _ in content.axes)))
            values.attrs.update(dict(content.attributes))
            offsets = values.id.get_offset(), digests.id.get_offset()
        image.copy_to(self._file)
        return offsets

    def keep_sound_chunks(self, progress: Progress) -> int:
        """Go on after the chunks that the file already has right. Returns the next state."""
        size = self.header.chunk_states
        count = self._space.count
        chunk = np.empty((size, *self._content.shape), dtype=self._content.dtype)
        while (start := self._chunks * size) + size <= count:
            self.read_back(self.values_written, chunk)
            self._file.seek(self._digests_at + self._chunks * spec.DIGEST_BYTES)
            if self._file.read(spec.DIGEST_BYTES) != spec.digest(self.header, self._chunks, chunk):
                break
            self._chunks += 1
            progress(start + size, count)
        return start

    @property
    def values_written(self) -> int:
        """How many numbers are in the file's complete chunks."""
        return self._chunks * self.header.chunk_states * math.prod(self._content.shape)

    def read_back(self, first: int, out: Array) -> None:
        """Fill `out` with numbers that are already written, from the `first` on."""
        self._file.seek(self._values_at + first * out.itemsize)
        cast(io.BufferedIOBase, self._file).readinto(out.data)

    def append(self, values: Array) -> None:
        """Add the values of the next states."""
        size = self.header.chunk_states
        for start in range(0, len(values), 64 * size):
            more = values[start : start + 64 * size].astype(self._content.dtype, copy=False)
            pending = np.concatenate([self._pending, more])
            whole = len(pending) - len(pending) % size
            self._write(pending[:whole])
            self._pending = pending[whole:]

    def finish(self) -> None:
        assert self._chunks * self.header.chunk_states + len(self._pending) == self._space.count
        self._write(self._pending)

    def _write(self, values: Array) -> None:
        size = self.header.chunk_states
        self._file.seek(self._values_at + self._chunks * size * self._content.state_bytes)
        self._file.write(values.data)
        self._file.seek(self._digests_at + self._chunks * spec.DIGEST_BYTES)
        for start in range(0, len(values), size):
            self._file.write(spec.digest(self.header, self._chunks, values[start : start + size]))
            self._chunks += 1
        self._file.flush()
        self._check_levels(self._chunks * size)

    def _check_levels(self, written: int) -> None:
        """Check the levels that the first `written` states have completed."""
        for level in range(self._levels_checked, self._space.levels):
            if self._space.states(level).stop <= written:
                check_new_level(self._space, level, self._content.equation, self._read_states)
                self._levels_checked = level + 1

    def _read_states(self, states: Ints) -> Array:
        width = math.prod(self._content.shape)
        rows = np.empty((len(states), width), dtype=self._content.dtype)
        for state, row in zip(states.tolist(), rows, strict=True):
            self.read_back(state * width, row)
        return rows.reshape(-1, *self._content.shape)


def _reserve(table: h5py.File, name: str, shape: tuple[int, ...], dtype: str) -> h5py.Dataset:
    plan = h5py.h5p.create(h5py.h5p.DATASET_CREATE)
    plan.set_alloc_time(h5py.h5d.ALLOC_TIME_EARLY)
    plan.set_fill_time(h5py.h5d.FILL_TIME_NEVER)
    plan.set_obj_track_times(False)
    kind = h5py.h5t.py_create(np.dtype(dtype))
    extent = h5py.h5s.create_simple(shape)
    return h5py.Dataset(h5py.h5d.create(table.id, name.encode(), kind, extent, dcpl=plan))


def _name_axes(dataset: h5py.Dataset, names: Iterable[str]) -> None:
    """Label the axes. HDF5's own labels have no fixed length, and so no checksum."""
    dataset.attrs["axes"] = _as_text(" ".join(names))


def _as_text(text: str) -> Array:
    data = text.encode()
    return np.array(data, dtype=h5py.string_dtype("utf-8", max(1, len(data))))


class _Image(io.RawIOBase):
    """A file for HDF5 that only records what is written. HDF5 can crash after a failed write."""

    def __init__(self) -> None:
        self._writes: list[tuple[int, bytes]] = []
        self._place = self._size = 0

    def seek(self, offset: int, whence: int = 0) -> int:
        self._place = offset + (0, self._place, self._size)[whence]
        return self._place

    def write(self, data: Any) -> int:
        self._writes.append((self._place, bytes(data)))
        self._place += len(self._writes[-1][1])
        self._size = max(self._size, self._place)
        return len(self._writes[-1][1])

    def truncate(self, size: int | None = None) -> int:
        self._size = self._place if size is None else size
        return self._size

    def copy_to(self, file: BinaryIO) -> None:
        for place, data in self._writes:
            file.seek(place)
            file.write(data)
        file.truncate(self._size)
