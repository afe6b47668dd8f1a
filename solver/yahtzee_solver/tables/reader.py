"""Reading a table. No value leaves this module before its chunk has matched its digest."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cached_property
from pathlib import Path

import h5py
import numpy as np

from yahtzee_solver.arrays import Floats, Ints
from yahtzee_solver.engine.space.states import StateSpace
from yahtzee_solver.errors import Field, Remedy, RulesError, TableError
from yahtzee_solver.rules.game import Rules
from yahtzee_solver.rules.loader import parse_rules
from yahtzee_solver.tables import format as spec
from yahtzee_solver.tables.spot_check import WHEN_VERIFIED, Equation, WrongValueError, check_level
from yahtzee_solver.text import printable

TABLE_ENDINGS = (".h5", ".hdf5")
_SIGNATURE = b"\x89HDF\r\n\x1a\n"
_KEPT_CHUNKS = 1024


def is_table(path: str | os.PathLike[str]) -> bool:
    """Whether a file is a table, or is named like one."""
    if os.fspath(path).lower().endswith(TABLE_ENDINGS):
        return True
    with suppress(OSError, ValueError):
        return Path(path).is_file() and bool(h5py.is_hdf5(path))
    return False


class TableFile:
    """An open table file. Raises `TableError` for one that is damaged, foreign or too new."""

    def __init__(self, path: str | os.PathLike[str]) -> None:
        self.path = Path(path)
        self.name = printable(os.fspath(path))
        self._check_signature()
        with self._reading():
            self._file = _open(path)
        with self.closed_on_error(), self._reading():
            self.header = self._read_header()
            self._values = self._file["values"]
            self._digests = self._file["digests"]
            self.shape: tuple[int, ...] = self._values.shape
            self.dtype = np.dtype(self._values.dtype)
            chunks = -(-self.shape[0] // self.header.chunk_states)
            if self._digests.shape != (chunks, spec.DIGEST_BYTES) or self.dtype.str[:2] != "<f":
                raise ValueError("its values and digests do not belong together")
        self._kept: dict[int, Floats] = {}

    def __reduce__(self) -> tuple[object, tuple[Path]]:
        return TableFile, (self.path.absolute(),)

    def close(self) -> None:
        """Let go of the file, which Windows cannot replace or remove until then."""
        self._file.close()

    @contextmanager
    def closed_on_error(self) -> Iterator[None]:
        try:
            yield
        except TableError:
            self.close()
            raise

    def _check_signature(self) -> None:
        try:
            if self.path.exists() and not self.path.is_file():
                raise OSError("it is not a regular file")
            with self.path.open("rb") as file:
                start = file.read(len(_SIGNATURE))
        except (OSError, ValueError) as error:
            reason = getattr(error, "strerror", None) or error
            raise TableError(f"Cannot read {self.name}: {reason}. Check the path.") from None
        if start != _SIGNATURE:
            raise self._refusal("is not an HDF5 file, or is damaged")

    def _read_header(self) -> spec.Header:
        attributes = self._file.attrs

        def read(key: str) -> str | int:
            value = attributes[key]
            return value.decode() if isinstance(value, bytes) else value

        if not _has_our_format(self._file):
            raise self._refusal("is an HDF5 file, but not a yahtzee-solver table")
        if (version := int(read("version"))) > spec.VERSION:
            newer = f"has format {version}, and this release reads up to {spec.VERSION}"
            raise TableError(f"{self.name} {newer}. Upgrade yahtzee-solver.")
        numbers = ("version", "revision", "chunk_states")
        fields = [(int if key in numbers else str)(read(key)) for key in spec.Header._fields]
        return spec.Header._make(fields)

    def _refusal(self, fault: str) -> TableError:
        remedy = Remedy("solve", None, {"output": "FILE.h5"})
        return TableError(f"{self.name} {fault}. Make a table with `", remedy, "`.")

    @contextmanager
    def _reading(self) -> Iterator[None]:
        try:
            yield
        except (
            OSError,
            LookupError,
            ValueError,
            TypeError,
            RuntimeError,
            AttributeError,
            ArithmeticError,
        ) as error:
            raise self._refusal(f"is damaged ({printable(str(error)[:120])})") from None

    @cached_property
    def rules(self) -> Rules:
        """The rules that the table was solved for."""
        try:
            return parse_rules(self.header.rules, self.name)
        except RulesError as error:
            raise self._refusal(f"is damaged (its rules do not load: {error})") from None

    def expect(self, rules: Rules, kind: str) -> None:
        """Refuse the table unless it is of this kind, and for rules that mean the same."""
        header = self.header
        if header.kind != kind:
            raise self._refusal(f"holds {printable(header.kind)}, and this needs a table of {kind}")
        if self.solves(rules):
            return
        self._expect_current()
        raise TableError(
            f"{self.name} was solved for {printable(header.name)}, not for {rules.label}. "
            "Give the same rules, or take the table's own with ",
            Field("rules", self.name),
            ".",
        )

    def solves(self, rules: Rules) -> bool:
        """Whether the values are for what these rules mean today, with every correction since."""
        is_corrected = self.header.revision >= spec.REVISION
        return is_corrected and self.header.fingerprint == rules.outcomes.fingerprint

    def _expect_current(self) -> None:
        """Refuse a table whose own rules have come to mean something else."""
        if not self.solves(self.rules):
            raise TableError(
                f"{self.name} was solved by a release that played {printable(self.header.name)} "
                "differently, so its values no longer hold. Solve it again: ",
                Remedy("solve", self.rules, {"output": "NEW.h5"}),
            )

    def expect_states(self, space: StateSpace) -> None:
        if self.shape[0] != space.count:
            raise self._refusal(f"is damaged (it has {self.shape[0]:,} of {space.count:,} states)")

    def read_range(self, start: int, stop: int) -> Floats:
        """The values of consecutive states."""
        size = self.header.chunk_states
        first = start // size
        end = -(-stop // size)
        with self._reading():
            values: Floats = self._values[first * size : end * size]
            for place, stored in enumerate(self._digests[first:end]):
                data = values[place * size : (place + 1) * size]
                if spec.digest(self.header, first + place, data) != stored.tobytes():
                    raise ValueError(f"chunk {first + place} does not match its digest")
        return values[start - first * size : stop - first * size]

    def read(self, states: Ints) -> Floats:
        """The values of any states, from only the chunks that hold them."""
        size = self.header.chunk_states
        chunks, places = np.divmod(states.ravel(), size)
        result = np.empty((states.size, *self.shape[1:]), dtype=self.dtype)
        order = np.argsort(chunks)
        by_chunk = np.split(order, np.flatnonzero(np.diff(chunks[order])) + 1)
        for some in filter(len, by_chunk):
            chunk = int(chunks[some[0]])
            if (values := self._kept.get(chunk)) is None:
                if len(self._kept) >= _KEPT_CHUNKS:
                    self._kept.clear()
                values = self._kept[chunk] = self.read_range(chunk * size, (chunk + 1) * size)
            result[some] = values[places[some]]
        return result.reshape(states.shape + self.shape[1:])

    def verify(self, space: StateSpace, equation: Equation | None) -> None:
        """Check every digest, the index that other programs use, and values on every level."""
        self._expect_current()
        self.expect_states(space)
        step = 256 * self.header.chunk_states
        for start in range(0, space.count, step):
            self.read_range(start, start + step)
        with self._reading():
            for name, data, _ in spec.index_datasets(space):
                if not np.array_equal(self._file[name][()], data):
                    raise ValueError(f"{name} is not the index of its rules")
        try:
            for level in range(space.levels):
                if equation is not None:
                    check_level(space, level, equation, self.read, WHEN_VERIFIED)
        except WrongValueError as error:
            raise self._refusal(f"has wrong values ({error})") from None


def is_foreign(path: str | os.PathLike[str]) -> bool:
    """Whether an HDF5 file is another program's. One that does not open may be a damaged table."""
    with suppress(OSError, KeyError, RuntimeError), _open(path) as file:
        return not _has_our_format(file)
    return False


def _has_our_format(file: h5py.File) -> bool:
    if "format" not in file.attrs:
        return False
    name = file.attrs["format"]
    return str(name.decode(errors="replace") if isinstance(name, bytes) else name) == spec.FORMAT


def _open(path: str | os.PathLike[str]) -> h5py.File:
    """HDF5 wants the same locking from all that open a file in one process, so try its default."""
    with suppress(OSError):
        return h5py.File(path, "r")
    return h5py.File(path, "r", locking=False)
