"""What a strategy brings: the distribution of its score, with each box's and bonus's share."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from yahtzee_solver.analysis.distribution import Distribution, Odds, odds_of
from yahtzee_solver.analysis.jokers import JokerBox, JokerStats
from yahtzee_solver.analysis.losses import ExactLoss
from yahtzee_solver.analysis.plots import (
    COLOURS,
    Axes,
    Figure,
    PlotPath,
    draw_histogram,
    drawing,
    figure_of,
    plain,
)
from yahtzee_solver.analysis.rows import ResultRow, score_cell
from yahtzee_solver.analysis.tally import BonusStats, BoxStats
from yahtzee_solver.display import Tabular
from yahtzee_solver.errors import Field, PositionError, YahtzeeError
from yahtzee_solver.position import Position
from yahtzee_solver.text import show_number

TIE_RULE = (
    "Of moves within 1e-9 of the best, a box comes before a hold, boxes go in card order, "
    "and holds of more dice, then of higher dice, come first."
)


@dataclass(frozen=True, eq=False, repr=False)
class Stats(Tabular):
    """What a strategy brings from a position. Get it from `stats`."""

    position: Position
    to_come: Distribution
    """The payoff still to come."""
    boxes: dict[str, BoxStats]
    """The open boxes, by id."""
    bonuses: dict[str, BonusStats]
    bonus_sets: dict[tuple[str, ...], float]
    """The chance of earning just these bonuses, and none of the others."""
    yahtzees: list[float]
    """[count]: the chance that so many turns end with all dice alike, in whichever box."""
    order: dict[str, list[float]]
    """For each open box, the chance that it is filled in each turn from the next on."""
    joker: JokerStats | None
    """None if the game has no Joker."""
    strategy: str = "optimal"
    loss: ExactLoss | None = None
    """None for best play for the mean."""

    @cached_property
    def distribution(self) -> Distribution:
        """The final score; the payoff still to come if the position's total is not known."""
        return Distribution(self.to_come.scores + (self.position.total or 0), self.to_come.chances)

    @property
    def mean(self) -> float:
        return self.distribution.mean

    @property
    def sd(self) -> float:
        return self.to_come.sd

    @property
    def median(self) -> float:
        return self.distribution.quantile(0.5)

    @property
    def upper_bonus_rate(self) -> float | None:
        """None if the game pays no upper bonus, or the position does not say if it was earned."""
        return self.bonuses["upper"].rate if "upper" in self.bonuses else None

    def chance_of(self, score: float) -> float:
        """The chance of this score or a better one, which is a lower one where lowest wins."""
        if self.position.rules.lowest_wins:
            return self.distribution.at_most(score)
        return self.distribution.at_least(score)

    def chances_of(self, scores: Iterable[float]) -> dict[str, float]:
        """`chance_of` some scores, as JSON has them."""
        return {show_number(score): self.chance_of(score) for score in scores}

    def versus(self, other: Stats) -> Odds:
        """The chances against another player's score, where neither minds the other's card."""
        if self.position.rules.lowest_wins != other.position.rules.lowest_wins:
            raise YahtzeeError("The lowest score wins in only one of these games.")
        if (self.position.total is None) != (other.position.total is None):
            raise YahtzeeError("Only one of these positions has its score so far. Give both.")
        return odds_of(self.distribution, other.distribution, self.position.rules.lowest_wins)

    def mean_turn(self, box: str) -> float | None:
        """When a box is filled on average, counting the game's turns from 1. None if never."""
        turns = np.arange(len(self.order[box])) + self.position.filled.bit_count() + 1
        return float(np.average(turns, weights=self.order[box])) if any(self.order[box]) else None

    def shares(self) -> dict[str, float]:
        """The mean of each open box and each bonus, by its title."""
        titles = {box.id: box.title for box in self.position.rules.boxes}
        boxes = {titles[box]: figures.mean for box, figures in self.boxes.items()}
        return boxes | {f"{name.capitalize()} bonus": b.mean for name, b in self.bonuses.items()}

    def tables(self) -> dict[str, list[dict[str, Any]]]:
        title = f"{self.position.rules.label}: exact, under {self.strategy} play"
        lost = {"loss": self.loss.total} if self.loss else {}
        boxes = [
            {"box": name, **box._asdict(), "mean turn": self.mean_turn(name)}
            for name, box in self.boxes.items()
        ]
        bonuses = [{"bonus": name, **bonus._asdict()} for name, bonus in self.bonuses.items()]
        summary = {"mean": self.mean, "sd": self.sd, "median": score_cell(self.median), **lost}
        return {title: [summary], "Boxes": boxes, "Bonuses": bonuses}

    def to_json(self) -> dict[str, Any]:
        """The result as the JSON that `yahtzee stats` prints."""
        return {
            **self.position.rules.to_json(),
            "exact": True,
            "strategy": self.strategy,
            "total": self.position.total,
            "mean": self.mean,
            "sd": self.sd,
            "median": self.median,
            "quantiles": self.distribution.quantiles(),
            "upper_bonus_rate": self.upper_bonus_rate,
            "boxes": {box: figures._asdict() for box, figures in self.boxes.items()},
            "bonuses": {name: figures._asdict() for name, figures in self.bonuses.items()},
            "bonus_sets": [{"bonuses": b, "chance": p} for b, p in self.bonus_sets.items()],
            "yahtzees": self.yahtzees,
            "order": self.order,
            "joker": self.joker and self.joker.to_json(),
            **({"loss": self.loss.to_json()} if self.loss else {}),
            "ties": TIE_RULE,
            "distribution": self.distribution.to_json(),
        }

    def summary_row(self, reach: Iterable[float] = ()) -> ResultRow:
        """All but the distribution, as one row."""
        quantiles = self.distribution.quantiles()
        return {
            "rules": self.position.rules.label,
            "mean": self.mean,
            "sd": self.sd,
            **{f"quantile_{share}": score for share, score in quantiles.items()},
            **share_cells(self.boxes, self.bonuses),
            **({"strategy": self.strategy, "loss": self.loss.total} if self.loss else {}),
            **{f"reach_{score}": chance for score, chance in self.chances_of(reach).items()},
        }

    def box_rows(self) -> Iterator[ResultRow]:
        for box, figures in self.boxes.items():
            yield {"rules": self.position.rules.label, "box": box, **figures._asdict()}

    def joker_rows(self) -> Iterator[ResultRow]:
        for box in self.boxes:
            figures = self.joker.boxes[box] if self.joker else JokerBox(0.0, 0.0, 0.0)
            yield {"rules": self.position.rules.label, "box": box, **figures._asdict()}

    def yahtzee_rows(self) -> Iterator[ResultRow]:
        for count, chance in enumerate(self.yahtzees):
            yield {"rules": self.position.rules.label, "yahtzees": count, "chance": chance}

    def bonus_set_rows(self) -> Iterator[ResultRow]:
        for earned, chance in self.bonus_sets.items():
            marks = {f"{name}_bonus": int(name in earned) for name in self.bonuses}
            yield {"rules": self.position.rules.label, **marks, "chance": chance}

    def order_rows(self) -> Iterator[ResultRow]:
        for box, chances in self.order.items():
            turns = enumerate(chances, start=self.position.filled.bit_count() + 1)
            cells = {f"turn_{turn}": chance for turn, chance in turns}
            yield {"rules": self.position.rules.label, "box": box, **cells}

    def score_rows(self) -> Iterator[ResultRow]:
        scores = self.distribution.scores
        chances = self.distribution.chances
        sums = np.minimum([np.cumsum(chances), np.cumsum(chances[::-1])[::-1]], 1)
        for score, chance, at_most, at_least in np.vstack([scores, chances, sums]).T.tolist():
            yield {
                "rules": self.position.rules.label,
                "score": score_cell(score),
                "chance": chance,
                "at_most": at_most,
                "at_least": at_least,
            }

    def plot(self, path: PlotPath = None, *, ax: Axes | None = None) -> Figure:
        """Draw the distribution and the boxes. This needs the `plot` extra."""
        rules = self.position.rules
        with drawing(path, ax, [["scores", "shares"]], height=3.4) as (scores, *sides):
            draw_histogram(scores, self.distribution, self.position, 500)
            how = plain(self.strategy) if self.loss else "best"
            scores.set_title(f"{plain(rules.caption)}: exact, under {how} play", wrap=True)
            for shares in sides:
                means = self.shares()
                bars = shares.barh(list(map(plain, means)), list(means.values()), color=COLOURS[0])
                shares.bar_label(bars, fmt="%.2f", padding=3, fontsize="small")
                shares.set_title("What each box and bonus pays")
                shares.set_xlabel(f"Mean ({plain(rules.unit)})")
                shares.margins(x=0.2)
                shares.invert_yaxis()
                shares.grid(axis="y", visible=False)
        return figure_of(scores)


def share_cells(boxes: dict[str, BoxStats], bonuses: dict[str, BonusStats]) -> dict[str, float]:
    """The figures of bonuses and boxes as the cells of one row."""
    cells: dict[str, float] = {}
    for name, bonus in bonuses.items():
        cells |= {f"{name}_bonus_rate": bonus.rate, f"{name}_bonus_mean": bonus.mean}
    for name, box in boxes.items():
        cells |= {f"{name}_mean": box.mean, f"{name}_zero_rate": box.zero_rate}
    return cells


def check_reach(scores: Sequence[float], position: Position) -> None:
    """Refuse scores whose chances could not be given. Call this before the work."""
    if not all(map(math.isfinite, scores)):
        raise PositionError(Field("reach"), " takes a score, such as 300.")
    if scores and position.total is None:
        cause = " is a final score, so it needs the score so far. Add "
        raise PositionError(Field("reach"), cause, Field("total"), ".")
