"""Games' scores side by side, and how each differs from the first."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING

import numpy as np

from yahtzee_solver.analysis.compare.variants import titles_of
from yahtzee_solver.analysis.distribution import tails_at
from yahtzee_solver.analysis.plots import (
    TAIL,
    Figure,
    PlotPath,
    bar_style,
    drawing,
    figure_of,
    legend_label,
    line_style,
    plain,
    score_label,
)
from yahtzee_solver.analysis.score_stats import Stats

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_PANELS = [["scores", "shifts"], ["gaps", "shifts"]]


def draw_comparison(variants: Mapping[str, Stats], path: PlotPath, ax: Axes | None) -> Figure:
    """The main plot is each game's chance of every score or more."""
    titles = titles_of({name: each.position.rules for name, each in variants.items()})
    games = list(variants.values())
    low = min(each.distribution.quantile(TAIL) for each in games)
    high = max(each.distribution.quantile(1 - TAIL) for each in games)
    scores = np.unique(np.concatenate([each.distribution.scores for each in games]))
    scores = scores[(low <= scores) & (scores <= high)]
    tails = [100 * tails_at(each.distribution, scores) for each in games]
    styles = [line_style(number, len(games)) for number in range(len(games))]
    label = score_label(games[0].position)
    first = plain(next(iter(titles.values())))

    with drawing(path, ax, _PANELS, height=5.2) as (whole, *sides):
        for title, tail, style in zip(titles.values(), tails, styles, strict=True):
            whole.plot(scores, tail, label=legend_label(title), **style)
        whole.set(title="Chance of this score or more", xlabel=label, ylabel="Chance (%)")
        whole.legend()
        if sides:
            shifts, gaps = sides
            for tail, style in zip(tails, styles, strict=True):
                gaps.plot(scores, tail - tails[0], **style)
            gaps.set(xlabel=label, ylabel="Percentage points")
            gaps.set_title(f"That chance, less that of\n{first}")
            _draw_shifts(shifts, games, list(titles.values()))
            shifts.set_title(f"Mean of each box, less that of\n{first}")
    return figure_of(whole)


def _draw_shifts(axes: Axes, games: list[Stats], titles: list[str]) -> None:
    base, *others = (each.shares() for each in games)
    rows = list(dict.fromkeys(name for means in (base, *others) for name in means))
    height = 0.8 / len(others)
    for number, means in enumerate(others, start=1):
        shifts = [means.get(row, 0) - base.get(row, 0) for row in rows]
        middles = np.arange(len(rows)) - 0.4 + (number - 0.5) * height
        axes.barh(middles, shifts, height, label=legend_label(titles[number]), **bar_style(number))
    axes.set_yticks(range(len(rows)), list(map(plain, rows)))
    axes.set_xlabel(plain(games[0].position.rules.unit).capitalize())
    axes.invert_yaxis()
    axes.legend()
