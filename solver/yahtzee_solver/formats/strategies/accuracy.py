"""How far the formats' estimates are from what then happens, and the line that says so."""

from typing import NamedTuple

from yahtzee_solver.measured import measured


class Accuracy(NamedTuple):
    """What an objective says of itself: see `Objective.estimate` and `Objective.error`."""

    estimate: str
    error: float


def accuracy(method: str, format_name: str, objective: str, *, is_chance: bool) -> Accuracy:
    """A method's label and mean error, as `studies/format_figures.py` measured it in a format."""
    error = float(measured("errors")[f"{format_name} {objective}"]["mean"])
    shown = f"{100 * error:.1f} percentage points" if is_chance else f"{error:.1f}"
    return Accuracy(f"{method}, off by {shown} on average.", error)
