"""How a game changes with one of its numbers. Each setting is solved apart, and is not cached."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial
from itertools import islice
from typing import Any, NamedTuple

import numpy as np

from yahtzee_solver.advice.following import follow_mean_play
from yahtzee_solver.analysis.compare.variants import Start, Variants, name_variants, place
from yahtzee_solver.analysis.plots import Figure, PlotPath, drawing, figure_of, legend_label, plain
from yahtzee_solver.analysis.rows import ResultRow, with_all_keys
from yahtzee_solver.analysis.stats import share_cells
from yahtzee_solver.analysis.tally import BonusStats, BoxStats, BoxTally
from yahtzee_solver.engine.run.executor import open_executor
from yahtzee_solver.errors import RulesError
from yahtzee_solver.position import Position
from yahtzee_solver.reporting import SILENT, Reporter
from yahtzee_solver.rules.loader import change_rules
from yahtzee_solver.tables.build import solve_in_memory
from yahtzee_solver.tables.limits import check_can_follow
from yahtzee_solver.tables.problem import mean_problem

MOST_VALUES = 1001


class SweepPoint(NamedTuple):
    """One variant at one value, under best play. All its figures are exact."""

    name: str
    value: float
    position: Position
    mean: float
    """Of the final score; of the payoff still to come if the position's total is not known."""
    sd: float
    boxes: dict[str, BoxStats]
    bonuses: dict[str, BonusStats]


@dataclass(frozen=True)
class Sweep:
    """Get it from `sweep`."""

    key: str
    points: tuple[SweepPoint, ...]

    def to_json(self) -> dict[str, Any]:
        """The result as the JSON that `yahtzee compare` prints."""
        variants = [
            {
                "name": point.name,
                **point.position.rules.to_json(),
                "value": point.value,
                "total": point.position.total,
                "mean": point.mean,
                "sd": point.sd,
                "boxes": {box: figures._asdict() for box, figures in point.boxes.items()},
                "bonuses": {name: figures._asdict() for name, figures in point.bonuses.items()},
            }
            for point in self.points
        ]
        return {"sweep": self.key, "exact": True, "variants": variants}

    def rows(self) -> list[ResultRow]:
        return with_all_keys(
            [
                {"name": p.name, "rules": p.position.rules.label, self.key: p.value}
                | {"mean": p.mean, "sd": p.sd, **share_cells(p.boxes, p.bonuses)}
                for p in self.points
            ]
        )

    def plot(self, path: PlotPath = None) -> Figure:
        """Draw the mean, the spread and the bonus rates. This needs the `plot` extra."""
        bonuses = list(dict.fromkeys(name for point in self.points for name in point.bonuses))
        titles = ["Mean", "Standard deviation", *(f"{plain(b)} bonus earned (%)" for b in bonuses)]
        with drawing(path, columns=len(titles), size=(3.3 * len(titles), 3.6)) as panels:
            for name in dict.fromkeys(point.name for point in self.points):
                points = sorted((p for p in self.points if p.name == name), key=lambda p: p.value)
                curves = [[p.mean for p in points], [p.sd for p in points]] + [
                    [100 * p.bonuses[bonus].rate if bonus in p.bonuses else np.nan for p in points]
                    for bonus in bonuses
                ]
                for axes, curve in zip(panels, curves, strict=True):
                    axes.plot([p.value for p in points], curve, ".-", label=legend_label(name))
            for axes, title in zip(panels, titles, strict=True):
                axes.set(title=title[0].upper() + title[1:], xlabel=plain(self.key))
            panels[0].legend()
        return figure_of(panels[0])


def sweep(
    variants: Variants,
    key: str,
    values: Iterable[float],
    position: Start = None,
    *,
    threads: int | None = None,
    scheduler: str | None = None,
    reporter: Reporter = SILENT,
) -> Sweep:
    """Solve games at each value of a rule: `sweep("yahtzee", "yahtzee_bonus", [0, 100, 200])`.

    With the address of a Dask `scheduler`, its workers share the settings, one thread each.
    """
    games = name_variants(variants)
    numbers = [
        v.item() if isinstance(v, np.generic) else v for v in islice(values, MOST_VALUES + 1)
    ]
    if not games or not 1 <= len(numbers) <= MOST_VALUES:
        raise RulesError(f"A sweep takes at least one game, and 1 to {MOST_VALUES:,} values.")
    settings = [(name, number) for name in games for number in numbers]
    starts = place([change_rules(games[n], **{key: v}) for n, v in settings], position)
    for start in starts:
        check_can_follow(start)
    tasks = [(*setting, start) for setting, start in zip(settings, starts, strict=True)]
    points: list[SweepPoint] = []
    with (
        open_executor(1, scheduler, reporter) as executor,
        reporter.task(f"Sweeping {key}") as progress,
    ):
        progress(0, len(tasks))
        run, threads = (executor.run, 1) if executor.is_remote else (map, threads)
        for point in run(partial(measure, threads=threads), tasks):
            points.append(point)
            progress(len(points), len(tasks))
    return Sweep(key, tuple(points))


def measure(task: tuple[str, float, Position], threads: int | None) -> SweepPoint:
    """Solve one setting of a sweep, and follow its best play."""
    name, value, position = task
    table = solve_in_memory(mean_problem(position), threads)
    tally, variance = BoxTally(position), 0.0
    for turn in follow_mean_play(table, table.space.index_of(position), threads):
        variance += float((tally.reach * turn.variances(table.load())).sum())
        tally.add(turn)
    mean = float(table.values_at(position.filled, position.counter_array)) + (position.total or 0)
    sd = math.sqrt(variance)
    return SweepPoint(name, value, position, mean, sd, tally.boxes(), tally.bonuses())
