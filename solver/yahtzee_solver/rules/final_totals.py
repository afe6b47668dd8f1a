"""Which totals a whole game can end on, for checking one that is given without its card."""

import math
from functools import lru_cache

import numpy as np

from yahtzee_solver.errors import PositionError
from yahtzee_solver.rules.game import Rules
from yahtzee_solver.rules.outcomes import ILLEGAL
from yahtzee_solver.text import show_number

_WIDEST_RANGE = 1 << 20
"""In a wider range of totals, only the ends are checked."""


def check_final_total(rules: Rules, total: float) -> None:
    """Refuse a total that no sum of one payoff for each box, and of some bonuses, comes to."""
    lowest, highest, possible = final_totals(rules)
    fault = f"No game of {rules.name} ends on {show_number(total)}"
    if not lowest - 1e-6 <= total <= highest + 1e-6:
        ends = f"{show_number(lowest)} to {show_number(highest)} {rules.unit}"
        raise PositionError(f"{fault}: its totals lie within {ends}. Check it.")
    is_fraction = rules.outcomes.whole_numbers and total % 1
    if is_fraction or (possible and not possible >> round(total - lowest) & 1):
        raise PositionError(f"{fault}. Check it.")


@lru_cache(maxsize=16)
def final_totals(rules: Rules) -> tuple[float, float, int]:
    """The lowest and the highest, and a bit for each from the lowest up; 0 if those are unknown."""
    parts = _parts(rules)
    lowest = math.fsum(map(min, parts))
    highest = math.fsum(map(max, parts))
    if not rules.outcomes.whole_numbers or highest - lowest > _WIDEST_RANGE:
        return lowest, highest, 0
    possible = 1
    for amounts in parts:
        before = possible
        least = min(amounts)
        for amount in amounts:
            possible |= before << round(amount - least)
    return lowest, highest, possible


def _parts(rules: Rules) -> list[set[float]]:
    """What each box, and each tier of a running total, can add in some turn."""
    outcomes = rules.outcomes
    may_pay_nothing = rules.lives or rules.zero_by_choice
    parts = []
    for box in range(len(rules.boxes)):
        is_open = outcomes.cases.needs >> box & 1 == 0
        own = np.unique(outcomes.table[:, 1, is_open, box])
        own = own[own != ILLEGAL]
        amounts = outcomes.pays[:, own].ravel()
        if rules.order and rules.order.deducts:
            deducted = outcomes.pays[:, own] - 2 * outcomes.parts[0][:, own]
            amounts = np.append(amounts, deducted)
        parts.append(np.append(amounts, 0) if may_pay_nothing else amounts)
    parts += [np.array([0, pays]) for pays in outcomes.tier_pays.ravel() if pays]
    return [set(np.outer(amounts, rules.turn_weights).ravel().tolist()) for amounts in parts]
