"""How often a bonus that has a limit has been paid, which a card's boxes do not show."""

import math
from collections.abc import Mapping, Sequence

from yahtzee_solver.errors import PositionError
from yahtzee_solver.rules.game import Rules
from yahtzee_solver.rules.model import Clause
from yahtzee_solver.text import show_number


def times_listed(rules: Rules, bonus: Clause, most: int, listed: Mapping[str, float]) -> int:
    """The times that a card shows, given the weighted card points of its bonuses by name.

    Its boxes allow `most`.
    """
    points, weights = listed.get(bonus.name, 0), [abs(box.weight) or 1 for box in rules.boxes]
    least = 0
    if bonus.points:
        least = math.ceil(abs(points) / bonus.points / max(weights))
        most = math.floor(abs(points) / bonus.points / min(weights))
    if least > bonus.limit:
        times = "once" if bonus.limit == 1 else f"{bonus.limit} times"
        raise PositionError(
            f"{bonus.name}_bonus={show_number(points)} is impossible: {rules.label} pays that "
            f"bonus only {times}. Correct the bonus, or check the rules."
        )
    if least < min(most, bonus.limit):
        raise PositionError(
            f"The card does not show how often the {bonus.name} bonus has been paid, and it has "
            "a limit. Give the game turn by turn, with `yahtzee play`."
        )
    return least


def limited_yahtzee_bonus(rules: Rules) -> Clause | None:
    """The bonus for extra Yahtzees, if it has a limit. The short form adds it to their box."""
    return next(
        (b for b in rules.limited_bonuses if b.points and rules.extra_yahtzee in b.when), None
    )


def yahtzee_bonus_points(rules: Rules, counters: Sequence[int]) -> int:
    """What the short form adds to the Yahtzee box for a state with these counters."""
    bonus = limited_yahtzee_bonus(rules)
    return bonus.points * counters[rules.counters.index(rules.limit_of(bonus))] if bonus else 0
