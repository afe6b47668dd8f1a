"""The two passes of a reroll, written out row by row for one kind of dice.

In `reductions`, each term must load a link and work out an address. Here the addresses are in
the instructions. The passes are compiled once, apart from the kernels, which call them by address.
Dice other than five ordinary ones use the loops except in a long solve, so that a new rule file
need not wait for the compiler. The results are the same.
"""

import threading
from collections.abc import Callable, Iterable
from functools import cache, partial, reduce
from typing import Any

from llvmlite import ir
from numba import types
from numba.extending import intrinsic

from yahtzee_solver.arrays import Floats
from yahtzee_solver.engine.kernel.jit import callback
from yahtzee_solver.engine.kernel.simd import LANES, VECTOR, emit_maximum
from yahtzee_solver.rules.hands import hands_of
from yahtzee_solver.rules.model import Dice

ORDINARY_DICE = Dice(5, 6)
MOST_HOLDS = 1000
"""Beyond this, the code itself outgrows the processor's caches."""
_COMPILING = threading.Lock()


def _write_out(dice: Dice, mean: bool) -> Any:
    def generate(context: Any, builder: Any, call: Any, arguments: Any) -> None:
        hands, rows = hands_of(dice), builder.bitcast(arguments[0], VECTOR.as_pointer())
        places = [builder.gep(rows, [ir.IntType(64)(row)]) for row in range(hands.holds)]
        share = VECTOR([1 / dice.sides] * LANES)
        higher = partial(emit_maximum, builder)

        def reduce_rows(combine: Callable[[Any, Any], Any], holds: Iterable[int]) -> Any:
            # Without this barrier LLVM tries to keep every row in a register, and spills them.
            builder.asm(ir.FunctionType(ir.VoidType(), []), "", "~{memory}", [], True)
            return reduce(combine, [builder.load(places[hold], align=8) for hold in holds])

        for hold in range(hands.count, hands.holds) if mean else reversed(range(hands.holds - 1)):
            if mean:
                result = builder.fmul(reduce_rows(builder.fadd, hands.larger[hold]), share)
            else:
                result = reduce_rows(higher, [hold, *hands.smaller[hold, : hands.variety[hold]]])
            builder.store(result, places[hold], align=8)

    written_out = intrinsic(lambda typing, rows: (types.none(types.voidptr), generate))

    def one_pass(rows: Any) -> None:
        written_out(rows)

    one_pass.__name__ = one_pass.__qualname__ = (
        f"{'means' if mean else 'bests'}_{dice.number}d{dice.sides}"
    )
    hands = hands_of(dice)
    return callback(
        one_pass, hands.larger.tobytes() + hands.smaller.tobytes() + hands.variety.tobytes()
    )


@cache
def _compile(dice: Dice) -> tuple[Any, Any]:
    """The code lives as long as these objects do."""
    return _write_out(dice, mean=True), _write_out(dice, mean=False)


def unrolled_passes(dice: Dice) -> tuple[int, int]:
    """The addresses of the pass that averages and the pass that maximises; 0 if there are none."""
    if dice.colours or hands_of(dice).holds > MOST_HOLDS:
        return 0, 0
    with _COMPILING:
        means, bests = _compile(dice)
    return means.address, bests.address


def _run_pass(typing: Any, address: Any, rows: Any) -> Any:
    def generate(context: Any, builder: Any, call: Any, arguments: Any) -> None:
        data = context.make_array(call.args[1])(context, builder, arguments[1]).data
        kind = ir.FunctionType(ir.VoidType(), [data.type])
        builder.call(builder.inttoptr(arguments[0], kind.as_pointer()), [data])

    return types.none(types.int64, rows), generate


run_pass: Callable[[int, Floats], None] = intrinsic(_run_pass)
"""Run one of `unrolled_passes` on some rows."""
