"""Rows of `LANES` doubles as single values in compiled code.

Numba leaves a running maximum over rows scalar, so these few operations are written as LLVM
vectors. LLVM splits them where a processor's vectors are narrower, with the same results.
"""

from __future__ import annotations

import math
import operator
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Protocol

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, lower_builtin, models, register_model, type_callable

from yahtzee_solver.arrays import Array, Floats

LANES = 8
_ALIGNMENT = 64
VECTOR = ir.VectorType(ir.DoubleType(), LANES)


class Row(Protocol):
    """`LANES` doubles, with arithmetic lane by lane."""

    def __add__(self, other: Row) -> Row: ...
    def __sub__(self, other: Row) -> Row: ...
    def __mul__(self, other: Row) -> Row: ...
    def __truediv__(self, other: Row) -> Row: ...


def new_rows(*shape: int) -> Floats:
    """Zeros of this shape, aligned so that no row straddles two cache lines."""
    buffer = np.zeros(math.prod(shape) + _ALIGNMENT // 8)
    start = -buffer.ctypes.data % _ALIGNMENT // 8
    return buffer[start : start + math.prod(shape)].reshape(shape)


class _RowType(types.Type):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__(name="Row")


_ROW = _RowType()
register_model(_RowType)(lambda manager, row: models.PrimitiveModel(manager, row, VECTOR))


def _address(context: Any, builder: Any, call: Any, arguments: Any, stride: int) -> Any:
    array = context.make_array(call.args[0])(context, builder, arguments[0])
    index = context.cast(builder, arguments[1], call.args[1], types.intp)
    return _row_pointer(context, builder, array, builder.mul(index, index.type(stride)))


def _row_pointer(context: Any, builder: Any, array: Any, offset: Any) -> Any:
    if context.enable_boundscheck:
        for end in (offset, builder.add(offset, offset.type(LANES - 1))):
            cgutils.do_boundscheck(context, builder, end, array.nitems)
    return builder.bitcast(builder.gep(array.data, [offset]), VECTOR.as_pointer())


def emit_splat(builder: Any, number: Any, kind: Any = VECTOR) -> Any:
    first = builder.insert_element(kind(None), number, ir.IntType(32)(0))
    return builder.shuffle_vector(first, first, ir.VectorType(ir.IntType(32), kind.count)(None))


def emit_maximum(builder: Any, first: Any, second: Any) -> Any:
    # Not a comparison and a choice: LLVM makes a masked store of those, which is slow on AMD.
    kind = ir.FunctionType(first.type, [first.type] * 2)
    name = f"llvm.maxnum.v{first.type.count}f64"
    maxnum = cgutils.get_or_insert_function(builder.module, kind, name)
    return builder.call(maxnum, [first, second], fastmath=("nnan", "nsz"))


def _loader(stride: int) -> Any:
    def generate(context: Any, builder: Any, call: Any, arguments: Any) -> Any:
        return builder.load(_address(context, builder, call, arguments, stride), align=8)

    def load(typing: Any, array: Any, index: Any) -> Any:
        return _ROW(array, index), generate

    return intrinsic(load)


def _store(typing: Any, array: Any, index: Any, row: Any) -> Any:
    def generate(context: Any, builder: Any, call: Any, arguments: Any) -> None:
        builder.store(arguments[2], _address(context, builder, call, arguments, LANES), align=8)

    return types.none(array, index, _ROW), generate


def _splat(typing: Any, number: Any) -> Any:
    def generate(context: Any, builder: Any, call: Any, arguments: Any) -> Any:
        return emit_splat(builder, arguments[0])

    return _ROW(types.float64), generate


def _maximum(typing: Any, first: Any, second: Any) -> Any:
    def generate(context: Any, builder: Any, call: Any, arguments: Any) -> Any:
        return emit_maximum(builder, *arguments)

    return _ROW(_ROW, _ROW), generate


def _where_at_least(typing: Any, row: Any, bound: Any, then: Any, otherwise: Any) -> Any:
    def generate(context: Any, builder: Any, call: Any, arguments: Any) -> Any:
        return builder.select(builder.fcmp_ordered(">=", *arguments[:2]), *arguments[2:])

    return _ROW(*[_ROW] * 4), generate


def _any_lane(comparison: str) -> Any:
    def generate(context: Any, builder: Any, call: Any, arguments: Any) -> Any:
        lanes = builder.bitcast(builder.fcmp_ordered(comparison, *arguments), ir.IntType(LANES))
        return builder.icmp_unsigned("!=", lanes, lanes.type(0))

    return intrinsic(lambda typing, first, second: (types.boolean(_ROW, _ROW), generate))


def _copy(typing: Any, target: Any, source: Any) -> Any:
    def generate(context: Any, builder: Any, call: Any, arguments: Any) -> None:
        to, of = (context.make_array(call.args[i])(context, builder, arguments[i]) for i in (0, 1))
        cgutils.raw_memcpy(builder, to.data, of.data, to.nitems, to.itemsize)

    return types.none(target, source), generate


def _rows_from(typing: Any, array: Any, row: Any) -> Any:
    def generate(context: Any, builder: Any, call: Any, arguments: Any) -> Any:
        view = context.make_array(array)(context, builder, arguments[0])
        pointer = builder.bitcast(
            _address(context, builder, call, arguments, LANES), view.data.type
        )
        # Empty assembly hides the sum, which LLVM would otherwise fold into every address.
        view.data = builder.asm(
            ir.FunctionType(pointer.type, [pointer.type]), "", "=r,0", [pointer], False
        )
        view.nitems = builder.sub(view.nitems, builder.mul(arguments[1], arguments[1].type(LANES)))
        return view._getvalue()

    return array(array, types.intp), generate


def _define(symbol: Callable[[Any, Any], Any], instruction: str) -> None:
    type_callable(symbol)(lambda typing: lambda a, b: _ROW if a == b == _ROW else None)
    lower_builtin(symbol, _ROW, _ROW)(
        lambda context, builder, call, arguments: getattr(builder, instruction)(*arguments)
    )


_define(operator.add, "fadd")
_define(operator.sub, "fsub")
_define(operator.mul, "fmul")
_define(operator.truediv, "fdiv")

if TYPE_CHECKING:

    def load(array: Floats, row: int | np.integer[Any]) -> Row:
        """A row of a contiguous float64 array, whatever its shape."""

    def load_at(array: Floats, start: int | np.integer[Any]) -> Row:
        """The row that begins at any element of a contiguous float64 array."""

    def store(array: Floats, row: int | np.integer[Any], value: Row) -> None:
        """The inverse of `load`."""

    def splat(number: float) -> Row:
        """A number in every lane."""

    def maximum(first: Row, second: Row) -> Row:
        """The higher of two rows, lane by lane."""

    def where_at_least(row: Row, bound: Row, then: Row, otherwise: Row) -> Row:
        """`then if row >= bound else otherwise`, lane by lane."""

    def any_at_least(row: Row, bound: Row) -> bool:
        """Whether `row >= bound` in some lane."""

    def any_differ(first: Row, second: Row) -> bool:
        """Whether two rows differ in some lane."""

    def copy(target: Array, source: Array) -> None:
        """Fill a contiguous array from the start of another of the same type."""

    def rows_from(array: Floats, row: int) -> Floats:
        """An array from one of its rows on, for `load` and `store` alone.

        Rows at fixed places in it need no index register, which makes Intel's processors quicker.
        """

else:
    load, load_at = _loader(LANES), _loader(1)
    store, splat, maximum, copy = map(intrinsic, (_store, _splat, _maximum, _copy))
    where_at_least, rows_from = intrinsic(_where_at_least), intrinsic(_rows_from)
    any_at_least, any_differ = _any_lane(">="), _any_lane("!=")
