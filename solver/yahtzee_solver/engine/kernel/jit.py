"""How functions are compiled.

Compiled code allocates nothing and counts no references: it fills arrays that its caller owns.
That, and keeping code on disk, take private parts of Numba. Without them all is slower, and right.
"""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar, cast

import numba
from numba.extending import intrinsic

from yahtzee_solver.errors import YahtzeeError

F = TypeVar("F", bound=Callable[..., Any])

if numba.config.DISABLE_JIT:
    raise YahtzeeError(
        "This needs Numba's compiler, and NUMBA_DISABLE_JIT has turned it off. Unset that variable."
    )


def _if_known(**options: bool) -> dict[str, bool]:
    """Those of some private options that this Numba has."""
    with suppress(ImportError):
        from numba.core.cpu import CPUTargetOptions

        return {name: value for name, value in options.items() if hasattr(CPUTargetOptions, name)}
    return {}


_NO_ALLOCATOR = _if_known(_nrt=False)
HAS_NO_ALLOCATOR = bool(_NO_ALLOCATOR)
_KERNEL = {"nogil": True, "error_model": "numpy", **_if_known(_nrt=False, no_cfunc_wrapper=True)}
_ROUTINE = _KERNEL | _if_known(no_cpython_wrapper=True)


def inline(function: F) -> F:
    """Compile a function into each of its callers, so that constant arguments unroll its loops."""
    return cast(F, numba.njit(**_ROUTINE, **_if_known(forceinline=True))(function))


def routine(function: F) -> F:
    """Compile a function that only other compiled functions call."""
    return cast(F, numba.njit(**_ROUTINE)(function))


def kernel(function: F) -> F:
    """Compile a function that Python calls, and keep the code on disk where that is possible."""
    dispatcher = numba.njit(**_KERNEL)(function)
    _keep_on_disk(dispatcher, function)
    return cast(F, dispatcher)


def quick_kernel(function: F) -> F:
    """A kernel that holds on to Python's lock, as it is done before a thread could take over."""
    dispatcher = numba.njit(**_KERNEL | {"nogil": False})(function)
    _keep_on_disk(dispatcher, function)
    return cast(F, dispatcher)


def callback(function: Callable[[Any], None], built_from: bytes) -> Any:
    """Compile a function of one pointer, for kernels to call at the result's `address`.

    `built_from` is any data from outside the engine that goes into the code.
    """
    pointer, nothing = numba.types.voidptr, numba.types.none
    try:
        from numba.core.ccallback import CFunc

        compiled = CFunc(function, ([pointer], nothing), {}, dict(_NO_ALLOCATOR))
        _keep_on_disk(compiled, function, built_from)
        compiled.compile()
    except (ImportError, AttributeError, TypeError):
        compiled = numba.cfunc(nothing(pointer))(function)
    return compiled


def _keep_on_disk(compiled: Any, function: Callable[..., Any], built_from: bytes = b"") -> None:
    with suppress(ImportError, AttributeError, OSError):
        from yahtzee_solver.engine.kernel.code_cache import CodeCache

        if _NO_ALLOCATOR:
            compiled._cache = CodeCache(function, built_from)


def _keep_loops_plain(typing: Any) -> Any:
    def generate(context: Any, builder: Any, call: Any, arguments: Any) -> None:
        builder.function.attributes.add("optsize")

    return numba.types.none(), generate


keep_loops_plain: Callable[[], None] = intrinsic(_keep_loops_plain)
"""Stop LLVM from unrolling and vectorising the calling function's loops.

Where the heavy work is done by `simd`, that takes a third off the compile time and costs no speed.
"""
