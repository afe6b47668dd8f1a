"""What all plots share. matplotlib is an extra, and is imported on first use."""

from __future__ import annotations

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np

from yahtzee_solver.analysis.distribution import Distribution
from yahtzee_solver.errors import YahtzeeError, install_hint
from yahtzee_solver.files import replacing
from yahtzee_solver.position import Position
from yahtzee_solver.text import printable, show_number

if TYPE_CHECKING:
    from matplotlib.axes import Axes as Axes
    from matplotlib.figure import Figure as Figure
else:
    Axes = Figure = Any

PlotPath: TypeAlias = str | os.PathLike[str] | None
Panels: TypeAlias = Sequence[Sequence[str]]
"""The name of the panel at each place of a grid. The first is the main plot."""
TAIL = 0.0005
"""The share of games at each end that a plot leaves out."""
MOST_NAMED = 6
"""How many games or players a legend tells apart."""
COLOURS = ("#0072b2", "#e69f00", "#009e73", "#d55e00", "#cc79a7", "#56b4e9", "#000000")
"""From Okabe and Ito's palette, which colour-blind readers can tell apart."""
_DASHES = ("-", "--", "-.", ":")
_MARKERS = "os^Dv<>PX"
_HATCHES = ("......", "", "//////", "xxxxxx", "||||||")
_PAGE_WIDTH = 6.5
"""In inches: a letter or A4 page less its margins."""
_UNDATED: dict[str, dict[str, None]] = {
    ".png": {},
    ".svg": {"Date": None},
    ".pdf": {"CreationDate": None},
}
"""The formats, each with the metadata to drop so that the same figure gives the same file."""


def check_plot(path: PlotPath) -> None:
    """Refuse a plot that could not be drawn. Call this before the work that it is to show."""
    if find_spec("matplotlib") is None:
        raise YahtzeeError(f"Plots need matplotlib. {install_hint('matplotlib', 'plot')}")
    if path is None:
        return
    name = printable(os.fspath(path))
    if Path(path).suffix.lower() not in _UNDATED:
        raise YahtzeeError(f"Cannot draw {name}. End the name in one of {', '.join(_UNDATED)}.")
    if not os.path.isdir(Path(path).parent):  # noqa: PTH112  (Path.is_dir raises on a long name)
        raise YahtzeeError(f"Cannot draw {name}: its folder does not exist. Check the path.")


@contextmanager
def drawing(
    path: PlotPath, ax: Axes | None, panels: Panels = (("main",),), height: float = 3.8
) -> Iterator[list[Axes]]:
    """The axes of a new figure as wide as a page's text, which is then saved to any `path`.

    They come in the order in which `panels` first names them, and `height` is in inches. If the
    caller has axes of their own, there are only those, for the main plot.
    """
    check_plot(path)
    from yahtzee_solver.analysis.figure import StyledFigure, is_axes, style

    if ax is None:
        with style():
            figure = StyledFigure(figsize=(_PAGE_WIDTH, height), layout="constrained")
            named = figure.subplot_mosaic([list(row) for row in panels])
            ax = named[panels[0][0]]
            yield [named[name] for name in dict.fromkeys(name for row in panels for name in row)]
    elif is_axes(ax):
        yield [ax]
    else:
        raise YahtzeeError("`ax` is one matplotlib Axes, such as `plt.subplots()[1]`.")
    if path is not None:
        ending = Path(path).suffix.lower()
        with style(), replacing(Path(path)) as file:
            figure_of(ax).savefig(file, format=ending[1:], dpi=150, metadata=_UNDATED[ending])


def figure_of(axes: Axes) -> Figure:
    return axes.figure.figure


def line_style(number: int, count: int, *, marks_all: bool = False) -> dict[str, Any]:
    """How to draw one of some lines, so that they differ in print and none hides another.

    Each has its own dashes and hollow markers. Where lines coincide, their markers take turns
    along them, or with `marks_all` lie inside each other.
    """
    style = {
        "color": COLOURS[number % len(COLOURS)],
        "linestyle": _DASHES[number % len(_DASHES)],
        "marker": _MARKERS[number % len(_MARKERS)],
        "markerfacecolor": "none",
    }
    if marks_all:
        return style | {"markersize": 3.5 + 5 * (count - 1 - number) / max(count - 1, 2)}
    return style | {"markersize": 4.5, "markevery": (0.2 * (number + 0.5) / count, 0.2)}


def bar_style(number: int) -> dict[str, Any]:
    """How to draw one of some sets of bars, so that they differ in print."""
    colour = COLOURS[number % len(COLOURS)]
    hatch = _HATCHES[number % len(_HATCHES)]
    return {"facecolor": "white" if hatch else colour, "edgecolor": colour, "hatch": hatch}


def plain(text: str) -> str:
    """Users' text for a label, where matplotlib would read dollar signs as mathematics.

    A character that no font can draw is written as its code, so that names stay distinct.
    """
    text = printable(text).replace("$", r"\$")
    if text.isascii():
        return text
    from yahtzee_solver.analysis.figure import missing_glyphs

    return text.translate({ord(char): ascii(char)[1:-1] for char in missing_glyphs(text)})


def draw_histogram(axes: Axes, distribution: Distribution, position: Position, most: int) -> None:
    """The scores from a position in about `most` bins, with their mean marked."""
    firsts, lasts, chances = distribution.bins(most, TAIL)
    if len(chances) > 4:  # the outer bins hold the whole tails
        firsts = firsts[1:-1]
        lasts = lasts[1:-1]
        chances = chances[1:-1]
    gap = firsts[1] - lasts[0] if len(firsts) > 1 else 1
    edges = np.append(firsts - gap / 2, lasts[-1] + gap / 2)
    axes.stairs(100 * chances, edges, fill=True, color=COLOURS[0])
    mean = distribution.mean
    sd = distribution.sd
    axes.axvline(mean, color=COLOURS[3], linewidth=1, label=f"mean {mean:.2f}, sd {sd:.2f}")
    width = show_number(round(float(np.diff(edges).min()), 9))
    axes.set(xlabel=score_label(position), ylabel=f"% of games, in steps of {width}")
    axes.legend(loc="upper right", handlelength=1)


def score_label(position: Position) -> str:
    what = "Still to come" if position.total is None else "Final score"
    return f"{what} ({plain(position.rules.unit)})"


def legend_label(name: str) -> str:
    """Users' text for a legend, which would leave out what begins with an underscore."""
    label = plain(name)
    return f" {label}" if name.startswith("_") else label
