"""What all seeded work shares: checks on counts and seeds, and the error of a sample's mean."""

import math
from collections.abc import Sequence

import numpy as np

from yahtzee_solver.arrays import Floats
from yahtzee_solver.errors import YahtzeeError, quote

LARGEST_SEED = 2**64 - 1


def whole_number(name: str, number: object, least: int, most: int) -> int:
    """`number`, which a user gave as `name`, checked."""
    if isinstance(number, bool) or not isinstance(number, int | np.integer):
        raise YahtzeeError(f"{name} is {quote(number)}. Give a whole number.")
    if not least <= number <= most:
        raise YahtzeeError(f"{name} is {quote(number)}. Choose {least} to {most:,}.")
    return int(number)


def check_seed(seed: object) -> int:
    return whole_number("seed", seed, 0, LARGEST_SEED)


def standard_error(sample: Sequence[float] | Floats) -> float | None:
    """Of the mean; None for fewer than two values."""
    return float(np.std(sample, ddof=1)) / math.sqrt(len(sample)) if len(sample) > 1 else None
