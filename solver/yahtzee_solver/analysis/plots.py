"""Figures with matplotlib, which is an extra and is imported only here, on first use."""

from __future__ import annotations

import os
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Any

from yahtzee_solver.errors import YahtzeeError, install_hint
from yahtzee_solver.io.files import replacing
from yahtzee_solver.text import printable

if TYPE_CHECKING:
    from matplotlib.axes import Axes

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
