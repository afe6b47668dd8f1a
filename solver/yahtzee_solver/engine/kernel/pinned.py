"""A kernel's first argument, handed over once for all its calls.

On every call Numba works out the type of each array in a tuple, and unpacks it. For the arrays of
a turn that takes longer than to solve it. `pin` keeps the unpacked tuple in a buffer, and calls
the compiled code directly with the buffer's address.
"""

from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar

import numba
import numpy as np
from llvmlite import ir
from numba import types
from numba.extending import NativeValue, intrinsic, models, register_model, unbox

from yahtzee_solver.arrays import Ints
from yahtzee_solver.engine.kernel.jit import HAS_NO_ALLOCATOR, kernel

T = TypeVar("T")

_BUFFER_WORDS = 1024


class _Address(types.Type):  # type: ignore[misc]
    """Where a value of some type lies. Python passes it as an integer."""

    def __init__(self, content: Any) -> None:
        self.content = content
        super().__init__(name=f"Address({content})")


def _model(manager: Any, address: _Address) -> Any:
    return models.PrimitiveModel(manager, address, ir.IntType(64))


def _unbox(address: _Address, number: Any, boxing: Any) -> Any:
    return NativeValue(boxing.pyapi.long_as_longlong(number))


register_model(_Address)(_model)
unbox(_Address)(_unbox)


def _unpinned(typing: Any, argument: Any) -> Any:
    def load(context: Any, builder: Any, call: Any, arguments: Any) -> Any:
        pointer = context.get_value_type(argument.content).as_pointer()
        return builder.load(builder.inttoptr(arguments[0], pointer), align=8)

    def borrow(context: Any, builder: Any, call: Any, arguments: Any) -> Any:
        if context.enable_nrt:
            context.nrt.incref(builder, argument, arguments[0])
        return arguments[0]

    if isinstance(argument, _Address):
        return argument.content(argument), load
    return argument(argument), borrow


unpinned: Callable[[T], T] = intrinsic(_unpinned)
"""In a kernel that `pin` is given: the value that its first argument stands for."""


def _put(typing: Any, buffer: Any, value: Any) -> Any:
    def generate(context: Any, builder: Any, call: Any, arguments: Any) -> None:
        assert context.get_abi_sizeof(arguments[1].type) <= 8 * _BUFFER_WORDS
        data = context.make_array(buffer)(context, builder, arguments[0]).data
        builder.store(arguments[1], builder.bitcast(data, arguments[1].type.as_pointer()), align=8)

    return types.none(buffer, value), generate


_put_in = intrinsic(_put)


@kernel
def _fill(buffer: Ints, value: object) -> None:
    _put_in(buffer, value)


def pin(function: Any, value: tuple[Any, ...], whole_numbers: int) -> Callable[..., Any]:
    """A kernel with `value` as its first argument, which then takes so many Python integers."""
    if not HAS_NO_ALLOCATOR:  # Unpacked arrays would be freed at the end of `_fill`.
        return partial(function, value)
    buffer = np.zeros(_BUFFER_WORDS, dtype=np.int64)
    _fill(buffer, value)
    code = function.compile((_Address(numba.typeof(value)), *[types.int64] * whole_numbers))
    pinned = partial(code, buffer.ctypes.data)
    vars(pinned)["keeps_alive"] = buffer, value
    return pinned
