"""The chance to finish ahead of rivals whose final scores are independent of ours."""

from collections.abc import Sequence

import numpy as np

from yahtzee_solver.arrays import Floats


def chance_to_place(at_least: Sequence[Floats], places: int, *, ties_pass: bool = False) -> Floats:
    """[..., score]: the chance that each of our scores is among the best `places`.

    `at_least[rival]` is [..., score]: their chance to match each of our consecutive scores, and
    one more. Ties are settled by lot: if we draw `u` between 0 and 1, a tied rival is ahead with
    chance `u`. The result is a polynomial in `u`, so a few points give its mean exactly.
    If `ties_pass`, a tied rival is never ahead.
    """
    points, weights = np.polynomial.legendre.leggauss(len(at_least) // 2 + 1)
    if ties_pass:
        points, weights = np.array([[-1.0], [2.0]])
    total = np.zeros_like(at_least[0][..., 1:])
    for lot, weight in zip(((points + 1) / 2).tolist(), (weights / 2).tolist(), strict=True):
        with_ahead = [np.full_like(total, weight)]  # [n]: exactly n of the rivals so far are ahead
        for rival in at_least:
            ahead = lot * rival[..., :-1] + (1 - lot) * rival[..., 1:]
            moved = [each * ahead for each in with_ahead]
            with_ahead = [each - gone for each, gone in zip(with_ahead, moved, strict=True)]
            with_ahead += [np.zeros_like(total)] * (len(with_ahead) < places)
            for each, arrived in zip(with_ahead[1:], moved, strict=False):
                each += arrived
        total += sum(with_ahead)
    return total
