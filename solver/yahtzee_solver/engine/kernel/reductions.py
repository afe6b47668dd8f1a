"""The inner loop of a solve: each row becomes the maximum or the mean of a few linked rows.

It is written in LLVM IR, in a function of its own. The processor's limit is the number of loads,
so a maximum fetches the links of four neighbouring rows in one word, and works on the four at once.
"""

from __future__ import annotations

import sys
from collections.abc import Callable
from functools import partial, reduce
from typing import TYPE_CHECKING, Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from yahtzee_solver.arrays import Floats, Ints
from yahtzee_solver.engine.kernel.simd import LANES, VECTOR, emit_maximum, emit_splat

_INDEX = ir.IntType(64)
_LINK_BITS = 16
_LINKS_A_WORD = _INDEX.width // _LINK_BITS
_USUAL_SIDES = 6


class _Loops:
    """Writes the body of a function with the arguments of `best_of`."""

    def __init__(self, function: Any) -> None:
        self._rows, self._source, self._links, self._pitch, *rest = function.args
        self._count, self._start, self._stop = rest
        self._builder = ir.IRBuilder(function.append_basic_block())

    def write_maximum(self, with_own: bool) -> None:
        """The rows must not be linked to each other."""
        builder = self._builder
        words = builder.udiv(builder.sub(self._stop, self._start), _INDEX(_LINKS_A_WORD))
        with cgutils.for_range(builder, words) as word:
            row = builder.add(self._start, builder.mul(word.index, _INDEX(_LINKS_A_WORD)))
            self._maximise(row, _LINKS_A_WORD, with_own)
        rest = builder.add(self._start, builder.mul(words, _INDEX(_LINKS_A_WORD)))
        with cgutils.for_range(builder, self._stop, start=rest) as single:
            self._maximise(single.index, 1, with_own)
        builder.ret_void()

    def _maximise(self, row: Any, width: int, with_own: bool) -> None:
        builder = self._builder
        targets = [builder.gep(self._rows, [builder.add(row, _INDEX(n))]) for n in range(width)]
        if with_own:
            firsts = [builder.load(target, align=8) for target in targets]
        else:
            firsts = self._linked(_INDEX(0), row, width)
        bests = [cgutils.alloca_once_value(builder, first) for first in firsts]
        next_link = _INDEX(0 if with_own else 1)
        with cgutils.for_range(builder, self._count, start=next_link) as link:
            for best, term in zip(bests, self._linked(link.index, row, width), strict=True):
                builder.store(emit_maximum(builder, builder.load(best), term), best)
        for best, target in zip(bests, targets, strict=True):
            builder.store(builder.load(best), target, align=8)

    def write_mean(self) -> None:
        """A row may be linked to those before it. The usual number of links is unrolled."""
        builder = self._builder
        any_count = builder.append_basic_block()
        usual_count = builder.append_basic_block()
        builder.switch(self._count, any_count).add_case(_USUAL_SIDES, usual_count)
        for block, unrolled in ((usual_count, _USUAL_SIDES), (any_count, 1)):
            builder.position_at_end(block)
            share = builder.fdiv(VECTOR.element(1), builder.sitofp(self._count, VECTOR.element))
            with cgutils.for_range(builder, self._stop, start=self._start) as loop:
                total = self._sum(loop.index, unrolled, has_more=block is any_count)
                mean = builder.fmul(total, emit_splat(builder, share, total.type))
                builder.store(mean, builder.gep(self._rows, [loop.index]), align=8)
            builder.ret_void()

    def _sum(self, row: Any, unrolled: int, has_more: bool) -> Any:
        builder = self._builder
        terms = [self._linked(_INDEX(link), row, 1)[0] for link in range(unrolled)]
        total = cgutils.alloca_once_value(builder, reduce(builder.fadd, terms))
        if has_more:
            with cgutils.for_range(builder, self._count, start=_INDEX(unrolled)) as link:
                (term,) = self._linked(link.index, row, 1)
                builder.store(builder.fadd(builder.load(total), term), total)
        return builder.load(total)

    def _linked(self, link: Any, row: Any, width: int) -> list[Any]:
        """What one link of each of so many rows leads to."""
        builder = self._builder
        place = builder.gep(builder.gep(self._links, [builder.mul(link, self._pitch)]), [row])
        kind = ir.IntType(_LINK_BITS * width)
        word = builder.load(builder.bitcast(place, kind.as_pointer()), align=2)
        shifts = range(0, kind.width, _LINK_BITS)
        terms = []
        for shift in shifts if sys.byteorder == "little" else reversed(shifts):
            number = builder.trunc(builder.lshr(word, kind(shift)), ir.IntType(_LINK_BITS))
            term = builder.gep(self._source, [builder.zext(number, _INDEX)])
            terms.append(builder.load(term, align=8))
        return terms


def _reduction(name: str, write: Callable[[_Loops], None]) -> Any:
    def generate(context: Any, builder: Any, call: Any, arguments: Any) -> None:
        rows, source, links = (
            context.make_array(call.args[i])(context, builder, arguments[i]) for i in range(3)
        )
        first, count, start, stop = arguments[3:]
        pitch = builder.extract_value(links.shape, call.args[2].ndim - 1)
        lanes = 1 if call.args[0].ndim == 1 else LANES
        row = ir.VectorType(VECTOR.element, lanes).as_pointer()
        kind = ir.FunctionType(ir.VoidType(), [row, row, links.data.type, *[_INDEX] * 4])
        assert call.args[2].dtype.bitwidth == _LINK_BITS
        function = cgutils.get_or_insert_function(builder.module, kind, f"yahtzee_{name}_{lanes}")
        if function.is_declaration:
            function.linkage = "internal"
            function.attributes.add("noinline")
            function.attributes.add("optsize")
            write(_Loops(function))
        pointers = [builder.bitcast(array.data, row) for array in (rows, source)]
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

        All but the last axis of `links` count as one. Rows with no axis of lanes have one lane.
        """

    best_with = best_of
    """As `best_of`, with `rows[r]` itself among the candidates."""
    mean_of = best_of
    """As `best_of`, with the mean in place of the maximum."""

else:
    best_of = _reduction("best_of", partial(_Loops.write_maximum, with_own=False))
    best_with = _reduction("best_with", partial(_Loops.write_maximum, with_own=True))
    mean_of = _reduction("mean_of", _Loops.write_mean)
