"""The exact distribution of the final score under best play, with each box's and bonus's share."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from yahtzee_solver.advice.solver import Solver
from yahtzee_solver.analysis.distribution import Distribution
from yahtzee_solver.analysis.plots import (
    Figure,
    PlotPath,
    draw_histogram,
    drawing,
    figure_of,
    plain,
)
from yahtzee_solver.analysis.rows import ResultRow, score_cell
from yahtzee_solver.analysis.tally import BonusStats, BoxStats, BoxTally
from yahtzee_solver.engine.deferred import compiled
from yahtzee_solver.engine.space.states import StateSpace
from yahtzee_solver.errors import YahtzeeError
from yahtzee_solver.objectives.best_play import BestPlay
from yahtzee_solver.objectives.mean import Mean
from yahtzee_solver.objectives.objective import Objective
from yahtzee_solver.position import Position
from yahtzee_solver.rules.game import Rules
from yahtzee_solver.tables.cache import cache_path
from yahtzee_solver.tables.memo import Memo
from yahtzee_solver.tables.store import TableStore

MEMO_VERSION = 1
TIE_RULE = (
    "Of moves within 1e-9 of the best, a box comes before a hold, boxes go in card order, "
    "and holds of more dice, then of higher dice, come first."
)


@dataclass(frozen=True, eq=False)
class Stats:
    """What best play for the mean brings from a position. Get it from `stats`."""

    position: Position
    to_come: Distribution
    """The payoff still to come."""
    boxes: dict[str, BoxStats]
    """The open boxes, by id."""
    bonuses: dict[str, BonusStats]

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

    def shares(self) -> dict[str, float]:
        """The mean of each open box and each bonus, by its title."""
        titles = {box.id: box.title for box in self.position.rules.boxes}
        boxes = {titles[box]: figures.mean for box, figures in self.boxes.items()}
        return boxes | {f"{name.capitalize()} bonus": b.mean for name, b in self.bonuses.items()}

    def to_json(self) -> dict[str, Any]:
        """The result as the JSON that `yahtzee stats` prints."""
        return {
            **self.position.rules.to_json(),
            "exact": True,
            "total": self.position.total,
            "mean": self.mean,
            "sd": self.sd,
            "median": self.median,
            "quantiles": self.distribution.quantiles(),
            "upper_bonus_rate": self.upper_bonus_rate,
            "boxes": {box: figures._asdict() for box, figures in self.boxes.items()},
            "bonuses": {name: figures._asdict() for name, figures in self.bonuses.items()},
            "ties": TIE_RULE,
            "distribution": self.distribution.to_json(),
        }

    def summary_row(self) -> ResultRow:
        """All but the distribution, as one row."""
        quantiles = self.distribution.quantiles()
        return {
            "rules": self.position.rules.label,
            "mean": self.mean,
            "sd": self.sd,
            **{f"quantile_{share}": score for share, score in quantiles.items()},
            **share_cells(self.boxes, self.bonuses),
        }

    def box_rows(self) -> Iterator[ResultRow]:
        for box, figures in self.boxes.items():
            yield {"rules": self.position.rules.label, "box": box, **figures._asdict()}

    def score_rows(self) -> Iterator[ResultRow]:
        scores, chances = self.distribution.scores, self.distribution.chances
        sums = np.minimum([np.cumsum(chances), np.cumsum(chances[::-1])[::-1]], 1)
        for score, chance, at_most, at_least in np.vstack([scores, chances, sums]).T.tolist():
            yield {
                "rules": self.position.rules.label,
                "score": score_cell(score),
                "chance": chance,
                "at_most": at_most,
                "at_least": at_least,
            }

    def plot(self, path: PlotPath = None) -> Figure:
        """Draw the distribution and the boxes. This needs the `plot` extra."""
        rules = self.position.rules
        with drawing(path, columns=2, size=(11, 4.5)) as (scores, shares):
            draw_histogram(scores, self.distribution, self.position, 500)
            scores.set_title(f"{plain(rules.label)}: exact, under best play")
            means = self.shares()
            bars = shares.barh(list(map(plain, means)), list(means.values()))
            shares.bar_label(bars, fmt="%.2f", padding=3, fontsize="small")
            shares.set(title="What each box and bonus pays", xlabel=f"Mean ({plain(rules.unit)})")
            shares.margins(x=0.12)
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


def stats(solver: Solver, position: Position | None = None) -> Stats:
    """Exact statistics of best play for the mean from a position, by default a new game.

    A new game's are kept beside its table, if that is in the cache.
    """
    position = solver.own(position)
    table = solver.store.means_in_memory(position)
    if position.filled or table.path != cache_path(solver.rules):
        return follow(solver.store, Mean(table), position)
    memo = stats_memo(solver.rules)
    if (kept := memo.load(solver.store.reporter)) is None:
        found = follow(solver.store, Mean(table), position)
        kept = {"scores": found.to_come.scores.tolist(), "chances": found.to_come.chances.tolist()}
        memo.save(kept | {"boxes": found.boxes, "bonuses": found.bonuses}, solver.store.reporter)
        return found
    return Stats(
        position,
        Distribution(np.array(kept["scores"]), np.array(kept["chances"])),
        {name: BoxStats(*each) for name, each in kept["boxes"].items()},
        {name: BonusStats(*each) for name, each in kept["bonuses"].items()},
    )


def stats_memo(rules: Rules) -> Memo:
    """Games that share a table may name or split their payoffs differently."""
    bonuses = [each.name for each in rules.bonuses if each.pays]
    names = [rules.box_ids, bonuses, [each.name for each in rules.counters]]
    paid = [part.tolist() for part in rules.outcomes.parts if part.any()]
    return Memo("statistics", MEMO_VERSION, rules, [names, paid])


def follow(store: TableStore, objective: Objective, position: Position) -> Stats:
    """The exact figures of best play for any objective whose worths depend on the state alone."""
    if objective.depends_on_scores:
        raise YahtzeeError(f"There are no exact statistics for the objective {objective.name}.")
    space, chances = objective.space or StateSpace(position), BestPlay(objective).outcome_chances
    scores, tally = compiled.ScoreChances(store.rules, store.threads), BoxTally(position)
    with store.reporter.task(f"Following {store.rules.label}") as progress:
        start = space.index_of(position)
        for turn in compiled.forward_pass(space, chances, start, store.threads, progress):
            tally.add(turn)
            scores.advance(turn)
    return Stats(position, Distribution(*scores.totals()), tally.boxes(), tally.bonuses())
