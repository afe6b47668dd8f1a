"""The error that an estimate from the chance model quotes, as `studies/win_errors.py` found it."""

from typing import Any, Literal

from yahtzee_solver.measured import measured
from yahtzee_solver.rules.game import Rules
from yahtzee_solver.rules.state import State

ChanceKind = Literal["two", "more", "target"]
"""The chance to win among two players or among more, or the chance of a target."""


def quoted_error(question: ChanceKind, card: State) -> tuple[str, float]:
    """The label and the mean error of a chance at this card's stage of the game.

    A game that was not measured quotes the one with the largest errors, and the label names it.
    """
    rules = card.rules
    errors = _figures(question, rules)["errors"]
    open_boxes = min(card.unfilled.bit_count(), len(errors))
    error = float(errors[open_boxes - 1])
    points = max(100 * error, 0.1)
    label = f"at this stage, chances are off by {points:.1f} percentage points on average"
    other_game = measured_elsewhere(question, rules)
    return (f"{label} in {other_game}." if other_game else f"{label}."), error


def measured_elsewhere(question: ChanceKind, rules: Rules) -> str | None:
    """The name of the game whose errors are quoted, unless it is this one."""
    figures = _figures(question, rules)
    return None if figures["fingerprint"] == rules.outcomes.fingerprint else str(figures["name"])


def _figures(question: ChanceKind, rules: Rules) -> Any:
    games = measured("chance errors")[question]
    own = [each for each in games if each["fingerprint"] == rules.outcomes.fingerprint]
    return own[0] if own else max(games, key=lambda each: max(each["errors"]))
