"""The inner loop of a solve: each row becomes the maximum or the mean of a few linked rows.

It is written in LLVM IR, with one unrolled copy for each small number of links and in
a function of its own, so that the link pointers stay in registers. Numba compiles the same
copies to code as fast, but takes five seconds longer to do so.
"""

from __future__ import annotations

from functools import partial, reduce
from typing import TYPE_CHECKING, Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from yahtzee_solver.arrays import Floats, Ints
from yahtzee_solver.engine.kernel.simd import VECTOR, emit_maximum, emit_splat

UNROLLED = 7
"""`best_of` and `best_with` are fastest for up to this many links."""

_ROWS = VECTOR.as_pointer()
_INDEX = ir.IntType(64)


def _emit_loops(function: Any, mean: bool, own: bool) -> None:
    rows, source, links, pitch, count, start, stop = function.args
    builder = ir.IRBuilder(function.append_basic_block())

    def linked(link: Any, row: Any) -> Any:
        number = builder.load(builder.gep(builder.gep(links, [builder.mul(link, pitch)]), [row]))
        return builder.load(builder.gep(source, [builder.zext(number, _INDEX)]), align=8)

    combine = builder.fadd if mean else partial(emit_maximum, builder)
    share = builder.fdiv(VECTOR.element(1), builder.sitofp(count, VECTOR.element))
    any_count = builder.append_basic_block()
    by_count = builder.switch(count, any_count)
    for unrolled in (*((6,) if mean else range(1, UNROLLED + 1)), None):
        block = builder.append_basic_block() if unrolled else any_count
        if unrolled:
            by_count.add_case(unrolled, block)
        builder.position_at_end(block)
        with cgutils.for_range(builder, stop, start=start) as loop:
            target = builder.gep(rows, [loop.index])
            terms = [linked(_INDEX(link), loop.index) for link in range(unrolled or 1)]
            terms += [builder.load(target, align=8)] if own else []
            total = cgutils.alloca_once_value(builder, reduce(combine, terms))
            if not unrolled:
                with cgutils.for_range(builder, count, start=_INDEX(1)) as more:
                    term = linked(more.index, loop.index)
                    builder.store(combine(builder.load(total), term), total)
            result = builder.load(total)
            result = builder.fmul(result, emit_splat(builder, share)) if mean else result
            builder.store(result, target, align=8)
        builder.ret_void()


def _reduction(name: str, *, mean: bool = False, own: bool = False) -> Any:
    def generate(context: Any, builder: Any, call: Any, arguments: Any) -> None:
        rows, source, links = (
            context.make_array(call.args[i])(context, builder, arguments[i]) for i in range(3)
        )
        first, count, start, stop = arguments[3:]
        pitch = builder.extract_value(links.shape, call.args[2].ndim - 1)
        kind = ir.FunctionType(ir.VoidType(), [_ROWS, _ROWS, links.data.type, *[_INDEX] * 4])
        full_name = f"yahtzee_{name}_{call.args[2].dtype}"
        function = cgutils.get_or_insert_function(builder.module, kind, full_name)
        if function.is_declaration:
            function.linkage = "internal"
            function.attributes.add("noinline")
            function.attributes.add("optsize")
            _emit_loops(function, mean, own)
        pointers = [builder.bitcast(array.data, _ROWS) for array in (rows, source)]
        first_links = builder.gep(links.data, [builder.mul(first, pitch)])
        builder.call(function, [*pointers, first_links, pitch, count, start, stop])

    def typer(
        typing: Any, rows: Any, source: Any, links: Any, first: Any, n: Any, start: Any, stop: Any
    ) -> Any:
        return types.none(rows, source, links, *[types.int64] * 4), generate

    return intrinsic(typer)


if TYPE_CHECKING:

    def best_of(
        rows: Floats, source: Floats, links: Ints, first: int, count: int, start: int, stop: int
    ) -> None:
        """For `start <= r < stop`: `rows[r] = max(source[links[first + i, r]] for i < count)`.

        All but the last axis of `links` count as one.
        """

    best_with = best_of
    """As `best_of`, with `rows[r]` itself among the candidates."""
    mean_of = best_of
    """As `best_of`, with the mean in place of the maximum."""

else:
    best_of = _reduction("best_of")
    best_with = _reduction("best_with", own=True)
    mean_of = _reduction("mean_of", mean=True)
