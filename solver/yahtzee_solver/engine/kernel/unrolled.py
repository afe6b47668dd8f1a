"""The two passes of a reroll, written out row by row for one kind of dice.

In `reductions`, each term must load a link and work out an address. Here the addresses are in
the instructions. The passes are compiled once, apart from the kernels, which call them by address.
Dice other than five ordinary ones use the loops except in a long solve, so that a new rule file
need not wait for the compiler. The results are the same.
"""

import threading
from collections.abc import Callable, Iterator
from functools import cache, partial, reduce
from typing import Any

from llvmlite import ir
from numba import types
from numba.extending import intrinsic

from yahtzee_solver.arrays import Floats
from yahtzee_solver.engine.kernel.jit import callback
from yahtzee_solver.engine.kernel.simd import VECTOR, emit_maximum
from yahtzee_solver.rules.hands import Hands, hands_of
from yahtzee_solver.rules.model import Dice

ORDINARY_DICE = Dice(5, 6)
MOST_HOLDS = 1000
"""Beyond this, the code itself outgrows the processor's caches."""
_SHARING_ROWS = 16
"""So many holds load their common rows once, where a processor has 32 registers of a row each."""
_COMPILING = threading.Lock()


def _terms(hands: Hands, mean: bool) -> list[dict[int, list[int]]]:
    """For each size of hold in a pass's order: the rows that each such hold is made from."""
    sizes = range(hands.dice.number - 1, -1, -1) if mean else range(1, hands.dice.number + 1)
    by_size = []
    for size in sizes:
        holds = range(hands.holds)[hands.of_size(size)]
        if mean:
            by_size.append({hold: hands.larger[hold].tolist() for hold in holds})
        else:
            by_size.append({hold: [*{hold, *hands.smaller[hold].tolist()}] for hold in holds})
    return by_size


def _groups(terms: dict[int, list[int]], size: int) -> Iterator[list[int]]:
    """Some holds in groups that have many rows in common."""
    left = list(terms)
    while left:
        group: list[int] = []
        loaded: set[int] = set()
        while left and len(group) < size:
            hold = max(left, key=lambda each: len(loaded.intersection(terms[each])))
            left.remove(hold)
            group.append(hold)
            loaded.update(terms[hold])
        yield group


def _write_out(dice: Dice, lanes: int, mean: bool) -> Any:
    def generate(context: Any, builder: Any, call: Any, arguments: Any) -> None:
        hands = hands_of(dice)
        kind = ir.VectorType(VECTOR.element, lanes)
        rows = builder.bitcast(arguments[0], kind.as_pointer())
        places = [builder.gep(rows, [ir.IntType(64)(row)]) for row in range(hands.holds)]
        share = kind([1 / dice.sides] * lanes)
        combine = builder.fadd if mean else partial(emit_maximum, builder)
        _, _, features = context.codegen().magic_tuple()
        size = _SHARING_ROWS if "+avx512f" in features else 1
        for terms in _terms(hands, mean):
            for group in _groups(terms, size):
                # Without this barrier LLVM tries to keep every row in a register, and spills them.
                builder.asm(ir.FunctionType(ir.VoidType(), []), "", "~{memory}", [], True)
                for hold in group:
                    loaded = [builder.load(places[row], align=8) for row in terms[hold]]
                    result = reduce(combine, loaded)
                    result = builder.fmul(result, share) if mean else result
                    builder.store(result, places[hold], align=8)

    written_out = intrinsic(lambda typing, rows: (types.none(types.voidptr), generate))

    def one_pass(rows: Any) -> None:
        written_out(rows)

    one_pass.__name__ = one_pass.__qualname__ = (
        f"{'means' if mean else 'bests'}_{dice.number}d{dice.sides}_{lanes}"
    )
    hands = hands_of(dice)
    return callback(
        one_pass, hands.larger.tobytes() + hands.smaller.tobytes() + hands.variety.tobytes()
    )


@cache
def _compile(dice: Dice, lanes: int) -> tuple[Any, Any]:
    """The code lives as long as these objects do."""
    return _write_out(dice, lanes, mean=True), _write_out(dice, lanes, mean=False)


def unrolled_passes(dice: Dice, lanes: int) -> tuple[int, int]:
    """The addresses of the pass that averages and the pass that maximises; 0 if there are none."""
    if dice.colours or hands_of(dice).holds > MOST_HOLDS:
        return 0, 0
    with _COMPILING:
        means, bests = _compile(dice, lanes)
    return means.address, bests.address


def _run_pass(typing: Any, address: Any, rows: Any) -> Any:
    def generate(context: Any, builder: Any, call: Any, arguments: Any) -> None:
        data = context.make_array(call.args[1])(context, builder, arguments[1]).data
        kind = ir.FunctionType(ir.VoidType(), [data.type])
        builder.call(builder.inttoptr(arguments[0], kind.as_pointer()), [data])

    return types.none(types.int64, rows), generate


run_pass: Callable[[int, Floats], None] = intrinsic(_run_pass)
"""Run one of `unrolled_passes` on some rows."""
