"""Chances, histograms and headings for the terminal."""

from __future__ import annotations

from typing import TYPE_CHECKING

from yahtzee_solver.advice.wording import describe_move, show_loss, unit_and_direction
from yahtzee_solver.analysis.distribution import Distribution
from yahtzee_solver.cli.output import can_show, columns, counted, lines
from yahtzee_solver.position import Position
from yahtzee_solver.text import show_number

if TYPE_CHECKING:
    from yahtzee_solver.analysis.examples import CostlyMove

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
    return f"{what} ({unit_and_direction(rules)})"


def footer(position: Position) -> str:
    """The lines that say what an answer holds for."""
    rules = position.rules
    start = counted(len(position.open_boxes), "open box", "es") if position.filled else "a new game"
    return lines(rules.note, f"From {start}. Rules: {rules.label}.")


def describe_costly_move(move: CostlyMove, player: str) -> str:
    """The command that shows a decision, and what a player's move loses there."""
    rules = move.position.rules
    best = describe_move(rules, move.best)
    played = describe_move(rules, move.played)
    loss = f"which loses {show_loss(move.played.loss)} in 1 game of {1 / move.chance:,.0f}"
    return f"{move.command}\n  Best: {best}. {player}: {played}, {loss}."


def describe_quantiles(distribution: Distribution) -> str:
    quantiles = distribution.quantiles()
    shares = ["Quantile", *(f"{float(share):.0%}" for share in quantiles)]
    scores = ["Score", *map(show_number, quantiles.values())]
    return columns([shares, scores], "<" + ">" * len(quantiles))


def histogram(distribution: Distribution) -> str:
    firsts, lasts, chances = distribution.bins(_BINS)
    rows = []
    for first, last, chance in zip(firsts, lasts, chances, strict=True):
        label = show_number(first)
        if last != first:
            label += f" to {show_number(last)}"
        rows.append((label, percent(chance)))
    bars = zip(columns(rows, ">>").splitlines(), chances / chances.max(), strict=True)
    return "\n".join(f"{figures}  {_bar(share)}".rstrip() for figures, share in bars)


def _bar(share: float) -> str:
    if not can_show(_EIGHTHS):
        return "#" * round(share * _BAR_WIDTH)
    whole, part = divmod(round(share * _BAR_WIDTH * 8), 8)
    return _EIGHTHS[-1] * whole + _EIGHTHS[part]
