"""The moves of a decision, and the rule that picks the best of them.

A *move* is a number: a hold, or `~box` to stop and score in that box. The *menu* of a decision
lists the boxes in card order and then the holds, with more dice before fewer and higher before
lower. Of moves that are tied in worth, the higher tie-break wins, and then the first on the menu.
`forward.policy.best_move` is the compiled form of this rule, and the two are tested equal.
"""

from typing import NamedTuple

import numpy as np

from yahtzee_solver.arrays import Bools, Floats, Ints
from yahtzee_solver.rules.game import Rules
from yahtzee_solver.rules.outcomes import ILLEGAL, Outcomes

TIE = 1e-9
"""Moves whose worths are this close are tied."""
NO_MOVE = 1 << 30
ANY_MOVE = NO_MOVE + 1
"""In a plan: one of the moves on the menu, each as likely as the others."""


class Played(NamedTuple):
    """[game]: how turns ended."""

    outcome: Ints
    roll: Ints
    hand: Ints


class Weighed(NamedTuple):
    """[decision]: the best move beside the move that was made."""

    best: Ints
    best_worth: Floats
    made_worth: Floats
    """-inf where no move was made, or the dice may not go in that box."""
    choices: Ints
    """How many legal moves there were."""


class Menu(NamedTuple):
    """[place]: the legal moves of one decision, in the menu's order."""

    moves: list[int]
    """A hold, or `~outcome` to stop so."""
    worths: list[float]
    values: list[float]
    """The worths in the units that users are shown."""
    payoffs: list[float]
    """What the turn pays if it ends in the move; 0 for a hold."""
    tie_breaks: list[float] | None = None

    def best_first(self) -> list[int]:
        """The places, each the `first_best` of those that are left."""
        worths = self.worths
        places = sorted(range(len(worths)), key=worths.__getitem__, reverse=True)
        for rank in range(len(places) - 1):
            enough = worths[places[rank]] - TIE
            if worths[places[rank + 1]] >= enough:
                first = self._first_of([each for each in places[rank:] if worths[each] >= enough])
                places.remove(first)
                places.insert(rank, first)
        return places

    def _first_of(self, tied: list[int]) -> int:
        if self.tie_breaks is None:
            return min(tied)
        enough = max(self.tie_breaks[place] for place in tied) - TIE
        return min(place for place in tied if self.tie_breaks[place] >= enough)


def listed_holds(outcomes: Outcomes, hands: Ints) -> Ints:
    """[hand, i]: the holds on the menu, padded with -1. All dice are kept only if that can pay."""
    known = outcomes.rules.hands
    holds = known.choices(hands[0])[np.newaxis] if len(hands) == 1 else known.all_choices[hands]
    return holds[:, 0 if outcomes.waiting_can_pay else 1 :]


def menu(
    rules: Rules, filled: Ints | int, counters: Ints, hands: Ints, roll: Ints | int
) -> tuple[Ints, Bools]:
    """[decision, place]: the move, and whether it is legal."""
    may_score = rules.outcomes.find(filled, counters, hands, roll) != ILLEGAL
    boxes = np.broadcast_to(~np.arange(len(rules.boxes)), may_score.shape)
    holds = listed_holds(rules.outcomes, hands)
    may_hold = (holds >= 0) & (roll < rules.outcomes.rolls(counters))[..., np.newaxis]
    return np.hstack([boxes, holds]), np.hstack([may_score, may_hold])


def first_best(worths: Floats) -> Ints:
    """[...]: the place of the best move, given [..., place, key] its worth and its tie-break."""
    is_best = np.ones(worths.shape[:-1], dtype=bool)
    for key in range(worths.shape[-1]):
        contenders = np.where(is_best, worths[..., key], -np.inf)
        is_best = contenders >= contenders.max(axis=-1, keepdims=True) - TIE
    places: Ints = is_best.argmax(axis=-1)
    return places
