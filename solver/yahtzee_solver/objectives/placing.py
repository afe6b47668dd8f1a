"""The chance to finish ahead of rivals whose final scores are independent of ours."""

from collections.abc import Sequence
from functools import cache

import numpy as np

from yahtzee_solver.arrays import Floats


def chance_to_place(at_least: Sequence[Floats], places: int, *, ties_pass: bool = False) -> Floats:
    """[..., score]: the chance that each of our scores is among the best `places`.

    `at_least[rival]` is [..., score]: their chance to match each of our consecutive scores, and
    one more. Ties are settled by lot: if we draw `u` between 0 and 1, a tied rival is ahead with
    chance `u`. The result is a polynomial in `u`, so a few points give its mean exactly.
    If `ties_pass`, a tied rival is never ahead.
    """
    ties = [rival[..., :-1] - rival[..., 1:] for rival in at_least]
    not_above = [1 - rival[..., 1:] for rival in at_least]
    parts = []
    for lot, weight in [(0.0, 1.0)] if ties_pass else _lots(len(at_least)):
        behind = [each - lot * tie for each, tie in zip(not_above, ties, strict=True)]
        parts.append(weight * _few_ahead(behind, places))
    return sum(parts[1:], start=parts[0])


@cache
def _lots(rivals: int) -> list[tuple[float, float]]:
    """Points between 0 and 1, with the weights that give the mean of a polynomial from them."""
    points, weights = np.polynomial.legendre.leggauss(rivals // 2 + 1)
    return list(zip(((points + 1) / 2).tolist(), (weights / 2).tolist(), strict=True))


def _few_ahead(behind: Sequence[Floats], places: int) -> Floats:
    """The chance that fewer than `places` rivals are ahead, given each one's chance not to be."""
    at_most = [behind[0]] + [np.ones(1, behind[0].dtype) for _ in range(places - 1)]
    # at_most[n] is the chance that no more than n of the rivals so far are ahead.
    for rival in behind[1:]:
        for ahead in range(places - 1, 0, -1):
            at_most[ahead] = at_most[ahead - 1] + rival * (at_most[ahead] - at_most[ahead - 1])
        at_most[0] = at_most[0] * rival
    return np.broadcast_to(at_most[-1], behind[0].shape)
