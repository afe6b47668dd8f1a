"""The plots of statistics, simulations, comparisons and sweeps."""

from __future__ import annotations

import os
from typing import TYPE_CHECKING, TypeAlias

import numpy as np

from yahtzee_solver.analysis.distribution import Distribution
from yahtzee_solver.analysis.plots import drawing, plain
from yahtzee_solver.arrays import Floats
from yahtzee_solver.position import Position
from yahtzee_solver.text import show_number

if TYPE_CHECKING:
    from matplotlib.axes import Axes

    from yahtzee_solver.analysis.compare.comparison import Comparison
    from yahtzee_solver.analysis.compare.sweep import Sweep
    from yahtzee_solver.analysis.simulation import Simulation
    from yahtzee_solver.analysis.stats import Stats

File: TypeAlias = str | os.PathLike[str]

_TAIL = 0.0005
"""The share of games at each end that a plot leaves out."""


def draw_stats(stats: Stats, path: File) -> None:
    rules = stats.position.rules
    with drawing(path, columns=2, size=(11, 4.5)) as (scores, shares):
        _histogram(scores, stats.distribution, stats.position, 500)
        scores.set_title(f"{plain(rules.label)}: exact, under best play")
        means = _shares(stats)
        bars = shares.barh(list(means), list(means.values()))
        shares.bar_label(bars, fmt="%.2f", padding=3, fontsize="small")
        shares.set(title="What each box and bonus pays", xlabel=f"Mean ({plain(rules.unit)})")
        shares.margins(x=0.12)
        shares.invert_yaxis()
        shares.grid(axis="y", visible=False)


def draw_simulation(played: Simulation, path: File) -> None:
    with drawing(path) as (axes,):
        _histogram(axes, played.distribution, played.position, 80)
        how = "estimated best" if played.estimate else played.strategy
        games = f"{played.games:,} games of {plain(how)} play"
        axes.set_title(f"{plain(played.position.rules.label)}: {games}")


def draw_comparison(comparison: Comparison, path: File) -> None:
    variants = {plain(name): stats for name, stats in comparison.variants.items()}
    (base_name, base), *others = variants.items()
    low = min(each.distribution.quantile(_TAIL) for each in variants.values())
    high = max(each.distribution.quantile(1 - _TAIL) for each in variants.values())
    scores = np.unique(np.concatenate([each.distribution.scores for each in variants.values()]))
    scores = scores[(low <= scores) & (scores <= high)]
    tails = {name: 100 * _at_least(each.distribution, scores) for name, each in variants.items()}
    with drawing(path, columns=3, size=(13, 4.5)) as (whole, gaps, shifts):
        for colour, (name, tail) in enumerate(tails.items()):
            dashes = ("-", "--", "-.", ":")[colour % 4]
            whole.step(scores, tail, label=name, color=f"C{colour}", linestyle=dashes)
            gaps.step(scores, tail - tails[base_name], color=f"C{colour}")
        label = _score_label(base.position)
        whole.set(title="Chance of this score or more", xlabel=label, ylabel="%")
        whole.legend()
        gaps.set(title=f"That chance, less {base_name}'s", xlabel=label, ylabel="Percentage points")

        means = [_shares(each) for each in variants.values()]
        rows = list(dict.fromkeys(name for each in means for name in each))
        height = 0.8 / len(others)
        for place, own in enumerate(means[1:]):
            shift = [own.get(row, 0) - means[0].get(row, 0) for row in rows]
            middles = np.arange(len(rows)) - 0.4 + (place + 0.5) * height
            shifts.barh(middles, shift, height, color=f"C{place + 1}")
        shifts.set_yticks(range(len(rows)), rows)
        shifts.set(title=f"Mean of each box, less {base_name}'s", xlabel="Shift")
        shifts.invert_yaxis()


def draw_sweep(sweep: Sweep, path: File) -> None:
    bonuses = list(dict.fromkeys(name for point in sweep.points for name in point.bonuses))
    titles = ["Mean", "Standard deviation", *(f"{plain(b)} bonus earned (%)" for b in bonuses)]
    with drawing(path, columns=len(titles), size=(3.3 * len(titles), 3.6)) as panels:
        for name in dict.fromkeys(point.name for point in sweep.points):
            points = sorted((p for p in sweep.points if p.name == name), key=lambda p: p.value)
            curves = [[p.mean for p in points], [p.sd for p in points]] + [
                [100 * p.bonuses[bonus].rate if bonus in p.bonuses else np.nan for p in points]
                for bonus in bonuses
            ]
            for axes, curve in zip(panels, curves, strict=True):
                axes.plot([p.value for p in points], curve, ".-", label=plain(name))
        for axes, title in zip(panels, titles, strict=True):
            axes.set(title=title[0].upper() + title[1:], xlabel=plain(sweep.key))
        panels[0].legend()


def _histogram(axes: Axes, distribution: Distribution, position: Position, most: int) -> None:
    firsts, lasts, chances = distribution.bins(most, _TAIL)
    if len(chances) > 4:  # the outer bins hold the whole tails
        firsts, lasts, chances = firsts[1:-1], lasts[1:-1], chances[1:-1]
    gap = firsts[1] - lasts[0] if len(firsts) > 1 else 1
    edges = np.append(firsts - gap / 2, lasts[-1] + gap / 2)
    axes.stairs(100 * chances, edges, fill=True)
    mean, sd = distribution.mean, distribution.sd
    axes.axvline(mean, color="C3", linewidth=1, label=f"mean {mean:.2f}, sd {sd:.2f}")
    width = show_number(round(float(np.diff(edges).min()), 9))
    axes.set(xlabel=_score_label(position), ylabel=f"% of games, in steps of {width}")
    axes.legend()


def _score_label(position: Position) -> str:
    what = "Still to come" if position.total is None else "Final score"
    return f"{what} ({plain(position.rules.unit)})"


def _shares(stats: Stats) -> dict[str, float]:
    return {plain(title): mean for title, mean in stats.shares().items()}


def _at_least(distribution: Distribution, scores: Floats) -> Floats:
    tails = np.append(np.cumsum(distribution.chances[::-1])[::-1], 0)
    return tails[np.searchsorted(distribution.scores, scores)]
