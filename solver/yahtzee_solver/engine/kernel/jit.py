"""How functions are compiled and cached.

Compiled code allocates nothing and counts no references: it fills arrays that its caller owns.
"""

import hashlib
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numba.core.caching import FunctionCache
from numba.core.ccallback import CFunc
from numba.extending import intrinsic

F = TypeVar("F", bound=Callable[..., Any])

_OPTIONS = {"nogil": True, "_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}


def inline(function: F) -> F:
    """Compile a function into each of its callers, so that constant arguments unroll its loops."""
    return cast(F, numba.njit(forceinline=True, no_cpython_wrapper=True, **_OPTIONS)(function))


def routine(function: F) -> F:
    """Compile a function that only other compiled functions call."""
    return cast(F, numba.njit(no_cpython_wrapper=True, **_OPTIONS)(function))


def kernel(function: F) -> F:
    """Compile a function that Python calls, and keep the code on disk where that is possible."""
    dispatcher = numba.njit(**_OPTIONS)(function)
    with suppress(RuntimeError, OSError):  # no folder is writable: compile in each process
        dispatcher._cache = _Cache(function)
    return cast(F, dispatcher)


def callback(function: Callable[[Any], None], built_from: bytes) -> Any:
    """Compile a function of one pointer, for kernels to call at the result's `address`.

    `built_from` is any data from outside the engine that goes into the code.
    """
    compiled = CFunc(function, ([numba.types.voidptr], numba.types.none), {}, {"_nrt": False})
    with suppress(RuntimeError, OSError):
        compiled._cache = _Cache(function, built_from)
    compiled.compile()
    return compiled


def _keep_loops_plain(typing: Any) -> Any:
    def generate(context: Any, builder: Any, call: Any, arguments: Any) -> None:
        builder.function.attributes.add("optsize")

    return numba.types.none(), generate


keep_loops_plain: Callable[[], None] = intrinsic(_keep_loops_plain)
"""Stop LLVM from unrolling and vectorising the calling function's loops.

Where the heavy work is done by `simd`, that takes a third off the compile time and costs no speed.
"""


class _Cache(FunctionCache):  # type: ignore[misc]
    """Numba's cache, made to notice edits to a kernel's callees and to survive damage."""

    def __init__(self, function: Callable[..., Any], built_from: bytes = b"") -> None:
        super().__init__(function)
        self._digest = hashlib.sha256(_sources(function.__module__) + built_from).hexdigest()

    def _index_key(self, signature: object, codegen: Any) -> tuple[object, ...]:
        checks = numba.config.BOUNDSCHECK
        return signature, codegen.magic_tuple(), self._digest, checks

    def load_overload(self, signature: object, context: object) -> object:
        # Numba would first load its whole library and its allocator, which takes longer than a
        # solve. Code compiled here needs neither.
        try:
            return self._load_overload(signature, context)
        except Exception:  # a damaged pickle can raise anything
            with suppress(OSError):
                self.flush()
            return None

    def save_overload(self, signature: object, result: object) -> None:
        with suppress(Exception):
            super().save_overload(signature, result)


def _sources(module: str) -> bytes:
    """The text of a module and of the engine's modules that it draws on, directly or not."""
    package = __name__.rpartition(".kernel")[0]
    found = [module]
    for name in found:
        homes = {str(getattr(each, "__module__", "")) for each in vars(sys.modules[name]).values()}
        found += sorted(home for home in homes if home.startswith(package) and home not in found)
    return b"".join(Path(str(sys.modules[name].__file__)).read_bytes() for name in found)
