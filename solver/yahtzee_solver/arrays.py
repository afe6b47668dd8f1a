"""Names for the kinds of array that the package passes around, and a few helpers on them."""

from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np

if TYPE_CHECKING:
    from typing import SupportsInt

    from numpy.typing import NDArray

    Floats: TypeAlias = NDArray[np.floating[Any]]
    Ints: TypeAlias = NDArray[np.integer[Any]]
    Bools: TypeAlias = NDArray[np.bool_]
    Array: TypeAlias = NDArray[Any]

    def int64(number: SupportsInt) -> int:
        """`np.int64` for kernels, in which it is the one type of all that is annotated `int`."""

else:
    Floats = Ints = Bools = Array = np.ndarray
    int64 = np.int64


def distinct_columns(keys: Array) -> tuple[Ints, Ints]:
    """Sort the columns of `keys`, first row foremost, and number the distinct ones.

    Returns where each distinct column occurs, and each column's number. This is `np.unique`,
    which advice cannot afford: its first call imports `numpy.ma`.
    """
    order = np.lexsort(keys[::-1])
    ordered = keys[:, order]
    is_new = np.ones(len(order), dtype=bool)
    is_new[1:] = (ordered[:, 1:] != ordered[:, :-1]).any(axis=0)
    numbers = np.empty(len(order), dtype=np.int64)
    numbers[order] = np.cumsum(is_new) - 1
    return order[is_new], numbers


def members(mask: int) -> list[int]:
    """The numbers of the bits that are set in `mask`, lowest first."""
    return [bit for bit in range(mask.bit_length()) if mask >> bit & 1]


def sum_by(groups: Ints, amounts: Floats, count: int = 0) -> Floats:
    """[group]: the sum of its amounts, for at least `count` groups."""
    return np.bincount(groups, amounts, count).astype(np.float64, copy=False)
