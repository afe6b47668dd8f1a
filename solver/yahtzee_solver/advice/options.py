"""The moves of a `Menu` as users see them."""

from typing import Any, Literal, NamedTuple

from yahtzee_solver.engine.moves import TIE, Menu
from yahtzee_solver.rules.game import Rules
from yahtzee_solver.rules.hands import Die

from_fields = tuple.__new__
"""This makes a named tuple in half the time that its class takes."""


class Option(NamedTuple):
    """One legal move: dice to hold, or a box to score."""

    action: Literal["hold", "score"]
    value: float
    loss: float
    """How much worse it is than the best move; never negative."""
    dice: tuple[Die, ...] | None = None
    box: str | None = None
    points: int | None = None
    """The card points that the box takes."""
    payoff: float | None = None
    """All that the turn pays if it ends in this box, bonuses included, in the game's units."""

    def to_json(self) -> dict[str, Any]:
        action, value, loss, dice, box, points, payoff = self
        if box is None:
            return {"action": action, "dice": dice, "value": value, "loss": loss}
        return {
            "action": action,
            "box": box,
            "points": points,
            "payoff": payoff,
            "value": value,
            "loss": loss,
        }


def as_option(rules: Rules, move: int, value: float, loss: float, payoff: float) -> Option:
    """A move of a `Menu`. A hold has no payoff, and ignores it."""
    if move >= 0:
        return from_fields(Option, ("hold", value, loss, rules.hands.shown[move], None, None, None))
    scalar = rules.scalar
    box = rules.box_ids[scalar.box[~move]]
    return from_fields(Option, ("score", value, loss, None, box, scalar.points[~move], payoff))


def ranked_options(rules: Rules, menu: Menu) -> tuple[Option, ...]:
    """All the moves, best first."""
    moves, worths, values, payoffs, _ = menu
    places = menu.best_first()
    best_worth = worths[places[0]]
    best_value = values[places[0]]
    options = []
    for place in places:
        loss = abs(best_value - values[place])
        if loss <= TIE and best_worth - worths[place] <= TIE:
            loss = 0.0
        options.append(as_option(rules, moves[place], values[place], loss, payoffs[place]))
    return tuple(options)
