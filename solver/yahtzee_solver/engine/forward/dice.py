"""The dice of very many games, drawn in compiled code."""

import numpy as np

from yahtzee_solver.arrays import Ints, int64
from yahtzee_solver.engine.kernel.jit import keep_loops_plain, kernel


def fill_with_dice(
    random: np.random.Generator, sides: int, rows: Ints, first: int, width: int
) -> None:
    """Fill some columns of `rows` with what `games.draw_dice` would draw, in half the time.

    Like NumPy, it takes a byte for each die and rejects a few, by Lemire's method.
    """
    done, count = 0, len(rows) * width
    while done < count:
        words = random.bit_generator.random_raw((count - done) * 33 // 256 + 1)
        octets = words.astype("<u8", copy=False).view(np.uint8)
        done = _accept(octets, sides, rows, first, width, done)


@kernel
def _accept(octets: Ints, sides: int, rows: Ints, first: int, width: int, done: int) -> int:
    """Go on from the `done`-th die until the bytes or the places run out. Returns the new count."""
    keep_loops_plain()
    least, taken = 256 % sides, 0
    while done < len(rows) * width and taken < len(octets):
        into = rows[done // width, first + done % width : first + width]
        some, place = octets[taken : taken + len(into)], np.uint64(0)
        for each in range(np.uint64(len(some))):
            scaled = some[each] * sides
            into[place] = scaled >> 8
            place += np.uint64(scaled & 255 >= least)
        done, taken = done + int64(place), taken + len(some)
    return done
