"""A sweep as curves, as a heat map of two keys, or as the frontier of mean against spread."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from yahtzee_solver.analysis.compare.points import SweepPoint, Value, show_value
from yahtzee_solver.analysis.plots import Figure, PlotPath, drawing, figure_of, legend_label, plain
from yahtzee_solver.arrays import Floats

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_MOST_LABELS = 11
"""Along one axis of a heat map, or along one frontier."""


def draw_curves(points: Sequence[SweepPoint], key: str, path: PlotPath) -> Figure:
    bonuses = list(dict.fromkeys(name for point in points for name in point.bonuses))
    titles = ["Mean", "Standard deviation", *(f"{plain(b)} bonus earned (%)" for b in bonuses)]
    are_words = any(isinstance(point.value, str | bool) for point in points)
    with drawing(path, columns=len(titles), size=(3.3 * len(titles), 3.6)) as panels:
        for name, own in _by_game(points).items():
            own = own if are_words else sorted(own, key=lambda p: p.value)
            places = [plain(show_value(p.value)) if are_words else p.value for p in own]
            curves = [[p.mean for p in own], [p.sd for p in own]] + [
                [100 * p.bonuses[bonus].rate if bonus in p.bonuses else np.nan for p in own]
                for bonus in bonuses
            ]
            for axes, curve in zip(panels, curves, strict=True):
                axes.plot(
                    np.array(places), curve, "o" if are_words else ".-", label=legend_label(name)
                )
        for axes, title in zip(panels, titles, strict=True):
            axes.set(title=title[0].upper() + title[1:], xlabel=plain(key))
        panels[0].legend()
    return figure_of(panels[0])


def draw_frontier(points: Sequence[SweepPoint], path: PlotPath) -> Figure:
    with drawing(path) as (axes,):
        games = _by_game(points)
        for name, own in games.items():
            own = sorted(own, key=lambda p: p.value)
            axes.plot([p.sd for p in own], [p.mean for p in own], ".-", label=legend_label(name))
            for point in own[:: len(own) // (_MOST_LABELS + 1) + 1] if len(games) == 1 else ():
                place, label = (point.sd, point.mean), show_value(point.value)
                axes.annotate(label, place, (4, 5), textcoords="offset points", fontsize="small")
        unit = plain(points[0].position.rules.unit)
        axes.set(xlabel=f"Standard deviation ({unit})", ylabel=f"Mean ({unit})")
        axes.set_title("Best play for each risk, from cautious to bold")
        axes.margins(0.08)
        axes.legend()
    return figure_of(axes)


def draw_heat_maps(points: Sequence[SweepPoint], key: str, second: str, path: PlotPath) -> Figure:
    """A row of panels for each game. Its points go through the second key for each of the first."""
    games = _by_game(points)
    firsts = list(dict.fromkeys(point.value for point in points))
    seconds = list(dict.fromkeys(p.second_value for p in points if p.second_value is not None))
    with drawing(path, rows=len(games), columns=2, size=(12, 4.5 * len(games))) as panels:
        for row, (name, own) in enumerate(games.items()):
            figures = {"mean": [p.mean for p in own], "standard deviation": [p.sd for p in own]}
            for axes, (title, cells) in zip(panels[2 * row :], figures.items(), strict=False):
                _draw_cells(axes, np.reshape(cells, (len(firsts), -1)).T)
                axes.set_xticks(*_ticks(firsts))
                axes.set_yticks(*_ticks(seconds))
                axes.set(title=f"{plain(name)}: {title}", xlabel=plain(key), ylabel=plain(second))
    return figure_of(panels[0])


def _draw_cells(axes: Axes, cells: Floats) -> None:
    image = axes.imshow(cells, "viridis", aspect="auto", origin="lower", interpolation="nearest")
    axes.figure.colorbar(image, ax=axes)
    axes.grid(visible=False)
    for (y, x), cell in np.ndenumerate(cells) if max(cells.shape) <= _MOST_LABELS else ():
        colour = "black" if cell > cells.min() + 0.55 * np.ptp(cells) else "white"
        axes.text(x, y, f"{cell:.2f}", color=colour, ha="center", va="center", fontsize="x-small")


def _ticks(values: Sequence[Value]) -> tuple[range, list[str]]:
    places = range(0, len(values), len(values) // (_MOST_LABELS + 1) + 1)
    return places, [plain(show_value(values[place])) for place in places]


def _by_game(points: Sequence[SweepPoint]) -> dict[str, list[SweepPoint]]:
    names = dict.fromkeys(point.name for point in points)
    return {name: [point for point in points if point.name == name] for name in names}
