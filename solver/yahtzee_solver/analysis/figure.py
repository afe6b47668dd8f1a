"""The look of every plot. This is the one module that imports matplotlib."""

import io
from contextlib import AbstractContextManager
from typing import Any

from matplotlib import rc_context, rcParams
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties, findfont, get_font, get_font_names

_STYLE: dict[Any, Any] = {
    "axes.axisbelow": True,
    "axes.grid": True,
    "axes.spines.right": False,
    "axes.spines.top": False,
    "axes.titlesize": "medium",
    "font.size": 9,
    "grid.color": "#e6e6e6",
    "legend.frameon": False,
    "legend.fontsize": "small",
    "legend.handlelength": 3,
    "lines.linewidth": 1.2,
    "pdf.fonttype": 42,  # TrueType, since publishers refuse the default of Type 3
    "svg.hashsalt": "yahtzee-solver",
    "text.usetex": False,  # labels hold users' text and per cent signs, which are not TeX
}
_EAST_ASIAN_FONTS = (
    *("Noto Sans CJK JP", "Noto Sans CJK SC", "WenQuanYi Zen Hei", "Droid Sans Fallback"),
    *("Arial Unicode MS", "Microsoft YaHei", "Yu Gothic", "Malgun Gothic"),
)
"""Those of Linux, macOS and Windows. matplotlib's own font has most other scripts."""


def style() -> AbstractContextManager[None]:
    return rc_context(_STYLE | {"font.family": _font_families()})


def is_axes(value: object) -> bool:
    return isinstance(value, Axes)


def missing_glyphs(text: str) -> set[str]:
    """The characters of `text` that no font of the style can draw."""
    fonts = [get_font(findfont(FontProperties(family=[name]))) for name in _font_families()]
    return {char for char in text if not any(font.get_char_index(ord(char)) for font in fonts)}


def _font_families() -> list[str]:
    installed = set(get_font_names())
    wide = (name for name in _EAST_ASIAN_FONTS if name in installed)
    return list(dict.fromkeys([*rcParams["font.family"], *wide]))


class StyledFigure(Figure):
    """A figure that keeps the style whenever it is saved, and that a notebook shows unasked."""

    def savefig(self, *args: Any, **kwargs: Any) -> None:
        with style():
            super().savefig(*args, **kwargs)

    def _repr_png_(self) -> bytes:
        self.savefig(picture := io.BytesIO(), format="png")
        return picture.getvalue()
