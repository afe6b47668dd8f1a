"""The distribution of a score."""

import math
from dataclasses import dataclass
from typing import Any, NamedTuple, Self

import numpy as np

from yahtzee_solver.arrays import Floats, Ints, sum_by
from yahtzee_solver.errors import YahtzeeError, quote
from yahtzee_solver.text import show_number

QUANTILES = (0.01, 0.05, 0.25, 0.5, 0.75, 0.95, 0.99)
"""The quantiles that answers list."""
_SAME_SCORE = 1e-9
_ROUNDING = 1e-12


@dataclass(frozen=True, eq=False)
class Distribution:
    """The scores that can occur, in rising order, and the chance of each."""

    scores: Floats
    chances: Floats

    def __repr__(self) -> str:
        return f"<Distribution: mean {self.mean:.4f}, sd {self.sd:.4f}>"

    @property
    def mean(self) -> float:
        return math.fsum(self.scores * self.chances)

    @property
    def sd(self) -> float:
        return math.sqrt(math.fsum((self.scores - self.mean) ** 2 * self.chances))

    def quantile(self, share: float) -> float:
        """The lowest score that is not exceeded in at least this share of games."""
        if not 0 <= share <= 1:
            raise YahtzeeError(f"There is no quantile {quote(share)}. Give a share from 0 to 1.")
        if share == 1:
            return float(self.scores[-1])
        below = np.searchsorted(np.cumsum(self.chances)[:-1], share * (1 - _ROUNDING))
        return float(self.scores[below])

    def at_least(self, score: float) -> float:
        """The chance of this score or a higher one."""
        return min(math.fsum(self.chances[self.scores >= score - _SAME_SCORE]), 1.0)

    def at_most(self, score: float) -> float:
        """The chance of this score or a lower one."""
        return min(math.fsum(self.chances[self.scores <= score + _SAME_SCORE]), 1.0)

    def percentile(self, score: float, sign: int) -> float:
        """Of 100 scores, how many are worse than this, a tie counting as half."""
        lead = (sign * (score - self.scores)).round(6)
        return 50 * float(self.chances[lead > 0].sum() + self.chances[lead >= 0].sum())

    def bins(self, most: int, tail: float = 0.001) -> tuple[Floats, Floats, Floats]:
        """About `most` ranges of round width: the first and the last score of each, and its chance.

        The outer two also take in all that lies beyond them, up to `tail` each.
        """
        step = float(np.diff(self.scores).min(initial=1.0)) if len(self.scores) > 1 else 1.0
        low = self.quantile(tail)
        high = self.quantile(1 - tail)
        widths = (step * digit * 10**power for power in range(20) for digit in (1, 2, 5))
        width = next(each for each in widths if (high - low) / each < most)
        numbers = np.floor(np.clip(self.scores, low, high) / width + _SAME_SCORE).astype(np.int64)
        firsts = np.arange(numbers[0], numbers[-1] + 1) * width
        firsts += (self.scores[0] + step / 1e6) % step - step / 1e6
        lasts = firsts + width - step
        firsts[0] = self.scores[0]
        lasts[-1] = self.scores[-1]
        return firsts.round(9), lasts.round(9), sum_by(numbers - numbers[0], self.chances)

    def quantiles(self) -> dict[str, float]:
        """The usual quantiles, by share."""
        return {str(share): self.quantile(share) for share in QUANTILES}

    def to_memo(self) -> dict[str, list[float]]:
        return {"scores": self.scores.tolist(), "chances": self.chances.tolist()}

    @classmethod
    def from_memo(cls, kept: dict[str, Any]) -> Self:
        return cls(np.array(kept["scores"]), np.array(kept["chances"]))

    def to_json(self) -> dict[str, float]:
        """The chance of each score."""
        return dict(zip(map(show_number, self.scores.tolist()), self.chances.tolist(), strict=True))


def tails_at(distribution: Distribution, scores: Floats | Ints) -> Floats:
    """The chance of each of these scores or a higher one."""
    tails = np.append(np.cumsum(distribution.chances[::-1])[::-1], 0)
    return tails[np.searchsorted(distribution.scores, scores)]


class Odds(NamedTuple):
    """The chances of one score against another."""

    wins: float
    ties: float
    losses: float


def odds_of(ours: Distribution, theirs: Distribution, lowest_wins: bool) -> Odds:
    """The chances of our score against an independent one of theirs."""
    below = np.append(0, np.cumsum(theirs.chances))
    first, end = np.searchsorted(
        theirs.scores, np.add.outer([-_SAME_SCORE, _SAME_SCORE], ours.scores)
    )
    parts = below[first], below[end] - below[first], tails_at(theirs, ours.scores + _SAME_SCORE)
    above, equal, under = (min(math.fsum(ours.chances * each), 1.0) for each in parts)
    return Odds(under, equal, above) if lowest_wins else Odds(above, equal, under)
