"""Where chances stop being estimated and are solved exactly.

That depends on the cards alone, so every machine, the coach and the page agree on it. The limit is
what plain JavaScript solves while a player waits.
"""

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from yahtzee_solver.arrays import members
from yahtzee_solver.rules.game import Rules
from yahtzee_solver.rules.state import State

_MOST_STEPS = (1 << 24) * 462 * 3
"""With five dice and three rolls, this admits any two cards that have four boxes open."""
_USUAL_DUEL_BOXES = 4
_LONG_DUEL_WORK = 8
"""In a longer duel the leads spread so widely that it counts as this many times the work."""


class EndgameTerms(NamedTuple):
    """All that `is_endgame` needs to know of a game. A pack carries it."""

    box_weights: tuple[int, ...]
    """[box]: about how many times more states can follow a card on which it is open."""
    saved_a_turn: int
    """The most spare rolls that a turn can save."""
    most_work: int
    most_duel_boxes: int
    """Against an opponent who is still playing, no card with more open boxes is in an endgame."""


@lru_cache(maxsize=16)
def endgame_terms(rules: Rules) -> EndgameTerms:
    outcomes = rules.outcomes
    is_total = [counter.role != "bank" for counter in rules.counters]
    weights = []
    for own in outcomes.of_box:
        ways = set(map(tuple, outcomes.steps[own][:, is_total].tolist()))
        # Different ways to move the running totals often meet again, hence the root.
        weights.append(1 + math.ceil(math.sqrt(len(ways))))
    saved_a_turn = rules.most_spare(1) - rules.most_spare(0)
    most_work = _MOST_STEPS // (rules.hands.holds * rules.rolls)
    return EndgameTerms(tuple(weights), saved_a_turn, most_work, _duel_boxes(weights, most_work))


def _duel_boxes(weights: list[int], most_work: int) -> int:
    """Four, or more in a game so small that even its heaviest boxes leave a quick duel."""
    heaviest = sorted(weights, reverse=True)
    boxes = _USUAL_DUEL_BOXES
    for more in range(boxes + 1, len(weights) + 1):
        if _LONG_DUEL_WORK * more**4 * math.prod(heaviest[:more]) ** 2 <= most_work:
            boxes = more
    return boxes


def is_endgame(mover: State, opponent: State | None = None) -> bool:
    """Whether a player's chance of a target, or against one opponent, is solved exactly."""
    terms = endgame_terms(mover.rules)
    open_boxes = mover.unfilled.bit_count()
    if mover.is_over or open_boxes == 1:
        return True
    cards = [mover]
    if opponent is not None and not opponent.is_over:
        if open_boxes > terms.most_duel_boxes:
            return False
        cards.append(opponent)
    return open_boxes**4 * _size(cards, terms) <= terms.most_work


def _size(cards: Sequence[State], terms: EndgameTerms) -> int:
    """About how many states of these cards together can follow."""
    size = 1
    for card in cards:
        boxes = members(card.unfilled)
        size *= math.prod(terms.box_weights[box] for box in boxes)
        size *= 1 + card.spare + terms.saved_a_turn * len(boxes)
    return size
