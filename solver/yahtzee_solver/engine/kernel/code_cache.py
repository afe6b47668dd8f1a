"""Compiled code on disk, which is loaded only if it is whole and was made from today's sources.

Numba's own cache has no checksum, reuses its file names, and misses edits to a callee. Here a file
is named for a digest of all that went into the code, and begins with a digest of that and of its
bytes. There is no index, so no failure can make an old file stand for new code.

This module leans on Numba's private parts. If they change, code is compiled in each process.
"""

import hashlib
import os
import pickle
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from numbers import Number
from pathlib import Path
from types import ModuleType
from typing import Any

import llvmlite
import numba
import numpy as np
from numba.core import caching, compiler, serialize

from yahtzee_solver.files import replacing

KEPT_VERSIONS = 24
"""How many files of one function are kept, for other arguments, processors and sources."""
_KEY_DIGITS = 32
_SEAL_BYTES = 32
_ENGINE = str(__package__).rpartition(".")[0]
_SETTINGS = ("BOUNDSCHECK", "OPT", "LOOP_VECTORIZE", "SLP_VECTORIZE", "DEBUGINFO_DEFAULT")


class CodeCache(caching.NullCache):  # type: ignore[misc]
    """The cache of one function. Its code must not need Numba's allocator, which is not loaded."""

    def __init__(self, function: Callable[..., Any], built_from: bytes = b"") -> None:
        self._function = function
        self._name = f"{function.__module__.rpartition('.')[2]}.{function.__name__}"
        self._sources = sources_digest(function.__module__), function.__qualname__, built_from

    def load_overload(self, signature: object, context: Any, *_: object) -> object:
        with suppress(Exception):
            path = self._path(signature, context.codegen())
            data = path.read_bytes()
            if data[:_SEAL_BYTES] == _seal(path, code := data[_SEAL_BYTES:]):
                with suppress(OSError):
                    os.utime(path)
                return compiler.CompileResult._rebuild(context, *pickle.loads(code))
        return None

    def save_overload(self, signature: object, result: Any, *_: object) -> None:
        with suppress(Exception):
            if result.library.has_dynamic_globals:  # These are addresses in this process.
                return
            path, code = self._path(signature, result.codegen), serialize.dumps(result._reduce())
            path.parent.mkdir(parents=True, exist_ok=True)
            with replacing(path) as file:
                file.write(_seal(path, code) + code)
            versions = path.parent.glob(f"{self._name}-{'[0-9a-f]' * _KEY_DIGITS}.nbc")
            for stale in sorted(versions, key=os.path.getmtime)[:-KEPT_VERSIONS]:
                stale.unlink()

    def _path(self, signature: object, codegen: Any) -> Path:
        tools = sys.version, numba.__version__, llvmlite.__version__, np.__version__
        settings = [getattr(numba.config, name, None) for name in _SETTINGS]
        facts = self._sources, signature, codegen.magic_tuple(), tools, settings
        key = hashlib.sha256(repr(facts).encode()).hexdigest()[:_KEY_DIGITS]
        if chosen := numba.config.CACHE_DIR:  # Names say all, so installations can share this.
            folder = Path(chosen, "yahtzee-solver")
        else:
            folder = Path(caching.FunctionCache(self._function).cache_path)
        return folder / f"{self._name}-{key}.nbc"


def _seal(path: Path, code: bytes) -> bytes:
    return hashlib.sha256(path.name.encode() + code).digest()


def sources_digest(module: str) -> str:
    """A digest of a module and of all that its compiled code can draw on, directly or not."""
    found, digest = [module], hashlib.sha256()
    for name in found:
        own, homes = _read_module(name)
        digest.update(own)
        found += [home for home in homes if home not in found]
    return digest.hexdigest()


@cache
def _read_module(name: str) -> tuple[bytes, list[str]]:
    """A digest of a module's text and constants, and the modules from which it takes code.

    Modules are read as they are imported, so that a later edit is not taken for their source.
    Those without compiled code can reach it only through constants, which Numba freezes.
    """
    module = sys.modules[name]
    digest, homes = hashlib.sha256(Path(str(module.__file__)).read_bytes()), set()
    for key, value in sorted(vars(module).items()):
        if key.startswith("__"):
            continue
        digest.update(repr((key, _frozen(value))).encode())
        if isinstance(value, ModuleType) and value.__name__.startswith(_ENGINE):
            homes.add(value.__name__)
        home = str(getattr(value, "__module__", ""))
        is_compiled = type(value).__module__.startswith("numba.") and not home.startswith("numba.")
        if (is_compiled or home.startswith(str(__package__))) and home in sys.modules:
            homes.add(home)
    return digest.digest(), sorted(homes - {__name__})


def _frozen(value: object) -> object:
    """What compiled code can see of a global that is not itself code."""
    if isinstance(value, np.ndarray):
        return value.dtype, value.shape, value.tobytes()
    if isinstance(value, tuple):
        return [_frozen(each) for each in value]
    if isinstance(value, type):
        return value.__name__, getattr(value, "_fields", None)
    return value if isinstance(value, Number | str | bytes | np.generic) else None
