"""What all plots share. matplotlib is an extra, and is imported on first use."""

from __future__ import annotations

import os
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias, cast

import numpy as np

from yahtzee_solver.analysis.distribution import Distribution
from yahtzee_solver.errors import YahtzeeError, install_hint
from yahtzee_solver.files import replacing
from yahtzee_solver.position import Position
from yahtzee_solver.text import printable, show_number

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure as Figure
else:
    Figure = Any

PlotPath: TypeAlias = str | os.PathLike[str] | None
TAIL = 0.0005
"""The share of games at each end that a plot leaves out."""
MOST_NAMED = 6
"""How many games or players a legend tells apart."""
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
    path: PlotPath, rows: int = 1, columns: int = 1, size: tuple[float, float] = (8, 4.5)
) -> Iterator[list[Axes]]:
    """The axes of a new figure, row by row, which is then saved to any `path`.

    `size` is in inches.
    """
    check_plot(path)
    from yahtzee_solver.analysis.figure import StyledFigure, style

    with style():
        figure = StyledFigure(figsize=size, layout="constrained")
        yield list(figure.subplots(rows, columns, squeeze=False).flat)
    if path is not None:
        ending = Path(path).suffix.lower()
        with replacing(Path(path)) as file:
            figure.savefig(file, format=ending[1:], dpi=120, metadata=_UNDATED[ending])


def figure_of(axes: Axes) -> Figure:
    return cast(Figure, axes.figure)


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
        firsts, lasts, chances = firsts[1:-1], lasts[1:-1], chances[1:-1]
    gap = firsts[1] - lasts[0] if len(firsts) > 1 else 1
    edges = np.append(firsts - gap / 2, lasts[-1] + gap / 2)
    axes.stairs(100 * chances, edges, fill=True)
    mean, sd = distribution.mean, distribution.sd
    axes.axvline(mean, color="C3", linewidth=1, label=f"mean {mean:.2f}, sd {sd:.2f}")
    width = show_number(round(float(np.diff(edges).min()), 9))
    axes.set(xlabel=score_label(position), ylabel=f"% of games, in steps of {width}")
    axes.legend()


def score_label(position: Position) -> str:
    what = "Still to come" if position.total is None else "Final score"
    return f"{what} ({plain(position.rules.unit)})"


def legend_label(name: str) -> str:
    """Users' text for a legend, which would leave out what begins with an underscore."""
    return " " * name.startswith("_") + plain(name)
