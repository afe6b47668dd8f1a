"""The rule by which a fallible player strays from the move that it thinks best.

Each decision has an *allowance*, from half of the player's `margin` up to all of it, which follows
from the card and the hand alone. Of the moves that fall short of the best by no more than that, the
player makes the worst. A hold gives way only to a hold, and a box only to a box.

A move's *handicap* counts as part of its shortfall:

- A hold with one of its `goals` open and due has none.
- One with only other goals has `oddness` divided by the open boxes. A person with few boxes left
  knows which they are.
- Any other hold, and any box, has all of `oddness`.

Dice that score in a Yahtzee box go there in place of any hold. Only best play, whose margin is 0,
may break them up, in a game where they are worth little.

`forward/slipped_plans.py` is the compiled form of this rule, and `fallible.js` is the pack's.
The three are tested equal.
"""

from typing import NamedTuple

import numpy as np

from yahtzee_solver.arrays import Bools, Ints
from yahtzee_solver.engine.moves import TIE, first_best
from yahtzee_solver.engine.numpy_turn import SolvedTurn
from yahtzee_solver.rules.game import Rules
from yahtzee_solver.rules.outcomes import ILLEGAL

WHIMS = 1009
CARD_STEP = 613
HAND_STEP = 389
"""Each card and each hand moves a decision on by so many of the `WHIMS`, which form a circle."""


class Slips(NamedTuple):
    """How far a player strays in one game."""

    margin: float
    oddness: float
    goals: Ints
    """[hand, place among its `listed_holds`]: as bits, the boxes that a tidy hold goes for."""
    yahtzees: Bools
    """[outcome]: whether it scores in a Yahtzee box."""


def scoring_yahtzees(rules: Rules) -> Bools:
    """`Slips.yahtzees`"""
    outcomes = rules.outcomes
    in_their_box = rules.yahtzee_boxes >> outcomes.box & 1 == 1
    scores: Bools = in_their_box & outcomes.all_alike & (outcomes.points > 0)
    return scores


def slipped_move(slips: Slips, turn: SolvedTurn, hand: int, roll: int) -> int:
    """The player's move, in a turn that is solved for the worths that it believes in."""
    state = turn.state
    rules = state.rules
    (moves,), (worths,) = turn.options(np.array([hand]), roll)
    chosen = int(first_best(worths))
    if slips.margin > 0 and moves[chosen] >= 0:
        for box, outcome in enumerate(turn.outcomes[roll - 1, hand].tolist()):
            if outcome != ILLEGAL and slips.yahtzees[outcome]:
                return ~box

    whim = (state.filled * CARD_STEP + hand * HAND_STEP) % WHIMS
    least = worths.max() - slips.margin * (WHIMS + whim) / (2 * WHIMS)
    boxes = len(rules.boxes)
    wanted = rules.scalar.due(state.filled)
    forgetting = slips.oddness / state.unfilled.bit_count()
    for place in range(boxes) if chosen < boxes else range(boxes, len(moves)):
        goals = slips.goals[hand, place - boxes] if place >= boxes else 0
        handicap = slips.oddness
        if goals:
            handicap = 0.0 if goals & wanted else forgetting
        if least + handicap <= worths[place, 0] < worths[chosen, 0] - TIE:
            chosen = place
    return int(moves[chosen])
