"""A sweep as curves, as a heat map of two keys, or as the frontier of mean against spread."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np

from yahtzee_solver.analysis.compare.points import SweepPoint, Value, show_value
from yahtzee_solver.analysis.compare.variants import titles_of
from yahtzee_solver.analysis.plots import (
    Figure,
    Panels,
    PlotPath,
    drawing,
    figure_of,
    legend_label,
    line_style,
    plain,
)
from yahtzee_solver.arrays import Floats
from yahtzee_solver.rules.game import Rules

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_MOST_MARKED = 25
"""Of the points of one curve, if each is to have a marker."""
_MOST_NUMBERED = 5
"""Along one axis of a heat map whose cells show their numbers."""
_MOST_LABELS = 7
"""Along one axis of a heat map, or along one frontier."""


def draw_curves(points: Sequence[SweepPoint], key: str, path: PlotPath, ax: Axes | None) -> Figure:
    """The main plot is the mean."""
    bonuses = list(dict.fromkeys(name for point in points for name in point.bonuses))
    unit = plain(points[0].position.rules.unit)
    labels = [f"Mean ({unit})", f"Standard deviation ({unit})"]
    labels += [f"{plain(bonus).capitalize()} bonus earned (%)" for bonus in bonuses]
    are_words = any(isinstance(point.value, str | bool) for point in points)
    games = _by_game(points, key)
    with drawing(path, ax, _in_twos(len(labels)), height=2.3 * -(-len(labels) // 2)) as panels:
        for number, (title, own) in enumerate(games.items()):
            style = line_style(number, len(games), marks_all=len(own) <= _MOST_MARKED)
            if are_words:
                places = np.array([plain(show_value(point.value)) for point in own])
                style["linestyle"] = ""
            else:
                own = sorted(own, key=lambda point: point.value)
                places = np.array([point.value for point in own])
            curves = [[point.mean for point in own], [point.sd for point in own]]
            for bonus in bonuses:
                figures = (point.bonuses.get(bonus) for point in own)
                curves.append([100 * each.rate if each else np.nan for each in figures])
            for axes, curve in zip(panels, curves, strict=False):
                axes.plot(places, curve, label=legend_label(title), **style)
        for axes, label in zip(panels, labels, strict=False):
            axes.set(xlabel=_key_label(key), ylabel=label)
        panels[0].legend()
    return figure_of(panels[0])


def draw_frontier(points: Sequence[SweepPoint], path: PlotPath, ax: Axes | None) -> Figure:
    games = _by_game(points)
    with drawing(path, ax) as (axes,):
        for number, (title, own) in enumerate(games.items()):
            own = sorted(own, key=lambda point: point.value)
            style = line_style(number, len(games), marks_all=len(own) <= _MOST_MARKED)
            axes.plot(
                [p.sd for p in own], [p.mean for p in own], label=legend_label(title), **style
            )
            for point in own[:: len(own) // (_MOST_LABELS + 1) + 1] if len(games) == 1 else ():
                place = point.sd, point.mean
                label = show_value(point.value)
                axes.annotate(label, place, (4, 5), textcoords="offset points", fontsize="small")
        unit = plain(points[0].position.rules.unit)
        axes.set(xlabel=f"Standard deviation ({unit})", ylabel=f"Mean ({unit})")
        axes.set_title("Best play for each risk, from cautious to bold")
        axes.margins(0.08)
        axes.legend()
    return figure_of(axes)


def draw_heat_maps(
    points: Sequence[SweepPoint], key: str, second: str, path: PlotPath, ax: Axes | None
) -> Figure:
    """A row of panels for each game. Its points go through the second key for each of the first.

    The main plot is the first game's mean.
    """
    games = _by_game(points, key, second)
    firsts = list(dict.fromkeys(point.value for point in points))
    seconds = list(dict.fromkeys(p.second_value for p in points if p.second_value is not None))
    maps = []
    for title, own in games.items():
        maps.append((f"{plain(title)}: mean", [point.mean for point in own]))
        maps.append((f"{plain(title)}: standard deviation", [point.sd for point in own]))
    with drawing(path, ax, _in_twos(len(maps)), height=2.8 * len(games)) as panels:
        for axes, (title, cells) in zip(panels, maps, strict=False):
            _draw_cells(axes, np.reshape(cells, (len(firsts), -1)).T)
            axes.set_xticks(*_ticks(firsts))
            axes.set_yticks(*_ticks(seconds))
            axes.set(title=title, xlabel=_key_label(key), ylabel=_key_label(second))
    return figure_of(panels[0])


def _in_twos(count: int) -> Panels:
    """So many panels in two columns. An odd one takes the whole of the last row."""
    return [[str(first), str(min(first + 1, count - 1))] for first in range(0, count, 2)]


def _key_label(key: str) -> str:
    return plain(key.replace("_", " ").capitalize())


def _draw_cells(axes: Axes, cells: Floats) -> None:
    image = axes.imshow(cells, "viridis", aspect="auto", origin="lower", interpolation="nearest")
    axes.figure.colorbar(image, ax=axes)
    axes.grid(visible=False)
    for (y, x), cell in np.ndenumerate(cells) if max(cells.shape) <= _MOST_NUMBERED else ():
        colour = "black" if cell > cells.min() + 0.55 * np.ptp(cells) else "white"
        axes.text(x, y, f"{cell:.2f}", color=colour, ha="center", va="center", fontsize="x-small")


def _ticks(values: Sequence[Value]) -> tuple[range, list[str]]:
    places = range(0, len(values), len(values) // (_MOST_LABELS + 1) + 1)
    return places, [plain(show_value(values[place])) for place in places]


def _by_game(points: Sequence[SweepPoint], *keys: str) -> dict[str, list[SweepPoint]]:
    """The points of each game, by its title without the `keys` that are swept."""
    games: dict[str, Rules] = {}
    for point in points:
        rules = point.position.rules
        fixed = {key: value for key, value in rules.overrides.items() if key not in keys}
        games.setdefault(point.name, replace(rules, overrides=fixed))
    return {
        title: [point for point in points if point.name == name]
        for name, title in titles_of(games).items()
    }
