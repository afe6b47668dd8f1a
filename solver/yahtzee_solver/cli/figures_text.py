"""Chances, histograms and headings for the terminal."""

from yahtzee_solver.analysis.distribution import Distribution
from yahtzee_solver.cli.output import can_show, columns, counted, lines
from yahtzee_solver.position import Position
from yahtzee_solver.text import show_number

_BINS = 24
_BAR_WIDTH = 44
_EIGHTHS = " \u258f\u258e\u258d\u258c\u258b\u258a\u2589\u2588"


def percent(chance: float, decimals: int = 2) -> str:
    """A chance that looks like 0% or 100% only if it is."""
    least = 10.0**-decimals
    if chance <= 0 or chance >= 1 - 1e-12:
        return f"{chance:.0%}"
    if not least / 2 <= 100 * chance < 100 - least / 2:
        return f"<{least:g}%" if chance < 0.5 else f">{100 - least:g}%"
    return f"{chance:.{decimals}%}"


def subject(position: Position) -> str:
    """What a distribution from this position is of."""
    rules = position.rules
    what = "Still to come" if position.total is None else "Final score"
    return f"{what} ({rules.unit}{', lowest wins' * rules.lowest_wins})"


def footer(position: Position) -> str:
    """The lines that say what an answer holds for."""
    rules = position.rules
    start = counted(len(position.open_boxes), "open box", "es") if position.filled else "a new game"
    return lines(rules.note, f"From {start}. Rules: {rules.label}.")


def describe_quantiles(distribution: Distribution) -> str:
    quantiles = distribution.quantiles()
    shares = ["Quantile", *(f"{float(share):.0%}" for share in quantiles)]
    scores = ["Score", *map(show_number, quantiles.values())]
    return columns([shares, scores], "<" + ">" * len(quantiles))


def histogram(distribution: Distribution) -> str:
    firsts, lasts, chances = distribution.bins(_BINS)
    rows = []
    for first, last, chance in zip(firsts, lasts, chances, strict=True):
        label = show_number(first) + f" to {show_number(last)}" * bool(last != first)
        rows.append((label, percent(chance)))
    bars = zip(columns(rows, ">>").splitlines(), chances / chances.max(), strict=True)
    return "\n".join(f"{figures}  {_bar(share)}".rstrip() for figures, share in bars)


def _bar(share: float) -> str:
    if not can_show(_EIGHTHS):
        return "#" * round(share * _BAR_WIDTH)
    whole, part = divmod(round(share * _BAR_WIDTH * 8), 8)
    return _EIGHTHS[-1] * whole + _EIGHTHS[part]
