"""Figures with matplotlib, which is an extra and is imported only here, on first use."""

from __future__ import annotations

import os
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from yahtzee_solver.analysis.distribution import Distribution
from yahtzee_solver.errors import YahtzeeError, install_hint
from yahtzee_solver.io.files import replacing
from yahtzee_solver.position import Position
from yahtzee_solver.text import printable, show_number

if TYPE_CHECKING:
    from matplotlib.axes import Axes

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
_COLOURS = ["#0072b2", "#e69f00", "#009e73", "#d55e00", "#cc79a7", "#56b4e9", "#000000"]
"""From Okabe and Ito's palette, which colour-blind readers can tell apart."""
_STYLE: dict[Any, Any] = {
    "axes.axisbelow": True,
    "axes.grid": True,
    "axes.spines.right": False,
    "axes.spines.top": False,
    "axes.titlesize": "medium",
    "grid.color": "#e6e6e6",
    "legend.frameon": False,
    "svg.hashsalt": "yahtzee-solver",
}


def check_plot(path: str | os.PathLike[str]) -> None:
    """Refuse a plot that could not be drawn. Call this before the work that it is to show."""
    name = printable(os.fspath(path))
    if find_spec("matplotlib") is None:
        raise YahtzeeError(f"Plots need matplotlib. {install_hint('matplotlib', 'plot')}")
    if Path(path).suffix.lower() not in _UNDATED:
        raise YahtzeeError(f"Cannot draw {name}. End the name in one of {', '.join(_UNDATED)}.")
    if not os.path.isdir(Path(path).parent):  # noqa: PTH112  (Path.is_dir raises on a long name)
        raise YahtzeeError(f"Cannot draw {name}: its folder does not exist. Check the path.")


@contextmanager
def drawing(
    path: str | os.PathLike[str],
    rows: int = 1,
    columns: int = 1,
    size: tuple[float, float] = (8, 4.5),
) -> Iterator[list[Axes]]:
    """The axes of a new figure, row by row, saved if the block succeeds. `size` is in inches."""
    check_plot(path)
    from matplotlib import rc_context
    from matplotlib.figure import Figure

    colours: dict[Any, Any] = {"axes.prop_cycle": f"cycler(color={_COLOURS})"}
    with rc_context(_STYLE | colours):
        figure = Figure(figsize=size, layout="constrained")
        yield list(figure.subplots(rows, columns, squeeze=False).flat)
        ending = Path(path).suffix.lower()
        with replacing(Path(path)) as file:
            figure.savefig(file, format=ending[1:], dpi=120, metadata=_UNDATED[ending])


def plain(text: str) -> str:
    """Users' text for a label, where matplotlib would read dollar signs as mathematics."""
    return printable(text).replace("$", r"\$")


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
