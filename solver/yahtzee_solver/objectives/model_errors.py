"""The error that an estimate from the chance model quotes, as `studies/win_errors.py` found it."""

from typing import Literal

from yahtzee_solver.measured import measured
from yahtzee_solver.rules.state import State

Question = Literal["two", "more", "target"]
"""The chance to win among two players or among more, or the chance of a target."""


def quoted_error(question: Question, card: State) -> tuple[str, float]:
    """The label and the mean error of a chance at this card's stage of the game.

    A game that was not measured quotes the one with the largest errors, and the label names it.
    """
    rules = card.rules
    games = measured("chance errors")[question]
    own = [each for each in games if each["fingerprint"] == rules.outcomes.fingerprint]
    game = own[0] if own else max(games, key=lambda each: max(each["errors"]))
    errors = game["errors"]
    open_boxes = min(card.unfilled.bit_count(), len(errors))
    error = float(errors[open_boxes - 1])
    label = f"at this stage, chances are off by {max(100 * error, 0.1):.1f} points on average"
    return (f"{label}." if own else f"{label} in {game['name']}."), error
