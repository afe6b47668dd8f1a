"""What a pack's files share: gzip of a line of JSON, followed by planes of bytes."""

import gzip
import json
from typing import Any, NamedTuple

import numpy as np

from yahtzee_solver.arrays import Ints


class Planes(NamedTuple):
    """Whole numbers, each as its difference from the one before, in a form that gzip packs well."""

    content: bytes
    """All the lowest bytes, then all the next, and so on."""
    layout: dict[str, int]
    """What a header says of them: their `count`, and the `bytes` that each has."""


def planes(numbers: Ints) -> Planes:
    wide: Ints = numbers.ravel().astype(np.int64)
    differences: Ints = np.diff(wide, prepend=0)
    codes = ((differences << 1) ^ (differences >> 63)).astype("<u8")
    width = max(1, (int(codes.max()).bit_length() + 7) // 8)
    content = codes.view(np.uint8).reshape(-1, 8)[:, :width].T.tobytes()
    return Planes(bytes(content), {"count": len(codes), "bytes": width})


def container(header: dict[str, Any], body: bytes) -> bytes:
    line = json.dumps(header, separators=(",", ":")) + "\n"
    return gzip.compress(line.encode() + body, compresslevel=6, mtime=0)
