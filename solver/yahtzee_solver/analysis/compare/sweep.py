"""How a game changes with one or two of its rules."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import islice, product
from typing import Any

import numpy as np

from yahtzee_solver.analysis.compare.points import (
    Setting,
    SweepPoint,
    Value,
    from_memo,
    measure,
    sweep_memo,
    to_memo,
)
from yahtzee_solver.analysis.compare.sweep_plots import draw_curves, draw_frontier, draw_heat_maps
from yahtzee_solver.analysis.compare.variants import Start, Variants, name_variants, place
from yahtzee_solver.analysis.plots import Axes, Figure, PlotPath
from yahtzee_solver.analysis.rows import ResultRow, with_all_keys
from yahtzee_solver.analysis.score_stats import share_cells
from yahtzee_solver.display import Tabular
from yahtzee_solver.engine.run.executor import open_executor
from yahtzee_solver.errors import RulesError, quote
from yahtzee_solver.objectives.risk import Exponential
from yahtzee_solver.reporting import SILENT, Reporter
from yahtzee_solver.rules.game import Rules
from yahtzee_solver.rules.loader import change_rules
from yahtzee_solver.tables.limits import check_can_follow

MOST_VALUES = 1001
RISK = "risk"
"""The one key that is no rule."""


@dataclass(frozen=True, repr=False)
class Sweep(Tabular):
    """Get it from `sweep`."""

    key: str
    points: tuple[SweepPoint, ...]
    second_key: str | None = None

    def to_json(self) -> dict[str, Any]:
        """The result as the JSON that `yahtzee compare` prints."""
        variants = [
            {
                "name": point.name,
                **point.position.rules.to_json(),
                "value": point.value,
                **({"second_value": point.second_value} if self.second_key else {}),
                "total": point.position.total,
                "mean": point.mean,
                "sd": point.sd,
                "boxes": {box: figures._asdict() for box, figures in point.boxes.items()},
                "bonuses": {name: figures._asdict() for name, figures in point.bonuses.items()},
            }
            for point in self.points
        ]
        second = {"second_sweep": self.second_key} if self.second_key else {}
        return {"sweep": self.key, **second, "exact": True, "variants": variants}

    def rows(self) -> list[ResultRow]:
        return with_all_keys(
            [
                {"name": p.name, "rules": p.position.rules.label, **self.values_of(p)}
                | {"mean": p.mean, "sd": p.sd, **share_cells(p.boxes, p.bonuses)}
                for p in self.points
            ]
        )

    def plot(self, path: PlotPath = None, *, ax: Axes | None = None) -> Figure:
        """Draw curves, a frontier for `risk`, or heat maps for two keys, with the `plot` extra."""
        if self.second_key is not None:
            return draw_heat_maps(self.points, self.key, self.second_key, path, ax)
        if self.key == RISK:
            return draw_frontier(self.points, path, ax)
        return draw_curves(self.points, self.key, path, ax)

    def values_of(self, point: SweepPoint) -> dict[str, Value | None]:
        second = {} if self.second_key is None else {self.second_key: point.second_value}
        return {self.key: point.value, **second}

    def tables(self) -> dict[str, list[ResultRow]]:
        rows: list[ResultRow] = [
            {"game": p.name, **self.values_of(p), "mean": p.mean, "sd": p.sd}
            | {f"{name} bonus rate": bonus.rate for name, bonus in p.bonuses.items()}
            for p in self.points
        ]
        return {"Exact, under best play": rows}


def sweep(
    variants: Variants,
    key: str,
    values: Iterable[Value],
    position: Start = None,
    *,
    second: tuple[str, Iterable[Value]] | None = None,
    threads: int | None = None,
    scheduler: str | None = None,
    reporter: Reporter = SILENT,
) -> Sweep:
    """Solve games at each value of a rule: `sweep("yahtzee", "yahtzee_bonus", [0, 100, 200])`.

    `second` is another key with its values, and then every pair is solved. The key `risk` changes
    the play and not the rules. With the address of a Dask `scheduler`, its workers share the
    settings, one thread each.
    """
    games = name_variants(variants)
    axes = {key: _listed(values)}
    if second is not None:
        if second[0] == key:
            raise RulesError(f"{quote(key)} is swept twice. Give all its values at once.")
        axes[second[0]] = _listed(second[1])
    if not games or not 1 <= math.prod(map(len, axes.values())) <= MOST_VALUES:
        limit = f"1 to {MOST_VALUES:,} values, or pairs of values"
        raise RulesError(f"A sweep takes at least one game, and {limit}.")
    settings = _settings(games, axes, position)
    memo = sweep_memo(settings)
    if kept := memo and memo.load(reporter):
        points = tuple(from_memo(settings, kept))
    else:
        points = tuple(_measure_all(settings, key, threads, scheduler, reporter))
        if memo:
            memo.save(to_memo(points), reporter)
    return Sweep(key, points, second[0] if second else None)


def _measure_all(
    settings: list[Setting],
    key: str,
    threads: int | None,
    scheduler: str | None,
    reporter: Reporter,
) -> Iterator[SweepPoint]:
    with (
        open_executor(1, scheduler, reporter) as executor,
        reporter.task(f"Sweeping {key}") as progress,
    ):
        progress(0, len(settings))
        if executor.is_remote:
            points = executor.run(partial(measure, threads=1), settings)
        else:
            points = map(partial(measure, threads=threads), settings)
        for done, point in enumerate(points, start=1):
            yield point
            progress(done, len(settings))


def _listed(values: Iterable[Value]) -> list[Value]:
    if isinstance(values, str):
        raise RulesError(f"Give a sweep's values as a list, and not as the text {quote(values)}.")
    some = islice(values, MOST_VALUES + 1)
    listed = [each.item() if isinstance(each, np.generic) else each for each in some]
    return [each for place, each in enumerate(listed) if each not in listed[:place]]


def _settings(games: dict[str, Rules], axes: dict[str, list[Value]], start: Start) -> list[Setting]:
    """Every game at every setting. Any that cannot be solved is refused before the first is."""
    grid = [
        (name, dict(zip(axes, values, strict=True)))
        for name in games
        for values in product(*axes.values())
    ]
    changed = (
        change_rules(games[name], **{key: value for key, value in values.items() if key != RISK})
        for name, values in grid
    )
    settings = []
    for (name, values), position in zip(grid, place(changed, start), strict=True):
        check_can_follow(position)
        risk = Exponential.of(position.rules, values[RISK]).risk if RISK in values else None
        first, second, *_ = [*values.values(), None]
        assert first is not None
        settings.append(Setting(name, first, second, position, risk))
    return settings
